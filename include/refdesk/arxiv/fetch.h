/* Downloads from arXiv. Nothing else in the program touches the network. */
#pragma once

#include "refdesk/base/arxiv_id.h"

#include "refdesk/base/stop.h"

typedef struct {
    const char *folder;         /* where new files go */
    const char *const *shelves; /* where a paper may be already; ends with nullptr */
    bool wants_html;            /* instead of the PDF */
    bool is_hurried;            /* a throttled title is given up at once */
    const Stop *stop;
    /* Both are called on the fetching thread. `outcome` is called once for each paper, with the
     * file or the failure, and with a nullptr id where the titles could not be had.
     * A paper's failure does not name the paper. After one that would only recur, such as
     * being offline, the papers that are left fail with ERROR_CANCELLED. */
    void (*progress)(const char *message, void *data);
    void (*outcome)(const ArxivId *id, const char *path, const GError *failure, void *data);
    void *data;
} FetchRequest;

/* Blocks, and may run on any thread. Papers come before titles.
 * True where every paper and title is now at hand. */
bool fetch_papers(const FetchRequest *request, const ArxivId *ids, size_t count);

/* "2412.05717v1". The caller frees it. */
char *fetch_name(const ArxivId *id);

/* The address of the paper's abstract page. The caller frees it. */
char *fetch_abstract_url(const ArxivId *id);
