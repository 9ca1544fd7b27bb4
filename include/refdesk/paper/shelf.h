/* Finds a paper's file by its name. */
#pragma once

#include "refdesk/base/arxiv_id.h"

#include <stdint.h>

typedef enum : uint8_t { SHELF_ANY, SHELF_PDF, SHELF_HTML } ShelfKind;

/* Remembers what folders hold until they change, so that many papers cost one listing. */
typedef struct Shelf Shelf;

[[nodiscard]] Shelf *shelf_new(void);
void shelf_free(Shelf *shelf);

typedef struct {
    const char *key; /* the file's name up to its version, with _ for / */
    int version;     /* the reviewed one, or 0 */
    ShelfKind kind;
} ShelfWish;

/* The best file in `folders` (ending with nullptr), which the caller frees, or nullptr.
 * The reviewed version is preferred, then a file that names no version; among equals, the PDF.
 * HTML that is not a paper is passed over. `file_version` gets the name's version, or 0. */
char *shelf_find(Shelf *shelf, const char *const *folders, ShelfWish wish, int *file_version);
/* The same for a single question. */
char *shelf_find_kind(const char *const *folders, const ArxivId *id, ShelfKind kind,
                      int *file_version);
/* The path of a folder's PDF where it has exactly one, or nullptr. The caller frees it. */
char *shelf_find_only_pdf(Shelf *shelf, const char *folder);

/* By the name's ending. SHELF_ANY for what is neither PDF nor HTML. */
ShelfKind shelf_kind_of(const char *path);

/* Fails for a stub, an abstract alone or an error page. */
[[nodiscard]] bool shelf_check_html(const char *bytes, size_t length, GError **error);

/* "hep-th_9901001v2.pdf" for the extension "pdf". The caller frees it. */
char *shelf_file_name(const ArxivId *id, const char *extension);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shelf, shelf_free)
