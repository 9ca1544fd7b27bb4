#include "signals.h"

#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

/* A handler can reach only static storage. */
static int wake_pipe = -1;
static atomic_int ending;
static atomic_bool resized;
static atomic_bool stopping;
static struct {
    int fd;
    struct termios modes;
    char restore[256];
} terminal;

static void note_signal(int number)
{
    const int saved = errno;
    if (number == SIGWINCH)
        resized = true;
    else if (number == SIGTSTP)
        stopping = true;
    else
        ending = number;
    /* A full pipe has woken the loop already. */
    G_GNUC_UNUSED const ssize_t written = write(wake_pipe, "", 1);
    errno = saved;
}

static void restore_and_die(int number)
{
    G_GNUC_UNUSED const ssize_t written =
        write(STDOUT_FILENO, terminal.restore, strlen(terminal.restore));
    tcsetattr(terminal.fd, TCSANOW, &terminal.modes);
    raise(number);
}

static void handle(int number, void (*handler)(int), int flags)
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = flags};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, nullptr);
}

void signals_install(int wake_fd)
{
    static const int noted[] = {SIGINT, SIGTERM, SIGHUP, SIGWINCH, SIGTSTP};
    wake_pipe = wake_fd;
    for (size_t i = 0; i < G_N_ELEMENTS(noted); i++)
        handle(noted[i], note_signal, SA_RESTART);
}

void signals_guard_terminal(int fd, const struct termios *modes, const char *restore)
{
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP, SIGQUIT};
    terminal.fd = fd;
    terminal.modes = *modes;
    g_strlcpy(terminal.restore, restore, sizeof terminal.restore);
    for (size_t i = 0; i < G_N_ELEMENTS(fatal); i++)
        handle(fatal[i], restore_and_die, (int)SA_RESETHAND);
}

int signals_ending(void)
{
    return ending;
}

void signals_forget_interrupt(void)
{
    atomic_compare_exchange_strong(&ending, &(int){SIGINT}, 0);
}

bool signals_take_resize(void)
{
    return atomic_exchange(&resized, false);
}

bool signals_take_stop(void)
{
    return atomic_exchange(&stopping, false);
}

void signals_catch_stop(bool catching)
{
    handle(SIGTSTP, catching ? note_signal : SIG_DFL, SA_RESTART);
}
