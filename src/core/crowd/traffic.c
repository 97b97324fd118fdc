#include "core/crowd/traffic.h"

#include "core/crowd/schedule.h"
#include "core/crowd/state.h"
#include "core/graph/steps.h"

/* A member waits rather than commit to a stride that takes this many times its own time. */
static const double MOST_DELAY = 3;

/* A chaser slows down to its quarry's pace, but by no more than this. */
static const double MOST_SLOWING = 16;

bool pf_may_step(const pf_member *member, pf_point from, pf_point to) {
    pf_points avoid = pf_target_exclusions(&member->agent->plan.target).avoid;
    if (pf_any_point_in(avoid, pf_cells_under(member, to))) return false;
    return pf_cost_between(pf_graph_of(pf_terrain_of(member)), from, to, false) != PF_NO_COST ||
           pf_cost_between(pf_graph_of(pf_terrain_of(member)), from, to, true) != PF_NO_COST;
}

bool pf_find_stride(const pf_member *member, pf_point to, pf_stride *stride) {
    if (!pf_may_step(member, pf_place(member), to)) return false;
    bool by_link = pf_cost_between(pf_graph_of(pf_terrain_of(member)), pf_place(member), to,
                                   false) == PF_NO_COST;
    *stride = pf_stride_to(member, to, by_link);
    return true;
}

/* The member whose diagonal stride this one would cross, or NULL. */
PF_INLINE const pf_member *crosser(const pf_member *member, const pf_stride *stride) {
    if (stride->by_link || stride->from.x == stride->to.x || stride->from.y == stride->to.y ||
        pf_terrain_of(member)->shape.lattice != PF_SQUARE)
        return NULL;
    int32_t far = member->size - 1;
    pf_point from = stride->from, to = stride->to;
    /* The two cells that its corners brush past. */
    pf_point sides[2] = {{to.x + (to.x > from.x ? far : 0), from.y + (to.y > from.y ? 0 : far)},
                         {from.x + (to.x > from.x ? 0 : far), to.y + (to.y > from.y ? far : 0)}};
    for (int i = 0; i < 2; i++) {
        const pf_member *other = pf_claims_at(member->crowd, sides[i])->by[PF_OWNER];
        if (other && pf_is_striding(other) && !other->agent->stride.by_link &&
            pf_rect_has(pf_cells_under(other, other->agent->stride.from), sides[1 - i]))
            return other;
    }
    return NULL;
}

/* May it set off while `leader` is still on its way out? */
PF_INLINE bool can_follow(const pf_member *member, const pf_stride *stride,
                          const pf_member *leader) {
    const pf_stride *ahead = &leader->agent->stride;
    if (stride->by_link || ahead->by_link) return stride->by_link;
    if (member->size > 1 || leader->size > 1)
        return stride->to.x - stride->from.x == ahead->to.x - ahead->from.x &&
               stride->to.y - stride->from.y == ahead->to.y - ahead->from.y;
    return !pf_is_sharp(pf_terrain_of(member)->shape.lattice, stride->from, stride->to, ahead->to);
}

PF_INLINE void begin_stride(pf_member *member, int32_t size, const pf_stride *stride, double starts,
                            double ends) {
    pf_rect left = pf_footprint(stride->from, size), kept = pf_footprint(stride->to, size);
    const pf_shape *shape = &pf_terrain_of(member)->shape;
    PF_EACH_POINT(cell, left) {
        if (pf_rect_has(kept, cell)) continue;
        pf_claims *claims = pf_claims_on(&member->crowd->reservations, pf_cell_at(shape, cell));
        claims->by[PF_LEAVER] = member;
        if (claims->by[PF_OWNER] == member) claims->by[PF_OWNER] = NULL;
    }
    pf_claim_square(member, size, stride->to, PF_OWNER);
    member->agent->stride =
        (pf_stride){stride->from, stride->to, 0, stride->effort, stride->by_link, stride->tile};
    member->starts = starts;
    member->ends = ends;
    pf_set_due(member, ends);
    pf_note_stride(member);
}

/* Compiled once for members of one cell, which most are, and once for any size. */
PF_INLINE bool try_stride(pf_member *member, int32_t size, const pf_stride *stride, double *retry) {
    const pf_crowd *crowd = member->crowd;
    const pf_member *other = crosser(member, stride);
    if (other) {
        *retry = fmin(*retry, other->ends);
        return false;
    }
    double starts = crowd->now, clear = crowd->now;
    pf_rect cells = pf_footprint(stride->to, size);
    PF_EACH_POINT(cell, cells) {
        const pf_member *leader = pf_claims_at(crowd, cell)->by[PF_LEAVER];
        if (!leader) continue;
        double earliest = can_follow(member, stride, leader) ? leader->starts : leader->ends;
        starts = earliest > starts ? earliest : starts;
        clear = leader->ends > clear ? leader->ends : clear;
    }
    double duration = pf_duration(member, stride->effort);
    double ends = starts + duration > clear ? starts + duration : clear;
    if (ends > crowd->now + MOST_DELAY * duration && !crowd->by_turns) {
        *retry = fmin(*retry, clear);
        return false;
    }
    const pf_plan *plan = pf_plan_of(member);
    if (plan->keeping_pace && plan->target.quarry->progress < 1 && !crowd->by_turns)
        ends = fmax(ends, starts + fmin(plan->target.quarry->pace, MOST_SLOWING * duration));
    begin_stride(member, size, stride, starts, ends);
    return true;
}

bool pf_try_stride(pf_member *member, const pf_stride *stride, double *retry) {
    return member->size == 1 ? try_stride(member, 1, stride, retry)
                             : try_stride(member, member->size, stride, retry);
}

void pf_begin_stride(pf_member *member, const pf_stride *stride, double starts, double ends) {
    begin_stride(member, member->size, stride, starts, ends);
}

void pf_finish_stride(pf_member *member) {
    pf_agent *agent = member->agent;
    if (member->is_retreating) {
        pf_withdraw(member, agent->stride.from, PF_OWNER);
        pf_claim_cells(member, agent->stride.to, PF_OWNER);
        member->is_retreating = false;
    } else if (member->size == 1) {
        pf_withdraw_square(member, 1, agent->stride.from, PF_LEAVER);
    } else {
        pf_withdraw(member, agent->stride.from, PF_LEAVER);
    }
    agent->stride.done = 1;
    agent->cell = agent->stride.to;
    pf_agent_publish(agent, agent->cell, 1);
}

void pf_vacate(pf_member *member) {
    const pf_stride *stride = &member->agent->stride;
    pf_withdraw(member, stride->from, PF_LEAVER);
    pf_withdraw(member, stride->from, PF_OWNER);
    pf_withdraw(member, stride->to, PF_OWNER);
}

/* Has the stride go on evenly from where it is, and end at `ends`. */
static void stretch(pf_member *member, double ends) {
    double done = member->agent->stride.done;
    member->starts = -done / (1 - done) * ends;
    member->ends = member->due = ends;
}

/* Lists, through `next`, the member and all that have followed it. Returns the time that they need
 * to get back, or a negative number if one of them cannot. */
static double list_followers(pf_member *first) {
    double time = 0;
    uint64_t attempt = first->attempt = ++first->crowd->attempt;
    pf_member *last = first;
    first->next = NULL;
    for (pf_member *member = first; member; member = member->next) {
        const pf_agent *agent = member->agent;
        const pf_stride *stride = &agent->stride;
        bool has_left = !pf_same_point(agent->cell, stride->from);
        if (has_left && pf_check_footing(agent->plan.grid, stride->from) != PF_OK) return -1;
        double effort = stride->by_link ? 0 : stride->effort * stride->done;
        time = fmax(time,
                    pf_time_at_speed(effort, agent->speed > 0
                                                 ? agent->speed
                                                 : 1)); /* even one that is frozen has to get out */
        pf_rect cells = pf_cells_under(member, stride->from);
        PF_EACH_POINT(cell, cells) {
            pf_member *follower = pf_claims_at(member->crowd, cell)->by[PF_OWNER];
            if (!follower || follower->attempt == attempt) continue;
            if (follower->is_retreating && member->is_retreating) return -1;
            if (follower->is_retreating) {
                time = fmax(time, follower->ends); /* it has to be out of the way first */
                continue;
            }
            follower->attempt = attempt;
            follower->next = NULL;
            last = last->next = follower;
        }
    }
    return time;
}

/* They all take the same time, so none overtakes another. Each owns both its cells meanwhile,
 * unless another is backing into one. */
bool pf_turn_back(pf_member *first) {
    double time = list_followers(first);
    if (time < 0) return false;
    for (pf_member *member = first; member; member = member->next) {
        pf_stride *stride = &member->agent->stride;
        member->is_retreating = true;
        pf_withdraw(member, stride->from, PF_LEAVER);
        pf_claim_cells(member, stride->from, PF_OWNER);
        pf_stride_reverse(stride);
        if (pf_under_way(stride)) {
            stretch(member, time);
        } else {
            pf_finish_stride(member);
            member->due = 0;
        }
    }
    return true;
}

void pf_retime(pf_member *member) {
    const pf_stride *stride = &member->agent->stride;
    if (!pf_under_way(stride) || member->is_retreating) return;
    double starts = fmax(member->starts, 0);
    double ends = starts + pf_duration(member, (1 - stride->done) * stride->effort);
    pf_rect cells = pf_cells_under(member, stride->to);
    PF_EACH_POINT(cell, cells) {
        const pf_member *leader = pf_claims_at(member->crowd, cell)->by[PF_LEAVER];
        if (leader) ends = fmax(ends, leader->ends);
    }
    if (ends > member->ends && pf_rival(member, stride->from, PF_OWNER)) return;
    stretch(member, ends);
    if (starts > 0) member->starts = starts;
}
