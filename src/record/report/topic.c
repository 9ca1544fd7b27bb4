#include "topic.h"

#include "refdesk/base/hash.h"

#include <string.h>

constexpr size_t WORD_SIZE = 24;
constexpr size_t RECENT_NAMES = 256;

static const struct {
    uint32_t senses;
    const char *words;
} vocabulary[] = {
    {SENSE_FILLER,
     "a an the and or of on in with by from at as my our your i we s it this that these is are be "
     "have has some few several other additional further more main key general specific detailed "
     "list following follow below here paper manuscript submission work article official brief "
     "short please provide any if also only will shown sent seen visible shared required requested "
     "program programme area associate handling senior anonymous blind about no number text style "
     "presentation improvement missing contribution top primary possible potential needed level "
     "flag code detail technical editorial language quality writing preliminary initial "
     "aspect public"},
    {SENSE_SUMMARY, "summary outline overview synopsis tldr"},
    {SENSE_STRENGTH, "strength strenght strengh pro positive advantage strong"},
    {SENSE_WEAKNESS, "weakness weaknesse weakne weaknes weak con negative concern flaw shortcoming "
                     "drawback criticism objection issue problem disadvantage"},
    {SENSE_MAJOR, "major essential compulsory substantive serious"},
    {SENSE_MINOR, "minor typo typographical nit nitpick nitpicking small smaller grammar "
                  "grammatical discretionary misc miscellaneous cosmetic english"},
    {SENSE_QUESTION, "question suggestion correction clarification querie"},
    {SENSE_COMMENT, "comment feedback remark note point critique change revision message thing"},
    {SENSE_COMMENT | SENSE_REVIEW, "review report"},
    {SENSE_REMARKS, "limitation conclusion justification societal impact "
                    "information acknowledgement certification conduct expertise"},
    {SENSE_REMARKS | SENSE_ETHICS, "ethic ethical"},
    {SENSE_REFERENCE, "reference ref bibliography citation"},
    {SENSE_RATING, "rating score recommendation verdict"},
    {SENSE_RATING | SENSE_DECISION, "decision"},
    {SENSE_OVERALL, "overall assessment evaluation merit"},
    {SENSE_FINAL, "final updated"},
    {SENSE_CONFIDENCE, "confidence"},
    {SENSE_SECRET, "confidential private hidden"},
    {SENSE_TOWARDS, "to for"},
    {SENSE_EDITOR, "editor committee pc tpc chair ac sac ae spc eic organizer organiser"},
    {SENSE_AUTHOR, "author"},
    {SENSE_NOT, "not non never"},
    {SENSE_REASON, "reason argument"},
    {SENSE_ACCEPT, "accept acceptance"},
    {SENSE_REJECT, "reject rejection against"},
    {SENSE_LABEL, "quote quotation status importance severity priority"},
    {SENSE_REVIEWER, "reviewer referee gutachter gutachten revisor revisore relecteur rapporteur"},
    {SENSE_RESPONSE, "response rebuttal reply"},
    {SENSE_META, "meta"},
    {SENSE_META | SENSE_REVIEW | SENSE_COMMENT, "metareview"},
    {SENSE_ORDINAL, "first second third fourth fifth sixth one two three four five six"},
    {SENSE_PAPER_PART, "abstract introduction installation usage license licence"},
};

static void *make_dictionary(void *)
{
    GHashTable *dictionary = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < G_N_ELEMENTS(vocabulary); i++) {
        g_autofree char **words = g_strsplit(vocabulary[i].words, " ", -1);
        for (char **word = words; *word; word++)
            g_hash_table_insert(dictionary, *word, GUINT_TO_POINTER(vocabulary[i].senses));
    }
    return dictionary;
}

uint32_t topic_senses(const char *word, size_t length)
{
    static GOnce once = G_ONCE_INIT;
    GHashTable *dictionary = g_once(&once, make_dictionary, nullptr);
    char lower[WORD_SIZE] = "";
    if (length == 0 || length >= sizeof lower)
        return 0;
    for (size_t i = 0; i < length; i++)
        lower[i] = (char)(word[i] | 0x20);
    const uint32_t senses = GPOINTER_TO_UINT(g_hash_table_lookup(dictionary, lower));
    if (senses || lower[length - 1] != 's')
        return senses;
    lower[length - 1] = '\0';
    return GPOINTER_TO_UINT(g_hash_table_lookup(dictionary, lower));
}

Wording topic_wording(const char *text, size_t length)
{
    Wording wording = {};
    if (length > TOPIC_LENGTH_LIMIT)
        return (Wording){.words = 1, .unknown = 1};
    for (size_t at = 0; at < length; at++) {
        const size_t start = at;
        while (at < length && g_ascii_isalpha(text[at]))
            at++;
        if (at == start)
            continue;
        const uint32_t senses = topic_senses(text + start, at - start);
        if (senses & (SENSE_EDITOR | SENSE_META) && wording.senses & SENSE_TOWARDS)
            wording.senses |= SENSE_TO_EDITOR;
        /* As in "editor-only". */
        if (wording.senses & (SENSE_EDITOR | SENSE_REVIEWER) && at - start == strlen("only") &&
            g_ascii_strncasecmp(text + start - 1, "-only", strlen("-only")) == 0)
            wording.senses |= SENSE_SECRET | SENSE_TO_EDITOR;
        wording.senses |= senses;
        wording.words++;
        wording.unknown += !senses;
    }
    return wording;
}

Wording topic_name_wording(const char *name, size_t length)
{
    static thread_local struct {
        uint64_t hash;
        Wording wording;
    } recent[RECENT_NAMES];
    const uint64_t hash = hash_bytes(name, length, 0);
    const size_t slot = hash % RECENT_NAMES;
    if (recent[slot].hash != hash) {
        recent[slot].hash = hash;
        recent[slot].wording = topic_wording(name, length);
    }
    return recent[slot].wording;
}

/* "Confidential computing" is a subject, and "Comments to the editor and authors" are public. */
static bool is_confidential(Wording wording)
{
    const uint32_t senses = wording.senses;
    const bool is_message = senses & (SENSE_COMMENT | SENSE_RATING) || wording.unknown == 0;
    if (senses & SENSE_SECRET && senses & SENSE_NOT && !(senses & SENSE_TO_EDITOR) &&
        wording.unknown == 0 && wording.words <= 5)
        return false;
    if (senses & SENSE_SECRET)
        return senses & SENSE_TO_EDITOR ||
               (is_message && (wording.unknown <= 1 || senses & SENSE_AUTHOR));
    if (senses & SENSE_AUTHOR)
        return is_message && senses & SENSE_NOT && (senses & SENSE_TO_EDITOR || !wording.unknown);
    return is_message && senses & SENSE_TO_EDITOR;
}

static Topic topic_of_senses(uint32_t senses, bool all_known)
{
    const bool praises =
        senses & SENSE_STRENGTH || (senses & SENSE_REASON && senses & SENSE_ACCEPT);
    const bool faults = senses & SENSE_WEAKNESS || (senses & SENSE_REASON && senses & SENSE_REJECT);
    if (senses & SENSE_CONFIDENCE)
        return TOPIC_CONFIDENCE;
    if (senses & SENSE_REMARKS && !(senses & (SENSE_MAJOR | SENSE_MINOR)) &&
        (!faults || senses & SENSE_ETHICS))
        return TOPIC_REMARKS;
    if ((praises && faults) || (senses & SENSE_MAJOR && senses & SENSE_MINOR))
        return TOPIC_MIXED;
    if (senses & SENSE_MINOR)
        return TOPIC_MINOR;
    if (praises)
        return TOPIC_STRENGTHS;
    if (faults || senses & SENSE_MAJOR)
        return TOPIC_MAJOR;
    /* "Comments and suggestions for authors" is a whole report. */
    if (senses & SENSE_AUTHOR && senses & (SENSE_COMMENT | SENSE_RATING))
        return TOPIC_MIXED;
    if (senses & SENSE_QUESTION)
        return TOPIC_MINOR;
    if (senses & SENSE_SUMMARY)
        return senses & (SENSE_REVIEW | SENSE_RATING) ? TOPIC_REMARKS : TOPIC_SUMMARY;
    if (senses & SENSE_RATING)
        return all_known ? TOPIC_RATING : TOPIC_REMARKS;
    if (senses & SENSE_COMMENT)
        return TOPIC_MIXED;
    if (senses & SENSE_OVERALL && all_known)
        return TOPIC_RATING;
    if (senses == SENSE_REFERENCE && all_known)
        return TOPIC_REFERENCES;
    return senses == SENSE_LABEL && all_known ? TOPIC_LABEL : TOPIC_NONE;
}

Topic topic_of_field(Wording wording)
{
    return is_confidential(wording) ? TOPIC_CONFIDENTIAL
                                    : topic_of_senses(wording.senses, wording.unknown == 0);
}

Topic topic_of_line(Wording wording)
{
    const Topic topic = topic_of_field(wording);
    return topic == TOPIC_CONFIDENTIAL || wording.unknown == 0 ? topic : TOPIC_NONE;
}
