/* Pith's machine-written reviews: one record has a reader, a skeptic, a referee and an editor. */
#include "refdesk/record/dialect.h"

/* Lists of citations are searched this far back for a twin, which keeps the cost linear. */
constexpr guint TWIN_REACH = 256;

static const FieldRule fields[] = {
    {"id", FIELD_ID},
    {"arxiv_id", FIELD_ARXIV_ID},
    {"paper_version", FIELD_VERSION},
    {"verdict", FIELD_VERDICT},
    {"confidence", FIELD_CONFIDENCE},
    {"novelty_score", FIELD_NOVELTY},
    {"correctness_risk", FIELD_RISK},
    {"discovery_kind", FIELD_KIND},
    {"one_line_summary", FIELD_SUMMARY},
    {"created_at", FIELD_CREATED},
    {"model_set.reader", FIELD_MODEL},
    {"skeptic_critique.verdict_should_be", FIELD_SKEPTIC},
    {"skeptic_critique.agreement_with_reader", FIELD_AGREEMENT},
    {"referee_report.recommendation", FIELD_RECOMMENDATION},
    {"referee_report.major_comments", FIELD_MAJORS},
    {"referee_report.minor_comments", FIELD_MINORS},
    {"desk_editor.reading_group", FIELD_READING_GROUP},
    {"desk_editor.would_cite", FIELD_WOULD_CITE},
    {"pith_extraction.keywords", FIELD_KEYWORD},
    {},
};

static void derive(Facts *facts, const RecordItem *)
{
    if (strcmp(facts->skeptic, "UNCHANGED") == 0)
        facts->skeptic = facts->verdict;
}

static void begin(Composer *composer, const RecordItem *)
{
    const Facts *facts = &compose_review(composer)->facts;
    compose_voice(composer, &(Voice){.kind = VOICE_READER,
                                     .name = "reader",
                                     .heading = "Reader",
                                     .author = facts->model,
                                     .position = facts->verdict,
                                     .confidence = facts->confidence});
}

static void read_skeptic_position(Composer *composer, const TapeNode *)
{
    const Facts *facts = &compose_review(composer)->facts;
    compose_speaker(composer)->position = *facts->skeptic ? facts->skeptic : facts->agreement;
}

static void read_recommendation(Composer *composer, const TapeNode *)
{
    compose_speaker(composer)->position = compose_review(composer)->facts.recommendation;
}

static void read_editor_position(Composer *composer, const TapeNode *value)
{
    const char *said = compose_keep_scalar(composer, value);
    const bool yes = !g_ascii_strcasecmp(said, "yes") || !g_ascii_strcasecmp(said, "true");
    const bool no = !g_ascii_strcasecmp(said, "no") || !g_ascii_strcasecmp(said, "false");
    compose_speaker(composer)->position = yes ? "review" : no ? "decline" : said;
    compose_answer(composer, "send to review", yes ? "yes" : no ? "no" : said);
}

/* The claims repeat the reader's. */
static void read_second_falsifier(Composer *composer, const TapeNode *value)
{
    const GArray *passages = compose_review(composer)->passages;
    const char *text = compose_keep_scalar(composer, value);
    for (guint i = 0; i < passages->len; i++) {
        const Passage *passage = &g_array_index(passages, Passage, i);
        if (passage->role == ROLE_FALSIFIER && strcmp(passage->text, text) == 0)
            return;
    }
    compose_value(composer, value, ROLE_FALSIFIER, nullptr);
}

static int add_cited_text(Composer *composer, const TapeNode *value, Role role)
{
    const size_t outside = compose_enter(composer, value);
    const int passage = compose_scalar(composer, value, role, nullptr);
    compose_leave(composer, outside);
    Review *review = compose_review(composer);
    if (passage >= 0)
        g_array_index(review->passages, Passage, passage).item = (int)review->citations->len;
    return passage;
}

/* The reader's list and the claims' describe one work with the same reason, which joins them. */
static Citation *find_twin(Composer *composer, const TapeNode *why)
{
    Review *review = compose_review(composer);
    const char *reason = compose_keep_scalar(composer, why);
    for (guint i = 0; *reason && i < MIN(review->citations->len, TWIN_REACH); i++) {
        Citation *citation = &g_array_index(review->citations, Citation, i);
        const Passage *known = review_passage(review, citation->reason);
        if (known && !known->voice && !citation->marker && strcmp(known->text, reason) == 0)
            return citation;
    }
    return nullptr;
}

static void read_citation(Composer *composer, const TapeNode *item)
{
    static const MemberRule members[] = {
        {.key = "cited_title", MEMBER_KNOWN},    {.key = "cited_arxiv_id", MEMBER_KNOWN},
        {.key = "evidence_quote", MEMBER_KNOWN}, {.key = "why", MEMBER_KNOWN},
        {.key = "marker", MEMBER_KNOWN},         {},
    };
    GArray *citations = compose_review(composer)->citations;
    const TapeNode *why = tape_member(item, "why");
    Citation *citation = find_twin(composer, why);
    if (!citation) {
        const TapeNode *title = item->kind == TAPE_OBJECT ? tape_member(item, "cited_title") : item;
        Citation fresh = {.title = add_cited_text(composer, title, ROLE_CITED_TITLE)};
        fresh.reason = add_cited_text(
            composer, why && why->kind != TAPE_NULL ? why : tape_member(item, "evidence_quote"),
            ROLE_CITED_REASON);
        if (fresh.title < 0 && fresh.reason < 0)
            return;
        citation =
            &g_array_index(g_array_append_val(citations, fresh), Citation, citations->len - 1);
    }
    const char *marker = compose_keep_scalar(composer, tape_member(item, "marker"));
    const char *id = compose_keep_scalar(composer, tape_member(item, "cited_arxiv_id"));
    citation->marker = *marker ? marker : citation->marker;
    citation->arxiv_id = *id ? id : citation->arxiv_id;
    compose_members(composer, item, members);
}

static void read_citations(Composer *composer, const TapeNode *list)
{
    compose_each(composer, list, read_citation);
}

static const MemberRule skeptic[] = {
    {.key = "model", MEMBER_AUTHOR},
    {"headline", .role = ROLE_SKEPTIC_HEADLINE},
    {"load_bearing_attack", .role = ROLE_ATTACK},
    {"concrete_test", .role = ROLE_TEST},
    {"rationale", .role = ROLE_RATIONALE},
    {"verdict_should_be", .read = read_skeptic_position},
    {"agreement_with_reader", .read = read_skeptic_position},
    {},
};

static const MemberRule comment[] = {
    {"section", .role = ROLE_LOCATOR},
    {"comment", .role = ROLE_COMMENT},
    {},
};

static const MemberRule referee[] = {
    {.key = "model", MEMBER_AUTHOR},
    {"summary", .role = ROLE_REFEREE_SUMMARY},
    {"significance", .role = ROLE_SIGNIFICANCE},
    {"major_comments", MEMBER_MAJORS, .inside = comment},
    {"minor_comments", MEMBER_MINORS, .inside = comment},
    {"recommendation", .read = read_recommendation},
    {},
};

static const MemberRule editor[] = {
    {.key = "model", MEMBER_AUTHOR},
    {"headline", .role = ROLE_EDITOR_HEADLINE},
    {"letter", .role = ROLE_LETTER},
    {"would_accept_peer_review", .read = read_editor_position},
    {"would_cite", MEMBER_ANSWER, .name = "would cite"},
    {"reading_group", MEMBER_ANSWER, .name = "reading group"},
    {"serious_thinker", MEMBER_ANSWER, .name = "serious work"},
    {},
};

/* Its shape is not known, so all of it is shown as it comes. */
static void read_rebuttal(Composer *composer, const TapeNode *value)
{
    compose_voice(composer,
                  &(Voice){.kind = VOICE_SIMULATED_AUTHOR,
                           .name = "simulated author",
                           .heading = "Simulated rebuttal, not by the authors",
                           .author = compose_keep_scalar(composer, tape_member(value, "model"))});
    compose_value(composer, value, ROLE_REBUTTAL, nullptr);
}

static const MemberRule claims[] = {
    {.key = "model", MEMBER_AUTHOR},
    {"headline", .role = ROLE_CLAIM_HEADLINE},
    {"pith_summary", .role = ROLE_CLAIM_SUMMARY},
    {"core_discovery", .role = ROLE_CORE_CLAIM},
    {"key_machinery", .role = ROLE_MACHINERY},
    {"weakest_assumption_plain", .role = ROLE_ASSUMPTION},
    {"falsifier", .read = read_second_falsifier},
    {"forward_implications", .role = ROLE_IMPLICATION},
    {"pith_inferences", .role = ROLE_INFERENCE},
    {"keywords", .role = ROLE_KEYWORD},
    {"msc", .role = ROLE_SUBJECT_CODE},
    {"pacs", .role = ROLE_SUBJECT_CODE},
    {"feed_headline", .role = ROLE_PROMOTION},
    {"feed_subtitle", .role = ROLE_PROMOTION},
    {"fun_headline_variants", .role = ROLE_PROMOTION},
    {.key = "feed_emoji", MEMBER_KNOWN},
    {"supporting_citations", .read = read_citations},
    {},
};

static const MemberRule members[] = {
    {"one_line_summary", .role = ROLE_SUMMARY},
    {"lead", .role = ROLE_LEAD},
    {"falsifier", .role = ROLE_FALSIFIER},
    {"formal_verification", MEMBER_ANSWER, .name = "Formal proof"},
    {"parameter_count", MEMBER_ANSWER, .name = "Parameters"},
    {"supporting_citations", .read = read_citations},
    {"skeptic_critique", MEMBER_VOICE, ROLE_ATTACK, .inside = skeptic,
     &(const Voice){VOICE_SKEPTIC, "skeptic", .heading = "Skeptic"}},
    {"referee_report", MEMBER_VOICE, ROLE_REFEREE_SUMMARY, .inside = referee,
     &(const Voice){VOICE_REFEREE, "referee", .heading = "Referee's report"}},
    {"desk_editor", MEMBER_VOICE, ROLE_LETTER, .inside = editor,
     &(const Voice){VOICE_EDITOR, "editor", .heading = "Editor's letter"}},
    {"author_rebuttal", .read = read_rebuttal},
    {"pith_extraction", MEMBER_VOICE, ROLE_CLAIM_SUMMARY, .inside = claims,
     &(const Voice){VOICE_CLAIMS, "claims", .heading = "What the paper claims"}},
    {"rs_alignment", .role = ROLE_OTHER},
    {"lean_confirmation", .role = ROLE_OTHER},
    {.key = "id", MEMBER_KNOWN},
    {.key = "arxiv_id", MEMBER_KNOWN},
    {.key = "paper_version", MEMBER_KNOWN},
    {.key = "review_version", MEMBER_KNOWN},
    {.key = "created_at", MEMBER_KNOWN},
    {.key = "model_set", MEMBER_KNOWN},
    {.key = "verdict", MEMBER_KNOWN},
    {.key = "confidence", MEMBER_KNOWN},
    {.key = "novelty_score", MEMBER_KNOWN},
    {.key = "correctness_risk", MEMBER_KNOWN},
    {.key = "discovery_kind", MEMBER_KNOWN},
    {},
};

const Dialect pith_dialect = {
    .name = "pith",
    .signs = (const char *const[]){"verdict", "one_line_summary", "lead", "novelty_score",
                                   "correctness_risk", "skeptic_critique", "referee_report",
                                   "desk_editor", "pith_extraction", "author_rebuttal",
                                   "rs_alignment", "lean_confirmation", nullptr},
    .weak_sign = "arxiv_id",
    .packed = (const char *const[]){"skeptic_critique", "referee_report", "desk_editor",
                                    "pith_extraction", "author_rebuttal", "rs_alignment",
                                    "lean_confirmation", "model_set", "supporting_citations",
                                    "major_comments", "minor_comments", "keywords", "msc", "pacs",
                                    "forward_implications", "pith_inferences",
                                    "fun_headline_variants", "fun_headline_variants_meta", nullptr},
    .fields = fields,
    .members = members,
    .supersedes = true,
    .derive = derive,
    .compose = begin,
};
