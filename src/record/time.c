#include "refdesk/record/facts.h"

#include <math.h>
#include <string.h>

constexpr size_t TIME_TEXT_SIZE = 80;
/* From 1973, an epoch's size tells its unit. After the year 9999 GLib has no dates. */
constexpr double FIRST_EPOCH = 1e8;
constexpr double LAST_TIME = 253402300799e6;

int64_t facts_parse_time(const char *text)
{
    constexpr size_t DATE = sizeof "2026-08-11" - 1;
    constexpr size_t MINUTE = sizeof "2026-08-11T20:25" - 1;
    char iso[TIME_TEXT_SIZE + sizeof "T00:00:00"];
    size_t length = 0;
    for (size_t at = 0; text[at] && length < TIME_TEXT_SIZE; at++) {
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

/* 20260811, 202608112025 or 20260811202550. As epochs these would lie in the 1970s or after 2570.
 */
static int64_t read_compact_date(double number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    const size_t length = strlen(g_ascii_formatd(digits, sizeof digits, "%.17g", number));
    if ((length != 8 && length != 12 && length != 14) || digits[strspn(digits, "0123456789")] ||
        (!g_str_has_prefix(digits, "19") && !g_str_has_prefix(digits, "20")))
        return FACTS_NO_TIME;
    char iso[] = "00000000T000000";
    memcpy(iso, digits, 8);
    memcpy(iso + 9, digits + 8, length - 8);
    return facts_parse_time(iso);
}

int64_t facts_read_time(const char *text)
{
    char *end = nullptr;
    const double number = strchr(text, ':') ? 0 : g_ascii_strtod(text, &end);
    if (!end || *end)
        return facts_parse_time(text);
    const bool may_be_date = number < 1e12 || (number > 1e13 && number < 1e14);
    const int64_t date = may_be_date ? read_compact_date(number) : FACTS_NO_TIME;
    const double unit = number < 1e11 ? 1e6 : number < 1e14 ? 1e3 : number < 1e17 ? 1 : 1e-3;
    return date == FACTS_NO_TIME && number >= FIRST_EPOCH && number * unit <= LAST_TIME
               ? llround(number * unit)
               : date;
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
    const int pairs[] = {year / 100,
                         year % 100,
                         month,
                         day,
                         g_date_time_get_hour(utc),
                         g_date_time_get_minute(utc),
                         g_date_time_get_second(utc)};
    char text[] = "0000-00-00T00:00:00Z";
    char *at = text;
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++, at += 2 + (i > 1)) {
        at[0] = (char)('0' + pairs[i] / 10);
        at[1] = (char)('0' + pairs[i] % 10);
    }
    g_string_append(out, text);
}
