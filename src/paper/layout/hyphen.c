/* Decides whether a hyphen at the end of a line is part of its word, mostly from the paper's own
 * words. The vocabulary also has each half of a compound, as "cross-" and "-level". */
#include "layout.h"

constexpr size_t WORD_LIMIT = 60;
constexpr size_t PART_LETTERS = 4;

static bool is_word_byte(char byte)
{
    return g_ascii_isalpha(byte) || byte == '-';
}

static void learn(const Layout *layout, GHashTable *words, const char *word)
{
    if (!g_hash_table_contains(words, word))
        g_hash_table_add(words, g_string_chunk_insert(layout->strings, word));
}

static void learn_halves(const Layout *layout, GHashTable *words, char *word)
{
    char *hyphen = strchr(word, '-');
    if (!hyphen || !hyphen[1])
        return;
    learn(layout, words, strrchr(word, '-'));
    hyphen[1] = '\0';
    learn(layout, words, word);
}

GHashTable *hyphen_vocabulary(const Layout *layout)
{
    GHashTable *words = g_hash_table_new(g_str_hash, g_str_equal);
    bool is_cut = false;
    for (guint i = 0; i < layout->lines->len; i++) {
        for (const char *at = layout_line(layout, i)->text; *at; at += *at != '\0') {
            char word[WORD_LIMIT + 1];
            size_t length = 0;
            for (; length < WORD_LIMIT && is_word_byte(*at); at++)
                word[length++] = g_ascii_tolower(*at);
            word[length] = '\0';
            const bool was_cut = is_cut;
            is_cut = length > 0 && !*at && word[length - 1] == '-';
            /* The halves of a cut word are no evidence. */
            if (!was_cut && !is_cut && length >= PART_LETTERS) {
                learn(layout, words, word);
                learn_halves(layout, words, word);
            }
        }
    }
    return words;
}

/* Words that start or end many compounds, and few other words. */
static bool makes_compounds(const char *first, const char *second)
{
    static const char *const heads[] = {"cross",  "self",   "well",   "half",  "high",  "long",
                                        "short",  "large",  "small",  "real",  "fine",  "open",
                                        "single", "first",  "second", "third", "three", "four",
                                        "zero",   "closed", "quasi",  nullptr};
    static const char *const tails[] = {
        "based", "level",   "specific", "aware",     "driven",   "free",    "dimensional", "scale",
        "order", "shot",    "term",     "world",     "known",    "related", "oriented",    "tuning",
        "tuned", "grained", "valued",   "invariant", "agnostic", "defined", nullptr};
    static const char *const endings[] = {
        "ings",     "lessly",  "ness",  "ening",  "ened",  "light",    "lights",  "lighted",
        "lighting", "comings", "itude", "teen",   "ously", "ization",  "isation", "istic",
        "izing",    "ized",    "ised",  "izable", "ities", "izations", nullptr};
    return (g_strv_contains(heads, first) && strlen(second) >= PART_LETTERS &&
            !g_strv_contains(endings, second)) ||
           (g_strv_contains(tails, second) && strlen(first) >= PART_LETTERS);
}

static bool knows(GHashTable *vocabulary, const char *first, const char *joint, const char *second)
{
    g_autofree char *word = g_strconcat(first, joint, second, nullptr);
    return g_hash_table_contains(vocabulary, word);
}

static bool hyphen_belongs(GHashTable *vocabulary, const GString *text, const char *next)
{
    size_t start = text->len - 1;
    while (start > 0 && text->len - start < WORD_LIMIT && is_word_byte(text->str[start - 1]))
        start--;
    g_autofree char *first = g_ascii_strdown(text->str + start, (gssize)(text->len - 1 - start));
    g_autofree char *second =
        g_ascii_strdown(next, (gssize)strspn(next, G_CSET_a_2_z G_CSET_A_2_Z));
    if (strlen(first) < 2 || !*second)
        return true;
    if (knows(vocabulary, first, "", second))
        return false;
    const bool changes_case = g_ascii_isupper(*next) != g_ascii_isupper(text->str[text->len - 2]);
    /* Typesetters cut a compound only at its own hyphens. */
    if (changes_case || strchr(first, '-') || knows(vocabulary, first, "-", second) ||
        makes_compounds(first, second))
        return true;
    const bool is_word = knows(vocabulary, first, "", "");
    const bool is_head = strlen(first) >= PART_LETTERS && knows(vocabulary, first, "-", "");
    const bool is_tail = strlen(second) >= PART_LETTERS && knows(vocabulary, "", "-", second);
    return ((is_word || is_head) && (is_tail || knows(vocabulary, "", "", second))) ||
           (next[strlen(second)] == '-' && (is_word || is_head));
}

void hyphen_mend(GHashTable *vocabulary, GString *text, const char *next)
{
    const bool is_cut =
        text->len > 1 && text->str[text->len - 1] == '-' && text->str[text->len - 2] != ' ';
    if (is_cut && !hyphen_belongs(vocabulary, text, next))
        g_string_truncate(text, text->len - 1);
    else if (!is_cut && text->len > 0)
        g_string_append_c(text, ' ');
}
