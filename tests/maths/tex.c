#include "refdesk/maths/tex.h"

#include "maths/symbols.h"
#include "support/support.h"

static const char *const spellings[][2] = {
    {"$\\psi^\\top$ at $5\\,\\sigma$", "$\\psi^\\top$ at $5\\,\\sigma$"},
    {"50\\% or 50% of R\\&D costs $5", "50\\% or 50\\% of R\\&D costs \\$5"},
    {"Schr\\\"odinger, Erdős, Gauß", "Schr{\\\"{o}}dinger, Erd{\\H{o}}s, Gau{\\ss}"},
    {"\\textit{in $x_1$}", "\\textit{in $x_1$}"},
    {"τ₀", "\\ensuremath{\\tau}\\textsubscript{0}"},
    {"$\\mathbb{R}^{n+1}\\text{ if }\\{a\\}$", "$\\mathbb{R}^{n+1}\\text{ if }\\lbrace a\\rbrace$"},
    {"$x^2^3\\left(\\frac a$", "$x^2{}^3\\left(\\frac{a}{}\\right.$"},
    {"\\input{x}", "\\textbackslash{}input\\textbraceleft{}x\\textbraceright{}"},
    {"$\\input x$", "$\\mbox{\\textbackslash{}input} x$"},
    {"$^^5ca%b$", "$^{^5}ca\\%b$"},
};

TEST_EACH(keeps_formulae_and_makes_all_else_text, spellings)
{
    g_autoptr(GString) out = g_string_new(nullptr);
    tex_append_prose(out, spellings[_i][0], strlen(spellings[_i][0]));
    ck_assert_str_eq(out->str, spellings[_i][1]);
}

static void add_characters(GString *tex)
{
    static const gunichar ranges[][2] = {{' ', '~'},       {0xA0, 0x45F},     {0x1E00, 0x1EFF},
                                         {0x2010, 0x2027}, {0x2030, 0x205F},  {0x2070, 0x22FF},
                                         {0x6DF1, 0x6DF1}, {0x1F600, 0x1F600}};
    for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++) {
        for (gunichar character = ranges[i][0]; character <= ranges[i][1]; character++) {
            char text[8] = "x";
            const size_t length = 1 + (size_t)g_unichar_to_utf8(character, text + 1);
            tex_append_text(tex, text, length);
            tex_append_formula(g_string_append(tex, " $"), text, length);
            g_string_append(tex, "$\n\n");
        }
    }
}

/* Every macro that the source names, alone and at random among the others. */
static void add_macros(GString *tex)
{
    static const char *const parts[] = {
        "{",           "}", "^", "_", "'", "&",      "\\\\",    "x",      " ",
        "(",           "|", "$", "[", "%", "\\left", "\\right", "\\text", "\\begin{cases}",
        "\\end{cases}"};
    g_autofree char *listed = output_of(
        "grep -o '{\"[a-zA-Z]*\", \"' '%s/src/maths/symbols.c' | tr -d '{\", '", SOURCE_DIR);
    g_auto(GStrv) names = g_strsplit(g_strchomp(listed), "\n", -1);
    const int count = (int)g_strv_length(names);
    ck_assert_int_gt(count, 300);
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int i = 0; i < 8 * count; i++) {
        g_autoptr(GString) source = g_string_new(nullptr);
        g_string_printf(source, i < count ? "x^\\%s{a}{b}" : "\\%s ", names[i % count]);
        for (int j = 0; i >= count && j < 12; j++) {
            if (j % 3)
                g_string_append(source, parts[g_rand_int_range(random, 0, G_N_ELEMENTS(parts))]);
            else
                g_string_append_printf(source, "\\%s ", names[g_rand_int_range(random, 0, count)]);
        }
        tex_append_formula(g_string_append_c(tex, '$'), source->str, source->len);
        g_string_append(tex, "$\n\n");
    }
}

static const char *const preambles[] = {"", "\\usepackage{amsmath,amssymb}"};

TEST_EACH(pdflatex_takes_whatever_is_written, preambles)
{
    need_program("pdflatex");
    g_autoptr(GString) tex = g_string_new(nullptr);
    add_characters(tex);
    add_macros(tex);
    g_autoptr(GHashTable) defined = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_autoptr(GString) document = g_string_new(nullptr);
    g_string_printf(document, "\\documentclass{article}%s\\begin{document}\n", preambles[_i]);
    tex_append_stand_ins(document, tex->str, defined);
    write_file("all.tex",
               g_string_append(g_string_append(document, tex->str), "\\end{document}\n")->str);
    g_auto(Run) result =
        run("pdflatex -draftmode "
            "-interaction=nonstopmode all.tex | grep -a -A2 '^[!l][ .]' | cut -c1-90");
    ck_assert_msg(!*result.out, "%.3000s", result.out);
}
