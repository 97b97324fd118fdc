#include "core/crowd/choices.h"

#include "core/crowd/bearings.h"
#include "core/overlay.h"
#include "core/steps.h"

/* One that takes this many times as long over a step is worth overtaking. */
static const double MUCH_SLOWER = 1.4;

enum { RESTLESS = 4 }; /* decisions without progress, after which ties are broken by chance */

static uint32_t draw_lots(pf_crowd *crowd) {
    crowd->random = crowd->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(crowd->random >> 56);
}

static bool is_much_slower(const pf_member *member, const pf_member *other) {
    return other && other->agent->speed * MUCH_SLOWER < member->agent->speed &&
           pf_is_striding(other);
}

static bool is_behind_slower(const pf_member *member, pf_point at) {
    const pf_spot *spot = pf_spot_at(member->crowd, at);
    return !member->crowd->by_turns && (is_much_slower(member, spot->by[PF_OWNER]) ||
                                        is_much_slower(member, spot->by[PF_LEAVER]));
}

/* Is there a free way forward from `side`, other than back where it stands? */
static bool opens_a_way(const pf_member *member, pf_point side) {
    if (pf_rival(member, side, PF_OWNER)) return false;
    pf_cost cost = pf_cost_from(member, side);
    pf_step step;
    for (pf_steps steps = pf_steps_from(pf_terrain_of(member), side); pf_next_step(&steps, &step);)
        if (pf_cost_from(member, step.at) < cost && !pf_same_point(step.at, pf_place(member)) &&
            !pf_rival(member, step.at, PF_OWNER) && !is_behind_slower(member, step.at))
            return true;
    return false;
}

static bool overlap(pf_rect a, pf_rect b) { return !pf_rect_empty(pf_rect_overlap(a, b)); }

/* How many steps in one direction take it out of the lane that its pusher sweeps; 0 if none do. */
static uint32_t steps_out_of_lane(const pf_member *member, pf_push push, unsigned direction) {
    const pf_terrain *terrain = pf_terrain_of(member);
    pf_point from = pf_place(push.by), at = pf_place(member);
    unsigned heading = pf_direction(push.to.x - from.x, push.to.y - from.y);
    int32_t reach = pf_agent_size(member->agent) + pf_agent_size(push.by->agent);
    if (direction == heading || direction == PF_BY_LINK) return 0;
    for (int32_t steps = 1; steps <= reach; steps++) {
        if (!(terrain->moves[pf_cell_at(&terrain->shape, at)] >> direction & 1)) return 0;
        at = pf_moved(at, direction, 1);
        if (pf_meets_anchor(member, at)) return 0;
        bool in_lane = false;
        for (int32_t ahead = 0; ahead <= 2 * reach && !in_lane; ahead++)
            in_lane = overlap(pf_cells_under(member, at),
                              pf_cells_under(push.by, pf_moved(from, heading, ahead)));
        if (!in_lane) return (uint32_t)steps;
    }
    return 0;
}

/* How many of its neighbours would still find it in their way at `to`. */
static uint32_t hindrance(const pf_member *member, const pf_member *const *neighbours,
                          pf_point to) {
    uint32_t count = 0;
    for (; *neighbours; neighbours++)
        count += !pf_same_point(pf_place(*neighbours), to) &&
                 pf_cost_from(*neighbours, to) < pf_cost_from(*neighbours, pf_place(member));
    return count;
}

static bool is_tied(const pf_choice *a, const pf_choice *b) {
    return a->merit == b->merit && a->cost == b->cost;
}

static bool is_better(const pf_choice *a, const pf_choice *b) {
    if (is_tied(a, b)) return a->tie_break < b->tie_break;
    return a->merit != b->merit ? a->merit < b->merit : a->cost < b->cost;
}

static void sort(pf_choices *choices) {
    for (unsigned i = 1; i < choices->count; i++) {
        pf_choice choice = choices->items[i];
        unsigned j = i;
        for (; j > 0 && is_better(&choice, &choices->items[j - 1]); j--)
            choices->items[j] = choices->items[j - 1];
        choices->items[j] = choice;
    }
}

static void add(pf_choices *choices, pf_choice choice) {
    if (choices->count == PF_MOST_CHOICES) {
        sort(choices);
        if (!is_better(&choice, &choices->items[PF_MOST_CHOICES - 1])) return;
        choices->count--;
    }
    choices->items[choices->count++] = choice;
}

/* Among equals: out of others' way, onto a free cell, then straight on. */
static uint32_t tie_break(const pf_member *member, const pf_member *const *neighbours,
                          const pf_choice *choice) {
    const pf_stride *last = &member->agent->stride;
    const pf_member *owner = pf_spot_at(member->crowd, choice->at)->by[PF_OWNER];
    bool straight =
        choice->direction == pf_direction(last->to.x - last->from.x, last->to.y - last->from.y);
    uint32_t lots = member->patience.stalled >= RESTLESS || choice->merit == PF_BACKWARD
                        ? draw_lots(member->crowd)
                        : !straight;
    uint32_t taken = owner && owner != member;
    return hindrance(member, neighbours, choice->at) << 9 | taken << 8 | lots;
}

/* A step that its guide knows nothing of might be one that it cannot take back. */
static bool is_safe(const pf_member *member, pf_step step) {
    return pf_step_cost(pf_terrain_of(member), step.at, pf_place(member),
                        step.direction == PF_BY_LINK) != PF_NO_COST ||
           pf_unit_price(pf_terrain_of(member), pf_place(member)) == PF_WALL;
}

static bool gives_way(const pf_member *member, pf_push push, pf_choice *choice) {
    if (!push.by) return true;
    if (pf_agent_size(member->agent) == 1 && pf_agent_size(push.by->agent) == 1) return true;
    uint32_t steps = steps_out_of_lane(member, push, choice->direction);
    if (steps) {
        choice->merit = PF_OUT_OF_THE_LANE;
        choice->cost = steps;
    }
    return steps || !overlap(pf_cells_under(member, choice->at), pf_cells_under(push.by, push.to));
}

void pf_list_choices(pf_member *member, bool guided, pf_push push, pf_choices *choices) {
    pf_agent *agent = member->agent;
    pf_point at = pf_place(member);
    pf_cost here = guided ? pf_cost_from(member, at) : 0;
    const pf_member *neighbours[PF_DIRECTIONS + 1];
    unsigned neighbour_count = 0;
    bool crawling = false;
    choices->count = 0;
    add(choices, (pf_choice){.at = at, .merit = PF_STAYING, .direction = PF_NO_DIRECTION});

    pf_points avoid = agent->target.options.query.exclusions.avoid;
    pf_overlay overlay;
    if (avoid.count) overlay = pf_overlay_lay(agent->grid, (pf_exclusions){.avoid = avoid});
    pf_step step;
    for (pf_steps steps = pf_steps_from(pf_terrain_of(member), at); pf_next_step(&steps, &step);) {
        pf_cost onward = guided ? pf_cost_from(member, step.at) : PF_NO_COST;
        if (onward == PF_NO_COST && !is_safe(member, step)) continue;
        pf_choice choice = {step.at, onward == PF_NO_COST ? onward : onward + step.cost, 0,
                            onward < here ? PF_FORWARD : PF_BACKWARD, (uint8_t)step.direction};
        if (choice.merit == PF_FORWARD && is_behind_slower(member, step.at)) {
            choice.merit = PF_CRAWLING;
            crawling = true;
        }
        const pf_member *owner = pf_spot_of(&member->crowd->spots, step.cell)->by[PF_OWNER];
        if (owner && owner != member && step.direction != PF_BY_LINK)
            neighbours[neighbour_count++] = owner;
        if (gives_way(member, push, &choice)) add(choices, choice);
    }
    if (avoid.count) pf_overlay_lift(&overlay);
    neighbours[neighbour_count] = NULL;

    for (pf_choice *choice = choices->items; choice < choices->items + choices->count; choice++) {
        if (crawling && choice->merit == PF_BACKWARD && opens_a_way(member, choice->at))
            choice->merit = PF_OVERTAKING;
        if (choice->merit == PF_STAYING) continue;
        choice->tie_break = tie_break(member, neighbours, choice);
    }
    sort(choices);
}

void pf_reverse_choices(pf_choices *choices) {
    for (pf_choice *choice = choices->items; choice < choices->items + choices->count; choice++) {
        if (choice->merit == PF_STAYING) continue;
        choice->merit = choice->merit < PF_STAYING ? PF_BACKWARD : PF_FORWARD;
        choice->cost = 0;
    }
    sort(choices);
}
