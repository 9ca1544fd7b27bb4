#include "words.h"

#include "refdesk/base/hash.h"
#include "refdesk/maths/maths.h"

#include <string.h>

constexpr size_t STEM_LETTERS = 6;
constexpr size_t STEM_LEAST = 3;
constexpr size_t MARKUP_BYTES = 40;

static const char function_words[] =
    "a about above after again all also am an and any are as at be because been before being "
    "between both but by can could did do does doing during each either for from further had has "
    "have having he her here his how however i if in into is it its itself just may me might more "
    "most much must my no nor not of on one only or other our out over own per rather s same she "
    "should since so some such t than that the their them then there these they this those though "
    "through thus to too under up upon us very was we well were what when where whether which "
    "while who whom why will with within without would yet you your";
static const char jargon[] =
    "add address article authors believe better clarify clarity clear clearly comment concern "
    "contribution describe discuss discussion easy equation experiments explain figure follow "
    "good grammar helpful important improve interesting issue lacks like limited line major make "
    "manuscript mention method minor missing need nice novel novelty overall page paper paragraph "
    "perhaps please point presentation proposed provide question read reader recommend results "
    "review revise section see seems sentence several state statement strong study suggest table "
    "error grammatical include main related style text thank think topic typos unclear understand "
    "useful weak work writing written";

static uint32_t hash_word(const char *letters, size_t length)
{
    return (uint32_t)hash_bytes(letters, length, 0) | 1;
}

static uint32_t hash_stem(const char *letters, size_t length)
{
    static const char *const endings[] = {"ies", "ing", "ed", "es", "s", "ly", "e", "y"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        const size_t size = strlen(endings[i]);
        if (length >= size + STEM_LEAST && memcmp(letters + length - size, endings[i], size) == 0)
            return hash_word(letters, MIN(length - size, STEM_LETTERS));
    }
    return hash_word(letters, MIN(length, STEM_LETTERS));
}

static void *hash_all(const char *list, uint32_t (*hash)(const char *, size_t))
{
    GHashTable *set = g_hash_table_new(nullptr, nullptr);
    for (size_t length; *list; list += length + (list[length] == ' ')) {
        length = strcspn(list, " ");
        g_hash_table_add(set, GUINT_TO_POINTER(hash(list, length)));
    }
    return set;
}

static bool is_function_word(uint32_t spelling)
{
    static GHashTable *set;
    if (g_once_init_enter(&set))
        g_once_init_leave(&set, hash_all(function_words, hash_word));
    return g_hash_table_contains(set, GUINT_TO_POINTER(spelling));
}

bool word_is_jargon(const PaperWord *word)
{
    static GHashTable *set;
    if (g_once_init_enter(&set))
        g_once_init_leave(&set, hash_all(jargon, hash_stem));
    return g_hash_table_contains(set, GUINT_TO_POINTER(word->stem));
}

/* Other scripts share the upper 128 bytes, which tells their letters apart well enough. */
static void append_folded(GString *letters, gunichar character)
{
    gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
    const gsize count = g_unichar_fully_decompose(character, TRUE, parts, G_N_ELEMENTS(parts));
    for (gsize i = 0; i < count; i++) {
        const gunichar lower = g_unichar_tolower(parts[i]);
        if (g_unichar_isalnum(lower))
            g_string_append_c(letters, (char)(lower < 0x80 ? lower : 0x80 | lower % 127));
    }
}

static bool is_thousands(const char *at, const char *end)
{
    return end - at > 3 && *at == ',' && strspn(at + 1, "0123456789") == 3;
}

static const char *read_number(const char *at, const char *end, GString *letters, PaperWord *word)
{
    size_t point = 0;
    for (; at < end; at++) {
        if (g_ascii_isdigit(*at))
            g_string_append_c(letters, *at);
        else if (*at == '.' && at + 1 < end && g_ascii_isdigit(at[1]))
            point = letters->len + 1;
        else if (!is_thousands(at, end))
            break;
    }
    size_t first = word->letter;
    size_t last = letters->len;
    const size_t whole = point ? point - 1 : last;
    while (first < whole && letters->str[first] == '0')
        first++;
    while (last > whole && letters->str[last - 1] == '0')
        last--;
    word->is_number = true;
    word->spelling = (uint32_t)hash_bytes(letters->str + first, last - first, last - whole + 1) | 1;
    word->stem = word->spelling;
    return at;
}

static const char *read_letters(const char *at, const char *end, GString *letters, PaperWord *word)
{
    const char *start = at;
    while (at < end) {
        if (g_ascii_isalnum(*at)) {
            g_string_append_c(letters, g_ascii_tolower(*at++));
            continue;
        }
        const gunichar character = g_utf8_get_char(at);
        /* An ideograph, a raised digit or a mathematical letter is a word of its own. */
        const bool stands_alone = g_unichar_iswide(character) || character >= 0x1D400 ||
                                  g_unichar_type(character) == G_UNICODE_OTHER_NUMBER;
        if (!(g_unichar_isalnum(character) || g_unichar_ismark(character) || stands_alone) ||
            (stands_alone && at > start))
            break;
        append_folded(letters, character);
        at = text_next(at);
        if (stands_alone)
            break;
    }
    const size_t length = letters->len - word->letter;
    word->spelling = hash_word(letters->str + word->letter, length);
    if (length > 1 || letters->str[word->letter] & 0x80)
        word->stem =
            is_function_word(word->spelling) ? 0 : hash_stem(letters->str + word->letter, length);
    return at;
}

/* The end of an entity, an HTML comment or a stray macro at `at`, else `at`. */
static const char *skip_markup(const char *at, const char *end)
{
    const char *last = at + 1;
    if (*at == '<' && last < end && *last == '!') {
        last = memchr(at, '>', MIN((size_t)(end - at), MARKUP_BYTES));
        return last ? last : at;
    }
    while ((*at == '&' || *at == '\\') && last < end && g_ascii_isalpha(*last))
        last++;
    return *at == '\\' || (*at == '&' && last < end && *last == ';') ? last : at;
}

typedef struct {
    Words *words;
    PaperWord next; /* what the next word inherits */
    bool after_stop;
    int braces; /* of LaTeX that lacks its dollar signs */
} WordSplitter;

/* Steps over what is no word, and notes what it says of the next. */
static const char *read_gap(WordSplitter *splitter, const char *at, const char *end)
{
    if (*at == '[' || *at == ']')
        splitter->next.is_loose = *at == '[' && memchr(at, ']', MIN((size_t)(end - at), 80));
    if (g_str_has_prefix(at, "…") || g_str_has_prefix(at, "..") || g_str_has_prefix(at, ". ."))
        splitter->next.piece++;
    splitter->braces = MAX(0, splitter->braces + (*at == '{') - (*at == '}'));
    splitter->next.sentence += *at == '\n';
    splitter->after_stop |= *at == '.' || *at == '?' || *at == '!';
    return text_next(at);
}

/* `formula` is where the text stands in its block, if it is a formula's rendering. */
static void split(WordSplitter *splitter, const char *text, TextRange part, const Formula *formula)
{
    GString *letters = splitter->words->letters;
    const char *end = text + part.end;
    for (const char *at = text + part.start; at < end;) {
        const char *start = at = skip_markup(at, end);
        if (at == end)
            break;
        PaperWord word = splitter->next;
        word.letter = (uint32_t)letters->len;
        const bool opens_decimal = *at == '.' && at + 1 < end && g_ascii_isdigit(at[1]) &&
                                   (at == text || strchr(" (=<>", at[-1]));
        if (g_ascii_isdigit(*at) || opens_decimal)
            at = read_number(at, end, letters, &word);
        else if (g_ascii_isalpha(*at) || *at & 0x80)
            at = read_letters(at, end, letters, &word);
        if (letters->len == word.letter) {
            at = MAX(at, read_gap(splitter, start, end));
            continue;
        }
        const bool follows_word =
            start - text > 1 && g_ascii_islower(start[-2]) && start[-1] == ' ';
        word.is_name = g_ascii_isupper(*start) && (follows_word || g_ascii_isupper(start[1]));
        splitter->next.sentence += splitter->after_stop && g_ascii_isupper(*start);
        splitter->after_stop = false;
        word.sentence = splitter->next.sentence;
        word.start = (uint32_t)(formula ? formula->whole.start : (size_t)(start - text));
        word.end = (uint32_t)(formula ? formula->whole.end : (size_t)(at - text));
        word.is_loose |= (formula && !formula->is_text) || splitter->braces > 0;
        g_array_append_val(splitter->words->list, word);
    }
}

void words_add(Words *words, const char *text, size_t length, guint block)
{
    const guint count = words->list->len;
    WordSplitter splitter = {.words = words, .next.block = block};
    splitter.next.sentence = count ? word_at(words, count - 1)->sentence + 1 : 0;
    g_autoptr(GString) rendered = g_string_new(nullptr);
    size_t at = 0;
    for (Formula formula; maths_find(text, length, at, &formula); at = formula.whole.end) {
        split(&splitter, text, (TextRange){at, formula.whole.start}, nullptr);
        maths_append_prose(g_string_truncate(rendered, 0), text + formula.whole.start,
                           formula.whole.end - formula.whole.start);
        split(&splitter, rendered->str, (TextRange){0, rendered->len}, &formula);
    }
    split(&splitter, text, (TextRange){at, length}, nullptr);
}

Words words_new(void)
{
    return (Words){g_string_new(nullptr), g_array_new(FALSE, FALSE, sizeof(PaperWord))};
}

void words_clear(Words *words)
{
    g_string_free(words->letters, TRUE);
    g_array_unref(words->list);
}

size_t word_with_letter(const Words *words, size_t letter)
{
    size_t low = 0;
    for (size_t high = words->list->len; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(word_at(words, middle)->letter <= letter ? &low : &high) = middle;
    }
    return low;
}
