/* The stored items gathered by paper, and read when the first is asked for. */
#pragma once

#include "store.h"

typedef struct View View;

View *view_new(Store *store);
void view_free(View *view);

/* Both stay valid until the view is freed or takes an item. */
const PaperMarks *view_paper(View *view, const char *key);
CommentMarks view_comment(View *view, const char *key, const char *comment);
void view_each(View *view, void (*visit)(const PaperMarks *paper, void *data), void *data);

/* Shows an item that has been committed. */
void view_take(View *view, const Item *item);
void view_reread(View *view, const char *key);
