#include "export_cards.h"

#include "private.h"
#include "refdesk/desk/papers.h"

#include <string.h>

static char *text_of(Desk *desk, Row row, Field field)
{
    return g_strdup(table_text(desk->table, row, field));
}

PaperCard desk_card(Desk *desk, Row row)
{
    PaperCard card = {.row = row,
                      .key = g_strdup(table_paper_key(desk->table, row)),
                      .title = text_of(desk, row, FIELD_TITLE),
                      .authors = desk_field_items(desk, row, FIELD_AUTHOR),
                      .category = text_of(desk, row, FIELD_CATEGORY),
                      .venue = text_of(desk, row, FIELD_VENUE),
                      .format = text_of(desk, row, FIELD_FORMAT),
                      .summary = text_of(desk, row, FIELD_SUMMARY),
                      .marks = desk_paper_marks(desk, row)};
    card.category[strcspn(card.category, "\n")] = '\0';
    if (!desk_arxiv_id(desk, row, &card.arxiv))
        card.arxiv = (ArxivId){};
    return card;
}
