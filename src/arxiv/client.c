#include "client.h"

#include "refdesk/base/error.h"
#include "refdesk/base/file.h"
#include "refdesk/base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

/* The host that arXiv sets aside for programs. */
#define ARXIV_ADDRESS "https://export.arxiv.org"

constexpr int PAUSE_MILLISECONDS = 3000;
constexpr int REPLY_LIMIT = 100 << 20;
constexpr int REQUEST_SECONDS = 900;
constexpr int WAIT_LIMIT_SECONDS = 120;
constexpr int RETRY_AFTER_LIMIT_SECONDS = 24 * 60 * 60;
constexpr int REDIRECT_LIMIT = 5;
constexpr int RETRY_LIMIT = 3;
constexpr int POLL_MILLISECONDS = 20;

/* Exit statuses, from curl's manual. */
enum {
    CURL_NO_PROXY = 5,
    CURL_NO_HOST = 6,
    CURL_NO_CONNECTION = 7,
    CURL_PARTIAL = 18,
    CURL_TIMEOUT = 28,
    CURL_HANDSHAKE = 35,
    CURL_EMPTY = 52,
    CURL_RECEIVE = 56,
    CURL_CERTIFICATE = 60,
    CURL_TOO_LARGE = 63,
    CURL_PROXY_HANDSHAKE = 97,
};

/* What the turn file holds, in microseconds since 1970. Its lock is held during a request. */
typedef struct {
    int64_t written;
    int64_t next;
    int64_t next_title; /* the API is often throttled while papers are still served */
} Turn;

static_assert(sizeof(Turn) == 24);

typedef struct {
    ArxivClient *client;
    const char *activity;
    bool is_for_titles;
    char *shown; /* the last progress message */
    char *headers;
} Exchange;

void arxiv_client_init(ArxivClient *client, const FetchRequest *request)
{
    const char *mirror = g_getenv("REFDESK_ARXIV_URL");
    const bool has_mirror = mirror && *mirror;
    const char *pause = has_mirror ? g_getenv("REFDESK_ARXIV_PAUSE_MS") : nullptr;
    guint64 milliseconds = 0;
    if (!pause || !g_ascii_string_to_unsigned(pause, 10, 0, 60000, &milliseconds, nullptr))
        milliseconds = PAUSE_MILLISECONDS;
    *client = (ArxivClient){.request = request,
                            .address = g_strdup(has_mirror ? mirror : ARXIV_ADDRESS),
                            .pause = (int64_t)milliseconds * G_TIME_SPAN_MILLISECOND};
    if (g_str_has_suffix(client->address, "/"))
        *strrchr(client->address, '/') = '\0';
}

void arxiv_client_clear(ArxivClient *client)
{
    g_clear_pointer(&client->address, g_free);
    g_clear_error(&client->stopped);
}

void arxiv_reply_clear(ArxivReply *reply)
{
    if (reply->body)
        g_string_free(reply->body, TRUE);
    *reply = (ArxivReply){0};
}

/* Takes `detail`, which may be nullptr. */
static void show(Exchange *exchange, char *detail)
{
    const FetchRequest *request = exchange->client->request;
    char *message = g_strconcat(exchange->activity, detail, nullptr);
    if (request->progress && g_strcmp0(message, exchange->shown) != 0)
        request->progress(message, request->data);
    g_free(detail);
    g_free(exchange->shown);
    exchange->shown = message;
}

static void show_size(size_t bytes, void *exchange)
{
    const size_t tenths = bytes * 10 >> 20;
    show(exchange, tenths ? g_strdup_printf(": %zu.%zu MB", tenths / 10, tenths % 10) : nullptr);
}

static Turn read_turn(int fd)
{
    Turn turn;
    return pread(fd, &turn, sizeof turn, 0) == sizeof turn ? turn : (Turn){};
}

/* `delay` is how long the server has asked to be left alone, or 0. */
static bool set_turn(const Exchange *exchange, int fd, int64_t delay)
{
    const int64_t now = g_get_real_time();
    const Turn before = read_turn(fd);
    Turn turn = {.written = now,
                 .next = now + exchange->client->pause,
                 .next_title = before.written > now ? 0 : before.next_title};
    int64_t *delayed = exchange->is_for_titles ? &turn.next_title : &turn.next;
    *delayed = MAX(*delayed, now + delay);
    return pwrite(fd, &turn, sizeof turn, 0) == sizeof turn;
}

/* Microseconds until the next request may start. */
static int64_t time_to_wait(const Exchange *exchange, int fd)
{
    const int64_t now = g_get_real_time();
    const Turn turn = read_turn(fd);
    const bool has_clock_gone_back = turn.written > now;
    if (has_clock_gone_back)
        return set_turn(exchange, fd, 0) ? exchange->client->pause : 0;
    const int64_t next = MAX(turn.next, exchange->is_for_titles ? turn.next_title : 0);
    return MAX(next - now, 0);
}

static bool is_hurried(const Exchange *exchange)
{
    return exchange->is_for_titles && exchange->client->request->is_hurried;
}

/* The lock is let go while waiting, so that a long run leaves turns for others. */
static bool await_turn(Exchange *exchange, int fd)
{
    ArxivClient *client = exchange->client;
    for (;;) {
        if (stop_is_raised(client->request->stop))
            return fail(&client->stopped, ERROR_CANCELLED, "cancelled");
        if (flock(fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) {
            const int64_t wait = time_to_wait(exchange, fd);
            if (wait == 0)
                return true;
            flock(fd, LOCK_UN);
            const long seconds = (long)((wait - 1) / G_TIME_SPAN_SECOND) + 1;
            if (seconds > WAIT_LIMIT_SECONDS || (is_hurried(exchange) && wait > client->pause))
                return fail(&client->stopped, ERROR_FAILED,
                            "arXiv asks for a pause; try again in %ld minute%s",
                            (seconds + 59) / 60, seconds > 60 ? "s" : "");
            show(exchange, g_strdup_printf(": waiting %ld s for arXiv", seconds));
        }
        (void)stop_await(client->request->stop, -1, POLL_MILLISECONDS);
    }
}

/* The locked turn file of the client's address, or -1. */
static int take_turn(Exchange *exchange)
{
    ArxivClient *client = exchange->client;
    g_autofree char *name = g_strdup_printf("fetch-turn-%08x", g_str_hash(client->address));
    g_autofree char *path = file_home_path(HOME_STATE, name);
    if (!file_make_parents(path, &client->stopped))
        return -1;
    const int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    /* Written now as well as afterwards, in case this process is killed in between. */
    if (fd >= 0 && await_turn(exchange, fd) && set_turn(exchange, fd, 0))
        return fd;
    if (!client->stopped)
        fail_errno(&client->stopped, path);
    if (fd >= 0)
        close(fd);
    return -1;
}

static char *header_value(const char *headers, const char *name)
{
    for (const char *line = headers; (line = strchr(line, '\n'));) {
        line++;
        if (g_ascii_strncasecmp(line, name, strlen(name)) == 0) {
            line += strlen(name);
            return g_strstrip(g_strndup(line, strcspn(line, "\r\n")));
        }
    }
    return nullptr;
}

/* Takes the headers off the front of the body, passing over interim replies. */
static bool split_reply(Exchange *exchange, ArxivReply *reply, GError **error)
{
    while (reply->status < 200) {
        const char *start = reply->body->str;
        const char *end = strstr(start, "\r\n\r\n");
        if (!end || !g_str_has_prefix(start, "HTTP/"))
            return fail(error, ERROR_FAILED, "the reply is not HTTP");
        g_free(exchange->headers);
        exchange->headers = g_strndup(start, (size_t)(end - start));
        reply->status = (int)strtol(start + strcspn(start, " "), nullptr, 10);
        g_string_erase(reply->body, 0, end - start + 4);
    }
    g_autofree char *length = header_value(exchange->headers, "Content-Length:");
    reply->sized = length != nullptr;
    return true;
}

/* Whether one of the variables by which curl chooses a proxy is set. */
static bool has_proxy(const ArxivClient *client)
{
    static const char *const variables[][2] = {{"http:", "http_proxy"},
                                               {"https:", "https_proxy"},
                                               {"https:", "HTTPS_PROXY"},
                                               {"", "all_proxy"},
                                               {"", "ALL_PROXY"}};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        const char *proxy = g_getenv(variables[i][1]);
        if (proxy && *proxy && g_str_has_prefix(client->address, variables[i][0]))
            return true;
    }
    return false;
}

static bool explain_curl(ArxivClient *client, ProcessResult *result, GError **error)
{
    const char *message = g_strstrip(result->messages->str);
    const bool got_nothing = result->output->len == 0;
    /* The exit status for a refused tunnel differs among curl's versions. */
    if (strstr(message, "CONNECT") || result->status == CURL_PROXY_HANDSHAKE)
        return fail(&client->stopped, ERROR_FAILED, "the proxy refuses to connect to arXiv: %s",
                    message);
    switch (result->status == CURL_TIMEOUT && got_nothing ? CURL_NO_CONNECTION : result->status) {
    case CURL_NO_PROXY:
    case CURL_NO_HOST:
    case CURL_NO_CONNECTION:
    case CURL_HANDSHAKE:
    case CURL_CERTIFICATE:
        return fail(&client->stopped, ERROR_FAILED, "cannot reach %s; are you offline? %s",
                    has_proxy(client) ? "the proxy or arXiv" : "arXiv", message);
    case CURL_PARTIAL:
    case CURL_EMPTY:
    case CURL_RECEIVE:
        return fail(error, ERROR_FAILED, "the connection was cut");
    case CURL_TOO_LARGE:
        return fail(error, ERROR_FAILED, "the reply is larger than the limit of %d MB",
                    REPLY_LIMIT >> 20);
    default:
        return fail(error, ERROR_FAILED, "the download failed: %s", message);
    }
}

static bool run_curl(Exchange *exchange, const char *url, ArxivReply *reply, GError **error)
{
    ArxivClient *client = exchange->client;
    g_autofree char *limit = g_strdup_printf("%d", REPLY_LIMIT);
    const char *protocols = g_str_has_prefix(client->address, "https:") ? "=https" : "=http,https";
    const char *agent = PACKAGE_NAME "/" PACKAGE_VERSION;
    /* clang-format off */
    const char *const argv[] = {
        "curl", "--disable", "--silent", "--show-error", "--globoff", "--compressed",
        "--include", "--suppress-connect-headers", "--proto", protocols, "--user-agent", agent,
        "--connect-timeout", "20", "--speed-time", "60", "--max-filesize", limit,
        "--url", url, nullptr};
    /* clang-format on */
    const ProcessRequest request = {.argv = argv,
                                    .seconds = REQUEST_SECONDS,
                                    .output_limit = REPLY_LIMIT,
                                    .stop = client->request->stop,
                                    .progress = show_size,
                                    .data = exchange};
    g_auto(ProcessResult) result = {0};
    GError *cause = nullptr;
    show(exchange, nullptr);
    if (!process_run(&request, &result, &cause)) {
        g_propagate_error(cause->code == ERROR_FAILED ? error : &client->stopped, cause);
        return false;
    }
    if (result.status != 0)
        return explain_curl(client, &result, error);
    arxiv_reply_clear(reply);
    reply->body = result.output;
    result.output = g_string_new(nullptr);
    return split_reply(exchange, reply, error);
}

/* arXiv sheds load with 406. */
static bool is_throttled(const ArxivReply *reply)
{
    return reply->status == 406 || reply->status == 429 || reply->status == 503 ||
           g_str_has_prefix(reply->body->str, "Rate exceeded");
}

/* Retry-After is a number of seconds or a date. Without it each retry waits twice as long. */
static int64_t retry_delay(const Exchange *exchange, int retries)
{
    g_autofree char *value = header_value(exchange->headers, "Retry-After:");
    if (!value)
        return exchange->client->pause << (retries + 1);
    struct tm date = {0};
    const int64_t seconds = strptime(value, "%a, %d %b %Y %H:%M:%S", &date)
                                ? timegm(&date) - time(nullptr)
                                : g_ascii_strtoll(value, nullptr, 10);
    return CLAMP(seconds, 0, RETRY_AFTER_LIMIT_SECONDS) * G_TIME_SPAN_SECOND;
}

static bool ask_once(Exchange *exchange, const char *url, int retries, ArxivReply *reply,
                     GError **error)
{
    const int turn = take_turn(exchange);
    if (turn < 0)
        return false;
    const bool is_answered = run_curl(exchange, url, reply, error);
    const int64_t delay = is_answered && is_throttled(reply) ? retry_delay(exchange, retries) : 0;
    set_turn(exchange, turn, delay);
    close(turn);
    return is_answered;
}

/* curl could follow redirects itself, but would not pause between them. */
static bool ask(Exchange *exchange, const char *path, ArxivReply *reply, GError **error)
{
    GError **stopped = &exchange->client->stopped;
    const char *scheme = g_uri_peek_scheme(exchange->client->address);
    if (g_strcmp0(scheme, "http") != 0 && g_strcmp0(scheme, "https") != 0)
        return fail(stopped, ERROR_FAILED, "REFDESK_ARXIV_URL must start with http:// or https://");
    g_autofree char *url = g_strconcat(exchange->client->address, path, nullptr);
    for (int retries = 0, redirects = 0; ask_once(exchange, url, retries, reply, error);) {
        g_autofree char *location = header_value(exchange->headers, "Location:");
        if (is_throttled(reply)) {
            if (retries++ == RETRY_LIMIT || is_hurried(exchange))
                return fail(stopped, ERROR_FAILED, "arXiv is limiting requests; try again later");
        } else if (reply->status == 403) {
            return fail(stopped, ERROR_FAILED, "%s denies access (HTTP status 403)",
                        has_proxy(exchange->client) ? "the proxy or arXiv" : "arXiv");
        } else if (reply->status == 407) {
            return fail(stopped, ERROR_FAILED, "the proxy asks for a password (HTTP status 407)");
        } else if (reply->status / 100 != 3 || !location) {
            return true;
        } else {
            char *target = g_uri_resolve_relative(url, location, G_URI_FLAGS_ENCODED, nullptr);
            g_free(url);
            url = target;
            if (!url || redirects++ == REDIRECT_LIMIT)
                return fail(error, ERROR_FAILED, "the redirects lead nowhere");
        }
    }
    return false;
}

bool arxiv_get(ArxivClient *client, const char *path, const char *activity, ArxivReply *reply,
               GError **error)
{
    Exchange exchange = {
        .client = client, .activity = activity, .is_for_titles = g_str_has_prefix(path, ARXIV_API)};
    const bool is_answered = !client->stopped && ask(&exchange, path, reply, error);
    g_free(exchange.shown);
    g_free(exchange.headers);
    if (client->stopped)
        g_propagate_error(error, g_error_copy(client->stopped));
    return is_answered;
}
