/* Checks every byte of a record and reads its facts, without building a tree. Whatever it passes,
 * json-c accepts and reads the same; anything unusual it hands to json-c. */
#pragma once

#include "refdesk/input/splitter.h"
#include "refdesk/record/spelling.h"

/* In a tree, a value takes up to 800 bytes. */
enum { RECORD_VALUE_LIMIT = 250000 };

typedef struct Skimmer Skimmer;

/* A thorough skimmer parses every record in full. */
Skimmer *skimmer_new(bool thorough);
void skimmer_free(Skimmer *skimmer);

/* A Judge for the splitter, whose data is a Skimmer. */
Object skimmer_judge(void *data, const char *bytes, size_t length);

/* Borrowed until the skimmer's next call, and from the record's bytes. */
typedef struct {
    const Facts *facts; /* nullptr where the record is refused */
    const Spellings *spellings;
    bool literal;          /* each ASCII word of its text stands in its bytes as it is */
    const char *complaint; /* or nullptr */
    size_t complaint_offset;
    bool failure; /* the complaint is more than a notice */
} Skim;

/* Reads the review that was judged last. */
Skim skimmer_read(Skimmer *skimmer, const char *bytes, size_t length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Skimmer, skimmer_free)
