#include "refdesk/paper/match/targets.h"
#include "../paper/pdf_writer.h"
#include "matching.h"
#include "refdesk/paper/match/links.h"

#include "support/support.h"

static const char harbour[] =
    "# Harbour tides\n\n## 1 Gauges\n\n"
    "Floats in a stilling well follow the water, and a pen draws their height on a drum. "
    "The keeper’s well-oiled clock turns the drum once a day, so it never needs winding.\n\n"
    "Storm surges raise the mean level by 22.9% in winter, as Table 2 shows; see also Table 5.\n\n"
    "The damping is $\\alpha_k = \\frac{1}{2}\\beta$ for every gauge that stands in open water, "
    "by (1) and [2], as Hall (2019) found.\n\n"
    "$$h = a + b \\tag{1}$$\n\n$$g = 2h \\tag{2}$$\n\n$$f = 3h \\tag{4}$$\n\n"
    "## 2 Results\n\n**Theorem 1.** Spring tides exceed neap tides.\n\n"
    "Table 1: Levels by month.\n\n| Month | Level |\n|---|---|\n| May | 0.50 |\n| June | 1,250 "
    "|\n\n"
    "Table 2: Surges by season.\n\n| Season | Rise |\n|---|---|\n| Winter | 22.9 |\n\n"
    "Figure 1: A drum.\n\n"
    "Barnacles clog the inlet pipe, which delays the reading; we scrape them off every spring.\n\n"
    "## 3 Proof of Theorem 1\n\nThe moon and the sun pull together.\n\n"
    "## References\n\n[1] Ito, B. (2018). Clocks.\n\n[2] Hall, A. (2019). Tides.\n";

typedef struct {
    const char *comment;
    const char *targets; /* as targets_in; after a final "…" anything may follow */
} Case;

static void check(const char *path, const Case *wanted)
{
    g_autofree char *targets = targets_in(path, wanted->comment);
    const bool is_open = g_str_has_suffix(wanted->targets, "…");
    const size_t length = strlen(wanted->targets) + 1 - (is_open ? sizeof "…" : 0);
    ck_assert_msg(strncmp(targets, wanted->targets, length) == 0, "%s gives %s", wanted->comment,
                  targets);
}

static const Case quotations[] = {
    {"Why “a pen draws their height”?", "quote:a pen draws their height"},
    {"It says \"the keeper's well oiled clock\".", "quote:The keeper’s well-oiled clock"},
    {"On 'FLOATS in a stilling well' I agree.", "quote:Floats in a stilling well"},
    {"> Floats in a stilling well ... draws their height on a drum",
     "quote:Floats in a stilling well follow the water, and a pen draws their height on a drum"},
    {"> Barnacles clog the inlet pipe [sic], which delays the reading",
     "quote:Barnacles clog the inlet pipe, which delays the reading"},
    {"> Barnacles clogg the inlet tube, which delays the reading",
     "quote~Barnacles clog the inlet pipe, which delays the reading"},
    {"> turns the drum once a day, so it needs winding",
     "quote~turns the drum once a day, so it never needs winding"},
    {"> The damping is α_k = β/2 for every gauge that stands in open water", "quote~The damping…"},
    {"> The damping is $\\alpha_{k}=\\tfrac12\\beta$ for every gauge",
     "quote:The damping is $\\alpha_k = \\frac{1}{2}\\beta$ for every gauge"},
    {"> so it never needs winding. Storm surges raise",
     "quote:so it never needs winding. / Storm surges raise"},
    {"\"in winter, as Table 2 shows\"", "quote:in winter, as Table 2 shows"},
    {"What is a \"stilling well\"?", "quote:stilling well…"},
    {"They claim \"radar beats sonar without exception\".", "!radar beats sonar without exception"},
    {"> Radar beats sonar without exception", "!Radar beats sonar without exception"},
    {"They claim \"radar beats sonar\".", "-radar beats sonar"},
    {"It should read \"radar beats sonar without exception\".", "-radar beats…"},
    {"Rewrite it as: 'radar beats sonar without exception'.", "-radar beats…"},
    {"Replace \"radar beats sonar at night\" with \"sonar beats radar at night\".",
     "!radar beats sonar at night|-sonar beats radar at night"},
    {"Cite \"Radar Against Sonar for Small Ports\".", "-Radar Against…"},
    {"Cy Jain. \"Radar beats sonar at night.\" Ports, 2020.", "-Radar beats…"},
    {"> x _ {i j} + y _ {k l} + z _ {m n} = \\gamma w", "-x _…"},
    {"Figure 1 says \"hours since local noon\".", "place:Figure 1: A|?hours since local noon"},
    {"The authors' point isn't the referees' point.", ""},
};

TEST_EACH(a_quotation_need_not_be_exact, quotations)
{
    write_file("paper.md", harbour);
    check("paper.md", &quotations[_i]);
}

static const Case pointers[] = {
    {"A winter mean of 22.9% is odd.", "number:22.9%…"},
    {"Table 2 has 22.9% for it.", "number:22.9|place:Table 2: Surges"},
    {"Table 1 has .5 and 1250, so 41.7% more.",
     "number:0.50|number:1,250|place:Table 1: Levels|-41.7%"},
    {"GPT-3.5 in 1987, arXiv:2101.00001.", ""},
    {"Substituting (1) into (2) fails.", "place:$h = a|place:$g = 2h$"},
    {"Here (4) requires more.", "place:$f = 3h$"},
    {"It consists of (1) zeal and zest, and (2) luck.", ""},
    {"From (9), unlike [7], $x \\in [1, 2]$.", ""},
    {"It is unlike [2].", "place:[2] Hall, A."},
    {"It is unlike [2].\n[2] Jain, C. Radar.", ""},
    {"See Table 7 and Lemma 3.", "!Table 7|!Lemma 3"},
    {"Add a Table 7.", "-Table 7"},
    {"The assumption A ⊥ B.", "-assumption A"},
    {"See Table 5, Eq. (3), Table S1, Appendix B and p. 4.",
     "?Table 5|?Eq. (3)|?Table S1|?Appendix B|?p. 4"},
    {"See line 120.", "?line 120"},
    {"How long is the delay when the pipe is clogged?", "likely:Barnacles clog the"},
    {"The paper is well written and easy to follow.", ""},
    {"Sourdough needs a hot oven.", ""},
};

TEST_EACH(numbers_brackets_and_likeness_lead_too, pointers)
{
    write_file("paper.md", harbour);
    check("paper.md", &pointers[_i]);
}

TEST(a_long_section_gets_its_likeliest_paragraph)
{
    g_autoptr(GString) text =
        g_string_new("## 1 Pipes\n\nBarnacles clog pipes.\n\n## 2 Upkeep\n\n");
    for (int i = 0; i < 40; i++)
        g_string_append(text, "Keepers polish brass fittings every single morning.\n\n");
    g_string_append(text, "Divers remove barnacles from wells.\n");
    write_file("paper.md", text->str);
    check("paper.md", &(Case){"Section 2: do barnacles clog anything?",
                              "likely:Divers remove barnacles|place:2 Upkeep"});
}

static void write_numbered(bool restarts)
{
    g_autoptr(GString) script = g_string_new(nullptr);
    for (int page = 0; page < 3; page++) {
        for (int line = 1; line <= 25; line++)
            g_string_append_printf(script,
                                   "R 6 40 %d %d\nR 10 72 %d gauge %c%c is read twice a day, and "
                                   "each reading is written down by its keeper\n",
                                   100 + 12 * line, restarts ? line : 25 * page + line,
                                   100 + 12 * line, 'A' + page, 'a' + line - 1);
        g_string_append(script, page < 2 ? "\f" : "");
    }
    write_pdf("paper.pdf", script->str, "");
}

#define REST " is read twice a day, and each reading is written down by its keeper"

static const Case running_lines[] = {
    {"L27: why?", "line:gauge Bb" REST},
    {"Lines 12-3 jar.", "line:gauge Al" REST " gauge Am" REST},
    {"See lines 3 and 52.", "line:gauge Ac" REST "|line:gauge Cb" REST},
    {"p. 1, line 52.", "line:gauge Cb…"},
    {"See line 900.", "!line 900"},
    {"An L2 penalty, and line 4 of the algorithm.", ""},
};

TEST_EACH(a_line_is_found_by_its_margin, running_lines)
{
    write_numbered(false);
    check("paper.pdf", &running_lines[_i]);
}

static const Case restarting_lines[] = {
    {"p. 2, ln 5 jars.", "line:gauge Be…"},
    {"Line 5 on page 3 jars.", "line:gauge Ce…"},
    {"P3 L2 jars.", "line:gauge Cb…"},
    {"Line 5 jars.", "?Line 5"},
};

TEST_EACH(restarting_lines_need_their_page, restarting_lines)
{
    write_numbered(true);
    check("paper.pdf", &restarting_lines[_i]);
}

TEST(the_paper_links_to_itself)
{
    write_file("paper.md", harbour);
    g_autoptr(Paper) paper = load_paper("paper.md");
    g_autoptr(Concordance) concordance = concordance_new(paper, 0);
    g_autoptr(GString) all = g_string_new(nullptr);
    for (guint block = 0; block < paper->blocks->len; block++) {
        guint count = 0;
        const PaperLink *links = paper_links(concordance, block, &count);
        for (guint i = 0; i < count; i++)
            g_string_append_printf(
                all, "%.*s=%s|", (int)(links[i].words.end - links[i].words.start),
                paper_block(paper, block)->text + links[i].words.start, links[i].place.key);
    }
    ck_assert_str_eq(all->str, "Table 2=tab:2|(1)=eq:1|[2]=ref:2|Hall (2019)=cite:hall-2019|"
                               "Theorem 1=proof:thm:1|Theorem 1=thm:1|");
}

/* With work in proportion to both lengths, this would not end within the test's time. */
TEST(a_long_quotation_of_a_repeating_paper_is_found)
{
    g_autoptr(GString) text = g_string_new("> ");
    for (int i = 0; i < 60000; i++)
        g_string_append(text, "ebb and flow ");
    write_file("paper.txt", text->str + strlen("> "));
    g_autofree char *targets = targets_in("paper.txt", g_string_truncate(text, 200000)->str);
    ck_assert_msg(g_str_has_prefix(targets, "quote"), "%.80s", targets);
}

TEST(any_comment_gives_targets_in_order_and_in_bounds)
{
    static const char *const pieces[] = {"\"",    "“",       "”",    "'",
                                         "$",     "\\alpha", "...",  "[",
                                         "]",     "(1)",     "(2)",  "[2]",
                                         "22.9%", "L12",     "> ",   "\n",
                                         " ",     "Table 2", " in ", "Eqs. (1)-(4)",
                                         "é",     "水",      "{",    "p. 1",
                                         "<!--",  "&gt;",    ".",    "a pen draws their height"};
    write_file("paper.md", harbour);
    g_autoptr(Paper) paper = load_paper("paper.md");
    g_autoptr(Concordance) concordance = concordance_new(paper, 0);
    g_autoptr(GRand) random = g_rand_new_with_seed(14);
    for (int round = 0; round < 2000; round++) {
        g_autoptr(GString) comment = g_string_new(nullptr);
        for (int i = 0; i < 14; i++)
            g_string_append(comment, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autoptr(GArray) targets = targets_of_text(comment->str, concordance);
        TextRange last = {};
        for (guint i = 0; i < targets->len; i++) {
            const Target *target = &g_array_index(targets, Target, i);
            const TextRange words = target->mention.words;
            const PaperSpot *spot = &target->spot;
            const char *printed = paper_block(paper, spot->block + spot->more_blocks)->text;
            ck_assert_msg(spot->words.end <= strlen(printed) && words.end <= comment->len &&
                              (target->how == HOW_LIKELY || words.start >= last.end ||
                               words.start == last.start),
                          "%s", comment->str);
            last = words;
        }
    }
}

TEST(locate_reads_a_comment_from_each_line)
{
    write_file("paper.md", harbour);
    write_file("comments", "'we scrape them off', says Table 7\r\n\nAppendix B\n");
    g_autofree char *out = output_of("refdesk locate --comments paper.md < comments");
    ck_assert_str_eq(
        out, "{\"targets\":[{\"how\":\"quote\",\"page\":1,\"text\":\"Barnacles clog the inlet "
             "pipe, which delays the reading; we scrape them off every spring.\"}],"
             "\"missing\":[{\"how\":\"place\",\"text\":\"Table 7\"}]}\n"
             "{\"targets\":[],\"missing\":[]}\n"
             "{\"targets\":[],\"missing\":[],\"unchecked\":[{\"how\":\"place\",\"text\":"
             "\"Appendix B\",\"why\":\"in a supplement or appendix that this file lacks\"}]}\n");
}
