/* The one rule for what a word is, shared by the index, queries and highlighting.
 * A word is a run of letters and digits, folded to lower case without accents. A Greek letter is
 * a word of its own and reads as its name; so is a symbol, or a character of a script without
 * spaces. */
#pragma once

#include "refdesk/base/text.h"
#include "refdesk/input/scan.h"

/* Only this many bytes of a word count. */
constexpr size_t WORD_LIMIT = 64;

typedef struct {
    char text[WORD_LIMIT + 32]; /* padded with NULs to a multiple of 16 */
    size_t length;
    TextRange range;
    bool single; /* it is one character that stands alone */
} Word;

/* Reads the first word of clean text that starts at or after `word->range.end`, so a Word that
 * starts all zero walks through the text. */
[[nodiscard]] bool word_next(const char *text, size_t length, Word *word);

static inline bool word_text_has_tex(const char *text, size_t length)
{
    return memchr(text, '$', length) || memchr(text, '\\', length);
}

/* Clean text as its reader sees it, with its TeX rendered: itself, or the scratch. */
const char *word_shown_text(const char *text, size_t *length, GString *scratch);

/* Appends the shown text with its letters folded as words are, for sorting and comparing. */
void word_append_folded(GString *out, const char *text, size_t length);
/* True where folding would change no more than the case, whatever text follows. */
bool word_text_is_plain(const char *text, size_t length);

/* All ones for each ASCII letter or digit. Bit 5 is set in digits and in lower case alike. */
static inline ScanBlock word_ascii_bytes(ScanBlock block)
{
    const ScanBlock lower = block | 0x20;
    return (ScanBlock)(((lower >= 'a') & (lower <= 'z')) | ((block >= '0') & (block <= '9')));
}

/* With zeros from `length` on. */
static inline ScanBlock word_cut_block(ScanBlock block, int length)
{
    const ScanBlock positions = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return block & (ScanBlock)(positions < (signed char)length);
}
