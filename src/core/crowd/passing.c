#include "core/crowd/passing.h"

#include "core/crowd/arrival_slots.h"
#include "core/crowd/deadlock.h"
#include "core/crowd/guidance.h"
#include "core/crowd/obstacles.h"
#include "core/crowd/passing_solver.h"

enum { STALLED = 4 /* steps */, MOST_PASSINGS = 250 };

static void read_way(pf_cells_ahead *way, pf_member *walker) {
    way->walker = walker;
    way->count = pf_list_way(walker, way->cells, pf_is_at_rest(walker) ? 1 : PF_LONGEST_PASSING);
}

static bool will_stay_on(const pf_cells_ahead *way, const pf_cells_ahead *others) {
    pf_point last = others->cells[others->count - 1];
    return others->count == 1 ||
           (pf_is_destination(others->walker, last) && pf_is_on_cells(way, others->walker, last));
}

static bool may_take_part(const pf_member *member) {
    return pf_can_take_part(member) && !member->ticket && member->phase != PF_ESCAPING;
}

/* Each that is moved gets new patience, as it may end far from its record. */
static bool begin(const pf_cells_ahead *way, const pf_cells_ahead *yielder, pf_rank rank) {
    pf_passing passing;
    if (!pf_solve_passing(way, yielder, rank, &passing) ||
        !pf_begin_steps(passing.items, passing.count))
        return false;
    for (unsigned i = 0; i < passing.count; i++) pf_renew_patience(passing.items[i].member);
    return true;
}

bool pf_begin_passing(pf_member *member, pf_member *ahead, pf_rank rank) {
    if (!pf_is_stalled_for(member, STALLED) || pf_is_at_rest(member) || !may_take_part(member) ||
        !may_take_part(ahead) || pf_is_immovable(ahead, member) || pf_share_target(member, ahead) ||
        !pf_can_spend(member))
        return false;
    /* The higher rank decides, and passes first, so that one of a jam always gets on. */
    if (ahead->rank < rank) return false;
    pf_enter_epoch(member);
    if (member->passings >= MOST_PASSINGS) return false;
    pf_cells_ahead own, others;
    read_way(&own, member);
    read_way(&others, ahead);
    bool is_oncoming = pf_is_on_cells(&others, member, pf_place(member));
    if (!is_oncoming && !will_stay_on(&own, &others) && !pf_is_deadlocked(member)) return false;
    bool yields = is_oncoming && ahead->rank < member->rank;
    const pf_cells_ahead *first = yields ? &others : &own, *second = yields ? &own : &others;
    bool has_begun = begin(first, second, rank) || begin(second, first, rank);
    /* A failure does not count while others are passing, as they may have taken the room. */
    member->passings += has_begun || !member->crowd->cells_set_aside;
    return has_begun;
}
