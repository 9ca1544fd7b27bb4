/* Requests to arXiv under its terms: one connection at a time and a pause between requests,
 * among all of the user's processes. */
#pragma once

#include "refdesk/arxiv/fetch.h"

#define ARXIV_API "/api/"

typedef struct {
    const FetchRequest *request;
    char *address;
    int64_t pause;   /* microseconds */
    GError *stopped; /* a failure that any further request would meet too, and now gets at once */
} ArxivClient;

typedef struct {
    GString *body;
    int status;
    bool sized; /* the reply stated its length, so a cut would have been noticed */
} ArxivReply;

void arxiv_client_init(ArxivClient *client, const FetchRequest *request);
void arxiv_client_clear(ArxivClient *client);

/* Gets `path`, following redirects and waiting when told to. Any other status is no failure.
 * `activity` is shown as progress. The reply must be cleared either way. */
[[nodiscard]] bool arxiv_get(ArxivClient *client, const char *path, const char *activity,
                             ArxivReply *reply, GError **error);
void arxiv_reply_clear(ArxivReply *reply);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ArxivClient, arxiv_client_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ArxivReply, arxiv_reply_clear)
