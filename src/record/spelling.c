#include "refdesk/record/spelling.h"

#include <string.h>

static const MemberPath paths[MEMBER_COUNT] = {
    [MEMBER_ID] = {nullptr, "id"},
    [MEMBER_ARXIV_ID] = {nullptr, "arxiv_id"},
    [MEMBER_VERSION] = {nullptr, "paper_version"},
    [MEMBER_VERDICT] = {nullptr, "verdict"},
    [MEMBER_CONFIDENCE] = {nullptr, "confidence"},
    [MEMBER_NOVELTY] = {nullptr, "novelty_score"},
    [MEMBER_RISK] = {nullptr, "correctness_risk"},
    [MEMBER_KIND] = {nullptr, "discovery_kind"},
    [MEMBER_SUMMARY] = {nullptr, "one_line_summary"},
    [MEMBER_CREATED] = {nullptr, "created_at"},
    [MEMBER_MODEL] = {"model_set", "reader"},
    [MEMBER_SKEPTIC] = {"skeptic_critique", "verdict_should_be"},
    [MEMBER_AGREEMENT] = {"skeptic_critique", "agreement_with_reader"},
    [MEMBER_RECOMMENDATION] = {"referee_report", "recommendation"},
    [MEMBER_MAJORS] = {"referee_report", "major_comments"},
    [MEMBER_MINORS] = {"referee_report", "minor_comments"},
    [MEMBER_KEYWORDS] = {"pith_extraction", "keywords"},
    [MEMBER_CITATIONS] = {nullptr, "supporting_citations"},
};

const MemberPath *member_path(Member member)
{
    return &paths[member];
}

void spellings_init(Spellings *spellings)
{
    spellings->keywords = g_array_new(FALSE, FALSE, sizeof(Spelling));
    spellings->cited = g_array_new(FALSE, FALSE, sizeof(Spelling));
    spellings_reset(spellings);
}

void spellings_reset(Spellings *spellings)
{
    memset(spellings->of, 0, sizeof spellings->of);
    spellings->majors = spellings->minors = -1;
    g_array_set_size(spellings->keywords, 0);
    g_array_set_size(spellings->cited, 0);
}

void spellings_clear(Spellings *spellings)
{
    g_clear_pointer(&spellings->keywords, g_array_unref);
    g_clear_pointer(&spellings->cited, g_array_unref);
}

static json_object *value_of(json_object *record, Member member)
{
    const MemberPath *path = &paths[member];
    return json_member(path->block ? json_member(record, path->block) : record, path->key);
}

static Spelling spelling_of(json_object *value)
{
    Spelling spelling = {.is_number = json_object_is_type(value, json_type_double) ||
                                      json_object_is_type(value, json_type_int)};
    spelling.bytes = json_scalar(value, &spelling.length);
    return spelling;
}

static void append_spelling(GArray *list, json_object *value)
{
    const Spelling spelling = spelling_of(value);
    if (spelling.bytes)
        g_array_append_val(list, spelling);
}

static bool is_comment(json_object *value)
{
    return json_object_is_type(value, json_type_object) ||
           (json_object_is_type(value, json_type_string) && json_object_get_string_len(value) > 0);
}

static int count_comments(json_object *list)
{
    if (!json_object_is_type(list, json_type_array))
        return is_comment(list) ? 1 : -1;
    int count = 0;
    for (size_t i = 0; i < json_length(list); i++)
        count += is_comment(json_item(list, i));
    return count;
}

void spellings_read(Spellings *spellings, json_object *record)
{
    spellings_reset(spellings);
    for (Member member = 0; member < G_N_ELEMENTS(spellings->of); member++)
        spellings->of[member] = spelling_of(value_of(record, member));
    spellings->majors = count_comments(value_of(record, MEMBER_MAJORS));
    spellings->minors = count_comments(value_of(record, MEMBER_MINORS));

    json_object *keywords = value_of(record, MEMBER_KEYWORDS);
    append_spelling(spellings->keywords, keywords);
    for (size_t i = 0; i < json_length(keywords); i++)
        append_spelling(spellings->keywords, json_item(keywords, i));
    json_object *citations = value_of(record, MEMBER_CITATIONS);
    for (size_t i = 0; i < json_length(citations); i++)
        append_spelling(spellings->cited, json_member(json_item(citations, i), CITED_TITLE_KEY));
}
