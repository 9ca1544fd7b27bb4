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

/* Bit 5 is set in digits and in lower case alike. */
static ScanBlock may_start(const char *text, const ScanBlock probes[3], size_t last)
{
    return (ScanBlock)(((scan_block(text) | 0x20) == probes[0]) &
                       ((scan_block(text + last / 2) | 0x20) == probes[1]) &
                       ((scan_block(text + last) | 0x20) == probes[2]));
}

static bool starts_with(const char *text, const Word *word)
{
    size_t same = 0;
    while (same < word->length && (text[same] | 0x20) == word->text[same])
        same++;
    return same == word->length;
}

const char *phrase_seek_word(const Word *word, const char *text, const char *end)
{
    enum { BLOCK = sizeof(ScanBlock), STRIDE = 2 * BLOCK };
    const size_t last = word->length - 1;
    const ScanBlock none = {0};
    const ScanBlock probes[] = {none + (signed char)word->text[0],
                                none + (signed char)word->text[last / 2],
                                none + (signed char)word->text[last]};
    for (; (size_t)(end - text) >= last + STRIDE; text += STRIDE) {
        unsigned bits = scan_bits(may_start(text, probes, last)) |
                        scan_bits(may_start(text + BLOCK, probes, last)) << BLOCK;
        for (; bits; bits &= bits - 1) {
            if (starts_with(text + __builtin_ctz(bits), word))
                return text + __builtin_ctz(bits);
        }
    }
    for (; (size_t)(end - text) > last; text++) {
        if (starts_with(text, word))
            return text;
    }
    return nullptr;
}

static bool is_ascii(const char *text, size_t length)
{
    ScanBlock bits = {0};
    size_t at = 0;
    for (; at + sizeof bits <= length; at += sizeof bits)
        bits |= scan_block(text + at);
    while (at < length && !(text[at] & 0x80))
        at++;
    return at == length && !scan_bits((ScanBlock)(bits < 0));
}

/* Most text is ASCII, in which a word stands as it is spelt or not at all. */
bool phrase_is_in(const Phrase *phrase, const char *text, size_t length)
{
    const char *found = phrase_seek_word(phrase_word(phrase, 0), text, text + length);
    TextRange hit = {.end = found ? (size_t)(found - text) : length};
    while (found && hit.end > 0 && text[hit.end - 1] != ' ')
        hit.end--;
    if (found && phrase_find(phrase, text, length, &hit))
        return true;
    return !is_ascii(text, length) && phrase_find(phrase, text, length, &(TextRange){0});
}
