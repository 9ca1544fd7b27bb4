/* A review form: an object whose members each venue names in its own way. The names' words tell
 * which is the rating, which holds weaknesses and which is only a short answer. */
#pragma once

#include "refdesk/record/dialect.h"

typedef struct {
    const Dialect *dialect;
    const TapeNode *members;
    const char *body;           /* the key of a whole report with its own headings; or nullptr */
    const char *const *skipped; /* keys that are read elsewhere; or nullptr */
} Form;

/* Sets a review's rating, verdict and confidence. The venue must be set first. */
void form_read_scores(Facts *facts, const Form *form);
/* Sets a field from the member with that key, if there is one that is not confidential. */
void form_read_field(Facts *facts, const Form *form, const char *key, Field field);
/* Sets the decision from the member that is called one, or else from a recommendation. */
void form_read_decision(Facts *facts, const Form *form);
/* Counts a review's comments, and gives it a summary. */
void form_count(Facts *facts, const Form *form);

/* Adds the voice and all that it says. The voice needs only its name and what it answers. */
void form_compose(Composer *composer, const Form *form, Voice voice);

/* Gives a paper the source's name for it, which others may have too, and a digest of its words. */
void form_name_paper(Facts *facts, const char *name, const char *words);
/* Gives an item an id by its paper's key and a name that is unique within the paper. */
void form_name_item(Facts *facts, const char *name);
