#include "refdesk/record/field.h"

#include "refdesk/base/text.h"

#include <string.h>

static const char *const verdicts[] = {"REJECT", "CONDITIONAL", "ACCEPT", nullptr};
static const char *const confidences[] = {"LOW", "MODERATE", "HIGH", nullptr};
static const char *const risks[] = {"low", "medium", "high", nullptr};
static const char *const recommendations[] = {"reject", "major_revision", "minor_revision",
                                              "accept", nullptr};

static const FieldInfo fields[RECORD_FIELD_COUNT] = {
    [FIELD_ID] = {"id", "Id", "the record's own id", TYPE_ID, nullptr, nullptr},
    [FIELD_ARXIV_ID] = {"arxiv_id", "Paper", "the paper's arXiv id", TYPE_ID, nullptr, nullptr},
    [FIELD_VERSION] = {"version", "Ver", "the version of the paper reviewed", TYPE_NUMBER, nullptr,
                       nullptr},
    [FIELD_VERDICT] = {"verdict", "Verdict", "the reader's verdict", TYPE_LABEL, verdicts,
                       "UNVERDICTED"},
    [FIELD_CONFIDENCE] = {"confidence", "Conf", "the reader's confidence", TYPE_LABEL, confidences,
                          "UNKNOWN"},
    [FIELD_NOVELTY] = {"novelty", "Nov", "the novelty score, 0 to 10", TYPE_NUMBER, nullptr,
                       nullptr},
    [FIELD_RISK] = {"risk", "Risk", "the risk that the paper is wrong", TYPE_LABEL, risks,
                    "unknown"},
    [FIELD_RECOMMENDATION] = {"recommendation", "Referee", "the referee's recommendation",
                              TYPE_LABEL, recommendations, "uncertain"},
    [FIELD_SKEPTIC] = {"skeptic", "Skeptic", "the skeptic's verdict", TYPE_LABEL, verdicts,
                       "UNVERDICTED"},
    [FIELD_KIND] = {"kind", "Kind", "the kind of discovery", TYPE_LABEL, nullptr, nullptr},
    [FIELD_MAJORS] = {"majors", "Maj", "the number of major comments", TYPE_NUMBER, nullptr,
                      nullptr},
    [FIELD_MINORS] = {"minors", "Min", "the number of minor comments", TYPE_NUMBER, nullptr,
                      nullptr},
    [FIELD_CREATED] = {"created", "Created", "when the review was made, in UTC", TYPE_TIME, nullptr,
                       nullptr},
    [FIELD_MODEL] = {"model", "Model", "the model that was the reader", TYPE_LABEL, nullptr,
                     nullptr},
    [FIELD_KEYWORD] = {"keyword", "Keywords", "the review's keywords", TYPE_LIST, nullptr, nullptr},
    [FIELD_SUMMARY] = {"summary", "Summary", "the one-line summary", TYPE_TEXT, nullptr, nullptr},
    [FIELD_TITLE] = {"title", "Title", "the title of a fetched paper", TYPE_TEXT, nullptr, nullptr},
    [FIELD_AUTHOR] = {"author", "Authors", "the authors of a fetched paper", TYPE_LIST, nullptr,
                      nullptr},
};

const FieldInfo *record_field_info(Field field)
{
    return &fields[field];
}

int scale_rank(const FieldInfo *info, const char *label)
{
    const char *const *scale = info->scale;
    for (int rank = 0; scale && scale[rank]; rank++) {
        if (strcmp(label, scale[rank]) == 0)
            return rank;
    }
    return -1;
}

void label_append(GString *out, const FieldInfo *info, const char *bytes, gssize length)
{
    const size_t start = out->len;
    text_append_line(out, bytes, length);
    if (info == &fields[FIELD_MODEL])
        return;
    const bool upper = info->scale && g_ascii_isupper(info->scale[0][0]);
    if (!g_str_is_ascii(out->str + start)) {
        g_autofree char *plain = g_utf8_normalize(out->str + start, -1, G_NORMALIZE_NFKC);
        g_autofree char *cased = upper ? g_utf8_strup(plain, -1) : g_utf8_strdown(plain, -1);
        text_append_line(g_string_truncate(out, start), cased, -1);
    }
    if (out->len > start + 1 && out->str[out->len - 1] == '.')
        g_string_truncate(out, out->len - 1);
    for (char *at = out->str + start; *at; at++) {
        if (*at == ' ' || *at == '-')
            *at = '_';
        else if (upper ? g_ascii_islower(*at) : g_ascii_isupper(*at))
            *at ^= 'a' ^ 'A';
    }
}
