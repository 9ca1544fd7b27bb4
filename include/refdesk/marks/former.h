/* The interface of format 1, for callers that have not yet moved. */
#pragma once

#include "refdesk/marks/request.h"
#include "refdesk/record/review.h"

typedef struct {
    CommentState state;
    const char *reply;
} CommentMarks;

Marks *marks_open(const char *path);
bool marks_refresh(Marks *marks);
void marks_each(Marks *marks, void (*visit)(const PaperMarks *paper, void *data), void *data);
bool marks_move(Marks *marks, const char *from_key, const char *to_key, GError **error);
CommentMarks marks_comment(Marks *marks, const char *key, const char *comment);
char *marks_comment_key(const Review *review, const Comment *comment);
bool marks_save_query(Marks *marks, const char *name, const char *text, GError **error);
