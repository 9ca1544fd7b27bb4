/* TeX's commands for text, as they stand in names and titles outside any formula. */
#pragma once

#include <stddef.h>

/* The length of the command that starts at byte `at`, with any braces around it; 0 for none. */
size_t text_command_length(const char *text, size_t length, size_t at);
