#include "finder.h"

constexpr size_t FINDER_SLOTS = 128;

/* One step of the paths. */
struct PathFinder {
    const char *key;
    size_t length;
    uint64_t numbers; /* of the paths that end here */
    uint64_t lengths; /* a bit for the length of each member's key, modulo 64 */
    PathFinder *any;
    PathFinder **members; /* FINDER_SLOTS of them, or nullptr */
};

PathFinder *finder_new(void)
{
    return g_new0(PathFinder, 1);
}

static inline bool has_same_key(const PathFinder *step, const char *key, size_t length)
{
    constexpr size_t WORD = sizeof(uint64_t);
    if (step->length != length || length < WORD)
        return step->length == length && memcmp(step->key, key, length) == 0;
    for (size_t at = 0; at + WORD < length; at += WORD) {
        if (memcmp(step->key + at, key + at, WORD) != 0)
            return false;
    }
    return memcmp(step->key + length - WORD, key + length - WORD, WORD) == 0;
}

static inline PathFinder **slot_of(const PathFinder *finder, const char *key, size_t length)
{
    for (size_t at = length * 29 + (guchar)key[0] * 7U + (guchar)key[length / 2];; at++) {
        PathFinder **slot = &finder->members[at % FINDER_SLOTS];
        if (!*slot || has_same_key(*slot, key, length))
            return slot;
    }
}

void finder_add(PathFinder *finder, const char *path, size_t length, unsigned number)
{
    g_assert(number < 64);
    for (const char *end = path + length; path < end; path += finder->length + 1) {
        const size_t size = MIN(strcspn(path, "."), (size_t)(end - path));
        const bool is_star = size == 1 && *path == '*';
        if (!is_star && !finder->members)
            finder->members = g_new0(PathFinder *, FINDER_SLOTS);
        finder->lengths |= (uint64_t)!is_star << size % 64;
        PathFinder **next = is_star ? &finder->any : slot_of(finder, path, size);
        if (!*next)
            *next = g_memdup2(&(PathFinder){.key = path, .length = size}, sizeof(PathFinder));
        finder = *next;
    }
    finder->numbers |= UINT64_C(1) << number;
}

const TapeNode *dialect_unbox(const Dialect *dialect, const TapeNode *node)
{
    const TapeNode *inside = dialect && dialect->box ? tape_member(node, dialect->box) : nullptr;
    return inside ? inside : node;
}

static const PathFinder *step_to(const PathFinder *finder, const TapeNode *member)
{
    if (!finder->members || !member->key)
        return nullptr;
    if (G_LIKELY(!member->key_has_escapes))
        return finder->lengths >> member->key_length % 64 & 1
                   ? *slot_of(finder, member->key, member->key_length)
                   : nullptr;
    g_autoptr(GString) key = g_string_new(nullptr);
    tape_append_key(key, member);
    return *slot_of(finder, key->str, key->len);
}

void finder_walk(const PathFinder *finder, const Dialect *dialect, const TapeNode *node,
                 FinderVisit *visit, void *data)
{
    const TapeNode *value = finder->numbers && node->span > 1 ? dialect_unbox(dialect, node) : node;
    if (finder->numbers && value->kind != TAPE_NULL)
        visit(data, finder->numbers, value);
    if (!finder->any && !finder->members)
        return;
    for (const TapeNode *each = tape_first(node); each; each = tape_next(node, each)) {
        const PathFinder *next = step_to(finder, each);
        if ((!next && !finder->any) ||
            (dialect && dialect->restricts && each->key && dialect->restricts(node, each)))
            continue;
        if (next && each->span == 1 && next->numbers && each->kind != TAPE_NULL)
            visit(data, next->numbers, each);
        else if (next)
            finder_walk(next, dialect, each, visit, data);
        if (finder->any)
            finder_walk(finder->any, dialect, each, visit, data);
    }
}
