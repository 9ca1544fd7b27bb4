#include "refdesk/cli/commands.h"
#include "refdesk/cli/load.h"
#include "refdesk/cli/output.h"
#include "refdesk/export/plain.h"
#include "refdesk/place/mention.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The different places that a typed locator names (Place), in its order. */
static GArray *places_named(const char *typed, gssize length)
{
    g_autofree char *text = text_line(typed, length);
    g_autoptr(GArray) refs = g_array_new(FALSE, FALSE, sizeof(PlaceRef));
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GArray *places = g_array_new(FALSE, FALSE, sizeof(Place));
    locator_scan(text, strlen(text), LOCATOR_LABEL, refs);
    for (guint i = 0; i < refs->len; i++) {
        Place *place = &g_array_index(refs, PlaceRef, i).place;
        if (g_hash_table_add(seen, place->key))
            g_array_append_val(places, *place);
    }
    return places;
}

static Status parse_lines(void)
{
    char *line = nullptr;
    size_t room = 0;
    for (ssize_t length; (length = getline(&line, &room, stdin)) >= 0;) {
        g_autoptr(GArray) places = places_named(line, length);
        for (guint i = 0; i < places->len; i++)
            printf("%s%s", i ? " " : "", g_array_index(places, Place, i).key);
        puts(places->len ? "" : "-");
    }
    free(line);
    return STATUS_DONE;
}

static bool is_wanted(const GArray *wanted, const Place *place)
{
    for (guint i = 0; wanted && i < wanted->len; i++) {
        if (place_equal(&g_array_index(wanted, Place, i), place))
            return true;
    }
    return !wanted;
}

static int compare_mentions(const void *a, const void *b)
{
    return place_compare(&((const Mention *)a)->place, &((const Mention *)b)->place);
}

static void print_mention(const Review *review, const Mention *mention)
{
    constexpr int PLACE_COLUMNS = 12;
    const Passage *passage = review_passage(review, mention->passage);
    const TextRange range = mention_sentence(review, mention);
    g_autofree char *sentence =
        text_line(passage->text + range.start, (gssize)(range.end - range.start));
    if (!output_is_terminal()) {
        printf("%s\t%s\t%s\n", mention->place.key, passage->path, sentence);
        return;
    }
    g_autoptr(Page) page = page_new();
    page_block(page, BLOCK_TEXT, false);
    page_add(page, STYLE_PLAIN, mention->place.key, -1);
    page_pad(page, PLACE_COLUMNS);
    page_add(page, STYLE_PLAIN, passage->path, -1);
    page_block(page, BLOCK_TEXT, false)->indent = PLACE_COLUMNS;
    page_add(page, STYLE_PLAIN, sentence, -1);
    g_autoptr(GString) text = g_string_new(nullptr);
    plain_append_page(text, page, output_columns(), nullptr);
    output_text(text->str, text->len);
}

static Status run(const Invocation *invocation)
{
    if (invocation_value(invocation, OPTION_PARSE))
        return parse_lines();
    const char *at = invocation_value(invocation, OPTION_AT);
    g_autoptr(GArray) wanted = at ? places_named(at, -1) : nullptr;
    if (invocation->operand_count == 0 || (wanted && wanted->len == 0)) {
        if (invocation->operand_count == 0)
            output_message(
                "usage: refdesk cites ID [--at LOCATOR] PATH..., or refdesk cites --parse");
        else
            output_message("\"%s\" names no place; try one such as \"Section 2.2\" or \"Eq. (4)\"",
                           at);
        return STATUS_USAGE;
    }
    g_auto(Load) load = {0};
    const Row row =
        load_open(&load, invocation, 1) ? load_find(&load, invocation->operands[0]) : ROW_NONE;
    g_autoptr(Review) review = row == ROW_NONE ? nullptr : load_review(&load, row);
    if (!review)
        return load.status;
    g_autoptr(GArray) mentions = mentions_find(review);
    g_array_sort(mentions, compare_mentions);
    for (guint i = 0; i < mentions->len; i++) {
        if (is_wanted(wanted, &g_array_index(mentions, Mention, i).place))
            print_mention(review, &g_array_index(mentions, Mention, i));
    }
    return load.status;
}

const Command command_cites = {
    .name = "cites",
    .operands = "ID PATH...",
    .summary = "print each mention of a place in a review",
    .examples = "refdesk cites 0000.00001 --demo\n"
                "refdesk cites 0000.00001 --at 'Table I' --demo\n"
                "echo 'Sec. II B and Eqs. (4)-(6)' | refdesk cites --parse\n",
    .options = TAKES(OPTION_AT) | TAKES(OPTION_PARSE),
    .run = run,
};
