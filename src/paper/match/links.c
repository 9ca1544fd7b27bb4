#include "private.h"

#include "refdesk/maths/maths.h"
#include "refdesk/place/clue.h"

/* Each link is looked up among all anchors, so a paper gets only so many. */
constexpr guint LINK_LIMIT = 20000;

GArray *links_scan(const Paper *paper, const char *text, size_t length, LocatorMode mode,
                   bool cites)
{
    GArray *refs = paper_scan(paper, text, length, mode);
    g_autoptr(GArray) bare = g_array_new(FALSE, FALSE, sizeof(PlaceRef));
    clue_scan_bare(text, length, bare);
    Formula formula;
    bool has_formula = bare->len > 0 && maths_find(text, length, 0, &formula);
    guint kept = 0;
    for (guint i = 0; i < MIN(bare->len, LOCATOR_EXPANSION_LIMIT); i++) {
        const PlaceRef ref = g_array_index(bare, PlaceRef, i);
        while (has_formula && formula.whole.end <= ref.words.start)
            has_formula = maths_find(text, length, formula.whole.end, &formula);
        if (!(has_formula && formula.whole.start < ref.words.end) &&
            (cites || place_kind(&ref.place) != PLACE_REFERENCE) &&
            paper_locate(paper, &ref.place).found)
            g_array_index(bare, PlaceRef, kept++) = ref;
    }
    locator_merge(refs, g_array_set_size(bare, kept));
    return refs;
}

static void collect_block(Concordance *concordance, guint index)
{
    const Paper *paper = concordance->paper;
    const char *text = paper_block(paper, index)->text;
    g_autoptr(GArray) refs = links_scan(paper, text, strlen(text), LOCATOR_PROSE, true);
    size_t taken = 0;
    for (guint i = 0; i < refs->len; i++) {
        const PlaceRef *ref = &g_array_index(refs, PlaceRef, i);
        const PlaceKind kind = place_kind(&ref->place);
        PaperLink link = {ref->words, ref->place};
        PaperSpot spot = paper_locate(paper, &link.place);
        if (!spot.found)
            g_hash_table_add(concordance->named, g_strdup(link.place.key));
        /* A statement and its proof lead to each other. */
        if (spot.found && spot.block == index &&
            (place_kind_is_statement(kind) || kind == PLACE_PROOF)) {
            link.place = kind == PLACE_PROOF ? place_proved(&ref->place)
                                             : place_make(PLACE_PROOF, ref->place.key);
            spot = paper_locate(paper, &link.place);
        }
        /* A paper's "page 7" is another work's. */
        if (!spot.found || spot.block == index || kind == PLACE_PAGE || ref->words.start < taken)
            continue;
        g_array_append_val(concordance->links, link);
        taken = ref->words.end;
    }
}

void links_collect(Concordance *concordance)
{
    concordance->links = g_array_new(FALSE, FALSE, sizeof(PaperLink));
    concordance->named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (guint i = 0; i < concordance->paper->blocks->len; i++) {
        const PaperBlock *block = paper_block(concordance->paper, i);
        if (!block->is_equation && !block->is_unread && !concordance->blocks[i].is_reference &&
            concordance->links->len + g_hash_table_size(concordance->named) < LINK_LIMIT)
            collect_block(concordance, i);
        concordance->blocks[i + 1].first_link = concordance->links->len;
    }
}

const PaperLink *paper_links(const Concordance *concordance, guint block, guint *count)
{
    const BlockFacts *facts = &concordance->blocks[block];
    *count = facts[1].first_link - facts[0].first_link;
    return *count ? &g_array_index(concordance->links, PaperLink, facts->first_link) : nullptr;
}
