#include "private.h"

#include "refdesk/maths/maths.h"
#include "refdesk/place/clue.h"

/* Matching a passage takes time in proportion to the paper. Later ones get only their places. */
constexpr int MATCHED_PASSAGE_LIMIT = 2000;
constexpr glong NAME_CHARACTERS = 48;

static GArray *targets_new(void)
{
    return g_array_sized_new(FALSE, FALSE, sizeof(Target), 1);
}

int target_comment_of(const Review *review, const Passage *passage)
{
    const Part part = role_info(passage->role)->part;
    if (part == PART_CRITIQUE)
        return (int)review->comments->len;
    return part == PART_COMMENTS ? passage->item : -1;
}

GArray *targets_of_review(const Review *review, const Concordance *concordance)
{
    Gathering gathering = {.concordance = concordance, .targets = targets_new()};
    gathering.is_other_version = concordance && concordance_is_other_version(concordance, review);
    const int count = (int)review->passages->len;
    for (int i = 0; concordance && i < count && !gathering.has_own_bibliography; i++) {
        const Passage *passage = review_passage(review, i);
        gathering.has_own_bibliography = passage->role != ROLE_LOCATOR &&
                                         role_info(passage->role)->cites_places &&
                                         clue_has_bibliography(passage->text, passage->length);
    }
    for (int first = 0, end = 0; first < count; first = end) {
        const Passage *passage = review_passage(review, first);
        const int comment = target_comment_of(review, passage);
        for (end++; comment >= 0 && end < count; end++) {
            if (target_comment_of(review, review_passage(review, end)) != comment)
                break;
        }
        gathering.wants_places_only = first > MATCHED_PASSAGE_LIMIT;
        if (comment >= 0 || role_info(passage->role)->cites_places)
            gather(&gathering, passage, first, end - first, comment);
    }
    return gathering.targets;
}

GArray *targets_of_text(const char *text, const Concordance *concordance)
{
    const Passage passage = {.role = ROLE_COMMENT, .text = text, .length = strlen(text)};
    const Gathering gathering = {.concordance = concordance,
                                 .targets = targets_new(),
                                 .has_own_bibliography =
                                     clue_has_bibliography(text, passage.length)};
    gather(&gathering, &passage, 0, 1, 0);
    return gathering.targets;
}

static const Target *target_at(const GArray *targets, int position)
{
    return &g_array_index(targets, Target, position);
}

static int compare_ranks(const void *a, const void *b, void *targets)
{
    const Target *all = targets;
    return all[*(const int *)a].rank - all[*(const int *)b].rank;
}

GArray *targets_ranked(const GArray *targets, int comment)
{
    GArray *ranked = g_array_new(FALSE, FALSE, sizeof(int));
    bool has_paper = false;
    for (int i = 0; i < (int)targets->len; i++) {
        const Target *target = target_at(targets, i);
        has_paper |= target->finding != FINDING_UNCHECKED || target->spot.found;
        if (target->comment == comment)
            g_array_append_val(ranked, i);
    }
    g_array_sort_with_data(ranked, compare_ranks, targets->data);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    guint kept = 0;
    for (guint i = 0; i < ranked->len; i++) {
        const Target *target = target_at(targets, g_array_index(ranked, int, i));
        const PaperSpot *spot = &target->spot;
        const bool leads = spot->found || spot->enclosing;
        if (!leads && (has_paper || target->how != HOW_PLACE))
            continue;
        char *key =
            leads ? g_strdup_printf("%u %zu %zu", spot->block, spot->words.start, spot->words.end)
                  : g_strdup(target->mention.place.key);
        if (g_hash_table_add(seen, key))
            g_array_index(ranked, int, kept++) = g_array_index(ranked, int, i);
    }
    return g_array_set_size(ranked, kept);
}

const char *target_how_name(TargetHow how)
{
    static const char *const names[] = {[HOW_PLACE] = "place",
                                        [HOW_LINE] = "line",
                                        [HOW_QUOTE] = "quote",
                                        [HOW_NUMBER] = "number",
                                        [HOW_LIKELY] = "likely"};
    return names[how];
}

char *target_wording(const char *text, const Target *target)
{
    if (target->how == HOW_PLACE)
        return mention_wording_in(text, &target->mention);
    const TextRange words = target->mention.words;
    g_autofree char *line = text_line(text + words.start, (gssize)(words.end - words.start));
    if (target->how == HOW_LINE && g_ascii_isdigit(*line))
        return g_strconcat("line ", line, nullptr);
    if (target->how != HOW_QUOTE)
        return g_steal_pointer(&line);
    const TextRange inside = clue_unquote(line, strlen(line));
    return text_line(line + inside.start, (gssize)(inside.end - inside.start));
}

char *target_name(const Review *review, const Target *target)
{
    if (target->how == HOW_LIKELY)
        return g_strdup("Likely paragraph");
    g_autofree char *wording =
        target_wording(review_passage(review, target->mention.passage)->text, target);
    if (target->how != HOW_QUOTE)
        return g_steal_pointer(&wording);
    g_autoptr(GString) shown = g_string_new(nullptr);
    maths_append_prose(shown, wording, strlen(wording));
    const bool is_cut = g_utf8_strlen(shown->str, -1) > NAME_CHARACTERS;
    if (is_cut) {
        char *end = g_utf8_offset_to_pointer(shown->str, NAME_CHARACTERS);
        *end = '\0';
        end = strrchr(shown->str, ' ');
        if (end)
            *end = '\0';
    }
    return g_strdup_printf("“%s%s”", shown->str, is_cut ? "…" : "");
}
