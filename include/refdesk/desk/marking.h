/* The marks of a desk's rows: how both front ends read and change them. */
#pragma once

#include "refdesk/index/row.h"
#include "refdesk/marks/agreement.h"
#include "refdesk/marks/sheet.h"

typedef struct Desk Desk;

/* Borrowed until the next update, or the next request that finishes. */
const PaperMarks *desk_paper_marks(Desk *desk, Row row);
/* `review` is the row's. `other` is the one that it is compared with, or nullptr. */
[[nodiscard]] MarkSheet *desk_mark_sheet(Desk *desk, Row row, const Review *review,
                                         const Review *other);

/* What the row's marks are kept under; "" where it has no key. */
const char *desk_marks_key(Desk *desk, Row row);

/* Why the marks cannot be read, or nullptr. */
const char *desk_marks_problem(Desk *desk);
const char *desk_marks_path(const Desk *desk);
/* True once any answer has rested on the marks. */
bool desk_has_read_marks(const Desk *desk);

const char *desk_screener(const Desk *desk);
/* False for someone who works alone. */
bool desk_has_team(Desk *desk);
bool desk_is_blind(Desk *desk);
/* Among the papers of the input. */
size_t desk_count_conflicts(Desk *desk);
[[nodiscard]] Agreement desk_agreement(Desk *desk, const Row *rows, size_t count);

/* Adds the rows' papers to a request. A decision records each row as the review that was judged. */
[[nodiscard]] bool desk_add_papers(Desk *desk, MarksRequest *request, const Row *rows, size_t count,
                                   GError **error);

/* As the functions of marks/request.h. */
[[nodiscard]] char *desk_foresee_losses(Desk *desk, const MarksRequest *request);
[[nodiscard]] bool desk_run_request(Desk *desk, MarksRequest *request, GError **error);
void desk_send_request(Desk *desk, MarksRequest *request, int milliseconds);
[[nodiscard]] MarksRequest *desk_collect_request(Desk *desk);
bool desk_has_requests(const Desk *desk);
bool desk_is_saving(const Desk *desk);
/* As marks_go_ahead and marks_arrive. The second is true where it had to wait. */
void desk_go_ahead_of_marks(Desk *desk, int milliseconds);
bool desk_await_marks(Desk *desk);
void desk_await_saving(Desk *desk);
void desk_finish_saving(Desk *desk);
