/* Tells the splitter which objects are records, and reads their facts. */
#pragma once

#include "refdesk/input/splitter.h"
#include "refdesk/record/record.h"

typedef struct Skimmer Skimmer;

Skimmer *skimmer_new(void);
void skimmer_free(Skimmer *skimmer);

Judge skimmer_judge(Skimmer *skimmer);
/* As `is_hurried` in Facts. */
void skimmer_hurry(Skimmer *skimmer, bool is_hurried);
/* Forgets what stood before the next record. */
void skimmer_restart(Skimmer *skimmer);

/* Borrowed until the skimmer's next call. */
typedef struct {
    const char *cause; /* nullptr where all is well */
    size_t offset;     /* in the record */
    bool failure;      /* it is more than a notice */
} Complaint;

/* Takes up the record that was judged last, and returns how many items it has. */
size_t skimmer_open(Skimmer *skimmer, Complaint *complaint);
/* nullptr for an item that is refused, or is nothing. Borrowed until the next call. */
const Facts *skimmer_read(Skimmer *skimmer, size_t item, Complaint *complaint);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Skimmer, skimmer_free)
