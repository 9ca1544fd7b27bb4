/* A dossier as pages. Each passage stands in full on one tab, the one of its role. */
#pragma once

#include "refdesk/page/dossier.h"

typedef enum {
    TAB_OVERVIEW,
    TAB_COMMENTS,
    TAB_PLACES,
    TAB_REPORTS,
    TAB_CLAIMS,
    TAB_RAW,
    TAB_COUNT
} Tab;

const char *tab_name(Tab tab);
Tab tab_of_role(Role role);

/* False where the tab would only say that it is empty. It builds no page. */
bool tab_has_content(const Dossier *dossier, Tab tab);
/* Never empty: a tab with nothing to show says so. */
Page *tab_page(const Dossier *dossier, Tab tab);

/* The whole review under a title, without Raw, and with Places only if asked. */
Page *tabs_whole_review(const Dossier *dossier, bool with_places);

/* Each appends to a page, and nothing where the review has nothing for it. */
void overview_append(const Dossier *dossier, Page *page);
void comments_append(const Dossier *dossier, Page *page);
void places_append(const Dossier *dossier, Page *page);
void reports_append(const Dossier *dossier, Page *page);
void claims_append(const Dossier *dossier, Page *page);
void raw_append(const Dossier *dossier, Page *page);

/* What moved between the review and `other`, or the review that was judged: in a line, and in full.
 */
void changes_append_brief(const Dossier *dossier, Page *page);
void changes_append(const Dossier *dossier, Page *page);

/* How many different places the review cites. */
guint places_count(const Dossier *dossier);

/* Every passage that cites the place, or what the paper shows to be the same spot. */
Page *places_passages_page(const Dossier *dossier, const Place *place);

/* Every target whose spot is in the paper's blocks [first, end). */
Page *places_block_page(const Dossier *dossier, guint first, guint end);
