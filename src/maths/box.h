/* Rows of character cells around a baseline. Row 0 is the baseline, and rows grow downwards. */
#pragma once

#include <glib.h>

typedef struct {
    GArray *rows;
    int above; /* how many rows stand above the baseline */
    int width;
} TextBox;

/* One row. */
TextBox box_of(const char *text);
void box_clear(TextBox *box);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TextBox, box_clear)

int box_below(const TextBox *box);
bool box_is_flat(const TextBox *box);
/* Borrowed. It may be narrower than the box. */
const char *box_row(const TextBox *box, int row);

/* Rows are only ever added to, so `column` must not lie within what the row holds. */
void box_write(TextBox *box, int row, int column, const char *text);
void box_fill(TextBox *box, int row, int column, int count, const char *sign);
/* Puts the part's baseline on `row`. */
void box_place(TextBox *box, int row, int column, const TextBox *part);
/* Centres the part over or under the box, which moves right where the part is wider. */
void box_stack(TextBox *box, const TextBox *part, bool is_over);

/* A bracket or bar drawn this far above and below the baseline. */
TextBox box_of_bracket(const char *sign, int above, int below);

/* Lines without trailing spaces, and no newline after the last. */
void box_append(GString *out, const TextBox *box);
