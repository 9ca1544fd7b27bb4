#include "snippet.h"

#include "refdesk/base/glyph.h"
#include "refdesk/page/maths.h"

#include <string.h>

/* No column takes more bytes than this, short of stacked accents. */
enum { BYTES_PER_COLUMN = 4 };

/* The first of those that hold the most of the query's terms, or nullptr. */
static const Passage *best_passage(const Query *query, const Review *review)
{
    g_autoptr(GArray) hits = g_array_new(FALSE, FALSE, sizeof(TextRange));
    const Passage *best = nullptr;
    size_t most = 0;
    for (guint i = 0; review && i < review->passages->len; i++) {
        const Passage *passage = review_passage(review, (int)i);
        const size_t terms = query_find_hits(query, role_info(passage->role)->part, passage->text,
                                             passage->length, hits);
        if (terms > most) {
            most = terms;
            best = passage;
        }
    }
    return best;
}

/* The start of the line where the hit fits from there; else a word shortly before the hit. */
static size_t choose_start(const char *line, TextRange hit, int columns)
{
    if (hit.end < (size_t)columns * BYTES_PER_COLUMN &&
        glyph_width(line, (gssize)hit.end) < columns - 1)
        return 0;
    const size_t spare = (size_t)columns - MIN((size_t)columns, hit.end - hit.start);
    size_t start = hit.start - MIN(hit.start, spare / 3);
    while (start > 0 && start < hit.start && line[start - 1] != ' ')
        start++;
    return start;
}

Snippet *snippet_new(const Query *query, const Review *review, int columns, bool maths)
{
    Snippet *snippet = g_new(Snippet, 1);
    *snippet = (Snippet){.columns = columns,
                         .text = g_string_new(nullptr),
                         .hits = g_array_new(FALSE, FALSE, sizeof(TextRange))};
    const Passage *passage = best_passage(query, review);
    if (!passage)
        return snippet;
    const Part part = role_info(passage->role)->part;
    GString *line = snippet->text;
    g_autofree char *source = text_line(passage->text, (gssize)passage->length);
    if (maths)
        maths_append_prose(line, source, strlen(source));
    /* A hit may be a macro's name, which rendering removes. */
    if (!query_find_hits(query, part, line->str, line->len, snippet->hits))
        query_find_hits(query, part, g_string_assign(line, source)->str, strlen(source),
                        snippet->hits);
    if (!snippet->hits->len)
        return snippet;
    const size_t start =
        choose_start(line->str, g_array_index(snippet->hits, TextRange, 0), columns);
    const char *ellipsis = start ? "…" : "";
    g_string_prepend(g_string_erase(line, 0, (gssize)start), ellipsis);
    for (guint i = 0; i < snippet->hits->len; i++) {
        TextRange *hit = &g_array_index(snippet->hits, TextRange, i);
        *hit =
            (TextRange){hit->start - start + strlen(ellipsis), hit->end - start + strlen(ellipsis)};
    }
    return snippet;
}

void snippet_free(void *data)
{
    Snippet *snippet = data;
    g_string_free(snippet->text, TRUE);
    g_array_unref(snippet->hits);
    g_free(snippet);
}
