#include "grammar.h"

#include "refdesk/record/record.h"

#include <pthread.h>

/* The paths of the signs are numbered below this, and every path to an id has this number. */
constexpr unsigned SIGN_LIMIT = 63;

static Grammar *grammars;
static PathFinder *sign_paths;
static struct {
    uint64_t paths; /* a bit for each that it needs */
    const Dialect *dialect;
} signs[SIGN_LIMIT + 1];

static void compile_fields(Grammar *grammar)
{
    const Dialect *dialect = grammar->dialect;
    grammar->fields = finder_new();
    for (unsigned rule = 0; dialect->fields && dialect->fields[rule].path; rule++) {
        const char *path = dialect->fields[rule].path;
        const Field field = dialect->fields[rule].field;
        const bool from_top = *path == '/';
        g_assert(rule < RULE_EXPORTED);
        if (from_top && !grammar->top_fields)
            grammar->top_fields = finder_new();
        path += from_top;
        finder_add(from_top ? grammar->top_fields : grammar->fields, path, strlen(path), rule);
        if (record_field_info(field)->type == TYPE_ID)
            finder_add(sign_paths, path, strlen(path), SIGN_LIMIT);
    }
    finder_add(grammar->fields, RECORD_EXPORT_KEY, strlen(RECORD_EXPORT_KEY), RULE_EXPORTED);
}

static void compile_signs(const Dialect *dialect)
{
    static size_t count;
    static unsigned paths;
    for (const char *const *sign = dialect->signs; *sign; sign++, count++) {
        signs[count].dialect = dialect;
        for (const char *path = *sign; *path; path += strspn(path, " ")) {
            const size_t length = strcspn(path, " ");
            g_assert(paths < SIGN_LIMIT);
            finder_add(sign_paths, path, length, paths);
            signs[count].paths |= UINT64_C(1) << paths++;
            path += length;
        }
    }
}

static void compile(void)
{
    size_t count = 0;
    while (dialects[count])
        count++;
    grammars = g_new0(Grammar, count);
    sign_paths = finder_new();
    for (size_t i = 0; i < count; i++) {
        const char *const *items = dialects[i]->items;
        grammars[i] = (Grammar){.dialect = dialects[i], .items = finder_new()};
        for (items = items ? items : (const char *const[]){"", nullptr}; *items; items++)
            finder_add(grammars[i].items, *items, strlen(*items), 0);
        compile_fields(&grammars[i]);
        compile_signs(dialects[i]);
    }
}

static void compile_once(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, compile);
}

const Grammar *grammar_of(const Dialect *dialect)
{
    compile_once();
    const Grammar *grammar = grammars;
    while (grammar->dialect != dialect)
        grammar++;
    return grammar;
}

static void note_found(void *found, uint64_t numbers, const TapeNode *)
{
    *(uint64_t *)found |= numbers;
}

static bool has_weak_sign(const Dialect *dialect, const TapeNode *object)
{
    const TapeNode *sign = dialect->weak_sign ? tape_member(object, dialect->weak_sign) : nullptr;
    if (!sign || sign->kind == TAPE_NULL || (sign->kind == TAPE_STRING && sign->length == 2))
        return false;
    int balance = 0;
    for (const TapeNode *each = tape_first(object); each; each = tape_next(object, each)) {
        const MemberRule *rule = dialect->members;
        while (rule->key && !tape_has_key(each, rule->key))
            rule++;
        balance += rule->key || tape_has_key(each, RECORD_EXPORT_KEY) ? 1 : -3;
    }
    return balance >= 0;
}

const Dialect *record_identify(const TapeNode *object, bool *is_named)
{
    compile_once();
    uint64_t found = 0;
    if (object->kind == TAPE_OBJECT)
        finder_walk(sign_paths, nullptr, object, note_found, &found);
    *is_named = found >> SIGN_LIMIT;
    for (size_t i = 0; found && signs[i].dialect; i++) {
        if ((found & signs[i].paths) == signs[i].paths)
            return signs[i].dialect;
    }
    return nullptr;
}

const Dialect *record_recognise(const TapeNode *object, bool weakly)
{
    const Dialect *signed_by = record_identify(object, &(bool){});
    for (const Dialect *const *dialect = dialects; weakly && !signed_by && *dialect; dialect++)
        signed_by = has_weak_sign(*dialect, object) ? *dialect : nullptr;
    return signed_by;
}
