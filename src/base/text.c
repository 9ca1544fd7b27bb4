#include "refdesk/base/text.h"

#include <stdint.h>
#include <string.h>

enum {
    REPLACEMENT = 0xFFFD,
    CONTROL_PICTURES = 0x2400,
    /* GLib reorders combining marks in quadratic time, and no language stacks this many. */
    MARK_RUN_LIMIT = 30,
};

static bool is_printable_ascii(char byte)
{
    return byte >= ' ' && byte < 0x7F;
}

typedef signed char Block __attribute__((vector_size(16)));

static Block block_at(const char *bytes)
{
    Block block;
    memcpy(&block, bytes, sizeof block);
    return block;
}

static bool any_holds(Block tests)
{
    uint64_t halves[2];
    memcpy(halves, &tests, sizeof halves);
    return halves[0] | halves[1];
}

size_t text_plain_length(const char *bytes, size_t length)
{
    size_t at = 0;
    while (at + sizeof(Block) <= length &&
           !any_holds((Block)((block_at(bytes + at) < ' ') | (block_at(bytes + at) == 0x7F))))
        at += sizeof(Block);
    while (at < length && is_printable_ascii(bytes[at]))
        at++;
    return at;
}

gunichar text_stand_in(gunichar character)
{
    if (character == '\n' || character == '\r' || character == 0x2028 || character == 0x2029)
        return '\n';
    if (character == '\t')
        return ' ';
    if (character < ' ')
        return CONTROL_PICTURES + character;
    if (character >= 0x7F && character < 0xA0)
        return REPLACEMENT;
    const bool is_bidi = character == 0x061C || character == 0x200E || character == 0x200F ||
                         (character >= 0x202A && character <= 0x202E) ||
                         (character >= 0x2066 && character <= 0x2069);
    return is_bidi || character == 0xFEFF ? 0 : character;
}

size_t text_decode(const char *bytes, size_t length, gunichar *character)
{
    *character = *bytes ? g_utf8_get_char_validated(bytes, (gssize)length) : 0;
    if (g_unichar_validate(*character))
        return (size_t)(text_next(bytes) - bytes);
    *character = REPLACEMENT;
    return 1;
}

static bool may_compose(gunichar character)
{
    const bool is_jamo = character >= 0x1161 && character <= 0x11C2;
    return character >= 0x300 && (is_jamo || g_unichar_ismark(character));
}

void text_append_clean(GString *out, const char *bytes, gssize length)
{
    const char *end = bytes + (length < 0 ? strlen(bytes) : (size_t)length);
    const size_t start = out->len;
    bool compose = false;
    int marks = 0;
    while (bytes < end) {
        const size_t plain = text_plain_length(bytes, (size_t)(end - bytes));
        g_string_append_len(out, bytes, (gssize)plain);
        bytes += plain;
        if (bytes == end)
            break;
        gunichar character = 0;
        bytes += text_decode(bytes, (size_t)(end - bytes), &character);
        const gunichar shown = text_stand_in(character);
        if (plain > 0)
            marks = 0;
        if (!shown || (character == '\r' && bytes < end && *bytes == '\n'))
            continue;
        marks = may_compose(shown) ? marks + 1 : 0;
        compose |= marks > 0;
        if (marks <= MARK_RUN_LIMIT)
            g_string_append_unichar(out, shown);
    }
    if (compose) {
        g_autofree char *composed = g_utf8_normalize(out->str + start, -1, G_NORMALIZE_NFC);
        g_string_append(g_string_truncate(out, start), composed);
    }
}

/* True where a block has no newline and no two spaces, counting the byte before it. */
static bool is_in_line(const char *bytes)
{
    const Block block = block_at(bytes);
    return !any_holds((Block)((block == '\n') | ((block == ' ') & (block_at(bytes - 1) <= ' '))));
}

void text_append_line(GString *out, const char *bytes, gssize length)
{
    const size_t start = out->len;
    text_append_clean(out, bytes, length);
    char *text = out->str;
    size_t kept = start;
    for (size_t at = start, total = out->len; at < total;) {
        const size_t size = at == start ? 1 : MIN(total - at, sizeof(Block));
        const bool stays = size == sizeof(Block) && is_in_line(text + at);
        if (stays) {
            memmove(text + kept, text + at, sizeof(Block));
            kept += size;
        }
        for (size_t i = at; !stays && i < at + size; i++) {
            const char byte = text[i] == '\n' ? ' ' : text[i];
            if (byte != ' ' || (kept > start && text[kept - 1] != ' '))
                text[kept++] = byte;
        }
        at += size;
    }
    g_string_truncate(out, kept > start && out->str[kept - 1] == ' ' ? kept - 1 : kept);
}

char *text_clean(const char *bytes, gssize length)
{
    GString *out = g_string_new(nullptr);
    text_append_clean(out, bytes, length);
    return g_string_free(out, FALSE);
}

char *text_line(const char *bytes, gssize length)
{
    GString *out = g_string_new(nullptr);
    text_append_line(out, bytes, length);
    return g_string_free(out, FALSE);
}

const char *text_greek_name(gunichar letter)
{
    static const char *const names[] = {
        "alpha", "beta",   "gamma",   "delta", "epsilon", "zeta",    "eta",  "theta", "iota",
        "kappa", "lambda", "mu",      "nu",    "xi",      "omicron", "pi",   "rho",   "sigma",
        "sigma", "tau",    "upsilon", "phi",   "chi",     "psi",     "omega"};
    gunichar base[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
    if (g_unichar_fully_decompose(letter, TRUE, base, G_N_ELEMENTS(base)) != 1)
        return nullptr;
    const gunichar position = g_unichar_tolower(base[0]) - 0x3B1;
    return position < G_N_ELEMENTS(names) ? names[position] : nullptr;
}

enum { SUGGEST_LENGTH = 40 };

/* Edit distance in which swapping two neighbours is one slip. */
static size_t count_slips(const char *a, const char *b)
{
    const size_t rows = MIN(strlen(a), SUGGEST_LENGTH);
    const size_t columns = MIN(strlen(b), SUGGEST_LENGTH);
    size_t cost[SUGGEST_LENGTH + 1][SUGGEST_LENGTH + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const bool same = g_ascii_tolower(a[i - 1]) == g_ascii_tolower(b[j - 1]);
            size_t best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = MIN(best, cost[i - 1][j - 1] + !same);
            if (i > 1 && j > 1 && g_ascii_tolower(a[i - 1]) == g_ascii_tolower(b[j - 2]) &&
                g_ascii_tolower(a[i - 2]) == g_ascii_tolower(b[j - 1]))
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

const char *text_suggest(const char *typed, const char *const *candidates)
{
    const size_t length = strlen(typed);
    const char *best = nullptr;
    size_t fewest = length < 5 ? 2 : 3;
    for (; *candidates; candidates++) {
        const bool is_start = length >= 3 && g_ascii_strncasecmp(typed, *candidates, length) == 0;
        const size_t slips = is_start ? 1 : count_slips(typed, *candidates);
        if (slips < fewest) {
            fewest = slips;
            best = *candidates;
        }
    }
    return best;
}

char *text_unknown(const char *kind, const char *typed, const char *const *candidates)
{
    const char *likely = text_suggest(typed, candidates);
    if (likely)
        return g_strdup_printf("unknown %s \"%s\"; did you mean %s?", kind, typed, likely);
    return g_strdup_printf("unknown %s \"%s\"", kind, typed);
}

char *text_join(const char *const *parts, const char *separator)
{
    GString *out = g_string_new(nullptr);
    for (size_t i = 0; parts[i]; i++)
        g_string_append(i ? g_string_append(out, separator) : out, parts[i]);
    return g_string_free(out, FALSE);
}

const char *text_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static int compare_ranges(const void *left, const void *right)
{
    const TextRange *a = left;
    const TextRange *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

void text_merge_ranges(GArray *ranges)
{
    g_array_sort(ranges, compare_ranges);
    guint kept = 0;
    for (guint i = 0; i < ranges->len; i++) {
        const TextRange range = g_array_index(ranges, TextRange, i);
        TextRange *last = kept ? &g_array_index(ranges, TextRange, kept - 1) : nullptr;
        if (last && range.start < last->end)
            last->end = MAX(last->end, range.end);
        else
            g_array_index(ranges, TextRange, kept++) = range;
    }
    g_array_set_size(ranges, kept);
}

int text_compare_pointed(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}
