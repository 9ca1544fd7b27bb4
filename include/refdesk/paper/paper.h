/* A paper as text in reading order, with the spot where each place stands. */
#pragma once

#include "refdesk/base/text.h"
#include "refdesk/place/place.h"

#include "refdesk/base/stop.h"

/* A file past one of these is refused. */
#define PAPER_PAGE_LIMIT 2000
enum {
    PAPER_PDF_MEGABYTES = 200,
    PAPER_HTML_MEGABYTES = 50,
    PAPER_TEXT_MEGABYTES = 5,
    PAPER_LINE_LIMIT = 200000, /* of text */
    PAPER_TAG_LIMIT = 1000000, /* of HTML */
    PAPER_SECONDS = 60,        /* for poppler */
    PAPER_CACHE_MEGABYTES = 64,
};

typedef enum {
    PAPER_HEADING,
    PAPER_PARAGRAPH, /* one reflowed line of any length */
    PAPER_CAPTION,
    PAPER_LINES, /* a table, display equation or listing, with its newlines and spacing */
} PaperBlockKind;

typedef struct {
    PaperBlockKind kind;
    int page;   /* where it starts, from 1 */
    char *text; /* clean; formulae from HTML and Markdown are LaTeX between dollar signs */
} PaperBlock;

typedef struct {
    Place place;
    guint block;
    int page;
    int level;   /* of a heading, from 1; 0 for anything else */
    char *label; /* as the paper numbers it: "II-B", "Table I", "(4)"; "" where it does not */
    char *title; /* the heading's, caption's or statement's words */
} PaperAnchor;

typedef struct {
    GArray *blocks;  /* PaperBlock */
    GArray *anchors; /* PaperAnchor, in reading order */
    int pages;       /* 0 for a format without pages */
    int version;     /* the arXiv version that the text itself states, or 0 */
} Paper;

/* Blocks while it converts, and may run on any thread. The result is cached on disk.
 * `stop` may be nullptr. */
Paper *paper_load(const char *path, const Stop *stop, GError **error);
void paper_free(Paper *paper);

typedef struct {
    const PaperAnchor *anchor; /* borrowed; valid where `found` or `enclosing` is set */
    guint block;
    int page;
    bool found;
    bool enclosing; /* the paper lacks the place, and this is the section that would hold it */
} PaperTarget;

/* `anchor` is nullptr for a page, which is found as its first block. */
PaperTarget paper_locate(const Paper *paper, const Place *place);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Paper, paper_free)
