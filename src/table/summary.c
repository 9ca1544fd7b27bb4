/* A paper's fields, from those of its current reviews. */
#include "private.h"

#include <math.h>

/* No scale is longer. */
constexpr size_t SCALE_LIMIT = 15;

uint32_t papers_label(Table *table, Row row, Field field)
{
    const RowSpan reviews = papers_current(table, row);
    if (reviews.count == 1)
        return index_label(table->index, reviews.rows[0], field);
    uint32_t codes[SCALE_LIMIT + 1] = {}; /* by rank, from 1; the first is off the scale */
    size_t counts[SCALE_LIMIT + 1] = {};
    for (size_t i = 0; i < reviews.count; i++) {
        const uint32_t code = index_label(table->index, reviews.rows[i], field);
        const int place = field_rank(field, index_label_text(table->index, code)) + 1;
        codes[place] = codes[place] ? codes[place] : code;
        counts[place]++;
    }
    size_t place = 0;
    for (size_t passed = 0; passed * 2 < reviews.count - counts[0];)
        passed += counts[++place];
    return codes[place];
}

const char *papers_list_labels(Table *table, Row row, Field field, GString *out)
{
    const RowSpan reviews = papers_current(table, row);
    g_autoptr(GHashTable) listed = reviews.count > 1 ? g_hash_table_new(nullptr, nullptr) : nullptr;
    for (size_t i = 0; i < reviews.count; i++) {
        const uint32_t code = index_label(table->index, reviews.rows[i], field);
        if (code && (!listed || g_hash_table_add(listed, GUINT_TO_POINTER(code))))
            g_string_append(out->len ? g_string_append_c(out, '\n') : out,
                            index_label_text(table->index, code));
    }
    return out->str;
}

static double read_number(void *table, Row row, Field field)
{
    if (field == FIELD_IS_LATEST)
        return !papers_is_superseded(table, row);
    if (field == FIELD_IS_DISPUTED)
        return index_disputes(table_index(table), row) != 0;
    return (double)papers_current(table, row).count;
}

void papers_supply_fields(Table *table)
{
    static const Field fields[] = {FIELD_REVIEWS, FIELD_IS_LATEST, FIELD_IS_DISPUTED};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        table_supply(table, fields[i], &(FieldReader){.number = read_number, .data = table});
}
