#include "load_job.h"

#include "builder.h"
#include "refdesk/base/hash.h"
#include "refdesk/record/skim.h"

/* The first cuts come early, so that the first rows do. */
constexpr uint64_t FIRST_CUT = 1 << 20;
constexpr uint64_t SECOND_CUT = 8 << 20;
constexpr uint64_t CUT_STEP = 36 << 20;
constexpr int64_t DRAFT_INTERVAL = 50000;

struct SegmentMaker {
    Skimmer *skimmer;
    SegmentBuilder *builder;
    Splitter splitter;

    LoadJob *job;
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

static void begin_segment(SegmentMaker *maker)
{
    builder_reset(maker->builder);
    maker->start = maker->splitter.cursor;
    maker->splitter.gaps = 0;
    maker->unlucky = false;
    maker->drafted = 0;
}

static void emit_segment(SegmentMaker *maker, bool draft)
{
    LoadJob *job = maker->job;
    InputUnit *unit = job->unit;
    const Splitter *splitter = &maker->splitter;
    const Source *first = unit->sources->pdata[0];
    if (stop_is_raised(job->stop))
        return;
    const SegmentHead head = {.gaps = splitter->gaps,
                              .start = maker->start,
                              .end = splitter->cursor,
                              .sources = unit->sources->len,
                              .at_end = job->reached_end,
                              .named = first->named,
                              .settled = splitter->settled && splitter->cursor.nesting == 1};
    GBytes *block = builder_finish(maker->builder, head, unit->stamp);
    g_autofree char *stem = nullptr;

    if (unit->folder && !first->error && cache_make_folder(job->cache, unit->folder, first->path))
        stem = cache_stem(unit->folder, head.start.spot.offset);
    const bool is_written =
        stem && !maker->unlucky && cache_write(job->cache, stem, CACHE_COLUMNS, &block);
    if (is_written)
        atomic_store(&unit->wrote, true);
    Segment *segment = segment_new(block, unit->sources);
    segment->stem = g_steal_pointer(&stem);
    segment->is_mapped = is_written;
    segment->checked = true;
    segment->seal = maker->unlucky ? 0 : segment->seal;
    maker->drafted = builder_count(maker->builder);
    maker->shown = g_get_monotonic_time();
    job->emit(job, segment, draft);
}

static void show_draft(void *data)
{
    SegmentMaker *maker = data;
    if (maker->job && maker->job->wants_drafts && builder_count(maker->builder) > maker->drafted)
        emit_segment(maker, true);
}

SegmentMaker *maker_new(void)
{
    SegmentMaker *maker = g_new0(SegmentMaker, 1);
    maker->skimmer = skimmer_new();
    maker->builder = builder_new();
    maker->splitter = (Splitter){.judge = skimmer_judge(maker->skimmer),
                                 .window = {.stalled = show_draft, .data = maker}};
    return maker;
}

void maker_free(void *data)
{
    SegmentMaker *maker = data;
    skimmer_free(maker->skimmer);
    builder_free(maker->builder);
    splitter_clear(&maker->splitter);
    g_free(maker);
}

static void add_complaint(SegmentMaker *maker, uint32_t source, const Piece *record,
                          const Complaint *complaint)
{
    if (!complaint->cause)
        return;
    Piece problem = {
        .spot = record->spot, .cause = complaint->cause, .failure = complaint->failure};
    spot_advance(&problem.spot, record->bytes, MIN(complaint->offset, record->length));
    builder_add_problem(maker->builder, source, &problem);
}

/* False where none of its items is a review or a note. */
static bool add_record(SegmentMaker *maker, uint32_t source, const Piece *piece)
{
    const size_t before = builder_count(maker->builder);
    Extent extent = {.offset = piece->spot.offset,
                     .hash = hash_bytes(piece->bytes, piece->length, 0),
                     .length = (uint32_t)piece->length,
                     .source = source,
                     .line = (uint32_t)piece->spot.line,
                     .column = (uint32_t)piece->spot.column};
    Complaint complaint = {};
    const size_t items = skimmer_open(maker->skimmer, &complaint);
    add_complaint(maker, source, piece, &complaint);
    for (; extent.item < items; extent.item++) {
        const Facts *facts = skimmer_read(maker->skimmer, extent.item, &complaint);
        add_complaint(maker, source, piece, &complaint);
        if (facts)
            builder_add_entry(maker->builder, &extent, facts);
    }
    return builder_count(maker->builder) > before;
}

/* Adds the next piece to the segment, and returns it. */
static Piece take_piece(SegmentMaker *maker, uint32_t source)
{
    const Piece piece = splitter_next(&maker->splitter);
    maker->unlucky |= maker->splitter.window.failure != nullptr;
    if (piece.kind == PIECE_PROBLEM)
        builder_add_problem(maker->builder, source, &piece);
    if (piece.kind != PIECE_RECORD || add_record(maker, source, &piece))
        return piece;
    maker->splitter.gaps = splitter_fold(maker->splitter.gaps, piece.bytes, piece.length);
    return (Piece){.kind = PIECE_PROBLEM};
}

static void start_source(SegmentMaker *maker, Source *source, Cursor cursor)
{
    skimmer_restart(maker->skimmer);
    splitter_start(&maker->splitter, source, cursor);
}

static void read_group(LoadJob *job, SegmentMaker *maker)
{
    GPtrArray *sources = job->unit->sources;
    maker->splitter.cursor = CURSOR_START;
    begin_segment(maker);
    for (guint i = 0; i < sources->len && !stop_is_raised(job->stop); i++) {
        start_source(maker, sources->pdata[i], CURSOR_START);
        while (take_piece(maker, i).kind != PIECE_END)
            continue;
    }
    job->reached_end = true;
    emit_segment(maker, false);
}

static void read_stretch(LoadJob *job, SegmentMaker *maker)
{
    Source *source = job->unit->sources->pdata[0];
    if (job->exact)
        start_source(maker, source, job->start);
    else if (!splitter_guess(&maker->splitter, source, job->from, job->until, job->start.nesting))
        return;
    skimmer_restart(maker->skimmer);
    begin_segment(maker);
    Piece piece;
    do
        piece = take_piece(maker, 0);
    while (piece.kind != PIECE_END &&
           (piece.kind != PIECE_RECORD || piece.spot.offset < job->until));
    job->reached_end = piece.kind == PIECE_END;
    emit_segment(maker, false);
}

static void read_stream(LoadJob *job, SegmentMaker *maker)
{
    start_source(maker, job->unit->sources->pdata[0], CURSOR_START);
    begin_segment(maker);
    maker->shown = g_get_monotonic_time();
    for (Piece piece; (piece = take_piece(maker, 0)).kind != PIECE_END;) {
        const bool is_due =
            job->wants_drafts && g_get_monotonic_time() - maker->shown > DRAFT_INTERVAL;
        if (piece.kind == PIECE_RECORD &&
            (piece.spot.offset >= job_next_cut(maker->start.spot.offset) ||
             maker->drafted >= TAIL_ROWS)) {
            emit_segment(maker, false);
            begin_segment(maker);
        } else if (is_due) {
            show_draft(maker);
        }
    }
    job->reached_end = true;
    emit_segment(maker, false);
}

static bool can_serve(const LoadJob *job, Segment *segment)
{
    return segment_check(segment) && (!segment->head->lacks_prose || job->is_hurried);
}

static bool is_sealed(const LoadJob *job, const Segment *segment)
{
    return segment->seal && segment->seal == segment_seal(segment->head, job->unit->stamp);
}

static void emit_earlier(LoadJob *job)
{
    g_autoptr(GPtrArray) earlier = g_steal_pointer(&job->earlier);
    for (guint i = 0; i < earlier->len; i++)
        job->emit(job, segment_ref(earlier->pdata[i]), false);
}

bool job_run_if_sealed(LoadJob *job)
{
    bool holds = job->earlier != nullptr;
    for (guint i = 0; holds && i < job->earlier->len; i++)
        holds = can_serve(job, job->earlier->pdata[i]) && is_sealed(job, job->earlier->pdata[i]);
    if (holds)
        emit_earlier(job);
    return holds;
}

/* A stamp that has changed proves nothing, so a large file is then compared byte for byte. */
static bool still_holds(const LoadJob *job, SegmentMaker *maker, Segment *segment)
{
    const InputUnit *unit = job->unit;
    if (!can_serve(job, segment))
        return false;
    if (is_sealed(job, segment))
        return true;
    if (unit->kind != UNIT_FILE ||
        !segment_matches(segment, unit->sources->pdata[0], &maker->splitter.window))
        return false;
    segment->seal = segment_seal(segment->head, unit->stamp);
    if (segment->seal && segment->stem)
        cache_reseal(segment->stem, segment->seal);
    return true;
}

void job_run(LoadJob *job, SegmentMaker *maker)
{
    if (stop_is_raised(job->stop))
        return;
    maker->job = job;
    skimmer_hurry(maker->skimmer, job->is_hurried);
    maker->splitter.window.stop = job->stop;
    maker->splitter.window.in_passing = !job->live;
    bool holds = job->earlier != nullptr;
    for (guint i = 0; holds && i < job->earlier->len; i++)
        holds = still_holds(job, maker, job->earlier->pdata[i]);
    if (!holds)
        g_clear_pointer(&job->earlier, g_ptr_array_unref);
    if (holds)
        emit_earlier(job);
    else if (job->unit->kind == UNIT_GROUP)
        read_group(job, maker);
    else if (job->unit->kind == UNIT_FILE)
        read_stretch(job, maker);
    else
        read_stream(job, maker);
    source_reader_clear(&maker->splitter.window.reader);
}

uint32_t job_probe(Source *source, const Stop *stop)
{
    g_autoptr(Skimmer) skimmer = skimmer_new();
    g_auto(Splitter) splitter = {.judge = skimmer_judge(skimmer), .window.stop = stop};
    splitter_start(&splitter, source, CURSOR_START);
    PieceKind kind = PIECE_PROBLEM;
    while (kind == PIECE_PROBLEM)
        kind = splitter_next(&splitter).kind;
    return kind == PIECE_RECORD ? splitter.cursor.nesting : 0;
}

Segment *load_again(const Segment *segment)
{
    const SegmentHead *head = segment->head;
    SegmentMaker *maker = maker_new();
    for (guint i = 0; i < segment->sources->len; i++) {
        start_source(maker, segment->sources->pdata[i], head->start);
        while ((head->sources > 1 || maker->splitter.cursor.spot.offset < head->end.spot.offset) &&
               take_piece(maker, i).kind != PIECE_END)
            continue;
    }
    GBytes *block = builder_finish(maker->builder, (SegmentHead){.sources = head->sources}, 0);
    maker_free(maker);
    return segment_new(block, segment->sources);
}
