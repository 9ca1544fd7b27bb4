#include "refdesk/paper/formula/formula.h"

#include "ink.h"
#include "refdesk/base/error.h"
#include "refdesk/base/process.h"

constexpr int CONVERSION_SECONDS = 10;
constexpr size_t CONVERSION_BYTES = 64 << 20;
/* The work grows with the square of the marks, of which a full page of text has 6,000. */
constexpr guint INK_LIMIT = 10000;
/* An equation's box comes from its text, and a bracket or a limit may reach this far outside. */
constexpr double MARGIN = 60;

static void keep_near(GArray *inks, const GArray *boxes)
{
    guint kept = 0;
    for (guint i = 0; i < inks->len; i++) {
        const Ink *ink = ink_at(inks, i);
        bool is_near = false;
        for (guint j = 0; j < boxes->len && !is_near; j++)
            is_near = box_holds(&g_array_index(boxes, PaperBox, j), ink_middle(ink), ink->level,
                                MARGIN, MARGIN);
        if (is_near)
            *ink_at(inks, kept++) = *ink;
    }
    g_array_set_size(inks, kept <= INK_LIMIT ? kept : 0);
}

/* The size in which most of the glyphs are set, taking none for a script that is twice as rare. */
static double usual_size(const GArray *inks)
{
    double sums[32] = {};
    guint counts[G_N_ELEMENTS(sums)] = {};
    for (guint i = 0; i < inks->len; i++) {
        const size_t points = (size_t)CLAMP(ink_at(inks, i)->size + 0.5, 0, G_N_ELEMENTS(sums) - 1);
        sums[points] += ink_at(inks, i)->size;
        counts[points]++;
    }
    size_t best = 1;
    for (size_t points = 2; points < G_N_ELEMENTS(sums); points++)
        best = counts[points] > 0 && 2 * counts[points] >= counts[best] ? points : best;
    return counts[best] ? sums[best] / counts[best] : 1;
}

/* `words` are a program and its own options. Both programs then keep the page's coordinates. */
static bool convert(const char *const words[3], const Paper *paper, int page, const Stop *stop,
                    ProcessResult *result, GError **error)
{
    g_autofree char *number = g_strdup_printf("%d", page);
    g_autofree char *path =
        g_strconcat(g_path_is_absolute(paper->path) ? "" : "./", paper->path, nullptr);
    const char *argv[] = {words[0], words[1], words[2], "-nocrop", "-noshrink", "-nocenter", "-f",
                          number,   "-l",     number,   path,      "-",         nullptr};
    const ProcessRequest request = {.argv = argv,
                                    .seconds = CONVERSION_SECONDS,
                                    .output_limit = CONVERSION_BYTES,
                                    .stop = stop};
    return process_run(&request, result, error) &&
           (result->status == 0 ||
            fail(error, ERROR_FAILED, "%s could not read page %d", words[0], page));
}

bool formula_read_page(const Paper *paper, int page, char **sources, const Stop *stop,
                       GError **error)
{
    g_auto(ProcessResult) outlines = {};
    g_auto(ProcessResult) program = {};
    if (!convert((const char *[]){"pdftocairo", "-svg", "-q"}, paper, page, stop, &outlines,
                 error) ||
        !convert((const char *[]){"pdftops", "-rasterize", "never"}, paper, page, stop, &program,
                 error))
        return false;
    g_autoptr(GStringChunk) strings = g_string_chunk_new(4096);
    FormulaReader reader = {.strings = strings};
    double height = 0;
    g_autoptr(GArray) inks = outlines_read(outlines.output, &height);
    g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(PaperBox));
    for (guint i = 0; i < paper->blocks->len; i++) {
        const PaperBlock *block = paper_block(paper, i);
        if (block->is_equation && block->box.page == page) {
            g_array_append_val(blocks, i);
            g_array_append_vals(boxes, &block->box, 1);
        }
    }
    keep_near(inks, boxes);
    postscript_name_glyphs(&reader, inks, program.output->str, height);
    reader.size = usual_size(inks);
    inks_join_pieces(&reader, inks);
    g_autoptr(GPtrArray) numbers = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < boxes->len; i++)
        g_ptr_array_add(numbers,
                        system_take_numbers(&reader, inks, &g_array_index(boxes, PaperBox, i)));
    inks_stack(&reader, inks);
    for (guint i = 0; i < boxes->len; i++)
        sources[g_array_index(blocks, guint, i)] =
            system_spell(&reader, inks, &g_array_index(boxes, PaperBox, i), numbers->pdata[i]);
    return true;
}
