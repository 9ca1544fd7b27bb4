/* A compiled query is a tree of nodes. */
#pragma once

#include "phrase.h"
#include "refdesk/base/hash.h"
#include "refdesk/place/place.h"
#include "refdesk/query/query.h"
#include "token.h"

typedef enum { NODE_ALL, NODE_ANY, NODE_NOT, NODE_WORDS, NODE_PLACE, NODE_FIELD } NodeKind;

enum { EVERY_PART = (1 << PART_COUNT) - 1 };

/* AND is the least of its parts, OR the greatest, and NOT is TRUTH_YES minus its part. */
typedef enum { TRUTH_NO, TRUTH_MAYBE, TRUTH_YES } Truth;

typedef enum {
    TEST_MISSING,
    TEST_BETWEEN, /* a number, a time or a rank on a scale */
    TEST_TEXT,    /* a label, an id or a whole item of a list */
    TEST_PREFIX,
    TEST_WORDS,
} TestKind;

typedef struct {
    TestKind kind;
    double low; /* both ends count */
    double high;
    Comparison comparison; /* of an id with the text */
    char *text;
    Phrase phrase;
} Test;

typedef struct {
    NodeKind kind;
    guint number;        /* in the query's list of nodes */
    GPtrArray *children; /* for the first three kinds */
    Phrase phrase;
    unsigned parts; /* a bit for each Part in which the phrase counts */
    Place place;
    Field field;
    GArray *tests; /* the field matches where any one holds */
    HashMap keys;  /* or where the hash of its id, or of a keyword, is here */
} Node;

struct Query {
    Node *root;
    GPtrArray *nodes;  /* owns them all */
    GPtrArray *sought; /* the words and places that are not negated */
    size_t terms;
};

/* tests.c: adds what an operand asks of the node's field. */
bool tests_add(Node *node, const Operand *operand, Table *table, GError **error);
void test_clear(void *data);
/* What `keys` holds for one version of a paper. */
uint64_t tests_version_key(uint64_t paper, int version);

/* match.c: for a flag or a field, turns each row's truth to NO or YES, unless it is NO. */
void match_rows(const Node *node, Table *table, uint8_t *truths, size_t count);
