#include "tree.h"

#include "refdesk/base/text.h"

#include <string.h>

constexpr size_t NODES_IN_BLOCK = 12;

typedef struct {
    const char *start; /* valid UTF-8 that ends with NUL */
    const char *at;
    int depth;
    int environments; /* that are open */
    MathsFont font;
    GPtrArray *memory;
    MathsNode *spare;
    size_t spare_count;
} TexParser;

static MathsNode *read_item(TexParser *parser);

const MathsEnvironment *maths_environment(const char *name)
{
    static const MathsEnvironment environments[] = {
        {"cases", "{", "", " ", "l"},     {"dcases", "{", "", " ", "l"},
        {"rcases", "", "}", " ", "l"},    {"pmatrix", "(", ")", ", ", "c"},
        {"bmatrix", "[", "]", ", ", "c"}, {"Bmatrix", "{", "}", ", ", "c"},
        {"vmatrix", "|", "|", ", ", "c"}, {"Vmatrix", "‖", "‖", ", ", "c"},
        {"matrix", "", "", ", ", "c"},    {"smallmatrix", "", "", ", ", "c"},
        {"array", "", "", " ", "l"},      {"sub", "", "", " ", "c"},
        {"gather", "", "", " ", "c"},     {"", "", "", "", "rl"},
    };
    const MathsEnvironment *environment = environments;
    while (!g_str_has_prefix(name, environment->name))
        environment++;
    return environment;
}

static MathsNode *new_node(TexParser *parser, MathsKind kind, const char *text)
{
    if (parser->spare_count == 0) {
        parser->spare_count = NODES_IN_BLOCK;
        parser->spare = g_new(MathsNode, NODES_IN_BLOCK);
        g_ptr_array_add(parser->memory, parser->spare);
    }
    MathsNode *node = &parser->spare[--parser->spare_count];
    *node = (MathsNode){.kind = kind, .font = parser->font, .text = text};
    return node;
}

/* Gives the tree a string to own. */
static const char *keep(TexParser *parser, char *text)
{
    g_ptr_array_add(parser->memory, text);
    return text;
}

static bool take(TexParser *parser, char byte)
{
    const bool is_next = *parser->at == byte;
    parser->at += is_next;
    return is_next;
}

static void skip_space(TexParser *parser)
{
    parser->at += strspn(parser->at, " \n");
}

/* Passes over the group that starts here, if one does. */
static void skip_group(TexParser *parser, char open, char close)
{
    for (size_t depth = take(parser, open); depth > 0 && *parser->at; parser->at++) {
        depth += *parser->at == open;
        depth -= *parser->at == close;
    }
}

static bool is_at_end_of_environment(const TexParser *parser)
{
    return parser->environments > 0 && strncmp(parser->at, "\\end{", strlen("\\end{")) == 0;
}

/* In {a \over b}, what came before the macro and what follows it become its two parts. */
static MathsNode *read_list(TexParser *parser, char close)
{
    const MathsFont font = parser->font;
    MathsNode *first = nullptr;
    MathsNode **tail = &first;
    bool is_divided = false;
    while (*parser->at && !is_at_end_of_environment(parser) && !take(parser, close)) {
        MathsNode *node = read_item(parser);
        if (node->kind == MATHS_INFIX && !is_divided) {
            const MathsSymbol *symbol = maths_symbol(node->text, strlen(node->text), &node->kind);
            *node = (MathsNode){node->kind, font, symbol->name, symbol->text, .parts = {first}};
            first = node;
            tail = &node->parts[1];
            is_divided = true;
        } else {
            *tail = node;
            tail = &node->next;
        }
    }
    parser->font = font;
    return first;
}

static MathsNode *read_argument(TexParser *parser)
{
    skip_space(parser);
    if (!*parser->at || *parser->at == '}' || is_at_end_of_environment(parser))
        return nullptr;
    MathsNode *node = read_item(parser);
    return node->kind == MATHS_GROUP ? node->parts[0] : node;
}

static MathsNode *read_in_font(TexParser *parser, MathsFont font)
{
    const MathsFont outer = parser->font;
    parser->font = font;
    MathsNode *list = read_argument(parser);
    parser->font = outer;
    return list;
}

static void read_number(TexParser *parser, MathsNode *node)
{
    const guint64 code =
        g_ascii_isdigit(*parser->at) ? g_ascii_strtoull(parser->at, nullptr, 10) : 0;
    parser->at += strspn(parser->at, "-" G_CSET_DIGITS);
    if (!*node->text)
        *node = (MathsNode){.kind = MATHS_NOTHING, .text = ""};
    else if (code >= ' ' && code <= '~')
        *node = (MathsNode){MATHS_OPERAND, node->font, .text = node->character,
                            .character = {(char)code}};
    else
        *node = (MathsNode){MATHS_UNKNOWN, node->font, .text = "\\char"};
}

static void read_row_end(TexParser *parser, MathsNode *node)
{
    if (*parser->at == '[') {
        const char *unit = parser->at + 1 + strspn(parser->at + 1, "-." G_CSET_DIGITS);
        if (g_ascii_isalpha(unit[0]) && g_ascii_isalpha(unit[1]) && unit[2] == ']')
            parser->at = unit + 3;
    }
    skip_space(parser);
    if (!*parser->at || is_at_end_of_environment(parser))
        node->kind = MATHS_NOTHING;
}

static void read_environment(TexParser *parser, MathsNode *node)
{
    const char *name = parser->at + (*parser->at == '{');
    skip_group(parser, '{', '}');
    node->name = keep(parser, g_strndup(name, strspn(name, G_CSET_a_2_z G_CSET_A_2_Z)));
    if (g_str_has_suffix(node->name, "array") && *node->name != 'e') {
        skip_group(parser, '[', ']');
        skip_group(parser, '{', '}');
    } else if (g_str_has_suffix(node->name, "at")) {
        skip_group(parser, '{', '}');
    }
    parser->environments++;
    node->parts[0] = read_list(parser, '\0');
    if (is_at_end_of_environment(parser)) {
        parser->at += strlen("\\end");
        skip_group(parser, '{', '}');
    }
    parser->environments--;
}

static void discard_arguments(TexParser *parser, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        take(parser, '*');
        skip_group(parser, '[', ']');
        skip_group(parser, '{', '}');
    }
}

static void read_parts(TexParser *parser, MathsNode *node)
{
    switch (node->kind) {
    case MATHS_DELIMITER:
        node->parts[0] = take(parser, '.') ? nullptr : read_argument(parser);
        break;
    case MATHS_DISCARD:
        discard_arguments(parser, strlen(node->text));
        break;
    case MATHS_FONT:
        node->parts[0] = read_in_font(parser, (MathsFont)*node->text);
        break;
    case MATHS_SWITCH:
        if (parser->font != FONT_TEXT)
            parser->font = (MathsFont)*node->text;
        break;
    case MATHS_OPERATOR_NAME:
        node->text = take(parser, '*') ? "*" : "";
        node->parts[0] = read_in_font(parser, FONT_TEXT);
        break;
    case MATHS_ROOT:
        node->parts[1] = take(parser, '[') ? read_list(parser, ']') : nullptr;
        [[fallthrough]];
    case MATHS_ACCENT:
    case MATHS_TEXT_ACCENT:
    case MATHS_BRACE:
    case MATHS_NOT:
        node->parts[0] = read_argument(parser);
        break;
    case MATHS_PATTERN:
    case MATHS_STACK:
    case MATHS_FRACTION:
        node->parts[0] = read_argument(parser);
        if (node->kind != MATHS_PATTERN || strchr(node->text, '#') != strrchr(node->text, '#'))
            node->parts[1] = read_argument(parser);
        break;
    case MATHS_NUMBER:
        read_number(parser, node);
        break;
    case MATHS_ROW:
        read_row_end(parser, node);
        break;
    case MATHS_ENVIRONMENT:
        if (*node->text)
            node->parts[0] = read_argument(parser);
        else
            read_environment(parser, node);
        break;
    default:
    }
}

/* An operator with nothing after it, as in 5\times, is a suffix. */
static MathsKind kind_here(const TexParser *parser, MathsKind kind)
{
    return kind == MATHS_BINARY && !*parser->at ? MATHS_OPERAND : kind;
}

static MathsNode *read_macro(TexParser *parser)
{
    const char *name = parser->at;
    while (g_ascii_isalpha(*parser->at) || *parser->at == '@')
        parser->at++;
    const bool is_word = parser->at > name;
    if (!is_word && *name)
        parser->at = text_next(name);
    MathsKind kind = MATHS_NOTHING;
    const MathsSymbol *symbol = maths_symbol(name, (size_t)(parser->at - name), &kind);
    if (!symbol) {
        while (*parser->at == '{')
            skip_group(parser, '{', '}');
        return new_node(parser, MATHS_UNKNOWN,
                        keep(parser, g_strndup(name - 1, (size_t)(parser->at - name) + 1)));
    }
    if (is_word)
        skip_space(parser);
    MathsNode *node = new_node(parser, kind_here(parser, kind), symbol->text);
    node->name = symbol->name;
    read_parts(parser, node);
    return node;
}

/* Whether the sign just read is that of 1e-3. */
static bool is_in_number(const TexParser *parser)
{
    return parser->at - parser->start >= 3 && g_ascii_isdigit(parser->at[-3]) &&
           parser->at[-2] == 'e' && g_ascii_isdigit(*parser->at);
}

static MathsNode *read_character(TexParser *parser, gunichar character)
{
    const bool is_text = parser->font == FONT_TEXT;
    MathsKind kind = is_text ? MATHS_OPERAND : kind_here(parser, maths_character_kind(character));
    if (kind == MATHS_BINARY && is_in_number(parser))
        kind = MATHS_OPERAND;
    if (character == ':' && !is_text && *parser->at == '=')
        kind = MATHS_RELATION;
    MathsNode *node = new_node(parser, kind, nullptr);
    g_unichar_to_utf8(character, node->character);
    const gunichar shown =
        character == '\'' && !is_text ? 0x2032 : maths_letter(character, parser->font);
    node->text = shown == character
                     ? node->character
                     : keep(parser, g_ucs4_to_utf8(&shown, 1, nullptr, nullptr, nullptr));
    return node;
}

static MathsNode *read_token(TexParser *parser)
{
    const gunichar character = g_utf8_get_char(parser->at);
    const bool is_text = parser->font == FONT_TEXT;
    parser->at = text_next(parser->at);
    if (character == '\\')
        return read_macro(parser);
    if (character == '$') {
        parser->font = is_text ? FONT_PLAIN : FONT_TEXT;
        return new_node(parser, MATHS_NOTHING, "");
    }
    if (character == '~' || g_unichar_isspace(character))
        return new_node(parser, MATHS_SPACE, character == '~' ? "~" : "");
    if (character == '&' && !is_text)
        return new_node(parser, MATHS_CELL, "");
    const bool is_script = (character == '^' || character == '_') && !is_text;
    if (!is_script && character != '{')
        return read_character(parser, character);
    MathsNode *node =
        new_node(parser, is_script ? MATHS_SCRIPT : MATHS_GROUP, character == '^' ? "^" : "_");
    node->parts[0] = is_script ? read_argument(parser) : read_list(parser, '}');
    return node;
}

/* Past the depth limit, the rest of the formula stays as written. */
static MathsNode *read_item(TexParser *parser)
{
    if (parser->depth == MATHS_DEPTH_LIMIT) {
        const char *rest = parser->at;
        parser->at += strlen(rest);
        return new_node(parser, MATHS_UNKNOWN, rest);
    }
    parser->depth++;
    MathsNode *node = read_token(parser);
    parser->depth--;
    return node;
}

/* LaTeXML breaks long lines with an empty comment. Any other % is taken for a percent sign. */
static void join_broken_lines(char *source)
{
    char *kept = source;
    for (const char *at = source; *at; at++) {
        if (at[0] == '\\' && at[1]) {
            *kept++ = *at++;
        } else if (at[0] == '%' && at[1] == '\n') {
            at++;
            continue;
        }
        *kept++ = *at;
    }
    *kept = '\0';
}

MathsTree maths_parse(const char *source, size_t length)
{
    char *clean = text_clean(source, (gssize)length);
    join_broken_lines(clean);
    TexParser parser = {clean, clean, .font = FONT_PLAIN,
                        .memory = g_ptr_array_new_with_free_func(g_free)};
    keep(&parser, clean);
    return (MathsTree){read_list(&parser, '\0'), parser.memory};
}

void maths_tree_clear(MathsTree *tree)
{
    g_ptr_array_unref(tree->memory);
}
