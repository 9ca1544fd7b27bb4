/* The engine against an evaluator that knows only how the records were made. */
#include "support/desks.h"

constexpr int RECORDS = 150;
constexpr int PASSAGES = 5;
constexpr int WORDS = 6;
constexpr int QUERIES = 250;

/* How a word is written in a record, and what it reads as. */
static const char *const vocabulary[][2] = {
    {"error", "error"},
    {"ERROR", "error"},
    {"errors", "errors"},
    {"bar", "bar"},
    {"bars", "bars"},
    {"τ", "tau"},
    {"$\\\\tau$", "tau"},
    {"taut", "taut"},
    {"naïve", "naive"},
    {"naive", "naive"},
    {"na\\u00efve", "naive"},
    {"lead", "lead"},
    {"n", "n"},
    {"b\\u0061r", "bar"},
    {"na\\\\\\\"{\\\\i}ve", "naive"},
    /* These are rare, so that the index has no pairs of them. */
    {"barn", "barn"},
    {"terror", "terror"},
    {"seventeenlettersx", "seventeenlettersx"}};
constexpr size_t RARE_WORDS = 3;
static const char *const gaps[] = {" ", " ", ", ", "-", "\\n", " \\u2014 ", "\\\" "};
static const char *const verdicts[] = {"REJECT", "CONDITIONAL", "ACCEPT", "UNVERDICTED"};
/* The last passage is confidential, and the one before it has no name in queries. */
static const char *const parts[] = {"lead:", "letter:", "comments:"};

typedef struct {
    int verdict;
    int novelty;              /* -1 for none */
    GString *words[PASSAGES]; /* " error bars " */
} Model;

static Model models[RECORDS];
static GRand *dice;

static int roll(size_t sides)
{
    return g_rand_int_range(dice, 0, (int)sides);
}

static void write_records(void)
{
    g_autoptr(GString) json = g_string_new(nullptr);
    for (int i = 0; i < RECORDS; i++) {
        Model *model = &models[i];
        *model = (Model){.verdict = roll(G_N_ELEMENTS(verdicts)), .novelty = roll(11) - 1};
        g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
        for (int passage = 0; passage < PASSAGES; passage++) {
            GString *text = g_string_new(nullptr);
            model->words[passage] = g_string_new(" ");
            for (int count = roll(WORDS); count > 0; count--) {
                const int word = roll(G_N_ELEMENTS(vocabulary) - (i % 12 ? RARE_WORDS : 0));
                g_string_append_printf(text, "%s%s", vocabulary[word][0],
                                       gaps[roll(G_N_ELEMENTS(gaps))]);
                g_string_append_printf(model->words[passage], "%s ", vocabulary[word][1]);
            }
            g_ptr_array_add(texts, g_string_free(text, FALSE));
        }
        char **text = (char **)texts->pdata;
        g_string_append_printf(
            json,
            "{\"id\":\"%d\",\"verdict\":\"%s\",\"%s\":%d,\"lead\":\"%s\","
            "\"desk_editor\":{\"letter\":\"%s\"},\"referee_report\":{\"confidential_remarks\":"
            "{\"comment\":\"%s\"},\"major_comments\":[{\"comment\":\"%s\"}]},\"new\":[\"%s\"]}\n",
            i, verdicts[model->verdict], model->novelty < 0 ? "cost_usd" : "novelty_score",
            model->novelty, text[0], text[1], text[4], text[2], text[3]);
    }
    write_file("r.jsonl", json->str);
}

static void add_words(GString *query, bool *holds)
{
    const int part = roll(2 * G_N_ELEMENTS(parts));
    const bool narrowed = part < (int)G_N_ELEMENTS(parts);
    const bool whole = roll(2);
    g_autoptr(GString) wanted = g_string_new(nullptr);
    for (int count = 1 + roll(3); count > 0; count--)
        g_string_append_printf(wanted, " %s", vocabulary[roll(G_N_ELEMENTS(vocabulary))][1]);
    const bool inside = roll(5) == 0 && wanted->len > 3 && wanted->str[2] != ' ';
    g_string_append_printf(query, "%s\"%s%s%s\"", narrowed ? parts[part] : "", inside ? "*" : "",
                           wanted->str + 1 + inside, whole ? "" : "*");
    g_string_erase(wanted, 0, inside ? 2 : 0);
    g_string_append(wanted, whole ? " " : "");
    for (int i = 0; i < RECORDS; i++) {
        holds[i] = false;
        for (int passage = 0; passage < PASSAGES - 1; passage++)
            holds[i] |= (!narrowed || passage == part) &&
                        strstr(models[i].words[passage]->str, wanted->str);
    }
}

static void add_comparison(GString *query, bool *holds)
{
    static const char *const signs[] = {"<", "", ">"};
    const bool of_verdict = roll(2);
    const int value = roll(of_verdict ? 3 : 10);
    const int sign = roll(3) - 1;
    if (of_verdict)
        g_string_append_printf(query, "verdict:%s%s", signs[sign + 1], verdicts[value]);
    else
        g_string_append_printf(query, "novelty:%s%d", signs[sign + 1], value);
    for (int i = 0; i < RECORDS; i++) {
        const int own = !of_verdict             ? models[i].novelty
                        : models[i].verdict < 3 ? models[i].verdict
                                                : -1;
        holds[i] = own >= 0 && (own > value) - (own < value) == sign;
    }
}

static void add_term(GString *query, bool *holds, int depth)
{
    enum { WORDS_TERM, COMPARISON, NOT, AND, OR, KINDS };
    const int kind = roll(depth ? KINDS : NOT);
    bool other[RECORDS] = {false};
    if (kind < NOT) {
        (kind == WORDS_TERM ? add_words : add_comparison)(query, holds);
        return;
    }
    add_term(g_string_append(query, kind == NOT ? "-(" : "("), holds, depth - 1);
    if (kind != NOT)
        add_term(g_string_append(query, kind == OR ? " OR " : " "), other, depth - 1);
    g_string_append_c(query, ')');
    for (int i = 0; i < RECORDS; i++)
        holds[i] = kind == NOT  ? !holds[i]
                   : kind == OR ? holds[i] || other[i]
                                : holds[i] && other[i];
}

TEST_TIMES(random_queries_select_what_the_naive_evaluator_does, 4)
{
    dice = g_rand_new_with_seed(_i);
    write_records();
    g_autoptr(Desk) desk = desk_open_whole("r.jsonl");
    for (int round = 0; round < QUERIES; round++) {
        g_autoptr(GString) query = g_string_new(nullptr);
        g_autoptr(GString) expected = g_string_new(nullptr);
        bool holds[RECORDS];
        add_term(query, holds, round % 5);
        for (int novelty = 9; novelty >= -1; novelty--) {
            for (int i = 0; i < RECORDS; i++) {
                if (holds[i] && models[i].novelty == novelty)
                    g_string_append_printf(expected, "%d ", i);
            }
        }
        g_autofree char *ids = desk_selected(desk, query->str, "-novelty");
        ck_assert_msg(strcmp(ids, expected->str) == 0, "%s\ngives %s\n  not %s", query->str, ids,
                      expected->str);
    }
}
