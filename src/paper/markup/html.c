/* arXiv's HTML, as LaTeXML writes it. Its classes give the structure, and the text of its tags
 * gives the numbers: the ids count differently. Other HTML is read by its elements alone. */
#include "html.h"

#include "tabular.h"

#include "refdesk/base/error.h"
#include "refdesk/place/locator.h"

constexpr size_t RUN_IN_BYTES = 100;

typedef struct {
    Place place;
    char *label;
} LeadIn;

typedef struct {
    Paper *paper;
    GString *text;        /* of the paragraph being gathered */
    bool is_lead_in;      /* it is only a bullet or a statement's name so far, and must go on */
    LeadIn mark;          /* the place that it starts; a nullptr label for none */
    bool is_restated;     /* that place is only quoted here from where it is stated */
    GArray *restated;     /* PaperAnchor */
    GPtrArray *notes;     /* xmlNode: footnotes, which follow their paragraph */
    PlaceKind float_kind; /* of the float being read, or PLACE_KINDS */
    guint caption;
    int figures; /* how many elements that may hold one are open */
} HtmlReader;

static void read_children(HtmlReader *reader, const xmlNode *node, int depth);
static void read_node(HtmlReader *reader, const xmlNode *node, int depth);
static void end_float(HtmlReader *reader);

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

static void add_note(HtmlReader *reader, const xmlNode *note)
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

static void add_notes(HtmlReader *reader)
{
    for (guint i = 0; i < reader->notes->len; i++)
        add_note(reader, reader->notes->pdata[i]);
    g_ptr_array_set_size(reader->notes, 0);
}

static const char *title_after(const char *text, const char *label)
{
    return paper_skip_separator(text + (g_str_has_prefix(text, label) ? strlen(label) : 0));
}

static void end_paragraph(HtmlReader *reader)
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
    if (reader->float_kind == PLACE_KINDS)
        add_notes(reader);
}

static void break_paragraph(HtmlReader *reader)
{
    if (!reader->is_lead_in)
        end_paragraph(reader);
}

/* A bullet, an entry's number or a statement's name, which the next words follow. */
static void read_lead_in(HtmlReader *reader, const xmlNode *node, PlaceKind kind)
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
    reader->mark = (LeadIn){ref.place, g_steal_pointer(&label)};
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

static void read_heading(HtmlReader *reader, const xmlNode *node)
{
    end_float(reader);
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

static void read_caption(HtmlReader *reader, const xmlNode *node)
{
    end_paragraph(reader);
    g_autofree char *text = html_text(node, reader->notes);
    if (!*text)
        return;
    const xmlNode *tag = html_find(node, "ltx_tag");
    g_autofree char *label = label_of(tag ? tag : node);
    PlaceRef ref;
    const bool is_numbered = read_label(label, PLACE_KINDS, &ref);
    if (is_numbered)
        end_float(reader);
    const guint block = paper_add_block(reader->paper, PAPER_CAPTION, 1, text);
    if (!is_numbered)
        return;
    if (place_kind_is_float(place_kind(&ref.place)) && reader->figures > 0) {
        reader->float_kind = place_kind(&ref.place);
        reader->caption = block;
    }
    label[ref.words.end] = '\0';
    paper_add_anchor(reader->paper, &ref.place, block, 0, label, title_after(text, label));
}

typedef struct {
    GString *text;
    char *label;
} Equation;

static void end_equation(HtmlReader *reader, Equation *equation)
{
    g_autofree char *label = g_steal_pointer(&equation->label);
    g_autofree char *formula = g_strchomp(g_strdup(equation->text->str));
    g_autofree char *text = g_strconcat(formula, label ? "    " : nullptr, label, nullptr);
    g_string_truncate(equation->text, 0);
    if (!*text)
        return;
    const guint block = paper_add_block(reader->paper, PAPER_LINES, 1, text);
    paper_edit_block(reader->paper, block)->is_equation = true;
    PlaceRef ref;
    if (label && read_label(label, PLACE_EQUATION, &ref))
        paper_add_anchor(reader->paper, &ref.place, block, 0, label, formula);
}

static void read_equations(HtmlReader *reader, const xmlNode *table)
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

static void read_lines(HtmlReader *reader, const xmlNode *node)
{
    end_paragraph(reader);
    g_autoptr(GString) text = g_string_new(nullptr);
    g_autoptr(GArray) bold = g_array_new(FALSE, FALSE, sizeof(TextRange));
    if (html_is(node, "table") || html_has_class(node, "ltx_tabular")) {
        g_autoptr(GArray) cells = html_cells(node, reader->notes);
        tabular_append(cells, text, bold);
    } else {
        html_append_listing(text, node);
    }
    if (is_blank(text->str))
        return;
    PaperBlock *block =
        paper_edit_block(reader->paper, paper_add_block(reader->paper, PAPER_LINES, 1, text->str));
    if (bold->len > 0 && strlen(block->text) == text->len)
        block->bold = g_steal_pointer(&bold);
}

static void end_float(HtmlReader *reader)
{
    end_paragraph(reader);
    if (reader->float_kind != PLACE_KINDS)
        paper_add_float(reader->paper, reader->float_kind, reader->caption);
    reader->float_kind = PLACE_KINDS;
}

static void read_figure(HtmlReader *reader, const xmlNode *node, int depth)
{
    g_autoptr(GArray) parts = html_float_parts(node);
    const guint outer = reader->float_kind == PLACE_KINDS ? G_MAXUINT : reader->caption;
    end_paragraph(reader);
    reader->figures++;
    for (guint i = 0; i < parts->len; i++)
        read_node(reader, g_array_index(parts, FloatPart, i).node, depth + 1);
    reader->figures--;
    end_paragraph(reader);
    if (reader->caption != outer)
        end_float(reader);
}

static void read_table(HtmlReader *reader, const xmlNode *node)
{
    const xmlNode *caption = node->children;
    while (caption && !html_is(caption, "caption"))
        caption = caption->next;
    reader->figures++;
    if (caption)
        read_caption(reader, caption);
    reader->figures--;
    read_lines(reader, node);
    if (caption)
        end_float(reader);
}

/* Bold words that open a paragraph are a heading where a stop or a capital follows. */
static void read_bold(HtmlReader *reader, const xmlNode *node)
{
    g_autofree char *label = label_of(node);
    const char *rest =
        node->next && node->next->type == XML_TEXT_NODE ? (const char *)node->next->content : "";
    g_autofree char *words = html_text(node, nullptr);
    PlaceRef ref;
    const bool is_statement = read_label(label, PLACE_KINDS, &ref) && ref.whole &&
                              place_kind_is_statement(place_kind(&ref.place));
    const bool is_parted =
        strlen(words) > strlen(label) || !g_ascii_islower(rest[strspn(rest, " \n")]);
    if (is_parted && g_ascii_isupper(*label) && strlen(label) < RUN_IN_BYTES &&
        (is_statement || (!read_label(label, PLACE_KINDS, &ref) &&
                          place_from_heading(label, strlen(label), &ref.place))))
        reader->mark = (LeadIn){ref.place, g_steal_pointer(&label)};
}

static bool is_runin(const xmlNode *node)
{
    return html_has_class(node, "ltx_title_theorem") || html_has_class(node, "ltx_title_proof");
}

static void read_element(HtmlReader *reader, const xmlNode *node, int depth)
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
    } else if (html_is_caption(node)) {
        read_caption(reader, node);
    } else if (html_is(node, "figure") || html_has_class(node, "ltx_figure") ||
               html_has_class(node, "ltx_table") || html_has_class(node, "ltx_float")) {
        read_figure(reader, node, depth);
    } else if (html_is(node, "table")) {
        read_table(reader, node);
    } else if (html_is(node, "pre") || html_has_class(node, "ltx_tabular") ||
               html_has_class(node, "ltx_listing")) {
        read_lines(reader, node);
    } else if (html_is(node, "p div li section article blockquote dt dd ul ol")) {
        break_paragraph(reader);
        read_children(reader, node, depth + 1);
        if (html_is(node, "li section") || html_has_class(node, "ltx_theorem"))
            reader->is_lead_in = false;
        break_paragraph(reader);
    } else if (html_is(node, "math br") || html_has_class(node, "ltx_note")) {
        html_append(reader->text, node, reader->notes);
        reader->is_lead_in = false;
    } else {
        if (html_is_bold(node) && is_blank(reader->text->str) && !reader->mark.label &&
            reader->figures == 0)
            read_bold(reader, node);
        read_children(reader, node, depth + 1);
    }
}

static void read_node(HtmlReader *reader, const xmlNode *node, int depth)
{
    if (node->type == XML_ELEMENT_NODE && depth < HTML_DEPTH_LIMIT && !html_is_furniture(node)) {
        read_element(reader, node, depth);
    } else if (node->type == XML_TEXT_NODE) {
        html_append(reader->text, node, nullptr);
        reader->is_lead_in &= is_blank((const char *)node->content);
    }
}

static void read_children(HtmlReader *reader, const xmlNode *node, int depth)
{
    for (const xmlNode *child = node->children; child; child = child->next)
        read_node(reader, child, depth);
}

/* Of two anchors for one place the first is kept, so a restatement counts only where it is alone.
 */
static void add_restated(Paper *paper, GArray *restated)
{
    g_autoptr(GHashTable) stated = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (guint i = 0; i < paper->anchors->len; i++)
        g_hash_table_add(stated, g_strdup(g_array_index(paper->anchors, PaperAnchor, i).place.key));
    for (guint i = 0; i < restated->len; i++) {
        const PaperAnchor *anchor = &g_array_index(restated, PaperAnchor, i);
        if (!g_hash_table_contains(stated, anchor->place.key))
            paper_add_anchor(paper, &anchor->place, anchor->block, 0, anchor->label, anchor->title);
        g_free(anchor->label);
        g_free(anchor->title);
    }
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
    g_autoptr(xmlDoc) document = xml_parse_html(bytes, length, error);
    if (!document)
        return false;
    const xmlNode *root = xml_root(document);
    g_autoptr(GString) text = g_string_new(nullptr);
    g_autoptr(GArray) restated = g_array_new(FALSE, FALSE, sizeof(PaperAnchor));
    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    HtmlReader reader = {.paper = paper,
                         .text = text,
                         .restated = restated,
                         .notes = notes,
                         .float_kind = PLACE_KINDS};
    const xmlNode *article = html_find(root, "ltx_document");
    read_children(&reader, article ? article : root, 0);
    end_paragraph(&reader);
    add_restated(paper, restated);
    paper->version = stamped_version(bytes, length);
    return html_check_is_paper(paper, root, error);
}
