#include "voice.h"

static void add_citations(const Dossier *dossier, Page *page)
{
    const GArray *citations = dossier->review->citations;
    if (citations->len)
        page_heading(page, "Works that it rests on");
    for (guint i = 0; i < citations->len; i++) {
        const Citation *citation = &g_array_index(citations, Citation, i);
        page_block(page, BLOCK_ITEM, false);
        if (citation->marker)
            page_addf(page, STYLE_LABEL, "%s ", citation->marker);
        if (citation->title >= 0) {
            dossier_add_passage(dossier, page, citation->title, STYLE_STRONG);
            page_add(page, STYLE_PLAIN, " ", -1);
        }
        if (citation->arxiv_id)
            page_addf(page, STYLE_LABEL, "arXiv:%s ", citation->arxiv_id);
        if (citation->reason >= 0) {
            page_add(page, STYLE_PLAIN, citation->title >= 0 ? "— " : "", -1);
            dossier_add_passage(dossier, page, citation->reason, STYLE_PLAIN);
        }
    }
}

static void add_claims(const Dossier *dossier, Page *page)
{
    if (dossier_has_role(dossier, ROLE_CLAIM_HEADLINE, ROLE_CLAIM_SUMMARY))
        dossier_add_voice(dossier, page, dossier_find_voice(dossier, VOICE_CLAIMS));
    dossier_add_role(dossier, page, ROLE_CLAIM_HEADLINE, SHOW_HEADLINE);
    dossier_add_role(dossier, page, ROLE_CLAIM_SUMMARY, SHOW_PARAGRAPH);
    for (Role role = ROLE_CORE_CLAIM; role <= ROLE_FALSIFIER; role++)
        dossier_add_role(dossier, page, role, SHOW_HEADED);
    dossier_add_role(dossier, page, ROLE_IMPLICATION, SHOW_LIST);
    dossier_add_role(dossier, page, ROLE_INFERENCE, SHOW_LIST);
    add_citations(dossier, page);
    dossier_add_role(dossier, page, ROLE_KEYWORD, SHOW_RUN_ON);
    dossier_add_role(dossier, page, ROLE_SUBJECT_CODE, SHOW_RUN_ON);
}

void claims_append(const Dossier *dossier, Page *page)
{
    const Dossier panel = voice_panel(dossier);
    if (!voice_is_signed(dossier, 0))
        add_claims(&panel, page);
}
