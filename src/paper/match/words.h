/* Text as a row of words, and as their letters with nothing between. Case, accents, hyphens, marks
 * and the spelling of formulae are folded away, so a paper and a quotation of it come out alike. */
#pragma once

#include "refdesk/base/text.h"

#include <stdint.h>

typedef struct {
    uint32_t block;
    uint32_t start; /* bytes of the text; a formula's words all have the formula's */
    uint32_t end;
    uint32_t letter;   /* the first of its letters */
    uint32_t spelling; /* a hash; 0.50 and .5 have the same */
    uint32_t stem;     /* a hash that its other forms share; 0 for words such as "the" */
    uint32_t sentence;
    uint8_t piece; /* changes at each ellipsis */
    bool is_name;  /* it has a capital that no sentence gives it */
    bool is_number;
    bool is_loose; /* in a formula or in square brackets, where a quotation need not be exact */
} PaperWord;

typedef struct {
    GString *letters; /* a byte for each */
    GArray *list;     /* Word */
} Words;

Words words_new(void);
void words_clear(Words *words);
void words_add(Words *words, const char *text, size_t length, guint block);

static inline const PaperWord *word_at(const Words *words, size_t position)
{
    return &g_array_index(words->list, PaperWord, position);
}

static inline size_t word_length(const Words *words, size_t position)
{
    const bool is_last = position + 1 == words->list->len;
    return (is_last ? words->letters->len : word_at(words, position + 1)->letter) -
           word_at(words, position)->letter;
}

/* The position of the word that has this letter. */
size_t word_with_letter(const Words *words, size_t letter);
/* True for the words that referees use of any paper: "authors", "unclear". */
bool word_is_jargon(const PaperWord *word);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Words, words_clear)
