#include "refdesk/page/prose.h"

#include "refdesk/export/plain.h"
#include "support/support.h"

static Page *page_of(const char *markdown, size_t limit, const GArray *accents)
{
    Page *page = page_new();
    page_block(page, BLOCK_TEXT, false);
    page_add_rich(page,
                  &(RichText){markdown, strlen(markdown), STYLE_PLAIN, true, true, limit, accents});
    return page;
}

static const char *const renderings[][2] = {
    {"**Few runs.** Add *some*, or __all__.", "Few runs. Add some, or all."},
    {"**Loose: **text", "Loose: text"},
    {"a * b * c, x_1 and y_2, 2*3*4", "a * b * c, x_1 and y_2, 2*3*4"},
    {"**never closed", "**never closed"},
    {"**$\\alpha_1 * \\beta_2$**", "α₁ * β₂"},
    {"Call `a_b * c_d` twice", "Call a_b * c_d twice"},
    {"``one'' and ``two''", "``one'' and ``two''"},
    {"See [the code](https://example.org/a_b).", "See the code (https://example.org/a_b)."},
    {"As in \\[3\\], 5 \\* 2 &lt; 11", "As in [3], 5 * 2 < 11"},
    {"## Runs\n- one\n  - two\n\n---\n\n> said", "Runs\n• one\n  • two\n\n  said"},
    {"| Trace | $k$ |\n|---|--:|\n| a | **12** |\n| longer | 3 |\nSo.",
     "Trace   k\na       12\nlonger  3\nSo."},
    {"```c\nx = *p * *q;\n```\nDone", "  x = *p * *q;\nDone"},
    {"```\nnever closed", "```\nnever closed"},
    {"$$\na^2\n$$\n- b", "a²\n• b"},
};

TEST_EACH(markdown_is_rendered_and_all_else_stays, renderings)
{
    g_autoptr(Page) page = page_of(renderings[_i][0], 0, nullptr);
    g_autoptr(GString) shown = g_string_new(nullptr);
    plain_append_page(shown, page, 80, nullptr);
    ck_assert_str_eq(g_strchomp(shown->str), renderings[_i][1]);
}

TEST(a_limit_keeps_to_one_line_and_ends_after_a_word)
{
    g_autoptr(Page) page = page_of("**One**\ntwo three four", 14, nullptr);
    ck_assert_str_eq(page->text->str, "One two three…");
    ck_assert_uint_eq(page->blocks->len, 1);
}

TEST(a_link_spans_markup_and_ends_with_its_sign)
{
    const Target target = {.how = HOW_PLACE, .finding = FINDING_UNFOUND};
    g_autoptr(GArray) accents = g_array_new(FALSE, FALSE, sizeof(Accent));
    g_array_append_vals(accents, &(Accent){{5, 16}, &target, 7, &target}, 1);
    g_autoptr(Page) page = page_of("In **Table** $k$ only", 0, accents);
    ck_assert_str_eq(page->text->str, "In Table k ✗ only");
    const Link *link = page_link_of(page, 0);
    ck_assert(link->value == 7 && link->range.start == 3 && link->range.end == 10);
}

TEST(no_word_is_lost_whatever_the_markup)
{
    static const char *const marks[] = {
        "*",    "**",   "_", "`",      "```\n", "\n", "\n\n", "\n- ", "| ",  " |",      "\n|",
        "\n# ", "\n> ", "[", "](http", ")",     " ",  "<",    "&",    "\\*", "\n---\n", "***"};
    g_autoptr(GRand) random = g_rand_new_with_seed(16);
    for (int round = 0; round < 3000; round++) {
        g_autoptr(GString) text = g_string_new(nullptr);
        const int count = g_rand_int_range(random, 1, 12);
        for (int i = 0; i < count; i++)
            g_string_append_printf(
                text, "%s%sq%cq", marks[g_rand_int_range(random, 0, G_N_ELEMENTS(marks))],
                marks[g_rand_int_range(random, 0, G_N_ELEMENTS(marks))], 'A' + i);
        g_autoptr(Page) page = page_of(text->str, 0, nullptr);
        for (int i = 0; i < count; i++) {
            if (!strstr(page->text->str, (char[]){'q', (char)('A' + i), 'q', 0}))
                ck_abort_msg("word %d is lost from:\n%s", i, text->str);
        }
    }
}
