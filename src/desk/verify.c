/* The desk's thread walks the rows a slice at a time, as only it may find their papers and read
 * their records. What the cache lacks goes to a task for each paper. */
#include "private.h"
#include "refdesk/base/hash.h"
#include "refdesk/desk/papers.h"
#include "verify_audit.h"

#include <math.h>

constexpr int64_t SLICE_MICROSECONDS = 3000;
constexpr guint REVIEWS_PER_TASK = 16;

typedef struct {
    uint64_t key;
    Audit *audit; /* nullptr while a task has it */
} Slot;

typedef struct {
    Row row;
    uint64_t key;
    Review *review;
    Audit *audit;
} Inquiry;

/* Reviews that share a paper. */
typedef struct {
    char *path;
    int file_version;
    GArray *inquiries;
} AuditBatch;

struct Verifier {
    GHashTable *slots;     /* Row to Slot, for rows that have a paper */
    GArray *queue;         /* Row */
    guint next;            /* in the queue */
    AuditBatch *gathering; /* not yet started, or nullptr */
    GPtrArray *tasks;
    bool has_all; /* every row of this generation of the index has been queued */
    unsigned generation;
    bool has_changed;
    bool has_written;
};

static void free_slot(void *data)
{
    Slot *slot = data;
    g_clear_pointer(&slot->audit, audit_free);
    g_free(slot);
}

static void clear_inquiry(void *data)
{
    Inquiry *inquiry = data;
    review_free(inquiry->review);
    g_clear_pointer(&inquiry->audit, audit_free);
}

static void free_batch(void *data)
{
    AuditBatch *batch = data;
    g_free(batch->path);
    g_array_unref(batch->inquiries);
    g_free(batch);
}

static void check_batch(Task *task, void *data)
{
    const AuditBatch *batch = data;
    g_autoptr(GError) error = nullptr;
    g_autoptr(Paper) paper = paper_load(batch->path, task_stop(task), &error);
    if (stop_is_raised(task_stop(task)))
        return;
    g_autoptr(Concordance) concordance =
        paper ? concordance_new(paper, batch->file_version) : nullptr;
    for (guint i = 0; i < batch->inquiries->len; i++) {
        Inquiry *inquiry = &g_array_index(batch->inquiries, Inquiry, i);
        inquiry->audit = paper ? audit_new(inquiry->review, concordance) : audit_of_failure(error);
        if (paper)
            audit_write(inquiry->key, inquiry->audit);
    }
}

static Waker waker_of(const Desk *desk)
{
    return (Waker){desk->options.wake, desk->options.wake_data};
}

/* Asks the front end for another slice. */
static void wake(const Desk *desk)
{
    const Waker waker = waker_of(desk);
    waker_wake(&waker);
}

static void start_batch(const Desk *desk)
{
    Verifier *verifier = desk->verifier;
    if (!verifier->gathering)
        return;
    const TaskPlan plan = {check_batch, g_steal_pointer(&verifier->gathering), free_batch,
                           waker_of(desk), YIELD_SOME};
    g_ptr_array_add(verifier->tasks, task_start(&plan));
    verifier->has_written = true;
}

static void add_inquiry(const Desk *desk, const char *path, int file_version, Inquiry inquiry)
{
    Verifier *verifier = desk->verifier;
    const AuditBatch *last = verifier->gathering;
    if (last && (!g_str_equal(last->path, path) || last->inquiries->len == REVIEWS_PER_TASK))
        start_batch(desk);
    if (!verifier->gathering) {
        const AuditBatch batch = {g_strdup(path), file_version,
                                  g_array_new(FALSE, FALSE, sizeof inquiry)};
        g_array_set_clear_func(batch.inquiries, clear_inquiry);
        verifier->gathering = g_memdup2(&batch, sizeof batch);
    }
    g_array_append_val(verifier->gathering->inquiries, inquiry);
}

static Slot *slot_of(const Verifier *verifier, Row row)
{
    return g_hash_table_lookup(verifier->slots, GUINT_TO_POINTER(row));
}

static void visit(Desk *desk, Row row)
{
    Verifier *verifier = desk->verifier;
    int version = 0;
    g_autofree char *path =
        index_hash(desk->index, row) ? desk_paper_path(desk, row, &version) : nullptr;
    if (!path) {
        verifier->has_changed |= g_hash_table_remove(verifier->slots, GUINT_TO_POINTER(row));
        return;
    }
    /* One record may hold several reviews. */
    const uint64_t record =
        index_hash(desk->index, row) ^ hash_text(index_text(desk->index, row, FIELD_ID));
    const uint64_t key = audit_key(record, path, version);
    const Slot *known = slot_of(verifier, row);
    if (known && known->key == key)
        return;
    Slot slot = {key, audit_read(key)};
    g_autoptr(GError) error = nullptr;
    Review *review = slot.audit ? nullptr : desk_review(desk, row, &error);
    if (review)
        add_inquiry(desk, path, version, (Inquiry){row, key, review, nullptr});
    else if (error)
        slot.audit = audit_of_failure(error);
    g_hash_table_insert(verifier->slots, GUINT_TO_POINTER(row), g_memdup2(&slot, sizeof slot));
    verifier->has_changed |= slot.audit || known;
}

static void take_finished(Verifier *verifier)
{
    for (guint i = verifier->tasks->len; i-- > 0;) {
        if (!task_is_done(verifier->tasks->pdata[i], 0))
            continue;
        const AuditBatch *batch = task_data(verifier->tasks->pdata[i]);
        for (guint j = 0; j < batch->inquiries->len; j++) {
            Inquiry *inquiry = &g_array_index(batch->inquiries, Inquiry, j);
            Slot *slot = slot_of(verifier, inquiry->row);
            if (slot && slot->key == inquiry->key && !slot->audit)
                slot->audit = g_steal_pointer(&inquiry->audit);
        }
        g_ptr_array_remove_index(verifier->tasks, i);
        verifier->has_changed = true;
    }
}

static bool can_walk(const Verifier *verifier)
{
    return verifier->next < verifier->queue->len && verifier->tasks->len <= thread_count();
}

void desk_verify(Desk *desk, const Row *rows, size_t count)
{
    Verifier *verifier = desk->verifier;
    g_array_remove_range(verifier->queue, 0, verifier->next);
    verifier->next = 0;
    g_array_append_vals(verifier->queue, rows, (guint)count);
}

size_t desk_verify_advance(Desk *desk, int milliseconds)
{
    Verifier *verifier = desk->verifier;
    const int64_t until =
        g_get_monotonic_time() + MAX((int64_t)milliseconds * 1000, SLICE_MICROSECONDS);
    do {
        take_finished(verifier);
        if (can_walk(verifier))
            visit(desk, g_array_index(verifier->queue, Row, verifier->next++));
        else if (verifier->next == verifier->queue->len && verifier->gathering)
            start_batch(desk);
        else if (verifier->tasks->len > 0 && milliseconds != 0)
            task_is_done(verifier->tasks->pdata[0], 1);
        else
            break;
    } while (g_get_monotonic_time() < until);
    const size_t unwalked = verifier->queue->len - verifier->next;
    if (can_walk(verifier) || (unwalked == 0 && verifier->gathering))
        wake(desk);
    return unwalked + verifier->tasks->len + (verifier->gathering != nullptr);
}

const Audit *desk_audit(const Desk *desk, Row row)
{
    const Slot *slot = slot_of(desk->verifier, row);
    return slot ? slot->audit : nullptr;
}

static double read_unfound(void *data, Row row, Field)
{
    const Desk *desk = data;
    const RowSpan reviews = table_reviews(desk->table, &row);
    double sum = NAN;
    for (size_t i = 0; i < reviews.count; i++) {
        const Audit *audit = desk_audit(desk, reviews.rows[i]);
        if (audit && audit->unfound >= 0)
            sum = fmax(sum, 0) + audit->unfound;
    }
    return sum;
}

static FieldProgress advance(void *data, Field, int milliseconds)
{
    Desk *desk = data;
    Verifier *verifier = desk->verifier;
    verifier->has_all &= verifier->generation == index_generation(desk->index);
    if (!verifier->has_all && verifier->next == verifier->queue->len) {
        size_t count = 0;
        const Row *rows = index_rows(desk->index, &count);
        desk_verify(desk, rows, count);
        verifier->has_all = true;
        verifier->generation = index_generation(desk->index);
    }
    const bool is_pending = desk_verify_advance(desk, milliseconds) > 0 || !verifier->has_all;
    const FieldProgress progress = {verifier->has_changed, is_pending};
    verifier->has_changed = false;
    if (!verifier->has_all && verifier->next == verifier->queue->len)
        wake(desk);
    return progress;
}

void verify_again(Desk *desk)
{
    desk->verifier->has_all = false;
}

void verify_open(Desk *desk)
{
    const Verifier verifier = {.slots = g_hash_table_new_full(nullptr, nullptr, nullptr, free_slot),
                               .queue = g_array_new(FALSE, FALSE, sizeof(Row)),
                               .tasks = g_ptr_array_new_with_free_func((GDestroyNotify)task_free)};
    desk->verifier = g_memdup2(&verifier, sizeof verifier);
    table_supply(desk->table, FIELD_UNFOUND,
                 &(FieldReader){.number = read_unfound, .advance = advance, .data = desk});
}

void verify_close(Desk *desk)
{
    Verifier *verifier = desk->verifier;
    for (guint i = 0; i < verifier->tasks->len; i++)
        task_cancel(verifier->tasks->pdata[i]);
    g_ptr_array_unref(verifier->tasks);
    g_clear_pointer(&verifier->gathering, free_batch);
    g_array_unref(verifier->queue);
    g_hash_table_unref(verifier->slots);
    if (verifier->has_written)
        audit_sweep();
    g_clear_pointer(&desk->verifier, g_free);
}
