#include "anchor_row.h"

#include "refdesk/cli/commands.h"
#include "refdesk/cli/output.h"
#include "refdesk/desk/papers.h"
#include "refdesk/paper/locate.h"
#include "refdesk/place/locator.h"

#include <string.h>

enum { PAGE_WORDS_LIMIT = 200 };

static char *describe(const Paper *paper, const PaperSpot *target)
{
    if (target->found && !target->anchor) {
        const char *text = g_array_index(paper->blocks, PaperBlock, target->block).text;
        const glong length = MIN(g_utf8_strlen(text, -1), PAGE_WORDS_LIMIT);
        return text_line(text, g_utf8_offset_to_pointer(text, length) - text);
    }
    if (target->found)
        return anchor_words(target->anchor);
    if (!target->enclosing)
        return g_strdup("not in this paper");
    g_autofree char *words = anchor_words(target->anchor);
    return g_strdup_printf("not in this paper; the enclosing section is on page %d: %s",
                           target->page, words);
}

/* A key such as "sec:2.2" is taken as it is, and words that name no place as a heading's. */
static void read_places(const char *operand, GArray *refs)
{
    g_autofree char *text = text_line(operand, -1);
    PlaceRef ref = {0};
    g_strlcpy(ref.place.key, text, sizeof ref.place.key);
    const bool is_key = place_kind(&ref.place) != PLACE_KINDS && *place_number(&ref.place) &&
                        !strchr(text, ' ') && g_str_is_ascii(text);
    if (!is_key)
        locator_scan(text, strlen(text), LOCATOR_LABEL, refs);
    if (is_key || (refs->len == 0 && place_from_heading(text, strlen(text), &ref.place)))
        g_array_append_val(refs, ref);
}

static Status run_locate(const Invocation *invocation)
{
    g_autoptr(GError) error = nullptr;
    g_autoptr(Paper) paper = desk_read_paper(invocation->operands[0], &error);
    if (!paper)
        return output_error(error);
    Status status = STATUS_DONE;
    for (const char *const *operand = invocation->operands + 1; *operand; operand++) {
        g_autoptr(GArray) refs = g_array_new(FALSE, FALSE, sizeof(PlaceRef));
        read_places(*operand, refs);
        if (refs->len == 0) {
            output_message("\"%s\" names no place; try \"Section 2\" or \"Eq. (4)\"", *operand);
            status = STATUS_FAILED;
        }
        for (guint i = 0; i < refs->len; i++) {
            const Place *place = &g_array_index(refs, PlaceRef, i).place;
            const PaperSpot target = paper_locate(paper, place);
            g_autofree char *words = describe(paper, &target);
            anchor_row_print(place, target.found ? target.page : 0, words);
        }
    }
    return status;
}

const Command command_locate = {
    .name = "locate",
    .operands = "PAPER LOCATOR...",
    .summary = "Find places in a paper file",
    .examples = "refdesk locate papers/0000.00001v1.pdf 'Section II-B' 'Eq. (2)'\n",
    .least_operands = 2,
    .run = run_locate,
};
