#include "refdesk/page/tabs.h"

#include <math.h>
#include <string.h>

/* Opens the block on first use, so that a line with nothing to say is left out. */
static void add_name(Page *page, guint blocks_before, const char *separator, const char *name)
{
    if (page->blocks->len == blocks_before)
        page_block(page, BLOCK_TEXT, false);
    else
        page_add(page, STYLE_PLAIN, separator, -1);
    page_addf(page, STYLE_LABEL, "%s ", name);
}

static void add_positions(const Dossier *dossier, Page *page)
{
    const guint before = page->blocks->len;
    for (int i = 0; i < (int)dossier->review->voices->len; i++) {
        const Voice *voice = review_voice(dossier->review, i);
        if (*voice->position) {
            add_name(page, before, "  ", voice->name);
            dossier_add_label(page, voice->position);
        }
    }
}

static void add_disputes(const Facts *facts, Page *page)
{
    const unsigned disputes = facts_disputes(facts);
    if (!disputes)
        return;
    page_block(page, BLOCK_TEXT, false)->hang = 2;
    page_add(page, STYLE_BAD, "! Disputed:", -1);
    if (disputes & DISPUTE_SKEPTIC_VERDICT)
        page_addf(page, STYLE_PLAIN, " the skeptic says %s", facts->skeptic);
    else if (disputes & DISPUTE_SKEPTIC_DISAGREES)
        page_add(page, STYLE_PLAIN, " the skeptic disagrees with the reader", -1);
    if (disputes & DISPUTE_REFEREE) {
        g_autofree char *words = g_strdelimit(g_strdup(facts->recommendation), "_", ' ');
        page_addf(page, STYLE_PLAIN, "%s the referee recommends %s",
                  disputes == DISPUTE_REFEREE ? "" : " and", words);
    }
    page_add(page, STYLE_PLAIN, ".", -1);
}

static void add_marks(const PaperMarks *marks, Page *page)
{
    const guint before = page->blocks->len;
    if (marks->decision != DECISION_NONE) {
        add_name(page, before, "  ", "Your mark:");
        dossier_add_label(page, decision_name(marks->decision));
    }
    if (marks->tags[0]) {
        g_autofree char *tags = text_join(marks->tags, ", ");
        g_autofree char *clean = text_line(tags, -1);
        add_name(page, before, "  ", "Tags:");
        page_add(page, STYLE_NOTE, clean, -1);
    }
    dossier_add_typed(page, "Note", marks->note, -1);
}

static void add_title(const Dossier *dossier, Page *page)
{
    const CatalogEntry *entry = dossier->entry;
    page_block(page, BLOCK_TEXT, true);
    page_add_prose(page, STYLE_HEADING, entry->title, strlen(entry->title), dossier->maths);
    page_block(page, BLOCK_TEXT, false);
    page_addf(page, STYLE_LABEL, "%s%s%s", entry->authors, *entry->categories ? " · " : "",
              entry->categories);
}

static void add_skeptic(const Dossier *dossier, Page *page)
{
    const char *agreement = dossier->review->facts.agreement;
    if (!dossier_has_role(dossier, ROLE_SKEPTIC_HEADLINE, ROLE_RATIONALE))
        return;
    dossier_add_voice(dossier, page, VOICE_SKEPTIC);
    if (*agreement)
        page_addf(page, STYLE_LABEL, " · agreement with the reader: %s", agreement);
    dossier_add_role(dossier, page, ROLE_SKEPTIC_HEADLINE, SHOW_HEADLINE);
    dossier_add_role(dossier, page, ROLE_ATTACK, SHOW_PARAGRAPH);
    dossier_add_role(dossier, page, ROLE_TEST, SHOW_HEADED);
    dossier_add_role(dossier, page, ROLE_RATIONALE, SHOW_HEADED);
}

static void add_facts(const Dossier *dossier, Page *page)
{
    const Facts *facts = &dossier->review->facts;
    g_autofree char *novelty =
        isnan(facts->novelty) ? g_strdup("") : g_strdup_printf("%g of 10", facts->novelty);
    g_autofree char *name = *facts->arxiv_id ? dossier_name(dossier) : g_strdup("");
    g_autoptr(GString) created = g_string_new(nullptr);
    if (facts->created != FACTS_NO_TIME)
        facts_append_time(created, facts->created);
    const char *const rows[][2] = {
        {"Confidence", facts->confidence},
        {"Novelty", novelty},
        {"Risk of error", facts->risk},
        {"Kind", facts->kind},
        {"Paper", name},
        {"Reader model", facts->model},
        {"Written", created->str},
        {"Record", facts->id},
    };
    const guint before = page->blocks->len;
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        if (!*rows[i][1])
            continue;
        if (page->blocks->len == before)
            page_heading(page, "About this machine-written review");
        page_block(page, BLOCK_ITEM, false);
        page_addf(page, STYLE_LABEL, "%s:", rows[i][0]);
        page_pad(page, 15);
        page_add(page, STYLE_PLAIN, rows[i][1], -1);
    }
    for (guint i = 0; i < dossier->review->answers->len; i++) {
        const Answer *answer = &g_array_index(dossier->review->answers, Answer, i);
        if (answer->voice != 0)
            continue;
        page_block(page, BLOCK_ITEM, false);
        page_addf(page, STYLE_LABEL, "%s:", answer->name);
        page_pad(page, 15);
        page_add(page, STYLE_PLAIN, answer->value, -1);
    }
}

void overview_append(const Dossier *dossier, Page *page)
{
    add_positions(dossier, page);
    add_disputes(&dossier->review->facts, page);
    changes_append_brief(dossier, page);
    if (dossier->marks)
        add_marks(dossier_marks(dossier), page);
    if (dossier->entry)
        add_title(dossier, page);
    dossier_add_role(dossier, page, ROLE_SUMMARY, SHOW_HEADLINE);
    dossier_add_role(dossier, page, ROLE_LEAD, SHOW_PARAGRAPH);
    add_skeptic(dossier, page);
    changes_append(dossier, page);
    add_facts(dossier, page);
}
