#include "refdesk/desk/marking.h"

#include "private.h"
#include "refdesk/base/error.h"

static void free_review(void *review)
{
    review_free(review);
}

/* One that can no longer be read has no say in which comment an answer belongs to. */
static GPtrArray *read_other_reviews(Desk *desk, Row row)
{
    GPtrArray *reviews = g_ptr_array_new_with_free_func(free_review);
    g_autoptr(GArray) rows = desk_reviews_of_paper(desk, row);
    for (guint i = 0; i < rows->len; i++) {
        const Row other = g_array_index(rows, Row, i);
        Review *review = other == row ? nullptr : desk_review(desk, other, nullptr);
        if (review)
            g_ptr_array_add(reviews, review);
    }
    return reviews;
}

MarkSheet *desk_mark_sheet(Desk *desk, Row row, const Review *review, const Review *other)
{
    const PaperMarks *paper = desk_paper_marks(desk, row);
    g_autoptr(GPtrArray) others = paper->answer_count ? read_other_reviews(desk, row) : nullptr;
    const bool is_earlier = other && review_supersedes(review, other);
    return mark_sheet_new(paper, desk_screener(desk),
                          &(SheetReviews){.review = review,
                                          .earlier = is_earlier ? other : nullptr,
                                          .others = others});
}

const char *desk_marks_key(Desk *desk, Row row)
{
    desk_marks(desk); /* so that a request for it covers the marks under its records' ids */
    return table_paper_key(desk->table, row);
}

const char *desk_marks_problem(Desk *desk)
{
    return marks_problem(desk->marks);
}

const char *desk_marks_path(const Desk *desk)
{
    return marks_path(desk->marks);
}

const char *desk_screener(const Desk *desk)
{
    return marks_screener(desk->marks);
}

bool desk_has_team(Desk *desk)
{
    return marks_team(desk->marks)[0] != nullptr;
}

bool desk_is_blind(Desk *desk)
{
    return marks_are_blind(desk->marks);
}

Agreement desk_agreement(Desk *desk, const Row *rows, size_t count)
{
    g_autofree uint64_t *papers = g_new(uint64_t, count + 1);
    for (size_t i = 0; i < count; i++)
        papers[i] = index_paper(desk->index, rows[i]);
    return marks_agreement(desk_marks(desk), papers, count);
}

static int count_of(const Index *index, Row row, Field field)
{
    const double count = index_number(index, row, field);
    return count >= 0 ? (int)count : -1;
}

static JudgedReview judged_row(const Index *index, Row row)
{
    return (JudgedReview){.id = index_text(index, row, FIELD_ID),
                          .verdict = index_text(index, row, FIELD_VERDICT),
                          .confidence = index_text(index, row, FIELD_CONFIDENCE),
                          .created = index_created(index, row),
                          .majors = count_of(index, row, FIELD_MAJORS),
                          .minors = count_of(index, row, FIELD_MINORS)};
}

bool desk_add_papers(Desk *desk, MarksRequest *request, const Row *rows, size_t count,
                     GError **error)
{
    const MarkEdit *edit = request_first_edit(request);
    const bool judges = !edit || edit->kind == EDIT_DECISION;
    desk_marks(desk); /* as in desk_marks_key */
    for (size_t i = 0; i < count; i++) {
        const char *key = table_paper_key(desk->table, rows[i]);
        if (!*key)
            return fail(error, ERROR_FAILED,
                        "a review that names no paper and has no id cannot be marked");
        const JudgedReview judged = judges ? judged_row(desk->index, rows[i]) : (JudgedReview){};
        request_add_paper(request, key, &judged);
        editions_note(desk, rows[i]);
    }
    return true;
}

char *desk_foresee_losses(Desk *desk, const MarksRequest *request)
{
    return marks_foresee_losses(desk_marks(desk), request);
}

bool desk_run_request(Desk *desk, MarksRequest *request, GError **error)
{
    return marks_run(desk->marks, request, error);
}

void desk_send_request(Desk *desk, MarksRequest *request, int milliseconds)
{
    marks_send(desk->marks, request, milliseconds);
}

MarksRequest *desk_collect_request(Desk *desk)
{
    return marks_collect(desk->marks);
}

bool desk_has_requests(const Desk *desk)
{
    return marks_are_busy(desk->marks);
}

bool desk_is_saving(const Desk *desk)
{
    return marks_are_saving(desk->marks);
}

void desk_go_ahead_of_marks(Desk *desk, int milliseconds)
{
    marks_go_ahead(desk->marks, milliseconds);
}

bool desk_await_marks(Desk *desk)
{
    const bool were_arriving = marks_are_arriving(desk->marks);
    marks_arrive(desk->marks);
    return were_arriving;
}

void desk_await_saving(Desk *desk)
{
    marks_await(desk->marks);
}

void desk_finish_saving(Desk *desk)
{
    marks_finish(desk->marks);
}
