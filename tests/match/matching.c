#include "matching.h"

#include "../paper/pdf_writer.h"
#include "refdesk/paper/match/targets.h"

#include <string.h>

static void append_words(GString *out, const Paper *paper, const PaperSpot *spot)
{
    const char *text = paper_block(paper, spot->block)->text;
    if (spot->words.end == 0) {
        g_auto(GStrv) words = g_strsplit_set(text, " \n", 4);
        for (int i = 0; i < 3 && words[i]; i++)
            g_string_append_printf(out, i ? " %s" : "%s", words[i]);
        return;
    }
    size_t start = spot->words.start;
    for (guint i = 0; i < spot->more_blocks; i++, start = 0) {
        g_string_append_printf(out, "%s / ", text + start);
        text = paper_block(paper, spot->block + i + 1)->text;
    }
    g_string_append_len(out, text + start, (gssize)(spot->words.end - start));
    g_string_truncate(out, strlen(g_strchomp(out->str)));
}

char *targets_in(const char *path, const char *comment)
{
    g_autoptr(Paper) paper = load_paper(path);
    g_autoptr(Concordance) concordance = concordance_new(paper, 0);
    g_autoptr(GArray) targets = targets_of_text(comment, concordance);
    g_autoptr(GArray) ranked = targets_ranked(targets, 0);
    GString *out = g_string_new(nullptr);
    for (guint i = 0; i < ranked->len; i++) {
        const Target *target = &g_array_index(targets, Target, g_array_index(ranked, int, i));
        if (!target->spot.found)
            continue;
        g_string_append_printf(out, "%s%s%c", out->len ? "|" : "", target_how_name(target->how),
                               target->finding == FINDING_REWORDED ? '~' : ':');
        append_words(out, paper, &target->spot);
    }
    for (guint i = 0; i < targets->len; i++) {
        const Target *target = &g_array_index(targets, Target, i);
        g_autofree char *words = target->spot.found ? nullptr : target_wording(comment, target);
        const char sign = target->finding == FINDING_UNFOUND   ? '!'
                          : target->finding == FINDING_EXCUSED ? '-'
                                                               : '?';
        if (words)
            g_string_append_printf(out, "%s%c%s", out->len ? "|" : "", sign, words);
    }
    return g_string_free(out, FALSE);
}
