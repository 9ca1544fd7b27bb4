/* Which of a paper's pictures are made, and in what order. */
#pragma once

#include "paper_view.h"

/* Appends a PictureOrder for each that is in sight, beginning with the spot's. */
void pictures_in_sight(const PaperView *shown, GArray *orders);
/* The same for those that scrolling or turning the page would bring in. */
void pictures_nearby(const PaperView *shown, GArray *orders);
/* The same for those that a jump to the spot would show. `room` lacks only the clipping. */
void pictures_at(const Paper *paper, const PaperSpot *spot, bool is_printed, PictureOrder room,
                 GArray *orders);

/* The fewest columns in which what stands at the spot can be read, as a picture or as text. */
int pictures_columns_for(const Paper *paper, const PaperSpot *spot, const Graphics *graphics,
                         bool is_printed);
