#include "marked_paper.h"
#include "refdesk/base/file.h"
#include "refdesk/base/text.h"
#include "refdesk/cli/commands.h"
#include "refdesk/cli/output.h"
#include "refdesk/desk/marking.h"
#include "refdesk/export/plain.h"
#include "refdesk/page/history_page.h"

#include <sys/stat.h>

static Status status_of(const GError *error)
{
    return error ? output_error(error) : STATUS_DONE;
}

/* The request's error stays in its receipt. */
static const Receipt *carry_out(Desk *desk, MarksRequest *request)
{
    (void)desk_run_request(desk, request, nullptr);
    return request_receipt(request);
}

static Status dump(Desk *desk, const char *)
{
    g_autoptr(MarksRequest) request = request_new(REQUEST_DUMP, nullptr);
    const Receipt *receipt = carry_out(desk, request);
    output_text(receipt->dump->str, receipt->dump->len);
    return status_of(receipt->error);
}

static char *list_screeners(const Receipt *receipt)
{
    g_autoptr(GString) names = g_string_new(nullptr);
    for (guint i = 0; i < receipt->screeners->len; i++)
        g_string_append(g_string_append(names, i ? ", " : ""), receipt->screeners->pdata[i]);
    return g_strdup(names->str);
}

static void tell_of_my_work(const MergeCounts *counts, const char *remedy)
{
    g_autofree char *losses = merge_describe_losses(counts);
    if (losses)
        output_message("%s; %s", losses, remedy);
    if (counts->outdated)
        output_message("kept %zu newer item%s; the older value%s went into the history",
                       counts->outdated, text_plural(counts->outdated),
                       text_plural(counts->outdated));
}

static Status restore(Desk *desk, const char *file)
{
    const bool is_piped = g_str_equal(file, "-");
    g_autoptr(GError) error = nullptr;
    char *lines = nullptr;
    size_t length = 0;
    if (!g_file_get_contents(is_piped ? "/dev/stdin" : file, &lines, &length, &error))
        return output_error(error);
    g_autoptr(MarksRequest) request =
        request_new_restore(is_piped ? "standard input" : file, g_bytes_new_take(lines, length));
    const Receipt *receipt = carry_out(desk, request);
    const MergeCounts *counts = &receipt->counts;
    if (!receipt->error || counts->taken)
        output_message("restored %zu item%s", counts->taken, text_plural(counts->taken));
    if (counts->theirs) {
        g_autofree char *names = list_screeners(receipt);
        output_message("%zu of them stay%s the work of %s; you are %s (see --as)", counts->theirs,
                       counts->theirs == 1 ? "s" : "", names, desk_screener(desk));
    }
    tell_of_my_work(counts, "`refdesk marks undo` takes the restore back");
    return status_of(receipt->error);
}

static Status sync_folder(Desk *desk, const char *folder)
{
    if (!*folder) {
        output_message("name the shared folder, here or in the setting `sync`");
        return STATUS_USAGE;
    }
    /* Not the folders above it, whose absence means a drive that is not mounted, or a slip. */
    g_autofree char *path = file_expand_home(folder);
    if (mkdir(path, 0777) == 0)
        output_message("made the folder %s", path);
    g_autoptr(MarksRequest) request = request_new(REQUEST_SYNC, path);
    const Receipt *receipt = carry_out(desk, request);
    const MergeCounts *counts = &receipt->counts;
    const size_t mine = counts->taken - counts->theirs;
    g_autofree char *names = list_screeners(receipt);
    if (counts->theirs)
        output_message("took %zu item%s from %s", counts->theirs, text_plural(counts->theirs),
                       names);
    if (mine)
        output_message("took %zu item%s that you marked elsewhere as %s", mine, text_plural(mine),
                       desk_screener(desk));
    tell_of_my_work(counts, "`refdesk marks history` has every earlier value");
    for (guint i = 0; i < receipt->warnings->len; i++)
        output_message("%s", (const char *)receipt->warnings->pdata[i]);
    if (!receipt->error)
        output_message("synced as %s%s", desk_screener(desk),
                       counts->taken ? "" : "; the folder had nothing new");
    return status_of(receipt->error);
}

static Status travel(Desk *desk, RequestKind kind)
{
    g_autoptr(MarksRequest) request = request_new(kind, nullptr);
    const Receipt *receipt = carry_out(desk, request);
    if (!receipt->error) {
        g_autofree char *step = receipt_describe_step(receipt);
        output_message("%s for %s", kind == REQUEST_UNDO ? "undone" : "redone", step);
    }
    return status_of(receipt->error);
}

static Status undo(Desk *desk, const char *)
{
    return travel(desk, REQUEST_UNDO);
}

static Status redo(Desk *desk, const char *)
{
    return travel(desk, REQUEST_REDO);
}

static Status lift_blind(Desk *desk, bool is_lifted)
{
    g_autoptr(MarksRequest) request =
        request_new_setting(&(MarkEdit){.kind = EDIT_UNBLIND, .value = is_lifted});
    return status_of(carry_out(desk, request)->error);
}

static Status blind(Desk *desk, const char *)
{
    return lift_blind(desk, false);
}

static Status unblind(Desk *desk, const char *)
{
    return lift_blind(desk, true);
}

static Status rename_me(Desk *desk, const char *name)
{
    g_autoptr(MarksRequest) request = request_new(REQUEST_RENAME, name);
    const Receipt *receipt = carry_out(desk, request);
    const size_t count = receipt->counts.taken;
    if (!receipt->error)
        output_message("gave %zu change%s by %s to %s; put `as = %s` in the settings", count,
                       text_plural(count), desk_screener(desk), name, name);
    return status_of(receipt->error);
}

static Status show_history(const Invocation *invocation)
{
    g_auto(MarkedPaper) paper = {};
    if (!marked_paper_find(&paper, invocation, invocation->operands[1], 2))
        return paper.load.status;
    g_autoptr(MarksRequest) request = request_new(REQUEST_HISTORY, paper.key);
    const Receipt *receipt = carry_out(paper.load.desk, request);
    if (receipt->history && (!receipt->error || receipt->history->lines->len)) {
        g_autoptr(Page) page = page_new();
        history_append(receipt->history, page);
        Theme theme;
        theme_init(&theme, invocation->settings, 8, nullptr);
        g_autoptr(GString) text = g_string_new(nullptr);
        plain_append_page(text, page, output_columns() ? output_columns() : G_MAXINT,
                          output_has_colour() ? &theme : nullptr);
        output_text(text->str, text->len);
    }
    return receipt->error ? output_error(receipt->error) : paper.load.status;
}

static const char *const names[] = {"history", "undo",    "redo",  "dump",   "restore",
                                    "sync",    "unblind", "blind", "rename", nullptr};

/* In the order of `names`. */
static const struct {
    const char *operands;
    size_t least;
    size_t most;
    Status (*run)(Desk *desk, const char *operand);
} actions[] = {
    {" ID [PATH...]", 1, SIZE_MAX, nullptr},
    {"", 0, 0, undo},
    {"", 0, 0, redo},
    {"", 0, 0, dump},
    {" FILE", 1, 1, restore},
    {" [DIR]", 0, 1, sync_folder},
    {"", 0, 0, unblind},
    {"", 0, 0, blind},
    {" NAME", 1, 1, rename_me},
};
static_assert(G_N_ELEMENTS(actions) == G_N_ELEMENTS(names) - 1);

static Status run(const Invocation *invocation)
{
    size_t at = 0;
    while (names[at] && !g_str_equal(names[at], invocation->operands[0]))
        at++;
    if (!names[at]) {
        g_autofree char *complaint = text_unknown("action", invocation->operands[0], names);
        output_message("%s", complaint);
        return STATUS_USAGE;
    }
    const size_t count = invocation->operand_count - 1;
    if (count < actions[at].least || count > actions[at].most) {
        output_message("usage: refdesk marks %s%s", names[at], actions[at].operands);
        return STATUS_USAGE;
    }
    if (!actions[at].run)
        return show_history(invocation);
    g_autoptr(Desk) desk = marks_desk_open(invocation, "");
    return actions[at].run(desk, count ? invocation->operands[1]
                                       : invocation->settings->values[SETTING_SYNC]);
}

const Command command_marks = {
    .name = "marks",
    .operands = "history ID | undo | redo | dump | restore FILE | sync [DIR] | unblind | blind | "
                "rename NAME",
    .summary = "Look back on your marks, undo, back them up, or exchange them with a group",
    .examples = "refdesk marks history 0000.00001\n"
                "refdesk marks dump > marks.jsonl\n"
                "refdesk marks restore marks.jsonl\n"
                "refdesk marks sync --as ana screening\n",
    .choices = names,
    .least_operands = 1,
    .run = run,
};
