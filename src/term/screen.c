#include "screen.h"

#include "overlay.h"
#include "refdesk/base/error.h"
#include "refdesk/base/file.h"
#include "signals.h"

#include <curses.h>
#include <fcntl.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

#define PASTE_ON "\033[?2004h"
#define PASTE_OFF "\033[?2004l"
#define MOUSE_ON "\033[?1002h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1002l"
/* Terminals that know these show a frame all at once. */
#define FRAME_BEGIN "\033[?2026h"
#define FRAME_END "\033[?2026l"

static constexpr int LARGEST_SIDE = 2000;

struct Screen {
    FILE *input;
    SCREEN *curses;
    Theme theme;
    attr_t attributes[STYLE_COUNT];
    int colours;
    bool mouse;
    int cell_width; /* in pixels, as the kernel has it; or 0 */
    int cell_height;
    Abilities *abilities;
    Overlay *overlay;
};

static void send_text(const char *text)
{
    /* A terminal that has gone is noticed by the loop. */
    (void)file_write_all(STDOUT_FILENO, text, strlen(text));
}

/* Sends what has been gathered. */
static void flush(GString *out)
{
    if (out->len)
        send_text(out->str);
    g_string_truncate(out, 0);
}

/* "" where the terminal lacks it. */
static const char *capability(const char *name)
{
    const char *text = tigetstr(name);
    return text ? text : "";
}

static void set_up_styles(Screen *screen, const Settings *settings)
{
    static const struct {
        unsigned look;
        attr_t attribute;
    } attributes[] = {{LOOK_BOLD, A_BOLD},
                      {LOOK_UNDERLINE, A_UNDERLINE},
                      {LOOK_REVERSE, A_REVERSE},
                      {LOOK_ITALIC, A_ITALIC}};
    const bool coloured = !theme_colour_is_refused() && has_colors() && start_color() == OK &&
                          use_default_colors() == OK;
    /* Direct-colour terminals read a number above 7 as red, green and blue. */
    screen->colours = !coloured ? 0 : COLORS > 256 ? 8 : COLORS;
    theme_init(&screen->theme, settings, screen->colours, nullptr);
    for (int style = 0; style < STYLE_COUNT; style++) {
        const Look *look = &screen->theme.looks[style];
        for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++)
            screen->attributes[style] |=
                look->attributes & attributes[i].look ? attributes[i].attribute & termattrs() : 0;
        const bool has_colour = look->foreground >= 0 || look->background >= 0;
        if (has_colour && init_pair((short)(style + 1), look->foreground, look->background) == OK)
            screen->attributes[style] |= (attr_t)COLOR_PAIR(style + 1);
    }
}

static void set_up_input(const Screen *screen)
{
    cbreak();
    noecho();
    nonl();
    /* Else curses drops a frame half drawn when a key is waiting. */
    typeahead(-1);
    struct termios modes;
    if (tcgetattr(screen_input_fd(screen), &modes) == 0) {
        /* So that ^O, ^S and ^Q are keys. */
        modes.c_lflag &= ~(tcflag_t)IEXTEN;
        modes.c_iflag &= ~(tcflag_t)IXON;
        tcsetattr(screen_input_fd(screen), TCSANOW, &modes);
    }
    def_prog_mode();
}

static bool check_terminal_type(GError **error)
{
    const bool is_known = setupterm(nullptr, STDOUT_FILENO, &(int){0}) == OK;
    const bool can_move = is_known && *capability("cup");
    if (is_known)
        del_curterm(set_curterm(nullptr));
    return can_move || fail(error, ERROR_FAILED,
                            "the terminal type \"%s\" %s; set TERM to one such as xterm-256color, "
                            "or use refdesk "
                            "list",
                            g_getenv("TERM") ? g_getenv("TERM") : "",
                            is_known ? "cannot move the cursor" : "is unknown");
}

Screen *screen_open(const Settings *settings, Waker waker, GError **error)
{
    if (!check_terminal_type(error))
        return nullptr;
    const int fd = isatty(STDIN_FILENO) ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                        : open("/dev/tty", O_RDWR | O_CLOEXEC);
    struct termios modes;
    if (fd < 0 || tcgetattr(fd, &modes) != 0) {
        fail_errno(error, "no terminal to read keys from; refdesk list needs none");
        return nullptr;
    }
    Screen *screen = g_new0(Screen, 1);
    screen->input = fdopen(fd, "r");
    g_assert(screen->input);
    screen->abilities = abilities_new(settings->values[SETTING_PICTURES], waker);
    screen->overlay = overlay_new();
    /* Exported LINES and COLUMNS would freeze the size. */
    use_env(FALSE);
    use_tioctl(TRUE);
    screen->curses = newterm(nullptr, stdout, screen->input);
    if (!screen->curses) {
        fail(error, ERROR_FAILED, "the terminal cannot be set up; refdesk list needs none");
        screen_close(screen);
        return nullptr;
    }
    g_autofree char *restore = g_strconcat(FRAME_END MOUSE_OFF PASTE_OFF "\033[m",
                                           capability("cnorm"), capability("rmcup"), nullptr);
    signals_guard_terminal(fd, &modes, restore);
    set_up_input(screen);
    set_up_styles(screen, settings);
    /* A terminal may print a question that it does not know. The first frame clears that away. */
    refresh();
    g_autoptr(GString) out = g_string_new(PASTE_ON);
    abilities_ask(screen->abilities, out);
    flush(out);
    clearok(curscr, TRUE);
    return screen;
}

void screen_close(Screen *screen)
{
    if (screen->curses) {
        screen_leave(screen);
        delscreen(screen->curses);
    }
    overlay_free(screen->overlay);
    abilities_free(screen->abilities);
    fclose(screen->input);
    g_free(screen);
}

int screen_input_fd(const Screen *screen)
{
    return fileno(screen->input);
}

static void wipe_pictures(Screen *screen)
{
    g_autoptr(GString) out = g_string_new(nullptr);
    overlay_wipe(screen->overlay, out);
    flush(out);
}

void screen_leave(Screen *screen)
{
    wipe_pictures(screen);
    screen_want_mouse(screen, false);
    send_text(PASTE_OFF);
    endwin();
}

void screen_enter(void)
{
    send_text(PASTE_ON);
    clearok(curscr, TRUE);
    doupdate();
}

Rect screen_measure(Screen *screen)
{
    wipe_pictures(screen);
    abilities_doubt(screen->abilities);
    struct winsize size = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col) {
        resize_term(MIN(size.ws_row, LARGEST_SIDE), MIN(size.ws_col, LARGEST_SIDE));
        clearok(curscr, TRUE);
        screen->cell_width = size.ws_xpixel / size.ws_col;
        screen->cell_height = size.ws_ypixel / size.ws_row;
    }
    return (Rect){0, 0, COLS, LINES};
}

void screen_hear(Screen *screen, const char *report)
{
    abilities_hear(screen->abilities, report);
}

int screen_patience(const Screen *screen)
{
    return abilities_patience(screen->abilities);
}

Graphics screen_graphics(Screen *screen)
{
    g_autoptr(GString) out = g_string_new(nullptr);
    abilities_ask(screen->abilities, out);
    flush(out);
    return abilities_graphics(screen->abilities, screen->colours, screen->cell_width,
                              screen->cell_height);
}

void screen_want_mouse(Screen *screen, bool wanted)
{
    if (wanted != screen->mouse && *capability("kmous"))
        send_text(wanted ? MOUSE_ON : MOUSE_OFF);
    screen->mouse = wanted;
}

static bool look_alike(const Cell *a, const Cell *b)
{
    return a->style == b->style && a->ink == b->ink && a->paper == b->paper;
}

static void set_look(const Screen *screen, const Cell *cell)
{
    int pair = cell->paper ? alloc_pair(cell->ink, cell->paper) : -1;
    if (pair > 0)
        attr_set(A_NORMAL, 0, &pair);
    else
        attrset((int)screen->attributes[cell->style]);
}

void screen_draw(Screen *screen, const Grid *grid, bool in_a_hurry)
{
    g_autoptr(GString) out = g_string_new(nullptr);
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width;) {
            const int start = x;
            const Cell *first = grid_cell(grid, x, y);
            for (g_string_truncate(out, 0);
                 x < grid->width && look_alike(grid_cell(grid, x, y), first); x++)
                g_string_append(out, grid_cell(grid, x, y)->glyph.bytes);
            set_look(screen, first);
            mvaddstr(y, start, out->str);
        }
    }
    g_string_assign(out, FRAME_BEGIN);
    overlay_before_text(screen->overlay, grid, abilities_relay(screen->abilities), out);
    flush(out);
    curs_set(grid->cursor_x >= 0);
    move(grid->cursor_x >= 0 ? grid->cursor_y : grid->height - 1, MAX(grid->cursor_x, 0));
    refresh();
    if (!in_a_hurry)
        overlay_after_text(screen->overlay, out);
    flush(g_string_append(out, FRAME_END));
}

void screen_copy(const char *text)
{
    g_autofree char *encoded = g_base64_encode((const guchar *)text, strlen(text));
    g_autofree char *request = g_strconcat("\033]52;c;", encoded, "\a", nullptr);
    send_text(request);
}
