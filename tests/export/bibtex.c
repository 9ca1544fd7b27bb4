#include "refdesk/export/bibtex.h"

#include "support/support.h"

static const PaperMarks unmarked = {.note = "", .tags = (const char *const[]){nullptr}};

static char *entries_for(const BibtexPaper *papers, size_t count)
{
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    GString *out = g_string_new(nullptr);
    for (size_t i = 0; i < count; i++)
        bibtex_append(out, &papers[i], keys);
    return g_string_free(out, FALSE);
}

TEST(a_fetched_paper_has_a_whole_entry_once)
{
    const CatalogEntry entry = {"hep-th/9901001", "On $\\tau_1$ & more",
                                "A. One; Two, Jr.; ATLAS Collaboration", "hep-th; gr-qc"};
    const PaperMarks marks = {.decision = DECISION_KEEP,
                              .note = "50% }\nsure",
                              .tags = (const char *const[]){"a", "b_c", nullptr}};
    const BibtexPaper papers[] = {{"hep-th/9901001", "2", "r1", "Costs $5.", &entry, &marks},
                                  {"hep-th/9901001", "3", "r2", "", &entry, &marks}};
    g_autofree char *text = entries_for(papers, 2);
    ck_assert_str_eq(text, "@misc{arXiv:hep-th/9901001,\n"
                           "  author = {A. One and {Two, Jr.} and {ATLAS Collaboration}},\n"
                           "  title = {{On $\\tau_1$ \\& more}},\n"
                           "  year = {1999},\n"
                           "  howpublished = {arXiv:hep-th/9901001v2},\n"
                           "  eprint = {hep-th/9901001},\n"
                           "  archivePrefix = {arXiv},\n"
                           "  url = {https://arxiv.org/abs/hep-th/9901001v2},\n"
                           "  primaryClass = {hep-th},\n"
                           "  reviewsummary = {Costs \\$5.},\n"
                           "  mark = {keep},\n"
                           "  keywords = {a, b\\_c},\n"
                           "  annote = {50\\% \\textbraceright{} sure},\n"
                           "}\n");
}

static const char *const unsafe_titles[] = {"$\\input{x}$", "$x}{$", "$a%b$", "$^^5cinput$",
                                            "$\\text{\\input x}$"};

TEST_EACH(a_formula_that_could_do_more_than_typeset_stays_text, unsafe_titles)
{
    const CatalogEntry entry = {"2412.05710", unsafe_titles[_i], "", ""};
    g_autofree char *text =
        entries_for(&(BibtexPaper){"2412.05710", "", "", "", &entry, &unmarked}, 1);
    assert_contains(text, "title = {{\\$");
}

TEST(reviews_without_an_arxiv_id_get_distinct_keys)
{
    const BibtexPaper papers[] = {{"", "", "a, b}", "", nullptr, &unmarked},
                                  {"", "", "A, b}", "", nullptr, &unmarked},
                                  {"", "", "", "", nullptr, &unmarked},
                                  {"", "", "", "", nullptr, &unmarked}};
    g_autofree char *text = entries_for(papers, G_N_ELEMENTS(papers));
    assert_contains(text, "@misc{review:a:2c:20b:7d,");
    assert_contains(text, "@misc{review::41:2c:20b:7d,");
    assert_contains(text, "@misc{unnamed:3,");
    assert_contains(text, "@misc{unnamed:4,");
}
