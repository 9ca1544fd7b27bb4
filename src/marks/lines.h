/* Changes as JSON Lines: a dump, or one screener's file in a shared folder. */
#pragma once

#include "change.h"

typedef enum {
    LINES_DUMP,
    /* Each line has a checksum, and none has a review's words. */
    LINES_SHARED,
} LineStyle;

void lines_append(GString *out, const Change *change, LineStyle style);

typedef struct {
    GArray *changes; /* Change */
    GStringChunk *strings;
    const char *screener; /* of lines that name none */
} Intake;

Intake intake_new(const char *screener);
void intake_clear(Intake *intake);

typedef struct {
    size_t bad;
    size_t unknown;  /* of the bad: those that are whole, as a newer refdesk may have written */
    bool is_cut_off; /* a shared file ends inside a line, which is not counted as bad */
    GError *error;   /* names `source` and the first bad line; the caller frees it */
} LineFaults;

/* Adds the changes of the good lines. */
[[nodiscard]] LineFaults lines_read(Intake *intake, const char *source, const char *text,
                                    size_t length, LineStyle style);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Intake, intake_clear)
