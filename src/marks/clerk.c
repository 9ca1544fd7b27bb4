#include "clerk.h"

#include "refdesk/base/error.h"
#include "refdesk/base/file.h"
#include "refdesk/base/text.h"
#include "step.h"

/* One request being served. */
typedef struct Service {
    Clerk *clerk;
    MarksRequest *request;
    Intake intake;
    int64_t last_step;
    void (*work)(Store *store, struct Service *service);
} Service;

Clerk clerk_new(const char *path, const char *screener)
{
    g_autofree char *named = text_line(screener ? screener : "", -1);
    return (Clerk){.database = database_new(path),
                   .screener = *named ? g_steal_pointer(&named) : text_line(g_get_user_name(), -1),
                   .strays = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                   (GDestroyNotify)g_ptr_array_unref)};
}

void clerk_clear(Clerk *clerk)
{
    database_free(clerk->database);
    g_free(clerk->screener);
    g_hash_table_unref(clerk->strays);
    folder_free(clerk->folder);
}

static void run_reading(Database *database, void *data)
{
    Service *service = data;
    g_auto(Store) store = store_begin(database, service->clerk->screener);
    service->work(&store, service);
}

static bool read_store(Service *service, void (*work)(Store *, Service *), GError **error)
{
    service->work = work;
    return database_read(service->clerk->database, run_reading, service, error);
}

static void read_strays(Store *store, const Clerk *clerk, PaperLog *log)
{
    const GPtrArray *ids = g_hash_table_lookup(clerk->strays, log->paper);
    for (guint i = 0; ids && i < ids->len; i++)
        store_read_paper(store, ids->pdata[i], log);
}

/* Copies the marks under records' ids to their papers, so that what follows builds on them. */
static void adopt_strays(Store *store, const Clerk *clerk)
{
    g_auto(PaperLog) log = log_new();
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(Change));
    GHashTableIter each;
    g_hash_table_iter_init(&each, clerk->strays);
    for (void *paper; g_hash_table_iter_next(&each, &paper, nullptr);) {
        log.paper = paper;
        read_strays(store, clerk, &log);
        for (guint i = 0; i < log.changes->len; i++) {
            if (!g_array_index(log.changes, Change, i).withdrawn)
                g_array_append_val(changes, g_array_index(log.changes, Change, i));
        }
        g_array_set_size(log.changes, 0);
    }
    g_autoptr(MarksRequest) unseen = request_new(REQUEST_ASIDE, nullptr);
    step_merge(store, STEP_OTHER, changes, &unseen->receipt);
}

static void run_writing(Database *database, void *data)
{
    Service *service = data;
    g_auto(Store) store = store_begin(database, service->clerk->screener);
    store_upgrade(&store);
    if (g_hash_table_size(service->clerk->strays))
        adopt_strays(&store, service->clerk);
    service->work(&store, service);
}

/* A failure replaces any lesser error in the receipt, and all that it counted. */
static bool write_store(Service *service, void (*work)(Store *, Service *))
{
    Receipt *receipt = &service->request->receipt;
    GError *error = nullptr;
    service->work = work;
    if (screener_check(service->clerk->screener, &error) &&
        database_write(service->clerk->database, run_writing, service, &error))
        return true;
    g_clear_error(&receipt->error);
    receipt->error = error;
    receipt->papers = 0;
    receipt->counts = (MergeCounts){};
    g_ptr_array_set_size(receipt->screeners, 0);
    return false;
}

static void make_edits(Store *store, Service *service)
{
    MarksRequest *request = service->request;
    step_edit(store, request->kind == REQUEST_EDIT ? STEP_EDIT : STEP_OTHER, request->edits,
              request->papers, &request->receipt);
}

static void edit(Service *service)
{
    MarksRequest *request = service->request;
    for (guint i = 0; i < request->papers->len; i++) {
        for (guint at = 0; at < request->edits->len; at++) {
            const Change change = change_from_edit(
                service->clerk->screener, g_array_index(request->papers, EditedPaper, i).key,
                &g_array_index(request->edits, MarkEdit, at));
            if (!change_check(&change, &request->receipt.error))
                return;
        }
    }
    if (request->papers->len && request->edits->len)
        write_store(service, make_edits);
}

static void find_last_step(Store *store, Service *service)
{
    g_auto(LogStep) last = store_last_step(store);
    service->last_step = database_format(store->database) ? last.id : -1;
}

/* False where there is no store yet, which a request with nothing to add should not make. */
static bool store_exists(Service *service)
{
    return !read_store(service, find_last_step, nullptr) || service->last_step >= 0;
}

static void make_move(Store *store, Service *service)
{
    step_travel(store, service->request->kind == REQUEST_UNDO, &service->request->receipt);
}

static void travel(Service *service)
{
    MarksRequest *request = service->request;
    if (store_exists(service))
        write_store(service, make_move);
    else
        (void)fail(&request->receipt.error, ERROR_NOT_FOUND, "there is nothing to %s",
                   request->kind == REQUEST_UNDO ? "undo" : "redo");
    /* What was withdrawn may also be in the shared folder, which must then be read again. */
    if (request->receipt.was_restore)
        g_clear_pointer(&service->clerk->folder, folder_free);
}

static void merge_intake(Store *store, Service *service)
{
    MarksRequest *request = service->request;
    step_merge(store, request->kind == REQUEST_SYNC ? STEP_SYNC : STEP_RESTORE,
               service->intake.changes, &request->receipt);
}

static void restore(Service *service)
{
    MarksRequest *request = service->request;
    const Packed dump = packed_bytes(request->dump);
    request->receipt.error = lines_read(&service->intake, request->argument, dump.start,
                                        g_bytes_get_size(request->dump), LINES_DUMP)
                                 .error;
    if (service->intake.changes->len)
        write_store(service, merge_intake);
}

static void append_lines(PaperLog *log, void *data)
{
    const Service *service = data;
    const bool is_dump = service->request->kind == REQUEST_DUMP;
    const Change *last = nullptr;
    for (guint i = 0; i < log->changes->len; i++) {
        const Change *change = &g_array_index(log->changes, Change, i);
        const bool is_shared = !item_traits(change->kind)->is_private &&
                               screener_is(change->screener, service->clerk->screener);
        if (change->withdrawn || (!is_dump && !is_shared) ||
            (last && change_compare(last, change) == 0))
            continue;
        lines_append(service->request->receipt.dump, change, is_dump ? LINES_DUMP : LINES_SHARED);
        last = change;
    }
}

static void make_lines(Store *store, Service *service)
{
    store_read_all(store, append_lines, service);
    find_last_step(store, service);
}

static void send_mine(Service *service, GError **error)
{
    SharedFolder *folder = service->clerk->folder;
    if (!read_store(service, find_last_step, error) ||
        !folder_is_behind(folder, MAX(service->last_step, 0)))
        return;
    if (read_store(service, make_lines, error) &&
        !folder_write(folder, service->request->receipt.dump, MAX(service->last_step, 0), error))
        g_prefix_error(error, "your marks were not shared: ");
}

/* My own file is read too, and before it is replaced, since I may have several machines. */
static void sync_folder(Service *service)
{
    Clerk *clerk = service->clerk;
    Receipt *receipt = &service->request->receipt;
    g_autofree char *path = file_expand_home(service->request->argument);
    if (clerk->folder && !g_str_equal(folder_path(clerk->folder), path))
        g_clear_pointer(&clerk->folder, folder_free);
    if (!clerk->folder)
        clerk->folder = folder_new(path, clerk->screener);
    GError *error = nullptr;
    if (screener_check(clerk->screener, &error) &&
        folder_read(clerk->folder, &service->intake, receipt, &error)) {
        if ((service->intake.changes->len || store_exists(service)) &&
            !write_store(service, merge_intake))
            g_clear_pointer(&clerk->folder, folder_free);
        else
            send_mine(service, &error);
    }
    if (error && receipt->error)
        g_ptr_array_add(receipt->warnings, g_strdup(receipt->error->message));
    if (error) {
        g_clear_error(&receipt->error);
        receipt->error = error;
    }
}

static void make_new_name(Store *store, Service *service)
{
    service->request->receipt.counts.taken = store_rename(store, service->request->argument);
    snapshot_keep_up(store, nullptr);
}

static void keep_up(Store *store, Service *)
{
    snapshot_keep_up(store, nullptr);
}

static void read_with_strays(Store *store, const Clerk *clerk, const char *key, PaperLog *log)
{
    log_restart(log, key);
    store_read_paper(store, key, log);
    read_strays(store, clerk, log);
}

static GBytes *bundle_with_strays(Store *store, const Clerk *clerk)
{
    g_auto(PaperLog) log = log_new();
    GString *bundle = g_string_new(nullptr);
    GHashTableIter each;
    g_hash_table_iter_init(&each, clerk->strays);
    for (void *paper; g_hash_table_iter_next(&each, &paper, nullptr);) {
        read_with_strays(store, clerk, paper, &log);
        bundle_append_paper(bundle, &log);
    }
    return g_string_free_to_bytes(bundle);
}

static void read_history(Store *store, Service *service)
{
    g_auto(PaperLog) log = log_new();
    read_with_strays(store, service->clerk, service->request->argument, &log);
    service->request->receipt.history = history_of(&log);
}

static void read_news(Store *store, Service *service)
{
    Clerk *clerk = service->clerk;
    MarksRequest *request = service->request;
    const News news = snapshot_read(store, &clerk->bookmark);
    request->is_outdated = database_format(store->database) == 1;
    request->bundles = news.bundles;
    if (news.is_whole)
        request->whole = view_new(clerk->screener);
    if (news.is_foreign)
        g_clear_pointer(&clerk->folder, folder_free);
    if (g_hash_table_size(clerk->strays) && (news.bundles->len || request->has_new_strays))
        g_ptr_array_add(news.bundles, bundle_with_strays(store, clerk));
}

static void fetch_news(Service *service)
{
    Clerk *clerk = service->clerk;
    MarksRequest *request = service->request;
    g_autoptr(GError) error = nullptr;
    if (!read_store(service, read_news, &error)) {
        request->problem = g_strdup(error->message);
        clerk->bookmark = (Bookmark){};
        g_clear_pointer(&request->bundles, g_ptr_array_unref);
        g_clear_pointer(&request->whole, view_free);
        if (database_problem(clerk->database))
            request->whole = view_new(clerk->screener);
    } else if (request->whole) {
        for (guint i = 0; i < request->bundles->len; i++)
            view_take(request->whole, request->bundles->pdata[i]);
        g_clear_pointer(&request->bundles, g_ptr_array_unref);
    }
}

void clerk_serve(Clerk *clerk, MarksRequest *request)
{
    Service service = {.clerk = clerk, .request = request, .intake = intake_new(clerk->screener)};
    GError **error = &request->receipt.error;
    switch (request->kind) {
    case REQUEST_EDIT:
    case REQUEST_ASIDE:
        edit(&service);
        break;
    case REQUEST_UNDO:
    case REQUEST_REDO:
        travel(&service);
        break;
    case REQUEST_RESTORE:
        restore(&service);
        break;
    case REQUEST_SYNC:
        sync_folder(&service);
        break;
    case REQUEST_RENAME:
        if (screener_check(request->argument, error) && store_exists(&service))
            write_store(&service, make_new_name);
        break;
    case REQUEST_UPGRADE:
        write_store(&service, keep_up);
        break;
    case REQUEST_HISTORY:
        read_store(&service, read_history, error);
        break;
    case REQUEST_DUMP:
        read_store(&service, make_lines, error);
        break;
    case REQUEST_REFRESH:
        break;
    }
    intake_clear(&service.intake);
    if (request->wants_news)
        fetch_news(&service);
}
