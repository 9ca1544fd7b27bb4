/* Reads the fields that come from the catalogue of fetched papers. */
#include "private.h"

static const Catalog *catalog_of(Desk *desk)
{
    if (!desk->catalog)
        desk->catalog = catalog_open();
    return desk->catalog;
}

const CatalogEntry *desk_catalog_entry(Desk *desk, Row row)
{
    return catalog_find(catalog_of(desk), index_text(desk->index, row, FIELD_ARXIV_ID));
}

void desk_reload_catalog(Desk *desk)
{
    g_clear_pointer(&desk->catalog, catalog_free);
    verify_again(desk);
}

static const char *read_text(void *data, Row row, Field field, GString *scratch)
{
    Desk *desk = data;
    const CatalogEntry *entry = desk_catalog_entry(desk, row);
    if (!entry)
        return field == FIELD_CATEGORY ? "" : index_text(desk->index, row, field);
    if (field == FIELD_TITLE)
        return entry->title;
    g_string_assign(scratch, field == FIELD_AUTHOR ? entry->authors : entry->categories);
    g_string_replace(scratch, "; ", "\n", 0);
    return scratch->str;
}

static bool is_blank(void *data, Field field)
{
    Desk *desk = data;
    return catalog_count(catalog_of(desk)) == 0 &&
           (field == FIELD_CATEGORY || !index_has_field(desk->index, field));
}

void titles_open(Desk *desk)
{
    const FieldReader reader = {.text = read_text, .is_blank = is_blank, .data = desk};
    table_supply(desk->table, FIELD_TITLE, &reader);
    table_supply(desk->table, FIELD_AUTHOR, &reader);
    table_supply(desk->table, FIELD_CATEGORY, &reader);
}
