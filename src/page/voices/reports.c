#include "voice.h"

#include <string.h>

/* Deeper replies stand at this depth. */
constexpr int DEEPEST_REPLY = 2;

/* For members whose shape is unknown: each value under its own path. */
static void add_any_shape(const Dossier *dossier, Page *page, Role role)
{
    bool is_first = true;
    for (int i = 0; i < (int)dossier->review->passages->len; i++) {
        const Passage *passage = review_passage(dossier->review, i);
        if (passage->role != role)
            continue;
        if (is_first && role == ROLE_OTHER)
            page_heading(page, role_info(role)->heading);
        else if (is_first)
            dossier_add_voice(dossier, page, passage->voice);
        is_first = false;
        page_block(page, BLOCK_ITEM, false);
        const char *known = review_voice(dossier->review, passage->voice)->path;
        voice_add_path(page, passage->path + (role == ROLE_OTHER ? 0 : strlen(known)));
        dossier_add_passage(dossier, page, i, STYLE_PLAIN);
    }
}

static void add_machine_reports(const Dossier *dossier, Page *page)
{
    const Dossier panel = voice_panel(dossier);
    const int editor = dossier_find_voice(&panel, VOICE_EDITOR);
    if (dossier_has_role(&panel, ROLE_REFEREE_SUMMARY, ROLE_SIGNIFICANCE))
        dossier_add_voice(&panel, page, dossier_find_voice(&panel, VOICE_REFEREE));
    dossier_add_role(&panel, page, ROLE_REFEREE_SUMMARY, SHOW_CLOSE);
    dossier_add_role(&panel, page, ROLE_SIGNIFICANCE, SHOW_HEADED);
    for (int i = 0; i < (int)panel.review->voices->len; i++)
        voice_add_confidential(&panel, page, i);
    if (dossier_has_role(&panel, ROLE_EDITOR_HEADLINE, ROLE_LETTER)) {
        dossier_add_voice(&panel, page, editor);
        dossier_add_role(&panel, page, ROLE_EDITOR_HEADLINE, SHOW_HEADLINE);
        dossier_add_role(&panel, page, ROLE_LETTER, SHOW_PARAGRAPH);
        voice_add_answers(&panel, page, editor);
    }
    add_any_shape(&panel, page, ROLE_REBUTTAL);
    add_any_shape(&panel, page, ROLE_OTHER);
}

typedef struct {
    const Dossier *dossier;
    Page *page;
    int *answered; /* for each voice, the one that it replies to; or -1 */
    bool *is_added;
} Discussion;

static int *find_answered(const Review *review)
{
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    int *answered = g_new(int, review->voices->len);
    for (int i = 0; i < (int)review->voices->len; i++)
        g_hash_table_insert(ids, (void *)(uintptr_t)review_voice(review, i)->id,
                            GINT_TO_POINTER(i + 1));
    g_hash_table_remove(ids, "");
    for (int i = 0; i < (int)review->voices->len; i++)
        answered[i] =
            GPOINTER_TO_INT(g_hash_table_lookup(ids, review_voice(review, i)->replyto)) - 1;
    return answered;
}

static ItemKind kind_of(const Dossier *dossier, int voice)
{
    return dossier_part_of(dossier, voice)->facts.item_kind;
}

static void add_voice(const Discussion *discussion, int voice, int depth)
{
    const Dossier *dossier = discussion->dossier;
    Page *page = discussion->page;
    const guint first = page->blocks->len;
    discussion->is_added[voice] = true;
    dossier_add_voice(dossier, page, voice);
    voice_add_sections(dossier, page, voice, TAB_REPORTS);
    const char *rating = review_voice(dossier->review, voice)->rating;
    if (voice_explains_rating(rating)) {
        page_block(page, BLOCK_TEXT, true)->hang = 2;
        page_add(page, STYLE_LABEL, "Rating: ", -1);
        page_add(page, STYLE_PLAIN, rating, -1);
    }
    voice_add_answers(dossier, page, voice);
    voice_add_confidential(dossier, page, voice);
    for (guint i = first; i < page->blocks->len; i++)
        g_array_index(page->blocks, Block, i).indent += 2 * MIN(depth, DEEPEST_REPLY);
}

/* The notes are in the order of time. */
static void add_thread(const Discussion *discussion, int voice, int depth)
{
    add_voice(discussion, voice, depth);
    for (int i = 0; i < (int)discussion->dossier->review->voices->len; i++) {
        if (discussion->answered[i] == voice && !discussion->is_added[i] &&
            kind_of(discussion->dossier, i) == ITEM_RESPONSE)
            add_thread(discussion, i, depth + 1);
    }
}

void reports_append(const Dossier *dossier, Page *page)
{
    const int voices = (int)dossier->review->voices->len;
    g_autofree int *answered = find_answered(dossier->review);
    g_autofree bool *is_added = g_new0(bool, (gsize)voices);
    const Discussion discussion = {dossier, page, answered, is_added};
    if (!voice_is_signed(dossier, 0))
        add_machine_reports(dossier, page);
    for (int i = 0; i < voices; i++) {
        const Review *part = dossier_part_of(dossier, i);
        if (is_added[i] || !voice_is_signed(dossier, i))
            continue;
        if (part->facts.item_kind == ITEM_REVIEW || part->facts.item_kind == ITEM_RESPONSE) {
            add_thread(&discussion, i, 0);
        } else if (part->confidential->len && (dossier->confidential || dossier->offers_folds)) {
            /* The rest of it is on Overview. */
            dossier_add_voice(dossier, page, i);
            voice_add_confidential(dossier, page, i);
        }
    }
}
