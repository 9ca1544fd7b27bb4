/* What the skimmer promises, for its tests and its fuzzer. */
#pragma once

#include "refdesk/record/review.h"
#include "refdesk/record/skim.h"

#include <string.h>

static inline char *skim_describe(const Facts *facts, const Spellings *spellings)
{
    GString *out = g_string_new(nullptr);
    g_string_printf(out, "%s|%s|%s|%s|%s|%s|%s|%s|%s|%s|%s|%a|%" G_GINT64_FORMAT "|%d|%d|%d",
                    facts->id, facts->arxiv_id, facts->verdict, facts->confidence, facts->risk,
                    facts->recommendation, facts->skeptic, facts->agreement, facts->kind,
                    facts->model, facts->summary, facts->novelty, facts->created, facts->version,
                    facts->majors, facts->minors);
    for (guint i = 0; i < facts->keywords->len; i++)
        g_string_append(g_string_append_c(out, '|'), facts->keywords->pdata[i]);
    for (guint i = 0; i < spellings->cited->len; i++) {
        const Spelling *title = &g_array_index(spellings->cited, Spelling, i);
        g_string_append_len(g_string_append_c(out, '\n'), title->bytes, (gssize)title->length);
    }
    return g_string_free(out, FALSE);
}

/* A refused record has a complaint; json-c accepts any other, and reads the same from it. */
static inline bool skim_agrees_with_parse(const Skim *skim, const char *bytes, size_t length)
{
    if (!skim->facts)
        return skim->complaint != nullptr;
    g_autoptr(Review) review = review_parse(bytes, length, nullptr);
    if (!review)
        return false;
    g_auto(Spellings) spellings = {0};
    spellings_init(&spellings);
    spellings_read(&spellings, review->record);
    g_autofree char *skimmed = skim_describe(skim->facts, skim->spellings);
    g_autofree char *parsed = skim_describe(&review->facts, &spellings);
    return strcmp(skimmed, parsed) == 0;
}
