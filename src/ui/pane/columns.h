/* Draws a List as columns under a heading, and keeps its cursor in sight. */
#pragma once

#include "list.h"

typedef struct Columns Columns;

/* Appends mistakes in the setting to `problems` (char *). */
Columns *columns_new(const Settings *settings, GPtrArray *problems);
void columns_free(Columns *columns);
/* The fields (Field) that the settings name, if any. */
const GArray *columns_named(const Columns *columns);

typedef struct {
    Desk *desk;
    const List *list;
    const Keymap *keymap;
    Rect area;
    bool focused;
    bool maths;
} ListScene;

/* True where it left out slow details to be quick, and should be called again. */
bool columns_paint(Columns *columns, const ListScene *scene, Grid *grid);
/* The list's index of the first row drawn. */
size_t columns_top(const Columns *columns);
