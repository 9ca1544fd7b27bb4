/* The parts of the locator parser: words.c knows the vocabulary, number.c reads one number,
 * list.c the lists and ranges, names.c the sections without numbers, company.c the words around a
 * place, and locator.c drives them. */
#pragma once

#include "refdesk/place/locator.h"

#include <string.h>

typedef struct {
    const char *text;
    size_t length;
    LocatorMode mode;
    GArray *refs;
    guint first_ref;       /* those before it belong to the caller */
    size_t supplement_end; /* of the last place under "Supplement:", or 0 */
} Scan;

/* Every read goes through these, so the text needs no terminator. A position before the start
 * wraps round and reads as NUL too. */
static inline char scan_byte(const Scan *scan, size_t at)
{
    return at < scan->length ? scan->text[at] : '\0';
}

/* `choice` is in lower case, and the text may be in any. */
bool scan_matches(const Scan *scan, size_t at, const char *choice, size_t length);
/* Steps over the first of `choices`, which are separated by '|', that stands at `at`. Case is
 * ignored, and a choice that ends in a letter must end a word. */
[[nodiscard]] bool scan_take(const Scan *scan, size_t *at, const char *choices);
/* The same backwards, over a choice that ends at `at`. */
[[nodiscard]] bool scan_take_back(const Scan *scan, size_t *at, const char *choices);
/* The same two, for what need not be there. */
static inline void scan_skip(const Scan *scan, size_t *at, const char *choices)
{
    (void)scan_take(scan, at, choices);
}

static inline void scan_skip_back(const Scan *scan, size_t *at, const char *choices)
{
    (void)scan_take_back(scan, at, choices);
}

/* These look past spaces, and do not move. */
bool scan_precedes(const Scan *scan, size_t at, const char *choices);
bool scan_follows(const Scan *scan, size_t at, const char *choices);
size_t scan_skip_spaces(const Scan *scan, size_t at);
size_t scan_word_end(const Scan *scan, size_t at);
bool scan_is_year(const Scan *scan, size_t at);
/* The place found last in this scan, or nullptr. */
const PlaceRef *scan_last(const Scan *scan);

static inline PlaceRef *scan_ref(const Scan *scan, guint position)
{
    return &g_array_index(scan->refs, PlaceRef, position);
}

#define NAMES                                                                                      \
    "abstract|introduction|intro|related works|related work|background|preliminaries|"             \
    "materials and methods|methods|method|methodology|experiments|"                                \
    "experimental results|evaluation|results|discussion|limitations|conclusions|conclusion|"       \
    "concluding remarks|future work|references|bibliography|acknowledgments|acknowledgements"
#define DASHES "--|-|–|‑|‐|−"
#define OPENING_QUOTES "\"|“|‘|'|``"

typedef enum {
    WORD_PLURAL = 1,
    WORD_SHORT = 2,     /* an abbreviation, which may take a full stop */
    WORD_COMMON = 4,    /* ordinary English too, so prose must capitalise it */
    WORD_BRACKETED = 8, /* counts only before a number in brackets */
} WordFlag;

typedef struct {
    const char *text; /* lower case */
    PlaceKind kind;   /* PLACE_NAME for the first word of a section's name */
    unsigned flags;
} PlaceWord;

/* The next known word that starts in [from, until), or nullptr. */
const PlaceWord *place_word_find(const Scan *scan, size_t from, size_t until, TextRange *found);

constexpr size_t NUMBER_SIZE = 32;

typedef struct {
    PlaceKind kind;
    char text[NUMBER_SIZE]; /* as in a key */
    TextRange words;
    bool roman;
    bool bracketed;
    bool dashed; /* "3-2" */
} Number;

[[nodiscard]] bool number_read(const Scan *scan, size_t at, PlaceKind kind, Number *number);
/* Takes the "-2" of "3-2", or the "-B" of "Appendix A-B", as a further part of the number. */
[[nodiscard]] bool number_take_dash(const Scan *scan, Number *number);
/* Reads a short form that leans on the number before it: the "c" of "Fig. 2a-c". */
[[nodiscard]] bool number_read_sibling(const Scan *scan, size_t at, const Number *before,
                                       Number *number);

/* What introduces a list of numbers. */
typedef struct {
    size_t start;
    PlaceKind kind;
    bool plural;
    const char *series; /* "S" after "Supplementary", "ED" after "Extended Data", else "" */
} ListHead;

PlaceRef list_ref(const ListHead *head, const Number *number);
/* Adds the places from `first` to the end of its list, and returns where that is. */
size_t list_read(Scan *scan, const ListHead *head, const Number *first);
/* Moves the head's start back over words that put its numbers in another series. */
void company_read_series(const Scan *scan, ListHead *head);
/* Changes or drops the refs from `first` on, which are a list that ends at `end`, by the words
 * around it. Returns where the scan goes on. */
size_t company_read(Scan *scan, const ListHead *head, size_t end, guint first);

/* Adds the places whose words start in [from, until). */
void locator_scan_span(Scan *scan, size_t from, size_t until);

/* Each adds the place that stands at `at` and returns its end, or returns `at`. */
size_t names_read(Scan *scan, size_t at);
size_t names_read_quoted(Scan *scan, size_t start, size_t at);
/* Adds the one name of a label that numbers nothing: "Appendix", "Supplementary material". */
void names_read_fallback(Scan *scan);
