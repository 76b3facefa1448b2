#include "blas/sparse/pile.h"

#include "core/scratch.h"

#include <stdlib.h>
#include <string.h>

void pile_add(Pile *pile, const void *data, Index bytes)
{
    if (pile->failed) return;
    if (!pile->data || pile->size + bytes > pile->room) {
        Index room = 2 * (pile->size + bytes) + CACHE_LINE;
        char *larger_data = realloc(pile->data, (size_t)room);
        pile->failed = !larger_data;
        if (!larger_data) return;
        pile->data = larger_data, pile->room = room;
    }
    memcpy(pile->data + pile->size, data, (size_t)bytes);
    pile->size += bytes;
}

/* Of the whole words only, which is enough to tell most items apart. */
static uint64_t hash_of(const char *data, Index bytes)
{
    uint64_t hash = 0, word;
    for (Index i = 0; i + 8 <= bytes; i += 8) {
        memcpy(&word, data + i, sizeof word);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 29;
    }
    return hash;
}

/* The place that holds an equal item, or else the free one where it belongs. */
static PileItem *place_for(const Pile *pile, PileItem item)
{
    for (uint64_t probe = item.hash;; probe++) {
        PileItem *place = &pile->items[probe & (uint64_t)(pile->item_room - 1)];
        if (place->bytes == 0 ||
            (place->hash == item.hash && place->bytes == item.bytes &&
             memcmp(pile->data + place->at, pile->data + item.at, (size_t)item.bytes) == 0))
            return place;
    }
}

static void widen_table(Pile *pile)
{
    PileItem *old = pile->items;
    Index old_room = pile->item_room;
    pile->item_room = max(2 * old_room, 64);
    pile->items = calloc((size_t)pile->item_room, sizeof *old);
    pile->failed = !pile->items;
    for (Index i = 0; pile->items && i < old_room; i++)
        if (old[i].bytes) *place_for(pile, old[i]) = old[i];
    free(old);
}

Index pile_share(Pile *pile, Index start)
{
    if (!pile->failed && 2 * pile->item_count >= pile->item_room) widen_table(pile);
    Index bytes = pile->size - start;
    if (pile->failed || bytes == 0) return 0;

    PileItem item = {start, bytes, hash_of(pile->data + start, bytes)};
    PileItem *place = place_for(pile, item);
    if (place->bytes) pile->size = start;
    else *place = item, pile->item_count++;
    return place->at;
}

void *pile_keep(Pile *pile)
{
    size_t bytes = (size_t)round_up(pile->size + 1, CACHE_LINE);
    void *kept = pile->failed ? NULL : aligned_alloc(CACHE_LINE, bytes);
    if (kept && pile->size) memcpy(kept, pile->data, (size_t)pile->size);
    pile_drop(pile);
    return kept;
}

void pile_drop(Pile *pile)
{
    free(pile->data);
    free(pile->items);
    *pile = (Pile){0};
}
