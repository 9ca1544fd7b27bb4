#include "refdesk/desk/verify.h"
#include "refdesk/base/json.h"
#include "refdesk/cli/commands.h"
#include "refdesk/cli/load.h"
#include "refdesk/cli/output.h"
#include "refdesk/export/plain.h"
#include "refdesk/page/targets.h"

#include <string.h>

constexpr int PROGRESS_MILLISECONDS = 200;

typedef struct {
    const char *paper;
    const char *review;
    const char *reviewer;
    const Audit *audit;
} VerifyReport;

static const Lack *lack_at(const Audit *audit, guint position)
{
    return &g_array_index(audit->lacks, Lack, position);
}

static void append_page(GString *out, const VerifyReport *report)
{
    if (report->audit->lacks->len == 0)
        return;
    g_autoptr(Page) page = page_new();
    page_block(page, BLOCK_TEXT, false);
    page_addf(page, STYLE_PLAIN, "%s%s%s", report->paper, *report->reviewer ? "  " : "",
              report->reviewer);
    for (guint i = 0; i < report->audit->lacks->len; i++) {
        const Lack *lack = lack_at(report->audit, i);
        Block *block = page_block(page, BLOCK_TEXT, false);
        block->indent = block->hang = 2;
        g_autoptr(GString) name = g_string_new(lack->how == HOW_QUOTE ? "“" : "");
        maths_append_prose(name, lack->words, strlen(lack->words));
        g_string_append(name, lack->how == HOW_QUOTE ? "”" : "");
        page_add_finding(page, lack->finding, name->str);
        page_addf(page, STYLE_LABEL, " (%s)", lack->passage);
    }
    plain_append_page(out, page, output_columns(), nullptr);
}

/* What is not counted is no row, so that rows can be counted. */
static void append_rows(GString *out, const VerifyReport *report)
{
    guint doubts[FINDING_OTHER_VERSION + 1] = {};
    for (guint i = 0; i < report->audit->lacks->len; i++) {
        const Lack *lack = lack_at(report->audit, i);
        if (lack->finding == FINDING_UNFOUND)
            g_string_append_printf(out, "%s\t%s\t%s\t%s\t%s\n", report->paper, report->review,
                                   target_how_name(lack->how), lack->words, lack->passage);
        else
            doubts[lack->finding]++;
    }
    for (Finding finding = 0; finding <= FINDING_OTHER_VERSION; finding++) {
        if (doubts[finding])
            output_message("%s: %u not counted: %s", report->paper, doubts[finding],
                           finding_words(finding));
    }
}

static void append_object(GString *out, const VerifyReport *report)
{
    const Audit *audit = report->audit;
    g_autoptr(json_object) object = json_object_new_object();
    json_object *lists[] = {json_object_new_array(), json_object_new_array()};
    for (guint i = 0; i < audit->lacks->len; i++) {
        const Lack *lack = lack_at(audit, i);
        json_object *item = json_object_new_object();
        json_object_object_add(item, "how", json_object_new_string(target_how_name(lack->how)));
        json_object_object_add(item, "text", json_object_new_string(lack->words));
        json_object_object_add(item, "in", json_object_new_string(lack->passage));
        if (lack->finding != FINDING_UNFOUND)
            json_object_object_add(item, "why",
                                   json_object_new_string(finding_words(lack->finding)));
        json_object_array_add(lists[lack->finding != FINDING_UNFOUND], item);
    }
    json_object_object_add(object, "paper", json_object_new_string(report->paper));
    json_object_object_add(object, "id", json_object_new_string(report->review));
    json_object_object_add(object, "found", json_object_new_int64(audit->found));
    json_object_object_add(object, "missing", lists[0]);
    json_object_object_add(object, "unchecked", lists[1]);
    json_append(out, object);
    g_string_append_c(out, '\n');
}

static char *field_of(Desk *desk, Row row, Field field)
{
    GString *text = g_string_new(nullptr);
    desk_append_field(desk, row, field, text);
    return g_string_free(text, FALSE);
}

static void print_all(Load *load, void (*append)(GString *, const VerifyReport *))
{
    const size_t count = selection_count(load->selection);
    size_t checked = 0;
    size_t lacking = 0;
    for (size_t i = 0; i < count; i++) {
        const Row row = selection_rows(load->selection)[i];
        const Audit *audit = desk_audit(load->desk, row);
        if (!audit)
            continue;
        if (audit->failure) {
            output_message("%s", audit->failure);
            load->status = STATUS_FAILED;
            continue;
        }
        g_autofree char *paper = field_of(load->desk, row, FIELD_PAPER);
        g_autofree char *review = field_of(load->desk, row, FIELD_ID);
        g_autofree char *reviewer = field_of(load->desk, row, FIELD_REVIEWER);
        g_autoptr(GString) out = g_string_new(nullptr);
        append(out, &(VerifyReport){*paper ? paper : review, review, reviewer, audit});
        output_text(out->str, out->len);
        checked++;
        lacking += audit->unfound > 0;
    }
    if (append == append_page)
        printf("%zu review%s checked; %zu cite%s or quote%s what the paper lacks\n", checked,
               text_plural(checked), lacking, lacking == 1 ? "s" : "", lacking == 1 ? "s" : "");
    if (checked < count)
        output_message(
            "%zu of %zu reviews have no readable paper at hand; see fetch, --papers and --paper",
            count - checked, count);
}

static Status run(const Invocation *invocation)
{
    const char *format = invocation_value(invocation, OPTION_FORMAT);
    const bool as_json = g_strcmp0(format, "jsonl") == 0;
    if (format && !as_json && !g_str_equal(format, "tsv")) {
        output_message("verify prints tsv or jsonl, not \"%s\"", format);
        return STATUS_USAGE;
    }
    g_auto(Load) load = {};
    if (!load_open(&load, invocation, 0))
        return load.status;
    desk_verify(load.desk, selection_rows(load.selection), selection_count(load.selection));
    for (size_t left; (left = desk_verify_advance(load.desk, PROGRESS_MILLISECONDS)) > 0;) {
        g_autofree char *progress = g_strdup_printf("Checking against the papers: %zu to go", left);
        output_progress(progress);
    }
    output_progress(nullptr);
    const bool as_page = !format && output_is_terminal();
    print_all(&load, as_json ? append_object : as_page ? append_page : append_rows);
    return load_finish(&load);
}

static const char *const formats[] = {"tsv", "jsonl", nullptr};

const Command command_verify = {
    .name = "verify",
    .operands = "[PATH...]",
    .summary = "Print what each review cites or quotes that its paper lacks",
    .examples = "refdesk verify --demo\n"
                "refdesk verify -q verdict:reject --format jsonl reviews/\n",
    .choices = formats,
    .options = TAKES(OPTION_QUERY) | TAKES(OPTION_SORT) | TAKES(OPTION_FORMAT),
    .run = run,
};
