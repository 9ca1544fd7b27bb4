/* Shared by paper.c, which changes the pane, and paper_paint.c, which only looks at it. */
#pragma once

#include "formulae.h"
#include "paper.h"
#include "paper_view.h"
#include "refdesk/paper/picture/darkroom.h"

constexpr size_t HINTS_AT_MOST = 20;

struct PaperPane {
    const PaperFile *file;
    const Keymap *keymap;
    const Dossier *dossier;
    Paper *paper;       /* the dossier's, held for as long as anything here points into it */
    Formulae *formulae; /* of that paper */
    bool has_line_numbers;
    Waker waker;
    Darkroom *darkroom;
    ViewPictures pictures;

    Aim aim;
    bool is_aimed_anew;
    bool has_spot;
    ViewSpot spot;
    Aim pin; /* AIM_CLOSED for none */

    bool shows_paper;
    bool is_stale;  /* the paper has to be set again */
    bool must_land; /* once it has its room, since that depends on how the lines wrap */
    View notice;    /* at the top, and not scrolled */
    PaperView main;
    PaperView pinned; /* above the pane's title, under one of its own */
    int pinned_lines; /* with that title */
    Hint hints[HINTS_AT_MOST];
};
