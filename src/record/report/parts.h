/* A file of reports, divided among its writers and its papers. */
#pragma once

#include "opening.h"
#include "question.h"

#include <stdint.h>

constexpr size_t LONGEST_TITLE = 250;

typedef struct {
    Opening opening;
    GString *text;
    GString *confidential;
    GString *questions; /* the form's own words */
    guint paper;
    uint64_t id;
} ReportPart;

typedef struct {
    char *title; /* or nullptr */
    uint64_t key;
    size_t letters; /* that the key has taken in */
} ReportedPaper;

typedef struct {
    ReportText text;
    GArray *parts;
    GArray *papers;
    guint current;
    QuestionForm form;
    GString *out;              /* one of the current part's two texts */
    bool in_head;              /* the current part has had only fields so far */
    bool for_editor;           /* the reviewers that follow write to the editor alone */
    bool awaits_remarks;       /* the last line was a confidential heading */
    bool has_questions_to_all; /* in the letter, with rows of stars between them */
    bool is_other;             /* it shows signs of being a paper, a manual or an author's letter */
} Report;

static inline ReportPart *part_at(const Report *report, guint index)
{
    return &g_array_index(report->parts, ReportPart, index);
}

static inline ReportedPaper *paper_at(const Report *report, guint index)
{
    return &g_array_index(report->papers, ReportedPaper, index);
}

/* Fills a report that has only its text. Its first part is the letter, which may be empty. */
void parts_read(Report *report);
void report_clear(Report *report);

bool part_is_empty(const ReportPart *part);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Report, report_clear)
