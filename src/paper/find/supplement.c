#include "supplement.h"

#include <string.h>

constexpr size_t TITLE_BYTES = 240;
/* A statement that starts with as many of the same bytes is the same one, stated again. */
constexpr size_t RESTATED_BYTES = 24;

static PaperAnchor *anchor_of(const Paper *paper, guint position)
{
    return &g_array_index(paper->anchors, PaperAnchor, position);
}

bool supplement_is_title(const char *text)
{
    static GRegex *title;
    static gsize once;
    if (g_once_init_enter(&once)) {
        title = g_regex_new(
            "(^|[:(–—-] ?)(online |electronic )?(supplementa(ry|l)|supporting|supplement(?= "
            "(to|for) |$))"
            "( online)?( materials?| information| appendix| appendices| document| text)?"
            "(\\)?[ .*∗–—-]*$| ?[:–—-]| (for|to|of|on)\\b)",
            G_REGEX_CASELESS, 0, nullptr);
        g_once_init_leave(&once, 1);
    }
    return (strstr(text, "upp") || strstr(text, "UPP")) && strlen(text) < TITLE_BYTES &&
           g_regex_match(title, text, 0, nullptr);
}

bool supplement_is_named(const Place *place)
{
    return g_str_equal(place->key, "name:supplementary-material");
}

static bool is_bibliography(const PaperAnchor *anchor)
{
    return g_str_equal(anchor->place.key, "name:references") ||
           g_str_equal(anchor->place.key, "ref:1");
}

/* Journals print a notice under the same words, "available online", before the references. */
static bool is_notice(const Paper *paper, guint position)
{
    for (guint i = position + 1; i < paper->anchors->len; i++) {
        const PlaceKind kind = place_kind(&anchor_of(paper, i)->place);
        if (is_bibliography(anchor_of(paper, i)))
            return true;
        if (kind != PLACE_NAME && kind != PLACE_FOOTNOTE)
            return false;
    }
    return false;
}

const PaperAnchor *supplement_heading(const Paper *paper)
{
    for (guint i = 0; i < paper->anchors->len; i++) {
        const PaperAnchor *anchor = anchor_of(paper, i);
        if (anchor->level > 0 &&
            (supplement_is_named(&anchor->place) || supplement_is_title(anchor->title)) &&
            !is_notice(paper, i))
            return anchor;
    }
    return nullptr;
}

const PaperAnchor *supplement_or_appendix(const Paper *paper)
{
    const PaperAnchor *heading = supplement_heading(paper);
    for (guint i = 0; !heading && i < paper->anchors->len; i++) {
        const PaperAnchor *anchor = anchor_of(paper, i);
        if (place_kind(&anchor->place) == PLACE_APPENDIX ||
            (anchor->level > 0 && g_str_equal(anchor->place.key, "name:appendix")))
            heading = anchor;
    }
    return heading;
}

void paper_number_supplement(Paper *paper)
{
    const PaperAnchor *start = supplement_or_appendix(paper);
    if (!start)
        return;
    g_autoptr(GHashTable) main_places = g_hash_table_new(g_str_hash, g_str_equal);
    bool is_seen[PLACE_KINDS + 1] = {};
    bool restarts[PLACE_KINDS + 1] = {};
    for (guint i = 0; i < paper->anchors->len; i++) {
        PaperAnchor *anchor = anchor_of(paper, i);
        const PlaceKind kind = place_kind(&anchor->place);
        if (kind == PLACE_NAME || !g_ascii_isdigit(*place_number(&anchor->place)))
            continue;
        if (anchor->block < start->block) {
            g_hash_table_insert(main_places, anchor->place.key, anchor);
            continue;
        }
        const PaperAnchor *twin = g_hash_table_lookup(main_places, anchor->place.key);
        if (place_kind_is_statement(kind))
            restarts[kind] = twin && supplement_heading(paper) == start &&
                             strncmp(twin->title, anchor->title, RESTATED_BYTES) != 0;
        else if (!is_seen[kind])
            restarts[kind] = twin && g_ascii_strtoll(place_number(&twin->place), nullptr, 10) <= 2;
        is_seen[kind] = true;
        if (restarts[kind])
            anchor->place = place_in_supplement(&anchor->place);
    }
}

bool supplement_was_renumbered(const PaperAnchor *anchor)
{
    return *place_number(&anchor->place) == 'S' && !strchr(anchor->label, 'S');
}
