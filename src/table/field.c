#include "refdesk/table/field.h"

#include "refdesk/base/error.h"
#include "refdesk/base/text.h"

#include <string.h>

static const char *const decisions[] = {"drop", "maybe", "keep", nullptr};

#define ROW(field, id, title, kind, ...)                                                           \
    [(field) - RECORD_FIELD_COUNT] = {                                                             \
        .name = (id), .heading = (title), .type = (kind), .help = __VA_ARGS__}

static const FieldInfo computed[FIELD_COUNT - RECORD_FIELD_COUNT] = {
    ROW(FIELD_CATEGORY, "category", "Category", TYPE_LIST,
        "the arXiv categories of a fetched paper"),
    ROW(FIELD_REVIEWS, "reviews", "Reviews", TYPE_NUMBER, "how many reviews stand for the paper"),
    ROW(FIELD_RATINGS, "ratings", "Ratings", TYPE_LIST, "the ratings of the paper's reviews"),
    ROW(FIELD_SPREAD, "spread", "Spread", TYPE_NUMBER, "the highest of them less the lowest"),
    ROW(FIELD_MARK, "mark", "Mark", TYPE_LABEL, "your decision", .scale = decisions),
    ROW(FIELD_TEAM, "team", "Team", TYPE_LIST, "the other screeners' decisions"),
    ROW(FIELD_FINAL, "final", "Final", TYPE_LABEL, "the group's decision", .scale = decisions),
    ROW(FIELD_DECIDED, "decided", "Decided", TYPE_TIME, "when you decided"),
    ROW(FIELD_NOTE, "note", "Note", TYPE_TEXT, "your note"),
    ROW(FIELD_TAG, "tag", "Tags", TYPE_LIST, "your tags"),
    ROW(FIELD_RELEVANCE, "relevance", "Match", TYPE_NUMBER,
        "how like your keeps it is, and how unlike your drops"),
    ROW(FIELD_UNFOUND, "unfound", "Unfound", TYPE_NUMBER,
        "how many of its places and quotations the paper lacks"),
    ROW(FIELD_IS_DISPUTED, "is:disputed", "Disputed", TYPE_FLAG,
        "its voices or reviewers disagree"),
    ROW(FIELD_IS_LATEST, "is:latest", "Latest", TYPE_FLAG, "no newer review supersedes it"),
    ROW(FIELD_IS_NEW, "is:new", "New", TYPE_FLAG, "it came since the browser was last open"),
    ROW(FIELD_IS_CHANGED, "is:changed", "Changed", TYPE_FLAG, "it is newer than your decision"),
    ROW(FIELD_IS_READ, "is:read", "Read", TYPE_FLAG, "you have read it"),
    ROW(FIELD_IS_UNREAD, "is:unread", "Unread", TYPE_FLAG, "you have not read it"),
    ROW(FIELD_IS_CONFLICT, "is:conflict", "Conflict", TYPE_FLAG,
        "screeners decided differently, and nothing is final"),
};

typedef struct {
    FieldInfo info;
    Field family;
    const char *argument;
} SpeltField;

/* They never move, so any thread may read one whose number it was given. */
static SpeltField spelt[1000];
static size_t spelt_count;
G_LOCK_DEFINE_STATIC(spelt);

const FieldInfo *field_info(Field field)
{
    return field < RECORD_FIELD_COUNT ? record_field_info(field)
           : field < FIELD_COUNT      ? &computed[field - RECORD_FIELD_COUNT]
                                      : &spelt[field - FIELD_COUNT - 1].info;
}

Field field_family(Field field)
{
    return field < FIELD_COUNT ? field : spelt[field - FIELD_COUNT - 1].family;
}

const char *field_argument(Field field)
{
    return field < FIELD_COUNT ? nullptr : spelt[field - FIELD_COUNT - 1].argument;
}

/* The argument starts `skipped` bytes into the name. False where there is no room. */
static bool intern(const char *typed, Field family, size_t skipped, Field *field)
{
    const char *name = g_intern_string(typed);
    G_LOCK(spelt);
    size_t at = 0;
    while (at < spelt_count && spelt[at].info.name != name)
        at++;
    if (at == spelt_count && at < G_N_ELEMENTS(spelt)) {
        SpeltField *added = &spelt[spelt_count++];
        const char *last_step = strrchr(name, '.');
        added->info = family == FIELD_COUNT
                          ? (FieldInfo){.help = "a member of the record", .type = TYPE_ANY}
                          : *field_info(family);
        added->info.name = name;
        added->info.heading = family == FIELD_COUNT && last_step ? last_step + 1 : name + skipped;
        added->family = family;
        added->argument = name + skipped;
    }
    G_UNLOCK(spelt);
    *field = (Field)(FIELD_COUNT + 1 + at);
    return at < G_N_ELEMENTS(spelt);
}

bool field_find(const char *name, Field *field)
{
    for (Field candidate = 0; candidate < FIELD_COUNT; candidate++) {
        if (g_ascii_strcasecmp(name, field_info(candidate)->name) == 0) {
            *field = candidate;
            return true;
        }
    }
    constexpr char screener[] = "mark.";
    return g_ascii_strncasecmp(name, screener, strlen(screener)) == 0 && name[strlen(screener)] &&
           intern(name, FIELD_MARK, strlen(screener), field);
}

const char *const *field_names(void)
{
    static const char *names[FIELD_COUNT + 1];
    for (Field field = 0; field < FIELD_COUNT; field++)
        names[field] = field_info(field)->name;
    return names;
}

bool field_parse(const char *name, Field *field, GError **error)
{
    if (field_find(name, field))
        return true;
    if (!name[*name == '.'])
        return fail(error, ERROR_USAGE, "a field's name is missing");
    if (!strpbrk(name, ".[") && (text_suggest(name, field_names()) || strchr(name, ':'))) {
        g_autofree char *complaint = text_unknown("field", name, field_names());
        return fail(error, ERROR_USAGE, "%s", complaint);
    }
    return intern(name, FIELD_COUNT, *name == '.', field) ||
           fail(error, ERROR_USAGE, "more paths were named than the limit of %zu",
                G_N_ELEMENTS(spelt));
}

int field_rank(Field field, const char *label)
{
    return scale_rank(field_info(field), label);
}
