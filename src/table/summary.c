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

typedef struct {
    double lowest; /* these three are NAN where no review has a rating */
    double highest;
    double mean;
} RatingRange;

static RatingRange rate(Table *table, Row row)
{
    const RowSpan reviews = papers_current(table, row);
    RatingRange range = {NAN, NAN, 0};
    double count = 0;
    for (size_t i = 0; i < reviews.count; i++) {
        const double rating = index_number(table->index, reviews.rows[i], FIELD_RATING);
        if (isnan(rating))
            continue;
        range = (RatingRange){fmin(range.lowest, rating), fmax(range.highest, rating),
                              range.mean + rating};
        count++;
    }
    range.mean /= count;
    return range;
}

/* One reviewer would accept what another would reject. */
static bool reviewers_disagree(Table *table, Row row)
{
    const RowSpan reviews = papers_current(table, row);
    bool accepts = false;
    bool rejects = false;
    for (size_t i = 0; reviews.count > 1 && i < reviews.count; i++) {
        const char *verdict = index_text(table->index, reviews.rows[i], FIELD_VERDICT);
        accepts |= g_str_equal(verdict, "ACCEPT");
        rejects |= g_str_equal(verdict, "REJECT");
    }
    return accepts && rejects && !papers_is_superseded(table, row);
}

/* NAN where no review has the count. */
static double add_up(Table *table, Row row, Field field)
{
    const RowSpan reviews = papers_current(table, row);
    double sum = NAN;
    for (size_t i = 0; i < reviews.count; i++) {
        const double count = index_number(table->index, reviews.rows[i], field);
        sum = isnan(count) ? sum : count + fmax(sum, 0);
    }
    return sum;
}

static double read_number(void *data, Row row, Field field)
{
    Table *table = data;
    switch (field) {
    case FIELD_IS_LATEST:
        return !papers_is_superseded(table, row);
    case FIELD_IS_DISPUTED:
        return index_disputes(table->index, row) || reviewers_disagree(table, row);
    case FIELD_MAJORS:
    case FIELD_MINORS:
        return add_up(table, row, field);
    case FIELD_RATING:
        return rate(table, row).mean;
    case FIELD_SPREAD:
        const RatingRange range = rate(table, row);
        /* 7.3 - 4.1 is to be 3.2. */
        return round((range.highest - range.lowest) * 1e9) / 1e9;
    default:
        return (double)papers_current(table, row).count;
    }
}

static const char *read_ratings(void *data, Row row, Field, GString *scratch)
{
    Table *table = data;
    const RowSpan reviews = papers_current(table, row);
    for (size_t i = 0; i < reviews.count; i++) {
        const double rating = index_number(table->index, reviews.rows[i], FIELD_RATING);
        if (!isnan(rating))
            table_append_number(scratch->len ? g_string_append_c(scratch, '\n') : scratch, rating);
    }
    return scratch->str;
}

static bool lacks_ratings(void *table, Field)
{
    return !index_has_field(table_index(table), FIELD_RATING);
}

void papers_supply_fields(Table *table)
{
    const FieldReader plain = {.number = read_number, .data = table};
    const FieldReader rated = {
        .number = read_number, .text = read_ratings, .is_blank = lacks_ratings, .data = table};
    table_supply(table, FIELD_REVIEWS, &plain);
    table_supply(table, FIELD_IS_LATEST, &plain);
    table_supply(table, FIELD_IS_DISPUTED, &plain);
    table_supply(table, FIELD_RATINGS, &rated);
    table_supply(table, FIELD_SPREAD, &rated);
    table_supply(table, FIELD_RATING, table->by_paper ? &rated : &(FieldReader){});
    table_supply(table, FIELD_MAJORS, table->by_paper ? &plain : &(FieldReader){});
    table_supply(table, FIELD_MINORS, table->by_paper ? &plain : &(FieldReader){});
}
