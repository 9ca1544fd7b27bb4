/* Ranks papers by the keywords and cited titles that they share, the rarer the weightier. */
#include "private.h"
#include "refdesk/base/hash.h"
#include "refdesk/desk/facets.h"

#include <math.h>
#include <string.h>

/* A bit of a word stands for each of the given paper's traits. */
enum { TRAIT_LIMIT = 64, SIEVE_SIZE = 4096 };

typedef struct {
    char *name;
    bool is_keyword;
    size_t holders;
} Trait;

typedef struct {
    Trait traits[TRAIT_LIMIT];
    uint32_t count;
    HashMap position_of[2]; /* for titles, and for keywords */
    bool sieve[SIEVE_SIZE]; /* spares most keys the look-up */
} Profile;

typedef struct {
    Row row;
    uint64_t shared;
    double score;
} Neighbour;

static void add_trait(Profile *profile, uint64_t key, const char *name, bool is_keyword)
{
    HashMap *position_of = &profile->position_of[is_keyword];
    if (!key || profile->count == TRAIT_LIMIT || hash_map_get(position_of, key) != HASH_ABSENT)
        return;
    *hash_map_put(position_of, key) = profile->count;
    profile->sieve[key % SIEVE_SIZE] = true;
    profile->traits[profile->count++] = (Trait){.name = g_strdup(name), .is_keyword = is_keyword};
}

static void read_profile(Profile *profile, const Review *review)
{
    for (guint i = 0; i < review->facts.keywords->len; i++) {
        const char *keyword = review->facts.keywords->pdata[i];
        add_trait(profile, facts_keyword_key(keyword), keyword, true);
    }
}

static void clear_profile(Profile *profile)
{
    for (uint32_t i = 0; i < profile->count; i++)
        g_free(profile->traits[i].name);
    hash_map_clear(&profile->position_of[false]);
    hash_map_clear(&profile->position_of[true]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Profile, clear_profile)

static uint64_t shared_traits(const Profile *profile, const Index *index, Row row, bool is_keyword)
{
    size_t count = 0;
    const uint64_t *keys = is_keyword ? index_keyword_keys(index, row, &count) : nullptr;
    uint64_t shared = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t position = profile->sieve[keys[i] % SIEVE_SIZE]
                                      ? hash_map_get(&profile->position_of[is_keyword], keys[i])
                                      : HASH_ABSENT;
        shared |= position == HASH_ABSENT ? 0 : UINT64_C(1) << position;
    }
    return shared;
}

static GArray *find_neighbours(Profile *profile, const Index *index, Row own)
{
    GArray *neighbours = g_array_new(FALSE, FALSE, sizeof(Neighbour));
    const uint64_t paper = index_paper(index, own);
    size_t count = 0;
    const Row *rows = index_rows(index, &count);
    for (size_t i = 0; i < count; i++) {
        const Neighbour neighbour = {.row = rows[i],
                                     .shared = shared_traits(profile, index, rows[i], true) |
                                               shared_traits(profile, index, rows[i], false)};
        if (!neighbour.shared || rows[i] == own || (paper && index_paper(index, rows[i]) == paper))
            continue;
        g_array_append_val(neighbours, neighbour);
        for (uint64_t bits = neighbour.shared; bits; bits &= bits - 1)
            profile->traits[__builtin_ctzll(bits)].holders++;
    }
    double weights[TRAIT_LIMIT] = {0};
    for (uint32_t i = 0; i < profile->count; i++)
        weights[i] = log1p((double)count / (double)(profile->traits[i].holders + 1));
    for (guint i = 0; i < neighbours->len; i++) {
        Neighbour *neighbour = &g_array_index(neighbours, Neighbour, i);
        for (uint64_t bits = neighbour->shared; bits; bits &= bits - 1)
            neighbour->score += weights[__builtin_ctzll(bits)];
    }
    return neighbours;
}

/* The `limit` best, in order, each paper once. */
static GArray *choose_closest(const Index *index, const GArray *neighbours, size_t limit)
{
    GArray *best = g_array_new(FALSE, FALSE, sizeof(Neighbour));
    for (guint i = 0; i < neighbours->len; i++) {
        const Neighbour *next = &g_array_index(neighbours, Neighbour, i);
        guint place = best->len;
        while (place > 0 && g_array_index(best, Neighbour, place - 1).score < next->score)
            place--;
        if (place >= limit)
            continue;
        const uint64_t paper = index_paper(index, next->row);
        g_array_insert_vals(best, place, next, 1);
        for (guint other = 0; paper && other < best->len; other++) {
            if (other != place &&
                index_paper(index, g_array_index(best, Neighbour, other).row) == paper) {
                g_array_remove_index(best, MAX(other, place));
                break;
            }
        }
        g_array_set_size(best, (guint)MIN(best->len, limit));
    }
    return best;
}

static char **name_traits(const Profile *profile, uint64_t shared, bool keywords)
{
    char **names = g_new0(char *, profile->count + 1);
    for (uint32_t i = 0, count = 0; i < profile->count; i++) {
        if (shared >> i & 1 && profile->traits[i].is_keyword == keywords)
            names[count++] = g_strdup(profile->traits[i].name);
    }
    return names;
}

static void clear_similar(void *data)
{
    Similar *similar = data;
    g_strfreev(similar->keywords);
    g_strfreev(similar->citations);
}

GArray *facets_similar(Desk *desk, Row row, size_t limit)
{
    g_auto(Profile) profile = {0};
    g_autoptr(Review) review = desk_review(desk, row, nullptr);
    if (review)
        read_profile(&profile, review);
    g_autoptr(GArray) neighbours = find_neighbours(&profile, desk->index, row);
    g_autoptr(GArray) best = choose_closest(desk->index, neighbours, limit);
    GArray *papers = g_array_new(FALSE, FALSE, sizeof(Similar));
    g_array_set_clear_func(papers, clear_similar);
    for (guint i = 0; i < best->len; i++) {
        const Neighbour *neighbour = &g_array_index(best, Neighbour, i);
        const Similar similar = {neighbour->row, name_traits(&profile, neighbour->shared, true),
                                 name_traits(&profile, neighbour->shared, false)};
        g_array_append_val(papers, similar);
    }
    return papers;
}
