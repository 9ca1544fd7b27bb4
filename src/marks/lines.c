#include "lines.h"

#include "refdesk/base/error.h"
#include "refdesk/base/hash.h"
#include "refdesk/base/json.h"
#include "refdesk/base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define SEAL ",\"checksum\":\"%016" PRIx64 "\"}"
constexpr size_t SEAL_LENGTH = sizeof ",\"checksum\":\"0123456789abcdef\"}" - 1;

/* Leaves room for later changes to follow any that is read. */
constexpr int64_t LATEST_TIME = INT64_MAX / 2;
constexpr int64_t UNKNOWN_TIME = INT64_MIN;

/* `before` is the member's name with its punctuation. JSON cannot hold bytes that are not UTF-8,
 * and a note typed in another encoding must survive. */
static void append_text(GString *out, const char *before, const char *text)
{
    const size_t length = strlen(text);
    g_string_append(out, before);
    if (text_plain_length(text, length) == length || g_utf8_validate(text, -1, nullptr)) {
        json_append_string(out, text, length);
    } else {
        g_autofree char *encoded = g_base64_encode((const guchar *)text, length);
        g_string_append_printf(out, "{\"base64\":\"%s\"}", encoded);
    }
}

static void append_number(GString *out, const char *before, int64_t number)
{
    char text[64];
    g_string_append_len(out, text, snprintf(text, sizeof text, "%s%" PRId64, before, number));
}

static void append_judged(GString *out, const JudgedReview *judged)
{
    if (!*judged->id && !*judged->verdict && !*judged->confidence && !judged->created &&
        !judged->majors && !judged->minors)
        return;
    append_text(out, ",\"review\":{\"id\":", judged->id);
    append_text(out, ",\"verdict\":", judged->verdict);
    append_text(out, ",\"confidence\":", judged->confidence);
    if (judged->created != UNKNOWN_TIME)
        append_number(out, ",\"created\":", judged->created);
    append_number(out, ",\"majors\":", judged->majors);
    append_number(out, ",\"minors\":", judged->minors);
    g_string_append_c(out, '}');
}

static void append_about(GString *out, const CommentWords *about)
{
    if (!*about->reviewer && !*about->label && !*about->text)
        return;
    append_text(out, ",\"about\":{\"reviewer\":", about->reviewer);
    append_text(out, ",\"label\":", about->label);
    append_text(out, ",\"text\":", about->text);
    g_string_append_c(out, '}');
}

/* The end of a shared line, which vouches for all that stands before it. */
static void make_seal(const char *line, size_t length, char seal[static SEAL_LENGTH + 1])
{
    snprintf(seal, SEAL_LENGTH + 1, SEAL, hash_bytes(line, length, 0));
}

void lines_append(GString *out, const Change *change, LineStyle style)
{
    const size_t start = out->len;
    if (*change->paper)
        append_text(out, "{\"paper\":", change->paper);
    append_text(out, *change->paper ? ",\"kind\":" : "{\"kind\":", item_traits(change->kind)->name);
    if (*change->name)
        append_text(out, ",\"name\":", change->name);
    append_text(out, ",\"value\":", change->value);
    append_number(out, ",\"changed\":", change->changed);
    append_text(out, ",\"screener\":", change->screener);
    if (*change->replaces) {
        g_autofree char *times = g_strdelimit(g_strdup(change->replaces), " ", ',');
        g_string_append_printf(out, ",\"replaces\":[%s]", times);
    }
    if (change->decided)
        append_number(out, ",\"decided\":", change->decided);
    append_judged(out, &change->judged);
    char end[SEAL_LENGTH + 1] = "}";
    if (style == LINES_DUMP)
        append_about(out, &change->about);
    else
        make_seal(out->str + start, out->len - start, end);
    g_string_append_c(g_string_append(out, end), '\n');
}

Intake intake_new(const char *screener)
{
    return (Intake){.changes = g_array_new(FALSE, FALSE, sizeof(Change)),
                    .strings = g_string_chunk_new(65536),
                    .screener = screener};
}

void intake_clear(Intake *intake)
{
    g_array_unref(intake->changes);
    g_string_chunk_free(intake->strings);
}

typedef struct {
    Intake *intake;
    const char *bad_member;    /* of the line being read */
    const char *good_screener; /* the last name that was checked */
} LineReader;

static const char *read_text(LineReader *reader, json_object *object, const char *key)
{
    json_object *value = json_member(object, key);
    if (!value)
        return "";
    size_t length = 0;
    const char *text = json_scalar(value, &length);
    const char *encoded = text ? nullptr : json_scalar(json_member(value, "base64"), nullptr);
    g_autofree char *decoded = encoded ? (char *)g_base64_decode(encoded, &length) : nullptr;
    if (decoded)
        text = decoded;
    if (!text || memchr(text, '\0', length))
        reader->bad_member = key;
    return text ? g_string_chunk_insert_len(reader->intake->strings, text, (gssize)length) : "";
}

static int64_t read_integer(LineReader *reader, json_object *object, const char *key, int64_t usual)
{
    json_object *value = json_member(object, key);
    if (value && !json_object_is_type(value, json_type_int))
        reader->bad_member = key;
    return value ? json_object_get_int64(value) : usual;
}

static const char *read_replaces(LineReader *reader, json_object *list)
{
    if (!list)
        return "";
    g_autoptr(GString) times = g_string_new(nullptr);
    bool is_valid = json_object_is_type(list, json_type_array);
    for (size_t i = 0; i < json_length(list); i++) {
        is_valid &= json_object_is_type(json_item(list, i), json_type_int);
        append_number(times, i ? " " : "", json_object_get_int64(json_item(list, i)));
    }
    if (!is_valid)
        reader->bad_member = "replaces";
    return keep_text(reader->intake->strings, times->str);
}

static void read_details(LineReader *reader, json_object *line, Change *change)
{
    const ItemTraits *traits = item_traits(change->kind);
    json_object *review = change->kind == CHANGE_MARK ? json_member(line, "review") : nullptr;
    json_object *about = traits->is_answer ? json_member(line, "about") : nullptr;
    if (traits->is_prose)
        change->replaces = read_replaces(reader, json_member(line, "replaces"));
    if (change->kind == CHANGE_MARK)
        change->decided = read_integer(reader, line, "decided", 0);
    if (review)
        change->judged =
            (JudgedReview){.id = read_text(reader, review, "id"),
                           .verdict = read_text(reader, review, "verdict"),
                           .confidence = read_text(reader, review, "confidence"),
                           .created = read_integer(reader, review, "created", UNKNOWN_TIME),
                           .majors = (int)read_integer(reader, review, "majors", -1),
                           .minors = (int)read_integer(reader, review, "minors", -1)};
    if (about)
        change->about =
            (CommentWords){read_text(reader, about, "reviewer"), read_text(reader, about, "label"),
                           read_text(reader, about, "text")};
}

static void read_screener(LineReader *reader, json_object *line, Change *change)
{
    const char *name = read_text(reader, line, "screener");
    change->says_nothing_of_others = !*name || change->changed == 0;
    if (!*name)
        return;
    if (g_str_equal(name, reader->good_screener) || screener_check(name, nullptr))
        change->screener = reader->good_screener = name;
    else
        reader->bad_member = "screener";
}

static bool read_line(LineReader *reader, const char *text, size_t length, GError **error)
{
    if (memchr(text, '\0', length))
        return fail(error, ERROR_FAILED, "not UTF-8 text, as a dump must be");
    g_autoptr(json_object) line = json_parse(text, length, nullptr, error);
    if (!line)
        return false;
    reader->bad_member = nullptr;
    ChangeKind kind = CHANGE_MARK;
    if (!change_kind_find(read_text(reader, line, "kind"), &kind) ||
        !json_object_object_get_ex(line, "value", nullptr))
        return fail(error, ERROR_FAILED, "not a line of `refdesk marks dump`, or of a newer one");
    const char *paper = read_text(reader, line, "paper");
    Change change =
        change_blank(reader->intake->screener, paper, kind, read_text(reader, line, "name"));
    change.value = read_text(reader, line, "value");
    change.changed = read_integer(reader, line, "changed", 0);
    if (change.changed < 0 || change.changed > LATEST_TIME)
        reader->bad_member = "changed";
    read_screener(reader, line, &change);
    read_details(reader, line, &change);
    if (reader->bad_member)
        return fail(error, ERROR_FAILED, "\"%s\" is not valid", reader->bad_member);
    if (!change_check(&change, error))
        return false;
    g_array_append_val(reader->intake->changes, change);
    return true;
}

static bool is_sealed(const char *line, size_t length)
{
    if (length <= SEAL_LENGTH)
        return false;
    char seal[SEAL_LENGTH + 1];
    make_seal(line, length - SEAL_LENGTH, seal);
    return memcmp(seal, line + length - SEAL_LENGTH, SEAL_LENGTH) == 0;
}

LineFaults lines_read(Intake *intake, const char *source, const char *text, size_t length,
                      LineStyle style)
{
    LineReader reader = {.intake = intake, .good_screener = ""};
    LineFaults faults = {};
    g_autoptr(GError) first = nullptr;
    size_t first_number = 0;
    const size_t mark = strlen(BYTE_ORDER_MARK);
    size_t at = length >= mark && memcmp(text, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    for (size_t number = 1; at < length; number++) {
        const char *line = text + at;
        const char *end = memchr(line, '\n', length - at);
        size_t size = end ? (size_t)(end - line) : length - at;
        at += size + 1;
        while (size > 0 && g_ascii_isspace(line[size - 1]))
            size--;
        const bool is_whole = style == LINES_DUMP || is_sealed(line, size);
        faults.is_cut_off = size > 0 && !is_whole && !end;
        if (size == 0 || faults.is_cut_off)
            continue;
        GError **cause = faults.bad ? nullptr : &first;
        if (is_whole ? read_line(&reader, line, size, cause)
                     : fail(cause, ERROR_FAILED, "the line is damaged"))
            continue;
        faults.unknown += is_whole;
        if (faults.bad++ == 0)
            first_number = number;
    }
    if (first)
        (void)fail(&faults.error, ERROR_FAILED, "%s:%zu: %s (%zu line%s left out)", source,
                   first_number, first->message, faults.bad, text_plural(faults.bad));
    return faults;
}
