/* Text to a tree. Terms side by side bind tighter than OR. */
#include "node.h"
#include "refdesk/base/arxiv_id.h"
#include "refdesk/base/error.h"
#include "refdesk/maths/maths.h"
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
    QueryToken token; /* the next one */
    int depth;
    bool negated;
    GError **error;
} QueryParser;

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
    static const char *names[FIELD_COUNT + G_N_ELEMENTS(part_names) + 4];
    size_t count = 0;
    for (Field field = 0; field < FIELD_COUNT; field++) {
        if (field_info(field)->type != TYPE_FLAG)
            names[count++] = field_info(field)->name;
    }
    for (size_t part = 0; part < G_N_ELEMENTS(part_names); part++)
        names[count++] = part_names[part];
    names[count++] = "cites";
    names[count++] = "share";
    names[count] = "is";
    return names;
}

static void free_node(void *data)
{
    QueryNode *node = data;
    g_ptr_array_unref(node->children);
    g_array_unref(node->criteria);
    phrase_clear(&node->phrase);
    hash_map_clear(&node->keys);
    g_free(node);
}

static QueryNode *add_node(QueryParser *parser, QueryNode *parent, NodeKind kind)
{
    QueryNode *node = g_new(QueryNode, 1);
    *node = (QueryNode){.kind = kind,
                        .number = parser->query->nodes->len,
                        .children = g_ptr_array_new(),
                        .criteria = g_array_new(FALSE, FALSE, sizeof(Criterion))};
    g_array_set_clear_func(node->criteria, criterion_clear);
    g_ptr_array_add(parser->query->nodes, node);
    if (parent)
        g_ptr_array_add(parent->children, node);
    if ((kind == NODE_WORDS || kind == NODE_PLACE) && !parser->negated)
        g_ptr_array_add(parser->query->sought, node);
    parser->query->terms += kind > NODE_NOT;
    return node;
}

/* Puts the column in front of the error that has been set, and returns false. */
static bool blame(const QueryParser *parser, size_t at)
{
    g_prefix_error(parser->error, "column %ld: ", g_utf8_strlen(parser->text, (gssize)at) + 1);
    return false;
}

static bool refuse(const QueryParser *parser, size_t at, const char *cause)
{
    return fail(parser->error, ERROR_USAGE, "%s", cause) || blame(parser, at);
}

static bool refuse_unknown(const QueryParser *parser, const char *kind, const char *typed,
                           const char *const *known, const char *advice)
{
    g_autofree char *complaint = text_unknown(kind, typed, known);
    return fail(parser->error, ERROR_USAGE, "%s%s", complaint,
                text_suggest(typed, known) ? "" : advice);
}

/* A plain search also looks at what the user sees beside a review. */
static void add_asides(QueryParser *parser, QueryNode *parent, const char *text, bool whole)
{
    static const Field asides[] = {FIELD_NOTE, FIELD_TITLE};
    for (size_t i = 0; i < G_N_ELEMENTS(asides); i++) {
        QueryNode *aside = add_node(parser, parent, NODE_FIELD);
        aside->field = asides[i];
        aside->is_aside = true;
        const Criterion words = {.kind = CRITERION_WORDS, .phrase = phrase_new(text, whole)};
        g_array_append_val(aside->criteria, words);
    }
    parser->query->terms -= G_N_ELEMENTS(asides);
}

/* False where the text has no word. */
static bool add_phrase(QueryParser *parser, QueryNode *any, const char *text, bool whole,
                       unsigned parts)
{
    Phrase phrase = phrase_new(text, whole);
    if (!phrase.words->len) {
        phrase_clear(&phrase);
        return false;
    }
    QueryNode *node = add_node(parser, any, NODE_WORDS);
    node->phrase = phrase;
    node->parts = parts;
    parser->query->terms += phrase.words->len - 1;
    if (parts == EVERY_PART)
        add_asides(parser, any, text, whole);
    return true;
}

static bool add_words(QueryParser *parser, QueryNode *parent, const Operand *operand,
                      unsigned parts)
{
    QueryNode *any = add_node(parser, parent, NODE_ANY);
    const char *text = operand->text;
    bool has_words = add_phrase(parser, any, text, operand->quoted, parts);
    /* CO_2 and \leq may stand as they are typed, or in a formula. */
    if (strpbrk(text, "\\_^") && !strchr(text, '$')) {
        g_autoptr(GString) formula = g_string_new(nullptr);
        maths_append(formula, text, strlen(text));
        if (!g_str_is_ascii(formula->str))
            has_words |= add_phrase(parser, any, formula->str, operand->quoted, parts);
    }
    return has_words || fail(parser->error, ERROR_USAGE, "\"%s\" has no word to look for", text);
}

static bool add_share(QueryParser *parser, QueryNode *parent, const char *text)
{
    g_auto(GStrv) numbers = g_strsplit(text, "/", 2);
    guint64 share = 0;
    guint64 shares = 0;
    if (!numbers[1] ||
        !g_ascii_string_to_unsigned(numbers[1], 10, 1, UINT32_MAX, &shares, nullptr) ||
        !g_ascii_string_to_unsigned(numbers[0], 10, 1, shares, &share, nullptr))
        return fail(parser->error, ERROR_USAGE,
                    "\"%s\" is no share; of three there are 1/3, 2/3 and 3/3", text);
    QueryNode *node = add_node(parser, parent, NODE_SHARE);
    node->share = (uint32_t)share - 1;
    node->shares = (uint32_t)shares;
    return true;
}

static bool add_places(QueryParser *parser, QueryNode *parent, const char *text)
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

static bool add_flag(QueryParser *parser, QueryNode *parent, const char *name)
{
    g_autofree char *whole = g_strconcat("is:", name, nullptr);
    QueryNode *node = add_node(parser, parent, NODE_FIELD);
    if (field_find(whole, &node->field))
        return table_check(parser->table, node->field, parser->error);
    g_autofree char *flags = text_join(query_flag_names(), ", ");
    g_autofree char *advice = g_strconcat("; choose from ", flags, nullptr);
    return refuse_unknown(parser, "state", name, query_flag_names(), advice);
}

static bool add_operand(QueryParser *parser, QueryNode *term, const char *name,
                        const Operand *operand)
{
    const int part = position_of(name, part_names, G_N_ELEMENTS(part_names));
    if (!*operand->text)
        return fail(parser->error, ERROR_USAGE, "a value for %s is missing", name);
    if (term->kind == NODE_FIELD)
        return criteria_add(term, operand, parser->table, parser->error);
    if (operand->comparison != COMPARE_NONE)
        return fail(parser->error, ERROR_USAGE, "%s takes no %s", name,
                    comparison_sign(operand->comparison));
    if (part >= 0)
        return add_words(parser, term, operand, 1U << part);
    if (g_ascii_strcasecmp(name, "share") == 0)
        return add_share(parser, term, operand->text);
    return g_ascii_strcasecmp(name, "is") == 0 ? add_flag(parser, term, operand->text)
                                               : add_places(parser, term, operand->text);
}

static bool parse_named(QueryParser *parser, QueryNode *parent, const QueryToken *token,
                        const GArray *operands)
{
    g_autofree char *name = g_strndup(parser->text + token->range.start, token->name_length);
    Field field = FIELD_ID;
    const bool is_known = position_of(name, query_term_names(), G_MAXSIZE) >= 0;
    if (!is_known && !strpbrk(name, ".[") && text_suggest(name, query_term_names()))
        return refuse_unknown(parser, "field", name, query_term_names(), "") ||
               blame(parser, token->range.start);
    const bool is_field = !is_known || field_find(name, &field);
    if (is_field && !(field_parse(name, &field, parser->error) &&
                      table_check(parser->table, field, parser->error)))
        return blame(parser, token->range.start);
    QueryNode *term = add_node(parser, parent, is_field ? NODE_FIELD : NODE_ANY);
    term->field = field;
    for (guint i = 0; i < operands->len; i++) {
        const Operand *operand = &g_array_index(operands, Operand, i);
        if (!add_operand(parser, term, name, operand))
            return blame(parser, operand->start);
    }
    return true;
}

static bool parse_whole(QueryParser parser, QueryNode *parent, const char *text);

static bool parse_saved(QueryParser *parser, QueryNode *parent, const char *name)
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

char *query_pasted_key(const char *text, int *version)
{
    constexpr char forum[] = "openreview.net/";
    ArxivId id;
    const bool is_arxiv = arxiv_id_parse(text, &id);
    *version = id.version;
    if (is_arxiv)
        return g_strdup(id.text);
    const char *address = strchr(text, ' ') ? nullptr : strstr(text, forum);
    const char *key = address ? strstr(address, "?id=") : nullptr;
    return key ? g_strndup(key + strlen("?id="), strcspn(key + strlen("?id="), "&#")) : nullptr;
}

/* An address or a version would not stand in the review as it was pasted. */
static bool add_pasted_paper(QueryParser *parser, QueryNode *parent, char *typed)
{
    g_autofree char *key = query_pasted_key(typed, &(int){0});
    if (!key || strcmp(typed, key) == 0 || g_str_has_prefix(typed, "paper:"))
        return false;
    QueryNode *term = add_node(parser, parent, NODE_FIELD);
    term->field = FIELD_ARXIV_ID;
    return criteria_add(term, &(Operand){.text = typed}, parser->table, nullptr);
}

static bool parse_term(QueryParser *parser, QueryNode *parent, const QueryToken *token)
{
    g_autofree char *typed =
        g_strndup(parser->text + token->range.start, token->range.end - token->range.start);
    g_autoptr(GArray) operands = token_operands(parser->text, token);
    if (token->unclosed)
        return fail(parser->error, ERROR_USAGE, "a closing %c is missing", token->unclosed) ||
               blame(parser, token->range.start);
    if (add_pasted_paper(parser, parent, typed))
        return true;
    if (token->name_length)
        return parse_named(parser, parent, token, operands);
    return (*typed == '@'
                ? parse_saved(parser, parent, typed + 1)
                : add_words(parser, parent, &g_array_index(operands, Operand, 0), EVERY_PART)) ||
           blame(parser, token->range.start);
}

static QueryToken take(QueryParser *parser)
{
    const QueryToken token = parser->token;
    parser->token = token_next(parser->text, token.range.end);
    return token;
}

static bool parse_any(QueryParser *parser, QueryNode *parent);

static bool parse_one(QueryParser *parser, QueryNode *parent)
{
    const QueryToken token = take(parser);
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

static bool parse_any(QueryParser *parser, QueryNode *parent)
{
    QueryNode *any = add_node(parser, parent, NODE_ANY);
    QueryNode *all = add_node(parser, any, NODE_ALL);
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

static bool parse_whole(QueryParser parser, QueryNode *parent, const char *text)
{
    g_autofree char *clean = text_clean(text, -1);
    parser.text = clean;
    parser.token = token_next(clean, 0);
    if (parser.token.kind == TOKEN_END ||
        (strchr(g_strchomp(clean) + parser.token.range.start, ' ') &&
         add_pasted_paper(&parser, parent, clean)))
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
    QueryParser parser = {.query = query, .table = table, .saved = saved, .error = error};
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

bool query_check(const Query *query, Table *table, GError **error)
{
    for (guint i = 0; i < query->nodes->len; i++) {
        const QueryNode *node = query->nodes->pdata[i];
        if (node->kind == NODE_FIELD && !table_check(table, node->field, error))
            return false;
    }
    return true;
}

bool query_is_empty(const Query *query)
{
    return query->terms == 0;
}

bool query_needs_words(const Query *query)
{
    for (guint i = 0; i < query->nodes->len; i++) {
        const QueryNode *node = query->nodes->pdata[i];
        if (node->kind == NODE_WORDS || node->kind == NODE_PLACE)
            return true;
    }
    return false;
}
