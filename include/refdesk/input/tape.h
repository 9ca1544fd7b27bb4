/* One JSON value, checked, as a flat list of nodes in the order of the text: a node's descendants
 * follow it directly. Nothing is copied, so nodes last as long as the text, and until the tape's
 * next reading. Every function on nodes takes nullptr, and nodes of the wrong kind. */
#pragma once

#include "refdesk/input/scan.h"

constexpr size_t TAPE_NODE_LIMIT = 250000;

typedef enum : uint8_t {
    TAPE_NULL, /* also NaN and Infinity */
    TAPE_BOOLEAN,
    TAPE_NUMBER,
    TAPE_STRING,
    TAPE_ARRAY,
    TAPE_OBJECT,
} TapeKind;

typedef struct {
    const char *bytes; /* as written, with quotes or brackets */
    const char *key;   /* as written, without quotes; nullptr for an item of an array */
    uint32_t length;
    uint32_t key_length;
    uint32_t span; /* it and its descendants */
    TapeKind kind;
    bool has_escapes;
    bool key_has_escapes;
    bool withheld; /* see record/confidential.h */
} TapeNode;

/* Starts all zero. */
typedef struct {
    TapeNode *nodes;
    size_t count; /* past TAPE_NODE_LIMIT the rest is checked, and the nodes are of no use */
    size_t room;
    TokenScan scan;
    size_t length;     /* up to the value's end or its fault */
    size_t lines;      /* newlines within `length` */
    size_t line_start; /* just after the last of them */
} Tape;

/* Reads the value that `bytes` starts with. SCAN_PADDING zeros follow `length`. After a fault,
 * `scan.cause` tells it, and the nodes have the keys and kinds of what came before. */
[[nodiscard]] bool tape_read(Tape *tape, const char *bytes, size_t length);
void tape_clear(Tape *tape);

static inline bool tape_is(const TapeNode *node, TapeKind kind)
{
    return node && node->kind == kind;
}

/* for (const TapeNode *each = tape_first(list); each; each = tape_next(list, each)) */
static inline const TapeNode *tape_first(const TapeNode *parent)
{
    return parent && parent->span > 1 ? parent + 1 : nullptr;
}

static inline const TapeNode *tape_next(const TapeNode *parent, const TapeNode *child)
{
    return child + child->span < parent + parent->span ? child + child->span : nullptr;
}

/* Of members with one key, the last. */
const TapeNode *tape_member(const TapeNode *object, const char *key);
/* The first value at a path such as "reviews.*.comments", where * is any item or member. */
const TapeNode *tape_at(const TapeNode *node, const char *path);
/* Adds every value (const TapeNode *) at the keys, positions and stars of json_path_steps. */
void tape_collect(const TapeNode *node, char *const *steps, GPtrArray *found);

bool tape_has_key(const TapeNode *node, const char *key);
/* Appends a member's key with its escapes resolved. Not cleaned. */
void tape_append_key(GString *out, const TapeNode *node);
/* The same as a clean line. The caller frees it. */
char *tape_key(const TapeNode *node);

/* A string with its escapes resolved, or a number or boolean as written; nullptr for any other
 * node. It is not cleaned, need not end in NUL, and is borrowed from the text or from `scratch`. */
const char *tape_scalar(const TapeNode *node, GString *scratch, size_t *length);
/* Appends the same. False where there is none. */
bool tape_append_scalar(GString *out, const TapeNode *node);
/* The same as clean, trimmed text, which the caller frees; "" where there is none. */
char *tape_text(const TapeNode *node);
/* A finite number, written as one or as a string; NAN otherwise. */
double tape_number(const TapeNode *node);

/* Appends valid JSON on one line, as json_append does. Unless `confidential`, a withheld member is
 * left out, and a withheld item is null. */
void tape_append_json(GString *out, const TapeNode *node, bool confidential);
/* The same after its key and a colon. */
void tape_append_member(GString *out, const TapeNode *member, bool confidential);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tape, tape_clear)
