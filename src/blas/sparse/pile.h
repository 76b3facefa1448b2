/* An array that grows while a sparse matrix is built, and that can keep each item only once. */
#pragma once

#include "core/scalar.h"

typedef struct {
    Index at, bytes; /* bytes = 0 marks a free place */
    uint64_t hash;
} PileItem;

typedef struct {
    char *data;
    Index size, room;
    PileItem *items; /* a hash table of what pile_share() has kept */
    Index item_count, item_room;
    bool failed; /* the heap has refused, and nothing more is added */
} Pile;

void pile_add(Pile *pile, const void *data, Index bytes) TYPED(pile_add);

/* Takes all from `start` on as one item, and drops it if the pile has its like. Says where it is. */
Index pile_share(Pile *pile, Index start) TYPED(pile_share);

/* Ends the pile. Gives its contents on a cache line, to be freed, or NULL if it has failed. */
void *pile_keep(Pile *pile) TYPED(pile_keep);
void pile_drop(Pile *pile) TYPED(pile_drop);
