#include "refdesk/ui/app.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(Settings) settings = settings_parse("config", (const char *)data, size);
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    app_check_settings(settings, problems);
    for (guint i = 0; i < problems->len; i++)
        g_assert(g_utf8_validate(problems->pdata[i], -1, nullptr));
    return 0;
}
