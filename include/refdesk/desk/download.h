/* Fetches the papers of reviews, with their titles. */
#pragma once

#include "refdesk/arxiv/fetch.h"
#include "refdesk/desk/papers.h"

/* Blocks. The desk fills in the request's folders, and passes over rows without an arXiv id. */
[[nodiscard]] bool desk_fetch(Desk *desk, const Row *rows, size_t count, FetchRequest request);

typedef struct {
    ArxivId id;
    char *progress; /* a clean line */
    /* These hold once download_update has returned true. */
    char *failure; /* the first one, or nullptr */
    bool was_cancelled;
} DownloadState;

/* One paper, in the background. */
typedef struct Download Download;

/* nullptr where the review has no valid arXiv id. */
[[nodiscard]] Download *download_start(Desk *desk, Row row, bool wants_html, Waker waker);
void download_free(Download *download);
/* False where it was cancelled already. */
bool download_cancel(Download *download);

/* True once, as soon as the paper is on disk; its title may still be on the way. */
bool download_take_file(Download *download);
/* True once it has ended, and the desk has the title. */
bool download_update(Download *download);
const DownloadState *download_state(const Download *download);

/* The address of the paper's page on the web, which the caller frees, or nullptr. */
char *desk_paper_address(Desk *desk, Row row);
