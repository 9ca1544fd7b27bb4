/* What one voice says, for the tabs to arrange. */
#pragma once

#include "refdesk/page/tabs.h"

/* A signed voice is the only one of its review or note, as a person's is. The others belong to a
 * machine's panel, which a dossier has at most one of, as its first part. */
bool voice_is_signed(const Dossier *dossier, int voice);

/* A view of the machine's panel alone, whose voices and passages keep their numbers. */
Dossier voice_panel(const Dossier *dossier);

/* Adds to the current block a rating's first words, and the verdict where they do not tell it. */
void voice_add_rating(const Voice *voice, Page *page);

/* True where a rating says more than those first words. */
bool voice_explains_rating(const char *rating);

/* These add blocks, or nothing. The passages that belong on a tab, under the source's headings. */
void voice_add_sections(const Dossier *dossier, Page *page, int voice, Tab tab);
void voice_add_answers(const Dossier *dossier, Page *page, int voice);
void voice_add_confidential(const Dossier *dossier, Page *page, int voice);

/* Adds "responses 1, referee comment: " for the path "responses[0].referee_comment". */
void voice_add_path(Page *page, const char *path);
