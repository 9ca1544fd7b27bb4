#include "refdesk/page/bar.h"

#include "support/support.h"

#include <locale.h>

static const struct {
    const char *locale;
    size_t count;
    size_t most;
    const char *bar;
} bars[] = {
    {"C.UTF-8", 0, 0, "    "},    {"C.UTF-8", 8, 8, "████"}, {"C.UTF-8", 3, 8, "█▌  "},
    {"C.UTF-8", 1, 9999, "▏   "}, {"C.UTF-8", 9, 8, "████"}, {"C", 4, 8, "##  "},
    {"C", 1, 9999, "#   "},
};

TEST_EACH(fills_its_columns_in_proportion, bars)
{
    setlocale(LC_CTYPE, bars[_i].locale);
    g_autoptr(GString) out = g_string_new(nullptr);
    bar_append(out, bars[_i].count, bars[_i].most, 4);
    ck_assert_str_eq(out->str, bars[_i].bar);
}
