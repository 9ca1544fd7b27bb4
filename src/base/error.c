#include "refdesk/base/error.h"

#include <errno.h>

bool fail(GError **error, ErrorCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(REFDESK_ERROR, (int)code, format, arguments));
    va_end(arguments);
    return false;
}

bool fail_errno(GError **error, const char *subject)
{
    const int cause = errno;
    return fail(error, cause == ENOENT ? ERROR_NOT_FOUND : ERROR_FAILED, "%s: %s", subject,
                g_strerror(cause));
}
