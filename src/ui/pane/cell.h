/* A field as the list shows it: shorter than in a query or an export, and with signs. */
#pragma once

#include "refdesk/desk/desk.h"
#include "refdesk/page/theme.h"

/* Writes it into `cell`. The summary stands in for a missing title. */
const char *cell_text(Desk *desk, Row row, Field field, bool maths, GString *cell);
Style cell_style(Desk *desk, Row row, Field field);
const char *cell_heading(const Desk *desk, Field field);

/* " " for none. */
const char *cell_decision_sign(Decision decision);
