/* An entry's details: the keys of its keywords and cited titles, then its summary and keywords,
 * each ending in NUL. They are most of a segment's bytes and few commands need them all, so they
 * have a checksum of their own, which is tested when they are first used. */
#pragma once

#include "segment.h"

/* Also notes in the entry where they stand and how many keys there are. */
void details_append(GString *details, Entry *entry, const Skim *skim);

/* The start of all the segment's details. Damaged ones are made again from the records. */
const char *details_of(Segment *segment);

const uint64_t *details_keys(Segment *segment, const Entry *entry);
const char *details_summary(Segment *segment, const Entry *entry);
