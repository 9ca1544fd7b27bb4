/* Binds papers into a document, setting several at a time on all cores. */
#pragma once

#include "export_choice.h"
#include "refdesk/export/document.h"

typedef struct Binder Binder;

/* Begins the document, and for a digest puts the choice's rows in its order. Borrows all three.
 * Sentences for the user are appended to `notices`. */
[[nodiscard]] Binder *binder_new(Desk *desk, const ExportRequest *request, ExportChoice *choice,
                                 Document document, GPtrArray *notices, GString *out);
void binder_free(Binder *binder);

/* Takes the next row's review, or nullptr where that cannot be read. */
void binder_add(Binder *binder, Review *review, GString *out);
void binder_end(Binder *binder, GString *out);
