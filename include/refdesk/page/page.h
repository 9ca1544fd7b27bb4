/* A page is clean text with blocks, styled spans and links laid over it. Each of the three is in
 * the text's order without overlap. Positions are byte offsets, so they hold at any width.
 * A newline stands between blocks, and a second one before a block that has a gap. */
#pragma once

#include "refdesk/maths/maths.h"
#include "refdesk/page/theme.h"
#include "refdesk/paper/picture/clipping.h"
#include "refdesk/place/place.h"

typedef enum {
    BLOCK_TITLE,
    BLOCK_HEADING,
    BLOCK_TEXT,
    BLOCK_ITEM, /* drawn after a bullet */
    BLOCK_QUOTE,
    BLOCK_LINES, /* its spacing matters, and it may be wider than prose */
} BlockKind;

typedef struct {
    TextRange range;
    BlockKind kind;
    bool gap;
    bool unbroken; /* a table: its lines are never wrapped, so a pane may have to pan */
    bool clipped;  /* it has one line, which ends in an ellipsis where more would follow */
    int indent;
    int hang;     /* further indent of the lines after the first */
    int passage;  /* the review's passage that it shows, or -1 */
    int comment;  /* the comment that it belongs to, or -1 */
    int clipping; /* the one that stands in place of its text, or -1 */
} Block;

typedef struct {
    TextRange range;
    Style style;
} Span;

typedef enum {
    LINK_PLACE,   /* `value` is the mention, or -1 for the place's own entry */
    LINK_PASSAGE, /* to the mention `value` */
    LINK_COMMENT, /* to the comment `value` */
    LINK_MARGIN,  /* has no text; to what the review says of the paper's block `value` */
    LINK_PAPER,   /* from the paper to its own place */
    LINK_FOLD,    /* shows or hides the confidential remarks */
    LINK_OTHER_REVIEW,
    LINK_CHOICE, /* a menu's entry number `value` */
} LinkKind;

typedef struct {
    TextRange range;
    LinkKind kind;
    int value;
    Place place;
} Link;

/* A few characters in the margin. */
typedef struct {
    TextRange range; /* empty */
    char text[8];
} Note;

typedef struct {
    GString *text;
    GArray *blocks;
    GArray *spans;
    GArray *links;
    bool is_menu;    /* up and down move between its links */
    bool has_margin; /* for LINK_MARGIN */
    /* Each of these is nullptr until it has an item. */
    GArray *clippings;
    GArray *numbers; /* Note: a printed line's number, where that line starts */
    GArray *notes;   /* Note: those at one spot run down the margin, beginning with its link's */
} Page;

Page *page_new(void);
void page_free(Page *page);

/* Starts a block, which takes all text up to the next. The pointer lasts until then too. */
Block *page_block(Page *page, BlockKind kind, bool gap);

/* These take clean text. A negative length means up to the first NUL. */
void page_add(Page *page, Style style, const char *text, gssize length);
void page_addf(Page *page, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);
void page_add_formula(Page *page, Style style, const char *text, const Formula *formula);
/* With `maths`, formulae are rendered. */
void page_add_prose(Page *page, Style style, const char *text, size_t length, bool maths);
/* Adds spaces until the block is this wide, and at least one. */
void page_pad(Page *page, int column);

/* A whole block with a gap before it. */
void page_heading(Page *page, const char *text);
void page_paragraph(Page *page, const char *text);

/* Makes the text from `start` to the page's end a link. `place` may be nullptr. */
void page_link(Page *page, size_t start, LinkKind kind, int value, const Place *place);

/* Lets a picture stand for the last block. */
void page_add_clipping(Page *page, const Clipping *clipping);
/* `notes` is the page's notes or its numbers. */
void page_add_note(GArray **notes, size_t offset, const char *text);

/* nullptr where the block has none. */
const Clipping *page_clipping_of(const Page *page, const Block *block);
const Block *page_block_of(const Page *page, guint index);
/* nullptr for an index out of range. */
const Link *page_link_of(const Page *page, int index);

/* In an array whose items begin with a TextRange and are in order: the first that ends after
 * `offset` or is empty and at it. The array's length where there is none. */
guint ranges_search(GArray *items, size_t offset);

/* Whether any of such items, which may be nullptr, shares a byte with the range. */
bool ranges_touch(GArray *items, TextRange range);

/* Shortens `run` to lie wholly inside or outside `layer`, which ends after the run starts.
 * True where it is inside. */
bool range_clip(TextRange *run, const TextRange *layer);

/* A stretch of text with one style, in at most one link. */
typedef struct {
    TextRange range;
    Style style;
    int link; /* or -1 */
} PageRun;

/* The run that starts at `start` and ends no later than `end`. */
PageRun page_run(const Page *page, size_t start, size_t end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Page, page_free)
