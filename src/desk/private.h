#pragma once

#include "refdesk/desk/desk.h"
#include "refdesk/paper/shelf.h"
#include "refdesk/table/papers.h"

typedef struct MarksJoin MarksJoin;
typedef struct Verifier Verifier;
typedef struct Ranking Ranking;
typedef struct LastVisit LastVisit;
typedef struct EditionKeeper EditionKeeper;

struct Desk {
    DeskOptions options;
    GPtrArray *input_folders;
    Index *index;
    Marks *marks;
    MarksJoin *marked;
    Table *table;
    LastVisit *visit;
    Catalog *catalog; /* nullptr until it is needed */
    ReviewReader reader;
    Verifier *verifier;
    Shelf *shelf;
    char *given_path; /* of the paper whose key has this hash; or nullptr */
    uint64_t given_paper;
    bool is_given_to_only; /* the input has one paper, whose key an edit may change */
    Ranking *ranking;
    EditionKeeper *editions; /* nullptr until it is needed */
};

/* marked.c */
/* The marks, with those under records' ids joined to their papers. */
Marks *desk_marks(Desk *desk);
/* By row. */
const Standing *desk_standings(Desk *desk);
void marked_open(Desk *desk);
void marked_close(Desk *desk);

/* editions.c */
/* For a row that has marks or is about to. It works in the background, and closing waits for it. */
void editions_note(Desk *desk, Row row);
/* Of the marked papers (uint64_t) that the input lacks, joins the edited reports to their marks. */
void editions_join(Desk *desk, const GArray *absent);
/* The keys (char *) under which a paper was marked before it was edited, or nullptr. */
const GPtrArray *editions_formers(Desk *desk, const char *key);
void editions_close(Desk *desk);

/* arrivals.c. Closing a live desk remembers the visit. */
void arrivals_open(Desk *desk);
void arrivals_close(Desk *desk);

/* verify.c. verify_again follows a download, or the choice of a file. */
void verify_open(Desk *desk);
void verify_again(Desk *desk);
void verify_close(Desk *desk);

/* relevance.c */
void relevance_open(Desk *desk);
void relevance_close(Desk *desk);

/* titles.c */
void titles_open(Desk *desk);

/* The settings' saved queries and those kept with the marks. The caller unrefs the table. */
GHashTable *desk_saved_queries(Desk *desk);
