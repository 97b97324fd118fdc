#include "core/crowd/pack.h"

#include "core/crowd/arrival_slots.h"
#include "core/crowd/deadlock.h"
#include "core/crowd/obstacles.h"
#include "core/crowd/spread.h"
#include "core/crowd/state.h"

enum {
    CELL = PF_REMOTENESS_OF_CELL,
    LEAST_STEP = 10, /* by which a cell is more remote than its neighbour nearer the target */
    STEP_WEIGHT = 1, /* of the way there: short shifts get less in each other's way */
    MOST_SLOTS_LOST = 4,
    MOST_SHIFTS = 8,
    MOST_DELAY = 200, /* steps */
};
#define NO_SLOT UINT32_MAX

typedef enum { SHIFTING, IGNORING_DELAYS, WALKING_ROUND } manner;

typedef struct {
    pf_member *member;
    pf_point centre;
    manner manner;
    bool is_delayed;     /* a fellow that it would shift is not on its slot yet */
    bool is_hemmed_in;   /* the pack has members that cannot shift */
    bool sees_open_side; /* of the goal cells, so there may be more of them to walk round to */
    uint32_t own;        /* the remoteness of its own cell */
    uint32_t score;
    uint32_t best, index; /* that of the best free cell, and its place among those reached */
} seeking;

/* The distance to the target, which makes the pack round; but at least a step more than that of a
 * neighbour, which keeps the pack on one side of a wall. NO_SLOT away from the pack. */
static uint32_t remoteness_of(const seeking *search, pf_point at) {
    const pf_member *member = search->member;
    const pf_shape *shape = &pf_terrain_of(member)->shape;
    uint32_t least = NO_SLOT;
    pf_rect around = pf_cells_around(member, at);
    PF_EACH_POINT(cell, around) {
        const pf_member *holder = pf_claims_at(member->crowd, cell)->by[PF_SLOT_HOLDER];
        if (holder && holder->slot.remoteness < least && pf_is_in_pack(member, holder))
            least = holder->slot.remoteness;
    }
    if (least == NO_SLOT) return NO_SLOT;
    double line = CELL * sqrt((double)pf_squared_distance(shape->lattice, at, search->centre));
    return pf_would_arrive_on(member, at) ? 0 : (uint32_t)fmax(line, least + LEAST_STEP);
}

/* A large pack need not be as exact. */
static bool is_much_better(uint32_t remoteness, uint32_t than) {
    return remoteness < than && (remoteness == 0 || remoteness + CELL / 3 + remoteness / 16 < than);
}

static bool can_shift(const seeking *search, const pf_member *other) {
    return other->size == 1 && !other->agent->pinned && !other->anchored &&
           pf_are_fellows(search->member, other);
}

/* A member that is stuck on another's slot takes it, or each might wait for the other. */
static bool may_take_from(const pf_member *member, const pf_member *holder) {
    bool is_stuck = pf_is_waiter(holder) ? member->slots_lost : pf_is_deadlocked(member);
    return is_stuck && member->size + holder->size == 2 && pf_share_target(member, holder);
}

/* Is it a diagonal step, for which two straight shifts would do? */
static bool cuts_corner(const pf_crowd *crowd, pf_point from, pf_point to) {
    if (pf_squared_distance(crowd->grid->terrain.shape.lattice, from, to) == 1) return false;
    return pf_claims_at(crowd, (pf_point){from.x, to.y})->by[PF_SLOT_HOLDER] ||
           pf_claims_at(crowd, (pf_point){to.x, from.y})->by[PF_SLOT_HOLDER];
}

static pf_visit_result visit(void *context, pf_graph graph, pf_spread_cell cell) {
    seeking *search = context;
    const pf_member *member = search->member;
    const pf_crowd *crowd = member->crowd;
    const pf_member *holder = pf_rival(member, cell.at, PF_SLOT_HOLDER);
    if (cell.steps && search->manner != WALKING_ROUND) {
        /* Diagonal steps take longer, and would put the shifts out of step with each other. */
        pf_point from = crowd->reached.items[cell.parent].at;
        if (cell.parent && pf_is_waiter(holder) && cuts_corner(crowd, from, cell.at))
            return PF_NOT_THIS_WAY;
        /* One that has arrived shifts only to where it has arrived too. */
        const pf_member *last = pf_claims_at(crowd, from)->by[PF_SLOT_HOLDER];
        if (cell.parent && !pf_is_waiter(last) && !pf_would_arrive_on(member, cell.at)) {
            search->sees_open_side |= !holder && last->slot.right != PF_AS_THE_ONLY_ONE;
            return PF_NOT_THIS_WAY;
        }
    }
    if (!cell.steps && holder && may_take_from(member, holder)) holder = NULL;
    if (holder && cell.steps) {
        if (search->manner == WALKING_ROUND) return PF_STOP_HERE;
        if (!can_shift(search, holder))
            return search->is_hemmed_in |= pf_is_in_pack(member, holder), PF_STOP_HERE;
        bool is_ready = pf_is_settled(holder) && !holder->swap;
        search->is_delayed |= !is_ready && pf_is_waiter(holder);
        return is_ready || (search->manner == IGNORING_DELAYS && pf_is_waiter(holder))
                   ? PF_GO_ON
                   : PF_STOP_HERE;
    }
    bool is_free = !holder && !pf_rival(member, cell.at, PF_OWNER) &&
                   pf_may_stop_on(graph, pf_cell_at(&graph.terrain->shape, cell.at));
    uint32_t remoteness =
        is_free || search->manner == WALKING_ROUND ? remoteness_of(search, cell.at) : NO_SLOT;
    if (!cell.steps) {
        search->own = is_free ? remoteness : NO_SLOT;
        return member->size == 1 || search->manner == WALKING_ROUND ? PF_GO_ON : PF_STOP_HERE;
    }
    uint32_t score = remoteness ? remoteness + cell.steps * STEP_WEIGHT : 0;
    if (is_free && is_much_better(remoteness, search->own) && score < search->score) {
        search->score = score;
        search->best = remoteness;
        search->index = (uint32_t)crowd->reached.count;
    }
    bool walks_on = search->manner == WALKING_ROUND && remoteness != NO_SLOT &&
                    !pf_meets_obstacle(member, cell.at);
    return walks_on ? PF_GO_ON : PF_STOP_HERE;
}

/* Shifts that go inward first, and turn late, run side by side and do not cross. */
static bool look(seeking *search, manner manner) {
    pf_point at = pf_place(search->member);
    int32_t dx = search->centre.x - at.x, dy = search->centre.y - at.y;
    unsigned inward = pf_abs(dx) > pf_abs(dy) ? (dx > 0 ? PF_E : PF_W) : dy > 0 ? PF_S : PF_N;
    search->manner = manner;
    search->best = search->score = NO_SLOT;
    return pf_spread(search->member, pf_target_exclusions(&pf_plan_of(search->member)->target), at,
                     inward, visit, search);
}

static void shift_up(const seeking *search) {
    const pf_spread_cell *reached = search->member->crowd->reached.items;
    uint32_t remoteness = search->best;
    for (const pf_spread_cell *cell = &reached[search->index]; cell->steps;
         cell = &reached[cell->parent]) {
        pf_member *taker =
            cell->parent
                ? pf_claims_at(search->member->crowd, reached[cell->parent].at)->by[PF_SLOT_HOLDER]
                : search->member;
        uint32_t left = taker->slot.remoteness;
        pf_take_slot(taker, cell->at, remoteness);
        if (cell->parent) pf_update_phase(taker);
        remoteness = left;
    }
}

static pf_status walk_round(seeking search, bool only_to_goal) {
    if (!look(&search, WALKING_ROUND)) return PF_NO_MEMORY;
    if (search.best == NO_SLOT || (only_to_goal && search.best > 0)) return PF_UNREACHABLE;
    pf_take_slot(search.member, search.member->crowd->reached.items[search.index].at, search.best);
    return PF_OK;
}

/* PF_UNREACHABLE if its own cell is good enough, or the only one. */
static pf_status find_better_slot(seeking *search) {
    pf_status status = PF_UNREACHABLE;
    if (search->sees_open_side && search->best > 0) {
        if ((status = walk_round(*search, true)) != PF_UNREACHABLE) return status;
        if (!look(search, SHIFTING)) return PF_NO_MEMORY;
    }
    if (search->best != NO_SLOT) return shift_up(search), PF_OK;
    if (search->is_delayed && !pf_is_stalled_for(search->member, MOST_DELAY)) {
        if (!look(search, IGNORING_DELAYS)) return PF_NO_MEMORY;
        /* If all waited for the very best cells, only the few shifts that lead there would move. */
        if (search->best != NO_SLOT && search->best + search->best / 4 < search->own)
            return PF_UNFINISHED;
    }
    return search->is_hemmed_in ? walk_round(*search, false) : status;
}

pf_status pf_seek_slot(pf_member *member) {
    const pf_target *target = &pf_plan_of(member)->target;
    member->field_end = (pf_point){0, 0}; /* it may have been pushed towards another goal */
    seeking search = {member, target->field ? pf_end_of_way(member) : target->cell,
                      .is_hemmed_in = member->size > 1};
    pf_join_queue(member);
    if (!look(&search, SHIFTING)) return PF_NO_MEMORY;
    /* A shift that goes wrong pushes others off their slots, who would shift again without end. */
    pf_enter_epoch(member);
    bool may_move = member->slots_lost < MOST_SLOTS_LOST && member->shifts < MOST_SHIFTS;
    pf_status status = may_move ? find_better_slot(&search) : PF_UNREACHABLE;
    member->shifts += status == PF_OK;
    if (status != PF_UNREACHABLE) return status;
    if (search.own == NO_SLOT) return PF_UNREACHABLE;
    pf_take_slot(member, pf_place(member), search.own);
    return PF_OK;
}
