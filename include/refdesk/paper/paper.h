/* A paper as text in reading order, with the spot where each place stands and, for a PDF, where
 * each part is printed. A Paper owns all that it points to, and does not change once loaded. */
#pragma once

#include "refdesk/base/stop.h"
#include "refdesk/base/text.h"
#include "refdesk/place/place.h"

#include <stdint.h>

/* A file past one of these is refused. */
#define PAPER_PAGE_LIMIT 2000
constexpr int PAPER_PDF_MEGABYTES = 200;
constexpr int PAPER_HTML_MEGABYTES = 50;
constexpr int PAPER_TEXT_MEGABYTES = 5;
constexpr int PAPER_LINE_LIMIT = 200000; /* of text */
constexpr int PAPER_TAG_LIMIT = 1000000; /* of HTML */
constexpr int PAPER_POPPLER_MEGABYTES = 2048;
constexpr int PAPER_SECONDS_PER_MEGABYTE = 10; /* for poppler, up to PAPER_SECONDS */
constexpr int PAPER_SECONDS = 60;
constexpr int PAPER_CACHE_MEGABYTES = 64;

/* In points from the top left of a page as pdftoppm and pdftotext see it: the media box, after
 * /Rotate. */
typedef struct {
    int page; /* counted from the file's first, which is 1; 0 where there is no box */
    float x;
    float y;
    float width;
    float height;
} PaperBox;

typedef enum : uint8_t {
    PAPER_HEADING,
    PAPER_PARAGRAPH, /* one reflowed line of any length */
    PAPER_CAPTION,
    PAPER_LINES, /* a table, display equation or listing, with its newlines and spacing */
} PaperBlockKind;

typedef struct {
    PaperBlockKind kind;
    bool is_equation; /* PAPER_LINES that are a display equation, with or without a number */
    bool is_unread;   /* it only says that its page's text cannot be read */
    int page;         /* where it starts, from 1 */
    char *text;       /* clean; formulae from HTML and Markdown are LaTeX between dollar signs */
    GArray *bold;     /* TextRange in the text of PAPER_LINES, in order; or nullptr */
    PaperBox box;     /* of PAPER_LINES and of an unread page */
} PaperBlock;

/* A table, figure, algorithm or listing. Its blocks are consecutive, and the caption is the first,
 * wherever it was printed. The anchor of its place is at the caption. A table that goes on in the
 * next column or page has a further block for each part there, outside `box` and with its own. */
typedef struct {
    PlaceKind kind;
    guint caption;
    guint end;     /* one past its last block; a figure has a body only where it holds sentences */
    PaperBox box;  /* caption and body, and nothing of its neighbours */
    PaperBox body; /* without the caption. Drawings are not seen, so it may have white margins. */
    int turn;      /* degrees clockwise that make it upright: 0, 90, 180 or 270 */
} PaperFloat;

/* A line as it is printed. It runs to the next one's offset, or to the end of its block. */
typedef struct {
    guint block;
    guint offset; /* in the block's text */
    int number;   /* in the margin, or counted on from there; 0 where lines have none */
    PaperBox box;
} PaperLine;

constexpr size_t PAPER_LABEL_SIZE = 12;

/* One page of a PDF. */
typedef struct {
    float width;
    float height;
    PaperBox visible;             /* the crop box */
    char label[PAPER_LABEL_SIZE]; /* its printed number, "217" or "iv"; "" for none */
    bool is_unread;               /* a scan, or fonts that do not say which letters they draw */
} PaperSheet;

typedef struct {
    Place place;
    guint block;
    int page;
    int level;   /* of a heading, from 1; 0 for anything else */
    char *label; /* as the paper numbers it: "II-B", "Table I", "(4)"; "" where it does not */
    char *title; /* the heading's, caption's or statement's words */
} PaperAnchor;

typedef struct {
    char *path;      /* of the file that was read */
    GArray *blocks;  /* PaperBlock */
    GArray *anchors; /* PaperAnchor, in reading order */
    GArray *floats;  /* PaperFloat, in reading order */
    GArray *lines;   /* PaperLine, by block and offset; empty unless it is a PDF */
    GArray *sheets;  /* PaperSheet for each page; empty unless it is a PDF */
    int pages;       /* 0 for a format without pages */
    int version;     /* the arXiv version that the text itself states, or 0 */
} Paper;

/* Blocks while it converts, and may run on any thread. The result is cached on disk.
 * `stop` may be nullptr. */
[[nodiscard]] Paper *paper_load(const char *path, const Stop *stop, GError **error);
/* Another reference, for any thread. paper_free releases one. */
[[nodiscard]] Paper *paper_ref(const Paper *paper);
void paper_free(Paper *paper);

static inline const PaperBlock *paper_block(const Paper *paper, guint block)
{
    return &g_array_index(paper->blocks, PaperBlock, block);
}

/* nullptr unless it is a page of a PDF. */
const PaperSheet *paper_sheet(const Paper *paper, int page);
/* Why the text of some page could not be read, as a sentence; nullptr where all of it was. */
const char *paper_why_unread(const Paper *paper);
/* The float that the block is part of, or nullptr. */
const PaperFloat *paper_float_at(const Paper *paper, guint block);
/* The block's text; for any part of a float, the caption and then the body. The caller frees it. */
char *paper_whole_text(const Paper *paper, guint block);
/* The float that the block is part of; else the block, as far as its first column holds it. */
PaperBox paper_whole_box(const Paper *paper, guint block);

/* The block's lines, `count` of them. */
const PaperLine *paper_lines_of(const Paper *paper, guint block, guint *count);
/* The line that holds a byte of the block's text; nullptr where the block has no lines. */
const PaperLine *paper_line_at(const Paper *paper, guint block, size_t offset);
/* The page on which that byte is printed. */
int paper_page_at(const Paper *paper, guint block, size_t offset);
/* Appends a PaperBox for each line that the words touch, narrowed to about their part of it. */
void paper_boxes_of(const Paper *paper, guint block, TextRange words, GArray *boxes);
/* The line with this number in the margin, on `page` or, given 0, anywhere. nullptr where there is
 * none, or where numbers restart on each page and no page is given. */
const PaperLine *paper_numbered_line(const Paper *paper, int number, int page);
bool paper_has_line_numbers(const Paper *paper);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Paper, paper_free)
