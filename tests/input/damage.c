/* Damage costs only itself, and every refusal names its cause. */
#include "support/indexing.h"

#include "refdesk/base/json.h"
#include "refdesk/record/skim.h"

#include <unistd.h>

/* Writes `middle` between the reviews r1 and r3. */
static Index *open_around(const char *middle, const char *separator)
{
    g_autofree char *first = review_line(1, 0);
    g_autofree char *last = review_line(3, 0);
    g_autofree char *text = g_strjoin(separator, first, middle, last, nullptr);
    unlink("input");
    write_file("input", text);
    Index *index = index_open(&(IndexOptions){.paths = (const char *[]){"input", nullptr}});
    while (!index_wait(index, false, 1000))
        continue;
    return index;
}

static const char *const separators[] = {"\n", "\r\n", ""};

TEST_EACH(a_record_cut_anywhere_costs_only_itself, separators)
{
    g_setenv("REFDESK_CACHE_MB", "0", TRUE);
    g_autofree char *middle = review_line(2, 0);
    for (size_t length = strlen(middle) - 1; length; length--) {
        middle[length] = '\0';
        g_autoptr(Index) index = open_around(middle, separators[_i]);
        g_autofree char *ids = ids_of(index);
        g_autofree char *problems = problems_of(index);
        ck_assert_msg(strcmp(ids, "[r1 r3]") == 0, "%s after %s", ids, middle);
        ck_assert_msg(
            g_str_has_prefix(problems, *separators[_i] ? "failure input:2:" : "failure input:1:") &&
                !strchr(problems, '\n')[1],
            "%s after %s", problems, middle);
    }
}

static const char *const faults[][3] = {
    {"{'id':'x','verdict':'open}", "[r1 r3]", "failure input:2:27: a string is not closed\n"},
    {"{'id':'x','verdict':1,}", "[r1 r3]", "failure input:2:23: JSON has no comma before"},
    {"{'id':'x', // note", "[r1 r3]", "failure input:2:12: JSON has no comments"},
    {"{'id':'x',verdict:1}", "[r1 r3]", "failure input:2:11: a quoted key is expected\n"},
    {"{'id':'x','verdict':None}", "[r1 r3]", "failure input:2:22: a value is expected\n"},
    {"{'id':'x','lead':'\\q'}", "[r1 r3]", "failure input:2:20: an unknown escape\n"},
    {"{\n 'id':'x'\n 'lead':{\n }\n}", "[r1 r3]", "failure input:4:2: a comma or } is expected\n"},
    {"Traceback {line 3}", "[r1 r3]", "failure input:2:1: a review should start here, with {\n"},
    {"{'error':429}", "[r1 r3]", "failure input:2:1: this object is not a review"},
    {"[null]", "[r1 r3]", "failure input:2:2: this item is not a review\n"},
    {"{'id':'x','lead':'caf\xE9'}", "[r1 x r3]", "failure input:2:22: bytes that are not UTF-8"},
    {"{'id':'x','novelty_score':'4,5'}", "[r1 x r3]", "notice input:2:1: novelty_score is not"},
    {"{'id':'x','lead':'','created_at':'1/2/26'}", "[r1 x r3]", "notice input:2:1: created_at is"},
};

TEST_EACH(a_fault_is_told_with_its_line_and_cause, faults)
{
    g_autofree char *middle = quoted(faults[_i][0]);
    g_autoptr(Index) index = open_around(middle, "\n");
    g_autofree char *problems = problems_of(index);
    assert_text(ids_of(index), faults[_i][1]);
    assert_contains(problems, faults[_i][2]);
    ck_assert_uint_eq(index_problems(index)->len, 1);
}

/* The input, as printf(1) takes it, and part of the one message. */
static const char *const refusals[][2] = {
    {"", "it is empty"},
    {" \\n", "there are no reviews"},
    {"[]", "there are no reviews"},
    {"{\"name\":\"x\"}\\n{\"name\":\"y\"}", "is not a review"},
    {"[1,2,3]", "this is not JSON"},
    {"\\377\\376{\\0\"\\0i\\0", "UTF-16; convert it with iconv"},
    {"\\0{\\0\"\\0i", "UTF-16; convert it with iconv"},
    {"PAR1\\25\\4", "Parquet; convert it to JSON Lines"},
    {"id,verdict\\n1,\"{\"\"a\"\":1}\"\\n", "CSV, not JSON; export it as JSON Lines"},
    {"%%PDF-1.4", "a PDF, not reviews"},
    {"{\"id\":{\"0\":\"a\"},\"verdict\":{\"0\":\"REJECT\"}}", "orient=\"records\""},
};

TEST_EACH(a_file_without_reviews_gets_its_cause_and_cure, refusals)
{
    g_free(output_of("printf '%s' >input", refusals[_i][0]));
    g_autoptr(Index) index = open_index("input", false);
    g_autofree char *problems = problems_of(index);
    assert_text(ids_of(index), "[]");
    assert_contains(problems, "failure input:");
    assert_contains(problems, refusals[_i][1]);
    ck_assert_uint_eq(index_problems(index)->len, 1);
}

static const struct {
    const char *start;
    const char *opening; /* this and `closing` are repeated */
    const char *closing;
    const char *end;
    int times;
    const char *refusal; /* nullptr below the limit */
} extremes[] = {
    {"'lead':'", "word and ", "", "'", 1 << 17, nullptr},
    {"'lead':'", "xxxxxxxx", "", "'", 1 << 17, nullptr},
    {"'lead':'", "xxxxxxxxxxxxxxxx", "", "'", RECORD_SIZE_LIMIT / 16, "the limit of 32 MB"},
    {"'lead':", "[", "]", "", JSON_DEPTH_LIMIT - 1, nullptr},
    {"'lead':", "[", "]", "", JSON_DEPTH_LIMIT, "the limit of 200 levels"},
    {"'lead':", "{'a':", "", "", 500000, "the limit of 200 levels"},
    {"'referee_report':{'major_comments':['a'", ",'a'", "", "]}", REVIEW_COMMENT_LIMIT - 1,
     nullptr},
    {"'referee_report':{'major_comments':['a'", ",'a'", "", "]}", REVIEW_COMMENT_LIMIT,
     "the limit of 20000"},
    {"'lead':[0", ",{}", "", "]", TAPE_NODE_LIMIT, "the limit of 250000"},
    {"'lead':", "\n{", "", "", 100000, "more problems follow"},
};

TEST_EACH(a_record_past_a_limit_is_refused_alone, extremes)
{
    g_autoptr(GString) text = g_string_new("{'id':'x',");
    g_string_append(text, extremes[_i].start);
    for (int i = 0; i < 2 * extremes[_i].times; i++)
        g_string_append(text, i < extremes[_i].times ? extremes[_i].opening : extremes[_i].closing);
    g_string_append_c(g_string_append(text, extremes[_i].end), '}');
    g_autoptr(Index) index = open_around(g_strdelimit(text->str, "'", '"'), "\n");
    ck_assert(index_wait(index, true, 100000));
    assert_text(ids_of(index), extremes[_i].refusal ? "[r1 r3]" : "[r1 x r3]");
    g_autofree char *problems = problems_of(index);
    assert_contains(problems, extremes[_i].refusal ? extremes[_i].refusal : "");
    ck_assert_uint_le(index_problems(index)->len, extremes[_i].refusal ? 101 : 0);
}

TEST(a_record_in_a_folder_is_not_passed_over_for_a_stray_first_line)
{
    write_file("in/a.txt", "```json\n");
    append_reviews("in/a.txt", 1, 1, 0);
    g_autoptr(Index) index = open_index("in", false);
    assert_text(ids_of(index), "[r1]");
    assert_text(problems_of(index),
                "failure in/a.txt:1:1: this Markdown fence is not JSON; remove it\n");
}

TEST(endless_packed_data_is_given_up)
{
    /* One frame of zstd: blocks of four bytes, each standing for 128 KB of one letter. */
    g_autoptr(GString) frame = g_string_new_len("\x28\xB5\x2F\xFD\0\x58", 6);
    for (int i = 0; i < 50000; i++)
        g_string_append_len(frame, "\2\0\x10x", 4);
    ck_assert(g_file_set_contents("input", frame->str, (gssize)frame->len, nullptr));
    g_autoptr(Index) index = open_index("input", false);
    g_autofree char *problems = problems_of(index);
    assert_contains(problems, "given up after the limit of 256 MB without a review");
}

TEST(wrappers_have_a_limit_too)
{
    g_autofree char *line = review_line(2, 0);
    g_autofree char *brackets = g_strnfill(17, '[');
    g_autofree char *middle = g_strconcat(brackets, line, nullptr);
    g_autoptr(Index) index = open_around(middle, "\n");
    g_autofree char *problems = problems_of(index);
    assert_contains(problems, "input:2:17: reviews are wrapped deeper than the limit of 16");
    assert_text(ids_of(index), "[r1 r2 r3]");
}

TEST(lines_are_counted_across_the_stretches_of_a_large_file)
{
    append_reviews("input", 1, LARGE_COUNT, LARGE_PADDING);
    append_file("input", "  {\"id\":\"x\",\"verdict\" 1}\n");
    g_autoptr(Index) index = open_index("input", false);
    assert_text(problems_of(index), "failure input:901:23: a colon is expected\n");
}
