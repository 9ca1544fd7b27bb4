#include "refdesk/desk/export.h"

#include "support/records.h"
#include "support/support.h"

#define SECRET "I suspect that a single"

TEST_TIMES(every_export_has_the_paper_and_hides_confidential_remarks, LISTING_TABLE)
{
    const ExportInfo *format = export_info(_i);
    g_autofree char *text = output_of("refdesk mark 0000.00001 keep --note 'my words' &&"
                                      " refdesk export -q mark:keep --format %s \"$SAMPLES\"",
                                      format->name);
    assert_contains(text, "0000.00001");
    assert_lacks(text, "0000.00005");
    assert_lacks(text, SECRET);
    if (_i != EXPORT_RESPONSE && _i != EXPORT_RESPONSE_LATEX)
        assert_contains(text, "my words");
    g_autofree char *help = output_of("refdesk export --help");
    assert_contains(help, format->name);
}

TEST_TIMES(a_paper_reviewed_again_is_written_once_by_its_latest_review, LISTING_TABLE)
{
    write_records("in.jsonl",
                  "id=a | arxiv_id=2412.05710 | paper_version:=1 | created_at=2026-01-01 | "
                  "one_line_summary=Older",
                  "id=b | arxiv_id=2412.05710 | paper_version:=2 | created_at=2026-02-01 | "
                  "one_line_summary=Newer");
    g_autofree char *text = output_of("refdesk export --format %s in.jsonl", export_info(_i)->name);
    assert_contains(text, "2412.05710");
    assert_lacks(text, "Older");
    assert_lacks(text, "2412.05710v1");
    g_autofree char *all = output_of("refdesk export --format jsonl --by review in.jsonl");
    assert_contains(all, "Older");
}

TEST_TIMES(no_export_lifts_the_blind, LISTING_TABLE)
{
    g_autofree char *text =
        output_of("refdesk mark --as ben 0000.00001 drop --note 'his words' --tag histag &&"
                  " refdesk export --as ana --format %s \"$SAMPLES\"",
                  export_info(_i)->name);
    assert_lacks(text, "his words");
    assert_lacks(text, "histag");
}

TEST_TIMES(every_export_works_without_an_arxiv_id, LISTING_TABLE)
{
    write_records("in.jsonl", "id=Fx1 | forum=Fx1 | content.title.value=Kettles",
                  "id=r | forum=Fx1 | content.rating.value=3: reject | "
                  "content.weaknesses.value=Few runs were made.");
    g_autofree char *text = output_of("refdesk export --format %s in.jsonl", export_info(_i)->name);
    assert_lacks(text, "arXiv");
    assert_contains(text, _i == EXPORT_JSONL ? "Few runs" : "Kettles");
    if (_i != EXPORT_JSONL && _i != EXPORT_RESPONSE && _i != EXPORT_RESPONSE_LATEX)
        assert_contains(text, "https://openreview.net/forum?id=Fx1");
}

static const char *const whole_formats[] = {"markdown", "html", "jsonl"};

TEST_EACH(confidential_remarks_come_on_request, whole_formats)
{
    g_autofree char *text =
        output_of("refdesk export --confidential --format %s \"$SAMPLES\"", whole_formats[_i]);
    assert_contains(text, SECRET);
}

TEST(exported_records_keep_unknown_members_and_load_again)
{
    write_file("in.json", "{\"arxiv_id\": \"2412.05710\", \"verdict\": \"REJECT\",\n"
                          " \"new\": {\"a/b\": [0.10, \"τ\\u0000\"]}}");
    g_autofree char *line = output_of("refdesk mark 2412.05710 keep --tag t &&"
                                      " refdesk export -o a.jsonl in.json &&"
                                      " refdesk export -o b.jsonl a.jsonl && cmp a.jsonl b.jsonl &&"
                                      " cat a.jsonl");
    ck_assert_str_eq(line, "{\"arxiv_id\":\"2412.05710\",\"verdict\":\"REJECT\","
                           "\"new\":{\"a/b\":[0.10,\"τ\\u0000\"]},\"refdesk\":{\"mark\":\"keep\","
                           "\"note\":null,\"tags\":[\"t\"],\"read\":false,\"comments\":[]}}\n");
}

static const char *const protected[][2] = {
    {"in/a.json", "input file"}, {"link", "input file"}, {"./m.db", "marks store"}};

TEST_EACH(never_overwrites_the_input_or_the_marks, protected)
{
    g_autofree char *before =
        output_of("mkdir in && cp \"$SAMPLES/0000.00001v1.json\" in/a.json && ln -s in/a.json link"
                  " && refdesk mark --marks m.db 0000.00001 keep && cksum in/a.json m.db");
    g_auto(Run) result = run("refdesk export --marks m.db --format csv -o %s in", protected[_i][0]);
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, protected[_i][1]);
    g_autofree char *after = output_of("cksum in/a.json m.db");
    ck_assert_str_eq(before, after);
}

static void assert_only_the_old_file(void)
{
    g_autofree char *left = output_of("ls -A out; cat out/all.html");
    ck_assert_str_eq(left, "all.html\nold");
}

TEST(a_file_that_cannot_be_finished_stays_as_it_was)
{
    write_file("out/all.html", "old");
    g_auto(Run) result = run("ulimit -f 8; refdesk export -o out/all.html \"$SAMPLES\"");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, "all.html");
    assert_only_the_old_file();
}

static bool refuse(size_t done, size_t total, void *data)
{
    return false;
}

TEST(a_cancelled_export_leaves_the_file_as_it_was)
{
    write_file("out/all.html", "old");
    g_autoptr(Desk) desk = desk_open(&(DeskOptions){.paths = (const char *[]){SAMPLES, nullptr}});
    while (!desk_wait(desk, false, 1000))
        continue;
    const Row row = desk_find(desk, "0000.00001");
    const ExportRequest request = {EXPORT_HTML, &row, 1, "out/all.html", .progress = refuse};
    ck_assert(!desk_export(desk, &request, nullptr));
    assert_only_the_old_file();
}

static const char *const mistakes[][2] = {
    {"", "give --format"},
    {"-o out.doc", "give --format"},
    {"--format table", "choose from markdown"},
    {"--format digest --crops", "only html"},
    {"--format html --fields id", "fields cannot be chosen"},
};

TEST_EACH(a_mistake_in_the_format_is_named, mistakes)
{
    g_auto(Run) result = run("refdesk export %s \"$SAMPLES\"", mistakes[_i][0]);
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, mistakes[_i][1]);
}
