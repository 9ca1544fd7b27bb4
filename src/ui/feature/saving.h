/* The way of a change from its key to the disk: the prompt, the question before a bulk change, the
 * wait in the background, and what is told afterwards. The screen shows only what is on disk. */
#pragma once

#include "refdesk/desk/marking.h"
#include "ui/stage/stage.h"

/* For an action whose result rests on all the marks, as an export does: waits for those that are
 * not on disk yet, and brings the list up to date. */
void saving_catch_up(Stage *stage);
/* For one that goes on from a single value: waits only where that very value is being saved. */
void saving_await_edit(Stage *stage, Row row, EditKind kind);

/* Makes the next action one for all the papers that are listed now. */
Outcome draft_begin_all(Stage *stage);
/* Begins a change to the row's paper, or goes on with that for all. It stays about
 * them whatever arrives, moves or leaves meanwhile. `edit` may be nullptr, to add edits to the
 * request later. nullptr, with a message, where a paper cannot be marked. */
[[nodiscard]] MarksRequest *draft_begin(Stage *stage, Row row, const MarkEdit *edit);
/* The request of the change that was begun last, while its prompt is open. */
MarksRequest *draft_request(Stage *stage);

/* Opens a prompt that names the draft's paper, and whose functions are given the stage. */
Outcome draft_ask(Stage *stage, const PromptKind *kind, const char *label, const char *text);
/* Asks for the text of the draft's edit, and saves it. Text that cannot be saved comes back. */
Outcome draft_ask_text(Stage *stage, const char *label, const char *text);
/* `success` is the message for when it is on disk, or nullptr. */
Outcome draft_save(Stage *stage, const char *success);

/* Decides on the current paper, for me or for the group, and moves on. */
Outcome draft_decide(Stage *stage, EditKind kind, Decision decision);
/* The paper decided on last, or ROW_NONE. `is_fresh` gets whether the cursor has stayed where that
 * left it. */
Row draft_last_decided(Stage *stage, bool *is_fresh);

/* Saves an edit that belongs to no paper. */
Outcome saving_set(Stage *stage, const MarkEdit *edit, const char *success);
/* Takes any other request. `answer` gets its receipt, when no prompt is open. */
typedef Outcome (*TakeReceipt)(Stage *stage, Receipt *receipt);
Outcome saving_send(Stage *stage, MarksRequest *request, TakeReceipt answer);
/* For a request that the user did not ask for, and is not told of. */
Outcome saving_ignore(Stage *stage, Receipt *receipt);
/* Tells that a change has failed, also in the header. */
Outcome saving_refuse(Stage *stage, const GError *error);
