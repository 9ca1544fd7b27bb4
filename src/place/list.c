/* Lists and ranges: "Figs. 3, 5 and 6", "Eqs. (60)-(69)", "Fig. 2a-c". */
#include "private.h"

#include <stdio.h>
#include <stdlib.h>

constexpr size_t ASIDE_LIMIT = 120;

PlaceRef list_ref(const ListHead *head, const Number *number)
{
    char text[NUMBER_SIZE + 2];
    const bool in_series = g_ascii_isdigit(number->text[0]) && number->kind != PLACE_APPENDIX;
    g_strlcpy(text, in_series ? head->series : "", sizeof text);
    g_strlcat(text, number->text, sizeof text);
    return (PlaceRef){
        .place = place_make(number->kind, text), .words = number->words, .roman = number->roman};
}

static void add(Scan *scan, const ListHead *head, const Number *number, TextRange words)
{
    PlaceRef ref = list_ref(head, number);
    ref.words = words;
    ref.whole = !head->plural && words.start == head->start && words.end == number->words.end;
    g_array_append_val(scan->refs, ref);
}

/* A number is a stem and a last part that counts: "3." and 5, "2" and 'c', "" and 'B'. */
typedef struct {
    size_t stem;
    int value;
    bool is_letter;
} Counter;

static Counter counter_of(const char *text)
{
    size_t stem = strlen(text) - 1;
    if (g_ascii_isalpha(text[stem]))
        return (Counter){stem, text[stem], true};
    while (stem > 0 && g_ascii_isdigit(text[stem - 1]))
        stem--;
    return (Counter){stem, (int)strtol(text + stem, nullptr, 10), false};
}

static void set_counter(Number *number, Counter counter)
{
    char *last = number->text + counter.stem;
    if (counter.is_letter)
        *last = (char)counter.value;
    else
        snprintf(last, sizeof number->text - counter.stem, "%d", counter.value);
}

static bool read_next(const Scan *scan, size_t at, const ListHead *head, const Number *before,
                      Number *next)
{
    if (number_read_sibling(scan, at, before, next))
        return true;
    if (!number_read(scan, at, head->kind, next) || next->roman != before->roman)
        return false;
    if (before->dashed)
        (void)number_take_dash(scan, next);
    const char closer = scan_byte(scan, before->words.end - 1);
    if (before->bracketed && closer != ')' && closer != ']' && !next->bracketed) {
        next->bracketed = true;
        scan_skip(scan, &next->words.end, ")|]");
    }
    return next->bracketed == before->bracketed ||
           (next->bracketed && head->kind == PLACE_EQUATION);
}

static bool read_range_end(const Scan *scan, const ListHead *head, const Number *from, Number *to)
{
    size_t at = from->words.end;
    if (head->plural || from->bracketed)
        at = scan_skip_spaces(scan, at);
    if (!scan_take(scan, &at, head->plural ? DASHES "|to|through" : DASHES) ||
        !read_next(scan, scan_skip_spaces(scan, at), head, from, to))
        return false;
    const Counter first = counter_of(from->text);
    const Counter last = counter_of(to->text);
    if (last.stem > 0 || last.is_letter || first.is_letter)
        return true;
    /* "3.3-5" and "S1-3" leave the stem out, but "Sections 3.3-4" ends at a section. */
    if (first.stem > 0 && (from->kind != PLACE_SECTION || from->text[0] == 'S')) {
        g_strlcpy(to->text, from->text, sizeof to->text);
        set_counter(to, (Counter){first.stem, last.value, false});
    } else if (first.stem > 0) {
        return true;
    }
    return last.value > first.value;
}

/* "3-2" cannot be a range, nor can the start of "2-3 to 2-5". */
static bool must_be_dashed(const Scan *scan, const ListHead *head, const Number *from,
                           const Number *dashed)
{
    Number to;
    const bool is_range = read_range_end(scan, head, from, &to) &&
                          (g_ascii_isdigit(*to.text) || strcmp(to.text, from->text) > 0);
    return !is_range || (head->plural && scan_precedes(scan, dashed->words.end, "to|through"));
}

/* Adds one number or the range that it starts, and leaves `number` at the last of them. */
static void add_item(Scan *scan, const ListHead *head, Number *number, size_t start)
{
    Number dashed = *number;
    bool has_dash = number_take_dash(scan, &dashed);
    if (has_dash && must_be_dashed(scan, head, number, &dashed)) {
        *number = dashed;
        has_dash = false;
    }
    const guint first = scan->refs->len;
    Number to;
    if (!read_range_end(scan, head, number, &to)) {
        add(scan, head, number, (TextRange){start, number->words.end});
        return;
    }
    const TextRange words = {start, to.words.end};
    const Counter last = counter_of(to.text);
    Counter counter = counter_of(number->text);
    const bool counts = counter.stem == last.stem && counter.is_letter == last.is_letter &&
                        !memcmp(number->text, to.text, last.stem) &&
                        last.value - counter.value < LOCATOR_RANGE_LIMIT &&
                        scan->refs->len - scan->first_ref < LOCATOR_EXPANSION_LIMIT;
    ListHead several = *head;
    several.plural = true;
    do {
        set_counter(number, counter);
        add(scan, &several, number, words);
    } while (counts && ++counter.value < last.value);
    add(scan, &several, &to, words);
    /* "Appendices A-B" are two in any paper. */
    if (has_dash && !(head->plural && number->kind == PLACE_APPENDIX)) {
        for (guint i = first; i < scan->refs->len; i++)
            scan_ref(scan, i)->dashed = list_ref(head, &dashed).place;
    }
    *number = to;
}

/* After "Table 2," a number may be a count: "Table 2, 3 seeds". */
static bool belongs(const Scan *scan, const ListHead *head, const Number *before,
                    const Number *next)
{
    if (head->plural || next->bracketed)
        return true;
    const bool same_shape = strchr(before->text, '.') && strchr(next->text, '.') &&
                            before->kind != PLACE_TABLE && before->kind != PLACE_FIGURE;
    const bool has_panel = g_ascii_islower(next->text[strlen(next->text) - 1]) &&
                           g_ascii_islower(before->text[strlen(before->text) - 1]);
    if (same_shape || has_panel || (next->roman && strcmp(next->text, "1") != 0))
        return true;
    const size_t after = scan_skip_spaces(scan, next->words.end);
    const bool is_decimal =
        strchr(next->text, '.') && before->kind != PLACE_SECTION && g_ascii_isdigit(next->text[0]);
    return scan->mode == LOCATOR_LABEL && !is_decimal &&
           (!g_ascii_isalnum(scan_byte(scan, after)) ||
            scan_precedes(scan, after, "and|or|vs|caption|captions|in"));
}

/* In a label a list goes on past a remark: "Sections 3.1 (setup) and 3.2". */
static size_t skip_aside(const Scan *scan, size_t at)
{
    size_t end = scan_skip_spaces(scan, at);
    if (scan->mode != LOCATOR_LABEL || !scan_take(scan, &end, "("))
        return at;
    while (end < at + ASIDE_LIMIT && !strchr("()", scan_byte(scan, end)))
        end++;
    return scan_take(scan, &end, ")") ? end : at;
}

size_t list_read(Scan *scan, const ListHead *head, const Number *first)
{
    Number number = *first;
    add_item(scan, head, &number, head->start);
    for (bool closed = false; !closed;) {
        const size_t aside_end = skip_aside(scan, number.words.end);
        size_t at = scan_skip_spaces(scan, aside_end);
        const bool comma = scan_take(scan, &at, ",");
        at = scan_skip_spaces(scan, at);
        const bool joined = scan_take(scan, &at, "and|&|or|vs.|vs|versus|/|+|→|->");
        Number next;
        if ((!comma && !joined) ||
            !read_next(scan, scan_skip_spaces(scan, at), head, &number, &next) ||
            !belongs(scan, head, &number, &next))
            break;
        locator_scan_span(scan, number.words.end, aside_end);
        number = next;
        add_item(scan, head, &number, number.words.start);
        closed = joined && scan->mode == LOCATOR_PROSE && !number.bracketed &&
                 scan_precedes(scan, number.words.end, ",");
    }
    return number.words.end;
}
