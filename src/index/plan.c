#include "plan.h"

#include "refdesk/base/file.h"
#include "refdesk/base/hash.h"
#include "refdesk/input/format.h"
#include "refdesk/input/walk.h"

#include <string.h>

enum {
    GROUP_FILES = 512,      /* on average */
    FIRST_GROUP_FILES = 48, /* so that the first screen comes early */
    GROUP_BYTES = 32 << 20,
    SMALL_FILE = 8 << 20,
    SMALL_PACKED_FILE = 256 << 10,
};

typedef struct {
    const LoadPlan *plan;
    double path_share;
    InputUnit *group;
    uint64_t group_bytes;
    size_t files;
} Planner;

static InputUnit *unit_new(UnitKind kind)
{
    InputUnit *unit = g_new0(InputUnit, 1);
    unit->kind = kind;
    unit->stamp = 1 + kind;
    unit->sources = g_ptr_array_new_with_free_func(source_unref);
    unit->segments = g_ptr_array_new_with_free_func(segment_unref);
    return unit;
}

void unit_free(void *data)
{
    InputUnit *unit = data;
    g_ptr_array_unref(unit->sources);
    g_ptr_array_unref(unit->segments);
    g_free(unit->folder);
    g_free(unit);
}

/* How a file was named decides which problems it has, so that is part of the stamp. */
static void unit_add(InputUnit *unit, Source *source, double share)
{
    const uint64_t parts[] = {source->stamp, source->named,
                              hash_text(file_base_name(source->path))};
    unit->stamp = unit->stamp && source->stamp ? hash_bytes(parts, sizeof parts, unit->stamp) : 0;
    unit->share += share;
    g_ptr_array_add(unit->sources, source);
}

static LoadJob *job_new(const LoadPlan *plan, InputUnit *unit)
{
    LoadJob *job = g_memdup2(&plan->pattern, sizeof *job);
    job->unit = unit;
    job->share = unit->share;
    job->start = CURSOR_START;
    job->exact = true;
    job->until = UINT64_MAX;
    return job;
}

/* The segments that once covered the unit, from its start on. They are not yet checked. */
static GPtrArray *find_earlier(const LoadPlan *plan, const InputUnit *unit)
{
    const Source *first = unit->sources->pdata[0];
    const InputUnit *before =
        plan->earlier ? g_hash_table_lookup(plan->earlier, first->path) : nullptr;
    GPtrArray *chain = g_ptr_array_new_with_free_func(segment_unref);
    if (before && before->kind == unit->kind) {
        for (guint i = 0; i < before->segments->len; i++)
            g_ptr_array_add(chain, segment_ref(before->segments->pdata[i]));
        return chain;
    }
    /* The browser cannot wait for a record to be unpacked, so it reads a stream ahead of its rows.
     */
    if (!unit->folder || (plan->pattern.live && unit->kind == UNIT_STREAM))
        return chain;
    for (uint64_t offset = 0;;) {
        g_autofree char *stem = cache_stem(unit->folder, offset);
        Segment *segment = segment_new(cache_read(stem, CACHE_COLUMNS), unit->sources);
        if (!segment)
            return chain;
        segment->stem = g_steal_pointer(&stem);
        segment->is_mapped = true;
        g_ptr_array_add(chain, segment);
        const SegmentHead *head = segment->head;
        if (head->end.spot.offset <= offset || (head->at_end && unit->kind != UNIT_FILE))
            return chain;
        offset = head->end.spot.offset;
    }
}

/* Takes over the chain. */
static void plan_whole(const LoadPlan *plan, InputUnit *unit, GPtrArray *chain)
{
    LoadJob *job = job_new(plan, unit);
    const Segment *last = chain->len ? chain->pdata[chain->len - 1] : nullptr;
    if (last && last->head->at_end)
        job->earlier = chain;
    else
        g_ptr_array_unref(chain);
    plan->submit(job);
}

static bool can_keep(const Segment *segment, uint64_t size)
{
    const SegmentHead *head = segment->head;
    if (head->at_end && head->end.spot.offset == size)
        return true;
    return head->end.spot.offset <= size && head->entries &&
           (!head->at_end || (head->settled && head->entries >= TAIL_ROWS));
}

static void submit_stretch(const LoadPlan *plan, LoadJob *job, LoadJob *next)
{
    const Source *source = job->unit->sources->pdata[0];
    job->share *= (double)(MIN(job->until, source->size) - MIN(job->from, source->size)) /
                  (double)source->size;
    next->from = job->until;
    plan->submit(job);
}

static void plan_file(const LoadPlan *plan, InputUnit *unit, const GPtrArray *chain)
{
    Source *source = unit->sources->pdata[0];
    g_autofree LoadJob *next = job_new(plan, unit);
    for (guint i = 0; i < chain->len && can_keep(chain->pdata[i], source->size); i++) {
        Segment *segment = chain->pdata[i];
        const SegmentHead *head = segment->head;
        const bool is_last = head->at_end && head->end.spot.offset == source->size;
        LoadJob *job = g_memdup2(next, sizeof *job);
        job->exact = i == 0;
        job->until = is_last ? UINT64_MAX : head->last_record;
        job->earlier = g_ptr_array_new_with_free_func(segment_unref);
        g_ptr_array_add(job->earlier, segment_ref(segment));
        next->start = head->end;
        next->start.spot = (Spot){.offset = head->end.spot.offset};
        submit_stretch(plan, job, next);
        if (is_last)
            return;
    }
    /* A start taken from a damaged head is caught like any wrong guess. */
    for (bool probed = false; next->from < UINT64_MAX; next->exact = false, probed = true) {
        LoadJob *job = g_memdup2(next, sizeof *job);
        const uint64_t cut = job_next_cut(MIN(job->from, source->size));
        job->until = cut < source->size ? cut : UINT64_MAX;
        submit_stretch(plan, job, next);
        if (!probed && next->from < UINT64_MAX)
            next->start.nesting = MAX(job_probe(source, plan->pattern.stop), 1);
    }
}

static void plan_unit(const LoadPlan *plan, InputUnit *unit)
{
    const Source *first = unit->sources->pdata[0];
    /* A path given twice is read twice, but cached once. */
    const bool is_repeat = g_hash_table_contains(plan->units, first->path);
    g_hash_table_insert(
        plan->units, is_repeat ? g_strdup_printf("%p", (void *)unit) : g_strdup(first->path), unit);
    unit->folder = is_repeat ? nullptr : cache_folder(plan->pattern.cache, first->path);
    g_autoptr(GPtrArray) chain = is_repeat ? g_ptr_array_new() : find_earlier(plan, unit);
    if (unit->kind == UNIT_FILE)
        plan_file(plan, unit, chain);
    else
        plan_whole(plan, unit, g_steal_pointer(&chain));
}

static void close_group(Planner *planner)
{
    if (planner->group)
        plan_unit(planner->plan, g_steal_pointer(&planner->group));
    planner->group_bytes = 0;
}

/* False for a file that is none of our business, such as a paper. */
static bool classify(Source *source, const Stop *stop, UnitKind *kind)
{
    *kind = UNIT_GROUP;
    g_auto(SourceReader) reader = {0};
    if (source->size <= SMALL_PACKED_FILE || !source_reader_open(&reader, source, nullptr))
        return true;
    char head[FORMAT_HEAD_SIZE] = "";
    const gssize got = source_reader_read(&reader, 0, head, sizeof head - 1,
                                          &(Patience){.stop = stop, .milliseconds = -1}, nullptr);
    const Format format = format_of(source, head, (size_t)MAX(got, 0), false);
    if (format.readable && (reader.packed || source->size > SMALL_FILE))
        *kind = reader.packed ? UNIT_STREAM : UNIT_FILE;
    return format.readable || format.complaint || format.is_report;
}

static void visit(Source *source, double share, void *data)
{
    Planner *planner = data;
    UnitKind kind = UNIT_GROUP;
    if (!classify(source, planner->plan->pattern.stop, &kind)) {
        source_unref(source);
        return;
    }
    const bool ends_first = planner->files++ == FIRST_GROUP_FILES;
    if (kind != UNIT_GROUP || planner->group_bytes > GROUP_BYTES || ends_first ||
        hash_text(file_base_name(source->path)) % GROUP_FILES == 0)
        close_group(planner);
    if (kind == UNIT_STREAM)
        source_spool(source);
    planner->group = planner->group ? planner->group : unit_new(kind);
    planner->group_bytes += source->size;
    unit_add(planner->group, source, share * planner->path_share);
    if (kind != UNIT_GROUP)
        close_group(planner);
}

void plan_paths(const LoadPlan *plan, const char *const *paths)
{
    size_t count = 0;
    while (paths[count])
        count++;
    Planner planner = {.plan = plan, .path_share = 1.0 / (double)MAX(count, 1)};
    const Walk walk = {visit, &planner, plan->watch, plan->pattern.stop, plan->store};
    for (size_t i = 0; i < count && !stop_is_raised(walk.stop); i++)
        walk_path(&walk, paths[i]);
    close_group(&planner);
}

LoadJob *plan_pipe(const LoadPlan *plan, Source *source)
{
    InputUnit *unit = unit_new(UNIT_STREAM);
    source_spool(source);
    unit_add(unit, source, 1);
    g_hash_table_insert(plan->units, g_strdup(source->path), unit);
    LoadJob *job = job_new(plan, unit);
    job->wants_drafts = plan->pattern.live;
    return job;
}
