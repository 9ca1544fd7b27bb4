#include "refdesk/export/bibtex.h"

#include "refdesk/base/arxiv_id.h"
#include "refdesk/maths/maths.h"

#include <string.h>

/* BibTeX counts a brace even after a backslash, so braces are spelt as words. */
static const char *escape_for(char character)
{
    static const char *const escapes[128] = {
        ['\\'] = "\\textbackslash{}",
        ['{'] = "\\textbraceleft{}",
        ['}'] = "\\textbraceright{}",
        ['~'] = "\\textasciitilde{}",
        ['^'] = "\\textasciicircum{}",
        ['<'] = "\\textless{}",
        ['>'] = "\\textgreater{}",
        ['|'] = "\\textbar{}",
        ['%'] = "\\%",
        ['&'] = "\\&",
        ['#'] = "\\#",
        ['$'] = "\\$",
        ['_'] = "\\_",
    };
    return (guchar)character < G_N_ELEMENTS(escapes) ? escapes[(guchar)character] : nullptr;
}

static void append_escaped(GString *out, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        const char *escape = escape_for(text[i]);
        if (escape)
            g_string_append(out, escape);
        else
            g_string_append_c(out, text[i]);
    }
}

static bool is_known_macro(const char *start, const char *end)
{
    const char *stop = start + 1;
    while (stop < end && g_ascii_isalpha(*stop))
        stop++;
    g_autoptr(GString) shown = g_string_new(nullptr);
    maths_append(shown, start, (size_t)(stop - start));
    return stop > start + 1 && !strchr(shown->str, '\\');
}

/* A formula goes to LaTeX as it is only where it can do nothing but typeset. */
static bool is_plain_formula(const char *start, const char *end)
{
    int depth = 0;
    for (const char *at = start; at < end && depth >= 0; at++) {
        depth += (*at == '{') - (*at == '}');
        if (strchr("%#&$", *at) || (at[0] == '^' && at[1] == '^') ||
            (*at == '\\' && !is_known_macro(at, end)))
            return false;
    }
    return depth == 0;
}

static void append_title(GString *out, const char *title)
{
    const size_t length = strlen(title);
    size_t done = 0;
    Formula formula;
    for (size_t from = 0; maths_find(title, length, from, &formula); from = formula.whole.end) {
        const TextRange source = formula.source;
        if (!is_plain_formula(title + source.start, title + source.end))
            continue;
        append_escaped(out, title + done, formula.whole.start - done);
        g_string_append_printf(out, "$%.*s$", (int)(source.end - source.start),
                               title + source.start);
        done = formula.whole.end;
    }
    append_escaped(out, title + done, length - done);
}

/* Braces keep BibTeX from splitting a name at a comma or an "and" of its own. */
static void append_authors(GString *out, const char *authors)
{
    g_auto(GStrv) names = g_strsplit(authors, "; ", -1);
    g_string_append(out, "  author = {");
    for (char **name = names; *name; name++) {
        g_autofree char *lower = g_ascii_strdown(*name, -1);
        const bool is_whole =
            strchr(lower, ',') || strstr(lower, " and ") || strstr(lower, "collaboration");
        g_string_append(out, name > names ? " and " : "");
        append_escaped(g_string_append(out, is_whole ? "{" : ""), *name, strlen(*name));
        g_string_append(out, is_whole ? "}" : "");
    }
    g_string_append(out, "},\n");
}

static void append_field(GString *out, const char *name, const char *text)
{
    g_autofree char *line = text_line(text, -1);
    if (!*line)
        return;
    g_string_append_printf(out, "  %s = {", name);
    append_escaped(out, line, strlen(line));
    g_string_append(out, "},\n");
}

/* Ids hold the year of submission: 2412.05717, hep-th/9901001. */
static void append_eprint(GString *out, const ArxivId *id, const BibtexPaper *paper)
{
    const char *slash = strchr(id->text, '/');
    const char *year = slash ? slash + 1 : id->text;
    const bool has_version = g_ascii_isdigit(*paper->version) && *paper->version != '0';
    g_autofree char *name =
        g_strconcat(id->text, has_version ? "v" : nullptr, paper->version, nullptr);
    g_string_append_printf(out,
                           "  year = {%s%.2s},\n"
                           "  howpublished = {arXiv:%s},\n"
                           "  eprint = {%s},\n"
                           "  archivePrefix = {arXiv},\n"
                           "  url = {https://arxiv.org/abs/%s},\n",
                           slash && *year == '9' ? "19" : "20", year, name, id->text, name);
    const char *categories = paper->entry ? paper->entry->categories : "";
    g_autofree char *primary = g_strndup(categories, strcspn(categories, ";"));
    append_field(out, "primaryClass", primary);
}

static char *make_key(const BibtexPaper *paper, const ArxivId *id, guint count)
{
    if (id)
        return g_strconcat("arXiv:", id->text, nullptr);
    const char *name = *paper->arxiv_id ? paper->arxiv_id : paper->record_id;
    if (!*name)
        return g_strdup_printf("unnamed:%u", count + 1);
    /* Keys ignore case, so capitals are spelt out like any other byte that a key cannot hold. */
    GString *key = g_string_new("review:");
    for (; *name; name++) {
        if (g_ascii_islower(*name) || g_ascii_isdigit(*name) || strchr(".-", *name))
            g_string_append_c(key, *name);
        else
            g_string_append_printf(key, ":%02x", (guchar)*name);
    }
    return g_string_free(key, FALSE);
}

void bibtex_append(GString *out, const BibtexPaper *paper, GHashTable *keys)
{
    ArxivId id;
    const bool is_on_arxiv = arxiv_id_parse(paper->arxiv_id, &id);
    char *key = make_key(paper, is_on_arxiv ? &id : nullptr, g_hash_table_size(keys));
    if (!g_hash_table_add(keys, key))
        return;
    g_string_append_printf(out, "%s@misc{%s,\n", g_hash_table_size(keys) > 1 ? "\n" : "", key);
    if (paper->entry && *paper->entry->authors)
        append_authors(out, paper->entry->authors);
    else
        append_field(out, "key", key);
    append_title(g_string_append(out, "  title = {{"), paper->entry ? paper->entry->title : key);
    g_string_append(out, "}},\n");
    if (is_on_arxiv)
        append_eprint(out, &id, paper);

    /* The usual styles print none of these, so private notes stay out of a bibliography. */
    const PaperMarks *marks = paper->marks;
    g_autofree char *tags = text_join(marks->tags, ", ");
    append_field(out, "reviewsummary", paper->summary);
    append_field(out, "mark", marks->decision ? decision_name(marks->decision) : "");
    append_field(out, "keywords", tags);
    append_field(out, "annote", marks->note);
    g_string_append(out, "}\n");
}
