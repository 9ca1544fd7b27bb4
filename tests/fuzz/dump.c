/* Whatever is restored leaves a store that can be read and dumped, and that dump restores
 * unchanged. */
#include "refdesk/base/hash.h"
#include "refdesk/marks/request.h"

#include <glib/gstdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char *pass_through_store(const void *lines, size_t length, bool *is_whole)
{
    g_autofree char *folder = g_dir_make_tmp("refdesk-fuzz-XXXXXX", nullptr);
    g_autofree char *store = g_build_filename(folder, "marks.db", nullptr);
    g_autofree char *journal = g_strconcat(store, "-journal", nullptr);
    Marks *marks = marks_new(&(MarksOptions){.path = store, .screener = "ana"});
    g_autoptr(MarksRequest) restore = request_new_restore("input", g_bytes_new(lines, length));
    *is_whole = marks_run(marks, restore, nullptr);
    g_autoptr(MarksRequest) dump = request_new(REQUEST_DUMP, nullptr);
    const bool is_dumped = marks_run(marks, dump, nullptr);
    g_assert(is_dumped && !marks_problem(marks));
    if (request_receipt(restore)->key)
        marks_at(marks, hash_text(request_receipt(restore)->key));
    marks_free(marks);
    g_remove(store);
    g_remove(journal);
    g_remove(folder);
    return g_strdup(request_receipt(dump)->dump->str);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bool is_whole = false;
    g_autofree char *first = pass_through_store(data, size, &is_whole);
    g_autofree char *second = pass_through_store(first, strlen(first), &is_whole);
    g_assert(is_whole && g_str_equal(first, second));
    return 0;
}
