#include "refdesk/record/facts.h"

#include "refdesk/base/arxiv_id.h"
#include "refdesk/base/text.h"
#include "refdesk/input/scan.h"
#include "refdesk/record/field.h"
#include "refdesk/record/spelling.h"

#include <math.h>
#include <string.h>

enum { SHORT_TEXT_SIZE = 80 };

/* The year 9999, after which GLib has no dates. */
#define LAST_TIME 253402300799e6

/* A trimmed copy of a number, time or id; "" where it is missing or too long to be one. */
static char *copy_short(const Spelling *spelling, char text[SHORT_TEXT_SIZE])
{
    const size_t length = spelling->length < SHORT_TEXT_SIZE ? spelling->length : 0;
    if (length)
        memcpy(text, spelling->bytes, length);
    text[length] = '\0';
    return g_strstrip(text);
}

static double parse_number(const char *text)
{
    char *end = nullptr;
    const double number = g_ascii_strtod(text, &end);
    return end > text && !*end && isfinite(number) ? number + 0.0 : (double)NAN;
}

static int read_version(const Spelling *spelling, int otherwise)
{
    char text[SHORT_TEXT_SIZE];
    const double number = parse_number(text + (*copy_short(spelling, text) == 'v'));
    return number >= 0 && number <= G_MAXINT16 && number == floor(number) ? (int)number : otherwise;
}

int64_t facts_parse_time(const char *text)
{
    enum { DATE = sizeof "2026-08-11" - 1, MINUTE = sizeof "2026-08-11T20:25" - 1 };
    char iso[SHORT_TEXT_SIZE + sizeof "T00:00:00"];
    size_t length = 0;
    for (size_t at = 0; text[at] && length < SHORT_TEXT_SIZE; at++) {
        if (text[at] != ' ' || at == DATE)
            iso[length++] = text[at];
        if (length == MINUTE && iso[MINUTE - 3] == ':' && text[at + 1] != ':')
            length += g_strlcpy(iso + length, ":00", sizeof ":00");
    }
    g_strlcpy(iso + length, length == DATE ? "T00:00:00" : "", sizeof "T00:00:00");
    /* Naming no zone spares GLib a look-up under its global lock. */
    if (g_str_has_suffix(iso, "+00:00") || g_str_has_suffix(iso, "UTC"))
        iso[length - (iso[length - 1] == 'C' ? 3 : 6)] = '\0';
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(iso, utc);
    return time ? g_date_time_to_unix(time) * G_USEC_PER_SEC + g_date_time_get_microsecond(time)
                : FACTS_NO_TIME;
}

static int64_t read_time(const Spelling *spelling)
{
    char text[SHORT_TEXT_SIZE];
    if (!*copy_short(spelling, text))
        return FACTS_NO_TIME;
    const double epoch = strchr(text, ':') ? (double)NAN : parse_number(text);
    if (isnan(epoch))
        return facts_parse_time(text);
    /* For any date after 1973, the size tells seconds from milli-, micro- and nanoseconds. */
    const double unit = epoch < 1e11 ? 1e6 : epoch < 1e14 ? 1e3 : epoch < 1e17 ? 1 : 1e-3;
    return epoch >= 0 && epoch * unit <= LAST_TIME ? llround(epoch * unit) : FACTS_NO_TIME;
}

/* Returns the version that the id names, or -1. */
static int append_arxiv_id(GString *out, const Spelling *spelling)
{
    char text[SHORT_TEXT_SIZE];
    copy_short(spelling, text);
    const double number = spelling->is_number ? parse_number(text) : (double)NAN;
    /* As a number an id loses its outer zeros. It had four decimals from 0704 to 1412. */
    if (number > 0 && number < 10000)
        g_ascii_formatd(text, sizeof text, number >= 704 && number < 1501 ? "%09.4f" : "%010.5f",
                        number);
    ArxivId id;
    if (arxiv_id_parse(text, &id)) {
        g_string_append(out, id.text);
        return id.version ? id.version : -1;
    }
    if (spelling->bytes)
        text_append_line(out, spelling->bytes, (gssize)spelling->length);
    return -1;
}

/* True for words of printable ASCII between single spaces, which cleaning leaves as they are. */
static bool is_tidy(const char *bytes, size_t length)
{
    unsigned after_space = 1;
    for (size_t at = 0; at < length; at += sizeof(ScanBlock)) {
        const size_t size = MIN(length - at, sizeof(ScanBlock));
        const ScanBlock block = scan_block_within(bytes, at, length);
        const unsigned spaces = scan_bits((ScanBlock)(block == ' '));
        if (scan_plain_bits(block) != (1U << size) - 1 || spaces & (spaces << 1 | after_space))
            return false;
        after_space = spaces >> (size - 1);
    }
    return !after_space;
}

/* RECORD_FIELD_COUNT stands for plain text. */
static void store(GString *storage, const Spelling *spelling, Field label)
{
    if (label == RECORD_FIELD_COUNT && is_tidy(spelling->bytes, spelling->length))
        g_string_append_len(storage, spelling->bytes, (gssize)spelling->length);
    else if (spelling->bytes && label == RECORD_FIELD_COUNT)
        text_append_line(storage, spelling->bytes, (gssize)spelling->length);
    else if (spelling->bytes)
        label_append(storage, record_field_info(label), spelling->bytes, (gssize)spelling->length);
    g_string_append_c(storage, '\0');
}

void facts_interpret(Facts *facts, const Spellings *spellings)
{
    const struct {
        char **fact;
        Member member;
        Field label;
    } strings[] = {
        {&facts->id, MEMBER_ID, RECORD_FIELD_COUNT},
        {&facts->verdict, MEMBER_VERDICT, FIELD_VERDICT},
        {&facts->confidence, MEMBER_CONFIDENCE, FIELD_CONFIDENCE},
        {&facts->risk, MEMBER_RISK, FIELD_RISK},
        {&facts->recommendation, MEMBER_RECOMMENDATION, FIELD_RECOMMENDATION},
        {&facts->skeptic, MEMBER_SKEPTIC, FIELD_SKEPTIC},
        {&facts->agreement, MEMBER_AGREEMENT, FIELD_KIND},
        {&facts->kind, MEMBER_KIND, FIELD_KIND},
        {&facts->model, MEMBER_MODEL, FIELD_MODEL},
        {&facts->summary, MEMBER_SUMMARY, RECORD_FIELD_COUNT},
    };
    if (!facts->storage) {
        facts->storage = g_string_sized_new(1000);
        facts->keywords = g_ptr_array_new();
    }
    GString *storage = g_string_truncate(facts->storage, 0);
    const int named_version = append_arxiv_id(storage, &spellings->of[MEMBER_ARXIV_ID]);
    g_string_append_c(storage, '\0');
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        store(storage, &spellings->of[strings[i].member], strings[i].label);
    for (guint i = 0; i < spellings->keywords->len; i++)
        store(storage, &g_array_index(spellings->keywords, Spelling, i), RECORD_FIELD_COUNT);

    /* The storage has stopped moving, so pointers into it can be handed out. */
    char *next = facts->arxiv_id = storage->str;
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        *strings[i].fact = next += strlen(next) + 1;
    g_ptr_array_set_size(facts->keywords, 0);
    for (guint i = 0; i < spellings->keywords->len; i++) {
        next += strlen(next) + 1;
        if (*next)
            g_ptr_array_add(facts->keywords, next);
    }
    if (strcmp(facts->skeptic, "UNCHANGED") == 0)
        facts->skeptic = facts->verdict;

    char text[SHORT_TEXT_SIZE];
    facts->novelty = parse_number(copy_short(&spellings->of[MEMBER_NOVELTY], text));
    facts->created = read_time(&spellings->of[MEMBER_CREATED]);
    facts->version = read_version(&spellings->of[MEMBER_VERSION], named_version);
    facts->majors = spellings->majors;
    facts->minors = spellings->minors;
}

void facts_read(Facts *facts, json_object *record)
{
    g_auto(Spellings) spellings = {0};
    spellings_init(&spellings);
    spellings_read(&spellings, record);
    *facts = (Facts){0};
    facts_interpret(facts, &spellings);
}

void facts_clear(Facts *facts)
{
    if (facts->storage) {
        g_string_free(facts->storage, TRUE);
        g_ptr_array_unref(facts->keywords);
    }
    *facts = (Facts){0};
}

/* -1 for the lower half of a scale, 1 for the upper, 0 for its middle or off the scale. */
static int side_of(Field field, const char *label)
{
    const int rank = scale_rank(record_field_info(field), label);
    int last = 0;
    while (record_field_info(field)->scale[last + 1])
        last++;
    return rank < 0 ? 0 : (2 * rank > last) - (2 * rank < last);
}

unsigned facts_disputes(const Facts *facts)
{
    unsigned disputes = 0;
    if (*facts->skeptic && *facts->verdict && strcmp(facts->skeptic, facts->verdict) != 0)
        disputes |= DISPUTE_SKEPTIC_VERDICT;
    if (strcmp(facts->agreement, "disagree") == 0)
        disputes |= DISPUTE_SKEPTIC_DISAGREES;
    const int reader = side_of(FIELD_VERDICT, facts->verdict);
    if (reader * side_of(FIELD_RECOMMENDATION, facts->recommendation) < 0)
        disputes |= DISPUTE_REFEREE;
    return disputes;
}

const char *facts_paper_key(const Facts *facts)
{
    return *facts->arxiv_id ? facts->arxiv_id : facts->id;
}

void facts_append_time(GString *out, int64_t time)
{
    const int64_t seconds = time / G_USEC_PER_SEC - (time % G_USEC_PER_SEC < 0);
    g_autoptr(GDateTime) utc =
        time == FACTS_NO_TIME ? nullptr : g_date_time_new_from_unix_utc(seconds);
    if (!utc)
        return;
    int year = 0;
    int month = 0;
    int day = 0;
    g_date_time_get_ymd(utc, &year, &month, &day);
    char text[SHORT_TEXT_SIZE];
    g_snprintf(text, sizeof text, "%04d-%02d-%02dT%02d:%02d:%02dZ", year, month, day,
               g_date_time_get_hour(utc), g_date_time_get_minute(utc), g_date_time_get_second(utc));
    g_string_append(out, text);
}
