#include "refdesk/place/mention.h"

#include "private.h"

/* A sentence is cut this far from its mention, so that text without stops costs no more. */
constexpr size_t SENTENCE_REACH = 600;

GArray *mentions_find(const Review *review)
{
    GArray *mentions = g_array_new(FALSE, FALSE, sizeof(Mention));
    g_autoptr(GArray) refs = g_array_new(FALSE, FALSE, sizeof(PlaceRef));
    for (int index = 0; index < (int)review->passages->len; index++) {
        const Passage *passage = review_passage(review, index);
        if (!role_info(passage->role)->cites_places)
            continue;
        const LocatorMode mode = passage->role == ROLE_LOCATOR ? LOCATOR_LABEL : LOCATOR_PROSE;
        locator_scan(passage->text, passage->length, mode, g_array_set_size(refs, 0));
        for (guint i = 0; i < refs->len; i++) {
            const PlaceRef *ref = &g_array_index(refs, PlaceRef, i);
            const Mention mention = {ref->place, ref->words, index, ref->whole, ref->roman};
            g_array_append_val(mentions, mention);
        }
    }
    return mentions;
}

/* True where the space or newline at `at` stands between two sentences. */
static bool parts_sentences(const Scan *scan, size_t at)
{
    if (scan->text[at] != ' ')
        return scan->text[at] == '\n';
    const char next = scan_byte(scan, at + 1);
    scan_skip_back(scan, &at, ")|\"|'|”|’");
    if (g_ascii_islower(next) || !scan_take_back(scan, &at, ".|?|!"))
        return false;
    TextRange found = {at, at};
    while (at - found.start < sizeof "subsecs" && g_ascii_isalpha(scan_byte(scan, found.start - 1)))
        found.start--;
    const PlaceWord *word = place_word_find(scan, found.start, at, &found);
    return !(word && (word->flags & WORD_SHORT)) &&
           !scan_take_back(scan, &at, "e.g|i.e|cf|vs|al|resp|approx|no|supp|suppl");
}

static bool is_inside_character(const Scan *scan, size_t at)
{
    return (scan_byte(scan, at) & 0xC0) == 0x80;
}

TextRange mention_sentence(const Review *review, const Mention *mention)
{
    const Passage *passage = review_passage(review, mention->passage);
    const Scan scan = {.text = passage->text, .length = passage->length};
    TextRange sentence = mention->words;
    const bool is_label = passage->role == ROLE_LOCATOR;
    while (sentence.start > 0 && (is_label || !parts_sentences(&scan, sentence.start - 1)) &&
           (mention->words.start - sentence.start < SENTENCE_REACH ||
            is_inside_character(&scan, sentence.start)))
        sentence.start--;
    while (sentence.end < scan.length && (is_label || !parts_sentences(&scan, sentence.end)) &&
           (sentence.end - mention->words.end < SENTENCE_REACH ||
            is_inside_character(&scan, sentence.end)))
        sentence.end++;
    return sentence;
}

char *mention_wording(const Review *review, const Mention *mention)
{
    return mention_wording_in(review_passage(review, mention->passage)->text, mention);
}

char *mention_wording_in(const char *text, const Mention *mention)
{
    if (!mention->whole)
        return mention->roman ? place_title_roman(&mention->place) : place_title(&mention->place);
    return text_line(text + mention->words.start,
                     (gssize)(mention->words.end - mention->words.start));
}
