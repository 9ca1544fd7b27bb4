#include "refdesk/query/table.h"

#include "refdesk/base/hash.h"
#include "refdesk/base/text.h"

#include <math.h>
#include <string.h>

enum { MEMOS_KEPT = 8, DECISION_BITS = 2 };

struct Table {
    Index *index;
    Marks *marks;
    bool has_read_marks;
    bool marks_are_joined;
    unsigned joined_generation;
    GPtrArray *marked; /* PaperMarks */
    HashMap marked_of; /* by paper: its position, then its decision in the low bits */
    const PaperMarks *unmarked;
    Catalog *catalog; /* nullptr until it is needed */
    GHashTable *memos;
    GString *scratch;
};

Table *table_new(Index *index, Marks *marks)
{
    Table *table = g_new(Table, 1);
    *table = (Table){.index = index,
                     .marks = marks,
                     .marked = g_ptr_array_new(),
                     .scratch = g_string_new(nullptr),
                     .memos = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                    (GDestroyNotify)g_array_unref)};
    return table;
}

void table_free(Table *table)
{
    table_forget_catalog(table);
    hash_map_clear(&table->marked_of);
    g_ptr_array_unref(table->marked);
    g_hash_table_unref(table->memos);
    g_string_free(table->scratch, TRUE);
    g_free(table);
}

Index *table_index(const Table *table)
{
    return table->index;
}

void table_forget_catalog(Table *table)
{
    g_clear_pointer(&table->catalog, catalog_free);
}

const char *table_paper_key(const Table *table, Row row)
{
    const char *arxiv_id = index_text(table->index, row, FIELD_ARXIV_ID);
    return *arxiv_id ? arxiv_id : index_text(table->index, row, FIELD_ID);
}

static void put_paper(Table *table, uint64_t key, const PaperMarks *marks)
{
    uint32_t *slot = hash_map_put(&table->marked_of, key);
    const uint32_t position = *slot == HASH_ABSENT ? table->marked->len : *slot >> DECISION_BITS;
    g_ptr_array_set_size(table->marked, (int)MAX(table->marked->len, position + 1));
    table->marked->pdata[position] = (void *)(uintptr_t)marks;
    *slot = position << DECISION_BITS | marks->decision;
}

void table_take_edits(Table *table, const GArray *edits)
{
    table->marks_are_joined &= edits != nullptr;
    for (guint i = 0; edits && table->marks_are_joined && i < edits->len; i++) {
        const char *key = g_array_index(edits, MarkEdit, i).key;
        put_paper(table, hash_text(key), marks_paper(table->marks, key));
    }
}

typedef struct {
    Table *table;
    GArray *strays; /* Row: those with marks under their record id */
} Join;

static void join_paper(const PaperMarks *marks, void *data)
{
    Join *join = data;
    Table *table = join->table;
    const uint64_t key = hash_text(marks->key);
    const Row row = index_find_record(table->index, key);
    if (row != ROW_NONE && index_entry(table->index, row)->paper != key)
        g_array_append_val(join->strays, row);
    put_paper(table, key, marks);
}

/* Returns the rows that have marks under their record id. */
static GArray *join_papers(Table *table)
{
    Join join = {table, g_array_new(FALSE, FALSE, sizeof(Row))};
    hash_map_clear(&table->marked_of);
    hash_map_reserve(&table->marked_of, table->marked->len);
    g_ptr_array_set_size(table->marked, 0);
    marks_each(table->marks, join_paper, &join);
    return join.strays;
}

void table_join_marks(Table *table)
{
    if (table->marks_are_joined && table->joined_generation == index_generation(table->index))
        return;
    g_autoptr(GArray) strays = join_papers(table);
    for (guint i = 0; i < strays->len; i++) {
        const Row row = g_array_index(strays, Row, i);
        marks_move(table->marks, index_text(table->index, row, FIELD_ID),
                   table_paper_key(table, row), nullptr);
    }
    if (strays->len)
        g_array_unref(join_papers(table));
    table->unmarked = marks_paper(table->marks, "");
    table->marks_are_joined = table->has_read_marks = true;
    table->joined_generation = index_generation(table->index);
}

bool table_has_any_marks(Table *table)
{
    table_join_marks(table);
    return table->marked->len > 0;
}

bool table_has_read_marks(const Table *table)
{
    return table->has_read_marks;
}

static uint32_t find_marked(Table *table, Row row)
{
    return table_has_any_marks(table)
               ? hash_map_get(&table->marked_of, index_entry(table->index, row)->paper)
               : HASH_ABSENT;
}

const PaperMarks *table_marks(Table *table, Row row)
{
    const uint32_t found = find_marked(table, row);
    return found == HASH_ABSENT ? table->unmarked : table->marked->pdata[found >> DECISION_BITS];
}

const CatalogEntry *table_catalog_entry(Table *table, Row row)
{
    if (!table->catalog)
        table->catalog = catalog_open();
    return catalog_find(table->catalog, index_text(table->index, row, FIELD_ARXIV_ID));
}

uint32_t table_label(Table *table, Row row, Field field)
{
    if (field != FIELD_MARK)
        return index_label(table->index, row, field);
    const uint32_t found = find_marked(table, row);
    return found == HASH_ABSENT ? DECISION_NONE : found % (1 << DECISION_BITS);
}

size_t table_label_count(const Table *table, Field field)
{
    return field == FIELD_MARK ? DECISION_DROP + 1 : index_label_count(table->index);
}

const char *table_label_text(const Table *table, Field field, uint32_t code)
{
    if (field != FIELD_MARK)
        return index_label_text(table->index, code);
    return code == DECISION_NONE ? "" : decision_name((Decision)code);
}

static const char *catalog_text(Table *table, Row row, Field field, GString *scratch)
{
    const CatalogEntry *entry = table_catalog_entry(table, row);
    if (!entry || field == FIELD_TITLE)
        return entry ? entry->title : "";
    g_string_assign(scratch, field == FIELD_AUTHOR ? entry->authors : entry->categories);
    g_string_replace(scratch, "; ", "\n", 0);
    return scratch->str;
}

const char *table_text(Table *table, Row row, Field field)
{
    GString *scratch = table->scratch;
    switch (field) {
    case FIELD_TITLE:
    case FIELD_AUTHOR:
    case FIELD_CATEGORY:
        return catalog_text(table, row, field, scratch);
    case FIELD_MARK:
        return table_label_text(table, field, table_label(table, row, field));
    case FIELD_NOTE:
        text_append_line(g_string_truncate(scratch, 0), table_marks(table, row)->note, -1);
        return scratch->str;
    case FIELD_TAG:
        g_string_truncate(scratch, 0);
        for (const char *const *tag = table_marks(table, row)->tags; *tag; tag++)
            text_append_line(scratch->len ? g_string_append_c(scratch, '\n') : scratch, *tag, -1);
        return scratch->str;
    default:
        return index_text(table->index, row, field);
    }
}

/* With as few digits as read back to the same number. */
static void append_number(GString *out, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (number >= 0 && number < 10 && number == floor(number))
        g_string_append_c(out, (char)('0' + (int)number));
    else if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", number), nullptr) == number)
        g_string_append(out, text);
    else
        g_string_append(out, g_ascii_dtostr(text, sizeof text, number));
}

void table_append_field(Table *table, Row row, Field field, GString *out)
{
    const FieldType type = field_info(field)->type;
    if (type == TYPE_TIME) {
        facts_append_time(out, index_entry(table->index, row)->created);
    } else if (type == TYPE_NUMBER) {
        const double number = index_number(table->index, row, field);
        if (!isnan(number))
            append_number(out, number);
    } else {
        const char *text = table_text(table, row, field);
        for (const char *end; type == TYPE_LIST && (end = strchr(text, '\n')); text = end + 1)
            g_string_append(g_string_append_len(out, text, end - text), "; ");
        g_string_append(out, text);
    }
}

bool table_is_latest(Table *table, Row row)
{
    const uint64_t paper = index_entry(table->index, row)->paper;
    return !paper || index_find_latest(table->index, paper) == row;
}

bool table_is_changed(Table *table, Row row)
{
    const PaperMarks *marks = table_marks(table, row);
    if (marks->decision == DECISION_NONE)
        return false;
    const JudgedReview *judged = &marks->judged;
    const int64_t created = index_entry(table->index, row)->created;
    if (!*judged->id && !*judged->verdict)
        return created > marks->decided;
    if (created != FACTS_NO_TIME && judged->created != FACTS_NO_TIME && created != judged->created)
        return created > judged->created;
    const bool differs =
        strcmp(judged->id, index_text(table->index, row, FIELD_ID)) != 0 ||
        strcmp(judged->verdict, index_text(table->index, row, FIELD_VERDICT)) != 0 ||
        strcmp(judged->confidence, index_text(table->index, row, FIELD_CONFIDENCE)) != 0;
    return differs && table_is_latest(table, row);
}

GArray *table_memo(Table *table, const char *name)
{
    GArray *memo = g_hash_table_lookup(table->memos, name);
    if (!memo) {
        if (g_hash_table_size(table->memos) == MEMOS_KEPT)
            g_hash_table_remove_all(table->memos);
        memo = g_array_new(FALSE, TRUE, sizeof(uint32_t));
        g_hash_table_insert(table->memos, g_strdup(name), memo);
    }
    return g_array_ref(g_array_set_size(memo, (guint)index_row_limit(table->index)));
}
