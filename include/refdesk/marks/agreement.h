/* How far each screener has come, and how well they agree. No figure tells what anyone decided. */
#pragma once

#include "refdesk/marks/marks.h"

typedef struct {
    const char *screener;
    size_t decided;
} ScreenerProgress;

typedef struct {
    const char *first;
    const char *second;
    size_t shared; /* papers that both have decided on */
    size_t agreed;
    double kappa; /* Cohen's; NAN where chance alone would give full agreement */
} PairAgreement;

/* The names are borrowed from the marks. */
typedef struct {
    size_t papers;
    size_t conflicts; /* these two leave out what the blind hides */
    size_t finals;
    GArray *progress; /* ScreenerProgress, mine first */
    GArray *pairs;    /* PairAgreement, for those who share a paper */
} Agreement;

/* `papers` are hashes of keys, as for marks_at; one that repeats counts once. */
[[nodiscard]] Agreement marks_agreement(Marks *marks, const uint64_t *papers, size_t count);
void agreement_clear(Agreement *agreement);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Agreement, agreement_clear)
