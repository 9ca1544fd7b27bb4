#include "phrase.h"

Phrase phrase_new(const char *typed, bool whole)
{
    Phrase phrase = {.words = g_array_new(FALSE, FALSE, sizeof(Word))};
    g_autoptr(GString) scratch = g_string_new(nullptr);
    size_t length = strlen(typed);
    const char *text = word_shown_text(typed, &length, scratch);
    for (Word word = {}; word_next(text, length, &word);) {
        phrase.open_start |= *text == '*' && word.range.start == 1 && !word.single;
        g_array_append_val(phrase.words, word);
        phrase.open_end = !word.single && (strcmp(text + word.range.end, "*") == 0 ||
                                           (!whole && word.range.end == length));
    }
    return phrase;
}

void phrase_clear(Phrase *phrase)
{
    g_clear_pointer(&phrase->words, g_array_unref);
}

bool phrase_accepts(const Phrase *phrase, guint position, const char *word, size_t length)
{
    const Word *wanted = phrase_word(phrase, position);
    if (length < wanted->length)
        return false;
    const size_t spare = length - wanted->length;
    const size_t last = phrase->open_start && position == 0 ? spare : 0;
    for (size_t at = phrase->open_end && position + 1 == phrase->words->len ? 0 : spare; at <= last;
         at++) {
        if (word[at] == wanted->text[0] && memcmp(word + at, wanted->text, wanted->length) == 0)
            return true;
    }
    return false;
}

/* The first spot from `at` on that may lie in the word: ASCII stands as it is spelt, in either
 * case, and anything else has to be folded to tell. */
static size_t seek_word(const Word *word, const char *text, size_t at, size_t length)
{
    const size_t last = word->length - 1;
    for (; at < length; at += sizeof(ScanBlock)) {
        const ScanBlock first = scan_block_within(text, at, length);
        const ScanBlock middle = scan_block_within(text, MIN(at + last / 2, length), length);
        const ScanBlock end = scan_block_within(text, MIN(at + last, length), length);
        const unsigned bits =
            scan_bits((ScanBlock)((((first | 0x20) == (signed char)word->text[0]) &
                                   ((middle | 0x20) == (signed char)word->text[last / 2]) &
                                   ((end | 0x20) == (signed char)word->text[last])) |
                                  (first < 0)));
        if (bits)
            return at + (size_t)__builtin_ctz(bits);
    }
    return length;
}

bool phrase_find(const Phrase *phrase, const char *text, size_t length, TextRange *hit)
{
    Word first = {.range.end = hit->end};
    for (size_t at;
         (at = seek_word(phrase_word(phrase, 0), text, first.range.end, length)) < length;) {
        while (at > first.range.end && (g_ascii_isalnum(text[at - 1]) || text[at - 1] & 0x80))
            at--;
        first.range.end = at;
        if (!word_next(text, length, &first))
            return false;
        if (!phrase_accepts(phrase, 0, first.text, first.length))
            continue;
        Word word = first;
        guint matched = 1;
        while (matched < phrase->words->len && word_next(text, length, &word) &&
               phrase_accepts(phrase, matched, word.text, word.length))
            matched++;
        if (matched == phrase->words->len) {
            *hit = (TextRange){first.range.start, word.range.end};
            return true;
        }
    }
    return false;
}

bool phrase_is_in(const Phrase *phrase, const char *text, size_t length)
{
    g_autoptr(GString) scratch = word_text_has_tex(text, length) ? g_string_new(nullptr) : nullptr;
    text = scratch ? word_shown_text(text, &length, scratch) : text;
    return phrase_find(phrase, text, length, &(TextRange){});
}
