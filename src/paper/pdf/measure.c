/* Finds the body's font and columns, and from them where paragraphs and displays start. */
#include "pdf.h"

constexpr int PROSE_WORDS = 5;
constexpr guint BODY_WEIGHT = 4;

/* Finds the commonest of some values. */
typedef struct {
    GHashTable *counts;
    int winner;
    guint most;
} Vote;

static void vote(Vote *poll, int value, guint weight)
{
    if (!poll->counts)
        poll->counts = g_hash_table_new(nullptr, nullptr);
    void *key = GINT_TO_POINTER(value);
    const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(poll->counts, key)) + weight;
    g_hash_table_insert(poll->counts, key, GUINT_TO_POINTER(count));
    if (count > poll->most) {
        poll->most = count;
        poll->winner = value;
    }
}

static int vote_close(Vote *poll, int otherwise)
{
    g_clear_pointer(&poll->counts, g_hash_table_unref);
    return poll->most ? poll->winner : otherwise;
}

static void find_body(Layout *layout)
{
    Vote widths = {};
    for (guint i = 0; i < layout->lines->len; i++) {
        const Line *line = layout_line(layout, i);
        vote(&widths, layout_frame(layout, line->frame)->width, (guint)line->words + 1);
    }
    layout->width = vote_close(&widths, 1);
    Vote sizes = {0};
    for (guint i = 0; i < layout->lines->len; i++) {
        const Line *line = layout_line(layout, i);
        /* The first half counts double, as references and appendices may be set smaller. */
        vote(&sizes, line->size, (guint)line->words * (i < layout->lines->len / 2 ? 2 : 1));
    }
    const int size = vote_close(&sizes, layout_line(layout, 0)->size);
    Vote faces = {0};
    Vote leadings = {0};
    for (guint i = 0; i < layout->lines->len; i++) {
        const Line *line = layout_line(layout, i);
        if (line->size != size || line->words < PROSE_WORDS)
            continue;
        vote(&faces, (int)line_font(layout, line, 0).face, 1);
        if (i > 0 && line->base - line[-1].base >= size && line->base - line[-1].base < 3 * size)
            vote(&leadings, line->base - line[-1].base, 1);
    }
    layout->body = (Font){(guint)vote_close(&faces, 0), 0, size};
    layout->leading = vote_close(&leadings, size * 6 / 5);
}

typedef enum { COLUMN_WHOLE, COLUMN_LEFT, COLUMN_RIGHT, COLUMN_KINDS } Column;

static Column column_of(const Layout *layout, const Line *line)
{
    const int middle = layout->width / 2;
    const int slack = layout->width / 40;
    if (line->left > middle - slack)
        return COLUMN_RIGHT;
    return line->right < middle + slack ? COLUMN_LEFT : COLUMN_WHOLE;
}

static bool is_prose(const Layout *layout, const Line *line)
{
    return line->words >= PROSE_WORDS - 1 && line->size * 4 > layout->body.size * 3 &&
           line->right - line->left > layout->width * 3 / 10 && !strchr(line->text, '\t');
}

typedef struct {
    int left;
    int right;
    guint lines; /* that start at `left` */
} Edges;

/* Over the lines [first, end) of pages with that parity, or of any for -1. */
static void find_edges(const Layout *layout, guint first, guint end, int parity,
                       Edges edges[COLUMN_KINDS])
{
    Vote lefts[COLUMN_KINDS] = {};
    Vote rights[COLUMN_KINDS] = {};
    for (guint i = first; i < end; i++) {
        const Line *line = layout_line(layout, i);
        if (is_prose(layout, line) && (parity < 0 || line->page % 2 == parity)) {
            const guint weight = line->size == layout->body.size ? BODY_WEIGHT : 1;
            vote(&lefts[column_of(layout, line)], line->left, weight);
            vote(&rights[column_of(layout, line)], line->right, weight);
        }
    }
    for (Column column = 0; column < COLUMN_KINDS; column++) {
        edges[column].lines = lefts[column].most / BODY_WEIGHT;
        edges[column].left = vote_close(&lefts[column], layout->width / 9);
        edges[column].right = vote_close(&rights[column], layout->width * 8 / 9);
    }
}

/* Odd and even pages may have different margins. Where one kind has little prose, they do not. */
static void find_usual_edges(const Layout *layout, Edges edges[2][COLUMN_KINDS])
{
    for (int parity = 0; parity < 2; parity++)
        find_edges(layout, 0, layout->lines->len, parity, edges[parity]);
    for (int i = 0; i < 2 * COLUMN_KINDS; i++) {
        Edges *own = &edges[i % 2][i / 2];
        if (own->lines < 3 && edges[!(i % 2)][i / 2].lines > own->lines)
            *own = edges[!(i % 2)][i / 2];
    }
}

static bool has_two_columns(const Edges own[COLUMN_KINDS], const Edges usual[COLUMN_KINDS],
                            bool before)
{
    const bool is_usual = usual[COLUMN_RIGHT].lines * 8 > usual[COLUMN_WHOLE].lines;
    const guint halves = own[COLUMN_LEFT].lines + own[COLUMN_RIGHT].lines;
    if (!is_usual || usual[COLUMN_LEFT].lines == 0)
        return own[COLUMN_LEFT].lines >= 8 && own[COLUMN_RIGHT].lines >= 8;
    if (own[COLUMN_RIGHT].lines >= 3 || (before && halves >= 3))
        return true;
    return before && own[COLUMN_WHOLE].lines < 8;
}

/* A page that is turned, or of another size, has a column as wide as its text. */
static Edges edges_of_text(const Layout *layout, guint first, guint end)
{
    Area text = {};
    for (guint i = first; i < end; i++)
        text = area_join(text, line_area(layout_line(layout, i)));
    const int margin =
        MIN(text.left, layout_frame(layout, layout_line(layout, first)->frame)->width - text.right);
    return (Edges){margin, layout_frame(layout, layout_line(layout, first)->frame)->width - margin,
                   0};
}

/* A supplement may have margins of its own. Prose that runs round a float is narrower still. */
static bool has_own_margins(const Layout *layout, const Edges *own, const Edges *usual)
{
    return own->lines >= 8 && ABS(own->right - usual->right) > 6 &&
           own->left < usual->left + layout->body.size / 2 &&
           (own->right - own->left) * 5 > (usual->right - usual->left) * 4;
}

static void assign_columns(Layout *layout)
{
    Edges usual[2][COLUMN_KINDS];
    find_usual_edges(layout, usual);
    bool two_columns = usual[1][COLUMN_RIGHT].lines > usual[1][COLUMN_WHOLE].lines;
    for (guint first = 0, end = 0; first < layout->lines->len; first = end) {
        end = layout_frame_end(layout, first);
        Frame *frame = layout_frame(layout, layout_line(layout, first)->frame);
        const bool is_odd_size = !sizes_match(frame->width, layout->width);
        Edges own[COLUMN_KINDS];
        Edges edges[COLUMN_KINDS];
        find_edges(layout, first, end, -1, own);
        memcpy(edges, usual[frame->page % 2], sizeof edges);
        if (!is_odd_size)
            two_columns = has_two_columns(own, edges, two_columns);

        for (Column column = 0; column < COLUMN_KINDS; column++) {
            if (has_own_margins(layout, &own[column], &edges[column]))
                edges[column] = own[column];
        }
        if (is_odd_size)
            edges[COLUMN_WHOLE] = edges_of_text(layout, first, end);
        else if (two_columns || edges[COLUMN_WHOLE].lines < MIN(edges[COLUMN_RIGHT].lines, 8))
            edges[COLUMN_WHOLE] = (Edges){edges[COLUMN_LEFT].left, edges[COLUMN_RIGHT].right, 0};
        for (guint i = first; i < end; i++) {
            Line *line = layout_line(layout, i);
            const Edges *column =
                &edges[two_columns && !is_odd_size ? column_of(layout, line) : COLUMN_WHOLE];
            line->column_left = column->left;
            line->column_right = column->right;
        }
        frame->text_left = edges[COLUMN_WHOLE].left;
        frame->text_right = edges[COLUMN_WHOLE].right;
    }
}

/* The highest point at which the text of two pages starts, else 0. */
static int find_usual_top(const Layout *layout)
{
    g_autoptr(GArray) tops = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint first = 0, end = 0; first < layout->lines->len; first = end) {
        end = layout_frame_end(layout, first);
        int top = G_MAXINT;
        for (guint i = first; i < end; i++) {
            const Line *line = layout_line(layout, i);
            if (line->words > 1 && !layout_frame(layout, line->frame)->turn)
                top = MIN(top, line->top);
        }
        if (top < G_MAXINT)
            g_array_append_val(tops, top);
    }
    g_array_sort(tops, compare_lengths);
    for (guint i = 1; i < tops->len; i++) {
        if (g_array_index(tops, int, i) - g_array_index(tops, int, i - 1) < layout->body.size / 2)
            return g_array_index(tops, int, i - 1);
    }
    return 0;
}

/* A page that starts with a picture starts where the others do. */
static void find_tops(const Layout *layout)
{
    const int usual = find_usual_top(layout);
    for (guint first = 0, end = 0; first < layout->lines->len; first = end) {
        end = layout_frame_end(layout, first);
        Frame *frame = layout_frame(layout, layout_line(layout, first)->frame);
        int top = usual - 2 * layout->body.size;
        for (guint i = first; i < end; i++)
            top = MIN(top, layout_line(layout, i)->top - layout->body.size);
        if (sizes_match(frame->width, layout->width) && top < frame->height / 6)
            frame->room.top = MAX(frame->room.top, top);
    }
}

static LineRole role_of(const Layout *layout, const Line *line)
{
    const int cells = line_count_cells(line);
    const int indent = line->left - line->column_left;
    const bool is_wordy = line_is_wordy(line);
    const bool is_flush = indent < line->size / 2 && indent > -line->size;
    const bool is_body = sizes_match(line->size, layout->body.size);
    if (line->has_maths && !is_wordy && !line_starts_item(line) &&
        (indent > line->size * 5 / 2 ||
         (line->words < 2 && !is_flush && !line_starts_with_word(line))) &&
        (cells < 4 || (is_body && strchr(line->text, '='))))
        return line->words < PROSE_WORDS || cells > 1 ? LINE_FORMULA : LINE_TEXT;
    const bool is_stretched = is_wordy && indent > -line->size && indent < 2 * line->size &&
                              is_body && line->words >= MAX(cells - 2, 3) &&
                              ABS(line->right - line->column_right) < 4 &&
                              line->right - line->left < 30 * line->size;
    if (cells > 2 && !is_stretched)
        return LINE_LOOSE;
    return line->size * 100 < layout->body.size * 62 ? LINE_LOOSE : LINE_TEXT;
}

static bool starts_lower(const Line *line)
{
    return g_ascii_islower(line->text[0]) && g_ascii_islower(line->text[1]);
}

/* Had the next line's first word fitted, the typesetter would have put it on this one. */
static bool is_full(const Line *line, const Line *before, const Line *next)
{
    const int word = (int)MIN(strcspn(next->text, " \t"), 20) * next->size / 2;
    const int slack = MAX(word + line->size / 2, line->size * 3 / 2);
    if (line->right + slack >= line->column_right)
        return true;
    /* An abstract, a quotation or a caption may have its own measure. */
    const bool is_wide = line->right - line->left > 11 * line->size && line->words > 1;
    const bool is_cut = line->text[strlen(line->text) - 1] == '-';
    const bool same_start = ABS(next->left - line->left) < line->size * 2;
    const int before_right = before && before->full ? before->right : 0;
    return is_wide &&
           (is_cut || ABS(line->right - next->right) < 4 || ABS(line->right - before_right) < 4 ||
            (starts_lower(next) && same_start && !line_ends_sentence(line)));
}

static void judge_start(const Layout *layout, Line *line, const Line *last)
{
    const int step = line->base - last->base;
    const int leading = MAX(layout->leading * line->size / layout->body.size, line->size * 6 / 5);
    const bool is_below = line->frame == last->frame && step > line->size / 2 &&
                          line->left < last->right && line->right > last->left - 3 * line->size;
    line->spaced = !is_below || step * 100 > leading * 122;
    const bool runs_on = last->full && !line_ends_sentence(last);
    if (!is_below || last->role != LINE_TEXT || !last->full || line_starts_item(line) ||
        !sizes_match(line->size, last->size)) {
        line->starts = true;
    } else if (line->spaced) {
        line->starts =
            !(runs_on && step * 100 < leading * 165 && line->left < last->left + 3 * line->size &&
              (starts_lower(line) || line->has_maths || last->has_maths));
    } else if (line->left - last->left > line->size / 2) {
        /* Indented: a new paragraph, unless it hangs from an item's first line. */
        line->starts = !runs_on && !(last->starts && line->left - last->left < line->size * 3 &&
                                     (line_starts_item(last) || !g_ascii_isalpha(*last->text) ||
                                      last->size < layout->body.size));
    } else {
        line->starts =
            last->left - line->left > line->size / 2 && !last->starts && !starts_lower(line);
    }
}

void pdf_measure(Layout *layout)
{
    find_body(layout);
    assign_columns(layout);
    pdf_drop_clipped(layout);
    find_tops(layout);
    for (guint i = 0; i < layout->lines->len; i++) {
        Line *line = layout_line(layout, i);
        const Line *last = layout_line(layout, i - 1);
        const Line *next = layout_line(layout, i + 1);
        line->role = role_of(layout, line);
        line->full = next && is_full(line, last, next);
        line->starts = line->spaced = true;
        if (last)
            judge_start(layout, line, last);
        const bool is_wide_formula = line->role == LINE_TEXT && line->has_maths &&
                                     line->words < 2 && line->spaced && line->starts &&
                                     !line_starts_with_word(line) && strchr(line->text, '=') &&
                                     !line_starts_item(line);
        if (is_wide_formula)
            line->role = LINE_FORMULA;
        /* In the midst of a paragraph, a line of symbols is still part of it. */
        if (!line->starts && line->role == LINE_FORMULA &&
            ABS(line->left - last->left) < (line_starts_with_word(line) ? 2 * line->size : 4))
            line->role = LINE_TEXT;
    }
}
