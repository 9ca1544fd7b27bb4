#include "question.h"

#include "topic.h"

#include <string.h>

/* Another reviewer's copy of a question is sought this far either way. */
constexpr size_t COPY_REACH = 16384;
constexpr int MOST_QUESTIONS = 100;
constexpr size_t LONGEST_NAME = 100;

static bool is_repeated(ReportText text, TextRange words)
{
    const char *sought = text.bytes + words.start;
    const size_t before = MIN(words.start, COPY_REACH);
    return memmem(sought - before, before, sought, range_length(words)) ||
           memmem(text.bytes + words.end, MIN(text.length - words.end, COPY_REACH), sought,
                  range_length(words));
}

static TextRange name_of(ReportText text, TextRange words)
{
    const char *start = text.bytes + words.start;
    const size_t length = strcspn(start, *start == '[' || *start == '{' ? "]}\n" : ":.?(\n");
    const size_t end = words.start + MIN(MIN(length, LONGEST_NAME), range_length(words));
    return line_trim(text, (TextRange){words.start, end}, "[{* ");
}

bool question_read(ReportText text, const ReportLine *line, QuestionForm *form, TextRange *name)
{
    TextRange words = line_trim(text, line->words, "> ");
    if (line_starts_with(text, words, "*** ") && text.bytes[words.end - 1] != '*' &&
        memchr(text.bytes + words.start, ':', range_length(words))) {
        *name = name_of(text, line_trim(text, words, "* "));
        return range_length(*name) > 0;
    }
    const ListMarker marker = form->is_numbered ? line_marker(text, words) : (ListMarker){};
    if (marker.number <= form->last_number || marker.letter || ++form->candidates > MOST_QUESTIONS)
        return false;
    words.start = marker.range.end;
    *name = name_of(text, words);
    const bool is_bracketed = text.bytes[words.start] == '[' || text.bytes[words.start] == '{';
    const Topic topic = topic_of_line(topic_wording(text.bytes + name->start, range_length(*name)));
    if (!range_length(*name) ||
        !(is_bracketed || topic || !form->last_number || is_repeated(text, line->words)))
        return false;
    form->last_number = marker.number;
    return true;
}
