#include "refdesk/record/dialect.h"

extern const Dialect pith_dialect;

const Dialect *const dialects[] = {
    &pith_dialect,
    nullptr,
};

bool dialect_convert_text(const char *, size_t, bool, GString *)
{
    return false;
}
