#include "loader.h"

#include "plan.h"
#include "refdesk/base/threads.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

enum { SETTLE_MILLISECONDS = 30, REST_LIMIT_MILLISECONDS = 2000 };

typedef struct {
    Loader *loader;
    GPtrArray *paths; /* ends with nullptr; unused for a pipe */
    Source *pipe;
    GThread *thread;

    /* The rest is under the loader's lock. */
    GQueue jobs;        /* in the input's order */
    GPtrArray *reading; /* the segments accepted so far */
    GPtrArray *shown;   /* the same array, during the first reading */
    Segment *draft;
    double progress;
    bool loading;
} Lane;

struct Loader {
    IndexOptions options;
    bool is_hurried;
    char *store;
    Cache *cache;
    const Stop *stop;
    GPtrArray *lanes;
    Pool *pool;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool has_news;
};

/* Also unlocks. */
static void announce(Loader *loader)
{
    const bool is_fresh = !loader->has_news;
    loader->has_news = true;
    pthread_cond_broadcast(&loader->changed);
    pthread_mutex_unlock(&loader->lock);
    if (is_fresh && loader->options.wake)
        loader->options.wake(loader->options.wake_data);
}

void loader_announce(Loader *loader)
{
    pthread_mutex_lock(&loader->lock);
    announce(loader);
}

void loader_await(Loader *loader, int64_t microseconds)
{
    const int64_t end = g_get_real_time() + microseconds;
    const struct timespec deadline = {end / G_USEC_PER_SEC, end % G_USEC_PER_SEC * 1000};
    pthread_mutex_lock(&loader->lock);
    while (!loader->has_news &&
           pthread_cond_timedwait(&loader->changed, &loader->lock, &deadline) == 0)
        continue;
    pthread_mutex_unlock(&loader->lock);
}

static const Segment *last_accepted(const InputUnit *unit)
{
    return unit->segments->len ? unit->segments->pdata[unit->segments->len - 1] : nullptr;
}

static Cursor true_start(const InputUnit *unit)
{
    return last_accepted(unit) ? last_accepted(unit)->head->end : CURSOR_START;
}

static bool follows_on(const InputUnit *unit, const Segment *segment)
{
    const Cursor wanted = true_start(unit);
    const Cursor *start = &segment->head->start;
    return start->spot.offset == wanted.spot.offset && start->nesting == wanted.nesting &&
           start->reviewed == wanted.reviewed;
}

static bool is_overtaken(const LoadJob *job)
{
    const Segment *last = last_accepted(job->unit);
    return job->unit->closed ||
           (last && last->head->entries && last->head->last_record >= job->until);
}

/* Accepts results in the input's order. A stretch whose guessed start proves wrong must be read
 * again from the true one, and is returned. */
static LoadJob *collect(Lane *lane)
{
    for (LoadJob *job = nullptr; (job = g_queue_peek_head(&lane->jobs));) {
        InputUnit *unit = job->unit;
        if (!job->done && unit->kind != UNIT_STREAM)
            return nullptr;
        const bool fits =
            job->results.length && !unit->closed && follows_on(unit, job->results.head->data);
        for (Segment *segment = nullptr; fits && (segment = g_queue_pop_head(&job->results));) {
            g_ptr_array_add(unit->segments, segment);
            g_ptr_array_add(lane->reading, segment_ref(segment));
        }
        g_queue_clear_full(&job->results, segment_unref);
        if (!job->done)
            return nullptr;
        if (!fits && unit->kind == UNIT_FILE && !is_overtaken(job) && !stop_is_raised(job->stop)) {
            job->start = true_start(unit);
            job->exact = true;
            job->done = job->reached_end = false;
            return job;
        }
        unit->closed |= fits && job->reached_end;
        lane->progress += job->share;
        g_clear_pointer(&job->earlier, g_ptr_array_unref);
        g_free(g_queue_pop_head(&lane->jobs));
    }
    return nullptr;
}

static void take_result(LoadJob *job, Segment *segment, bool draft)
{
    Lane *lane = job->lane;
    pthread_mutex_lock(&lane->loader->lock);
    g_clear_pointer(&lane->draft, segment_unref);
    if (draft)
        lane->draft = segment;
    else
        g_queue_push_tail(&job->results, segment);
    if (job->unit->kind != UNIT_STREAM || job != g_queue_peek_head(&lane->jobs)) {
        pthread_mutex_unlock(&lane->loader->lock);
        return;
    }
    collect(lane);
    announce(lane->loader);
}

/* Returns the job that must run next, if any. `may_be_awaited` where the lane's own thread could be
 * waiting for its last job. */
static LoadJob *finish(LoadJob *job, bool may_be_awaited)
{
    Lane *lane = job->lane;
    pthread_mutex_lock(&lane->loader->lock);
    job->done = true;
    LoadJob *next = collect(lane);
    /* A command takes its rows in one piece, which spares it growing its tables. */
    if (lane->loader->options.live || (may_be_awaited && !lane->jobs.length))
        announce(lane->loader);
    else
        pthread_mutex_unlock(&lane->loader->lock);
    return next;
}

static void run_job(void *task, void **maker)
{
    for (LoadJob *job = task; job; job = finish(job, true)) {
        if (!*maker)
            *maker = maker_new();
        job_run(job, *maker);
    }
}

static void enqueue(LoadJob *job)
{
    Lane *lane = job->lane;
    pthread_mutex_lock(&lane->loader->lock);
    g_queue_push_tail(&lane->jobs, job);
    pthread_mutex_unlock(&lane->loader->lock);
}

static void submit(LoadJob *job)
{
    const Lane *lane = job->lane;
    enqueue(job);
    job = job_run_if_sealed(job) ? finish(job, false) : job;
    if (job)
        pool_push(lane->loader->pool, job);
}

static void prune_unit(void *path G_GNUC_UNUSED, void *value, void *data G_GNUC_UNUSED)
{
    const InputUnit *unit = value;
    if (!atomic_load(&unit->wrote))
        return;
    g_autoptr(GHashTable) stems = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < unit->segments->len; i++) {
        const Segment *segment = unit->segments->pdata[i];
        if (segment->stem)
            g_hash_table_add(stems, segment->stem);
    }
    cache_prune(unit->folder, stems);
}

/* Reads the whole lane once. Returns its units, as in LoadPlan. */
static GHashTable *read_lane(Lane *lane, GHashTable *earlier, Watch *watch)
{
    Loader *loader = lane->loader;
    const LoadPlan plan = {.pattern = {.cache = loader->cache,
                                       .stop = loader->stop,
                                       .live = loader->options.live,
                                       .is_hurried = loader->is_hurried,
                                       .emit = take_result,
                                       .lane = lane},
                           .store = loader->store,
                           .watch = watch,
                           .earlier = earlier,
                           .units =
                               g_hash_table_new_full(g_str_hash, g_str_equal, g_free, unit_free),
                           .submit = submit};
    if (lane->pipe) {
        LoadJob *job = plan_pipe(&plan, g_steal_pointer(&lane->pipe));
        void *maker = nullptr;
        enqueue(job);
        run_job(job, &maker);
        maker_free(maker);
    } else {
        plan_paths(&plan, (const char *const *)lane->paths->pdata);
    }
    pthread_mutex_lock(&loader->lock);
    while (lane->jobs.length)
        pthread_cond_wait(&loader->changed, &loader->lock);
    pthread_mutex_unlock(&loader->lock);
    if (!stop_is_raised(loader->stop))
        g_hash_table_foreach(plan.units, prune_unit, nullptr);

    pthread_mutex_lock(&loader->lock);
    g_ptr_array_unref(lane->shown);
    lane->shown = lane->reading;
    lane->reading = g_ptr_array_new_with_free_func(segment_unref);
    lane->loading = false;
    announce(loader);
    return plan.units;
}

static void *run_lane(void *data)
{
    Lane *lane = data;
    const Loader *loader = lane->loader;
    const bool follows = loader->options.live && !lane->pipe;
    Watch *watch = follows ? watch_new() : nullptr;
    GHashTable *units = read_lane(lane, nullptr, watch);
    /* A file that grows without pause is read again only so often that it takes a fraction of
     * the time. */
    for (int rest = 0; watch && watch_wait(watch, loader->stop, -1);) {
        stop_await(loader->stop, -1, CLAMP(rest, SETTLE_MILLISECONDS, REST_LIMIT_MILLISECONDS));
        watch_wait(watch, loader->stop, 0);
        const int64_t start = g_get_monotonic_time();
        g_autoptr(GHashTable) earlier = units;
        units = read_lane(lane, earlier, watch);
        rest = (int)((g_get_monotonic_time() - start) / 1000 * 3);
    }
    g_hash_table_unref(units);
    watch_free(watch);
    return nullptr;
}

static Lane *add_lane(Loader *loader)
{
    Lane *lane = g_new0(Lane, 1);
    lane->loader = loader;
    lane->paths = g_ptr_array_new_with_free_func(g_free);
    lane->reading = g_ptr_array_new_with_free_func(segment_unref);
    lane->shown = g_ptr_array_ref(lane->reading);
    lane->loading = true;
    g_ptr_array_add(loader->lanes, lane);
    return lane;
}

static Source *find_pipe(const char *path)
{
    struct stat status;
    if (strcmp(path, "-") == 0)
        return source_new(path, true, fstat(STDIN_FILENO, &status) == 0 ? &status : nullptr, EBADF);
    const bool is_pipe =
        stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
    return is_pipe ? source_new(path, true, &status, 0) : nullptr;
}

static Yield yield_of(const IndexOptions *options)
{
    return options->live ? YIELD_SOME : YIELD_NOT;
}

Loader *loader_new(const IndexOptions *options, Cache *cache, const Stop *stop)
{
    Loader *loader = g_new(Loader, 1);
    *loader = (Loader){.options = *options,
                       .store = g_strdup(options->store),
                       .cache = cache,
                       .stop = stop,
                       .lanes = g_ptr_array_new(),
                       .pool = pool_new(run_job, maker_free, yield_of(options))};
    pthread_mutex_init(&loader->lock, nullptr);
    pthread_cond_init(&loader->changed, nullptr);
    Lane *lane = nullptr;
    for (const char *const *path = options->paths; *path; path++) {
        Source *pipe = find_pipe(*path);
        if (!lane || pipe || lane->pipe)
            lane = add_lane(loader);
        lane->pipe = pipe;
        g_ptr_array_add(lane->paths, g_strdup(*path));
    }
    return loader;
}

void loader_start(Loader *loader, bool is_hurried)
{
    loader->is_hurried = is_hurried;
    for (guint i = 0; i < loader->lanes->len; i++) {
        Lane *lane = loader->lanes->pdata[i];
        g_ptr_array_add(lane->paths, nullptr);
        lane->thread = thread_start(run_lane, lane, yield_of(&loader->options));
        if (!lane->thread)
            g_hash_table_unref(read_lane(lane, nullptr, nullptr));
    }
}

void loader_free(Loader *loader)
{
    for (guint i = 0; i < loader->lanes->len; i++) {
        Lane *lane = loader->lanes->pdata[i];
        if (lane->thread)
            g_thread_join(lane->thread);
        g_clear_pointer(&lane->pipe, source_unref);
        g_ptr_array_unref(lane->paths);
        g_ptr_array_unref(lane->reading);
        g_ptr_array_unref(lane->shown);
        g_clear_pointer(&lane->draft, segment_unref);
        g_free(lane);
    }
    pool_free(loader->pool);
    g_ptr_array_unref(loader->lanes);
    pthread_cond_destroy(&loader->changed);
    pthread_mutex_destroy(&loader->lock);
    g_free(loader->store);
    g_free(loader);
}

/* Negative where it is unknown. */
static double lane_progress(Lane *lane)
{
    const LoadJob *job = g_queue_peek_head(&lane->jobs);
    if (!lane->loading || !job || job->unit->kind != UNIT_STREAM)
        return lane->loading ? lane->progress : 1;
    const Source *source = job->unit->sources->pdata[0];
    return source->is_pipe ? -(double)INT_MAX
                           : lane->progress + job->share * source_spooled_share(source);
}

Offer loader_offer(Loader *loader)
{
    Offer offer = {.segments = g_ptr_array_new_with_free_func(segment_unref)};
    double progress = 0;
    pthread_mutex_lock(&loader->lock);
    loader->has_news = false;
    for (guint i = 0; i < loader->lanes->len; i++) {
        Lane *lane = loader->lanes->pdata[i];
        for (guint j = 0; j < lane->shown->len; j++)
            g_ptr_array_add(offer.segments, segment_ref(lane->shown->pdata[j]));
        if (lane->draft)
            g_ptr_array_add(offer.segments, segment_ref(lane->draft));
        offer.loading |= lane->loading;
        progress += lane_progress(lane) / loader->lanes->len;
    }
    pthread_mutex_unlock(&loader->lock);
    for (guint i = 0; i < offer.segments->len; i++) {
        const SegmentHead *head = ((const Segment *)offer.segments->pdata[i])->head;
        offer.reviews += head->entries - head->notes;
    }
    offer.percent = progress < 0 ? -1 : (int)MIN(progress * 100, 100);
    return offer;
}
