#include "private.h"

/* "p7: typo" and "P7, L12", but not the protein p53. */
static bool is_terse_page(const Scan *scan, TextRange found, const Number *number)
{
    const bool is_lower = g_ascii_islower(scan->text[found.start]);
    size_t at = number->words.end;
    if (found.end - found.start > 1)
        return is_lower || scan->text[found.start + 1] >= 'a';
    const bool is_parted = scan_take(scan, &at, ",|:|.|/|;|)");
    at = scan_skip_spaces(scan, at);
    if (scan_take(scan, &at, "line|lines|ln|para|paragraph|col|column|top|bottom|first|last") ||
        (scan_take(scan, &at, "l.|l") &&
         g_ascii_isdigit(scan_byte(scan, scan_skip_spaces(scan, at)))))
        return true;
    if (!is_lower || scan->mode == LOCATOR_LABEL)
        return is_lower;
    const bool leads = found.start == 0 || scan_follows(scan, found.start, "\n|-|*|•|.|;|on|see");
    return number->words.start == found.end && strlen(number->text) <= 2 && is_parted &&
           (leads || scan_byte(scan, number->words.end) == ':');
}

/* Prose may say "in algorithm 1", but not "run the algorithm 10 times". */
static bool is_plain_english(const Scan *scan, const PlaceWord *word, const Number *number)
{
    return word->kind != PLACE_ALGORITHM || strlen(number->text) > 2 ||
           scan_precedes(scan, number->words.end,
                         "times|runs|steps|iterations|epochs|seeds|years|days|hours|more|orders|"
                         "percent|%|-");
}

/* Reads the first number after a word such as "Fig.", if the two name a place. */
static bool read_head(const Scan *scan, const PlaceWord *word, TextRange found, Number *number)
{
    const bool in_prose = scan->mode == LOCATOR_PROSE;
    const bool is_lower = g_ascii_islower(scan->text[found.start]);
    size_t at = found.end;
    /* Most are words in a sentence, and are turned away without more ado. */
    if (scan_byte(scan, at) == ' ' && g_ascii_islower(scan_byte(scan, at + 1)) &&
        scan_byte(scan, at + 3) != '.')
        return false;
    const bool has_stop = (word->flags & WORD_SHORT) && scan_take(scan, &at, ".");
    /* "Fig-4", "Table #2" */
    size_t joined = at;
    if (word->kind != PLACE_PAGE && !(is_lower && (word->flags & WORD_COMMON)) &&
        scan_take(scan, &joined, "-|‐|‑| #|#| no. ") && g_ascii_isdigit(scan_byte(scan, joined)))
        at = joined;
    at = scan_skip_spaces(scan, at);
    const char first = scan_byte(scan, at);
    if (g_ascii_islower(first) || !number_read(scan, at, word->kind, number) ||
        (in_prose && is_lower && (word->flags & WORD_COMMON) &&
         is_plain_english(scan, word, number)))
        return false;
    if ((word->flags & WORD_BRACKETED) && !number->bracketed)
        return false;
    if (word->kind == PLACE_PAGE && (word->flags & WORD_SHORT) && !has_stop)
        return g_ascii_isdigit(first) && is_terse_page(scan, found, number);
    /* "the table I made", "a cross section 3 times larger" */
    const bool is_pronoun = first == 'I' && number->words.end == at + 1;
    return !is_lower ||
           !((is_pronoun && in_prose) || scan_follows(scan, found.start, "cross|cross-"));
}

/* Returns where the scan goes on. */
static size_t read_numbered(Scan *scan, const PlaceWord *word, TextRange found)
{
    Number number;
    if (!read_head(scan, word, found, &number))
        return found.start;
    ListHead head = {found.start, word->kind, word->flags & WORD_PLURAL, ""};
    company_read_series(scan, &head);
    const PlaceRef *last = scan_last(scan);
    if (last && last->words.end > head.start)
        head.start = found.start;
    const guint before = scan->refs->len;
    return company_read(scan, &head, list_read(scan, &head, &number), before);
}

/* In a label a number may stand with no word: "3.2 Setup", "II-B", "(14)-(15)", "[12]". */
static size_t read_bare(Scan *scan, size_t at)
{
    const char first = scan_byte(scan, at);
    const PlaceKind kind = first == '('   ? PLACE_EQUATION
                           : first == '[' ? PLACE_REFERENCE
                                          : PLACE_SECTION;
    Number number;
    if (!number_read(scan, at, kind, &number) || number.kind != kind)
        return at;
    if (kind == PLACE_SECTION) {
        size_t after = number.words.end;
        const bool is_dotted = strchr(number.text, '.') != nullptr;
        scan_skip(scan, &after, ".");
        const char next = scan_byte(scan, scan_skip_spaces(scan, after));
        const bool is_heading = g_ascii_isupper(next) || (is_dotted && strchr(",;:(", next));
        if (at > 0 || strspn(number.text, "0123456789") > 2 || (next && !is_heading))
            return at;
    } else if (number.roman || strspn(number.text, "0123456789") > 3) {
        return at;
    }
    return list_read(scan, &(ListHead){at, kind, false, ""}, &number);
}

static size_t read_bare_before(Scan *scan, size_t at, size_t until)
{
    while (at < until) {
        const bool starts_item = at == 0 || (strchr("([", scan->text[at]) &&
                                             scan_follows(scan, at, ",|;|and|after|before|near"));
        const size_t end = starts_item ? read_bare(scan, at) : at;
        at = MAX(at + 1, end);
    }
    return at;
}

/* Most names in prose are plain words, and are turned away here without more ado. */
static bool may_be_name(const Scan *scan, const PlaceWord *word, TextRange found)
{
    if (word->kind != PLACE_NAME && word->kind != PLACE_REFERENCE)
        return false;
    return scan->mode == LOCATOR_LABEL || g_ascii_isupper(scan->text[found.start]) ||
           strchr("aic", word->text[0]) ||
           (strchr("sw", scan_byte(scan, found.end + 1)) &&
            scan_precedes(scan, found.end, "section|work section"));
}

static size_t read_place(Scan *scan, const PlaceWord *word, TextRange found)
{
    size_t end = word->kind == PLACE_NAME ? found.start : read_numbered(scan, word, found);
    if (end == found.start && may_be_name(scan, word, found))
        end = names_read(scan, found.start);
    if (end == found.start && word->kind == PLACE_SECTION) {
        const size_t quote = scan_skip_spaces(
            scan, found.end + (scan_byte(scan, found.end) == '.' && (word->flags & WORD_SHORT)));
        const size_t quote_end = names_read_quoted(scan, found.start, quote);
        end = quote_end > quote ? quote_end : end;
    }
    return MAX(end, found.end);
}

void locator_scan_span(Scan *scan, size_t from, size_t until)
{
    while (from < until) {
        TextRange found;
        const PlaceWord *word = place_word_find(scan, from, until, &found);
        const size_t next = word ? found.start : until;
        if (scan->mode == LOCATOR_LABEL)
            from = read_bare_before(scan, from, next);
        if (from <= next)
            from = word ? read_place(scan, word, found) : until;
    }
}

/* A key as commands print it. A LaTeX label such as sec:intro is not one. */
static bool read_key(const char *text, size_t length, GArray *refs)
{
    PlaceRef ref = {.words = {0, length}, .whole = true};
    if (length >= sizeof ref.place.key || !memchr(text, ':', length))
        return false;
    memcpy(ref.place.key, text, length);
    const PlaceKind kind = place_kind(&ref.place);
    const char *pattern =
        kind == PLACE_NAME ? "^[a-z-]+\\z" : "^([A-Z]|[A-Z]?[0-9]+)(\\.[0-9]+)*[a-z]?\\z";
    if (kind == PLACE_KINDS || kind == PLACE_ABSTRACT ||
        !g_regex_match_simple(pattern, place_number(&ref.place), G_REGEX_RAW, 0))
        return false;
    g_array_append_val(refs, ref);
    return true;
}

void locator_scan(const char *text, size_t length, LocatorMode mode, GArray *refs)
{
    if (mode == LOCATOR_LABEL && read_key(text, length, refs))
        return;
    Scan scan = {text, length, mode, refs, refs->len, 0};
    locator_scan_span(&scan, 0, length);
    if (mode == LOCATOR_LABEL && !scan_last(&scan))
        names_read_fallback(&scan);
}

static int compare_starts(const void *left, const void *right)
{
    const size_t a = ((const PlaceRef *)left)->words.start;
    const size_t b = ((const PlaceRef *)right)->words.start;
    return (a > b) - (a < b);
}

void locator_merge(GArray *refs, const GArray *further)
{
    const guint count = refs->len;
    for (guint i = 0, next = 0; i < further->len; i++) {
        const PlaceRef *ref = &g_array_index(further, PlaceRef, i);
        while (next < count && g_array_index(refs, PlaceRef, next).words.end <= ref->words.start)
            next++;
        if (next == count || g_array_index(refs, PlaceRef, next).words.start >= ref->words.end)
            g_array_append_vals(refs, ref, 1);
    }
    g_array_sort(refs, compare_starts);
}

bool locator_read(const char *text, size_t length, PlaceRef *ref)
{
    const Scan scan = {.text = text, .length = length, .mode = LOCATOR_PROSE};
    size_t at = 0;
    scan_skip(&scan, &at, "supplementary |supplemental |extended data ");
    TextRange found;
    const PlaceWord *word = place_word_find(&scan, at, MIN(at + 1, length), &found);
    Number number;
    if (!word || word->kind == PLACE_NAME || !read_head(&scan, word, found, &number))
        return false;
    (void)number_take_dash(&scan, &number);
    ListHead head = {at, word->kind, false, ""};
    company_read_series(&scan, &head);
    *ref = list_ref(&head, &number);
    ref->words.start = 0;
    ref->whole = !(word->flags & WORD_PLURAL);
    return true;
}

bool locator_read_number(const char *text, size_t length, PlaceKind kind, PlaceRef *ref)
{
    const Scan scan = {.text = text, .length = length, .mode = LOCATOR_LABEL};
    Number number;
    if (!number_read(&scan, 0, kind, &number))
        return false;
    (void)number_take_dash(&scan, &number);
    *ref = list_ref(&(ListHead){0, kind, false, ""}, &number);
    return true;
}
