#include "refdesk/base/glyph.h"

#include "refdesk/base/text.h"

#include <langinfo.h>
#include <string.h>
#include <wchar.h>

enum { ZERO_WIDTH_JOINER = 0x200D, MARKS_KEPT = 3 };

bool glyph_locale_is_utf8(void)
{
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

/* The interface's own signs, and common ones that GLib spells poorly or not at all. */
static const char *ascii_sign(gunichar character)
{
    static const struct {
        const wchar_t *signs;
        const char *spelling;
    } table[] = {
        {L"─━–−", "-"}, {L"│┃▌", "|"},     {L"┌┐└┘├┤┬┴┼✓", "+"}, {L"·•●⋅", "*"}, {L"▸›", ">"},
        {L"‹", "<"},    {L"█▉▊▋▒▇▆", "#"}, {L"○", "o"},          {L"◐", "~"},    {L"▅▄▃", "="},
        {L"▂▁", "_"},   {L"▍▎▏░", "."},    {L"✗×", "x"},         {L"…", "..."},  {L"§", "S."},
        {L"≤", "<="},   {L"≥", ">="},      {L"≠", "!="},         {L"≈∼∝", "~"},  {L"→", "->"},
        {L"←", "<-"},   {L"↑", "^"},       {L"↓", "v"},          {L"∈", "in"},   {L"∞", "inf"},
        {L"∑", "sum"},  {L"∇", "nabla"},   {L"↻", "@"},          {L"✎", "n"},    {L"±", "+-"},
        {L"√", "sqrt"}, {L"∏", "prod"},    {L"∫", "int"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        if (wcschr(table[i].signs, (wchar_t)character))
            return table[i].spelling;
    }
    return text_greek_name(character);
}

/* Without its sign, 4ⁿ would read as a product. */
static const char *script_sign(gunichar character)
{
    static const struct {
        gunichar first;
        gunichar last;
        const char *sign;
    } ranges[] = {{0xB2, 0xB3, "^"},     {0xB9, 0xB9, "^"},     {0x2B0, 0x2B8, "^"},
                  {0x2E1, 0x2E3, "^"},   {0x1D2C, 0x1D61, "^"}, {0x1D62, 0x1D6A, "_"},
                  {0x1D9C, 0x1DBF, "^"}, {0x2070, 0x207F, "^"}, {0x2080, 0x209C, "_"},
                  {0x2C7C, 0x2C7C, "_"}};
    for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++) {
        if (character >= ranges[i].first && character <= ranges[i].last)
            return ranges[i].sign;
    }
    return "";
}

static void spell_in_ascii(gunichar character, Glyph *glyph)
{
    char utf8[8] = {0};
    g_unichar_to_utf8(character, utf8);
    g_autofree char *plain = g_utf8_normalize(utf8, -1, G_NORMALIZE_NFKC);
    const char *sign = ascii_sign(*script_sign(character) ? g_utf8_get_char(plain) : character);
    g_autofree char *spelling = sign ? g_strdup(sign) : g_str_to_ascii(plain, "C");
    g_snprintf(glyph->bytes, sizeof glyph->bytes, "%s%s", script_sign(character),
               *spelling ? spelling : "?");
    glyph->width = (int)strlen(glyph->bytes);
}

static bool is_skin_tone(gunichar character)
{
    return character >= 0x1F3FB && character <= 0x1F3FF;
}

static bool is_pictograph(gunichar character)
{
    return character >= 0x1F000 || (character >= 0x2190 && character <= 0x2BFF);
}

static bool clings(gunichar character)
{
    return g_unichar_iszerowidth(character) || is_skin_tone(character);
}

/* Selectors and keycaps change a glyph's width on some terminals only. */
static bool is_drawn_mark(gunichar character)
{
    const GUnicodeType type = g_unichar_type(character);
    const bool is_selector = (character >= 0xFE00 && character <= 0xFE0F) || character >= 0xE0000;
    return type == G_UNICODE_NON_SPACING_MARK && !is_selector && wcwidth((wchar_t)character) == 0;
}

const char *glyph_next(const char *text, const char *end, Glyph *glyph)
{
    const char *next = text_next(text);
    if (*text >= ' ' && *text < 0x7F && (next >= end || (guchar)*next < 0x80)) {
        *glyph = (Glyph){.bytes = {*text}, .width = 1};
        return next;
    }
    *glyph = (Glyph){0};
    const bool utf8 = glyph_locale_is_utf8();
    gunichar base = g_utf8_get_char(text);
    if (base < ' ' || clings(base))
        base = ' ';
    int length = 0;
    if (utf8) {
        if (wcwidth((wchar_t)base) < 1)
            base = 0xFFFD;
        glyph->width = wcwidth((wchar_t)base);
        length = g_unichar_to_utf8(base, glyph->bytes);
    } else {
        spell_in_ascii(base, glyph);
    }
    int marks = 0;
    for (bool joined = false; next < end; next = text_next(next)) {
        const gunichar character = g_utf8_get_char(next);
        if (!clings(character) && !(joined && is_pictograph(character)))
            break;
        joined = character == ZERO_WIDTH_JOINER && is_pictograph(base);
        if (utf8 && is_drawn_mark(character) && marks++ < MARKS_KEPT && length + 4 < GLYPH_BYTES)
            length += g_unichar_to_utf8(character, glyph->bytes + length);
    }
    return MIN(next, end);
}

static const char *end_of(const char *text, gssize length)
{
    return text + (length < 0 ? strlen(text) : (size_t)length);
}

int glyph_width(const char *text, gssize length)
{
    int width = 0;
    for (const char *end = end_of(text, length); text < end;) {
        Glyph glyph;
        text = glyph_next(text, end, &glyph);
        width += glyph.width;
    }
    return width;
}

int glyph_append(GString *out, const char *text, gssize length, int columns)
{
    const char *ellipsis = glyph_locale_is_utf8() ? "…" : "~";
    const char *end = end_of(text, length);
    /* Plain text is copied whole, but for its last letter, to which a mark may cling. */
    const size_t plain =
        text_plain_length(text, MIN((size_t)(end - text), (size_t)MAX(columns, 0)));
    int width = (int)MAX(plain, 1) - 1;
    size_t cut_length = g_string_append_len(out, text, width)->len;
    int cut_width = width;
    for (text += width; text < end && columns > 0;) {
        Glyph glyph;
        text = glyph_next(text, end, &glyph);
        if (glyph.width > columns - width) {
            g_string_append(g_string_truncate(out, cut_length), ellipsis);
            return cut_width + 1;
        }
        g_string_append(out, glyph.bytes);
        width += glyph.width;
        if (width < columns) {
            cut_length = out->len;
            cut_width = width;
        }
    }
    return width;
}
