/* Rewrites one term of a query's text, and leaves the rest as it was typed. */
#include "node.h"

#include <string.h>

static bool is_ordered(Field field)
{
    return field_info(field)->scale || field_info(field)->type == TYPE_NUMBER;
}

/* A list's items are matched by their words unless they follow "=". */
static bool needs_equals(Field field)
{
    return field_info(field)->type == TYPE_LIST && field != FIELD_TAG;
}

static bool is_term_of(const char *text, const QueryToken *token, Field field)
{
    const char *name = field_info(field)->name;
    const char *term = text + token->range.start;
    return token->name_length == strlen(name) &&
           g_ascii_strncasecmp(term, name, strlen(name)) == 0 &&
           (!needs_equals(field) || term[strlen(name) + 1] == '=');
}

/* The term's kind is TOKEN_END where there is none. Beside an OR no term narrows the whole. */
static QueryToken find_term(const char *text, Field field, bool *has_or)
{
    QueryToken found = {.kind = TOKEN_END};
    TokenKind before = TOKEN_END;
    int depth = 0;
    *has_or = false;
    for (QueryToken token = token_next(text, 0); token.kind != TOKEN_END;
         before = token.kind, token = token_next(text, token.range.end)) {
        depth += (token.kind == TOKEN_OPEN) - (token.kind == TOKEN_CLOSE);
        *has_or |= depth == 0 && token.kind == TOKEN_OR;
        const bool stands_alone = depth == 0 && before != TOKEN_NOT && before != TOKEN_AND &&
                                  token_next(text, token.range.end).kind != TOKEN_AND;
        if (stands_alone && is_term_of(text, &token, field))
            found = token;
    }
    return *has_or ? (QueryToken){.kind = TOKEN_END} : found;
}

char **query_text_values(const char *text, Field field)
{
    bool has_or = false;
    const QueryToken term = find_term(text, field, &has_or);
    g_autoptr(GArray) operands = term.kind == TOKEN_END ? nullptr : token_operands(text, &term);
    char **values = g_new0(char *, operands ? operands->len + 1 : 1);
    for (guint i = 0; operands && i < operands->len; i++) {
        const Operand *operand = &g_array_index(operands, Operand, i);
        const Comparison sign =
            operand->comparison == COMPARE_EQUAL ? COMPARE_NONE : operand->comparison;
        values[i] = g_strconcat(comparison_sign(sign), operand->text, nullptr);
    }
    return values;
}

void query_append_value(GString *out, Field field, const char *value)
{
    const bool is_list = field_info(field)->type == TYPE_LIST;
    const bool is_plain = !strpbrk(value, " ,\"()*") &&
                          (is_ordered(field) || !strchr("<=>", *value)) &&
                          !(is_list && g_ascii_strcasecmp(value, "none") == 0);
    g_autoptr(GString) escaped = g_string_new(value);
    if (field_info(field)->scale)
        g_string_ascii_down(escaped);
    g_string_replace(escaped, "\"", "\"\"", 0);
    g_string_append_printf(out, is_plain ? "%s%s" : "%s\"%s\"", needs_equals(field) ? "=" : "",
                           escaped->str);
}

char *query_text_with(const char *text, Field field, const char *const *values)
{
    bool has_or = false;
    const QueryToken term = find_term(text, field, &has_or);
    const TextRange gap =
        term.kind == TOKEN_END ? (TextRange){strlen(text), strlen(text)} : term.range;
    g_autoptr(GString) out = g_string_new_len(text, (gssize)gap.start);
    if (has_or && *values)
        g_string_append_c(g_string_prepend_c(out, '('), ')');
    for (size_t i = 0; values[i]; i++) {
        if (i == 0)
            g_string_append_printf(out, " %s", field_info(field)->name);
        query_append_value(g_string_append_c(out, i ? ',' : ':'), field, values[i]);
    }
    return text_line(g_string_append(out, text + gap.end)->str, -1);
}

char *query_text_open_term(const char *text, size_t *start)
{
    QueryToken last = {.kind = TOKEN_END};
    for (QueryToken token = token_next(text, 0); token.kind != TOKEN_END;
         token = token_next(text, token.range.end))
        last = token;
    const bool is_open = last.kind == TOKEN_TERM && !text[last.range.end];
    *start = is_open ? last.range.start : strlen(text);
    if (!is_open || !last.name_length)
        return nullptr;
    g_autoptr(GArray) operands = token_operands(text, &last);
    const Operand *operand = &g_array_index(operands, Operand, operands->len - 1);
    *start =
        operand->start +
        (operand->comparison == COMPARE_EQUAL ? 0 : strlen(comparison_sign(operand->comparison)));
    return g_strndup(text + last.range.start, last.name_length);
}
