/* One record, parsed in full. Its passages are the only definition of "the review's prose":
 * the reader, the word index and the mentions are all made from them. */
#pragma once

#include "refdesk/record/spelling.h"

enum { REVIEW_COMMENT_LIMIT = 20000, REVIEW_PATH_DEPTH = 3 };

typedef enum {
    ROLE_SUMMARY,
    ROLE_LEAD,
    ROLE_SKEPTIC_HEADLINE,
    ROLE_ATTACK,
    ROLE_TEST,
    ROLE_RATIONALE,
    ROLE_REFEREE_SUMMARY,
    ROLE_SIGNIFICANCE,
    ROLE_LOCATOR, /* a comment's `section` label */
    ROLE_COMMENT,
    ROLE_EDITOR_HEADLINE,
    ROLE_LETTER,
    ROLE_REBUTTAL,
    ROLE_CLAIM_HEADLINE,
    ROLE_CLAIM_SUMMARY,
    ROLE_CORE_CLAIM,
    ROLE_MACHINERY,
    ROLE_ASSUMPTION,
    ROLE_FALSIFIER,
    ROLE_IMPLICATION,
    ROLE_INFERENCE,
    ROLE_CITED_TITLE,
    ROLE_CITED_REASON,
    ROLE_KEYWORD,
    ROLE_SUBJECT_CODE,
    ROLE_PROMOTION, /* feed headlines */
    ROLE_OTHER,     /* a member that this program does not know */
    ROLE_COUNT,
} Role;

/* The parts that a query can narrow a word to. */
typedef enum {
    PART_COMMENTS,
    PART_CRITIQUE,
    PART_LETTER,
    PART_LEAD,
    PART_TITLE,
    PART_REST,
    PART_COUNT
} Part;

typedef struct {
    const char *voice;   /* "skeptic" */
    const char *heading; /* "Test that would settle it" */
    Part part;
    bool cites_places; /* false where "Table 2" could not mean this paper's table */
} RoleInfo;

typedef struct {
    Role role;
    int item;         /* index into comments or citations for their roles, else -1 */
    const char *path; /* "referee_report.major_comments[0].section" */
    const char *text; /* clean, trimmed, never empty */
    size_t length;
} Passage;

/* Passages are named by their index, -1 for none. */
typedef struct {
    bool major;
    int number; /* from 1, within major or minor */
    int locator;
    int body;
} Comment;

/* The record's two citation lists, merged. */
typedef struct {
    const char *marker;   /* "[23]", or nullptr */
    const char *arxiv_id; /* or nullptr */
    int title;
    int reason;
} Citation;

/* Owns all that it points to. Confidential remarks are in `record` but never a passage. */
typedef struct {
    json_object *record;
    Facts facts;
    GArray *passages;  /* Passage; text that the record repeats stands once */
    GArray *comments;  /* Comment: major, then minor */
    GArray *citations; /* Citation */
    GStringChunk *strings;
} Review;

/* Takes the caller's reference to `record`, also on failure, and unpacks it. */
Review *review_new(json_object *record, GError **error);
Review *review_parse(const char *bytes, size_t length, GError **error);
void review_free(Review *review);

const RoleInfo *role_info(Role role);

/* The role of the text under these keys, arrays aside. ROLE_COUNT where it is not prose, and where
 * the keys alone do not tell. */
Role review_role_at(const Spelling *keys, size_t depth);

/* nullptr for -1. */
const Passage *review_passage(const Review *review, int index);
const Comment *review_comment(const Review *review, int index);

/* Clean text that the caller frees, or nullptr where there is none. */
char *review_confidential(const Review *review);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Review, review_free)
