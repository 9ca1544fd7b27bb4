/* What the paper pane is asked to show. It names things in a way that outlasts the reading of the
 * paper, which makes the dossier's targets anew. */
#pragma once

#include "refdesk/page/dossier.h"
#include "refdesk/paper/match/targets.h"

typedef enum { AIM_CLOSED, AIM_PAPER, AIM_PASSAGES } AimMode;

/* Without the paper, the pane shows passages in either mode. Numbers count from 1, and 0 is none.
 * An aim with nothing but a mode is the paper's start. */
typedef struct {
    AimMode mode;
    bool printed; /* as whole pages */
    Place place;
    guint anchor; /* to choose among headings of the same words */
    guint block;
    int comment; /* whose best target is meant */
    bool has_target;
    Target target; /* a copy, whose spot is not to be used */
} Aim;

/* The paper at what a link leads to; AIM_CLOSED for one that leads elsewhere, and for nullptr. */
Aim aim_of_link(const Dossier *dossier, const Link *link);
Aim aim_of_comment(int comment);
bool aim_is_somewhere(const Aim *aim);

/* The dossier's own, or nullptr. */
const Target *aim_target(const Aim *aim, const Dossier *dossier);
/* Its key is empty for an aim that is no place. */
Place aim_place(const Aim *aim, const Dossier *dossier);
/* Neither found nor enclosing where there is no paper. */
PaperSpot aim_spot(const Aim *aim, const Dossier *dossier);
/* As the referee wrote it, where the review has it. The caller frees it. */
[[nodiscard]] char *aim_name(const Aim *aim, const Dossier *dossier);
