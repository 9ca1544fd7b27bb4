/* Asks for a line of text, or for yes or no, with completion, history and the user's editor. */
#pragma once

#include "message.h"
#include "refdesk/ui/app.h"

typedef struct {
    const char *hints; /* "Enter save  Esc cancel" */
    bool is_question;  /* answered with one key: y accepts */
    bool has_history;
    bool takes_editor;
    /* REFUSED keeps the prompt open. It may open another. The other three may be nullptr. */
    Outcome (*accept)(void *owner, const char *text);
    Outcome (*change)(void *owner, const char *text);
    Outcome (*cancel)(void *owner);
    GPtrArray *(*complete)(void *owner, const char *text, size_t cursor, size_t *start);
} PromptKind;

typedef struct Prompt Prompt;

/* Borrows both. */
Prompt *prompt_new(Message *message, const Host *host);
void prompt_free(Prompt *prompt);

/* `owner` goes to the kind's functions, and must outlast the prompt. Returns DONE. */
Outcome prompt_open(Prompt *prompt, const PromptKind *kind, void *owner, const char *label,
                    const char *text);
/* nullptr while it is closed. */
const PromptKind *prompt_kind(const Prompt *prompt);
/* Names, above the open prompt, what it is about. */
void prompt_set_subject(Prompt *prompt, const char *subject);
/* The text that it opened with. */
const char *prompt_initial(const Prompt *prompt);

[[nodiscard]] Outcome prompt_key(Prompt *prompt, Key key);
void prompt_paste(Prompt *prompt, const char *text);
/* Hands the text to the editor, and accepts what comes back. */
[[nodiscard]] Outcome prompt_use_editor(Prompt *prompt);
/* Tells the kind of the typing so far; a burst of keys costs one change. */
[[nodiscard]] Outcome prompt_flush(Prompt *prompt);

/* Its last line is `y`, and it returns its first. A long note takes several. */
int prompt_paint(const Prompt *prompt, Grid *grid, int y);

/* A new array of the words (char *) that begin with `typed`. */
GPtrArray *prompt_candidates(const char *const *words, const char *typed);
