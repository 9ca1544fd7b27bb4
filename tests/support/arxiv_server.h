/* A stand-in for arXiv on the loopback interface, run on a thread of the test's process.
 * Until told otherwise it has no papers, and lists each id with the title "Title of ID". */
#pragma once

#include <glib.h>

#define ARXIV_PDF_PAPER "%PDF-1.5\nwords\n%%EOF\n"
#define ARXIV_HTML(body)                                                                           \
    "<!DOCTYPE html><html><body><article class=\"ltx_document\">" body "</article></body></"       \
    "html>\n"
#define ARXIV_HTML_PAPER                                                                           \
    ARXIV_HTML("<section class=\"ltx_section\"><h2 class=\"ltx_title ltx_title_section\">"         \
               "<span class=\"ltx_tag ltx_tag_section\">1 </span>Introduction</h2>"                \
               "<p class=\"ltx_p\">Fetched words.</p></section>")

typedef struct ArxivServer ArxivServer;

/* Points $REFDESK_ARXIV_URL at the server, with no pause between requests. */
ArxivServer *arxiv_server_start(void);
void arxiv_server_stop(ArxivServer *server);

/* Answers the requests whose path starts with `path`. Several answers for one path are given in
 * turn, and the last is repeated. `headers` is whole lines ending in CRLF. */
void arxiv_server_answer(ArxivServer *server, const char *path, int status, const char *headers,
                         const char *body);
/* The same with exactly these bytes. nullptr holds the connection until the client closes it. */
void arxiv_server_answer_raw(ArxivServer *server, const char *path, const char *bytes);

/* The path of each request so far, on a line of its own. The caller frees both. */
char *arxiv_server_paths(ArxivServer *server);
char *arxiv_server_last_request(ArxivServer *server);

/* The shortest time between the starts of two requests, in milliseconds. */
int arxiv_server_least_gap(ArxivServer *server);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArxivServer, arxiv_server_stop)
