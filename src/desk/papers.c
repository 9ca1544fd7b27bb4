/* Which file is a row's paper. A wrong paper is worse than none, so each rule asks for evidence. */
#include "refdesk/desk/papers.h"

#include "private.h"
#include "refdesk/base/error.h"
#include "refdesk/base/file.h"
#include "refdesk/base/hash.h"
#include "refdesk/record/edition.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

static int version_of(const Desk *desk, Row row)
{
    return (int)fmax(index_number(desk->index, row, FIELD_VERSION), 0);
}

bool desk_arxiv_id(Desk *desk, Row row, ArxivId *id)
{
    if (!arxiv_id_parse(index_text(desk->index, row, FIELD_ARXIV_ID), id))
        return false;
    id->version = version_of(desk, row);
    return true;
}

/* nullptr for a pipe. */
static char *folder_beside(const Desk *desk, Row row)
{
    const Source *source = index_source(desk->index, row);
    return source && !source->is_pipe ? g_path_get_dirname(source->path) : nullptr;
}

char **desk_paper_folders(Desk *desk, Row row)
{
    GPtrArray *folders = g_ptr_array_new();
    g_autofree char *beside = folder_beside(desk, row);
    if (desk->options.papers_folder)
        g_ptr_array_add(folders, g_strdup(desk->options.papers_folder));
    if (beside) {
        g_ptr_array_add(folders, g_build_filename(beside, "papers", nullptr));
        g_ptr_array_add(folders, g_build_filename(beside, "..", "papers", nullptr));
    }
    for (guint i = 0; i < desk->input_folders->len; i++)
        g_ptr_array_add(folders,
                        g_build_filename(desk->input_folders->pdata[i], "papers", nullptr));
    g_ptr_array_add(folders, file_home_path(HOME_DATA, "papers"));
    g_ptr_array_add(folders, nullptr);
    return (char **)g_ptr_array_free(folders, FALSE);
}

char *desk_download_folder(const Desk *desk)
{
    const char *chosen = desk->options.papers_folder;
    return chosen ? g_strdup(chosen) : file_home_path(HOME_DATA, "papers");
}

bool desk_give_paper(Desk *desk, const Selection *selection, const char *path, GError **error)
{
    if (access(path, R_OK) != 0)
        return fail_errno(error, path);
    const RowSpan all = papers_leads(desk->table);
    const Row *rows = all.count == 1 ? all.rows : selection_rows(selection);
    const size_t count = all.count == 1 ? 1 : selection_count(selection);
    for (size_t i = 1; i < count; i++) {
        if (papers_current(desk->table, rows[i]).rows[0] !=
            papers_current(desk->table, rows[0]).rows[0])
            return fail(error, ERROR_USAGE,
                        "--paper is for the reviews of one paper, and these are of several; "
                        "narrow them with -q, or name a folder with --papers");
    }
    g_free(desk->given_path);
    desk->given_path = count ? g_strdup(path) : nullptr;
    desk->given_paper = count ? index_paper(desk->index, rows[0]) : 0;
    desk->is_given_to_only =
        all.count == 1 && edition_is_key(table_paper_key(desk->table, rows[0]));
    verify_again(desk);
    return true;
}

static bool is_given(Desk *desk, Row row)
{
    return desk->given_path && (desk->given_paper == index_paper(desk->index, row) ||
                                (desk->is_given_to_only && papers_leads(desk->table).count == 1));
}

/* A choice is a symbolic link, named after the paper and the version that was reviewed. */
static char *choice_link(uint64_t paper, int version)
{
    g_autofree char *name = g_strdup_printf("chosen/%016" PRIx64 "v%d", paper, version);
    return file_home_path(HOME_DATA, name);
}

/* The paper's own link, and then those under the keys that it had before. */
static GPtrArray *choice_links(Desk *desk, Row row)
{
    GPtrArray *links = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(links, choice_link(index_paper(desk->index, row), version_of(desk, row)));
    const GPtrArray *formers = editions_formers(desk, table_paper_key(desk->table, row));
    for (guint i = 0; formers && i < formers->len; i++)
        g_ptr_array_add(links, choice_link(hash_text(formers->pdata[i]), version_of(desk, row)));
    return links;
}

bool desk_choose_paper(Desk *desk, Row row, const char *path, GError **error)
{
    if (!index_paper(desk->index, row))
        return fail(error, ERROR_FAILED, "this review names no paper to remember a file for");
    if (path && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return fail(error, ERROR_FAILED, "%s is not a file", path);
    g_autoptr(GPtrArray) links = choice_links(desk, row);
    g_autofree char *target = path ? g_canonicalize_filename(path, nullptr) : nullptr;
    if (!file_make_parents(links->pdata[0], error))
        return false;
    for (guint i = 0; i < links->len; i++) {
        if (unlink(links->pdata[i]) != 0 && errno != ENOENT)
            return fail_errno(error, links->pdata[i]);
    }
    if (target && symlink(target, links->pdata[0]) != 0)
        return fail_errno(error, links->pdata[0]);
    verify_again(desk);
    if (is_given(desk, row))
        g_clear_pointer(&desk->given_path, g_free);
    return true;
}

static char *named_path(Desk *desk, Row row)
{
    if (is_given(desk, row))
        return g_strdup(desk->given_path);
    g_autoptr(GPtrArray) links = choice_links(desk, row);
    for (guint i = 0; i < links->len; i++) {
        g_autofree char *chosen = g_file_read_link(links->pdata[i], nullptr);
        if (chosen && access(chosen, F_OK) == 0)
            return g_steal_pointer(&chosen);
    }
    return nullptr;
}

static bool is_alone_in_folder(Desk *desk, Row row, const char *folder)
{
    const RowSpan leads = papers_leads(desk->table);
    for (size_t i = 0; i < leads.count; i++) {
        g_autofree char *other = folder_beside(desk, leads.rows[i]);
        if (g_strcmp0(other, folder) == 0 &&
            index_paper(desk->index, leads.rows[i]) != index_paper(desk->index, row))
            return false;
    }
    return !index_progress(desk->index).loading;
}

/* A text file beside the review that bears its key is more likely the review than the paper. */
static char *pdf_beside(Desk *desk, Row row, ShelfWish wish, bool has_arxiv_id, int *file_version)
{
    g_autofree char *beside = folder_beside(desk, row);
    if (!beside || wish.kind == SHELF_HTML)
        return nullptr;
    wish.kind = SHELF_PDF;
    char *named = shelf_find(desk->shelf, (const char *[]){beside, nullptr}, wish, file_version);
    if (named || has_arxiv_id)
        return named;
    g_autofree char *only = shelf_find_only_pdf(desk->shelf, beside);
    return only && is_alone_in_folder(desk, row, beside) ? g_steal_pointer(&only) : nullptr;
}

/* The text that a record holds of its paper becomes a file in the cache, like any other paper. */
static char *path_of_own_text(Desk *desk, Row row)
{
    if (!dialect_holds_paper(index_text(desk->index, row, FIELD_FORMAT)))
        return nullptr;
    g_autofree char *name =
        g_strdup_printf("papers/%016" PRIx64 ".md", index_hash(desk->index, row));
    g_autofree char *path = file_home_path(HOME_CACHE, name);
    if (access(path, R_OK) == 0)
        return g_steal_pointer(&path);
    g_autoptr(Review) review = desk_review(desk, row, nullptr);
    return review && review->paper_text && file_make_parents(path, nullptr) &&
                   file_replace(path, review->paper_text, strlen(review->paper_text), true, nullptr)
               ? g_steal_pointer(&path)
               : nullptr;
}

char *desk_paper_of_kind(Desk *desk, Row row, ShelfKind kind, int *file_version)
{
    *file_version = 0;
    g_autofree char *named = named_path(desk, row);
    if (named && (kind == SHELF_ANY || kind == shelf_kind_of(named)))
        return g_steal_pointer(&named);
    ArxivId id = {};
    const bool has_arxiv_id = desk_arxiv_id(desk, row, &id);
    const ShelfWish wish = {has_arxiv_id ? id.text : table_paper_key(desk->table, row),
                            version_of(desk, row), kind};
    g_auto(GStrv) folders = desk_paper_folders(desk, row);
    char *path = shelf_find(desk->shelf, (const char *const *)folders, wish, file_version);
    path = path ? path : pdf_beside(desk, row, wish, has_arxiv_id, file_version);
    return path || kind != SHELF_ANY ? path : path_of_own_text(desk, row);
}

char *desk_paper_path(Desk *desk, Row row, int *file_version)
{
    return desk_paper_of_kind(desk, row, SHELF_ANY, file_version);
}

Paper *desk_read_paper(const char *path, GError **error)
{
    return paper_load(path, nullptr, error);
}
