/* The word index scans gigabytes of prose for places, so the search for their first words reads
 * eight bytes at a time, and branches only where a word's hash is a known one's. */
#include "private.h"
#include "refdesk/input/scan.h"

#include <pthread.h>
#include <stdint.h>

static const PlaceWord words[] = {
    {"section", PLACE_SECTION, 0},
    {"sections", PLACE_SECTION, WORD_PLURAL},
    {"subsection", PLACE_SECTION, 0},
    {"subsections", PLACE_SECTION, WORD_PLURAL},
    {"sec", PLACE_SECTION, WORD_SHORT},
    {"secs", PLACE_SECTION, WORD_SHORT | WORD_PLURAL},
    {"sect", PLACE_SECTION, WORD_SHORT},
    {"sects", PLACE_SECTION, WORD_SHORT | WORD_PLURAL},
    {"subsec", PLACE_SECTION, WORD_SHORT},
    {"subsecs", PLACE_SECTION, WORD_SHORT | WORD_PLURAL},
    {"chapter", PLACE_SECTION, 0},
    {"chapters", PLACE_SECTION, WORD_PLURAL},
    {"chap", PLACE_SECTION, WORD_SHORT},
    {"ch", PLACE_SECTION, WORD_SHORT | WORD_COMMON},
    {"appendix", PLACE_APPENDIX, 0},
    {"appendices", PLACE_APPENDIX, WORD_PLURAL},
    {"appendixes", PLACE_APPENDIX, WORD_PLURAL},
    {"app", PLACE_APPENDIX, WORD_SHORT | WORD_COMMON},
    {"apps", PLACE_APPENDIX, WORD_SHORT | WORD_PLURAL | WORD_COMMON},
    {"appx", PLACE_APPENDIX, WORD_SHORT},
    {"apx", PLACE_APPENDIX, WORD_SHORT},
    {"equation", PLACE_EQUATION, 0},
    {"equations", PLACE_EQUATION, WORD_PLURAL},
    {"eq", PLACE_EQUATION, WORD_SHORT},
    {"eqs", PLACE_EQUATION, WORD_SHORT | WORD_PLURAL},
    {"eqn", PLACE_EQUATION, WORD_SHORT},
    {"eqns", PLACE_EQUATION, WORD_SHORT | WORD_PLURAL},
    {"equ", PLACE_EQUATION, WORD_SHORT},
    {"formula", PLACE_EQUATION, 0},
    {"formulas", PLACE_EQUATION, WORD_PLURAL},
    {"formulae", PLACE_EQUATION, WORD_PLURAL},
    {"display", PLACE_EQUATION, WORD_BRACKETED},
    {"displays", PLACE_EQUATION, WORD_PLURAL | WORD_BRACKETED},
    {"inequality", PLACE_EQUATION, WORD_BRACKETED},
    {"inequalities", PLACE_EQUATION, WORD_PLURAL | WORD_BRACKETED},
    {"identity", PLACE_EQUATION, WORD_BRACKETED},
    {"table", PLACE_TABLE, 0},
    {"tables", PLACE_TABLE, WORD_PLURAL},
    {"tab", PLACE_TABLE, WORD_SHORT | WORD_COMMON},
    {"tabs", PLACE_TABLE, WORD_SHORT | WORD_PLURAL | WORD_COMMON},
    {"tbl", PLACE_TABLE, WORD_SHORT},
    {"figure", PLACE_FIGURE, 0},
    {"figures", PLACE_FIGURE, WORD_PLURAL},
    {"fig", PLACE_FIGURE, WORD_SHORT},
    {"figs", PLACE_FIGURE, WORD_SHORT | WORD_PLURAL},
    {"scheme", PLACE_SCHEME, WORD_COMMON},
    {"schemes", PLACE_SCHEME, WORD_PLURAL | WORD_COMMON},
    {"chart", PLACE_CHART, WORD_COMMON},
    {"charts", PLACE_CHART, WORD_PLURAL | WORD_COMMON},
    {"plate", PLACE_PLATE, WORD_COMMON},
    {"plates", PLACE_PLATE, WORD_PLURAL | WORD_COMMON},
    {"exhibit", PLACE_EXHIBIT, WORD_COMMON},
    {"exhibits", PLACE_EXHIBIT, WORD_PLURAL | WORD_COMMON},
    {"box", PLACE_BOX, WORD_COMMON},
    {"boxes", PLACE_BOX, WORD_PLURAL | WORD_COMMON},
    {"protocol", PLACE_PROTOCOL, WORD_COMMON},
    {"protocols", PLACE_PROTOCOL, WORD_PLURAL | WORD_COMMON},
    {"procedure", PLACE_PROCEDURE, WORD_COMMON},
    {"procedures", PLACE_PROCEDURE, WORD_PLURAL | WORD_COMMON},
    {"algorithm", PLACE_ALGORITHM, WORD_COMMON},
    {"algorithms", PLACE_ALGORITHM, WORD_PLURAL | WORD_COMMON},
    {"alg", PLACE_ALGORITHM, WORD_SHORT},
    {"algs", PLACE_ALGORITHM, WORD_SHORT | WORD_PLURAL},
    {"algo", PLACE_ALGORITHM, WORD_SHORT},
    {"listing", PLACE_LISTING, WORD_COMMON},
    {"listings", PLACE_LISTING, WORD_PLURAL | WORD_COMMON},
    {"theorem", PLACE_THEOREM, 0},
    {"theorems", PLACE_THEOREM, WORD_PLURAL},
    {"thm", PLACE_THEOREM, WORD_SHORT},
    {"thms", PLACE_THEOREM, WORD_SHORT | WORD_PLURAL},
    {"th", PLACE_THEOREM, WORD_SHORT | WORD_COMMON},
    {"lemma", PLACE_LEMMA, 0},
    {"lemmas", PLACE_LEMMA, WORD_PLURAL},
    {"lemmata", PLACE_LEMMA, WORD_PLURAL},
    {"lem", PLACE_LEMMA, WORD_SHORT},
    {"proposition", PLACE_PROPOSITION, 0},
    {"propositions", PLACE_PROPOSITION, WORD_PLURAL},
    {"prop", PLACE_PROPOSITION, WORD_SHORT},
    {"props", PLACE_PROPOSITION, WORD_SHORT | WORD_PLURAL},
    {"corollary", PLACE_COROLLARY, 0},
    {"corollaries", PLACE_COROLLARY, WORD_PLURAL},
    {"cor", PLACE_COROLLARY, WORD_SHORT | WORD_COMMON},
    {"definition", PLACE_DEFINITION, 0},
    {"definitions", PLACE_DEFINITION, WORD_PLURAL},
    {"def", PLACE_DEFINITION, WORD_SHORT},
    {"defs", PLACE_DEFINITION, WORD_SHORT | WORD_PLURAL},
    {"defn", PLACE_DEFINITION, WORD_SHORT},
    {"remark", PLACE_REMARK, 0},
    {"remarks", PLACE_REMARK, WORD_PLURAL},
    {"rem", PLACE_REMARK, WORD_SHORT | WORD_COMMON},
    {"rmk", PLACE_REMARK, WORD_SHORT},
    {"assumption", PLACE_ASSUMPTION, 0},
    {"assumptions", PLACE_ASSUMPTION, WORD_PLURAL},
    {"assump", PLACE_ASSUMPTION, WORD_SHORT},
    {"assum", PLACE_ASSUMPTION, WORD_SHORT},
    {"conjecture", PLACE_CONJECTURE, 0},
    {"conjectures", PLACE_CONJECTURE, WORD_PLURAL},
    {"conj", PLACE_CONJECTURE, WORD_SHORT},
    {"claim", PLACE_CLAIM, WORD_COMMON},
    {"claims", PLACE_CLAIM, WORD_PLURAL | WORD_COMMON},
    {"problem", PLACE_PROBLEM, WORD_COMMON},
    {"problems", PLACE_PROBLEM, WORD_PLURAL | WORD_COMMON},
    {"question", PLACE_QUESTION, WORD_COMMON},
    {"example", PLACE_EXAMPLE, WORD_COMMON},
    {"examples", PLACE_EXAMPLE, WORD_PLURAL | WORD_COMMON},
    {"observation", PLACE_OBSERVATION, WORD_COMMON},
    {"observations", PLACE_OBSERVATION, WORD_PLURAL | WORD_COMMON},
    {"fact", PLACE_FACT, WORD_COMMON},
    {"reference", PLACE_REFERENCE, WORD_COMMON},
    {"references", PLACE_REFERENCE, WORD_PLURAL | WORD_COMMON},
    {"ref", PLACE_REFERENCE, WORD_SHORT},
    {"refs", PLACE_REFERENCE, WORD_SHORT | WORD_PLURAL},
    {"citation", PLACE_REFERENCE, WORD_BRACKETED},
    {"citations", PLACE_REFERENCE, WORD_PLURAL | WORD_BRACKETED},
    {"footnote", PLACE_FOOTNOTE, 0},
    {"footnotes", PLACE_FOOTNOTE, WORD_PLURAL},
    {"fn", PLACE_FOOTNOTE, WORD_SHORT | WORD_COMMON},
    {"page", PLACE_PAGE, 0},
    {"pages", PLACE_PAGE, WORD_PLURAL},
    {"p", PLACE_PAGE, WORD_SHORT},
    {"pp", PLACE_PAGE, WORD_SHORT | WORD_PLURAL},
    {"pg", PLACE_PAGE, WORD_SHORT},
    {"pgs", PLACE_PAGE, WORD_SHORT | WORD_PLURAL},
    {"abstract", PLACE_NAME, 0},
    {"introduction", PLACE_NAME, 0},
    {"intro", PLACE_NAME, 0},
    {"related", PLACE_NAME, 0},
    {"background", PLACE_NAME, 0},
    {"preliminaries", PLACE_NAME, 0},
    {"materials", PLACE_NAME, 0},
    {"method", PLACE_NAME, 0},
    {"methods", PLACE_NAME, 0},
    {"methodology", PLACE_NAME, 0},
    {"experiments", PLACE_NAME, 0},
    {"experimental", PLACE_NAME, 0},
    {"evaluation", PLACE_NAME, 0},
    {"results", PLACE_NAME, 0},
    {"discussion", PLACE_NAME, 0},
    {"limitations", PLACE_NAME, 0},
    {"conclusion", PLACE_NAME, 0},
    {"conclusions", PLACE_NAME, 0},
    {"concluding", PLACE_NAME, 0},
    {"future", PLACE_NAME, 0},
    {"bibliography", PLACE_REFERENCE, WORD_BRACKETED},
    {"acknowledgments", PLACE_NAME, 0},
    {"acknowledgements", PLACE_NAME, 0},
};

static const PlaceWord section_sign = {"§", PLACE_SECTION, 0};
static const PlaceWord section_signs = {"§§", PLACE_SECTION, WORD_PLURAL};

constexpr int SLOT_BITS = 14;
constexpr size_t SLOTS = 1 << SLOT_BITS;
constexpr size_t CHUNK = sizeof(uint64_t);
constexpr size_t BLOCK = 64;
static_assert(G_N_ELEMENTS(words) < UINT8_MAX);

constexpr uint64_t ones = UINT64_MAX / 0xFF;

/* Lower-cases letters, and reads spaces past the end. */
static inline uint64_t load_chunk(const char *text, size_t length)
{
    uint64_t chunk = 0;
    if (G_UNLIKELY(length < CHUNK)) {
        while (length > 0)
            chunk = chunk << 8 | (guchar)text[--length];
        return chunk | ones * 0x20;
    }
    memcpy(&chunk, text, CHUNK);
    return GUINT64_FROM_LE(chunk) | ones * 0x20;
}

/* The top bit of each byte that is no letter. */
static uint64_t find_others(uint64_t chunk)
{
    const uint64_t low = chunk & ones * 0x7F;
    return (chunk | (low + ones * (0x7F - 'z')) | (ones * (0x7F + 'a') - low)) & ones * 0x80;
}

/* A word is known by its first eight letters at most. No letters at all give slot 0. */
static size_t slot_of(uint64_t chunk)
{
    const uint64_t others = find_others(chunk) >> 7;
    const uint64_t stem = chunk & (others - 1) & ~others;
    return (size_t)(stem * UINT64_C(0x9E3779B97F4A7C15) >> (64 - SLOT_BITS));
}

/* Open addressing: a slot holds a position in `words` plus one. */
static uint8_t slots[SLOTS];

static void fill_slots(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        const uint64_t chunk = load_chunk(words[i].text, strlen(words[i].text));
        size_t slot = slot_of(chunk);
        while (slots[slot])
            slot = (slot + 1) % SLOTS;
        slots[slot] = (uint8_t)(i + 1);
    }
}

static const PlaceWord *confirm(const Scan *scan, size_t slot, TextRange *found)
{
    if (g_ascii_isalnum(scan_byte(scan, found->start - 1)))
        return nullptr;
    for (; slots[slot]; slot = (slot + 1) % SLOTS) {
        const PlaceWord *word = &words[slots[slot] - 1];
        found->end = found->start + strlen(word->text);
        if (!g_ascii_isalpha(scan_byte(scan, found->end)) &&
            scan_matches(scan, found->start, word->text, found->end - found->start))
            return word;
    }
    return nullptr;
}

/* A bit for each of the next BLOCK bytes that starts a word, or may start a section sign. */
static uint64_t find_starts(const char *text, size_t length)
{
    uint64_t letters = 0;
    uint64_t signs = 0;
#pragma GCC unroll 4
    for (size_t at = 0; at < BLOCK; at += sizeof(ScanBlock)) {
        const ScanBlock block = at < length ? scan_block_within(text, at, length) : (ScanBlock){};
        const ScanBlock lower = block | 0x20;
        letters |= (uint64_t)scan_bits((ScanBlock)((lower >= 'a') & (lower <= 'z'))) << at;
        signs |= (uint64_t)scan_bits((ScanBlock)(block == (signed char)section_sign.text[0])) << at;
    }
    return (letters & ~(letters << 1)) | signs;
}

static const PlaceWord *read_sign(const Scan *scan, TextRange *found)
{
    found->end = found->start;
    if (scan_take(scan, &found->end, section_signs.text))
        return &section_signs;
    return scan_take(scan, &found->end, section_sign.text) ? &section_sign : nullptr;
}

const PlaceWord *place_word_find(const Scan *scan, size_t from, size_t until, TextRange *found)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT; /* ThreadSanitizer cannot see into a GOnce */
    pthread_once(&once, fill_slots);
    for (size_t block = from; block < until; block += BLOCK) {
        uint64_t starts = find_starts(scan->text + block, until - block);
        for (; starts; starts &= starts - 1) {
            const size_t at = block + (size_t)__builtin_ctzll(starts);
            const uint64_t chunk = load_chunk(scan->text + at, scan->length - at);
            const size_t slot = slot_of(chunk);
            if (G_LIKELY(!slots[slot] && scan->text[at] != section_sign.text[0]))
                continue;
            found->start = at;
            const PlaceWord *word =
                slots[slot] ? confirm(scan, slot, found) : read_sign(scan, found);
            if (word)
                return word;
        }
    }
    return nullptr;
}
