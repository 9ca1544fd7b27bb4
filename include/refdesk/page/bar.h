#pragma once

#include <glib.h>

/* Appends a bar of exactly `columns` columns, filled in the ratio of `count` to `most` and padded
 * with spaces. Any count above zero shows. Outside UTF-8 locales it is made of '#'. */
void bar_append(GString *out, size_t count, size_t most, int columns);
