/* Which fields the list would like to show, and which of them it gives up first for room. */
#pragma once

#include "refdesk/config/settings.h"
#include "refdesk/desk/selection.h"

typedef struct {
    Field field;
    int rank; /* the lowest is given up last */
} ColumnWish;

/* The fields (Field) that the setting names; none for "auto". Appends a mistake to `problems`. */
[[nodiscard]] GArray *column_choice_read(const Settings *settings, GPtrArray *problems);

/* ColumnWish from left to right, without those that no review has. The last takes the room that is
 * left. */
[[nodiscard]] GArray *column_choice_wishes(const GArray *named, Desk *desk,
                                           const Selection *selection);
