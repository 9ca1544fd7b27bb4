/* A page in each markup language. */
#pragma once

#include "refdesk/page/dossier.h"

void markdown_append_page(GString *out, const Page *page);

void html_begin(GString *out);
/* `number` keeps one review's anchors apart from another's. */
void html_append_page(GString *out, const Page *page, const Dossier *dossier, size_t number);
void html_end(GString *out);
