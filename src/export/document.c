#include "refdesk/export/document.h"

#include "markup.h"
#include "refdesk/page/tabs.h"

void document_begin(GString *out, DocumentFormat format)
{
    if (format == DOCUMENT_HTML)
        html_begin(out);
}

void document_append(GString *out, DocumentFormat format, const Dossier *dossier, size_t number)
{
    g_autoptr(Page) page = format == DOCUMENT_RESPONSE
                               ? comments_response_page(dossier)
                               : tabs_whole_review(dossier, format == DOCUMENT_HTML);
    if (format == DOCUMENT_HTML)
        html_append_page(out, page, dossier, number);
    else
        markdown_append_page(g_string_append(out, number ? "\n" : ""), page);
}

void document_end(GString *out, DocumentFormat format)
{
    if (format == DOCUMENT_HTML)
        html_end(out);
}
