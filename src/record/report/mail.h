#pragma once

#include <glib.h>

/* The text as a mail program shows it: of a saved message, its sender, date, subject and plain
 * part; of a forwarded one, without the marks that quote it. Other text is only copied, with
 * plain line ends and spaces. The caller frees it. */
GString *mail_unwrap(const char *bytes, size_t length);
