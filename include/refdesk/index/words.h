/* Reads one part of the word index (see index_words): its terms in order, each with its postings.
 * A posting is entry * PART_COUNT + Part, where an entry is a position in IndexWords.rows.
 * A cursor borrows its block, and may be used on any thread. */
#pragma once

#include "refdesk/index/index.h"

/* A term that is not a word starts with one of these. Words lie between the last two. */
enum : guchar {
    TERM_OF_TOPICS = 1,      /* the one term that index/topic.h reads */
    TERM_OF_PREFIX = 2,      /* all the words that start so, where those have many postings */
    TERM_OF_PLACE = 3,       /* a place's key */
    TERM_OF_FOLLOWERS = 255, /* a common word, for word_cursor_followed_by */
};

constexpr size_t TERM_SIZE = 128;

typedef struct {
    char term[TERM_SIZE];
    size_t length;
    uint32_t count;  /* of its postings */
    uint32_t common; /* its number among the part's common words, in order from 1; or 0 */
    bool damaged;    /* the cursor has ended early; see index_distrust_words */

    /* For the cursor alone. */
    const struct WordsHead *head;
    uint32_t next_page;
    const uint8_t *at;
    const uint8_t *page_end;
    const uint8_t *list;
} WordCursor;

/* It stands before the first term. */
WordCursor word_cursor_new(GBytes *block);

/* Each moves to a term, and gives false where there is none: to the next, */
[[nodiscard]] bool word_cursor_next(WordCursor *cursor);
/* to the first that is not below `term`, which is quickest in rising order, */
[[nodiscard]] bool word_cursor_seek(WordCursor *cursor, const char *term);
/* to the one that is `text` after `mark`, or after nothing for 0, */
[[nodiscard]] bool word_cursor_find(WordCursor *cursor, guchar mark, const char *text);
/* and to the first word and the next word. */
[[nodiscard]] bool word_cursor_first_word(WordCursor *cursor);
[[nodiscard]] bool word_cursor_next_word(WordCursor *cursor);

/* Sets in parts[entry] a bit for each Part that has the term. */
void word_cursor_add_parts(const WordCursor *cursor, uint8_t *parts);
/* At a TERM_OF_FOLLOWERS: sets found[entry] to 1 where, within a passage, its word is followed by
 * a common word whose number is from `low` to `high`. */
void word_cursor_followed_by(const WordCursor *cursor, uint32_t low, uint32_t high, uint8_t *found);
