#include "aim.h"

Aim aim_of_link(const Dossier *dossier, const Link *link)
{
    if (!dossier || !link)
        return (Aim){};
    const bool names_target = link->kind == LINK_PLACE || link->kind == LINK_PASSAGE;
    const Target *target = names_target ? dossier_target(dossier, link->value) : nullptr;
    const Aim aim = {.mode = AIM_PAPER,
                     .place = link->place,
                     .block = link->kind == LINK_MARGIN ? (guint)link->value + 1 : 0,
                     .has_target = target != nullptr,
                     .target = target ? *target : (Target){}};
    return aim_is_somewhere(&aim) ? aim : (Aim){};
}

Aim aim_of_comment(int comment)
{
    return (Aim){.mode = AIM_PAPER, .comment = comment + 1};
}

bool aim_is_somewhere(const Aim *aim)
{
    return *aim->place.key || aim->block || aim->comment || aim->has_target;
}

/* The paper may settle which places a referee's words name, but it does not move the words. */
static bool has_same_words(const Target *a, const Target *b)
{
    return a->how == b->how && a->mention.passage == b->mention.passage &&
           a->mention.words.start == b->mention.words.start &&
           (a->how != HOW_LIKELY || (a->comment == b->comment && a->rank == b->rank));
}

const Target *aim_target(const Aim *aim, const Dossier *dossier)
{
    if (aim->comment) {
        g_autoptr(GArray) ranked = targets_ranked(dossier->targets, aim->comment - 1);
        return ranked->len ? dossier_target(dossier, g_array_index(ranked, int, 0)) : nullptr;
    }
    const Target *best = nullptr;
    const Target *target = nullptr;
    for (int i = 0; aim->has_target && (target = dossier_target(dossier, i)); i++) {
        if (has_same_words(target, &aim->target) &&
            (!best || place_equal(&target->mention.place, &aim->target.mention.place)))
            best = target;
    }
    return best;
}

Place aim_place(const Aim *aim, const Dossier *dossier)
{
    const Target *target = aim_target(aim, dossier);
    return target ? target->mention.place : aim->place;
}

PaperSpot aim_spot(const Aim *aim, const Dossier *dossier)
{
    const Paper *paper = dossier->paper;
    if (!paper)
        return (PaperSpot){};
    const Target *target = aim_target(aim, dossier);
    if (target)
        return target->spot;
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
    const Target *target = aim_target(aim, dossier);
    if (!target && !*aim->place.key)
        return g_strdup("This passage");
    for (int i = 0; !target; i++) {
        const Target *other = dossier_target(dossier, i);
        if (!other)
            return place_title(&aim->place);
        target = place_equal(&other->mention.place, &aim->place) ? other : nullptr;
    }
    return target_name(dossier->review, target);
}
