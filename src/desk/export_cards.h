#pragma once

#include "refdesk/desk/desk.h"
#include "refdesk/export/card.h"

/* The caller clears it. Its marks last until the desk changes. */
PaperCard desk_card(Desk *desk, Row row);
