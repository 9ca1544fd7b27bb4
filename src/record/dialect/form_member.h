/* The members of a form, one by one, as skimming and reading in full both see them. */
#pragma once

#include "form.h"
#include "record/report/prose.h"

constexpr size_t FORM_LABEL_SIZE = 512;

typedef struct {
    const TapeNode *member;
    const TapeNode *value;
    Topic topic;
    uint32_t senses; /* of its name */
    bool is_body;
    bool is_beside_body; /* so it is no part of the report itself */
} FormMember;

/* Moves to the next member that has a value. `each` starts all zero. */
bool form_next(const Form *form, FormMember *each);
/* False where any of it is confidential, and nothing may be taken from it. */
bool form_is_open(const Form *form, const FormMember *each);
/* True for a string or a list of them. */
bool form_is_text(const FormMember *each);

/* Copies a value that is a score, a choice or a few words. False for prose. */
bool form_label(const FormMember *each, char label[static FORM_LABEL_SIZE]);

/* The members that speak for the whole review; `member` is nullptr where there is none. */
typedef struct {
    FormMember rating;
    FormMember choice; /* which says accept or reject in words; often the rating */
    FormMember confidence;
    const char *verdict; /* of the choice; or nullptr */
} FormScores;

FormScores form_scores(const Form *form);

bool form_lists_weaknesses(const Form *form);
/* Splits a member's text. A list of strings is taken as one with a bullet before each. */
void form_split(const FormMember *each, bool lists_weaknesses, GString *text, Prose *prose);
