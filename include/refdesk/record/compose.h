/* What a dialect builds a Review with. All text is copied, cleaned and trimmed, and empty text adds
 * nothing. Nor do withheld nodes: they reach the review's remarks by themselves. A negative length
 * means up to the first NUL. */
#pragma once

#include "refdesk/record/review.h"

typedef struct Composer Composer;

typedef struct {
    const TapeNode *top; /* the record */
    const TapeNode *node;
    int number; /* from 0, among the record's items */
} RecordItem;

typedef enum : uint8_t {
    MEMBER_PROSE,  /* a passage in `role` for each scalar in it, under the heading `name` */
    MEMBER_KNOWN,  /* a field, or read elsewhere */
    MEMBER_ANSWER, /* a short value of the voice, called `name` */
    MEMBER_AUTHOR, /* who or what the voice is */
    MEMBER_VOICE,  /* `voice` speaks: an object that `inside` reads, or else prose in `role` */
    MEMBER_MAJORS, /* comments: objects that `inside` reads, or strings */
    MEMBER_MINORS,
} MemberUse;

/* A list of these ends with a row of zeros. */
typedef struct MemberRule {
    const char *key;
    MemberUse use;
    Role role;
    const char *name;
    const struct MemberRule *inside;
    const Voice *voice;
    void (*read)(Composer *composer, const TapeNode *value); /* instead of `use` */
} MemberRule;

/* Reads the known members in the table's order, then the others, bookkeeping aside, as ROLE_OTHER.
 */
void compose_members(Composer *composer, const TapeNode *object, const MemberRule *rules);
/* A passage for each scalar in a value of any shape. `heading` may be nullptr. */
void compose_value(Composer *composer, const TapeNode *value, Role role, const char *heading);
/* Returns the passage, or -1. */
int compose_passage(Composer *composer, Role role, const char *heading, const char *text,
                    gssize length);
/* The same for a scalar. */
int compose_scalar(Composer *composer, const TapeNode *value, Role role, const char *heading);

/* Visits a list's items, or a lone value as a list of one. */
void compose_each(Composer *composer, const TapeNode *list,
                  void (*visit)(Composer *composer, const TapeNode *item));
/* Adds a member's key to the path of the passages that follow. Leaving takes what entering gave. */
size_t compose_enter(Composer *composer, const TapeNode *member);
void compose_leave(Composer *composer, size_t outside);

/* What follows is spoken by a copy of this voice, in which nullptr has become "". */
void compose_voice(Composer *composer, const Voice *voice);
/* The one that speaks, to change; valid until the next. Its strings come from compose_keep. */
Voice *compose_speaker(Composer *composer);
void compose_answer(Composer *composer, const char *name, const char *value);
/* Confidential text that no node stands for. */
void compose_remark(Composer *composer, const char *heading, const char *text);

/* The passages between these two are one comment: ROLE_COMMENT, and perhaps ROLE_LOCATOR and
 * ROLE_QUOTE. Major and minor ones may come in any order. */
void compose_comment_begin(Composer *composer, bool major);
void compose_comment_end(Composer *composer);

/* The review so far, with its facts; for citations and `paper_text`. */
Review *compose_review(Composer *composer);
/* A clean, trimmed copy that lasts as long as the review. */
const char *compose_keep(Composer *composer, const char *text, gssize length);
/* The same of a scalar; "" for any other node, and for one that is withheld. */
const char *compose_keep_scalar(Composer *composer, const TapeNode *value);
