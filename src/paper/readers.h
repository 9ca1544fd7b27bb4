/* Each reader fills an empty Paper from one format. */
#pragma once

#include "refdesk/paper/paper.h"

Paper *paper_new(void);

/* Cleans the text, and returns the new block's position. */
guint paper_add_block(Paper *paper, PaperBlockKind kind, int page, const char *text);
/* Valid until the next block is added. Its `bold`, once set, belongs to the paper. */
PaperBlock *paper_edit_block(Paper *paper, guint block);
/* Makes one float of the caption and all the blocks added since. Valid until the next one. */
PaperFloat *paper_add_float(Paper *paper, PlaceKind kind, guint caption);
/* The anchor takes its block's page. A long title is cut. */
void paper_add_anchor(Paper *paper, const Place *place, guint block, int level, const char *label,
                      const char *title);
/* Gives the abstract its first words and a supplement its own numbers, and keeps only the first
 * anchor of each place. */
void paper_finish(Paper *paper);

/* Steps over the punctuation and spaces between a label and its title. */
const char *paper_skip_separator(const char *text);
/* The N of a text that starts "arXiv:2412.05717vN [cs.RO]", else 0. */
int paper_stamp_version(const char *text);

[[nodiscard]] bool pdf_read(Paper *paper, const char *path, size_t size, const Stop *stop,
                            GError **error);
/* Reads what `pdftohtml -xml` and `pdfinfo -box` wrote. With a `file`, poppler is asked again about
 * the pages that need it. */
typedef struct PdfFile PdfFile;
[[nodiscard]] bool pdf_read_output(Paper *paper, const char *xml, size_t length, const char *info,
                                   const PdfFile *file, GError **error);
[[nodiscard]] bool html_read(Paper *paper, const char *bytes, size_t length, GError **error);
[[nodiscard]] bool plain_read(Paper *paper, const char *bytes, size_t length, bool markdown,
                              GError **error);

/* An entry is named after the contents of the paper's file, so it cannot go stale. */
char *paper_cache_path(const char *bytes, size_t length);
/* nullptr where the entry is missing or damaged. */
[[nodiscard]] Paper *paper_cache_read(const char *path);
/* A failure costs only time, so it is not reported. */
void paper_cache_write(const char *path, const Paper *paper);
