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
    MarkRun run;
    Marker *marker;
    const char *unmarked;
    const char *limit;
    size_t stretch;
    bool has_escapes; /* of the string that was last crossed slowly */
    uint16_t offsets[MARKER_LIMIT + MARKER_BLOCK];
} Marking;

/* The NUL at the text's end is a mark, and ends the reading, so there is always another. */
static void mark_more(Marking *marking)
{
    for (size_t count = 0; !count;) {
        const char *origin = marking->unmarked;
        const size_t left = (size_t)(marking->limit - origin) / MARKER_BLOCK * MARKER_BLOCK;
        const size_t size = MIN(marking->stretch, left);
        count = marking->marker(origin, size, marking->offsets);
        marking->unmarked += size;
        marking->stretch = MIN(2 * marking->stretch, MARKER_LIMIT);
        marking->run = (MarkRun){origin, marking->offsets, marking->offsets + count};
    }
}

[[gnu::noinline]] static const char *cross_any_string(Marking *marking, TokenScan *scan,
                                                      const char *quote)
{
    MarkRun *run = &marking->run;
    marking->has_escapes = false;
    for (const char *at = quote + 1; at;) {
        if (run->next == run->end)
            mark_more(marking);
        const char *mark = run->origin + *run->next++;
        if (mark < at)
            continue;
        if (*mark == '"')
            return mark + 1;
        marking->has_escapes |= *mark == '\\';
        at = scan_special(scan, mark);
    }
    return nullptr;
}

/* `at` is the opening quote, and mostly the next two marks are it and the closing one. Returns
 * where the string ends, or nullptr. `next` stands for the run's, so as to stay in a register. */
[[gnu::always_inline]] static inline const char *cross_string(Marking *marking,
                                                              const uint16_t **next,
                                                              TokenScan *scan, const char *at,
                                                              bool *has_escapes)
{
    const char *origin = marking->run.origin;
    if (G_LIKELY(*next + 1 < marking->run.end && origin + (*next)[0] == at &&
                 origin[(*next)[1]] == '"')) {
        *next += 2;
        return origin + (*next)[-1] + 1;
    }
    marking->run.next = *next;
    const char *end = cross_any_string(marking, scan, at);
    *next = marking->run.next;
    *has_escapes = marking->has_escapes;
    return end;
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
    return end[-1] <= '9' ? TAPE_NUMBER : TAPE_NULL;
}

/* Most scalars are whole numbers, whose digits are crossed in one step. */
static inline const char *cross_scalar(TokenScan *scan, const char *at)
{
    const ScanBlock block = scan_block(at);
    const int digits = __builtin_ctz(~scan_bits((ScanBlock)((block >= '0') & (block <= '9'))));
    return digits && (at[digits] == ',' || at[digits] == '}') ? at + digits : scan_scalar(scan, at);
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
    marking.run = (MarkRun){bytes, marking.offsets, marking.offsets};
    const uint16_t *mark = marking.offsets;
    __attribute__((uninitialized)) Bracket open[JSON_DEPTH_LIMIT + 1];
    open[0] = (Bracket){};
    size_t depth = 0;
    char closer = '\0'; /* of open[depth] */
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
        if (closer == '}') {
            const char *end = *at == '"'
                                  ? cross_string(&marking, &mark, scan, at, &node->key_has_escapes)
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
            if (!(at = cross_string(&marking, &mark, scan, at, &node->has_escapes)))
                break;
            node->kind = TAPE_STRING;
            node->length = (uint32_t)(at - node->bytes);
        } else if (*at == '{' || *at == '[') {
            if (depth == JSON_DEPTH_LIMIT) {
                scan_fail(scan, at, "nested deeper than the limit of 200 levels");
                break;
            }
            node->kind = *at == '{' ? TAPE_OBJECT : TAPE_ARRAY;
            closer = *at == '{' ? '}' : ']';
            open[++depth] = (Bracket){(uint32_t)(node - tape->nodes), closer};
            at = skip_space(tape, bytes, at + 1);
            if (*at != closer)
                continue;
        } else {
            if (!(at = cross_scalar(scan, at)))
                break;
            node->kind = kind_of_scalar(node->bytes, at);
            node->length = (uint32_t)(at - node->bytes);
        }
        while (depth && *(at = skip_space(tape, bytes, at)) == closer) {
            close_bracket(tape, open[depth--], next, ++at);
            closer = open[depth].closer;
        }
        if (depth && *at != ',') {
            scan_fail(scan, at,
                      closer == '}' ? "a comma or } is expected" : "a comma or ] is expected");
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
