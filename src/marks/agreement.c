#include "refdesk/marks/agreement.h"

#include "private.h"
#include "refdesk/base/hash.h"

#include <math.h>

/* Cohen (1960): (observed - chance) / (1 - chance), with the three decisions as categories. */
static PairAgreement compare(const Decision *first, const Decision *second, size_t count)
{
    size_t firsts[DECISION_DROP + 1] = {};
    size_t seconds[DECISION_DROP + 1] = {};
    PairAgreement pair = {};
    for (size_t i = 0; i < count; i++) {
        if (first[i] && second[i]) {
            firsts[first[i]]++;
            seconds[second[i]]++;
            pair.shared++;
            pair.agreed += first[i] == second[i];
        }
    }
    double chance = 0;
    for (Decision decision = DECISION_KEEP; decision <= DECISION_DROP; decision++)
        chance += (double)firsts[decision] * (double)seconds[decision];
    const double all = (double)pair.shared * (double)pair.shared;
    pair.kappa =
        chance < all ? ((double)pair.agreed * (double)pair.shared - chance) / (all - chance) : NAN;
    return pair;
}

/* Fills a column of `count` decisions for each screener. */
static void gather(const MarksView *view, const uint64_t *papers, size_t count,
                   Agreement *agreement, Decision *columns)
{
    GArray *progress = agreement->progress;
    g_auto(HashMap) seen = {};
    hash_map_reserve(&seen, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t *slot = hash_map_put(&seen, papers[i]);
        if (*slot != HASH_ABSENT)
            continue;
        *slot = 0;
        agreement->papers++;
        Standing standing;
        view_standings(view, &papers[i], 1, &standing);
        agreement->conflicts += standing.conflict;
        agreement->finals += standing.final != DECISION_NONE;
        Packed items = view_items(view, papers[i]);
        for (Change item; bundle_next_item(&items, false, &item);) {
            for (guint who = 0; item.kind == CHANGE_MARK && who < progress->len; who++) {
                ScreenerProgress *one = &g_array_index(progress, ScreenerProgress, who);
                if (screener_is(one->screener, item.screener)) {
                    columns[who * count + i] = item_decision(&item);
                    one->decided++;
                }
            }
        }
    }
}

Agreement marks_agreement(Marks *marks, const uint64_t *papers, size_t count)
{
    Agreement agreement = {.progress = g_array_new(FALSE, FALSE, sizeof(ScreenerProgress)),
                           .pairs = g_array_new(FALSE, FALSE, sizeof(PairAgreement))};
    GArray *progress = agreement.progress;
    g_array_append_vals(progress, &(ScreenerProgress){.screener = marks_screener(marks)}, 1);
    for (const char *const *name = marks_team(marks); *name; name++)
        g_array_append_vals(progress, &(ScreenerProgress){.screener = *name}, 1);
    g_autofree Decision *columns = g_malloc0_n(progress->len, count + 1);
    gather(marks_view(marks), papers, count, &agreement, columns);
    for (guint a = 0; a < progress->len; a++) {
        for (guint b = a + 1; b < progress->len; b++) {
            PairAgreement pair = compare(columns + a * count, columns + b * count, count);
            pair.first = g_array_index(progress, ScreenerProgress, a).screener;
            pair.second = g_array_index(progress, ScreenerProgress, b).screener;
            if (pair.shared)
                g_array_append_val(agreement.pairs, pair);
        }
    }
    return agreement;
}

void agreement_clear(Agreement *agreement)
{
    g_array_unref(agreement->progress);
    g_array_unref(agreement->pairs);
}
