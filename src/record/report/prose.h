/* Splits a referee's prose into comments, major and minor, and the sections around them.
 * Nothing is lost but list markers, rules, a tool's own labels and the headings over comments. */
#pragma once

#include "refdesk/base/text.h"
#include "topic.h"

typedef enum { PROSE_TEXT, PROSE_MAJOR, PROSE_MINOR, PROSE_CONFIDENTIAL } ProseKind;

/* Chunks [first, end) of the prose. */
typedef struct {
    guint first;
    guint end;
} ChunkRun;

/* Ranges are bytes of the text, and empty where there is no such thing. */
typedef struct {
    ProseKind kind;
    Topic topic;
    TextRange whole;   /* of confidential text, with its heading */
    TextRange heading; /* of its section */
    TextRange title;   /* of a comment, or of the group that it is in */
    TextRange marker;  /* the reviewer's own "W2" or "3." */
    int number;        /* in that marker where it is a bare number, else 0 */
    ChunkRun quotation;
    ChunkRun body;
    bool is_item; /* the body starts with the marker */
} ProsePart;

/* Starts all zero, and may be used for one text after another. */
typedef struct {
    const char *text; /* borrowed */
    size_t length;
    GArray *chunks;
    GArray *parts; /* ProsePart, in the text's order */
} Prose;

/* `text` is any bytes, followed by a NUL, and stands under `topic`. Comments of no stated weight
 * are major, unless the review `lists_weaknesses` elsewhere or does so in this text. */
void prose_split(Prose *prose, const char *text, size_t length, Topic topic, bool lists_weaknesses);
void prose_clear(Prose *prose);

/* These append Markdown, not cleaned, with each paragraph on one line. */
void prose_append_body(GString *out, const Prose *prose, const ProsePart *part);
void prose_append_quotation(GString *out, const Prose *prose, const ProsePart *part);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Prose, prose_clear)
