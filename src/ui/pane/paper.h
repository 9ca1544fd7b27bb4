/* The pane beside the review: the paper at a place, or the passages that cite that place. */
#pragma once

#include "refdesk/desk/papers.h"
#include "refdesk/page/dossier.h"
#include "ui/widget/keymap.h"
#include "ui/widget/view.h"

typedef enum { AIM_CLOSED, AIM_PAPER, AIM_PASSAGES } AimMode;

/* What the pane is asked to show. Without the paper it shows passages in either mode. */
typedef struct {
    AimMode mode;
    Place place;  /* an empty key for the paper's start */
    guint anchor; /* from 1, to choose among headings of the same words; else 0 */
    int mention;  /* from 1, the one whose wording names the place; else 0 */
} Aim;

/* The paper at what a link of the review leads to. */
Aim aim_of_link(const Link *link);

typedef struct PaperPane PaperPane;

/* Borrows both. */
PaperPane *paper_pane_new(const PaperFile *file, const Keymap *keymap);
void paper_pane_free(PaperPane *pane);

/* Both take effect at the next paper_pane_update. `spot`, unless nullptr, is where the view ends
 * up instead of at the aim. */
void paper_pane_aim(PaperPane *pane, Aim aim, const ViewSpot *spot);
/* After the dossier or the paper has become another, or with `in_place` only their look. */
void paper_pane_forget(PaperPane *pane, bool in_place);

/* Builds what is due. The dossier is borrowed until paper_pane_forget; nullptr closes the pane. */
void paper_pane_update(PaperPane *pane, const Dossier *dossier);
/* Gives the pane its room, title included, and lands on a new aim. */
void paper_pane_place(PaperPane *pane, Rect area, int prose_width);

Aim paper_pane_current_aim(const PaperPane *pane);
bool paper_pane_is_open(const PaperPane *pane);
bool paper_pane_shows_paper(const PaperPane *pane);
View *paper_pane_view(PaperPane *pane);
/* The page of the paper that is on screen, or 0. */
int paper_pane_page(const PaperPane *pane);
const Hint *paper_pane_hints(const PaperPane *pane);

void paper_pane_paint(const PaperPane *pane, Grid *grid, Rect area, bool focused);
