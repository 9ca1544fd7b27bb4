#include "refdesk/record/record.h"

#include "support/support.h"

#include <math.h>

static Facts facts_of(const char *members)
{
    g_autofree char *text = g_strdup_printf("{%s}", members);
    g_auto(Record) record = {};
    ck_assert(record_load(&record, g_string_new(g_strdelimit(text, "'", '"')), nullptr));
    Facts facts = {};
    g_free(record_read_facts(&record, 0, &facts));
    return facts;
}

TEST(labels_have_one_spelling)
{
    Facts facts = facts_of("'verdict':' Reject ','correctness_risk':'HIGH','paper_version':2.0,"
                           "'novelty_score':'4.5','referee_report':{'recommendation':'Major "
                           "Revision','major_comments':['a',null,{}]},"
                           "'skeptic_critique':{'verdict_should_be':'unchanged'}");
    ck_assert_str_eq(facts.verdict, "REJECT");
    ck_assert_str_eq(facts.skeptic, "REJECT");
    ck_assert_str_eq(facts.risk, "high");
    ck_assert_str_eq(facts.recommendation, "major_revision");
    ck_assert_int_eq(facts.version, 2);
    ck_assert_int_eq(facts.majors, 2);
    ck_assert_int_eq(facts.minors, -1);
    ck_assert(facts.novelty == 4.5);
    facts_clear(&facts);
}

TEST(non_finite_values_are_unknown)
{
    Facts facts = facts_of("'novelty_score':Infinity,'verdict':NaN,'created_at':NaN");
    ck_assert(isnan(facts.novelty));
    ck_assert_str_eq(facts.verdict, "");
    ck_assert(facts.created == FACTS_NO_TIME);
    facts_clear(&facts);
}

static const char *const ids[][2] = {
    {"'arxiv_id':2412.0571", "2412.05710"},    {"'arxiv_id':704.001", "0704.0010"},
    {"'arxiv_id':1e-05", "0000.00001"},        {"'arxiv_id':'arXiv:2412.05717v2'", "2412.05717"},
    {"'arxiv_id':'not an\\tid'", "not an id"},
};

TEST_EACH(arxiv_ids_keep_their_zeros, ids)
{
    Facts facts = facts_of(ids[_i][0]);
    ck_assert_str_eq(facts.arxiv_id, ids[_i][1]);
    facts_clear(&facts);
}

static const char *const times[] = {
    "'2026-08-11T20:25:00.011383+00:00'",
    "'2026-08-11T20:25:00Z'",
    "'2026-08-11 20:25:00 UTC'",
    "'2026-08-11 22:25:00 +0200'",
    "'2026-08-11T20:25'",
    "1786479900011",
    "'1786479900'",
    "1786479900011383000",
};

TEST_EACH(times_are_read_however_spelt, times)
{
    g_autofree char *member = g_strconcat("'created_at':", times[_i], nullptr);
    Facts facts = facts_of(member);
    g_autoptr(GString) text = g_string_new(nullptr);
    facts_append_time(text, facts.created);
    ck_assert_str_eq(text->str, "2026-08-11T20:25:00Z");
    facts_clear(&facts);
}

static const struct {
    const char *members;
    unsigned disputes;
} voices[] = {
    {"'verdict':'ACCEPT','referee_report':{'recommendation':'major_revision'}", DISPUTE_REFEREE},
    {"'verdict':'REJECT','referee_report':{'recommendation':'minor_revision'}", DISPUTE_REFEREE},
    {"'verdict':'CONDITIONAL','referee_report':{'recommendation':'reject'}", 0},
    {"'verdict':'ACCEPT','skeptic_critique':{'verdict_should_be':'reject'}",
     DISPUTE_SKEPTIC_VERDICT},
    {"'skeptic_critique':{'agreement_with_reader':'Disagree'}", DISPUTE_SKEPTIC_DISAGREES},
};

TEST_EACH(disputes_name_the_voice, voices)
{
    Facts facts = facts_of(voices[_i].members);
    ck_assert_uint_eq(facts_disputes(&facts), voices[_i].disputes);
    facts_clear(&facts);
}
