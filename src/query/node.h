/* A compiled query is a tree of nodes. */
#pragma once

#include "phrase.h"
#include "refdesk/base/hash.h"
#include "refdesk/place/place.h"
#include "refdesk/query/query.h"
#include "token.h"

typedef enum {
    NODE_ALL,
    NODE_ANY,
    NODE_NOT,
    NODE_WORDS,
    NODE_PLACE,
    NODE_SHARE,
    NODE_FIELD
} NodeKind;

constexpr unsigned EVERY_PART = (1U << PART_COUNT) - 1;

/* The low bit says that it may hold and the high bit that it does, so AND and OR are bitwise. */
typedef enum : uint8_t { TRUTH_NO = 0, TRUTH_MAYBE = 1, TRUTH_YES = 3 } Truth;

typedef enum {
    CRITERION_MISSING,
    CRITERION_BETWEEN, /* a number, a time or a rank on a scale */
    CRITERION_TEXT,    /* a label, an id or a whole item of a list */
    CRITERION_PREFIX,
    CRITERION_WORDS,
} CriterionKind;

typedef struct {
    CriterionKind kind;
    double low; /* both ends count */
    double high;
    Comparison comparison; /* of an id with the text */
    char *text;            /* folded */
    Phrase phrase;
} Criterion;

typedef struct {
    NodeKind kind;
    guint number;        /* in the query's list of nodes */
    GPtrArray *children; /* for the first three kinds */
    Phrase phrase;
    unsigned parts; /* a bit for each Part in which the phrase counts */
    Place place;
    uint32_t share; /* from 0 */
    uint32_t shares;
    Field field;
    bool is_aside;    /* it lets a plain search look at what the desk adds to a review */
    GArray *criteria; /* the field matches where any one holds */
    HashMap keys;     /* or where the hash of its id, or of a keyword, is KEY_WHOLE here */
} QueryNode;

struct Query {
    QueryNode *root;
    GPtrArray *nodes;  /* owns them all */
    GPtrArray *sought; /* the words and places that are not negated */
    size_t terms;
};

/* criteria.c: adds what an operand asks of the node's field. */
[[nodiscard]] bool criteria_add(QueryNode *node, const Operand *operand, Table *table,
                                GError **error);
void criterion_clear(void *data);
/* What `keys` holds for one version of a paper. */
uint64_t criteria_version_key(uint64_t paper, double version);
enum : uint32_t { KEY_WHOLE, KEY_BY_VERSION };

/* The number that is all of the text, or NAN. */
double number_in(const char *text, size_t length);

/* match.c: for a field or a share, turns each row's truth to NO or YES, unless it is NO. */
void match_rows(const QueryNode *node, Table *table, uint8_t *truths, size_t count);
