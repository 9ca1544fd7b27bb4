/* A page on its way into a markup language. */
#pragma once

#include "refdesk/export/document.h"

/* A heading with an indent is a subheading. */
typedef struct {
    Page *page;
    GPtrArray *addresses;   /* what each LINK_CHOICE leads to */
    bool has_tex;           /* its formulae are still TeX, and stay formulae */
    const Dossier *dossier; /* whose links it holds, or nullptr */
    size_t number;          /* keeps one paper's anchors apart from another's */
} Writing;

Writing writing_new(void);
void writing_clear(Writing *writing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Writing, writing_clear)

/* Adds clean text as a link. Takes the address; for nullptr it is plain text. */
void writing_add_link(Writing *writing, const char *text, char *address);
/* Adds links to the paper and to its review, each after a separator unless the block is empty. */
void writing_add_sources(Writing *writing, const PaperCard *card, bool with_id);
/* The address of a paper within the document. The caller frees it. */
char *writing_anchor(size_t number);
/* nullptr unless the run is a link to an address. */
const char *writing_address(const Writing *writing, const PageRun *run);
/* 1 for a title, 2 or 3 for a heading, and 0 for any other block. */
int writing_level(const Block *block);

void writing_append(GString *out, const Writing *writing, Language language);

/* Each appends the blocks from `first` up to `end`. */
void markdown_append_blocks(GString *out, const Writing *writing, guint first, guint end);
void html_append_blocks(GString *out, const Writing *writing, guint first, guint end);
void latex_append_blocks(GString *out, const Writing *writing, guint first, guint end);

void html_begin(GString *out, const char *title);
/* Appends a picture of each float and equation that a comment cites. `crops` keeps them by block,
 * as owned strings. */
void html_append_crops(GString *out, const Dossier *dossier, int comment, GHashTable *crops);
void latex_begin(GString *out);

Writing letter_write(const Dossier *dossier, const PaperCard *card);

/* Appends the counts, and sets the document's preludes. */
void digest_begin(GString *out, Document *document);
Writing digest_write(const Dossier *dossier, const PaperCard *card);
