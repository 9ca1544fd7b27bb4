/* Walks away from a caption, row by row. Rows that stand close together are a run. The first run
 * goes with the caption, and later ones do as long as they are of the same make. */
#include "float.h"

#include <stdlib.h>

/* Distances are measured away from the caption, so one walk serves both sides. */
typedef struct {
    int near;
    int far;
    int base;
    int size;
    int cells;
    Wall wall;
    bool is_foreign;
    bool is_formula;
    bool is_mono;
    const Line *line; /* the leftmost */
    Area area;
} FloatRow;

typedef struct {
    guint first;
    guint end;
    guint tabular; /* rows of two cells or more */
    guint foreign;
    guint low_walls;
    guint formulas;
    guint monos;
    int gap; /* before it */
    int size;
    Area area;
} RowRun;

typedef struct {
    const Board *board;
    const Claim *claim;
    FloatSide side;
    int limit;          /* the first high wall */
    int low_limit;      /* the first wall of any height */
    const Claim *rival; /* whose caption is that high wall, while it has no body */
    GArray *rows;
} RowWalk;

static int near_of(const RowWalk *walk, Area area)
{
    return walk->side == SIDE_BELOW ? area.top - walk->claim->caption.bottom
                                    : walk->claim->caption.top - area.bottom;
}

static int far_of(const RowWalk *walk, Area area)
{
    return near_of(walk, area) + area.bottom - area.top;
}

static bool is_ahead(const RowWalk *walk, Area area)
{
    return near_of(walk, area) + far_of(walk, area) > 0;
}

bool claim_reaches(const Claim *claim, const Line *line)
{
    const int shared = area_shared_width(claim->lane, line_area(line));
    /* A turned symbol has no width. */
    if (line->right == line->left)
        return shared > -line->size;
    return shared * 2 > line->right - line->left ||
           shared * 2 > claim->lane.right - claim->lane.left;
}

static void meet(RowWalk *walk, Area area, Wall wall, const Claim *rival)
{
    const int near = MAX(near_of(walk, area), 0);
    if (!is_ahead(walk, area))
        return;
    walk->low_limit = MIN(walk->low_limit, near);
    if (wall == WALL_HIGH && near < walk->limit) {
        walk->limit = near;
        walk->rival = rival;
    }
}

static void find_limits(RowWalk *walk)
{
    const Board *board = walk->board;
    const Claim *claim = walk->claim;
    const int size = board->layout->body.size;
    walk->limit = walk->low_limit = MAX(far_of(walk, board->frame->room), 0);
    for (guint i = board->first; i < board->end; i++) {
        const Line *line = layout_line(board->layout, i);
        /* The steps of an algorithm are as wide as prose, and only a gap ends them. */
        const Wall wall = place_kind_has_steps(claim->kind) && line->role != LINE_STATEMENT
                              ? MIN(board->walls[i], WALL_LOW)
                              : board->walls[i];
        if (wall != WALL_NONE && !line->site &&
            area_shared_width(claim->lane, line_area(line)) > size / 2)
            meet(walk, line_area(line), wall, nullptr);
    }
    for (guint i = 0; i < board->claims->len; i++) {
        const Claim *other = board_claim(board, i);
        const Area whole = area_join(other->caption, other->body);
        const int narrower = MIN(whole.right - whole.left, claim->lane.right - claim->lane.left);
        if (other != claim && area_shared_width(claim->lane, whole) > MAX(2 * size, narrower / 4) &&
            (near_of(walk, whole) > -size || area_shared_width(claim->caption, whole) > 0))
            meet(walk, whole, WALL_HIGH, other->is_settled ? nullptr : other);
    }
}

static int compare_bases(const void *a, const void *b)
{
    return ((const FloatRow *)a)->base - ((const FloatRow *)b)->base;
}

static FloatRow row_of(const RowWalk *walk, guint position)
{
    const Board *board = walk->board;
    const Line *line = layout_line(board->layout, position);
    const Font font = line_font(board->layout, line, 0);
    const Area area = line_area(line);
    return (FloatRow){.near = near_of(walk, area),
                      .far = far_of(walk, area),
                      .base = walk->side == SIDE_BELOW ? line->base : -line->base,
                      .size = line->size,
                      .cells = line_count_columns(line),
                      .wall = board->walls[position],
                      .is_foreign =
                          !(font.style & STYLE_MATHS) &&
                          !g_hash_table_contains(board->native_faces, GUINT_TO_POINTER(font.face)),
                      .is_formula = line->role == LINE_FORMULA &&
                                    (!strchr(line->text, '\t') || line_has_relation(line)),
                      .is_mono = font.style & STYLE_MONO,
                      .line = line,
                      .area = area};
}

static void join_rows(FloatRow *row, const FloatRow *more)
{
    row->near = MIN(row->near, more->near);
    row->far = MAX(row->far, more->far);
    row->size = MAX(row->size, more->size);
    row->cells += more->cells;
    row->wall = MIN(row->wall, more->wall);
    row->is_formula &= more->is_formula;
    row->line = more->area.left < row->area.left ? more->line : row->line;
    row->area = area_join(row->area, more->area);
}

static FloatRow *row_at(const RowWalk *walk, guint position)
{
    return &g_array_index(walk->rows, FloatRow, position);
}

static void find_rows(const RowWalk *walk)
{
    const Board *board = walk->board;
    for (guint i = board->first; i < board->end; i++) {
        const Line *line = layout_line(board->layout, i);
        const Area area = line_area(line);
        if (!line->site && is_ahead(walk, area) && claim_reaches(walk->claim, line) &&
            near_of(walk, area) + far_of(walk, area) < 2 * walk->limit) {
            const FloatRow row = row_of(walk, i);
            g_array_append_val(walk->rows, row);
        }
    }
    g_array_sort(walk->rows, compare_bases);
    guint kept = 0;
    for (guint i = 0; i < walk->rows->len; i++) {
        const FloatRow row = *row_at(walk, i);
        if (kept > 0 && row.base - row_at(walk, kept - 1)->base < row.size * 2 / 5)
            join_rows(row_at(walk, kept - 1), &row);
        else
            *row_at(walk, kept++) = row;
    }
    g_array_set_size(walk->rows, kept);
}

/* The white between two rows that ends a run: more than a rule adds to what is usual here. */
static int parting_gap(const RowWalk *walk)
{
    int gaps[7];
    size_t count = 0;
    for (guint i = 1; i < walk->rows->len && count < G_N_ELEMENTS(gaps); i++)
        gaps[count++] = MAX(row_at(walk, i)->near - row_at(walk, i - 1)->far, 0);
    qsort(gaps, count, sizeof *gaps, compare_lengths);
    const int size = walk->board->layout->body.size;
    return size * 17 / 20 + (count > 0 ? MIN(gaps[(count - 1) / 2], size * 3 / 2) : 0);
}

/* An algorithm has room round its formulae. It and a table may have little before the running
 * text, which is the last thing before a wall, or before a table in other type. */
static int leeway(const RowWalk *walk, guint position)
{
    const FloatRow *row = row_at(walk, position);
    const int size = walk->board->layout->body.size;
    if (!place_kind_has_steps(walk->claim->kind)) {
        if (walk->rival && row->cells > 1 && row[-1].cells > 1 &&
            !sizes_match(row->size, row[-1].size))
            return -size / 3;
        const bool is_last = position + 1 == walk->rows->len;
        return is_last && row->wall != WALL_NONE && row[-1].cells > 1 && row->size == size
                   ? -size / 2
                   : 0;
    }
    if (row->wall == WALL_HIGH && !g_ascii_isdigit(*row->line->text))
        return -size / 3;
    return row->is_formula || row[-1].is_formula ? size / 2 : 0;
}

static bool closes_steps(const Line *line)
{
    static const char *const words[] = {"end", "return", "until", "output"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (g_ascii_strncasecmp(line->text, words[i], strlen(words[i])) == 0 &&
            !g_ascii_isalpha(line->text[strlen(words[i])]))
            return true;
    }
    return false;
}

static bool is_long(const Line *line)
{
    return (line->right - line->column_left) * 5 > (line->column_right - line->column_left) * 4;
}

/* The rest of a step hangs to the right of its start, and a paragraph does not. */
static bool starts_paragraph(const Layout *layout, const FloatRow *row, const FloatRow *next)
{
    return row->wall == WALL_HIGH && next->wall == WALL_HIGH && is_long(row->line) &&
           g_ascii_isalpha(*row->line->text) && g_ascii_isalpha(*next->line->text) &&
           next->area.left - row->line->column_left <= row->size / 4 &&
           !(line_font(layout, row->line, 0).style & STYLE_BOLD);
}

static bool resumes_prose(const RowWalk *walk, guint position)
{
    const FloatRow *row = row_at(walk, position);
    if (!place_kind_has_steps(walk->claim->kind) || walk->side != SIDE_BELOW ||
        position + 1 == walk->rows->len || !starts_paragraph(walk->board->layout, row, row + 1))
        return false;
    const Line *last = row[-1].line;
    const size_t digits = strspn(last->text, G_CSET_DIGITS);
    return !is_long(last) && ((digits && last->text[digits] == ':') || closes_steps(last));
}

static RowRun read_run(const RowWalk *walk, guint first, int reached, int parting)
{
    RowRun run = {.first = first, .end = first, .gap = row_at(walk, first)->near - reached};
    for (int far = row_at(walk, first)->far; run.end < walk->rows->len; run.end++) {
        const FloatRow *row = row_at(walk, run.end);
        if (run.end > first &&
            (row->near - far > parting + leeway(walk, run.end) || resumes_prose(walk, run.end)))
            break;
        far = MAX(far, row->far);
        run.tabular += row->cells > 1;
        run.foreign += row->is_foreign;
        run.monos += row->is_mono;
        run.low_walls += row->wall != WALL_NONE;
        run.formulas += row->is_formula && row->cells < 3;
        run.size = MAX(run.size, run.tabular == 0 || row->cells > 1 ? row->size : 0);
        run.area = area_join(run.area, row->area);
    }
    return run;
}

static bool is_tabular(const RowRun *run)
{
    return run->tabular > 0 && run->tabular * 4 >= run->end - run->first &&
           run->formulas * 2 <= run->end - run->first;
}

static bool is_foreign(const RowRun *run)
{
    return run->foreign * 3 > (run->end - run->first) * 2;
}

static bool counts_on(const RowWalk *walk, const RowRun *run)
{
    const Line *line = row_at(walk, run->first)->line;
    const size_t digits = strspn(line->text, G_CSET_DIGITS);
    return digits > 0 && digits < 4 && strchr(":\t ", line->text[digits]) &&
           line->size <= walk->board->layout->body.size &&
           !(line_font(walk->board->layout, line, 0).style & STYLE_BOLD &&
             line->left - line->column_left < line->size / 8 && line->text[digits] != ':');
}

/* `body` is all the runs taken so far. */
static bool is_same_make(const RowWalk *walk, const RowRun *body, const RowRun *run, int parting)
{
    const int size = walk->board->layout->body.size;
    const guint rows = run->end - run->first;
    if (run->gap > parting + 5 * size / 2)
        return is_tabular(run) && is_tabular(body) && run->gap < 8 * size && !walk->rival &&
               sizes_match(run->size, body->size) && !is_foreign(run) && run->low_walls == 0;
    if (row_at(walk, run->first)->is_mono && row_at(walk, body->first)->is_mono)
        return sizes_match(run->size, body->size);
    if (place_kind_has_steps(walk->claim->kind))
        return run->gap < parting + size &&
               (counts_on(walk, run) ||
                (run->low_walls == 0 && !is_foreign(run) && run->size <= body->size + 1 &&
                 run->area.left < body->area.left + 4 * size));
    const bool is_printout = rows > 2 && run->monos == rows && !body->monos && is_tabular(body);
    if (is_printout || (is_foreign(run) && !is_foreign(body)))
        return false;
    if (is_tabular(run))
        return !is_tabular(body) ||
               ABS(run->size - body->size) * (walk->rival ? 8 : 4) <= body->size;
    /* Text in cells of its own, the title of a panel, or a note. */
    const Line *line = row_at(walk, run->first)->line;
    const bool faces_figure =
        walk->side == SIDE_BELOW && walk->rival && place_kind_is_picture(walk->rival->kind);
    if (run->low_walls > 0 || (faces_figure && is_tabular(body) && line->words < 5))
        return walk->side == SIDE_BELOW && run->size < size - 1 &&
               (g_ascii_strncasecmp(line->text, "note", 4) == 0 ||
                g_str_has_prefix(line->text, "Source"));
    return run->formulas < rows && run->size <= MAX(body->size + 1, size) &&
           (walk->side == SIDE_ABOVE || run->size < size - 1 || *line->text == '(' ||
            run->end < walk->rows->len || ABS(run->area.left - body->area.left) < size / 4);
}

static void take_run(RowRun *body, const RowRun *run)
{
    body->size = is_tabular(body) || !is_tabular(run) ? body->size : run->size;
    body->end = run->end;
    body->tabular += run->tabular;
    body->foreign += run->foreign;
    body->low_walls += run->low_walls;
    body->formulas += run->formulas;
    body->monos += run->monos;
    body->area = area_join(body->area, run->area);
}

/* Where the runs lead right up to another caption, those beyond the widest gap may be its own. */
static RowRun read_body(const RowWalk *walk)
{
    const int parting = parting_gap(walk);
    RowRun body = read_run(walk, 0, 0, parting);
    RowRun before_gap = body;
    int widest = 0;
    while (body.end < walk->rows->len) {
        const RowRun run = read_run(walk, body.end, far_of(walk, body.area), parting);
        if (!is_same_make(walk, &body, &run, parting))
            break;
        if (run.gap > widest) {
            widest = run.gap;
            before_gap = body;
        }
        take_run(&body, &run);
    }
    const int left_over = walk->limit - far_of(walk, body.area);
    const bool touches_rival = walk->rival && left_over < 4 * walk->board->layout->body.size;
    const bool faces_figure = walk->rival && place_kind_is_picture(walk->rival->kind);
    const bool has_no_other =
        touches_rival && !faces_figure &&
        (walk->side == SIDE_BELOW ? -walk->rival->lean : walk->rival->lean) > SURE_LEAN;
    return touches_rival && (widest > left_over || has_no_other) &&
                   (!faces_figure || walk->side == SIDE_BELOW)
               ? before_gap
               : body;
}

static int judge(const RowWalk *walk, const RowRun *body)
{
    const int size = walk->board->layout->body.size;
    const guint rows = body->end - body->first;
    if (body->gap > 5 * size)
        return 0;
    int likeness = body->tabular >= 2 && is_tabular(body) ? 100 : rows >= 2 ? 60 : 25;
    if (place_kind_has_steps(walk->claim->kind) || walk->claim->kind == PLACE_LISTING)
        likeness = row_at(walk, 0)->is_mono || counts_on(walk, body) ? 100 : 80;
    else if (body->low_walls * 2 > rows)
        likeness = MIN(likeness, 40);
    return MAX(likeness - (is_foreign(body) ? 30 : 0) - MAX(body->gap, 0) * 12 / size, 1);
}

/* A figure may be a text in a frame, whose title and items look like low walls. They are its own
 * where they stand close to prose that is inset, as the running text never is. */
static int room_height(const RowWalk *walk)
{
    const int size = walk->board->layout->body.size;
    const Line *inset = nullptr;
    int reached = 0;
    int framed = 0;
    for (guint i = 0; i < walk->rows->len; i++) {
        const FloatRow *row = row_at(walk, i);
        if (row->near - reached > (i == 0 ? 4 : 2) * size || (row->cells > 2 && !inset))
            break;
        reached = row->far;
        if (row->wall == WALL_NONE && row->line->words > 4 &&
            (row->area.right - row->area.left) * 3 >
                (walk->claim->lane.right - walk->claim->lane.left) * 2)
            inset = row->line;
        if (inset && ABS(row->line->left - inset->left) < 3 &&
            row->line->left > row->line->column_left + 3)
            framed = row->far;
    }
    if (framed < walk->low_limit)
        return walk->low_limit;
    for (guint i = 0; i < walk->rows->len; i++) {
        if (row_at(walk, i)->near > framed && row_at(walk, i)->wall != WALL_NONE)
            return row_at(walk, i)->near;
    }
    return walk->limit;
}

Reach float_reach(const Board *board, const Claim *claim, FloatSide side)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(FloatRow));
    RowWalk walk = {.board = board, .claim = claim, .side = side, .rows = rows};
    find_limits(&walk);
    find_rows(&walk);
    Reach reach = {.room = claim->lane};
    const int height = side == SIDE_ABOVE && place_kind_is_picture(claim->kind) ? room_height(&walk)
                                                                                : walk.low_limit;
    reach.room.top = side == SIDE_BELOW ? claim->caption.bottom : claim->caption.top - height;
    reach.room.bottom = reach.room.top + height;
    if (rows->len > 0) {
        const RowRun body = read_body(&walk);
        reach.likeness = judge(&walk, &body);
        reach.rows = reach.likeness ? body.area : (Area){};
    }
    return reach;
}
