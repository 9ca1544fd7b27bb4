/* What gatherer.c has gathered, for invert.c to turn into a block. */
#pragma once

#include "writer.h"

/* This many zeros follow the tokens, so that a loop may look ahead. */
constexpr size_t TOKENS_AHEAD = 32;

/* The tokens of a passage that an entry's topic is taken from. */
typedef struct {
    uint32_t entry;
    uint32_t start;
    uint32_t end;
    bool is_title;
} TopicRun;

/* Memory that outlasts a segment, since fresh pages would cost a twentieth of the time. */
typedef struct {
    void *bytes;
    size_t size;
} Workspace;

/* At least `size` bytes, whose contents are unknown. What it gave before is gone. */
void *workspace_take(Workspace *workspace, size_t size);

/* Terms are numbered as they are met. Term 0 is "", and parts one passage from the next. */
typedef struct {
    GString *names;
    GArray *name_of; /* uint32_t for each term: where its name starts */
    /* The text: each a term * 2, plus 1 where it is the first in its posting. */
    uint32_t *tokens;
    size_t token_count;
    GArray *ends;       /* uint32_t for each posting: where its tokens end */
    GArray *topic_runs; /* TopicRun, in the order of the entries */
} GatheredWords;

/* Writes the first term of the block. */
void topics_write(const GatheredWords *gathered, WordsWriter *out);
[[nodiscard]] GBytes *gathered_words_invert(const GatheredWords *gathered, Workspace *workspace,
                                            uint64_t content);
