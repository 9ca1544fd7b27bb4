#include "job.h"

struct Job {
    const Host *host;
    void (*work)(Job *job, void *data);
    void *data;
    GDestroyNotify free_data;
    GThread *thread;
    atomic_bool cancelled;
    GMutex lock; /* guards the rest */
    GCond finished;
    bool done;
    char *report;
};

static void *run(void *data)
{
    Job *job = data;
    job->work(job, job->data);
    g_mutex_lock(&job->lock);
    job->done = true;
    g_cond_signal(&job->finished);
    g_mutex_unlock(&job->lock);
    job->host->wake(job->host->data);
    return nullptr;
}

Job *job_start(const Host *host, void (*work)(Job *job, void *data), void *data,
               GDestroyNotify free_data)
{
    Job *job = g_new0(Job, 1);
    job->host = host;
    job->work = work;
    job->data = data;
    job->free_data = free_data;
    g_mutex_init(&job->lock);
    g_cond_init(&job->finished);
    job->thread = g_thread_new("job", run, job);
    return job;
}

void job_free(Job *job)
{
    job_cancel(job);
    g_thread_join(job->thread);
    job->free_data(job->data);
    g_mutex_clear(&job->lock);
    g_cond_clear(&job->finished);
    g_free(job->report);
    g_free(job);
}

void *job_data(const Job *job)
{
    return job->data;
}

bool job_is_done(Job *job, int wait_milliseconds)
{
    const gint64 deadline = g_get_monotonic_time() + wait_milliseconds * G_TIME_SPAN_MILLISECOND;
    g_mutex_lock(&job->lock);
    while (!job->done && wait_milliseconds > 0 &&
           g_cond_wait_until(&job->finished, &job->lock, deadline))
        continue;
    const bool done = job->done;
    g_mutex_unlock(&job->lock);
    return done;
}

void job_cancel(Job *job)
{
    atomic_store(&job->cancelled, true);
}

const atomic_bool *job_cancel_flag(const Job *job)
{
    return &job->cancelled;
}

void job_report(Job *job, const char *message)
{
    g_mutex_lock(&job->lock);
    g_free(job->report);
    job->report = g_strdup(message);
    g_mutex_unlock(&job->lock);
    job->host->wake(job->host->data);
}

char *job_take_report(Job *job)
{
    g_mutex_lock(&job->lock);
    char *report = g_steal_pointer(&job->report);
    g_mutex_unlock(&job->lock);
    return report;
}
