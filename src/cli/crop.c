#include "refdesk/paper/picture/crop.h"
#include "refdesk/paper/locate.h"

#include "refdesk/base/error.h"
#include "refdesk/base/file.h"
#include "refdesk/cli/commands.h"
#include "refdesk/cli/output.h"
#include "refdesk/desk/papers.h"

#include <unistd.h>

static constexpr int CROP_DPI = 200;

static GBytes *crop_place(const Paper *paper, const char *locator, GError **error)
{
    g_autoptr(GArray) refs = paper_read_locator(paper, locator);
    if (refs->len != 1) {
        fail(error, ERROR_USAGE, "\"%s\" names %s; try \"Table 2\", \"Eq. (4)\" or \"p. 3\"",
             locator, refs->len ? "more than one place" : "no place");
        return nullptr;
    }
    const Place *place = &g_array_index(refs, PlaceRef, 0).place;
    const PaperSpot spot = paper_locate(paper, place);
    if (!spot.found) {
        fail(error, ERROR_NOT_FOUND, "%s was not found in this paper", locator);
        return nullptr;
    }
    /* A section has no edges, so it is shown by the page on which it starts. */
    return place_kind(place) == PLACE_PAGE || place_is_section(place)
               ? crop_page_png(paper, spot.page, CROP_DPI, nullptr, error)
               : crop_png(paper, spot.block, CROP_DPI, nullptr, error);
}

static bool save(GBytes *png, const char *path, GError **error)
{
    size_t size = 0;
    const char *bytes = g_bytes_get_data(png, &size);
    if (path)
        return file_replace(path, bytes, size, false, error);
    return file_write_all(STDOUT_FILENO, bytes, size) || fail_errno(error, "standard output");
}

static Status run_crop(const Invocation *invocation)
{
    const char *path = invocation_value(invocation, OPTION_OUTPUT);
    path = g_strcmp0(path, "-") == 0 ? nullptr : path;
    if (path ? g_str_has_suffix(path, ".pdf") : output_is_terminal()) {
        output_message("crop writes a PNG file; name one with -o FILE.png");
        return STATUS_USAGE;
    }
    g_autoptr(GError) error = nullptr;
    g_autofree char *locator = text_join(invocation->operands + 1, " ");
    g_autoptr(Paper) paper = desk_read_paper(invocation->operands[0], &error);
    g_autoptr(GBytes) png = paper ? crop_place(paper, locator, &error) : nullptr;
    return png && save(png, path, &error) ? STATUS_DONE : output_error(error);
}

const Command command_crop = {
    .name = "crop",
    .operands = "PAPER LOCATOR",
    .summary = "Save a table, figure, equation or page as it is printed",
    .examples = "refdesk crop papers/0000.00001v1.pdf 'Figure 1' -o figure.png\n",
    .options = TAKES(OPTION_OUTPUT),
    .least_operands = 2,
    .run = run_crop,
};
