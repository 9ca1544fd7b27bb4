/* Small papers for tests, and what was made of them. */
#pragma once

#include "refdesk/paper/paper.h"

/* Writes a PDF in the standard fonts. Each line of `script` is "FONT SIZE X Y text", where FONT
 * is R, B, I or D (dingbats) and Y counts points from the top; a form feed starts a page. `trailer`
 * is added to the trailer's dictionary. */
void write_pdf(const char *path, const char *script, const char *trailer);

Paper *load_paper(const char *path);
/* "sec:1@1 fig:2@3": each anchor with its page. */
char *anchors_of(const Paper *paper);
/* A block a line, each after the first letter of its kind: "H Introduction". */
char *text_of(const Paper *paper);
/* The text of the block at which the key is found, else "". Borrowed. */
const char *text_at(const Paper *paper, const char *key);
/* The message with which the file is refused. */
char *refusal_of(const char *path);
