#include "refdesk/rank/feedback.h"

#include <math.h>

constexpr guint LEADERS_MOST = 60;
constexpr guint LEADERS_LEAST = 5;
/* Of the pile, so that they stand out from it. */
constexpr guint LEADERS_SHARE = 4;
/* How much of what all papers have in common is taken from the leaders' mean. */
constexpr float CENTRING = 0.8F;
/* The spread of the lifts, beside that of the scores. */
constexpr double STRENGTH = 0.25;

static void choose_leaders(const GArray *undecided, const float *scores, GArray *leaders,
                           guint most)
{
    for (guint i = 0; i < undecided->len; i++) {
        const Row row = g_array_index(undecided, Row, i);
        guint place = leaders->len;
        while (place > 0 && scores[g_array_index(leaders, Row, place - 1)] < scores[row])
            place--;
        if (place < most && !isnan(scores[row]))
            g_array_insert_val(leaders, place, row);
        if (leaders->len > most)
            g_array_set_size(leaders, most);
    }
}

static double spread_of(const GArray *rows, const float *values)
{
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (guint i = 0; i < rows->len; i++) {
        const double value = (double)values[g_array_index(rows, Row, i)];
        if (isnan(value))
            continue;
        count++;
        sum += value;
        squares += value * value;
    }
    return sqrt(fmax(squares - sum * sum / count, 0));
}

void feedback_apply(const Corpus *corpus, const GArray *undecided, float *scores)
{
    g_autoptr(GArray) leaders = g_array_new(FALSE, FALSE, sizeof(Row));
    choose_leaders(undecided, scores, leaders, MIN(LEADERS_MOST, undecided->len / LEADERS_SHARE));
    if (leaders->len < LEADERS_LEAST)
        return;
    const size_t limit = corpus_row_limit(corpus);
    const float share = 1 / (float)leaders->len;
    g_autofree float *direction = corpus_mean(corpus);
    for (uint32_t bucket = 0; bucket < TOPIC_BUCKETS; bucket++)
        direction[bucket] *= -CENTRING;
    g_autofree bool *leads = g_new0(bool, limit);
    for (guint i = 0; i < leaders->len; i++) {
        corpus_add(corpus, g_array_index(leaders, Row, i), share, direction);
        leads[corpus_source(corpus, g_array_index(leaders, Row, i))] = true;
    }
    /* A leader gains nothing from being like itself. */
    g_autofree float *lifts = g_new(float, limit);
    for (Row row = 0; row < limit; row++)
        lifts[row] = !corpus_has(corpus, row) ? NAN
                                              : corpus_product(corpus, row, direction) -
                                                    (leads[corpus_source(corpus, row)] ? share : 0);
    const double spread = spread_of(undecided, lifts);
    const float weight = spread > 0 ? (float)(STRENGTH * spread_of(undecided, scores) / spread) : 0;
    for (Row row = 0; row < limit; row++)
        scores[row] += weight * lifts[row];
}
