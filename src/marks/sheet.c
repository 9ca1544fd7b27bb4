#include "refdesk/marks/sheet.h"

#include "change.h"

/* One review's comments, and the names that they are answered under. */
typedef struct {
    GArray *wordings;
    GPtrArray *keys;
    GHashTable *positions; /* of the keys, plus 1 */
    bool is_superseded;    /* by the sheet's review */
} KeyedComments;

static KeyedComments keyed_comments(const Review *review)
{
    KeyedComments comments = {.wordings = review_wordings(review),
                              .positions = g_hash_table_new(g_str_hash, g_str_equal)};
    comments.keys = wording_keys(comments.wordings);
    for (guint i = 0; i < comments.keys->len; i++)
        g_hash_table_insert(comments.positions, comments.keys->pdata[i], GUINT_TO_POINTER(i + 1));
    return comments;
}

static void clear_keyed(void *data)
{
    const KeyedComments *comments = data;
    g_array_unref(comments->wordings);
    g_ptr_array_unref(comments->keys);
    g_hash_table_unref(comments->positions);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KeyedComments, clear_keyed)

static int position_of_key(const KeyedComments *comments, const char *key)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(comments->positions, key)) - 1;
}

static const char *const *keep_tags(MarkSheet *sheet, const char *const *tags)
{
    GPtrArray *copy = g_ptr_array_new();
    for (; *tags; tags++)
        g_ptr_array_add(copy, g_string_chunk_insert(sheet->strings, *tags));
    g_ptr_array_add(copy, nullptr);
    void *block = g_ptr_array_free(copy, FALSE);
    g_ptr_array_add(sheet->blocks, block);
    return block;
}

static void keep_paper(MarkSheet *sheet, const PaperMarks *paper)
{
    GStringChunk *strings = sheet->strings;
    TeamMark *team = g_new(TeamMark, paper->team_count + 1);
    g_ptr_array_add(sheet->blocks, team);
    for (size_t i = 0; i < paper->team_count; i++) {
        const TeamMark *one = &paper->team[i];
        team[i] = (TeamMark){keep_text(strings, one->screener), one->decision,
                             keep_text(strings, one->note), keep_tags(sheet, one->tags)};
    }
    sheet->paper = *paper;
    sheet->paper.key = keep_text(strings, paper->key);
    sheet->paper.judged = keep_judged(strings, &paper->judged);
    sheet->paper.note = keep_text(strings, paper->note);
    sheet->paper.tags = keep_tags(sheet, paper->tags);
    sheet->paper.team = team;
    sheet->paper.final_by = keep_text(strings, paper->final_by);
    sheet->paper.answers = nullptr;
    sheet->paper.answer_count = 0;
}

/* An answer from format 1, or from a shared folder, has only its key. A review may still have the
 * words that go with it. */
static CommentWords recall_wording(const CommentAnswer *answer, const GArray *reviews)
{
    for (guint i = 0; i < reviews->len && !*answer->about.text; i++) {
        const KeyedComments *comments = &g_array_index(reviews, KeyedComments, i);
        const int position = position_of_key(comments, answer->key);
        if (position >= 0)
            return g_array_index(comments->wordings, CommentWords, position);
    }
    return answer->about;
}

/* The comment for each of one screener's answers, or -1. The caller frees the list. */
static int *find_comments(const KeyedComments *comments, const CommentAnswer *answers,
                          const GArray *abouts)
{
    int *partners = g_new(int, abouts->len);
    for (guint i = 0; i < abouts->len; i++)
        partners[i] = position_of_key(comments, answers[i].key);
    wordings_match(abouts, comments->wordings, partners);
    return partners;
}

/* The first of `reviews` is the sheet's. */
static void tie_answers(MarkSheet *sheet, const CommentAnswer *answers, guint count,
                        const GArray *reviews)
{
    const KeyedComments *own = &g_array_index(reviews, KeyedComments, 0);
    g_autoptr(GArray) abouts = g_array_sized_new(FALSE, FALSE, sizeof(CommentWords), count);
    for (guint i = 0; i < count; i++) {
        const CommentWords about = recall_wording(&answers[i], reviews);
        g_array_append_val(abouts, about);
    }
    g_autofree int *here = find_comments(own, answers, abouts);
    g_autofree bool *is_elsewhere = g_new0(bool, count);
    for (guint at = 1; at < reviews->len; at++) {
        const KeyedComments *other = &g_array_index(reviews, KeyedComments, at);
        g_autofree int *there =
            other->is_superseded ? nullptr : find_comments(other, answers, abouts);
        for (guint i = 0; there && i < count; i++)
            is_elsewhere[i] |= there[i] >= 0;
    }
    for (guint i = 0; i < count; i++) {
        const CommentAnswer *answer = &answers[i];
        if (here[i] < 0 && (is_elsewhere[i] || !*answer->reply))
            continue;
        const CommentWords *about = &g_array_index(abouts, CommentWords, i);
        const TiedAnswer tied = {
            .answer = {keep_text(sheet->strings, answer->screener),
                       keep_text(sheet->strings, answer->key), keep_wording(sheet->strings, about),
                       answer->state, keep_text(sheet->strings, answer->reply)},
            .comment = here[i],
            .fate = here[i] < 0
                        ? FATE_UNMATCHED
                        : wording_fate(about, &g_array_index(own->wordings, CommentWords, here[i])),
            .mine = screener_is(answer->screener, sheet->screener),
            .is_recalled = !*answer->about.text && *about->text};
        g_array_append_val(sheet->answers, tied);
    }
}

/* As unsigned, -1 comes last. */
static int compare_tied(const void *first, const void *second)
{
    const TiedAnswer *a = first;
    const TiedAnswer *b = second;
    if (a->comment != b->comment)
        return (guint)a->comment > (guint)b->comment ? 1 : -1;
    return b->mine - a->mine;
}

static void tie_all(MarkSheet *sheet, const PaperMarks *paper, const SheetReviews *reviews)
{
    g_autoptr(GArray) keyed = g_array_new(FALSE, FALSE, sizeof(KeyedComments));
    g_array_set_clear_func(keyed, clear_keyed);
    KeyedComments comments = keyed_comments(reviews->review);
    g_array_append_val(keyed, comments);
    for (guint i = 0; reviews->others && i < reviews->others->len; i++) {
        comments = keyed_comments(reviews->others->pdata[i]);
        comments.is_superseded = review_supersedes(reviews->review, reviews->others->pdata[i]);
        g_array_append_val(keyed, comments);
    }
    const CommentAnswer *answers = paper->answers;
    for (guint start = 0, end = 0; start < paper->answer_count; start = end) {
        while (end < paper->answer_count &&
               screener_is(answers[end].screener, answers[start].screener))
            end++;
        tie_answers(sheet, answers + start, end - start, keyed);
    }
    g_array_sort(sheet->answers, compare_tied);
}

MarkSheet *mark_sheet_new(const PaperMarks *paper, const char *screener,
                          const SheetReviews *reviews)
{
    MarkSheet *sheet = g_new(MarkSheet, 1);
    *sheet = (MarkSheet){.answers = g_array_new(FALSE, FALSE, sizeof(TiedAnswer)),
                         .fates = reviews->earlier ? review_fates(reviews->review, reviews->earlier)
                                                   : g_array_new(FALSE, FALSE, sizeof(Fate)),
                         .strings = g_string_chunk_new(512),
                         .blocks = g_ptr_array_new_with_free_func(g_free)};
    sheet->screener = keep_text(sheet->strings, screener);
    keep_paper(sheet, paper);
    if (paper->answer_count)
        tie_all(sheet, paper, reviews);
    return sheet;
}

void mark_sheet_free(MarkSheet *sheet)
{
    if (!sheet)
        return;
    g_array_unref(sheet->answers);
    g_array_unref(sheet->fates);
    g_string_chunk_free(sheet->strings);
    g_ptr_array_unref(sheet->blocks);
    g_free(sheet);
}

const TiedAnswer *mark_sheet_answer_at(const MarkSheet *sheet, int comment, guint position)
{
    const TiedAnswer *all = sheet ? (const void *)sheet->answers->data : nullptr;
    const guint count = sheet ? sheet->answers->len : 0;
    guint first = 0;
    for (guint end = count; first < end;) {
        const guint middle = first + (end - first) / 2;
        if ((guint)all[middle].comment < (guint)comment)
            first = middle + 1;
        else
            end = middle;
    }
    position += first;
    return position < count && all[position].comment == comment ? &all[position] : nullptr;
}

const TiedAnswer *mark_sheet_answer(const MarkSheet *sheet, int comment)
{
    static const TiedAnswer none = {
        .answer = {.screener = "", .key = "", .about = {"", "", ""}, .reply = ""}, .mine = true};
    const TiedAnswer *first = comment < 0 ? nullptr : mark_sheet_answer_at(sheet, comment, 0);
    return first && first->mine ? first : &none;
}

const CommentAnswer *mark_sheet_gone(const MarkSheet *sheet, guint position)
{
    const TiedAnswer *tied = mark_sheet_answer_at(sheet, -1, position);
    return tied && tied->mine ? &tied->answer : nullptr;
}

/* An answer keeps its first key, so that it stays one thread with one history. */
void mark_sheet_address(MarkSheet *sheet, const Review *review, int comment, MarkEdit *edit)
{
    g_auto(KeyedComments) comments = keyed_comments(review);
    const char *key = mark_sheet_answer(sheet, comment)->answer.key;
    edit->name = *key ? key : keep_text(sheet->strings, comments.keys->pdata[comment]);
    edit->about = g_array_index(comments.wordings, CommentWords, comment);
}

int mark_sheet_find(const MarkSheet *sheet, const Review *review, const char *name)
{
    for (guint i = 0; i < sheet->answers->len; i++) {
        const TiedAnswer *tied = &g_array_index(sheet->answers, TiedAnswer, i);
        if (tied->mine && g_str_equal(tied->answer.key, name))
            return tied->comment;
    }
    g_auto(KeyedComments) comments = keyed_comments(review);
    return position_of_key(&comments, name);
}

JudgedReview judged_review(const Facts *facts)
{
    return (JudgedReview){.id = facts->id,
                          .verdict = facts->verdict,
                          .confidence = facts->confidence,
                          .created = facts->created,
                          .majors = facts->majors,
                          .minors = facts->minors};
}
