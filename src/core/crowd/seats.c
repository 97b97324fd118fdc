#include "core/crowd/seats.h"

#include "core/crowd/agenda.h"
#include "core/crowd/bearings.h"
#include "core/crowd/budget.h"
#include "core/graph/steps.h"
#include "core/search/context.h"

static pf_right right_to(const pf_member *member, pf_point at) {
    const pf_order *target = &member->agent->target;
    if (target->kind == PF_TO_NOWHERE || !pf_order_accepts(target, pf_terrain_of(member), at))
        return PF_BY_CHANCE;
    bool exact = target->kind == PF_TO_CELL && target->options.query.within < 1;
    return exact ? PF_AS_THE_ONLY_ONE : PF_AS_ONE_OF_MANY;
}

static pf_seat seat_at(const pf_member *member, pf_point at, uint32_t remoteness) {
    const pf_field *field = member->agent->target.field;
    return (pf_seat){true, at, right_to(member, at), remoteness,
                     field ? pf_field_cost(field, at) : 0};
}

static void take_seat(pf_member *member, pf_seat seat) {
    member->seat = seat;
    pf_stake(member, seat.at, PF_SITTER);
    pf_forget_bearings(member);
    member->patience.record = pf_is_settled(member) ? 0 : PF_NO_COST;
}

void pf_drop_seat(pf_member *member) {
    if (!member->seat.taken) return;
    pf_withdraw(member, member->seat.at, PF_SITTER);
    member->seat.taken = false;
    pf_forget_bearings(member);
}

/* ---- Sitting down */

static pf_right strength(const pf_member *member, pf_seat seat) {
    return member->anchored ? PF_AS_AN_ANCHOR : seat.right;
}

bool pf_sit_down(pf_member *member) {
    pf_point at = pf_place(member);
    pf_seat seat = seat_at(member, at, 0);
    pf_rect cells = pf_cells_under(member, at);
    PF_EACH_POINT(cell, cells) {
        const pf_member *sitter = pf_spot_at(member->crowd, cell)->by[PF_SITTER];
        if (sitter && strength(sitter, sitter->seat) >= strength(member, seat)) return false;
    }
    for (pf_member *sitter; (sitter = pf_rival(member, at, PF_SITTER));) {
        pf_drop_seat(sitter);
        sitter->lost = sitter->agent->route.path;
        pf_wake(sitter);
    }
    take_seat(member, seat);
    return true;
}

/* ---- Seeking a seat */

/* Where its way ends. */
static pf_point destination(const pf_member *member) {
    if (!pf_follows_field(member)) return member->route_end;
    pf_step step = {.at = pf_place(member)};
    while (pf_field_next(member->agent->target.field, step.at, &step)) continue;
    return step.at;
}

/* Flips whether the flood has seen a cell, and returns whether it had not. */
static bool flip_seen(pf_crowd *crowd, pf_cell cell) {
    return (crowd->seen[cell / 8] ^= (uint8_t)(1U << cell % 8)) >> cell % 8 & 1;
}

typedef struct {
    pf_point at;
    uint32_t remoteness;
    int64_t distance; /* squared, from the seeker */
} offer;

/* Steps through the pack keep it on one side of a wall; the straight line makes it round. */
static offer offer_at(const pf_member *member, pf_point at, pf_point centre, uint32_t steps) {
    pf_lattice lattice = pf_terrain_of(member)->shape.lattice;
    double line = sqrt((double)pf_squared_distance(lattice, at, centre));
    uint32_t remoteness = right_to(member, at) != PF_BY_CHANCE ? 0 : 1 + steps + (uint32_t)line;
    return (offer){at, remoteness, pf_squared_distance(lattice, at, pf_place(member))};
}

static bool is_better(offer a, offer b) {
    return a.remoteness != b.remoteness ? a.remoteness < b.remoteness : a.distance < b.distance;
}

/* Goes breadth first through the taken cells, listing all that it sees in the crowd's points. */
static bool survey_pack(pf_member *member, pf_graph graph, pf_point hub, offer *best) {
    pf_crowd *crowd = member->crowd;
    const pf_terrain *terrain = pf_terrain_of(member);
    pf_point centre = member->agent->target.field ? hub : member->agent->target.cell;
    if (!PF_PUSH(pf_crowd_memory(crowd), crowd->points, hub)) return false;
    flip_seen(crowd, pf_cell_at(&terrain->shape, hub));

    uint32_t steps = 0;
    for (size_t i = 0, ring_end = 1; i < crowd->points.count; i++) {
        if (i == ring_end) {
            steps++;
            ring_end = crowd->points.count;
        }
        pf_point at = crowd->points.items[i];
        pf_cell cell = pf_cell_at(&terrain->shape, at);
        if (!pf_rival(member, at, PF_SITTER) && !pf_meets_obstacle(member, at) &&
            !(pf_overlay_at(graph, cell) & PF_PASS_ONLY)) {
            offer here = offer_at(member, at, centre, steps);
            if (is_better(here, *best)) *best = here;
            continue;
        }
        for (unsigned moves = pf_moves(graph, cell); moves; moves &= moves - 1) {
            unsigned direction = pf_lowest_bit(moves);
            pf_cell next = cell + terrain->shape.offsets[direction];
            if (crowd->seen[next / 8] >> next % 8 & 1) continue;
            if (!PF_PUSH(pf_crowd_memory(crowd), crowd->points, pf_moved(at, direction, 1)))
                return false;
            flip_seen(crowd, next);
        }
    }
    return true;
}

pf_status pf_seek_seat(pf_member *member) {
    pf_crowd *crowd = member->crowd;
    pf_agent *agent = member->agent;
    const pf_shape *shape = &agent->grid->terrain.shape;
    if (!crowd->seen)
        crowd->seen = pf_allocate_zeroed(pf_crowd_memory(crowd), shape->cells / 8 + 1);
    if (!crowd->seen) return PF_NO_MEMORY;

    offer best = {.remoteness = UINT32_MAX};
    pf_point hub = destination(member);
    crowd->points.count = 0;
    pf_context context;
    if (pf_context_open(&context, agent->grid, agent->target.options.query.exclusions) != PF_OK)
        return PF_NO_MEMORY;
    bool surveyed = survey_pack(member, context.graph, hub, &best);
    pf_context_close(&context);
    for (size_t i = 0; i < crowd->points.count; i++)
        flip_seen(crowd, pf_cell_at(shape, crowd->points.items[i]));
    pf_spend(crowd, 3 * crowd->points.count);

    if (!surveyed) return PF_NO_MEMORY;
    if (best.remoteness == UINT32_MAX) return PF_UNREACHABLE;
    take_seat(member, seat_at(member, best.at, best.remoteness));
    return PF_OK;
}

/* ---- Leaving and trading */

/* The fellow beside a seat that would gain most from it, or NULL. */
static pf_member *heir_to(const pf_member *leaver, pf_seat seat) {
    pf_member *heir = NULL;
    const pf_terrain *terrain = pf_terrain_of(leaver);
    pf_rect around = pf_rect_grown(pf_cells_under(leaver, seat.at), 1);
    around = pf_rect_overlap(around, pf_bounds(&terrain->shape));
    PF_EACH_POINT(cell, around) {
        pf_member *other = pf_spot_at(leaver->crowd, cell)->by[PF_SITTER];
        if (other && !other->anchored && pf_are_fellows(leaver, other) &&
            other->seat.remoteness > (heir ? heir->seat : seat).remoteness)
            heir = other;
    }
    return heir;
}

void pf_leave_seat(pf_member *member) {
    if (!member->seat.taken) return;
    pf_seat seat = member->seat;
    pf_drop_seat(member);
    if (pf_check_footing(member->agent->grid, seat.at) != PF_OK) return;
    for (pf_member *heir; (heir = heir_to(member, seat));) {
        pf_seat left = heir->seat;
        pf_drop_seat(heir);
        take_seat(heir, seat);
        heir->agent->state = PF_STATE_MOVING;
        pf_wake(heir);
        seat = left;
    }
}

static double square(pf_cost cost) { return (double)cost * (double)cost; }

/* Ways with the least sum of squares do not cross or overtake each other. */
static bool is_worth_trading(const pf_member *a, const pf_member *b) {
    if (pf_is_settled(b)) return true;
    pf_cost now[2] = {pf_cost_from(a, pf_place(a)), pf_cost_from(b, pf_place(b))};
    pf_cost then[2] = {pf_cost_from(a, pf_place(b)), pf_cost_from(b, pf_place(a))};
    return now[0] != PF_NO_COST && now[1] != PF_NO_COST &&
           square(then[0]) + square(then[1]) < square(now[0]) + square(now[1]);
}

bool pf_trade_seats(pf_member *a, pf_member *b) {
    if (!is_worth_trading(a, b)) return false;
    pf_seat seat = a->seat;
    pf_bearings bearings = a->bearings;
    a->seat = b->seat;
    a->bearings = b->bearings;
    b->seat = seat;
    b->bearings = bearings;
    pf_stake(a, a->seat.at, PF_SITTER);
    pf_stake(b, b->seat.at, PF_SITTER);
    pf_cost record = a->patience.record;
    a->patience.record = b->patience.record;
    b->patience.record = record;
    if (b->due == INFINITY) {
        b->rank = a->rank;
        b->agent->state = PF_STATE_MOVING;
        pf_wake(b);
    }
    return true;
}
