/* Settles the captions of each frame, the surest first, so that what one takes is no longer a
 * choice for the next. Where both sides would do, the paper's habit decides. */
#include "float.h"

constexpr guint CLAIMS_PER_FRAME = 24;
constexpr guint LINES_PER_FRAME = 20000;
constexpr int HABIT_WEIGHT = 25;
constexpr int ROOM_LIKENESS = 35; /* of an empty room to a table that is a picture */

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

static Area strip(const Board *board, int left, int right)
{
    return (Area){left, board->frame->room.top, right, board->frame->room.bottom};
}

static Area full_lane(const Board *board)
{
    return strip(board, board->frame->text_left, board->frame->text_right);
}

/* True where something that runs across both areas stands between their heights. */
static bool are_parted(const Board *board, Area a, Area b)
{
    const Area between = {0, MIN(a.bottom, b.bottom), 0, MAX(a.top, b.top)};
    for (guint i = board->first; i < board->end; i++) {
        const Line *line = layout_line(board->layout, i);
        const Area area = line_area(line);
        if ((board->walls[i] == WALL_HIGH || line->role == LINE_CAPTION) &&
            area_shared_height(area, between) > 0 && area_shared_width(area, a) > 0 &&
            area_shared_width(area, b) > 0)
            return true;
    }
    return false;
}

static void narrow(Claim *claim, Area neighbour, int share)
{
    if (neighbour.left >= claim->caption.right)
        claim->lane.right =
            MIN(claim->lane.right,
                neighbour.left - (neighbour.left - claim->caption.right) * share / 100);
    else if (neighbour.right <= claim->caption.left)
        claim->lane.left =
            MAX(claim->lane.left,
                neighbour.right + (claim->caption.left - neighbour.right) * share / 100);
}

/* Prose that runs round the float, and floats beside it, take their part of the lane. */
static void narrow_lane(const Board *board, Claim *claim)
{
    const Area column = claim->lane;
    for (guint i = board->first; i < board->end; i++) {
        const Area area = line_area(layout_line(board->layout, i));
        if (board->walls[i] == WALL_HIGH && area_shared_height(area, claim->caption) > 0)
            narrow(claim, (Area){area.left - 6, 0, area.right + 6, 0}, 0);
    }
    for (guint i = 0; i < board->claims->len; i++) {
        const Area other = board_claim(board, i)->caption;
        if (area_shared_width(other, claim->caption) < 0 && area_shared_width(other, column) > 0 &&
            !are_parted(board, claim->caption, other))
            narrow(claim, other, 50);
    }
}

static void find_claims(const Board *board)
{
    g_array_set_size(board->claims, 0);
    for (guint i = board->first; i < board->end; i++) {
        const Line *line = layout_line(board->layout, i);
        if (line->role != LINE_CAPTION || !line->starts || board->claims->len == CLAIMS_PER_FRAME)
            continue;
        Claim claim = {.first = i, .end = i, .kind = place_kind(&line->place), .site = line->site};
        for (; claim.end < board->end &&
               (line = layout_line(board->layout, claim.end))->site == claim.site;
             claim.end++) {
            claim.caption = area_join(claim.caption, line_area(line));
            claim.lane = area_join(claim.lane, strip(board, line->column_left, line->column_right));
        }
        g_array_append_val(board->claims, claim);
    }
    for (guint i = 0; i < board->claims->len; i++)
        narrow_lane(board, board_claim(board, i));
}

static int merit(const Board *board, const Claim *claim, const Reach *reach)
{
    const bool has_room = is_roomy(board, reach->room);
    if (place_kind_is_picture(claim->kind))
        return has_room ? 100 : reach->likeness / 2;
    const bool is_blank = area_is_empty(reach->rows) || reach->likeness < ROOM_LIKENESS / 2;
    return has_room && is_blank ? ROOM_LIKENESS : reach->likeness;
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
        if (ABS(difference) > 50)
            habits->below[claim->kind] += difference < 0                       ? -2
                                          : place_kind_is_picture(claim->kind) ? 1
                                                                               : 2;
    }
}

static void take_lines(const Board *board, Claim *claim, bool with_walls)
{
    const Area found = claim->body;
    for (guint i = board->first; i < board->end; i++) {
        Line *line = layout_line(board->layout, i);
        const int middle = (line->top + line->bottom) / 2;
        if (line->site || middle < found.top || middle > found.bottom ||
            !claim_reaches(claim, line) || (board->walls[i] == WALL_HIGH && !with_walls))
            continue;
        line->site = claim->site;
        line->role = LINE_VERBATIM;
        line->place = (Place){};
        claim->body = area_join(claim->body, line_area(line));
    }
}

/* True where the rest of the frame's width has nothing of its own beside the area. */
static bool is_alone(const Board *board, const Claim *claim, Area area)
{
    for (guint i = board->first; i < board->end; i++) {
        const Line *line = layout_line(board->layout, i);
        if (line->site != claim->site && (line->site || board->walls[i] != WALL_NONE) &&
            !claim_reaches(claim, line) &&
            area_shared_height(line_area(line), area) > line->size / 3)
            return false;
    }
    for (guint i = 0; i < board->claims->len; i++) {
        const Claim *other = board_claim(board, i);
        const Area room =
            other->is_settled ? other->body : float_reach(board, other, SIDE_ABOVE).room;
        if (other != claim && area_shared_width(other->lane, claim->lane) <= 0 &&
            area_shared_height(room, area) > 0)
            return false;
    }
    return true;
}

/* A short caption at the left says nothing of how many columns its float takes. */
static Reach reach_widely(const Board *board, Claim *claim, FloatSide side)
{
    const Reach reach = float_reach(board, claim, side);
    const Area own_lane = claim->lane;
    const Area full = full_lane(board);
    const int size = board->layout->body.size;
    const bool is_picture = place_kind_is_picture(claim->kind) || area_is_empty(reach.rows);
    const bool fills_lane = claim->end - claim->first > 2;
    if ((own_lane.left <= full.left && own_lane.right >= full.right) ||
        own_lane.left > full.left + size ||
        (fills_lane && reach.rows.right < own_lane.right + 3 * size) ||
        !is_alone(board, claim, area_join(claim->caption, is_picture ? reach.room : reach.rows)))
        return reach;
    claim->lane = full;
    return float_reach(board, claim, side);
}

/* A narrow caption of several lines, with nothing beside it, may stand next to its figure. */
static bool stands_beside(const Board *board, const Claim *claim)
{
    const int width = claim->caption.right - claim->caption.left;
    const int size = board->layout->body.size;
    return claim->end - claim->first > 1 &&
           width * 5 < (claim->lane.right - claim->lane.left) * 2 &&
           (claim->caption.left < claim->lane.left + size ||
            claim->caption.right > claim->lane.right - size);
}

static void settle(const Board *board, Claim *claim, FloatSide side)
{
    const Reach reach = reach_widely(board, claim, side);
    const bool is_picture = place_kind_is_picture(claim->kind)
                                ? is_roomy(board, reach.room) || area_is_empty(reach.rows)
                                : merit(board, claim, &reach) > reach.likeness;
    claim->body = !is_picture ? reach.rows : is_roomy(board, reach.room) ? reach.room : (Area){};
    if (place_kind_is_picture(claim->kind) && stands_beside(board, claim)) {
        claim->body = area_join(float_reach(board, claim, SIDE_ABOVE).room,
                                float_reach(board, claim, SIDE_BELOW).room);
        claim->body = area_join(claim->body, claim->caption);
        const bool is_at_left =
            claim->caption.left - claim->lane.left < claim->lane.right - claim->caption.right;
        claim->body.left = is_at_left ? claim->caption.right + 2 : claim->lane.left;
        claim->body.right = is_at_left ? claim->lane.right : claim->caption.left - 2;
    }
    take_lines(board, claim, place_kind_has_steps(claim->kind));
    claim->is_settled = true;
}

static void settle_all(const Board *board, const Habits *habits)
{
    for (;;) {
        Claim *surest = nullptr;
        int surest_lean = 0;
        int most = -1;
        for (guint i = 0; i < board->claims->len; i++) {
            Claim *claim = board_claim(board, i);
            if (claim->is_settled)
                continue;
            /* A figure takes what the others leave. */
            const int leaning = lean(board, claim, habits);
            const int sureness = ABS(leaning) + (place_kind_is_picture(claim->kind) ? 0 : 1000);
            if (sureness > most) {
                surest = claim;
                surest_lean = leaning;
                most = sureness;
            }
        }
        if (!surest)
            return;
        settle(board, surest, surest_lean > 0 ? SIDE_BELOW : SIDE_ABOVE);
    }
}

/* Moves one edge of the area that faces an obstacle back from it, but not into `core`. */
static void keep_off(Area *area, Area core, Area obstacle, int share)
{
    if (area_shared_width(*area, obstacle) <= 0 || area_shared_height(*area, obstacle) <= 0)
        return;
    const bool is_beside = area_shared_width(core, obstacle) < area_shared_height(core, obstacle);
    if (is_beside && obstacle.left + obstacle.right > core.left + core.right)
        area->right =
            MAX(core.right,
                MIN(area->right, obstacle.left - (obstacle.left - core.right) * share / 100));
    else if (is_beside)
        area->left = MIN(core.left, MAX(area->left, obstacle.right + (core.left - obstacle.right) *
                                                                         share / 100));
    else if (obstacle.top + obstacle.bottom > core.top + core.bottom)
        area->bottom =
            MAX(core.bottom,
                MIN(area->bottom, obstacle.top - (obstacle.top - core.bottom) * share / 100));
    else
        area->top = MIN(
            core.top, MAX(area->top, obstacle.bottom + (core.top - obstacle.bottom) * share / 100));
}

/* Rules and drawings reach beyond the text, so the area grows as far as its neighbours allow. */
static Area pad(const Board *board, const Claim *claim, Area core)
{
    const int size = board->layout->body.size;
    Area area = {core.left - size * 3 / 2, core.top - size, core.right + size * 3 / 2,
                 core.bottom + size};
    if (place_kind_has_steps(claim->kind) || claim->kind == PLACE_LISTING)
        area = area_join(area, (Area){claim->lane.left - size / 2, core.top,
                                      claim->lane.right + size / 2, core.bottom});
    if (claim->lane.left > board->frame->text_left)
        area.left = MAX(area.left, MIN(core.left, claim->lane.left) - size / 2);
    if (claim->lane.right < board->frame->text_right)
        area.right = MIN(area.right, MAX(core.right, claim->lane.right) + size / 2);
    area = area_join(core, area_clip(area, board->frame->room));
    for (guint i = board->first; i < board->end; i++) {
        const Line *line = layout_line(board->layout, i);
        const Area text = line_area(line);
        if (!line->site)
            keep_off(&area, core,
                     (Area){text.left - 2, text.top - 2, text.right + 2, text.bottom + 2}, 0);
    }
    for (guint i = 0; i < board->claims->len; i++) {
        const Claim *other = board_claim(board, i);
        const Area theirs = area_join(other->caption, other->body);
        const int margin = area_is_empty(other->body) ? 0 : size / 2;
        if (other != claim)
            keep_off(&area, core,
                     (Area){theirs.left, theirs.top - margin, theirs.right, theirs.bottom + margin},
                     0);
    }
    return area;
}

/* The room of a picture ends a little short of what bounds it, whose rules and tails it would hold.
 */
static Area core_of(const Board *board, const Claim *claim)
{
    Area core = claim->caption;
    for (guint i = board->first; i < board->end; i++) {
        if (layout_line(board->layout, i)->site == claim->site)
            core = area_join(core, line_area(layout_line(board->layout, i)));
    }
    const int size = board->layout->body.size;
    const Area body = claim->body;
    return area_join(
        core, (Area){body.left, body.top + size * 3 / 4, body.right, body.bottom - size * 3 / 4});
}

static void record_sites(const Board *board)
{
    for (guint i = 0; i < board->claims->len; i++) {
        const Claim *claim = board_claim(board, i);
        FloatSite *site = &g_array_index(board->layout->sites, FloatSite, claim->site - 1);
        site->whole = pad(board, claim, core_of(board, claim));
        if (area_is_empty(claim->body))
            continue;
        const Area caption = claim->caption;
        site->body = site->whole;
        if (claim->body.left > caption.right && claim->body.top <= caption.top)
            site->body.left = caption.right + 2;
        else if (claim->body.right < caption.left && claim->body.bottom >= caption.bottom &&
                 claim->body.top <= caption.top)
            site->body.right = caption.left - 2;
        else if (claim->body.top < caption.top)
            site->body.bottom = caption.top - 1;
        else
            site->body.top = caption.bottom + 1;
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
        record_sites(&board);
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
