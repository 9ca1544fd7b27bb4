/* Any bytes split into pieces that move forwards, and each record reads again as it was skimmed. */
#include "refdesk/base/file.h"
#include "refdesk/index/word.h"
#include "refdesk/record/skim.h"

#include <fcntl.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static Source *source_holding(const uint8_t *data, size_t size)
{
    const int fd = open("input", O_WRONLY | O_CREAT, 0600);
    g_assert(fd >= 0);
    struct stat status;
    const bool is_written = file_write_all(fd, data, size) && ftruncate(fd, (off_t)size) == 0 &&
                            fstat(fd, &status) == 0;
    g_assert(is_written);
    close(fd);
    return source_new("input", size % 2, &status, 0);
}

static void check_words(const char *text)
{
    size_t end = 0;
    for (Word word = {0}; word_next(text, strlen(text), &word); end = word.range.end)
        g_assert(word.range.start >= end && word.range.end > word.range.start &&
                 strlen(word.text) == word.length);
}

static void check_record(Skimmer *skimmer, const Piece *piece)
{
    Complaint complaint = {};
    const size_t items = skimmer_open(skimmer, &complaint);
    g_auto(Record) record = {};
    const bool is_loaded =
        record_load(&record, g_string_new_len(piece->bytes, (gssize)piece->length), nullptr);
    g_assert(!items || (is_loaded && record.items->len == items));
    for (size_t item = 0; item < items; item++) {
        const Facts *facts = skimmer_read(skimmer, item, &complaint);
        g_autoptr(Review) review = facts ? record_read_review(&record, item) : nullptr;
        g_assert(!review || (strcmp(facts->paper, review->facts.paper) == 0 &&
                             strcmp(facts->verdict, review->facts.verdict) == 0));
        for (int i = 0; review && i < (int)review->passages->len; i++)
            check_words(review_passage(review, i)->text);
    }
}

static void check_pieces(Splitter *splitter, Skimmer *skimmer)
{
    uint64_t end = 0;
    for (Piece piece; (piece = splitter_next(splitter)).kind != PIECE_END;) {
        g_assert(piece.spot.offset >= end && (piece.kind == PIECE_RECORD || piece.cause));
        if (piece.kind != PIECE_RECORD)
            continue;
        end = piece.spot.offset + piece.length;
        check_record(skimmer, &piece);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(Source) source = source_holding(data, size);
    g_autoptr(Skimmer) skimmer = skimmer_new();
    g_auto(Splitter) splitter = {.judge = skimmer_judge(skimmer)};
    splitter_start(&splitter, source, CURSOR_START);
    check_pieces(&splitter, skimmer);
    if (splitter_guess(&splitter, source, size / 3, size, 1))
        check_pieces(&splitter, skimmer);
    return 0;
}
