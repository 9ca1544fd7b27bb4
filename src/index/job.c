#include "job.h"

#include "builder.h"

/* The first cuts come early, so that the first rows do. */
enum { FIRST_CUT = 1 << 20, SECOND_CUT = 8 << 20, CUT_STEP = 40 << 20, DRAFT_INTERVAL = 50000 };

struct Worker {
    Skimmer *skimmer;
    Builder *builder;
    Splitter splitter;

    Job *job;
    Cursor start;   /* of the segment being built */
    bool unlucky;   /* it met an error that another try might not */
    size_t drafted; /* rows, the last time it was shown */
    int64_t shown;  /* and when that was */
};

uint64_t job_next_cut(uint64_t offset)
{
    if (offset < SECOND_CUT)
        return offset < FIRST_CUT ? FIRST_CUT : SECOND_CUT;
    return (offset / CUT_STEP + 1) * CUT_STEP;
}

static void begin_segment(Worker *worker)
{
    builder_reset(worker->builder);
    worker->start = worker->splitter.cursor;
    worker->splitter.gaps = 0;
    worker->unlucky = false;
    worker->drafted = 0;
}

static void emit_segment(Worker *worker, bool draft)
{
    Job *job = worker->job;
    Unit *unit = job->unit;
    const Splitter *splitter = &worker->splitter;
    const Source *first = unit->sources->pdata[0];
    if (stop_is_raised(job->stop))
        return;
    const SegmentHead head = {.gaps = splitter->gaps,
                              .start = worker->start,
                              .end = splitter->cursor,
                              .sources = unit->sources->len,
                              .at_end = job->reached_end,
                              .named = first->named,
                              .settled = splitter->settled && splitter->cursor.nesting == 1};
    GBytes *block = builder_finish(worker->builder, head, unit->stamp);
    g_autofree char *stem = nullptr;

    if (unit->folder && !first->error && cache_make_folder(unit->folder, first->path))
        stem = cache_stem(unit->folder, head.start.spot.offset);
    if (stem && !worker->unlucky && cache_write(job->cache, stem, CACHE_COLUMNS, &block))
        atomic_store(&unit->wrote, true);
    Segment *segment = segment_new(block, unit->sources);
    segment->stem = g_steal_pointer(&stem);
    segment->checked = true;
    segment->seal = worker->unlucky ? 0 : segment->seal;
    worker->drafted = builder_count(worker->builder);
    worker->shown = g_get_monotonic_time();
    job->emit(job, segment, draft);
}

static void show_draft(void *data)
{
    Worker *worker = data;
    if (worker->job->wants_drafts && builder_count(worker->builder) > worker->drafted)
        emit_segment(worker, true);
}

Worker *worker_new(bool thorough)
{
    Worker *worker = g_new0(Worker, 1);
    worker->skimmer = skimmer_new(thorough);
    worker->builder = builder_new();
    worker->splitter = (Splitter){.judge = skimmer_judge,
                                  .judge_data = worker->skimmer,
                                  .window = {.stalled = show_draft, .data = worker}};
    return worker;
}

void worker_free(void *data)
{
    Worker *worker = data;
    skimmer_free(worker->skimmer);
    builder_free(worker->builder);
    splitter_clear(&worker->splitter);
    g_free(worker);
}

/* Adds the next piece to the segment, and returns it. */
static Piece take_piece(Worker *worker, uint32_t source)
{
    const Piece piece = splitter_next(&worker->splitter);
    worker->unlucky |= worker->splitter.window.failure != nullptr;
    if (piece.kind == PIECE_PROBLEM)
        builder_add_problem(worker->builder, source, &piece);
    if (piece.kind != PIECE_REVIEW)
        return piece;
    const Skim skim = skimmer_read(worker->skimmer, piece.bytes, piece.length);
    if (skim.complaint) {
        Piece problem = {.spot = piece.spot, .cause = skim.complaint, .failure = skim.failure};
        spot_advance(&problem.spot, piece.bytes, MIN(skim.complaint_offset, piece.length));
        builder_add_problem(worker->builder, source, &problem);
    }
    if (skim.facts) {
        builder_add_review(worker->builder, source, &piece, &skim);
        return piece;
    }
    worker->splitter.gaps = splitter_fold(worker->splitter.gaps, piece.bytes, piece.length);
    return (Piece){.kind = PIECE_PROBLEM};
}

static void read_group(Job *job, Worker *worker)
{
    GPtrArray *sources = job->unit->sources;
    worker->splitter.cursor = CURSOR_START;
    begin_segment(worker);
    for (guint i = 0; i < sources->len && !stop_is_raised(job->stop); i++) {
        splitter_start(&worker->splitter, sources->pdata[i], CURSOR_START);
        while (take_piece(worker, i).kind != PIECE_END)
            continue;
    }
    job->reached_end = true;
    emit_segment(worker, false);
}

static void read_stretch(Job *job, Worker *worker)
{
    Source *source = job->unit->sources->pdata[0];
    if (job->exact)
        splitter_start(&worker->splitter, source, job->start);
    else if (!splitter_guess(&worker->splitter, source, job->from, job->until, job->start.nesting))
        return;
    begin_segment(worker);
    Piece piece;
    do
        piece = take_piece(worker, 0);
    while (piece.kind != PIECE_END &&
           (piece.kind != PIECE_REVIEW || piece.spot.offset < job->until));
    job->reached_end = piece.kind == PIECE_END;
    emit_segment(worker, false);
}

static void read_stream(Job *job, Worker *worker)
{
    splitter_start(&worker->splitter, job->unit->sources->pdata[0], CURSOR_START);
    begin_segment(worker);
    worker->shown = g_get_monotonic_time();
    for (Piece piece; (piece = take_piece(worker, 0)).kind != PIECE_END;) {
        const bool is_due =
            job->wants_drafts && g_get_monotonic_time() - worker->shown > DRAFT_INTERVAL;
        if (piece.kind == PIECE_REVIEW &&
            (piece.spot.offset >= job_next_cut(worker->start.spot.offset) ||
             worker->drafted >= TAIL_ROWS)) {
            emit_segment(worker, false);
            begin_segment(worker);
        } else if (is_due) {
            show_draft(worker);
        }
    }
    job->reached_end = true;
    emit_segment(worker, false);
}

/* A stamp that has changed proves nothing, so a large file is then compared byte for byte. */
static bool still_holds(const Job *job, Worker *worker, Segment *segment)
{
    const Unit *unit = job->unit;
    if (!segment_check(segment))
        return false;
    const uint64_t seal = segment_seal(segment, unit->stamp);
    if (seal && seal == segment->seal)
        return true;
    if (unit->kind != UNIT_FILE ||
        !segment_matches(segment, unit->sources->pdata[0], &worker->splitter.window))
        return false;
    segment->seal = seal;
    if (seal && segment->stem)
        cache_reseal(segment->stem, seal);
    return true;
}

void job_run(Job *job, Worker *worker)
{
    if (stop_is_raised(job->stop))
        return;
    worker->job = job;
    worker->splitter.window.stop = job->stop;
    worker->splitter.window.in_passing = !job->live;
    g_autoptr(GPtrArray) earlier = g_steal_pointer(&job->earlier);
    bool holds = earlier != nullptr;
    for (guint i = 0; holds && i < earlier->len; i++)
        holds = still_holds(job, worker, earlier->pdata[i]);
    if (holds) {
        for (guint i = 0; i < earlier->len; i++)
            job->emit(job, segment_ref(earlier->pdata[i]), false);
    } else if (job->unit->kind == UNIT_GROUP) {
        read_group(job, worker);
    } else if (job->unit->kind == UNIT_FILE) {
        read_stretch(job, worker);
    } else {
        read_stream(job, worker);
    }
    reader_clear(&worker->splitter.window.reader);
}

uint32_t job_probe(Source *source, const Stop *stop)
{
    g_autoptr(Skimmer) skimmer = skimmer_new(false);
    g_auto(Splitter) splitter = {
        .judge = skimmer_judge, .judge_data = skimmer, .window.stop = stop};
    splitter_start(&splitter, source, CURSOR_START);
    PieceKind kind = PIECE_PROBLEM;
    while (kind == PIECE_PROBLEM)
        kind = splitter_next(&splitter).kind;
    return kind == PIECE_REVIEW ? splitter.cursor.nesting : 0;
}
