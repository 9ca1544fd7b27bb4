/* Fetches one review's paper and title in the background. */
#pragma once

#include "refdesk/desk/papers.h"

typedef struct {
    ArxivId id;
    char *progress; /* a clean line */
    /* These hold once download_update has returned true. */
    char *failure; /* the first one, or nullptr */
    bool has_file;
    bool was_cancelled;
} DownloadState;

typedef struct Download Download;

/* nullptr where the review has no valid arXiv id. */
[[nodiscard]] Download *download_start(Desk *desk, Row row, Waker waker);
void download_free(Download *download);
/* False where it was cancelled already. */
bool download_cancel(Download *download);

/* True once it has ended, and the desk has the title. */
bool download_update(Download *download);
const DownloadState *download_state(const Download *download);

/* The address of the paper's page on the web, which the caller frees, or nullptr. */
char *desk_paper_address(Desk *desk, Row row);
