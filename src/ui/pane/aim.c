#include "aim.h"

Aim aim_of_link(const Link *link)
{
    return (Aim){.mode = AIM_PAPER,
                 .place = link->place,
                 .mention = link->kind == LINK_PLACE ? link->value + 1 : 0};
}

Aim aim_of_comment(int comment)
{
    return (Aim){.mode = AIM_PAPER, .comment = comment + 1};
}

bool aim_is_somewhere(const Aim *aim)
{
    return *aim->place.key || aim->block || aim->comment;
}

PaperSpot aim_spot(const Aim *aim, const Dossier *dossier)
{
    const Paper *paper = dossier->paper;
    if (!paper)
        return (PaperSpot){};
    const Comment *comment = review_comment(dossier->review, aim->comment - 1);
    const Mention *first =
        comment ? dossier_mention(dossier, dossier_first_mention(dossier, comment->locator))
                : nullptr;
    if (first)
        return paper_locate(paper, &first->place);
    if (aim->block && aim->block <= paper->blocks->len)
        return (PaperSpot){.block = aim->block - 1,
                           .page = paper_block(paper, aim->block - 1)->page,
                           .found = true};
    if (aim->anchor == 0 || aim->anchor > paper->anchors->len)
        return *aim->place.key ? paper_locate(paper, &aim->place) : (PaperSpot){};
    const PaperAnchor *anchor = &g_array_index(paper->anchors, PaperAnchor, aim->anchor - 1);
    return (PaperSpot){
        .anchor = anchor, .block = anchor->block, .page = anchor->page, .found = true};
}

char *aim_name(const Aim *aim, const Dossier *dossier)
{
    if (!*aim->place.key)
        return g_strdup("This passage");
    const Mention *mention = dossier_mention(dossier, aim->mention - 1);
    for (int i = 0; !mention || !place_equal(&mention->place, &aim->place); i++) {
        if (!(mention = dossier_mention(dossier, i)))
            return place_title(&aim->place);
    }
    return mention_wording(dossier->review, mention);
}
