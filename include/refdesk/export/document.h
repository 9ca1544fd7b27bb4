/* Papers as a document to read or to send. Call begin once, append for each paper, then end. */
#pragma once

#include "refdesk/export/card.h"
#include "refdesk/page/dossier.h"

typedef enum { DOCUMENT_REVIEWS, DOCUMENT_LETTER, DOCUMENT_DIGEST } DocumentKind;
typedef enum { LANGUAGE_MARKDOWN, LANGUAGE_HTML, LANGUAGE_LATEX } Language;

typedef struct {
    DocumentKind kind;
    Language language;
    const PaperCard *cards; /* for a digest, in the order of digest_compare */
    size_t count;
    /* For a digest: the headings before each paper and after the last, or nullptr for none. */
    char **preludes;
} Document;

void document_begin(GString *out, Document *document);
/* `number` is the card's. In HTML, a dossier with a paper brings the pictures of what its comments
 * cite. nullptr stands for a review that could not be read. May run on any thread. */
void document_append(GString *out, const Document *document, size_t number, const Dossier *dossier);
void document_end(GString *out, const Document *document);
void document_clear(Document *document);

/* By their first tag, with untagged papers last. */
int digest_compare(const PaperCard *first, const PaperCard *second);

/* Appends a sentence (char *) for each thing that an author should see to before sending. */
void letter_check(const Dossier *dossier, const PaperCard *card, GPtrArray *notices);
