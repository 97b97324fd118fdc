/* Tells a member where its way goes on, and what the rest costs from the cells around it.
 *
 * Its way is a field, its plan's path, or once it has a slot, a path to that. While it can keep
 * to a path it needs no more. Otherwise a local field of the stretch ahead rates the other steps.
 */
#ifndef PF_GUIDANCE_H
#define PF_GUIDANCE_H

#include "core/crowd/member.h"

static inline bool pf_follows_field(const pf_member *member) {
    return member->guiding_field && !member->slot.taken;
}

/* Would it stop at `at`? */
static inline bool pf_is_destination(const pf_member *member, pf_point at) {
    if (member->field && !member->slot.taken) return pf_field_ends_at(member->field, at);
    return pf_same_point(at, member->slot.taken ? member->slot.at : member->destination);
}

static inline void pf_forget_local_field(pf_member *member) {
    member->guidance.local.costs.count = 0;
    member->guidance.is_bent = member->guidance.overtakes = false;
}

/* Forgets the way to its slot too. */
void pf_forget_guidance(pf_member *member);

/* Moves its way's cursor on to where the member is. Call it too when an edit has closed the way. */
void pf_track_way(pf_member *member);

/* These two return false if the member has lost its way, which they tell state.h. */

/* Call it before each decision of a member that has somewhere to go. */
bool pf_find_guidance(pf_member *member);

/* Then this makes pf_cost_from know all the member's neighbours. */
bool pf_cost_neighbours(pf_member *member);

/* One that takes this many times as long over a step is worth overtaking. */
#define PF_MUCH_SLOWER 1.4

static inline bool pf_may_overtake(const pf_member *member) {
    return member->crowd->slowest * PF_MUCH_SLOWER < member->agent->speed &&
           !member->crowd->by_turns;
}

/* Is it worth going round those on the cell, who are much slower? */
bool pf_is_behind_slower(const pf_member *member, pf_point at);

/* Are there much slower members on the next few cells of its way? */
bool pf_is_catching_up(const pf_member *member);

/* The step that its field makes next, if any. */
bool pf_field_step(const pf_member *member, pf_path_point *next);

/* The step that its way makes next. False if it is off its way, or that leads through other
 * members. */
static inline bool pf_own_step(const pf_member *member, pf_path_point *next) {
    const pf_guidance *guidance = &member->guidance;
    if (!guidance->ahead_count && pf_follows_field(member)) return pf_field_step(member, next);
    if (!guidance->is_on_way || guidance->is_bent || guidance->ahead_count < 2) return false;
    *next = guidance->ahead[1];
    return true;
}

/* Writes the member's place and up to `most` - 1 cells that follow it, and returns how many. */
unsigned pf_look_ahead(const pf_member *member, pf_point *cells, unsigned most);

/* The same, but on past the end of its local field. */
unsigned pf_list_way(const pf_member *member, pf_point *cells, unsigned most);

/* Would the member at `at` overlap `other` on any of those cells? */
bool pf_is_in_way_of(const pf_member *member, pf_point at, const pf_member *other,
                     const pf_point *cells, unsigned count);

/* What the rest of its way costs from `at`; PF_NO_COST where it does not know. */
static inline pf_cost pf_cost_from(const pf_member *member, pf_point at) {
    if (pf_follows_field(member)) return pf_field_cost(member->guiding_field, at);
    const pf_guidance *guidance = &member->guidance;
    if (guidance->local.costs.count)
        return guidance->link.by_link && pf_same_point(at, guidance->link.at)
                   ? guidance->link.cost
                   : pf_local_cost(&guidance->local, at);
    for (unsigned i = 0; i < guidance->ahead_count; i++)
        if (pf_same_point(guidance->ahead[i].at, at)) return guidance->ahead[i].cost;
    return PF_NO_COST;
}

/* The cost from where it is, for measuring its progress: slow members do not count. */
pf_cost pf_cost_left(const pf_member *member);

static inline bool pf_is_heading(const pf_member *member, pf_point from, pf_point to) {
    return pf_cost_from(member, to) < pf_cost_from(member, from);
}

#endif
