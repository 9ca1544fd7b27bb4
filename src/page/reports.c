#include "refdesk/page/tabs.h"

#include <string.h>

static void add_confidential(const Dossier *dossier, Page *page)
{
    g_autofree char *remarks = review_confidential(dossier->review);
    if (!remarks || (!dossier->confidential && !dossier->offers_folds))
        return;
    page_heading(page, "Confidential remarks to the editor");
    if (dossier->offers_folds) {
        page_add(page, STYLE_PLAIN, "  ", -1);
        dossier_add_fold(dossier, page);
    }
    if (dossier->confidential) {
        page_block(page, BLOCK_TEXT, false);
        page_add_prose(page, STYLE_PLAIN, remarks, strlen(remarks), dossier->maths);
    }
}

static void add_editor(const Dossier *dossier, Page *page)
{
    if (!dossier_has_role(dossier, ROLE_EDITOR_HEADLINE, ROLE_LETTER))
        return;
    dossier_add_voice(dossier, page, VOICE_EDITOR);
    dossier_add_role(dossier, page, ROLE_EDITOR_HEADLINE, SHOW_HEADLINE);
    dossier_add_role(dossier, page, ROLE_LETTER, SHOW_PARAGRAPH);
    const guint before = page->blocks->len;
    for (guint i = 0; i < dossier->review->answers->len; i++) {
        const Answer *answer = &g_array_index(dossier->review->answers, Answer, i);
        if (review_voice(dossier->review, answer->voice)->kind != VOICE_EDITOR)
            continue;
        if (page->blocks->len == before)
            page_block(page, BLOCK_TEXT, true);
        else
            page_add(page, STYLE_PLAIN, "  ", -1);
        page_addf(page, STYLE_LABEL, "%s: ", answer->name);
        page_add(page, STYLE_PLAIN, answer->value, -1);
    }
}

/* "responses[0].referee_comment" as "responses 1, referee comment". */
static void add_path_in_words(Page *page, const char *path)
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

/* For members whose shape is unknown: each value under its own path. */
static void add_any_shape(const Dossier *dossier, Page *page, Role role)
{
    for (int i = 0; i < (int)dossier->review->passages->len; i++) {
        const Passage *passage = review_passage(dossier->review, i);
        if (passage->role != role)
            continue;
        page_block(page, BLOCK_ITEM, false);
        const size_t known =
            role == ROLE_OTHER ? 0 : strlen(review_voice(dossier->review, passage->voice)->path);
        add_path_in_words(page, passage->path + known);
        dossier_add_passage(dossier, page, i, STYLE_PLAIN);
    }
}

void reports_append(const Dossier *dossier, Page *page)
{
    if (dossier_has_role(dossier, ROLE_REFEREE_SUMMARY, ROLE_SIGNIFICANCE))
        dossier_add_voice(dossier, page, VOICE_REFEREE);
    dossier_add_role(dossier, page, ROLE_REFEREE_SUMMARY, SHOW_CLOSE);
    dossier_add_role(dossier, page, ROLE_SIGNIFICANCE, SHOW_HEADED);
    add_confidential(dossier, page);
    add_editor(dossier, page);
    if (dossier_has_role(dossier, ROLE_REBUTTAL, ROLE_REBUTTAL))
        dossier_add_voice(dossier, page, VOICE_SIMULATED_AUTHOR);
    add_any_shape(dossier, page, ROLE_REBUTTAL);
    if (dossier_has_role(dossier, ROLE_OTHER, ROLE_OTHER))
        page_heading(page, role_info(ROLE_OTHER)->heading);
    add_any_shape(dossier, page, ROLE_OTHER);
}
