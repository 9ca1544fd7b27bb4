/* Settles most phrases on a record's bytes, without parsing them. */
#pragma once

#include "node.h"

/* Whether the review's prose has the phrase in one of `parts`; TRUTH_MAYBE where only the full
 * parse can tell. The bytes are a sound record, padded as input/scan.h asks. With `literal`, the
 * phrase's words are known to stand in them in plain ASCII wherever the prose has them. */
Truth glance_for_phrase(const GString *record, const Phrase *phrase, unsigned parts, bool literal);
