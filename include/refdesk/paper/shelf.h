/* Finds a paper's file by its name. */
#pragma once

#include "refdesk/base/arxiv_id.h"

/* The best file for `id` in `folders` (ending with nullptr), or nullptr. The reviewed version is
 * preferred, then a file that names no version. `file_version` gets the name's version, or 0. */
char *shelf_find(const char *const *folders, const ArxivId *id, int *file_version);

/* "hep-th_9901001v2.pdf" for the extension "pdf". */
char *shelf_file_name(const ArxivId *id, const char *extension);
