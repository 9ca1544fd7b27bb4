#include "support/records.h"
#include "support/support.h"

static unsigned occurrences(const char *text, const char *part)
{
    g_autoptr(GString) copy = g_string_new(text);
    return g_string_replace(copy, part, part, 0);
}

TEST(record_text_never_becomes_markup)
{
    write_records("in.json", "id=a | verdict=ACCEPT | one_line_summary=12 runs, 3 seeds | "
                             "lead=<script>x</script> ![i](http://h) "
                             "*a*\n# b\n1. c\n- d\n    e\n===");
    g_autofree char *markdown = output_of("refdesk export --format markdown in.json");
    g_autofree char *html = output_of("refdesk export --format html in.json");
    assert_contains(markdown, "\\<script\\>x\\</script\\> !\\[i\\](http://h) \\*a\\*  \n\\# b  "
                              "\n1\\. c  \n\\- d  \ne  \n\\===");
    assert_contains(markdown, "12 runs, 3 seeds");
    assert_lacks(html, "<script");
    assert_contains(html, "&lt;script&gt;");
}

static const char *const page_options[] = {"", "--crops"};

TEST_EACH(every_link_in_the_html_page_has_one_target, page_options)
{
    g_autofree char *html = output_of(
        "refdesk export --format html %s \"$SAMPLES\" | sed 's/base64,[^\"]*//'", page_options[_i]);
    int links = 0;
    for (const char *at = html; (at = strstr(at, "href=\"#")); links++) {
        at += strlen("href=\"#");
        g_autofree char *target = g_strdup_printf("id=\"%.*s\"", (int)strcspn(at, "\""), at);
        ck_assert_msg(occurrences(html, target) == 1, "%s", target);
    }
    ck_assert_int_gt(links, 30);
}

TEST(html_carries_pictures_only_on_request)
{
    need_program("pdftoppm");
    g_autofree char *plain = output_of("refdesk export --format html \"$SAMPLES\"");
    assert_lacks(plain, "<img");
    g_auto(Run) result = run("refdesk export --format html --crops \"$SAMPLES\"");
    assert_contains(result.out, "<figure><img alt=\"Table 1");
    assert_contains(result.out, "src=\"data:image/png;base64,iVBOR");
    assert_contains(result.err, "without a readable PDF");
}

#define RECORD_ID "7f3c2a10-0000-4000-8000-00000000000"

static void write_three(void)
{
    write_records("in.jsonl",
                  "id=" RECORD_ID "1 | arxiv_id=2412.05710 | paper_version:=2 | verdict=ACCEPT | "
                  "one_line_summary=Kettles boil"
                  " | referee_report.major_comments.0.comment=Only one kettle was tried.",
                  "id=" RECORD_ID
                  "2 | arxiv_id=2412.05711 | verdict=REJECT | one_line_summary=Pots [do not]",
                  "id=" RECORD_ID "3 | verdict=REJECT | one_line_summary=Pans");
}

TEST(whole_reviews_have_contents_and_links_and_no_record_ids)
{
    write_three();
    g_autofree char *text = output_of("refdesk export --format markdown in.jsonl");
    assert_contains(text, "# Contents\n\n- [Kettles boil](#paper-1) · "
                          "[arXiv:2412.05710v2](https://arxiv.org/abs/2412.05710v2)"
                          " · [Pith](https://pith.science/paper/2412.05710)\n");
    assert_contains(text, "- [Pans](#paper-3)\n");
    assert_contains(text, "<a id=\"paper-3\"></a>");
    assert_lacks(text, RECORD_ID);
}

TEST(a_digest_counts_and_groups_by_tag)
{
    write_three();
    g_autofree char *text = output_of(
        "refdesk mark 2412.05711 keep --tag b --tag a --note 'Ask *why*' &&"
        " refdesk mark 2412.05710 keep --tag b && refdesk export --format digest in.jsonl");
    ck_assert_str_eq(
        text, "# Digest\n\n3 papers: 2 kept, 1 undecided. Pith's reviews are machine-written.\n\n"
              "## a (1)\n\n### Pots \\[do not\\]\n\n"
              "- [arXiv:2412.05711](https://arxiv.org/abs/2412.05711) · "
              "[Pith](https://pith.science/paper/2412.05711)\n"
              "- **Verdicts:** reader REJECT\n- **Our decision:** keep. Ask \\*why\\*\n\n"
              "## b (2)\n\n- [Pots \\[do not\\]](https://arxiv.org/abs/2412.05711) (see above)\n\n"
              "### Kettles boil\n\n"
              "- [arXiv:2412.05710v2](https://arxiv.org/abs/2412.05710v2) · "
              "[Pith](https://pith.science/paper/2412.05710)\n"
              "- **Verdicts:** reader ACCEPT\n- **Main objection:** Only one kettle was tried.\n- "
              "**Our decision:** keep\n\n"
              "## Untagged (1)\n\n### Pans\n\n- **Verdicts:** reader REJECT\n\n");
    g_autofree char *html =
        output_of("refdesk export --format digest -o out.HTML in.jsonl && cat out.HTML");
    assert_contains(html, "<h3>Kettles boil</h3>");
}

TEST(a_skeptic_who_accepts_has_no_objection)
{
    g_autofree char *digest =
        output_of("refdesk export --format digest -q 0000.00002 \"$SAMPLES\"");
    assert_contains(digest, "**Main objection:** Write out the telescoping step.");
}
