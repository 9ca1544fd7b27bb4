#include "record/report/report.h"
#include "refdesk/record/dialect.h"

extern const Dialect pith_dialect, openreview_dialect, peerread_dialect, ai_scientist_dialect,
    openaireview_dialect, text_dialect;

const Dialect *const dialects[] = {
    &pith_dialect,         &openreview_dialect, &peerread_dialect, &ai_scientist_dialect,
    &openaireview_dialect, &text_dialect,       nullptr,
};

bool dialect_convert_text(const char *text, size_t length, bool named, GString *json)
{
    return report_convert(text, length, named, json);
}
