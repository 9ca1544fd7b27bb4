#include "layout.h"

enum { WORD_LIMIT = 60, PART_LETTERS = 4 };

static bool is_word_byte(char byte)
{
    return g_ascii_isalpha(byte) || byte == '-';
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
            /* The halves of a cut word are no evidence. */
            if (!is_cut && length >= PART_LETTERS && !g_hash_table_contains(words, word))
                g_hash_table_add(words, g_string_chunk_insert(layout->strings, word));
            is_cut = length > 0 && !*at && word[length - 1] == '-';
        }
    }
    return words;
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
    return changes_case || knows(vocabulary, first, "-", second) ||
           (knows(vocabulary, first, "", "") && knows(vocabulary, "", "", second));
}

void hyphen_join(GHashTable *vocabulary, GString *text, const char *next)
{
    const bool is_cut =
        text->len > 1 && text->str[text->len - 1] == '-' && text->str[text->len - 2] != ' ';
    if (is_cut && !hyphen_belongs(vocabulary, text, next))
        g_string_truncate(text, text->len - 1);
    else if (!is_cut && text->len > 0)
        g_string_append_c(text, ' ');
    g_string_append(text, next);
}
