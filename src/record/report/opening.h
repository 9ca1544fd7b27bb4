/* The line at which one writer's part of a file starts: "Reviewer #2:", "--- REVIEW 1 ---",
 * "Report of the second referee", "Rebuttal by Authors". */
#pragma once

#include "line.h"

typedef enum {
    OPENS_LETTER,
    OPENS_REVIEW,
    OPENS_META_REVIEW,
    OPENS_DECISION,
    OPENS_RESPONSE
} OpeningKind;

constexpr size_t OPENING_NAME_SIZE = 80;

typedef struct {
    OpeningKind kind;
    char name[OPENING_NAME_SIZE];    /* "Reviewer 2"; "" where the line gives none */
    char answers[OPENING_NAME_SIZE]; /* the name of the reviewer that a response is to; or "" */
    TextRange rest;                  /* text that follows on the same line */
    TextRange scores;                /* within the brackets of "Reviewer 1 (rating 6)" */
    bool set_off;                    /* by rules or as a heading */
    bool stands_alone;               /* between blank lines, and is no sentence */
    bool confidential;
} Opening;

bool opening_read(ReportText text, const ReportLine *previous, const ReportLine *line,
                  Opening *opening);
