#include "core/crowd/schedule.h"

/* The awake have room for a copy of themselves, for sorting. */
bool pf_reserve_schedule(pf_crowd *crowd, size_t count) {
    return PF_RESERVE(pf_crowd_memory(crowd), crowd->awake, 2 * count) &&
           PF_RESERVE(pf_crowd_memory(crowd), crowd->schedule, 2 * count);
}

static void add_entry(pf_member *member) {
    pf_heap_push(&member->crowd->schedule, (pf_heap_entry){pf_sortable_bits(member->due),
                                                           member->rank, member->awake_slot - 1});
}

/* A member that is put off leaves its old entry behind. When there is no more room, those are
 * dropped. */
void pf_schedule(pf_member *member) {
    pf_crowd *crowd = member->crowd;
    if (!member->awake_slot) {
        crowd->awake.items[crowd->awake.count++].member = member;
        member->awake_slot = (uint32_t)crowd->awake.count;
    }
    if (member->due >= crowd->horizon) return;
    if (crowd->schedule.count < crowd->schedule.capacity) {
        add_entry(member);
        return;
    }
    crowd->schedule.count = 0;
    for (size_t i = 0; i < crowd->awake.count; i++)
        if (crowd->awake.items[i].member->due < crowd->horizon)
            add_entry(crowd->awake.items[i].member);
}

pf_member *pf_next_round(pf_crowd *crowd) {
    pf_member *first = NULL, **last = &first;
    crowd->round++;
    while (crowd->schedule.count > 0 &&
           (!first || crowd->schedule.items[0].key == pf_sortable_bits(crowd->now))) {
        pf_heap_entry entry = pf_heap_pop(&crowd->schedule);
        pf_member *member = crowd->awake.items[entry.item].member;
        if (entry.key != pf_sortable_bits(member->due) || member->round == crowd->round) continue;
        member->round = crowd->round;
        crowd->now = member->due;
        *last = member;
        last = &member->next;
    }
    *last = NULL;
    return first;
}

/* ---- The awake, kept in order of rank: in whole ticks they are all due at once */

void pf_unschedule(pf_member *member) {
    pf_crowd *crowd = member->crowd;
    if (!member->awake_slot) return;
    pf_ranked last = crowd->awake.items[--crowd->awake.count];
    crowd->awake.items[member->awake_slot - 1] = last;
    last.member->awake_slot = member->awake_slot;
}

static void merge(pf_ranked *items, size_t middle, size_t end, pf_ranked *spare) {
    memcpy(spare, items, middle * sizeof *items);
    for (size_t a = 0, b = middle, out = 0; a < middle;)
        items[out++] = b < end && items[b].rank < spare[a].rank ? items[b++] : spare[a++];
}

/* Few ranks change from one update to the next, and halves that are in order need no merging. */
static void sort_by_rank(pf_ranked *items, size_t count, pf_ranked *spare) {
    for (size_t width = 1; width < count; width *= 2)
        for (size_t start = 0; start + width < count; start += 2 * width)
            if (items[start + width].rank < items[start + width - 1].rank)
                merge(&items[start], width, count - start < 2 * width ? count - start : 2 * width,
                      spare);
}

/* Drops those that have come to rest, and brings the rest into order. */
static void tidy_awake(pf_crowd *crowd) {
    pf_ranked *items = crowd->awake.items;
    size_t count = 0;
    for (size_t i = 0; i < crowd->awake.count; i++) {
        pf_member *member = items[i].member;
        member->awake_slot = 0;
        items[count] = (pf_ranked){.rank = member->rank, .member = member};
        count += member->due < INFINITY;
    }
    crowd->awake.count = count;
    if (count > 1) sort_by_rank(items, count, items + count);
}

pf_member *pf_first_round(pf_crowd *crowd) {
    tidy_awake(crowd);
    crowd->schedule.count = 0;
    crowd->round++;
    pf_member *first = NULL, **last = &first;
    for (size_t i = 0; i < crowd->awake.count; i++) {
        pf_member *member = crowd->awake.items[i].member;
        member->awake_slot = (uint32_t)i + 1;
        member->decisions = 0;
        if (member->due >= crowd->horizon) continue;
        if (member->due > 0) {
            add_entry(member);
        } else {
            *last = member;
            last = &member->next;
        }
    }
    *last = NULL;
    return first;
}
