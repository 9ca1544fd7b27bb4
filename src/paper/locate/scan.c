/* The places that a text names, as one paper settles them. */
#include "private.h"

#include "paper/find/supplement.h"

#include "refdesk/place/citation.h"

constexpr size_t HEADING_BYTES = 200;

static PlaceRef *ref_at(GArray *refs, guint position)
{
    return &g_array_index(refs, PlaceRef, position);
}

static bool has_inner_dash(const char *label)
{
    for (const char *at = label; *at; at = text_next(at)) {
        if (at > label && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(*text_next(at)) &&
            g_unichar_type(g_utf8_get_char(at)) == G_UNICODE_DASH_PUNCTUATION)
            return true;
    }
    return false;
}

/* True where the paper shows that the range from `first` is one number. */
static bool is_one_number(const Paper *paper, const PlaceRef *first)
{
    const PlaceKind kind = place_kind(&first->dashed);
    const PaperAnchor *whole = locate_exactly(paper, &first->dashed);
    if (kind == PLACE_APPENDIX) {
        if (!whole)
            return false;
        const char *printed = paper_block(paper, whole->block)->text;
        return g_ascii_isupper(printed[0]) &&
               (printed[1] == '-' || g_str_has_prefix(printed + 1, ". "));
    }
    if (whole && !locate_exactly(paper, &first->place))
        return true;
    for (guint i = 0; i < paper->anchors->len; i++) {
        const PaperAnchor *anchor = anchor_at(paper, i);
        if (place_kind(&anchor->place) == kind && g_ascii_isdigit(*place_number(&anchor->place)) &&
            has_inner_dash(anchor->label) && !strpbrk(anchor->label, "IVX"))
            return true;
    }
    return whole && has_inner_dash(whole->label);
}

/* True where the place stands before both the references and any appendix. */
static bool is_in_main_text(const Paper *paper, const Place *place)
{
    const Place references = place_make(PLACE_NAME, "references");
    const PaperAnchor *anchor = locate_exactly(paper, place);
    const PaperAnchor *ending = locate_name(paper, &references);
    const PaperAnchor *appendix = supplement_or_appendix(paper);
    /* A float may be printed a page before the heading that it belongs under. */
    const bool may_float = place_kind_is_float(place_kind(place)) && appendix;
    return anchor && ending && anchor->block < ending->block &&
           (!appendix || (anchor->block < appendix->block &&
                          !(may_float && anchor->page + 1 >= appendix->page)));
}

static void settle(const Paper *paper, PlaceRef *ref)
{
    if (ref->is_proof && locate_proof(paper, &ref->place) != NO_BLOCK) {
        ref->place = place_make(PLACE_PROOF, ref->place.key);
        ref->whole = false;
    } else if (ref->in_appendix && !ref->is_proof) {
        const Place again = place_in_supplement(&ref->place);
        const PaperAnchor *anchor = locate_exactly(paper, &again);
        if ((anchor && supplement_was_renumbered(anchor)) || is_in_main_text(paper, &ref->place))
            ref->place = again;
    } else if (ref->counts_sheets) {
        const int count = (int)g_ascii_strtoll(place_number(&ref->place), nullptr, 10);
        const PaperSheet *sheet = paper_sheet(paper, count);
        const Place printed = sheet ? place_make(PLACE_PAGE, sheet->label) : ref->place;
        if (locate_page(paper, &printed).page == count && *place_number(&printed))
            ref->place = printed;
    }
}

static void settle_all(const Paper *paper, GArray *refs)
{
    guint kept = 0;
    for (guint i = 0; i < refs->len;) {
        PlaceRef ref = *ref_at(refs, i++);
        const bool starts_range = kept == 0 || ref_at(refs, kept - 1)->words.end <= ref.words.start;
        if (*ref.dashed.key && starts_range && is_one_number(paper, &ref)) {
            ref.place = ref.dashed;
            ref.whole = true;
            while (i < refs->len && ref_at(refs, i)->words.start == ref.words.start)
                i++;
        }
        /* Each proof is sought through the whole paper. */
        ref.is_proof &= kept < LOCATOR_EXPANSION_LIMIT;
        settle(paper, &ref);
        *ref_at(refs, kept++) = ref;
    }
    g_array_set_size(refs, kept);
}

static bool read_heading(const Paper *paper, const char *text, TextRange words, PlaceRef *ref)
{
    while (words.start < words.end && strchr(" \"'", text[words.start]))
        words.start++;
    while (words.end > words.start && strchr(" .:\"'", text[words.end - 1]))
        words.end--;
    *ref = (PlaceRef){.words = words, .whole = true};
    const size_t length = words.end - words.start;
    return length > 2 && length < HEADING_BYTES &&
           place_from_heading(text + words.start, length, &ref->place) &&
           locate_name(paper, &ref->place);
}

/* In a label, any part between commas may be a heading's words. */
static void find_headings(const Paper *paper, const char *text, size_t length, GArray *found)
{
    for (size_t start = 0, end = 0; start < length && start < HEADING_BYTES * 4; start = ++end) {
        while (end < length && !strchr(",;/()", text[end]))
            end++;
        PlaceRef ref;
        if (read_heading(paper, text, (TextRange){start, end}, &ref))
            g_array_append_val(found, ref);
    }
}

static bool are_all_names(GArray *refs)
{
    for (guint i = 0; i < refs->len; i++) {
        if (place_kind(&ref_at(refs, i)->place) != PLACE_NAME)
            return false;
    }
    return true;
}

GArray *paper_scan(const Paper *paper, const char *text, size_t length, LocatorMode mode)
{
    GArray *refs = g_array_new(FALSE, FALSE, sizeof(PlaceRef));
    locator_scan(text, length, mode, refs);
    settle_all(paper, refs);
    PlaceRef whole;
    /* "Results and Outlook" is one heading where the paper has it. */
    if (mode == LOCATOR_LABEL && are_all_names(refs) &&
        read_heading(paper, text, (TextRange){0, length}, &whole))
        return g_array_append_val(g_array_set_size(refs, 0), whole);
    g_autoptr(GArray) further = g_array_new(FALSE, FALSE, sizeof(PlaceRef));
    citation_scan(text, length, further);
    guint kept = 0;
    for (guint i = 0; i < MIN(further->len, LOCATOR_EXPANSION_LIMIT); i++) {
        if (locate_citation(paper, &ref_at(further, i)->place) != NO_BLOCK)
            *ref_at(further, kept++) = *ref_at(further, i);
    }
    locator_merge(refs, g_array_set_size(further, kept));
    if (mode == LOCATOR_LABEL) {
        find_headings(paper, text, length, g_array_set_size(further, 0));
        locator_merge(refs, further);
    }
    return refs;
}

GArray *paper_read_locator(const Paper *paper, const char *typed)
{
    g_autofree char *text = text_line(typed, -1);
    PlaceRef ref = {.words = {0, strlen(text)}, .whole = true};
    g_strlcpy(ref.place.key, text, sizeof ref.place.key);
    const bool is_key = place_kind(&ref.place) != PLACE_KINDS && *place_number(&ref.place) &&
                        !strchr(text, ' ') && g_str_is_ascii(text);
    GArray *refs = paper_scan(paper, text, is_key ? 0 : ref.words.end, LOCATOR_LABEL);
    if (refs->len == 0 && !is_key)
        citation_scan(text, ref.words.end, refs);
    if (refs->len == 0 && (is_key || place_from_heading(text, ref.words.end, &ref.place)))
        g_array_append_val(refs, ref);
    return refs;
}
