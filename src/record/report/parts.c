#include "parts.h"

#include "refdesk/record/record.h"
#include "topic.h"

#include <string.h>

constexpr int LEAST_TITLE_WORDS = 3;

static void clear_part(void *data)
{
    ReportPart *part = data;
    g_string_free(part->text, TRUE);
    g_string_free(part->confidential, TRUE);
    g_string_free(part->questions, TRUE);
}

static void clear_paper(void *data)
{
    g_free(((ReportedPaper *)data)->title);
}

void report_clear(Report *report)
{
    g_array_unref(report->parts);
    g_array_unref(report->papers);
}

bool part_is_empty(const ReportPart *part)
{
    return strspn(part->text->str, " \n-=_*") == part->text->len && !part->confidential->len;
}

static bool is_line(ReportText text, const ReportLine *line, const char *words)
{
    return range_length(line->words) == strlen(words) && line_starts_with(text, line->words, words);
}

/* Some journals list every reviewer under each of their questions, so a name may come again. */
static guint find_part(const Report *report, const Opening *opening)
{
    const guint paper = report->papers->len - 1;
    for (guint i = 0; i < report->parts->len; i++) {
        const ReportPart *part = part_at(report, i);
        const bool is_same = strcmp(part->opening.name, opening->name) == 0;
        if (part->paper != paper || part->opening.kind != opening->kind)
            continue;
        if (opening->kind == OPENS_LETTER ||
            (i == report->current && report->in_head && (is_same || part_is_empty(part))) ||
            (opening->kind == OPENS_REVIEW && is_same && *opening->name &&
             (!opening->set_off || opening->confidential || !part->text->len)))
            return i;
    }
    return report->parts->len;
}

/* Writes "rating 6, confidence: 4" as a line for each field. */
static void append_scores(GString *out, ReportText text, TextRange scores)
{
    while (scores.start < scores.end) {
        const char *start = text.bytes + scores.start;
        const size_t length = MIN(strcspn(start, ",;|"), range_length(scores));
        const size_t name = MIN(strcspn(start, ":=0123456789"), length);
        const TextRange value =
            line_trim(text, (TextRange){scores.start + name, scores.start + length}, ":= ");
        g_string_append_printf(out, "%.*s: %.*s\n", (int)name, start, (int)range_length(value),
                               text.bytes + value.start);
        scores.start += length + 1;
    }
}

static void open_part(Report *report, const Opening *opening)
{
    report->current = find_part(report, opening);
    if (report->current == report->parts->len) {
        const ReportPart part = {*opening,
                                 g_string_new(nullptr),
                                 g_string_new(nullptr),
                                 g_string_new(nullptr),
                                 report->papers->len - 1,
                                 0};
        g_array_append_val(report->parts, part);
    }
    ReportPart *part = part_at(report, report->current);
    if (*opening->name)
        g_strlcpy(part->opening.name, opening->name, sizeof part->opening.name);
    report->for_editor |= report->awaits_remarks &&
                          part_at(report, 0)->opening.kind == OPENS_LETTER && !opening->set_off &&
                          report->out == part_at(report, 0)->text;
    report->out = opening->confidential || report->for_editor ? part->confidential : part->text;
    report->in_head = true;
    report->form = (QuestionForm){};
    if (report->out->len)
        g_string_append_c(report->out, '\n');
    append_scores(report->out, report->text, opening->scores);
}

static void set_title(Report *report, TextRange words)
{
    g_autofree char *title = text_line(report->text.bytes + words.start,
                                       (gssize)MIN(range_length(words), LONGEST_TITLE));
    const char *known = paper_at(report, report->papers->len - 1)->title;
    if (!*title || (known && (g_str_has_prefix(known, title) || g_str_has_prefix(title, known))))
        return;
    if (known) {
        g_array_set_size(report->papers, report->papers->len + 1);
        if (report->in_head)
            part_at(report, report->current)->paper = report->papers->len - 1;
        else
            open_part(report, &(Opening){});
    }
    paper_at(report, report->papers->len - 1)->title = g_steal_pointer(&title);
}

/* "Paper #12 Its title", "Title: Its title", what a subject quotes, or a document's first heading.
 */
static bool take_title(Report *report, const ReportLine *line)
{
    const ReportText text = report->text;
    const ReportPart *part = part_at(report, report->current);
    TextRange words = line->words;
    TextRange name = {};
    const bool is_first = report->parts->len == 1 && !paper_at(report, 0)->title;
    if (line_starts_with(text, words, "Paper #") &&
        g_ascii_isdigit(text.bytes[words.start + strlen("Paper #")])) {
        words.start += strlen("Paper #");
        words.start += strspn(text.bytes + words.start, "0123456789");
        words = line_trim(text, words, ":- ");
        if (g_ascii_islower(text.bytes[words.start]) || line_ending(text, words) == '.')
            return false;
    } else if (is_first && line_starts_with(text, words, "Subject:")) {
        const char *start = text.bytes + words.start;
        const char *open = memchr(start, '"', range_length(words));
        const char *close = memrchr(start, '"', range_length(words));
        if (open && memchr(open, ' ', (size_t)(close - open)))
            set_title(report,
                      (TextRange){(size_t)(open + 1 - text.bytes), (size_t)(close - text.bytes)});
        return false;
    } else if (is_first && is_line(text, line, "Paper Title")) {
        /* The title's own line follows, and stays. */
        set_title(report, line_at(text, line->next).words);
        return false;
    } else if (line_split_label(text, line->words, &name, &words) &&
               range_length(name) >= strlen("title") &&
               range_length(name) <= strlen("manuscript title") &&
               line_starts_with(text, (TextRange){name.end - strlen("title"), name.end}, "title")) {
        const bool is_form = g_str_has_prefix(text.bytes + name.start, "TITLE") && report->in_head;
        if (!is_form && !(is_first && line_ending(text, words) != '.'))
            return false;
    } else {
        words = line->words;
        if (!is_first || !part_is_empty(part) || line_undress(text, &words) != DRESS_HASHES)
            return false;
        const Wording wording = topic_wording(text.bytes + words.start, range_length(words));
        report->is_other |= (wording.senses & SENSE_RESPONSE) != 0;
        if (wording.words < LEAST_TITLE_WORDS || wording.unknown < 2 ||
            wording.senses & (SENSE_REVIEW | SENSE_REVIEWER))
            return false;
    }
    set_title(report, line_trim(text, words, "\"* "));
    return range_length(words) > 0;
}

/* OpenReview's page tells who may read a note on the line that has its dates. */
static bool take_byline(Report *report, const ReportLine *line)
{
    g_autofree char *byline = report->in_head ? g_strndup(report->text.bytes + line->words.start,
                                                          range_length(line->words))
                                              : nullptr;
    if (!byline || !(strstr(byline, "(modified:") || g_str_has_suffix(byline, "Revisions") ||
                     (strstr(byline, "Chairs") && strstr(byline, ", ")) ||
                     g_str_has_prefix(byline, "Everyone")))
        return false;
    if (strstr(byline, "Chairs") && !strstr(byline, "Authors") && !strstr(byline, "Everyone"))
        report->out = part_at(report, report->current)->confidential;
    if (*byline != '*')
        g_string_append_printf(report->out, "**Posted:** %s\n", byline);
    return *byline != '*';
}

/* What a system prints around the reviewers' words. */
static bool take_furniture(Report *report, const ReportLine *line)
{
    const ReportText text = report->text;
    ReportPart *part = part_at(report, report->current);
    TextRange name = {};
    if (report->in_head && is_line(text, line, "Questions") && part_is_empty(part))
        return report->form.is_numbered = true;
    if (question_read(text, line, &report->form, &name)) {
        const Wording whole = topic_wording(text.bytes + line->words.start,
                                            MIN(range_length(line->words), TOPIC_LENGTH_LIMIT));
        const bool is_secret = part->opening.confidential || report->for_editor ||
                               whole.senses & SENSE_SECRET ||
                               topic_of_field(whole) == TOPIC_CONFIDENTIAL;
        report->out = is_secret ? part->confidential : part->text;
        report->in_head = false;
        if (!is_secret)
            g_string_append_printf(report->out, "\n--- %.*s ---\n", (int)range_length(name),
                                   text.bytes + name.start);
        g_string_append_len(is_secret ? report->out : part->questions,
                            text.bytes + line->words.start,
                            (gssize)(line->next - line->words.start));
        return true;
    }
    /* A mail's signature, or the journal's next question to all reviewers. */
    if (part->opening.kind == OPENS_REVIEW && report->out == part->text &&
        (is_line(text, line, "--") ||
         (is_line(text, line, "**********") && report->has_questions_to_all))) {
        open_part(report, &(Opening){});
        return true;
    }
    report->has_questions_to_all |= !report->current && is_line(text, line, "**********");
    return is_line(text, line, "Add:");
}

/* "[Confidential to the editor] ..." and "Note to the editor - ..." have no heading's shape. */
static bool starts_aside_to_editor(ReportText text, TextRange words)
{
    words.start = line_marker(text, words).range.end;
    words = line_trim(text, words, "[(|* ");
    const char *start = text.bytes + words.start;
    const size_t length = strcspn(start, ":]|(.-\n");
    const Wording wording = topic_wording(start, length);
    return length < range_length(words) && start[length] != ':' && g_ascii_isupper(*start) &&
           wording.words > 1 && !wording.unknown && topic_of_line(wording) == TOPIC_CONFIDENTIAL &&
           (start[length] != '.' ||
            (wording.senses & SENSE_SECRET && wording.senses & SENSE_TO_EDITOR));
}

static void take_line(Report *report, const ReportLine *line)
{
    const ReportText text = report->text;
    if (starts_aside_to_editor(text, line->words))
        g_string_append(report->out, "\nConfidential:\n");
    g_string_append_len(report->out, text.bytes + line->start, (gssize)(line->next - line->start));
    if (line_is_blank(line) || line_is_rule(text, line))
        return;
    const Wording wording =
        topic_wording(text.bytes + line->words.start, range_length(line->words));
    const Topic topic = topic_of_line(wording);
    TextRange name = {};
    TextRange value = {};
    report->in_head &= line_split_label(text, line->words, &name, &value) && range_length(value) &&
                       range_length(line->words) <= TOPIC_LENGTH_LIMIT;
    report->awaits_remarks = topic == TOPIC_CONFIDENTIAL && line_ending(text, line->words) != '.';
    report->is_other |=
        report->parts->len == 1 && wording.words == 1 && wording.senses & SENSE_PAPER_PART;
    if (topic == TOPIC_MIXED && wording.senses & SENSE_AUTHOR) {
        ReportPart *part = part_at(report, report->current);
        if (report->for_editor || part->opening.confidential) {
            g_string_truncate(report->out, report->out->len - (line->next - line->start));
            report->out = part->text;
        }
        report->for_editor = false;
    }
}

void parts_read(Report *report)
{
    const ReportText text = report->text;
    report->parts = g_array_new(FALSE, TRUE, sizeof(ReportPart));
    report->papers = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(ReportedPaper)), 1);
    g_array_set_clear_func(report->parts, clear_part);
    g_array_set_clear_func(report->papers, clear_paper);
    open_part(report, &(Opening){});
    ReportLine previous = {};
    for (ReportLine line = line_at(text, 0); line.start < text.length;
         previous = line, line = line_at(text, line.next)) {
        Opening opening = {};
        if (report->parts->len >= RECORD_ITEM_LIMIT ||
            !opening_read(text, &previous, &line, &opening)) {
            if (!take_byline(report, &line) && !take_furniture(report, &line) &&
                (report->parts->len >= RECORD_ITEM_LIMIT || !take_title(report, &line)))
                take_line(report, &line);
        } else if (range_length(opening.rest) &&
                   range_length(opening.rest) <= strlen("I Don't Know") && !opening.set_off &&
                   !report->for_editor && !opening.confidential &&
                   report->out == part_at(report, 0)->text && !report->awaits_remarks) {
            /* An answer to one of the journal's own questions. */
            take_line(report, &line);
        } else {
            open_part(report, &opening);
            if (range_length(opening.rest))
                take_line(report, &(ReportLine){.start = opening.rest.start,
                                                .words = opening.rest,
                                                .next = line.next});
        }
    }
}
