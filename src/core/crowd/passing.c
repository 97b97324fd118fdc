#include "core/crowd/passing.h"

#include "core/crowd/arrival_slots.h"
#include "core/crowd/deadlock.h"
#include "core/crowd/guidance.h"
#include "core/crowd/obstacles.h"
#include "core/crowd/spread.h"
#include "core/crowd/state.h"
#include "core/crowd/traffic.h"

/* In steps. */
enum { FARTHEST = 96, STALLED = 4, LONGEST_WAIT = 12 };
enum { MOST_YIELDS = 32 };

/* The cells that a member is on, or has still to walk. */
typedef struct {
    const pf_member *walker;
    unsigned count;
    pf_point cells[FARTHEST];
} way;

static void read_way(way *way, const pf_member *walker) {
    way->walker = walker;
    way->count = pf_list_way(walker, way->cells, FARTHEST);
}

static bool is_on(const way *way, const pf_member *member, pf_point at) {
    return pf_is_in_way_of(member, at, way->walker, way->cells, way->count);
}

typedef struct {
    pf_member *member;
    way others;
    bool may_cross; /* the other, which will then have to yield in turn */
    uint32_t steps; /* to the place; UINT32_MAX if there is none */
    pf_point place, mouth;

    /* With `may_cross`. */
    pf_spread_cell aside; /* the farthest cell so far on which the other fits */
    uint32_t fork;        /* the steps to where there is room for both; 0 until that is found */
} search;

/* Both must get off the way, so the place lies well beyond where two cells at the same distance
 * have room for both. */
static bool is_past_fork(search *search, pf_spread_cell cell) {
    const pf_member *member = search->member, *other = search->others.walker;
    if (search->fork) return cell.steps >= search->fork + other->size;
    if (search->aside.steps != cell.steps) {
        if (pf_check_footing(pf_plan_of(other)->grid, cell.at) == PF_OK) search->aside = cell;
    } else if (!pf_is_in_way_of(member, cell.at, other, &search->aside.at, 1)) {
        search->fork = cell.steps;
    }
    return false;
}

/* Behind the other, or behind the cell where that will stay, the member would only be shut in. */
static bool is_barred(const search *search, pf_point at) {
    const pf_member *member = search->member, *other = search->others.walker;
    const pf_point *last = &search->others.cells[search->others.count - 1];
    return pf_is_in_way_of(member, at, other, search->others.cells, 1) ||
           (pf_is_destination(other, *last) && pf_is_in_way_of(member, at, other, last, 1));
}

static pf_visit_result visit(void *context, pf_graph graph, pf_spread_cell cell) {
    search *search = context;
    const pf_member *member = search->member;
    if (search->steps != UINT32_MAX || cell.steps > FARTHEST ||
        pf_meets_obstacle(member, cell.at) || (!search->may_cross && is_barred(search, cell.at)))
        return PF_STOP_HERE;
    if (is_on(&search->others, member, cell.at) || pf_rival(member, cell.at, PF_SLOT_HOLDER) ||
        !pf_is_open(graph, pf_cell_at(&graph.terrain->shape, cell.at)))
        return PF_GO_ON;
    if (search->may_cross && !is_past_fork(search, cell)) return PF_GO_ON;
    search->steps = cell.steps;
    search->place = cell.at;
    search->mouth = cell.steps ? member->crowd->reached.items[cell.parent].at : cell.at;
    return PF_STOP_HERE;
}

/* A member that is off the other's way already gains nothing by yielding. */
static bool find_place(search *search, pf_member *member, const pf_member *other, bool may_cross) {
    search->member = member;
    search->may_cross = may_cross;
    search->fork = 0;
    search->steps = search->aside.steps = UINT32_MAX;
    pf_enter_epoch(member);
    if (pf_is_yielding(member) || pf_is_at_rest(other) || member->yields >= MOST_YIELDS)
        return false;
    read_way(&search->others, other);
    pf_exclusions avoided = {.avoid = pf_target_exclusions(&pf_plan_of(member)->target).avoid};
    member->crowd->out_of_memory |=
        !pf_spread(member, avoided, pf_place(member), PF_E, visit, search);
    if (!search->steps) search->steps = UINT32_MAX;
    return search->steps != UINT32_MAX;
}

static void yield(const search *search) {
    pf_member *member = search->member;
    pf_take_slot(member, search->place, 0);
    member->slot.yield = (pf_yield){search->others.walker->serial, pf_place(member), search->mouth,
                                    member->crowd->attempt};
    member->yields++;
    pf_update_phase(member);
}

static bool may_take_part(const pf_member *member) {
    return member->has_way && !member->ticket && !member->swap && !member->anchored &&
           member->phase != PF_STRANDED && member->phase != PF_ESCAPING;
}

bool pf_arrange_passing(pf_member *member, pf_member *ahead) {
    if (!pf_is_stalled_for(member, STALLED) || !may_take_part(member) || !may_take_part(ahead) ||
        ahead->attempt == member->crowd->attempt || pf_is_immovable(ahead, member) ||
        pf_share_target(member, ahead) || !pf_can_spend(member))
        return false;
    search own, others;
    find_place(&own, member, ahead, false);
    bool is_oncoming = own.steps != UINT32_MAX;
    if (!is_oncoming && !pf_is_deadlocked(member)) {
        read_way(&own.others, ahead);
        if (!is_on(&own.others, member, pf_place(member))) return false;
    }
    /* In a dead end, the other has to come out first. Then the member yields to it in turn. */
    if (!find_place(&others, ahead, member, false) && !is_oncoming &&
        !find_place(&others, ahead, member, true))
        return false;
    yield(own.steps < others.steps ? &own : &others);
    return true;
}

bool pf_is_done_yielding(const pf_member *member) {
    const pf_yield *yield = &member->slot.yield;
    const pf_member *other = pf_roster_find(&member->crowd->roster, yield->to);
    if (!other || pf_is_at_rest(other)) return true;
    double last_progress = fmax(member->patience.stalled_since, other->patience.stalled_since);
    if (pf_clock(member->crowd) - last_progress > pf_duration(member, LONGEST_WAIT)) return true;
    /* Of two that yield to each other, the second goes on first. */
    if (pf_is_yielding(other) && other->slot.yield.began > yield->began) return false;
    if (pf_is_settled(other)) return true;
    way others;
    read_way(&others, other);
    return !is_on(&others, member, yield->from) && !is_on(&others, member, yield->mouth);
}
