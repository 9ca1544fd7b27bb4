/* The text of HTML elements. */
#pragma once

#include "paper/readers.h"
#include "refdesk/base/xml.h"

#include <string.h>

/* What is nested deeper is left out. */
constexpr int HTML_DEPTH_LIMIT = 200;

/* `names` are separated by spaces. */
bool html_is(const xmlNode *node, const char *names);
bool html_has_class(const xmlNode *node, const char *name);
bool html_is_bold(const xmlNode *node);
/* True for scripts, navigation, pictures and the like. */
bool html_is_furniture(const xmlNode *node);
/* The first element with the class at or under `node`, or nullptr. */
const xmlNode *html_find(const xmlNode *node, const char *name);
/* A cell's "rowspan" or "colspan", at least 1. */
int html_span(const xmlNode *cell, const char *name);
/* A table's own rows, as xmlNode; the element itself where it has none. */
GPtrArray *html_rows(const xmlNode *table);

/* Footnotes leave their mark in the text, and are added to `notes` unless that is nullptr. */
void html_append(GString *out, const xmlNode *node, GPtrArray *notes);
/* The same as one clean line, which the caller frees. */
char *html_text(const xmlNode *node, GPtrArray *notes);
/* The table's cells (tabular.h). */
GArray *html_cells(const xmlNode *table, GPtrArray *notes);
void html_append_listing(GString *out, const xmlNode *listing);

/* Fails for a stub, an abstract alone or an error page. */
[[nodiscard]] bool html_check_is_paper(const Paper *paper, const xmlNode *root, GError **error);
/* The cells of the first table in a piece of HTML. */
GArray *html_cells_of_source(const char *source);

typedef struct {
    const xmlNode *node;
    bool is_caption; /* of a numbered float, whose body follows */
} FloatPart;

bool html_is_caption(const xmlNode *node);
/* Each FloatPart of a figure element, with each caption moved before its body. */
GArray *html_float_parts(const xmlNode *figure);
