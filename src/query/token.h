/* Splits a query's text into tokens, and a term into its values. Neither step can fail. */
#pragma once

#include "refdesk/base/text.h"

typedef enum {
    TOKEN_END,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_NOT,
    TOKEN_OR,
    TOKEN_AND,
    TOKEN_TERM
} TokenKind;

typedef struct {
    TokenKind kind;
    TextRange range;
    size_t name_length; /* of the word before a term's colon; 0 where it has none */
    char unclosed;      /* the closing quotation mark or bracket that it lacks, or 0 */
} QueryToken;

/* The first token at or after byte `at`. */
QueryToken token_next(const char *text, size_t at);

typedef enum {
    COMPARE_NONE,
    COMPARE_AT_MOST,
    COMPARE_AT_LEAST,
    COMPARE_BELOW,
    COMPARE_ABOVE,
    COMPARE_EQUAL
} Comparison;

typedef struct {
    size_t start;
    Comparison comparison;
    bool quoted;
    char *text; /* without its comparison and quotation marks */
} Operand;

/* An Operand for each item after a named term's colon, or one for all of another term. */
GArray *token_operands(const char *text, const QueryToken *token);

const char *comparison_sign(Comparison comparison);
/* The comparison that `text` starts with. */
Comparison comparison_read(const char *text);
