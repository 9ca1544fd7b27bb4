#include "scores.h"

#include "scale.h"
#include "topic.h"

#include <math.h>
#include <string.h>

constexpr double HIGHEST_SCORE = 10;
constexpr size_t SHORT_VALUE = 60;
constexpr int NAME_WORDS = 10;

typedef struct {
    TextRange name;
    TextRange value;
    Wording wording;
    Topic topic;
    size_t end;         /* of its last line */
    bool keeps_heading; /* as prose may follow under it */
} TextField;

static char *text_of(ReportText text, TextRange range)
{
    return text_line(text.bytes + range.start, (gssize)range_length(range));
}

/* "3", "3/5", "3 good" or "3: Any words", but not "3 of the plots are blank." */
static bool is_score(ReportText text, TextRange value)
{
    const char *start = text.bytes + value.start;
    if (!range_length(value) || !(fabs(scale_number(start)) <= HIGHEST_SCORE))
        return false;
    const char *after = start + strcspn(start, "0123456789");
    after += strspn(after, "0123456789.*");
    const bool had_stop = after[-1] == '.';
    after += strspn(after, " \t");
    const size_t left = value.end - MIN((size_t)(after - text.bytes), value.end);
    return !left || strchr(":=(/-", *after) ||
           ((had_stop || (left <= SHORT_VALUE / 2 && g_ascii_isalpha(*after))) &&
            line_ending(text, value) != '.' && line_ending(text, value) != '?');
}

static bool is_yes_or_no(ReportText text, TextRange value)
{
    const TextRange word = line_trim(text, value, ". *");
    return range_length(word) <= 3 &&
           (line_starts_with(text, word, "yes") || line_starts_with(text, word, "no") ||
            line_starts_with(text, word, "n/a"));
}

/* "Line 20" and "Table 2" name places; "Clarity (1-5)" is a field. */
static bool read_name(ReportText text, TextField *field)
{
    const char *name = text.bytes + field->name.start;
    field->wording = topic_wording(name, range_length(field->name));
    field->topic = topic_of_line(field->wording);
    const size_t digit = strcspn(name, "0123456789\n");
    return field->wording.words > 0 && field->wording.words <= NAME_WORDS &&
           (digit >= range_length(field->name) || memchr(name, '(', digit)) &&
           field->topic != TOPIC_MAJOR && field->topic != TOPIC_MINOR &&
           field->topic != TOPIC_SUMMARY && field->topic != TOPIC_STRENGTHS &&
           field->topic != TOPIC_LABEL;
}

static bool is_judgement(ReportText text, const TextField *field)
{
    if (!range_length(field->value) ||
        (field->topic != TOPIC_RATING && field->topic != TOPIC_CONFIDENCE))
        return false;
    const char *start = text.bytes + field->value.start;
    const bool is_graded = !isnan(scale_number(start)) ||
                           (g_ascii_isupper(*start) && start[1] && strchr(".:\r\n", start[1]));
    g_autofree char *words =
        range_length(field->value) <= 2 * SHORT_VALUE ? text_of(text, field->value) : nullptr;
    return is_graded ||
           (words &&
            ((strlen(words) <= SHORT_VALUE / 2 && line_ending(text, field->value) != '.') ||
             (field->wording.senses & SENSE_RATING && scale_verdict_of_words(words))));
}

static ReportLine next_with_text(ReportText text, size_t start)
{
    ReportLine line = line_at(text, start);
    while (line.start < text.length && (line_is_blank(&line) || line_is_rule(text, &line)))
        line = line_at(text, line.next);
    return line;
}

/* A long label may have been broken into lines. */
static void take_rest(ReportText text, const ReportLine *first, TextField *field)
{
    field->end = first->next;
    for (ReportLine last = *first, line = line_at(text, field->end);
         !line_is_blank(&line) && !line_is_rule(text, &line);
         last = line, line = line_at(text, field->end)) {
        TextRange name = {};
        TextRange value = {};
        if (last.words.end - last.start < SHORT_VALUE ||
            !isfinite(scale_number(text.bytes + field->value.start)) ||
            (!g_ascii_islower(text.bytes[line.words.start]) &&
             (line_split_label(text, line.words, &name, &value) ||
              range_length(line_marker(text, line.words).range))))
            return;
        field->value.end = line.words.end;
        field->end = line.next;
    }
}

/* Where `is_among_fields`, no prose has come since the start or the last field. */
static bool read_inline(ReportText text, const ReportLine *line, bool is_among_fields,
                        TextField *field)
{
    const ListMarker marker = line_marker(text, line->words);
    TextRange words = {marker.number ? line->words.start : marker.range.end, line->words.end};
    words = line_trim(text, words, "# ");
    if (!line_split_label(text, words, &field->name, &field->value) || !range_length(field->value))
        return false;
    /* Only a form writes "Is it sound?: Yes". */
    field->end = line->next;
    if (text.bytes[field->name.end - 1] == '?' && range_length(field->value) <= SHORT_VALUE)
        return true;
    if (!read_name(text, field))
        return false;
    field->value = line_trim(text, field->value, "* ");
    const char ending = line_ending(text, field->value);
    const ReportLine below = line_at(text, line->next);
    const bool is_particular =
        is_among_fields && field->topic != TOPIC_MIXED && field->wording.words <= NAME_WORDS / 2 &&
        !(field->wording.senses & SENSE_PAPER_PART) &&
        range_length(field->value) <= (text.bytes[words.start] == '*' ? 4 : 2) * SHORT_VALUE &&
        !strchr(".?:,", ending) &&
        (line_is_blank(&below) || !g_ascii_islower(text.bytes[below.words.start]));
    if (!is_score(text, field->value) && !is_judgement(text, field) &&
        !is_yes_or_no(text, field->value) && !is_particular)
        return false;
    take_rest(text, line, field);
    return true;
}

/* EasyChair puts this between a field's score and its prose. */
static bool is_text_label(ReportText text, const ReportLine *line)
{
    const TextRange word = line_trim(text, line->words, "-: ");
    return range_length(word) == strlen("TEXT") &&
           g_str_has_prefix(text.bytes + word.start, "TEXT");
}

static bool names_verdict(ReportText text, TextRange words)
{
    g_autofree char *phrase = text_of(text, words);
    return range_length(words) <= SHORT_VALUE / 2 && !isfinite(scale_number(phrase)) &&
           scale_verdict_of_words(phrase);
}

static bool read_headed(ReportText text, const ReportLine *line, TextField *field)
{
    field->name = line->words;
    const ReportLine under = line_at(text, line->next);
    const bool is_heading = line_undress(text, &field->name) || line_is_rule(text, &under) ||
                            line_ending(text, line->words) == ':';
    field->name = line_trim(text, field->name, ": ");
    if (is_heading && text.bytes[line->words.start] == '#')
        field->name.start = line_marker(text, field->name).range.end;
    if (range_length(field->name) > TOPIC_LENGTH_LIMIT || !read_name(text, field) ||
        field->topic == TOPIC_MIXED || (!is_heading && !field->topic))
        return false;
    const ReportLine below = next_with_text(text, line->next);
    field->value = line_trim(text, below.words, "* ");
    TextRange label = {};
    TextRange value = {};
    const bool has_label = line_split_label(text, below.words, &label, &value) &&
                           !isfinite(scale_number(text.bytes + label.start));
    if (has_label && field->topic == TOPIC_RATING && range_length(value) &&
        names_verdict(text, label)) {
        field->value = label;
        field->end = value.start;
        return field->keeps_heading = true;
    }
    if (has_label && (g_str_has_prefix(text.bytes + label.start, "SCORE") ||
                      g_str_has_prefix(text.bytes + label.start, "SELECTION")))
        field->value = value;
    else if (has_label || !(is_score(text, field->value) || is_judgement(text, field) ||
                            is_yes_or_no(text, field->value)))
        return false;
    take_rest(text, &below, field);
    const ReportLine after = next_with_text(text, field->end);
    field->keeps_heading = field->topic == TOPIC_RATING || is_text_label(text, &after);
    const ListMarker marker = line_marker(text, below.words);
    return !marker.number || line_marker(text, after.words).style != marker.style;
}

static bool add_field(ReportText text, const TextField *field, json_object *fields)
{
    g_autofree char *name = text_of(text, field->name);
    g_autofree char *value = text_of(text, field->value);
    return !json_member(fields, name) &&
           json_object_object_add(fields, name, json_object_new_string(value)) == 0;
}

void scores_extract(ReportText text, json_object *fields, GString *rest)
{
    bool is_among_fields = true;
    for (ReportLine line = line_at(text, 0); line.start < text.length;) {
        TextField field = {};
        const bool has_text = !line_is_blank(&line) && !line_is_rule(text, &line);
        const bool is_field = has_text &&
                              (read_inline(text, &line, is_among_fields, &field) ||
                               read_headed(text, &line, &field)) &&
                              add_field(text, &field, fields);
        if (field.keeps_heading && is_field)
            g_string_append_printf(rest, "\n--- %.*s ---\n", (int)range_length(field.name),
                                   text.bytes + field.name.start);
        else if (is_field || is_text_label(text, &line))
            g_string_append_c(rest, '\n');
        else
            g_string_append_len(rest, text.bytes + line.start, (gssize)(line.next - line.start));
        is_among_fields = is_field || (is_among_fields && !has_text);
        line = line_at(text, is_field ? field.end : line.next);
    }
}
