/* A report that came as text is keyed by its words, so editing its file can change its key. An
 * Edition is a sample of those words, by which the edited report is known again. */
#pragma once

#include <glib.h>
#include <stdint.h>

constexpr size_t EDITION_SAMPLES = 64;

/* It holds only hashes, and is stored as it is. */
typedef struct {
    uint64_t title;                    /* 0 for none */
    uint64_t samples[EDITION_SAMPLES]; /* of runs of words; 0 after the last */
} Edition;

/* The format that such reports have, with which their keys start. */
extern const char *const edition_format;
bool edition_is_key(const char *key);

/* The papers of one file as it reads now. */
typedef struct Editions Editions;

/* It has no papers where the file is not a report. */
[[nodiscard]] Editions *editions_read(const char *path);
void editions_free(Editions *editions);

/* nullptr where it has no paper with this key. */
const Edition *editions_find(const Editions *editions, const char *key);
/* The key of the paper that `former` has become, or nullptr. */
const char *editions_find_successor(const Editions *editions, const Edition *former);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Editions, editions_free)
