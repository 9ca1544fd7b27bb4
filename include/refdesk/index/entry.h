/* What the index keeps of one record. The cache stores it as it stands here. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The verdict, confidence, risk, recommendation, skeptic's verdict, kind and model. */
enum { ENTRY_LABEL_COUNT = 7 };

typedef struct {
    uint64_t identity; /* hash_text of the record id; 0 where it has none */
    uint64_t paper;    /* hash_text of facts_paper_key; 0 where that is empty */
    int64_t created;   /* this and the next five are as in Facts */
    double novelty;
    int16_t version;
    int16_t majors;
    int16_t minors;
    uint8_t disputes;

    /* The rest has a meaning only inside the entry's segment. */
    uint8_t literal; /* as in Skim */
    uint32_t labels[ENTRY_LABEL_COUNT];
    uint32_t text; /* the id and the arXiv id, each ending in NUL */
    uint32_t details;
    uint16_t keyword_count;
    uint16_t cited_count;
    uint32_t source;
    uint32_t length;
    uint32_t line;
    uint32_t column;
    uint64_t offset;
    uint64_t hash; /* of the record's bytes */
} Entry;

/* Equal for keywords that differ only in case. */
uint64_t entry_keyword_key(const char *keyword);
/* Equal for cited titles that differ only in case, spaces and punctuation; 0 for an empty one. */
uint64_t entry_title_key(const char *title, size_t length);
