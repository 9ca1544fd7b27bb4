#include "refdesk/page/bar.h"

#include "refdesk/base/glyph.h"

/* The blocks that follow the full one are each an eighth narrower. */
enum { FULL_BLOCK = 0x2588, EIGHTHS = 8 };

void bar_append(GString *out, size_t count, size_t most, int columns)
{
    const bool has_blocks = glyph_locale_is_utf8();
    const int steps = has_blocks ? EIGHTHS : 1;
    const double share = count < most ? (double)count / (double)most : count > 0;
    int left = MAX((int)(share * columns * steps), count > 0);
    for (int column = 0; column < columns; column++, left -= steps) {
        if (left > 0 && has_blocks)
            g_string_append_unichar(out, (gunichar)(FULL_BLOCK + EIGHTHS - MIN(left, EIGHTHS)));
        else
            g_string_append_c(out, left > 0 ? '#' : ' ');
    }
}
