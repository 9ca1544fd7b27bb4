#include "refdesk/export/card.h"

#include "refdesk/arxiv/fetch.h"
#include "refdesk/maths/maths.h"

#include <stdlib.h>
#include <string.h>

void card_clear(PaperCard *card)
{
    g_free(card->key);
    g_free(card->title);
    g_strfreev(card->authors);
    g_free(card->category);
    g_free(card->venue);
    g_free(card->format);
    g_free(card->summary);
}

char *card_name(const PaperCard *card)
{
    if (!*card->arxiv.text)
        return g_strdup(*card->key ? card->key : "unnamed paper");
    g_autofree char *name = fetch_name(&card->arxiv);
    return g_strconcat("arXiv:", name, nullptr);
}

char *card_heading(const PaperCard *card)
{
    const char *text = *card->title ? card->title : card->summary;
    if (!*text)
        return *card->arxiv.text ? card_name(card) : g_strdup("Untitled paper");
    GString *shown = g_string_new(nullptr);
    maths_append_prose(shown, text, strlen(text));
    return g_string_free(shown, FALSE);
}

char *card_address(const PaperCard *card)
{
    if (*card->arxiv.text)
        return fetch_abstract_url(&card->arxiv);
    if (!g_str_equal(card->format, "openreview") || !*card->key)
        return nullptr;
    g_autofree char *forum = g_uri_escape_string(card->key, nullptr, FALSE);
    return g_strconcat("https://openreview.net/forum?id=", forum, nullptr);
}

bool card_is_from_pith(const PaperCard *card)
{
    return g_str_equal(card->format, "pith");
}

char *card_review_address(const PaperCard *card)
{
    return *card->arxiv.text && card_is_from_pith(card)
               ? g_strconcat("https://pith.science/paper/", card->arxiv.text, nullptr)
               : nullptr;
}

/* Ids hold the year of submission (2412.05717, hep-th/9901001), and so do most venues' names. */
int card_year(const PaperCard *card)
{
    const char *slash = strchr(card->arxiv.text, '/');
    const char *digits = slash ? slash + 1 : card->arxiv.text;
    if (*digits)
        return (slash && *digits == '9' ? 1900 : 2000) + (digits[0] - '0') * 10 + digits[1] - '0';
    const char *year = strstr(card->venue, "20");
    return year && strspn(year, G_CSET_DIGITS) == 4 ? (int)strtol(year, nullptr, 10) : 0;
}
