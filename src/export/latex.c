#include "refdesk/maths/tex.h"
#include "writing.h"

#include <string.h>

void latex_begin(GString *out)
{
    g_string_append(out, "\\documentclass[11pt]{article}\n\\usepackage{amsmath,amssymb}\n"
                         "\\setlength{\\parindent}{0pt}\n\\setlength{\\parskip}{1ex}\n\\sloppy\n"
                         "\\begin{document}\n");
}

/* A table or code keeps its lines and its spaces. */
static void append_lines(GString *out, const char *text, const char *end)
{
    for (; text < end; text++) {
        const size_t length = MIN(strcspn(text, " \n"), (size_t)(end - text));
        tex_append_text(out, text, length);
        text += length;
        g_string_append(out, text == end ? "" : *text == ' ' ? "\\ " : "\\par\\leavevmode\n");
    }
}

static void append_runs(GString *out, const Page *page, const Block *block)
{
    for (size_t at = block->range.start; at < block->range.end;) {
        const PageRun run = page_run(page, at, block->range.end);
        const char *font = run.style == STYLE_STRONG     ? "{\\bfseries "
                           : run.style == STYLE_EMPHASIS ? "{\\em "
                                                         : "";
        g_autofree char *text = g_strndup(page->text->str + at, run.range.end - at);
        if (writing_level(block))
            g_strdelimit(text, "\n", ' ');
        tex_append_prose(g_string_append(out, font), text, strlen(text));
        g_string_append(out, *font ? "}" : "");
        at = run.range.end;
    }
}

void latex_append_blocks(GString *out, const Writing *writing, guint first, guint end)
{
    static const char *const headings[] = {nullptr, "\\section*{", "\\subsection*{",
                                           "\\subsubsection*{"};
    static const char *const environments[][2] = {
        [BLOCK_ITEM] = {"\\begin{itemize}\n", "\\end{itemize}\n"},
        [BLOCK_QUOTE] = {"\\begin{quote}\\small\n", "\\end{quote}\n"},
        [BLOCK_LINES] = {"\\begin{flushleft}\\ttfamily\\footnotesize\\parskip=0pt\\leavevmode\n",
                         "\\end{flushleft}\n"}};
    const Page *page = writing->page;
    g_autoptr(GString) tex = g_string_new(nullptr);
    for (guint i = first; i < end; i++) {
        const Block *block = page_block_of(page, i);
        const char *const *environment = environments[block->kind];
        const char *heading = headings[writing_level(block)];
        if (*environment && (i == first || page_block_of(page, i - 1)->kind != block->kind))
            g_string_append(tex, environment[0]);
        g_string_append(tex, heading ? heading : block->kind == BLOCK_ITEM ? "\\item{} " : "");
        if (block->kind == BLOCK_LINES)
            append_lines(tex, page->text->str + block->range.start,
                         page->text->str + block->range.end);
        else
            append_runs(tex, page, block);
        g_string_append(tex, heading ? "}\n\n" : "\n\n");
        if (*environment && (i + 1 == end || page_block_of(page, i + 1)->kind != block->kind))
            g_string_append(tex, environment[1]);
    }
    g_autoptr(GHashTable) defined = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    tex_append_stand_ins(out, tex->str, defined);
    g_string_append(out, tex->str);
}
