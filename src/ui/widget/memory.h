/* Small files that are kept between runs, named within the state folder. Losing one costs little,
 * so failures pass in silence. */
#pragma once

#include <glib.h>

/* Clean lines; none where the file is missing. The caller frees them with g_strfreev. */
char **memory_read(const char *name);
void memory_write(const char *name, const char *text);

/* The lines typed before (char *), oldest first. */
GPtrArray *history_load(void);
void history_add(GPtrArray *history, const char *line);
