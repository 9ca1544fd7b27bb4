/* The real program in a pseudo-terminal. */
#include "support/support.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#define LEAVE_ALTERNATE_SCREEN "\033[?1049l"

typedef struct {
    pid_t pid;
    int master;
    GString *output;
} Terminal;

static Terminal *terminal_start(const char *command)
{
    Terminal *terminal = g_new0(Terminal, 1);
    terminal->output = g_string_new(nullptr);
    terminal->master = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(grantpt(terminal->master) == 0 && unlockpt(terminal->master) == 0);
    g_setenv("TERM", "xterm-256color", TRUE);
    const char *name = ptsname(terminal->master);
    terminal->pid = fork();
    if (terminal->pid == 0) {
        setsid();
        const int slave = open(name, O_RDWR);
        g_assert(slave >= 0);
        ioctl(slave, TIOCSCTTY, 0);
        ioctl(slave, TIOCSWINSZ, &(struct winsize){.ws_row = 24, .ws_col = 100});
        close(terminal->master);
        for (int fd = 0; fd <= STDERR_FILENO; fd++)
            dup2(slave, fd);
        execl("/bin/sh", "sh", "-c", command, (char *)nullptr);
        _exit(127);
    }
    return terminal;
}

static void terminal_free(Terminal *terminal)
{
    if (terminal->pid) {
        kill(-terminal->pid, SIGKILL);
        waitpid(terminal->pid, nullptr, 0);
    }
    close(terminal->master);
    g_string_free(terminal->output, TRUE);
    g_free(terminal);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Terminal, terminal_free)

static bool read_more(Terminal *terminal)
{
    char bytes[4096];
    const bool ready = poll(&(struct pollfd){terminal->master, POLLIN, 0}, 1, 60000) > 0;
    const ssize_t got = ready ? read(terminal->master, bytes, sizeof bytes) : 0;
    for (ssize_t i = 0; i < got; i++)
        g_string_append_c(terminal->output, bytes[i] ? bytes[i] : ' ');
    return got > 0;
}

/* Forgets the output up to the text, so that the next wait is for something later. */
static void wait_for(Terminal *terminal, const char *text)
{
    GString *output = terminal->output;
    while (!strstr(output->str, text) && read_more(terminal))
        continue;
    assert_contains(output->str, text);
    g_string_erase(output, 0, strstr(output->str, text) + strlen(text) - output->str);
}

static void type(const Terminal *terminal, const char *keys)
{
    ck_assert_int_eq(write(terminal->master, keys, strlen(keys)), strlen(keys));
}

static int wait_for_end(Terminal *terminal)
{
    while (terminal->master >= 0 && read_more(terminal))
        continue;
    int status = 0;
    waitpid(terminal->pid, &status, 0);
    terminal->pid = 0;
    assert_lacks(terminal->output->str, "Sanitizer");
    return status;
}

static Terminal *open_samples(const char *before)
{
    g_autofree char *command = g_strconcat(before, " exec refdesk \"$SAMPLES\"", nullptr);
    Terminal *terminal = terminal_start(command);
    wait_for(terminal, "Half-Life");
    return terminal;
}

TEST(keys_come_from_the_terminal_when_records_are_piped)
{
    g_autoptr(Terminal) terminal = terminal_start("cat \"$SAMPLES\"/*.json | refdesk");
    wait_for(terminal, "Half-Life");
    type(terminal, "+Q");
    ck_assert_int_eq(wait_for_end(terminal), 0);
    assert_contains(terminal->output->str, LEAVE_ALTERNATE_SCREEN);
    g_autofree char *kept = output_of("refdesk list -q mark:keep --fields arxiv_id \"$SAMPLES\"");
    ck_assert_str_eq(kept, "0000.00001\n");
}

static const int endings[] = {SIGINT, SIGTERM, SIGSEGV, SIGABRT};

TEST_EACH(the_terminal_is_restored_however_it_ends, endings)
{
    g_autoptr(Terminal) terminal = open_samples("ulimit -c 0;");
    struct termios modes;
    kill(terminal->pid, endings[_i]);
    wait_for(terminal, "\033[?1002l");
    wait_for(terminal, LEAVE_ALTERNATE_SCREEN);
    const int status = wait_for_end(terminal);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == endings[_i]);
    ck_assert_int_eq(tcgetattr(terminal->master, &modes), 0);
    ck_assert((modes.c_lflag & ECHO) && (modes.c_lflag & ICANON));
}

TEST(a_closed_terminal_ends_it_even_with_hangups_ignored)
{
    g_autoptr(Terminal) terminal = open_samples("trap '' HUP;");
    close(terminal->master);
    terminal->master = -1;
    const int status = wait_for_end(terminal);
    ck_assert(status == 0 || WTERMSIG(status) == SIGHUP);
}

TEST(suspending_keeps_a_half_typed_note)
{
    g_autoptr(Terminal) terminal =
        terminal_start("set -m; refdesk \"$SAMPLES\"; echo stopped-here; fg");
    wait_for(terminal, "Half-Life");
    type(terminal, "aqqzz");
    wait_for(terminal, "editor");
    type(terminal, "\032");
    wait_for(terminal, LEAVE_ALTERNATE_SCREEN);
    wait_for(terminal, "stopped-here");
    wait_for(terminal, "qqzz");
    type(terminal, " rest\rQ");
    wait_for_end(terminal);
    g_autofree char *dump = output_of("refdesk marks dump");
    assert_contains(dump, "qqzz rest");
}

TEST(escape_swallows_no_key_and_sequences_are_never_keys)
{
    g_autoptr(Terminal) terminal = open_samples("");
    type(terminal, "\033[200~+-\033[Am\rq\033[201~\033[0;20m\033[<0;10;4M\033[<0;10;4m/abc\033j+Q");
    ck_assert_int_eq(wait_for_end(terminal), 0);
    g_autofree char *marked =
        output_of("refdesk list -q -mark:none --fields arxiv_id,mark \"$SAMPLES\"");
    ck_assert_str_eq(marked, "0000.00003\tkeep\n");
}

TEST(letters_beyond_ascii_are_typed_and_pasted_in_the_c_locale)
{
    g_autoptr(Terminal) terminal = open_samples("LC_ALL=C");
    type(terminal, "anaïve \033[200~Größe ≤ 3\033[201~ ok\rQ");
    ck_assert_int_eq(wait_for_end(terminal), 0);
    g_autofree char *dump = output_of("refdesk marks dump");
    assert_contains(dump, "naïve Größe ≤ 3 ok");
}

TEST(the_keypad_marks_and_no_other_sequence_acts)
{
    g_autoptr(Terminal) terminal = open_samples("");
    type(terminal, "\033Ok\033OE\033[1;9m\033]777;+\a\033Om\033[27;5;43~Q");
    ck_assert_int_eq(wait_for_end(terminal), 0);
    g_autofree char *marked =
        output_of("refdesk list -q -mark:none --fields arxiv_id,mark \"$SAMPLES\"");
    ck_assert_str_eq(marked, "0000.00001\tkeep\n0000.00002\tdrop\n");
}

/* What a terminal answers, how its pictures start, and how they are taken away. */
static const char *const graphic_terminals[][3] = {
    {"\033[6;20;10t\033[?62;4c", "\033P0;1;0q", "X\0338"},
    {"\033_Gi=31;OK\033\\\033[?62c", "\033_Ga=p,", "\033_Ga=d,"},
    {"\033P>|iTerm2 3.5\033\\\033[?62;4c", "\033]1337;File=", "X\0338"},
};

TEST_EACH(pictures_come_once_the_terminal_has_answered_and_leave_nothing, graphic_terminals)
{
    need_program("pdftoppm");
    const char *const *row = graphic_terminals[_i];
    g_autoptr(Terminal) terminal =
        terminal_start("set -m; refdesk \"$SAMPLES\"; echo stopped-here; fg");
    wait_for(terminal, "Half-Life");
    g_autofree char *among_keys = g_strconcat("2]", row[0], "\r", nullptr);
    type(terminal, among_keys);
    wait_for(terminal, row[1]);
    type(terminal, "?");
    wait_for(terminal, row[2]);
    wait_for(terminal, "Help");
    type(terminal, "q");
    wait_for(terminal, row[1]);
    type(terminal, "\032");
    wait_for(terminal, row[2]);
    wait_for(terminal, LEAVE_ALTERNATE_SCREEN);
    wait_for(terminal, row[1]);
    type(terminal, "Q");
    wait_for(terminal, row[2]);
    wait_for(terminal, LEAVE_ALTERNATE_SCREEN);
}

TEST(the_setting_overrides_a_silent_terminal)
{
    need_program("pdftoppm");
    write_file("settings/refdesk/config", "pictures = sixel\n");
    g_autoptr(Terminal) terminal = open_samples("XDG_CONFIG_HOME=$PWD/settings");
    type(terminal, "2]\r");
    wait_for(terminal, "\033P0;1;0q");
}

TEST(a_resize_redraws_and_a_copy_goes_through_the_terminal)
{
    g_autoptr(Terminal) terminal = open_samples("LINES=5 COLUMNS=20");
    ioctl(terminal->master, TIOCSWINSZ, &(struct winsize){.ws_row = 120, .ws_col = 100});
    wait_for(terminal, "Rationale");
    type(terminal, "y");
    wait_for(terminal, "\033]52;c;YXJYaXY6MDAwMC4wMDAwMXYx");
}

TEST(the_editor_gets_the_terminal)
{
    write_file("editor", "test -t 0 && echo from the editor >\"$1\"");
    g_autoptr(Terminal) terminal =
        terminal_start("cat \"$SAMPLES\"/*.json | EDITOR='sh editor' refdesk");
    wait_for(terminal, "Half-Life");
    type(terminal, "A");
    wait_for(terminal, "from the editor");
}

static const char *const plain_terminals[] = {"NO_COLOR=1", "TERM=vt100"};

TEST_EACH(without_colour_the_cursor_is_still_marked, plain_terminals)
{
    g_autofree char *command =
        g_strconcat(plain_terminals[_i], " exec refdesk \"$SAMPLES\"", nullptr);
    g_autoptr(Terminal) terminal = terminal_start(command);
    while (!strstr(terminal->output->str, "Half-Life") && read_more(terminal))
        continue;
    assert_contains(terminal->output->str, "1;7m");
    assert_lacks(terminal->output->str, "38;5;");
}

static const char *const refusals[][2] = {
    {"TERM=dumb refdesk \"$SAMPLES\"", "cannot move the cursor"},
    {"TERM=nonesuch refdesk \"$SAMPLES\"", "\"nonesuch\" is unknown"},
    {"refdesk missing.json", "missing.json: No such file"},
    {"refdesk", "To start"},
    {"refdesk -q verdcit:x \"$SAMPLES\"", "did you mean"},
};

TEST_EACH(it_says_why_it_cannot_start, refusals)
{
    g_autoptr(Terminal) terminal = terminal_start(refusals[_i][0]);
    ck_assert_int_ne(wait_for_end(terminal), 0);
    assert_contains(terminal->output->str, refusals[_i][1]);
}

TEST(show_uses_colour_and_the_pager)
{
    g_autoptr(Terminal) terminal =
        terminal_start("PAGER='cat >paged' refdesk show 0000.00001 \"$SAMPLES\"");
    ck_assert_int_eq(wait_for_end(terminal), 0);
    g_autofree char *paged = read_file("paged");
    assert_contains(paged, "38;5;136mCONDITIONAL\033[0m");
}

TEST(arrows_and_word_keys_edit_a_note)
{
    g_autoptr(Terminal) terminal = open_samples("");
    type(terminal, "\033[B\033[<65;10;4Maone three\033[1;5Dtwo \033[1;5C four\033OD\033OD\013\rQ");
    ck_assert_int_eq(wait_for_end(terminal), 0);
    g_autofree char *note =
        output_of("refdesk list -q -note:none --fields note \"$SAMPLES\" | uniq");
    ck_assert_str_eq(note, "one two three fo\n");
}

static const char *const for_people[][2] = {
    {"refdesk check \"$SAMPLES\"", "13 reviews, 0 problems"},
    {"refdesk index \"$SAMPLES\"", "13 reviews indexed"},
    {"refdesk cites 0000.00001 --at eq:3 \"$SAMPLES\"", "eq:3        skeptic_critique"},
    {"refdesk locate \"$SAMPLES\"/papers/*.pdf 'Table 1'", "tab:1                   2  Table 1"},
};

TEST_EACH(commands_lay_their_output_out_on_a_terminal, for_people)
{
    g_autoptr(Terminal) terminal = terminal_start(for_people[_i][0]);
    ck_assert_int_eq(wait_for_end(terminal), 0);
    assert_contains(terminal->output->str, for_people[_i][1]);
}

TEST(a_long_command_shows_progress_and_stops_on_an_interrupt)
{
    g_autoptr(Terminal) terminal =
        terminal_start("mkfifo slow && exec 3<>slow && exec refdesk export -o out.md slow");
    wait_for(terminal, "Reading: 0 reviews");
    type(terminal, "\003");
    ck_assert_int_eq(WTERMSIG(wait_for_end(terminal)), SIGINT);
    ck_assert(!g_file_test("out.md", G_FILE_TEST_EXISTS));
}
