#include "step.h"

#include "bundle.h"
#include "refdesk/base/error.h"
#include "refdesk/base/text.h"
#include "snapshot.h"

constexpr size_t DESCRIPTION_BYTES = 60;

#define MY_UNDOABLE_STEPS "FROM step WHERE screener = ?1 AND kind <= 1"
static_assert(STEP_EDIT == 0 && STEP_RESTORE == 1 && STEP_SYNC == 2);

/* Writes a step paper by paper. */
typedef struct {
    Store *store;
    Receipt *receipt;
    LogStep step;
    PaperLog log;   /* of the paper at hand */
    GArray *added;  /* Change: written, but not yet in `log` */
    bool is_listed; /* among the step's papers */
    GString *bundle;
    GString *what;
} StepWriter;

static StepWriter writer_new(Store *store, StepKind kind, Receipt *receipt)
{
    return (StepWriter){.store = store,
                        .receipt = receipt,
                        .step = store_new_step(store, kind),
                        .log = log_new(),
                        .added = g_array_new(FALSE, FALSE, sizeof(Change)),
                        .bundle = g_string_new(nullptr),
                        .what = g_string_new(nullptr)};
}

static void writer_clear(StepWriter *writer)
{
    step_clear(&writer->step);
    log_clear(&writer->log);
    g_array_unref(writer->added);
    g_string_free(writer->bundle, TRUE);
    g_string_free(writer->what, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StepWriter, writer_clear)

static void open_paper(StepWriter *writer, const char *key)
{
    log_restart(&writer->log, key);
    store_read_paper(writer->store, key, &writer->log);
    writer->is_listed = false;
}

static void list_paper(StepWriter *writer)
{
    if (writer->is_listed)
        return;
    const char *key = writer->log.paper;
    g_string_append_len(writer->step.papers, key, (gssize)strlen(key) + 1);
    if (writer->receipt->papers++ == 0)
        writer->receipt->key = g_strdup(key);
    writer->is_listed = true;
}

static void write_change(StepWriter *writer, Change *change)
{
    change->paper = writer->log.paper;
    change->step = writer->step.id;
    store_add_change(writer->store, change);
    writer->step.changes++;
    list_paper(writer);
}

static void add_change(StepWriter *writer, Change change)
{
    write_change(writer, &change);
    g_array_append_val(writer->added, change);
}

static void settle_log(StepWriter *writer)
{
    if (writer->added->len == 0)
        return;
    g_array_append_vals(writer->log.changes, writer->added->data, writer->added->len);
    g_array_set_size(writer->added, 0);
    log_sort(&writer->log);
}

static void close_paper(StepWriter *writer)
{
    settle_log(writer);
    if (writer->is_listed)
        bundle_append_paper(writer->bundle, &writer->log);
}

static void finish(StepWriter *writer)
{
    store_put_step(writer->store, &writer->step);
    snapshot_keep_up(writer->store, writer->bundle);
    writer->receipt->what = text_line(writer->what->str, -1);
}

/* The first paper's changes stand for those of all. */
static void describe(StepWriter *writer, const Change *change)
{
    Receipt *receipt = writer->receipt;
    if (receipt->papers > 1 || writer->what->len > DESCRIPTION_BYTES)
        return;
    change_describe(change, g_string_append(writer->what, writer->what->len ? ", " : ""));
    if (item_traits(change->kind)->is_answer && !receipt->comment)
        receipt->comment = g_strdup(change->name);
}

static int compare_papers(const void *first, const void *second)
{
    const EditedPaper *a = first;
    const EditedPaper *b = second;
    const int order = strcmp(a->key, b->key);
    return order
               ? order
               : (a->judged.created > b->judged.created) - (a->judged.created < b->judged.created);
}

static void make_edit(StepWriter *writer, const EditedPaper *paper, const MarkEdit *edit)
{
    PaperLog *log = &writer->log;
    Change change = change_from_edit(writer->store->screener, paper->key, edit);
    if (change.kind == CHANGE_MARK && *change.value) {
        change.decided = writer->step.time;
        change.judged = paper->judged;
    }
    item_follow(log, log_item_of(log, &change), writer->step.time, edit->seen, &change);
    add_change(writer, change);
    settle_log(writer);
    describe(writer, &change);
    if (edit->seen) {
        const Change present = item_present(log, log_item_of(log, &change), EVERY_STEP);
        writer->receipt->counts.kept_both += !g_str_equal(present.value, change.value);
    }
}

void step_edit(Store *store, StepKind kind, const GArray *edits, GArray *papers, Receipt *receipt)
{
    g_auto(StepWriter) writer = writer_new(store, kind, receipt);
    /* Writing in the store's own order touches each page once. */
    g_array_sort(papers, compare_papers);
    for (guint i = 0; i < papers->len && !database_has_failed(store->database); i++) {
        const EditedPaper *paper = &g_array_index(papers, EditedPaper, i);
        if (i + 1 < papers->len && g_str_equal(paper->key, paper[1].key))
            continue;
        open_paper(&writer, paper->key);
        for (guint at = 0; at < edits->len; at++)
            make_edit(&writer, paper, &g_array_index(edits, MarkEdit, at));
        close_paper(&writer);
    }
    finish(&writer);
}

/* False where the step has no change of the item. */
static bool withdraw(ItemLog item, const LogStep *step, Withdrawal withdrawal)
{
    LogStep as_if = *step;
    as_if.withdraws = withdrawal;
    bool has_any = false;
    for (size_t i = 0; i < item.count; i++) {
        if (item.changes[i].step == step->id) {
            item.changes[i].withdrawn = step_withdraws(&as_if, &item.changes[i]);
            has_any = true;
        }
    }
    return has_any;
}

/* `step` is as it will be after the move. */
static void travel_item(StepWriter *writer, const LogStep *step, ItemLog item)
{
    PaperLog *log = &writer->log;
    const bool is_undo = step->undone_by != 0;
    const Change found = item_present(log, item, EVERY_STEP);
    if (!withdraw(item, step, WITHDRAWS_NOTHING))
        return;
    const Change before = item_present(log, item, step->id - 1);
    const Change after = item_present(log, item, step->id);
    withdraw(item, step, step->withdraws);
    if (step->kind == STEP_RESTORE)
        list_paper(writer);
    const bool is_mine =
        after.kind == CHANGE_FINAL || screener_is(after.screener, writer->store->screener);
    if (!is_mine || !g_str_equal(found.value, is_undo ? after.value : before.value))
        return;
    Change wanted = is_undo ? before : after;
    const Change present = item_present(log, item, EVERY_STEP);
    if (step->kind == STEP_RESTORE && g_str_equal(present.value, wanted.value) &&
        present.decided == wanted.decided)
        return;
    wanted.screener = writer->store->screener;
    item_follow(log, item, writer->step.time, nullptr, &wanted);
    add_change(writer, wanted);
    if (step->kind == STEP_EDIT)
        describe(writer, &after);
}

/* Others' changes cannot be answered in their name, so they are withdrawn. Mine are too, so that
 * they can be restored again, unless a sync has sent them out. */
static Withdrawal choose_withdrawal(Store *store, const LogStep *step)
{
    if (step->kind != STEP_RESTORE)
        return WITHDRAWS_NOTHING;
    g_auto(LogStep) sync =
        store_find_step(store, "SELECT * FROM step WHERE id > ?2 AND kind = 2 LIMIT 1", step->id);
    return sync.id ? WITHDRAWS_THEIRS : WITHDRAWS_ALL;
}

void step_travel(Store *store, bool is_undo, Receipt *receipt)
{
    const char *verb = is_undo ? "undo" : "redo";
    g_auto(LogStep) step = store_find_step(
        store,
        is_undo ? "SELECT * " MY_UNDOABLE_STEPS " AND undone_by = 0 ORDER BY id DESC LIMIT 1"
                : "SELECT * " MY_UNDOABLE_STEPS " AND undone_by > 0 AND undone_by >"
                  " (SELECT max(id) " MY_UNDOABLE_STEPS ") ORDER BY undone_by DESC LIMIT 1",
        0);
    if (!step.id) {
        (void)fail(&receipt->error, ERROR_NOT_FOUND, "there is nothing to %s", verb);
        return;
    }
    g_auto(StepWriter) writer = writer_new(store, STEP_OTHER, receipt);
    step.undone_by = is_undo ? writer.step.id : 0;
    step.withdraws = is_undo ? choose_withdrawal(store, &step) : WITHDRAWS_NOTHING;
    for (const char *key = nullptr; (key = step_next_paper(&step, key));) {
        open_paper(&writer, key);
        ItemLog item;
        for (size_t at = 0; (item = log_item_at(&writer.log, at)).count; at += item.count)
            travel_item(&writer, &step, item);
        close_paper(&writer);
    }
    receipt->was_restore = step.kind == STEP_RESTORE;
    if (receipt->was_restore)
        g_string_assign(writer.what, "the restore");
    store_put_step(store, &step);
    finish(&writer);
    if (receipt->papers == 0)
        (void)fail(&receipt->error, ERROR_FAILED,
                   "cannot %s that step: it has since been changed elsewhere", verb);
}

/* Leaves out of the log those of this step's changes that it had already, and writes the rest.
 * The sort was stable, so a repeat follows what it repeats. */
static void write_unknown(StepWriter *writer)
{
    GArray *changes = writer->log.changes;
    guint kept = 0;
    const Change *last_live = nullptr;
    for (guint i = 0; i < changes->len; i++) {
        Change change = g_array_index(changes, Change, i);
        if (change.step == writer->step.id) {
            if (last_live && change_compare(last_live, &change) == 0)
                continue;
            write_change(writer, &change);
        }
        g_array_index(changes, Change, kept) = change;
        if (!change.withdrawn)
            last_live = &g_array_index(changes, Change, kept);
        kept++;
    }
    g_array_set_size(changes, kept);
}

/* A line of format 1 does not say what it replaced. So that an old backup does not bring back
 * every draft, one that is older than the newest version goes only into the history. */
static bool put_behind_newest(StepWriter *writer, ItemLog item, Change newest)
{
    g_autoptr(GString) times = g_string_new(nullptr);
    for (size_t i = 0; i < item.count; i++) {
        const Change *change = &item.changes[i];
        if (change->says_nothing_of_others && change->changed < newest.changed)
            g_string_append_printf(times, " %" G_GINT64_FORMAT, change->changed);
    }
    if (times->len == 0)
        return false;
    g_autofree char *replaces =
        g_strdup_printf("%" G_GINT64_FORMAT "%s", newest.changed, times->str);
    newest.replaces = keep_text(writer->log.strings, replaces);
    newest.changed++;
    add_change(writer, newest);
    return true;
}

static void count_replaced(const Change *before, const Change *after, MergeCounts *counts)
{
    if (!item_traits(before->kind)->is_prose)
        ++*(before->kind == CHANGE_MARK ? &counts->replaced_decisions : &counts->replaced_others);
    else
        ++*(prose_has_version(after->value, before->value) ? &counts->kept_both
                                                           : &counts->replaced_texts);
}

static void note_screener(Receipt *receipt, const char *name)
{
    GPtrArray *names = receipt->screeners;
    if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, nullptr))
        g_ptr_array_add(names, g_strdup(name));
}

static void merge_item(StepWriter *writer, ItemLog item)
{
    const Change *arrived = nullptr;
    const Change *newest = nullptr;
    for (size_t i = 0; i < item.count; i++) {
        newest = item.changes[i].withdrawn ? newest : &item.changes[i];
        arrived = item.changes[i].step == writer->step.id ? &item.changes[i] : arrived;
    }
    if (!arrived || !newest)
        return;
    const Change before = item_present(&writer->log, item, writer->step.id - 1);
    Change after = item_present(&writer->log, item, EVERY_STEP);
    if (!g_str_equal(after.value, newest->value) && put_behind_newest(writer, item, *newest) &&
        arrived != newest)
        after = before;
    MergeCounts *counts = &writer->receipt->counts;
    const bool differs = !g_str_equal(before.value, after.value);
    const bool is_taken = differs || arrived == newest;
    counts->taken += is_taken;
    if (!screener_is(arrived->screener, writer->store->screener)) {
        counts->theirs += is_taken;
        note_screener(writer->receipt, arrived->screener);
    } else if (!is_taken) {
        counts->outdated += !g_str_equal(arrived->value, after.value);
    }
    if (differs && *before.value && screener_is(before.screener, writer->store->screener))
        count_replaced(&before, &after, counts);
}

static int compare_keys(const void *first, const void *second)
{
    return strcmp((*(const Change *const *)first)->paper, (*(const Change *const *)second)->paper);
}

/* A sync that brings nothing is still recorded after a restore, for choose_withdrawal. */
static bool follows_restore(Store *store)
{
    g_auto(LogStep) last = store_find_step(
        store, "SELECT * FROM step WHERE kind IN (1, 2) ORDER BY id DESC LIMIT 1", 0);
    return last.id && last.kind == STEP_RESTORE;
}

void step_merge(Store *store, StepKind kind, const GArray *changes, Receipt *receipt)
{
    g_auto(StepWriter) writer = writer_new(store, kind, receipt);
    g_autoptr(GPtrArray) sorted = g_ptr_array_sized_new(changes->len);
    for (guint i = 0; i < changes->len; i++)
        g_ptr_array_add(sorted, &g_array_index(changes, Change, i));
    g_ptr_array_sort(sorted, compare_keys);
    Change **next = (Change **)sorted->pdata;
    for (guint i = 0; i < sorted->len && !database_has_failed(store->database);) {
        open_paper(&writer, next[i]->paper);
        for (; i < sorted->len && g_str_equal(next[i]->paper, writer.log.paper); i++) {
            next[i]->step = writer.step.id;
            log_append(&writer.log, next[i]);
        }
        log_sort(&writer.log);
        write_unknown(&writer);
        ItemLog item;
        for (size_t at = 0; (item = log_item_at(&writer.log, at)).count; at += item.count)
            merge_item(&writer, item);
        close_paper(&writer);
    }
    if (writer.step.changes || (kind == STEP_SYNC && follows_restore(store)))
        finish(&writer);
}
