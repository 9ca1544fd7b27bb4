/* One or more words in sequence, as index/word.h defines words. */
#pragma once

#include "refdesk/index/word.h"

typedef struct {
    GArray *words; /* Word; empty where the text had none */
    bool prefix;   /* the last may be only the start of a word */
} Phrase;

/* Unless `whole`, a word that ends the text may be the start of a longer one. */
Phrase phrase_new(const char *text, bool whole);
void phrase_clear(Phrase *phrase);

static inline const Word *phrase_word(const Phrase *phrase, guint position)
{
    return &g_array_index(phrase->words, Word, position);
}

/* Finds the first occurrence in clean text that starts at or after `hit->end`. */
bool phrase_find(const Phrase *phrase, const char *text, size_t length, TextRange *hit);
bool phrase_is_in(const Phrase *phrase, const char *text, size_t length) __attribute__((nonnull));

/* The first spot in `text` that may be an ASCII word's bytes, in either case; else nullptr. */
const char *phrase_seek_word(const Word *word, const char *text, const char *end);
