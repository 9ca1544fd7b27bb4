#include "details.h"

#include "cache.h"
#include "refdesk/base/hash.h"
#include "refdesk/base/text.h"
#include "refdesk/input/scan.h"

/* A repeated key is dropped if it is among this many before it, which keeps the cost linear. */
enum { REPEAT_REACH = 64, KEY_TEXT_LIMIT = 256 };

/* Lowers ASCII letters, and with `letters_only` drops the rest of ASCII apart from digits. Text
 * that is more than printable ASCII is cleaned and folded first. */
static uint64_t fold_to_key(const char *text, size_t length, bool letters_only, bool is_folded)
{
    char key[KEY_TEXT_LIMIT + sizeof(ScanBlock)];
    size_t kept = 0;
    for (size_t at = 0; at < length && kept < KEY_TEXT_LIMIT; at += sizeof(ScanBlock)) {
        const ScanBlock block = scan_block_within(text, at, length);
        const unsigned present = (1U << MIN(length - at, sizeof block)) - 1;
        if (!is_folded && scan_plain_bits(block) != present) {
            g_autofree char *clean = text_line(text, (gssize)length);
            g_autofree char *folded = g_utf8_casefold(clean, -1);
            return fold_to_key(folded, strlen(folded), letters_only, true);
        }
        const ScanBlock lower = block | 0x20;
        const ScanBlock is_letter = (ScanBlock)((lower >= 'a') & (lower <= 'z'));
        const ScanBlock is_other = (ScanBlock)(((block >= '0') & (block <= '9')) | (block < 0));
        const ScanBlock lowered = block | (is_letter & 0x20);
        memcpy(key + kept, &lowered, sizeof lowered);
        if (!letters_only) {
            kept += MIN(length - at, sizeof block);
            continue;
        }
        const char *next = key + kept;
        const unsigned wanted = scan_bits(is_letter | is_other);
#pragma GCC unroll 16
        for (size_t i = 0; i < sizeof block; i++) {
            key[kept] = next[i];
            kept += wanted >> i & 1;
        }
    }
    return kept ? hash_bytes(key, MIN(kept, KEY_TEXT_LIMIT), 0) : 0;
}

uint64_t entry_keyword_key(const char *keyword)
{
    return fold_to_key(keyword, strlen(keyword), false, false);
}

uint64_t entry_title_key(const char *title, size_t length)
{
    return fold_to_key(title, length, true, false);
}

/* `count` is the length of the list that ends the details. */
static bool add_key(GString *details, uint64_t key, uint16_t *count)
{
    const uint64_t *end = (const void *)(details->str + details->len);
    for (int back = 1; back <= MIN(*count, REPEAT_REACH); back++) {
        if (end[-back] == key)
            return false;
    }
    if (!key || *count == UINT16_MAX)
        return false;
    g_string_append_len(details, (const char *)&key, sizeof key);
    ++*count;
    return true;
}

void details_append(GString *details, Entry *entry, const Skim *skim)
{
    const GPtrArray *keywords = skim->facts->keywords;
    g_autofree bool *is_new = g_new(bool, keywords->len);
    entry->details = (uint32_t)details->len;
    entry->keyword_count = entry->cited_count = 0;
    for (guint i = 0; i < keywords->len; i++)
        is_new[i] = add_key(details, entry_keyword_key(keywords->pdata[i]), &entry->keyword_count);
    for (guint i = 0; i < skim->spellings->cited->len; i++) {
        const Spelling *title = &g_array_index(skim->spellings->cited, Spelling, i);
        add_key(details, entry_title_key(title->bytes, title->length), &entry->cited_count);
    }
    g_string_append_c(g_string_append(details, skim->facts->summary), '\0');
    for (guint i = 0; i < keywords->len; i++) {
        if (is_new[i])
            g_string_append(i ? g_string_append_c(details, '\n') : details, keywords->pdata[i]);
    }
    do
        g_string_append_c(details, '\0');
    while (details->len % sizeof(uint64_t));
}

/* A record that can no longer be read is left with none. */
static char *make_again(const Segment *segment)
{
    char *made = g_malloc0(segment->head->details);
    g_autoptr(Skimmer) skimmer = skimmer_new(false);
    g_autoptr(GString) bytes = g_string_new(nullptr);
    g_autoptr(GString) details = g_string_new(nullptr);
    g_auto(Reader) reader = {0};
    for (uint32_t i = 0; i < segment->head->entries; i++) {
        Entry entry = segment->entries[i];
        const uint32_t start = entry.details;
        if (!segment_read(segment, &entry, &reader, nullptr, bytes, nullptr))
            continue;
        skimmer_judge(skimmer, bytes->str, bytes->len);
        const Skim skim = skimmer_read(skimmer, bytes->str, bytes->len);
        if (skim.facts)
            details_append(g_string_truncate(details, 0), &entry, &skim);
        if (skim.facts && details->len <= segment->head->details - start)
            memcpy(made + start, details->str, details->len);
    }
    return made;
}

/* Threads that meet here do the same work, and the first to finish is kept. */
const char *details_of(Segment *segment)
{
    const char *details = atomic_load(&segment->details);
    if (details)
        return details;
    const SegmentHead *head = segment->head;
    details = segment->text + head->text;
    if (cache_checksum(details, head->details) != head->details_checksum) {
        char *made = make_again(segment);
        if (!atomic_compare_exchange_strong(&segment->remade, &(char *){nullptr}, made))
            g_free(made);
        details = atomic_load(&segment->remade);
        if (segment->stem)
            cache_remove(segment->stem, CACHE_COLUMNS);
    }
    atomic_store(&segment->details, details);
    return details;
}

const uint64_t *details_keys(Segment *segment, const Entry *entry)
{
    return (const void *)(details_of(segment) + entry->details);
}

const char *details_summary(Segment *segment, const Entry *entry)
{
    return (const char *)(details_keys(segment, entry) + entry->keyword_count + entry->cited_count);
}
