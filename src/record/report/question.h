/* Some systems print each question of their form in full, instructions and all, above its answer:
 * "3. [Weaknesses] Explain why ...", or "*** Weak aspects: What are ...". */
#pragma once

#include "line.h"

/* Starts all zero in each review. */
typedef struct {
    bool is_numbered; /* the review began with the line "Questions" */
    int last_number;
    int candidates;
} QuestionForm;

/* True where the line is such a question. `name` is then the words that head its answer. */
bool question_read(ReportText text, const ReportLine *line, QuestionForm *form, TextRange *name);
