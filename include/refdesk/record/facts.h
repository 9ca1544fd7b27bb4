/* The short, comparable facts of a review, the same however the file spelt them. */
#pragma once

#include "refdesk/base/json.h"
#include "refdesk/record/field.h"

constexpr int64_t FACTS_NO_TIME = INT64_MIN;

/* What each slot is in Facts, and what stands there where the record has nothing. */
typedef const char *FactTEXT, *FactID, *FactARXIV_ID, *FactLABEL, *FactNAME; /* "" */
typedef GPtrArray *FactLIST;                                                 /* no strings */
typedef double FactNUMBER;                                                   /* NAN */
typedef int FactVERSION, FactCOUNT;                                          /* -1 */
typedef int64_t FactTIME; /* microseconds since 1970; FACTS_NO_TIME */

/* Only a review is a row. The next four are notes, which belong to the reviews of their paper. */
typedef enum : uint8_t {
    ITEM_REVIEW,
    ITEM_SUBMISSION,
    ITEM_RESPONSE,
    ITEM_META_REVIEW,
    ITEM_DECISION,
    ITEM_NOTHING, /* an empty or repeated item */
} ItemKind;

#define FACTS_MEMBER(constant, member, slot, ...) Fact##slot member;

/* A member for each row of RECORD_FIELDS. Strings are clean single lines. Verdicts and confidence
 * are spelt CONDITIONAL, other labels major_revision; the arXiv id has no version. */
typedef struct {
    RECORD_FIELDS(FACTS_MEMBER)
    ItemKind item_kind;
    bool supersedes;  /* it replaces the older reviews of its paper, as a machine's does */
    bool is_exported; /* by this program, so it is a copy */
    bool is_hurried;  /* set by the caller, and kept by a reset: prose need not be split */
    bool lacks_prose; /* it was not, so the facts that come from its comments are missing */
    struct FactsStore *store;
} Facts;

typedef enum {
    DISPUTE_SKEPTIC_VERDICT = 1 << 0,
    DISPUTE_SKEPTIC_DISAGREES = 1 << 1,
    DISPUTE_REFEREE = 1 << 2, /* the recommendation lies on the other side of the verdict */
} Dispute;

/* Makes every fact missing. `facts` is all zero, or holds earlier ones, whose memory it keeps. */
void facts_reset(Facts *facts);
void facts_clear(Facts *facts);

/* Reads text as the field's slot does; a list gains an item. A negative length means up to the
 * first NUL. False, with nothing changed, where the text gives no value. */
bool facts_set(Facts *facts, Field field, const char *bytes, gssize length);
void facts_set_number(Facts *facts, Field field, double number);

/* Any field of the right type, by its number. A missing number or time is NAN. */
const char *facts_text(const Facts *facts, Field field);
const GPtrArray *facts_list(const Facts *facts, Field field);
double facts_number(const Facts *facts, Field field);

/* True for the fields that `lacks_prose` is about. */
bool facts_field_needs_prose(Field field);

/* A set of Dispute flags. */
unsigned facts_disputes(const Facts *facts);

/* Equal for keywords that differ only in case. */
uint64_t facts_keyword_key(const char *keyword);

/* Appends a time as 2026-08-11T20:25:50Z. */
void facts_append_time(GString *out, int64_t time);

/* Reads an ISO 8601 date or time, UTC unless it says otherwise; else FACTS_NO_TIME. */
int64_t facts_parse_time(const char *text);
/* The same, or digits alone: a date such as 20260811, or an epoch in any unit. */
int64_t facts_read_time(const char *text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Facts, facts_clear)
