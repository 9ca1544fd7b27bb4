/* What stands for a review in a list. */
#pragma once

#include <glib.h>

/* A sentence that is shorter says too little by itself. */
constexpr size_t GIST_LEAST = 60;

/* The first sentences that say enough, without the list marker, heading and emphasis that the
 * summary was set with. The caller frees it. */
[[nodiscard]] char *gist_of(const char *summary);
