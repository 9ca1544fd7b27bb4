/* However the cache's files are overwritten or cut, the answers are those of the input.
 * Every four bytes are one blow: which file and how, an offset, and a value. */
#include "refdesk/base/file.h"
#include "refdesk/index/words.h"

#include <fcntl.h>
#include <glob.h>
#include <unistd.h>

/* Padding makes the input large enough to be cached in stretches. */
enum { REVIEWS = 12, PADDING = 700000, MOST_BLOWS = 8 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void write_input(void)
{
    g_autofree char *padding = g_strnfill(PADDING, 'x');
    g_autoptr(GString) text = g_string_new(nullptr);
    for (int i = 0; i < REVIEWS; i++)
        g_string_append_printf(
            text, "{\"id\":\"r%d\",\"verdict\":\"V%d\",\"lead\":\"w%d w%d\",\"model\":\"%s\"}\n%s",
            i, i % 3, i, i % 2, padding, i % 5 ? "" : "{\"cut\n");
    const bool is_written = file_replace("input", text->str, text->len, false, nullptr);
    g_assert(is_written);
}

/* False where a part of the word index proves damaged. */
static bool find_word(Index *index, uint8_t *by_row)
{
    for (size_t part = 0; part < index_words_count(index); part++) {
        const IndexWords words = index_words(index, part);
        WordCursor cursor = word_cursor_new(words.block);
        if (words.count && word_cursor_find(&cursor, 0, "w1"))
            word_cursor_add_parts(&cursor, by_row + words.rows[0]);
        if (cursor.damaged) {
            index_distrust_words(index, part);
            return false;
        }
    }
    return true;
}

static char *answers(bool thorough)
{
    g_autoptr(Index) index = index_open(
        &(IndexOptions){.paths = (const char *[]){"input", nullptr}, .thorough = thorough});
    const IndexPath lead = index_want_path(index, "lead");
    uint8_t parts[REVIEWS] = {};
    while (!index_wait(index, true, 1000) || !find_word(index, parts))
        continue;
    GString *out = g_string_new(nullptr);
    for (Row row = 0; row < REVIEWS; row++)
        g_string_append_printf(out, "%s %s %s %d\n", index_text(index, row, FIELD_ID),
                               index_text(index, row, FIELD_VERDICT),
                               index_path_text(index, row, lead), parts[row]);
    const GArray *problems = index_problems(index);
    for (guint i = 0; i < problems->len; i++)
        g_string_append(out, g_array_index(problems, IndexProblem, i).message);
    return g_string_free(out, FALSE);
}

static void strike(const glob_t *files, const uint8_t blow[4])
{
    const int fd = open(files->gl_pathv[(blow[0] & 0x1F) % files->gl_pathc], O_WRONLY);
    g_assert(fd >= 0);
    const off_t size = lseek(fd, 0, SEEK_END);
    g_assert(size >= 0);
    const off_t offset = (blow[1] | blow[2] << 8) % (size + 1);
    const bool is_struck =
        blow[0] >= 0xE0 ? ftruncate(fd, offset) == 0 : pwrite(fd, &blow[3], 1, offset) == 1;
    g_assert(is_struck);
    close(fd);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static char *expected;
    if (!expected) {
        write_input();
        expected = answers(true);
        g_free(answers(false));
    }
    g_autofree char *pattern = file_home_path(HOME_CACHE, "index/*/*.*");
    glob_t files;
    const int failure = glob(pattern, 0, nullptr, &files);
    g_assert(!failure);
    for (size_t i = 0; i < MIN(size / 4, MOST_BLOWS); i++)
        strike(&files, data + 4 * i);
    globfree(&files);
    g_autofree char *found = answers(false);
    g_assert_cmpstr(found, ==, expected);
    return 0;
}
