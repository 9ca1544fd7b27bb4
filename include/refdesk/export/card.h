/* What names a paper in a bibliography, a digest or a list of contents. */
#pragma once

#include "refdesk/base/arxiv_id.h"
#include "refdesk/index/index.h"
#include "refdesk/marks/marks.h"

/* Owns its strings, which are clean lines that may hold TeX, and "" where there is nothing. */
typedef struct {
    Row row;
    ArxivId arxiv; /* with the reviewed version; its text is "" for a paper that is not there */
    char *key;     /* what its marks are kept under */
    char *title;
    char **authors;
    char *category;
    char *venue;
    char *format; /* of its review */
    char *summary;
    const PaperMarks *marks; /* borrowed */
} PaperCard;

void card_clear(PaperCard *card);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PaperCard, card_clear)

/* The caller frees these. "arXiv:2412.05717v1", else the key. */
char *card_name(const PaperCard *card);
/* The title, else the summary, else the arXiv id, as a reader sees it. */
char *card_heading(const PaperCard *card);
/* The paper's page on the web and its review's; nullptr where there is none. */
char *card_address(const PaperCard *card);
char *card_review_address(const PaperCard *card);

bool card_is_from_pith(const PaperCard *card);

/* 0 where it is not known. */
int card_year(const PaperCard *card);
