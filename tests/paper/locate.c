#include "pdf_writer.h"

#include "refdesk/paper/locate.h"

#include "support/support.h"

#define PROSE "The gauge is read twice a day, and every reading is written down by the keeper."

typedef struct {
    const char *locator;
    const char *lands; /* the first words of each place that it names; "-" for one not found */
} Jump;

static void check_jump(const char *path, const Jump *jump)
{
    g_autoptr(Paper) paper = load_paper(path);
    g_autoptr(GArray) refs = paper_read_locator(paper, jump->locator);
    g_auto(GStrv) wanted = g_strsplit(jump->lands, "|", -1);
    ck_assert_msg(refs->len == g_strv_length(wanted), "%s: %u places", jump->locator, refs->len);
    for (guint i = 0; i < refs->len; i++) {
        const PaperSpot spot = paper_locate(paper, &g_array_index(refs, PlaceRef, i).place);
        const char *text = spot.found ? paper_block(paper, spot.block)->text : "-";
        ck_assert_msg(g_str_has_prefix(text, wanted[i]), "%s: %s", jump->locator, text);
    }
}

static const Jump thesis_jumps[] = {
    {"Eq. (2-14)", "$b$"},
    {"Eq. (2-9)", "-"},
    {"Figures 2-3 and 3-2", "Figure 2-3|Figure 3-2"},
    {"Appendix A-B", "B. Neap"},
    {"Appendices A-B", "Appendix A|Appendix B"},
    {"Theorem 1", "Theorem 1"},
    {"Proof of Theorem 1", "Appendix B"},
    {"Proof of Lemma 2", "Proof. By the clock"},
    {"Proof of Lemma 3", "Proof of Lemma 3"},
    {"Proof of Lemma 4", "Lemma 4"},
    {"Results and Outlook", "2 Results and Outlook"},
    {"Theorem 1, Old gauges", "Theorem 1|Old gauges"},
    {"Hall (2019)", "Ann Hall. 2019"},
    {"Hall and Itō, 2019", "Hall, A. and"},
    {"(Hall et al., 2019b)", "A. Hall, B. Ito, and C. Jain. Neap"},
    {"Hall et al. (2019)", "-"},
    {"Ito (2019)", "-"},
    {"Ref. [3]", "-"},
    {"Section 2 of the appendix", "-"},
    {"Table 2 of the supplement", "-"},
};

TEST_EACH(the_paper_settles_what_a_locator_means, thesis_jumps)
{
    write_file("paper.md",
               "# Tides\n\n## 1 Clocks\n\n**Theorem 1.** It is late.\n\n**Lemma 2.** It is wet.\n\n"
               "*Proof.* By the clock.\n\n**Lemma 3.** It is cold.\n\n**Lemma 4.** It is dark.\n\n"
               "*Proof of Lemma 3.* By the gauge.\n\n**Old gauges.** They drift.\n\n"
               "## 2 Results and Outlook\n\n$$a \\tag{2-13}$$\n\n$$b \\tag{2-14}$$\n\n"
               "Figure 2-3: Ebb.\n\nFigure 3-2: Flow.\n\nTable 2: Levels.\n\n## References\n\n"
               "Ann Hall. 2019. On tides.\n\nHall, A. and B. Itō (2019). On clocks.\n\n"
               "A. Hall, B. Ito, and C. Jain. Spring tides, 2019a.\n\n"
               "A. Hall, B. Ito, and C. Jain. Neap tides, 2019b.\n\n"
               "## Appendix A Tides\n\n### A. Spring\n\n### B. Neap\n\n"
               "## Appendix B Proof of Theorem 1\n\n[1] One, 2001.\n\n[2] Two, 2002.\n\n"
               "[3] Three, 2003.\n\n[4] Four, 2004.\n");
    check_jump("paper.md", &thesis_jumps[_i]);
}

static const Jump supplement_jumps[] = {
    {"Section 2", "2 Clocks"},
    {"Supplementary Material, Section 2", "2 More clocks"},
    {"Section 3 of the supplement", "-"},
    {"Table 1 of the supplementary material", "-"},
    {"Table 2 of the supplementary material", "Table 2"},
    {"Supplementary material", "Supplementary Material for"},
    {"Hall (2019)", "Hall, A. (2019)"},
    {"Ito (2020)", "Ito, B. (2020)"},
    {"Old gauges", "Old gauges They"},
};

TEST_EACH(a_supplement_has_numbers_of_its_own, supplement_jumps)
{
    write_pdf("paper.pdf",
              "B 13 72 80 1 Tides\nR 10 72 94 " PROSE "\nR 10 72 106 " PROSE "\nR 10 72 118 " PROSE
              "\n"
              "B 10 72 138 Old gauges\nR 10 130 138 They drift by a foot in a year, and the keeper "
              "has to set them again.\n"
              "R 10 72 150 " PROSE "\nR 10 150 180 Table 1: Levels.\n"
              "B 13 72 220 2 Clocks\nR 10 72 240 " PROSE "\nR 10 72 252 " PROSE "\n"
              "B 13 72 290 References\n"
              "R 10 72 310 Hall, A. (2019). On the tides of the northern harbours, and on the "
              "clocks by which\n"
              "R 10 84 322 they are timed. Journal of Harbours, with the tables that its keepers "
              "have made.\n"
              "R 10 72 334 Ito, B. (2020). On clocks.\n\f"
              "B 15 150 60 Supplementary Material for Tides\n"
              "B 13 72 100 1 More tides\nR 10 72 120 " PROSE "\nR 10 72 132 " PROSE "\n"
              "B 13 72 170 2 More clocks\nR 10 72 190 " PROSE "\nR 10 72 202 " PROSE "\n"
              "R 10 150 240 Table 2: More levels.\n",
              "");
    check_jump("paper.pdf", &supplement_jumps[_i]);
}

TEST(says_where_the_file_has_no_supplement)
{
    write_file("paper.md", "## 1 Tides\n\nTable 2: Levels.\n\n## Supplementary material\n\n"
                           "It is online.\n\n## References\n\n1. A book.\n");
    g_autofree char *out = output_of("refdesk locate paper.md 'Table 2 in the Supplement'");
    ck_assert_str_eq(out, "tab:S2\t0\tnot in this paper; the file has no supplement\n");
}
