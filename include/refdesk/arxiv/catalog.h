/* Titles, authors and categories of the papers that have been fetched. */
#pragma once

#include <glib.h>

/* Clean single lines. */
typedef struct {
    const char *arxiv_id;
    const char *title;
    const char *authors;    /* separated by "; " */
    const char *categories; /* separated by "; ", the primary one first */
} CatalogEntry;

typedef struct Catalog Catalog;

/* Never fails: a missing file is an empty catalogue. */
Catalog *catalog_open(void);
void catalog_free(Catalog *catalog);

/* Entries are borrowed until the catalogue is freed. */
const CatalogEntry *catalog_find(const Catalog *catalog, const char *arxiv_id);
size_t catalog_count(const Catalog *catalog);
const CatalogEntry *catalog_entry(const Catalog *catalog, size_t position);

/* Adds to the file, replacing entries of the same id. Open catalogues do not change. */
[[nodiscard]] bool catalog_add(const CatalogEntry *entries, size_t count, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalog, catalog_free)
