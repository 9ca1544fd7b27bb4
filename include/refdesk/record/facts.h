/* The short, comparable facts of a review, the same however the file spelt them. */
#pragma once

#include "refdesk/base/json.h"

#include <stdint.h>

#define FACTS_NO_TIME INT64_MIN

/* Strings are clean single lines, and "" where the record has none. Verdicts and confidence are
 * spelt CONDITIONAL, other labels major_revision. */
typedef struct {
    char *id;
    char *arxiv_id; /* without a version */
    char *verdict;
    char *confidence;
    char *risk;
    char *recommendation;
    char *skeptic;   /* the skeptic's verdict; UNCHANGED is given as the reader's */
    char *agreement; /* of the skeptic with the reader */
    char *kind;
    char *model;
    char *summary;
    GPtrArray *keywords;
    double novelty;  /* NAN where unknown */
    int64_t created; /* microseconds since 1970, or FACTS_NO_TIME */
    int version;     /* of the paper; this and the counts are -1 where unknown */
    int majors;
    int minors;
    GString *storage; /* holds the strings */
} Facts;

typedef enum {
    DISPUTE_SKEPTIC_VERDICT = 1 << 0,
    DISPUTE_SKEPTIC_DISAGREES = 1 << 1,
    DISPUTE_REFEREE = 1 << 2, /* the recommendation lies on the other side of the verdict */
} Dispute;

/* `record` has been through record_unpack. */
void facts_read(Facts *facts, json_object *record);
void facts_clear(Facts *facts);

/* A set of Dispute flags. */
unsigned facts_disputes(const Facts *facts);

/* What marks belong to: the arXiv id, else the record id; "" where there is neither. */
const char *facts_paper_key(const Facts *facts);

/* Appends a time as 2026-08-11T20:25:50Z. */
void facts_append_time(GString *out, int64_t time);

/* Reads an ISO 8601 date or time, UTC unless it says otherwise; else FACTS_NO_TIME. */
int64_t facts_parse_time(const char *text);
