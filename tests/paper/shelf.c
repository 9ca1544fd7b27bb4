#include "refdesk/paper/shelf.h"

#include "support/arxiv_server.h"
#include "support/support.h"

static const struct {
    const char *id;
    const char *files;
    const char *best;
    int version;
} shelves[] = {
    {"2412.05717v2", "a/2412.05717.html b/2412.05717v2.txt", "b/2412.05717v2.txt", 2},
    {"2412.05717v2", "a/2412.05717v1.html a/2412.05717.pdf", "a/2412.05717.pdf", 0},
    {"2412.05717v2", "a/2412.05717v2.pdf a/2412.05717v2.html", "a/2412.05717v2.pdf", 2},
    {"2412.05717v2", "b/2412.05717v2.pdf a/2412.05717v2.pdf", "a/2412.05717v2.pdf", 2},
    {"2412.05717v2", "a/2412.05717v9.pdf a/2412.05717v3.pdf", "a/2412.05717v3.pdf", 3},
    {"2412.05717", "a/2412.05717v1.pdf a/2412.05717v10.PDF", "a/2412.05717v10.PDF", 10},
    {"hep-th/9901001v1", "a/hep-th_9901001v1.md", "a/hep-th_9901001v1.md", 1},
    {"0704.0001v1", "a/0704.00012.pdf a/0704.0001v1.json a/0704.0001v1.pdf/x", nullptr, 0},
};

TEST_EACH(prefers_the_reviewed_version, shelves)
{
    g_auto(GStrv) files = g_strsplit(shelves[_i].files, " ", -1);
    for (char **file = files; *file; file++)
        write_file(*file, ARXIV_HTML_PAPER);
    ArxivId id;
    ck_assert(arxiv_id_parse(shelves[_i].id, &id));
    int version = -1;
    g_autofree char *best = shelf_find_kind((const char *const[]){"a", "absent", "b", nullptr}, &id,
                                            SHELF_ANY, &version);
    ck_assert_pstr_eq(best, shelves[_i].best);
    ck_assert_int_eq(version, shelves[_i].version);
}

TEST(names_a_file)
{
    g_autofree char *name = shelf_file_name(&(ArxivId){"hep-th/9901001", 2}, "pdf");
    ck_assert_str_eq(name, "hep-th_9901001v2.pdf");
}
