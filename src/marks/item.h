/* All of the user's work is a set of items, each written on its own and stamped with its time.
 * Removing one leaves it with an empty value, so that a merge can tell removal from absence. */
#pragma once

#include "refdesk/marks/marks.h"

typedef enum {
    ITEM_MARK,
    ITEM_NOTE,
    ITEM_TAG,
    ITEM_READ,
    ITEM_COMMENT,
    ITEM_REPLY,
    ITEM_QUERY,
    ITEM_KIND_COUNT,
} ItemKind;

/* The value of a tag or of "read" while it is set. */
#define ITEM_SET "yes"

/* Strings are borrowed and never nullptr. The paper, kind and name identify it. */
typedef struct {
    const char *paper; /* "" for a saved query */
    ItemKind kind;
    const char *name; /* of the tag, comment or query; otherwise "" */
    const char *value;
    int64_t changed;
    /* Only for a mark. Undo is a change, but brings back the earlier decision's time. */
    int64_t decided;
    JudgedReview judged;
} Item;

const char *item_kind_name(ItemKind kind);
bool item_kind_find(const char *name, ItemKind *kind);

/* An item with no value, time or review. */
Item item_blank(const char *paper, ItemKind kind, const char *name);
Item item_from_edit(const MarkEdit *edit);

/* The time for a change to `stored`: later than it, even where the clock has gone back. */
int64_t item_time_after(const Item *stored, int64_t now);

/* Refuses an item that the store's format does not allow. */
bool item_check(const Item *item, GError **error);

bool comment_state_find(const char *name, CommentState *state);

/* Copies into `strings`, taking nullptr as "". */
const char *item_keep_text(GStringChunk *strings, const char *text);
JudgedReview item_keep_judged(GStringChunk *strings, const JudgedReview *judged);
