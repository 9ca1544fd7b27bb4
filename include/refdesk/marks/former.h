/* The interface of format 1, for callers that have not yet moved. */
#pragma once

#include "refdesk/record/review.h"

typedef struct {
    CommentState state;
    const char *reply;
} CommentMarks;

CommentMarks marks_comment(Marks *marks, const char *key, const char *comment);
char *marks_comment_key(const Review *review, const Comment *comment);
