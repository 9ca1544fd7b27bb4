#include "support/indexing.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <stdio.h>

static int news[2];

char *quoted(const char *text)
{
    return g_strdelimit(g_strdup(text), "'", '"');
}

char *review_line(int number, size_t padding)
{
    g_autofree char *filler = g_strnfill(padding, 'x');
    return g_strdelimit(
        g_strdup_printf("{'id':'r%d','model_set':{'reader':'m'},'arxiv_id':'0000.%05d',"
                        "'verdict':'%s','novelty_score':%d.5,'lead':'w%d, see Table 2.',"
                        "'referee_report':{'major_comments':[{'comment':'A {brace}.'}],"
                        "'model':'%s'}}",
                        number, number, number % 2 ? "ACCEPT" : "REJECT", number % 10, number,
                        filler),
        "'", '"');
}

GString *review_lines(int first, int count, size_t padding, const char *after)
{
    GString *lines = g_string_new(nullptr);
    for (int number = first; number < first + count; number++) {
        g_autofree char *line = review_line(number, padding);
        g_string_append(g_string_append(lines, line), after);
    }
    return lines;
}

void append_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "a");
    ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

void append_reviews(const char *path, int first, int count, size_t padding)
{
    g_autoptr(GString) lines = review_lines(first, count, padding, "\n");
    append_file(path, lines->str);
}

void edit_in_place(const char *path, const char *anchor, const char *old, const char *fresh)
{
    g_autofree char *text = read_file(path);
    const char *at = strstr(strstr(text, anchor), old);
    const int fd = open(path, O_WRONLY);
    struct stat status;
    ck_assert(at && fstat(fd, &status) == 0);
    ck_assert_int_eq(pwrite(fd, fresh, strlen(old), at - text), (ssize_t)strlen(old));
    ck_assert_int_eq(futimens(fd, (struct timespec[]){status.st_atim, status.st_mtim}), 0);
    close(fd);
}

void await_stamp(const char *path)
{
    struct stat status;
    ck_assert_int_eq(stat(path, &status), 0);
    for (;; g_thread_yield()) {
        g_autoptr(Source) source = source_new(path, true, &status);
        if (source->stamp)
            return;
    }
}

static Index *open_paths(const char *paths, IndexOptions options)
{
    g_auto(GStrv) list = g_strsplit(paths, " ", -1);
    options.paths = (const char *const *)list;
    return index_open(&options);
}

static void await_words(Index *index)
{
    while (!index_wait(index, true, 1000))
        continue;
}

Index *open_index(const char *paths, bool thorough)
{
    Index *index = open_paths(paths, (IndexOptions){.thorough = thorough});
    await_words(index);
    return index;
}

static void announce(void *data)
{
    if (write(news[1], "", 1) != 1)
        abort();
}

Index *open_live(const char *paths)
{
    ck_assert(g_unix_open_pipe(news, FD_CLOEXEC, nullptr));
    return open_paths(paths, (IndexOptions){.live = true, .wake = announce});
}

bool await_news(int milliseconds)
{
    char bytes[256];
    return poll(&(struct pollfd){.fd = news[0], .events = POLLIN}, 1, milliseconds) > 0 &&
           read(news[0], bytes, sizeof bytes) > 0;
}

void await_text(Index *index, char *describe(Index *), const char *wanted)
{
    for (;;) {
        index_update(index);
        g_autofree char *text = describe(index);
        if (strstr(text, wanted) && !index_progress(index).indexing)
            return;
        ck_assert_msg(await_news(60000), "waited in vain for \"%s\" in:\n%.2000s", wanted, text);
    }
}

static char *list_ids(const Index *index, const uint8_t *chosen)
{
    GString *ids = g_string_new("[");
    size_t count = 0;
    const Row *rows = index_rows(index, &count);
    for (size_t i = 0; i < count; i++) {
        if (!chosen || chosen[rows[i]])
            g_string_append_printf(ids, "%s%s", ids->len > 1 ? " " : "",
                                   index_text(index, rows[i], FIELD_ID));
    }
    return g_string_free(g_string_append_c(ids, ']'), FALSE);
}

char *ids_of(Index *index)
{
    return list_ids(index, nullptr);
}

char *problems_of(Index *index)
{
    GString *lines = g_string_new(nullptr);
    const GArray *problems = index_problems(index);
    for (guint i = 0; i < problems->len; i++) {
        const IndexProblem *problem = &g_array_index(problems, IndexProblem, i);
        g_string_append_printf(lines, "%s %s\n", problem->failure ? "failure" : "notice",
                               problem->message);
    }
    return g_string_free(lines, FALSE);
}

char *ids_with(Index *index, TermKind kind, const char *term, bool prefix)
{
    /* A search that meets damage has that part of the index made again. */
    for (;; await_words(index)) {
        g_autofree uint8_t *parts = g_malloc0(index_row_limit(index) + 1);
        index_find_term(index, kind, term, prefix, parts);
        if (!index_progress(index).indexing)
            return list_ids(index, parts);
    }
}

char *answers_of(Index *index)
{
    GString *out = g_string_new(nullptr);
    size_t count = 0;
    const Row *rows = index_rows(index, &count);
    for (size_t i = 0; i < count; i++) {
        for (Field field = 0; field <= FIELD_SUMMARY; field++) {
            const FieldType type = record_field_info(field)->type;
            if (type == TYPE_NUMBER || type == TYPE_TIME)
                g_string_append_printf(out, "%.13g|", index_number(index, rows[i], field));
            else
                g_string_append_c(g_string_append(out, index_text(index, rows[i], field)), '|');
        }
        g_string_append_c(out, '\n');
    }
    char *parts[] = {ids_with(index, TERM_WORD, "w1", true),
                     ids_with(index, TERM_WORD, "edited", false),
                     ids_with(index, TERM_WORD, "caf", true),
                     ids_with(index, TERM_PLACE, "tab:2", false), problems_of(index)};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_string_append(out, parts[i]);
        g_free(parts[i]);
    }
    return g_string_free(out, FALSE);
}

void assert_cache_is_right(const char *paths)
{
    g_autoptr(Index) thorough = open_index(paths, true);
    g_autofree char *expected = answers_of(thorough);
    for (int round = 0; round < 2; round++) {
        g_autoptr(Index) index = open_index(paths, false);
        g_autofree char *found = answers_of(index);
        size_t same = 0;
        while (found[same] && found[same] == expected[same])
            same++;
        const size_t shown = same - MIN(same, 100);
        ck_assert_msg(found[same] == expected[same], "found:\n%.400s\nexpected:\n%.400s",
                      found + shown, expected + shown);
    }
}
