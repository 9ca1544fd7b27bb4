/* Completes the names and values in a query. */
#include "private.h"
#include "refdesk/desk/facets.h"

#include <string.h>

enum { VALUES_SEARCHED = 5000, VALUES_OFFERED = 40 };

/* Takes the candidate. */
static void offer(GPtrArray *offers, char *candidate, const char *typed)
{
    const char *marks = "=\"";
    typed += strspn(typed, marks);
    if (offers->len < VALUES_OFFERED &&
        g_ascii_strncasecmp(candidate + strspn(candidate, marks), typed, strlen(typed)) == 0 &&
        !g_ptr_array_find_with_equal_func(offers, candidate, g_str_equal, nullptr))
        g_ptr_array_add(offers, candidate);
    else
        g_free(candidate);
}

static void offer_each(GPtrArray *offers, const char *const *words, const char *ending,
                       const char *typed)
{
    for (; *words; words++)
        offer(offers, g_strconcat(*words, ending, nullptr), typed);
}

static void offer_value(GPtrArray *offers, Field field, const char *value, const char *typed)
{
    GString *text = g_string_new(nullptr);
    query_append_value(text, field, value);

    offer(offers, g_string_free(text, FALSE), typed);
}

static void offer_values(Desk *desk, GPtrArray *offers, Field field, const char *typed)
{
    const FieldInfo *info = field_info(field);
    if (info->type != TYPE_LABEL && info->type != TYPE_LIST)
        return;
    for (const char *const *label = info->scale; label && *label; label++)
        offer_value(offers, field, *label, typed);
    g_autoptr(Query) everything = desk_compile(desk, "", nullptr);
    g_autoptr(Selection) all = selection_new(desk, everything, nullptr, nullptr);
    g_autoptr(GArray) counts = facets_count(desk, all, field, VALUES_SEARCHED);
    for (guint i = 0; i < counts->len; i++)
        offer_value(offers, field, g_array_index(counts, FacetCount, i).value, typed);
}

GPtrArray *desk_complete(Desk *desk, const char *text, size_t cursor, size_t *start)
{
    g_autofree char *before = g_strndup(text, cursor);
    g_autofree char *name = query_text_open_term(before, start);
    GPtrArray *offers = g_ptr_array_new_with_free_func(g_free);
    Field field = FIELD_COUNT;
    if (before[*start] == '@' && !name) {
        g_autoptr(GHashTable) saved = desk_saved_queries(desk);
        guint count = 0;
        g_autofree const char **names = (void *)g_hash_table_get_keys_as_array(saved, &count);
        qsort(names, count, sizeof *names, text_compare_pointed);
        offer_each(offers, names, "", before + ++*start);
    } else if (!name) {
        offer_each(offers, query_term_names(), ":", before + *start);
    } else if (g_ascii_strcasecmp(name, "is") == 0) {
        offer_each(offers, query_flag_names(), "", before + *start);
    } else if (field_find(name, &field)) {
        offer_values(desk, offers, field, before + *start);
    }
    return offers;
}
