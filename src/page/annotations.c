#include "refdesk/page/annotations.h"

#include "refdesk/base/glyph.h"
#include "refdesk/base/text.h"
#include "refdesk/page/bar.h"

#include <math.h>

/* How much of a comment's earlier words is shown with a reply. */
constexpr int EXCERPT_COLUMNS = 300;
constexpr int PROGRESS_COLUMNS = 20;

static Block *add_line(Page *page, int comment)
{
    Block *block = page_block(page, BLOCK_TEXT, false);
    block->comment = comment;
    block->hang = 2;
    return block;
}

static void add_typed(Page *page, const char *text)
{
    g_autofree char *clean = g_strstrip(text_clean(text, -1));
    page_add(page, STYLE_NOTE, clean, -1);
}

static void add_decision(Page *page, Decision decision)
{
    page_add(page, theme_style_of_label(decision_name(decision)), decision_name(decision), -1);
}

static void add_tags(Page *page, const char *before, const char *const *tags)
{
    if (!*tags)
        return;
    g_autofree char *joined = text_join(tags, ", ");
    g_autofree char *clean = text_line(joined, -1);
    page_addf(page, STYLE_LABEL, "%sTags: ", before);
    page_add(page, STYLE_NOTE, clean, -1);
}

static void add_mine(const PaperMarks *marks, Page *page)
{
    if (marks->decision || *marks->tags)
        add_line(page, -1);
    if (marks->decision) {
        page_add(page, STYLE_LABEL, "Your mark: ", -1);
        add_decision(page, marks->decision);
    }
    add_tags(page, marks->decision ? "  " : "", marks->tags);
    if (*marks->note) {
        add_line(page, -1);
        page_add(page, STYLE_LABEL, "Note: ", -1);
        add_typed(page, marks->note);
    }
}

static void add_colleague(const TeamMark *mark, Page *page)
{
    add_line(page, -1);
    page_addf(page, STYLE_LABEL, "%s: ", mark->screener);
    if (mark->decision)
        add_decision(page, mark->decision);
    else
        page_add(page, STYLE_LABEL, "undecided", -1);
    add_tags(page, "  ", mark->tags);
    if (*mark->note) {
        page_add(page, STYLE_LABEL, "  Note: ", -1);
        add_typed(page, mark->note);
    }
}

static void add_standing(const PaperMarks *marks, Page *page)
{
    if (marks->conflict) {
        add_line(page, -1);
        page_add(page, STYLE_BAD, "Conflict: ", -1);
        page_add(page, STYLE_PLAIN, "there is no final decision yet.", -1);
    } else if (marks->final) {
        add_line(page, -1);
        page_add(page, STYLE_LABEL, "Final: ", -1);
        add_decision(page, marks->final);
        page_addf(page, STYLE_LABEL, ", %s%s", *marks->final_by ? "set by " : "as all agree",
                  marks->final_by);
    } else if (marks->hidden_count) {
        add_line(page, -1);
        page_addf(page, STYLE_LABEL, "Blind: the marks of %zu other%s show once you decide.",
                  marks->hidden_count, text_plural(marks->hidden_count));
    }
}

void annotations_add_marks(const MarkSheet *sheet, Page *page)
{
    if (!sheet)
        return;
    add_mine(&sheet->paper, page);
    for (size_t i = 0; i < sheet->paper.team_count; i++)
        add_colleague(&sheet->paper.team[i], page);
    add_standing(&sheet->paper, page);
}

static void add_badge(Page *page, Style style, const char *word)
{
    page_add(page, STYLE_PLAIN, "  ", -1);
    page_addf(page, style, "[%s]", word);
}

static void add_state(Page *page, CommentState state)
{
    if (state != COMMENT_OPEN)
        add_badge(page, theme_style_of_label(comment_state_name(state)), comment_state_name(state));
}

void annotations_add_badges(const MarkSheet *sheet, Page *page, int comment)
{
    if (!sheet)
        return;
    const TiedAnswer *mine = mark_sheet_answer(sheet, comment);
    const Fate fate =
        (guint)comment < sheet->fates->len ? g_array_index(sheet->fates, Fate, comment) : FATE_SAME;
    if (fate == FATE_REWORDED || mine->fate == FATE_REWORDED)
        add_badge(page, STYLE_FAIR, "reworded");
    else if (fate == FATE_UNMATCHED)
        add_badge(page, STYLE_FAIR, "new");
    add_state(page, mine->answer.state);
}

static void add_wording(Page *page, const CommentWords *wording)
{
    g_autofree char *whole =
        g_strconcat(wording->label, *wording->label ? ": " : "", wording->text, nullptr);
    g_autofree char *line = text_line(whole, -1);
    g_autoptr(GString) excerpt = g_string_new(nullptr);
    glyph_append(excerpt, line, -1, EXCERPT_COLUMNS);
    page_addf(page, STYLE_LABEL, "“%s”", excerpt->str);
}

static void add_reply(Page *page, const TiedAnswer *tied)
{
    const CommentAnswer *answer = &tied->answer;
    if (tied->mine && !*answer->reply)
        return;
    add_line(page, tied->comment);
    page_addf(page, STYLE_LABEL, "%s: ", tied->mine ? "Reply" : answer->screener);
    add_typed(page, answer->reply);
    if (!tied->mine)
        add_state(page, answer->state);
}

void annotations_add_replies(const MarkSheet *sheet, Page *page, int comment)
{
    const TiedAnswer *tied = nullptr;
    for (guint i = 0; comment >= 0 && (tied = mark_sheet_answer_at(sheet, comment, i)); i++) {
        add_reply(page, tied);
        if (!tied->mine || !*tied->answer.reply || tied->fate == FATE_SAME)
            continue;
        add_line(page, comment);
        if (tied->fate == FATE_RELABELLED) {
            page_add(page, STYLE_FAIR, "↻ The comment's label has changed since you replied", -1);
            if (*tied->answer.about.label) {
                page_add(page, STYLE_FAIR, ", from ", -1);
                add_wording(page, &(CommentWords){"", "", tied->answer.about.label});
            }
        } else {
            page_add(page, STYLE_FAIR, "↻ The comment has changed since you replied. It was: ", -1);
            add_wording(page, &tied->answer.about);
        }
    }
}

void annotations_add_gone(const MarkSheet *sheet, Page *page)
{
    const TiedAnswer *tied = nullptr;
    for (guint i = 0; (tied = mark_sheet_answer_at(sheet, -1, i)); i++) {
        if (i == 0)
            page_heading(page, "Replies whose comment is gone");
        page_block(page, BLOCK_TEXT, i > 0);
        if (*tied->answer.about.text)
            add_wording(page, &tied->answer.about);
        else
            page_add(page, STYLE_LABEL, "The comment's words are not known.", -1);
        add_reply(page, tied);
    }
}

static void add_progress(const Agreement *agreement, const ScreenerProgress *one, int indent,
                         Page *page)
{
    page_pad(page, indent);
    page_addf(page, STYLE_PLAIN, "%*zu of %zu decided  ",
              g_snprintf(nullptr, 0, "%zu", agreement->papers), one->decided, agreement->papers);
    page_addf(page, STYLE_PLAIN, "%3zu%%", one->decided * 100 / MAX(agreement->papers, 1));
    g_autoptr(GString) bar = g_string_new(" ");
    if (one->decided)
        bar_append(bar, one->decided, agreement->papers, PROGRESS_COLUMNS);
    page_add(page, STYLE_LABEL, g_strchomp(bar->str), -1);
}

static void add_pair(const PairAgreement *pair, int indent, Page *page)
{
    page_block(page, BLOCK_LINES, false);
    page_addf(page, STYLE_STRONG, "%s and %s", pair->first, pair->second);
    page_pad(page, indent);
    if (isnan(pair->kappa))
        page_add(page, STYLE_LABEL, "no kappa   ", -1);
    else
        page_addf(page, STYLE_PLAIN, "kappa %5.2f", pair->kappa);
    page_addf(page, STYLE_PLAIN, "  agree on %zu of %zu (%zu%%)", pair->agreed, pair->shared,
              pair->agreed * 100 / pair->shared);
}

void annotations_add_agreement(const Agreement *agreement, Page *page)
{
    const ScreenerProgress *progress = (const void *)agreement->progress->data;
    int width = 0;
    for (guint i = 0; i < agreement->progress->len; i++)
        width = MAX(width, glyph_width(progress[i].screener, -1));
    page_heading(page, "Screeners");
    for (guint i = 0; i < agreement->progress->len; i++) {
        page_block(page, BLOCK_LINES, false);
        page_add(page, STYLE_STRONG, progress[i].screener, -1);
        page_add(page, STYLE_LABEL, i ? "" : " (you)", -1);
        add_progress(agreement, &progress[i], width + (int)sizeof " (you) ", page);
    }
    page_block(page, BLOCK_TEXT, false);
    page_addf(page, STYLE_PLAIN, "%zu conflict%s · %zu final", agreement->conflicts,
              text_plural(agreement->conflicts), agreement->finals);
    if (agreement->pairs->len)
        page_heading(page, "Agreement (Cohen's kappa)");
    for (guint i = 0; i < agreement->pairs->len; i++)
        add_pair(&g_array_index(agreement->pairs, PairAgreement, i),
                 2 * width + (int)sizeof " and  ", page);
}
