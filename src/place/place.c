#include "refdesk/place/place.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *prefix;
    const char *title;
} kinds[PLACE_KINDS] = {
    [PLACE_ABSTRACT] = {"abstract", "Abstract"},
    [PLACE_SECTION] = {"sec:", "Section"},
    [PLACE_NAME] = {"name:", ""},
    [PLACE_APPENDIX] = {"app:", "Appendix"},
    [PLACE_EQUATION] = {"eq:", "Eq."},
    [PLACE_TABLE] = {"tab:", "Table"},
    [PLACE_FIGURE] = {"fig:", "Figure"},
    [PLACE_SCHEME] = {"scheme:", "Scheme"},
    [PLACE_CHART] = {"chart:", "Chart"},
    [PLACE_PLATE] = {"plate:", "Plate"},
    [PLACE_EXHIBIT] = {"exhibit:", "Exhibit"},
    [PLACE_BOX] = {"box:", "Box"},
    [PLACE_ALGORITHM] = {"alg:", "Algorithm"},
    [PLACE_PROTOCOL] = {"protocol:", "Protocol"},
    [PLACE_PROCEDURE] = {"procedure:", "Procedure"},
    [PLACE_LISTING] = {"listing:", "Listing"},
    [PLACE_THEOREM] = {"thm:", "Theorem"},
    [PLACE_LEMMA] = {"lem:", "Lemma"},
    [PLACE_PROPOSITION] = {"prop:", "Proposition"},
    [PLACE_COROLLARY] = {"cor:", "Corollary"},
    [PLACE_DEFINITION] = {"def:", "Definition"},
    [PLACE_REMARK] = {"rem:", "Remark"},
    [PLACE_ASSUMPTION] = {"assump:", "Assumption"},
    [PLACE_CONJECTURE] = {"conj:", "Conjecture"},
    [PLACE_CLAIM] = {"claim:", "Claim"},
    [PLACE_PROBLEM] = {"problem:", "Problem"},
    [PLACE_QUESTION] = {"question:", "Question"},
    [PLACE_EXAMPLE] = {"example:", "Example"},
    [PLACE_OBSERVATION] = {"obs:", "Observation"},
    [PLACE_FACT] = {"fact:", "Fact"},
    [PLACE_PROOF] = {"proof:", "Proof of"},
    [PLACE_REFERENCE] = {"ref:", "Ref."},
    [PLACE_CITATION] = {"cite:", ""},
    [PLACE_FOOTNOTE] = {"fn:", "Footnote"},
    [PLACE_PAGE] = {"page:", "Page"},
};

static const struct {
    const char *name;
    const char *usual;
} synonyms[] = {
    {"intro", "introduction"},
    {"related-works", "related-work"},
    {"method", "methods"},
    {"methodology", "methods"},
    {"materials-and-methods", "methods"},
    {"experimental-results", "results"},
    {"discussions", "discussion"},
    {"conclusions", "conclusion"},
    {"concluding-remarks", "conclusion"},
    {"bibliography", "references"},
    {"acknowledgment", "acknowledgments"},
    {"acknowledgement", "acknowledgments"},
    {"acknowledgements", "acknowledgments"},
    {"appendices", "appendix"},
    {"supplement", "supplementary-material"},
    {"supplemental-material", "supplementary-material"},
    {"supplementary-materials", "supplementary-material"},
    {"supplementary-information", "supplementary-material"},
    {"supplemental-materials", "supplementary-material"},
    {"supplemental-information", "supplementary-material"},
    {"supporting-information", "supplementary-material"},
    {"literature-cited", "references"},
    {"works-cited", "references"},
    {"references-and-notes", "references"},
};

Place place_make(PlaceKind kind, const char *number)
{
    Place place = {{0}};
    g_strlcpy(place.key, kinds[kind].prefix, sizeof place.key);
    g_strlcat(place.key, number, sizeof place.key);
    return place;
}

bool place_from_heading(const char *words, size_t length, Place *place)
{
    char name[PLACE_KEY_SIZE - sizeof "name:" + 1] = "";
    size_t used = 0;
    bool has_letter = false;
    for (size_t at = 0; at < length && used + 1 < sizeof name; at++) {
        has_letter |= g_ascii_isalpha(words[at]);
        if (g_ascii_isalnum(words[at]))
            name[used++] = g_ascii_tolower(words[at]);
        else if (used > 0 && name[used - 1] != '-')
            name[used++] = '-';
    }
    if (!has_letter)
        return false;
    if (name[used - 1] == '-')
        name[used - 1] = '\0';
    const char *usual = name;
    for (size_t i = 0; i < G_N_ELEMENTS(synonyms); i++) {
        if (*name == *synonyms[i].name && g_str_equal(name, synonyms[i].name))
            usual = synonyms[i].usual;
    }
    const bool is_abstract = g_str_equal(name, kinds[PLACE_ABSTRACT].prefix);
    *place = is_abstract ? place_make(PLACE_ABSTRACT, "") : place_make(PLACE_NAME, usual);
    return true;
}

PlaceKind place_kind(const Place *place)
{
    PlaceKind kind = 0;
    while (kind < PLACE_KINDS && (place->key[0] != kinds[kind].prefix[0] ||
                                  !g_str_has_prefix(place->key, kinds[kind].prefix)))
        kind++;
    return kind;
}

const char *place_number(const Place *place)
{
    const char *colon = strchr(place->key, ':');
    return colon ? colon + 1 : "";
}

bool place_kind_is_statement(PlaceKind kind)
{
    return kind >= PLACE_THEOREM && kind <= PLACE_FACT;
}

bool place_kind_is_float(PlaceKind kind)
{
    return kind >= PLACE_TABLE && kind <= PLACE_LISTING;
}

bool place_kind_is_picture(PlaceKind kind)
{
    return kind >= PLACE_FIGURE && kind <= PLACE_PLATE;
}

bool place_kind_has_steps(PlaceKind kind)
{
    return kind >= PLACE_ALGORITHM && kind <= PLACE_PROCEDURE;
}

Place place_in_supplement(const Place *place)
{
    if (!g_ascii_isdigit(*place_number(place)))
        return *place;
    Place moved = place_make(place_kind(place), "S");
    g_strlcat(moved.key, place_number(place), sizeof moved.key);
    return moved;
}

bool place_out_of_supplement(const Place *place, Place *plain)
{
    const char *number = place_number(place);
    if (*number != 'S' || !g_ascii_isdigit(number[1]))
        return false;
    *plain = place_make(place_kind(place), number + 1);
    return true;
}

Place place_proved(const Place *proof)
{
    Place statement = {};
    g_strlcpy(statement.key, place_number(proof), sizeof statement.key);
    return statement;
}

bool place_equal(const Place *a, const Place *b)
{
    return strcmp(a->key, b->key) == 0;
}

/* Named sections stand before or after the numbered ones, as they usually do in a paper. */
static int rank(const Place *place)
{
    static const char *const order[] = {
        "introduction", "background",  "related-work", "preliminaries",   "",
        "methods",      "experiments", "evaluation",   "results",         "discussion",
        "limitations",  "conclusion",  "future-work",  "acknowledgments", "references"};
    const int count = G_N_ELEMENTS(order);
    const PlaceKind kind = place_kind(place);
    if (kind != PLACE_NAME && kind != PLACE_SECTION)
        return kind == PLACE_ABSTRACT ? -1 : count + (int)kind;
    const char *name = kind == PLACE_NAME ? place_number(place) : "";
    int position = 0;
    while (position < count && strcmp(order[position], name) != 0)
        position++;
    return position;
}

/* Runs of digits compare by value. Keys hold no leading zeros, so a longer run is larger. */
static int compare_numbers(const char *a, const char *b)
{
    for (; *a || *b; a++, b++) {
        const size_t a_digits = strspn(a, "0123456789");
        const size_t b_digits = strspn(b, "0123456789");
        if (a_digits > 0 && b_digits > 0 && a_digits != b_digits)
            return a_digits < b_digits ? -1 : 1;
        if (a_digits > 0 && a_digits == b_digits && memcmp(a, b, a_digits) != 0)
            return memcmp(a, b, a_digits);
        if (*a != *b)
            return *a - *b;
    }
    return 0;
}

int place_compare(const Place *a, const Place *b)
{
    const int order = rank(a) - rank(b);
    return order ? order : compare_numbers(place_number(a), place_number(b));
}

bool place_parent(const Place *place, Place *parent)
{
    const PlaceKind kind = place_kind(place);
    char number[PLACE_KEY_SIZE];
    const size_t length = g_strlcpy(number, place_number(place), sizeof number);
    char *dot = strrchr(number, '.');
    if (kind == PLACE_NAME || kind >= PLACE_PROOF || length < 2)
        return false;
    if (g_ascii_islower(number[length - 1]))
        number[length - 1] = '\0';
    else if (dot && place_is_section(place))
        *dot = '\0';
    else if (kind == PLACE_APPENDIX && g_ascii_isupper(number[0]) && number[0] != 'S')
        number[1] = '\0';
    else
        return false;
    *parent = place_make(kind, number);
    return true;
}

bool place_is_section(const Place *place)
{
    return place_kind(place) <= PLACE_APPENDIX;
}

static char *spell(PlaceKind kind, const char *number)
{
    if (kind == PLACE_EQUATION || kind == PLACE_REFERENCE)
        return g_strdup_printf(kind == PLACE_EQUATION ? "%s (%s)" : "%s [%s]", kinds[kind].title,
                               number);
    if (g_str_has_prefix(number, "ED"))
        return g_strdup_printf("Extended Data %s %s", kinds[kind].title, number + 2);
    return g_strdup_printf("%s %s", kinds[kind].title, number);
}

static char *spell_citation(const char *number)
{
    g_auto(GStrv) parts = g_strsplit(number, "-", -1);
    GString *title = g_string_new(nullptr);
    for (char **part = parts; *part; part++) {
        const char *joint = part == parts ? "" : " and ";
        if (!part[1])
            g_string_append_printf(title, " (%s)", *part);
        else if (g_str_equal(*part, "etal"))
            g_string_append(title, " et al.");
        else if (**part)
            g_string_append_printf(title, "%s%c%s", joint, g_ascii_toupper(**part), *part + 1);
    }
    return g_string_free(title, FALSE);
}

char *place_title(const Place *place)
{
    const PlaceKind kind = place_kind(place);
    if (kind == PLACE_CITATION)
        return spell_citation(place_number(place));
    if (kind == PLACE_PROOF) {
        const Place statement = place_proved(place);
        g_autofree char *title = place_title(&statement);
        return spell(kind, title);
    }
    if (kind != PLACE_NAME && kind != PLACE_ABSTRACT && kind != PLACE_KINDS)
        return spell(kind, place_number(place));
    char *title = g_strdup(kind == PLACE_NAME ? place_number(place) : place->key);
    title[0] = g_ascii_toupper(title[0]);
    return g_strdelimit(title, "-", ' ');
}

char *place_title_roman(const Place *place)
{
    static const char *const units[] = {"", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"};
    const PlaceKind kind = place_kind(place);
    char *rest = nullptr;
    const long value = strtol(place_number(place), &rest, 10);
    if (value < 1 || value > 39 || kind == PLACE_NAME || kind == PLACE_KINDS)
        return place_title(place);
    g_autoptr(GString) number = g_string_new_len("XXX", value / 10);
    g_string_append(number, units[value % 10]);
    char *after = nullptr;
    const long letter = kind == PLACE_SECTION && *rest == '.' ? strtol(rest + 1, &after, 10) : 0;
    if (letter >= 1 && letter <= 26)
        g_string_append_printf(number, "-%c%s", (char)('A' + letter - 1), after + (*after == '.'));
    else
        g_string_append(number, rest);
    return spell(kind, number->str);
}
