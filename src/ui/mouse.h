#pragma once

#include "ui/stage/stage.h"

typedef enum { DRAG_NONE, DRAG_LIST, DRAG_PAPER } Drag;

/* `drag` is the divider that is held, from one event to the next. */
[[nodiscard]] Outcome mouse_take(Stage *stage, Drag *drag, MouseAction action, int x, int y);
