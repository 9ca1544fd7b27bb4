/* What a comment leads to, in words. */
#pragma once

/* Each target that leads into the paper, best first, as "how:words": the very words, or else the
 * first three of its block. Then each that does not, after "!" where it counts against the review,
 * "-" where it is excused, and "?" otherwise. A reworded quotation is "quote~". */
char *targets_in(const char *path, const char *comment);
