/* The proof of a statement: under a heading that names it, after a lead-in that does, or directly
 * after the statement. */
#include "private.h"

constexpr size_t LEAD_IN_BYTES = 80;
/* From "Proof" to the name in "Proof sketch of the Theorem 2". */
constexpr size_t NAME_REACH = 24;

static bool names(const char *text, size_t reach, const Place *statement)
{
    g_autoptr(GArray) refs = g_array_new(FALSE, FALSE, sizeof(PlaceRef));
    locator_scan(text, strnlen(text, LEAD_IN_BYTES), LOCATOR_LABEL, refs);
    const char *stop = strpbrk(text, ".:");
    for (guint i = 0; i < refs->len; i++) {
        const PlaceRef *ref = &g_array_index(refs, PlaceRef, i);
        const size_t first = g_array_index(refs, PlaceRef, 0).words.start;
        if (place_equal(&ref->place, statement) && first <= reach &&
            (reach > NAME_REACH || !stop || stop > text + first))
            return true;
    }
    return false;
}

/* "proof" in either case within the first bytes, or nullptr. */
static const char *find_word(const char *text, const char *word)
{
    for (size_t at = 0; at < LEAD_IN_BYTES && text[at]; at++) {
        if (g_ascii_strncasecmp(text + at, word, strlen(word)) == 0)
            return text + at;
    }
    return nullptr;
}

static bool starts_proof(const PaperBlock *block)
{
    return *block->text == 'P' && g_ascii_strncasecmp(block->text, "proof", strlen("proof")) == 0;
}

static guint find_following(const Paper *paper, const Place *statement)
{
    const PaperAnchor *anchor = locate_exactly(paper, statement);
    if (!anchor)
        return NO_BLOCK;
    guint limit = paper->blocks->len;
    for (guint i = 0; i < paper->anchors->len; i++) {
        const PaperAnchor *next = anchor_at(paper, i);
        const bool ends = next->level > 0 || place_kind_is_statement(place_kind(&next->place));
        if (ends && next->block > anchor->block)
            limit = MIN(limit, next->block + (next->level > 0));
    }
    for (guint i = anchor->block + 1; i < limit; i++) {
        const char *text = paper_block(paper, i)->text;
        if (starts_proof(paper_block(paper, i)))
            return g_ascii_strncasecmp(text, "proof of", strlen("proof of")) ? i : NO_BLOCK;
    }
    return NO_BLOCK;
}

guint locate_proof(const Paper *paper, const Place *statement)
{
    guint lead_in = NO_BLOCK;
    guint sketch = NO_BLOCK;
    for (guint i = 0; i < paper->blocks->len; i++) {
        const PaperBlock *block = paper_block(paper, i);
        const bool is_heading = block->kind == PAPER_HEADING;
        const char *word =
            is_heading || starts_proof(block) ? find_word(block->text, "proof") : nullptr;
        if (!word || !names(word, is_heading ? LEAD_IN_BYTES : NAME_REACH, statement))
            continue;
        const char *brief = find_word(block->text, "sketch");
        if (brief && brief < word + NAME_REACH)
            sketch = MIN(sketch, i);
        else if (is_heading)
            return i;
        else
            lead_in = MIN(lead_in, i);
    }
    if (lead_in != NO_BLOCK)
        return lead_in;
    return sketch != NO_BLOCK ? sketch : find_following(paper, statement);
}
