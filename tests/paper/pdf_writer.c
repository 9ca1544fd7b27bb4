#include "pdf_writer.h"

#include "refdesk/paper/locate.h"

#include "support/support.h"

#include <stdlib.h>

/* Returns the page's content, and adds to its dictionary. */
static char *page_stream(const char *script, GString *dictionary)
{
    GString *stream = g_string_new(nullptr);
    g_auto(GStrv) rows = g_strsplit(script, "\n", -1);
    for (char **row = rows; *row; row++) {
        g_auto(GStrv) parts = g_strsplit(*row, " ", 5);
        if (**row == '/') {
            g_string_append(dictionary, *row);
        } else if (**row == '@') {
            g_string_append_printf(stream, "%s\n", *row + 1);
        } else if (g_strv_length(parts) == 5) {
            g_string_append_printf(stream, "BT /%s %s Tf %s %ld Td <", parts[0], parts[1], parts[2],
                                   792 - strtol(parts[3], nullptr, 10));
            for (const char *at = parts[4]; *at; at++)
                g_string_append_printf(stream, "%02x", (guchar)*at);
            g_string_append(stream, "> Tj ET\n");
        }
    }
    return g_string_free(stream, FALSE);
}

void write_pdf(const char *path, const char *script, const char *trailer)
{
    g_auto(GStrv) pages = g_strsplit(script, "\f", -1);
    g_autoptr(GPtrArray) objects = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) kids = g_string_new(nullptr);
    for (guint i = 0; pages[i]; i++)
        g_string_append_printf(kids, "%u 0 R ", 3 + 2 * i);
    g_ptr_array_add(objects, g_strdup("<</Type/Catalog/Pages 2 0 R>>"));
    g_ptr_array_add(objects,
                    g_strdup_printf("<</Type/Pages/Kids[%s]/Count %u/MediaBox[0 0 612 792]"
                                    "/Resources<</Font<<"
                                    "/R<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>"
                                    "/D<</Type/Font/Subtype/Type1/BaseFont/ZapfDingbats>>"
                                    "/C<</Type/Font/Subtype/Type1/BaseFont/Courier>>"
                                    "/B<</Type/Font/Subtype/Type1/BaseFont/Times-Bold>>"
                                    "/I<</Type/Font/Subtype/Type1/BaseFont/Times-Italic>>>>>>>>",
                                    kids->str, g_strv_length(pages)));
    for (guint i = 0; pages[i]; i++) {
        g_autoptr(GString) dictionary = g_string_new(nullptr);
        g_autofree char *stream = page_stream(pages[i], dictionary);
        g_ptr_array_add(objects, g_strdup_printf("<</Type/Page/Parent 2 0 R/Contents %u 0 R%s>>",
                                                 4 + 2 * i, dictionary->str));
        g_ptr_array_add(objects, g_strdup_printf("<</Length %zu>>\nstream\n%sendstream",
                                                 strlen(stream), stream));
    }
    g_autoptr(GString) pdf = g_string_new("%PDF-1.4\n");
    g_autoptr(GString) table = g_string_new("0000000000 65535 f \n");
    for (guint i = 0; i < objects->len; i++) {
        g_string_append_printf(table, "%010zu 00000 n \n", pdf->len);
        g_string_append_printf(pdf, "%u 0 obj\n%s\nendobj\n", i + 1, (char *)objects->pdata[i]);
    }
    g_string_append_printf(
        pdf, "xref\n0 %u\n%strailer\n<</Size %u/Root 1 0 R%s>>\nstartxref\n%zu\n%%%%EOF\n",
        objects->len + 1, table->str, objects->len + 1, trailer, pdf->len);
    write_file(path, pdf->str);
}

Paper *load_paper(const char *path)
{
    g_autoptr(GError) error = nullptr;
    Paper *paper = paper_load(path, nullptr, &error);
    ck_assert_msg(paper != nullptr, "%s", error ? error->message : "");
    return paper;
}

Paper *load_script(const char *script)
{
    write_pdf("paper.pdf", script, "");
    return load_paper("paper.pdf");
}

void script_add_prose(GString *script, int y, int lines)
{
    for (int i = 0; i < lines; i++)
        g_string_append_printf(script, "R 10 72 %d " FULL_LINE "\n", y + 12 * i);
}

char *anchors_of(const Paper *paper)
{
    GString *out = g_string_new(nullptr);
    for (guint i = 0; i < paper->anchors->len; i++) {
        const PaperAnchor *anchor = &g_array_index(paper->anchors, PaperAnchor, i);
        g_string_append_printf(out, i ? " %s@%d" : "%s@%d", anchor->place.key, anchor->page);
    }
    return g_string_free(out, FALSE);
}

char *text_of(const Paper *paper)
{
    GString *out = g_string_new(nullptr);
    for (guint i = 0; i < paper->blocks->len; i++) {
        const PaperBlock *block = &g_array_index(paper->blocks, PaperBlock, i);
        g_string_append_printf(out, "%c %s\n", "HPCL"[block->kind], block->text);
    }
    return g_string_free(out, FALSE);
}

guint block_at(const Paper *paper, const char *key)
{
    Place place = {};
    g_strlcpy(place.key, key, sizeof place.key);
    const PaperSpot spot = paper_locate(paper, &place);
    ck_assert_msg(spot.found, "%s is not found", key);
    return spot.block;
}

bool box_has_point(PaperBox box, float x, float y)
{
    return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}

const char *text_at(const Paper *paper, const char *key)
{
    Place place = {{0}};
    g_strlcpy(place.key, key, sizeof place.key);
    const PaperSpot target = paper_locate(paper, &place);
    return target.found ? g_array_index(paper->blocks, PaperBlock, target.block).text : "";
}

char *refusal_of(const char *path)
{
    g_autoptr(GError) error = nullptr;
    ck_assert_ptr_null(paper_load(path, nullptr, &error));
    assert_contains(error->message, path);
    return g_strdup(error->message);
}
