#include "bundle.h"

#include "refdesk/base/hash.h"

constexpr size_t SIZE_BYTES = sizeof(uint32_t);
constexpr size_t NUMBER_BYTES = sizeof(uint64_t);

/* g_string_append_len is several times slower for a few bytes. */
static void put_bytes(GString *out, const void *bytes, size_t length)
{
    const size_t start = out->len;
    if (start + length >= out->allocated_len)
        g_string_set_size(out, start + length);
    memcpy(out->str + start, bytes, length);
    out->len = start + length;
    out->str[out->len] = '\0';
}

static void put_text(GString *out, const char *text)
{
    put_bytes(out, text, strlen(text) + 1);
}

static void put_number(GString *out, int64_t number)
{
    const uint64_t stored = GUINT64_TO_LE(number);
    put_bytes(out, &stored, sizeof stored);
}

static size_t open_sized(GString *out)
{
    put_bytes(out, &(uint32_t){}, SIZE_BYTES);
    return out->len;
}

static void close_sized(GString *out, size_t start)
{
    const uint32_t size = GUINT32_TO_LE(out->len - start);
    memcpy(out->str + start - SIZE_BYTES, &size, SIZE_BYTES);
}

static void put_item(GString *out, const Change *item)
{
    const size_t start = open_sized(out);
    put_bytes(out, &item->kind, sizeof item->kind);
    put_text(out, item->screener);
    put_text(out, item->name);
    put_text(out, item->value);
    if (item->kind == CHANGE_MARK) {
        put_number(out, item->decided);
        put_number(out, item->judged.created);
        put_number(out,
                   (int64_t)((uint64_t)item->judged.majors << 32 | (uint32_t)item->judged.minors));
        put_text(out, item->judged.id);
        put_text(out, item->judged.verdict);
        put_text(out, item->judged.confidence);
    } else if (item_traits(item->kind)->is_answer) {
        put_text(out, item->about.reviewer);
        put_text(out, item->about.label);
        put_text(out, item->about.text);
    }
    close_sized(out, start);
}

void bundle_append_paper(GString *out, PaperLog *log)
{
    const size_t start = open_sized(out);
    put_number(out, (int64_t)hash_text(log->paper));
    put_text(out, log->paper);
    ItemLog item;
    for (size_t at = 0; (item = log_item_at(log, at)).count; at += item.count) {
        const Change present = item_present(log, item, EVERY_STEP);
        if (*present.value)
            put_item(out, &present);
    }
    close_sized(out, start);
}

uint64_t change_checksum(const Change *change, GString *scratch)
{
    put_item(g_string_truncate(scratch, 0), change);
    put_text(scratch, change->paper);
    put_text(scratch, change->replaces);
    put_number(scratch, change->changed);
    put_number(scratch, change->step);
    return hash_bytes(scratch->str, scratch->len, 0);
}

static size_t length_of(Packed packed)
{
    return (size_t)(packed.end - packed.start);
}

static bool take_sized(Packed *rest, Packed *inside)
{
    uint32_t size = 0;
    if (length_of(*rest) < SIZE_BYTES)
        return false;
    memcpy(&size, rest->start, SIZE_BYTES);
    size = GUINT32_FROM_LE(size);
    if (size == 0 || size > length_of(*rest) - SIZE_BYTES)
        return false;
    *inside = (Packed){rest->start + SIZE_BYTES, rest->start + SIZE_BYTES + size};
    rest->start = inside->end;
    return true;
}

static const char *take_text(Packed *rest)
{
    const char *text = rest->start;
    const char *end = memchr(text, '\0', length_of(*rest));
    rest->start = end ? end + 1 : rest->end;
    return end ? text : "";
}

static int64_t take_number(Packed *rest)
{
    uint64_t number = 0;
    if (length_of(*rest) < NUMBER_BYTES)
        return 0;
    memcpy(&number, rest->start, NUMBER_BYTES);
    rest->start += NUMBER_BYTES;
    return (int64_t)GUINT64_FROM_LE(number);
}

bool bundle_next_paper(Packed *rest, PackedPaper *paper)
{
    paper->whole.start = rest->start;
    if (!take_sized(rest, &paper->items))
        return false;
    paper->whole.end = rest->start;
    paper->hash = (uint64_t)take_number(&paper->items);
    paper->key = take_text(&paper->items);
    return true;
}

bool bundle_next_item(Packed *rest, bool fully, Change *item)
{
    Packed bytes;
    if (!take_sized(rest, &bytes) || (uint8_t)*bytes.start >= CHANGE_KIND_COUNT)
        return false;
    item->kind = (ChangeKind)*bytes.start++;
    item->screener = take_text(&bytes);
    item->name = take_text(&bytes);
    item->value = take_text(&bytes);
    if (fully && item->kind == CHANGE_MARK) {
        item->decided = take_number(&bytes);
        item->judged.created = take_number(&bytes);
        const int64_t counts = take_number(&bytes);
        item->judged.majors = (int32_t)(counts >> 32);
        item->judged.minors = (int32_t)counts;
        item->judged.id = take_text(&bytes);
        item->judged.verdict = take_text(&bytes);
        item->judged.confidence = take_text(&bytes);
    } else if (fully) {
        item->about.reviewer = take_text(&bytes);
        item->about.label = take_text(&bytes);
        item->about.text = take_text(&bytes);
    }
    return true;
}
