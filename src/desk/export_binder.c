#include "export_binder.h"

#include "export_cards.h"
#include "refdesk/base/threads.h"
#include "refdesk/desk/dossiers.h"
#include "refdesk/desk/papers.h"

constexpr size_t BATCH_SIZE = 64;

typedef struct {
    Dossier *dossier;
    char *paper_path; /* where pictures are wanted; nullptr once it has proved to have none */
    int paper_version;
    GString *text;
} Chapter;

struct Binder {
    Desk *desk;
    const ExportRequest *request;
    const ExportChoice *choice;
    GPtrArray *notices;
    GArray *cards;
    Document document;
    size_t bound; /* chapters before those of the batch */
    Chapter batch[BATCH_SIZE];
    size_t count;
    atomic_size_t next; /* the chapter of the batch that the next free thread sets */
    size_t without_pictures;
};

static void clear_card(void *card)
{
    card_clear(card);
}

static int compare_cards(const void *first, const void *second)
{
    return digest_compare(first, second);
}

Binder *binder_new(Desk *desk, const ExportRequest *request, ExportChoice *choice,
                   Document document, GPtrArray *notices, GString *out)
{
    GArray *cards = g_array_sized_new(FALSE, FALSE, sizeof(PaperCard), choice->rows->len);
    g_array_set_clear_func(cards, clear_card);
    for (guint i = 0; i < choice->rows->len; i++) {
        const PaperCard card = desk_card(desk, g_array_index(choice->rows, Row, i));
        g_array_append_val(cards, card);
    }
    if (document.kind == DOCUMENT_DIGEST)
        g_array_sort(cards, compare_cards);
    for (guint i = 0; i < cards->len; i++)
        g_array_index(choice->rows, Row, i) = g_array_index(cards, PaperCard, i).row;
    document.cards = (const PaperCard *)(void *)cards->data;
    document.count = cards->len;
    Binder *binder = g_new(Binder, 1);
    *binder = (Binder){desk, request, choice, notices, cards, .document = document};
    document_begin(out, &binder->document);
    return binder;
}

void binder_free(Binder *binder)
{
    for (size_t i = 0; i < binder->count; i++) {
        g_clear_pointer(&binder->batch[i].dossier, dossier_free);
        g_free(binder->batch[i].paper_path);
    }
    document_clear(&binder->document);
    g_array_unref(binder->cards);
    g_free(binder);
}

static void *set_chapters(void *data)
{
    Binder *binder = data;
    for (size_t i; (i = binder->next++) < binder->count;) {
        Chapter *chapter = &binder->batch[i];
        g_autoptr(Paper) paper =
            chapter->paper_path ? paper_load(chapter->paper_path, nullptr, nullptr) : nullptr;
        g_autoptr(Concordance) concordance =
            paper ? concordance_new(paper, chapter->paper_version) : nullptr;
        if (concordance)
            dossier_set_paper(chapter->dossier, concordance);
        if (!paper || !paper->pages)
            g_clear_pointer(&chapter->paper_path, g_free);
        chapter->text = g_string_new(nullptr);
        document_append(chapter->text, &binder->document, binder->bound + i, chapter->dossier);
        g_clear_pointer(&chapter->dossier, dossier_free);
    }
    return nullptr;
}

static void bind_batch(Binder *binder, GString *out)
{
    binder->next = 0;
    threads_share(set_chapters, binder, binder->count, YIELD_NOT);
    for (size_t i = 0; i < binder->count; i++) {
        Chapter *chapter = &binder->batch[i];
        g_string_append_len(out, chapter->text->str, (gssize)chapter->text->len);
        g_string_free(chapter->text, TRUE);
        binder->without_pictures += binder->request->crops && !chapter->paper_path;
        g_free(chapter->paper_path);
    }
    binder->bound += binder->count;
    binder->count = 0;
}

static Dossier *gather(Binder *binder, Row row, Review *review)
{
    const bool was_by_paper = desk_is_by_paper(binder->desk);
    desk_set_by_paper(binder->desk,
                      g_hash_table_contains(binder->choice->whole, GUINT_TO_POINTER(row)));
    Dossier *dossier = desk_dossier_of(binder->desk, row, review);
    desk_set_by_paper(binder->desk, was_by_paper);
    dossier->confidential = binder->request->confidential;
    return dossier;
}

void binder_add(Binder *binder, Review *review, GString *out)
{
    const PaperCard *card = &binder->document.cards[binder->bound + binder->count];
    Chapter *chapter = &binder->batch[binder->count++];
    *chapter = (Chapter){.dossier = review ? gather(binder, card->row, review) : nullptr};
    if (review && binder->document.kind == DOCUMENT_LETTER)
        letter_check(chapter->dossier, card, binder->notices);
    if (review && binder->request->crops)
        chapter->paper_path = desk_paper_path(binder->desk, card->row, &chapter->paper_version);
    /* Pictures are slow, and the user can only stop between batches. */
    if (binder->count == (binder->request->crops ? MIN(thread_count(), BATCH_SIZE) : BATCH_SIZE))
        bind_batch(binder, out);
}

void binder_end(Binder *binder, GString *out)
{
    bind_batch(binder, out);
    document_end(out, &binder->document);
    if (binder->without_pictures > 0)
        g_ptr_array_add(binder->notices,
                        g_strdup_printf("no pictures for %zu paper%s without a readable PDF",
                                        binder->without_pictures,
                                        text_plural(binder->without_pictures)));
}
