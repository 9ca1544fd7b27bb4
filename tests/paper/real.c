#include "pdf_writer.h"

#include "refdesk/paper/locate.h"
#include "refdesk/place/locator.h"

#include "support/support.h"

#include <stdlib.h>

static void check_row(const Paper *paper, const char *row, char **cells)
{
    g_autoptr(GArray) refs = g_array_new(FALSE, FALSE, sizeof(PlaceRef));
    locator_scan(cells[1], strlen(cells[1]), LOCATOR_LABEL, refs);
    ck_assert_msg(refs->len == 1, "%s", row);
    const PaperSpot target = paper_locate(paper, &g_array_index(refs, PlaceRef, 0).place);
    const int page = target.found ? target.page : 0;
    ck_assert_msg(page == strtol(cells[2], nullptr, 10), "%s: page %d", row, page);
    if (!target.found)
        return;
    g_autofree char *words = g_strjoin(" ", target.anchor->label, target.anchor->title, nullptr);
    ck_assert_msg(g_str_match_string(cells[3], words, FALSE), "%s: %s", row, words);
}

enum { SHARES = 6 };

/* Each run takes every sixth paper, so that none comes near the time limit. */
TEST_TIMES(finds_the_labelled_places_of_real_papers, SHARES)
{
    g_autofree char *path = shared_path("papers/places.tsv");
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *table = read_file(path);
    g_auto(GStrv) rows = g_strsplit(table, "\n", -1);
    g_autoptr(Paper) paper = nullptr;
    g_autoptr(GString) loaded = g_string_new(nullptr);
    for (char **row = rows; *row && **row; row++) {
        g_auto(GStrv) cells = g_strsplit(*row, "\t", 4);
        if (g_str_hash(cells[0]) % SHARES != (guint)_i)
            continue;
        if (!g_str_equal(loaded->str, cells[0])) {
            g_autofree char *file = g_build_filename(folder, cells[0], nullptr);
            paper_free(paper);
            paper = load_paper(file);
            g_string_assign(loaded, cells[0]);
        }
        check_row(paper, *row, cells);
    }
}
