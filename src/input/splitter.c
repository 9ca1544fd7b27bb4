#include "refdesk/input/splitter.h"

#include "refdesk/input/format.h"
#include "refdesk/input/scan.h"

#include <errno.h>

/* Packed data can be endless, so it is given up after this many bytes without a review. */
constexpr uint64_t BARREN_LIMIT = 256 << 20;
constexpr size_t HEAD_WANTED = 8;
constexpr size_t HOPELESS_LENGTH = 256;
/* Of problems with no review between them, only this many are told. */
constexpr uint64_t PROBLEM_RUN_LIMIT = 100;
constexpr uint32_t NESTING_LIMIT = 1U << 16;

static const char CUT_OFF[] = "the record is cut off";

void spot_advance(Spot *spot, const char *bytes, size_t length)
{
    const char *end = bytes + length;
    for (const char *at = nullptr; (at = memchr(bytes, '\n', (size_t)(end - bytes)));
         bytes = at + 1) {
        spot->line++;
        spot->column = 0;
    }
    spot->offset += length;
    spot->column += (uint64_t)(end - bytes);
}

uint64_t splitter_fold(uint64_t gaps, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        gaps = (gaps ^ (guchar)bytes[i]) * 0x100000001B3 + 1;
    return gaps;
}

static const char *here(const Splitter *splitter)
{
    return window_at(&splitter->window, splitter->cursor.spot.offset);
}

static size_t left(const Splitter *splitter)
{
    return window_left(&splitter->window, splitter->cursor.spot.offset);
}

static bool extend(Splitter *splitter)
{
    return window_extend(&splitter->window, splitter->cursor.spot.offset);
}

static void pass(Splitter *splitter, size_t length)
{
    splitter->gaps = splitter_fold(splitter->gaps, here(splitter), length);
    spot_advance(&splitter->cursor.spot, here(splitter), length);
}

static bool in_wrapper(const Splitter *splitter)
{
    return splitter->cursor.nesting & (splitter->cursor.nesting - 1);
}

void splitter_start(Splitter *splitter, Source *source, Cursor cursor)
{
    window_open(&splitter->window, source, cursor.spot.offset);
    *splitter = (Splitter){.judge = splitter->judge,
                           .window = splitter->window,
                           .cursor = cursor,
                           .settled = cursor.reviewed,
                           .source = source,
                           .last_review = cursor.spot.offset};
}

void splitter_clear(Splitter *splitter)
{
    window_clear(&splitter->window);
}

static Object judge_here(Splitter *splitter)
{
    Object object = {0};
    /* A record that is likely to be cut off by the window's end would be scanned twice. */
    if (left(splitter) < splitter->last_length && !splitter->source->spool)
        extend(splitter);
    do
        object = splitter->judge.object(splitter->judge.data, here(splitter), left(splitter));
    while (object.kind == OBJECT_SHORT && left(splitter) <= RECORD_SIZE_LIMIT && extend(splitter));
    if (object.wraps)
        object.kind = OBJECT_WRAPPER;
    else if (object.length > RECORD_SIZE_LIMIT)
        return (Object){.kind = OBJECT_DAMAGED,
                        .identified = object.identified,
                        .cause = "the record is larger than the limit of 32 MB"};
    return object;
}

/* For a search through braces that may lie inside one another. Where an object shows no sign of a
 * review, one can start only near its end, so its first half is not judged again. */
static Object judge_candidate(Splitter *splitter)
{
    const uint64_t offset = splitter->cursor.spot.offset;
    if (offset < splitter->hopeless_until)
        return (Object){.kind = OBJECT_OTHER};
    const Object object = judge_here(splitter);
    if (!object.has_signs && object.length > HOPELESS_LENGTH)
        splitter->hopeless_until = offset + object.length / 2;
    return object;
}

static Piece problem_at(Splitter *splitter, size_t distance, const char *cause)
{
    Piece piece = {
        .kind = PIECE_PROBLEM, .spot = splitter->cursor.spot, .cause = cause, .failure = true};
    spot_advance(&piece.spot, here(splitter), distance);
    splitter->complaints++;
    splitter->settled = false;
    return piece;
}

static Piece problem_with_file(Splitter *splitter, const char *cause, bool failure)
{
    Piece piece = problem_at(splitter, 0, cause);
    piece.whole_file = true;
    piece.failure = failure;
    return piece;
}

/* A record cut between two tokens swallows the next one, and its fault shows only after that. */
static size_t find_cut(const Splitter *splitter, size_t fault)
{
    const char *start = here(splitter);
    const uint64_t indent = splitter->cursor.spot.column;
    for (const char *at = start; (at = memchr(at, '\n', fault - (size_t)(at - start))); at++) {
        if (strspn(at + 1, " \t") == indent && at[1 + indent] == '{')
            return (size_t)(at - start);
    }
    return fault;
}

/* The cause, where the fault at `at` is something that people and models write into JSON. */
static const char *name_habit(const char *start, const char *at)
{
    if (at > start && at[-1] == '\\')
        return nullptr;
    if (g_str_has_prefix(at, "//") || g_str_has_prefix(at, "/*"))
        return "JSON has no comments; remove this one";
    if (g_str_has_prefix(at, "```"))
        return "this Markdown fence is not JSON; remove it";
    const char *before = at;
    while (before > start && scan_is_space(before[-1]))
        before--;
    return before > start && before[-1] == ',' && (*at == '}' || *at == ']')
               ? "JSON has no comma before a closing bracket; remove it"
               : nullptr;
}

static Piece report_damage(Splitter *splitter, size_t fault, const char *cause)
{
    const size_t cut = find_cut(splitter, fault);
    const char *habit = name_habit(here(splitter), here(splitter) + cut);
    const char *first = g_steal_pointer(&splitter->first_complaint);
    const Piece piece = problem_at(splitter, cut,
                                   habit         ? habit
                                   : first       ? first
                                   : cut < fault ? CUT_OFF
                                                 : cause);
    const bool is_record = *here(splitter) == '{' || splitter->cursor.nesting > 1;
    splitter->indent = is_record ? splitter->cursor.spot.column : 0;
    splitter->recovering = true;
    pass(splitter, 1);
    return piece;
}

/* Moves to the next brace in the window, and tells whether only blanks precede it on its line.
 * `blank` carries that from one window to the next. */
static bool pass_to_brace(Splitter *splitter, bool *blank)
{
    const char *start = here(splitter);
    const char *brace = memchr(start, '{', left(splitter));
    const size_t length = brace ? (size_t)(brace - start) : left(splitter);
    size_t text = length;
    while (text && (start[text - 1] == ' ' || start[text - 1] == '\t'))
        text--;
    *blank = text ? start[text - 1] == '\n' : *blank;
    pass(splitter, length);
    return brace != nullptr;
}

static bool is_barren(const Splitter *splitter)
{
    return (splitter->source->spool || splitter->window.reader.packed) &&
           splitter->cursor.spot.offset - splitter->last_review > BARREN_LIMIT;
}

static void recover(Splitter *splitter)
{
    for (bool blank = false; !is_barren(splitter);) {
        if (!pass_to_brace(splitter, &blank)) {
            if (!extend(splitter))
                return;
        } else if ((blank && splitter->cursor.spot.column == splitter->indent) ||
                   judge_candidate(splitter).identified) {
            splitter->recovering = false;
            return;
        } else {
            pass(splitter, 1);
            blank = false;
        }
    }
}

static Piece take_record(Splitter *splitter, const Object *object)
{
    Spot *spot = &splitter->cursor.spot;
    const Piece piece = {
        .kind = PIECE_RECORD, .spot = *spot, .bytes = here(splitter), .length = object->length};
    spot->offset += object->length;
    spot->line += object->lines;
    spot->column =
        object->lines ? object->length - object->line_start : spot->column + object->length;
    splitter->cursor.reviewed = splitter->settled = true;
    splitter->last_review = spot->offset;
    splitter->last_length = object->length;
    splitter->first_complaint = nullptr;
    splitter->complaints = 0;
    return piece;
}

/* Each of these steps over a token, and returns true where that gave a piece. */
static bool enter(Splitter *splitter, bool is_object, Piece *piece)
{
    if (splitter->cursor.nesting >= NESTING_LIMIT) {
        splitter->cursor.nesting = 1;
        *piece =
            report_damage(splitter, 0, "reviews are wrapped deeper than the limit of 16 levels");
        return true;
    }
    splitter->cursor.nesting = splitter->cursor.nesting * 2 + is_object;
    pass(splitter, 1);
    return false;
}

static bool step_over_object(Splitter *splitter, Piece *piece)
{
    const Object object = judge_here(splitter);
    if (object.kind == OBJECT_WRAPPER)
        return enter(splitter, true, piece);
    if (object.kind == OBJECT_RECORD) {
        *piece = take_record(splitter, &object);
    } else if (object.kind == OBJECT_OTHER) {
        const bool is_news = !in_wrapper(splitter) &&
                             !(object.is_heading && splitter->cursor.nesting > 1) &&
                             (splitter->cursor.reviewed || !splitter->complaints);
        if (is_news) {
            *piece = problem_at(splitter, 0,
                                "this object is not a review in any known format, and holds none");
            piece->failure = splitter->source->named || splitter->cursor.reviewed;
        }
        pass(splitter, object.length);
        return is_news;
    } else {
        *piece = report_damage(splitter, object.length,
                               object.kind == OBJECT_SHORT ? CUT_OFF : object.cause);
    }
    return true;
}

static bool step_over_value(Splitter *splitter, Piece *piece)
{
    TokenScan scan = {0};
    const char *end = nullptr;
    size_t length = 0;
    do {
        const char *start = here(splitter);
        end = *start == '"' ? scan_string(&scan, start) : scan_scalar(&scan, start);
        length = (size_t)((end ? end : scan.fault) - start);
    } while (length >= left(splitter) && length <= RECORD_SIZE_LIMIT && extend(splitter));
    if (end && in_wrapper(splitter)) {
        pass(splitter, length);
        return false;
    }
    if (end && splitter->cursor.nesting > 1 && splitter->cursor.reviewed) {
        *piece = problem_at(splitter, 0, "this item is not a review");
        pass(splitter, length);
    } else {
        *piece = report_damage(splitter, 0, "a review should start here, with {");
    }
    return true;
}

static bool step(Splitter *splitter, Piece *piece)
{
    const char byte = *here(splitter);
    const uint32_t nesting = splitter->cursor.nesting;
    if (byte == '{')
        return step_over_object(splitter, piece);
    if (byte == '[')
        return enter(splitter, false, piece);
    size_t length = strspn(here(splitter), in_wrapper(splitter) ? " \t\r\n,:" : " \t\r\n,\x1E");
    if (nesting > 1 && byte == (nesting & 1 ? '}' : ']')) {
        splitter->cursor.nesting /= 2;
        length = 1;
    } else if (byte == '\xEF' && window_need(&splitter->window, splitter->cursor.spot.offset, 3) &&
               g_str_has_prefix(here(splitter), "\xEF\xBB\xBF")) {
        length = 3;
    }
    pass(splitter, length);
    return !length && step_over_value(splitter, piece);
}

static Piece finish(Splitter *splitter)
{
    const Source *source = splitter->source;
    splitter->finished = true;
    if (splitter->window.failure)
        return problem_with_file(splitter, splitter->window.failure->message,
                                 source->named || source->error != ENOENT);
    if (is_barren(splitter))
        return problem_with_file(splitter, "given up after the limit of 256 MB without a review",
                                 true);
    if (splitter->cursor.nesting > 1 && !splitter->recovering)
        return problem_at(splitter, 0, "the JSON is cut off: a bracket is not closed");
    if (!splitter->cursor.reviewed && !splitter->complaints)
        return problem_with_file(splitter, "there are no reviews in it", source->named);
    return (Piece){.kind = PIECE_END};
}

static bool take_report(Splitter *splitter, Piece *piece)
{
    Window *window = &splitter->window;
    if (window_need(window, 0, REPORT_SIZE_LIMIT + 1) || window->failure ||
        !splitter->judge.text(splitter->judge.data, here(splitter), left(splitter),
                              splitter->source->named))
        return false;
    *piece = take_record(splitter, &(Object){.length = left(splitter)});
    return true;
}

static bool check_format(Splitter *splitter, Piece *piece)
{
    window_need(&splitter->window, 0, HEAD_WANTED);
    if (splitter->window.failure && !left(splitter))
        return false;
    const char *head = here(splitter);
    const char *brace = memchr(head, '{', MIN(left(splitter), FORMAT_HEAD_SIZE));
    const bool has_record =
        brace && strspn(head, " \t\r\n[") < (size_t)(brace - head) &&
        splitter->judge.object(splitter->judge.data, brace, left(splitter) - (size_t)(brace - head))
            .identified;
    const Format format = format_of(splitter->source, head, left(splitter), has_record);
    if (format.is_report && take_report(splitter, piece))
        return true;
    splitter->first_complaint = format.complaint;
    if (format.is_report && left(splitter) > REPORT_SIZE_LIMIT)
        splitter->first_complaint = "this is not JSON, and is over the limit of 8 MB for a report";
    splitter->finished = !format.readable;
    *piece = (Piece){.kind = PIECE_END};
    if (!format.readable && format.complaint)
        *piece = problem_with_file(splitter, format.complaint, format.failure);
    return !format.readable;
}

Piece splitter_next(Splitter *splitter)
{
    Piece piece = {.kind = PIECE_END};
    if (splitter->finished || (!splitter->cursor.spot.offset && check_format(splitter, &piece)))
        return piece;
    do {
        if (splitter->recovering)
            recover(splitter);
        if (is_barren(splitter) || (!left(splitter) && !extend(splitter)))
            return finish(splitter);
    } while (!step(splitter, &piece) || splitter->complaints > PROBLEM_RUN_LIMIT + 1);
    if (splitter->complaints > PROBLEM_RUN_LIMIT)
        piece.cause = "more problems follow, up to the next review";
    return piece;
}

bool splitter_guess(Splitter *splitter, Source *source, uint64_t from, uint64_t stop,
                    uint32_t nesting)
{
    splitter_start(splitter, source, (Cursor){.spot.offset = from, .nesting = nesting});
    for (bool blank = false; splitter->cursor.spot.offset < stop;) {
        if (!pass_to_brace(splitter, &blank)) {
            if (!extend(splitter))
                return false;
            continue;
        }
        const Object object = judge_candidate(splitter);
        if (object.kind == OBJECT_RECORD && (object.identified || !splitter->cursor.spot.column)) {
            take_record(splitter, &object);
            splitter->gaps = 0;
            return true;
        }
        pass(splitter, 1);
    }
    return false;
}
