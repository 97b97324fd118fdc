#include "core/crowd/agenda.h"

#include <string.h>

/* ---- The agenda: a binary heap whose members know their slots */

static uint64_t bits_of(double time) {
    uint64_t bits;
    memcpy(&bits, &time, sizeof bits);
    return bits;
}

/* Without branches, as the answer cannot be predicted. */
static bool is_before(const pf_appointment *a, const pf_appointment *b) {
    return a->due < b->due + (a->rank < b->rank);
}

static void put(pf_crowd *crowd, size_t slot, pf_appointment appointment) {
    crowd->agenda.items[slot] = appointment;
    appointment.member->agenda_slot = (uint32_t)slot + 1;
}

/* Fills the empty `slot`. The gap sinks to the bottom first, as that is where most belong. */
static void fill(pf_crowd *crowd, size_t slot, pf_appointment appointment) {
    const pf_appointment *items = crowd->agenda.items;
    for (size_t child, count = crowd->agenda.count; (child = 2 * slot + 1) < count; slot = child) {
        if (child + 1 < count) child += is_before(&items[child + 1], &items[child]);
        put(crowd, slot, items[child]);
    }
    for (; slot > 0 && is_before(&appointment, &items[(slot - 1) / 2]); slot = (slot - 1) / 2)
        put(crowd, slot, items[(slot - 1) / 2]);
    put(crowd, slot, appointment);
}

static void take_off(pf_member *member) {
    pf_crowd *crowd = member->crowd;
    size_t slot = member->agenda_slot - 1;
    member->agenda_slot = 0;
    if (slot < --crowd->agenda.count) fill(crowd, slot, crowd->agenda.items[crowd->agenda.count]);
}

void pf_update_agenda(pf_member *member) {
    pf_crowd *crowd = member->crowd;
    pf_appointment appointment = {bits_of(member->due), member->rank, member};
    if (!member->awake_slot && member->due < INFINITY) {
        crowd->awake.items[crowd->awake.count++] = appointment;
        member->awake_slot = (uint32_t)crowd->awake.count;
    }
    if (member->due < crowd->horizon)
        fill(crowd, member->agenda_slot ? member->agenda_slot - 1 : crowd->agenda.count++,
             appointment);
    else if (member->agenda_slot)
        take_off(member);
}

pf_member *pf_next_round(pf_crowd *crowd) {
    if (crowd->agenda.count == 0) return NULL;
    const pf_appointment *top = crowd->agenda.items;
    pf_member *first = NULL, **last = &first;
    crowd->now = top->member->due;
    for (uint64_t due = top->due; crowd->agenda.count > 0 && top->due == due; last = &(*last)->next)
        take_off(*last = top->member);
    *last = NULL;
    return first;
}

/* ---- The awake, kept in order of rank: in whole ticks they are all due at once */

void pf_strike_off(pf_member *member) {
    pf_crowd *crowd = member->crowd;
    if (!member->awake_slot) return;
    pf_appointment last = crowd->awake.items[--crowd->awake.count];
    crowd->awake.items[member->awake_slot - 1] = last;
    last.member->awake_slot = member->awake_slot;
}

static void merge(pf_appointment *items, size_t middle, size_t end, pf_appointment *spare) {
    memcpy(spare, items, middle * sizeof *items);
    for (size_t a = 0, b = middle, out = 0; a < middle;)
        items[out++] = b < end && items[b].rank < spare[a].rank ? items[b++] : spare[a++];
}

/* Few ranks change from one update to the next, and halves that are in order need no merging. */
static void sort_by_rank(pf_appointment *items, size_t count, pf_appointment *spare) {
    for (size_t width = 1; width < count; width *= 2)
        for (size_t start = 0; start + width < count; start += 2 * width)
            if (items[start + width].rank < items[start + width - 1].rank)
                merge(&items[start], width, count - start < 2 * width ? count - start : 2 * width,
                      spare);
}

/* Drops those that have come to rest, and brings the rest into order. */
static void tidy_awake(pf_crowd *crowd) {
    pf_appointment *items = crowd->awake.items;
    size_t count = 0;
    for (size_t i = 0; i < crowd->awake.count; i++) {
        pf_member *member = items[i].member;
        member->awake_slot = 0;
        items[count] = (pf_appointment){.rank = member->rank, .member = member};
        count += member->due < INFINITY;
    }
    crowd->awake.count = count;
    sort_by_rank(items, count, crowd->agenda.items);
}

pf_member *pf_first_round(pf_crowd *crowd) {
    tidy_awake(crowd);
    pf_member *first = NULL, **last = &first;
    for (size_t i = 0; i < crowd->awake.count; i++) {
        pf_member *member = crowd->awake.items[i].member;
        member->awake_slot = (uint32_t)i + 1;
        member->decisions = 0;
        if (member->due >= crowd->horizon) continue;
        if (member->due > 0) {
            pf_update_agenda(member);
        } else {
            *last = member;
            last = &member->next;
        }
    }
    *last = NULL;
    return first;
}
