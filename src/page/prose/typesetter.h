/* Sets the words of one block: formulae, emphasis, escapes and accents. */
#pragma once

#include "refdesk/page/prose.h"

/* Goes through the text once, from its start to its end. */
typedef struct {
    Page *page;
    const RichText *rich;
    GArray *formulae; /* Formula */
    guint next_accent;
    size_t link_start; /* on the page, of the accent that is being set; else SIZE_MAX */
} Typesetter;

void typesetter_add(Typesetter *setter, TextRange range, Style style);
/* The same with no markup. */
void typesetter_add_verbatim(Typesetter *setter, TextRange range, Style style);

/* The first such byte in the range that is in no formula, or else the range's end. */
size_t typesetter_find(const Typesetter *setter, TextRange range, char byte);
