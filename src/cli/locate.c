#include "anchor_row.h"

#include "refdesk/base/json.h"
#include "refdesk/cli/commands.h"
#include "refdesk/cli/output.h"
#include "refdesk/desk/papers.h"
#include "refdesk/paper/locate.h"

#include <math.h>
#include <string.h>

constexpr glong FIRST_WORDS_LIMIT = 200;

static char *first_words(const Paper *paper, guint block)
{
    const char *text = paper_block(paper, block)->text;
    const glong length = MIN(g_utf8_strlen(text, -1), FIRST_WORDS_LIMIT);
    return text_line(text, g_utf8_offset_to_pointer(text, length) - text);
}

static char *describe(const Paper *paper, const Place *place, const PaperSpot *spot)
{
    if (spot->found)
        return spot->anchor ? anchor_words(spot->anchor) : first_words(paper, spot->block);
    if (paper_lacks_supplement(paper, place))
        return g_strdup("not in this paper; the file has no supplement");
    if (!spot->enclosing)
        return paper_why_unread(paper) ? g_strdup_printf("not found; %s", paper_why_unread(paper))
                                       : g_strdup("not in this paper");
    g_autofree char *words = anchor_words(spot->anchor);
    return g_strdup_printf("not in this paper; the enclosing section is on page %d: %s", spot->page,
                           words);
}

static void append_member(GString *out, const char *name, const char *text)
{
    g_string_append_printf(out, "\"%s\":", name);
    json_append_string(out, text, strlen(text));
}

static char *whole_text(const Paper *paper, const Place *place, const PaperSpot *spot)
{
    guint end = paper_spot_end(paper, spot);
    while (place_kind(place) == PLACE_PAGE && end < paper->blocks->len &&
           paper_block(paper, end)->page <= spot->page)
        end++;
    GString *text = g_string_new(nullptr);
    for (guint i = spot->block; i < end; i++)
        g_string_append_printf(text, i > spot->block ? "\n%s" : "%s", paper_block(paper, i)->text);
    return g_string_free(text, FALSE);
}

static void append_box(GString *out, const Paper *paper, const Place *place, const PaperSpot *spot)
{
    const PaperSheet *sheet = paper_sheet(paper, spot->page);
    PaperBox box = {};
    if (spot->found && sheet)
        box =
            place_kind(place) == PLACE_PAGE ? sheet->visible : paper_whole_box(paper, spot->block);
    const int x = (int)floorf(box.x);
    const int y = (int)floorf(box.y);
    if (box.page == 0)
        g_string_append(out, "null");
    else
        g_string_append_printf(out, "[%d,%d,%d,%d]", x, y, (int)ceilf(box.x + box.width) - x,
                               (int)ceilf(box.y + box.height) - y);
}

static void print_object(const Paper *paper, const Place *place, const PaperSpot *spot)
{
    g_autofree char *words = describe(paper, place, spot);
    g_autofree char *text = spot->found ? whole_text(paper, place, spot) : g_strdup("");
    g_autoptr(GString) out = g_string_new("{");
    append_member(out, "place", place->key);
    g_string_append_printf(out, ",\"page\":%d,", spot->found ? spot->page : 0);
    append_member(out, "title", spot->found && spot->anchor ? spot->anchor->title : words);
    append_member(g_string_append_c(out, ','), "text", text);
    append_box(g_string_append(out, ",\"box\":"), paper, place, spot);
    g_string_append(out, "}\n");
    output_text(out->str, out->len);
}

static Status print_places(const Paper *paper, const char *const *operands, bool as_json)
{
    Status status = STATUS_DONE;
    for (; *operands; operands++) {
        g_autoptr(GArray) refs = paper_read_locator(paper, *operands);
        if (refs->len == 0) {
            output_message("\"%s\" names no place; try \"Section 2\" or \"Eq. (4)\"", *operands);
            status = STATUS_FAILED;
        }
        for (guint i = 0; i < refs->len; i++) {
            const Place *place = &g_array_index(refs, PlaceRef, i).place;
            const PaperSpot spot = paper_locate(paper, place);
            if (as_json) {
                print_object(paper, place, &spot);
                continue;
            }
            g_autofree char *words = describe(paper, place, &spot);
            anchor_row_print(place, spot.found ? spot.page : 0, words);
        }
    }
    return status;
}

static Status run_locate(const Invocation *invocation)
{
    const char *format = invocation_value(invocation, OPTION_FORMAT);
    const bool as_json = g_strcmp0(format, "jsonl") == 0;
    if (format && !as_json && !g_str_equal(format, "tsv")) {
        output_message("locate prints tsv or jsonl, not \"%s\"", format);
        return STATUS_USAGE;
    }
    g_autoptr(GError) error = nullptr;
    g_autoptr(Paper) paper = desk_read_paper(invocation->operands[0], &error);
    if (!paper)
        return output_error(error);
    return print_places(paper, invocation->operands + 1, as_json);
}

const Command command_locate = {
    .name = "locate",
    .operands = "PAPER LOCATOR...",
    .summary = "Find places in a paper file",
    .examples = "refdesk locate papers/0000.00001v1.pdf 'Section II-B' 'Eq. (2)'\n",
    .options = TAKES(OPTION_FORMAT),
    .least_operands = 2,
    .run = run_locate,
};
