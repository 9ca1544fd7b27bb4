#pragma once

#include <glib.h>

enum { ARXIV_ID_SIZE = 40 };

/* A validated id: safe in a URL or an argument, and in a file name once its slash is replaced. */
typedef struct {
    char text[ARXIV_ID_SIZE]; /* "2412.05717" or "hep-th/9901001" */
    int version;              /* 0 where none was given */
} ArxivId;

/* Reads an id as people paste it: bare, after "arXiv:", with a version, or in an arXiv URL. */
bool arxiv_id_parse(const char *text, ArxivId *id);
