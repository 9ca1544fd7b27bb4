#include "refdesk/record/review.h"

#include "refdesk/base/error.h"
#include "refdesk/base/text.h"
#include "refdesk/record/unpack.h"

#include <string.h>

/* A member that is known, and shown as a fact or read by a step of its own. */
#define NOT_PROSE ROLE_COUNT

/* Every passage repeats the keys above it, so their length is bounded. */
enum { KEY_BYTES_SHOWN = 64 };

/* Each list ends with a nullptr key. */
typedef struct {
    const char *key;
    Role role;
} KnownMember;

static const KnownMember top_members[] = {
    {"one_line_summary", ROLE_SUMMARY},
    {"lead", ROLE_LEAD},
    {"falsifier", ROLE_FALSIFIER},
    {"id", NOT_PROSE},
    {"arxiv_id", NOT_PROSE},
    {"paper_version", NOT_PROSE},
    {"review_version", NOT_PROSE},
    {"created_at", NOT_PROSE},
    {"model_set", NOT_PROSE},
    {"verdict", NOT_PROSE},
    {"confidence", NOT_PROSE},
    {"novelty_score", NOT_PROSE},
    {"correctness_risk", NOT_PROSE},
    {"formal_verification", NOT_PROSE},
    {"parameter_count", NOT_PROSE},
    {"discovery_kind", NOT_PROSE},
    {"supporting_citations", NOT_PROSE},
    {"skeptic_critique", NOT_PROSE},
    {"referee_report", NOT_PROSE},
    {"desk_editor", NOT_PROSE},
    {"author_rebuttal", NOT_PROSE},
    {"pith_extraction", NOT_PROSE},
    {"refdesk", NOT_PROSE}, /* the marks in an export */
    {0},
};

static const KnownMember skeptic_members[] = {
    {"headline", ROLE_SKEPTIC_HEADLINE},
    {"load_bearing_attack", ROLE_ATTACK},
    {"concrete_test", ROLE_TEST},
    {"rationale", ROLE_RATIONALE},
    {"verdict_should_be", NOT_PROSE},
    {"agreement_with_reader", NOT_PROSE},
    {0},
};

static const KnownMember referee_members[] = {
    {"summary", ROLE_REFEREE_SUMMARY}, {"significance", ROLE_SIGNIFICANCE},
    {"major_comments", NOT_PROSE},     {"minor_comments", NOT_PROSE},
    {"recommendation", NOT_PROSE},     {0},
};

static const KnownMember editor_members[] = {
    {"headline", ROLE_EDITOR_HEADLINE},
    {"letter", ROLE_LETTER},
    {"would_cite", NOT_PROSE},
    {"would_accept_peer_review", NOT_PROSE},
    {"reading_group", NOT_PROSE},
    {"serious_thinker", NOT_PROSE},
    {0},
};

static const KnownMember claim_members[] = {
    {"headline", ROLE_CLAIM_HEADLINE},
    {"pith_summary", ROLE_CLAIM_SUMMARY},
    {"core_discovery", ROLE_CORE_CLAIM},
    {"key_machinery", ROLE_MACHINERY},
    {"weakest_assumption_plain", ROLE_ASSUMPTION},
    {"falsifier", ROLE_FALSIFIER},
    {"forward_implications", ROLE_IMPLICATION},
    {"pith_inferences", ROLE_INFERENCE},
    {"keywords", ROLE_KEYWORD},
    {"msc", ROLE_SUBJECT_CODE},
    {"pacs", ROLE_SUBJECT_CODE},
    {"feed_headline", ROLE_PROMOTION},
    {"feed_subtitle", ROLE_PROMOTION},
    {"fun_headline_variants", ROLE_PROMOTION},
    {"feed_emoji", NOT_PROSE},
    {"supporting_citations", NOT_PROSE},
    {0},
};

static const KnownMember comment_members[] = {
    {"section", ROLE_LOCATOR}, {"comment", ROLE_COMMENT}, {0}};

static const KnownMember citation_members[] = {
    {"cited_title", NOT_PROSE}, {"cited_arxiv_id", NOT_PROSE}, {"evidence_quote", NOT_PROSE},
    {"why", NOT_PROSE},         {"marker", NOT_PROSE},         {0},
};

static bool is_key(const Spelling *key, const char *name)
{
    return strlen(name) == key->length && memcmp(key->bytes, name, key->length) == 0;
}

Role review_role_at(const Spelling *keys, size_t depth)
{
    static const KnownMember reason_members[] = {{"why", ROLE_CITED_REASON}, {0}};
    static const struct {
        const char *above[REVIEW_PATH_DEPTH - 1];
        const KnownMember *members;
    } objects[] = {
        {{nullptr}, top_members},
        {{"skeptic_critique"}, skeptic_members},
        {{"referee_report"}, referee_members},
        {{"desk_editor"}, editor_members},
        {{"pith_extraction"}, claim_members},
        {{"referee_report", "major_comments"}, comment_members},
        {{"referee_report", "minor_comments"}, comment_members},
        {{"pith_extraction", "supporting_citations"}, reason_members},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(objects) && depth - 1 < REVIEW_PATH_DEPTH; i++) {
        bool leads_here = true;
        for (size_t level = 0; level < REVIEW_PATH_DEPTH - 1; level++) {
            const char *above = objects[i].above[level];
            leads_here &= level + 1 < depth ? above && is_key(&keys[level], above) : !above;
        }
        for (const KnownMember *member = objects[i].members; leads_here && member->key; member++) {
            if (is_key(&keys[depth - 1], member->key))
                return member->role;
        }
    }
    return ROLE_COUNT;
}

typedef struct {
    Review *review;
    GString *path; /* of the value being read */
    GString *text;
    int item;
    int falsifier;
    GHashTable *citation_of_reason; /* text to index plus one */
} Reader;

static bool is_bookkeeping(const char *key)
{
    static const char *const keys[] = {"model",  "duration_ms", "cost_usd", "temperature",
                                       "effort", "raw_usage",   nullptr};
    return g_strv_contains(keys, key) || g_str_has_prefix(key, "tokens_") ||
           g_str_has_suffix(key, "_tokens") || g_str_has_suffix(key, "_meta");
}

/* Both return the path's former length, to truncate it to afterwards. */
static size_t enter_member(Reader *reader, const char *key)
{
    const size_t former = reader->path->len;
    text_append_line(former ? g_string_append_c(reader->path, '.') : reader->path, key,
                     (gssize)strnlen(key, KEY_BYTES_SHOWN));
    return former;
}

static size_t enter_item(Reader *reader, size_t position)
{
    const size_t former = reader->path->len;
    char step[32];
    g_snprintf(step, sizeof step, "[%zu]", position);
    g_string_append(reader->path, step);
    return former;
}

/* Clean and trimmed, valid until the next call; nullptr where there is no text. */
static const char *read_text(Reader *reader, json_object *value)
{
    size_t length = 0;
    const char *bytes = json_scalar(value, &length);
    if (!bytes || record_is_confidential("", value))
        return nullptr;
    text_append_clean(g_string_truncate(reader->text, 0), bytes, (gssize)length);
    char *text = g_strchomp(reader->text->str);
    text += strspn(text, " \n");
    return *text ? text : nullptr;
}

static int add_passage(Reader *reader, Role role, const char *text)
{
    if (!text)
        return -1;
    Review *review = reader->review;
    const Passage passage = {
        .role = role,
        .item = role == ROLE_OTHER ? -1 : reader->item,
        .path = g_string_chunk_insert(review->strings, reader->path->str),
        .text = g_string_chunk_insert(review->strings, text),
        .length = strlen(text),
    };
    g_array_append_val(review->passages, passage);
    return (int)review->passages->len - 1;
}

static void add_members(Reader *reader, json_object *object, const KnownMember *known, Role role);

/* A passage for each scalar in a value of any shape. */
static void add_value(Reader *reader, json_object *value, Role role)
{
    for (size_t i = 0; i < json_length(value); i++) {
        const size_t former = enter_item(reader, i);
        add_value(reader, json_item(value, i), role);
        g_string_truncate(reader->path, former);
    }
    add_members(reader, value, &(KnownMember){0}, role);
    const char *text = read_text(reader, value);
    if (text && role == ROLE_FALSIFIER) {
        const Passage *first = review_passage(reader->review, reader->falsifier);
        if (!first || strcmp(first->text, text) != 0)
            reader->falsifier = add_passage(reader, role, text);
    } else {
        add_passage(reader, role, text);
    }
}

static void add_member(Reader *reader, const char *key, json_object *value, Role role)
{
    const size_t former = enter_member(reader, key);
    add_value(reader, value, role);
    g_string_truncate(reader->path, former);
}

/* The known members in the table's order, then the others in the given role. */
static void add_members(Reader *reader, json_object *object, const KnownMember *known, Role role)
{
    if (!json_object_is_type(object, json_type_object))
        return;
    for (const KnownMember *member = known; member->key; member++) {
        if (member->role != NOT_PROSE)
            add_member(reader, member->key, json_member(object, member->key), member->role);
    }
    json_object_iter other;
    json_object_object_foreachC (object, other) {
        const KnownMember *member = known;
        while (member->key && strcmp(member->key, other.key) != 0)
            member++;
        if (!member->key && !is_bookkeeping(other.key) &&
            !record_is_confidential(other.key, other.val))
            add_member(reader, other.key, other.val, role);
    }
}

/* A value that should be an object, but is kept in the role `bare` where it is not. */
static void add_object(Reader *reader, json_object *value, const KnownMember *known, Role bare)
{
    if (json_object_is_type(value, json_type_object))
        add_members(reader, value, known, ROLE_OTHER);
    else
        add_value(reader, value, bare);
}

static json_object *enter_block(Reader *reader, const char *key, const KnownMember *known,
                                Role bare)
{
    json_object *block = json_member(reader->review->record, key);
    g_string_assign(reader->path, key);
    add_object(reader, block, known, bare);
    return block;
}

/* Visits a list's items, or a lone value as a list of one. */
static void each_item(Reader *reader, json_object *block, const char *key,
                      void (*visit)(Reader *reader, json_object *item))
{
    json_object *list = json_member(block, key);
    const size_t outside = enter_member(reader, key);
    if (!json_object_is_type(list, json_type_array))
        visit(reader, list);
    for (size_t i = 0; i < json_length(list); i++) {
        const size_t former = enter_item(reader, i);
        visit(reader, json_item(list, i));
        g_string_truncate(reader->path, former);
    }
    g_string_truncate(reader->path, outside);
    reader->item = -1;
}

static void add_comment(Reader *reader, json_object *item, bool major)
{
    Review *review = reader->review;
    const Comment *previous = review_comment(review, (int)review->comments->len - 1);
    Comment comment = {.major = major, .locator = -1, .body = -1};
    comment.number = previous && previous->major == major ? previous->number + 1 : 1;
    const int first = (int)review->passages->len;
    reader->item = (int)review->comments->len;
    add_object(reader, item, comment_members, ROLE_COMMENT);
    for (int i = (int)review->passages->len - 1; i >= first; i--) {
        if (review_passage(review, i)->role == ROLE_LOCATOR)
            comment.locator = i;
        else if (review_passage(review, i)->role == ROLE_COMMENT)
            comment.body = i;
    }
    if (comment.locator >= 0 || comment.body >= 0)
        g_array_append_val(review->comments, comment);
}

static void add_major(Reader *reader, json_object *item)
{
    add_comment(reader, item, true);
}

static void add_minor(Reader *reader, json_object *item)
{
    add_comment(reader, item, false);
}

static int add_cited_text(Reader *reader, json_object *item, const char *key, Role role)
{
    const size_t former = enter_member(reader, key);
    const int passage = add_passage(reader, role, read_text(reader, json_member(item, key)));
    g_string_truncate(reader->path, former);
    return passage;
}

/* The two lists describe one work with the same reason, which is what joins them. */
static void add_citation(Reader *reader, json_object *item)
{
    Review *review = reader->review;
    const char *reason_key = json_member(item, "why") ? "why" : "evidence_quote";
    const char *reason = read_text(reader, json_member(item, reason_key));
    const int twin = reason && json_member(item, "why")
                         ? GPOINTER_TO_INT(g_hash_table_lookup(reader->citation_of_reason, reason))
                         : 0;
    if (twin)
        g_hash_table_remove(reader->citation_of_reason, reason);
    reader->item = twin ? twin - 1 : (int)review->citations->len;
    if (!twin) {
        Citation fresh = {0};
        fresh.title = json_scalar(item, nullptr)
                          ? add_passage(reader, ROLE_CITED_TITLE, read_text(reader, item))
                          : add_cited_text(reader, item, "cited_title", ROLE_CITED_TITLE);
        fresh.reason = add_cited_text(reader, item, reason_key, ROLE_CITED_REASON);
        if (fresh.title < 0 && fresh.reason < 0)
            return;
        g_array_append_val(review->citations, fresh);
        if (fresh.reason >= 0 && !json_member(item, "why"))
            g_hash_table_insert(reader->citation_of_reason,
                                g_strdup(review_passage(review, fresh.reason)->text),
                                GINT_TO_POINTER(reader->item + 1));
    }
    Citation *citation = &g_array_index(review->citations, Citation, reader->item);
    const char *marker = read_text(reader, json_member(item, "marker"));
    if (marker)
        citation->marker = g_string_chunk_insert(review->strings, marker);
    const char *id = read_text(reader, json_member(item, "cited_arxiv_id"));
    if (id)
        citation->arxiv_id = g_string_chunk_insert(review->strings, id);
    add_members(reader, item, citation_members, ROLE_OTHER);
}

static void read_passages(Review *review)
{
    g_autoptr(GString) path = g_string_new(nullptr);
    g_autoptr(GString) text = g_string_sized_new(4096);
    g_autoptr(GHashTable) reasons = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    Reader reader = {.review = review,
                     .path = path,
                     .text = text,
                     .item = -1,
                     .falsifier = -1,
                     .citation_of_reason = reasons};
    add_members(&reader, review->record, top_members, ROLE_OTHER);
    each_item(&reader, review->record, "supporting_citations", add_citation);
    enter_block(&reader, "skeptic_critique", skeptic_members, ROLE_ATTACK);
    json_object *report =
        enter_block(&reader, "referee_report", referee_members, ROLE_REFEREE_SUMMARY);
    each_item(&reader, report, "major_comments", add_major);
    each_item(&reader, report, "minor_comments", add_minor);
    enter_block(&reader, "desk_editor", editor_members, ROLE_LETTER);
    g_string_truncate(path, 0);
    add_member(&reader, "author_rebuttal", json_member(review->record, "author_rebuttal"),
               ROLE_REBUTTAL);
    json_object *claims =
        enter_block(&reader, "pith_extraction", claim_members, ROLE_CLAIM_SUMMARY);
    each_item(&reader, claims, "supporting_citations", add_citation);
}

Review *review_new(json_object *record, GError **error)
{
    g_autoptr(json_object) owned = record;
    if (!json_object_is_type(record, json_type_object)) {
        fail(error, ERROR_FAILED, "a review is a JSON object, and this is not");
        return nullptr;
    }
    record_unpack(record);
    json_object *report = json_member(record, "referee_report");
    if (json_length(json_member(report, "major_comments")) +
            json_length(json_member(report, "minor_comments")) >
        REVIEW_COMMENT_LIMIT) {
        fail(error, ERROR_FAILED, "more comments than the limit of %d", REVIEW_COMMENT_LIMIT);
        return nullptr;
    }
    Review *review = g_new0(Review, 1);
    review->record = g_steal_pointer(&owned);
    review->passages = g_array_sized_new(FALSE, FALSE, sizeof(Passage), 96);
    review->comments = g_array_new(FALSE, FALSE, sizeof(Comment));
    review->citations = g_array_new(FALSE, FALSE, sizeof(Citation));
    review->strings = g_string_chunk_new(32768);
    facts_read(&review->facts, record);
    read_passages(review);
    return review;
}

Review *review_parse(const char *bytes, size_t length, GError **error)
{
    json_object *record = json_parse(bytes, length, nullptr, error);
    return record ? review_new(record, error) : nullptr;
}

void review_free(Review *review)
{
    if (!review)
        return;
    json_object_put(review->record);
    facts_clear(&review->facts);
    g_array_unref(review->passages);
    g_array_unref(review->comments);
    g_array_unref(review->citations);
    g_string_chunk_free(review->strings);
    g_free(review);
}

const Passage *review_passage(const Review *review, int index)
{
    return index < 0 ? nullptr : &g_array_index(review->passages, Passage, index);
}

const Comment *review_comment(const Review *review, int index)
{
    return index < 0 ? nullptr : &g_array_index(review->comments, Comment, index);
}

char *review_confidential(const Review *review)
{
    json_object *remarks = json_at_path(review->record, "referee_report.confidential_remarks");
    g_autoptr(GString) packed = g_string_new(nullptr);
    size_t length = 0;
    const char *bytes = json_scalar(remarks, &length);
    if (remarks && !bytes) {
        json_append(packed, remarks);
        bytes = packed->str;
        length = packed->len;
    }
    g_autofree char *text = bytes ? g_strstrip(text_clean(bytes, (gssize)length)) : nullptr;
    return text && *text ? g_steal_pointer(&text) : nullptr;
}
