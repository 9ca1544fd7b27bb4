/* Quotations, and whether their words are said to be the paper's. */
#include "private.h"

#include "refdesk/maths/maths.h"
#include "refdesk/place/clue.h"

#define DOUBLE_MARKS "\"|“|”|„|«|»|``|''"
#define SINGLE_MARKS "'|‘|’"

constexpr size_t NO_MARK = G_MAXSIZE;
/* A mark that stays open for longer was not a quotation's. */
constexpr size_t QUOTATION_BYTES = 3000;
constexpr size_t CUE_REACH = 70;
constexpr size_t REFERENCE_REACH = 160;

typedef struct {
    Scan scan;
    GArray *ranges;
    size_t double_mark; /* where the open quotation of each kind starts, or NO_MARK */
    size_t single_mark;
} Quoting;

static bool is_in_word(const Scan *scan, size_t at)
{
    return g_ascii_isalnum(scan_byte(scan, at));
}

static void close_quotation(Quoting *quoting, size_t start, size_t end)
{
    if (end - start <= QUOTATION_BYTES)
        g_array_append_val(quoting->ranges, ((TextRange){start, end}));
    quoting->double_mark = quoting->single_mark = NO_MARK;
}

/* Returns the end of the mark at `at`, or of the byte where there is none. People close with any
 * mark, so its place among the words decides. */
static size_t read_mark(Quoting *quoting, size_t at)
{
    const Scan *scan = &quoting->scan;
    const bool follows_gap = strchr(" \n([*", scan_byte(scan, at - 1)) != nullptr;
    size_t end = at;
    if (scan_take(scan, &end, DOUBLE_MARKS)) {
        if (quoting->double_mark != NO_MARK && !(follows_gap && is_in_word(scan, end)))
            close_quotation(quoting, quoting->double_mark, end);
        else if (!is_in_word(scan, at - 1) || is_in_word(scan, end))
            quoting->double_mark = at;
    } else if (quoting->double_mark == NO_MARK && scan_take(scan, &end, SINGLE_MARKS)) {
        if (follows_gap && (quoting->single_mark == NO_MARK || is_in_word(scan, end)))
            quoting->single_mark = at;
        else if (quoting->single_mark != NO_MARK && !is_in_word(scan, end))
            close_quotation(quoting, quoting->single_mark, end);
    }
    return MAX(end, at + 1);
}

static size_t read_block_quotation(Quoting *quoting, size_t start)
{
    const Scan *scan = &quoting->scan;
    size_t end = start;
    while (end < scan->length && (scan->text[end] != '\n' || scan_byte(scan, end + 1) == '>'))
        end++;
    if (end > start + strlen("> "))
        g_array_append_val(quoting->ranges, ((TextRange){start + strlen("> "), end}));
    quoting->double_mark = quoting->single_mark = NO_MARK;
    return end;
}

void clue_scan_quotations(const char *text, size_t length, GArray *ranges)
{
    Quoting quoting = {{.text = text, .length = length}, ranges, NO_MARK, NO_MARK};
    const Scan *scan = &quoting.scan;
    Formula formula;
    bool has_formula = maths_find(text, length, 0, &formula);
    for (size_t at = 0; at < length;) {
        if (strchr("\n", scan_byte(scan, at - 1)) && scan_matches(scan, at, "> ", 2)) {
            at = read_block_quotation(&quoting, at);
        } else if (has_formula && at >= formula.whole.start) {
            at = MAX(at, formula.whole.end);
            has_formula = maths_find(text, length, at, &formula);
        } else if (scan_matches(scan, at, "\n\n", 2)) {
            quoting.double_mark = quoting.single_mark = NO_MARK;
            at++;
        } else {
            at = strchr("\"'`\xC2\xE2", text[at]) ? read_mark(&quoting, at) : at + 1;
        }
    }
}

TextRange clue_unquote(const char *quotation, size_t length)
{
    const Scan scan = {.text = quotation, .length = length};
    TextRange inside = {0, length};
    const bool is_marked = scan_take(&scan, &inside.start, DOUBLE_MARKS "|" SINGLE_MARKS) &&
                           scan_take_back(&scan, &inside.end, DOUBLE_MARKS "|" SINGLE_MARKS);
    return is_marked && inside.start <= inside.end ? inside : (TextRange){0, length};
}

#define REPORTING                                                                                  \
    "states|stated|says|said|claims|claimed|writes|wrote|reads|calls|called|describes|"            \
    "described|asserts|concludes|mentions|mentioned|reports|notes|argues|statement|"               \
    "the sentence|the phrase|the claim|instead of|rather than|remove|delete"
#define EDITING "replace|replacing|change|changing|rephrase|reword|rewrite|revise|correct|amend"
#define PROPOSING                                                                                  \
    "should|could|might|perhaps|maybe|suggest|suggested|suggestion|recommend|propose|consider|"    \
    "prefer|better|rather|instead|how about|what about|something like|for example|for instance|"   \
    "e.g|such as|i would|i'd|i’d|add|adding|mean|meant|ask|asks|wonder|entitled|titled|et al|"     \
    "changed to|replaced by|replaced with|to read|along the lines|supposed to be|is it"

/* The nearest cue in the sentence decides. */
static bool follows_proposal(const Scan *scan, size_t start)
{
    size_t at = start - (scan_byte(scan, start - 1) == ' ');
    scan_skip_back(scan, &at, ":");
    const bool is_outcome = scan_take_back(scan, &at, "to|with|by|into|as");
    if (scan_follows(scan, at,
                     is_outcome ? DOUBLE_MARKS "|" SINGLE_MARKS : "->|–>|—>|=>|→|⇒|\\to$|arrow$"))
        return true;
    for (at = start; at > 0 && start - at < CUE_REACH; at--) {
        size_t cue = at;
        if (scan_take_back(scan, &cue, EDITING))
            return is_outcome;
        if (scan_take_back(scan, &cue, REPORTING))
            return false;
        if (!g_ascii_isalpha(scan_byte(scan, at)) && scan_take_back(scan, &cue, PROPOSING))
            return !scan_follows(scan, cue, "authors|they|you|results|data");
        if (scan_take_back(scan, &cue, "\n|. |? ") && g_ascii_isupper(scan_byte(scan, at)))
            break;
    }
    return false;
}

/* Most of its long words have capitals. */
static bool is_title(const Scan *scan, TextRange words)
{
    int balance = 0;
    for (size_t at = words.start; at < words.end; at++) {
        const size_t end = scan_word_end(scan, at);
        if (end > at + strlen("with"))
            balance += g_ascii_isupper(scan->text[at]) ? 1 : -3;
        at = end;
    }
    return balance > 1;
}

/* Ann Hall. "On the tides." Harbours (2019). */
static bool is_in_reference(const Scan *scan, TextRange words)
{
    size_t name = words.start;
    if (!scan_take_back(scan, &name, ". "))
        return false;
    while (name > 0 && words.start - name < CUE_REACH && scan->text[name - 1] != ' ')
        name--;
    if (!g_ascii_isupper(scan->text[name]))
        return false;
    for (size_t at = words.end;
         at < words.end + REFERENCE_REACH && !strchr("\n", scan_byte(scan, at)); at++) {
        if (scan_is_year(scan, at))
            return true;
    }
    return scan_precedes(scan, words.end, ")");
}

bool clue_is_own_wording(const char *text, size_t length, TextRange quotation)
{
    const Scan scan = {.text = text, .length = length};
    if (scan_follows(&scan, quotation.start, ">") && !scan_follows(&scan, quotation.start, "->|=>"))
        return false;
    size_t after = quotation.end;
    scan_skip(&scan, &after, ".|,");
    size_t last = quotation.end;
    scan_skip_back(&scan, &last, "\"|”|'|’");
    return follows_proposal(&scan, quotation.start) || is_title(&scan, quotation) ||
           is_in_reference(&scan, quotation) || scan_byte(&scan, last - 1) == '?' ||
           scan_precedes(&scan, after,
                         "instead|rather than|would be|might be|may be|is better|is more|arxiv|"
                         "in proc|proceedings|advances in|journal|ieee|acm|international");
}

bool clue_is_doubtful_place(const char *text, size_t length, TextRange words)
{
    const Scan scan = {.text = text, .length = length};
    /* "the assumption A ⊥ B" names a variable, "the table (29.1)" a value, and "Chapter 11" is
     * mostly a book's. */
    const size_t number = scan_skip_spaces(&scan, scan_word_end(&scan, words.start));
    if ((g_ascii_islower(text[words.start]) && g_ascii_isupper(scan_byte(&scan, number))) ||
        scan_precedes(&scan, words.start, "table (|figure (|chapter|chapters"))
        return true;
    return scan_follows(&scan, words.start,
                        " a| an|new|additional|another|separate|add|adding|become|becomes|"
                        "should be|renamed|renumbered|there is no|has no");
}
