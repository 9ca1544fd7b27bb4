#include "targets_remarks.h"

#include "refdesk/page/tabs.h"

#include <string.h>

constexpr size_t EXCERPT_REACH = 240;
constexpr size_t LONGEST_WORD = 40;

static const Passage *passage_of(const Dossier *dossier, int target)
{
    return review_passage(dossier->review, dossier_mention(dossier, target)->passage);
}

static bool repeats(const Dossier *dossier, int earlier, int later)
{
    const Mention *first = dossier_mention(dossier, earlier);
    const Mention *second = dossier_mention(dossier, later);
    return first->passage == second->passage &&
           second->words.start < mention_sentence(dossier->review, first).end;
}

void remarks_thin(const Dossier *dossier, GArray *targets)
{
    int *all = &g_array_index(targets, int, 0);
    guint kept = 0;
    for (guint i = 0; i < targets->len; i++) {
        const Target *target = dossier_target(dossier, all[i]);
        const int last = kept ? all[kept - 1] : -1;
        const bool is_same_comment = kept && target->comment >= 0 &&
                                     dossier_target(dossier, last)->comment == target->comment;
        if (kept &&
            (repeats(dossier, last, all[i]) || (is_same_comment && target->how == HOW_LIKELY)))
            continue;
        kept -= is_same_comment && passage_of(dossier, last)->role == ROLE_LOCATOR;
        all[kept++] = all[i];
    }
    g_array_set_size(targets, kept);
}

/* Cuts at a space where there is one, and never inside a character. */
static size_t cut_near(const char *text, size_t at, size_t limit)
{
    const char *space = memchr(text + at, ' ', MIN(limit - at, LONGEST_WORD));
    while ((text[at] & 0xC0) == 0x80)
        at++;
    return space ? (size_t)(space - text) : at;
}

static void add_part(const Dossier *dossier, Page *page, int passage, TextRange part, Style style)
{
    RichText rich = dossier_rich_text(dossier, passage, style);
    rich.text += part.start;
    rich.length = part.end - part.start;
    rich.limit = 4 * EXCERPT_REACH;
    page_add_rich(page, &rich);
}

static void add_sentence(const Dossier *dossier, Page *page, const Mention *mention)
{
    const char *text = review_passage(dossier->review, mention->passage)->text;
    const TextRange whole = mention_sentence(dossier->review, mention);
    const TextRange words = mention->words;
    const size_t start = words.start - whole.start > EXCERPT_REACH
                             ? cut_near(text, words.start - EXCERPT_REACH, words.start)
                             : whole.start;
    const size_t end = whole.end - words.end > EXCERPT_REACH
                           ? cut_near(text, words.end + EXCERPT_REACH, whole.end)
                           : whole.end;
    page_add(page, STYLE_PLAIN, start > whole.start ? "…" : "", -1);
    /* Emphasis that runs over the words would be cut in two. */
    const bool is_marked = !review_passage(dossier->review, mention->passage)->markdown;
    const TextRange strong = is_marked ? words : (TextRange){end, end};
    add_part(dossier, page, mention->passage, (TextRange){start, strong.start}, STYLE_PLAIN);
    add_part(dossier, page, mention->passage, strong, STYLE_STRONG);
    add_part(dossier, page, mention->passage, (TextRange){strong.end, end}, STYLE_PLAIN);
    page_add(page, STYLE_PLAIN, end < whole.end ? "…" : "", -1);
}

static char *speaker_of(const Dossier *dossier, const Target *target)
{
    const Passage *passage = review_passage(dossier->review, target->mention.passage);
    const RoleInfo *role = role_info(passage->role);
    if (role->part == PART_COMMENTS)
        return dossier_comment_title(dossier, target->comment);
    const char *voice =
        passage->voice < 0 ? role->voice : dossier_voice_name(dossier, passage->voice);
    g_autofree char *heading =
        g_utf8_strdown(passage->heading ? passage->heading : role->heading, -1);
    char *speaker = g_strdup_printf("%s, %s", voice, heading);
    *speaker = strchr(voice, ' ') || dossier->reviewers > 1 ? *speaker : g_ascii_toupper(*speaker);
    return speaker;
}

void remarks_add(const Dossier *dossier, Page *page, int index, int indent, bool gap)
{
    const Target *target = dossier_target(dossier, index);
    const Role role = passage_of(dossier, index)->role;
    g_autofree char *speaker = speaker_of(dossier, target);
    page_block(page, BLOCK_ITEM, gap)->indent = indent + 2;
    const size_t start = page->text->len;
    page_add(page, STYLE_LINK, speaker, -1);
    page_link(page, start, LINK_PASSAGE, index, &target->mention.place);
    page_add(page, STYLE_LABEL, target->how == HOW_LIKELY ? " (likely)" : "", -1);
    page_add(page, STYLE_PLAIN, ": ", -1);
    /* A label, a quotation or a guess says little without the comment's first sentence. */
    const bool is_bare = role == ROLE_LOCATOR || role == ROLE_QUOTE || target->how == HOW_LIKELY;
    const int body = is_bare && role_info(role)->part == PART_COMMENTS
                         ? review_comment(dossier->review, target->comment)->body
                         : -1;
    add_sentence(dossier, page, body >= 0 ? &(Mention){.passage = body} : &target->mention);
}

static Page *page_of_remarks(const Dossier *dossier, GArray *targets)
{
    Page *page = page_new();
    page->is_menu = true;
    remarks_thin(dossier, targets);
    for (guint i = 0; i < targets->len; i++)
        remarks_add(dossier, page, g_array_index(targets, int, i), 0, true);
    if (page->blocks->len == 0)
        page_paragraph(page, "The review does not cite this place.");
    return page;
}

Page *places_passages_page(const Dossier *dossier, const Place *place)
{
    const PaperSpot wanted = dossier->paper ? paper_locate(dossier->paper, place) : (PaperSpot){};
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(int));
    const Target *target = nullptr;
    for (int i = 0; (target = dossier_target(dossier, i)); i++) {
        if (place_equal(&target->mention.place, place) ||
            (wanted.found && target->spot.found && target->spot.block == wanted.block))
            g_array_append_val(targets, i);
    }
    return page_of_remarks(dossier, targets);
}

Page *places_block_page(const Dossier *dossier, guint first, guint end)
{
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(int));
    const Target *target = nullptr;
    for (int i = 0; (target = dossier_target(dossier, i)); i++) {
        if (target->spot.found && target->spot.block >= first && target->spot.block < end)
            g_array_append_val(targets, i);
    }
    return page_of_remarks(dossier, targets);
}
