#include "pdf_writer.h"

#include "support/support.h"

/* Prose down to 150 and from `resume` on, with the script between. */
static Paper *load_between(const char *display, int resume)
{
    g_autoptr(GString) script = g_string_new(nullptr);
    script_add_prose(script, 90, 5);
    g_string_append_printf(script, "R 10 72 150 keeper, as follows:\n%s", display);
    script_add_prose(script, resume, 5);
    return load_script(script->str);
}

TEST(a_fraction_of_words_lies_whole_in_its_box)
{
    g_autoptr(Paper) paper = load_between("R 10 200 180 Error =\nR 10 240 173 lost daily readings\n"
                                          "R 10 236 187 all the daily readings\n",
                                          212);
    const PaperBlock *block = paper_block(paper, 1);
    ck_assert(block->is_equation);
    ck_assert_str_eq(block->text, "Error = (lost daily readings)/(all the daily readings)");
    ck_assert(box_has_point(block->box, 200, 166) && box_has_point(block->box, 320, 189));
    ck_assert(!box_has_point(block->box, 240, 151) && !box_has_point(block->box, 240, 206));
}

TEST(each_numbered_line_of_a_system_has_its_own_box)
{
    g_autoptr(Paper) paper = load_between("I 10 240 172 h = a + b\nR 10 432 172 (1)\n"
                                          "I 10 240 187 k = a + c\nR 10 432 187 (2)\n",
                                          210);
    const PaperBox first = paper_block(paper, block_at(paper, "eq:1"))->box;
    const PaperBox second = paper_block(paper, block_at(paper, "eq:2"))->box;
    ck_assert(box_has_point(first, 245, 170) && box_has_point(first, 440, 170) &&
              box_has_point(second, 245, 185));
    ck_assert_float_le(first.y + first.height, second.y + 0.1f);
}

TEST(the_lines_of_a_system_without_numbers_stay_apart)
{
    g_autoptr(Paper) paper = load_between("I 10 240 172 h = a + b\nI 10 240 187 k = a + c\n", 210);
    ck_assert_str_eq(paper_block(paper, 1)->text, "h = a + b\nk = a + c");
}

TEST(finds_a_number_that_nearly_touches_its_formula)
{
    g_autoptr(Paper) paper =
        load_between("R 10 109 172 h = a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + "
                     "p + q + r + s + t + u\nR 10 432 172 (1)\n",
                     196);
    assert_contains(text_at(paper, "eq:1"), "t + u");
}

static const struct {
    const char *script;
    const char *text;
} flat[] = {
    {"I 10 200 172 y = w\nI 7 224 174 k\nI 10 228 172 h\n", "y = w_k h"},
    {"I 10 200 172 y = e\nI 7 222 168 t\nI 5 224 170 i\n", "y = e^(t_i)"},
    {"I 10 200 172 y = x\nR 7 222 168 2\n", "y = x²"},
    {"I 10 200 172 y =\nR 7 218 168 1\nR 7 218 176 2\nI 10 223 172 x\n", "y = (1/2) x"},
    {"I 10 200 172 y =\nR 10 218 172 \307\nI 10 217 172 x\n", "y = ẋ"},
};

TEST_EACH(writes_a_formula_flat_without_changing_its_sense, flat)
{
    g_autoptr(Paper) paper = load_between(flat[_i].script, 196);
    ck_assert_str_eq(paper_block(paper, 1)->text, flat[_i].text);
}
