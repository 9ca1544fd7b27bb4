/* How a target looks among a review's words. */
#pragma once

#include "refdesk/page/page.h"
#include "refdesk/paper/match/targets.h"

/* True where its words are drawn as a link: a place, or what the paper has. */
bool target_is_link(const Target *target);

/* Adds " ✓", " ≈", " ✗", " ○" or " ?" for what the paper says of it, or nothing. */
void page_add_sign(Page *page, const Target *target);
/* Adds "✗ Table 7: not found in the paper", for a finding that has words. `name` may be nullptr. */
void page_add_finding(Page *page, Finding finding, const char *name);
