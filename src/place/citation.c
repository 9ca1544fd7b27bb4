#include "refdesk/place/citation.h"

#include "private.h"

constexpr size_t NAME_BYTES = 48;

void citation_fold_name(const char *word, size_t length, char name[static CITATION_NAME_SIZE])
{
    size_t used = 0;
    for (size_t at = 0; at < length && used + 1 < CITATION_NAME_SIZE;) {
        gunichar letters[G_UNICHAR_MAX_DECOMPOSITION_LENGTH] = {};
        at += text_decode(word + at, length - at, letters);
        if (*letters >= 0x80)
            g_unichar_fully_decompose(*letters, TRUE, letters, G_N_ELEMENTS(letters));
        if (*letters < 0x80 && g_ascii_isalpha((char)*letters))
            name[used++] = g_ascii_tolower((char)*letters);
    }
    name[used] = '\0';
}

/* Latin letters with accents start with the bytes up to 0xC8; quotation marks and dashes do not. */
static size_t letter_before(const Scan *scan, size_t at)
{
    const char byte = scan_byte(scan, at - 1);
    if (g_ascii_isalpha(byte) || byte == '-' || byte == '\'')
        return 1;
    const guchar lead = (guchar)scan_byte(scan, at - 2);
    return lead >= 0xC3 && lead <= 0xC8 ? 2 : 0;
}

/* Steps back over a capitalised word. */
static bool take_name_back(const Scan *scan, size_t *at, char name[static CITATION_NAME_SIZE])
{
    size_t start = *at;
    for (size_t size; *at - start < NAME_BYTES && (size = letter_before(scan, start));)
        start -= size;
    while (start < *at && strchr("-'", scan->text[start]))
        start++;
    gunichar first = 0;
    if (*at - start < 2 || !text_decode(scan->text + start, *at - start, &first) ||
        !g_unichar_isupper(first))
        return false;
    citation_fold_name(scan->text + start, *at - start, name);
    *at = start;
    return *name;
}

/* Reads the authors that stand before a year, and moves `at` to their start. */
static bool take_authors_back(const Scan *scan, size_t *at, AuthorYear *citation)
{
    size_t start = *at;
    if (!scan_take_back(scan, &start, " (| [|(|, |,| "))
        return false;
    scan_skip_back(scan, &start, ",|'s|’s");
    citation->has_more = scan_take_back(scan, &start, "et al.|et al|et. al.|et. al|et.al.") &&
                         scan_take_back(scan, &start, ", | |~|\u00A0");
    *citation->second = '\0';
    if (!take_name_back(scan, &start, citation->first))
        return false;
    *at = start;
    scan_skip_back(scan, &start, "van der |van den |van |von |de la |de |del |di |le ");
    char name[CITATION_NAME_SIZE];
    if (!citation->has_more && scan_take_back(scan, &start, ", and |, & | and | & ") &&
        take_name_back(scan, &start, name)) {
        memcpy(citation->second, citation->first, sizeof name);
        memcpy(citation->first, name, sizeof name);
        *at = start;
    }
    return true;
}

/* The length of "2019" or "2019a" at `at`, else 0. */
static size_t year_length(const Scan *scan, size_t at)
{
    size_t end = at;
    if (g_ascii_isalnum(scan_byte(scan, at - 1)) || !scan_take(scan, &end, "18|19|20") ||
        !g_ascii_isdigit(scan_byte(scan, end)) || !g_ascii_isdigit(scan_byte(scan, end + 1)))
        return 0;
    end += g_ascii_islower(scan_byte(scan, end + 2)) ? 3 : 2;
    return g_ascii_isalnum(scan_byte(scan, end)) ? 0 : end - at;
}

static Place place_of(const AuthorYear *citation)
{
    char number[PLACE_KEY_SIZE];
    const char *second = citation->has_more ? "etal" : citation->second;
    g_snprintf(number, sizeof number, "%s-%s%s%s", citation->first, second, *second ? "-" : "",
               citation->year);
    return place_make(PLACE_CITATION, number);
}

void citation_scan(const char *text, size_t length, GArray *refs)
{
    const Scan scan = {.text = text, .length = length};
    AuthorYear last = {};
    size_t last_end = 0;
    for (size_t at = 0; at < length; at++) {
        const size_t size = text[at] == '1' || text[at] == '2' ? year_length(&scan, at) : 0;
        if (size == 0)
            continue;
        AuthorYear citation = last;
        PlaceRef ref = {.words = {at, at + size}, .whole = true};
        /* "Hall (2019, 2020)" is two. */
        const bool is_further = last_end > 0 && at == last_end + 2 && strchr(",;", text[last_end]);
        if (!is_further &&
            (!take_authors_back(&scan, &ref.words.start, &citation) || ref.words.start < last_end))
            continue;
        memcpy(citation.year, text + at, size);
        citation.year[size] = '\0';
        if (!is_further && strchr("([", text[at - 1]))
            scan_skip(&scan, &ref.words.end, ")|]");
        ref.place = place_of(&citation);
        ref.whole = !is_further;
        g_array_append_val(refs, ref);
        last = citation;
        last_end = ref.words.end;
    }
}

bool citation_of_place(const Place *place, AuthorYear *citation)
{
    g_auto(GStrv) parts = g_strsplit(place_number(place), "-", -1);
    const guint count = g_strv_length(parts);
    if (place_kind(place) != PLACE_CITATION || count < 2 || count > 3)
        return false;
    *citation = (AuthorYear){.has_more = g_str_equal(parts[1], "etal")};
    g_strlcpy(citation->first, parts[0], sizeof citation->first);
    if (count == 3 && !citation->has_more)
        g_strlcpy(citation->second, parts[1], sizeof citation->second);
    return g_strlcpy(citation->year, parts[count - 1], sizeof citation->year) >= strlen("2019");
}
