/* Where arXiv could not convert a paper, it serves a page with the classes of one. */
#include "html.h"

#include "refdesk/base/error.h"

/* A page with no more text than this beside its abstract, and no structure, is no paper. */
constexpr size_t STUB_BYTES = 3000;

bool html_check_is_paper(const Paper *paper, const xmlNode *root, GError **error)
{
    const xmlNode *abstract = html_find(root, "ltx_abstract");
    g_autofree char *summary = abstract ? html_text(abstract, nullptr) : g_strdup("");
    size_t length = 0;
    bool is_notice = false;
    for (guint i = 0; i < paper->blocks->len; i++) {
        const char *text = paper_block(paper, i)->text;
        length += strlen(text);
        is_notice |= g_str_has_prefix(text, "See pages ") ||
                     g_str_has_prefix(text, "No HTML for") || strstr(text, "HTML is not available");
    }
    g_autofree char *all = xml_text(root);
    if (strstr(all, "Conversion to HTML had a Fatal error"))
        return fail(error, ERROR_FAILED, "arXiv's conversion to HTML failed part way; use the PDF");
    const bool is_converted = html_find(root, "ltx_document") || html_find(root, "ltx_page_main");
    bool has_body = html_find(root, "ltx_section") || !is_converted;
    for (guint i = 0; i < paper->anchors->len; i++) {
        const PlaceKind kind = place_kind(&g_array_index(paper->anchors, PaperAnchor, i).place);
        has_body |= kind != PLACE_ABSTRACT && kind != PLACE_NAME && kind < PLACE_REFERENCE;
    }
    return length > strlen(summary) + STUB_BYTES || (has_body && !is_notice) ||
           fail(error, ERROR_FAILED, "holds no paper, only %s; use the PDF",
                abstract && !is_notice ? "its abstract" : "a notice in its place");
}
