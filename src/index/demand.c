/* Which derived blocks are wanted, and what the index answers from them. */
#include "path_column.h"
#include "private.h"

static DerivedKind *kind_at(const Index *index, guint kind)
{
    return &g_array_index(index->kinds, DerivedKind, kind);
}

static DerivedSlot slot_at(const PlacedSegment *placed, guint kind)
{
    return kind < placed->derived->len ? g_array_index(placed->derived, DerivedSlot, kind)
                                       : (DerivedSlot){};
}

static void announce(void *loader)
{
    loader_announce(loader);
}

static void clear_kind(void *kind)
{
    g_free(((DerivedKind *)kind)->path);
}

void demand_open(Index *index)
{
    index->derivers = pool_new(derivation_run, derivation_free_local,
                               index->options.live ? YIELD_ALL : YIELD_NOT);
    index->host = (DerivationHost){&index->cache, &index->stop, announce, index->loader};
    index->kinds = g_array_new(FALSE, FALSE, sizeof(DerivedKind));
    g_array_set_clear_func(index->kinds, clear_kind);
    g_array_append_vals(index->kinds, &(DerivedKind){.is_wanted = index->options.live}, 1);
}

void demand_close(Index *index)
{
    pool_free(index->derivers);
    g_array_unref(index->kinds);
}

static void start(Index *index, PlacedSegment *placed, guint kind, bool distrusts_cache)
{
    g_array_set_size(placed->derived, MAX(placed->derived->len, kind + 1));
    DerivedSlot *slot = &g_array_index(placed->derived, DerivedSlot, kind);
    derivation_abandon(slot->derivation);
    *slot =
        (DerivedSlot){.derivation = derivation_new(&index->host, placed->segment,
                                                   kind_at(index, kind)->path, distrusts_cache)};
    pool_push(index->derivers, slot->derivation);
}

static bool take_in(Index *index, PlacedSegment *placed, guint kind)
{
    if (!slot_at(placed, kind).derivation)
        start(index, placed, kind, false);
    DerivedSlot *slot = &g_array_index(placed->derived, DerivedSlot, kind);
    if (slot->block || !(slot->block = derivation_block(slot->derivation)))
        return false;
    if (derivation_failure(slot->derivation))
        problems_forget(index);
    kind_at(index, kind)->version++;
    return true;
}

bool demand_update(Index *index)
{
    bool changed = false;
    /* The words come last, since they take longest. */
    for (guint kind = index->kinds->len; kind-- > 0;) {
        for (guint i = 0; kind_at(index, kind)->is_wanted && i < index->placed->len; i++)
            changed |= take_in(index, index_placed(index, i), kind);
    }
    return changed;
}

int demand_percent(const Index *index, guint kind)
{
    uint64_t done = 0;
    uint64_t total = 0;
    for (guint i = 0; i < index->placed->len; i++) {
        const DerivedSlot slot = slot_at(index_placed(index, i), kind);
        const uint64_t size = index_placed(index, i)->segment->head->entries + 1;
        total += size;
        done += slot.block ? size : slot.derivation ? derivation_entries_done(slot.derivation) : 0;
    }
    return total ? (int)(done * 100 / total) : 100;
}

size_t index_words_count(const Index *index)
{
    return index->placed->len;
}

IndexWords index_words(const Index *index, size_t part)
{
    const PlacedSegment *placed = index_placed(index, part);
    return (IndexWords){slot_at(placed, DERIVED_WORDS).block, placed->rows,
                        placed->segment->head->entries};
}

void index_distrust_words(Index *index, size_t part)
{
    start(index, index_placed(index, part), DERIVED_WORDS, true);
}

IndexPath index_want_path(Index *index, const char *path)
{
    guint kind = DERIVED_WORDS + 1;
    while (kind < index->kinds->len && strcmp(kind_at(index, kind)->path, path) != 0)
        kind++;
    if (kind < index->kinds->len)
        return (IndexPath)kind;
    g_array_append_vals(index->kinds, &(DerivedKind){.path = g_strdup(path), .is_wanted = true}, 1);
    for (guint i = 0; i < index->placed->len; i++)
        start(index, index_placed(index, i), kind, false);
    return (IndexPath)kind;
}

PathProgress index_path_progress(const Index *index, IndexPath path)
{
    PathProgress progress = {.version = kind_at(index, path)->version, .is_whole = true};
    for (guint i = 0; i < index->placed->len; i++) {
        GBytes *block = slot_at(index_placed(index, i), path).block;
        progress.is_whole &= block != nullptr;
        progress.occurs |= block && path_column_occurs(block);
    }
    return progress;
}

const char *index_path_text(const Index *index, Row row, IndexPath path)
{
    const RowSlot slot = row_slot(index, row);
    GBytes *block =
        slot.placed == NOWHERE ? nullptr : slot_at(index_placed(index, slot.placed), path).block;
    return block ? path_column_text(block, slot.entry) : "";
}
