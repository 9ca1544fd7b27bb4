/* All work is a log of changes. Each gives a value to one item: a screener's decision on a paper,
 * their note on it, one of their tags. A removal is a change to the empty value. */
#pragma once

#include "refdesk/marks/request.h"

/* The numbers are written to disk. */
typedef enum : uint8_t {
    CHANGE_MARK,
    CHANGE_NOTE,
    CHANGE_TAG,
    CHANGE_READ,
    CHANGE_COMMENT,
    CHANGE_REPLY,
    CHANGE_QUERY,
    CHANGE_FINAL, /* the one item that a paper's screeners share */
    CHANGE_UNBLIND,
    CHANGE_KIND_COUNT,
} ChangeKind;

typedef struct {
    const char *name;
    const char *const *values; /* those allowed beside ""; nullptr for any text */
    bool is_named;
    bool is_prose;   /* edits that did not see each other are both kept */
    bool is_answer;  /* it is about a comment */
    bool is_private; /* it belongs to no paper, and is not synced */
} ItemTraits;

/* Strings are borrowed and never nullptr. The screener, paper, kind and name identify the item. */
typedef struct {
    const char *screener;
    const char *paper;
    const char *name; /* of the tag, comment or query; otherwise "" */
    const char *value;
    int64_t changed;
    /* For prose: the times of the changes that its writer saw and replaced, parted by spaces. */
    const char *replaces;
    /* For a mark. Undo is a change, but brings back the earlier decision's time. */
    int64_t decided;
    JudgedReview judged;
    CommentWords about;
    ChangeKind kind;

    /* The rest is local to one store. */
    bool withdrawn;
    bool says_nothing_of_others; /* it is being restored from a line that has no ancestry */
    int64_t step;
} Change;

const ItemTraits *item_traits(ChangeKind kind);
[[nodiscard]] bool change_kind_find(const char *name, ChangeKind *kind);

/* A change with no value, time or review. */
Change change_blank(const char *screener, const char *paper, ChangeKind kind, const char *name);
Change change_from_edit(const char *screener, const char *paper, const MarkEdit *edit);
/* A copy whose texts are in `strings`, save the paper's key. It takes nullptr as "". */
Change change_keep(GStringChunk *strings, const Change *change);

/* Refuses a change that the format does not allow. */
[[nodiscard]] bool change_check(const Change *change, GError **error);
[[nodiscard]] bool screener_check(const char *name, GError **error);

/* Within one paper: orders items, and then an item's changes. 0 for the same item or change. */
int change_compare_items(const Change *a, const Change *b);
int change_compare(const void *first, const void *second);

/* Appends `keep` or `tag "x"`. */
void change_describe(const Change *change, GString *out);

[[nodiscard]] bool comment_state_find(const char *name, CommentState *state);

/* These copy into `strings`, taking nullptr as "". */
const char *keep_text(GStringChunk *strings, const char *text);
JudgedReview keep_judged(GStringChunk *strings, const JudgedReview *judged);
CommentWords keep_wording(GStringChunk *strings, const CommentWords *wording);
