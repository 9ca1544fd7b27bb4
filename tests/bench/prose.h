/* Seeded nonsense with the statistics of review prose: common words follow Zipf's law, and each
 * record keeps returning to a few rare words of its own. The text needs no further JSON escapes. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct Prose Prose;

Prose *prose_new(void);
void prose_free(Prose *prose);

/* What follows depends only on these two numbers, so a corpus is a prefix of any longer one. */
void prose_start_record(Prose *prose, uint64_t seed, uint64_t number);

/* A random number below `limit`. */
unsigned prose_below(Prose *prose, unsigned limit);

void prose_append_topic(Prose *prose, GString *out);
void prose_append_place(Prose *prose, GString *out);
/* Whole sentences, of about `length` bytes on average. */
void prose_append_text(Prose *prose, GString *out, unsigned length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Prose, prose_free)
