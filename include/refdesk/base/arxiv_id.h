#pragma once

#include <glib.h>

constexpr size_t ARXIV_ID_SIZE = 40;

/* A validated id: safe in a URL or an argument, and in a file name once its slash is replaced. */
typedef struct {
    char text[ARXIV_ID_SIZE]; /* "2412.05717" or "hep-th/9901001" */
    int version;              /* 0 where none was given */
} ArxivId;

/* Reads an id as people paste it: bare, with a version, as a reference list or a paper's margin
 * has it, as a DOI, or in an address at arXiv, Pith or a mirror. */
[[nodiscard]] bool arxiv_id_parse(const char *text, ArxivId *id);
