/* A format of reviews, as data. A *record* is one JSON object that a dialect recognises, and holds
 * one or more *items*: reviews, which are rows, and notes, which belong to their paper's reviews.
 * Skimming an item reads its fields; reading it in full reads its members too.
 *
 * Paths are keys with dots between them, where * is every item or member. Every list ends with
 * nullptr or a row of zeros, and whatever a dialect has no use for is left out. */
#pragma once

#include "refdesk/record/compose.h"

typedef struct {
    const char *path; /* from the item; after a /, from the record's top */
    Field field;      /* the first row that gives it a value counts */
} FieldRule;

typedef struct Dialect {
    const char *name; /* the field `format` */

    /* An object is a record where all the paths of any one sign, which spaces separate, lead to
     * something other than null: "forum content". The first dialect that fits reads it. */
    const char *const *signs;
    /* A key that other data has too. It is a sign where `members` knows most of the object. */
    const char *weak_sign;
    const char *const *items; /* paths from the top, "" for the top itself, which is the default */
    bool nests; /* instead, every object in a record that has one of its signs is an item */
    const char *const *packed; /* keys whose object or list may be written as a JSON string */
    const char *box;           /* to fields and JSON paths, {"value": x} under this key is x */
    /* Keys of the paper's title in an object that stands before its records, or around them. */
    const char *const *outer_titles;

    const FieldRule *fields;
    const MemberRule *members; /* of the item: see compose_members */
    bool markdown;             /* all its prose is */
    bool supersedes;           /* as in Facts */
    bool holds_paper;          /* its reviews have a `paper_text` */
    bool names_by_content;     /* a digest of the record stands in for a missing paper key */

    /* Works out what no path gives, after `fields`. It runs for every item at every scan, when no
     * node is marked as withheld yet: see dialect_withholds. */
    void (*derive)(Facts *facts, const RecordItem *item);
    /* Runs before `members`, for what no table can say. */
    void (*compose)(Composer *composer, const RecordItem *item);
    /* True where the source restricts this member of `holder`, whatever its name says. */
    bool (*restricts)(const TapeNode *holder, const TapeNode *member);
} Dialect;

/* True where a member is confidential by its name, its text or the dialect's `restricts`. */
bool dialect_withholds(const Dialect *dialect, const TapeNode *holder, const TapeNode *member);

/* By its name. */
bool dialect_holds_paper(const char *format);

/* These two are in dialect/list.c. */
extern const Dialect *const dialects[];

/* Appends a file that is not JSON as one record of some dialect, the same whatever the file is
 * called. False where it holds no review; `named` lets plain prose count. A NUL follows `text`. */
[[nodiscard]] bool dialect_convert_text(const char *text, size_t length, bool named, GString *json);
