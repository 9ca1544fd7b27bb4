/* Where Backspace goes. */
#pragma once

#include "stage.h"

GArray *trail_new(void);
/* Remembers the position, before a jump. */
void trail_push(Stage *stage);
/* Remembers it, and opens the paper pane with the focus. */
Outcome trail_jump(Stage *stage, Aim aim);
/* False where there is nothing to go back to. */
bool trail_go_back(Stage *stage);
