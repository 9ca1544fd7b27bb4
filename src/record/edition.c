#include "refdesk/record/edition.h"

#include "refdesk/base/hash.h"
#include "refdesk/base/text.h"
#include "refdesk/input/splitter.h"
#include "refdesk/record/record.h"

constexpr size_t RUN_WORDS = 4;

const char *const edition_format = "text";

typedef struct {
    Edition edition;
    HashMap runs; /* all that it has */
} ReadPaper;

struct Editions {
    GHashTable *papers; /* ReadPaper, by key */
};

bool edition_is_key(const char *key)
{
    return g_str_has_prefix(key, edition_format) && key[strlen(edition_format)] == '-';
}

/* The samples are the greatest hashes, so they are spread evenly over the text. */
static void offer_sample(Edition *edition, uint64_t run)
{
    uint64_t *samples = edition->samples;
    size_t at = 0;
    while (at < EDITION_SAMPLES && samples[at] > run)
        at++;
    if (at == EDITION_SAMPLES || samples[at] == run)
        return;
    memmove(samples + at + 1, samples + at, (EDITION_SAMPLES - at - 1) * sizeof run);
    samples[at] = run;
}

/* Only the reviewers' own words are sampled, since a journal's letter and form are in every report.
 */
static void add_passage(ReadPaper *paper, const Passage *passage)
{
    const bool is_own = passage->role == ROLE_COMMENT || passage->role == ROLE_REFEREE_SUMMARY;
    uint64_t words[RUN_WORDS] = {};
    for (const char *at = passage->text; *at;) {
        const size_t length = strspn(at, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS);
        const size_t size = length ? length : (size_t)(text_next(at) - at);
        if (length || size > 1) {
            memmove(words, words + 1, sizeof words - sizeof *words);
            words[RUN_WORDS - 1] = hash_bytes(at, size, 0);
            const uint64_t run = hash_bytes(words, sizeof words, 0);
            *hash_map_put(&paper->runs, run) = 0;
            if (is_own && words[0])
                offer_sample(&paper->edition, run);
        }
        at += size;
    }
}

static void add_review(Editions *editions, const Review *review)
{
    const Facts *facts = &review->facts;
    if (!edition_is_key(facts->paper) || facts->item_kind != ITEM_REVIEW)
        return;
    ReadPaper *paper = g_hash_table_lookup(editions->papers, facts->paper);
    if (!paper)
        g_hash_table_insert(editions->papers, g_strdup(facts->paper), paper = g_new0(ReadPaper, 1));
    paper->edition.title = *facts->title ? hash_text(facts->title) : 0;
    for (guint i = 0; i < review->passages->len; i++)
        add_passage(paper, review_passage(review, (int)i));
}

static void free_paper(void *paper)
{
    hash_map_clear(&((ReadPaper *)paper)->runs);
    g_free(paper);
}

Editions *editions_read(const char *path)
{
    Editions *editions = g_new(Editions, 1);
    editions->papers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_paper);
    struct stat status;
    g_autofree char *text = nullptr;
    size_t length = 0;
    g_auto(Record) record = {};
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        (size_t)status.st_size > REPORT_SIZE_LIMIT ||
        !g_file_get_contents(path, &text, &length, nullptr) ||
        !record_load(&record, g_string_new_len(text, (gssize)length), nullptr))
        return editions;
    for (guint i = 0; i < record.items->len; i++) {
        g_autoptr(Review) review = record_read_review(&record, i);
        add_review(editions, review);
    }
    return editions;
}

void editions_free(Editions *editions)
{
    g_hash_table_unref(editions->papers);
    g_free(editions);
}

const Edition *editions_find(const Editions *editions, const char *key)
{
    const ReadPaper *paper = g_hash_table_lookup(editions->papers, key);
    return paper ? &paper->edition : nullptr;
}

static double share_kept(const ReadPaper *paper, const Edition *former)
{
    size_t count = 0;
    size_t kept = 0;
    for (; count < EDITION_SAMPLES && former->samples[count]; count++)
        kept += hash_map_get(&paper->runs, former->samples[count]) != HASH_ABSENT;
    return count ? (double)kept / (double)count : 0;
}

/* Another paper's reports may be saved over the file, so the less the title says, the more of the
 * words must stay. */
static double share_needed(uint64_t title, uint64_t former_title)
{
    if (!title || !former_title)
        return 0.6;
    return title == former_title ? 0.25 : 0.9;
}

const char *editions_find_successor(const Editions *editions, const Edition *former)
{
    const char *best = nullptr;
    double most = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, editions->papers);
    for (void *key, *value; g_hash_table_iter_next(&each, &key, &value);) {
        const ReadPaper *paper = value;
        const double share = share_kept(paper, former);
        if (share >= share_needed(paper->edition.title, former->title) && share >= most) {
            /* Two that fit equally leave it open. */
            best = share > most ? key : nullptr;
            most = share;
        }
    }
    return best;
}
