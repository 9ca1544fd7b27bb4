/* One line of a report, and what its shape says. Ranges are offsets into the whole text. */
#pragma once

#include "refdesk/base/text.h"

typedef struct {
    const char *bytes; /* any bytes, followed by a NUL */
    size_t length;
} ReportText;

typedef struct {
    size_t start;
    TextRange words; /* without the space around them; empty for a blank line */
    size_t next;     /* where the next line starts */
    int indent;
} ReportLine;

/* What starts an item of a list: "-", "2.", "(b)", "W1:", "Comment 3:". */
typedef struct {
    TextRange range; /* with the space after it; empty where there is none */
    unsigned style;  /* equal for the items of one list */
    int number;      /* 0 for a bullet */
    char letter;     /* in capitals, of a word or letter before the number; or 0 */
    char bracket;    /* that opens it; or 0 */
} ListMarker;

constexpr int MARKER_DRESS_SHIFT = 28; /* its Dress is part of its style */

/* How a heading is set. From DRESS_CAPITALS on, reviewers also use it for a comment's title. */
typedef enum {
    DRESS_NONE,
    DRESS_HASHES, /* and the next five values, for up to six of them */
    DRESS_FRAMED = DRESS_HASHES + 6,
    DRESS_UNDERLINED,
    DRESS_CAPITALS,
    DRESS_BOLD,
    DRESS_PLAIN,
    DRESS_RUN_IN,
} Dress;

/* Past the end of the text it gives a blank line. */
ReportLine line_at(ReportText text, size_t start);
bool line_is_blank(const ReportLine *line);
/* Dashes, stars or the like and nothing else, or HTML that shows nothing. */
bool line_is_rule(ReportText text, const ReportLine *line);
/* Its last character, closing quotation marks, brackets and emphasis aside. */
char line_ending(ReportText text, TextRange words);

ListMarker line_marker(ReportText text, TextRange words);
/* Narrows `words` to those within hashes, a frame or emphasis that spans them all. */
Dress line_undress(ReportText text, TextRange *words);
/* Reads "Name: value" and "**Name** value". The value may be empty. */
bool line_split_label(ReportText text, TextRange words, TextRange *name, TextRange *value);

/* Takes the given characters off both ends. */
TextRange line_trim(ReportText text, TextRange range, const char *characters);
/* Whatever its case. */
bool line_starts_with(ReportText text, TextRange range, const char *prefix);

/* g_ascii_tolower, without the call. */
static inline char ascii_lower(char character)
{
    return g_ascii_isupper(character) ? (char)(character | 0x20) : character;
}

static inline size_t range_length(TextRange range)
{
    return range.end - range.start;
}
