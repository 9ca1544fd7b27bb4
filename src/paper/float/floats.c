/* Settles the captions of each frame, the surest first, so that what one takes is no longer a
 * choice for the next. Where both sides would do, the paper's habit decides. */
#include "float.h"

constexpr guint CLAIMS_PER_FRAME = 24;
constexpr guint LINES_PER_FRAME = 20000;
constexpr int HABIT_WEIGHT = 25;
constexpr int ROOM_LIKENESS = 15; /* of an empty room to a table that is a picture */

/* How many more captions of each kind clearly have their body below than above. */
typedef struct {
    int below[PLACE_KINDS];
} Habits;

static int height_of(Area area)
{
    return area.bottom - area.top;
}

static bool is_roomy(const Board *board, Area room)
{
    return height_of(room) > 3 * board->layout->body.size;
}

static void find_claims(const Board *board)
{
    g_array_set_size(board->claims, 0);
    for (guint i = board->first; i < board->end; i++) {
        const Line *line = layout_line(board->layout, i);
        if (line->role != LINE_CAPTION || !line->starts || board->claims->len == CLAIMS_PER_FRAME)
            continue;
        Claim claim = {.first = i, .end = i, .kind = place_kind(&line->place), .site = line->site};
        for (; claim.end < board->end && (line = layout_line(board->layout, claim.end)) &&
               line->site == claim.site;
             claim.end++) {
            claim.caption = area_join(claim.caption, line_area(line));
            claim.lane =
                area_join(claim.lane, (Area){line->column_left, board->frame->room.top,
                                             line->column_right, board->frame->room.bottom});
        }
        g_array_append_val(board->claims, claim);
    }
    float_find_lanes(board);
}

static int merit(const Board *board, const Claim *claim, const Reach *reach)
{
    const bool has_room = is_roomy(board, reach->room);
    if (place_kind_is_picture(claim->kind)) {
        const bool is_low = height_of(reach->room) < 6 * board->layout->body.size;
        return !has_room ? reach->likeness / 2 : is_low && area_is_empty(reach->rows) ? 50 : 100;
    }
    return has_room && reach->likeness < ROOM_LIKENESS ? ROOM_LIKENESS : reach->likeness;
}

/* More than 0 where the body is below the caption; the further from 0, the surer. */
static int lean(const Board *board, const Claim *claim, const Habits *habits)
{
    const Reach above = float_reach(board, claim, SIDE_ABOVE);
    const Reach below = float_reach(board, claim, SIDE_BELOW);
    const int difference = merit(board, claim, &below) - merit(board, claim, &above);
    if (!habits)
        return difference;
    const int habit = habits->below[claim->kind];
    const int custom = place_kind_is_picture(claim->kind)  ? -HABIT_WEIGHT
                       : place_kind_has_steps(claim->kind) ? HABIT_WEIGHT
                                                           : 2;
    return difference + (habit > 0 ? HABIT_WEIGHT : habit < 0 ? -HABIT_WEIGHT : custom);
}

static void note_habits(const Board *board, Habits *habits)
{
    for (guint i = 0; i < board->claims->len; i++) {
        const Claim *claim = board_claim(board, i);
        const int difference = lean(board, claim, nullptr);
        /* Room below a figure's caption may be only the end of a page. */
        if (ABS(difference) > SURE_LEAN)
            habits->below[claim->kind] += difference < 0                       ? -2
                                          : place_kind_is_picture(claim->kind) ? 1
                                                                               : 2;
    }
}

void claim_take_lines(const Board *board, Claim *claim)
{
    const bool with_walls = place_kind_has_steps(claim->kind);
    const Area found = claim->body;
    for (guint i = board->first; i < board->end; i++) {
        Line *line = layout_line(board->layout, i);
        const int middle = (line->top + line->bottom) / 2;
        if (line->site || middle < found.top || middle > found.bottom ||
            !claim_reaches(claim, line) || (board->walls[i] == WALL_HIGH && !with_walls))
            continue;
        line->site = claim->site;
        line->part = claim->part;
        line->role = LINE_VERBATIM;
        line->place = (Place){};
        claim->body = area_join(claim->body, line_area(line));
    }
}

/* A narrow caption of several lines, with nothing beside it, may stand next to its figure. */
static bool stands_beside(const Board *board, const Claim *claim)
{
    const int width = claim->caption.right - claim->caption.left;
    const int size = board->layout->body.size;
    return claim->end - claim->first > 2 &&
           width * 5 < (claim->lane.right - claim->lane.left) * 2 &&
           (claim->caption.left < claim->lane.left + size ||
            claim->caption.right > claim->lane.right - size);
}

static void settle(const Board *board, Claim *claim, FloatSide side)
{
    const Reach reach = float_reach_widely(board, claim, side);
    claim->is_picture = place_kind_is_picture(claim->kind)
                            ? is_roomy(board, reach.room) || area_is_empty(reach.rows)
                            : merit(board, claim, &reach) > reach.likeness;
    claim->body = !claim->is_picture            ? reach.rows
                  : is_roomy(board, reach.room) ? reach.room
                                                : (Area){};
    if (place_kind_is_picture(claim->kind) && stands_beside(board, claim)) {
        claim->body = area_join(float_reach(board, claim, SIDE_ABOVE).room,
                                float_reach(board, claim, SIDE_BELOW).room);
        claim->body = area_join(claim->body, claim->caption);
        const bool is_at_left =
            claim->caption.left - claim->lane.left < claim->lane.right - claim->caption.right;
        claim->body.left = is_at_left ? claim->caption.right + 2 : claim->lane.left;
        claim->body.right = is_at_left ? claim->lane.right : claim->caption.left - 2;
    }
    claim_take_lines(board, claim);
    claim->is_settled = true;
}

static void settle_all(const Board *board, const Habits *habits)
{
    for (;;) {
        Claim *surest = nullptr;
        int most = -1;
        for (guint i = 0; i < board->claims->len; i++) {
            Claim *claim = board_claim(board, i);
            if (claim->is_settled)
                continue;
            /* A figure takes what the others leave. */
            claim->lean = lean(board, claim, habits);
            const int sureness = ABS(claim->lean) + (place_kind_is_picture(claim->kind) ? 0 : 1000);
            if (sureness > most) {
                surest = claim;
                most = sureness;
            }
        }
        if (!surest)
            return;
        settle(board, surest, surest->lean > 0 ? SIDE_BELOW : SIDE_ABOVE);
    }
}

/* Moves the lines of each float to where its caption stands, the caption's own first. */
static void gather(Layout *layout)
{
    g_autofree guint *next = g_new0(guint, layout->sites->len + 1);
    for (guint i = 0; i < layout->lines->len; i++)
        next[layout_line(layout, i)->site] += layout_line(layout, i)->role == LINE_VERBATIM;
    GArray *lines = g_array_sized_new(FALSE, FALSE, sizeof(Line), layout->lines->len);
    for (guint i = 0; i < layout->lines->len; i++) {
        const Line *line = layout_line(layout, i);
        const Line *after = layout_line(layout, i + 1);
        if (line->site && line->role == LINE_VERBATIM)
            continue;
        g_array_append_vals(lines, line, 1);
        if (line->site && !(after && after->site == line->site && after->role == LINE_CAPTION)) {
            const guint rows = next[line->site];
            next[line->site] = lines->len;
            g_array_set_size(lines, lines->len + rows);
        }
    }
    for (guint i = 0; i < layout->lines->len; i++) {
        const Line *line = layout_line(layout, i);
        if (line->site && line->role == LINE_VERBATIM)
            g_array_index(lines, Line, next[line->site]++) = *line;
    }
    g_array_unref(layout->lines);
    layout->lines = lines;
}

static GHashTable *find_native_faces(const Layout *layout, const Wall *walls)
{
    GHashTable *faces = g_hash_table_new(nullptr, nullptr);
    for (guint i = 0; i < layout->lines->len; i++) {
        const Line *line = layout_line(layout, i);
        for (guint j = 0; j < line->spans && (line->site || walls[i] == WALL_HIGH); j++)
            g_hash_table_add(
                faces, GUINT_TO_POINTER(layout_span(layout, line->first_span + j)->font.face));
    }
    return faces;
}

/* Moves to the next frame, and finds its claims. */
static bool next_board(Board *board)
{
    board->first = board->end;
    if (board->first == board->layout->lines->len)
        return false;
    board->end = layout_frame_end(board->layout, board->first);
    board->frame = layout_frame(board->layout, layout_line(board->layout, board->first)->frame);
    g_array_set_size(board->claims, 0);
    if (board->end - board->first <= LINES_PER_FRAME)
        find_claims(board);
    return true;
}

static void pair_in_pdf(Layout *layout)
{
    for (guint i = 0; i < layout->lines->len; i++) {
        if (layout_line(layout, i)->role == LINE_CAPTION && !layout_line(layout, i)->site)
            float_open_site(layout, i, float_caption_end(layout, i));
    }
    g_autofree Wall *walls = float_find_walls(layout);
    g_autoptr(GHashTable) faces = find_native_faces(layout, walls);
    g_autoptr(GArray) claims = g_array_new(FALSE, FALSE, sizeof(Claim));
    const Board start = {.layout = layout, .walls = walls, .native_faces = faces, .claims = claims};
    Habits habits = {};
    for (Board board = start; next_board(&board);)
        note_habits(&board, &habits);
    for (Board board = start; next_board(&board);) {
        settle_all(&board, &habits);
        float_record_boxes(&board);
        float_continue_tables(&board);
    }
}

void layout_find_floats(Layout *layout)
{
    if (layout->is_plain_text)
        float_pair_in_text(layout);
    else
        pair_in_pdf(layout);
    gather(layout);
}
