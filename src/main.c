#include "refdesk/cli/commands.h"
#include "refdesk/cli/output.h"

#include <locale.h>
#include <signal.h>

int main(int argc, char **argv)
{
    /* Files and pipes always get UTF-8. Only LC_CTYPE is set, so numbers keep their point. */
    setlocale(LC_CTYPE, output_is_terminal() ? "" : "C.UTF-8");
    /* A write past the file size limit then fails like any other, and is reported. */
    signal(SIGXFSZ, SIG_IGN);
    return commands_main(argc, argv);
}
