/* A shared folder, with a file for each screener. Each writes only their own, and it only grows,
 * so any part of any version of it is safe to merge. */
#pragma once

#include "lines.h"

typedef struct SharedFolder SharedFolder;

/* Remembers which versions of the files are in the store already. */
[[nodiscard]] SharedFolder *folder_new(const char *path, const char *screener);
void folder_free(SharedFolder *folder);
const char *folder_path(const SharedFolder *folder);

/* Adds the changes in the files that are new or have changed. What is wrong with one file goes to
 * the receipt, and stops nothing; a failure concerns the whole folder. */
[[nodiscard]] bool folder_read(SharedFolder *folder, Intake *intake, Receipt *receipt,
                               GError **error);

/* Whether my file may lack something of a store whose last step is this. */
bool folder_is_behind(const SharedFolder *folder, int64_t step);
/* Replaces my file, unless it has these lines already. */
[[nodiscard]] bool folder_write(SharedFolder *folder, const GString *lines, int64_t step,
                                GError **error);
