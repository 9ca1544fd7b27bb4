#include "abilities.h"

#include "refdesk/base/glyph.h"
#include "refdesk/base/process.h"

#include <stdlib.h>
#include <string.h>

#define ASK_KITTY "\033_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\033\\"
#define ASK_NAME "\033[>q"
#define ASK_COLOURS "\033]10;?\033\\\033]11;?\033\\"
#define ASK_CELL "\033[16t"
/* Every terminal answers this, so its answer is the last. */
#define ASK_ATTRIBUTES "\033[c"
/* xterm starts with as few as 16 colours for sixels, and cuts off what is wider than its limit. */
#define ASK_SIXEL_LIMITS "\033[?1;3;256S\033[?2;4;0S"

static constexpr int ANSWER_MILLISECONDS = 250;
static constexpr int LARGEST_CELL = 200;

typedef struct {
    bool has_kitty;
    bool has_sixel;
    bool has_iterm2;
    bool has_placeholders;
    bool has_answered;
    bool knows_sixel_limits;
    int cell_width;
    int cell_height;
    int widest;
    Colour ink;
    Colour paper;
} Answers;

struct Abilities {
    const char *setting;
    Waker waker;
    Answers answers;
    bool is_due;
    bool is_cell_due;
    int unanswered;
    gint64 asked;
    Relay relay;
    Task *asking_tmux;
    bool tmux_is_due;
    bool tmux_passes;      /* allow-passthrough is on, and its answers would come to this pane */
    bool tmux_draws_sixel; /* as far as its terminal goes */
};

void relay_append(const Relay *relay, GString *out, const char *bytes, size_t length)
{
    if (!relay->is_needed) {
        g_string_append_len(out, bytes, (gssize)length);
        return;
    }
    g_string_append(out, "\033Ptmux;");
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == '\033')
            g_string_append_c(out, '\033');
        g_string_append_c(out, bytes[i]);
    }
    g_string_append(out, "\033\\");
}

static bool variable_starts(const char *name, const char *start)
{
    return g_getenv(name) && g_str_has_prefix(g_getenv(name), start);
}

static bool is_multiplexed(void)
{
    return variable_starts("TERM", "tmux") || variable_starts("TERM", "screen");
}

static bool is_in_local_tmux(void)
{
    return is_multiplexed() && variable_starts("TMUX_PANE", "%");
}

Abilities *abilities_new(const char *setting, Waker waker)
{
    const bool is_wanted = strcmp(setting, "no") != 0;
    Abilities *abilities = g_new(Abilities, 1);
    *abilities = (Abilities){.setting = setting,
                             .waker = waker,
                             .is_due = is_wanted,
                             .tmux_is_due = is_wanted && is_in_local_tmux(),
                             .tmux_draws_sixel = !is_in_local_tmux()};
    return abilities;
}

void abilities_free(Abilities *abilities)
{
    task_free(abilities->asking_tmux);
    g_free(abilities);
}

void abilities_doubt(Abilities *abilities)
{
    abilities->is_cell_due = abilities->answers.cell_width > 0;
    abilities->tmux_is_due |= abilities->asked && is_in_local_tmux();
}

static void ask_tmux(Task *task, void *)
{
    static const char questions[] =
        "#{?#{&&:#{allow-passthrough},#{&&:#{pane_active},#{window_active}}},"
        "#{!=:#{allow-passthrough},off},0} #{m:*sixel*,#{client_termfeatures}} #{pane_left} "
        "#{pane_top} #{?#{==:#{status-position},top},#{s/on/1/:status},0}";
    const char *const argv[] = {
        "tmux", "display-message", "-p", "-t", g_getenv("TMUX_PANE"), questions, nullptr};
    const ProcessRequest request = {
        .argv = argv, .seconds = 2, .output_limit = 1024, .stop = task_stop(task)};
    g_auto(ProcessResult) result = {};
    if (process_run(&request, &result, nullptr) && result.status == 0)
        task_report(task, result.output->str);
}

/* Reads up to `count` numbers with one character between them; the rest are 0. */
static void read_numbers(const char *text, int *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        char *rest = nullptr;
        const long number = strtol(text, &rest, 10);
        numbers[i] = (int)CLAMP(number, 0, G_MAXINT16);
        text = rest + (*rest != '\0');
    }
}

static void follow_tmux(Abilities *abilities)
{
    if (abilities->asking_tmux && task_is_done(abilities->asking_tmux, 0)) {
        g_autofree char *report = task_take_report(abilities->asking_tmux);
        int facts[5];
        read_numbers(report ? report : "", facts, G_N_ELEMENTS(facts));
        abilities->tmux_passes = facts[0];
        abilities->tmux_draws_sixel = facts[1];
        abilities->relay.x = facts[2];
        abilities->relay.y = facts[3] + facts[4];
        g_clear_pointer(&abilities->asking_tmux, task_free);
    }
    if (abilities->tmux_is_due && !abilities->asking_tmux) {
        abilities->asking_tmux = task_start(
            &(TaskPlan){.work = ask_tmux, .waker = abilities->waker, .yield = YIELD_SOME});
        abilities->tmux_is_due = false;
    }
    const Answers *answers = &abilities->answers;
    if (abilities->tmux_passes && answers->has_answered && !abilities->relay.is_needed &&
        !(answers->has_sixel && abilities->tmux_draws_sixel)) {
        abilities->answers = (Answers){.ink = answers->ink, .paper = answers->paper};
        abilities->relay.is_needed = abilities->is_due = true;
    }
}

void abilities_ask(Abilities *abilities, GString *out)
{
    follow_tmux(abilities);
    Answers *answers = &abilities->answers;
    g_autoptr(GString) questions = g_string_new(nullptr);
    /* A multiplexer would take kitty's question for a title. */
    if (abilities->is_due && (abilities->relay.is_needed || !is_multiplexed()))
        g_string_append(questions, ASK_KITTY);
    if (abilities->is_due)
        g_string_append(questions, ASK_NAME ASK_COLOURS);
    if (abilities->is_due || (abilities->is_cell_due && !abilities->relay.is_needed))
        g_string_append(questions, ASK_CELL);
    if (answers->has_sixel && !answers->knows_sixel_limits)
        g_string_append(questions, ASK_SIXEL_LIMITS);
    answers->knows_sixel_limits = answers->has_sixel;
    abilities->is_due = abilities->is_cell_due = false;
    if (questions->len == 0)
        return;
    g_string_append(questions, ASK_ATTRIBUTES);
    relay_append(&abilities->relay, out, questions->str, questions->len);
    abilities->unanswered++;
    abilities->asked = g_get_monotonic_time();
}

/* "rgb:R/G/B", each of one to four hexadecimal digits. */
static Colour read_colour(const char *text)
{
    Colour colour = {.is_known = g_str_has_prefix(text, "rgb")};
    text += strcspn(text, ":");
    for (size_t i = 0; i < sizeof colour.rgb && colour.is_known; i++) {
        const size_t digits = *text ? strspn(++text, "0123456789abcdefABCDEF") : 0;
        colour.is_known = digits >= 1 && digits <= 4;
        if (colour.is_known)
            colour.rgb[i] = (guint8)(strtoul(text, nullptr, 16) * 255 / ((1UL << 4 * digits) - 1));
        text += digits;
    }
    return colour.is_known ? colour : (Colour){};
}

static void hear_name(Answers *answers, const char *name)
{
    int version[2];
    read_numbers(name + strcspn(name, "0123456789"), version, G_N_ELEMENTS(version));
    answers->has_iterm2 = g_str_has_prefix(name, "iTerm2") || g_str_has_prefix(name, "WezTerm");
    answers->has_placeholders =
        g_str_has_prefix(name, "ghostty") ||
        (g_str_has_prefix(name, "kitty") && (version[0] || version[1] >= 28));
}

void abilities_hear(Abilities *abilities, const char *report)
{
    Answers *answers = &abilities->answers;
    int numbers[4];
    read_numbers(report + strcspn(report, "0123456789"), numbers, G_N_ELEMENTS(numbers));
    if (g_str_has_prefix(report, "[?") && g_str_has_suffix(report, "c")) {
        answers->has_sixel = strstr(report, ";4;") || g_str_has_suffix(report, ";4c");
        answers->has_answered = true;
        abilities->unanswered = MAX(abilities->unanswered - 1, 0);
    } else if (g_str_has_prefix(report, "[?2;0;") && g_str_has_suffix(report, "S")) {
        answers->widest = numbers[2];
    } else if (g_str_has_prefix(report, "[6;") && g_str_has_suffix(report, "t")) {
        answers->cell_height = numbers[1];
        answers->cell_width = numbers[2];
    } else if (g_str_has_prefix(report, "_Gi=31;")) {
        answers->has_kitty = g_str_has_suffix(report, ";OK");
    } else if (g_str_has_prefix(report, "P>|")) {
        hear_name(answers, report + strlen("P>|"));
    } else if (g_str_has_prefix(report, "]10;") || g_str_has_prefix(report, "]11;")) {
        *(numbers[0] == 10 ? &answers->ink : &answers->paper) =
            read_colour(report + strlen("]10;"));
    }
}

int abilities_patience(const Abilities *abilities)
{
    const gint64 waited = (g_get_monotonic_time() - abilities->asked) / G_TIME_SPAN_MILLISECOND;
    return abilities->unanswered ? (int)MAX(ANSWER_MILLISECONDS - waited, 0) : 0;
}

static PictureProtocol choose_protocol(const Abilities *abilities, int colours)
{
    const Answers *answers = &abilities->answers;
    const Relay *relay = &abilities->relay;
    const bool is_auto = strcmp(abilities->setting, "auto") == 0;
    /* Without placeholders, a picture would stay when tmux turns to another window. */
    const bool kitty_is_tidy = !relay->is_needed || answers->has_placeholders;
    if (is_auto ? answers->has_iterm2 : strcmp(abilities->setting, "iterm2") == 0)
        return PROTOCOL_ITERM2;
    if (is_auto ? answers->has_kitty && kitty_is_tidy : strcmp(abilities->setting, "kitty") == 0)
        return PROTOCOL_KITTY;
    if (is_auto ? answers->has_sixel && (relay->is_needed || abilities->tmux_draws_sixel)
                : strcmp(abilities->setting, "sixel") == 0)
        return PROTOCOL_SIXEL;
    return colours >= 256 && glyph_locale_is_utf8() ? PROTOCOL_COLOURED_BLOCKS : PROTOCOL_BLOCKS;
}

static bool is_cell(int width, int height)
{
    return width >= 4 && width <= LARGEST_CELL && height >= SIXEL_BAND && height <= LARGEST_CELL;
}

Graphics abilities_graphics(const Abilities *abilities, int colours, int cell_width,
                            int cell_height)
{
    const Answers *answers = &abilities->answers;
    Graphics graphics = {.protocol = choose_protocol(abilities, colours)};
    if (!graphics_are_sharp(&graphics))
        return graphics;
    /* tmux follows a change of font, while the terminal behind it is asked only once. */
    const bool trusts_kernel =
        is_cell(cell_width, cell_height) && (abilities->relay.is_needed || !answers->cell_width);
    graphics.cell_width = trusts_kernel ? cell_width : answers->cell_width;
    graphics.cell_height = trusts_kernel ? cell_height : answers->cell_height;
    if (!is_cell(graphics.cell_width, graphics.cell_height)) {
        /* Sixels are not scaled, so too small a guess is the safe one. */
        graphics.cell_width = graphics.protocol == PROTOCOL_SIXEL ? 8 : 12;
        graphics.cell_height = 2 * graphics.cell_width;
    }
    graphics.widest = graphics.protocol == PROTOCOL_SIXEL ? answers->widest : 0;
    graphics.ink = answers->ink;
    graphics.paper = answers->paper;
    return graphics;
}

Relay abilities_relay(const Abilities *abilities)
{
    Relay relay = abilities->relay.is_needed ? abilities->relay : (Relay){};
    relay.has_placeholders = relay.is_needed && abilities->answers.has_placeholders;
    return relay;
}
