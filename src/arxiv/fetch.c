#include "refdesk/arxiv/fetch.h"

#include "client.h"
#include "feed.h"
#include "refdesk/base/error.h"
#include "refdesk/base/file.h"
#include "refdesk/paper/shelf.h"

#include <string.h>

constexpr guint TITLES_PER_REQUEST = 100;
constexpr size_t EDGE_BYTES = 1024; /* how far in a file's first and last marks may stand */

typedef struct {
    ShelfKind kind;
    const char *name; /* in the address, and the file's extension */
    const char *ending;
} Rendition;

static const Rendition pdf = {SHELF_PDF, "pdf", "%%EOF"};
static const Rendition html = {SHELF_HTML, "html", "</html>"};

char *fetch_name(const ArxivId *id)
{
    return id->version > 0 ? g_strdup_printf("%sv%d", id->text, id->version) : g_strdup(id->text);
}

char *fetch_abstract_url(const ArxivId *id)
{
    g_autofree char *name = fetch_name(id);
    return g_strconcat("https://arxiv.org/abs/", name, nullptr);
}

static void tell(const FetchRequest *request, const ArxivId *id, const char *path,
                 const GError *failure)
{
    if (request->outcome)
        request->outcome(id, path, failure, request->data);
}

static bool check_status(const ArxivReply *reply, GError **error)
{
    if (reply->status == 404)
        return fail(error, ERROR_NOT_FOUND, "not found on arXiv (HTTP status 404)");
    return reply->status == 200 ||
           fail(error, ERROR_FAILED, "arXiv answered with HTTP status %d", reply->status);
}

/* The page for a withdrawn version says only that no file was provided. */
static bool is_withdrawn(const ArxivReply *reply)
{
    static const char *const signs[] = {"withdrawn", "provided no source", "was not provided"};
    for (size_t i = 0; reply->status == 404 && i < G_N_ELEMENTS(signs); i++) {
        if (strcasestr(reply->body->str, signs[i]))
            return true;
    }
    return false;
}

static bool check_paper(const ArxivReply *reply, const Rendition *rendition, GError **error)
{
    const GString *body = reply->body;
    const size_t edge = MIN(body->len, EDGE_BYTES);
    if (is_withdrawn(reply))
        return fail(error, ERROR_NOT_FOUND, "withdrawn: arXiv has no file of this version");
    if (!check_status(reply, error))
        return false;
    /* arXiv's HTML is made by LaTeXML, whose classes start with "ltx_". */
    if (rendition == &pdf ? !memmem(body->str, edge, "%PDF-", strlen("%PDF-"))
                          : !strstr(body->str, "ltx_"))
        return fail(error, ERROR_FAILED, "arXiv sent a page that is not the paper");
    if (!reply->sized &&
        !memmem(body->str + body->len - edge, edge, rendition->ending, strlen(rendition->ending)))
        return fail(error, ERROR_FAILED, "the connection was cut");
    if (rendition == &pdf || shelf_check_html(body->str, body->len, error))
        return true;
    g_prefix_error(error, "arXiv's HTML is not the paper: ");
    return false;
}

/* A folder that cannot take one paper will not take the next. */
static char *save(ArxivClient *client, const ArxivId *id, const Rendition *rendition,
                  const GString *body, GError **error)
{
    g_autofree char *name = shelf_file_name(id, rendition->name);
    g_autofree char *path = g_build_filename(client->request->folder, name, nullptr);
    if (file_make_parents(path, &client->stopped) &&
        file_replace(path, body->str, body->len, true, &client->stopped))
        return g_steal_pointer(&path);
    g_propagate_error(error, g_error_copy(client->stopped));
    return nullptr;
}

/* A file that names no version may be another one, so it does not stand in for a known one. */
static char *find_reviewed(const FetchRequest *request, const ArxivId *id, ShelfKind kind)
{
    const char *const *const places[] = {request->shelves,
                                         (const char *const[]){request->folder, nullptr}};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        int version = 0;
        g_autofree char *path =
            places[i] ? shelf_find_kind(places[i], id, kind, &version) : nullptr;
        if (path && (id->version <= 0 || version == id->version))
            return g_steal_pointer(&path);
    }
    return nullptr;
}

/* `is_lacking` tells that arXiv answered without this rendition, and may have another. */
static char *download(ArxivClient *client, const ArxivId *id, const Rendition *rendition,
                      const char *activity, bool *is_lacking, GError **error)
{
    g_autofree char *name = fetch_name(id);
    g_autofree char *path = g_strdup_printf("/%s/%s", rendition->name, name);
    g_auto(ArxivReply) reply = {};
    if (!arxiv_get(client, path, activity, &reply, error))
        return nullptr;
    if (check_paper(&reply, rendition, error))
        return save(client, id, rendition, reply.body, error);
    *is_lacking = !is_withdrawn(&reply);
    return nullptr;
}

/* Where neither can be had, the failure is that of the one that was wanted. */
static char *obtain(ArxivClient *client, const ArxivId *id, const char *activity, GError **error)
{
    const Rendition *wanted = client->request->wants_html ? &html : &pdf;
    g_autoptr(GError) cause = nullptr;
    bool is_lacking = false;
    char *path = download(client, id, wanted, activity, &is_lacking, &cause);
    if (is_lacking && wanted == &pdf) {
        path = find_reviewed(client->request, id, SHELF_HTML);
        if (!path)
            path = download(client, id, &html, activity, &is_lacking, nullptr);
    } else if (is_lacking && cause->code == ERROR_NOT_FOUND) {
        g_prefix_error(&cause, "no HTML: ");
    }
    if (!path)
        g_propagate_error(error, client->stopped ? g_error_copy(client->stopped)
                                                 : g_steal_pointer(&cause));
    return path;
}

static bool fetch_paper(ArxivClient *client, const ArxivId *id, size_t position, size_t count)
{
    const FetchRequest *request = client->request;
    g_autoptr(GError) error = nullptr;
    g_autofree char *path = find_reviewed(request, id, (request->wants_html ? html : pdf).kind);
    if (!path && client->stopped) {
        fail(&error, ERROR_CANCELLED, "not tried");
    } else if (!path) {
        g_autofree char *name = fetch_name(id);
        g_autofree char *activity =
            count > 1 ? g_strdup_printf("Fetching %s (%zu of %zu)", name, position + 1, count)
                      : g_strdup_printf("Fetching %s", name);
        path = obtain(client, id, activity, &error);
    }
    tell(request, id, path, error);
    return path != nullptr;
}

static bool ask_titles(ArxivClient *client, GPtrArray *batch, GError **error)
{
    g_autoptr(GString) path = g_string_new(ARXIV_API "query?id_list=");
    for (guint i = 0; i < batch->len; i++)
        g_string_append(g_string_append(path, i ? "," : ""), batch->pdata[i]);
    g_string_append_printf(path, "&max_results=%u", batch->len);
    g_auto(ArxivReply) reply = {0};
    if (!arxiv_get(client, path->str, "Fetching titles", &reply, error))
        return false;
    /* The feed that explains an error comes with status 200 or 400. */
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(CatalogEntry));
    g_autoptr(GStringChunk) strings = g_string_chunk_new(4096);
    if ((reply.status != 400 && !check_status(&reply, error)) ||
        !atom_read(reply.body->str, reply.body->len, entries, strings, error))
        return false;
    return entries->len == 0 ||
           catalog_add(&g_array_index(entries, CatalogEntry, 0), entries->len, error);
}

/* One id that arXiv finds malformed fails its whole batch; the complaint ends with that id. */
static bool drop_named_id(GPtrArray *batch, const GError *complaint)
{
    for (guint i = 0; i < batch->len && complaint->code == ERROR_USAGE; i++) {
        if (g_str_has_suffix(complaint->message, batch->pdata[i])) {
            g_ptr_array_remove_index(batch, i);
            return true;
        }
    }
    return false;
}

static void tell_no_titles(const FetchRequest *request, const GError *cause)
{
    g_autoptr(GError) failure = nullptr;
    fail(&failure, cause->code == ERROR_CANCELLED ? ERROR_CANCELLED : ERROR_FAILED, "titles: %s",
         cause->message);
    tell(request, nullptr, nullptr, failure);
}

static bool fetch_batch(ArxivClient *client, GPtrArray *batch)
{
    bool has_all = true;
    while (batch->len > 0) {
        g_autoptr(GError) error = nullptr;
        if (ask_titles(client, batch, &error))
            break;
        tell_no_titles(client->request, error);
        has_all = false;
        if (!drop_named_id(batch, error))
            return false;
    }
    g_autoptr(Catalog) catalog = catalog_open();
    for (guint i = 0; i < batch->len; i++) {
        g_autoptr(GError) error = nullptr;
        if (catalog_find(catalog, batch->pdata[i]))
            continue;
        has_all = fail(&error, ERROR_NOT_FOUND, "arXiv does not list %s", (char *)batch->pdata[i]);
        tell_no_titles(client->request, error);
    }
    return has_all;
}

static bool fetch_titles(ArxivClient *client, const ArxivId *ids, size_t count)
{
    g_autoptr(Catalog) catalog = catalog_open();
    g_autoptr(GHashTable) asked = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) batch = g_ptr_array_new();
    g_autoptr(GStringChunk) strings = g_string_chunk_new(4096);
    bool has_all = true;
    for (size_t i = 0; i < count; i++) {
        char *id = g_string_chunk_insert(strings, ids[i].text);
        if (!catalog_find(catalog, id) && g_hash_table_add(asked, id))
            g_ptr_array_add(batch, id);
        if (batch->len == TITLES_PER_REQUEST || (batch->len > 0 && i + 1 == count)) {
            has_all &= fetch_batch(client, batch);
            if (client->stopped)
                return false;
            g_ptr_array_set_size(batch, 0);
        }
    }
    return has_all;
}

bool fetch_papers(const FetchRequest *request, const ArxivId *ids, size_t count)
{
    g_auto(ArxivClient) client = {0};
    arxiv_client_init(&client, request);
    bool has_all = true;
    for (size_t i = 0; i < count; i++)
        has_all &= fetch_paper(&client, &ids[i], i, count);
    return !client.stopped && fetch_titles(&client, ids, count) && has_all;
}
