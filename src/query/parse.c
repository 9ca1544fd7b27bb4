/* Text to a tree. Terms side by side bind tighter than OR. */
#include "node.h"
#include "refdesk/base/arxiv_id.h"
#include "refdesk/base/error.h"
#include "refdesk/place/locator.h"

#include <string.h>

static const char *const part_names[] = {[PART_COMMENTS] = "comments",
                                         [PART_CRITIQUE] = "critique",
                                         [PART_LETTER] = "letter",
                                         [PART_LEAD] = "lead"};

typedef struct {
    Query *query;
    Table *table;
    GHashTable *saved;
    const char *text;
    Token token; /* the next one */
    int depth;
    bool negated;
    GError **error;
} Parser;

const char *const *query_flag_names(void)
{
    static const char *names[FIELD_COUNT + 1];
    size_t count = 0;
    for (Field field = 0; field < FIELD_COUNT; field++) {
        if (field_info(field)->type == TYPE_FLAG)
            names[count++] = field_info(field)->name + strlen("is:");
    }
    return names;
}

const char *const *query_term_names(void)
{
    static const char *names[FIELD_COUNT + G_N_ELEMENTS(part_names) + 3];
    size_t count = 0;
    for (Field field = 0; field < FIELD_COUNT; field++) {
        if (field_info(field)->type != TYPE_FLAG)
            names[count++] = field_info(field)->name;
    }
    for (size_t part = 0; part < G_N_ELEMENTS(part_names); part++)
        names[count++] = part_names[part];
    names[count++] = "cites";
    names[count] = "is";
    return names;
}

static void free_node(void *data)
{
    Node *node = data;
    g_ptr_array_unref(node->children);
    g_array_unref(node->tests);
    phrase_clear(&node->phrase);
    hash_map_clear(&node->keys);
    g_free(node);
}

static Node *add_node(Parser *parser, Node *parent, NodeKind kind)
{
    Node *node = g_new(Node, 1);
    *node = (Node){.kind = kind,
                   .number = parser->query->nodes->len,
                   .children = g_ptr_array_new(),
                   .tests = g_array_new(FALSE, FALSE, sizeof(Test))};
    g_array_set_clear_func(node->tests, test_clear);
    g_ptr_array_add(parser->query->nodes, node);
    if (parent)
        g_ptr_array_add(parent->children, node);
    if ((kind == NODE_WORDS || kind == NODE_PLACE) && !parser->negated)
        g_ptr_array_add(parser->query->sought, node);
    parser->query->terms += kind > NODE_NOT;
    return node;
}

/* Puts the column in front of the error that has been set, and returns false. */
static bool blame(const Parser *parser, size_t at)
{
    g_prefix_error(parser->error, "column %ld: ", g_utf8_strlen(parser->text, (gssize)at) + 1);
    return false;
}

static bool refuse(const Parser *parser, size_t at, const char *cause)
{
    return fail(parser->error, ERROR_USAGE, "%s", cause) || blame(parser, at);
}

static bool refuse_unknown(const Parser *parser, const char *kind, const char *typed,
                           const char *const *known, const char *advice)
{
    g_autofree char *complaint = text_unknown(kind, typed, known);
    return fail(parser->error, ERROR_USAGE, "%s%s", complaint,
                text_suggest(typed, known) ? "" : advice);
}

static bool add_words(Parser *parser, Node *parent, const Operand *operand, unsigned parts)
{
    Node *node = add_node(parser, parent, NODE_WORDS);
    node->phrase = phrase_new(operand->text, operand->quoted);
    node->parts = parts;
    parser->query->terms += MAX(node->phrase.words->len, 1) - 1;
    return node->phrase.words->len ||
           fail(parser->error, ERROR_USAGE, "\"%s\" has no word to look for", operand->text);
}

static bool add_places(Parser *parser, Node *parent, const char *text)
{
    g_autoptr(GArray) refs = g_array_new(FALSE, FALSE, sizeof(PlaceRef));
    locator_scan(text, strlen(text), LOCATOR_LABEL, refs);
    for (guint i = 0; i < refs->len; i++)
        add_node(parser, parent, NODE_PLACE)->place = g_array_index(refs, PlaceRef, i).place;
    return refs->len || fail(parser->error, ERROR_USAGE,
                             "\"%s\" names no place; try cites:\"Table 2\" or cites:eq:4", text);
}

/* -1 where the name is none of them. */
static int position_of(const char *name, const char *const *names, size_t most)
{
    for (size_t i = 0; i < most && names[i]; i++) {
        if (g_ascii_strcasecmp(name, names[i]) == 0)
            return (int)i;
    }
    return -1;
}

static bool add_flag(Parser *parser, Node *parent, const char *name)
{
    g_autofree char *whole = g_strconcat("is:", name, nullptr);
    if (field_find(whole, &add_node(parser, parent, NODE_FIELD)->field))
        return true;
    g_autofree char *flags = text_join(query_flag_names(), ", ");
    g_autofree char *advice = g_strconcat("; choose from ", flags, nullptr);
    return refuse_unknown(parser, "state", name, query_flag_names(), advice);
}

static bool add_operand(Parser *parser, Node *term, const char *name, const Operand *operand)
{
    const int part = position_of(name, part_names, G_N_ELEMENTS(part_names));
    if (!*operand->text)
        return fail(parser->error, ERROR_USAGE, "a value for %s is missing", name);
    if (term->kind == NODE_FIELD)
        return tests_add(term, operand, parser->table, parser->error);
    if (operand->comparison != COMPARE_NONE)
        return fail(parser->error, ERROR_USAGE, "%s takes no %s", name,
                    comparison_sign(operand->comparison));
    if (part >= 0)
        return add_words(parser, term, operand, 1U << part);
    return g_ascii_strcasecmp(name, "is") == 0 ? add_flag(parser, term, operand->text)
                                               : add_places(parser, term, operand->text);
}

static bool parse_named(Parser *parser, Node *parent, const Token *token, const GArray *operands)
{
    g_autofree char *name = g_strndup(parser->text + token->range.start, token->name_length);
    if (position_of(name, query_term_names(), G_MAXSIZE) < 0)
        return refuse_unknown(parser, "field", name, query_term_names(),
                              "; put text with a colon in quotes") ||
               blame(parser, token->range.start);
    Field field = FIELD_ID;
    Node *term = add_node(parser, parent, field_find(name, &field) ? NODE_FIELD : NODE_ANY);
    term->field = field;
    for (guint i = 0; i < operands->len; i++) {
        const Operand *operand = &g_array_index(operands, Operand, i);
        if (!add_operand(parser, term, name, operand))
            return blame(parser, operand->start);
    }
    return true;
}

static bool parse_whole(Parser parser, Node *parent, const char *text);

static bool parse_saved(Parser *parser, Node *parent, const char *name)
{
    const char *text = g_hash_table_lookup(parser->saved, name);
    g_autofree const char **names = (void *)g_hash_table_get_keys_as_array(parser->saved, nullptr);
    if (!text)
        return refuse_unknown(parser, "saved query", name, names, "");
    /* Without its text while it is read, a query cannot lead back to itself. */
    void *key = nullptr;
    void *value = nullptr;
    g_hash_table_steal_extended(parser->saved, name, &key, &value);
    const bool parsed = parse_whole(*parser, parent, text);
    g_hash_table_insert(parser->saved, key, value);
    if (!parsed)
        g_prefix_error(parser->error, "in @%s, ", name);
    return parsed;
}

static bool parse_term(Parser *parser, Node *parent, const Token *token)
{
    g_autofree char *typed =
        g_strndup(parser->text + token->range.start, token->range.end - token->range.start);
    g_autoptr(GArray) operands = token_operands(parser->text, token);
    if (token->unclosed)
        return fail(parser->error, ERROR_USAGE, "a closing %c is missing", token->unclosed) ||
               blame(parser, token->range.start);
    /* An address or a version would not stand in the review as it was pasted. */
    ArxivId id;
    if (arxiv_id_parse(typed, &id) && strcmp(typed, id.text) != 0) {
        Node *term = add_node(parser, parent, NODE_FIELD);
        term->field = FIELD_ARXIV_ID;
        return tests_add(term, &(Operand){.text = typed}, parser->table, parser->error);
    }
    if (token->name_length)
        return parse_named(parser, parent, token, operands);
    return (*typed == '@'
                ? parse_saved(parser, parent, typed + 1)
                : add_words(parser, parent, &g_array_index(operands, Operand, 0), EVERY_PART)) ||
           blame(parser, token->range.start);
}

static Token take(Parser *parser)
{
    const Token token = parser->token;
    parser->token = token_next(parser->text, token.range.end);
    return token;
}

static bool parse_any(Parser *parser, Node *parent);

static bool parse_one(Parser *parser, Node *parent)
{
    const Token token = take(parser);
    const size_t at = token.range.start;
    if (parser->depth == QUERY_DEPTH_LIMIT)
        return fail(parser->error, ERROR_USAGE, "the query is nested deeper than the limit of %d",
                    QUERY_DEPTH_LIMIT) ||
               blame(parser, at);
    bool parsed = false;
    parser->depth++;
    if (token.kind == TOKEN_NOT) {
        parser->negated = !parser->negated;
        parsed = parse_one(parser, add_node(parser, parent, NODE_NOT));
        parser->negated = !parser->negated;
    } else if (token.kind == TOKEN_OPEN) {
        parsed = parse_any(parser, parent) &&
                 (take(parser).kind == TOKEN_CLOSE || refuse(parser, at, "this ( is never closed"));
    } else {
        parsed = token.kind == TOKEN_TERM
                     ? parse_term(parser, parent, &token)
                     : refuse(parser, at, "a word or a field:value is missing");
    }
    parser->depth--;
    if (parsed && parser->query->terms > QUERY_TERM_LIMIT)
        return fail(parser->error, ERROR_USAGE, "the query has more terms than the limit of %d",
                    QUERY_TERM_LIMIT) ||
               blame(parser, at);
    return parsed;
}

static bool parse_any(Parser *parser, Node *parent)
{
    Node *any = add_node(parser, parent, NODE_ANY);
    Node *all = add_node(parser, any, NODE_ALL);
    while (parse_one(parser, all)) {
        const TokenKind next = parser->token.kind;
        if (next == TOKEN_END || next == TOKEN_CLOSE)
            return true;
        if (next == TOKEN_OR)
            all = add_node(parser, any, NODE_ALL);
        if (next == TOKEN_OR || next == TOKEN_AND)
            take(parser);
    }
    return false;
}

static bool parse_whole(Parser parser, Node *parent, const char *text)
{
    g_autofree char *clean = text_clean(text, -1);
    parser.text = clean;
    parser.token = token_next(clean, 0);
    if (parser.token.kind == TOKEN_END)
        return true;
    return parse_any(&parser, parent) &&
           (parser.token.kind == TOKEN_END ||
            refuse(&parser, parser.token.range.start, "this ) closes nothing"));
}

Query *query_compile(const char *text, Table *table, GHashTable *saved, GError **error)
{
    g_autoptr(Query) query = g_new(Query, 1);
    *query =
        (Query){.nodes = g_ptr_array_new_with_free_func(free_node), .sought = g_ptr_array_new()};
    Parser parser = {.query = query, .table = table, .saved = saved, .error = error};
    query->root = add_node(&parser, nullptr, NODE_ALL);
    return parse_whole(parser, query->root, text) ? g_steal_pointer(&query) : nullptr;
}

void query_free(Query *query)
{
    if (!query)
        return;
    g_ptr_array_unref(query->nodes);
    g_ptr_array_unref(query->sought);
    g_free(query);
}

bool query_is_empty(const Query *query)
{
    return query->terms == 0;
}

bool query_needs_words(const Query *query)
{
    for (guint i = 0; i < query->nodes->len; i++) {
        const Node *node = query->nodes->pdata[i];
        if (node->kind == NODE_WORDS || node->kind == NODE_PLACE)
            return true;
    }
    return false;
}
