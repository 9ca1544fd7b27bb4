#include "view.h"

#include "refdesk/base/hash.h"

constexpr size_t PREFETCH_AHEAD = 16;

/* It lies in the map itself, so that a row costs one lookup. */
typedef union {
    struct {
        uint32_t decision : 2;
        uint32_t final : 2;
        uint32_t conflict : 1;
        uint32_t committed : 1; /* I have decided, for myself or for the group */
        uint32_t position : 26;
    };
    uint32_t word;
} StandingBits;
static_assert(sizeof(StandingBits) == sizeof(uint32_t));

typedef struct {
    Packed whole;
    const char *note;     /* mine, or nullptr */
    PaperMarks *unpacked; /* one allocation, made when first asked for */
} ViewedPaper;

struct MarksView {
    const char *screener;
    bool is_blind;
    GPtrArray *bundles;
    GArray *papers;    /* ViewedPaper */
    HashMap standings; /* StandingBits */
    GArray *loose;     /* uint64_t */
    guint loose_given;
    GTree *item_counts; /* of the other screeners, by name */
    GPtrArray *team;    /* or nullptr until it is asked for */
};

static const char *const no_tags[] = {nullptr};
static const PaperMarks unmarked = {.key = "",
                                    .judged = {.id = "", .verdict = "", .confidence = ""},
                                    .note = "",
                                    .tags = no_tags,
                                    .final_by = ""};

static int compare_names(const void *a, const void *b)
{
    return g_ascii_strcasecmp(a, b);
}

MarksView *view_new(const char *screener)
{
    MarksView *view = g_new(MarksView, 1);
    *view = (MarksView){.screener = screener,
                        .is_blind = true,
                        .bundles = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
                        .papers = g_array_new(FALSE, FALSE, sizeof(ViewedPaper)),
                        .loose = g_array_new(FALSE, FALSE, sizeof(uint64_t)),
                        .item_counts = g_tree_new(compare_names)};
    return view;
}

static void forget_unpacked(MarksView *view)
{
    for (guint i = 0; i < view->papers->len; i++)
        g_clear_pointer(&g_array_index(view->papers, ViewedPaper, i).unpacked, g_free);
}

void view_free(MarksView *view)
{
    if (!view)
        return;
    forget_unpacked(view);
    g_ptr_array_unref(view->bundles);
    g_array_unref(view->papers);
    hash_map_clear(&view->standings);
    g_array_unref(view->loose);
    g_tree_unref(view->item_counts);
    g_clear_pointer(&view->team, g_ptr_array_unref);
    g_free(view);
}

Decision item_decision(const Change *item)
{
    Decision decision = DECISION_NONE;
    return decision_find(item->value, &decision) ? decision : DECISION_NONE;
}

static void count_item(MarksView *view, const Change *item, int step)
{
    const int count = GPOINTER_TO_INT(g_tree_lookup(view->item_counts, item->screener)) + step;
    if (count == 0)
        g_tree_remove(view->item_counts, item->screener);
    else
        g_tree_insert(view->item_counts, (void *)(uintptr_t)item->screener, GINT_TO_POINTER(count));
    if (count <= 1)
        g_clear_pointer(&view->team, g_ptr_array_unref);
}

/* `step` is 1 for items that enter the view, and -1 for those that leave it. */
static StandingBits weigh(MarksView *view, Packed items, int step, const char **note)
{
    StandingBits standing = {};
    Decision agreed = DECISION_NONE;
    int deciders = 0;
    for (Change item; bundle_next_item(&items, false, &item);) {
        const bool is_mine = screener_is(item.screener, view->screener);
        if (!is_mine && !item_traits(item.kind)->is_private)
            count_item(view, &item, step);
        if (item.kind == CHANGE_UNBLIND && is_mine)
            view->is_blind = step < 0;
        if (item.kind == CHANGE_NOTE && is_mine)
            *note = item.value;
        if (item.kind != CHANGE_MARK && item.kind != CHANGE_FINAL)
            continue;
        const Decision decision = item_decision(&item);
        standing.committed |= is_mine;
        if (item.kind == CHANGE_FINAL) {
            standing.final = (unsigned)decision & 3U;
            continue;
        }
        if (is_mine)
            standing.decision = (unsigned)decision & 3U;
        standing.conflict |= deciders++ > 0 && decision != agreed;
        agreed = decision;
    }
    if (standing.final)
        standing.conflict = false;
    else if (deciders > 1 && !standing.conflict)
        standing.final = (unsigned)agreed & 3U;
    return standing;
}

static bool is_like_arxiv_id(const char *key)
{
    return strspn(key, "0123456789") == 4 && key[4] == '.';
}

static void take_paper(MarksView *view, const PackedPaper *paper)
{
    uint32_t *slot = hash_map_put(&view->standings, paper->hash);
    const guint position =
        *slot == HASH_ABSENT ? view->papers->len : (StandingBits){.word = *slot}.position;
    const ViewedPaper viewed = {.whole = paper->whole};
    if (*slot == HASH_ABSENT) {
        g_array_append_val(view->papers, viewed);
        if (*paper->key && !is_like_arxiv_id(paper->key))
            g_array_append_vals(view->loose, &paper->hash, 1);
    } else {
        weigh(view, view_items(view, paper->hash), -1, &(const char *){});
        g_free(g_array_index(view->papers, ViewedPaper, position).unpacked);
        g_array_index(view->papers, ViewedPaper, position) = viewed;
    }
    StandingBits standing =
        weigh(view, paper->items, 1, &g_array_index(view->papers, ViewedPaper, position).note);
    standing.position = position & ((1U << 26) - 1);
    *slot = standing.word;
}

void view_take(MarksView *view, GBytes *bundle)
{
    constexpr size_t USUAL_PAPER_BYTES = 128;
    const bool was_blind = view->is_blind;
    g_ptr_array_add(view->bundles, g_bytes_ref(bundle));
    hash_map_reserve(&view->standings, g_bytes_get_size(bundle) / USUAL_PAPER_BYTES);
    Packed rest = packed_bytes(bundle);
    for (size_t count = PREFETCH_AHEAD; count == PREFETCH_AHEAD;) {
        PackedPaper batch[PREFETCH_AHEAD];
        for (count = 0; count < PREFETCH_AHEAD && bundle_next_paper(&rest, &batch[count]); count++)
            hash_map_prefetch(&view->standings, batch[count].hash);
        for (size_t i = 0; i < count; i++)
            take_paper(view, &batch[i]);
    }
    if (view->is_blind != was_blind)
        forget_unpacked(view);
}

size_t view_paper_count(const MarksView *view)
{
    return view->papers->len;
}

bool view_is_blind(const MarksView *view)
{
    return view->is_blind;
}

static gboolean add_name(void *name, void *, void *names)
{
    g_ptr_array_add(names, name);
    return FALSE;
}

const char *const *view_team(MarksView *view)
{
    if (!view->team) {
        view->team = g_ptr_array_new();
        g_tree_foreach(view->item_counts, add_name, view->team);
        g_ptr_array_add(view->team, nullptr);
    }
    return (const char *const *)view->team->pdata;
}

static StandingBits standing_of(const MarksView *view, uint64_t paper)
{
    const uint32_t word = hash_map_get(&view->standings, paper);
    return (StandingBits){.word = word == HASH_ABSENT ? 0 : word};
}

static bool may_see(const MarksView *view, StandingBits bits)
{
    return !view->is_blind || bits.committed;
}

bool view_may_see(const MarksView *view, uint64_t paper)
{
    return may_see(view, standing_of(view, paper));
}

void view_standings(const MarksView *view, const uint64_t *papers, size_t count,
                    Standing *standings)
{
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_AHEAD < count)
            hash_map_prefetch(&view->standings, papers[i + PREFETCH_AHEAD]);
        const StandingBits bits = standing_of(view, papers[i]);
        standings[i] = may_see(view, bits) ? (Standing){bits.decision, bits.final, bits.conflict}
                                           : (Standing){};
    }
}

bool view_paper_at(const MarksView *view, size_t position, PackedPaper *paper)
{
    if (position >= view->papers->len)
        return false;
    Packed whole = g_array_index(view->papers, ViewedPaper, position).whole;
    return bundle_next_paper(&whole, paper);
}

/* Beyond the last for a paper that has no marks. */
static size_t position_of(const MarksView *view, uint64_t paper)
{
    const uint32_t word = hash_map_get(&view->standings, paper);
    return word == HASH_ABSENT ? SIZE_MAX : (StandingBits){.word = word}.position;
}

void view_notes(const MarksView *view, const uint64_t *papers, size_t count, const char **notes)
{
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_AHEAD < count)
            hash_map_prefetch(&view->standings, papers[i + PREFETCH_AHEAD]);
        const size_t position = position_of(view, papers[i]);
        notes[i] = position < view->papers->len
                       ? g_array_index(view->papers, ViewedPaper, position).note
                       : nullptr;
    }
}

Packed view_items(const MarksView *view, uint64_t paper)
{
    PackedPaper packed;
    return view_paper_at(view, position_of(view, paper), &packed) ? packed.items : (Packed){};
}

GArray *view_loose_keys(MarksView *view, bool afresh)
{
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    const guint first = afresh ? 0 : view->loose_given;
    view->loose_given = view->loose->len;
    if (first < view->loose->len)
        g_array_append_vals(keys, &g_array_index(view->loose, uint64_t, first),
                            view->loose->len - first);
    return keys;
}

/* Fills a PaperMarks from items, which come screener by screener. */
typedef struct {
    PaperMarks *marks;
    TeamMark *team;
    CommentAnswer *answers;
    const char **tags; /* where the next one goes */
    size_t next_state; /* the first answer that a reply may still belong to */
} Unpacking;

static Unpacking allocate(Packed items)
{
    size_t screeners = 0;
    size_t answers = 0;
    size_t tags = 0;
    const char *last = nullptr;
    for (Change item; bundle_next_item(&items, false, &item); last = item.screener) {
        screeners += !last || !screener_is(last, item.screener);
        answers += item_traits(item.kind)->is_answer;
        tags += item.kind == CHANGE_TAG;
    }
    Unpacking unpacking = {.marks = g_malloc0(sizeof(PaperMarks) + screeners * sizeof(TeamMark) +
                                              answers * sizeof(CommentAnswer) +
                                              (tags + screeners + 1) * sizeof(char *))};
    unpacking.team = (TeamMark *)(unpacking.marks + 1);
    unpacking.answers = (CommentAnswer *)(unpacking.team + screeners);
    unpacking.tags = (const char **)(unpacking.answers + answers);
    *unpacking.marks = unmarked;
    unpacking.marks->team = unpacking.team;
    unpacking.marks->answers = unpacking.answers;
    return unpacking;
}

/* A screener's states come before their replies, and both in the order of their keys. */
static void unpack_answer(Unpacking *unpacking, const Change *item)
{
    size_t *count = &unpacking->marks->answer_count;
    CommentAnswer *answer = nullptr;
    for (; item->kind == CHANGE_REPLY && unpacking->next_state < *count; unpacking->next_state++) {
        CommentAnswer *state = &unpacking->answers[unpacking->next_state];
        const int order = strcmp(state->key, item->name);
        answer = order == 0 ? state : nullptr;
        if (order >= 0)
            break;
    }
    if (!answer) {
        answer = &unpacking->answers[(*count)++];
        *answer = (CommentAnswer){item->screener, item->name, item->about, COMMENT_OPEN, ""};
    }
    if (item->kind == CHANGE_REPLY) {
        answer->reply = item->value;
        answer->about = item->about;
    } else if (!comment_state_find(item->value, &answer->state)) {
        answer->state = COMMENT_OPEN;
    }
}

/* NOLINTBEGIN(clang-analyzer-security.ArrayBound): `allocate` has counted these same items. */
/* Takes one screener's items from the front of `rest`. */
static TeamMark unpack_screener(Unpacking *unpacking, Packed *rest, const char *me,
                                bool sees_others)
{
    PaperMarks *marks = unpacking->marks;
    TeamMark theirs = {.note = "", .tags = unpacking->tags};
    unpacking->next_state = marks->answer_count;
    Packed next = *rest;
    for (Change item; bundle_next_item(&next, true, &item); *rest = next) {
        if (theirs.screener && !screener_is(theirs.screener, item.screener))
            break;
        theirs.screener = item.screener;
        const bool is_mine = screener_is(item.screener, me);
        if (item.kind == CHANGE_MARK)
            theirs.decision = item_decision(&item);
        else if (item.kind == CHANGE_NOTE)
            theirs.note = item.value;
        else if (item.kind == CHANGE_TAG)
            *unpacking->tags++ = item.name;
        else if (item.kind == CHANGE_FINAL && sees_others)
            marks->final_by = item.screener;
        else if (item_traits(item.kind)->is_answer && (is_mine || sees_others))
            unpack_answer(unpacking, &item);
        marks->read |= is_mine && item.kind == CHANGE_READ;
        if (is_mine && item.kind == CHANGE_MARK) {
            marks->decided = item.decided;
            marks->judged = item.judged;
        }
    }
    unpacking->tags++;
    return theirs;
}

static PaperMarks *unpack(const MarksView *view, const PackedPaper *paper)
{
    const bool sees_others = view_may_see(view, paper->hash);
    Unpacking unpacking = allocate(paper->items);
    PaperMarks *marks = unpacking.marks;
    marks->key = paper->key;
    Standing standing;
    view_standings(view, &paper->hash, 1, &standing);
    marks->final = standing.final;
    marks->conflict = standing.conflict;
    Packed rest = paper->items;
    for (TeamMark one;
         (one = unpack_screener(&unpacking, &rest, view->screener, sees_others)).screener;) {
        if (!one.decision && !*one.note && !*one.tags)
            continue;
        if (screener_is(one.screener, view->screener)) {
            marks->decision = one.decision;
            marks->note = one.note;
            marks->tags = one.tags;
        } else if (sees_others) {
            unpacking.team[marks->team_count++] = one;
        } else {
            marks->hidden_count++;
        }
    }
    return marks;
}
/* NOLINTEND(clang-analyzer-security.ArrayBound) */

const PaperMarks *view_paper(MarksView *view, uint64_t paper)
{
    const size_t position = position_of(view, paper);
    PackedPaper packed;
    if (!view_paper_at(view, position, &packed) || !*packed.key ||
        packed.items.start == packed.items.end)
        return &unmarked;
    ViewedPaper *viewed = &g_array_index(view->papers, ViewedPaper, position);
    if (!viewed->unpacked)
        viewed->unpacked = unpack(view, &packed);
    return viewed->unpacked;
}
