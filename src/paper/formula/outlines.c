#include "ink.h"

#include <math.h>
#include <string.h>

constexpr double RULE_THICKNESS = 1.7;
/* A filled shape that is larger than this both ways is a background. */
constexpr double BACKGROUND_SIDE = 12;

typedef struct {
    GArray *inks;
    GHashTable *glyphs; /* id to Ink: its box about its origin */
    char *glyph;        /* the id of the one that is being defined */
    int definitions;    /* how many elements that draw nothing are open */
    double height;
} OutlineReader;

static const char *attribute(const char **names, const char **values, const char *name)
{
    for (size_t i = 0; names[i]; i++) {
        if (g_str_equal(names[i], name))
            return values[i];
    }
    return "";
}

static bool next_number(const char **at, double *number)
{
    *at += strcspn(*at, "-" G_CSET_DIGITS);
    char *end = nullptr;
    *number = g_ascii_strtod(*at, &end);
    const bool is_read = end > *at;
    *at = end;
    return is_read;
}

/* Cairo writes absolute points only, and ends a path with a move that draws nothing. */
static bool measure_path(const char *path, const char *transform, Ink *ink)
{
    double m[] = {1, 0, 0, 1, 0, 0};
    for (size_t i = 0; *transform && i < G_N_ELEMENTS(m) && next_number(&transform, &m[i]);)
        i++;
    const char *move = strrchr(path, 'M');
    const char *end = move && !strpbrk(move, "LC") ? move : path + strlen(path);
    *ink = (Ink){.left = INFINITY, .right = -INFINITY, .top = INFINITY, .bottom = -INFINITY};
    for (double u, v; next_number(&path, &u) && next_number(&path, &v) && path <= end;) {
        const double x = m[0] * u + m[2] * v + m[4];
        const double y = m[1] * u + m[3] * v + m[5];
        *ink = (Ink){.left = MIN(ink->left, x),
                     .right = MAX(ink->right, x),
                     .top = MIN(ink->top, y),
                     .bottom = MAX(ink->bottom, y)};
    }
    return ink->left <= ink->right;
}

static void add_shape(OutlineReader *reader, Ink ink, bool is_filled)
{
    const double width = ink.right - ink.left;
    const double height = ink.bottom - ink.top;
    if (is_filled && MIN(width, height) > BACKGROUND_SIDE)
        return;
    ink.kind = height <= RULE_THICKNESS && width > height ? INK_RULE : INK_UNKNOWN;
    ink.is_centred = true;
    ink.level = (ink.top + ink.bottom) / 2;
    g_array_append_val(reader->inks, ink);
}

/* A picture stands where it starts, so that it at least leaves a gap. */
static void add_use(OutlineReader *reader, const char **names, const char **values)
{
    const char *id = attribute(names, values, "xlink:href");
    const Ink *glyph = g_hash_table_lookup(reader->glyphs, id + (*id == '#'));
    const double x = g_ascii_strtod(attribute(names, values, "x"), nullptr);
    const double y = g_ascii_strtod(attribute(names, values, "y"), nullptr);
    Ink ink = {};
    if (glyph)
        ink = (Ink){.left = x + glyph->left,
                    .right = x + glyph->right,
                    .top = y + glyph->top,
                    .bottom = y + glyph->bottom,
                    .x = x,
                    .level = y};
    if (glyph)
        g_array_append_val(reader->inks, ink);
    else if (!g_str_has_prefix(id, "#glyph") &&
             measure_path("M 0 0 L 0 0", attribute(names, values, "transform"), &ink))
        add_shape(reader, ink, false);
}

static bool draws_nothing(const char *element)
{
    return g_str_equal(element, "defs") || g_str_equal(element, "clipPath");
}

static void start_element(GMarkupParseContext *, const char *element, const char **names,
                          const char **values, void *data, GError **)
{
    OutlineReader *reader = data;
    const char *id = attribute(names, values, "id");
    reader->definitions += draws_nothing(element);
    if (g_str_equal(element, "svg"))
        reader->height = g_ascii_strtod(attribute(names, values, "height"), nullptr);
    if (*id) {
        g_free(reader->glyph);
        reader->glyph = g_str_has_prefix(id, "glyph") ? g_strdup(id) : nullptr;
    }
    if (g_str_equal(element, "use") && !reader->definitions)
        add_use(reader, names, values);
    Ink ink = {};
    if (!g_str_equal(element, "path") ||
        !measure_path(attribute(names, values, "d"), attribute(names, values, "transform"), &ink))
        return;
    if (!reader->definitions)
        add_shape(reader, ink,
                  !strstr(attribute(names, values, "style"), "fill:none") &&
                      !g_str_equal(attribute(names, values, "fill"), "none"));
    else if (reader->glyph)
        g_hash_table_insert(reader->glyphs, g_steal_pointer(&reader->glyph),
                            g_memdup2(&ink, sizeof ink));
}

static void end_element(GMarkupParseContext *, const char *element, void *data, GError **)
{
    ((OutlineReader *)data)->definitions -= draws_nothing(element);
}

GArray *outlines_read(const GString *svg, double *page_height)
{
    static const GMarkupParser parser = {.start_element = start_element,
                                         .end_element = end_element};
    g_autoptr(GHashTable) glyphs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    OutlineReader reader = {.inks = g_array_new(FALSE, FALSE, sizeof(Ink)), .glyphs = glyphs};
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&parser, 0, &reader, nullptr);
    /* Half a page could hold half a formula. */
    if (!g_markup_parse_context_parse(context, svg->str, (gssize)svg->len, nullptr) ||
        !g_markup_parse_context_end_parse(context, nullptr))
        g_array_set_size(reader.inks, 0);
    g_free(reader.glyph);
    *page_height = reader.height;
    return reader.inks;
}
