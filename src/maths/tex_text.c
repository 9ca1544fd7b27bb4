/* Text as LaTeX, in ASCII as far as TeX has names for its characters: BibTeX would cut a letter of
 * several bytes in two when it abbreviates a name. */
#include "refdesk/maths/tex.h"

#include "refdesk/maths/maths.h"
#include "symbols.h"

#include <string.h>

/* BibTeX counts a brace even after a backslash, so braces are spelt as words. */
static const char *spelling_of(gunichar character)
{
    static const char *const escapes[128] = {['\\'] = "\\textbackslash{}",
                                             ['{'] = "\\textbraceleft{}",
                                             ['}'] = "\\textbraceright{}",
                                             ['~'] = "\\textasciitilde{}",
                                             ['^'] = "\\textasciicircum{}",
                                             ['<'] = "\\textless{}",
                                             ['>'] = "\\textgreater{}",
                                             ['|'] = "\\textbar{}",
                                             ['%'] = "\\%",
                                             ['&'] = "\\&",
                                             ['#'] = "\\#",
                                             ['$'] = "\\$",
                                             ['_'] = "\\_"};
    static const struct {
        gunichar character;
        const char *spelling;
    } others[] = {{0xA0, "~"},
                  {0x2009, "\\,"},
                  {0x202F, "\\,"},
                  {U'‐', "-"},
                  {U'‑', "-"},
                  {U'–', "--"},
                  {U'—', "---"},
                  {U'‘', "`"},
                  {U'’', "'"},
                  {U'“', "``"},
                  {U'”', "''"},
                  {U'‚', ","},
                  {U'„', ",,"},
                  {U'«', "``"},
                  {U'»', "''"},
                  {U'‹', "`"},
                  {U'›', "'"},
                  {U'…', "\\ldots{}"},
                  {U'§', "\\S{}"},
                  {U'°', "\\textdegree{}"},
                  {U'−', "\\ensuremath{-}"},
                  {U'˛', ","},
                  {U'Ð', "{\\DH}"},
                  {U'ð', "{\\dh}"},
                  {U'Þ', "{\\TH}"},
                  {U'þ', "{\\th}"},
                  {U'Đ', "{\\DJ}"},
                  {U'đ', "{\\dj}"},
                  {U'Ŋ', "{\\NG}"},
                  {U'ŋ', "{\\ng}"}};
    if (character < G_N_ELEMENTS(escapes))
        return escapes[character];
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        if (others[i].character == character)
            return others[i].spelling;
    }
    return nullptr;
}

static const MathsSymbol *symbol_of(gunichar character, MathsKind wanted)
{
    char text[8] = "";
    g_unichar_to_utf8(character, text);
    MathsKind kind = wanted;
    return maths_symbol_shown_as(text, &kind);
}

/* \"{o}, with the accents of a letter that has several inside one another. */
static bool append_accented(GString *out, gunichar character, bool is_under_accent)
{
    gunichar base = 0;
    gunichar mark = 0;
    const MathsSymbol *letter = symbol_of(character, MATHS_TEXT_LETTER);
    if (letter || (is_under_accent && character == 'i')) {
        g_string_append(g_string_append_c(out, '\\'), letter ? letter->name : "i");
        return true;
    }
    if (character < 0x80) {
        g_string_append_c(out, (char)character);
        return g_ascii_isalpha((char)character);
    }
    if (!g_unichar_decompose(character, &base, &mark))
        return false;
    const MathsSymbol *accent = symbol_of(mark == 0x326 ? 0x327 : mark, MATHS_TEXT_ACCENT);
    if (!accent)
        return false;
    g_string_append_printf(out, "\\%s{", accent->name);
    const bool is_known = append_accented(out, base, !strchr("cdk", *accent->name));
    g_string_append_c(out, '}');
    return is_known;
}

/* Such as ², ℝ and the ligature ﬁ, by the plain characters that Unicode equates them with. */
static bool append_variant(GString *out, gunichar character, const char *text)
{
    static const struct {
        MathsFont font;
        const char *name;
    } alphabets[] = {
        {FONT_BLACKBOARD, "mathbb"}, {FONT_SCRIPT, "mathcal"}, {FONT_FRAKTUR, "mathfrak"}};
    g_autofree char *plain = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    if (g_str_equal(plain, text))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(alphabets); i++) {
        if (maths_letter((guchar)*plain, alphabets[i].font) == character) {
            g_string_append_printf(out, "\\ensuremath{\\%s{%s}}", alphabets[i].name, plain);
            return true;
        }
    }
    const char position = maths_script_position(character);
    g_string_append(out, position == '^' ? "\\textsuperscript{"
                         : position      ? "\\textsubscript{"
                                         : "");
    tex_append_text(out, plain, strlen(plain));
    g_string_append(out, position ? "}" : "");
    return true;
}

static void append_character(GString *out, gunichar character)
{
    char text[8] = "";
    g_unichar_to_utf8(character, text);
    const size_t start = out->len;
    if (append_accented(g_string_append_c(out, '{'), character, false)) {
        g_string_append_c(out, '}');
        return;
    }
    g_string_truncate(out, start);
    const MathsSymbol *symbol = symbol_of(character, MATHS_NOTHING);
    if (symbol)
        g_string_append_printf(out, "\\ensuremath{\\%s}", symbol->name);
    else if (!g_unichar_iszerowidth(character) || g_unichar_ismark(character))
        g_string_append(out, append_variant(out, character, text) ? "" : text);
}

void tex_append_text(GString *out, const char *text, size_t length)
{
    for (const char *at = text; at < text + length; at = text_next(at)) {
        const char *plain = at;
        while (at + 1 < text + length && !((at[0] | at[1]) & 0x80) && !spelling_of((guchar)*at))
            at++;
        g_string_append_len(out, plain, at - plain);
        const gunichar character = g_utf8_get_char(at);
        const char *spelling = spelling_of(character);
        /* A combining mark that no letter has taken in, as in θ̂. */
        const char *next = text_next(at);
        const MathsSymbol *accent = next < text + length && (guchar)*next >= 0x80
                                        ? symbol_of(g_utf8_get_char(next), MATHS_ACCENT)
                                        : nullptr;
        if (accent)
            g_string_append_printf(out, "\\ensuremath{\\%s{\\mbox{", accent->name);
        if (spelling)
            g_string_append(out, spelling);
        else if (character < 0x80)
            g_string_append_c(out, *at);
        else
            append_character(out, character);
        if (accent)
            g_string_append(out, "}}}");
        at = accent ? next : at;
    }
}

static void append_command(GString *out, const char *source, size_t length)
{
    const char *brace = memchr(source, '{', length);
    if (brace && (g_str_has_prefix(source, "\\text") || g_str_has_prefix(source, "\\emph"))) {
        const size_t head = (size_t)(brace - source) + 1;
        tex_append_prose(g_string_append_len(out, source, (gssize)head), brace + 1,
                         length - head - 1);
        g_string_append_c(out, '}');
        return;
    }
    g_autoptr(GString) shown = g_string_new(nullptr);
    maths_append(shown, source, length);
    tex_append_text(out, shown->str, shown->len);
}

void tex_append_prose(GString *out, const char *text, size_t length)
{
    size_t at = 0;
    for (Formula formula; maths_find(text, length, at, &formula); at = formula.whole.end) {
        const char *source = text + formula.source.start;
        const size_t size = formula.source.end - formula.source.start;
        tex_append_text(out, text + at, formula.whole.start - at);
        if (formula.is_text) {
            append_command(out, source, size);
        } else {
            const bool is_display = strchr("$[", text[formula.whole.start + 1]) &&
                                    formula.source.start == formula.whole.start + 2;
            tex_append_formula(g_string_append(out, is_display ? "$\\displaystyle " : "$"), source,
                               size);
            g_string_append_c(out, '$');
        }
    }
    tex_append_text(out, text + at, length - at);
}

static void append_stand_in(GString *out, const char *name)
{
    const char *definition = maths_stand_in(name);
    if (definition && *definition == '=')
        g_string_append_printf(out, "\\ProvideTextCommandDefault{\\%s}{%s}\n", name,
                               definition + 1);
    else if (definition)
        g_string_append_printf(out, "\\providecommand{\\%s}%s\n", name, definition);
}

void tex_append_stand_ins(GString *out, const char *tex, GHashTable *defined)
{
    for (const char *at = tex; *at; at++) {
        if (*at == '\\') {
            char *name = g_strndup(at + 1, strspn(at + 1, G_CSET_a_2_z G_CSET_A_2_Z));
            if (g_hash_table_add(defined, name))
                append_stand_in(out, name);
        } else if ((guchar)*at >= 0xC0) {
            char *text = g_strndup(at, (size_t)(text_next(at) - at));
            /* This is the macro by which LaTeX's UTF-8 reader looks a character up. */
            if (g_hash_table_add(defined, text))
                g_string_append_printf(out,
                                       "\\expandafter\\providecommand\\csname "
                                       "u8:\\detokenize{%s}\\endcsname{\\mbox{[U+%04X]}}\n",
                                       text, g_utf8_get_char(text));
        }
    }
}
