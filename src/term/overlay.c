#include "overlay.h"

#include "refdesk/base/hash.h"

#include <string.h>
#include <unistd.h>

#define SAVE "\0337"
#define RESTORE "\0338"

/* How many pictures kitty is left to hold. Their numbers fit a colour of the palette. */
static constexpr int KITTY_SLOTS = 40;
static constexpr size_t KITTY_CHUNK = 4096;
/* A whole number of bands at any size of cell, and within what xterm and tmux take at once. */
static constexpr int SIXEL_PIECE_ROWS = 2 * SIXEL_BAND;

typedef struct {
    GridPicture part; /* its picture is held */
    uint64_t text;    /* a hash of the lines on and next to it */
    guint placement;  /* 0 while it is owed */
} Shown;

typedef struct {
    guint32 serial;
    guint last_use;
} KittySlot;

struct Overlay {
    GArray *shown;
    Relay relay;
    guint placements;
    KittySlot slots[KITTY_SLOTS];
};

static void clear_shown(void *data)
{
    picture_unref(((Shown *)data)->part.picture);
}

static GArray *new_shown(void)
{
    GArray *shown = g_array_new(FALSE, FALSE, sizeof(Shown));
    g_array_set_clear_func(shown, clear_shown);
    return shown;
}

Overlay *overlay_new(void)
{
    Overlay *overlay = g_new0(Overlay, 1);
    overlay->shown = new_shown();
    return overlay;
}

void overlay_free(Overlay *overlay)
{
    g_array_unref(overlay->shown);
    g_free(overlay);
}

G_GNUC_PRINTF(3, 4) static void send(const Overlay *overlay, GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *bytes = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    relay_append(&overlay->relay, out, bytes, strlen(bytes));
}

/* In one piece, since tmux moves the cursor between two. */
static void send_at(const Overlay *overlay, GString *out, int x, int y, const char *bytes)
{
    send(overlay, out, SAVE "\033[%d;%dH%s" RESTORE, overlay->relay.y + y + 1,
         overlay->relay.x + x + 1, bytes);
}

/* Panes of tmux share one terminal's numbers. */
static int kitty_id(int slot)
{
    return 16 + getpid() % 6 * KITTY_SLOTS + slot;
}

/* The slot that has the picture, else the one that was used longest ago. */
static int kitty_slot(const Overlay *overlay, const Picture *picture)
{
    int oldest = 0;
    for (int i = 0; i < KITTY_SLOTS; i++) {
        if (overlay->slots[i].serial == picture->serial)
            return i;
        oldest = overlay->slots[i].last_use < overlay->slots[oldest].last_use ? i : oldest;
    }
    return oldest;
}

static void free_kitty_slot(Overlay *overlay, int slot, GString *out)
{
    if (overlay->slots[slot].serial)
        send(overlay, out, "\033_Ga=d,d=I,i=%d,q=2\033\\", kitty_id(slot));
    overlay->slots[slot] = (KittySlot){};
}

/* Sends the picture unless kitty has it, and returns its number there. */
static int give_to_kitty(Overlay *overlay, const Picture *picture, GString *out)
{
    const int slot = kitty_slot(overlay, picture);
    if (overlay->slots[slot].serial != picture->serial) {
        free_kitty_slot(overlay, slot, out);
        const char *png = picture->parts->pdata[0];
        g_autofree char *keys = g_strdup_printf("a=t,f=100,i=%d,", kitty_id(slot));
        for (size_t at = 0, length = strlen(png); at < length; at += KITTY_CHUNK)
            send(overlay, out, "\033_G%sq=2,m=%d;%.*s\033\\", at ? "" : keys,
                 at + KITTY_CHUNK < length, (int)KITTY_CHUNK, png + at);
        if (overlay->relay.has_placeholders)
            send(overlay, out, "\033_Ga=p,U=1,i=%d,c=%d,r=%d,q=2\033\\", kitty_id(slot),
                 picture->columns, picture->rows);
    }
    overlay->slots[slot] = (KittySlot){picture->serial, overlay->placements};
    return kitty_id(slot);
}

/* The combining marks by which kitty numbers a placeholder's row and column. */
static gunichar kitty_mark(int number)
{
    static const gunichar ranges[][2] = {
        {0x305, 0x305}, {0x30D, 0x30E}, {0x310, 0x310}, {0x312, 0x312}, {0x33D, 0x33F},
        {0x346, 0x346}, {0x34A, 0x34C}, {0x350, 0x352}, {0x357, 0x357}, {0x35B, 0x35B},
        {0x363, 0x36F}, {0x483, 0x487}, {0x592, 0x595}, {0x597, 0x599}, {0x59C, 0x5A1},
        {0x5A8, 0x5A9}, {0x5AB, 0x5AC}, {0x5AF, 0x5AF}, {0x5C4, 0x5C4}, {0x610, 0x617},
        {0x657, 0x65B}, {0x65D, 0x65E}, {0x6D6, 0x6DC}, {0x6DF, 0x6E2}, {0x6E4, 0x6E4},
        {0x6E7, 0x6E8}, {0x6EB, 0x6EC}, {0x730, 0x730}, {0x732, 0x733}, {0x735, 0x736},
        {0x73A, 0x73A}, {0x73D, 0x73D}, {0x73F, 0x741}, {0x743, 0x743}, {0x745, 0x745},
        {0x747, 0x747}, {0x749, 0x74A}};
    static_assert(PICTURE_ROWS <= 100);
    gunichar left = (gunichar)number;
    size_t i = 0;
    for (; i + 1 < G_N_ELEMENTS(ranges) && left > ranges[i][1] - ranges[i][0]; i++)
        left -= ranges[i][1] - ranges[i][0] + 1;
    return ranges[i][0] + left;
}

/* They are text, so they go to tmux. A cell without marks continues the one on its left. */
static void draw_placeholders(const GridPicture *part, int id, GString *out)
{
    static const char placeholder[] = "\U0010EEEE";
    for (int row = 0; row < part->area.height; row++) {
        g_string_append_printf(out, SAVE "\033[%d;%dH\033[0;38;5;%dm%s", part->area.y + row + 1,
                               part->area.x + 1, id, placeholder);
        g_string_append_unichar(out, kitty_mark(part->first_row + row));
        g_string_append_unichar(out, kitty_mark(0));
        for (int column = 1; column < part->area.width; column++)
            g_string_append(out, placeholder);
        g_string_append(out, RESTORE);
    }
}

static void draw_kitty(Overlay *overlay, const Shown *shown, GString *out)
{
    const GridPicture *part = &shown->part;
    const int cell = part->picture->graphics.cell_height;
    const int id = give_to_kitty(overlay, part->picture, out);
    if (overlay->relay.has_placeholders) {
        draw_placeholders(part, id, out);
        return;
    }
    g_autofree char *put = g_strdup_printf(
        "\033_Ga=p,i=%d,p=%u,y=%d,h=%d,c=%d,r=%d,C=1,q=2\033\\", id, shown->placement,
        part->first_row * cell, part->area.height * cell, part->area.width, part->area.height);
    send_at(overlay, out, part->area.x, part->area.y, put);
}

static void draw_iterm2(const Overlay *overlay, const GridPicture *part, GString *out)
{
    for (int row = 0; row < part->area.height; row++) {
        const char *png = part->picture->parts->pdata[part->first_row + row];
        g_autofree char *file = g_strdup_printf(
            "\033]1337;File=inline=1;size=%zu;width=%d;height=1;preserveAspectRatio=0:%s\a",
            strcspn(png, "=") * 3 / 4, part->area.width, png);
        send_at(overlay, out, part->area.x, part->area.y + row, file);
    }
}

/* The cut falls between two bands, so the picture may sit a few pixels off its rows. */
static void draw_sixels(const Overlay *overlay, const GridPicture *part, GString *out)
{
    const Picture *picture = part->picture;
    const Graphics *graphics = &picture->graphics;
    const int bands = (int)picture->parts->len - 1;
    int band = (part->first_row * graphics->cell_height + SIXEL_BAND - 1) / SIXEL_BAND;
    for (int row = 0; row < part->area.height && band < bands; row += SIXEL_PIECE_ROWS) {
        const int rows = MIN(part->area.height - row, SIXEL_PIECE_ROWS);
        const int count = MIN(rows * graphics->cell_height / SIXEL_BAND, bands - band);
        g_autoptr(GString) piece = g_string_new(nullptr);
        g_string_printf(piece, "\033P0;1;0q\"1;1;%d;%d%s", picture->columns * graphics->cell_width,
                        count * SIXEL_BAND, (const char *)picture->parts->pdata[0]);
        for (int i = 0; i < count; i++)
            g_string_append(g_string_append(piece, i ? "-" : ""), picture->parts->pdata[++band]);
        send_at(overlay, out, part->area.x, part->area.y + row,
                g_string_append(piece, "\033\\")->str);
    }
}

static void erase(const Overlay *overlay, const Shown *shown, GString *out)
{
    const Picture *picture = shown->part.picture;
    const Rect area = shown->part.area;
    const bool is_kitty = picture->graphics.protocol == PROTOCOL_KITTY;
    if (shown->placement && is_kitty && !overlay->relay.has_placeholders) {
        send(overlay, out, "\033_Ga=d,d=i,i=%d,p=%u,q=2\033\\",
             kitty_id(kitty_slot(overlay, picture)), shown->placement);
        return;
    }
    g_autofree char *blanks = g_strdup_printf("\033[m\033[%dX", area.width);
    for (int row = 0; shown->placement && row < area.height; row++)
        send_at(is_kitty ? &(Overlay){} : overlay, out, area.x, area.y + row, blanks);
}

/* Curses may also scroll a picture along with changed lines next to it. */
static uint64_t hash_text_around(const Grid *grid, Rect area)
{
    const int first = MAX(area.y - 1, 0);
    const int lines = MIN(area.y + area.height + 1, grid->height) - first;
    uint64_t hash = 0;
    for (const Cell *cell = grid_cell(grid, 0, first), *end = cell + lines * grid->width;
         cell < end; cell++)
        hash = hash_bytes(cell->glyph.bytes, strlen(cell->glyph.bytes), hash + cell->style);
    return hash;
}

static bool is_same(const Shown *a, const Shown *b)
{
    return a->part.picture == b->part.picture && a->part.first_row == b->part.first_row &&
           a->text == b->text && memcmp(&a->part.area, &b->part.area, sizeof(Rect)) == 0;
}

void overlay_before_text(Overlay *overlay, const Grid *grid, Relay relay, GString *out)
{
    const Relay *former = &overlay->relay;
    if (relay.is_needed != former->is_needed || relay.x != former->x || relay.y != former->y ||
        relay.has_placeholders != former->has_placeholders)
        overlay_wipe(overlay, out);
    overlay->relay = relay;
    g_autoptr(GArray) parts = grid_pictures_in_sight(grid);
    g_autoptr(GArray) before = overlay->shown;
    overlay->shown = new_shown();
    for (guint i = 0; i < parts->len; i++) {
        Shown shown = {.part = g_array_index(parts, GridPicture, i)};
        shown.text = hash_text_around(grid, shown.part.area);
        picture_ref(shown.part.picture);
        for (guint k = 0; k < before->len && !shown.placement; k++) {
            Shown *old = &g_array_index(before, Shown, k);
            if (is_same(old, &shown)) {
                shown.placement = old->placement;
                old->placement = 0;
            }
        }
        g_array_append_val(overlay->shown, shown);
    }
    for (guint i = 0; i < before->len; i++)
        erase(overlay, &g_array_index(before, Shown, i), out);
}

void overlay_after_text(Overlay *overlay, GString *out)
{
    for (guint i = 0; i < overlay->shown->len; i++) {
        Shown *shown = &g_array_index(overlay->shown, Shown, i);
        const PictureProtocol protocol = shown->part.picture->graphics.protocol;
        if (shown->placement)
            continue;
        shown->placement = ++overlay->placements;
        if (protocol == PROTOCOL_KITTY)
            draw_kitty(overlay, shown, out);
        else if (protocol == PROTOCOL_ITERM2)
            draw_iterm2(overlay, &shown->part, out);
        else
            draw_sixels(overlay, &shown->part, out);
    }
}

void overlay_wipe(Overlay *overlay, GString *out)
{
    for (guint i = 0; i < overlay->shown->len; i++)
        erase(overlay, &g_array_index(overlay->shown, Shown, i), out);
    g_array_set_size(overlay->shown, 0);
    for (int slot = 0; slot < KITTY_SLOTS; slot++)
        free_kitty_slot(overlay, slot, out);
}
