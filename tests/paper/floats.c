#include "pdf_writer.h"

#include "support/support.h"

/* A head and `count` rows, 12 points apart, whose first cells are the name with a number. */
static void add_rows(GString *script, int x, int y, const char *name, int count)
{
    g_string_append_printf(script, "R 9 %d %d Gauge\nR 9 %d %d Low\nR 9 %d %d High\n", x, y, x + 70,
                           y, x + 130, y);
    for (int row = 1; row <= count; row++) {
        const int base = y + 12 * row;
        g_string_append_printf(script, "R 9 %d %d %s%d\nR 9 %d %d 1.%d\nR 9 %d %d 4.%d\n", x, base,
                               name, row, x + 70, base, row, x + 130, base, row);
    }
}

static const PaperFloat *float_at(const Paper *paper, const char *key)
{
    const PaperFloat *found = paper_float_at(paper, block_at(paper, key));
    ck_assert_ptr_nonnull(found);
    return found;
}

static void assert_rows(const Paper *paper, const char *key, const char *own, const char *other)
{
    g_autofree char *text = paper_whole_text(paper, block_at(paper, key));
    g_autofree char *first = g_strconcat(own, "1", nullptr);
    g_autofree char *last = g_strconcat(own, "3", nullptr);
    assert_contains(text, first);
    assert_contains(text, last);
    assert_lacks(text, other);
}

static void assert_apart(PaperBox a, PaperBox b)
{
    ck_assert(a.x + a.width <= b.x + 0.1f || b.x + b.width <= a.x + 0.1f ||
              a.y + a.height <= b.y + 0.1f || b.y + b.height <= a.y + 0.1f);
}

static const bool captions_below[] = {false, true};

TEST_EACH(stacked_tables_keep_their_own_rows, captions_below)
{
    g_autoptr(GString) script = g_string_new(nullptr);
    for (int table = 0; table < 2; table++) {
        const int top = 90 + 76 * table;
        if (captions_below[_i])
            add_rows(script, 190, top, table ? "south" : "north", 3);
        g_string_append_printf(script, "R 10 200 %d Table %d: Levels of the tide.\n",
                               top + (captions_below[_i] ? 54 : 0), table + 1);
        if (!captions_below[_i])
            add_rows(script, 190, top + 18, table ? "south" : "north", 3);
    }
    script_add_prose(script, 250, 8);
    g_autoptr(Paper) paper = load_script(script->str);
    assert_rows(paper, "tab:1", "north", "south");
    assert_rows(paper, "tab:2", "south", "north");
    ck_assert(box_has_point(float_at(paper, "tab:1")->box, 210, 82));
    ck_assert(!box_has_point(float_at(paper, "tab:2")->box, 210, 245));
    assert_apart(float_at(paper, "tab:1")->box, float_at(paper, "tab:2")->box);
}

TEST(tables_of_unequal_width_stand_side_by_side)
{
    g_autoptr(GString) script = g_string_new("R 10 72 90 Table 1: Levels at the north pier.\n");
    add_rows(script, 72, 108, "north", 3);
    g_string_append(script, "R 10 350 90 Table 2: South.\n");
    add_rows(script, 240, 108, "south", 3);
    g_string_append(script, "R 9 440 108 Mean\nR 9 440 120 2.5\n");
    script_add_prose(script, 180, 8);
    g_autoptr(Paper) paper = load_script(script->str);
    assert_rows(paper, "tab:1", "north", "south");
    assert_rows(paper, "tab:2", "south", "north");
    assert_apart(float_at(paper, "tab:1")->box, float_at(paper, "tab:2")->box);
}

TEST(a_table_in_larger_type_than_the_text_is_no_heading)
{
    g_autoptr(GString) script = g_string_new("R 10 200 90 Table 1: Levels.\n"
                                             "B 14 73 112 Gauge\nB 14 400 112 Level\n");
    for (int row = 1; row <= 3; row++)
        g_string_append_printf(script, "R 14 73 %d north%d 12.5 13.5\nR 14 400 %d 4.5\n",
                               112 + 17 * row, row, 112 + 17 * row);
    script_add_prose(script, 200, 8);
    g_autoptr(Paper) paper = load_script(script->str);
    assert_rows(paper, "tab:1", "north", "twice");
}

TEST(a_justified_last_column_is_no_running_text)
{
    g_autoptr(GString) script = g_string_new("R 10 72 90 Gauge\nR 10 251 90 Method\n");
    int base = 102;
    for (int row = 1; row <= 3; row++) {
        if (row == 2)
            g_string_append_printf(script, "R 10 72 %d " FULL_LINE "\n", base);
        else
            g_string_append_printf(script, "R 10 72 %d north%d\nR 10 251 %d " HALF_LINE "\n", base,
                                   row, base);
        for (int line = 1; line <= 5; line++)
            g_string_append_printf(script, "R 10 251 %d " HALF_LINE "\n", base + 12 * line);
        base += 72;
    }
    g_string_append_printf(script, "R 10 200 %d Table 1: Levels.\n", base + 10);
    script_add_prose(script, base + 50, 24);
    g_autoptr(Paper) paper = load_script(script->str);
    assert_rows(paper, "tab:1", "north", "nothing");
}

TEST(a_printout_above_a_table_is_not_its_rows)
{
    g_autoptr(GString) script = g_string_new(nullptr);
    for (int row = 1; row <= 4; row++)
        g_string_append_printf(script, "C 9 190 %d south%d\nC 9 260 %d 0\nC 9 320 %d 7\n",
                               78 + 12 * row, row, 78 + 12 * row, 78 + 12 * row);
    add_rows(script, 190, 160, "north", 3);
    g_string_append(script, "R 10 200 214 Table 1: Levels from\nC 10 286 214 gauge()\n");
    script_add_prose(script, 250, 8);
    g_autoptr(Paper) paper = load_script(script->str);
    assert_rows(paper, "tab:1", "north", "south");
}

TEST(a_table_goes_on_over_the_page)
{
    g_autoptr(GString) script = g_string_new(nullptr);
    script_add_prose(script, 500, 12);
    g_string_append(script, "R 10 200 660 Table 1: Levels.\n");
    add_rows(script, 190, 678, "north", 3);
    g_string_append(script, "\f");
    add_rows(script, 190, 90, "south", 3);
    script_add_prose(script, 160, 8);
    g_autoptr(Paper) paper = load_script(script->str);
    assert_rows(paper, "tab:1", "south", "twice");
    const PaperFloat *table = float_at(paper, "tab:1");
    ck_assert_uint_eq(table->end - table->caption, 3);
    ck_assert_int_eq(table->box.page, 1);
    ck_assert_int_eq(paper_block(paper, table->end - 1)->box.page, 2);
}

TEST(cells_that_nearly_touch_keep_their_columns_and_their_weight)
{
    g_autoptr(GString) script =
        g_string_new("R 10 200 90 Table 1: Levels.\n"
                     "R 9 190 108 Gauge\nR 9 243 108 Low\nR 9 280 108 High\n"
                     "R 9 190 120 Pier\nR 9 243 120 10.5\nB 9 280 120 40.5\n"
                     "R 9 190 132 Outer harbour\nR 9 243 132 11.5\nR 9 280 132 9.5\n"
                     "R 9 190 144 Lock\nR 9 243 144 12.5\nR 9 280 144 30.5\n");
    script_add_prose(script, 180, 8);
    g_autoptr(Paper) paper = load_script(script->str);
    const PaperBlock *body = paper_block(paper, block_at(paper, "tab:1") + 1);
    ck_assert_str_eq(body->text, "Gauge           Low  High\n"
                                 "Pier           10.5  40.5\n"
                                 "Outer harbour  11.5   9.5\n"
                                 "Lock           12.5  30.5");
    ck_assert_uint_eq(body->bold->len, 1);
    const TextRange bold = g_array_index(body->bold, TextRange, 0);
    ck_assert(g_str_has_prefix(body->text + bold.start, "40.5") && bold.end - bold.start == 4);
}

TEST(a_figure_is_the_room_between_the_prose_and_its_caption)
{
    g_autoptr(GString) script = g_string_new(nullptr);
    script_add_prose(script, 90, 6);
    g_string_append(script, "R 7 150 200 Level\nR 7 300 290 Hours\n"
                            "R 10 180 310 Figure 3-1: The tide over one day.\n"
                            "R 10 180 450 Figure 3-2: The tide over one month.\n");
    script_add_prose(script, 480, 6);
    g_autoptr(Paper) paper = load_script(script->str);
    const PaperBox first = float_at(paper, "fig:3.1")->body;
    ck_assert(box_has_point(first, 75, 160) && box_has_point(first, 450, 295));
    ck_assert(!box_has_point(first, 200, 149) && !box_has_point(first, 200, 306));
    assert_apart(float_at(paper, "fig:3.1")->box, float_at(paper, "fig:3.2")->box);
    ck_assert(box_has_point(float_at(paper, "fig:3.2")->body, 200, 325));
    g_autofree char *text = text_of(paper);
    assert_lacks(text, "Hours");
}

TEST(a_protocol_has_its_steps)
{
    g_autoptr(GString) script = g_string_new(nullptr);
    script_add_prose(script, 90, 6);
    g_string_append(script, "B 10 72 180 Protocol 1\nR 10 122 180 Reading a gauge\n"
                            "R 10 78 194 1: wipe the glass\nR 10 78 206 2: note the level\n");
    script_add_prose(script, 236, 6);
    g_autoptr(Paper) paper = load_script(script->str);
    g_autofree char *text = paper_whole_text(paper, block_at(paper, "protocol:1"));
    ck_assert_str_eq(text, "Protocol 1 Reading a gauge\n1: wipe the glass\n2: note the level");
}

TEST(a_sideways_table_is_read_and_says_how_to_turn_it)
{
    g_autoptr(GString) script = g_string_new(nullptr);
    script_add_prose(script, 90, 12);
    g_string_append(script, "\f@0 1 -1 0 900 0 cm\nR 10 300 200 Table 1: Levels of the tide.\n");
    add_rows(script, 290, 218, "north", 3);
    g_autoptr(Paper) paper = load_script(script->str);
    assert_rows(paper, "tab:1", "north", "twice");
    const PaperFloat *table = float_at(paper, "tab:1");
    ck_assert_int_eq(table->turn, 90);
    ck_assert(box_has_point(table->box, 305, 480) && box_has_point(table->box, 360, 365));
}

TEST(prose_runs_round_a_table)
{
    g_autoptr(GString) script = g_string_new(nullptr);
    script_add_prose(script, 90, 9);
    g_string_append(script, "R 10 72 210 Table 1: Levels.\n");
    add_rows(script, 72, 228, "north", 3);
    for (int line = 0; line < 7; line++)
        g_string_append_printf(script, "R 10 251 %d " HALF_LINE "\n", 210 + 12 * line);
    script_add_prose(script, 294, 9);
    g_autoptr(Paper) paper = load_script(script->str);
    assert_rows(paper, "tab:1", "north", "twice");
    ck_assert(!box_has_point(float_at(paper, "tab:1")->box, 252, 232));
}

static void add_column(GString *script, int x, int y)
{
    for (int line = 0; line < 12; line++)
        g_string_append_printf(script, "R 10 %d %d %d%c " HALF_LINE "\n", x, y + 12 * line, y % 7,
                               'a' + line);
}

TEST(a_figure_with_a_short_caption_crosses_both_columns)
{
    g_autoptr(GString) script = g_string_new(nullptr);
    add_column(script, 84, 90);
    add_column(script, 316, 90);
    g_string_append(script,
                    "\fR 7 120 180 Hours\nR 7 450 180 Days\nR 9 84 200 Fig. 1. Both tides.\n");
    add_column(script, 84, 230);
    g_string_append(script, "R 9 316 330 Fig. 2. The moon.\n");
    add_column(script, 316, 360);
    g_autoptr(Paper) paper = load_script(script->str);
    ck_assert(box_has_point(float_at(paper, "fig:1")->body, 500, 120));
    ck_assert(box_has_point(float_at(paper, "fig:2")->body, 400, 230));
    assert_apart(float_at(paper, "fig:1")->box, float_at(paper, "fig:2")->box);
}

TEST(a_figure_may_be_a_text_in_a_frame)
{
    g_autoptr(GString) script = g_string_new(nullptr);
    script_add_prose(script, 90, 9);
    g_string_append(script,
                    "R 10 86 220 You keep a gauge on the north pier and you are asked to read it "
                    "every morning\n"
                    "R 10 86 232 and every evening and to write what you see into the book that "
                    "lies beside it.\n"
                    "R 10 92 250 - Round each level.\nR 10 200 280 Figure 1: The prompt.\n");
    script_add_prose(script, 310, 9);
    g_autoptr(Paper) paper = load_script(script->str);
    g_autofree char *text = paper_whole_text(paper, block_at(paper, "fig:1"));
    assert_contains(text, "north pier");
    assert_lacks(text, "twice");
}

TEST(a_figure_keeps_off_a_notice_along_the_margin)
{
    g_autoptr(GString) script = g_string_new(nullptr);
    script_add_prose(script, 90, 6);
    g_string_append(script, "R 10 200 330 Figure 1: Levels of the tide.\n");
    script_add_prose(script, 360, 12);
    g_string_append(script, "@BT /R 10 Tf 0 1 -1 0 58 200 Tm (" FULL_LINE ") Tj ET\n");
    g_autoptr(Paper) paper = load_script(script->str);
    const PaperBox box = float_at(paper, "fig:1")->box;
    ck_assert(box_has_point(box, 72, 250));
    ck_assert(!box_has_point(box, 59, 250));
}

static const char *const steps[] = {
    "R 10 78 104 1: read gauge north1\nR 10 78 116 2: " HALF_LINE "\nR 10 78 128 3: note north3\n",
    "R 10 78 104 read gauge north1\nR 10 90 116 note north3\nB 10 78 128 end for\n",
    "R 10 78 104 read gauge north1\nR 10 90 116 note north3\nB 10 78 128 return\nR 10 110 128 it\n",
};

TEST_EACH(an_algorithm_ends_where_prose_follows_with_no_white_between, steps)
{
    g_autoptr(GString) script =
        g_string_new("B 10 72 90 Algorithm 1\nR 10 130 90 Reading the tide.\n");
    g_string_append(script, steps[_i]);
    script_add_prose(script, 140, 12);
    g_autoptr(Paper) paper = load_script(script->str);
    assert_rows(paper, "alg:1", "north", "written down");
}
