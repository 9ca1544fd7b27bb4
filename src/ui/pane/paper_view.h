/* A view of a paper, reflowed or as printed, that lands on a spot and knows where the reader is. */
#pragma once

#include "refdesk/page/paper_page.h"
#include "ui/widget/view.h"

typedef struct {
    View view;
    const Paper *paper; /* nullptr where the view shows anything else */
    bool is_printed;
    GArray *seams;
    PaperSpot spot; /* where it last landed */
    size_t landing; /* the view's top and top_row then */
    int landing_row;
} PaperView;

/* Each of these three replaces what is shown. The first takes the page, which may be nullptr. */
void paper_view_show_other(PaperView *shown, Page *page);
void paper_view_reflow(PaperView *shown, const Dossier *dossier, const PaperLook *look);
void paper_view_print(PaperView *shown, const Paper *paper, const PaperSpot *spot);

/* Marks the spot, and scrolls so that its top is in view. One that is nowhere is the start. */
void paper_view_land(PaperView *shown, const PaperSpot *spot);
/* False once the reader has scrolled. */
bool paper_view_is_at_landing(const PaperView *shown);
/* Whether the spot is in sight, or for printed pages its page. */
bool paper_view_shows_spot(const PaperView *shown);
/* What the reader is looking at: the spot while that is in sight, else the top. */
PaperSpot paper_view_reading(const PaperView *shown);
/* Scrolls to the top of a printed page. */
void paper_view_go_to_page(PaperView *shown, int page);
