/* What a file is, by its first bytes, so that a refusal can name the cause and the cure. */
#pragma once

#include "refdesk/input/source.h"

constexpr size_t FORMAT_HEAD_SIZE = 4096;

typedef struct {
    bool readable;         /* it may hold records */
    const char *complaint; /* nullptr for JSON, and for a folder's other files */
    bool failure;          /* the complaint is more than a notice */
    bool is_report;        /* it may be reports as text; the rest holds where it proves not to be */
} Format;

/* `head` is followed by a NUL. With `has_record`, the first object in it is plainly a review. */
Format format_of(const Source *source, const char *head, size_t length, bool has_record);
