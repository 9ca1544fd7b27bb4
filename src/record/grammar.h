/* Each dialect's paths, compiled when they are first needed. */
#pragma once

#include "finder.h"

/* In a Grammar's finders, a FieldRule has its position as its number. This one follows. */
constexpr int RULE_EXPORTED = 63;

typedef struct {
    const Dialect *dialect;
    PathFinder *items;
    PathFinder *fields;     /* from an item */
    PathFinder *top_fields; /* from the record's top; or nullptr */
} Grammar;

const Grammar *grammar_of(const Dialect *dialect);
