#include "core/crowd/corridor.h"

#include "core/crowd/arrival_slots.h"
#include "core/crowd/formation.h"
#include "core/crowd/guidance.h"
#include "core/crowd/obstacles.h"
#include "core/crowd/traffic.h"
#include "core/graph/steps.h"

enum {
    LONGEST_CORRIDOR = 1024,
    SHORTEST_CORRIDOR = 3, /* at which the ends take turns */
    WAITING_DISTANCE =
        PF_POINTS_AHEAD - 1, /* steps before it, which leaves room for those who come out */
    LONGEST_QUEUE = 64,      /* steps */
    SHORTEST_TURN = 40,      /* steps */
    MOST_SIDESTEPS = 8,
};

typedef struct {
    pf_point behind, ahead;
} walk;

typedef enum { DEAD_END, ONWARD, JUNCTION } passage;

static bool is_niche_in_use(const pf_member *walker, pf_step step) {
    unsigned moves = pf_terrain_of(walker)->moves[step.cell];
    if (moves & (moves - 1)) return false;
    const pf_member *owner = pf_claims_at(walker->crowd, step.at)->by[PF_OWNER];
    return owner && pf_is_settled(owner);
}

/* Moves one cell on if there is just one way to go. */
static passage walk_on(const pf_member *walker, walk *walk) {
    passage found = DEAD_END;
    pf_point next = walk->ahead;
    pf_step step;
    for (pf_steps steps = pf_steps_from(pf_graph_of(pf_terrain_of(walker)), walk->ahead);
         pf_next_step(&steps, &step);) {
        if (pf_same_point(step.at, walk->behind) || is_niche_in_use(walker, step) ||
            pf_meets_obstacle(walker, step.at))
            continue;
        if (found == ONWARD) return JUNCTION;
        found = ONWARD;
        next = step.at;
    }
    if (found == ONWARD) {
        walk->behind = walk->ahead;
        walk->ahead = next;
    }
    return found;
}

/* A quick test that spares most steps a closer look. */
static bool is_plainly_wide(const pf_member *walker, pf_point at) {
    const pf_terrain *terrain = pf_terrain_of(walker);
    pf_cell cell = pf_cell_at(&terrain->shape, at);
    if (walker->crowd->anchors || walker->crowd->has_teams) return false;
    if (pf_is_narrow(walker, at)) return false;
    if (!walker->crowd->uses_niches) return true;
    unsigned ways = 0;
    for (unsigned moves = terrain->moves[cell]; moves; moves &= moves - 1) {
        unsigned onward = terrain->moves[cell + terrain->shape.offsets[pf_lowest_bit(moves)]];
        ways += (onward & (onward - 1)) != 0;
    }
    return ways >= 3;
}

static bool leads_to_junction(const pf_member *walker, walk walk) {
    pf_point start = walk.behind;
    for (int i = 0; i < LONGEST_CORRIDOR && !pf_same_point(walk.ahead, start); i++) {
        passage found = walk_on(walker, &walk);
        if (found != ONWARD) return found == JUNCTION;
    }
    return false;
}

/* If `pusher` drove `pushed` along from here, would it end up in its way for good? */
static bool would_trap(const pf_member *pusher, const pf_member *pushed, walk walk) {
    bool wants_out = pf_is_heading(pushed, walk.ahead, walk.behind);
    for (int i = 0; i < LONGEST_CORRIDOR; i++) {
        if (pf_is_destination(pusher, walk.behind)) return wants_out;
        /* Of two that are going to one cell, neither has to get further in than the other. */
        bool is_home = pf_is_destination(pushed, walk.ahead) &&
                       !(pushed->has_way && pf_is_destination(pusher, walk.ahead));
        passage found = walk_on(pushed, &walk);
        if (found == JUNCTION) return false;
        if (found == DEAD_END) return wants_out;
        wants_out |= is_home;
    }
    return false;
}

bool pf_must_pass(const pf_member *member, const pf_member *ahead) {
    walk in = {pf_place(member), pf_place(ahead)};
    return pf_is_settled(ahead) || pf_is_heading(ahead, in.ahead, in.behind) ||
           would_trap(member, ahead, in);
}

static bool is_small(const pf_member *member) { return member->size == 1; }

bool pf_needs_no_passing(const pf_member *member, const pf_member *other) {
    if (member->slot.is_reserved) return false;
    return pf_may_trade(member, other) || pf_are_fellows(member, other);
}

static bool can_be_drawn(const pf_member *member, const pf_member *other) {
    return other && is_small(other) && !pf_is_immovable(other, member) &&
           !pf_needs_no_passing(member, other);
}

PF_NOINLINE pf_member *find_partner(const pf_member *member, pf_point best, bool courteous) {
    pf_point at = pf_place(member);
    walk in = {at, best}, out = {best, at}, probe = in;
    if (walk_on(member, &probe) == JUNCTION) return NULL;

    pf_member *ahead = pf_claims_at(member->crowd, best)->by[PF_OWNER];
    if (can_be_drawn(member, ahead) && !pf_is_striding(ahead) && would_trap(member, ahead, in))
        return leads_to_junction(member, out) ? ahead : NULL;

    if (!courteous) return NULL;

    /* Or it is about to go in ahead of one that has to get further in. */
    pf_step step;
    for (pf_steps steps = pf_steps_from(pf_graph_of(pf_terrain_of(member)), at);
         pf_next_step(&steps, &step);) {
        pf_member *behind = pf_claims_at(member->crowd, step.at)->by[PF_OWNER];
        if (!behind) behind = pf_claims_at(member->crowd, step.at)->by[PF_LEAVER];
        if (!pf_same_point(step.at, best) && can_be_drawn(member, behind) &&
            !pf_needs_no_passing(behind, member) && pf_is_heading(behind, at, best) &&
            would_trap(behind, member, in))
            return leads_to_junction(member, out) ? behind : NULL;
    }
    return NULL;
}

pf_member *pf_partner_to_draw_out(const pf_member *member, pf_point best, bool courteous) {
    if (!is_small(member) || is_plainly_wide(member, best)) return NULL;
    return find_partner(member, best, courteous);
}

/* ---- Taking turns */

/* Has someone beside the far end waited for longer than the member, and for a whole turn? */
static bool is_far_end_due(const pf_member *member, pf_point end, double turn) {
    const pf_crowd *crowd = member->crowd;
    double before = pf_clock(crowd) - turn;
    if (crowd->impatient_until < pf_clock(crowd)) return false;
    if (member->waiting_since >= 0) before = fmin(before, member->waiting_since);
    pf_rect around = pf_rect_grown(pf_rect_at(end), WAITING_DISTANCE);
    around = pf_rect_overlap(around, pf_bounds(&pf_terrain_of(member)->shape));
    PF_EACH_POINT(cell, around) {
        const pf_member *other = pf_claims_at(crowd, cell)->by[PF_OWNER];
        if (other && other->waiting_since >= 0 && other->waiting_since < before &&
            pf_same_point(other->waiting_at, end))
            return true;
    }
    return false;
}

/* The member's way enters the corridor by the step from `outside` to `mouth`. */
PF_NOINLINE bool must_wait_at(pf_member *member, pf_point outside, pf_point mouth) {
    pf_crowd *crowd = member->crowd;
    bool is_oncoming = false, is_empty = true;
    const pf_member *heir = NULL;
    unsigned length = 0;
    walk walk = {outside, mouth};
    for (passage found = ONWARD;
         found == ONWARD && length < LONGEST_CORRIDOR && pf_is_narrow(member, walk.ahead);
         length++) {
        const pf_member *other = pf_claims_at(crowd, walk.ahead)->by[PF_OWNER];
        is_oncoming |= other && !pf_is_at_rest(other) && !other->anchored &&
                       pf_is_heading(other, walk.ahead, walk.behind);
        is_empty &= !other;
        const pf_member *holder = pf_claims_at(crowd, walk.ahead)->by[PF_SLOT_HOLDER];
        if (holder && holder != member && pf_is_heir(holder) && pf_are_fellows(member, holder))
            heir = holder;
        found = walk_on(member, &walk);
    }
    double turn = pf_duration(member, SHORTEST_TURN + 2 * length);
    /* Once it is empty, the far end has a few steps in which to take its turn. */
    if (!is_empty) member->saw_traffic = pf_clock(crowd);
    bool may_change =
        pf_clock(crowd) - member->saw_traffic <= pf_duration(member, WAITING_DISTANCE + 1);
    bool is_in_use = length >= SHORTEST_CORRIDOR &&
                     (is_oncoming || (may_change && is_far_end_due(member, walk.behind, turn)));
    if (!is_in_use && !(heir && !pf_is_narrow(heir, pf_place(heir)))) {
        /* Its end is having its turn. If it does not get in, it waits for the next from then on. */
        if (!is_empty) member->waiting_since = -1;
        return false;
    }
    if (member->waiting_since < 0 || !pf_same_point(member->waiting_at, mouth))
        member->waiting_since = pf_clock(crowd);
    member->waiting_at = mouth;
    double waited = pf_clock(crowd) - member->waiting_since;
    if (waited > turn)
        crowd->impatient_until = pf_clock(crowd) + pf_duration(member, 2 * WAITING_DISTANCE);
    /* If the corridor does not clear, pushing has to sort it out. */
    return waited < 2.5 * turn;
}

/* The member itself if it is waiting for a corridor, or else one just ahead that is, or NULL. */
static const pf_member *find_queue(const pf_member *member) {
    if (member->waiting_since >= 0) return member;
    if (member->guidance.ahead_count < 2) return NULL;
    const pf_member *next = pf_claims_at(member->crowd, member->guidance.ahead[1].at)->by[PF_OWNER];
    return next && next->gives_way && next->waiting_since >= 0 ? next : NULL;
}

/* The whole queue stands still. If it closed up, it would fill the lane of those who come out. */
PF_NOINLINE bool must_wait_in_queue(pf_member *member, pf_point mouth) {
    pf_point way[LONGEST_QUEUE];
    unsigned count = pf_list_way(member, way, LONGEST_QUEUE);
    for (unsigned i = 1; i < count; i++)
        if (pf_same_point(way[i], mouth)) return must_wait_at(member, way[i - 1], mouth);
    member->waiting_since = -1;
    return false;
}

/* One that waits where only corridors meet is pushed into one of them. If that has not helped, it
 * is the one that its pusher now waits for, and the two would take turns for ever. */
static bool waits_in_vain(const pf_member *member) {
    if (member->patience.stalled <= MOST_SIDESTEPS) return false;
    pf_step step;
    for (pf_steps steps = pf_steps_from(pf_graph_of(pf_terrain_of(member)), pf_place(member));
         pf_next_step(&steps, &step);)
        if (!pf_is_narrow(member, step.at)) return false;
    return true;
}

bool pf_must_wait_for_corridor(pf_member *member) {
    if (pf_is_narrow(member, pf_place(member)) || waits_in_vain(member))
        return member->waiting_since = -1, false;
    if (member->crowd->count == 1 || !is_small(member)) return false;
    const pf_path_point *way = member->guidance.ahead;
    unsigned count = member->guidance.ahead_count, mouth = 1;
    while (mouth < count && !pf_is_narrow(member, way[mouth].at)) mouth++;
    if (mouth >= count) {
        const pf_member *waiting = find_queue(member);
        return waiting && must_wait_in_queue(member, waiting->waiting_at);
    }
    if (pf_is_narrow(member, way[mouth - 1].at)) return false;
    /* A mere corner or door matters only to those who queue for a cell. */
    bool is_short = mouth + 1 < count && !pf_is_narrow(member, way[mouth + 1].at);
    return (!is_short || member->crowd->tickets) &&
           must_wait_at(member, way[mouth - 1].at, way[mouth].at);
}
