#include "page/voices/voice.h"

static const struct {
    const char *name;
    void (*append)(const Dossier *dossier, Page *page);
    const char *when_empty;
} tabs[TAB_COUNT] = {
    [TAB_OVERVIEW] = {"Overview", overview_append,
                      "This record has no verdict or summary. Raw shows all that it holds."},
    [TAB_COMMENTS] = {"Comments", comments_append,
                      "This review has no referee comments. Overview has the other voices."},
    [TAB_PLACES] =
        {"Places", places_append,
         "This review cites no place in the paper. Comments has what the referee wrote."},
    [TAB_REPORTS] = {"Reports", reports_append,
                     "This review has no report or letter. Overview has the other voices."},
    [TAB_CLAIMS] = {"Claims", claims_append,
                    "This review lists no claims or citations. Raw shows all that it holds."},
    [TAB_RAW] = {"Raw", raw_append, ""},
};

const char *tab_name(Tab tab)
{
    return tabs[tab].name;
}

Tab tab_of_role(Role role)
{
    if (role <= ROLE_RATIONALE || role == ROLE_META_REVIEW || role == ROLE_ABSTRACT)
        return TAB_OVERVIEW;
    if (role_info(role)->part == PART_COMMENTS)
        return TAB_COMMENTS;
    if (role == ROLE_PROMOTION)
        return TAB_RAW;
    return role >= ROLE_CLAIM_HEADLINE && role <= ROLE_SUBJECT_CODE ? TAB_CLAIMS : TAB_REPORTS;
}

bool tab_has_content(const Dossier *dossier, Tab tab)
{
    const Review *review = dossier->review;
    const bool is_signed = voice_is_signed(dossier, 0);
    if (tab == TAB_PLACES)
        return dossier->targets->len || dossier->paper;
    if (tab == TAB_CLAIMS && is_signed)
        return false;
    bool has = tab == TAB_OVERVIEW || tab == TAB_RAW ||
               (tab == TAB_COMMENTS && critique_index(review) >= 0) ||
               (tab == TAB_REPORTS && (is_signed || review->confidential->len));
    for (int i = 0; !has && i < (int)review->passages->len; i++)
        has = tab_of_role(review_passage(review, i)->role) == tab;
    return has;
}

Page *tab_page(const Dossier *dossier, Tab tab)
{
    Page *page = page_new();
    page->is_menu = tab == TAB_PLACES;
    tabs[tab].append(dossier, page);
    if (page->blocks->len == 0)
        page_paragraph(page, tabs[tab].when_empty);
    return page;
}

Page *tabs_whole_review(const Dossier *dossier, bool with_places)
{
    Page *page = page_new();
    g_autofree char *name = dossier_name(dossier);
    page_block(page, BLOCK_TITLE, true);
    page_add(page, STYLE_HEADING, name, -1);
    overview_append(dossier, page);
    comments_append(dossier, page);
    reports_append(dossier, page);
    claims_append(dossier, page);
    if (with_places && dossier->targets->len) {
        page_heading(page, "Places cited");
        places_append(dossier, page);
    }
    return page;
}
