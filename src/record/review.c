#include "composer.h"

#include "refdesk/record/record.h"

typedef struct {
    const Record *record;
    const TapeNode *own;
    guint next_item;
    ptrdiff_t shift; /* from the tape's text to the review's */
    TapeNode *next;
} Excerpt;

static bool is_other_item(Excerpt *excerpt, const TapeNode *node)
{
    const GPtrArray *items = excerpt->record->items;
    while (excerpt->next_item < items->len &&
           (const TapeNode *)items->pdata[excerpt->next_item] < node)
        excerpt->next_item++;
    return excerpt->next_item < items->len && items->pdata[excerpt->next_item] == node &&
           (excerpt->own < node || excerpt->own >= node + node->span);
}

static void copy_nodes(Excerpt *excerpt, const TapeNode *node)
{
    TapeNode *copy = excerpt->next++;
    *copy = *node;
    copy->bytes += excerpt->shift;
    copy->key = node->key ? node->key + excerpt->shift : nullptr;
    for (const TapeNode *each = tape_first(node); each; each = tape_next(node, each)) {
        if (!is_other_item(excerpt, each))
            copy_nodes(excerpt, each);
    }
    copy->span = (uint32_t)(excerpt->next - copy);
}

/* An item that is a record by itself needs nothing around it. */
static void take_excerpt(Review *review, const Record *record, const RecordItem *item)
{
    const TapeNode *top =
        item->node != item->top && record_recognise(item->node, false) ? item->node : item->top;
    const char *text = record->text ? g_bytes_get_data(record->text, nullptr) : nullptr;
    review->source = text == item->top->bytes ? g_bytes_ref(record->text)
                                              : g_bytes_new(item->top->bytes, item->top->length);
    review->top = g_new(TapeNode, top->span);
    const uintptr_t start = (uintptr_t)g_bytes_get_data(review->source, nullptr);
    copy_nodes(&(Excerpt){record, item->node, 0, (ptrdiff_t)(start - (uintptr_t)item->top->bytes),
                          review->top},
               top);
    review->top->key = nullptr;
}

static Review *read_review(Record *record, size_t number, bool only_passages)
{
    const RecordItem item = record_item(record, number);
    Review *review = g_new0(Review, 1);
    review->facts.is_hurried = only_passages;
    g_free(record_read_facts(record, number, &review->facts));
    record_mark(record);
    if (!only_passages)
        take_excerpt(review, record, &item);
    review->voices = g_array_new(FALSE, FALSE, sizeof(Voice));
    review->passages = g_array_sized_new(FALSE, FALSE, sizeof(Passage), 96);
    review->answers = g_array_new(FALSE, FALSE, sizeof(Answer));
    review->comments = g_array_new(FALSE, FALSE, sizeof(Comment));
    review->citations = g_array_new(FALSE, FALSE, sizeof(Citation));
    review->confidential = g_array_new(FALSE, FALSE, sizeof(Remark));
    review->strings = g_string_chunk_new(32768);

    g_autoptr(GString) path = g_string_new(nullptr);
    g_autoptr(GString) text = g_string_sized_new(4096);
    Composer composer = {.review = review,
                         .dialect = record->dialect,
                         .path = path,
                         .only_passages = only_passages,
                         .scratch = record->scratch,
                         .text = text,
                         .voice = -1};
    if (record->dialect->compose)
        record->dialect->compose(&composer, &item);
    if (record->dialect->members)
        compose_members(&composer, item.node, record->dialect->members);
    composer_finish(&composer);
    return review;
}

Review *record_read_review(Record *record, size_t number)
{
    return read_review(record, number, false);
}

Review *record_read_passages(Record *record, size_t number)
{
    return read_review(record, number, true);
}

void review_free(Review *review)
{
    if (!review)
        return;
    facts_clear(&review->facts);
    GArray *const arrays[] = {review->voices,   review->passages,  review->answers,
                              review->comments, review->citations, review->confidential};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    g_free(review->top);
    g_bytes_unref(review->source);
    g_string_chunk_free(review->strings);
    g_free(review);
}

const Voice *review_voice(const Review *review, int index)
{
    return index < 0 ? nullptr : &g_array_index(review->voices, Voice, index);
}

const Passage *review_passage(const Review *review, int index)
{
    return index < 0 ? nullptr : &g_array_index(review->passages, Passage, index);
}

const Comment *review_comment(const Review *review, int index)
{
    return (guint)index < review->comments->len ? &g_array_index(review->comments, Comment, index)
                                                : nullptr;
}

const Voice *review_find_voice(const Review *review, VoiceKind kind)
{
    for (int i = 0; i < (int)review->voices->len; i++) {
        if (review_voice(review, i)->kind == kind)
            return review_voice(review, i);
    }
    return nullptr;
}
