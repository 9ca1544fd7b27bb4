/* A command is one record; parsing, help and completion are derived from it. */
#pragma once

#include "refdesk/config/settings.h"

typedef enum { STATUS_DONE, STATUS_FAILED, STATUS_USAGE } Status;

typedef enum {
    OPTION_QUERY,
    OPTION_SORT,
    OPTION_FIELDS,
    OPTION_FORMAT,
    OPTION_COUNT,
    OPTION_LIMIT,
    OPTION_OUTPUT,
    OPTION_AT,
    OPTION_PARSE,
    OPTION_NOTE,
    OPTION_TAG,
    OPTION_UNTAG,
    OPTION_FINAL,
    OPTION_BY,
    OPTION_COMMENTS,
    OPTION_HTML,
    OPTION_CROPS,
    OPTION_CONFIDENTIAL,
    OPTION_PAPER,
    OPTION_PAPERS,
    OPTION_MARKS,
    OPTION_AS,
    OPTION_DEMO,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_TOTAL,
} Option;

#define TAKES(option) (1U << (option))

typedef struct {
    const Settings *settings;
    GPtrArray *values[OPTION_TOTAL]; /* each time the option was given; "" for a flag */
    const char *const *operands;     /* ends with nullptr */
    size_t operand_count;
} Invocation;

typedef struct {
    const char *name;
    const char *operands; /* "ID PATH..." */
    const char *summary;  /* one line, without a full stop */
    const char *examples; /* whole command lines, each ending in a newline */
    const char *const
        *choices;     /* the words it takes, for completion; ends with nullptr; or nullptr */
    unsigned options; /* TAKES flags; --help, --marks, --as and --papers are always taken */
    size_t least_operands;
    Status (*run)(const Invocation *invocation);
} Command;

/* The option's last value, or nullptr where it was not given. */
const char *invocation_value(const Invocation *invocation, Option option);

/* The operands from `first` on, else "-" for piped input, else the configured library; the
 * samples under --demo. nullptr, after printing how to start, where there is none.
 * The caller frees it with g_strfreev. */
char **invocation_paths(const Invocation *invocation, size_t first);

/* Each is the option's value, else the setting's, else nullptr. */
const char *invocation_papers_folder(const Invocation *invocation);
const char *invocation_screener(const Invocation *invocation);
