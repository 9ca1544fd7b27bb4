/* What a font's name says about its text, and the glyphs that poppler leaves unnamed. */
#include "pdf.h"

static const struct {
    const char
        *patterns; /* for g_pattern_match_simple, on the lower-case name, with spaces between */
    unsigned style;
} styles[] = {
    {"*cmex* *txex* *txbex* *pxex* *mathex* *mt2ex* *mtex* *esint*",
     STYLE_MATHS | STYLE_LARGE_SYMBOL},
    {"*cmmi* *cmsy* *cmbsy* *msam* *msbm* *math* euf* eus* mt2* mtmi* mtsy* *txsy* *txmi* *pxsy* "
     "*pxmi* *txbmi* *txbsy* *mtmi* symbol* standardsym* rsfs* dsrom* bbm* stmary* wasy*",
     STYLE_MATHS},
    {"*bold* *-medi* *bx* *demi* *black* *heavy* cmb *tb *tbi *.b *.bi *-b *-bd* *txb", STYLE_BOLD},
    {"*ital* *obli* *slant* *ti *tbi cmsl sfsl *.i *.bi *-it", STYLE_ITALIC},
    {"*csc* *caps* sfcc *txsc", STYLE_CAPS},
    {"*mono* *monl* *courier* *consol* *typewriter* cmtt sftt *xtt", STYLE_MONO},
};

static bool matches_any(const char *patterns, const char *name)
{
    g_auto(GStrv) each = g_strsplit(patterns, " ", -1);
    for (char **pattern = each; *pattern; pattern++) {
        if (g_pattern_match_simple(*pattern, name))
            return true;
    }
    return false;
}

Font pdf_font(const char *family, int size)
{
    const char *subset = strchr(family, '+');
    g_autofree char *name = g_ascii_strdown(subset == family + 6 ? subset + 1 : family, -1);
    /* TeX's fonts end in their design size, but "F12" has nothing else to go by. */
    size_t length = strlen(name);
    while (length > 0 && g_ascii_isdigit(name[length - 1]))
        length--;
    if (length > 2)
        name[length] = '\0';
    Font font = {g_str_hash(name), 0, size};
    for (size_t i = 0; i < G_N_ELEMENTS(styles) && !(font.style & STYLE_MATHS); i++) {
        if (matches_any(styles[i].patterns, name))
            font.style |= styles[i].style;
    }
    return font;
}

TexFont pdf_tex_font(const char *family)
{
    static const char *const patterns[] = {
        [TEX_LETTERS] = "*cmmi* *lmmathitalic*",
        [TEX_SYMBOLS] = "*cmsy* *cmbsy* *lmmathsymbols* *txsy *txsys *pxsy *pxsys",
        [TEX_EXTENSION] = "*cmex* *lmmathextension* *txex *txexs *pxex *pxexs *mtex",
        [TEX_AMS] = "*msam* *txsya *pxsya"};
    g_autofree char *name = g_ascii_strdown(family, -1);
    for (TexFont tex = TEX_LETTERS; tex <= TEX_AMS; tex++) {
        if (matches_any(patterns[tex], name))
            return tex;
    }
    return TEX_NONE;
}

/* TeX's extension font, by code. */
static const char *large_symbol(gunichar code)
{
    static const struct {
        const char *codes;
        const char *symbol;
    } symbols[] = {
        {"PX", "∑"}, {"QY", "∏"},  {"RZ", "∫"},  {"S[", "⋃"}, {"T\\", "⋂"}, {"pqrs", "√"},
        {"!", "¦"},  {"\"h", "["}, {"#i", "]"},  {"(n", "{"}, {")o", "}"},  {"*D", "⟨"},
        {"+E", "⟩"}, {"bcd", "ˆ"}, {"efg", "˜"}, {"LM", "⊕"}, {"NO", "⊗"},  {"HI", "∮"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++) {
        if (strchr(symbols[i].codes, (int)code))
            return symbols[i].symbol;
    }
    return " ";
}

/* What a glyph is where a TeX font gave only its code, or nullptr. */
static const char *tex_symbol(gunichar code, TexFont tex)
{
    static const struct {
        TexFont tex;
        char code;
        const char *symbol;
    } symbols[] = {
        {TEX_SYMBOLS, '0', "′"}, {TEX_SYMBOLS, '1', "∞"}, {TEX_SYMBOLS, '6', "\u0338"},
        {TEX_SYMBOLS, '7', ""},  {TEX_SYMBOLS, '>', "⊤"}, {TEX_SYMBOLS, 'k', "‖"},
        {TEX_SYMBOLS, 'h', "⟨"}, {TEX_SYMBOLS, 'i', "⟩"}, {TEX_SYMBOLS, 'b', "⌊"},
        {TEX_SYMBOLS, 'c', "⌋"}, {TEX_SYMBOLS, 'd', "⌈"}, {TEX_SYMBOLS, 'e', "⌉"},
        {TEX_LETTERS, '`', "ℓ"}, {TEX_LETTERS, '?', "⋆"}, {TEX_AMS, '.', "≲"},
        {TEX_AMS, '&', "≳"},     {TEX_AMS, ',', "≜"},
    };
    /* Older copies have their brackets at codes past 160. */
    if (tex == TEX_EXTENSION && code < 0x100)
        return code < 0x80 ? large_symbol(code) : "¦";
    for (size_t i = 0; tex != TEX_NONE && i < G_N_ELEMENTS(symbols); i++) {
        if ((gunichar)symbols[i].code == code && symbols[i].tex == tex)
            return symbols[i].symbol;
    }
    return nullptr;
}

/* Poppler drops a glyph whose code is a control character's, and leaves only its box. In the
 * extension font that is some tall bracket or bar. */
static const char *lost_symbol(TexFont tex)
{
    return tex == TEX_EXTENSION ? "¦" : tex == TEX_LETTERS ? "ϵ" : tex == TEX_AMS ? "□" : "\uFFFD";
}

static size_t read_character(const char *xml, gunichar *character)
{
    static const struct {
        const char *entity;
        char character;
    } entities[] = {{"&apos;", '\''}, {"&amp;", '&'},  {"&lt;", '<'},
                    {"&gt;", '>'},    {"&quot;", '"'}, {"&#34;", '"'}};
    for (size_t i = 0; *xml == '&' && i < G_N_ELEMENTS(entities); i++) {
        *character = (gunichar)entities[i].character;
        if (g_str_has_prefix(xml, entities[i].entity))
            return strlen(entities[i].entity);
    }
    *character = (guchar)*xml;
    return *character < 0x80 ? 1 : text_decode(xml, strnlen(xml, 4), character);
}

static void append_character(GString *out, gunichar character)
{
    const bool is_ligature = character >= 0xFB00 && character <= 0xFB06;
    const bool is_maths_letter = character >= 0x1D400 && character <= 0x1D7FF;
    if (is_ligature || is_maths_letter || character == 0xA0) {
        gunichar letters[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
        const size_t count =
            g_unichar_fully_decompose(character, TRUE, letters, G_N_ELEMENTS(letters));
        for (size_t i = 0; i < count; i++)
            g_string_append_unichar(out, letters[i]);
    } else if (character == 0xAD) {
        g_string_append_c(out, '-');
    } else if (character == 0xF0B7) { /* the bullet of the Symbol font */
        g_string_append(out, "•");
    } else if (character >= 0xA0 && g_unichar_type(character) != G_UNICODE_PRIVATE_USE) {
        g_string_append_unichar(out, character);
    } else if (character >= ' ' && character < 0x7F) {
        g_string_append_c(out, (char)character);
    }
}

void pdf_read_glyphs(GString *out, const char *xml, const char *end, TexFont tex)
{
    g_string_truncate(out, 0);
    while (xml < end) {
        if (*xml == '<') {
            xml += strcspn(xml, ">");
            xml += *xml != '\0';
            continue;
        }
        gunichar character = 0;
        xml += read_character(xml, &character);
        /* A font that does name its tall symbols adds a variation selector for the size. */
        const bool is_named = g_str_has_prefix(xml, "\xEF\xB8");
        xml += is_named ? strnlen(xml, 3) : 0;
        const char *symbol = is_named ? nullptr : tex_symbol(character, tex);
        if (symbol)
            g_string_append(out, symbol);
        else
            append_character(out, character);
    }
    if (tex != TEX_NONE && !out->str[strspn(out->str, " ")])
        g_string_assign(out, lost_symbol(tex));
}
