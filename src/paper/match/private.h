/* concordance.c indexes a paper; likeness.c, quotation.c and numbers.c search it; findings.c says
 * why something is not there; gather.c makes the list for a comment. */
#pragma once

#include "words.h"

#include "refdesk/paper/match/links.h"
#include "refdesk/paper/match/targets.h"

#include <string.h>

constexpr uint32_t CHAIN_END = UINT32_MAX;

/* The positions that have each key, in order. */
typedef struct {
    uint32_t *heads;
    uint32_t *keys; /* of each position; 0 for none */
    uint32_t *nexts;
    uint32_t mask;
} Chains;

static inline uint32_t *chain_head(const Chains *chains, uint32_t key)
{
    return &chains->heads[key >> 1 & chains->mask];
}

static inline uint32_t chain_from(const Chains *chains, uint32_t position, uint32_t key)
{
    while (position != CHAIN_END && chains->keys[position] != key)
        position = chains->nexts[position];
    return position;
}

static inline uint32_t chain_first(const Chains *chains, uint32_t key)
{
    return chain_from(chains, *chain_head(chains, key), key);
}

static inline uint32_t chain_next(const Chains *chains, uint32_t position)
{
    return chain_from(chains, chains->nexts[position], chains->keys[position]);
}

/* So many letters in a row seed the search for a quotation. */
constexpr size_t SEED_LETTERS = 8;

uint32_t seed_key(const char *letters);
/* Of a word and the next. */
uint32_t pair_key(const PaperWord *first);

typedef struct {
    uint32_t stems;      /* how many of its words have one */
    uint32_t heading;    /* the block of the nearest heading above */
    uint32_t first_link; /* in `links` */
    bool is_reference;   /* in the bibliography */
    bool is_passage;     /* a paragraph, caption or table, which a comment may be about */
} BlockFacts;

struct Concordance {
    const Paper *paper;
    int version; /* or 0 */
    Words words;
    Chains seeds;     /* of letters */
    Chains spellings; /* these three are of words */
    Chains stems;
    Chains pairs;
    BlockFacts *blocks;     /* and one past the last */
    GArray *sentence_stems; /* uint32_t for each sentence */
    guint passages;
    float mean_stems;  /* of a passage */
    GArray *links;     /* PaperLink */
    GHashTable *named; /* the keys of the places that its own text names */
};

/* Fills `links`, `named` and each first_link. */
void links_collect(Concordance *concordance);
/* paper_scan, and the bare references that the paper bears out; citations only if `cites`. */
[[nodiscard]] GArray *links_scan(const Paper *paper, const char *text, size_t length,
                                 LocatorMode mode, bool cites);

/* The spot of the paper's words from `first` to `last`. */
PaperSpot concordance_spot(const Concordance *concordance, size_t first, size_t last);

/* How well one block answers to a comment. */
typedef struct {
    float score; /* from 0, and 1 for the best */
    bool fits;   /* it shares enough with the comment to be offered */
} Likeness;

/* One for each block. The caller frees them. */
[[nodiscard]] Likeness *likeness_of(const Concordance *concordance, const Words *comment);

/* Fewer words prove nothing by their absence. */
constexpr int QUOTATION_WORDS = 4;

typedef struct {
    PaperSpot spot;
    bool is_exact;
    int words; /* of the quotation, formulae aside */
} QuotationMatch;

/* Added to a block's likeness, which is at most 1, where the comment cites it. */
constexpr float SECTION_FAVOUR = 1;
constexpr float PLACE_FAVOUR = 2;
constexpr float MOST_FAVOUR = 3;

/* `favour` has a number for each block; of equal matches the most favoured wins. */
QuotationMatch quotation_find(const Concordance *concordance, const char *text, size_t length,
                              const float *favour);

typedef struct {
    TextRange words; /* in the comment */
    PaperSpot spot;
    bool is_telling; /* it has too many digits to stand in the paper by chance */
} NumberMatch;

/* False where the comment's word is no measurement. */
[[nodiscard]] bool number_find(const Concordance *concordance, const char *text,
                               const PaperWord *word, const float *favour, NumberMatch *match);

/* Why the paper lacks a place, a line or a quotation, as far as the paper can tell. */
Finding finding_of_place(const Concordance *concordance, const Place *place);
Finding finding_of_line(const Paper *paper, int number);
Finding finding_of_words(const Paper *paper);

/* What holds for a whole review. */
typedef struct {
    const Concordance *concordance; /* or nullptr */
    GArray *targets;
    bool has_own_bibliography; /* so its "[2]" is not the paper's */
    bool is_other_version;
    bool wants_places_only;
} Gathering;

/* Appends the targets of the `count` passages of one comment, or of a passage that is in none.
 * `index` is that of the first. */
void gather(const Gathering *gathering, const Passage *passages, int index, int count, int comment);
