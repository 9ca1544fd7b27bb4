#include "refdesk/page/dossier.h"

#include <string.h>

const Target *dossier_target(const Dossier *dossier, int index)
{
    GArray *targets = dossier->targets;
    return (guint)index < targets->len ? &g_array_index(targets, Target, index) : nullptr;
}

const Mention *dossier_mention(const Dossier *dossier, int index)
{
    const Target *target = dossier_target(dossier, index);
    return target ? &target->mention : nullptr;
}

int dossier_first_mention(const Dossier *dossier, int passage)
{
    int low = 0;
    for (int high = (int)dossier->targets->len; low < high;) {
        const int middle = low + (high - low) / 2;
        if (dossier_mention(dossier, middle)->passage < passage)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const PaperMarks *dossier_marks(const Dossier *dossier)
{
    return dossier->sheet ? &dossier->sheet->paper : nullptr;
}

int dossier_count_comments(const Dossier *dossier, int voice, bool major)
{
    int count = 0;
    for (int i = 0; i < (int)dossier->review->comments->len; i++) {
        const Comment *comment = review_comment(dossier->review, i);
        count += comment->major == major && (voice < 0 || comment->voice == voice);
    }
    return count;
}

const char *dossier_title(const Dossier *dossier)
{
    return dossier->entry ? dossier->entry->title : dossier->review->facts.title;
}

const char *dossier_voice_name(const Dossier *dossier, int voice)
{
    const char *name = review_voice(dossier->review, voice)->name;
    const bool is_pseudonym =
        g_str_has_prefix(name, "Reviewer ") && strlen(name) == strlen("Reviewer abcd");
    return is_pseudonym ? name + strlen("Reviewer ") : name;
}

char *dossier_comment_name(const Comment *comment)
{
    return g_strdup_printf("%s %d", comment->major ? "Major" : "Minor", comment->number);
}

char *dossier_comment_title(const Dossier *dossier, int comment)
{
    const Comment *named = review_comment(dossier->review, comment);
    g_autofree char *name = dossier_comment_name(named);
    return dossier->reviewers > 1
               ? g_strconcat(dossier_voice_name(dossier, named->voice), " ", name, nullptr)
               : g_steal_pointer(&name);
}

char *dossier_name(const Dossier *dossier)
{
    const Facts *facts = &dossier->review->facts;
    if (*facts->arxiv_id && facts->version > 0)
        return g_strdup_printf("arXiv:%sv%d", facts->arxiv_id, facts->version);
    if (*facts->arxiv_id)
        return g_strconcat("arXiv:", facts->arxiv_id, nullptr);
    return g_strdup(*facts->title   ? facts->title
                    : *facts->paper ? facts->paper
                                    : "A review with no id");
}

RichText dossier_rich_text(const Dossier *dossier, int passage, Style style)
{
    const Passage *source = review_passage(dossier->review, passage);
    return (RichText){.text = source->text,
                      .length = source->length,
                      .style = style,
                      .markdown = source->markdown,
                      .maths = dossier->maths};
}

void dossier_add_passage(const Dossier *dossier, Page *page, int index, Style style)
{
    g_autoptr(GArray) accents = g_array_new(FALSE, FALSE, sizeof(Accent));
    const Target *target = nullptr;
    for (int i = dossier_first_mention(dossier, index);
         (target = dossier_target(dossier, i)) && target->mention.passage == index; i++) {
        const Accent accent = {target->mention.words, target, i, target};
        Accent *last = accents->len ? &g_array_index(accents, Accent, accents->len - 1) : nullptr;
        /* The places of a range share their words, and the worst gives the sign. */
        if (last && last->words.start == accent.words.start)
            last->sign = target->finding == FINDING_UNFOUND ? target : last->sign;
        else if (accent.words.start < accent.words.end)
            g_array_append_val(accents, accent);
    }
    RichText rich = dossier_rich_text(dossier, index, style);
    rich.accents = accents;
    g_array_index(page->blocks, Block, page->blocks->len - 1).passage = index;
    page_add_rich(page, &rich);
}

bool dossier_has_role(const Dossier *dossier, Role first, Role last)
{
    for (guint i = 0; i < dossier->review->passages->len; i++) {
        const Role role = review_passage(dossier->review, (int)i)->role;
        if (role >= first && role <= last)
            return true;
    }
    return false;
}

void dossier_add_role(const Dossier *dossier, Page *page, Role role, Showing showing)
{
    bool is_first = true;
    for (int i = 0; i < (int)dossier->review->passages->len; i++) {
        if (review_passage(dossier->review, i)->role != role)
            continue;
        if (is_first && showing >= SHOW_HEADED)
            page_heading(page, role_info(role)->heading);
        if (showing == SHOW_RUN_ON && !is_first)
            page_add(page, STYLE_PLAIN, " · ", -1);
        else
            page_block(page, showing == SHOW_LIST ? BLOCK_ITEM : BLOCK_TEXT,
                       showing == SHOW_PARAGRAPH || (!is_first && showing != SHOW_LIST));
        dossier_add_passage(dossier, page, i,
                            showing == SHOW_HEADLINE ? STYLE_STRONG : STYLE_PLAIN);
        is_first = false;
    }
}

int dossier_find_voice(const Dossier *dossier, VoiceKind kind)
{
    const Voice *voice = review_find_voice(dossier->review, kind);
    return voice ? (int)(voice - review_voice(dossier->review, 0)) : -1;
}

void dossier_add_label(Page *page, const char *label)
{
    g_autofree char *words = g_strdelimit(g_strdup(label), "_", ' ');
    page_add(page, theme_style_of_label(label), words, -1);
}

void dossier_add_fold(const Dossier *dossier, Page *page)
{
    const size_t start = page->text->len;
    page_add(page, STYLE_LINK, dossier->confidential ? "[hide]" : "[folded: show]", -1);
    page_link(page, start, LINK_FOLD, 0, nullptr);
}
