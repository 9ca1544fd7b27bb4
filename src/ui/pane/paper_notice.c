#include "paper_notice.h"

G_GNUC_PRINTF(2, 3) static void add_notice(Page *notice, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = text_line(text, -1);
    page_block(notice, BLOCK_TEXT, false);
    page_add(notice, STYLE_FAIR, line, -1);
}

static void explain_no_paper(const PaperFile *file, const Keymap *keymap, Page *notice)
{
    if (file->is_reading)
        add_notice(notice, "Reading the paper…");
    else if (file->failure)
        add_notice(notice, "%s", file->failure);
    else if (file->has_id)
        add_notice(notice, "No paper file. %s fetches it, and %s chooses one.",
                   keymap_hint(keymap, "fetch"), keymap_hint(keymap, "choose-paper"));
    else
        add_notice(notice, "No paper file. %s chooses one.", keymap_hint(keymap, "choose-paper"));
}

/* Numbering moves between versions. */
static void explain_version(const PaperFile *file, Page *notice)
{
    const int reviewed = file->id.version;
    const int found = file->paper->version ? file->paper->version : file->version;
    if (reviewed && found && found != reviewed)
        add_notice(notice, "This file is v%d and the review is of v%d: numbering may differ.",
                   found, reviewed);
    else if (file->has_id && (!reviewed || !found))
        add_notice(notice, "Version unknown: numbering may differ.");
}

static void explain_aim(const Dossier *dossier, const Aim *aim, const Keymap *keymap, Page *notice)
{
    const PaperSpot spot = aim_spot(aim, dossier);
    const Target *target = aim_target(aim, dossier);
    const char *finding =
        target && target->finding != FINDING_UNFOUND ? finding_words(target->finding) : nullptr;
    const PaperFloat *whole = spot.found ? paper_float_at(dossier->paper, spot.block) : nullptr;
    g_autofree char *name = aim_name(aim, dossier);
    if (aim->comment && !target)
        add_notice(notice, "Nothing in the paper fits this comment.");
    else if (target && target->how == HOW_LIKELY)
        add_notice(notice, "A guess: the comment likely means this.");
    else if (finding)
        add_notice(notice, "%s%s %s.%s", name, g_str_has_prefix(finding, "not") ? " is" : "",
                   finding, spot.enclosing ? " This is the enclosing section." : "");
    else if (spot.enclosing)
        add_notice(notice, "%s is not in this paper. This is the enclosing section.", name);
    else if (!spot.found)
        add_notice(notice, "%s was not found in this paper.", name);
    else if (!dossier->paper->pages && whole && whole->kind == PLACE_FIGURE)
        add_notice(notice, "Only the PDF has the figure itself: %s switches to it.",
                   keymap_hint(keymap, "other-format"));
}

Page *paper_notice(const PaperFile *file, const Dossier *dossier, const Aim *aim,
                   const Keymap *keymap)
{
    Page *notice = page_new();
    if (aim->mode != AIM_PAPER)
        return notice;
    if (!file->paper) {
        explain_no_paper(file, keymap, notice);
        return notice;
    }
    if (aim_is_somewhere(aim))
        explain_aim(dossier, aim, keymap, notice);
    explain_version(file, notice);
    return notice;
}
