/* Small papers for tests, and what was made of them. */
#pragma once

#include "refdesk/paper/paper.h"

/* In R 10, it fills a line of the column from 72 to 446. */
#define FULL_LINE                                                                                  \
    "the gauge is read twice a day and each of the readings is then written down in the book by "  \
    "the"
#define HALF_LINE "the gauge is read twice a day and each reading is"

/* Writes a PDF in the standard fonts. Each line of `script` is "FONT SIZE X Y text", where FONT
 * is R, B, I, C (Courier) or D (dingbats) and Y counts points from the top; a form feed starts a
 * page. A line that starts with "/" goes into the page's dictionary, and what follows "@" into its
 * content. `trailer` is added to the trailer's dictionary. */
void write_pdf(const char *path, const char *script, const char *trailer);

Paper *load_paper(const char *path);
Paper *load_script(const char *script);
/* Adds full lines, 12 points apart. */
void script_add_prose(GString *script, int y, int lines);
/* "sec:1@1 fig:2@3": each anchor with its page. */
char *anchors_of(const Paper *paper);
/* A block a line, each after the first letter of its kind: "H Introduction". */
char *text_of(const Paper *paper);
/* Fails the test where the key is not found. */
guint block_at(const Paper *paper, const char *key);
bool box_has_point(PaperBox box, float x, float y);
/* The text of the block at which the key is found, else "". Borrowed. */
const char *text_at(const Paper *paper, const char *key);
/* The message with which the file is refused. */
char *refusal_of(const char *path);
