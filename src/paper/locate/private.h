/* locate.c finds a place by its number, and leaves the other kinds to the files declared here. */
#pragma once

#include "refdesk/paper/locate.h"

#include <string.h>

constexpr guint NO_BLOCK = G_MAXUINT;

static inline const PaperAnchor *anchor_at(const Paper *paper, guint position)
{
    return &g_array_index(paper->anchors, PaperAnchor, position);
}

/* The anchor with this very number, or nullptr. */
const PaperAnchor *locate_exactly(const Paper *paper, const Place *place);
/* The heading, else the run-in heading, that answers to a PLACE_NAME; or nullptr. */
const PaperAnchor *locate_name(const Paper *paper, const Place *place);
PaperSpot locate_page(const Paper *paper, const Place *place);
/* These give NO_BLOCK for none. */
guint locate_proof(const Paper *paper, const Place *statement);
guint locate_citation(const Paper *paper, const Place *place);
