/* Cutting a pass over a triangle into shares, each with a partial sum of its own. The order alone
 * decides the cuts, since they fix the order of the sums; threads only divide the shares up. */
#pragma once

#include "core/scalar.h"

/* A triangle of order 4 * smallest has twice the shares of one of order smallest, which has two. */
static inline Index share_count(Index order, Index smallest)
{
    Index shares = 1;
    while (shares < 32 && order >= smallest * shares * shares) shares *= 2;
    return shares;
}

/* How many of the shortest columns make up so many of the equal shares. */
static inline Index columns_in_shares(Index order, Index count, Index shares)
{
    return (Index)(sqrt((double)count / (double)shares) * (double)order + 0.25);
}
