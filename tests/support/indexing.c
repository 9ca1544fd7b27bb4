#include "support/indexing.h"

#include "refdesk/index/words.h"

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
    g_assert(fd >= 0);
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
        g_autoptr(Source) source = source_new(path, true, &status, 0);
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

/* False where the part is damaged. */
static bool find_term(IndexWords words, const char *term, uint8_t *by_row)
{
    g_autofree char *start = g_strndup(term, strcspn(term, "*"));
    g_autofree uint8_t *parts = g_malloc0(words.count + 1);
    WordCursor cursor = word_cursor_new(words.block);
    for (bool more = word_cursor_seek(&cursor, start); more && g_str_has_prefix(cursor.term, start);
         more = word_cursor_next(&cursor)) {
        if (g_pattern_match_simple(term, cursor.term))
            word_cursor_add_parts(&cursor, parts);
    }
    for (uint32_t entry = 0; entry < words.count; entry++) {
        if (words.rows[entry] != ROW_NONE)
            by_row[words.rows[entry]] = parts[entry];
    }
    return !cursor.damaged;
}

char *ids_with(Index *index, const char *term)
{
    g_autofree uint8_t *found = g_malloc0(index_row_limit(index) + 1);
    for (size_t part = 0; part < index_words_count(index); part++) {
        while (index_words(index, part).count &&
               !find_term(index_words(index, part), term, found)) {
            index_distrust_words(index, part);
            await_words(index);
        }
    }
    return list_ids(index, found);
}

char *answers_of(Index *index)
{
    GString *out = g_string_new(nullptr);
    const IndexPath path = index_want_path(index, "lead");
    await_words(index);
    size_t count = 0;
    const Row *rows = index_rows(index, &count);
    for (size_t i = 0; i < count; i++) {
        g_string_append(out, index_path_text(index, rows[i], path));
        for (Field field = 0; field < RECORD_FIELD_COUNT; field++) {
            const FieldType type = record_field_info(field)->type;
            if (type == TYPE_NUMBER || type == TYPE_TIME)
                g_string_append_printf(out, "%.13g|", index_number(index, rows[i], field));
            else
                g_string_append_c(g_string_append(out, index_text(index, rows[i], field)), '|');
        }
        g_string_append_c(out, '\n');
    }
    char *parts[] = {ids_with(index, "w1*"), ids_with(index, "edited"), ids_with(index, "caf*"),
                     ids_with(index, "\2tab:2"), problems_of(index)};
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
