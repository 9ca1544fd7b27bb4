#include "path_column.h"

#include "cache.h"
#include "refdesk/base/hash.h"
#include "refdesk/base/text.h"
#include "runs.h"

/* Runs of text follow. */
typedef struct {
    uint64_t checksum; /* of the rest of the block */
    uint64_t subject;  /* which path of which content */
    uint32_t entries;
    uint32_t occurs;
} PathHead;

static_assert(sizeof(PathHead) == 24);

struct PathGatherer {
    const char *path;
    char **steps;
    GPtrArray *found;
    GString *block;
    PathHead head;
    uint32_t done;
};

PathGatherer *path_gatherer_new(const char *path, uint32_t entries)
{
    PathGatherer *gatherer = g_new(PathGatherer, 1);
    *gatherer = (PathGatherer){.path = path,
                               .steps = json_path_steps(path),
                               .found = g_ptr_array_new(),
                               .block = g_string_new(nullptr),
                               .head.entries = entries};
    GString *block = g_string_set_size(gatherer->block, sizeof(PathHead) + runs_head_size(entries));
    memset(block->str, 0, block->len);
    return gatherer;
}

void path_gatherer_free(PathGatherer *gatherer)
{
    g_strfreev(gatherer->steps);
    g_ptr_array_unref(gatherer->found);
    if (gatherer->block)
        g_string_free(gatherer->block, TRUE);
    g_free(gatherer);
}

static void append_lines(GString *out, const TapeNode *value, GString *scratch)
{
    for (const TapeNode *each = value; each < value + value->span; each++) {
        size_t length = 0;
        const char *text = each->withheld ? nullptr : tape_scalar(each, scratch, &length);
        const size_t start = out->len;
        if (text)
            text_append_line(out, text, (gssize)length);
        if (out->len > start)
            g_string_append_c(out, '\n');
    }
}

void path_gatherer_add(PathGatherer *gatherer, Record *record, size_t item)
{
    GString *block = gatherer->block;
    const size_t start = block->len;
    g_ptr_array_set_size(gatherer->found, 0);
    if (record)
        record_collect(record, item, gatherer->steps, gatherer->found);
    for (guint i = 0; record && i < gatherer->found->len; i++)
        append_lines(block, gatherer->found->pdata[i], record->scratch);
    if (block->len > start)
        block->str[block->len - 1] = '\0';
    gatherer->head.occurs |= gatherer->found->len > 0;
    uint32_t *ends = (void *)(block->str + sizeof(PathHead));
    ends[++gatherer->done] =
        (uint32_t)(block->len - sizeof(PathHead) - runs_head_size(gatherer->head.entries));
}

static uint64_t checksum_of(const PathHead *head, size_t size)
{
    return cache_checksum(&head->subject, size - offsetof(PathHead, subject));
}

GBytes *path_gatherer_finish(PathGatherer *gatherer, uint64_t content)
{
    PathHead *head = memcpy(gatherer->block->str, &gatherer->head, sizeof *head);
    head->subject = hash_bytes(gatherer->path, strlen(gatherer->path), content);
    head->checksum = checksum_of(head, gatherer->block->len);
    return g_string_free_to_bytes(g_steal_pointer(&gatherer->block));
}

bool path_column_check(GBytes *block, uint64_t content, const char *path)
{
    size_t size = 0;
    const PathHead *head = block ? g_bytes_get_data(block, &size) : nullptr;
    return size >= sizeof *head && head->subject == hash_bytes(path, strlen(path), content) &&
           head->checksum == checksum_of(head, size);
}

bool path_column_occurs(GBytes *block)
{
    return ((const PathHead *)g_bytes_get_data(block, nullptr))->occurs;
}

const char *path_column_text(GBytes *block, uint32_t entry)
{
    const PathHead *head = g_bytes_get_data(block, nullptr);
    return runs_cell((const void *)(head + 1), head->entries, entry, &(size_t){});
}
