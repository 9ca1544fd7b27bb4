#include "refdesk/record/skim.h"

/* An object this long with records inside and no sign of being one is not read to its end. */
constexpr size_t WRAPPER_PROOF = 1 << 20;

struct Skimmer {
    Record record;
    const Dialect *dialect; /* of what was judged last */
    GString *report;        /* the same, where it was text */
    Facts facts;
    char *complaint;

    /* A title that stood outside the records, and waits for the next one. */
    char *title;
    const Dialect *title_dialect;
};

Skimmer *skimmer_new(void)
{
    return g_new0(Skimmer, 1);
}

static void drop_report(Skimmer *skimmer)
{
    if (skimmer->report)
        g_string_free(g_steal_pointer(&skimmer->report), TRUE);
}

void skimmer_free(Skimmer *skimmer)
{
    if (!skimmer)
        return;
    record_clear(&skimmer->record);
    drop_report(skimmer);
    facts_clear(&skimmer->facts);
    g_free(skimmer->complaint);
    g_free(skimmer->title);
    g_free(skimmer);
}

void skimmer_hurry(Skimmer *skimmer, bool is_hurried)
{
    skimmer->facts.is_hurried = is_hurried;
}

void skimmer_restart(Skimmer *skimmer)
{
    g_clear_pointer(&skimmer->title, g_free);
}

static bool holds_records(const Tape *tape)
{
    const size_t count = MIN(tape->count, TAPE_NODE_LIMIT);
    for (size_t i = 1; i < count; i++) {
        if (tape->nodes[i].span > 1 && record_recognise(&tape->nodes[i], false))
            return true;
    }
    return false;
}

static bool holds_one_paper(const Tape *tape, const Dialect *dialect)
{
    const FieldRule *rule = dialect->fields;
    while (rule->path && rule->field != FIELD_PAPER)
        rule++;
    const TapeNode *first = nullptr;
    for (size_t i = 1; rule->path && i < tape->count; i++) {
        const TapeNode *paper = tape_at(&tape->nodes[i], rule->path);
        first = first ? first : paper;
        if (paper && (paper->length != first->length ||
                      memcmp(paper->bytes, first->bytes, first->length) != 0))
            return false;
    }
    return true;
}

static bool take_title(Skimmer *skimmer)
{
    const Tape *tape = &skimmer->record.tape;
    for (const Dialect *const *dialect = dialects; *dialect; dialect++) {
        for (const char *const *key = (*dialect)->outer_titles; key && *key; key++) {
            const TapeNode *title = tape_member(tape->nodes, *key);
            if (!tape_is(title, TAPE_STRING) || tape->count > TAPE_NODE_LIMIT ||
                dialect_withholds(*dialect, tape->nodes, title) || !holds_one_paper(tape, *dialect))
                continue;
            g_free(skimmer->title);
            skimmer->title = tape_text(title);
            skimmer->title_dialect = *dialect;
            return true;
        }
    }
    return false;
}

static Object judge_object(void *data, const char *bytes, size_t length)
{
    Skimmer *skimmer = data;
    Tape *tape = &skimmer->record.tape;
    drop_report(skimmer);
    const bool is_whole = tape_read(tape, bytes, length);
    bool is_named = false;
    skimmer->dialect = record_identify(tape->nodes, &is_named);
    const bool holds = !skimmer->dialect && holds_records(tape);
    /* A record that is cut off early has an id, and seems to hold the record that follows it. */
    const bool is_cut = !is_whole && tape->length <= WRAPPER_PROOF && is_named;
    Object object = {.length = tape->length,
                     .cause = tape->scan.cause,
                     .identified = skimmer->dialect && is_named,
                     .has_signs = skimmer->dialect || holds,
                     .wraps = holds && !is_cut,
                     .lines = tape->lines,
                     .line_start = tape->line_start};
    if (is_whole && !object.has_signs)
        skimmer->dialect = record_recognise(tape->nodes, true);
    if (is_whole && !skimmer->dialect)
        object.is_heading = take_title(skimmer);

    if (!is_whole && object.length >= length && !(object.wraps && length > WRAPPER_PROOF))
        object.kind = OBJECT_SHORT;
    else if (object.wraps)
        object.kind = OBJECT_WRAPPER;
    else if (!is_whole)
        object.kind = OBJECT_DAMAGED;
    else
        object.kind = skimmer->dialect ? OBJECT_RECORD : OBJECT_OTHER;
    return object;
}

static bool judge_text(void *data, const char *bytes, size_t length, bool named)
{
    Skimmer *skimmer = data;
    drop_report(skimmer);
    skimmer->report = g_string_new(nullptr);
    return dialect_convert_text(bytes, length, named, skimmer->report);
}

Judge skimmer_judge(Skimmer *skimmer)
{
    return (Judge){judge_object, judge_text, skimmer};
}

/* Takes over `cause`. */
static Complaint complain(Skimmer *skimmer, char *cause, bool failure)
{
    g_free(skimmer->complaint);
    skimmer->complaint = cause;
    return (Complaint){.cause = cause, .failure = failure};
}

size_t skimmer_open(Skimmer *skimmer, Complaint *complaint)
{
    Record *record = &skimmer->record;
    *complaint = (Complaint){};
    if (!skimmer->report && record->tape.scan.not_utf8)
        *complaint =
            (Complaint){"bytes that are not UTF-8 show as \xEF\xBF\xBD; convert the file, "
                        "as with iconv -f WINDOWS-1252 -t UTF-8",
                        (size_t)(record->tape.scan.not_utf8 - record->tape.nodes->bytes), true};
    g_autoptr(GError) error = nullptr;
    if (skimmer->report ? record_load(record, g_steal_pointer(&skimmer->report), &error)
                        : record_accept(record, skimmer->dialect, &error))
        return record->items->len;
    *complaint = complain(skimmer, g_strdup(error->message), true);
    return 0;
}

const Facts *skimmer_read(Skimmer *skimmer, size_t item, Complaint *complaint)
{
    Facts *facts = &skimmer->facts;
    char *cause = record_read_facts(&skimmer->record, item, facts);
    *complaint = complain(skimmer, cause, facts->item_kind == ITEM_NOTHING);
    if (facts->item_kind == ITEM_NOTHING)
        return nullptr;
    if (skimmer->title && !*facts->title && skimmer->title_dialect == skimmer->record.dialect)
        facts_set(facts, FIELD_TITLE, skimmer->title, -1);
    skimmer_restart(skimmer);
    return facts;
}
