/* Writes a seeded corpus of review records as JSON Lines.
 * Usage: generate full|short COUNT SEED */
#include "prose.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A record's pattern is JSON with ' for " and these directives:
 *   <t300>       about 300 bytes of prose      <w>  a topic word      <p>  a place
 *   <n3000>      a number below 3000           <i>  the members that identify the record
 *   <|a|b|b>     one of the choices            <*2,5>...</>  from 2 to 5 items of an array */
#define COLUMNS                                                                                    \
    "{<i>,'paper_version':<|1|1|1|1|2|3>,"                                                         \
    "'verdict':'<|ACCEPT|ACCEPT|CONDITIONAL|CONDITIONAL|CONDITIONAL|CONDITIONAL|CONDITIONAL|"      \
    "REJECT|REJECT|UNVERDICTED>','confidence':'<|LOW|MODERATE|MODERATE|HIGH>',"                    \
    "'novelty_score':<|2|3|4|4|5|5|6|6|7|8>.0,'correctness_risk':'<|low|medium|medium|high>',"     \
    "'one_line_summary':'<t150>',"
#define RECOMMENDATION "'recommendation':'<|reject|major_revision|major_revision|minor_revision>'"
#define USAGE                                                                                      \
    "'model':'bench-model','tokens_in':<n9999>,'tokens_out':<n9999>,'duration_ms':<n60000>"

static const char short_pattern[] = COLUMNS
    "'lead':'<t100>','referee_report':{'major_comments':[{'comment':'<t100>',"
    "'section':'<p>'}]," RECOMMENDATION "},'pith_extraction':{'keywords':[<*2,3>'<w>'</>]}}";

static const char full_pattern[] = COLUMNS
    "'formal_verification':'none','parameter_count':<n6>,'lead':'<t320>',"
    "'discovery_kind':'<|extension|extension|new_method|new_application>',"
    "'skeptic_critique':{" USAGE ",'headline':'<t220>','rationale':'<t1200>',"
    "'concrete_test':'<t600>','verdict_should_be':'<|UNCHANGED|UNCHANGED|CONDITIONAL|REJECT>',"
    "'load_bearing_attack':'<t1400>','agreement_with_reader':'<|agree|agree|partial|disagree>'},"
    "'referee_report':{" USAGE ",'summary':'<t800>','significance':'<t950>',"
    "'major_comments':[<*2,6>{'comment':'<t680>','section':'<p><|||, Table 1|, Eq. (4)>'}</>],"
    "'minor_comments':[<*2,7>{'comment':'<t180>','section':'<p>'}</>]," RECOMMENDATION
    ",'confidential_remarks':'<t600>'},'author_rebuttal':null,"
    "'desk_editor':{" USAGE ",'letter':'<t2600>','headline':'<t180>','would_cite':<|true|false>,"
    "'reading_group':'<|yes|maybe|no>','serious_thinker':'yes','would_accept_peer_review':true},"
    "'rs_alignment':null,'lean_confirmation':null,"
    "'pith_extraction':{'msc':[],'pacs':[]," USAGE ",'headline':'<t170>',"
    "'keywords':[<*5,9>'<w><|| model| method| data>'</>],'falsifier':'<t430>','feed_emoji':'🧪',"
    "'pith_summary':'<t1000>','feed_headline':'<w> <w> <w> <w>','feed_subtitle':'<t110>',"
    "'key_machinery':'<t800>','core_discovery':'<t1000>','pith_inferences':[<*3,5>'<t230>'</>],"
    "'forward_implications':[<*3,5>'<t150>'</>],"
    "'supporting_citations':[<*4,8>{'why':'<t130>','marker':'[1<n10>]'}</>],"
    "'fun_headline_variants':[<*5,5>'<w> <w> <w> <w> <w> <w>'</>],"
    "'weakest_assumption_plain':'<t300>','fun_headline_variants_meta':{" USAGE ",'effort':'low',"
    "'cost_usd':0.000<n999>,'raw_usage':{'total_tokens':<n9999>,'prompt_tokens':<n999>,"
    "'prompt_tokens_details':{'cached_tokens':<n999>}},'temperature':1}},"
    "'created_at':'2026-0<|1|2|3|4|5|6|7|8|9>-1<n10>T1<n10>:2<n10>:3<n10>.250000+00:00',"
    "'model_set':{'reader':'bench-model'},'falsifier':'<t430>',"
    "'supporting_citations':[<*4,8>{'cited_title':'<w> <w> for <w> <w> <w>','cited_arxiv_id':null,"
    "'evidence_quote':'<t130>'}</>],'review_version':1}";

enum { MONTHS = 120, MOST_RECORDS = MONTHS * 99999 };

typedef struct {
    Prose *prose;
    GString *out;
    unsigned number;
} Writer;

static void append_identity(const Writer *writer)
{
    const unsigned month = writer->number % MONTHS;
    const unsigned first = prose_below(writer->prose, UINT32_MAX);
    const unsigned second = prose_below(writer->prose, UINT32_MAX);
    g_string_append_printf(writer->out,
                           "\"id\":\"%08x-%04x-4000-8000-%04x%08x\",\"arxiv_id\":\"%02u%02u.%05u\"",
                           first, second >> 16, second & 0xFFFF, writer->number, 16 + month / 12,
                           1 + month % 12, 1 + writer->number / MONTHS);
}

/* `choices` starts at a bar, and each choice follows one. */
static void append_choice(const Writer *writer, const char *choices, const char *end)
{
    unsigned count = 0;
    for (const char *at = choices; at < end; at++)
        count += *at == '|';
    for (unsigned skipped = prose_below(writer->prose, count); skipped > 0; skipped--)
        choices = strchr(choices + 1, '|');
    g_string_append_len(writer->out, choices + 1, (gssize)strcspn(choices + 1, "|>"));
}

static void append_pattern(const Writer *writer, const char *at, const char *end);

/* Returns the last byte of the directive that closes the item. */
static const char *append_items(const Writer *writer, const char *range)
{
    char *rest = nullptr;
    const unsigned fewest = (unsigned)strtoul(range, &rest, 10);
    const unsigned most = (unsigned)strtoul(rest + 1, &rest, 10);
    const char *item_end = strstr(rest, "</>");
    for (unsigned left = fewest + prose_below(writer->prose, most - fewest + 1); left > 0; left--) {
        append_pattern(writer, rest + 1, item_end);
        if (left > 1)
            g_string_append_c(writer->out, ',');
    }
    return item_end + 2;
}

/* Returns the directive's last byte. */
static const char *append_directive(const Writer *writer, const char *name)
{
    const char *end = strchr(name, '>');
    const unsigned size = (unsigned)strtoul(name + 1, nullptr, 10);
    switch (*name) {
    case 't':
        prose_append_text(writer->prose, writer->out, size);
        break;
    case 'w':
        prose_append_topic(writer->prose, writer->out);
        break;
    case 'p':
        prose_append_place(writer->prose, writer->out);
        break;
    case 'n':
        g_string_append_printf(writer->out, "%u", prose_below(writer->prose, size));
        break;
    case 'i':
        append_identity(writer);
        break;
    case '*':
        return append_items(writer, name + 1);
    default:
        append_choice(writer, name, end);
    }
    return end;
}

static void append_pattern(const Writer *writer, const char *at, const char *end)
{
    for (; at < end; at++) {
        if (*at == '<')
            at = append_directive(writer, at + 1);
        else
            g_string_append_c(writer->out, *at == '\'' ? '"' : *at);
    }
}

int main(int argc, char **argv)
{
    guint64 count = 0;
    guint64 seed = 0;
    if (argc != 4 || (strcmp(argv[1], "full") != 0 && strcmp(argv[1], "short") != 0) ||
        !g_ascii_string_to_unsigned(argv[2], 10, 0, MOST_RECORDS, &count, nullptr) ||
        !g_ascii_string_to_unsigned(argv[3], 10, 0, G_MAXUINT64, &seed, nullptr)) {
        fputs("usage: generate full|short COUNT SEED\n", stderr);
        return 2;
    }
    const char *pattern = strcmp(argv[1], "full") == 0 ? full_pattern : short_pattern;
    g_autoptr(Prose) prose = prose_new();
    g_autoptr(GString) out = g_string_new(nullptr);
    for (unsigned number = 0; number < count && !ferror(stdout); number++) {
        const Writer writer = {.prose = prose, .out = g_string_truncate(out, 0), .number = number};
        prose_start_record(prose, seed, number);
        append_pattern(&writer, pattern, pattern + strlen(pattern));
        puts(out->str);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("generate");
        return 1;
    }
    return 0;
}
