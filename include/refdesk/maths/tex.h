/* Writes LaTeX that pdflatex compiles and that can do nothing but typeset. Its braces balance even
 * as BibTeX counts them, and it needs no package once its stand-ins have been defined. */
#pragma once

#include <glib.h>

/* All three take clean text. In prose, formulae stay formulae and \"o stays a letter. */
void tex_append_text(GString *out, const char *text, size_t length);
void tex_append_prose(GString *out, const char *text, size_t length);
/* Without dollar signs. What is broken is mended, and an unknown macro is spelt out. */
void tex_append_formula(GString *out, const char *source, size_t length);

/* Appends a line for each macro or character in `tex` that a document may lack, which defines it
 * if so. `defined` is a set of owned strings that keeps a line from being written twice. */
void tex_append_stand_ins(GString *out, const char *tex, GHashTable *defined);
