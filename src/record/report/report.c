#include "report.h"

#include "mail.h"
#include "opening.h"
#include "prose.h"
#include "question.h"
#include "refdesk/base/hash.h"
#include "scores.h"

#include <inttypes.h>
#include <string.h>

/* A paper's key comes from its first reviews, up to the one that passes this many letters. */
constexpr size_t KEY_LETTERS = 300;
constexpr size_t LEAST_LETTERS = 20;
constexpr size_t LEAST_LETTERS_UNNAMED = 60;
constexpr size_t LONGEST_TITLE = 250;
constexpr int LEAST_TITLE_WORDS = 3;

typedef struct {
    Opening opening;
    GString *text;
    GString *confidential;
    GString *questions; /* the form's own words */
    guint paper;
    uint64_t id;
} ReportPart;

typedef struct {
    char *title; /* or nullptr */
    uint64_t key;
    size_t letters; /* that the key has taken in */
} ReportedPaper;

typedef struct {
    ReportText text;
    GArray *parts;
    GArray *papers;
    guint current;
    QuestionForm form;
    GString *out;              /* one of the current part's two texts */
    bool in_head;              /* the current part has had only fields so far */
    bool for_editor;           /* the reviewers that follow write to the editor alone */
    bool awaits_remarks;       /* the last line was a confidential heading */
    bool has_questions_to_all; /* in the letter, with rows of stars between them */
    bool is_other;             /* it shows signs of being a paper, a manual or an author's letter */
} Report;

static ReportPart *part_at(const Report *report, guint index)
{
    return &g_array_index(report->parts, ReportPart, index);
}

static ReportedPaper *paper_at(const Report *report, guint index)
{
    return &g_array_index(report->papers, ReportedPaper, index);
}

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

/* Takes the letters and digits into `hash`, and returns how many there are. */
static size_t digest(const char *text, size_t length, uint64_t *hash)
{
    g_autoptr(GString) letters = g_string_sized_new(length);
    for (size_t i = 0; i < length; i++) {
        if (g_ascii_isalnum(text[i]) || (guchar)text[i] > 0xE2)
            g_string_append_c(letters, text[i]);
        else if ((guchar)text[i] >= 0xCE && (guchar)text[i] < 0xE0)
            g_string_append_c(letters, text[i + 1]);
    }
    *hash = hash_bytes(letters->str, letters->len, *hash);
    return letters->len;
}

static bool is_line(ReportText text, const ReportLine *line, const char *words)
{
    return range_length(line->words) == strlen(words) && line_starts_with(text, line->words, words);
}

static bool is_empty(const ReportPart *part)
{
    return strspn(part->text->str, " \n-=_*") == part->text->len && !part->confidential->len;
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
            (i == report->current && report->in_head && (is_same || is_empty(part))) ||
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

/* "Paper #12 Its title", "Title: Its title", or a document's first heading. */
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
        if (!is_first || !is_empty(part) || line_undress(text, &words) != DRESS_HASHES)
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

/* As in: your manuscript entitled "Its title". */
static void find_quoted_title(Report *report, const ReportPart *letter)
{
    g_autoptr(GRegex) pattern = g_regex_new("(?:titled|manuscript|paper|submission|report "
                                            "on|review of)[^\"“.]{0,40}[\"“]([^\"”]{12,250})[\"”]",
                                            G_REGEX_CASELESS, 0, nullptr);
    g_autofree char *text =
        text_line(letter->text->str, (gssize)MIN(letter->text->len, 8 * LONGEST_TITLE));
    g_autoptr(GMatchInfo) match = nullptr;
    if (g_regex_match(pattern, text, 0, &match))
        paper_at(report, letter->paper)->title = g_match_info_fetch(match, 1);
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
    if (report->in_head && is_line(text, line, "Questions") && is_empty(part))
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

static void read_parts(Report *report)
{
    const ReportText text = report->text;
    open_part(report, &(Opening){});
    ReportLine previous = {};
    for (ReportLine line = line_at(text, 0); line.start < text.length;
         previous = line, line = line_at(text, line.next)) {
        Opening opening = {};
        if (report->parts->len >= REPORT_PART_LIMIT ||
            !opening_read(text, &previous, &line, &opening)) {
            if (!take_byline(report, &line) && !take_furniture(report, &line) &&
                (report->parts->len >= REPORT_PART_LIMIT || !take_title(report, &line)))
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

/* Moves each confidential section out of the part's text. */
static void withhold(ReportPart *part, Prose *prose)
{
    g_autoptr(GString) whole = g_steal_pointer(&part->text);
    part->text = g_string_sized_new(whole->len);
    prose_split(prose, whole->str, whole->len, TOPIC_NONE, false);
    size_t at = 0;
    for (guint i = 0; i < prose->parts->len; i++) {
        const ProsePart *section = &g_array_index(prose->parts, ProsePart, i);
        if (section->kind != PROSE_CONFIDENTIAL)
            continue;
        g_string_append_len(part->text, whole->str + at, (gssize)(section->whole.start - at));
        g_string_append(part->confidential, "\n\n");
        prose_append_body(part->confidential, prose, section);
        at = section->whole.end;
    }
    g_string_append_len(part->text, whole->str + at, (gssize)(whole->len - at));
}

/* A report by one reviewer speaks of a paper, under two of the headings that reviews have. */
static bool has_review_headings(ReportText text)
{
    unsigned topics = 0;
    int mixed = 0;
    for (ReportLine line = line_at(text, 0); line.start < text.length;
         line = line_at(text, line.next)) {
        TextRange name = line.words;
        TextRange value = {};
        if (!line_split_label(text, line.words, &name, &value))
            line_undress(text, &name);
        name.start = line_marker(text, name).range.end;
        const Wording wording = topic_wording(text.bytes + name.start, range_length(name));
        const bool is_common = wording.words == 1 &&
                               !(wording.senses & (SENSE_STRENGTH | SENSE_WEAKNESS | SENSE_RATING));
        if (is_common || !g_ascii_isupper(text.bytes[name.start]) || line_ending(text, name) == '.')
            continue;
        topics |= 1U << topic_of_line(wording);
        mixed += topic_of_line(wording) == TOPIC_MIXED && !range_length(value);
    }
    const unsigned telling = 1 << TOPIC_STRENGTHS | 1 << TOPIC_MAJOR | 1 << TOPIC_MINOR |
                             1 << TOPIC_RATING | 1 << TOPIC_CONFIDENTIAL;
    return __builtin_popcount(topics & telling) + MIN(mixed, 2) >= 2 &&
           g_regex_match_simple("paper|manuscript|the authors|submission|referee", text.bytes,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* Rather than data, code or a page of HTML. */
static bool is_prose(ReportText text)
{
    size_t wordy = 0;
    size_t spaces = 0;
    for (size_t i = 0; i < text.length; i++) {
        wordy += g_ascii_isalpha(text.bytes[i]) || (guchar)text.bytes[i] > 0x7F;
        spaces += text.bytes[i] == ' ' || (guchar)text.bytes[i] > 0xE2;
        if (text.bytes[i] == '{' && (i == 0 || text.bytes[i - 1] == '\n') &&
            text.bytes[i + 1 + strspn(text.bytes + i + 1, " \n")] == '"')
            return false;
    }
    const char *start = text.bytes + strspn(text.bytes, " \n");
    return 2 * wordy > text.length && 16 * spaces > wordy &&
           g_ascii_strncasecmp(start, "<!doctype", strlen("<!doctype")) &&
           g_ascii_strncasecmp(start, "<html", strlen("<html"));
}

static void add_text(json_object *object, const char *key, const char *text)
{
    if (text && text[strspn(text, " \n-=_*")])
        json_object_object_add(object, key, json_object_new_string(text + strspn(text, "\n")));
}

static void add_hash(json_object *object, const char *key, uint64_t hash)
{
    g_autofree char *text = g_strdup_printf("text-%012" PRIx64, hash >> 16);
    add_text(object, key, text);
}

/* The review that it names, else the one that it follows. */
static const ReportPart *find_answered(const Report *report, guint index)
{
    const ReportPart *response = part_at(report, index);
    const char *name =
        *response->opening.answers ? response->opening.answers : response->opening.name;
    const ReportPart *found = nullptr;
    for (guint i = 0; i < (*name ? report->parts->len : index); i++) {
        const ReportPart *part = part_at(report, i);
        if (part->opening.kind == OPENS_REVIEW && part->paper == response->paper &&
            (!*name || strcmp(part->opening.name, name) == 0))
            found = part;
    }
    return found;
}

static json_object *part_json(const Report *report, guint index)
{
    static const char *const kinds[] = {[OPENS_LETTER] = "letter",
                                        [OPENS_REVIEW] = "review",
                                        [OPENS_META_REVIEW] = "meta-review",
                                        [OPENS_DECISION] = "decision",
                                        [OPENS_RESPONSE] = "response"};
    const ReportPart *part = part_at(report, index);
    const ReportedPaper *paper = paper_at(report, part->paper);
    const ReportPart *answered =
        part->opening.kind == OPENS_RESPONSE ? find_answered(report, index) : nullptr;
    json_object *object = json_object_new_object();
    json_object *content = json_object_new_object();
    add_text(object, "kind", kinds[part->opening.kind]);
    add_hash(object, "id", part->id ^ paper->key);
    add_hash(object, "paper", paper->key);
    add_text(object, "title", paper->title);
    add_text(object, "reviewer", part->opening.name);
    if (answered)
        add_hash(object, "replyto", answered->id ^ paper->key);
    g_autoptr(GString) rest = g_string_new(nullptr);
    /* These two names are taken, whatever fields the text has. */
    json_object_object_add(content, "confidential", json_object_new_boolean(false));
    json_object_object_add(content, "text", json_object_new_boolean(false));
    scores_extract((ReportText){part->text->str, part->text->len}, content, rest);
    json_object_object_del(content, "confidential");
    json_object_object_del(content, "text");
    add_text(content, "text", g_strchomp(rest->str));
    add_text(content, "The form", part->questions->str);
    add_text(content, "confidential", g_strchomp(part->confidential->str));
    json_object_object_add(object, "content", content);
    return object;
}

/* Returns how many letters the reviews have. */
static size_t make_keys(Report *report)
{
    g_auto(Prose) prose = {};
    size_t letters = 0;
    for (guint i = 0; i < report->parts->len; i++) {
        ReportPart *part = part_at(report, i);
        ReportedPaper *paper = paper_at(report, part->paper);
        withhold(part, &prose);
        part->id = hash_text(part->opening.name) + i;
        const size_t own = digest(part->text->str, part->text->len, &part->id);
        if (!paper->title && (part->opening.kind == OPENS_LETTER || report->parts->len == 1))
            find_quoted_title(report, part);
        if (part->opening.kind != OPENS_REVIEW)
            continue;
        if (!paper->letters && paper->title)
            digest(paper->title, strlen(paper->title), &paper->key);
        if (paper->letters < KEY_LETTERS)
            paper->letters += digest(part->text->str, part->text->len, &paper->key);
        letters += own + part->confidential->len;
    }
    return letters;
}

static bool has_reviewers(const Report *report)
{
    for (guint i = 0; i < report->parts->len; i++) {
        if (part_at(report, i)->opening.kind == OPENS_REVIEW)
            return true;
    }
    return false;
}

bool report_convert(const char *text, size_t length, bool named, GString *json)
{
    /* Damaged JSON is told as such, whatever its strings look like. */
    const size_t brackets = strspn(text, "[{ \t\r\n");
    if (memchr(text, '\0', length) || (text[brackets] == '"' && memchr(text, '{', brackets)))
        return false;
    g_autoptr(GString) plain = mail_unwrap(text, length);
    g_string_truncate(plain, strlen(plain->str));
    g_autoptr(GArray) parts = g_array_new(FALSE, TRUE, sizeof(ReportPart));
    g_autoptr(GArray) papers = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(ReportedPaper)), 1);
    g_array_set_clear_func(parts, clear_part);
    g_array_set_clear_func(papers, clear_paper);
    Report report = {.text = {plain->str, plain->len}, .parts = parts, .papers = papers};
    read_parts(&report);
    if (report.is_other && !named)
        return false;
    if (!has_reviewers(&report)) {
        if (!is_prose(report.text) || !(named || has_review_headings(report.text)))
            return false;
        /* The longest part, since a report may open with what passes for a letter's heading. */
        ReportPart *longest = part_at(&report, 0);
        for (guint i = 1; i < parts->len; i++)
            longest =
                part_at(&report, i)->text->len > longest->text->len ? part_at(&report, i) : longest;
        longest->opening.kind = OPENS_REVIEW;
    }
    if (make_keys(&report) < (named ? LEAST_LETTERS : LEAST_LETTERS_UNNAMED))
        return false;
    g_autoptr(json_object) record = json_object_new_object();
    json_object *list = json_object_new_array();
    for (guint i = 0; i < parts->len; i++) {
        if (!is_empty(part_at(&report, i)))
            json_object_array_add(list, part_json(&report, i));
    }
    json_object_object_add(record, "text_report", list);
    json_append(json, record);
    return true;
}
