#pragma once

#include "refdesk/page/page.h"

/* Appends a page as wrapped lines of text, with terminal colours where a theme is given. */
void plain_append_page(GString *out, const Page *page, int width, const Theme *theme);
