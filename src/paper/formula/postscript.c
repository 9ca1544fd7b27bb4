/* Of poppler's outputs only pdftops gives each glyph's name, which tells a tall bracket or an
 * accent where Unicode has nothing. It writes one operator to a line, after its operands. */
#include "ink.h"

#include <math.h>
#include <string.h>

constexpr size_t FONT_CODES = 256;
/* How far the two programs may differ on a glyph's origin. */
constexpr double ORIGIN_TOLERANCE = 0.25;

typedef struct {
    const char *name;
    const char *glyphs[FONT_CODES];
    bool is_false; /* one of its names does not fit its glyph */
} NamedFont;

typedef struct {
    double page[6]; /* the matrices from user space and from text space */
    double text[6];
    NamedFont *font;
    double size;
    double stretch;
} TextState;

typedef struct {
    FormulaReader *reader;
    GArray *inks;
    const NamedFont **ink_fonts;
    guint next; /* the mark that the next glyph is likeliest to be */
    double height;
    GHashTable *fonts;
    GArray *saved; /* TextState */
    TextState state;
    double x; /* the pen, in text space */
    double y;
} Interpreter;

static void transform(const double *m, double *x, double *y)
{
    const double u = *x;
    *x = m[0] * u + m[2] * *y + m[4];
    *y = m[1] * u + m[3] * *y + m[5];
}

static void concatenate(double *m, const double *first)
{
    const double product[] = {
        first[0] * m[0] + first[1] * m[2],        first[0] * m[1] + first[1] * m[3],
        first[2] * m[0] + first[3] * m[2],        first[2] * m[1] + first[3] * m[3],
        first[4] * m[0] + first[5] * m[2] + m[4], first[4] * m[1] + first[5] * m[3] + m[5]};
    memcpy(m, product, sizeof product);
}

/* Where a point that lies so far from the pen is printed. */
static void locate(const Interpreter *run, double *x, double *y)
{
    *x += run->x;
    *y += run->y;
    transform(run->state.text, x, y);
    transform(run->state.page, x, y);
    *y = run->height - *y;
}

static void show_glyph(Interpreter *run, guchar code, double advance)
{
    double x = 0, y = 0, right = advance, top = run->state.size, slope = 0, lean = 0;
    locate(run, &x, &y);
    locate(run, &right, &slope);
    locate(run, &lean, &top);
    NamedFont *font = run->state.font;
    const bool is_upright = top < y && right >= x && fabs(slope - y) < ORIGIN_TOLERANCE;
    for (guint i = 0; font && font->glyphs[code] && is_upright && i < run->inks->len; i++) {
        const guint index = (run->next + i) % run->inks->len;
        Ink *ink = ink_at(run->inks, index);
        if (fabs(ink->x - x) > ORIGIN_TOLERANCE || fabs(ink->level - y) > ORIGIN_TOLERANCE ||
            ink->size > 0 || ink->is_centred)
            continue;
        if (g_str_equal(font->glyphs[code], "space"))
            return;
        ink->size = y - top;
        run->ink_fonts[index] = font;
        font->is_false |= !ink_fits_name(ink, font->glyphs[code]);
        ink_name(run->reader, ink, font->name, font->glyphs[code]);
        if (ink->kind != INK_ACCENT && ink->kind != INK_BRACE_TIP) {
            ink->left = x;
            ink->right = MAX(ink->right, right);
        }
        run->next = index + 1;
        return;
    }
}

static char *read_string(char *at, GString *bytes)
{
    for (at++; *at && *at != ')'; at++) {
        const bool is_escaped = *at == '\\' && at[1];
        at += is_escaped;
        if (is_escaped && strspn(at, "01234567") >= 3) {
            g_string_append_c(bytes,
                              (char)((at[0] - '0') << 6 | (at[1] - '0') << 3 | (at[2] - '0')));
            at += 2;
        } else if (!is_escaped || *at != '\n') {
            g_string_append_c(bytes, *at);
        }
    }
    return at;
}

/* A string, then each glyph's advance both ways. Fonts with two bytes to a glyph have no names. */
static char *show_string(Interpreter *run, char *at)
{
    g_autoptr(GString) bytes = g_string_new(nullptr);
    at = read_string(at, bytes);
    if (!g_str_has_prefix(at, ")\n["))
        return at;
    at += strlen(")\n[");
    for (size_t i = 0; i < bytes->len && *at != ']'; i++) {
        const double advance = g_ascii_strtod(at, &at);
        show_glyph(run, (guchar)bytes->str[i], advance);
        run->x += advance;
        run->y += g_ascii_strtod(at, &at);
    }
    return at;
}

/* The name that starts at the next slash. */
static char *keep_name(Interpreter *run, char **at)
{
    *at += strcspn(*at, "/");
    const char *name = *at + (**at == '/');
    *at += (**at == '/') + strcspn(name, "/ ]\n");
    return g_string_chunk_insert_len(run->reader->strings, name, *at - name);
}

/* "/F1_0 /ABCDEF+CMR10 1 1", then "[ /Gamma/Delta ... ]". */
static char *define_font(Interpreter *run, char *at)
{
    NamedFont *font = g_new0(NamedFont, 1);
    g_hash_table_insert(run->fonts, keep_name(run, &at), font);
    font->name = keep_name(run, &at);
    for (size_t code = 0; code < FONT_CODES && at[strcspn(at, "/]")] == '/'; code++)
        font->glyphs[code] = keep_name(run, &at);
    return at;
}

static void operate(Interpreter *run, char *line, const char *name)
{
    TextState *state = &run->state;
    if (g_str_equal(name, "Tf"))
        state->font = g_hash_table_lookup(run->fonts, keep_name(run, &line));
    double operands[6] = {};
    line += *line == '[';
    for (size_t i = 0; i < G_N_ELEMENTS(operands); i++)
        operands[i] = g_ascii_strtod(line, &line);
    if (g_str_equal(name, "Tf")) {
        state->size = operands[0];
    } else if (g_str_equal(name, "Td")) {
        run->x = operands[0];
        run->y = operands[1];
    } else if (g_str_equal(name, "TJm")) {
        run->x -= operands[0] / 1000 * state->size * state->stretch;
    } else if (g_str_equal(name, "Tz")) {
        state->stretch = operands[0];
    } else if (g_str_equal(name, "Tm")) {
        memcpy(state->text, operands, sizeof operands);
    } else if (g_str_equal(name, "cm")) {
        concatenate(state->page, operands);
    } else if (g_str_equal(name, "translate")) {
        concatenate(state->page, (const double[]){1, 0, 0, 1, operands[0], operands[1]});
    } else if (g_str_equal(name, "q")) {
        g_array_append_vals(run->saved, state, 1);
    } else if (g_str_equal(name, "Q") && run->saved->len > 0) {
        *state = g_array_index(run->saved, TextState, run->saved->len - 1);
        g_array_set_size(run->saved, run->saved->len - 1);
    }
}

/* Returns where the line ends, or for a string or an image the last of its lines. */
static char *run_line(Interpreter *run, char *line)
{
    if (*line == '(')
        return show_string(run, line);
    char *end = strchrnul(line, '\n');
    if (!*end)
        return end;
    *end = '\0';
    const char *name = strrchr(line, ' ') ? strrchr(line, ' ') + 1 : line;
    const bool is_image = g_str_has_prefix(name, "pdfIm");
    operate(run, line, name);
    *end = '\n';
    char *after = is_image ? strstr(end, "\n%-EOD-") : nullptr;
    return after ? after : end;
}

void postscript_name_glyphs(FormulaReader *reader, GArray *inks, char *program, double height)
{
    g_autoptr(GHashTable) fonts = g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, g_free);
    g_autoptr(GArray) saved = g_array_new(FALSE, FALSE, sizeof(TextState));
    g_autofree const NamedFont **ink_fonts = g_new0(const NamedFont *, inks->len + 1);
    Interpreter run = {reader,
                       inks,
                       ink_fonts,
                       .height = height,
                       .fonts = fonts,
                       .saved = saved,
                       .state = {{1, 0, 0, 1, 0, 0}, {1, 0, 0, 1, 0, 0}, .stretch = 1}};
    bool is_in_page = false;
    for (char *at = program; at; at = strchr(at, '\n')) {
        at += *at == '\n';
        is_in_page |= g_str_has_prefix(at, "%%Page:");
        if (is_in_page)
            at = run_line(&run, at);
        else if (g_str_has_prefix(at, "/F") && g_ascii_isdigit(at[2]) &&
                 g_str_has_prefix(strchrnul(at, '\n'), "\n[ /"))
            at = define_font(&run, at);
    }
    for (guint i = 0; i < inks->len; i++) {
        if (ink_fonts[i] && ink_fonts[i]->is_false) {
            ink_at(inks, i)->kind = INK_UNKNOWN;
            ink_at(inks, i)->tex = nullptr;
        }
    }
}
