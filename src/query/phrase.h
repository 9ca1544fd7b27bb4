/* One or more words in sequence, as index/word.h defines words. */
#pragma once

#include "refdesk/index/word.h"

typedef struct {
    GArray *words;   /* Word; empty where the text had none */
    bool open_start; /* the first may be only the end of a word */
    bool open_end;   /* the last may be only the start of one */
} Phrase;

/* A * opens either end. Unless `whole`, so does a word that ends the text. */
Phrase phrase_new(const char *typed, bool whole);
void phrase_clear(Phrase *phrase);

static inline const Word *phrase_word(const Phrase *phrase, guint position)
{
    return &g_array_index(phrase->words, Word, position);
}

/* Whether a folded word can stand at this position. */
bool phrase_accepts(const Phrase *phrase, guint position, const char *word, size_t length);

/* Finds the first occurrence in text as it is shown that starts at or after `hit->end`. */
[[nodiscard]] bool phrase_find(const Phrase *phrase, const char *text, size_t length,
                               TextRange *hit);
/* Looks in clean text as its reader would see it. */
bool phrase_is_in(const Phrase *phrase, const char *text, size_t length);
