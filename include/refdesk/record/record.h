/* One record on a tape, with its dialect and its items. Skimming, reading in full and JSON paths
 * all start from here, so they cannot disagree. */
#pragma once

#include "refdesk/base/json.h"
#include "refdesk/record/dialect.h"

/* The member in which an exported record carries the marks. */
#define RECORD_EXPORT_KEY "refdesk"

/* Each item may cost as much as its whole record. */
constexpr guint RECORD_ITEM_LIMIT = 1000;

/* Starts all zero, and may be used again. */
typedef struct {
    Tape tape;
    const Dialect *dialect;
    GPtrArray *items; /* const TapeNode *, in the order of the text */
    GBytes *text;     /* where the tape points into memory of the record's own */
    GString *scratch;
    bool is_marked; /* confidential_mark has been through it */
} Record;

void record_clear(Record *record);

/* The dialect of an object that has one of its signs, or with `weakly` its weak sign; or nullptr.
 */
const Dialect *record_recognise(const TapeNode *object, bool weakly);
/* The same by signs alone. It also tells whether some dialect would take an id from a member. */
const Dialect *record_identify(const TapeNode *object, bool *is_named);

/* Takes up the object on the tape as a record of that dialect: puts back what is packed into
 * strings, and finds the items. */
[[nodiscard]] bool record_accept(Record *record, const Dialect *dialect, GError **error);

/* The same for a whole record, which is JSON or a report as text. Takes over `text`. */
[[nodiscard]] bool record_load(Record *record, GString *text, GError **error);

RecordItem record_item(const Record *record, size_t number);

/* Has confidential_mark go through it, once. */
void record_mark(Record *record);

/* `facts` is as for facts_reset. Returns a complaint that the caller frees, or nullptr; with
 * ITEM_NOTHING it says why the item is refused. */
char *record_read_facts(const Record *record, size_t number, Facts *facts);

/* Reads an item in full. The review keeps the record's text, or a copy of it. */
Review *record_read_review(Record *record, size_t number);
/* The same passages, sooner: they have no paths, and the review has no source, no confidential
 * remarks and the facts of a hurried reading. */
Review *record_read_passages(Record *record, size_t number);

/* Adds an item's values (const TapeNode *) at the steps of a JSON path, from the item or else from
 * the record's top. Some may be withheld. */
void record_collect(Record *record, size_t number, char *const *steps, GPtrArray *found);
/* The same as a new value: a list where the path has a *, and else the value or nullptr. Its
 * strings are not cleaned. */
json_object *record_path_value(Record *record, size_t number, char *const *steps,
                               bool confidential);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Record, record_clear)
