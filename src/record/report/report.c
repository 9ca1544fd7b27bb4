#include "report.h"

#include "mail.h"
#include "parts.h"
#include "prose.h"
#include "refdesk/base/hash.h"
#include "scores.h"

#include <inttypes.h>
#include <string.h>

/* A paper's key comes from its first reviews, up to the one that passes this many letters. */
constexpr size_t KEY_LETTERS = 300;
constexpr size_t LEAST_LETTERS = 20;
constexpr size_t LEAST_LETTERS_UNNAMED = 60;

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
           g_regex_match_simple("(?i)paper|manuscript|the authors|submission|referee", text.bytes,
                                G_REGEX_RAW, 0);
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
    g_auto(Report) report = {.text = {plain->str, plain->len}};
    parts_read(&report);
    const GArray *parts = report.parts;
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
        if (!part_is_empty(part_at(&report, i)))
            json_object_array_add(list, part_json(&report, i));
    }
    json_object_object_add(record, "text_report", list);
    json_append(json, record);
    return true;
}
