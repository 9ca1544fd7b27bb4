#include "chunk.h"

#include <string.h>

/* Mail and editors break lines between these widths. */
constexpr size_t NARROWEST_WRAP = 45;
constexpr size_t WIDEST_WRAP = 125;
constexpr size_t TITLE_LENGTH = 64;
constexpr int TITLE_WORDS = 8;
constexpr int FORMULA_LINES = 40;
constexpr size_t OPEN_LISTS = 8;

typedef struct {
    unsigned style;
    guint last; /* its latest item, plus one */
} OpenList;

typedef struct {
    ReportText text;
    GArray *chunks;
    size_t width; /* at which lines were broken; 0 where they were not */
    ReportLine previous;
    ReportLine line;
    ReportLine next;
    bool gap;
    OpenList lists[OPEN_LISTS];
} Chunker;

static size_t width_of(const ReportLine *line)
{
    return line->words.end - line->start;
}

static bool is_finished(ReportText text, TextRange words)
{
    const char ending = line_ending(text, words);
    return ending == '.' || ending == '?' || ending == '!' || ending == ':';
}

static bool starts_small(ReportText text, const ReportLine *line)
{
    return !line_is_blank(line) && g_ascii_islower(text.bytes[line->words.start]);
}

/* Whether a line with no stop goes on in the next. Lists of typos have none either. */
static bool breaks_sentence(ReportText text, const ReportLine *line, const ReportLine *next)
{
    const char *start = text.bytes + next->words.start;
    if (line_is_blank(next))
        return false;
    if (starts_small(text, next))
        return width_of(line) >= NARROWEST_WRAP ||
               !g_ascii_isdigit(start[strspn(start, "pagelin. ")]);
    size_t word = line->words.end;
    while (word > line->words.start && g_ascii_islower(text.bytes[word - 1]))
        word--;
    return width_of(line) >= NARROWEST_WRAP && line->words.end - word < sizeof "the" && word > 0 &&
           text.bytes[word - 1] == ' ' &&
           topic_senses(text.bytes + word, line->words.end - word) & (SENSE_FILLER | SENSE_TOWARDS);
}

static size_t find_width(ReportText text)
{
    size_t width = 0;
    int evidence = 0;
    ReportLine line = line_at(text, 0);
    while (line.start < text.length) {
        const ReportLine next = line_at(text, line.next);
        if (width_of(&line) > WIDEST_WRAP) {
            evidence--;
        } else if (width_of(&line) >= NARROWEST_WRAP && !is_finished(text, line.words) &&
                   breaks_sentence(text, &line, &next)) {
            evidence++;
            width = MAX(width, width_of(&line));
        }
        line = next;
    }
    return evidence > 0 ? width : 0;
}

static Chunk *chunk_at(const Chunker *chunker, guint index)
{
    return &g_array_index(chunker->chunks, Chunk, index);
}

static Chunk *last_chunk(const Chunker *chunker)
{
    return chunker->chunks->len ? chunk_at(chunker, chunker->chunks->len - 1) : nullptr;
}

static void advance(Chunker *chunker)
{
    chunker->previous = chunker->line;
    chunker->line = chunker->next;
    chunker->next = line_at(chunker->text, chunker->line.next);
}

static Chunk *add_chunk(Chunker *chunker, ChunkKind kind, TextRange whole)
{
    const Chunk chunk = {
        .whole = whole, .kind = kind, .indent = chunker->line.indent, .gap = chunker->gap};
    g_array_append_val(chunker->chunks, chunk);
    chunker->gap = false;
    return last_chunk(chunker);
}

/* Whether the line is only the rest of the one before. */
static bool carries_on(const Chunker *chunker)
{
    const Chunk *last = last_chunk(chunker);
    const ReportText text = chunker->text;
    if (chunker->gap || !last || last->kind > CHUNK_ITEM || range_length(last->name))
        return false;
    const bool is_open = !is_finished(text, chunker->previous.words);
    if (range_length(last->marker.range) && last->marker.range.end == last->whole.end)
        return true;
    if (is_open && breaks_sentence(text, &chunker->previous, &chunker->line))
        return true;
    const size_t word = strcspn(text.bytes + chunker->line.words.start, " \n");
    const size_t slack = is_open ? chunker->width / 4 : chunker->width / 12;
    return chunker->width && width_of(&chunker->previous) + 1 + word + slack > chunker->width;
}

/* What closes a block of code or a displayed formula that the line opens; or nullptr. */
static const char *closer_of(const char *start)
{
    static const char *const pairs[][2] = {
        {"```", "```"}, {"$$", "$$"}, {"\\[", "\\]"}, {"\\begin{", "\\end{"}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        if (*start == *pairs[i][0] && g_str_has_prefix(start, pairs[i][0]))
            return pairs[i][1];
    }
    return nullptr;
}

static bool take_fixed(Chunker *chunker)
{
    const ReportText text = chunker->text;
    const TextRange words = chunker->line.words;
    const char first = text.bytes[words.start];
    if (first == '|' || (first == '>' && text.bytes[words.start + 1] != '=')) {
        const ChunkKind kind = first == '|' ? CHUNK_FIXED : CHUNK_QUOTE;
        Chunk *last = last_chunk(chunker);
        if (!last || chunker->gap || last->kind != kind)
            last = add_chunk(chunker, kind, words);
        last->whole.end = words.end;
        return true;
    }
    const char *closer = closer_of(text.bytes + words.start);
    ReportLine line = chunker->line;
    line.words.start += 2;
    for (int i = 0; closer && i < FORMULA_LINES && line.start < text.length; i++) {
        if (g_strstr_len(text.bytes + line.words.start, (gssize)range_length(line.words), closer)) {
            add_chunk(chunker, CHUNK_FIXED, (TextRange){words.start, line.words.end});
            while (chunker->line.start < line.start)
                advance(chunker);
            return true;
        }
        line = line_at(text, line.next);
    }
    return false;
}

static Wording wording_of(const Chunker *chunker, TextRange words)
{
    return topic_wording(chunker->text.bytes + words.start, range_length(words));
}

static OpenList *open_list(Chunker *chunker, const ListMarker *marker)
{
    OpenList *oldest = chunker->lists;
    for (OpenList *list = chunker->lists; list < chunker->lists + OPEN_LISTS; list++) {
        if (list->style == marker->style)
            return list;
        oldest = list->last < oldest->last ? list : oldest;
    }
    *oldest = (OpenList){.style = marker->style};
    return oldest;
}

static bool is_next_in_list(Chunker *chunker, const ListMarker *marker)
{
    const OpenList *list = open_list(chunker, marker);
    return list->last && chunk_at(chunker, list->last - 1)->marker.number + 1 == marker->number;
}

/* Between two items of a numbered list, "Suggestion:" or "For example:" starts no section. */
static void demote_headings(Chunker *chunker, guint first)
{
    for (guint i = first; i + 1 < chunker->chunks->len; i++) {
        Chunk *chunk = chunk_at(chunker, i);
        if (chunk->kind != CHUNK_HEADING)
            continue;
        if (chunk->dress < DRESS_CAPITALS || chunk->topic == TOPIC_CONFIDENTIAL ||
            (chunk->topic && chunk->dress != DRESS_RUN_IN))
            return;
        *chunk = (Chunk){.whole = chunk->whole,
                         .dress = chunk->dress,
                         .indent = chunk->indent,
                         .gap = chunk->gap};
    }
}

static Chunk *add_item(Chunker *chunker, TextRange words, ListMarker marker)
{
    if (marker.number && is_next_in_list(chunker, &marker))
        demote_headings(chunker, open_list(chunker, &marker)->last);
    Chunk *item = add_chunk(chunker, CHUNK_ITEM, words);
    item->marker = marker;
    if (marker.number)
        open_list(chunker, &marker)->last = chunker->chunks->len;
    return item;
}

static void add_heading(Chunker *chunker, TextRange whole, TextRange name, Dress dress, Topic topic)
{
    const uint32_t senses = wording_of(chunker, name).senses;
    /* After a quotation, a tool calls its own words "Feedback". */
    const Chunk *last = last_chunk(chunker);
    const bool is_label = topic == TOPIC_LABEL || (last && last->kind == CHUNK_QUOTE &&
                                                   senses == SENSE_COMMENT && dress >= DRESS_BOLD);
    Chunk *heading = add_chunk(chunker, is_label ? CHUNK_LABEL : CHUNK_HEADING, whole);
    heading->name = name;
    heading->dress = dress;
    heading->topic = topic;
    heading->senses = senses;
}

/* A short line with no stop, above something that is longer or is a list under it. */
static bool looks_like_title(const Chunker *chunker, TextRange words, bool is_bullet)
{
    const ReportText text = chunker->text;
    const char ending = line_ending(text, words);
    if (range_length(words) > TITLE_LENGTH || !g_ascii_isupper(text.bytes[words.start]) ||
        (ending != ':' && !g_ascii_isalnum(ending)) ||
        wording_of(chunker, words).words > (ending == ':' ? TITLE_WORDS / 2 : TITLE_WORDS) ||
        memchr(text.bytes + words.start, ':', range_length(words) - 1))
        return false;
    const ReportLine below =
        line_is_blank(&chunker->next) ? line_at(text, chunker->next.next) : chunker->next;
    const bool is_list = range_length(line_marker(text, below.words).range) > 0;
    if (is_bullet)
        return is_list && below.indent > chunker->line.indent + 1;
    return is_list || (range_length(below.words) > TITLE_LENGTH && !starts_small(text, &below) &&
                       (!chunker->width || 2 * range_length(words) < chunker->width));
}

static bool has_two_words(ReportText text, TextRange range)
{
    int words = 0;
    for (size_t at = range.start; at < range.end && words < 2; at++)
        words += g_ascii_isalpha(text.bytes[at]) &&
                 (at == range.start || !g_ascii_isalpha(text.bytes[at - 1]));
    return words == 2;
}

static bool take_heading(Chunker *chunker, bool is_rest)
{
    const ReportText text = chunker->text;
    const TextRange whole = chunker->line.words;
    TextRange name = whole;
    Dress dress = line_undress(text, &name);
    if (is_rest && (dress == DRESS_CAPITALS ? text.bytes[whole.end - 1] != ':'
                                            : !dress && starts_small(text, &chunker->line)))
        return false;
    ListMarker marker = line_marker(text, name);
    if (range_length(marker.range)) {
        name.start = marker.range.end;
        dress = dress ? dress : line_undress(text, &name);
    }
    const char under = text.bytes[chunker->next.words.start];
    /* Some forms put a rule under the answer as well as under the question. */
    const Chunk *last = last_chunk(chunker);
    const bool is_answer =
        last && last->dress == DRESS_UNDERLINED && last->whole.end + 2 >= chunker->previous.start;
    const bool is_underlined = !is_rest && !is_answer && line_is_rule(text, &chunker->next) &&
                               strchr("-=~", under) && range_length(name) <= TOPIC_LENGTH_LIMIT &&
                               line_ending(text, name) != '.';
    dress = is_underlined && (!dress || dress == DRESS_CAPITALS) ? DRESS_UNDERLINED : dress;
    TextRange label = {};
    TextRange value = {};
    if (!range_length(name) || (!dress && range_length(name) > TOPIC_LENGTH_LIMIT) ||
        ((!dress || dress == DRESS_CAPITALS) && line_split_label(text, name, &label, &value) &&
         range_length(value)))
        return false;
    const bool is_field = dress == DRESS_FRAMED || dress == DRESS_UNDERLINED;
    const char ending = line_ending(text, name);
    /* Most lines are sentences, whose words need not be looked up. */
    if (!dress && (ending == '.' || ending == '?') && has_two_words(text, name))
        return false;
    const Wording wording = wording_of(chunker, name);
    Topic topic = is_field ? topic_of_field(wording) : topic_of_line(wording);
    if (!dress &&
        (ending == ',' || wording.words > 2 * TITLE_WORDS ||
         (starts_small(text, &chunker->next) && !line_marker(text, chunker->next.words).number)) &&
        ending != ':' && wording.words > 1)
        topic = TOPIC_NONE;
    if (!topic && marker.number && dress && dress != DRESS_CAPITALS) {
        marker.style ^=
            marker.range.start > whole.start ? (unsigned)dress << MARKER_DRESS_SHIFT : 0;
        add_item(chunker, whole, marker)->name = name;
        return true;
    }
    const bool is_bullet = range_length(marker.range) > 0;
    if (!topic && (marker.number || ((!dress || is_bullet) &&
                                     (is_rest || !looks_like_title(chunker, name, is_bullet)))))
        return false;
    add_heading(chunker, whole, line_trim(text, name, ":<>[] "), dress ? dress : DRESS_PLAIN,
                topic);
    return true;
}

static Topic label_topic(const Chunker *chunker, TextRange words, TextRange *name, TextRange *value)
{
    return line_split_label(chunker->text, words, name, value)
               ? topic_of_line(wording_of(chunker, *name))
               : TOPIC_NONE;
}

static void take_text(Chunker *chunker, bool is_rest)
{
    const ReportText text = chunker->text;
    TextRange words = chunker->line.words;
    TextRange name = {};
    TextRange value = {};
    ListMarker marker = line_marker(text, words);
    const Topic topic =
        label_topic(chunker, (TextRange){marker.range.end, words.end}, &name, &value);
    if (topic == TOPIC_LABEL && range_length(value) < sizeof "[Not applicable]") {
        add_chunk(chunker, CHUNK_LABEL, words)->topic = topic_of_line(wording_of(chunker, value));
        return;
    }
    if (topic == TOPIC_CONFIDENTIAL || (topic && !range_length(marker.range) &&
                                        !(is_rest && starts_small(text, &chunker->line)))) {
        add_heading(chunker, (TextRange){words.start, value.start}, name, DRESS_RUN_IN, topic);
        words = value;
        marker = line_marker(text, words);
        is_rest = false;
    }
    /* A broken line may start with the number that ends a sentence, or with a citation. */
    const bool is_item =
        range_length(marker.range) &&
        (!is_rest || !marker.number || (marker.number == 1 && !marker.bracket) ||
         is_finished(text, chunker->previous.words) || is_next_in_list(chunker, &marker));
    if (is_item)
        add_item(chunker, words, marker)->topic =
            words.start == chunker->line.words.start ? topic : TOPIC_NONE;
    else if (is_rest)
        last_chunk(chunker)->whole.end = words.end;
    else if (range_length(words))
        add_chunk(chunker, CHUNK_TEXT, words);
}

void chunks_read(ReportText text, GArray *chunks)
{
    Chunker chunker = {
        .text = text, .chunks = chunks, .width = find_width(text), .next = line_at(text, 0)};
    for (advance(&chunker); chunker.line.start < text.length; advance(&chunker)) {
        if (line_is_blank(&chunker.line) || line_is_rule(text, &chunker.line)) {
            chunker.gap = true;
        } else if (!take_fixed(&chunker)) {
            const bool is_rest = carries_on(&chunker);
            if (!take_heading(&chunker, is_rest))
                take_text(&chunker, is_rest);
        }
    }
}

static void append_range(GString *out, ReportText text, TextRange range)
{
    g_string_append_len(out, text.bytes + range.start, (gssize)range_length(range));
}

static void append_joined(GString *out, ReportText text, TextRange range)
{
    const ReportText part = {text.bytes, range.end};
    for (ReportLine line = line_at(part, range.start); line.start < range.end;
         line = line_at(part, line.next)) {
        /* Mail breaks a line after a word's own hyphen, never within a word. */
        const bool is_glued = out->len > 1 && out->str[out->len - 1] == '-' &&
                              g_ascii_isalpha(out->str[out->len - 2]);
        if (line.start > range.start && !is_glued)
            g_string_append_c(out, ' ');
        append_range(out, text, line.words);
    }
}

static void append_quote(GString *out, ReportText text, TextRange range, const char *mark)
{
    const ReportText part = {text.bytes, range.end};
    const char *before = mark;
    for (ReportLine line = line_at(part, range.start); line.start < range.end;
         line = line_at(part, line.next)) {
        const size_t marks =
            MIN(strspn(text.bytes + line.words.start, "> "), range_length(line.words));
        line.words.start += marks;
        if (line_is_blank(&line)) {
            before = *mark ? "\n> " : "\n";
            continue;
        }
        append_range(g_string_append(out, before), text, line.words);
        before = " ";
    }
}

void chunks_append(GString *out, ReportText text, const Chunk *first, const Chunk *end, bool bare)
{
    for (const Chunk *chunk = first; chunk < end; chunk++) {
        const bool follows_label =
            chunk > first && chunk[-1].kind == CHUNK_TEXT && chunk[-1].dress == DRESS_RUN_IN;
        if (chunk > first)
            g_string_append(out, follows_label ? " " : chunk->gap ? "\n\n" : "\n");
        if (chunk->kind == CHUNK_ITEM && chunk->indent > first->indent + 1 && !bare)
            g_string_append(out, "  ");
        TextRange rest = chunk->whole;
        if (chunk->kind == CHUNK_QUOTE) {
            append_quote(out, text, rest, bare && first->kind == CHUNK_QUOTE ? "" : "> ");
        } else if (chunk->kind == CHUNK_FIXED) {
            append_range(out, text, rest);
        } else if (range_length(chunk->name)) {
            append_range(g_string_append(out, "**"), text, chunk->marker.range);
            append_range(out, text, chunk->name);
            g_string_append(out, "**");
        } else {
            if (chunk->kind == CHUNK_ITEM && ((bare && chunk == first) || !chunk->marker.number)) {
                append_range(out, text, (TextRange){rest.start, chunk->marker.range.start});
                g_string_append(out, bare && chunk == first ? "" : "- ");
                rest.start = chunk->marker.range.end;
            }
            append_joined(out, text, rest);
        }
    }
}
