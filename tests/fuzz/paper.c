/* The paper readers: each input is read as poppler's XML, HTML, Markdown and text, and once more
 * as a PDF whose spans are its lines, set where their last bytes say. */
#include "paper/readers.h"

#include "refdesk/paper/locate.h"

#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static GString *typeset(const char *bytes, size_t size)
{
    static const char *const fonts[] = {"30 CMR10",  "36 CMBX12", "30 CMTI10", "24 CMR8",
                                        "30 CMMI10", "21 CMMI7",  "30 CMEX10", "30 CMSY10"};
    static const int steps[] = {36, 36, 70, 0, 0, -20, 20, -600};
    static const char page[] = "</page>\n<page height=\"2376\" width=\"1836\">\n";
    GString *xml = g_string_new(strchr(page, '\n') + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(fonts); i++)
        g_string_append_printf(xml, "<fontspec size=\"%.2s\" family=\"%s\"/>\n", fonts[i],
                               fonts[i] + 3);
    int top = 100;
    int right = 0;
    for (const char *end = bytes + size, *next = nullptr;
         (next = memchr(bytes, '\n', (size_t)(end - bytes))); bytes = next + 1) {
        const int length = (int)(next - bytes);
        const int choice = length > 1 ? (guchar)next[-1] : 0;
        const int step = steps[choice / 8 % 8];
        const int left = ABS(step) > 20 ? 200 + choice / 64 * 240 : right + (choice / 64 - 1) * 30;
        top += step;
        right = left + length * 14;
        g_string_append_printf(
            xml,
            "%s<text top=\"%d\" left=\"%d\" width=\"%d\" height=\"27\" font=\"%d\">%.*s</text>\n",
            length == 1 ? page : "", top, left, right - left, choice % 8, MAX(length - 1, 0),
            bytes);
    }
    return g_string_append(xml, page);
}

static void check(Paper *paper)
{
    paper_finish(paper);
    for (guint i = 0; i < paper->blocks->len; i++)
        g_assert(g_utf8_validate(g_array_index(paper->blocks, PaperBlock, i).text, -1, nullptr));
    for (guint i = 0; i < paper->anchors->len; i++) {
        const PaperAnchor *anchor = &g_array_index(paper->anchors, PaperAnchor, i);
        const PaperSpot target = paper_locate(paper, &anchor->place);
        g_assert(anchor->block < paper->blocks->len);
        g_assert(target.found || place_kind(&anchor->place) == PLACE_PAGE);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    const char *bytes = (const char *)data;
    g_autoptr(GString) xml = typeset(bytes, size);
    Paper *papers[] = {paper_new(), paper_new(), paper_new(), paper_new(), paper_new()};
    (void)pdf_read_output(papers[0], bytes, size, "", nullptr, nullptr);
    (void)pdf_read_output(papers[1], xml->str, xml->len, "", nullptr, nullptr);
    (void)html_read(papers[2], bytes, size, nullptr);
    (void)plain_read(papers[3], bytes, size, true, nullptr);
    (void)plain_read(papers[4], bytes, size, false, nullptr);
    for (size_t i = 0; i < G_N_ELEMENTS(papers); i++) {
        check(papers[i]);
        paper_free(papers[i]);
    }
    return 0;
}
