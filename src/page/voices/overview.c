#include "card.h"
#include "voice.h"

#include <math.h>
#include <string.h>

constexpr int FACT_COLUMN = 15;

static void add_skeptic(const Dossier *dossier, Page *page)
{
    const char *agreement = dossier->review->facts.agreement;
    if (!dossier_has_role(dossier, ROLE_SKEPTIC_HEADLINE, ROLE_RATIONALE))
        return;
    dossier_add_voice(dossier, page, dossier_find_voice(dossier, VOICE_SKEPTIC));
    if (*agreement)
        page_addf(page, STYLE_LABEL, " · agreement with the reader: %s", agreement);
    dossier_add_role(dossier, page, ROLE_SKEPTIC_HEADLINE, SHOW_HEADLINE);
    dossier_add_role(dossier, page, ROLE_ATTACK, SHOW_PARAGRAPH);
    dossier_add_role(dossier, page, ROLE_TEST, SHOW_HEADED);
    dossier_add_role(dossier, page, ROLE_RATIONALE, SHOW_HEADED);
}

static bool has_prose(const Review *note)
{
    return note->passages->len &&
           review_passage(note, (int)note->passages->len - 1)->role >= ROLE_META_REVIEW;
}

static void add_notes(const Dossier *dossier, Page *page, ItemKind kind)
{
    for (int i = 0; i < (int)dossier->review->voices->len; i++) {
        const Review *part = dossier_part_of(dossier, i);
        /* A decision's one answer is on the card. */
        if (part->facts.item_kind != kind ||
            !(has_prose(part) || part->answers->len > (kind == ITEM_DECISION)))
            continue;
        dossier_add_voice(dossier, page, i);
        voice_add_sections(dossier, page, i, TAB_OVERVIEW);
        voice_add_answers(dossier, page, i);
    }
}

typedef struct {
    Page *page;
    const char *heading; /* until the first fact has been added */
} FactList;

static void add_fact(FactList *list, const char *name, const char *value)
{
    if (!*value)
        return;
    if (list->heading)
        page_heading(list->page, g_steal_pointer(&list->heading));
    page_block(list->page, BLOCK_ITEM, false)->hang = FACT_COLUMN;
    page_addf(list->page, STYLE_LABEL, "%s:", name);
    page_pad(list->page, FACT_COLUMN);
    page_add(list->page, STYLE_PLAIN, value, -1);
}

static void add_paper_facts(const Dossier *dossier, Page *page)
{
    const Facts *facts = &dossier->review->facts;
    const CatalogEntry *entry = dossier->entry;
    g_autoptr(GString) authors = g_string_new(entry ? entry->authors : nullptr);
    for (guint i = 0; !entry && i < facts->authors->len; i++)
        g_string_append_printf(authors, "%s%s", i ? ", " : "", (char *)facts->authors->pdata[i]);
    FactList list = {page, "About the paper"};
    add_fact(&list, "Authors", authors->str);
    add_fact(&list, "Categories", entry ? entry->categories : "");
    g_autoptr(GString) keywords = g_string_new(nullptr);
    for (int i = 0; i < (int)dossier->review->passages->len; i++) {
        const Passage *passage = review_passage(dossier->review, i);
        if (passage->role == ROLE_KEYWORD && voice_is_signed(dossier, passage->voice))
            g_string_append_printf(keywords, "%s%s", keywords->len ? " · " : "", passage->text);
    }
    add_fact(&list, "Keywords", keywords->str);
}

static void add_machine_facts(const Dossier *dossier, Page *page)
{
    const Review *review = dossier->parts->pdata[0];
    const Facts *facts = &review->facts;
    g_autofree char *novelty =
        isnan(facts->novelty) ? g_strdup("") : g_strdup_printf("%g of 10", facts->novelty);
    g_autofree char *name = *facts->arxiv_id ? dossier_name(dossier) : g_strdup("");
    g_autoptr(GString) created = g_string_new(nullptr);
    if (facts->created != FACTS_NO_TIME)
        facts_append_time(created, facts->created);
    FactList list = {page, "About this machine-written review"};
    add_fact(&list, "Confidence", facts->confidence);
    add_fact(&list, "Novelty", novelty);
    add_fact(&list, "Risk of error", facts->risk);
    add_fact(&list, "Kind", facts->kind);
    for (guint i = 0; i < review->answers->len; i++) {
        const Answer *answer = &g_array_index(review->answers, Answer, i);
        if (review_voice(review, answer->voice)->kind == VOICE_READER)
            add_fact(&list, answer->name, answer->value);
    }
    add_fact(&list, "Paper", name);
    add_fact(&list, "Model", facts->model);
    add_fact(&list, "Written", created->str);
}

void overview_append(const Dossier *dossier, Page *page)
{
    /* In a document, which starts with a title, the comments follow in full. */
    const bool is_document = page->blocks->len > 0;
    card_add_head(dossier, page);
    if (!is_document)
        card_add_objections(dossier, page);
    const Dossier panel = voice_panel(dossier);
    if (*dossier_title(dossier))
        dossier_add_role(&panel, page, ROLE_SUMMARY, SHOW_PARAGRAPH);
    add_skeptic(dossier, page);
    changes_append(dossier, page);
    add_notes(dossier, page, ITEM_DECISION);
    add_notes(dossier, page, ITEM_META_REVIEW);
    add_notes(dossier, page, ITEM_SUBMISSION);
    add_paper_facts(dossier, page);
    if (!voice_is_signed(dossier, 0))
        add_machine_facts(dossier, page);
}
