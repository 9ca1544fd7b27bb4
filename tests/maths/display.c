#include "refdesk/maths/display.h"

#include "refdesk/base/glyph.h"
#include "support/support.h"

static char *set(const char *text, int columns)
{
    GString *out = g_string_new(nullptr);
    maths_append_display(out, text, columns);
    return g_string_free(out, FALSE);
}

static const char *const displays[][2] = {
    {"$y=\\frac{a+b}{c}d$    (4)", "    a + b\n"
                                   "y = ───── d   (4)\n"
                                   "      c"},
    {"${a\\over b}$", "a\n─\nb"},
    {"$\\left(\\frac{a}{b}c\\right)^{-1}$", "⎛a  ⎞-1\n"
                                            "⎜─ c⎟\n"
                                            "⎝b  ⎠"},
    {"$\\dot{w}=\\overline{ab}+x_\\theta^2$", "    __    2\n"
                                              "w\u0307 = ab + x\n"
                                              "          θ"},
    {"$\\sum_{i=1}^n\\sqrt{x_i+1}$", " n   ______\n"
                                     " ∑  √xᵢ + 1\n"
                                     "i=1"},
    {"$f=\\begin{cases}1&x>0\\\\0&x=0\\\\-1&\\text{else}\\end{cases}$", "    ⎧1   x > 0\n"
                                                                        "f = ⎨0   x = 0\n"
                                                                        "    ⎩-1  else"},
    {"$abc$ $=1$    (1a)\n$d$ $\\le 2$    (1b)", "abc = 1   (1a)\n"
                                                 "  d ≤ 2   (1b)"},
    {"$\\begin{aligned}a&=b\\\\&=c\\end{aligned}$", "a = b\n  = c"},
    {"$u\\,{}^{14}C$", "u ¹⁴C"},
    {"$x=" MATHS_GAP "+\\mine{y}$", "x = " MATHS_GAP " + \\mine{y}"},
};

TEST_EACH(sets_a_display_in_two_dimensions, displays)
{
    g_autofree char *shown = set(displays[_i][0], 80);
    ck_assert_str_eq(shown, displays[_i][1]);
}

TEST(breaks_a_wide_row_before_an_operator_outside_brackets)
{
    g_autofree char *shown = set("$total=(aaaa+bbbb)+(cccc+dddd)$    (7)", 28);
    ck_assert_str_eq(shown, "total = (aaaa + bbbb)\n\n   + (cccc + dddd)      (7)");
}

TEST(any_jumble_keeps_its_letters_and_its_number)
{
    static const char *const parts[] = {"\\frac",
                                        "{",
                                        "}",
                                        "^",
                                        "_",
                                        "\\left(",
                                        "\\right|",
                                        "|",
                                        "&",
                                        "\\\\",
                                        "\\sum",
                                        "\\sqrt",
                                        "\\hat",
                                        "\\begin{cases}",
                                        "\\end{cases}",
                                        "x",
                                        "+",
                                        "\\over ",
                                        "\\underbrace"};
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int round = 0; round < 500; round++) {
        g_autoptr(GString) text = g_string_new("$Q");
        for (int i = 0; i < 20; i++)
            g_string_append(text, parts[g_rand_int_range(random, 0, G_N_ELEMENTS(parts))]);
        g_autofree char *shown =
            set(g_string_append(text, " Z}}}}}}}}}}$ (9)")->str, 1 + round % 60);
        assert_contains(shown, "Q");
        assert_contains(shown, "Z");
        assert_contains(shown, "(9)");
    }
}
