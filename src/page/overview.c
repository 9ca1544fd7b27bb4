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
    const Facts *facts = &dossier->review->facts;
    g_autofree char *sends = dossier_member(dossier, "desk_editor.would_accept_peer_review");
    const bool yes = strcmp(sends, "yes") == 0 || g_ascii_strcasecmp(sends, "true") == 0;
    const bool no = strcmp(sends, "no") == 0 || g_ascii_strcasecmp(sends, "false") == 0;
    const char *const positions[][2] = {
        {"reader", facts->verdict},
        {"skeptic", *facts->skeptic ? facts->skeptic : facts->agreement},
        {"referee", facts->recommendation},
        {"editor", yes  ? "review"
                   : no ? "decline"
                        : sends},
    };
    const guint before = page->blocks->len;
    for (size_t i = 0; i < G_N_ELEMENTS(positions); i++) {
        if (*positions[i][1]) {
            add_name(page, before, "  ", positions[i][0]);
            dossier_add_label(page, positions[i][1]);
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
    dossier_add_voice(dossier, page, "Skeptic", "skeptic_critique");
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
    g_autofree char *verification = dossier_member(dossier, "formal_verification");
    g_autofree char *parameters = dossier_member(dossier, "parameter_count");
    g_autofree char *name = *facts->arxiv_id ? dossier_name(dossier) : g_strdup("");
    g_autoptr(GString) created = g_string_new(nullptr);
    if (facts->created != FACTS_NO_TIME)
        facts_append_time(created, facts->created);
    const char *const rows[][2] = {
        {"Confidence", facts->confidence},
        {"Novelty", novelty},
        {"Risk of error", facts->risk},
        {"Kind", facts->kind},
        {"Formal proof", verification},
        {"Parameters", parameters},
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
