#include "token.h"

#include <string.h>

static const char *const signs[] = {[COMPARE_NONE] = "",       [COMPARE_AT_MOST] = "<=",
                                    [COMPARE_AT_LEAST] = ">=", [COMPARE_BELOW] = "<",
                                    [COMPARE_ABOVE] = ">",     [COMPARE_EQUAL] = "="};

const char *comparison_sign(Comparison comparison)
{
    return signs[comparison];
}

Comparison comparison_read(const char *text)
{
    for (Comparison each = COMPARE_NONE + 1; each <= COMPARE_EQUAL; each++) {
        if (strncmp(text, signs[each], strlen(signs[each])) == 0)
            return each;
    }
    return COMPARE_NONE;
}

/* The size of a quotation mark, which pasted text often has curled; else 0. */
static size_t quote_size(const char *text)
{
    if (*text == '"')
        return 1;
    return strncmp(text, "“", 3) == 0 || strncmp(text, "”", 3) == 0 ? 3 : 0;
}

/* The mark in Schr\"odinger opens nothing. */
static bool is_accent(const char *text, size_t at)
{
    return at > 0 && text[at - 1] == '\\' && text[at] == '"' &&
           (g_ascii_isalpha(text[at + 1]) || text[at + 1] == '{');
}

/* A bracket that opens inside a term, as in c(x) or cites:Eq.(4), closes inside it too. */
static void read_term(const char *text, QueryToken *token)
{
    size_t at = token->range.start;
    int depth = 0;
    bool quoted = false;
    for (; text[at]; at += MAX(quote_size(text + at), 1)) {
        quoted ^= quote_size(text + at) > 0 && !is_accent(text, at);
        if (quoted)
            continue;
        depth += (text[at] == '(') - (text[at] == ')');
        if (g_ascii_isspace(text[at]) || depth < 0)
            break;
    }
    token->range.end = at;
    token->unclosed = quoted ? '"' : depth > 0 ? ')' : '\0';
    const char *term = text + token->range.start;
    size_t name = 0;
    /* Beyond a dot, a path or a screener's name may hold nearly anything. */
    for (bool is_dotted = false; name < at - token->range.start; name++) {
        const char byte = term[name];
        is_dotted |= byte == '.' || (name && byte == '[');
        if (is_dotted ? strchr(":\"(", byte) != nullptr
                      : !(g_ascii_isalpha(byte) || byte == '_' || (name && g_ascii_isdigit(byte))))
            break;
    }
    token->name_length = term[name] == ':' ? name : 0;
}

QueryToken token_next(const char *text, size_t at)
{
    static const struct {
        const char *text;
        TokenKind kind;
    } words[] = {{"OR", TOKEN_OR}, {"AND", TOKEN_AND}, {"NOT", TOKEN_NOT}};
    while (g_ascii_isspace(text[at]))
        at++;
    if (!text[at])
        return (QueryToken){.kind = TOKEN_END, .range = {at, at}};
    if (strchr("()-", text[at]))
        return (QueryToken){.kind = text[at] == '('   ? TOKEN_OPEN
                                    : text[at] == ')' ? TOKEN_CLOSE
                                                      : TOKEN_NOT,
                            .range = {at, at + 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        const size_t length = strlen(words[i].text);
        if (strncmp(text + at, words[i].text, length) == 0 && strchr(" \n()", text[at + length]))
            return (QueryToken){.kind = words[i].kind, .range = {at, at + length}};
    }
    QueryToken token = {.kind = TOKEN_TERM, .range.start = at};
    read_term(text, &token);
    return token;
}

static void clear_operand(void *operand)
{
    g_free(((Operand *)operand)->text);
}

/* Returns where the operand ends. Inside quotation marks, "" stands for one. */
static size_t read_operand(const char *text, const QueryToken *token, Operand *operand)
{
    size_t at = operand->start;
    if (token->name_length)
        operand->comparison = comparison_read(text + at);
    at += strlen(signs[operand->comparison]);
    GString *value = g_string_new(nullptr);
    for (bool inside = false; at < token->range.end;) {
        if (text[at] == ',' && token->name_length && !inside)
            break;
        const size_t quote = is_accent(text, at) ? 0 : quote_size(text + at);
        const bool is_doubled = inside && text[at] == '"' && text[at + 1] == '"';
        if (!quote || is_doubled)
            g_string_append_c(value, text[at]);
        else
            inside = !inside;
        operand->quoted |= inside;
        at += is_doubled ? 2 : MAX(quote, 1);
    }
    operand->text = g_string_free(value, FALSE);
    return at;
}

GArray *token_operands(const char *text, const QueryToken *token)
{
    GArray *operands = g_array_new(FALSE, FALSE, sizeof(Operand));
    g_array_set_clear_func(operands, clear_operand);
    size_t at = token->range.start + token->name_length + (token->name_length > 0);
    do {
        Operand operand = {.start = at};
        at = read_operand(text, token, &operand);
        g_array_append_val(operands, operand);
    } while (at++ < token->range.end);
    return operands;
}
