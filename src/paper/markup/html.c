/* arXiv's HTML, as LaTeXML writes it. Its classes give the structure, and the text of its tags
 * gives the numbers: the ids count differently. Other HTML is read by its elements alone. */
#include "html.h"

#include "refdesk/base/error.h"
#include "refdesk/place/locator.h"

typedef struct {
    Place place;
    char *label;
} Mark;

typedef struct {
    Paper *paper;
    GString *text;    /* of the paragraph being gathered */
    bool is_lead_in;  /* it is only a bullet or a statement's name so far, and must go on */
    Mark mark;        /* the place that it starts; a nullptr label for none */
    bool is_restated; /* that place is only quoted here from where it is stated */
    GArray *restated; /* PaperAnchor */
    GPtrArray *notes; /* xmlNode: footnotes, which follow their paragraph */
} Reader;

static void read_children(Reader *reader, const xmlNode *node, int depth);

static bool is_blank(const char *text)
{
    return !text[strspn(text, " \n")];
}

static bool read_label(const char *label, PlaceKind kind, PlaceRef *ref)
{
    return locator_read(label, strlen(label), ref) ||
           (kind != PLACE_KINDS && locator_read_number(label, strlen(label), kind, ref));
}

static char *label_of(const xmlNode *tag)
{
    char *label = html_text(tag, nullptr);
    for (size_t end = strlen(label); end > 0 && strchr(".: ", label[end - 1]); end--)
        label[end - 1] = '\0';
    return label;
}

static void add_note(Reader *reader, const xmlNode *note)
{
    const xmlNode *content = html_find(note, "ltx_note_content");
    const xmlNode *mark = html_find(note, "ltx_note_mark");
    if (!content || !mark)
        return;
    g_autofree char *label = html_text(mark, nullptr);
    g_autofree char *words = html_text(content, nullptr);
    g_autofree char *text = g_strconcat("^", label, " ", words, nullptr);
    const guint block = paper_add_block(reader->paper, PAPER_PARAGRAPH, 1, text);
    PlaceRef ref;
    if (html_has_class(note, "ltx_role_footnote") && read_label(label, PLACE_FOOTNOTE, &ref))
        paper_add_anchor(reader->paper, &ref.place, block, 0, label, words);
}

static void add_notes(Reader *reader)
{
    for (guint i = 0; i < reader->notes->len; i++)
        add_note(reader, reader->notes->pdata[i]);
    g_ptr_array_set_size(reader->notes, 0);
}

static const char *title_after(const char *text, const char *label)
{
    return paper_skip_separator(text + (g_str_has_prefix(text, label) ? strlen(label) : 0));
}

static void end_paragraph(Reader *reader)
{
    Paper *paper = reader->paper;
    g_autofree char *label = g_steal_pointer(&reader->mark.label);
    if (!is_blank(reader->text->str)) {
        const guint block = paper_add_block(paper, PAPER_PARAGRAPH, 1, reader->text->str);
        const char *text = g_array_index(paper->blocks, PaperBlock, block).text;
        if (label)
            paper_add_anchor(paper, &reader->mark.place, block, 0, label, title_after(text, label));
        if (label && reader->is_restated) {
            PaperAnchor *anchor =
                &g_array_index(paper->anchors, PaperAnchor, paper->anchors->len - 1);
            g_array_append_val(reader->restated, *anchor);
            *anchor = (PaperAnchor){0};
            g_array_set_size(paper->anchors, paper->anchors->len - 1);
        }
    }
    g_string_truncate(reader->text, 0);
    reader->is_lead_in = reader->is_restated = false;
    add_notes(reader);
}

static void break_paragraph(Reader *reader)
{
    if (!reader->is_lead_in)
        end_paragraph(reader);
}

/* A bullet, an entry's number or a statement's name, which the next words follow. */
static void read_lead_in(Reader *reader, const xmlNode *node, PlaceKind kind)
{
    break_paragraph(reader);
    html_append(reader->text, node, reader->notes);
    g_string_append_c(reader->text, ' ');
    reader->is_lead_in = true;
    const xmlNode *tag = html_find(node, "ltx_tag");
    g_autofree char *label = label_of(tag ? tag : node);
    PlaceRef ref;
    const bool is_year = kind == PLACE_REFERENCE && g_ascii_isalpha(label[strspn(label, "[(")]);
    /* "Definition/Lemma 5.8" goes by its last name. */
    const char *slash = strrchr(label, '/');
    const size_t skip =
        slash ? (size_t)(slash + 1 - label) : kind == PLACE_REFERENCE && *label == '(';
    if (reader->mark.label || is_year || !read_label(label + skip, kind, &ref))
        return;
    reader->mark = (Mark){ref.place, g_steal_pointer(&label)};
    reader->is_restated = tag && html_find(tag, "ltx_ref");
}

static int heading_level(const xmlNode *node)
{
    static const char *const classes[] = {"ltx_title_section", "ltx_title_subsection",
                                          "ltx_title_subsubsection", "ltx_title_paragraph",
                                          "ltx_title_subparagraph"};
    for (int i = 0; i < (int)G_N_ELEMENTS(classes); i++) {
        if (html_has_class(node, classes[i]))
            return i + 1;
    }
    const bool is_plain = !html_has_class(node, "ltx_title") && html_is(node, "h3 h4 h5 h6");
    return is_plain ? node->name[1] - '1' : 1;
}

static void read_heading(Reader *reader, const xmlNode *node)
{
    end_paragraph(reader);
    g_autofree char *text = html_text(node, reader->notes);
    if (!*text)
        return;
    const guint block = paper_add_block(reader->paper, PAPER_HEADING, 1, text);
    const xmlNode *tag = html_find(node, "ltx_tag");
    g_autofree char *label = tag ? label_of(tag) : g_strdup(text);
    PlaceRef ref;
    /* With no tag to set it apart, the "A" of "A new method" is a word. */
    const bool is_numbered =
        read_label(label, PLACE_SECTION, &ref) && place_is_section(&ref.place) &&
        (tag || ref.words.end > 1 || label[1] == '.' || g_ascii_isdigit(*label));
    label[is_numbered ? ref.words.end : 0] = '\0';
    const bool is_title = html_has_class(node, "ltx_title_document") ||
                          html_has_class(node, "ltx_title_keywords") ||
                          html_has_class(node, "ltx_title_classification");
    if (html_has_class(node, "ltx_title_abstract"))
        ref.place = place_make(PLACE_ABSTRACT, "");
    else if (is_title || (!is_numbered && !place_from_heading(text, strlen(text), &ref.place)))
        return;
    paper_add_anchor(reader->paper, &ref.place, block, heading_level(node), label,
                     title_after(text, label));
}

static void read_caption(Reader *reader, const xmlNode *node)
{
    end_paragraph(reader);
    g_autofree char *text = html_text(node, reader->notes);
    if (!*text)
        return;
    const guint block = paper_add_block(reader->paper, PAPER_CAPTION, 1, text);
    const xmlNode *tag = html_find(node, "ltx_tag");
    g_autofree char *label = label_of(tag ? tag : node);
    PlaceRef ref;
    if (!read_label(label, PLACE_KINDS, &ref))
        return;
    label[ref.words.end] = '\0';
    paper_add_anchor(reader->paper, &ref.place, block, 0, label, title_after(text, label));
}

typedef struct {
    GString *text;
    char *label;
} Equation;

static void end_equation(Reader *reader, Equation *equation)
{
    g_autofree char *label = g_steal_pointer(&equation->label);
    g_autofree char *formula = g_strchomp(g_strdup(equation->text->str));
    g_autofree char *text = g_strconcat(formula, label ? "    " : nullptr, label, nullptr);
    g_string_truncate(equation->text, 0);
    if (!*text)
        return;
    const guint block = paper_add_block(reader->paper, PAPER_LINES, 1, text);
    PlaceRef ref;
    if (label && read_label(label, PLACE_EQUATION, &ref))
        paper_add_anchor(reader->paper, &ref.place, block, 0, label, formula);
}

static void read_equations(Reader *reader, const xmlNode *table)
{
    end_paragraph(reader);
    g_autoptr(GPtrArray) rows = html_rows(table);
    g_autoptr(GString) text = g_string_new(nullptr);
    Equation equation = {text, nullptr};
    long rows_left = 0; /* that the last number spans */
    for (guint i = 0; i < rows->len; i++) {
        g_autoptr(GString) row = g_string_new(nullptr);
        if (equation.label && rows_left-- <= 0)
            end_equation(reader, &equation);
        for (const xmlNode *cell = ((const xmlNode *)rows->pdata[i])->children; cell;
             cell = cell->next) {
            const xmlNode *tag = html_find(cell, "ltx_tag");
            if (!tag || equation.label) {
                html_append(row, cell, reader->notes);
                g_string_append_c(row, ' ');
                continue;
            }
            equation.label = html_text(tag, nullptr);
            rows_left = html_span(cell, "rowspan") - 1;
        }
        text_append_line(text, row->str, -1);
        g_string_append(text, text->len > 0 ? "\n" : "");
    }
    end_equation(reader, &equation);
}

static void read_lines(Reader *reader, const xmlNode *node)
{
    end_paragraph(reader);
    g_autoptr(GString) text = g_string_new(nullptr);
    if (html_is(node, "table") || html_has_class(node, "ltx_tabular"))
        html_append_table(text, node, reader->notes);
    else
        html_append_listing(text, node);
    if (!is_blank(text->str))
        paper_add_block(reader->paper, PAPER_LINES, 1, text->str);
}

static bool is_runin(const xmlNode *node)
{
    return html_has_class(node, "ltx_title_theorem") || html_has_class(node, "ltx_title_proof");
}

static void read_element(Reader *reader, const xmlNode *node, int depth)
{
    if (html_has_class(node, "ltx_equation") || html_has_class(node, "ltx_equationgroup")) {
        read_equations(reader, node);
    } else if (is_runin(node) ||
               (html_has_class(node, "ltx_tag") && html_is(node->parent, "li dt")) ||
               html_has_class(node, "ltx_bibtag")) {
        const bool is_entry = html_has_class(node->parent, "ltx_bibitem");
        read_lead_in(reader, node, is_entry ? PLACE_REFERENCE : PLACE_KINDS);
    } else if (html_is(node, "h1 h2 h3 h4 h5 h6")) {
        read_heading(reader, node);
    } else if (html_is(node, "figcaption caption") || html_has_class(node, "ltx_caption")) {
        read_caption(reader, node);
    } else if (html_is(node, "table pre") || html_has_class(node, "ltx_tabular") ||
               html_has_class(node, "ltx_listing")) {
        read_lines(reader, node);
    } else if (html_is(node, "p div li section article figure blockquote dt dd ul ol")) {
        break_paragraph(reader);
        read_children(reader, node, depth + 1);
        if (html_is(node, "li section") || html_has_class(node, "ltx_theorem"))
            reader->is_lead_in = false;
        break_paragraph(reader);
    } else if (html_is(node, "math br") || html_has_class(node, "ltx_note")) {
        html_append(reader->text, node, reader->notes);
        reader->is_lead_in = false;
    } else {
        read_children(reader, node, depth + 1);
    }
}

static void read_children(Reader *reader, const xmlNode *node, int depth)
{
    for (const xmlNode *child = node->children; child && depth < HTML_DEPTH_LIMIT;
         child = child->next) {
        if (child->type == XML_ELEMENT_NODE && !html_is_furniture(child)) {
            read_element(reader, child, depth);
        } else if (child->type == XML_TEXT_NODE) {
            html_append(reader->text, child, nullptr);
            reader->is_lead_in &= is_blank((const char *)child->content);
        }
    }
}

static void *start_parser(void *data)
{
    xmlInitParser();
    return data;
}

static int stamped_version(const char *bytes, size_t length)
{
    const char *stamp = g_strstr_len(bytes, (gssize)length, "watermark-tr\">");
    if (!stamp)
        return 0;
    const char *start = strchr(stamp, '>') + 1;
    g_autofree char *text = g_strndup(start, MIN(length - (size_t)(start - bytes), 100));
    return paper_stamp_version(g_strchug(text));
}

bool html_read(Paper *paper, const char *bytes, size_t length, GError **error)
{
    size_t tags = 0;
    for (size_t at = 0; at < length; at++)
        tags += bytes[at] == '<';
    if (tags > PAPER_TAG_LIMIT)
        return fail(error, ERROR_FAILED, "has more than the limit of %d tags", PAPER_TAG_LIMIT);
    static GOnce once = G_ONCE_INIT;
    g_once(&once, start_parser, nullptr);
    xmlDoc *document =
        htmlReadMemory(bytes, (int)length, nullptr, "UTF-8",
                       HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                           HTML_PARSE_NONET | HTML_PARSE_COMPACT | HTML_PARSE_IGNORE_ENC);
    const xmlNode *root = document ? xmlDocGetRootElement(document) : nullptr;
    if (!root) {
        xmlFreeDoc(document);
        return fail(error, ERROR_FAILED, "cannot be read as HTML");
    }
    g_autoptr(GString) text = g_string_new(nullptr);
    g_autoptr(GArray) restated = g_array_new(FALSE, FALSE, sizeof(PaperAnchor));
    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    Reader reader = {.paper = paper, .text = text, .restated = restated, .notes = notes};
    const xmlNode *article = html_find(root, "ltx_document");
    read_children(&reader, article ? article : root, 0);
    end_paragraph(&reader);
    /* Of two anchors for one place the first is kept, so these count only where they are alone. */
    g_array_append_vals(paper->anchors, restated->data, restated->len);
    paper->version = stamped_version(bytes, length);
    xmlFreeDoc(document);
    return true;
}
