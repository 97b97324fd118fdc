#include "core/crowd/corridor.h"

#include "core/crowd/bearings.h"
#include "core/crowd/seats.h"
#include "core/graph/steps.h"

enum { LONGEST_CORRIDOR = 1024 };

typedef struct {
    pf_point behind, ahead;
} walk;

typedef enum { DEAD_END, ONWARD, JUNCTION } passage;

static bool is_niche_in_use(const pf_member *walker, pf_step step) {
    unsigned moves = pf_terrain_of(walker)->moves[step.cell];
    if (moves & (moves - 1)) return false;
    const pf_member *owner = pf_spot_at(walker->crowd, step.at)->by[PF_OWNER];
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
    unsigned ways = 0;
    for (unsigned moves = terrain->moves[cell]; moves; moves &= moves - 1) {
        unsigned onward = terrain->moves[cell + terrain->shape.offsets[pf_lowest_bit(moves)]];
        ways += (onward & (onward - 1)) != 0;
    }
    return ways >= 3 && !walker->crowd->anchors;
}

static bool leads_to_junction(const pf_member *walker, walk walk) {
    pf_point start = walk.behind;
    for (int i = 0; i < LONGEST_CORRIDOR && !pf_same_point(walk.ahead, start); i++) {
        passage found = walk_on(walker, &walk);
        if (found != ONWARD) return found == JUNCTION;
    }
    return false;
}

static bool is_heading(const pf_member *member, pf_point from, pf_point to) {
    return pf_cost_from(member, to) < pf_cost_from(member, from);
}

/* If `pusher` drove `pushed` along from here, would it end up in its way for good? */
static bool would_trap(const pf_member *pusher, const pf_member *pushed, walk walk) {
    bool wants_out = is_heading(pushed, walk.ahead, walk.behind);
    for (int i = 0; i < LONGEST_CORRIDOR; i++) {
        if (pf_is_destination(pusher, walk.behind)) return wants_out;
        bool is_home = pf_is_destination(pushed, walk.ahead);
        passage found = walk_on(pushed, &walk);
        if (found == JUNCTION) return false;
        if (found == DEAD_END) return wants_out;
        wants_out |= is_home;
    }
    return false;
}

bool pf_must_pass(const pf_member *member, const pf_member *ahead) {
    walk in = {pf_place(member), pf_place(ahead)};
    return pf_is_settled(ahead) || is_heading(ahead, in.ahead, in.behind) ||
           would_trap(member, ahead, in);
}

static bool is_small(const pf_member *member) { return member->size == 1; }

/* Fellows never need to pass: they trade places in the pack. */
static bool can_be_drawn(const pf_member *member, const pf_member *other) {
    return other && is_small(other) && !other->anchored && !pf_are_fellows(member, other);
}

pf_member *pf_partner_to_draw_out(const pf_member *member, pf_point best, bool courteous) {
    pf_point at = pf_place(member);
    walk in = {at, best}, out = {best, at}, probe = in;
    if (is_plainly_wide(member, best) || !is_small(member) || walk_on(member, &probe) == JUNCTION)
        return NULL;

    pf_member *ahead = pf_spot_at(member->crowd, best)->by[PF_OWNER];
    if (can_be_drawn(member, ahead) && !pf_is_striding(ahead) && would_trap(member, ahead, in))
        return leads_to_junction(member, out) ? ahead : NULL;

    if (!courteous) return NULL;

    /* Or it is about to go in ahead of one that has to get further in. */
    pf_step step;
    for (pf_steps steps = pf_steps_from(pf_graph_of(pf_terrain_of(member)), at);
         pf_next_step(&steps, &step);) {
        pf_member *behind = pf_spot_at(member->crowd, step.at)->by[PF_OWNER];
        if (!behind) behind = pf_spot_at(member->crowd, step.at)->by[PF_LEAVER];
        if (!pf_same_point(step.at, best) && can_be_drawn(member, behind) &&
            is_heading(behind, at, best) && would_trap(behind, member, in))
            return leads_to_junction(member, out) ? behind : NULL;
    }
    return NULL;
}
