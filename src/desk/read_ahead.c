#include "read_ahead.h"

#include "private.h"
#include "refdesk/base/threads.h"

#include <pthread.h>

constexpr size_t BATCH_ROWS = 64;
constexpr size_t BATCH_BYTES = 2 << 20;
constexpr unsigned BATCHES_PER_THREAD = 3;

typedef struct {
    ReadAhead *ahead;
    const Row *rows;
    size_t count;
    size_t taken;
    bool done;
    void *parsed[BATCH_ROWS];
    GError *errors[BATCH_ROWS];
} ReadBatch;

struct ReadAhead {
    const Index *index;
    const Row *rows; /* those not yet in a batch */
    size_t count;
    const GPtrArray *paths; /* nullptr for whole reviews */
    bool confidential;
    Pool *pool;
    GQueue batches;
    pthread_mutex_t lock; /* guards each batch's `done` */
    pthread_cond_t finished;
};

static json_object *read_values(const ReadAhead *ahead, Row row, ReviewReader *reader,
                                GError **error)
{
    size_t item = 0;
    if (!index_load(ahead->index, row, reader, &item, error))
        return nullptr;
    json_object *values = json_object_new_array_ext((int)ahead->paths->len);
    for (guint i = 0; i < ahead->paths->len; i++)
        json_object_array_add(
            values,
            record_path_value(&reader->record, item, ahead->paths->pdata[i], ahead->confidential));
    return values;
}

static void read_batch(void *task, void **)
{
    ReadBatch *batch = task;
    ReadAhead *ahead = batch->ahead;
    g_auto(ReviewReader) reader = {};
    for (size_t i = 0; i < batch->count; i++) {
        if (ahead->paths)
            batch->parsed[i] = read_values(ahead, batch->rows[i], &reader, &batch->errors[i]);
        else
            batch->parsed[i] =
                index_review(ahead->index, batch->rows[i], &reader, &batch->errors[i]);
    }
    pthread_mutex_lock(&ahead->lock);
    batch->done = true;
    pthread_cond_signal(&ahead->finished);
    pthread_mutex_unlock(&ahead->lock);
}

static void start_batch(ReadAhead *ahead)
{
    ReadBatch *batch = g_new(ReadBatch, 1);
    *batch = (ReadBatch){.ahead = ahead, .rows = ahead->rows};
    for (size_t bytes = 0; batch->count < MIN(ahead->count, BATCH_ROWS) && bytes < BATCH_BYTES;)
        bytes += index_size(ahead->index, batch->rows[batch->count++]);
    ahead->rows += batch->count;
    ahead->count -= batch->count;
    g_queue_push_tail(&ahead->batches, batch);
    pool_push(ahead->pool, batch);
}

static void free_batch(void *data)
{
    ReadBatch *batch = data;
    for (size_t i = batch->taken; i < batch->count; i++) {
        if (batch->ahead->paths)
            json_object_put(batch->parsed[i]);
        else
            review_free(batch->parsed[i]);
        g_clear_error(&batch->errors[i]);
    }
    g_free(batch);
}

ReadAhead *read_ahead_values(Desk *desk, const Row *rows, size_t count, const GPtrArray *paths,
                             bool confidential)
{
    ReadAhead *ahead = g_new(ReadAhead, 1);
    *ahead = (ReadAhead){.index = desk->index,
                         .rows = rows,
                         .count = count,
                         .paths = paths,
                         .confidential = confidential,
                         .pool = pool_new(read_batch, nullptr, YIELD_NOT),
                         .batches = G_QUEUE_INIT};
    pthread_mutex_init(&ahead->lock, nullptr);
    pthread_cond_init(&ahead->finished, nullptr);
    for (unsigned i = BATCHES_PER_THREAD * thread_count(); i > 0 && ahead->count > 0; i--)
        start_batch(ahead);
    return ahead;
}

ReadAhead *read_ahead_reviews(Desk *desk, const Row *rows, size_t count)
{
    return read_ahead_values(desk, rows, count, nullptr, false);
}

void read_ahead_free(ReadAhead *ahead)
{
    pool_free(ahead->pool);
    g_queue_clear_full(&ahead->batches, free_batch);
    pthread_cond_destroy(&ahead->finished);
    pthread_mutex_destroy(&ahead->lock);
    g_free(ahead);
}

static void *take_next(ReadAhead *ahead, GError **error)
{
    ReadBatch *batch = g_queue_peek_head(&ahead->batches);
    pthread_mutex_lock(&ahead->lock);
    while (!batch->done)
        pthread_cond_wait(&ahead->finished, &ahead->lock);
    pthread_mutex_unlock(&ahead->lock);
    void *parsed = batch->parsed[batch->taken];
    if (!parsed)
        g_propagate_error(error, batch->errors[batch->taken]);
    if (++batch->taken == batch->count) {
        free_batch(g_queue_pop_head(&ahead->batches));
        if (ahead->count > 0)
            start_batch(ahead);
    }
    return parsed;
}

Review *read_ahead_next_review(ReadAhead *ahead, GError **error)
{
    return take_next(ahead, error);
}

json_object *read_ahead_next_values(ReadAhead *ahead, GError **error)
{
    return take_next(ahead, error);
}
