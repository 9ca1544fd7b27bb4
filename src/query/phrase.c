#include "phrase.h"

#include "refdesk/input/scan.h"

Phrase phrase_new(const char *text, bool whole)
{
    Phrase phrase = {.words = g_array_new(FALSE, FALSE, sizeof(Word))};
    const size_t length = strlen(text);
    for (Word word = {0}; word_next(text, length, &word);) {
        g_array_append_val(phrase.words, word);
        phrase.prefix =
            !word.single && (whole ? strcmp(text + word.range.end, "*") == 0
                                   : word.range.end >= length - (text[length - 1] == '*'));
    }
    return phrase;
}

void phrase_clear(Phrase *phrase)
{
    g_clear_pointer(&phrase->words, g_array_unref);
}

static bool is_word(const Phrase *phrase, guint position, const Word *found)
{
    const Word *wanted = phrase_word(phrase, position);
    const bool may_go_on = phrase->prefix && position + 1 == phrase->words->len;
    return (may_go_on ? found->length >= wanted->length : found->length == wanted->length) &&
           found->text[0] == wanted->text[0] &&
           memcmp(found->text, wanted->text, wanted->length) == 0;
}

bool phrase_find(const Phrase *phrase, const char *text, size_t length, TextRange *hit)
{
    for (Word first = {.range.end = hit->end}; word_next(text, length, &first);) {
        if (!is_word(phrase, 0, &first))
            continue;
        Word word = first;
        guint matched = 1;
        while (matched < phrase->words->len && word_next(text, length, &word) &&
               is_word(phrase, matched, &word))
            matched++;
        if (matched == phrase->words->len) {
            *hit = (TextRange){first.range.start, word.range.end};
            return true;
        }
    }
    return false;
}

const char *phrase_seek_word(const Word *word, const char *text, const char *end)
{
    const size_t last = word->length - 1;
    /* Bit 5 is set in digits and in lower case alike. */
    for (; (size_t)(end - text) >= last + sizeof(ScanBlock); text += sizeof(ScanBlock)) {
        unsigned bits = scan_bits(
            (ScanBlock)(((scan_block(text) | 0x20) == (signed char)word->text[0]) &
                        ((scan_block(text + last) | 0x20) == (signed char)word->text[last])));
        for (; bits; bits &= bits - 1) {
            const char *at = text + __builtin_ctz(bits);
            if (g_ascii_strncasecmp(at, word->text, word->length) == 0)
                return at;
        }
    }
    for (; (size_t)(end - text) > last; text++) {
        if ((*text | 0x20) == word->text[0] &&
            g_ascii_strncasecmp(text, word->text, word->length) == 0)
            return text;
    }
    return NULL;
}

bool phrase_is_in(const Phrase *phrase, const char *text, size_t length)
{
    /* Most text is ASCII, in which a word stands as it is spelt or not at all. */
    if (!phrase_seek_word(phrase_word(phrase, 0), text, text + length)) {
        unsigned char bits = 0;
        for (size_t i = 0; i < length; i++)
            bits |= (unsigned char)text[i];
        if (bits < 0x80)
            return false;
    }
    return phrase_find(phrase, text, length, &(TextRange){0});
}
