#include "pdf_writer.h"

#include "refdesk/paper/locate.h"

#include "support/support.h"

#include <stdlib.h>

static void check_row(const Paper *paper, const char *row, char **cells)
{
    g_autoptr(GArray) refs = paper_read_locator(paper, cells[1]);
    ck_assert_msg(refs->len == 1, "%s", row);
    const PaperSpot spot = paper_locate(paper, &g_array_index(refs, PlaceRef, 0).place);
    const int page = spot.found ? spot.page : 0;
    ck_assert_msg(page == strtol(cells[2], nullptr, 10), "%s: page %d", row, page);
    g_autofree char *words = g_strjoin(" ", paper_block(paper, spot.block)->text,
                                       spot.anchor ? spot.anchor->title : nullptr, nullptr);
    ck_assert_msg(!spot.found || g_str_match_string(cells[3], words, FALSE), "%s: %s", row, words);
}

constexpr guint SHARES = 6;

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
        if (!paper || !g_str_equal(loaded->str, cells[0])) {
            g_autofree char *file = g_build_filename(folder, cells[0], nullptr);
            paper_free(paper);
            paper = load_paper(file);
            g_string_assign(loaded, cells[0]);
        }
        check_row(paper, *row, cells);
    }
}
