#include "refdesk/paper/picture/crop.h"
#include "writing.h"

#include <string.h>

/* Twice what a browser takes for an inch, so that a picture is sharp on a phone. */
constexpr int CROP_DPI = 192;
constexpr float PIXELS_PER_POINT = 1.6F; /* at which a paper's type is as large as the page's */
constexpr guint CROPS_PER_COMMENT = 3;

void html_begin(GString *out, const char *title)
{
    g_string_append_printf(
        out,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
        "style-src 'unsafe-inline'; img-src data:\">\n"
        "<title>%s</title>\n<style>\n"
        ":root { color-scheme: light dark; }\n"
        "body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.55 "
        "system-ui, sans-serif; overflow-wrap: anywhere; }\n"
        "h1 { font-size: 1.5rem; line-height: 1.25; }\n"
        "article > h1 { border-top: 1px solid #888; margin-top: 3rem; padding-top: 1.5rem; }\n"
        "body > article:first-child > h1 { border: 0; margin-top: 0; padding: 0; }\n"
        "h2 { font-size: 1.1rem; margin: 1.6rem 0 0.3rem; }\n"
        "body > h2 { border-bottom: 1px solid #888; margin-top: 2.2rem; }\n"
        "h3 { font-size: 1rem; line-height: 1.35; margin: 1.3rem 0 0.2rem; }\n"
        "h3 + ul { list-style: none; padding: 0; margin: 0; }\n"
        "p, h2 { white-space: pre-wrap; } li, blockquote { white-space: pre-line; }\n"
        "p { margin: 0.5rem 0; } ul { padding-left: 1.3rem; } pre { overflow-x: auto; }\n"
        "blockquote { margin: 0.5rem 0; padding-left: 1rem; border-left: 3px solid #888; }\n"
        "figure { margin: 0.8rem 0; } figcaption { font-size: 0.85rem; color: #888; }\n"
        "img { max-width: 100%%; height: auto; background: #fff; outline: 1px solid #8884; }\n"
        "h2 .label { font-weight: normal; }\n"
        ".label { color: #008787; } .good { color: #008700; } .fair { color: #af7300; }\n"
        ".bad { color: #d73f3f; font-weight: bold; } .strong { font-weight: bold; }\n"
        ".note { color: #c75f00; font-style: italic; } .emphasis { font-style: italic; }\n"
        ".maths { font-family: serif; }\n"
        ":target:not(article) { background: #fc05; scroll-margin-top: 4rem; }\n"
        "</style>\n</head>\n<body>\n",
        title);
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
static bool open_link(GString *out, const Writing *writing, const PageRun *run)
{
    const Link *link = page_link_of(writing->page, run->link);
    const char *address = writing_address(writing, run);
    if (address) {
        append_escaped(g_string_append(out, "<a href=\""), address, strlen(address));
    } else if (link && link->kind == LINK_PLACE && *link->place.key) {
        const char *text = writing->page->text->str;
        const bool is_entry =
            link->value < 0 && (link->range.start == 0 || text[link->range.start - 1] == '\n');
        g_string_append_printf(out, is_entry ? "<a id=\"r%zu-" : "<a href=\"#r%zu-",
                               writing->number);
        append_escaped(out, link->place.key, strlen(link->place.key));
    } else if (link && link->kind == LINK_PASSAGE) {
        g_string_append_printf(out, "<a href=\"#r%zu-p%d", writing->number,
                               dossier_mention(writing->dossier, link->value)->passage);
    } else if (link && link->kind == LINK_COMMENT) {
        const Comment *comment = review_comment(writing->dossier->review, link->value);
        if (!comment)
            return false;
        g_string_append_printf(out, "<a href=\"#r%zu-p%d", writing->number,
                               comment->locator >= 0 ? comment->locator : comment->body);
    } else {
        return false;
    }
    g_string_append(out, "\">");
    return true;
}

static void append_runs(GString *out, const Writing *writing, TextRange range)
{
    for (size_t at = range.start; at < range.end;) {
        const PageRun run = page_run(writing->page, at, range.end);
        const bool linked = open_link(out, writing, &run);
        const bool styled =
            run.style != STYLE_PLAIN && run.style != STYLE_LINK && run.style != STYLE_HEADING;
        if (styled)
            g_string_append(g_string_append(g_string_append(out, "<span class=\""),
                                            theme_style_name(run.style)),
                            "\">");
        append_escaped(out, writing->page->text->str + at, run.range.end - at);
        g_string_append(g_string_append(out, styled ? "</span>" : ""), linked ? "</a>" : "");
        at = run.range.end;
    }
}

void html_append_blocks(GString *out, const Writing *writing, guint first, guint end)
{
    static const char *const headings[] = {nullptr, "h1", "h2", "h3"};
    static const char *const tags[] = {[BLOCK_TEXT] = "p",
                                       [BLOCK_ITEM] = "li",
                                       [BLOCK_QUOTE] = "blockquote",
                                       [BLOCK_LINES] = "pre"};
    bool in_list = false;
    for (guint i = first; i < end; i++) {
        const Block *block = page_block_of(writing->page, i);
        const char *tag = writing_level(block) ? headings[writing_level(block)] : tags[block->kind];
        if (in_list != (block->kind == BLOCK_ITEM))
            g_string_append(out, in_list ? "</ul>\n" : "<ul>\n");
        in_list = block->kind == BLOCK_ITEM;
        g_string_append(g_string_append_c(out, '<'), tag);
        if (block->passage >= 0 && (i == 0 || block[-1].passage != block->passage))
            g_string_append_printf(out, " id=\"r%zu-p%d\"", writing->number, block->passage);
        append_runs(g_string_append_c(out, '>'), writing, block->range);
        g_string_append(g_string_append(g_string_append(out, "</"), tag), ">\n");
    }
    g_string_append(out, in_list ? "</ul>\n" : "");
}

/* "" where the block cannot be drawn. */
static char *make_figure(const Dossier *dossier, const Target *target, guint block)
{
    g_autoptr(GBytes) png = crop_png(dossier->paper, block, CROP_DPI, nullptr, nullptr);
    if (!png)
        return g_strdup("");
    size_t size = 0;
    const guchar *bytes = g_bytes_get_data(png, &size);
    g_autofree char *encoded = g_base64_encode(bytes, size);
    g_autofree char *name = target_name(dossier->review, target);
    const PaperBox box = paper_whole_box(dossier->paper, block);
    const PaperFloat *printed = paper_float_at(dossier->paper, block);
    const float points = printed && printed->turn % 180 ? box.height : box.width;
    return g_markup_printf_escaped(
        "<figure><img alt=\"%s\" width=\"%d\" src=\"data:image/png;base64,%s\">"
        "<figcaption>%s, on page %d of the paper</figcaption></figure>\n",
        name, (int)(points * PIXELS_PER_POINT), encoded, name, box.page);
}

void html_append_crops(GString *out, const Dossier *dossier, int comment, GHashTable *crops)
{
    g_autoptr(GArray) ranked = targets_ranked(dossier->targets, comment);
    g_autoptr(GHashTable) shown = g_hash_table_new(nullptr, nullptr);
    for (guint i = 0; i < ranked->len && g_hash_table_size(shown) < CROPS_PER_COMMENT; i++) {
        const Target *target = dossier_target(dossier, g_array_index(ranked, int, i));
        if (target->how == HOW_LIKELY || !target->spot.found ||
            !crop_exists(dossier->paper, target->spot.block))
            continue;
        const PaperFloat *printed = paper_float_at(dossier->paper, target->spot.block);
        const guint block = printed ? printed->caption : target->spot.block;
        void *key = GUINT_TO_POINTER(block);
        if (!g_hash_table_contains(crops, key))
            g_hash_table_insert(crops, key, make_figure(dossier, target, block));
        if (g_hash_table_add(shown, key))
            g_string_append(out, g_hash_table_lookup(crops, key));
    }
}
