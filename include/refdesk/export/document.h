/* Whole reviews as documents. Call begin once, append for each review, then end. */
#pragma once

#include "refdesk/page/dossier.h"

typedef enum { DOCUMENT_MARKDOWN, DOCUMENT_HTML, DOCUMENT_RESPONSE } DocumentFormat;

void document_begin(GString *out, DocumentFormat format);
/* `number` counts the reviews from 0. */
void document_append(GString *out, DocumentFormat format, const Dossier *dossier, size_t number);
void document_end(GString *out, DocumentFormat format);
