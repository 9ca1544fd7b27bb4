/* The second stage of reading JSON: follows the grammar between strings, and crosses each string
 * in one step, by its marks. */
#include "refdesk/input/tape.h"

#include "refdesk/base/json.h"
#include "refdesk/input/marker.h"

/* Marking runs ahead by a stretch that starts small, since most values end within it. */
constexpr size_t FIRST_STRETCH = 512;

typedef struct {
    const char *origin; /* of the offsets */
    const uint16_t *next;
    const uint16_t *end;
} MarkRun;

typedef struct {
    Marker *marker;
    const char *unmarked;
    const char *limit;
    size_t stretch;
    uint16_t offsets[MARKER_LIMIT + MARKER_BLOCK];
} Marking;

/* The NUL at the text's end is a mark, and ends the reading, so there is always another. */
static MarkRun mark_more(Marking *marking)
{
    for (;;) {
        const char *origin = marking->unmarked;
        const size_t left = (size_t)(marking->limit - origin) / MARKER_BLOCK * MARKER_BLOCK;
        const size_t size = MIN(marking->stretch, left);
        const size_t count = marking->marker(origin, size, marking->offsets);
        marking->unmarked += size;
        marking->stretch = MIN(2 * marking->stretch, MARKER_LIMIT);
        if (count)
            return (MarkRun){origin, marking->offsets, marking->offsets + count};
    }
}

typedef struct {
    MarkRun marks;
    const char *end; /* of the string; nullptr after a fault */
    bool has_escapes;
} Crossing;

[[gnu::noinline]] static Crossing cross_any_string(MarkRun marks, Marking *marking, TokenScan *scan,
                                                   const char *quote)
{
    const char *at = quote + 1;
    bool has_escapes = false;
    while (at) {
        if (marks.next == marks.end)
            marks = mark_more(marking);
        const char *mark = marks.origin + *marks.next++;
        if (mark < at)
            continue;
        if (*mark == '"')
            return (Crossing){marks, mark + 1, has_escapes};
        has_escapes |= *mark == '\\';
        at = scan_special(scan, mark);
    }
    return (Crossing){.marks = marks};
}

/* `at` is the opening quote, and mostly the next two marks are it and the closing one. Returns
 * where the string ends, or nullptr. */
[[gnu::always_inline]] static inline const char *
cross_string(MarkRun *marks, Marking *marking, TokenScan *scan, const char *at, bool *has_escapes)
{
    if (G_LIKELY(marks->end - marks->next >= 2 && marks->origin + marks->next[0] == at &&
                 marks->origin[marks->next[1]] == '"')) {
        marks->next += 2;
        return marks->origin + marks->next[-1] + 1;
    }
    const Crossing crossing = cross_any_string(*marks, marking, scan, at);
    *marks = crossing.marks;
    *has_escapes = crossing.has_escapes;
    return crossing.end;
}

static const char *skip_some_space(Tape *tape, const char *start, const char *at)
{
    while (scan_is_space(*at)) {
        if (*at++ != '\n')
            continue;
        tape->lines++;
        tape->line_start = (size_t)(at - start);
        /* An indent is crossed in one step. */
        at += __builtin_ctz(~scan_bits((ScanBlock)(scan_block(at) == ' ')));
    }
    return at;
}

static inline const char *skip_space(Tape *tape, const char *start, const char *at)
{
    if (G_LIKELY((guchar)*at > ' '))
        return at;
    return *at == ' ' && (guchar)at[1] > ' ' ? at + 1 : skip_some_space(tape, start, at);
}

/* Returns the place for another node, which past the limit is the last one again. */
[[gnu::noinline]] static TapeNode *make_room(Tape *tape)
{
    const size_t count = tape->room;
    if (count > TAPE_NODE_LIMIT)
        return &tape->nodes[count - 1];
    tape->room = MIN(MAX(2 * count, 512), TAPE_NODE_LIMIT + 1);
    tape->nodes = g_renew(TapeNode, tape->nodes, tape->room);
    return &tape->nodes[count];
}

static TapeKind kind_of_scalar(const char *start, const char *end)
{
    if (*start == 't' || *start == 'f')
        return TAPE_BOOLEAN;
    return g_ascii_isdigit(end[-1]) ? TAPE_NUMBER : TAPE_NULL;
}

typedef struct {
    uint32_t node;
    char closer;
} Bracket;

static inline void close_bracket(Tape *tape, Bracket bracket, const TapeNode *next, const char *end)
{
    TapeNode *node = &tape->nodes[bracket.node];
    node->span = (uint32_t)(next - node);
    node->length = (uint32_t)(end - node->bytes);
}

bool tape_read(Tape *tape, const char *bytes, size_t length)
{
    *tape = (Tape){.nodes = tape->nodes, .room = tape->room};
    TokenScan *scan = &tape->scan;
    __attribute__((uninitialized)) Marking marking;
    marking.marker = markers()[0];
    marking.unmarked = bytes;
    marking.limit = bytes + length + SCAN_PADDING;
    marking.stretch = FIRST_STRETCH;
    MarkRun marks = {bytes, marking.offsets, marking.offsets};
    __attribute__((uninitialized)) Bracket open[JSON_DEPTH_LIMIT + 1];
    open[0] = (Bracket){};
    size_t depth = 0;
    TapeNode *next = tape->room ? tape->nodes : make_room(tape);
    const TapeNode *full = tape->nodes + tape->room;
    const char *at = bytes;
    do {
        if (G_UNLIKELY(next == full)) {
            next = make_room(tape);
            full = tape->nodes + tape->room;
        }
        TapeNode *node = next;
        *node = (TapeNode){.bytes = at, .span = 1, .kind = TAPE_BOOLEAN};
        if (open[depth].closer == '}') {
            const char *end = *at == '"'
                                  ? cross_string(&marks, &marking, scan, at, &node->key_has_escapes)
                                  : scan_fail(scan, at, "a quoted key is expected");
            if (!end)
                break;
            node->key = at + 1;
            node->key_length = (uint32_t)(end - at - 2);
            at = skip_space(tape, bytes, end);
            if (*at != ':') {
                next++;
                scan_fail(scan, at, "a colon is expected");
                break;
            }
            node->bytes = at = skip_space(tape, bytes, at + 1);
        }
        next++;
        if (*at == '"') {
            if (!(at = cross_string(&marks, &marking, scan, at, &node->has_escapes)))
                break;
            node->kind = TAPE_STRING;
            node->length = (uint32_t)(at - node->bytes);
        } else if (*at == '{' || *at == '[') {
            if (depth == JSON_DEPTH_LIMIT) {
                scan_fail(scan, at, "nested deeper than the limit of 200 levels");
                break;
            }
            node->kind = *at == '{' ? TAPE_OBJECT : TAPE_ARRAY;
            open[++depth] = (Bracket){(uint32_t)(node - tape->nodes), *at == '{' ? '}' : ']'};
            at = skip_space(tape, bytes, at + 1);
            if (*at != open[depth].closer)
                continue;
        } else {
            if (!(at = scan_scalar(scan, at)))
                break;
            node->kind = kind_of_scalar(node->bytes, at);
            node->length = (uint32_t)(at - node->bytes);
        }
        while (depth && *(at = skip_space(tape, bytes, at)) == open[depth].closer)
            close_bracket(tape, open[depth--], next, ++at);
        if (depth && *at != ',') {
            scan_fail(scan, at,
                      open[depth].closer == '}' ? "a comma or } is expected"
                                                : "a comma or ] is expected");
            break;
        }
        at = depth ? skip_space(tape, bytes, at + 1) : at;
    } while (depth);

    for (; depth; depth--)
        close_bracket(tape, open[depth], next, scan->fault);
    tape->count = (size_t)(next - tape->nodes);
    tape->length = (size_t)((scan->cause || !at ? scan->fault : at) - bytes);
    return !scan->cause;
}

void tape_clear(Tape *tape)
{
    g_free(tape->nodes);
    *tape = (Tape){};
}
