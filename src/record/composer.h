#pragma once

#include "refdesk/record/dialect.h"

struct Composer {
    Review *review;
    const Dialect *dialect;
    GString *path; /* of the value being read */
    GString *scratch;
    GString *text;
    int voice;
    bool only_passages; /* as for record_read_passages */
    bool in_comment;
    Comment comment; /* the open one */
};

/* Puts the comments in order, and gathers the remarks from the review's `top`. */
void composer_finish(Composer *composer);
