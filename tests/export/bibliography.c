#include "refdesk/export/bibliography.h"

#include "support/support.h"

static const PaperMarks unmarked = {.note = "", .tags = (const char *const[]){nullptr}};
static const PaperMarks kept = {.decision = DECISION_KEEP,
                                .note = "50% }\nER  - ",
                                .tags = (const char *const[]){"a", "b_c", nullptr}};

static PaperCard card_of(const char *key, char *title, char **authors)
{
    PaperCard card = {.key = (char *)key,
                      .title = title,
                      .authors = authors,
                      .category = "",
                      .venue = "",
                      .format = "",
                      .summary = "",
                      .marks = &unmarked};
    if (!arxiv_id_parse(key, &card.arxiv))
        card.arxiv = (ArxivId){};
    return card;
}

static char *entries_for(const PaperCard *cards, size_t count)
{
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    GString *out = g_string_new(nullptr);
    for (size_t i = 0; i < count; i++)
        bibtex_append(out, &cards[i], keys);
    return g_string_free(out, FALSE);
}

static char *authors[] = {"A. van der One",      "Bo Two Jr.",       "Cy Three, III",
                          "ATLAS Collaboration", "J\\'er\\^ome Łuk", nullptr};
static char *nobody[] = {nullptr};

static PaperCard whole_card(void)
{
    PaperCard card =
        card_of("hep-th/9901001v2", "R\\&D at $5\\,\\sigma$: 50\\% of Schr\\\"odinger", authors);
    card.category = "hep-th";
    card.summary = "Costs $5.";
    card.marks = &kept;
    return card;
}

TEST(a_paper_has_a_whole_bibtex_entry)
{
    const PaperCard card = whole_card();
    g_autofree char *text = entries_for(&card, 1);
    ck_assert_str_eq(text, "@misc{arXiv:hep-th/9901001,\n"
                           "  author = {van der One, A. and Two, Jr., Bo and Three, III, Cy and "
                           "{ATLAS Collaboration} and {\\L}uk, J{\\'{e}}r{\\^{o}}me},\n"
                           "  title = {{R\\&D at $5\\,\\sigma$: 50\\% of Schr{\\\"{o}}dinger}},\n"
                           "  year = {1999},\n"
                           "  howpublished = {arXiv:hep-th/9901001v2},\n"
                           "  eprint = {hep-th/9901001},\n"
                           "  archivePrefix = {arXiv},\n"
                           "  url = {https://arxiv.org/abs/hep-th/9901001v2},\n"
                           "  primaryClass = {hep-th},\n"
                           "  reviewsummary = {Costs \\$5.},\n"
                           "  mark = {keep},\n"
                           "  keywords = {a, b\\_c},\n"
                           "  annote = {50\\% \\textbraceright{} ER -},\n"
                           "}\n");
}

TEST(a_paper_has_a_whole_ris_entry)
{
    const PaperCard card = whole_card();
    g_autoptr(GString) out = g_string_new(nullptr);
    ris_append(out, &card);
    g_string_replace(out, "\r\n", "|", 0);
    ck_assert_str_eq(
        out->str,
        "TY  - JOUR|TI  - R&D at 5 σ: 50% of Schrödinger|AU  - van der One, A.|"
        "AU  - Two, Bo, Jr.|AU  - Three, Cy, III|AU  - ATLAS Collaboration|"
        "AU  - Łuk, Jérôme|PY  - 1999|T2  - arXiv|AN  - arXiv:hep-th/9901001v2|"
        "DO  - 10.48550/arXiv.hep-th/9901001|UR  - https://arxiv.org/abs/hep-th/9901001v2|"
        "AB  - From the review: Costs $5.|KW  - a|KW  - b_c|N1  - Mark: keep|"
        "N1  - 50% } ER -|ER  - ||");
}

TEST(bibtex_and_pdflatex_print_what_the_title_says)
{
    need_program("bibtex");
    need_program("pdflatex");
    need_program("pdftotext");
    const PaperCard cards[] = {
        whole_card(), card_of("a, b}", "$\\input{x}$ $x}{$ $^^5cinput$ @ # ~ 深", nobody),
        card_of("2412.05710", "$\\mathbb{R}^n\\lesssim\\ket{0}$ ≤ τ₀", authors)};
    g_autofree char *entries = entries_for(cards, G_N_ELEMENTS(cards));
    write_file("all.bib", entries);
    write_file("paper.tex", "\\documentclass{article}\\begin{document}\\nocite{*}"
                            "\\bibliographystyle{plain}\\bibliography{all}\\end{document}\n");
    g_autofree char *text = output_of(
        "tex='pdflatex -halt-on-error -interaction=batchmode paper' && $tex && bibtex paper"
        " && $tex && pdftotext paper.pdf - | tr '\\n' ' '");
    assert_lacks(text, "Warning");
    assert_contains(text, "Bo Two, Jr., Cy Three, III, ATLAS Collaboration");
    assert_contains(text, "R&D at 5 σ: 50% of Schr");
    assert_lacks(text, "Costs");
}

TEST(papers_without_an_arxiv_id_get_distinct_keys)
{
    const PaperCard cards[] = {card_of("a, b}", "", nobody), card_of("A, b}", "", nobody),
                               card_of("", "", nobody), card_of("", "", nobody)};
    g_autofree char *text = entries_for(cards, G_N_ELEMENTS(cards));
    assert_contains(text, "@misc{review:a--b-:");
    assert_contains(text, "@misc{review:A--b-:");
    assert_contains(text, "@misc{unnamed:4,");
    assert_contains(text, "@misc{unnamed:5,");
}
