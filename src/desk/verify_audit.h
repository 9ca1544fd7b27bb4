/* One review's audit, and its entry in the cache. All of this may run on any thread. */
#pragma once

#include "refdesk/desk/verify.h"

[[nodiscard]] Audit *audit_new(const Review *review, const Concordance *concordance);
[[nodiscard]] Audit *audit_of_failure(const GError *error);
void audit_free(void *data);

/* Changes with the record, the paper's file and the rules of checking. */
uint64_t audit_key(uint64_t record, const char *paper_path, int file_version);
/* nullptr where the cache has no sound entry. */
[[nodiscard]] Audit *audit_read(uint64_t key);
void audit_write(uint64_t key, const Audit *audit);
/* Keeps the cache under its cap. */
void audit_sweep(void);
