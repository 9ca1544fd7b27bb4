/* The fields that a record gives. table/field.h goes on with the computed ones. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* A row makes FIELD_X, its FieldInfo, its member of Facts and its column in the index. A dialect's
 * FieldRule says where the value comes from.
 *  X     member of Facts, slot, name, heading, help, and more of FieldInfo */
// clang-format off
#define RECORD_FIELDS(ROW) \
    ROW(ID, id, ID, "id", "Id", "the record's own id") \
    ROW(ARXIV_ID, arxiv_id, ARXIV_ID, "arxiv_id", "Paper", "the paper's arXiv id") \
    ROW(VERSION, version, VERSION, "version", "Ver", "the version of the paper reviewed") \
    ROW(VERDICT, verdict, LABEL, "verdict", "Verdict", "the reader's verdict", \
        SCALE("REJECT", "CONDITIONAL", "ACCEPT"), .info.undecided = "UNVERDICTED") \
    ROW(CONFIDENCE, confidence, LABEL, "confidence", "Conf", "the reader's confidence", \
        SCALE("LOW", "MODERATE", "HIGH"), .info.undecided = "UNKNOWN") \
    ROW(NOVELTY, novelty, NUMBER, "novelty", "Novelty", "the novelty score, 0 to 10") \
    ROW(RISK, risk, LABEL, "risk", "Risk", "the risk that the paper is wrong", \
        SCALE("low", "medium", "high"), .info.undecided = "unknown") \
    ROW(RECOMMENDATION, recommendation, LABEL, "recommendation", "Referee", \
        "the referee's recommendation", \
        SCALE("reject", "major_revision", "minor_revision", "accept"), .info.undecided = "uncertain") \
    ROW(SKEPTIC, skeptic, LABEL, "skeptic", "Skeptic", "the skeptic's verdict", \
        SCALE("REJECT", "CONDITIONAL", "ACCEPT"), .info.undecided = "UNVERDICTED") \
    ROW(KIND, kind, LABEL, "kind", "Kind", "the kind of discovery") \
    ROW(MAJORS, majors, COUNT, "majors", "Major", "the number of major comments") \
    ROW(MINORS, minors, COUNT, "minors", "Minor", "the number of minor comments") \
    ROW(CREATED, created, TIME, "created", "Created", "when the review was made, in UTC") \
    ROW(MODEL, model, NAME, "model", "Model", "the model that was the reader") \
    ROW(KEYWORD, keywords, LIST, "keyword", "Keywords", "the review's keywords") \
    ROW(SUMMARY, summary, TEXT, "summary", "Summary", "the one-line summary") \
    ROW(TITLE, title, TEXT, "title", "Title", "the paper's title", .of_paper = true) \
    ROW(AUTHOR, authors, LIST, "author", "Authors", "the paper's authors", .of_paper = true) \
    ROW(PAPER, paper, ID, "paper", "Paper", "the paper's key: its arXiv id, else its source's") \
    ROW(RATING, rating, NUMBER, "rating", "Rating", "the reviewer's own number") \
    ROW(REVIEWER, reviewer, NAME, "reviewer", "Reviewer", "who wrote the review") \
    ROW(VENUE, venue, NAME, "venue", "Venue", "where the paper was submitted", .of_paper = true) \
    ROW(DECISION, decision, NAME, "decision", "Decision", "the venue's decision", \
        .of_paper = true) \
    ROW(FORMAT, format, NAME, "format", "Format", "the format that the review came in") \
    ROW(AGREEMENT, agreement, LABEL, "agreement", "Agreement", \
        "the skeptic's agreement with the reader", SCALE("disagree", "partial", "agree")) \
    ROW(READING_GROUP, reading_group, LABEL, "reading_group", "Group", \
        "whether the editor would bring it to a reading group", SCALE("no", "maybe", "yes")) \
    ROW(WOULD_CITE, would_cite, LABEL, "would_cite", "Cite", "whether the editor would cite it", \
        SCALE("no", "yes"))
// clang-format on

typedef uint16_t Field;

#define FIELD_CONSTANT(constant, ...) FIELD_##constant,
enum : Field { RECORD_FIELDS(FIELD_CONSTANT) RECORD_FIELD_COUNT };

/* How a field's value is read and kept. */
typedef enum : uint8_t {
    SLOT_TEXT, /* one clean line */
    SLOT_ID,
    SLOT_ARXIV_ID,
    SLOT_LABEL, /* one of a few words, however it is spelt */
    SLOT_NAME,  /* a label that keeps its spelling */
    SLOT_LIST,
    SLOT_NUMBER,
    SLOT_VERSION,
    SLOT_COUNT, /* of the comments in a list */
    SLOT_TIME,
} FieldSlot;

typedef enum {
    TYPE_ID,
    TYPE_LABEL,
    TYPE_NUMBER,
    TYPE_TIME,
    TYPE_TEXT,
    TYPE_LIST,
    TYPE_FLAG,
    TYPE_ANY
} FieldType;

typedef struct {
    const char *name;    /* "confidence" */
    const char *heading; /* "Conf" */
    const char *help;
    FieldType type;
    const char *const *scale; /* lowest first, ending with nullptr; or nullptr */
    const char *undecided;    /* the usual label off the scale, or nullptr */
} FieldInfo;

const FieldInfo *record_field_info(Field field);

#define FIELD_SLOT(constant, member, slot, ...) SLOT_##slot,
static inline FieldSlot record_field_slot(Field field)
{
    static const FieldSlot slots[] = {RECORD_FIELDS(FIELD_SLOT)};
    return slots[field];
}

/* True where a review that lacks it takes it from its paper's submission or decision. */
bool record_field_is_of_paper(Field field);

/* A label's position on the field's scale, or -1 where it is off the scale. */
int scale_rank(const FieldInfo *info, const char *label);

/* Appends a label in the field's own spelling: " Major Revision" is major_revision.
 * A negative length means up to the first NUL. */
void label_append(GString *out, const FieldInfo *info, const char *bytes, gssize length);
