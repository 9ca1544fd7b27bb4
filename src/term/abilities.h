/* What the terminal can show. Questions go out with the first frame, and nothing waits for the
 * answers, which arrive among the keys. */
#pragma once

#include "refdesk/base/task.h"
#include "refdesk/paper/picture/picture.h"

/* How pictures get past tmux, where it does not draw them itself. */
typedef struct {
    bool is_needed;
    bool has_placeholders; /* kitty's characters that stand for a picture, which tmux can move */
    int x;                 /* of the pane in the terminal */
    int y;
} Relay;

/* Appends bytes that are meant for the terminal itself. */
void relay_append(const Relay *relay, GString *out, const char *bytes, size_t length);

typedef struct Abilities Abilities;

/* `setting` is auto, no, or a protocol's name. The waker tells of news from tmux. */
Abilities *abilities_new(const char *setting, Waker waker);
void abilities_free(Abilities *abilities);

/* Appends the questions that have become due. */
void abilities_ask(Abilities *abilities, GString *out);
/* The window has changed, and with it perhaps the size of a cell or the place of the pane. */
void abilities_doubt(Abilities *abilities);
/* Takes the text of an EVENT_REPORT. */
void abilities_hear(Abilities *abilities, const char *report);
/* For how many more milliseconds an answer should be expected. */
int abilities_patience(const Abilities *abilities);

/* `cell_width` and `cell_height` are as the kernel has them, or 0. */
Graphics abilities_graphics(const Abilities *abilities, int colours, int cell_width,
                            int cell_height);
Relay abilities_relay(const Abilities *abilities);
