/* Finds a paper's file by its name. */
#pragma once

#include "refdesk/base/arxiv_id.h"

typedef enum { SHELF_ANY, SHELF_PDF, SHELF_HTML } ShelfKind;

/* The best file for `id` in `folders` (ending with nullptr), which the caller frees, or nullptr.
 * The reviewed version is preferred, then a file that names no version; among equals, the PDF.
 * HTML that is not a paper is passed over. `file_version` gets the name's version, or 0. */
char *shelf_find_kind(const char *const *folders, const ArxivId *id, ShelfKind kind,
                      int *file_version);
char *shelf_find(const char *const *folders, const ArxivId *id, int *file_version);

/* Fails for a stub, an abstract alone or an error page. */
[[nodiscard]] bool shelf_check_html(const char *bytes, size_t length, GError **error);

/* "hep-th_9901001v2.pdf" for the extension "pdf". The caller frees it. */
char *shelf_file_name(const ArxivId *id, const char *extension);
