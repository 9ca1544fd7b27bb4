/* Child processes, started from an argument list and never through a shell. */
#pragma once

#include "refdesk/base/stop.h"
#include <glib.h>

typedef struct {
    const char *const *argv; /* ends with nullptr; argv[0] is looked up in PATH */
    int seconds;             /* the child is killed after this long */
    size_t output_limit;     /* or once it has written more bytes than this */
    const Stop *stop;        /* or once this is raised; may be nullptr */
    int megabytes;           /* of memory that it may take; 0 for any */
    /* If set, called as standard output grows, with its size so far. */
    void (*progress)(size_t bytes, void *data);
    void *data;
} ProcessRequest;

typedef struct {
    GString *output;
    GString *messages; /* the start of standard error */
    int status;        /* exit status, or 128 plus the signal */
} ProcessResult;

/* Blocks until the child ends. A missing program is ERROR_NOT_FOUND; an exit status is no error.
 * The result must be cleared either way. */
[[nodiscard]] bool process_run(const ProcessRequest *request, ProcessResult *result,
                               GError **error);
void process_result_clear(ProcessResult *result);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ProcessResult, process_result_clear)
