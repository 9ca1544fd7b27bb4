#include "refdesk/base/threads.h"

#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { THREAD_LIMIT = 16, ADDRESSES_PER_THREAD = 256 << 20 };

typedef struct {
    GThreadFunc run;
    void *data;
    Yield yield;
} Start;

static void *begin(void *data)
{
    const Start start = *(Start *)data;
    g_free(data);
#ifdef __linux__
    /* Elsewhere this would slow the whole process. */
    setpriority(PRIO_PROCESS, 0, MAX(getpriority(PRIO_PROCESS, 0), (int)start.yield));
#endif
    return start.run(start.data);
}

/* How many threads can work side by side under `ulimit -v`. */
static unsigned room_for_threads(void)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_AS, &limit) == 0
               ? (unsigned)CLAMP(limit.rlim_cur / ADDRESSES_PER_THREAD, 1, THREAD_LIMIT)
               : THREAD_LIMIT;
}

GThread *thread_start(GThreadFunc run, void *data, Yield yield)
{
#ifdef __GLIBC__
    /* Each arena reserves 64 MB of addresses. */
    if (room_for_threads() < THREAD_LIMIT)
        mallopt(M_ARENA_MAX, (int)room_for_threads());
#endif
    sigset_t blocked;
    sigset_t former;
    sigfillset(&blocked);
    /* A fault must still reach the handler that restores the terminal. */
    const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &former);
    Start *start = g_memdup2(&(Start){run, data, yield}, sizeof *start);
    GThread *thread = g_thread_try_new("refdesk", begin, start, nullptr);
    pthread_sigmask(SIG_SETMASK, &former, nullptr);
    if (!thread)
        g_free(start);
    return thread;
}

unsigned thread_count(void)
{
    return MIN(g_get_num_processors(), room_for_threads());
}

void threads_share(GThreadFunc share, void *data, size_t most, Yield yield)
{
    GThread *threads[THREAD_LIMIT] = {};
    for (size_t i = 1; i < most && i < thread_count(); i++)
        threads[i] = thread_start(share, data, yield);
    share(data);
    for (size_t i = 1; i < THREAD_LIMIT; i++)
        g_clear_pointer(&threads[i], g_thread_join);
}

struct Pool {
    void (*run)(void *task, void **local);
    GDestroyNotify free_local;
    Yield yield;
    unsigned most;
    pthread_mutex_t lock; /* ThreadSanitizer cannot see into a GMutex */
    pthread_cond_t changed;
    GQueue tasks;
    GPtrArray *threads;
    unsigned idle;
    bool closing;
};

Pool *pool_new(void (*run)(void *task, void **local), GDestroyNotify free_local, Yield yield)
{
    Pool *pool = g_new(Pool, 1);
    *pool = (Pool){.run = run,
                   .free_local = free_local,
                   .yield = yield,
                   .most = thread_count(),
                   .threads = g_ptr_array_new()};
    pthread_mutex_init(&pool->lock, nullptr);
    pthread_cond_init(&pool->changed, nullptr);
    return pool;
}

static void drop_local(const Pool *pool, void **local)
{
    if (*local)
        pool->free_local(g_steal_pointer(local));
}

static void *work(void *data)
{
    Pool *pool = data;
    void *local = nullptr;
    pthread_mutex_lock(&pool->lock);
    while (pool->tasks.length || local || !pool->closing) {
        void *task = g_queue_pop_head(&pool->tasks);
        if (!task && !local) {
            pool->idle++;
            pthread_cond_wait(&pool->changed, &pool->lock);
            pool->idle--;
            continue;
        }
        pthread_mutex_unlock(&pool->lock);
        if (task)
            pool->run(task, &local);
        else
            drop_local(pool, &local);
        pthread_mutex_lock(&pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return nullptr;
}

void pool_push(Pool *pool, void *task)
{
    pthread_mutex_lock(&pool->lock);
    const bool is_short = pool->idle <= pool->tasks.length && pool->threads->len < pool->most;
    GThread *thread = is_short ? thread_start(work, pool, pool->yield) : nullptr;
    if (thread)
        g_ptr_array_add(pool->threads, thread);
    const bool has_threads = pool->threads->len > 0;
    if (has_threads)
        g_queue_push_tail(&pool->tasks, task);
    pthread_cond_signal(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
    if (!has_threads) {
        void *local = nullptr;
        pool->run(task, &local);
        drop_local(pool, &local);
    }
}

void pool_free(Pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
    for (guint i = 0; i < pool->threads->len; i++)
        g_thread_join(pool->threads->pdata[i]);
    g_ptr_array_unref(pool->threads);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    g_free(pool);
}
