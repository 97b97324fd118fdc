#include "core/base/sort.h"

enum { FEW = 32, DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

static void sort_by_insertion(pf_ranked *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        pf_ranked item = items[i];
        size_t place = i;
        for (; place > 0 && items[place - 1].cost > item.cost; place--)
            items[place] = items[place - 1];
        items[place] = item;
    }
}

static void sort_by_digit(const pf_ranked *from, pf_ranked *to, size_t count, pf_cost least,
                          unsigned shift) {
    uint32_t starts[DIGITS] = {0}, total = 0;
    for (size_t i = 0; i < count; i++) starts[((from[i].cost - least) >> shift) % DIGITS]++;
    for (size_t digit = 0; digit < DIGITS; digit++) {
        total += starts[digit];
        starts[digit] = total - starts[digit];
    }
    for (size_t i = 0; i < count; i++)
        to[starts[((from[i].cost - least) >> shift) % DIGITS]++] = from[i];
}

/* A radix sort. Bits below the unit's highest never decide between two costs. */
bool pf_sort_by_cost(pf_memory *memory, pf_ranking *ranking, pf_cost unit) {
    size_t count = ranking->count;
    if (count <= FEW) {
        sort_by_insertion(ranking->items, count);
        return true;
    }
    if (!PF_RESERVE(memory, *ranking, 2 * count)) return false;
    pf_ranked *sorted = ranking->items, *spare = sorted + count;
    pf_cost least = PF_NO_COST, most = 0;
    for (size_t i = 0; i < count; i++) {
        least = pf_min_cost(least, sorted[i].cost);
        most = pf_max_cost(most, sorted[i].cost);
    }
    for (unsigned shift = pf_highest_bit(unit); shift < 64 && (most - least) >> shift;
         shift += DIGIT_BITS) {
        pf_ranked *from = sorted;
        sort_by_digit(from, sorted = spare, count, least, shift);
        spare = from;
    }
    if (sorted != ranking->items) memcpy(ranking->items, sorted, count * sizeof *sorted);
    return true;
}
