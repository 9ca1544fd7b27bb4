#include "refdesk/page/tabs.h"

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
    if (role <= ROLE_RATIONALE)
        return TAB_OVERVIEW;
    if (role == ROLE_LOCATOR || role == ROLE_COMMENT)
        return TAB_COMMENTS;
    return role <= ROLE_REBUTTAL || role == ROLE_OTHER ? TAB_REPORTS : TAB_CLAIMS;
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
