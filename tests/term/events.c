#include "refdesk/term/events.h"

#include "support/support.h"

static constexpr gint64 MS = G_TIME_SPAN_MILLISECOND;

/* The keys, pastes and clicks so far, with spaces between. */
static char *describe(const Events *events)
{
    GString *out = g_string_new(nullptr);
    for (const GList *link = events->waiting.head; link; link = link->next) {
        const Event *event = link->data;
        if (event->kind != EVENT_REPORT && out->len)
            g_string_append_c(out, ' ');
        if (event->kind == EVENT_KEY)
            key_append_name(out, event->key);
        else if (event->kind == EVENT_PASTE)
            g_string_append_printf(out, "(%s)", event->text);
        else if (event->kind == EVENT_MOUSE)
            g_string_append_printf(out, "mouse%d@%d,%d", (int)event->action, event->x, event->y);
    }
    return g_string_free(out, FALSE);
}

static const char *const inputs[][2] = {
    {"\033Ok\033Om\033Oj\033Oo\033Op\033Oy\033OM\033O2k", "+ - * / 0 9 Enter +"},
    {"\033[A\033OB\033[5~\033[4~\033[7~\033[3~\033[Z", "Up Down PgUp End Home Delete BackTab"},
    {"\033OP\033[15~\033[24~\033[[C", "F1 F5 F12 F3"},
    {"a\033OE\033[E\033[2~\033[1;2A\033[3;5~\033[25~\033Nqb", "a b"},
    {"\033[3$j\033[11^k\033[?2026;2$yl", "j k l"},
    {"\033[27;5;43~\033[43;5u\033[I\033[O\033[12;40Rj", "j"},
    {"\033]11;rgb:00/00/00\033\\a\033]52;c;Kw==\ab\033]lq+\033\\c", "a b c"},
    {"\033P>|XTerm(1)\033\\\033_Gi=1;OK\033\\\033^+-\033\\\033X+\033\\j", "j"},
    {"\033[M +-j\033[<0;3;4M\033[<65;1;1M\033[<2;1;1M\033[<128;1;1M", "j mouse0@2,3 mouse4@0,0"},
    {"\033j\033\033[A\033", "Esc j Esc Up Esc"},
    {"\033]]q", "Esc ] ] q"},
    {"\033O", "Esc O"},
    {"j\033[12;", "j"},
    {"é≤\xE9 x\xF0\x9F", "é ≤ \uFFFD Space x \uFFFD \uFFFD"},
    {"\033[200~é\033[A+\033[201~j\033[200~\033[201~", "(é\033[A+) j ()"},
    {"\033[200~never ends", "(never ends)"},
};

TEST_EACH(input_reads_the_same_however_it_is_cut, inputs)
{
    const char *bytes = inputs[_i][0];
    const size_t length = strlen(bytes);
    for (size_t step = 1; step <= length; step++) {
        g_auto(Events) events = {};
        for (size_t at = 0; at < length; at += step)
            events_feed(&events, bytes + at, MIN(step, length - at), MS);
        events_feed(&events, "", 0, 60000 * MS);
        g_autofree char *read = describe(&events);
        ck_assert_str_eq(read, inputs[_i][1]);
        ck_assert_int_eq(events_patience(&events, 60000 * MS), -1);
    }
}

TEST(the_late_rest_of_a_sequence_is_not_typed)
{
    g_auto(Events) events = {};
    events_feed(&events, "\033", 1, MS);
    events_feed(&events, "", 0, 50 * MS);
    events_feed(&events, "[0;20m", 6, 100 * MS);
    events_feed(&events, "\033[1", 3, 200 * MS);
    events_feed(&events, "", 0, 900 * MS);
    events_feed(&events, ";5Aj", 4, 1000 * MS);
    g_autofree char *read = describe(&events);
    ck_assert_str_eq(read, "Esc j");
}

TEST(an_endless_sequence_takes_no_room)
{
    g_auto(Events) events = {};
    g_autofree char *filler = g_strnfill(4096, '+');
    events_feed(&events, "\033]52;", 5, MS);
    for (int i = 0; i < 100; i++)
        events_feed(&events, filler, 4096, MS);
    ck_assert_uint_lt(events.held->len, 4096);
    events_feed(&events, "\aj", 2, MS);
    g_autofree char *read = describe(&events);
    ck_assert_str_eq(read, "j");
}
