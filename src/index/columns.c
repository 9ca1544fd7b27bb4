/* What the index knows of each row and each paper. */
#include "details.h"
#include "private.h"
#include "refdesk/base/error.h"

#include <math.h>
#include <string.h>

static const Entry absent = {
    .created = FACTS_NO_TIME, .novelty = NAN, .version = -1, .majors = -1, .minors = -1};

static const Placed *placed_of(const Index *index, Row row)
{
    return row < index->row_limit && index->slots[row].placed != NOWHERE
               ? index_placed(index, index->slots[row].placed)
               : nullptr;
}

size_t index_row_limit(const Index *index)
{
    return index->row_limit;
}

const Row *index_rows(const Index *index, size_t *count)
{
    *count = index->order->len;
    return (const Row *)(const void *)index->order->data;
}

const Entry *index_entry(const Index *index, Row row)
{
    const Placed *placed = placed_of(index, row);
    return placed ? &placed->segment->entries[index->slots[row].entry] : &absent;
}

uint64_t index_paper(const Index *index, Row row)
{
    return index_entry(index, row)->paper;
}

uint64_t index_hash(const Index *index, Row row)
{
    return index_entry(index, row)->hash;
}

size_t index_size(const Index *index, Row row)
{
    return index_entry(index, row)->length;
}

unsigned index_disputes(const Index *index, Row row)
{
    return index_entry(index, row)->disputes;
}

int64_t index_created(const Index *index, Row row)
{
    return index_entry(index, row)->created;
}

bool index_supersedes(const Index *index, Row row)
{
    return placed_of(index, row);
}

void index_map_labels(const Index *index, Field field, const uint8_t *by_code, uint8_t *by_row)
{
    for (Row row = 0; row < index->row_limit; row++)
        by_row[row] = by_code[index_label(index, row, field)];
}

void index_map_range(const Index *index, Field field, double low, double high, uint8_t inside,
                     uint8_t *by_row)
{
    for (Row row = 0; row < index->row_limit; row++) {
        const double number = index_number(index, row, field);
        by_row[row] = number >= low && number <= high ? inside : 0;
    }
}

void review_reader_clear(ReviewReader *reader)
{
    reader_clear(&reader->source);
    if (reader->record)
        g_string_free(g_steal_pointer(&reader->record), TRUE);
}

Review *index_review(const Index *index, Row row, ReviewReader *reader, GError **error)
{
    if (!reader->record)
        reader->record = g_string_new(nullptr);
    return index_read(index, row, &reader->source, reader->record, error)
               ? review_parse(reader->record->str, reader->record->len, error)
               : nullptr;
}

double index_number(const Index *index, Row row, Field field)
{
    const Entry *entry = index_entry(index, row);
    if (field == FIELD_NOVELTY)
        return entry->novelty;
    if (field == FIELD_CREATED)
        return entry->created == FACTS_NO_TIME ? (double)NAN : (double)entry->created;
    const int count = field == FIELD_VERSION  ? entry->version
                      : field == FIELD_MAJORS ? entry->majors
                                              : entry->minors;
    return count < 0 ? (double)NAN : count;
}

uint32_t index_label(const Index *index, Row row, Field field)
{
    static const uint8_t columns[RECORD_FIELD_COUNT] = {
        [FIELD_VERDICT] = 1, [FIELD_CONFIDENCE] = 2, [FIELD_RISK] = 3, [FIELD_RECOMMENDATION] = 4,
        [FIELD_SKEPTIC] = 5, [FIELD_KIND] = 6,       [FIELD_MODEL] = 7};
    const Placed *placed = placed_of(index, row);
    return placed && columns[field]
               ? placed->codes[index_entry(index, row)->labels[columns[field] - 1]]
               : 0;
}

size_t index_label_count(const Index *index)
{
    return index->labels->len;
}

const char *index_label_text(const Index *index, uint32_t code)
{
    return index->labels->pdata[code];
}

const char *index_text(const Index *index, Row row, Field field)
{
    const Placed *placed = placed_of(index, row);
    if (!placed || record_field_info(field)->type == TYPE_LABEL)
        return index_label_text(index, index_label(index, row, field));
    const Entry *entry = index_entry(index, row);
    if (field == FIELD_ID || field == FIELD_ARXIV_ID) {
        const char *id = placed->segment->text + entry->text;
        return field == FIELD_ID ? id : id + strlen(id) + 1;
    }
    if (field != FIELD_SUMMARY && field != FIELD_KEYWORD)
        return "";
    const char *summary = details_summary(placed->segment, entry);
    return field == FIELD_SUMMARY ? summary : summary + strlen(summary) + 1;
}

const uint64_t *index_keyword_keys(const Index *index, Row row, size_t *count)
{
    const Entry *entry = index_entry(index, row);
    *count = entry->keyword_count;
    return entry == &absent ? &absent.hash : details_keys(placed_of(index, row)->segment, entry);
}

const uint64_t *index_cited_keys(const Index *index, Row row, size_t *count)
{
    const uint64_t *keywords = index_keyword_keys(index, row, count);
    const uint64_t *cited = keywords + *count;
    *count = index_entry(index, row)->cited_count;
    return cited;
}

Row index_find_record(const Index *index, uint64_t identity)
{
    const Row row = hash_map_get(&index->row_of, identity);
    return placed_of(index, row) ? row : ROW_NONE;
}

/* By time, then by the paper's version, then by the input's order. */
static int compare_age(const void *a, const void *b, void *data)
{
    const Index *index = data;
    const Row rows[] = {*(const Row *)a, *(const Row *)b};
    const Entry *first = index_entry(index, rows[0]);
    const Entry *second = index_entry(index, rows[1]);
    if (first->created != second->created)
        return first->created < second->created ? -1 : 1;
    if (first->version != second->version)
        return first->version - second->version;
    const Slot slots[] = {index->slots[rows[0]], index->slots[rows[1]]};
    if (slots[0].placed != slots[1].placed)
        return slots[0].placed < slots[1].placed ? -1 : 1;
    return (slots[0].entry > slots[1].entry) - (slots[0].entry < slots[1].entry);
}

/* Each paper's reviews form a chain that starts at the latest. */
static void link_papers(Index *index)
{
    g_array_set_size(index->older, (guint)index->row_limit);
    hash_map_reserve(&index->latest, index->order->len);
    for (; index->papers_done < index->order->len; index->papers_done++) {
        const Row row = g_array_index(index->order, Row, index->papers_done);
        const uint64_t paper = index_entry(index, row)->paper;
        if (!paper)
            continue;
        Row *link = hash_map_put(&index->latest, paper);
        if (*link != ROW_NONE && compare_age(link, &row, index) > 0)
            link = &g_array_index(index->older, Row, *link);
        g_array_index(index->older, Row, row) = *link;
        *link = row;
    }
}

Row index_find_latest(Index *index, uint64_t paper)
{
    if (index->papers_done < index->order->len)
        link_papers(index);
    return hash_map_get(&index->latest, paper);
}

GArray *index_reviews_of_paper(Index *index, Row row)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
    for (Row next = index_find_latest(index, index_entry(index, row)->paper); next != ROW_NONE;
         next = g_array_index(index->older, Row, next))
        g_array_append_val(rows, next);
    if (!rows->len)
        g_array_append_val(rows, row);
    g_array_sort_with_data(rows, compare_age, index);
    return rows;
}

const Source *index_source(const Index *index, Row row)
{
    const Placed *placed = placed_of(index, row);
    return placed ? placed->segment->sources->pdata[index_entry(index, row)->source] : nullptr;
}

static bool is_same_file(const Source *source, const struct stat *status)
{
    struct stat now;
    if (source->is_pipe)
        return source->device == status->st_dev && source->inode == status->st_ino;
    return stat(source->path, &now) == 0 && now.st_dev == status->st_dev &&
           now.st_ino == status->st_ino;
}

bool index_has_file(const Index *index, const struct stat *status)
{
    for (guint i = 0; i < index->placed->len; i++) {
        const Segment *segment = index_placed(index, i)->segment;
        g_autofree bool *is_input = g_new0(bool, segment->sources->len);
        for (uint32_t j = 0; j < segment->head->entries; j++)
            is_input[segment->entries[j].source] = true;
        for (uint32_t j = 0; j < segment->head->problems; j++)
            is_input[segment->problems[j].source] |= segment->problems[j].failure;
        for (guint j = 0; j < segment->sources->len; j++) {
            const Source *source = segment->sources->pdata[j];
            if ((is_input[j] || source->named) && is_same_file(source, status))
                return true;
        }
    }
    return false;
}

bool index_read(const Index *index, Row row, Reader *reader, GString *bytes, GError **error)
{
    const Placed *placed = placed_of(index, row);
    if (!placed)
        return fail(error, ERROR_NOT_FOUND, "this review is no longer in the input");
    const Entry *entry = index_entry(index, row);
    if (segment_read(placed->segment, entry, reader, nullptr, bytes, error))
        return true;
    g_autofree char *name = placed_entry_name(placed, entry);
    g_prefix_error(error, "%s: ", name);
    return false;
}

bool index_has_words(const Index *index, Row row)
{
    const Placed *placed = placed_of(index, row);
    return placed && placed->words;
}
