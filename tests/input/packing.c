/* A compressed or archived file is read, or told; never passed over. */
#include "support/indexing.h"
#include "support/records.h"

static const char *const packers[][2] = {
    {"zstd", "zstd --long=31"}, {"bzip2", "bzip2 -1"}, {"bzip2", "bzip2 -9"}, {"xz", "xz"},
    {"gzip", "gzip"},
};

TEST_EACH(packed_parts_in_a_row_are_read_in_a_folder_under_any_name, packers)
{
    need_program(packers[_i][0]);
    write_records("a", "id=r1 | verdict=ACCEPT");
    write_records("b", "id=r2 | verdict=ACCEPT");
    g_free(
        output_of("mkdir in; for part in a b; do cat $part | %s; done >in/data", packers[_i][1]));
    g_autoptr(Index) index = open_index("in", false);
    assert_text(ids_of(index), "[r1 r2]");
    assert_text(problems_of(index), "");
}

TEST_EACH(packed_data_that_is_cut_off_is_told_in_a_folder, packers)
{
    need_program(packers[_i][0]);
    write_records("a", "id=r1 | verdict=ACCEPT");
    g_free(output_of("mkdir in; cat a | %s | head -c 20 >in/data", packers[_i][1]));
    g_autoptr(Index) index = open_index("in", false);
    g_autofree char *problems = problems_of(index);
    assert_contains(problems, "failure in/data");
    assert_contains(problems, "cut off");
}

/* A command that writes the file, its name, and the start of what is told. */
static const char *const unread[][3] = {
    {"tar -cf - a", "x", "notice in/x: this is a tar archive"},
    {"tar -czf - a", "x.tgz", "notice in/x.tgz: this is a tar archive"},
    {"printf 'PK\\3\\4\\24\\0'", "x.zip", "notice in/x.zip: this is a zip archive"},
    {"printf '7z\\274\\257\\47\\34'", "x", "notice in/x: this is a 7z archive"},
    {"printf '\\4\"M\\30dp'", "x", "failure in/x: this is lz4"},
    {"printf '\\213\\5\\200'", "x.jsonl.br", "failure in/x.jsonl.br: this is Brotli"},
    {"gzip <a | gzip", "x", "failure in/x: this is compressed twice"},
    {"echo oops | gzip", "x.JSONL.gz", "failure in/x.JSONL.gz:1:1: this is not JSON"},
    {"printf 'PK\\3\\4\\24\\0'", "x.docx", ""},
};

TEST_EACH(what_cannot_be_unpacked_is_told_in_a_folder, unread)
{
    write_records("a", "id=r1 | verdict=ACCEPT");
    g_free(output_of("mkdir in; cp a in; %s >in/%s", unread[_i][0], unread[_i][1]));
    g_autoptr(Index) index = open_index("in", false);
    g_autofree char *problems = problems_of(index);
    assert_contains(problems, unread[_i][2]);
    ck_assert_uint_eq(index_problems(index)->len, *unread[_i][2] != '\0');
}
