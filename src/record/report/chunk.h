/* A report's lines, gathered into paragraphs, items and headings, whether its writer broke lines
 * at a fixed width, at each paragraph or not at all. */
#pragma once

#include "line.h"
#include "topic.h"

typedef enum : uint8_t {
    CHUNK_TEXT,
    CHUNK_ITEM,
    CHUNK_HEADING,
    CHUNK_QUOTE,
    CHUNK_FIXED, /* code, a table or a displayed formula, whose lines stay as they are */
    CHUNK_LABEL, /* TOPIC_LABEL, with any short value */
} ChunkKind;

typedef struct {
    TextRange whole;
    TextRange name;    /* of a heading, or the title of an item that is set as one; else empty */
    ListMarker marker; /* of an item */
    ChunkKind kind;
    Topic topic; /* of a heading, of the words that start an item, or of a label's value */
    Dress dress;
    int indent;
    bool gap;        /* a blank line stands before it */
    uint32_t senses; /* of a heading */
} Chunk;

/* Appends each Chunk, in order. */
void chunks_read(ReportText text, GArray *chunks);

/* Appends chunks [first, end) as Markdown with a paragraph on each line. `bare` leaves out the
 * first one's marker, or the marks of a quotation. */
void chunks_append(GString *out, ReportText text, const Chunk *first, const Chunk *end, bool bare);
