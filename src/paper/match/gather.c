/* Gathers the targets of one comment, or of one passage outside the comments. */
#include "private.h"

#include "refdesk/place/clue.h"

constexpr int LIKELY_COUNT = 3;
/* Beside the best paragraph, how likely another must be to be offered, or to bear out a hint. */
constexpr float RUNNER_UP_SCORE = 0.25F;
constexpr float HINT_SCORE = 0.8F;
/* A shorter section is read from its heading. */
constexpr uint32_t LONG_SECTION_STEMS = 200;
/* Each costs time in proportion to the paper, so a passage gets only so many. */
constexpr guint CLUE_LIMIT = 500;
/* Longer words are not a figure's labels. */
constexpr int LABEL_WORDS = 8;
/* Every page has this line where the numbers restart. */
constexpr int EARLY_LINE = 10;

/* Best first. A section's likeliest paragraph goes just before the section. */
typedef enum {
    RANK_LABEL, /* the places of a label that has more than sections, in its order */
    RANK_QUOTATION,
    RANK_LINE,
    RANK_NUMBER_IN_PLACE,
    RANK_IN_LABELLED_SECTION,
    RANK_LABELLED_SECTION,
    RANK_PLACE,
    RANK_NUMBER,
    RANK_HINT, /* a few words or digits, in a likely block */
    RANK_IN_SECTION,
    RANK_SECTION,
    RANK_CITATION,
    RANK_LIKELY,
    RANK_CHANCE, /* a few words, elsewhere */
} Rank;

/* One comment's part in a gathering. */
typedef struct {
    const Gathering *all;
    const Paper *paper;
    int comment;
    guint first; /* of its targets */
    Likeness *likeness;
    float *favour; /* for each block */
    bool cites_figure;
} PassageSearch;

/* One of the comment's passages. */
typedef struct {
    const Passage *passage;
    int index;
    bool *taken; /* for each byte: a target has it */
} TargetSource;

static Target *target_at(const PassageSearch *search, guint position)
{
    return &g_array_index(search->all->targets, Target, position);
}

static bool is_free(const TargetSource *source, TextRange words)
{
    return !memchr(source->taken + words.start, true, words.end - words.start);
}

/* An answer quotes the referees and speaks of a paper that has changed since. The rest may speak of
 * other works. */
static bool is_excused(Role role)
{
    return role == ROLE_REBUTTAL || role == ROLE_RESPONSE || role == ROLE_META_REVIEW ||
           role == ROLE_CITED_REASON || role == ROLE_INFERENCE || role == ROLE_OTHER;
}

static void add(const PassageSearch *search, const TargetSource *source, Target target)
{
    const TextRange words = target.mention.words;
    memset(source->taken + words.start, true, words.end - words.start);
    target.mention.passage = source->index;
    target.comment = search->comment;
    if (target.finding == FINDING_UNFOUND && is_excused(source->passage->role))
        target.finding = FINDING_EXCUSED;
    if (target.finding == FINDING_UNFOUND && search->all->is_other_version)
        target.finding = FINDING_OTHER_VERSION;
    g_array_append_val(search->all->targets, target);
}

static bool is_wide(const Place *place)
{
    return place_is_section(place) || place_kind(place) == PLACE_PAGE;
}

static Rank rank_of_place(const Target *target, Role role)
{
    const Place *place = &target->mention.place;
    if (target->spot.enclosing)
        return role == ROLE_LOCATOR ? RANK_LABELLED_SECTION : RANK_SECTION;
    if (place_kind(place) == PLACE_REFERENCE || place_kind(place) == PLACE_CITATION)
        return role == ROLE_LOCATOR ? RANK_LABEL : RANK_CITATION;
    if (!is_wide(place))
        return role == ROLE_LOCATOR ? RANK_LABEL : RANK_PLACE;
    return role == ROLE_LOCATOR ? RANK_LABELLED_SECTION : RANK_SECTION;
}

static void add_places(PassageSearch *search, const TargetSource *source)
{
    const Passage *passage = source->passage;
    const LocatorMode mode = passage->role == ROLE_LOCATOR ? LOCATOR_LABEL : LOCATOR_PROSE;
    const bool cites = !search->all->has_own_bibliography;
    g_autoptr(GArray) refs =
        search->paper ? links_scan(search->paper, passage->text, passage->length, mode, cites)
                      : g_array_new(FALSE, FALSE, sizeof(PlaceRef));
    if (!search->paper)
        locator_scan(passage->text, passage->length, mode, refs);
    bool is_precise_label = false;
    for (guint i = 0; i < refs->len; i++) {
        const PlaceRef *ref = &g_array_index(refs, PlaceRef, i);
        const PlaceKind kind = place_kind(&ref->place);
        Target target = {.mention = {ref->place, ref->words, 0, ref->whole, ref->roman}};
        if (search->paper && (cites || kind != PLACE_REFERENCE)) {
            target.spot = paper_locate(search->paper, &ref->place);
            target.finding = target.spot.found
                                 ? FINDING_FOUND
                                 : finding_of_place(search->all->concordance, &ref->place);
        }
        if (finding_words(target.finding) &&
            clue_is_doubtful_place(passage->text, passage->length, ref->words))
            target.finding = FINDING_EXCUSED;
        target.rank = (int)rank_of_place(&target, passage->role);
        search->cites_figure |= place_kind_is_picture(kind);
        is_precise_label |= target.rank == RANK_LABEL && (target.spot.found || !search->paper);
        add(search, source, target);
    }
    for (guint i = 1; is_precise_label && i <= refs->len; i++)
        target_at(search, search->all->targets->len - i)->rank = RANK_LABEL;
}

static void favour_cited(const PassageSearch *search)
{
    for (guint i = search->first; i < MIN(search->all->targets->len, search->first + CLUE_LIMIT);
         i++) {
        const Target *target = target_at(search, i);
        const bool is_section = target->how == HOW_PLACE && is_wide(&target->mention.place);
        const guint end =
            target->spot.found
                ? paper_place_end(search->paper, &target->mention.place, &target->spot)
                : 0;
        for (guint block = target->spot.block; block < end; block++) {
            const float favour = is_section ? SECTION_FAVOUR : PLACE_FAVOUR;
            search->favour[block] =
                MAX(search->favour[block], search->likeness[block].score + favour);
        }
    }
}

/* The page that is cited nearest before the words, or right after them; else 0. */
static int page_beside(const PassageSearch *search, const TargetSource *source, TextRange words)
{
    int page = 0;
    size_t nearest = strlen(" on the ");
    for (guint i = search->first; i < search->all->targets->len; i++) {
        const Mention *mention = &target_at(search, i)->mention;
        if (place_kind(&mention->place) != PLACE_PAGE || mention->passage > source->index)
            continue;
        const bool is_here = mention->passage == source->index;
        if (is_here && mention->words.start >= words.end)
            return mention->words.start - words.end < nearest ? target_at(search, i)->spot.page
                                                              : page;
        page = target_at(search, i)->spot.page;
        nearest = is_here ? MIN(words.start - mention->words.end, strlen(" on the ")) : nearest;
    }
    return page;
}

static PaperSpot find_lines(const Paper *paper, const LineRef *ref, int page)
{
    /* Where the numbers run on through the paper, the page adds nothing and may be a slip. */
    const bool needs_page = page > 0 && !paper_numbered_line(paper, EARLY_LINE, 0);
    const PaperLine *first = paper_numbered_line(paper, ref->first, needs_page ? page : 0);
    if (!first)
        return (PaperSpot){};
    const PaperLine *end = &g_array_index(paper->lines, PaperLine, paper->lines->len);
    const PaperLine *last = first;
    while (last + 1 < end && last[1].number >= last->number && last[1].number <= ref->last)
        last++;
    const bool ends_block = last + 1 == end || last[1].block != last->block;
    return (PaperSpot){.block = first->block,
                       .page = first->box.page,
                       .found = true,
                       .words = {first->offset, ends_block
                                                    ? strlen(paper_block(paper, last->block)->text)
                                                    : last[1].offset},
                       .more_blocks = last->block - first->block};
}

static void add_lines(const PassageSearch *search, const TargetSource *source)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(LineRef));
    clue_scan_lines(source->passage->text, source->passage->length, lines);
    for (guint i = 0; i < MIN(lines->len, CLUE_LIMIT); i++) {
        const LineRef *ref = &g_array_index(lines, LineRef, i);
        if (!is_free(source, ref->words))
            continue;
        Target target = {.mention.words = ref->words, .how = HOW_LINE, .rank = RANK_LINE};
        target.spot = find_lines(search->paper, ref, page_beside(search, source, ref->words));
        target.finding =
            target.spot.found ? FINDING_FOUND : finding_of_line(search->paper, ref->first);
        add(search, source, target);
    }
}

static Rank rank_of_hint(const PassageSearch *search, const PaperSpot *spot)
{
    return search->favour[spot->block] >= HINT_SCORE ? RANK_HINT : RANK_CHANCE;
}

static Finding finding_of_quotation(const PassageSearch *search, const Passage *passage,
                                    TextRange words, const QuotationMatch *match)
{
    if (match->spot.found)
        return match->is_exact ? FINDING_FOUND : FINDING_REWORDED;
    if (match->words < QUOTATION_WORDS ||
        (passage->role != ROLE_QUOTE && clue_is_own_wording(passage->text, passage->length, words)))
        return FINDING_EXCUSED;
    return search->cites_figure && match->words <= LABEL_WORDS ? FINDING_UNREAD
                                                               : finding_of_words(search->paper);
}

/* A place that is named inside a quotation is the paper's own reference. */
static void drop_inside(const PassageSearch *search, const TargetSource *source, TextRange words)
{
    guint kept = search->first;
    for (guint i = kept; i < search->all->targets->len; i++) {
        const Mention *mention = &target_at(search, i)->mention;
        if (mention->passage != source->index || mention->words.end <= words.start ||
            mention->words.start >= words.end)
            *target_at(search, kept++) = *target_at(search, i);
    }
    g_array_set_size(search->all->targets, kept);
}

static void add_quotations(const PassageSearch *search, const TargetSource *source)
{
    const Passage *passage = source->passage;
    g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(TextRange));
    if (passage->role == ROLE_QUOTE)
        g_array_append_val(ranges, ((TextRange){0, passage->length}));
    else
        clue_scan_quotations(passage->text, passage->length, ranges);
    for (guint i = 0; i < MIN(ranges->len, CLUE_LIMIT); i++) {
        const TextRange words = g_array_index(ranges, TextRange, i);
        const QuotationMatch match =
            quotation_find(search->all->concordance, passage->text + words.start,
                           words.end - words.start, search->favour);
        const Finding finding = finding_of_quotation(search, passage, words, &match);
        const bool is_long = match.words >= QUOTATION_WORDS || passage->role == ROLE_QUOTE;
        if (!is_free(source, words) && (!is_long || finding == FINDING_EXCUSED))
            continue;
        drop_inside(search, source, words);
        add(search, source,
            (Target){.mention.words = words,
                     .how = HOW_QUOTE,
                     .finding = finding,
                     .spot = match.spot,
                     .rank =
                         (int)(is_long || !match.spot.found ? RANK_QUOTATION
                                                            : rank_of_hint(search, &match.spot))});
    }
}

static void add_numbers(const PassageSearch *search, const TargetSource *source, const Words *words)
{
    guint count = 0;
    for (size_t i = 0; i < words->list->len && count < CLUE_LIMIT; i++) {
        const PaperWord *word = word_at(words, i);
        NumberMatch match;
        if (!word->is_number || (int)word->block != source->index ||
            !number_find(search->all->concordance, source->passage->text, word, search->favour,
                         &match) ||
            !is_free(source, match.words))
            continue;
        Target target = {.mention.words = match.words, .how = HOW_NUMBER, .spot = match.spot};
        target.finding = match.spot.found ? FINDING_FOUND : FINDING_EXCUSED;
        if (match.spot.found && search->favour[match.spot.block] >= PLACE_FAVOUR)
            target.rank = RANK_NUMBER_IN_PLACE;
        else if (match.spot.found)
            target.rank = (int)(match.is_telling ? RANK_NUMBER : rank_of_hint(search, &match.spot));
        /* A "5%" in an unrelated paragraph bears nothing out. */
        if (target.rank != RANK_CHANCE)
            add(search, source, target);
        count++;
    }
}

/* True where a quotation, a line or a likelier paragraph already leads into these blocks. */
static bool is_led_to(const PassageSearch *search, guint first, guint end)
{
    for (guint i = search->first; i < search->all->targets->len; i++) {
        const Target *target = target_at(search, i);
        if (target->spot.found && target->how != HOW_PLACE && target->rank <= RANK_LIKELY &&
            target->spot.block >= first && target->spot.block < end)
            return true;
    }
    return false;
}

/* Offers the likeliest of these blocks that has not been offered, if it fits. */
static void add_likeliest(const PassageSearch *search, int passage, guint first, guint end,
                          int rank)
{
    guint best = end;
    for (guint i = first; i < end; i++) {
        if (search->likeness[i].fits &&
            (best == end || search->likeness[i].score > search->likeness[best].score))
            best = i;
    }
    if (best == end || search->likeness[best].score < RUNNER_UP_SCORE)
        return;
    search->likeness[best].fits = false;
    const Target target = {
        .mention.passage = passage,
        .how = HOW_LIKELY,
        .spot = {.block = best, .page = paper_block(search->paper, best)->page, .found = true},
        .comment = search->comment,
        .rank = rank};
    if (!is_led_to(search, best, best + 1))
        g_array_append_val(search->all->targets, target);
}

static void add_likely(const PassageSearch *search, int passage)
{
    const guint count = MIN(search->all->targets->len, search->first + CLUE_LIMIT);
    bool names_nothing = true;
    for (guint i = search->first; i < count; i++) {
        const Target target = *target_at(search, i);
        /* In prose, "the results" need not mean the section. */
        names_nothing &=
            !target.spot.found || target.rank > RANK_SECTION || target.rank == RANK_HINT ||
            target.rank == RANK_NUMBER ||
            (target.rank == RANK_SECTION && place_kind(&target.mention.place) == PLACE_NAME);
        if (!target.spot.found || target.how != HOW_PLACE || !is_wide(&target.mention.place))
            continue;
        const guint end = paper_place_end(search->paper, &target.mention.place, &target.spot);
        uint32_t stems = 0;
        for (guint block = target.spot.block; block < end; block++)
            stems += search->all->concordance->blocks[block].stems;
        if (stems >= LONG_SECTION_STEMS && target.rank != RANK_LABEL &&
            !is_led_to(search, target.spot.block, end))
            add_likeliest(search, passage, target.spot.block, end, target.rank - 1);
    }
    for (guint i = search->all->targets->len - count; names_nothing && i < LIKELY_COUNT; i++)
        add_likeliest(search, passage, 0, search->paper->blocks->len, RANK_LIKELY);
}

static int compare_positions(const void *left, const void *right, void *)
{
    const Mention *a = &((const Target *)left)->mention;
    const Mention *b = &((const Target *)right)->mention;
    if (a->passage != b->passage)
        return a->passage - b->passage;
    return (a->words.start > b->words.start) - (a->words.start < b->words.start);
}

static void add_matches(PassageSearch *search, const TargetSource *sources, int count)
{
    g_auto(Words) words = words_new();
    for (const TargetSource *source = sources; source < sources + count; source++)
        words_add(&words, source->passage->text, source->passage->length, (guint)source->index);
    const guint blocks = search->paper->blocks->len;
    g_autofree Likeness *likeness = search->likeness =
        likeness_of(search->all->concordance, &words);
    g_autofree float *favour = search->favour = g_new(float, blocks);
    for (guint i = 0; i < blocks; i++)
        favour[i] = likeness[i].score;
    for (int i = 0; i < count; i++)
        add_lines(search, &sources[i]);
    favour_cited(search);
    for (int i = 0; i < count; i++) {
        add_quotations(search, &sources[i]);
        add_numbers(search, &sources[i], &words);
    }
    g_qsort_with_data(target_at(search, search->first),
                      (int)(search->all->targets->len - search->first), sizeof(Target),
                      compare_positions, nullptr);
    if (search->comment >= 0)
        add_likely(search, sources[count - 1].index);
}

void gather(const Gathering *gathering, const Passage *passages, int index, int count, int comment)
{
    PassageSearch search = {.all = gathering,
                            .paper =
                                gathering->concordance ? gathering->concordance->paper : nullptr,
                            .comment = comment,
                            .first = gathering->targets->len};
    g_autofree TargetSource *sources = g_new(TargetSource, (gsize)count);
    for (int i = 0; i < count; i++) {
        sources[i] = (TargetSource){&passages[i], index + i, g_new0(bool, passages[i].length + 1)};
        if (role_info(passages[i].role)->cites_places)
            add_places(&search, &sources[i]);
    }
    if (search.paper && count > 0 && !gathering->wants_places_only)
        add_matches(&search, sources, count);
    for (int i = 0; i < count; i++)
        g_free(sources[i].taken);
}
