/* The pane beside the review: the paper at a place, or the passages that cite that place. */
#pragma once

#include "aim.h"
#include "refdesk/desk/papers.h"
#include "ui/widget/keymap.h"
#include "ui/widget/view.h"

typedef struct PaperPane PaperPane;

/* Borrows the file and the keymap. The waker tells of finished pictures. */
PaperPane *paper_pane_new(const PaperFile *file, const Keymap *keymap, Waker waker);
void paper_pane_free(PaperPane *pane);

typedef enum { ANOTHER_LOOK, ANOTHER_PAPER, ANOTHER_REVIEW } PaperChange;

/* These five take effect at the next paper_pane_update. `spot`, unless nullptr, is where the view
 * ends up instead of at the aim. Without one, printed pages stay printed. */
void paper_pane_aim(PaperPane *pane, Aim aim, const ViewSpot *spot);
void paper_pane_forget(PaperPane *pane, PaperChange change);
void paper_pane_set_graphics(PaperPane *pane, const Graphics *graphics);
void paper_pane_toggle_printed(PaperPane *pane);
/* Keeps what is being read in sight above whatever comes next. True where it now does. */
bool paper_pane_toggle_pin(PaperPane *pane);

/* Settles what is to be shown. The dossier is borrowed until paper_pane_forget; nullptr closes the
 * pane. */
void paper_pane_update(PaperPane *pane, const Dossier *dossier);
/* The width at which the pane could show all of what an aim leads to. */
int paper_pane_columns_for(const PaperPane *pane, const Aim *aim);
/* Gives the pane its room, title included, builds what is due, and lands on a new aim. */
void paper_pane_place(PaperPane *pane, Rect area, int prose_width);
/* Has the pictures in sight made, and then those for an aim that may come next in that area. */
void paper_pane_prepare(PaperPane *pane, const Aim *next, Rect area);
bool paper_pane_is_busy(const PaperPane *pane);

void paper_pane_turn_page(PaperPane *pane, int direction);

Aim paper_pane_current_aim(const PaperPane *pane);
/* What is being read, by the nearest place at or above it, which holds in another file too. */
Aim paper_pane_aim_in_view(const PaperPane *pane);
bool paper_pane_is_open(const PaperPane *pane);
bool paper_pane_shows_paper(const PaperPane *pane);
bool paper_pane_has_pictures(const PaperPane *pane);
View *paper_pane_view(PaperPane *pane);
/* The page of the paper that is on screen, or 0. */
int paper_pane_page(const PaperPane *pane);
/* The highlighted words, else the paragraph, float or equation that is being read; nullptr where no
 * paper is shown. The caller frees it. `page_label` gets the page's printed number, or "". */
[[nodiscard]] char *paper_pane_passage(const PaperPane *pane,
                                       char page_label[static PAPER_LABEL_SIZE]);
const Hint *paper_pane_hints(PaperPane *pane);

void paper_pane_paint(const PaperPane *pane, Grid *grid, Rect area, bool focused);
