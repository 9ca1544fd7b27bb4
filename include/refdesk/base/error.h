/* Failures travel upwards as a GError holding a sentence; only the front ends show them. */
#pragma once

#include <glib.h>

#define REFDESK_ERROR (g_quark_from_static_string("refdesk"))

typedef enum {
    ERROR_FAILED,
    ERROR_USAGE, /* the user's words are at fault: exit status 2 */
    ERROR_NOT_FOUND,
    ERROR_CANCELLED,
} ErrorCode;

/* Both return false, so that a caller can write `return fail(...)`. */
bool fail(GError **error, ErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Reports "subject: <errno's text>". */
bool fail_errno(GError **error, const char *subject);
