/* Handing things to other programs. Arguments go as a list, so nothing reaches a shell. */
#include "actions.h"
#include "parts.h"
#include "refdesk/arxiv/fetch.h"
#include "refdesk/base/error.h"
#include "refdesk/base/file.h"
#include "refdesk/base/process.h"
#include "refdesk/paper/locate.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#ifdef __APPLE__
#define OPENER "open"
#else
#define OPENER "xdg-open"
#endif

static const char *setting_from(const char *variable, const char *usual)
{
    const char *value = g_getenv(variable);
    return value && *value ? value : usual;
}

/* Splits the user's command into words, then puts in %f and %p; the target goes last without %f. */
static char **command_words(const char *command, const char *target, int page, GError **error)
{
    g_auto(GStrv) words = nullptr;
    if (!g_shell_parse_argv(command, nullptr, &words, error))
        return nullptr;
    g_autofree char *number = g_strdup_printf("%d", MAX(page, 1));
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    for (char **word = words; *word; word++) {
        g_autoptr(GString) filled = g_string_new(*word);
        g_string_replace(filled, "%p", number, 0);
        g_string_replace(filled, "%f", target, 0);
        g_strv_builder_add(argv, filled->str);
    }
    if (!strstr(command, "%f"))
        g_strv_builder_add(argv, target);
    return g_strv_builder_end(argv);
}

static bool run_in_terminal(App *app, const char *command, const char *target, int page,
                            GError **error)
{
    g_auto(GStrv) argv = command_words(command, target, page, error);
    return argv && app->options.host.run(app->options.host.data, (const char *const *)argv, error);
}

char *outside_edit(App *app, const char *text)
{
    g_autoptr(GError) error = nullptr;
    g_autofree char *path = nullptr;
    char *edited = nullptr;
    const int fd = g_file_open_tmp("refdesk-note-XXXXXX.md", &path, &error);
    if (fd >= 0) {
        const bool written = file_write_all(fd, text, strlen(text)) || fail_errno(&error, path);
        close(fd);
        if (written && run_in_terminal(app, setting_from("VISUAL", setting_from("EDITOR", "vi")),
                                       path, 0, &error))
            g_file_get_contents(path, &edited, nullptr, &error);
        unlink(path);
    }
    if (error)
        message_say(app, STYLE_BAD, "%s", error->message);
    return edited;
}

/* The desktop's opener cannot pass a page on, so viewers that take one are started directly. */
static const char *desktop_viewer(void)
{
    static const char *const viewers[][2] = {
        {"evince", "evince --page-index=%p %f"},
        {"atril", "atril --page-index=%p %f"},
        {"okular", "okular --page %p %f"},
        {"zathura", "zathura --page=%p %f"},
        {"mupdf", "mupdf %f %p"},
        {"xpdf", "xpdf %f %p"},
    };
    const char *argv[] = {"xdg-mime", "query", "default", "application/pdf", nullptr};
    g_auto(ProcessResult) result = {0};
    if (!process_run(&(ProcessRequest){.argv = argv, .seconds = 2, .output_limit = 4096}, &result,
                     nullptr))
        return nullptr;
    g_string_ascii_down(result.output);
    for (size_t i = 0; i < G_N_ELEMENTS(viewers); i++) {
        g_autofree char *program = strstr(result.output->str, viewers[i][0])
                                       ? g_find_program_in_path(viewers[i][0])
                                       : nullptr;
        if (program)
            return viewers[i][1];
    }
    return nullptr;
}

/* A window opens beside the browser. A command after "!", or any without a desktop, gets the
 * terminal. */
static bool launch(App *app, const char *command, const char *target, int page, GError **error)
{
    if (*command == '!' || !setting_from("DISPLAY", setting_from("WAYLAND_DISPLAY", nullptr)))
        return run_in_terminal(app, command + (*command == '!'), target, page, error);
    g_auto(GStrv) argv = command_words(command, target, page, error);
    return argv && g_spawn_async(nullptr, argv, nullptr,
                                 G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL |
                                     G_SPAWN_STDERR_TO_DEV_NULL,
                                 nullptr, nullptr, nullptr, error);
}

static int current_page(const App *app)
{
    const Link *link = view_link(&app->reader.view);
    const bool at_place = app->focus == PANE_READER && link && *link->place.key && app->paper.paper;
    const int page = at_place ? paper_locate(app->paper.paper, &link->place).page : 0;
    return MAX(page ? page : side_paper_page(app), 1);
}

static void open_pdf(App *app)
{
    paper_file_finish(app);
    const int page = current_page(app);
    const char *configured = app->options.settings->values[SETTING_VIEWER];
    const char *viewer = *configured ? configured : desktop_viewer();
    g_autofree char *path = g_canonicalize_filename(app->paper.path, nullptr);
    g_autofree char *uri = g_filename_to_uri(path, nullptr, nullptr);
    g_autofree char *address = g_strdup_printf("%s#page=%d", uri, page);
    g_autoptr(GError) error = nullptr;
    if (launch(app, viewer ? viewer : OPENER, viewer ? path : address, page, &error))
        message_say(app, STYLE_PLAIN, "Opened the PDF, for page %d.", page);
    else
        message_say(app, STYLE_BAD, "%s. Name a viewer in the settings, or open %s at page %d.",
                    error->message, path, page);
}

void open_outside(App *app)
{
    if (!reader_has_review(app))
        return;
    paper_file_find(app);
    if (app->paper.path && g_str_has_suffix(app->paper.path, ".pdf")) {
        open_pdf(app);
    } else if (!app->paper.has_id) {
        message_say(app, STYLE_FAIR, "This review has no valid arXiv id to open.");
    } else {
        g_autofree char *address = fetch_abstract_url(&app->paper.id);
        g_autoptr(GError) error = nullptr;
        if (launch(app, setting_from("BROWSER", OPENER), address, 0, &error))
            message_say(app, STYLE_PLAIN, "Opened %s", address);
        else
            message_say(app, STYLE_BAD, "%s. The page is %s", error->message, address);
    }
}

void copy_current(App *app)
{
    const ReviewPane *reader = &app->reader;
    if (!reader_has_review(app))
        return;
    const Review *review = reader->dossier->review;
    const Comment *comment =
        reader->tab == TAB_COMMENTS ? review_comment(review, reader->comment) : nullptr;
    g_autofree char *paper = dossier_name(reader->dossier);
    g_autofree char *name = comment ? dossier_comment_name(comment) : nullptr;
    g_autoptr(GString) text = g_string_new(paper);
    if (comment)
        g_string_append_printf(text, ", %s", name);
    if (comment && comment->locator >= 0)
        g_string_append_printf(text, " (%s)", review_passage(review, comment->locator)->text);
    const Passage *body = comment ? review_passage(review, comment->body) : nullptr;
    g_string_append_printf(text, ": %s", body ? body->text : comment ? "" : review->facts.summary);
    app->options.host.copy(app->options.host.data, text->str);
    message_say(app, STYLE_PLAIN, "Copied %s of %s.", comment ? name : "the summary", paper);
}
