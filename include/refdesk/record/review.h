/* One review or note, read in full. Its passages are the only definition of "the review's prose":
 * the reader, the word index and the mentions are all made from them. */
#pragma once

#include "refdesk/input/tape.h"
#include "refdesk/record/facts.h"

constexpr int REVIEW_COMMENT_LIMIT = 20000;

typedef enum {
    ROLE_SUMMARY,
    ROLE_LEAD,
    ROLE_SKEPTIC_HEADLINE,
    ROLE_ATTACK,
    ROLE_TEST,
    ROLE_RATIONALE,
    ROLE_REFEREE_SUMMARY,
    ROLE_SIGNIFICANCE,
    ROLE_LOCATOR, /* a comment's label or title */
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
    ROLE_SECTION,   /* a referee's prose under the source's own heading */
    ROLE_QUOTE,     /* the paper's words, in a comment */
    ROLE_RESPONSE,  /* by the real authors, or in the discussion */
    ROLE_META_REVIEW,
    ROLE_ABSTRACT,
    ROLE_OTHER, /* a member that this program does not know */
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

typedef enum : uint8_t {
    VOICE_READER,
    VOICE_SKEPTIC,
    VOICE_REFEREE,
    VOICE_EDITOR,
    VOICE_SIMULATED_AUTHOR,
    VOICE_CLAIMS,
    VOICE_AUTHORS,
    VOICE_CHAIR,
    VOICE_PUBLIC,
} VoiceKind;

/* Someone who speaks in a review. A string is "" where the source has nothing. */
typedef struct {
    VoiceKind kind;
    const char *name;       /* "skeptic", "Reviewer YbMr" */
    const char *heading;    /* "Referee's report" */
    const char *author;     /* the model, or the signature */
    const char *position;   /* a label: REJECT, major_revision, decline */
    const char *rating;     /* in the reviewer's own words */
    const char *confidence; /* a label */
    const char *id;         /* of its note */
    const char *replyto;    /* the id of the note that it answers */
    const char *path;       /* with which the paths of its passages start */
    int64_t created;        /* as in Facts, or 0 */
    bool markdown;          /* its passages are */
    bool confidential;      /* all that it says */
} Voice;

/* Voices and passages are named by their index, -1 for none. */
typedef struct {
    Role role;
    int item; /* index into comments or citations for their roles, else -1 */
    int voice;
    bool markdown;
    const char *path;    /* in the record, as "report.comments[0].text" */
    const char *heading; /* the source's own, or nullptr */
    const char *text;    /* clean, trimmed, never empty */
    size_t length;
} Passage;

/* A voice's short value: "would cite", "no". */
typedef struct {
    int voice;
    const char *name;
    const char *value;
} Answer;

typedef struct {
    bool major;
    int number; /* from 1, within major or minor */
    int voice;
    int locator;
    int body;
    int quote;
    const char *marker; /* the reviewer's own "W2" or "3", or nullptr */
} Comment;

typedef struct {
    const char *marker;   /* "[23]", or nullptr */
    const char *arxiv_id; /* or nullptr */
    int title;
    int reason;
} Citation;

/* Confidential text. */
typedef struct {
    int voice;
    const char *heading;
    const char *text;
} Remark;

/* Owns all that it points to. What is confidential is never a fact, a passage or an answer. */
typedef struct {
    Facts facts;
    GArray *voices;         /* Voice */
    GArray *passages;       /* Passage; text that the record repeats stands once */
    GArray *answers;        /* Answer */
    GArray *comments;       /* Comment: major, then minor */
    GArray *citations;      /* Citation */
    GArray *confidential;   /* Remark */
    const char *paper_text; /* Markdown that the record holds of the paper, or nullptr */
    TapeNode *top;          /* its record, less the other reviews in that */
    GBytes *source;         /* which `top` points into */
    GStringChunk *strings;
} Review;

void review_free(Review *review);

const RoleInfo *role_info(Role role);

/* nullptr for -1; and for a comment, for any index that has none. */
const Voice *review_voice(const Review *review, int index);
const Passage *review_passage(const Review *review, int index);
const Comment *review_comment(const Review *review, int index);
/* The first of a kind, or nullptr. */
const Voice *review_find_voice(const Review *review, VoiceKind kind);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Review, review_free)
