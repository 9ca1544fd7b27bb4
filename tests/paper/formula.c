#include "refdesk/paper/formula/formula.h"

#include "refdesk/maths/display.h"
#include "support/support.h"

/* What is typeset, and what is read back from the page, less its thin spaces and its number. */
static const char *const equations[][2] = {
    {"\\dot{\\theta}=-\\gamma\\ddot{x}_i+\\hat{\\bar{y}}\\widetilde{AB}\\vec v",
     "$\\dot{θ}=−γ\\ddot{x}_{i}+\\hat{\\bar{y}}\\tilde{AB}\\vec{v}$"},
    {"K=\\left(A^\\top B\\frac{1}{n}C\\right)^{-1}y", "$K=(A^{⊤}B\\frac{1}{n}C)^{−1}y$"},
    {"\\frac{\\frac{a}{b}+1}{\\overline{z}}=\\frac{\\overline{x}}{y}+\\tfrac12 x^a_{\\overline{b}}",
     "$\\frac{\\frac{a}{b}+1}{\\overline{z}}=\\frac{\\overline{x}}{y}+\\frac{1}{2}x^{a}_{"
     "\\overline{b}}$"},
    {"\\sum_{i=1}^{n}\\prod_{\\substack{j<i\\\\ j\\ne k}}x_{i^2}^{a_j}+\\int_0^\\infty "
     "e^{-\\frac{t^2}{2}}\\,dt",
     "$\\overset{n}{\\underset{i=1}{∑}}\\underset{\\substack{j<i\\\\ "
     "j\\not{=}k}}{∏}x^{a_{j}}_{i^{2}}+∫^{∞}_{0}e^{−\\frac{t^{2}}{2}}dt$"},
    {"\\hat\\theta=\\mathop{\\arg\\max}_{\\theta\\in\\mathbb{R}^d}\\lim_{n\\to\\infty}\\mathcal{L}_"
     "n(\\theta)",
     "$\\hat{θ}=\\underset{θ∈\\mathbb{R}^{d}}{argmax}\\underset{n→∞}{lim}\\mathcal{L}_{n}(θ)$"},
    {"\\sqrt[3]{\\frac{x+1}{\\sqrt{y}}}\\le\\left\\|\\frac{u}{v}\\right\\|_2^2\\notin\\left|\\sum_"
     "k a_k\\right|",
     "$\\sqrt[3]{\\frac{x+1}{\\sqrt{y}}}≤\\big‖\\frac{u}{v}\\big‖^{2}_{2}∉\\big|\\underset{k}{∑}a_{"
     "k}\\big|$"},
    {"f(x)=\\begin{cases}\\frac{1}{2}&\\text{if }x>0,\\\\ 0&\\text{if }x=0,\\\\ "
     "-x^2&\\text{otherwise}\\end{cases},",
     "$f(x)=\\begin{cases}\\frac{1}{2}&ifx>0,\\\\ 0&ifx=0,\\\\ −x^{2}&otherwise\\end{cases},$"},
    {"M=\\begin{bmatrix}a&\\cdots&b\\\\ \\vdots&\\ddots&\\vdots\\\\ "
     "\\overline{c}&\\cdots&d^2\\end{bmatrix}^{-1}\\binom{n}{k}",
     "$M=\\left[\\begin{matrix}a&⋯&b\\\\ ⋮&⋱&⋮\\\\ "
     "\\overline{c}&⋯&d^{2}\\end{matrix}\\right]^{−1}\\left(\\begin{matrix}n\\\\ "
     "k\\end{matrix}\\right)$"},
    {"\\underbrace{a+b}_{\\text{first}}+\\overbrace{c\\cdot "
     "d}^{n}\\overset{(a)}{=}x\\longrightarrow y\\mapsto z\\xrightarrow{p}0",
     "$\\underset{first}{\\underbrace{a+b}}+\\overset{n}{\\overbrace{c·d}}\\overset{(a)}{=}"
     "x→y↦z\\overset{p}{→}0$"},
    {"\\begin{aligned}a&=\\frac{b}{c}\\\\ \\overline{d}+1&\\ge e\\\\ &\\quad+g\\end{aligned}",
     "$a&=\\frac{b}{c}$\n$\\overline{d}+1&≥e$\n$&+g$"},
    {"\\left\\{\\begin{aligned}\\dot x&=v\\\\ \\dot v&=-\\frac{k}{m}x\\end{aligned}\\right.",
     "$\\begin{cases}\\dot{x}=v\\\\ \\dot{v}=−\\frac{k}{m}x\\end{cases}$"},
    {"\\left.\\frac{\\partial f}{\\partial x}\\right|_{x=0}=\\begin{vmatrix}a&b\\\\ \\overline "
     "c&d\\end{vmatrix}\\cong\\underline{u}\\;{}^{14}C\\,R^a{}_{bc}",
     "$\\frac{∂f}{∂x}\\big|_{x=0}=\\left|\\begin{matrix}a&b\\\\ "
     "\\overline{c}&d\\end{matrix}\\right|≅\\underline{u}{}^{14}CR^{a}{}_{bc}$"},
    {"x=y+\\overrightarrow{AB}", "$▒▒$"},
    {"x=y+z\\clubsuit w", "$x=y+z▒▒w$"},
};

static const char *const packages[] = {"amssymb", "amssymb,mathptmx"};

/* The sources of the equations on the first pages, in their order. */
static GPtrArray *read_equations(const char *path, int first_page, int last_page)
{
    need_program("pdftops");
    g_autoptr(Paper) paper = paper_load(path, nullptr, nullptr);
    ck_assert_ptr_nonnull(paper);
    g_autofree char **sources = g_new0(char *, paper->blocks->len);
    for (int page = first_page; page <= MIN(last_page, paper->pages); page++)
        ck_assert(formula_read_page(paper, page, sources, nullptr, nullptr));
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < paper->blocks->len; i++) {
        if (sources[i])
            g_ptr_array_add(found, sources[i]);
    }
    return found;
}

TEST_EACH(what_tex_sets_is_read_back_or_is_a_gap, packages)
{
    need_program("pdflatex");
    g_autoptr(GString) tex = g_string_new(nullptr);
    g_string_printf(tex, "\\documentclass{article}\\usepackage{amsmath,%s}\\begin{document}\n",
                    packages[_i]);
    for (size_t i = 0; i < G_N_ELEMENTS(equations); i++)
        g_string_append_printf(
            tex,
            "Some plain words stand before the equation, and they run on for long enough to fill "
            "a whole line of the page.\\begin{equation}%s\\end{equation}\n",
            equations[i][0]);
    write_file("all.tex", g_string_append(tex, "\\end{document}\n")->str);
    g_free(output_of("pdflatex -halt-on-error -interaction=batchmode all.tex"));
    g_autoptr(GPtrArray) found = read_equations("all.pdf", 1, 3);
    ck_assert_uint_eq(found->len, G_N_ELEMENTS(equations));
    for (guint i = 0; i < found->len; i++) {
        g_autoptr(GString) source = g_string_new(found->pdata[i]);
        g_autofree char *number = g_strdup_printf(" (%u)", i + 1);
        ck_assert_msg(g_string_replace(source, number, "", 0) == 1, "no number in %s", source->str);
        g_string_replace(source, "\\,", "", 0);
        ck_assert_str_eq(source->str, equations[i][1]);
    }
}

TEST(the_fractions_of_a_real_system_keep_their_bars)
{
    g_autofree char *path = shared_path("papers/2505.05603.pdf");
    g_autoptr(GPtrArray) found = read_equations(path, 8, 8);
    g_autoptr(GString) shown = g_string_new(nullptr);
    maths_append_display(shown, found->pdata[0], 120);
    assert_lacks(shown->str, MATHS_GAP);
    ck_assert_uint_eq(g_string_replace(shown, " ──────────", "", 0), 6);
}

TEST(a_font_whose_names_are_false_is_not_believed)
{
    g_autofree char *path = shared_path("papers/N18-3011.pdf");
    g_autoptr(GPtrArray) found = read_equations(path, 6, 6);
    assert_contains((char *)found->pdata[0], MATHS_GAP);
    assert_lacks((char *)found->pdata[0], "D");
    assert_lacks((char *)found->pdata[0], "/");
}
