#include "refdesk/base/error.h"
#include "refdesk/base/file.h"
#include "refdesk/base/process.h"
#include "support/support.h"

#include <sys/stat.h>
#include <sys/wait.h>

TEST(replacing_keeps_the_link_and_the_mode)
{
    g_free(output_of("echo old >real && chmod 600 real && ln -s real link"));
    ck_assert(file_replace("link", "new", 3, true, nullptr));
    g_autofree char *listing = output_of("test -L link && cat real && ls -l real && ls -A");
    assert_contains(listing, "new-rw-------");
    assert_lacks(listing, ".refdesk");
}

TEST(an_abandoned_draft_leaves_the_old_file)
{
    write_file("kept", "old");
    FileDraft draft;
    ck_assert(file_draft_open(&draft, "kept", nullptr) && file_write_all(draft.fd, "half", 4));
    file_draft_clear(&draft);
    g_autofree char *listing = output_of("cat kept && ls -A");
    ck_assert_str_eq(listing, "oldkept\n");
}

TEST(a_child_gives_its_output_messages_and_status)
{
    const char *argv[] = {"sh", "-c", "echo out; echo err >&2; exit 3", nullptr};
    g_auto(ProcessResult) result = {0};
    ck_assert(process_run(&(ProcessRequest){.argv = argv, .seconds = 60, .output_limit = 99},
                          &result, nullptr));
    ck_assert_str_eq(result.output->str, "out\n");
    ck_assert_str_eq(result.messages->str, "err\n");
    ck_assert_int_eq(result.status, 3);
}

static const struct {
    const char *program;
    int seconds;
    bool cancelled;
    const char *message;
} stops[] = {
    {"yes", 60, false, "more than the limit"},
    {"yes", 60, true, "cancelled"},
    {"yes", -1, false, "longer than the limit"},
    {"no-such-program", 60, false, "is not installed"},
};

TEST_EACH(a_child_is_stopped_at_its_limits, stops)
{
    const char *argv[] = {stops[_i].program, nullptr};
    const Stop stop = {.raised = stops[_i].cancelled, .fd = -1};
    const ProcessRequest request = {
        .argv = argv, .seconds = stops[_i].seconds, .output_limit = 1 << 20, .stop = &stop};
    g_auto(ProcessResult) result = {0};
    g_autoptr(GError) error = nullptr;
    ck_assert(!process_run(&request, &result, &error));
    assert_contains(error->message, stops[_i].message);
}

TEST(a_draft_has_no_name_until_it_is_whole)
{
    write_file("out/old", "before");
    umask(022);
    const char *const paths[] = {"out/old", "out/new"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_auto(FileDraft) draft = {};
        ck_assert(file_draft_open(&draft, paths[i], nullptr));
        ck_assert(file_write_all(draft.fd, "secret", 6));
        g_autofree char *readable = output_of("find out -type f -perm /077 -name '.*'");
        ck_assert_str_eq(readable, "");
        ck_assert(file_draft_commit(&draft, false, nullptr));
    }
    g_autofree char *listing = output_of("ls -A out; stat -c %%a out/new; cat out/*");
    ck_assert_str_eq(listing, "new\nold\n644\nsecretsecret");
}

TEST(a_killed_writer_leaves_nothing_behind)
{
    write_file("out/old", "before");
    const pid_t child = fork();
    if (child == 0) {
        FileDraft draft = {};
        if (file_draft_open(&draft, "out/old", nullptr) && file_write_all(draft.fd, "secret", 6))
            raise(SIGKILL);
        _exit(1);
    }
    int status = 0;
    ck_assert(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    g_autofree char *listing = output_of("ls -A out; cat out/old");
    ck_assert_str_eq(listing, "old\nbefore");
}
