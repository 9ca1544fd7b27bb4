/* Numbers in brackets with no word to say what they number. */
#include "private.h"

#include "refdesk/place/clue.h"

constexpr size_t LIST_REACH = 400;

#define BEFORE_EQUATION                                                                            \
    "in|into|of|from|by|with|to|using|use|via|see|cf.|between|than|like|unlike|after|before|"      \
    "below|above|under|on|that|substituting|inserting|plugging|combining|comparing|solving|"       \
    "solves|solve|applying|apply|satisfies|satisfy|satisfying|implies|gives|yields|contradicts|"   \
    "rewrite|derive|deriving|obtain|prove|proves|minimizing|minimising|problem|system|model|"      \
    "condition|conditions|constraint|constraints|inequality|identity|relation|bound|objective|"    \
    "loss|expression|estimate|estimator|update|rule|law|definition|approximation|subsystem|"       \
    "subproblem|program|formulation|dynamics|function|equality|scheme|criterion|solution|"         \
    "following|along|where|whereas|while|since|because|as|for|why|how"
#define AFTER_EQUATION                                                                             \
    "implies|gives|yields|holds|follows|becomes|reduces|contradicts|seems|should be|and (|"        \
    "is not|is a|is the|is wrong|is incorrect|can be|describes|defines|requires|assumes|shows"

/* "(1) this, and (2) that": a word follows the number, and its neighbour opens a clause. */
static bool is_enumerated(const Scan *scan, const Number *number)
{
    if (!g_str_equal(number->text, "1") || scan_byte(scan, number->words.end) != ' ')
        return false;
    for (size_t at = number->words.end + strlen(" and and"); at < number->words.end + LIST_REACH;
         at++) {
        if (scan_matches(scan, at, "(2) ", 4))
            return scan_follows(scan, at, ",|;|.|\n|and|or|and to|, to");
    }
    return false;
}

static bool reads_as_equation(const Scan *scan, const Number *number, bool *in_enumeration)
{
    const size_t start = number->words.start;
    const PlaceRef *last = scan_last(scan);
    size_t joint = start;
    if (last && place_kind(&last->place) == PLACE_EQUATION &&
        scan_take_back(scan, &joint, ", and |, | and | or |" DASHES) && joint == last->words.end)
        return true;
    if (number->roman || !strchr(" \n(", scan_byte(scan, start - 1)))
        return false;
    *in_enumeration = *in_enumeration || is_enumerated(scan, number);
    if (*in_enumeration && strlen(number->text) == 1)
        return false;
    return scan_follows(scan, start, BEFORE_EQUATION) ||
           scan_precedes(scan, number->words.end, AFTER_EQUATION) ||
           (strchr(number->text, '.') && !g_ascii_isdigit(scan_byte(scan, start - 2)) &&
            scan_follows(scan, start, ",|.|and|then|so|thus|hence"));
}

/* "[3]", "[3, 7]" or "[3-5]", whose ends stand for it. Returns where the scan goes on. */
static size_t read_citations(const Scan *scan, size_t start)
{
    const guint before = scan->refs->len;
    size_t at = start + 1;
    do {
        at = scan_skip_spaces(scan, at);
        PlaceRef ref = {.words = {at, at}};
        char digits[sizeof "999"] = "";
        for (size_t i = 0; i + 1 < sizeof digits && g_ascii_isdigit(scan_byte(scan, at)); i++)
            digits[i] = scan->text[at++];
        if (digits[0] <= '0')
            break;
        ref.words.end = at;
        ref.place = place_make(PLACE_REFERENCE, digits);
        g_array_append_val(scan->refs, ref);
    } while (scan_take(scan, &at, ",|;|" DASHES));
    const guint count = scan->refs->len - before;
    const bool is_interval = count == 2 && scan_follows(scan, start, "∈|\\in|=|range|interval|×");
    if (count == 0 || scan_byte(scan, at) != ']' || is_interval) {
        g_array_set_size(scan->refs, before);
        return at;
    }
    if (count == 1)
        scan_ref(scan, before)->words = (TextRange){start, at + 1};
    return at;
}

void clue_scan_bare(const char *text, size_t length, GArray *refs)
{
    const Scan scan = {text, length, LOCATOR_LABEL, refs, refs->len, 0};
    bool in_enumeration = false;
    for (size_t at = 0; at < length; at++) {
        Number number;
        if (text[at] == '[')
            at = read_citations(&scan, at) - 1;
        if (text[at] != '(' || !number_read(&scan, at, PLACE_EQUATION, &number) ||
            !number.bracketed || !reads_as_equation(&scan, &number, &in_enumeration))
            continue;
        PlaceRef ref = list_ref(&(ListHead){at, PLACE_EQUATION, false, ""}, &number);
        ref.whole = false;
        g_array_append_val(refs, ref);
        at = ref.words.end - 1;
    }
}

bool clue_has_bibliography(const char *text, size_t length)
{
    const Scan scan = {.text = text, .length = length};
    for (size_t start = 0; start < length; start++) {
        size_t at = start + 1;
        while (text[start] == '[' && g_ascii_isdigit(scan_byte(&scan, at)))
            at++;
        if (at == start + 1 || !scan_take(&scan, &at, "]:|].|]") ||
            (start > 0 && !scan_follows(&scan, start, "\n|.|:|-|*")))
            continue;
        at = scan_skip_spaces(&scan, at);
        if (g_ascii_isupper(scan_byte(&scan, at)) || scan_take(&scan, &at, "http|https|\"|“|*"))
            return true;
    }
    return false;
}
