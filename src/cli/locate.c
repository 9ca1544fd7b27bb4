#include "anchor_row.h"

#include "refdesk/base/json.h"
#include "refdesk/cli/commands.h"
#include "refdesk/cli/output.h"
#include "refdesk/desk/papers.h"
#include "refdesk/paper/match/targets.h"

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
    const guint end = paper_place_end(paper, place, spot);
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

static void open_item(GString *list, const Target *target)
{
    g_string_append(list, list->len ? ",{" : "{");
    append_member(list, "how", target_how_name(target->how));
}

/* A heading comes with the paragraph under it, and words with each block that they touch. */
static char *surrounding_text(const Paper *paper, const PaperSpot *spot)
{
    g_autofree char *first = paper_whole_text(paper, spot->block);
    GString *text = g_string_new(first);
    const PaperFloat *whole = paper_float_at(paper, spot->block);
    const bool is_heading = paper_block(paper, spot->block)->kind == PAPER_HEADING;
    const guint end = MIN(spot->block + 1 + MAX(spot->more_blocks, is_heading), paper->blocks->len);
    for (guint i = whole ? whole->end : spot->block + 1; i < end; i++)
        g_string_append_printf(text, "\n%s", paper_block(paper, i)->text);
    return g_string_free(text, FALSE);
}

static void append_target(GString *list, const Paper *paper, const Target *target)
{
    g_autofree char *text = surrounding_text(paper, &target->spot);
    open_item(list, target);
    g_string_append_printf(list, ",\"page\":%d,", target->spot.page);
    append_member(list, "text", text);
    g_string_append(list, target->finding == FINDING_REWORDED ? ",\"reworded\":true}" : "}");
}

static void append_absent(GString *list, const char *comment, const Target *target)
{
    g_autofree char *words = target_wording(comment, target);
    open_item(list, target);
    append_member(g_string_append_c(list, ','), "text", words);
    if (target->finding != FINDING_UNFOUND)
        append_member(g_string_append_c(list, ','), "why", finding_words(target->finding));
    g_string_append_c(list, '}');
}

static void print_targets(const Concordance *concordance, const char *comment)
{
    g_autoptr(GArray) targets = targets_of_text(comment, concordance);
    g_autoptr(GArray) ranked = targets_ranked(targets, 0);
    g_autoptr(GString) found = g_string_new(nullptr);
    g_autoptr(GString) missing = g_string_new(nullptr);
    g_autoptr(GString) unchecked = g_string_new(nullptr);
    for (guint i = 0; i < ranked->len; i++) {
        const Target *target = &g_array_index(targets, Target, g_array_index(ranked, int, i));
        if (target->spot.found)
            append_target(found, concordance_paper(concordance), target);
    }
    for (guint i = 0; i < targets->len; i++) {
        const Target *target = &g_array_index(targets, Target, i);
        if (!target->spot.found && finding_words(target->finding))
            append_absent(target->finding == FINDING_UNFOUND ? missing : unchecked, comment,
                          target);
    }
    g_autoptr(GString) out = g_string_new(nullptr);
    g_string_printf(out, "{\"targets\":[%s],\"missing\":[%s]", found->str, missing->str);
    if (unchecked->len)
        g_string_append_printf(out, ",\"unchecked\":[%s]", unchecked->str);
    g_string_append(out, "}\n");
    output_text(out->str, out->len);
}

static Status print_comments(const Paper *paper)
{
    g_autoptr(Concordance) concordance = concordance_new(paper, 0);
    char *line = nullptr;
    size_t room = 0;
    for (ssize_t length; (length = getline(&line, &room, stdin)) >= 0;) {
        g_autofree char *comment = text_line(line, length);
        print_targets(concordance, comment);
        /* A script may wait for each answer. */
        if (fflush(stdout) != 0)
            break;
    }
    free(line);
    return STATUS_DONE;
}

static Status run_locate(const Invocation *invocation)
{
    const char *format = invocation_value(invocation, OPTION_FORMAT);
    const bool as_json = g_strcmp0(format, "jsonl") == 0;
    if (format && !as_json && !g_str_equal(format, "tsv")) {
        output_message("locate prints tsv or jsonl, not \"%s\"", format);
        return STATUS_USAGE;
    }
    const bool reads_comments = invocation_value(invocation, OPTION_COMMENTS) != nullptr;
    if (reads_comments == (invocation->operands[1] != nullptr)) {
        output_message("locate takes a paper, and either locators or --comments");
        return STATUS_USAGE;
    }
    g_autoptr(GError) error = nullptr;
    g_autoptr(Paper) paper = desk_read_paper(invocation->operands[0], &error);
    if (!paper)
        return output_error(error);
    return reads_comments ? print_comments(paper)
                          : print_places(paper, invocation->operands + 1, as_json);
}

static const char *const formats[] = {"tsv", "jsonl", nullptr};

const Command command_locate = {
    .name = "locate",
    .operands = "PAPER LOCATOR...",
    .summary = "Find places in a paper file",
    .examples =
        "refdesk locate papers/0000.00001v1.pdf 'Section II-B' 'Eq. (2)'\n"
        "echo 'Is the decay justified?' | refdesk locate --comments papers/0000.00001v1.pdf\n",
    .choices = formats,
    .options = TAKES(OPTION_FORMAT) | TAKES(OPTION_COMMENTS),
    .least_operands = 1,
    .run = run_locate,
};
