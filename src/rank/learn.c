#include "refdesk/rank/learn.h"

#include <math.h>

constexpr float COST = 0.11F;
/* Missing a keep is worse than reading a drop, so all keeps weigh this many times all drops. */
constexpr float KEEPS_TO_DROPS = 14;
/* That weighting leaves the words of drops a little too faint. */
constexpr float AGAINST = 1.2F;
constexpr float TOLERANCE = 0.02F;
constexpr int PASS_LIMIT = 40;

static int compare_papers(const void *first, const void *second)
{
    const uint64_t a = ((const Example *)first)->paper;
    const uint64_t b = ((const Example *)second)->paper;
    return (a > b) - (a < b);
}

/* Leaves those that the corpus has, in order, and returns how many are keeps. */
static guint arrange(const Corpus *corpus, GArray *examples)
{
    guint keeps = 0;
    for (guint i = examples->len; i-- > 0;) {
        const Example *example = &g_array_index(examples, Example, i);
        if (corpus_has(corpus, example->row))
            keeps += example->is_keep;
        else
            g_array_remove_index_fast(examples, i);
    }
    g_array_sort(examples, compare_papers);
    return keeps;
}

float *learn_direction(const Corpus *corpus, GArray *examples, const Stop *stop)
{
    const guint keeps = arrange(corpus, examples);
    const guint count = examples->len;
    if (!keeps)
        return nullptr;
    /* What the loss adds to the dual's diagonal, for a drop and for a keep. Weights sum to count.
     */
    const float share = (float)count / (KEEPS_TO_DROPS + 1);
    const float ridges[] = {(float)(count - keeps) / (2 * COST * share),
                            (float)keeps / (2 * COST * share * KEEPS_TO_DROPS)};
    float *direction = direction_new();
    float bias = 0;
    g_autofree float *duals = g_new0(float, count);
    g_autofree guint *order = g_new(guint, count);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (guint i = 0; i < count; i++)
        order[i] = i;
    float worst = INFINITY;
    for (int pass = 0; pass < PASS_LIMIT && worst > TOLERANCE && !stop_is_raised(stop); pass++) {
        worst = 0;
        for (guint left = count; left > 0; left--) {
            guint *drawn = &order[g_rand_int(random) % left];
            const guint i = *drawn;
            *drawn = order[left - 1];
            order[left - 1] = i;
            const Example *example = &g_array_index(examples, Example, i);
            const float sign = example->is_keep ? 1 : -1;
            const float ridge = ridges[example->is_keep];
            const float slope = sign * (corpus_product(corpus, example->row, direction) + bias) -
                                1 + ridge * duals[i];
            /* With the bias as one more feature, each vector's square is 2. */
            const float step = fmaxf(-duals[i], -slope / (2 + ridge));
            if (step == 0)
                continue;
            worst = fmaxf(worst, fabsf(slope));
            duals[i] += step;
            bias += step * sign;
            corpus_add(corpus, example->row, step * sign, direction);
        }
    }
    for (uint32_t bucket = 0; bucket < TOPIC_BUCKETS; bucket++)
        direction[bucket] *= direction[bucket] < 0 ? AGAINST : 1;
    return direction;
}
