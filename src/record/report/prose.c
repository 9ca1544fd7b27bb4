#include "prose.h"

#include "chunk.h"
#include "phrase.h"

#include <string.h>

constexpr int SECTION_DEPTH = 8;
constexpr size_t LEAD_IN_LENGTH = 160;

typedef struct {
    Topic topic;
    Dress dress;
    TextRange heading;
} OpenSection;

typedef struct {
    Prose *prose;
    ReportText text;
    const Chunk *chunks;
    OpenSection sections[SECTION_DEPTH]; /* that are open; the first is the whole text */
    int depth;
    bool lists_weaknesses;
    guint last_weaknesses; /* the last heading of that topic, plus one */
    bool heads_comments;   /* some heading stands over comments of more than minor weight */
} ProseOutline;

/* The chunks between two headings, which hold comments. */
typedef struct {
    ChunkRun chunks;
    ProseKind weight;
    bool is_mixed; /* a summary and praise may stand in it too */
    TextRange title;
    const Chunk *lead; /* the first item of the list that is being read */
    bool has_minus;    /* so that a plus is praise */
    bool items_run_on; /* into further paragraphs */
} ProseStretch;

/* "[2] Doe et al., 2020", as against a comment that is numbered in brackets. */
static bool is_reference(const ProseOutline *outline, const ProseStretch *run, const Chunk *chunk)
{
    static const char *const signs[] = {"19", "20", "http", "arxiv", "et al", nullptr};
    const ReportText text = outline->text;
    const size_t start = chunk->marker.number ? chunk->whole.start
                                              : MAX(chunk->whole.start, chunk->marker.range.end);
    if (text.bytes[start] != '[' || chunk == outline->chunks + run->chunks.first ||
        chunk->marker.letter == 'W' || chunk->marker.letter == 'Q' ||
        (run->lead && run->lead->marker.bracket == '['))
        return false;
    const char *close = memchr(text.bytes + start, ']',
                               MIN(chunk->whole.end - start, sizeof "[Surname et al., 2020]"));
    return close && !g_ascii_islower(close[1 + strspn(close + 1, " ")]) &&
           line_ending(text, chunk->whole) != '?' &&
           ((chunk->marker.number && run->lead) ||
            phrase_is_among(text, (TextRange){start, chunk->whole.end}, signs));
}

static const OpenSection *section_of(const ProseOutline *outline)
{
    return &outline->sections[outline->depth];
}

static ProsePart *add_part(ProseOutline *outline, ProseKind kind, ChunkRun body)
{
    GArray *parts = outline->prose->parts;
    ProsePart *last = parts->len ? &g_array_index(parts, ProsePart, parts->len - 1) : nullptr;
    const OpenSection *section = section_of(outline);
    if (kind == PROSE_TEXT && last && last->kind == kind && last->body.end == body.first &&
        last->heading.start == section->heading.start) {
        last->body.end = body.end;
        return last;
    }
    const ProsePart part = {
        .kind = kind, .topic = section->topic, .heading = section->heading, .body = body};
    g_array_append_val(parts, part);
    return &g_array_index(parts, ProsePart, parts->len - 1);
}

static void trim_labels(const ProseOutline *outline, ChunkRun *body)
{
    while (body->first < body->end && outline->chunks[body->first].kind == CHUNK_LABEL)
        body->first++;
    while (body->first < body->end && outline->chunks[body->end - 1].kind == CHUNK_LABEL)
        body->end--;
}

static void add_prose(ProseOutline *outline, ChunkRun body)
{
    trim_labels(outline, &body);
    if (body.first < body.end)
        add_part(outline, PROSE_TEXT, body);
}

static ProseKind weight_of(const ProseOutline *outline, const ProseStretch *run, const Chunk *first,
                           guint count)
{
    const ReportText text = outline->text;
    const size_t start = first->marker.number ? first->marker.range.end
                                              : MAX(first->whole.start, first->marker.range.end);
    if (count == 1 && first->kind <= CHUNK_ITEM && !range_length(first->name) &&
        phrase_says_nothing(text.bytes + start, first->whole.end - start))
        return PROSE_TEXT;
    if (run->is_mixed && (first->marker.letter == 'S' || first->topic == TOPIC_STRENGTHS ||
                          (first->marker.style == '+' && run->has_minus)))
        return PROSE_TEXT;
    if (first->marker.letter == 'Q' || first->topic == TOPIC_MINOR ||
        (count > 1 && first[1].kind == CHUNK_LABEL && first[1].topic == TOPIC_MINOR))
        return PROSE_MINOR;
    return first->marker.letter == 'W' || first->topic == TOPIC_MAJOR ? PROSE_MAJOR : run->weight;
}

static void add_comment(ProseOutline *outline, const ProseStretch *run, ChunkRun body)
{
    trim_labels(outline, &body);
    if (body.first == body.end)
        return;
    const Chunk *first = &outline->chunks[body.first];
    const ProseKind kind = weight_of(outline, run, first, body.end - body.first);
    ProsePart *part = add_part(outline, kind, body);
    if (kind == PROSE_TEXT)
        return;
    part->title = run->title;
    if (first->marker.number) {
        part->marker = line_trim(outline->text, first->marker.range, " \t*_:.()[]/");
        part->number =
            g_ascii_isdigit(outline->text.bytes[part->marker.start]) ? first->marker.number : 0;
    }
    if (range_length(first->name) && body.end - body.first > 1) {
        part->title = first->name;
        body.first++;
        trim_labels(outline, &body);
    }
    if (body.end - body.first > 1 && outline->chunks[body.first].kind == CHUNK_QUOTE) {
        part->quotation = (ChunkRun){body.first, body.first + 1};
        body.first++;
        trim_labels(outline, &body);
    }
    part->body = body;
    part->is_item = first->kind == CHUNK_ITEM && first == &outline->chunks[body.first];
}

static bool is_sibling(const Chunk *lead, const Chunk *chunk)
{
    if (chunk->kind != CHUNK_ITEM || chunk->indent > lead->indent + 1)
        return false;
    return chunk->marker.style == lead->marker.style || chunk->indent + 1 < lead->indent ||
           (!chunk->marker.number && !lead->marker.number) ||
           (chunk->marker.letter && lead->marker.letter) ||
           (chunk->marker.number == lead->marker.number + 1 && !range_length(lead->name) &&
            lead->marker.number > 1);
}

/* Where the comment that starts with an item ends. */
static guint end_of_item(const ProseOutline *outline, ProseStretch *run, guint first)
{
    const Chunk *item = &outline->chunks[first];
    const bool is_title = range_length(item->name) ||
                          line_ending(outline->text, item->whole) == ':' ||
                          outline->text.bytes[item->whole.end - 1] == '*';
    guint loose = 0; /* the first paragraph that does not plainly belong to it */
    guint end = first + 1;
    for (; end < run->chunks.end && !is_sibling(item, &outline->chunks[end]); end++) {
        const Chunk *chunk = &outline->chunks[end];
        if (is_reference(outline, run, chunk))
            break;
        const bool belongs = chunk->indent > item->indent || chunk[-1].kind > CHUNK_ITEM ||
                             (is_title && end == first + 1) || range_length(item->name);
        if (!loose && chunk->kind == CHUNK_TEXT && !belongs && (chunk->gap || !item->marker.number))
            loose = end;
    }
    const bool goes_on = end < run->chunks.end && outline->chunks[end].marker.number > 1 &&
                         is_sibling(item, &outline->chunks[end]);
    run->items_run_on |= loose && goes_on;
    return loose && !(item->marker.number && (goes_on || run->items_run_on)) ? loose : end;
}

/* Where the comment that starts with a paragraph or a quotation ends. */
static guint end_of_paragraph(const ProseOutline *outline, const ProseStretch *run, guint first)
{
    const Chunk *start = &outline->chunks[first];
    const bool owns_list = line_ending(outline->text, start->whole) == ':' &&
                           range_length(start->whole) > LEAD_IN_LENGTH &&
                           first > run->chunks.first && !run->is_mixed;
    guint end = first + 1;
    for (; end < run->chunks.end; end++) {
        const Chunk *chunk = &outline->chunks[end];
        const bool is_awaited =
            chunk[-1].kind > CHUNK_ITEM || line_ending(outline->text, chunk[-1].whole) == ':';
        if (chunk->kind == CHUNK_ITEM ? !owns_list : chunk->kind <= CHUNK_QUOTE && !is_awaited)
            break;
    }
    return end;
}

static bool is_aside(const ProseOutline *outline, const ProseStretch *run, ChunkRun paragraph,
                     guint first_item)
{
    const Chunk *chunk = &outline->chunks[paragraph.first];
    const bool is_alone = paragraph.end == paragraph.first + 1 && chunk->kind == CHUNK_TEXT;
    const bool is_last = paragraph.end == run->chunks.end;
    const bool leads_in =
        is_alone && !is_last && chunk[1].kind == CHUNK_ITEM && chunk[1].marker.bracket != '[' &&
        range_length(chunk->whole) <= LEAD_IN_LENGTH &&
        (paragraph.first == run->chunks.first || line_ending(outline->text, chunk->whole) == ':');
    const size_t letters =
        strspn(outline->text.bytes + chunk->whole.start, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS);
    const bool is_one_word = letters + 1 >= range_length(chunk->whole) &&
                             line_ending(outline->text, chunk->whole) != '?';
    if (leads_in || (is_alone && (is_one_word || phrase_is_courtesy(outline->text, chunk->whole))))
        return true;
    /* Around a list, a report of no stated kind has its summary and its closing words. */
    return run->is_mixed &&
           (first_item < run->chunks.end ? paragraph.first < first_item || is_last
                                         : paragraph.first == run->chunks.first &&
                                               paragraph.end < outline->prose->chunks->len &&
                                               phrase_retells_paper(outline->text, chunk->whole));
}

/* The first item, where the run's comments are a list rather than paragraphs; else its end. */
static guint survey(const ProseOutline *outline, ProseStretch *run)
{
    guint first_item = run->chunks.end;
    guint items = 0;
    guint paragraphs = 0;
    for (guint i = run->chunks.first; i < run->chunks.end; i++) {
        const Chunk *chunk = &outline->chunks[i];
        run->has_minus |= chunk->marker.style == '-';
        if (chunk->kind == CHUNK_ITEM && chunk->marker.bracket != '[' && items++ == 0)
            first_item = i;
        paragraphs += chunk->kind == CHUNK_TEXT && !items;
    }
    return items >= 2 && (paragraphs <= 2 ||
                          (paragraphs <= 4 && outline->chunks[first_item].marker.number))
               ? first_item
               : run->chunks.end;
}

static void split_comments(ProseOutline *outline, ProseStretch *run)
{
    const guint first_item = survey(outline, run);
    bool in_references = false;
    for (guint first = run->chunks.first, end = 0; first < run->chunks.end; first = end) {
        const Chunk *chunk = &outline->chunks[first];
        end = first + 1;
        in_references = is_reference(outline, run, chunk) ||
                        (in_references && outline->text.bytes[chunk->whole.start] == '[');
        if (in_references || chunk->kind == CHUNK_LABEL) {
            add_prose(outline, (ChunkRun){first, end});
        } else if (chunk->kind == CHUNK_ITEM) {
            if (run->lead && chunk->indent + 1 < run->lead->indent)
                run->title = (TextRange){};
            run->lead = chunk;
            end = end_of_item(outline, run, first);
            add_comment(outline, run, (ChunkRun){first, end});
        } else {
            end = end_of_paragraph(outline, run, first);
            if (is_aside(outline, run, (ChunkRun){first, end}, first_item))
                add_prose(outline, (ChunkRun){first, end});
            else
                add_comment(outline, run, (ChunkRun){first, end});
        }
    }
}

static ProseKind kind_of_section(const ProseOutline *outline, guint first)
{
    const Topic topic = section_of(outline)->topic;
    if (topic == TOPIC_MAJOR || topic == TOPIC_MINOR)
        return topic == TOPIC_MAJOR ? PROSE_MAJOR : PROSE_MINOR;
    const bool is_open = topic == TOPIC_NONE || (topic == TOPIC_RATING && outline->depth);
    if ((topic != TOPIC_MIXED && !(is_open && !outline->heads_comments)) ||
        first < outline->last_weaknesses)
        return PROSE_TEXT;
    return outline->lists_weaknesses || outline->last_weaknesses ? PROSE_MINOR : PROSE_MAJOR;
}

/* `title` is a heading of no topic that stands just before the chunks; or nullptr. */
static void add_run(ProseOutline *outline, ChunkRun chunks, const Chunk *title)
{
    ProseStretch run = {.chunks = chunks,
                        .weight = kind_of_section(outline, chunks.first),
                        .is_mixed = section_of(outline)->topic < TOPIC_MAJOR};
    if (run.weight == PROSE_TEXT || chunks.first == chunks.end) {
        add_prose(outline, (ChunkRun){chunks.first - (title != nullptr), chunks.end});
        return;
    }
    if (title && (range_length(title[1].name) || title[1].kind == CHUNK_LABEL)) {
        add_prose(outline, (ChunkRun){chunks.first - 1, chunks.first});
        title = nullptr;
    }
    run.title = title ? title->name : (TextRange){};
    const bool is_one_comment =
        title && title[1].kind != CHUNK_ITEM &&
        (title->dress == DRESS_BOLD || g_ascii_isdigit(outline->text.bytes[title->name.start]));
    const guint before = outline->prose->parts->len;
    if (is_one_comment)
        add_comment(outline, &run, chunks);
    else
        split_comments(outline, &run);
    /* A title that no comment took stays with the prose. */
    ProsePart *first = title && before < outline->prose->parts->len
                           ? &g_array_index(outline->prose->parts, ProsePart, before)
                           : nullptr;
    if (first && first->kind == PROSE_TEXT && first->body.first == chunks.first)
        first->body.first--;
}

static bool is_at_least(Dress dress, Dress other)
{
    return dress == other || (dress < other && other < DRESS_FRAMED);
}

/* Closes the sections that a heading in this dress stands beside or above. */
static void close_sections(ProseOutline *outline, Dress dress)
{
    for (int level = outline->depth; level > 0; level--) {
        if (is_at_least(dress, outline->sections[level].dress))
            outline->depth = level - 1;
    }
}

/* False for a heading that only gives a title to what follows. */
static bool enter_section(ProseOutline *outline, const Chunk *heading)
{
    const OpenSection *open = section_of(outline);
    const bool is_weak = heading->topic == TOPIC_MIXED ||
                         (heading->topic >= TOPIC_REMARKS && heading->topic <= TOPIC_CONFIDENCE &&
                          heading->topic != TOPIC_REFERENCES);
    const bool is_inside = open->topic >= TOPIC_MAJOR && heading->dress >= DRESS_CAPITALS &&
                           heading->dress != open->dress &&
                           (heading->dress > open->dress || !outline->depth);
    const int before = outline->depth;
    if (heading->topic && !(is_weak && is_inside &&
                            !(heading->senses & (SENSE_AUTHOR | SENSE_RATING | SENSE_ETHICS)))) {
        close_sections(outline, heading->dress);
        outline->depth = MIN(outline->depth + 1, SECTION_DEPTH - 1);
        outline->sections[outline->depth] =
            (OpenSection){heading->topic, heading->dress, heading->name};
        return true;
    }
    if (heading->dress < DRESS_CAPITALS)
        close_sections(outline, heading->dress);
    else if (before && open->topic < TOPIC_MIXED && open->topic != TOPIC_STRENGTHS &&
             heading->dress <= open->dress)
        outline->depth--;
    if (outline->depth == before ||
        kind_of_section(outline, (guint)(heading - outline->chunks)) != PROSE_TEXT)
        return false;
    outline->sections[++outline->depth] =
        (OpenSection){TOPIC_REMARKS, heading->dress, heading->name};
    return true;
}

/* Its writer may use any heading inside it, so only a form's next field or words for the authors
 * end it. */
static guint add_confidential(ProseOutline *outline, guint first)
{
    const Chunk *heading = &outline->chunks[first];
    guint end = first + 1;
    for (; end < outline->prose->chunks->len; end++) {
        const Chunk *chunk = &outline->chunks[end];
        if (chunk->kind == CHUNK_HEADING &&
            ((chunk->senses & SENSE_AUTHOR && chunk->topic >= TOPIC_MIXED) ||
             (chunk->dress < DRESS_CAPITALS && is_at_least(chunk->dress, heading->dress))))
            break;
    }
    ProsePart *part = add_part(outline, PROSE_CONFIDENTIAL, (ChunkRun){first + 1, end});
    part->heading = heading->name;
    part->whole = (TextRange){heading->whole.start, outline->chunks[end - 1].whole.end};
    return end;
}

/* Within an item that is set as a heading, lesser headings are part of its text. */
static guint end_of_run(const ProseOutline *outline, guint first)
{
    bool in_titled_item = false;
    for (; first < outline->prose->chunks->len; first++) {
        const Chunk *chunk = &outline->chunks[first];
        in_titled_item |= chunk->kind == CHUNK_ITEM && range_length(chunk->name);
        const bool is_lesser =
            chunk->topic ? chunk->dress == DRESS_RUN_IN && chunk->topic != TOPIC_CONFIDENTIAL
                         : chunk->dress >= DRESS_CAPITALS;
        if (chunk->kind == CHUNK_HEADING && !(in_titled_item && is_lesser))
            break;
    }
    return first;
}

void prose_split(Prose *prose, const char *text, size_t length, Topic topic, bool lists_weaknesses)
{
    if (!prose->chunks) {
        prose->chunks = g_array_sized_new(FALSE, FALSE, sizeof(Chunk), 32);
        prose->parts = g_array_sized_new(FALSE, FALSE, sizeof(ProsePart), 16);
    }
    prose->text = text;
    prose->length = length;
    g_array_set_size(prose->parts, 0);
    ProseOutline outline = {.prose = prose,
                            .text = {text, length},
                            .sections = {{.topic = topic}},
                            .lists_weaknesses = lists_weaknesses};
    chunks_read(outline.text, g_array_set_size(prose->chunks, 0));
    outline.chunks = &g_array_index(prose->chunks, Chunk, 0);
    const guint count = prose->chunks->len;
    /* A summary or a response has no comments, whatever its headings say. */
    const bool is_plain = topic != TOPIC_NONE && topic < TOPIC_MIXED;
    for (guint i = 0; i < count; i++) {
        Chunk *chunk = &g_array_index(prose->chunks, Chunk, i);
        if (is_plain && chunk->topic != TOPIC_CONFIDENTIAL)
            chunk->topic = TOPIC_NONE;
        if (chunk->kind != CHUNK_HEADING)
            continue;
        if (chunk->topic == TOPIC_MAJOR &&
            (!outline.last_weaknesses || chunk->dress != DRESS_RUN_IN))
            outline.last_weaknesses = i + 1;
        outline.heads_comments |= chunk->topic == TOPIC_MAJOR || chunk->topic == TOPIC_MIXED;
    }
    for (guint first = 0; first < count;) {
        const Chunk *heading =
            outline.chunks[first].kind == CHUNK_HEADING ? &outline.chunks[first] : nullptr;
        if (heading && heading->topic == TOPIC_CONFIDENTIAL) {
            first = add_confidential(&outline, first);
            continue;
        }
        const bool is_title = heading && !enter_section(&outline, heading);
        first += heading != nullptr;
        const guint end = end_of_run(&outline, first);
        /* With nothing under it, a heading in a reviewer's own words is itself what they say. */
        const bool is_statement =
            heading && first == end &&
            topic_wording(text + heading->name.start, range_length(heading->name)).unknown;
        add_run(&outline, (ChunkRun){first, end}, is_title || is_statement ? heading : nullptr);
        first = end;
    }
}

void prose_clear(Prose *prose)
{
    g_clear_pointer(&prose->chunks, g_array_unref);
    g_clear_pointer(&prose->parts, g_array_unref);
}

static void append_chunks(GString *out, const Prose *prose, ChunkRun run, bool bare)
{
    const Chunk *chunks = &g_array_index(prose->chunks, Chunk, 0);
    chunks_append(out, (ReportText){prose->text, prose->length}, chunks + run.first,
                  chunks + run.end, bare);
}

void prose_append_body(GString *out, const Prose *prose, const ProsePart *part)
{
    append_chunks(out, prose, part->body, part->is_item);
}

void prose_append_quotation(GString *out, const Prose *prose, const ProsePart *part)
{
    append_chunks(out, prose, part->quotation, true);
}
