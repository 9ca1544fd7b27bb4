#include "support/arxiv_server.h"

#include "support/support.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <stdatomic.h>
#include <sys/socket.h>
#include <unistd.h>

enum { STOP_CHECK_MS = 10 };

typedef struct {
    char *path;
    char *bytes;
} Answer;

struct ArxivServer {
    int listener;
    GThread *thread;
    atomic_bool stopping;
    GMutex lock; /* for all that follows */
    GPtrArray *answers;
    GString *paths;
    char *last_request;
    gint64 last_start;
    gint64 least_gap;
};

static void free_answer(void *data)
{
    Answer *answer = data;
    g_free(answer->path);
    g_free(answer->bytes);
    g_free(answer);
}

static char *make_reply(int status, const char *headers, const char *body)
{
    return g_strdup_printf("HTTP/1.1 %d Status\r\nContent-Length: %zu\r\n%s\r\n%s", status,
                           strlen(body), headers, body);
}

/* Like arXiv, this gives ten entries unless it is asked for more. */
static char *make_feed(const char *query)
{
    g_autoptr(GHashTable) options = g_uri_parse_params(query, -1, "&", G_URI_PARAMS_NONE, nullptr);
    const char *most = g_hash_table_lookup(options, "max_results");
    g_auto(GStrv) ids = g_strsplit(g_hash_table_lookup(options, "id_list"), ",", -1);
    g_autoptr(GString) feed = g_string_new(
        "<feed xmlns='http://www.w3.org/2005/Atom' xmlns:arxiv='http://arxiv.org/schemas/atom'>");
    for (int i = 0; ids[i] && i < (most ? g_ascii_strtoll(most, nullptr, 10) : 10); i++)
        g_string_append_printf(feed,
                               "<entry><id>http://arxiv.org/abs/%sv1</id>"
                               "<title>Title\n  of %s</title>"
                               "<author><name>First Author</name></author>"
                               "<author><name>Second Author</name></author>"
                               "<category term='cs.AI'/><category term='cs.LG'/>"
                               "<arxiv:primary_category term='cs.LG'/></entry>",
                               ids[i], ids[i]);
    return make_reply(200, "", g_string_append(feed, "</feed>")->str);
}

static char *choose_reply(ArxivServer *server, const char *path)
{
    Answer *chosen = nullptr;
    for (guint i = 0; i < server->answers->len; i++) {
        Answer *answer = server->answers->pdata[i];
        if (!chosen && g_str_has_prefix(path, answer->path)) {
            chosen = answer;
        } else if (chosen && g_str_equal(chosen->path, answer->path)) {
            char *bytes = g_steal_pointer(&chosen->bytes);
            g_ptr_array_remove(server->answers, chosen);
            return bytes;
        }
    }
    if (chosen)
        return g_strdup(chosen->bytes);
    if (g_str_has_prefix(path, "/api/query?"))
        return make_feed(strchr(path, '?') + 1);
    return make_reply(404, "", "<html>Not found</html>");
}

static char *take_request(ArxivServer *server, const char *request)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&server->lock);
    g_auto(GStrv) words = g_strsplit(request, " ", 3);
    const gint64 now = g_get_monotonic_time();
    if (server->last_request)
        server->least_gap = MIN(server->least_gap, now - server->last_start);
    server->last_start = now;
    g_free(server->last_request);
    server->last_request = g_strdup(request);
    g_string_append_printf(server->paths, "%s\n", words[1]);
    return choose_reply(server, words[1]);
}

static bool await_input(ArxivServer *server, int fd)
{
    struct pollfd source = {.fd = fd, .events = POLLIN};
    while (!server->stopping) {
        if (poll(&source, 1, STOP_CHECK_MS) > 0)
            return true;
    }
    return false;
}

static void converse(ArxivServer *server, int fd)
{
    g_autoptr(GString) request = g_string_new(nullptr);
    while (!strstr(request->str, "\r\n\r\n")) {
        char buffer[4096];
        const ssize_t got = await_input(server, fd) ? read(fd, buffer, sizeof buffer) : 0;
        if (got <= 0)
            return;
        g_string_append_len(request, buffer, got);
    }
    g_autofree char *reply = take_request(server, request->str);
    if (reply)
        send(fd, reply, strlen(reply), MSG_NOSIGNAL);
    else
        await_input(server, fd);
}

static void *serve(void *data)
{
    ArxivServer *server = data;
    while (await_input(server, server->listener)) {
        const int fd = accept(server->listener, nullptr, nullptr);
        if (fd < 0)
            continue;
        fcntl(fd, F_SETFD, FD_CLOEXEC);
        converse(server, fd);
        shutdown(fd, SHUT_RDWR);
        close(fd);
    }
    return nullptr;
}

ArxivServer *arxiv_server_start(void)
{
    ArxivServer *server = g_new0(ArxivServer, 1);
    server->answers = g_ptr_array_new_with_free_func(free_answer);
    server->paths = g_string_new(nullptr);
    server->least_gap = G_MAXINT;
    server->listener = socket(AF_INET, SOCK_STREAM, 0);
    g_assert(server->listener >= 0);
    fcntl(server->listener, F_SETFD, FD_CLOEXEC);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    ck_assert_int_eq(bind(server->listener, (struct sockaddr *)&address, size), 0);
    ck_assert_int_eq(listen(server->listener, SOMAXCONN), 0);
    ck_assert_int_eq(getsockname(server->listener, (struct sockaddr *)&address, &size), 0);
    g_autofree char *url = g_strdup_printf("http://127.0.0.1:%d", ntohs(address.sin_port));
    g_setenv("REFDESK_ARXIV_URL", url, TRUE);
    g_setenv("REFDESK_ARXIV_PAUSE_MS", "0", TRUE);
    server->thread = g_thread_new("arxiv", serve, server);
    return server;
}

void arxiv_server_stop(ArxivServer *server)
{
    server->stopping = true;
    g_thread_join(server->thread);
    close(server->listener);
    g_ptr_array_unref(server->answers);
    g_string_free(server->paths, TRUE);
    g_free(server->last_request);
    g_free(server);
}

void arxiv_server_answer_raw(ArxivServer *server, const char *path, const char *bytes)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&server->lock);
    Answer *answer = g_new(Answer, 1);
    *answer = (Answer){.path = g_strdup(path), .bytes = g_strdup(bytes)};
    g_ptr_array_add(server->answers, answer);
}

void arxiv_server_answer(ArxivServer *server, const char *path, int status, const char *headers,
                         const char *body)
{
    g_autofree char *reply = make_reply(status, headers, body);
    arxiv_server_answer_raw(server, path, reply);
}

char *arxiv_server_paths(ArxivServer *server)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&server->lock);
    return g_strdup(server->paths->str);
}

char *arxiv_server_last_request(ArxivServer *server)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&server->lock);
    return g_strdup(server->last_request);
}

int arxiv_server_least_gap(ArxivServer *server)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&server->lock);
    return (int)(server->least_gap / G_TIME_SPAN_MILLISECOND);
}
