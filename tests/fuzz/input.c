/* Any bytes split into pieces that move forwards, and each review agrees with the full parse. */
#include "../support/skimming.h"
#include "refdesk/base/file.h"
#include "refdesk/index/word.h"

#include <fcntl.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static Source *source_holding(const uint8_t *data, size_t size)
{
    const int fd = open("input", O_WRONLY | O_CREAT, 0600);
    struct stat status;
    const bool is_written = file_write_all(fd, data, size) && ftruncate(fd, (off_t)size) == 0 &&
                            fstat(fd, &status) == 0;
    g_assert(is_written);
    close(fd);
    return source_new("input", size % 2, &status);
}

static void check_words(const char *text)
{
    size_t end = 0;
    for (Word word = {0}; word_next(text, strlen(text), &word); end = word.range.end)
        g_assert(word.range.start >= end && word.range.end > word.range.start &&
                 strlen(word.text) == word.length);
}

static void check_pieces(Splitter *splitter, Skimmer *skimmer)
{
    uint64_t end = 0;
    for (Piece piece; (piece = splitter_next(splitter)).kind != PIECE_END;) {
        g_assert(piece.spot.offset >= end && (piece.kind == PIECE_REVIEW || piece.cause));
        if (piece.kind != PIECE_REVIEW)
            continue;
        end = piece.spot.offset + piece.length;
        const Skim skim = skimmer_read(skimmer, piece.bytes, piece.length);
        const bool agrees = skim_agrees_with_parse(&skim, piece.bytes, piece.length);
        g_assert(agrees);
        check_words(skim.facts ? skim.facts->summary : "");
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(Source) source = source_holding(data, size);
    g_autoptr(Skimmer) skimmer = skimmer_new(false);
    g_auto(Splitter) splitter = {.judge = skimmer_judge, .judge_data = skimmer};
    splitter_start(&splitter, source, CURSOR_START);
    check_pieces(&splitter, skimmer);
    if (splitter_guess(&splitter, source, size / 3, size, 1))
        check_pieces(&splitter, skimmer);
    return 0;
}
