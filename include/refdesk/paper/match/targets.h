/* Where a review leads in its paper, and whether what it says of the paper is there. Jumps, the
 * margin, the cards, `verify` and the exports all use this one list. */
#pragma once

#include "refdesk/paper/locate.h"
#include "refdesk/paper/match/concordance.h"
#include "refdesk/place/mention.h"

typedef enum : uint8_t { HOW_PLACE, HOW_LINE, HOW_QUOTE, HOW_NUMBER, HOW_LIKELY } TargetHow;

/* Only FINDING_UNFOUND counts against a review. */
typedef enum : uint8_t {
    FINDING_UNCHECKED, /* there is no paper, or it has no numbering of this kind to check by */
    FINDING_FOUND,
    FINDING_REWORDED, /* a quotation that the paper has in slightly other words */
    FINDING_UNFOUND,
    FINDING_EXCUSED,       /* not there, but a referee may have suggested or computed it */
    FINDING_UNREAD,        /* it may stand in a part of the paper that could not be read */
    FINDING_NOT_ATTACHED,  /* it is in a supplement or appendix, and the file has none */
    FINDING_OTHER_VERSION, /* not there, but the file is not the version that was reviewed */
} Finding;

typedef struct {
    Mention mention; /* the words are empty for HOW_LIKELY, and the place for all but HOW_PLACE */
    TargetHow how;
    Finding finding;
    PaperSpot spot;
    int comment; /* as target_comment_of */
    int rank;    /* among those of its comment, or else of its passage: lower is better */
} Target;

/* The comment that a passage is part of, or -1. The critique counts as the comment after the last.
 */
int target_comment_of(const Review *review, const Passage *passage);

/* Every Target of a review, by passage and then by position; a comment's likely paragraphs stand
 * last. Without a concordance they are the review's mentions. They borrow from the paper. */
[[nodiscard]] GArray *targets_of_review(const Review *review, const Concordance *concordance);

/* The same for the clean text of one comment, which is comment 0 and passage 0. */
[[nodiscard]] GArray *targets_of_text(const char *text, const Concordance *concordance);

/* The positions (int) of a comment's targets that lead into the paper, best first, each spot
 * once. Enter follows the first. Without a paper they are its places. */
[[nodiscard]] GArray *targets_ranked(const GArray *targets, int comment);

/* "place", "line", "quote", "number" or "likely". */
const char *target_how_name(TargetHow how);
/* The target's words in `text`, its passage: a place made whole, a quotation without its marks. */
[[nodiscard]] char *target_wording(const char *text, const Target *target);
/* "Table II", "lines 12-15", "“the words…”", "22.9%", "Likely paragraph". The caller frees it. */
[[nodiscard]] char *target_name(const Review *review, const Target *target);
/* "not found in the paper", or why that is not said; nullptr where there is nothing to say. */
const char *finding_words(Finding finding);
