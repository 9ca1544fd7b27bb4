#include "refdesk/record/skim.h"

#include "refdesk/input/scan.h"
#include "refdesk/record/review.h"

#include <math.h>

enum {
    KEY_SLOTS = 256,
    /* An object this long with reviews inside and no sign of being one is not read to its end. */
    WRAPPER_PROOF = 1 << 20,
    /* json-c respells or clamps longer numbers. */
    PLAIN_NUMBER_LENGTH = 18,
};

/* The object whose keys are being read. Each block of the record has a scope from SCOPE_BLOCK. */
typedef enum { SCOPE_NONE, SCOPE_TOP, SCOPE_CITATION, SCOPE_BLOCK } Scope;

/* What a key is for: a Member, or one of these. */
enum { USE_BLOCK = MEMBER_COUNT, USE_TITLE, USE_SIGN };

typedef struct {
    const char *name;
    size_t length;
    Scope scope;
    int use;
    Scope inner;  /* of a block */
    bool is_sign; /* only a review has it at its top */
    uint64_t bit;
} Key;

struct Skimmer {
    Key keys[KEY_SLOTS];
    int key_count;
    bool thorough;

    const char *start;
    Scan scan;
    Object object;
    bool has_sign;
    bool has_id;
    bool has_arxiv_id;
    bool holds_reviews;
    bool is_table; /* a column of values stands where one value should */
    bool unusual;
    size_t values;

    Spellings spellings;
    GStringChunk *unescaped;
    GString *scratch;
    Facts facts;
    Review *review;
    GError *error;
};

static Key *key_slot(Skimmer *skimmer, Scope scope, const char *name, size_t length)
{
    size_t at = length * 29 + (guchar)name[0] * 7U + (guchar)name[length / 2] + scope * 67U;
    for (;; at++) {
        Key *key = &skimmer->keys[at % KEY_SLOTS];
        if (!key->name ||
            (key->length == length && key->scope == scope && memcmp(key->name, name, length) == 0))
            return key;
    }
}

static Key *add_key(Skimmer *skimmer, Scope scope, const char *name, int use)
{
    Key *key = key_slot(skimmer, scope, name, strlen(name));
    if (!key->name) {
        *key = (Key){.name = name,
                     .length = strlen(name),
                     .scope = scope,
                     .use = use,
                     .inner = (Scope)(SCOPE_BLOCK + skimmer->key_count),
                     .bit = UINT64_C(1) << skimmer->key_count};
        skimmer->key_count++;
    }
    return key;
}

Skimmer *skimmer_new(bool thorough)
{
    static const char *const signs[] = {"verdict",         "one_line_summary", "lead",
                                        "novelty_score",   "correctness_risk", "skeptic_critique",
                                        "referee_report",  "desk_editor",      "pith_extraction",
                                        "author_rebuttal", "rs_alignment",     "lean_confirmation"};
    Skimmer *skimmer = g_new0(Skimmer, 1);
    for (Member member = 0; member < MEMBER_COUNT; member++) {
        const MemberPath *path = member_path(member);
        const Scope scope =
            path->block ? add_key(skimmer, SCOPE_TOP, path->block, USE_BLOCK)->inner : SCOPE_TOP;
        add_key(skimmer, scope, path->key, (int)member);
    }
    add_key(skimmer, SCOPE_CITATION, CITED_TITLE_KEY, USE_TITLE);
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        add_key(skimmer, SCOPE_TOP, signs[i], USE_SIGN)->is_sign = true;
    skimmer->thorough = thorough;
    spellings_init(&skimmer->spellings);
    skimmer->unescaped = g_string_chunk_new(1024);
    skimmer->scratch = g_string_new(nullptr);
    return skimmer;
}

void skimmer_free(Skimmer *skimmer)
{
    if (!skimmer)
        return;
    spellings_clear(&skimmer->spellings);
    g_string_chunk_free(skimmer->unescaped);
    g_string_free(skimmer->scratch, TRUE);
    facts_clear(&skimmer->facts);
    review_free(skimmer->review);
    g_clear_error(&skimmer->error);
    g_free(skimmer);
}

static inline const char *skip_space(Skimmer *skimmer, const char *at)
{
    for (; (guchar)*at <= ' ' && scan_is_space(*at); at++) {
        if (*at == '\n') {
            skimmer->object.lines++;
            skimmer->object.line_start = (size_t)(at + 1 - skimmer->start);
        }
    }
    return at;
}

/* The text of the string that was scanned last, which lies in [start, end). */
static Spelling spell_string(Skimmer *skimmer, const char *start, const char *end)
{
    const Spelling raw = {.bytes = start + 1, .length = (size_t)(end - start) - 2};
    if (!skimmer->scan.escape || skimmer->scan.escape < start)
        return raw;
    GString *text = g_string_truncate(skimmer->scratch, 0);
    skimmer->unusual |= !scan_unescape(text, raw.bytes, raw.length);
    return (Spelling){
        .bytes = g_string_chunk_insert_len(skimmer->unescaped, text->str, (gssize)text->len),
        .length = text->len};
}

static Spelling spell(Skimmer *skimmer, const char *start, const char *end)
{
    if (*start == '"')
        return spell_string(skimmer, start, end);
    const size_t length = (size_t)(end - start);
    if (*start == 't' || *start == 'f')
        return (Spelling){.bytes = start, .length = length};
    if (!g_ascii_isdigit(end[-1]))
        return (Spelling){0};
    skimmer->unusual |= length > PLAIN_NUMBER_LENGTH || *start == '-' ||
                        memchr(start, 'e', length) || memchr(start, 'E', length);
    return (Spelling){.bytes = start, .length = length, .is_number = true};
}

/* Each of these takes the start of a value and returns its end, or nullptr. */
static const char *skim_object(Skimmer *skimmer, const char *at, Scope scope, int depth);
static const char *skim_array(Skimmer *skimmer, const char *at, int use, int depth);

static inline const char *skim_value(Skimmer *skimmer, const char *at, int depth)
{
    if (*at == '"')
        return scan_string(&skimmer->scan, at);
    if (*at == '{')
        return skim_object(skimmer, at, SCOPE_NONE, depth + 1);
    if (*at == '[')
        return skim_array(skimmer, at, USE_SIGN, depth + 1);
    const char *digits = at + (*at == '-');
    skimmer->unusual |= *digits == '0' && g_ascii_isdigit(digits[1]);
    return scan_scalar(&skimmer->scan, at);
}

static const char *skim_listed(Skimmer *skimmer, const char *at, GArray *list, int depth)
{
    const char *end = skim_value(skimmer, at, depth);
    const Spelling spelling = end ? spell(skimmer, at, end) : (Spelling){0};
    if (spelling.bytes)
        g_array_append_val(list, spelling);
    return end;
}

static const char *skim_item(Skimmer *skimmer, const char *at, int use, int depth)
{
    Spellings *spellings = &skimmer->spellings;
    if (use == MEMBER_KEYWORDS)
        return skim_listed(skimmer, at, spellings->keywords, depth);
    if (use == MEMBER_CITATIONS && *at == '{')
        return skim_object(skimmer, at, SCOPE_CITATION, depth + 1);
    if (use == MEMBER_MAJORS || use == MEMBER_MINORS) {
        int *count = use == MEMBER_MAJORS ? &spellings->majors : &spellings->minors;
        const bool is_comment = *at == '{' || (*at == '"' && at[1] != '"');
        *count += is_comment;
        skimmer->unusual |= !is_comment || *count > REVIEW_COMMENT_LIMIT / 2;
    }
    return skim_value(skimmer, at, depth);
}

static bool may_descend(Skimmer *skimmer, const char *at, int depth)
{
    skimmer->unusual |= depth > JSON_DEPTH_LIMIT / 2;
    if (depth > JSON_DEPTH_LIMIT)
        return scan_fail(&skimmer->scan, at, "nested deeper than the limit of 200 levels");
    if (!skimmer->has_sign && skimmer->holds_reviews && at - skimmer->start > WRAPPER_PROOF)
        return scan_fail(&skimmer->scan, at, "a wrapper");
    return true;
}

static const char *skim_array(Skimmer *skimmer, const char *at, int use, int depth)
{
    if (!may_descend(skimmer, at, depth))
        return nullptr;
    at = skip_space(skimmer, at + 1);
    if (*at == ']')
        return at + 1;
    while ((at = skim_item(skimmer, at, use, depth))) {
        skimmer->values++;
        at = skip_space(skimmer, at);
        if (*at != ',')
            return *at == ']' ? at + 1 : scan_fail(&skimmer->scan, at, "a comma or ] is expected");
        at = skip_space(skimmer, at + 1);
    }
    return nullptr;
}

static const char *skim_member(Skimmer *skimmer, const char *at, const Key *key, int depth)
{
    Spellings *spellings = &skimmer->spellings;
    if (key->use < MEMBER_MAJORS) {
        const bool is_name = key->use == MEMBER_ID || key->use == MEMBER_ARXIV_ID;
        skimmer->is_table |= is_name && (*at == '{' || *at == '[');
        const char *end = skim_value(skimmer, at, depth);
        if (end)
            spellings->of[key->use] = spell(skimmer, at, end);
        return end;
    }
    if (key->use == USE_TITLE)
        return skim_listed(skimmer, at, spellings->cited, depth);
    if (key->use == USE_BLOCK && *at == '{')
        return skim_object(skimmer, at, key->inner, depth + 1);
    if (key->use < MEMBER_COUNT && *at == '[') {
        if (key->use == MEMBER_MAJORS || key->use == MEMBER_MINORS)
            *(key->use == MEMBER_MAJORS ? &spellings->majors : &spellings->minors) = 0;
        return skim_array(skimmer, at, key->use, depth + 1);
    }
    skimmer->unusual |= key->use != USE_SIGN && *at != 'n' && *at != 'N';
    return skim_value(skimmer, at, depth);
}

/* nullptr for a key whose value only needs checking. */
static const Key *read_key(Skimmer *skimmer, const char *start, const char *end, Scope scope)
{
    if (scope == SCOPE_NONE && (skimmer->has_sign || skimmer->holds_reviews))
        return nullptr;
    const Spelling name = spell_string(skimmer, start, end);
    const Key *key = key_slot(skimmer, scope ? scope : SCOPE_TOP, name.bytes, name.length);
    if (!key->name)
        return nullptr;
    if (scope == SCOPE_NONE) {
        skimmer->holds_reviews = key->is_sign;
        return nullptr;
    }
    skimmer->has_sign |= key->is_sign;
    skimmer->has_id |= key->use == MEMBER_ID;
    skimmer->has_arxiv_id |= key->use == MEMBER_ARXIV_ID;
    return key;
}

static const char *skim_object(Skimmer *skimmer, const char *at, Scope scope, int depth)
{
    Scan *scan = &skimmer->scan;
    if (!may_descend(skimmer, at, depth))
        return nullptr;
    at = skip_space(skimmer, at + 1);
    if (*at == '}')
        return at + 1;
    for (uint64_t seen = 0;; at = skip_space(skimmer, at + 1)) {
        const char *end =
            *at == '"' ? scan_string(scan, at) : scan_fail(scan, at, "a quoted key is expected");
        if (!end)
            return nullptr;
        skimmer->values++;
        const Key *key = read_key(skimmer, at, end, scope);
        at = skip_space(skimmer, end);
        if (*at != ':')
            return scan_fail(scan, at, "a colon is expected");
        at = skip_space(skimmer, at + 1);
        if (key) {
            skimmer->unusual |= (seen & key->bit) != 0;
            seen |= key->bit;
        }
        at = key ? skim_member(skimmer, at, key, depth) : skim_value(skimmer, at, depth);
        if (!at)
            return nullptr;
        at = skip_space(skimmer, at);
        if (*at != ',')
            return *at == '}' ? at + 1 : scan_fail(scan, at, "a comma or } is expected");
    }
}

Object skimmer_judge(void *data, const char *bytes, size_t length)
{
    Skimmer *skimmer = data;
    skimmer->start = bytes;
    skimmer->scan = (Scan){0};
    skimmer->object = (Object){0};
    skimmer->has_sign = skimmer->has_id = skimmer->has_arxiv_id = false;
    skimmer->holds_reviews = skimmer->is_table = skimmer->unusual = false;
    skimmer->values = 0;
    spellings_reset(&skimmer->spellings);
    g_string_chunk_clear(skimmer->unescaped);

    const char *end = skim_object(skimmer, bytes, SCOPE_TOP, 1);
    Object object = skimmer->object;
    object.length = (size_t)((end ? end : skimmer->scan.fault) - bytes);
    object.cause = skimmer->scan.cause;
    object.identified = skimmer->has_sign && (skimmer->has_id || skimmer->has_arxiv_id);
    object.has_signs = skimmer->has_sign || skimmer->holds_reviews;
    /* A record that is cut off early has an id, and seems to hold the record that follows it. */
    const bool is_cut =
        !end && object.length <= WRAPPER_PROOF && (skimmer->has_id || skimmer->has_arxiv_id);
    object.wraps = !skimmer->has_sign && skimmer->holds_reviews && !is_cut;
    if (!end && object.length >= length)
        object.kind = OBJECT_SHORT;
    else if (object.wraps)
        object.kind = OBJECT_WRAPPER;
    else if (!end)
        object.kind = OBJECT_DAMAGED;
    else
        object.kind = skimmer->has_sign || skimmer->has_arxiv_id ? OBJECT_REVIEW : OBJECT_OTHER;
    return object;
}

static bool parse_in_full(Skimmer *skimmer, const char *bytes, size_t length, size_t *fault)
{
    g_clear_pointer(&skimmer->review, review_free);
    g_clear_error(&skimmer->error);
    json_object *record = json_parse(bytes, length, fault, &skimmer->error);
    if (record) {
        *fault = 0;
        skimmer->review = review_new(record, &skimmer->error);
    }
    if (skimmer->review)
        spellings_read(&skimmer->spellings, skimmer->review->record);
    return skimmer->review != nullptr;
}

/* Dataframes write these for a value that is missing. */
static bool is_blank(const Spelling *spelling)
{
    static const char *const words[] = {"",     "nan", "nat",      "none",
                                        "null", "inf", "infinity", "-infinity"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (spelling->length == strlen(words[i]) &&
            (i == 0 || g_ascii_strncasecmp(spelling->bytes, words[i], spelling->length) == 0))
            return true;
    }
    return false;
}

static const char *find_unread_value(const Skimmer *skimmer)
{
    const Spelling *of = skimmer->spellings.of;
    if (skimmer->facts.created == FACTS_NO_TIME && !is_blank(&of[MEMBER_CREATED]))
        return "created_at is neither an ISO 8601 time nor an epoch, so it counts as missing";
    if (isnan(skimmer->facts.novelty) && !is_blank(&of[MEMBER_NOVELTY]))
        return "novelty_score is not a number, so it counts as missing";
    return nullptr;
}

Skim skimmer_read(Skimmer *skimmer, const char *bytes, size_t length)
{
    Skim skim = {.spellings = &skimmer->spellings, .failure = true};
    if (skimmer->is_table) {
        skim.complaint = "this is a table stored by columns; export it with orient=\"records\"";
        return skim;
    }
    if (skimmer->values > RECORD_VALUE_LIMIT) {
        skim.complaint = "the record has more values than the limit of 250000";
        return skim;
    }
    if ((skimmer->unusual || skimmer->thorough) &&
        !parse_in_full(skimmer, bytes, length, &skim.complaint_offset)) {
        skim.complaint = skimmer->error->message;
        return skim;
    }
    facts_interpret(&skimmer->facts, &skimmer->spellings);
    skim.facts = &skimmer->facts;
    skim.literal = !skimmer->unusual && !skimmer->scan.masked;
    skim.failure = skimmer->scan.not_utf8 != nullptr;
    if (skim.failure) {
        skim.complaint = "bytes that are not UTF-8 show as \xEF\xBF\xBD; convert the file, as with "
                         "iconv -f WINDOWS-1252 -t UTF-8";
        skim.complaint_offset = (size_t)(skimmer->scan.not_utf8 - bytes);
    } else {
        skim.complaint = find_unread_value(skimmer);
    }
    return skim;
}
