#include "opening.h"

#include "topic.h"

#include <string.h>

constexpr int MOST_UNKNOWN_WORDS = 4;
constexpr size_t PSEUDONYM_LENGTH = 4;

/* What the words of a line say. */
typedef struct {
    uint32_t senses;
    int words;
    int unknown;
    TextRange identifier; /* "2", "12A", "abCD", "second" */
    TextRange role;       /* the words up to the last "reviewer" */
    bool is_counted;      /* as "second referee" is */
    bool ends_with_role;
    bool is_official;
    bool has_by;
} Naming;

static bool is_word(ReportText text, TextRange word, const char *wanted)
{
    return range_length(word) == strlen(wanted) && line_starts_with(text, word, wanted);
}

static bool is_identifier(ReportText text, TextRange word, uint32_t senses, uint32_t before)
{
    const char *start = text.bytes + word.start;
    const size_t length = range_length(word);
    if (!(before & (SENSE_REVIEWER | SENSE_REVIEW)))
        return false;
    return g_ascii_isdigit(*start) || senses & SENSE_ORDINAL || strspn(start, "IVX") >= length ||
           (length == 1 && g_ascii_isupper(*start) && *start != 'S') ||
           (length == 2 && g_ascii_isdigit(start[1])) ||
           (before & SENSE_REVIEWER && !senses &&
            (length == PSEUDONYM_LENGTH || strcspn(start, "0123456789") < length));
}

static Naming read_naming(ReportText text, TextRange words)
{
    Naming naming = {};
    uint32_t before = 0;
    TextRange ordinal = {};
    for (TextRange word = {words.start, words.start}; word.start < words.end;
         word.start = ++word.end) {
        while (word.end < words.end && g_ascii_isalnum(text.bytes[word.end]))
            word.end++;
        if (!range_length(word) || is_word(text, word, "no"))
            continue;
        const char *start = text.bytes + word.start;
        const bool has_digit = g_ascii_isdigit(*start) || g_ascii_isdigit(text.bytes[word.end - 1]);
        uint32_t senses = has_digit ? 0 : topic_senses(start, range_length(word));
        senses = is_word(text, word, "AnonReviewer") || line_starts_with(text, word, "Reviewby")
                     ? SENSE_REVIEWER
                     : senses;
        if (!naming.is_counted && is_identifier(text, word, senses, before)) {
            naming.identifier = word;
            senses = 0;
        } else if (has_digit && (line_starts_with(text, word, "Reviewer") ||
                                 line_starts_with(text, word, "AnonReviewer"))) {
            naming.identifier = (TextRange){word.start + strcspn(start, "0123456789"), word.end};
            senses = SENSE_REVIEWER;
        } else {
            naming.unknown += !senses && !has_digit;
            naming.ends_with_role &= (senses & SENSE_COMMENT) != 0;
        }
        if (senses & (SENSE_REVIEWER | SENSE_REVIEW) && before & SENSE_ORDINAL) {
            naming.identifier = ordinal;
            naming.is_counted = true;
        }
        if (senses & SENSE_REVIEWER) {
            naming.role = (TextRange){words.start, word.end};
            naming.ends_with_role = true;
        }
        naming.is_official |= is_word(text, word, "official") || is_word(text, word, "public");
        naming.has_by |= is_word(text, word, "by") || is_word(text, word, "from");
        naming.senses |= senses;
        naming.words++;
        ordinal = word;
        before = senses;
    }
    return naming;
}

static void name_reviewer(char name[static OPENING_NAME_SIZE], ReportText text,
                          const Naming *naming)
{
    static const char *const ordinals[] = {"first",  "one",  "second", "two",  "third", "three",
                                           "fourth", "four", "fifth",  "five", "sixth", "six"};
    const TextRange words = range_length(naming->identifier) ? naming->identifier : naming->role;
    g_snprintf(name, OPENING_NAME_SIZE, "%s%.*s",
               range_length(naming->identifier) ? "Reviewer " : "", (int)range_length(words),
               text.bytes + words.start);
    for (size_t i = 0; i < G_N_ELEMENTS(ordinals); i++) {
        if (is_word(text, words, ordinals[i]))
            g_snprintf(name, OPENING_NAME_SIZE, "Reviewer %zu", i / 2 + 1);
    }
}

/* OPENS_LETTER where the words open nothing. */
static OpeningKind kind_of(const Naming *naming, const Opening *opening, bool is_whole_line)
{
    const uint32_t senses = naming->senses;
    const bool is_identified = range_length(naming->identifier) > 0;
    const uint32_t sections = SENSE_SUMMARY | SENSE_STRENGTH | SENSE_WEAKNESS | SENSE_MAJOR |
                              SENSE_MINOR | SENSE_QUESTION | SENSE_REMARKS | SENSE_CONFIDENCE |
                              SENSE_REFERENCE | SENSE_ACCEPT | SENSE_REJECT;
    const bool tolerates = is_whole_line && naming->unknown <= MOST_UNKNOWN_WORDS &&
                           (opening->set_off || (opening->stands_alone && senses & SENSE_REVIEWER));
    if (tolerates && opening->set_off && (naming->unknown || senses & SENSE_REMARKS) &&
        !is_identified && naming->ends_with_role && !(senses & (SENSE_TOWARDS | SENSE_RESPONSE)))
        return OPENS_REVIEW;
    if (senses & sections || (naming->unknown && !(tolerates && is_identified) &&
                              !(naming->unknown == 1 && naming->has_by && is_whole_line &&
                                senses & (SENSE_META | SENSE_EDITOR))))
        return OPENS_LETTER;
    if (senses & SENSE_RESPONSE)
        return is_whole_line && !(senses & SENSE_COMMENT) &&
                       (senses & SENSE_TOWARDS ? senses & SENSE_REVIEWER : senses & SENSE_AUTHOR)
                   ? OPENS_RESPONSE
                   : OPENS_LETTER;
    if (senses & SENSE_META && senses & (SENSE_REVIEW | SENSE_REVIEWER) &&
        !(senses & SENSE_TOWARDS && senses & SENSE_REVIEWER))
        return OPENS_META_REVIEW;
    if (senses & SENSE_COMMENT && !(senses & SENSE_REVIEW) && naming->has_by &&
        (naming->is_official ||
         (senses & SENSE_AUTHOR && !is_identified && !(senses & SENSE_EDITOR))))
        return OPENS_RESPONSE;
    if (is_identified && (!(senses & SENSE_RATING) || senses & (SENSE_COMMENT | SENSE_AUTHOR)))
        return OPENS_REVIEW;
    if (senses & SENSE_DECISION)
        return is_whole_line && naming->words > 1 && !(senses & SENSE_REVIEWER) ? OPENS_DECISION
                                                                                : OPENS_LETTER;
    if (senses & SENSE_EDITOR &&
        (senses & SENSE_COMMENT
             ? !(senses & SENSE_SECRET)
             : naming->words == 2 && is_whole_line && !(senses & (SENSE_RATING | SENSE_TOWARDS))))
        return OPENS_META_REVIEW;
    return naming->is_official && naming->words == 2 && senses & SENSE_REVIEW ? OPENS_REVIEW
                                                                              : OPENS_LETTER;
}

static bool open_with(ReportText text, TextRange words, bool is_whole_line, Opening *opening)
{
    if (range_length(words) > TOPIC_LENGTH_LIMIT)
        return false;
    const Naming naming = read_naming(text, words);
    const Wording wording = topic_wording(text.bytes + words.start, range_length(words));
    opening->kind = kind_of(&naming, opening, is_whole_line);
    opening->confidential = topic_of_field(wording) == TOPIC_CONFIDENTIAL;
    if (opening->kind == OPENS_META_REVIEW && wording.senses & SENSE_TO_EDITOR &&
        !(wording.senses & SENSE_META))
        return false;
    const bool names_reviewer =
        range_length(naming.identifier) ||
        ((naming.unknown || naming.senses & SENSE_REMARKS) && range_length(naming.role));
    if (opening->kind == OPENS_RESPONSE && names_reviewer && naming.senses & SENSE_TOWARDS)
        name_reviewer(opening->answers, text, &naming);
    else if (names_reviewer && opening->kind != OPENS_META_REVIEW)
        name_reviewer(opening->name, text, &naming);
    return opening->kind != OPENS_LETTER;
}

/* Takes scores in brackets off the end of the words. */
static TextRange split_scores(ReportText text, TextRange *words)
{
    const char *open = memchr(text.bytes + words->start, '(', range_length(*words));
    const size_t start = open ? (size_t)(open - text.bytes) + 1 : words->end;
    const TextRange inside = line_trim(text, (TextRange){start, words->end}, "): ");
    if (!open || !g_ascii_isalpha(text.bytes[start]) ||
        strcspn(open, "0123456789\n") >= words->end - start ||
        !(topic_wording(text.bytes + start, range_length(inside)).senses &
          (SENSE_RATING | SENSE_OVERALL)))
        return (TextRange){};
    *words = line_trim(text, (TextRange){words->start, start - 1}, " ");
    return inside;
}

/* "R2" also numbers comments, but then their text follows it. */
static bool open_by_initial(ReportText text, TextRange words, Opening *opening)
{
    const char *start = text.bytes + words.start;
    if (range_length(words) != 2 || *start != 'R' || !g_ascii_isdigit(start[1]))
        return false;
    opening->kind = OPENS_REVIEW;
    g_snprintf(opening->name, sizeof opening->name, "Reviewer %c", start[1]);
    return true;
}

bool opening_read(ReportText text, const ReportLine *previous, const ReportLine *line,
                  Opening *opening)
{
    TextRange words = line->words;
    if (line_is_blank(line) ||
        (g_ascii_islower(text.bytes[words.start]) &&
         !(line_is_blank(previous) && line_starts_with(text, words, "reviewer "))) ||
        text.bytes[words.start] == '>' || text.bytes[words.start] == '|')
        return false;
    const Dress dress = line_undress(text, &words);
    const ReportLine next = line_at(text, line->next);
    *opening = (Opening){.set_off = (dress && dress < DRESS_CAPITALS) ||
                                    line_is_rule(text, &next) || line_is_rule(text, previous)};
    const char ending = line_ending(text, line->words);
    Opening labelled = *opening;
    TextRange name = {};
    const bool is_labelled =
        line_split_label(text, dress ? words : line->words, &name, &labelled.rest) &&
        open_with(text, name, false, &labelled);
    opening->stands_alone = line_is_blank(previous) && line_is_blank(&next) && ending != '.' &&
                            ending != '?' && !(is_labelled && range_length(labelled.rest));
    TextRange naming = words;
    opening->scores = split_scores(text, &naming);
    if (open_by_initial(text, naming, opening))
        return true;
    /* A broken sentence may end on a line of its own with "Reviewer 2." */
    const bool may_stand_alone =
        opening->set_off || (ending != ',' && (ending != '.' || line_is_blank(previous)));
    if (!dress && range_length(line_marker(text, words).range) &&
        !line_starts_with(text, words, "Re"))
        return false;
    /* "Final decision: major revision" is a field, though it has only a heading's words. */
    if (may_stand_alone && open_with(text, naming, true, opening) &&
        !(opening->kind == OPENS_DECISION && range_length(labelled.rest)) &&
        !(opening->kind == OPENS_REVIEW && opening->confidential && ending == '.'))
        return true;
    *opening = labelled;
    return is_labelled;
}
