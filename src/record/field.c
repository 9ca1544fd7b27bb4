#include "refdesk/record/field.h"

#include "refdesk/base/error.h"
#include "refdesk/base/text.h"

#include <string.h>

static const char *const verdicts[] = {"REJECT", "CONDITIONAL", "ACCEPT", nullptr};
static const char *const confidences[] = {"LOW", "MODERATE", "HIGH", nullptr};
static const char *const risks[] = {"low", "medium", "high", nullptr};
static const char *const recommendations[] = {"reject", "major_revision", "minor_revision",
                                              "accept", nullptr};
static const char *const decisions[] = {"drop", "maybe", "keep", nullptr};

static const FieldInfo fields[FIELD_COUNT] = {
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
    [FIELD_CATEGORY] = {"category", "Category", "the arXiv categories of a fetched paper",
                        TYPE_LIST, nullptr, nullptr},
    [FIELD_MARK] = {"mark", "Mark", "your decision", TYPE_LABEL, decisions, nullptr},
    [FIELD_NOTE] = {"note", "Note", "your note", TYPE_TEXT, nullptr, nullptr},
    [FIELD_TAG] = {"tag", "Tags", "your tags", TYPE_LIST, nullptr, nullptr},
};

const FieldInfo *field_info(Field field)
{
    return &fields[field];
}

bool field_find(const char *name, Field *field)
{
    for (Field candidate = 0; candidate < FIELD_COUNT; candidate++) {
        if (g_ascii_strcasecmp(name, fields[candidate].name) == 0) {
            *field = candidate;
            return true;
        }
    }
    return false;
}

const char *const *field_names(void)
{
    static const char *names[FIELD_COUNT + 1];
    for (Field field = 0; field < FIELD_COUNT; field++)
        names[field] = fields[field].name;
    return names;
}

bool field_parse(const char *name, Field *field, GError **error)
{
    if (field_find(name, field))
        return true;
    g_autofree char *complaint = text_unknown("field", name, field_names());
    return fail(error, ERROR_USAGE, "%s", complaint);
}

int field_rank(Field field, const char *label)
{
    const char *const *scale = fields[field].scale;
    for (int rank = 0; scale && scale[rank]; rank++) {
        if (strcmp(label, scale[rank]) == 0)
            return rank;
    }
    return -1;
}

void field_append_label(GString *out, Field field, const char *bytes, gssize length)
{
    const size_t start = out->len;
    text_append_line(out, bytes, length);
    if (field == FIELD_MODEL)
        return;
    const bool upper = fields[field].scale && g_ascii_isupper(fields[field].scale[0][0]);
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
