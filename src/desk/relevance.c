#include "refdesk/desk/relevance.h"

#include "private.h"
#include "refdesk/index/sort.h"
#include "refdesk/rank/feedback.h"
#include "refdesk/rank/learn.h"

#include <math.h>

constexpr size_t SHARED_WORDS = 6;

/* One turn of the work: the corpus is weighed if it is new, then learnt from. */
typedef struct {
    Corpus *corpus;
    bool is_weighed;
    gssize damaged_part;
    GArray *examples;
    bool sorts;       /* so that the browser's list need not */
    GArray *papers;   /* the Row that lists each; the best first where it sorts and has scores */
    float *direction; /* these two are nullptr without a keep */
    float *scores;
} Lesson;

/* What a lesson was given, to tell when another is due. */
typedef struct {
    unsigned index;
    unsigned marks;
    size_t word_parts;
} LessonStamp;

struct Ranking {
    Task *task;
    Lesson *learnt; /* nullptr before the first */
    LessonStamp stamp;
    GArray *decisions; /* Example, of the latest lesson to start */
    KeepRate rate;
};

static void free_lesson(void *data)
{
    Lesson *lesson = data;
    g_clear_pointer(&lesson->corpus, corpus_unref);
    g_clear_pointer(&lesson->examples, g_array_unref);
    g_clear_pointer(&lesson->papers, g_array_unref);
    g_free(lesson->direction);
    g_free(lesson->scores);
    g_free(lesson);
}

/* The weights have no more digits. */
static int64_t millionths(float score)
{
    return llround((double)score * 1e6);
}

static bool falling_key(void *scores, uint32_t row, size_t, size_t, uint64_t *key)
{
    *key = (uint64_t)(INT32_MAX - millionths(((const float *)scores)[row]));
    return false;
}

static void learn(Task *task, void *data)
{
    Lesson *lesson = data;
    lesson->damaged_part = lesson->is_weighed ? -1 : corpus_weigh(lesson->corpus);
    lesson->direction = learn_direction(lesson->corpus, lesson->examples, task_stop(task));
    if (!lesson->direction)
        return;
    lesson->scores = corpus_cosines(lesson->corpus, lesson->direction);
    g_autofree bool *is_decided = g_new0(bool, corpus_row_limit(lesson->corpus));
    for (guint i = 0; i < lesson->examples->len; i++)
        is_decided[g_array_index(lesson->examples, Example, i).row] = true;
    g_autoptr(GArray) undecided = g_array_sized_new(FALSE, FALSE, sizeof(Row), lesson->papers->len);
    for (guint i = 0; i < lesson->papers->len; i++) {
        if (!is_decided[g_array_index(lesson->papers, Row, i)])
            g_array_append_val(undecided, g_array_index(lesson->papers, Row, i));
    }
    feedback_apply(lesson->corpus, undecided, lesson->scores);
    if (lesson->sorts)
        sort_items((void *)lesson->papers->data, lesson->papers->len, 1, falling_key,
                   lesson->scores);
}

typedef struct {
    int64_t time;
    bool is_keep;
} Decided;

typedef struct {
    Table *table;
    GArray *examples;
    size_t keeps;
    GArray *latest; /* Decided, the newest first */
} DecisionList;

static void gather(uint64_t paper, Decision decision, int64_t time, void *data)
{
    constexpr size_t LATEST = KEEP_RUN * KEEP_RUNS_LIMIT;
    DecisionList *gathering = data;
    const Example example = {paper, papers_find(gathering->table, paper),
                             decision == DECISION_KEEP};
    if (example.row == ROW_NONE)
        return;
    if (decision != DECISION_MAYBE)
        g_array_append_val(gathering->examples, example);
    gathering->keeps += example.is_keep;
    GArray *latest = gathering->latest;
    guint place = latest->len;
    while (place > 0 && g_array_index(latest, Decided, place - 1).time < time)
        place--;
    if (place < LATEST)
        g_array_insert_vals(latest, place, &(Decided){time, example.is_keep}, 1);
    g_array_set_size(latest, (guint)MIN(latest->len, LATEST));
}

static GArray *gather_examples(Desk *desk, KeepRate *rate)
{
    g_autoptr(GArray) latest = g_array_new(FALSE, FALSE, sizeof(Decided));
    DecisionList gathering = {desk->table, g_array_new(FALSE, FALSE, sizeof(Example)), 0, latest};
    marks_each_decision(desk_marks(desk), gather, &gathering);
    *rate = (KeepRate){.keeps = gathering.keeps, .run_count = latest->len / KEEP_RUN};
    for (size_t i = 0; i < rate->run_count * KEEP_RUN; i++)
        rate->runs[rate->run_count - 1 - i / KEEP_RUN] += g_array_index(latest, Decided, i).is_keep;
    return gathering.examples;
}

static LessonStamp stamp_now(Desk *desk)
{
    LessonStamp stamp = {index_generation(desk->index), marks_generation(desk_marks(desk)), 0};
    for (size_t part = 0; part < index_words_count(desk->index); part++)
        stamp.word_parts += index_words(desk->index, part).block != nullptr;
    return stamp;
}

static bool are_same_examples(const GArray *first, const GArray *second)
{
    for (guint i = 0; first->len == second->len && i < first->len; i++) {
        const Example *a = &g_array_index(first, Example, i);
        const Example *b = &g_array_index(second, Example, i);
        if (a->paper != b->paper || a->is_keep != b->is_keep)
            return false;
    }
    return first->len == second->len;
}

static void start_if_due(Desk *desk)
{
    Ranking *ranking = desk->ranking;
    const LessonStamp stamp = stamp_now(desk);
    const bool has_corpus = ranking->learnt && stamp.index == ranking->stamp.index &&
                            stamp.word_parts == ranking->stamp.word_parts;
    if (has_corpus && stamp.marks == ranking->stamp.marks)
        return;
    ranking->stamp = stamp;
    g_autoptr(GArray) examples = gather_examples(desk, &ranking->rate);
    if (has_corpus && are_same_examples(examples, ranking->decisions))
        return;
    g_array_append_vals(g_array_set_size(ranking->decisions, 0), examples->data, examples->len);
    const RowSpan leads = papers_leads(desk->table);
    GArray *papers = g_array_new(FALSE, FALSE, sizeof(Row));
    const Lesson lesson = {.corpus = has_corpus ? corpus_ref(ranking->learnt->corpus)
                                                : corpus_new(desk->index),
                           .is_weighed = has_corpus,
                           .sorts = desk->options.live,
                           .papers = g_array_append_vals(papers, leads.rows, (guint)leads.count),
                           .examples = g_steal_pointer(&examples)};
    const Waker waker = {desk->options.wake, desk->options.wake_data};
    ranking->task = task_start(
        &(TaskPlan){learn, g_memdup2(&lesson, sizeof lesson), free_lesson, waker, YIELD_SOME});
}

static void take_lesson(Desk *desk)
{
    Ranking *ranking = desk->ranking;
    Lesson *lesson = task_data(ranking->task);
    g_clear_pointer(&ranking->learnt, free_lesson);
    ranking->learnt = g_memdup2(lesson, sizeof *lesson);
    *lesson = (Lesson){};
    g_clear_pointer(&ranking->task, task_free);
    if (ranking->learnt->damaged_part >= 0 &&
        ranking->stamp.index == index_generation(desk->index)) {
        index_distrust_words(desk->index, (size_t)ranking->learnt->damaged_part);
        ranking->stamp.word_parts = SIZE_MAX;
    }
}

static FieldProgress advance(void *data, Field, int milliseconds)
{
    Desk *desk = data;
    Ranking *ranking = desk->ranking;
    const IndexProgress progress = index_progress(desk->index);
    const bool has_words = desk->options.live ? !progress.loading && !progress.indexing
                                              : index_wait(desk->index, true, milliseconds);
    if (!ranking->task && has_words)
        start_if_due(desk);
    const bool is_done = ranking->task && task_is_done(ranking->task, milliseconds);
    if (is_done)
        take_lesson(desk);
    if (is_done && has_words)
        start_if_due(desk);
    return (FieldProgress){.changed = is_done, .pending = ranking->task || !has_words};
}

/* In hundredths. */
static double read_relevance(void *data, Row row, Field)
{
    const Lesson *lesson = ((Desk *)data)->ranking->learnt;
    return lesson && lesson->scores && row < corpus_row_limit(lesson->corpus)
               ? (double)millionths(lesson->scores[row]) / 1e4
               : (double)NAN;
}

static RowSpan list_descending(void *data)
{
    const Lesson *lesson = ((Desk *)data)->ranking->learnt;
    return lesson && lesson->scores && lesson->sorts
               ? (RowSpan){(const void *)lesson->papers->data, lesson->papers->len}
               : (RowSpan){};
}

void relevance_open(Desk *desk)
{
    desk->ranking = g_new0(Ranking, 1);
    desk->ranking->decisions = g_array_new(FALSE, FALSE, sizeof(Example));
    table_supply(desk->table, FIELD_RELEVANCE,
                 &(FieldReader){.number = read_relevance,
                                .descending = list_descending,
                                .advance = advance,
                                .data = desk});
}

void relevance_close(Desk *desk)
{
    task_free(desk->ranking->task);
    g_clear_pointer(&desk->ranking->learnt, free_lesson);
    g_array_unref(desk->ranking->decisions);
    g_free(desk->ranking);
}

KeepRate desk_keep_rate(const Desk *desk)
{
    return desk->ranking->rate;
}

static char **explain(Desk *desk, Row row, const float *direction, size_t limit)
{
    const Corpus *corpus = desk->ranking->learnt->corpus;
    g_autoptr(Review) source =
        corpus_has(corpus, row) ? desk_review(desk, corpus_source(corpus, row), nullptr) : nullptr;
    return source ? corpus_explain(corpus, row, source, direction, limit) : g_new0(char *, 1);
}

char **desk_lifting_words(Desk *desk, Row row, size_t limit)
{
    const Lesson *lesson = desk->ranking->learnt;
    return lesson && lesson->direction ? explain(desk, row, lesson->direction, limit)
                                       : g_new0(char *, 1);
}

static void clear_similar(void *data)
{
    g_strfreev(((Similar *)data)->words);
}

GArray *desk_similar(Desk *desk, Row row, size_t limit)
{
    table_use(desk->table, FIELD_RELEVANCE);
    const Corpus *corpus = desk->ranking->learnt ? desk->ranking->learnt->corpus : nullptr;
    if (!corpus || !corpus_has(corpus, row))
        return nullptr;
    g_autofree float *direction = direction_new();
    corpus_add(corpus, row, 1, direction);
    g_autofree float *cosines = corpus_cosines(corpus, direction);
    GArray *best = g_array_new(FALSE, FALSE, sizeof(Similar));
    g_array_set_clear_func(best, clear_similar);
    const Row own = papers_current(desk->table, row).rows[0];
    const RowSpan leads = papers_leads(desk->table);
    for (size_t i = 0; i < leads.count; i++) {
        const Row other = leads.rows[i];
        if (other == own || !corpus_has(corpus, other) || cosines[other] <= 0)
            continue;
        guint place = best->len;
        while (place > 0 && cosines[g_array_index(best, Similar, place - 1).row] < cosines[other])
            place--;
        if (place < limit)
            g_array_insert_vals(best, place, &(Similar){.row = other}, 1);
        g_array_set_size(best, (guint)MIN(best->len, limit));
    }
    for (guint i = best->len; i-- > 0;) {
        Similar *similar = &g_array_index(best, Similar, i);
        similar->words = explain(desk, similar->row, direction, SHARED_WORDS);
        if (!*similar->words)
            g_array_remove_index(best, i);
    }
    return best;
}
