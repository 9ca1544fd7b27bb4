/* Every value that one paper's marks have had, as far as this user may see them. */
#pragma once

#include "refdesk/marks/marks.h"

typedef struct {
    int64_t time; /* microseconds since 1970; 0 where unknown */
    const char *screener;
    const char *kind;  /* as in a dump */
    const char *name;  /* the tag, or the comment's key; else "" */
    const char *value; /* as typed; "" for a removal */
    CommentWords about;
    bool withdrawn; /* it came with a restore that was undone */
} HistoryLine;

typedef struct {
    GArray *lines; /* HistoryLine, oldest first */
    size_t hidden; /* how many more the blind hides */
    GStringChunk *strings;
} History;

void history_free(History *history);
