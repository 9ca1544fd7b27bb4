/* The keys that matter most just now, on the last line. */
#pragma once

#include "ui/stage/stage.h"

void hints_paint(Stage *stage, Grid *grid);
