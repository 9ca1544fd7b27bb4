#include "export_cards.h"

#include "private.h"
#include "refdesk/desk/papers.h"

#include <string.h>

static char *text_of(Desk *desk, Row row, const char *name, const char *otherwise)
{
    Field field = 0;
    return g_strdup(field_find(name, &field) ? table_text(desk->table, row, field) : otherwise);
}

PaperCard desk_card(Desk *desk, Row row)
{
    PaperCard card = {.key = g_strdup(table_paper_key(desk->table, row)),
                      .title = text_of(desk, row, "title", ""),
                      .authors = desk_field_items(desk, row, FIELD_AUTHOR),
                      .category = text_of(desk, row, "category", ""),
                      .venue = text_of(desk, row, "venue", ""),
                      .format = text_of(desk, row, "format", "pith"),
                      .summary = text_of(desk, row, "summary", ""),
                      .marks = desk_paper_marks(desk, row)};
    card.category[strcspn(card.category, "\n")] = '\0';
    if (!desk_arxiv_id(desk, row, &card.arxiv))
        card.arxiv = (ArxivId){};
    return card;
}
