/* Any bytes render as clean text on one line, and formulae are found in order. */
#include "refdesk/maths/maths.h"

#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *text = (const char *)data;
    g_autoptr(GString) out = g_string_new(nullptr);
    maths_append(out, text, size);
    g_assert(g_utf8_validate(out->str, (gssize)out->len, nullptr));
    g_assert(!strpbrk(out->str, "\n\r\t\x1b"));

    size_t at = 0;
    for (Formula formula; maths_find(text, size, at, &formula); at = formula.whole.end) {
        const size_t delimiter = !formula.is_text;
        g_assert(at <= formula.whole.start &&
                 formula.whole.start + delimiter <= formula.source.start);
        g_assert(formula.source.start < formula.source.end);
        g_assert(formula.source.end + delimiter <= formula.whole.end && formula.whole.end <= size);
    }
    maths_append_prose(out, text, size);
    return 0;
}
