/* Carries out requests, one at a time, on whichever thread. It alone touches the store. */
#pragma once

#include "folder.h"
#include "snapshot.h"
#include "view.h"

struct MarksRequest {
    RequestKind kind;
    char *argument;
    GBytes *dump;
    GArray *edits;  /* MarkEdit */
    GArray *papers; /* EditedPaper */
    GStringChunk *strings;
    Receipt receipt;

    /* What the store holds after it, for a Marks that has been read. */
    bool wants_news;
    bool has_new_strays;
    MarksView *whole;   /* or nullptr */
    GPtrArray *bundles; /* GBytes, where there is no whole view; or nullptr */
    char *problem;      /* why there is no news, or nullptr */
    bool is_outdated;   /* the store has an older format */
};

typedef struct {
    Database *database;
    char *screener;
    Bookmark bookmark;
    GHashTable *strays;   /* a paper's key to the ids (GPtrArray) of its records that have marks */
    SharedFolder *folder; /* of the last sync, or nullptr */
} Clerk;

Clerk clerk_new(const char *path, const char *screener);
void clerk_clear(Clerk *clerk);

void clerk_serve(Clerk *clerk, MarksRequest *request);

/* The caller frees it with the receipt. */
[[nodiscard]] History *history_of(PaperLog *log);
/* Leaves out the lines of all others. */
void history_keep_only(History *history, const char *screener);
