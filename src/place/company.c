/* What the words around a place say of it: that it is another paper's, that it stands in the
 * supplement, or that its proof is meant. */
#include "private.h"

#include <stdlib.h>

#define SUPPLEMENT                                                                                 \
    "supplementary|supplemental|supplements|supplement|suppl.|suppl|supp.|supp|supporting "        \
    "information|si|sm"
#define MATERIAL                                                                                   \
    "materials|material|information|info|files|file|text|document|pdf|appendix|mat.|mat"

constexpr size_t AUTHOR_LIMIT = 40;
constexpr size_t CITATION_REACH = 100;
constexpr size_t REQUEST_REACH = 24;
/* No referee sends the reader to this many pages, so far into a paper. */
constexpr guint ARTICLE_PAGES = 8;
constexpr long ARTICLE_START = 40;

/* "Smith et al.", "Smith (2020)", "Smith and Jones, 2019". */
static bool names_authors(const Scan *scan, size_t at)
{
    PlaceRef ref;
    if (!g_ascii_isupper(scan_byte(scan, at)) ||
        locator_read(scan->text + at, scan->length - at, &ref) || scan_precedes(scan, at, NAMES))
        return false;
    for (const size_t limit = at + AUTHOR_LIMIT; at < limit;) {
        while (at < limit && !strchr(" ,.;:()[", scan_byte(scan, at)))
            at++;
        size_t year = scan_skip_spaces(scan, at);
        scan_skip(scan, &year, "(|, ");
        if (scan_precedes(scan, at, "et al|[") || scan_is_year(scan, year))
            return true;
        if (!scan_take(scan, &at, " and | & |, | ") || !g_ascii_isupper(scan_byte(scan, at)))
            break;
    }
    return false;
}

/* "Theorem 2 of [11]" and "[11, Theorem 2]". */
static bool is_foreign(const Scan *scan, TextRange words)
{
    size_t at = scan_skip_spaces(scan, words.end);
    if (scan_byte(scan, at) == ']' && scan_follows(scan, words.start, ","))
        return true;
    if (scan_follows(scan, words.start, "]'s|]’s|al.'s|al.’s"))
        return true;
    /* "(Smith, 2019, Theorem 2)" */
    if (scan_follows(scan, words.start, ",") && scan_is_year(scan, words.start - strlen("2019, ")))
        return true;
    if (!scan_take(scan, &at, "of|in|from"))
        return false;
    at = scan_skip_spaces(scan, at);
    size_t bracket = at;
    if (scan_take(scan, &bracket, "["))
        return !scan_precedes(scan, bracket, "0,|-");
    scan_skip(scan, &at, "(");
    return names_authors(scan, at) ||
           scan_take(scan, &at,
                     "ref|refs|reference|arxiv|that paper|the cited|the companion|http|https");
}

static bool follows_venue(const Scan *scan, size_t start)
{
    for (size_t at = start; at > 0 && start - at < CITATION_REACH && scan->text[at - 1] != '\n';
         at--) {
        size_t word = at - 1;
        if (!g_ascii_isalpha(scan_byte(scan, word - 1)) &&
            scan_take(scan, &word,
                      "vol.|proc.|proceedings|journal of|conference on|transactions on|"
                      "symposium on|advances in|workshop on"))
            return true;
    }
    return false;
}

/* "J. Tides 12(3), pp. 99-125, 2019". */
static bool are_pages_of_a_citation(const Scan *scan, TextRange words, guint first)
{
    size_t after = words.end;
    if (scan_take(scan, &after, ", |. | (|), |). ") &&
        (scan_is_year(scan, after) ||
         scan_take(scan, &after, "ieee|springer|pmlr|acm|elsevier|doi")))
        return true;
    const guint count = scan->refs->len - first;
    const long start = strtol(place_number(&scan_ref(scan, first)->place), nullptr, 10);
    if (start >= ARTICLE_START && count > ARTICLE_PAGES)
        return true;
    size_t before = words.start;
    if (scan_take_back(scan, &before, "), |): |. |, | (") && scan_is_year(scan, before - 4) &&
        (count > 1 || scan->text[before] == ')'))
        return true;
    return count > 1 && follows_venue(scan, words.start);
}

/* The end of "supplementary material", "SI Appendix" or the like at `at`, else `at`. */
static size_t supplement_end(const Scan *scan, size_t at)
{
    const size_t start = at;
    if (!scan_take(scan, &at, SUPPLEMENT) || (at - start == 2 && scan->text[start + 1] >= 'a'))
        return start;
    size_t noun = scan_skip_spaces(scan, at);
    return scan_take(scan, &noun, MATERIAL) ? noun : at;
}

void company_read_series(const Scan *scan, ListHead *head)
{
    head->series = "";
    size_t at = head->start - 1;
    if (scan_byte(scan, at) != ' ' || head->kind == PLACE_REFERENCE)
        return;
    if (scan_take_back(scan, &at, "extended data|extended-data|ext. data|ed")) {
        head->series = head->kind == PLACE_PAGE ? "" : "ED";
        head->start = at;
        return;
    }
    const bool is_parted = scan_take_back(scan, &at, ",|:|'s|’s| -| –| —");
    if (scan_take_back(scan, &at, MATERIAL) && !scan_take_back(scan, &at, " "))
        return;
    scan_skip_back(scan, &at, "information");
    size_t start = at;
    if (!scan_take_back(scan, &start, SUPPLEMENT "|supporting|supporting ") ||
        supplement_end(scan, start) == start)
        return;
    /* "As in the supplement, Table 2 shows" and "Fig. 3 in the SI, Table 2" end with the comma. */
    size_t lead = start;
    if (is_parted && scan_take_back(scan, &lead, "the ") && !scan_follows(scan, lead, ".|(|see") &&
        scan->text[head->start - 2] == ',' &&
        !(scan_take_back(scan, &lead, "in ") && (lead == 0 || scan_follows(scan, lead, ".|-|\n"))))
        return;
    head->series = "S";
    head->start = start;
}

/* "Please put Table 2 in the supplement". */
static bool is_asked_to_move(const Scan *scan, size_t start)
{
    for (size_t at = start; at > 0 && start - at < REQUEST_REACH; at--) {
        size_t word = at;
        if (!g_ascii_isalpha(scan_byte(scan, at)) &&
            scan_take_back(scan, &word, "put|putting|move|moving|place|placing|leave|leaving"))
            return true;
    }
    return false;
}

static void move_to_supplement(PlaceRef *ref)
{
    const PlaceKind kind = place_kind(&ref->place);
    if (kind != PLACE_APPENDIX && kind != PLACE_REFERENCE) {
        ref->place = place_in_supplement(&ref->place);
        ref->dashed = (Place){};
    }
}

/* True for the first of "Table 2 and Figure 3 of the supplement". */
static bool shares_ending(const Scan *scan, guint position)
{
    const PlaceRef *ref = scan_ref(scan, position);
    size_t at = ref->words.end;
    return place_kind_is_float(place_kind(&ref->place)) &&
           place_kind_is_float(place_kind(&ref[1].place)) && scan_take(scan, &at, " and ") &&
           at == ref[1].words.start;
}

/* Reads "of the supplementary material" or "in the appendix", and returns where the place ends. */
static size_t read_ending(const Scan *scan, TextRange words, guint first)
{
    size_t at = scan_skip_spaces(scan, words.end);
    const bool bracketed = scan_take(scan, &at, "(");
    if ((!scan_take(scan, &at, "of |in |from ") && !bracketed) || scan_ref(scan, first)->is_proof ||
        is_asked_to_move(scan, words.start))
        return words.end;
    scan_skip(scan, &at, "the |their |its |your ");
    scan_skip(scan, &at, "online ");
    size_t end = supplement_end(scan, at);
    const bool is_supplement = end > at && (!bracketed || scan_take(scan, &end, ")"));
    if (is_supplement && first > scan->first_ref && shares_ending(scan, first - 1))
        move_to_supplement(scan_ref(scan, first - 1));
    for (guint i = first; i < scan->refs->len; i++) {
        scan_ref(scan, i)->in_appendix |= scan_precedes(scan, at, "appendix|appendices");
        if (is_supplement)
            move_to_supplement(scan_ref(scan, i));
    }
    if (!is_supplement)
        return words.end;
    if (first + 1 == scan->refs->len)
        scan_ref(scan, first)->words.end = end;
    return end;
}

/* "Supplementary Material, Section 2 and Table 3" holds for both. */
static bool continues_supplement(const Scan *scan, TextRange words)
{
    size_t at = scan->supplement_end;
    return at > 0 && scan_take(scan, &at, ", | and | (") && at == words.start;
}

size_t company_read(Scan *scan, const ListHead *head, size_t end, guint first)
{
    const TextRange words = {head->start, end};
    if ((head->kind != PLACE_REFERENCE && is_foreign(scan, words)) ||
        (head->kind == PLACE_PAGE && are_pages_of_a_citation(scan, words, first))) {
        g_array_set_size(scan->refs, first);
        return end;
    }
    const bool is_proof =
        place_kind_is_statement(head->kind) &&
        (scan_follows(scan, words.start, "proof of|proofs of|proof for|proof of the|proof to") ||
         scan_precedes(scan, end, "proof|'s proof|’s proof|, proof|(proof)"));
    const bool in_appendix = scan_follows(scan, words.start, "appendix|appendix,|appendix:");
    const bool counts_sheets = head->kind == PLACE_PAGE && scan_follows(scan, words.start, "pdf");
    const bool continues = continues_supplement(scan, words);
    for (guint i = first; i < scan->refs->len; i++) {
        PlaceRef *ref = scan_ref(scan, i);
        ref->is_proof = is_proof;
        ref->in_appendix = in_appendix;
        ref->counts_sheets = counts_sheets;
        if (continues)
            move_to_supplement(ref);
    }
    size_t heading = supplement_end(scan, words.start);
    if (continues ||
        (*head->series == 'S' && scan->mode == LOCATOR_LABEL && scan_take(scan, &heading, ",|:")))
        scan->supplement_end = end;
    return read_ending(scan, words, first);
}
