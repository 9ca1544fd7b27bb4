#include "pdf_writer.h"

#include "refdesk/base/file.h"

#include "support/support.h"

#include <glib/gstdio.h>
#include <unistd.h>
#include <utime.h>

static char *read_anew(void)
{
    g_autoptr(Paper) paper = load_paper("paper.pdf");
    g_autofree char *anchors = anchors_of(paper);
    g_autofree char *text = text_of(paper);
    return g_strdup_printf("%d %s\n%s", paper->pages, anchors, text);
}

static char *only_entry(void)
{
    g_autofree char *folder = file_home_path(HOME_CACHE, "papers");
    g_autoptr(GDir) listing = g_dir_open(folder, 0, nullptr);
    char *path = g_build_filename(folder, g_dir_read_name(listing), nullptr);
    ck_assert_ptr_null(g_dir_read_name(listing));
    return path;
}

static const char script[] = "B 12 72 90 1 Tides\nR 10 72 110 The sea comes in and goes out.\n";

TEST(needs_no_poppler_the_second_time_and_is_private)
{
    write_pdf("paper.pdf", script, "");
    g_autofree char *first = read_anew();
    g_setenv("PATH", "/nonexistent", TRUE);
    g_autofree char *second = read_anew();
    ck_assert_str_eq(first, second);
    g_autofree char *folder = file_home_path(HOME_CACHE, "papers");
    GStatBuf status;
    ck_assert_int_eq(g_stat(folder, &status), 0);
    ck_assert_uint_eq(status.st_mode & 077, 0);
}

TEST(sees_a_change_that_keeps_size_and_time)
{
    struct utimbuf times = {1000, 1000};
    for (int digit = '1'; digit <= '2'; digit++) {
        g_autofree char *changed = g_strdup_printf("%sR 10 72 130 Version %c.\n", script, digit);
        write_pdf("paper.pdf", changed, "");
        g_utime("paper.pdf", &times);
        g_autofree char *text = read_anew();
        assert_contains(text, digit == '1' ? "Version 1" : "Version 2");
    }
}

TEST(ignores_a_damaged_entry)
{
    write_pdf("paper.pdf", script, "");
    g_autofree char *first = read_anew();
    g_autofree char *entry = only_entry();
    g_autofree char *bytes = nullptr;
    size_t length = 0;
    ck_assert(g_file_get_contents(entry, &bytes, &length, nullptr));
    bytes[length / 2] ^= 1;
    const size_t lengths[] = {length, length / 2, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        ck_assert(g_file_set_contents(entry, bytes, (gssize)lengths[i], nullptr));
        g_autofree char *again = read_anew();
        ck_assert_str_eq(again, first);
    }
}

TEST(drops_old_entries_to_stay_within_its_size)
{
    g_autofree char *old = file_home_path(HOME_CACHE, "papers/old");
    write_file(old, "");
    ck_assert_int_eq(truncate(old, PAPER_CACHE_MEGABYTES << 20), 0);
    write_pdf("paper.pdf", script, "");
    g_free(read_anew());
    g_autofree char *entry = only_entry();
    ck_assert_str_ne(entry, old);
}
