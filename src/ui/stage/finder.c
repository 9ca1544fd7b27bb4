#include "finder.h"

#include <string.h>

/* The text is found as typed, and as words under the query's rules, so that tau finds τ. */
void finder_set(Finder *finder, Desk *desk, const char *text)
{
    g_clear_pointer(&finder->text, g_free);
    g_clear_pointer(&finder->words, query_free);
    if (*text) {
        finder->text = g_strdup(text);
        g_autofree char *words = g_ascii_strdown(text + (*text == '\\'), -1);
        g_autofree char *phrase = g_strconcat("\"", words, "\"", nullptr);
        if (!strpbrk(words, "\"():@-$\\[]{}.,"))
            finder->words = desk_compile(desk, strchr(words, ' ') ? phrase : words, nullptr);
    }
}

static void add_literal_hits(const GString *text, const char *wanted, GArray *hits)
{
    g_autofree char *lower = g_ascii_strdown(text->str, (gssize)text->len);
    g_autofree char *needle = g_ascii_strdown(wanted, -1);
    const size_t length = strlen(needle);
    for (const char *at = lower; (at = strstr(at, needle)); at += length) {
        const TextRange hit = {(size_t)(at - lower), (size_t)(at - lower) + length};
        g_array_append_val(hits, hit);
    }
}

/* A word that the query narrows to one part is a hit only in that part's passages. */
static void add_query_hits(const QueriedReview *queried, const Page *page, GArray *hits)
{
    for (guint i = 0; i < page->blocks->len; i++) {
        const Block *block = page_block_of(page, i);
        const Passage *passage = review_passage(queried->review, block->passage);
        const guint first = hits->len;
        if (!passage && queried->tab != TAB_RAW && queried->tab != TAB_PLACES)
            continue;
        query_find_hits(queried->query, passage ? role_info(passage->role)->part : PART_COUNT,
                        page->text->str + block->range.start, block->range.end - block->range.start,
                        hits);
        for (guint hit = first; hit < hits->len; hit++) {
            g_array_index(hits, TextRange, hit).start += block->range.start;
            g_array_index(hits, TextRange, hit).end += block->range.start;
        }
    }
}

GArray *finder_hits(const Finder *finder, const Page *page, const QueriedReview *queried)
{
    GArray *hits = g_array_new(FALSE, FALSE, sizeof(TextRange));
    if (finder->text) {
        if (finder->words)
            query_find_hits(finder->words, PART_COUNT, page->text->str, page->text->len, hits);
        add_literal_hits(page->text, finder->text, hits);
        text_merge_ranges(hits);
    } else if (queried && query_needs_words(queried->query)) {
        add_query_hits(queried, page, hits);
    }
    return hits;
}
