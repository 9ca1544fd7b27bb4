#include "refdesk/maths/display.h"

#include "refdesk/maths/maths.h"

#include <string.h>

void maths_append_display(GString *out, const char *text, int)
{
    maths_append_prose(out, text, strlen(text));
}
