#include "refdesk/paper/picture/bitmap.h"

#include "refdesk/base/error.h"
#include "refdesk/base/process.h"

#include <stdlib.h>
#include <string.h>

static constexpr size_t MEGABYTE = 1 << 20;

/* The header is "P6", the width, the height and "255", each followed by one white space. */
static Bitmap *read_pixmap(const GString *file, PixelBox wanted)
{
    char *rest = file->str;
    const long width = g_str_has_prefix(rest, "P6") ? strtol(rest + 2, &rest, 10) : 0;
    const long height = strtol(rest, &rest, 10);
    if (width < 1 || width > wanted.width || height < 1 || height > wanted.height ||
        !g_str_has_prefix(rest, "\n255\n"))
        return nullptr;
    rest += strlen("\n255\n");
    const size_t size = (size_t)(width * height * PIXEL_BYTES);
    if (size > (size_t)(file->str + file->len - rest))
        return nullptr;
    Bitmap *bitmap = bitmap_new((int)width, (int)height);
    memcpy(bitmap->pixels, rest, size);
    return bitmap;
}

static bool check_size(PaperBox box, double scale, GError **error)
{
    if (!(box.x >= 0 && box.y >= 0 && box.width > 0 && box.height > 0 && scale > 0))
        return fail(error, ERROR_FAILED, "that part of page %d is empty", box.page);
    if (box.x + box.width > PICTURE_PAGE_POINTS || box.y + box.height > PICTURE_PAGE_POINTS)
        return fail(error, ERROR_FAILED, "page %d is larger than the limit of %d points", box.page,
                    PICTURE_PAGE_POINTS);
    if (box.width * scale * box.height * scale > PICTURE_MEGAPIXELS * 1e6)
        return fail(error, ERROR_FAILED, "the picture would pass the limit of %d megapixels",
                    PICTURE_MEGAPIXELS);
    return true;
}

Bitmap *bitmap_render(const char *path, PaperBox box, double scale, const Stop *stop,
                      GError **error)
{
    if (!check_size(box, scale, error))
        return nullptr;
    const PixelBox part = bitmap_box_of(box, scale);
    /* Annotations are mostly frames around links, which are not printed. */
    g_autofree char *options = g_strdup_printf(
        "pdftoppm -q -hide-annotations -f %d -l %d -r %.4f -x %d -y %d -W %d -H %d --", box.page,
        box.page, scale * 72, part.x, part.y, part.width, part.height);
    g_auto(GStrv) words = g_strsplit(options, " ", -1);
    /* The last word becomes the path. An absolute one is never taken for an address. */
    char **last = words + g_strv_length(words) - 1;
    g_free(*last);
    g_autofree char *folder = g_get_current_dir();
    *last = g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, nullptr);
    const ProcessRequest request = {
        .argv = (const char *const *)words,
        .seconds = PICTURE_SECONDS,
        .output_limit = (size_t)part.width * (size_t)part.height * PIXEL_BYTES + MEGABYTE,
        .stop = stop,
        .megabytes = PICTURE_RENDER_MEGABYTES};
    g_auto(ProcessResult) result = {};
    g_autoptr(GError) cause = nullptr;
    const bool ended = process_run(&request, &result, &cause);
    Bitmap *bitmap = ended && result.status == 0 ? read_pixmap(result.output, part) : nullptr;
    if (!ended && cause->code == ERROR_NOT_FOUND)
        fail(error, ERROR_FAILED, "pictures need pdftoppm; install poppler-utils");
    else if (!ended)
        fail(error, (ErrorCode)cause->code, "page %d was not drawn: %s", box.page, cause->message);
    else if (!bitmap)
        fail(error, ERROR_FAILED, "page %d is damaged, or needs more than the limit of %d MB",
             box.page, PICTURE_RENDER_MEGABYTES);
    return bitmap;
}
