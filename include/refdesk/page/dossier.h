/* A paper's reviews with all that pages show beside them. */
#pragma once

#include "refdesk/arxiv/catalog.h"
#include "refdesk/marks/sheet.h"
#include "refdesk/page/prose.h"
#include "refdesk/paper/paper.h"
#include "refdesk/place/mention.h"

typedef struct {
    /* The parts joined: their voices, passages and comments in turn, so that comments run reviewer
     * by reviewer. It has the first part's facts, and is that part where there is no other. */
    Review *review;
    GPtrArray *parts;          /* owned: the reviews (Review), and then their paper's notes */
    guint reviewers;           /* how many of the parts are reviews */
    GArray *targets;           /* owned: see targets_of_review */
    Review *other;             /* owned; another review of the paper to compare with, or nullptr */
    MarkSheet *sheet;          /* owned; nullptr without marks */
    const CatalogEntry *entry; /* these are borrowed, and may be nullptr */
    const Paper *paper;
    const Concordance *concordance;
    bool confidential; /* show the confidential remarks */
    bool offers_folds; /* where they are hidden, say so with a link */
    bool maths;
} Dossier;

/* Takes `parts`, which frees its items and starts with a review. Maths is on and all else off. */
[[nodiscard]] Dossier *dossier_join(GPtrArray *parts);
void dossier_free(Dossier *dossier);

/* The review or note that a voice speaks in. */
const Review *dossier_part_of(const Dossier *dossier, int voice);

/* Leads the reviews into a paper, or with nullptr into none. The targets' indices change. */
void dossier_set_paper(Dossier *dossier, const Concordance *concordance);

/* A target and its mention; nullptr for an index out of range. */
const Target *dossier_target(const Dossier *dossier, int index);
const Mention *dossier_mention(const Dossier *dossier, int index);

/* The index of the first mention in this passage or a later one. */
int dossier_first_mention(const Dossier *dossier, int passage);

/* The paper's marks; nullptr without a store. */
const PaperMarks *dossier_marks(const Dossier *dossier);

/* Those of one weight by a voice, or with -1 by all. */
int dossier_count_comments(const Dossier *dossier, int voice, bool major);

/* The paper's title, or "". */
const char *dossier_title(const Dossier *dossier);
/* "YbMr" for Reviewer YbMr, but "Reviewer 2". */
const char *dossier_voice_name(const Dossier *dossier, int voice);

/* The caller frees these three. "Major 2". */
char *dossier_comment_name(const Comment *comment);
/* The same, but "YbMr Major 2" where there are several reviewers. */
char *dossier_comment_title(const Dossier *dossier, int comment);
/* "arXiv:2412.05717v1", else the paper's title, else its key. */
char *dossier_name(const Dossier *dossier);

/* A passage's text, to be given accents or a limit. */
RichText dossier_rich_text(const Dossier *dossier, int passage, Style style);
/* Adds a passage as page_add_rich does, with its targets' links and signs. */
void dossier_add_passage(const Dossier *dossier, Page *page, int index, Style style);

/* Whether any passage has a role from `first` to `last`. */
bool dossier_has_role(const Dossier *dossier, Role first, Role last);

typedef enum {
    SHOW_HEADLINE, /* strong, and close under what precedes it */
    SHOW_CLOSE,
    SHOW_PARAGRAPH,
    SHOW_HEADED, /* this and the rest stand under the role's heading */
    SHOW_LIST,
    SHOW_RUN_ON,
} Showing;

/* Adds the passages in a role; nothing where there are none. */
void dossier_add_role(const Dossier *dossier, Page *page, Role role, Showing showing);

/* Adds a voice's heading: who speaks, and a reviewer's rating. Takes -1, for nothing. */
void dossier_add_voice(const Dossier *dossier, Page *page, int index);
/* The first of a kind, or -1. */
int dossier_find_voice(const Dossier *dossier, VoiceKind kind);

/* A machine voice's position as a label, in words that need no explaining. */
const char *dossier_position(const Voice *voice);
/* Adds a label such as major_revision in words, coloured by its meaning. */
void dossier_add_label(Page *page, const char *label);

/* Adds the link that shows or hides the confidential remarks. */
void dossier_add_fold(const Dossier *dossier, Page *page);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dossier, dossier_free)
