/* The members that facts come from, as the file spelt them. The full parse and the skimmer both
 * fill this in, so what a spelling means is decided once. */
#pragma once

#include "refdesk/record/facts.h"

typedef enum {
    MEMBER_ID,
    MEMBER_ARXIV_ID,
    MEMBER_VERSION,
    MEMBER_VERDICT,
    MEMBER_CONFIDENCE,
    MEMBER_NOVELTY,
    MEMBER_RISK,
    MEMBER_KIND,
    MEMBER_SUMMARY,
    MEMBER_CREATED,
    MEMBER_MODEL,
    MEMBER_SKEPTIC,
    MEMBER_AGREEMENT,
    MEMBER_RECOMMENDATION,
    MEMBER_MAJORS,
    MEMBER_MINORS,
    MEMBER_KEYWORDS,
    MEMBER_CITATIONS,
    MEMBER_COUNT,
} Member;

typedef struct {
    const char *block; /* nullptr at the top of the record */
    const char *key;
} MemberPath;

#define CITED_TITLE_KEY "cited_title"

/* Borrowed text, with escapes resolved, that need not end in NUL. */
typedef struct {
    const char *bytes; /* nullptr where there is no scalar */
    size_t length;
    bool is_number;
} Spelling;

typedef struct {
    Spelling of[MEMBER_MAJORS];
    int majors; /* -1 where there is no list */
    int minors;
    GArray *keywords; /* Spelling */
    GArray *cited;    /* Spelling: the titles */
} Spellings;

const MemberPath *member_path(Member member);

void spellings_init(Spellings *spellings);
void spellings_reset(Spellings *spellings);
void spellings_clear(Spellings *spellings);
/* Borrows from `record`, which has been through record_unpack. */
void spellings_read(Spellings *spellings, json_object *record);

/* `facts` is all zero, or holds earlier facts, whose memory it uses again. */
void facts_interpret(Facts *facts, const Spellings *spellings);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Spellings, spellings_clear)
