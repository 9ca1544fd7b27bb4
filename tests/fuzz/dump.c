/* Whatever is restored leaves a store that can be dumped, and that dump restores unchanged. */
#include "refdesk/marks/dump.h"

#include <glib/gstdio.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static GString *pass_through_store(const char *lines, size_t length, bool *is_whole)
{
    g_autofree char *folder = g_dir_make_tmp("refdesk-fuzz-XXXXXX", nullptr);
    g_autofree char *store = g_build_filename(folder, "marks.db", nullptr);
    g_autofree char *journal = g_strconcat(store, "-journal", nullptr);
    RestoreCounts counts;
    *is_whole = marks_restore(store, "input", lines, length, &counts, nullptr);
    GString *dump = g_string_new(nullptr);
    const bool is_dumped = marks_dump(store, dump, nullptr);
    g_assert(is_dumped);
    g_remove(store);
    g_remove(journal);
    g_remove(folder);
    return dump;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bool is_whole = false;
    g_autoptr(GString) first = pass_through_store((const char *)data, size, &is_whole);
    g_autoptr(GString) second = pass_through_store(first->str, first->len, &is_whole);
    g_assert(is_whole && g_string_equal(first, second));
    return 0;
}
