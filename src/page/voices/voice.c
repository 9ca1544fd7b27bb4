#include "voice.h"

#include <string.h>

constexpr int DATE_LENGTH = 10;
/* Answers up to this long share a line. */
constexpr size_t SHORT_ANSWER = 24;

bool voice_is_signed(const Dossier *dossier, int voice)
{
    return !dossier_part_of(dossier, voice)->facts.supersedes;
}

Dossier voice_panel(const Dossier *dossier)
{
    Dossier panel = *dossier;
    panel.review = dossier->parts->pdata[0];
    return panel;
}

/* "7: Accept: Technically solid ..." is named, and then explained. */
static size_t length_of_name(const char *rating)
{
    const size_t number = strspn(rating, "+-0123456789.:= ");
    return number + strcspn(rating + number, ":.\n");
}

bool voice_explains_rating(const char *rating)
{
    return strlen(rating) > length_of_name(rating) + 1;
}

void voice_add_rating(const Voice *voice, Page *page)
{
    const Style style = theme_style_of_label(voice->position);
    const size_t length = length_of_name(voice->rating);
    const bool has_words = strspn(voice->rating, "+-0123456789./ ") < length;
    page_add(page, style, voice->rating, (gssize)length);
    if (!has_words && *voice->position) {
        g_autofree char *verdict = g_ascii_strdown(voice->position, -1);
        page_addf(page, style, "%s%s", length ? ": " : "", verdict);
    }
    if (voice->confidential)
        page_add(page, STYLE_LABEL, "confidential", -1);
}

void dossier_add_voice(const Dossier *dossier, Page *page, int index)
{
    const Voice *voice = review_voice(dossier->review, index);
    if (!voice)
        return;
    const Facts *facts = &dossier_part_of(dossier, index)->facts;
    if (!voice_is_signed(dossier, index)) {
        page_heading(page, voice->heading);
        if (*voice->author && strcmp(voice->author, facts->model) != 0)
            page_addf(page, STYLE_LABEL, " · %s", voice->author);
        return;
    }
    const bool is_review = facts->item_kind == ITEM_REVIEW;
    page_heading(page, is_review ? voice->name : voice->heading);
    if (facts->item_kind == ITEM_SUBMISSION)
        return;
    if (!is_review && *voice->name)
        page_addf(page, STYLE_HEADING, " by %s", voice->name);
    if (is_review && (*voice->rating || *voice->position || voice->confidential)) {
        page_add(page, STYLE_LABEL, " · ", -1);
        voice_add_rating(voice, page);
    }
    if (!is_review && voice->created) {
        g_autoptr(GString) date = g_string_new(nullptr);
        facts_append_time(date, voice->created);
        page_addf(page, STYLE_LABEL, " · %.*s", DATE_LENGTH, date->str);
    }
}

void voice_add_path(Page *page, const char *path)
{
    g_auto(GStrv) steps = g_strsplit_set(path + (*path == '.'), ".[", -1);
    bool is_first = true;
    for (char **step = steps; *step; step++) {
        if (!**step)
            continue;
        if (g_ascii_isdigit(**step) && g_str_has_suffix(*step, "]"))
            page_addf(page, STYLE_LABEL, "%s%" G_GUINT64_FORMAT, is_first ? "" : " ",
                      g_ascii_strtoull(*step, nullptr, 10) + 1);
        else
            page_addf(page, STYLE_LABEL, "%s%s", is_first ? "" : ", ",
                      g_strdelimit(*step, "_", ' '));
        is_first = false;
    }
    page_add(page, STYLE_LABEL, is_first ? "" : ": ", -1);
}

/* A signed voice's passages stand together, after those of the voices before it. */
static int first_passage(const Review *review, int voice)
{
    int low = 0;
    for (int high = (int)review->passages->len; low < high;) {
        const int middle = low + (high - low) / 2;
        if (review_passage(review, middle)->voice < voice)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void voice_add_sections(const Dossier *dossier, Page *page, int voice, Tab tab)
{
    const Review *review = dossier->review;
    /* A note's one passage needs no heading beside the note's. */
    const Review *part = dossier_part_of(dossier, voice);
    const bool has_headings = part->facts.item_kind == ITEM_REVIEW || part->passages->len > 1;
    const char *heading = nullptr;
    bool is_first = true;
    for (int i = first_passage(review, voice);
         i < (int)review->passages->len && review_passage(review, i)->voice == voice; i++) {
        const Passage *passage = review_passage(review, i);
        if (tab_of_role(passage->role) != tab || passage->role == ROLE_SUMMARY)
            continue;
        const bool is_headed =
            has_headings && passage->heading && g_strcmp0(passage->heading, heading) != 0;
        if (is_headed) {
            page_block(page, BLOCK_TEXT, !is_first);
            page_add(page, STYLE_LABEL, passage->heading, -1);
        }
        page_block(page, BLOCK_TEXT, !is_headed && !is_first);
        if (passage->role == ROLE_OTHER)
            voice_add_path(page, passage->path);
        dossier_add_passage(dossier, page, i, STYLE_PLAIN);
        heading = passage->heading;
        is_first = false;
    }
}

void voice_add_answers(const Dossier *dossier, Page *page, int voice)
{
    const GArray *answers = dossier->review->answers;
    bool is_first = true;
    bool has_room = false;
    for (guint i = 0; i < answers->len; i++) {
        const Answer *answer = &g_array_index(answers, Answer, i);
        if (answer->voice != voice)
            continue;
        const bool is_short = strlen(answer->value) <= SHORT_ANSWER;
        const bool is_under_heading =
            page->blocks->len && page_block_of(page, page->blocks->len - 1)->kind == BLOCK_HEADING;
        if (has_room && is_short)
            page_add(page, STYLE_PLAIN, "  ", -1);
        else
            page_block(page, BLOCK_TEXT, is_first && !is_under_heading)->hang = is_short ? 0 : 2;
        page_addf(page, STYLE_LABEL, "%s: ", answer->name);
        page_add_prose(page, STYLE_PLAIN, answer->value, strlen(answer->value), dossier->maths);
        has_room = is_short;
        is_first = false;
    }
}

void voice_add_confidential(const Dossier *dossier, Page *page, int voice)
{
    const GArray *remarks = dossier->review->confidential;
    const bool is_signed = voice_is_signed(dossier, voice);
    bool is_first = true;
    for (guint i = 0; i < remarks->len && (dossier->confidential || dossier->offers_folds); i++) {
        const Remark *remark = &g_array_index(remarks, Remark, i);
        if (remark->voice != voice)
            continue;
        if (is_first)
            page_heading(page, is_signed ? "Confidential" : "Confidential remarks to the editor");
        if (is_first && dossier->offers_folds) {
            page_add(page, STYLE_PLAIN, "  ", -1);
            dossier_add_fold(dossier, page);
        }
        if (!dossier->confidential)
            return;
        page_block(page, BLOCK_TEXT, !is_first);
        if (is_signed && strcmp(remark->heading, "Confidential") != 0)
            page_addf(page, STYLE_LABEL, "%s: ", remark->heading);
        page_add_rich(page, &(RichText){.text = remark->text,
                                        .length = strlen(remark->text),
                                        .markdown = review_voice(dossier->review, voice)->markdown,
                                        .maths = dossier->maths});
        is_first = false;
    }
}
