#include "support/desks.h"
#include "support/records.h"

static Desk *open_records(void)
{
    write_records(
        "r.jsonl",
        "id=a | arxiv_id=2412.05717 | paper_version:=1 | verdict=REJECT | confidence=HIGH | "
        "novelty_score:=3 | created_at=2026-07-31T23:59:59Z | discovery_kind=new_method | "
        "one_line_summary=Collision rates | lead=No error\nbars for $\\tau$ in Table I. | "
        "pith_extraction.keywords.0=motion planning | pith_extraction.keywords.1=LSTM | "
        "model_set.reader=Big-1 | referee_report.recommendation=accept | "
        "referee_report.confidential_remarks=secret error margin | "
        "referee_report.major_comments.0.section=§II-B | "
        "referee_report.major_comments.0.comment=A weak baseline, margin aside.",
        "id=b | arxiv_id=2412.05717 | paper_version:=2 | verdict=CONDITIONAL | "
        "confidence=MODERATE | novelty_score:=6.5 | created_at=2026-08-01T00:00:00Z | "
        "one_line_summary=Bars and errors | lead=Schrödinger’s τ 注意力机制, see Sec. 2.2 | "
        "pith_extraction.keywords.0=safe motion planning | "
        "pith_extraction.keywords.1=stacked LSTM | pith_extraction.model=hidden | "
        "skeptic_critique.headline=The baseline is taught. | "
        "skeptic_critique.verdict_should_be=UNCHANGED",
        "id=c | arxiv_id=hep-th/9901001 | verdict=ACCEPT | confidence=LOW | novelty_score:=10 | "
        "created_at=2027-01-01 | desk_editor.letter=Error-bars, Table 1 | "
        "skeptic_critique.verdict_should_be=REJECT",
        "id=d | verdict=Weak Accept | lead=Error bars of M\\\"obius and Lov\\'{a}sz",
        "id=e | lead=error | falsifier=bars, if $\\mathrm{CO}_2 \\leq 1$");
    return desk_open_whole("r.jsonl");
}

static const char *const selections[][2] = {
    {"", "a b c d e "},
    {"verdict:reject,Conditional", "a b "},
    {"verdict:cond", "b "},
    {"verdict:>reject", "b c "},
    {"verdict:weak-accept", "d "},
    {"verdict:unverdicted", ""},
    {"verdict:none", "e "},
    {"-verdict:reject..conditional", "c d e "},
    {"confidence:>=moderate novelty:>5", "b "},
    {"novelty:<=6.5", "a b "},
    {"novelty:6..10,none", "b c d e "},
    {"majors:1", "a "},
    {"created:2026-07", "a "},
    {"created:>2026-07", "b c "},
    {"created:<=2026", "a b "},
    {"created:2026-08-01T00:00", "b "},
    {"skeptic:conditional", "b "},
    {"kind:new_method model:big-1", "a "},
    {"model:big*", "a "},
    {"id:c,a", "a c "},
    {"arxiv_id:2412", "a b "},
    {"arxiv_id:>3", "c "},
    {"arxiv_id:none", "d e "},
    {"https://arxiv.org/abs/2412.05717v2", "b "},
    {"2412.057", "a b "},
    {"hep-th/9901001", "c "},
    {"colli", "a "},
    {"ollision", ""},
    {"*ollis", "a "},
    {"\"*ollis\"", ""},
    {"\"*ision rates\"", "a "},
    {"summary:*rror", "b "},
    {"möbius lovasz", "d "},
    {"M\\\"obius", "d "},
    {"\"mobius and lovász\"", "d "},
    {"co2 CO_2 \\leq ≤", "e "},
    {"mathrm OR obius", ""},
    {"arXiv:2412.05717v1 [cs.LG]", "a "},
    {"https://pith.science/paper/2412.05717 verdict:reject", "a "},
    {"arxiv_id:2412.05717v1,2412.05717", "a b "},
    {"arxiv_id:2412.05717v3", ""},
    {"\"colli\"", ""},
    {"\"error bars\"", "a c d "},
    {"“error bars”", "a c d "},
    {"\"error bar\"", ""},
    {"\"error bar*\"", "a c d "},
    {"error bars", "a b c d e "},
    {"-\"error bars\"", "b e "},
    {"letter:\"error bars\"", "c "},
    {"comments:baseline", "a "},
    {"critique:baseline", "b "},
    {"lead:baseline,schrodinger", "b "},
    {"τ", "a b "},
    {"\\tau", "a b "},
    {"意力", "b "},
    {"力意", ""},
    {"secret OR \"error margin\" OR hidden OR falsifier", ""},
    {"cites:\"Table I\"", "a c "},
    {"cites:\"Section II.B\"", "a b "},
    {"cites:sec:2.2 -cites:tab:1", "b "},
    {"keyword:lstm", "a b "},
    {"keyword:=\"Motion Planning\"", "a "},
    {"keyword:\"planning lstm\"", ""},
    {"summary:error", "b "},
    {"is:disputed", "a c "},
    {"is:latest", "b c d e "},
    {"is:unread mark:none tag:none note:none", "a b c d e "},
    {"verdict:accept OR verdict:reject novelty:>5", "c "},
    {"(verdict:accept OR verdict:reject) AND NOT novelty:>5", "a "},
};

TEST_EACH(a_query_selects_these_rows, selections)
{
    g_autoptr(Desk) desk = open_records();
    g_autofree char *ids = desk_selected(desk, selections[_i][0], nullptr);
    ck_assert_msg(strcmp(ids, selections[_i][1]) == 0, "%s gives %s", selections[_i][0], ids);
}

static const char *const mistakes[][2] = {
    {"τ verdcit:reject", "column 3: unknown field \"verdcit\"; did you mean verdict?"},
    {"verdict:accept,rejcet", "column 16: unknown verdict \"rejcet\"; did you mean REJECT?"},
    {"mark:yes", "choose from drop, maybe, keep"},
    {"verdict:>unverdicted", "REJECT < CONDITIONAL < ACCEPT"},
    {"verdict:", "a value for verdict is missing"},
    {"novelty:high", "takes a number"},
    {"novelty:6..4", "lower end first"},
    {"created:2026-13", "not a date"},
    {"kind:>x", "has no order"},
    {"is:dispute", "did you mean disputed?"},
    {"cites:nowhere", "names no place"},
    {"a \"b", "column 3: a closing \" is missing"},
    {"a (b", "column 3: this ( is never closed"},
    {"a OR f(x", "column 6: a closing ) is missing"},
    {"a) b", "column 2: this ) closes nothing"},
    {"a OR", "column 5: a word or a field:value is missing"},
    {"...", "has no word to look for"},
    {"share:4/3", "is no share"},
    {"share:0/3", "is no share"},
    {"created:-7x", "not a date"},
    {"@absent", "unknown saved query"},
};

TEST_EACH(a_mistake_gets_its_column_and_a_way_out, mistakes)
{
    g_autoptr(Desk) desk = open_records();
    g_autofree char *message = desk_selected(desk, mistakes[_i][0], nullptr);
    assert_contains(message, "column ");
    assert_contains(message, mistakes[_i][1]);
}

TEST(size_and_depth_are_limited)
{
    g_autoptr(Desk) desk = open_records();
    g_autofree char *brackets = g_strnfill(100000, '(');
    g_autofree char *deep = desk_selected(desk, brackets, nullptr);
    assert_contains(deep, "limit of 50");
    g_autoptr(GString) words = g_string_new(nullptr);
    for (int i = 0; i <= QUERY_TERM_LIMIT; i++)
        g_string_append(words, "a ");
    g_autofree char *wide = desk_selected(desk, words->str, nullptr);
    assert_contains(wide, "limit of 500");
}

TEST(a_saved_query_is_one_term_and_cannot_name_itself)
{
    g_autoptr(Desk) desk = open_records();
    ck_assert(desk_save_query(desk, "ends", "id:a OR id:e", nullptr));
    ck_assert(desk_save_query(desk, "loop", "x @loop", nullptr));
    g_autofree char *ids = desk_selected(desk, "-@ends is:latest", nullptr);
    ck_assert_str_eq(ids, "b c d ");
    g_autofree char *message = desk_selected(desk, "@loop", nullptr);
    assert_contains(message, "in @loop, column 3");
}

static const char *const orders[][2] = {
    {"verdict", "a b c d e "},
    {"-verdict", "c b a d e "},
    {"confidence", "c b a d e "},
    {"-novelty", "c b a d e "},
    {"-arxiv_id,-version", "c b a d e "},
    {"summary", "b a c d e "},
    {"mark,-id", "e d c b a "},
    {"-novlety", "cannot sort: unknown field \"novlety\"; did you mean novelty?"},
};

TEST_EACH(a_sort_follows_the_scale_with_missing_values_last, orders)
{
    g_autoptr(Desk) desk = open_records();
    g_autofree char *ids = desk_selected(desk, "", orders[_i][0]);
    ck_assert_str_eq(ids, orders[_i][1]);
}

TEST(text_sorts_as_its_reader_sees_it)
{
    write_records("r.jsonl", "id=z | one_line_summary=zinc", "id=o | one_line_summary={\\O}resund",
                  "id=none | lead=x", "id=e2 | one_line_summary=Elementary step",
                  "id=e1 | one_line_summary=Élémentaire", "id=b | one_line_summary=$\\beta$ decay",
                  "id=e3 | one_line_summary=Elementary st\\'eps");
    g_autoptr(Desk) desk = desk_open_whole("r.jsonl");
    g_autofree char *rising = desk_selected(desk, "", "summary");
    ck_assert_str_eq(rising, "b e1 e2 e3 o z none ");
    g_autofree char *falling = desk_selected(desk, "", "-summary");
    ck_assert_str_eq(falling, "z o e3 e2 e1 b none ");
}

static const char *const recent[][2] = {
    {"created:>-7d", "now days "},       {"created:-7d", "now days "},
    {"created:<-1w", "weeks year "},     {"created:-3w..-2d", "days weeks "},
    {"created:<-11m", "year "},          {"created:>=yesterday", "now "},
    {"created:today,yesterday", "now "},
};

TEST_EACH(a_date_may_be_relative_to_now, recent)
{
    static const struct {
        const char *id;
        int hours;
    } ages[] = {{"now", 0}, {"days", 6 * 24 + 23}, {"weeks", 7 * 24 + 1}, {"year", 365 * 24}};
    g_autoptr(GString) lines = g_string_new(nullptr);
    for (size_t i = 0; i < G_N_ELEMENTS(ages); i++) {
        g_autoptr(GString) time = g_string_new(nullptr);
        facts_append_time(time, g_get_real_time() - ages[i].hours * G_TIME_SPAN_HOUR);
        g_autofree char *record =
            record_of("id=%s | verdict=ACCEPT | created_at=%s", ages[i].id, time->str);
        g_string_append_printf(lines, "%s\n", record);
    }
    write_file("r.jsonl", lines->str);
    g_autoptr(Desk) desk = desk_open_whole("r.jsonl");
    g_autofree char *ids = desk_selected(desk, recent[_i][0], nullptr);
    ck_assert_str_eq(ids, recent[_i][1]);
}

TEST(shares_part_the_papers_whatever_else_is_in_the_pile)
{
    g_autoptr(GString) lines = g_string_new(nullptr);
    for (int i = 0; i < 90; i++) {
        g_autofree char *record =
            record_of("id=r%d | arxiv_id=2501.%05d | verdict=ACCEPT", i, i / 2);
        g_string_append_printf(lines, "%s\n", record);
    }
    write_file("r.jsonl", lines->str);
    g_autofree char *sizes = output_of(
        "for n in 1 2 3; do refdesk list -q share:$n/3 --fields arxiv_id r.jsonl | sort -u > $n; "
        "test $(wc -l < $n) -ge 8 || echo small; done; cat 1 2 3 | wc -l; sort -u 1 2 3 | wc -l");
    ck_assert_str_eq(sizes, "45\n45\n");
    /* Screeners on other machines and versions must get the same. */
    g_autofree char *first =
        output_of("head -n 16 r.jsonl | refdesk list -q share:1/3 --fields id");
    ck_assert_str_eq(first, "r12\nr13\nr14\nr15\n");
}

TEST(a_plain_search_finds_my_notes_too)
{
    g_autoptr(Desk) desk = open_records();
    const MarkEdit note = {.kind = EDIT_NOTE, .text = "Ask Zoë about\nthe collision"};
    ck_assert(desk_edit(desk, &(Row){desk_find(desk, "c")}, 1, &note, nullptr));
    static const char *const found[][2] = {{"zoe", "c "},
                                           {"collision", "a c "},
                                           {"\"about the\"", "c "},
                                           {"lead:zoe", ""},
                                           {"bars -zoe", "a b d e "}};
    for (size_t i = 0; i < G_N_ELEMENTS(found); i++) {
        g_autofree char *ids = desk_selected(desk, found[i][0], nullptr);
        ck_assert_str_eq(ids, found[i][1]);
    }
}

TEST(a_decision_remembers_the_review_it_was_made_on)
{
    g_autoptr(Desk) desk = open_records();
    const Row first = desk_find(desk, "2412.05717v1");
    const Row second = desk_find(desk, "2412.05717");
    const MarkEdit keep = {.kind = EDIT_DECISION, .value = DECISION_KEEP};
    ck_assert(desk_edit(desk, &first, 1, &keep, nullptr));
    ck_assert(desk_edit(desk, &first, 1, &(MarkEdit){.kind = EDIT_TAG, .text = "Club"}, nullptr));
    ck_assert(
        desk_edit(desk, &first, 1, &(MarkEdit){.kind = EDIT_NOTE, .text = "ask\nJo"}, nullptr));
    g_autofree char *changed =
        desk_selected(desk, "is:changed mark:keep tag:club note:\"ask jo\"", nullptr);
    ck_assert_str_eq(changed, "b ");
    ck_assert(desk_edit(desk, (Row[]){second, first}, 2, &keep, nullptr));
    g_autofree char *none = desk_selected(desk, "is:changed", nullptr);
    ck_assert_str_eq(none, "");
}

static const struct {
    const char *text;
    Field field;
    const char *values[3];
    const char *edited;
} edits[] = {
    {"a verdict:x b", FIELD_VERDICT, {"REJECT", "ACCEPT"}, "a verdict:reject,accept b"},
    {"a verdict:x b", FIELD_VERDICT, {nullptr}, "a b"},
    {"-risk:low (risk:high)", FIELD_RISK, {"none"}, "-risk:low (risk:high) risk:none"},
    {"a OR risk:low", FIELD_RISK, {"high"}, "(a OR risk:low) risk:high"},
    {"keyword:x", FIELD_KEYWORD, {"a \"b\", c"}, "keyword:x keyword:=\"a \"\"b\"\", c\""},
    {"", FIELD_TAG, {"none"}, "tag:\"none\""},
};

TEST_EACH(editing_changes_one_term_and_reads_back, edits)
{
    g_autofree char *text = query_text_with(edits[_i].text, edits[_i].field, edits[_i].values);
    ck_assert_str_eq(text, edits[_i].edited);
    g_auto(GStrv) values = query_text_values(text, edits[_i].field);
    ck_assert(edits[_i].values[0] ? g_ascii_strcasecmp(values[0], edits[_i].values[0]) == 0
                                  : !values[0]);
}

static const char *const completions[][2] = {
    {"a (ver", "a (version: a (verdict: "},
    {"verdict:reject,w", "verdict:reject,weak_accept "},
    {"confidence:>=m", "confidence:>=moderate "},
    {"is:l", "is:latest "},
    {"keyword:\"safe m", "keyword:=\"safe motion planning\" "},
    {"@e", "@ends "},
};

TEST_EACH(names_and_values_are_completed, completions)
{
    g_autoptr(Desk) desk = open_records();
    ck_assert(desk_save_query(desk, "ends", "id:a", nullptr));
    const char *text = completions[_i][0];
    size_t start = 0;
    g_autoptr(GPtrArray) offers = desk_complete(desk, text, strlen(text), &start);
    g_autoptr(GString) all = g_string_new(nullptr);
    for (guint i = 0; i < offers->len; i++)
        g_string_append_printf(all, "%.*s%s ", (int)start, text, (char *)offers->pdata[i]);
    ck_assert_str_eq(all->str, completions[_i][1]);
}
