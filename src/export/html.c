#include "markup.h"

#include <string.h>

void html_begin(GString *out)
{
    g_string_append(
        out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
             "'unsafe-inline'\">\n"
             "<title>Machine-written reviews</title>\n<style>\n"
             ":root { color-scheme: light dark; }\n"
             "body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.55 "
             "system-ui, sans-serif; }\n"
             "article + article { border-top: 1px solid #888; margin-top: 3rem; }\n"
             "h2 { font-size: 1.1rem; margin: 1.6rem 0 0.3rem; }\n"
             "p, li, h2 { white-space: pre-wrap; overflow-wrap: anywhere; }\n"
             "li { white-space: pre-line; }\n"
             "p { margin: 0.5rem 0; }\n"
             "h2 .label { font-weight: normal; }\n"
             ".label { color: #008787; } .good { color: #008700; } .fair { color: #af7300; }\n"
             ".bad { color: #d73f3f; font-weight: bold; } .strong { font-weight: bold; }\n"
             ".note { color: #c75f00; font-style: italic; } .maths { font-family: serif; }\n"
             ":target { background: #fc05; scroll-margin-top: 4rem; }\n"
             "</style>\n</head>\n<body>\n");
}

void html_end(GString *out)
{
    g_string_append(out, "</body>\n</html>\n");
}

/* Clean text has no controls, so these five are all that could be markup. */
static void append_escaped(GString *out, const char *text, size_t length)
{
    static const char *const entities[256] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;"};
    for (const char *end = text + length; text < end;) {
        const char *plain = text;
        while (text < end && !entities[(guchar)*text])
            text++;
        g_string_append_len(out, plain, text - plain);
        if (text < end)
            g_string_append(out, entities[(guchar)*text++]);
    }
}

/* A mention leads to its place's entry, and the entry's passages lead back. */
static bool open_link(GString *out, const Link *link, const Dossier *dossier, size_t number)
{
    if (link->kind == LINK_PLACE) {
        g_string_append_printf(out, link->value < 0 ? "<a id=\"r%zu-" : "<a href=\"#r%zu-", number);
        append_escaped(out, link->place.key, strlen(link->place.key));
        g_string_append(out, "\">");
    } else if (link->kind == LINK_PASSAGE || link->kind == LINK_COMMENT) {
        const int passage = link->kind == LINK_PASSAGE
                                ? dossier_mention(dossier, link->value)->passage
                                : review_comment(dossier->review, link->value)->locator;
        g_string_append_printf(out, "<a href=\"#r%zu-p%d\">", number, passage);
    } else {
        return false;
    }
    return true;
}

static void append_runs(GString *out, const Page *page, TextRange range, const Dossier *dossier,
                        size_t number)
{
    for (size_t at = range.start; at < range.end;) {
        const PageRun run = page_run(page, at, range.end);
        const Link *link = page_link_of(page, run.link);
        const bool linked = link && open_link(out, link, dossier, number);
        const bool styled =
            run.style != STYLE_PLAIN && run.style != STYLE_LINK && run.style != STYLE_HEADING;
        if (styled)
            g_string_append_printf(out, "<span class=\"%s\">", theme_style_name(run.style));
        append_escaped(out, page->text->str + at, run.range.end - at);
        g_string_append(g_string_append(out, styled ? "</span>" : ""), linked ? "</a>" : "");
        at = run.range.end;
    }
}

void html_append_page(GString *out, const Page *page, const Dossier *dossier, size_t number)
{
    static const char *const tags[] = {[BLOCK_TITLE] = "h1",         [BLOCK_HEADING] = "h2",
                                       [BLOCK_TEXT] = "p",           [BLOCK_ITEM] = "li",
                                       [BLOCK_QUOTE] = "blockquote", [BLOCK_LINES] = "pre"};
    g_string_append(out, "<article>\n");
    bool in_list = false;
    for (guint i = 0; i < page->blocks->len; i++) {
        const Block *block = page_block_of(page, i);
        if (in_list != (block->kind == BLOCK_ITEM))
            g_string_append(out, in_list ? "</ul>\n" : "<ul>\n");
        in_list = block->kind == BLOCK_ITEM;
        g_string_append_printf(out, "<%s", tags[block->kind]);
        if (block->passage >= 0)
            g_string_append_printf(out, " id=\"r%zu-p%d\"", number, block->passage);
        append_runs(g_string_append_c(out, '>'), page, block->range, dossier, number);
        g_string_append_printf(out, "</%s>\n", tags[block->kind]);
    }
    g_string_append(out, in_list ? "</ul>\n</article>\n" : "</article>\n");
}
