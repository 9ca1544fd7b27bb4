#include "refdesk/maths/maths.h"

#include "support/support.h"

static char *rendered(const char *prose)
{
    GString *out = g_string_new(nullptr);
    maths_append_prose(out, prose, strlen(prose));
    return g_string_free(out, FALSE);
}

static const struct {
    const char *source;
    const char *shown;
} formulae[] = {
    {"c(\\tau)\\in[0,1]", "c(τ) ∈ [0,1]"},
    {"d_0", "d₀"},
    {"\\nabla_\\theta \\log \\pi_\\theta(a|s)", "∇_θ log π_θ(a|s)"},
    {"\\tau_{\\rm best}", "τ_best"},
    {"U(x)=U_{\\text{att}}(x)+U_{\\text{rep}}(x)", "U(x) = U_att(x) + U_rep(x)"},
    {"c(\\tau)e^{r(\\tau)}", "c(τ)e^(r(τ))"},
    {"\\hat{O}_{i,j} - O^*_{i,j}", "Ôᵢ,ⱼ - O*ᵢ,ⱼ"},
    {"x_\\theta y", "x_θ y"},
    {"\\sigma_\\theta^2", "σ_θ^2"},
    {"10^{-3} x^{n+1} A^\\top 90^\\circ f'", "10⁻³ xⁿ⁺¹ Aᵀ90°f′"},
    {"a=-b", "a = -b"},
    {"\\frac{|-a|}{\\left\\| b \\right\\|} + |P(a|b)|", "|-a|/‖b‖ + |P(a|b)|"},
    {"1e-3 + e-3", "1e-3 + e - 3"},
    {"0.\\overline{12}", "0.overline(12)"},
    {"x:=1", "x := 1"},
    {"5\\times", "5×"},
    {"O(n \\log n)", "O(n log n)"},
    {"\\sum_{i=1}^{n}x_i", "∑ᵢ₌₁ⁿ xᵢ"},
    {"\\lim_{x\\to\\infty}f(x)", "lim_(x→∞) f(x)"},
    {"\\operatorname*{arg\\,max}_k p", "arg maxₖ p"},
    {"\\frac12", "1/2"},
    {"\\frac{a+b}{2c}", "(a + b)/(2c)"},
    {"\\frac{1}{2}x + 2\\frac{1}{3}", "(1/2)x + 2(1/3)"},
    {"\\frac{\\frac{a}{b}}{10.5}", "(a/b)/10.5"},
    {"\\frac{a}{b}^2", "(a/b)²"},
    {"\\frac{\\partial f}{\\partial x}", "∂f/∂x"},
    {"\\frac{1}{(h-1)^2}", "1/(h - 1)²"},
    {"\\sqrt{2\\pi}\\sqrt[3]{x}y", "√(2π)³√x y"},
    {"\\tilde{q}\\bar x\\overline{AB}", "q̃x̄overline(AB)"},
    {"\\mathbb{R}^d \\mathbb E \\mathcal{L}\\mathcal O {\\bf x}\\mathfrak{g}", "ℝᵈ 𝔼 ℒ𝒪 x𝔤"},
    {"a\\not\\in B", "a ∉ B"},
    {"x \\text{ if $y_1$ is well-formed}", "x if y₁ is well-formed"},
    {"\\left\\{\\frac{a}{b}\\right.", "{a/b"},
    {"\\binom{n}{k}\\ket{0}", "C(n, k)|0⟩"},
    {"a\\overset{d}{=}b", "a =ᵈ b"},
    {"f=\\begin{cases}0&s=0\\\\[2pt]\n1&\\text{else}\\end{cases}", "f = {0 s = 0; 1 else}"},
    {"\\begin{pmatrix} a & b \\\\ c & d \\\\ \\end{pmatrix}", "(a, b; c, d)"},
    {"\\begin{aligned}a&=b\\\\&\\le c\\end{aligned}", "a = b; ≤ c"},
    {"\\begin{array}[]{cl}1&x\\end{array}", "1 x"},
    {"\\displaystyle{\\color[rgb]{1,0,0}b_%\n{m}}\\label{eq:b}", "bₘ"},
    {"95\\%+5%", "95% + 5%"},
    {"\\char 37\\penalty 10000", "%"},
    {"\\unknown{a_1}{b}+\\other x", "\\unknown{a_1}{b} + \\other x"},
    {"a\x1b[2J\xff", "a␛[2J\uFFFD"},
    {"}{x^", "}x"},
};

TEST_EACH(renders_formulae, formulae)
{
    g_autoptr(GString) out = g_string_new(nullptr);
    maths_append(out, formulae[_i].source, strlen(formulae[_i].source));
    ck_assert_str_eq(out->str, formulae[_i].shown);
}

static const struct {
    const char *prose;
    const char *shown;
} passages[] = {
    {"Let $d_0$, \\(\\beta\\), \\[x^2\\] and $$y_1$$ be.", "Let d₀, β, x² and y₁ be."},
    {"It costs $5, or ($x_1$) each.", "It costs $5, or (x₁) each."},
    {"$\\sim$5 runs, $>$3 seeds, the $n$th, $ a_1 $", "∼5 runs, >3 seeds, the nth, a₁"},
    {"Schr\\\"odinger, Erd\\H{o}s, G{\\\"o}del, \\'Etale", "Schrödinger, Erdős, Gödel, Étale"},
    {"Mart\\'{\\i}n, Garc\\'\\i a, {\\v S}ilov, Fran\\c cois", "Martín, García, Šilov, François"},
    {"Gau{\\ss}, M\\o ller, Wei\\ss{} and \\L ukasz", "Gauß, Møller, Weiß and Łukasz"},
    {"50\\% of R\\&D, \\textit{in vivo} or {\\it ab initio}", "50% of R&D, in vivo or ab initio"},
    {"$2n$ and $5$", "2n and 5"},
};

TEST_EACH(renders_formulae_in_prose, passages)
{
    g_autofree char *shown = rendered(passages[_i].prose);
    ck_assert_str_eq(shown, passages[_i].shown);
}

static const char *const not_maths[] = {
    "%s %n <b> {x} $5 and $6",
    "$5-$6, $5/$6 or US$5 and 6$.",
    "5 $ or 6 $ each",
    "$HOME/$USER and $PATH:$HOME",
    "\\$a\\$ and a\\",
    "$a\n\nb$",
    "\\(a",
    "$$ and $$$$",
    "C:\\users\\o\\logs and \\d+\\.csv",
    "an \\\"open\\\" door, it\\'s said",
};

TEST_EACH(leaves_prices_and_strays_as_typed, not_maths)
{
    g_autofree char *shown = rendered(not_maths[_i]);
    ck_assert_str_eq(shown, not_maths[_i]);
}

TEST(finds_where_a_formula_stands)
{
    const char *text = "$a$ or \\(bc\\)";
    Formula formula;
    ck_assert(maths_find(text, strlen(text), 3, &formula));
    ck_assert_uint_eq(formula.whole.start, 7);
    ck_assert_uint_eq(formula.source.start, 9);
    ck_assert_uint_eq(formula.source.end, 11);
    ck_assert_uint_eq(formula.whole.end, 13);
    ck_assert(!maths_find(text, strlen(text) - 1, 3, &formula));
}

static const char *const repeated[] = {"{",   "x^",    "\\frac",   "\\sqrt[", "\\hat",  "\\(",
                                       "$1 ", "\\\\[", "\\frac12", "\\a{",    "\\[ $a$"};

/* Quadratic work would run into the test's time limit, and unbounded depth out of stack. */
TEST_EACH(copes_with_a_megabyte, repeated)
{
    g_autoptr(GString) source = g_string_new(nullptr);
    while (source->len < 1000000)
        g_string_append(source, repeated[_i]);
    g_string_append(source, " end");
    g_autoptr(GString) out = g_string_new(nullptr);
    maths_append(out, source->str, source->len);
    assert_contains(out->str, "nd");
    g_autofree char *prose = rendered(source->str);
    ck_assert(g_str_has_suffix(prose, " end"));
}
