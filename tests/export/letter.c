#include "refdesk/desk/dossiers.h"
#include "refdesk/desk/marking.h"
#include "support/desks.h"
#include "support/records.h"

#define MAJOR "referee_report.major_comments."
#define REVIEW(id, month)                                                                          \
    "id=" id " | arxiv_id=2412.05710 | verdict=REJECT | created_at=2026-" month "-01 | "
#define FIRST                                                                                      \
    REVIEW("a", "01")                                                                              \
    MAJOR "0.section=Eq. (2) | " MAJOR "0.comment=Why is $x_1$ at 50% \\input{x} <b>? | " MAJOR    \
          "1.comment=The baselines were never tuned. | " MAJOR                                     \
          "2.comment=Say which seeds were used."

/* The comment -1 is the critique. */
static void answer(const char *path, const char *id, int comment, const char *reply)
{
    g_autoptr(Desk) desk = desk_open_whole(path);
    const Row row = desk_find(desk, id);
    g_autoptr(Dossier) dossier = desk_dossier(desk, row, nullptr);
    const MarkEdit edits[] = {{EDIT_REPLY, .text = reply}, {EDIT_COMMENT_STATE, COMMENT_DISPUTED}};
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        MarkEdit edit = edits[i];
        mark_sheet_address(dossier->sheet, dossier->review,
                           comment < 0 ? critique_index(dossier->review) : comment, &edit);
        ck_assert(desk_edit(desk, &row, 1, &edit, nullptr));
    }
}

static void answer_first(void)
{
    write_records("in.jsonl", FIRST);
    answer(
        "in.jsonl", "a", 0,
        "As $\\psi^\\top x<y$ shows, *all* 5% & more_so.\n\n> The words (p. 4)\n\n- One\n- [Two]");
}

TEST(a_letter_has_only_comments_and_replies_and_tells_what_is_unanswered)
{
    answer_first();
    g_auto(Run) result = run("refdesk export --format response in.jsonl");
    ck_assert_int_eq(result.status, 0);
    ck_assert_str_eq(result.out,
                     "# Response to the review of arXiv:2412.05710\n\n"
                     "## Major 1: Eq. (2)\n\n"
                     "> Why is $x_1$ at 50% \\\\input{x} \\<b\\>?\n\n"
                     "**Reply:** As $\\psi^\\top x< y$ shows, *all* 5% \\& more\\_so.\n\n"
                     "> *The words (p. 4)*\n\n- One\n- \\[Two\\]\n\n"
                     "## Major 2\n\n> The baselines were never tuned.\n\n"
                     "## Major 3\n\n> Say which seeds were used.\n\n");
    ck_assert_str_eq(result.err, "refdesk: arXiv:2412.05710: unanswered: Major 2, Major 3\n");
}

TEST(pdflatex_prints_the_letter_with_review_text_as_text)
{
    need_program("pdflatex");
    need_program("pdftotext");
    answer_first();
    answer("in.jsonl", "a", 1,
           "| a | b |\n|---|---|\n| 1 | $2^n$ |\n\n```\n\\end{document} }\n```\n深 Ends here.");
    g_autofree char *text =
        output_of("refdesk export -o out.tex in.jsonl && pdflatex -halt-on-error"
                  " -interaction=batchmode out && pdftotext out.pdf -");
    assert_contains(text, "50% \\input{x} <b>?");
    assert_contains(text, "The words (p. 4)");
    assert_contains(text, "Ends here.");
    g_autofree char *tex = read_file("out.tex");
    assert_contains(tex, "$\\psi^\\top x<y$");
}

TEST(a_reply_whose_comment_is_gone_is_told_and_answers_no_other)
{
    answer_first();
    answer("in.jsonl", "a", 2, "Seeds 1 to 5.");
    write_records("in.jsonl", FIRST,
                  REVIEW("b", "02") MAJOR "0.comment=Say which seeds were used.");
    g_auto(Run) result = run("refdesk export --format response in.jsonl");
    assert_contains(result.out,
                    "## Major 1\n\n> Say which seeds were used.\n\n**Reply:** Seeds 1 to 5.");
    assert_lacks(result.out, "psi");
    assert_contains(result.err, "their comment is gone: \"As $\\psi");
}

TEST(the_critique_is_in_the_letter_once_it_is_answered)
{
    const char *command = "refdesk export --format response \"$SAMPLES/0000.00001v1.json\"";
    g_autofree char *before = output_of("%s", command);
    assert_lacks(before, "The critique");
    answer(SAMPLES, "0000.00001", -1, "We ran that test.");
    g_autofree char *after = output_of("%s", command);
    assert_contains(after, "## The critique\n\n> ");
    ck_assert(g_str_has_suffix(after, "**Reply:** We ran that test.\n\n"));
}

#define NOTE(name)                                                                                 \
    "id=" name " | forum=f | signatures.0=V/2031/Submission1/Reviewer_" name " | invitations.0="   \
    "V/2031/Submission1/-/Official_Review | content.rating.value=3: reject | "                     \
    "content.weaknesses.value="

TEST(several_reviewers_get_one_letter_unless_one_is_chosen)
{
    write_records("in.jsonl", NOTE("abCD") "Few runs were made.", NOTE("efGH") "There is no code.");
    answer("in.jsonl", "efGH", 0, "It is attached.");
    g_auto(Run) all = run("refdesk export --format response in.jsonl");
    ck_assert_str_eq(all.out, "# Response to the reviews\n\n"
                              "## Reviewer abCD\n\n### Major 1\n\n> Few runs were made.\n\n"
                              "## Reviewer efGH\n\n### Major 1\n\n> There is no code.\n\n"
                              "**Reply:** It is attached.\n\n");
    assert_contains(all.err, "unanswered: abCD Major 1\n");
    g_autofree char *one = output_of("refdesk export --format response -q id:efGH in.jsonl");
    assert_contains(one, "It is attached.");
    assert_lacks(one, "Few runs");
}
