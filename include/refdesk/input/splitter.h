/* Finds the reviews in a source: alone, in lines, run together, in arrays or inside wrappers.
 * Between reviews it tracks only brackets, so a Cursor is all it takes to resume. After damage it
 * goes on at the next object that stands where a record would, or that is plainly a review. */
#pragma once

#include "refdesk/input/window.h"

constexpr size_t RECORD_SIZE_LIMIT = 32 << 20;
constexpr size_t REPORT_SIZE_LIMIT = 8 << 20;

typedef enum {
    OBJECT_RECORD,
    OBJECT_WRAPPER, /* has reviews inside */
    OBJECT_OTHER,
    OBJECT_DAMAGED,
    OBJECT_SHORT, /* runs past the end of the bytes */
} ObjectKind;

typedef struct {
    ObjectKind kind;
    size_t length;     /* up to its end or its fault */
    const char *cause; /* of damage; a constant */
    bool identified;   /* has an id and a review's members, as no part of a review does */
    bool has_signs;    /* a review's members stand somewhere in it */
    bool wraps;        /* seems a wrapper so far, which counts where the source ends inside it */
    bool is_heading;   /* it names the paper of the records that follow */
    size_t lines;      /* newlines within `length` */
    size_t line_start; /* just after the last of them */
} Object;

/* Knows records, as the splitter does not. SCAN_PADDING zero bytes follow `length`. */
typedef struct {
    Object (*object)(void *data, const char *bytes, size_t length);
    /* True where a whole source that is not JSON is one record. */
    bool (*text)(void *data, const char *bytes, size_t length, bool named);
    void *data;
} Judge;

/* Lines and columns count newlines and bytes from wherever splitting began. */
typedef struct {
    uint64_t offset;
    uint64_t line;
    uint64_t column;
} Spot;

typedef struct {
    Spot spot;
    uint32_t nesting;  /* a 1, then a bit for each open bracket, set for an object */
    uint32_t reviewed; /* 1 once a review has been met */
} Cursor;

constexpr Cursor CURSOR_START = {.nesting = 1};

typedef enum { PIECE_RECORD, PIECE_PROBLEM, PIECE_END } PieceKind;

/* Borrowed until the next piece. A record is what the judge saw last. */
typedef struct {
    PieceKind kind;
    Spot spot;
    const char *bytes;
    size_t length;
    const char *cause;
    bool failure;    /* the problem is more than a notice */
    bool whole_file; /* it has no spot */
} Piece;

/* Starts all zero, apart from the judge and what the window's owner may set. */
typedef struct {
    Judge judge;
    Window window;
    Cursor cursor;
    uint64_t gaps; /* a splitter_fold of every byte outside the reviews; the owner may reset it */
    bool settled;  /* only closing brackets and white space have followed the last review */

    Source *source;
    const char *first_complaint;
    uint64_t last_review;
    size_t last_length;      /* of that review */
    uint64_t indent;         /* of the damaged record being skipped */
    uint64_t complaints;     /* since the last review */
    uint64_t hopeless_until; /* no review starts before this */
    bool recovering;
    bool finished;
} Splitter;

void splitter_start(Splitter *splitter, Source *source, Cursor cursor);
void splitter_clear(Splitter *splitter);
Piece splitter_next(Splitter *splitter);

/* Starts after the first review that begins in [from, stop), which is a guess: that object may
 * be part of another, and `nesting` may be wrong. False where there is none. */
bool splitter_guess(Splitter *splitter, Source *source, uint64_t from, uint64_t stop,
                    uint32_t nesting);

void spot_advance(Spot *spot, const char *bytes, size_t length);
uint64_t splitter_fold(uint64_t gaps, const char *bytes, size_t length);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Splitter, splitter_clear)
