#include "core/crowd/choices.h"

#include "core/crowd/bearings.h"
#include "core/crowd/patience.h"
#include "core/crowd/traffic.h"
#include "core/graph/steps.h"
#include "core/search/context.h"

/* One that takes this many times as long over a step is worth overtaking. */
static const double MUCH_SLOWER = 1.4;

enum { RESTLESS = 4 }; /* decisions without progress, after which ties are broken by chance */

static pf_choice make_choice(pf_point at, pf_merit merit, pf_cost cost, unsigned direction) {
    cost = pf_min_cost(cost, ((pf_cost)1 << 56) - 1);
    return (pf_choice){at, (uint64_t)merit << 60 | cost << 4 | direction};
}

static void set_merit(pf_choice *choice, pf_merit merit, pf_cost cost) {
    *choice = make_choice(choice->at, merit, cost, pf_direction_of(*choice));
}

/* ---- Overtaking */

static bool is_much_slower(const pf_member *member, const pf_member *other) {
    return other && other->agent->speed * MUCH_SLOWER < member->agent->speed &&
           pf_is_striding(other);
}

static bool is_behind_slower(const pf_member *member, pf_point at) {
    const pf_spot *spot = pf_spot_at(member->crowd, at);
    return is_much_slower(member, spot->by[PF_OWNER]) ||
           is_much_slower(member, spot->by[PF_LEAVER]);
}

/* Is there a free way forward from `side`, other than back where it stands? */
static bool opens_a_way(const pf_member *member, pf_point side) {
    if (pf_rival(member, side, PF_OWNER)) return false;
    pf_cost cost = pf_cost_from(member, side);
    pf_step step;
    for (pf_steps steps = pf_steps_from(pf_graph_of(pf_terrain_of(member)), side);
         pf_next_step(&steps, &step);)
        if (pf_cost_from(member, step.at) < cost && !pf_same_point(step.at, pf_place(member)) &&
            !pf_rival(member, step.at, PF_OWNER) && !is_behind_slower(member, step.at))
            return true;
    return false;
}

static void consider_overtaking(const pf_member *member, pf_choices *choices) {
    bool crawling = false;
    pf_choice *end = choices->rest + choices->count;
    for (pf_choice *choice = choices->rest; choice < end; choice++) {
        if (pf_merit_of(*choice) != PF_FORWARD || !is_behind_slower(member, choice->at)) continue;
        set_merit(choice, PF_CRAWLING, pf_cost_from(member, choice->at));
        crawling = true;
    }
    for (pf_choice *choice = choices->rest; crawling && choice < end; choice++)
        if (pf_merit_of(*choice) == PF_BACKWARD && opens_a_way(member, choice->at))
            set_merit(choice, PF_OVERTAKING, pf_cost_from(member, choice->at));
}

/* ---- Making way where either is large */

static bool overlap(pf_rect a, pf_rect b) { return !pf_rect_empty(pf_rect_overlap(a, b)); }

/* How many steps in one direction take it out of the lane that its pusher sweeps; 0 if none do. */
static uint32_t steps_out_of_lane(const pf_member *member, pf_push push, unsigned direction) {
    const pf_terrain *terrain = pf_terrain_of(member);
    pf_point from = pf_place(push.by), at = pf_place(member);
    unsigned heading = pf_direction(push.to.x - from.x, push.to.y - from.y);
    int32_t reach = member->size + push.by->size;
    if (direction == heading || direction >= PF_DIRECTIONS || heading >= PF_DIRECTIONS) return 0;
    for (int32_t steps = 1; steps <= reach; steps++) {
        if (!(terrain->moves[pf_cell_at(&terrain->shape, at)] >> direction & 1)) return 0;
        at = pf_moved(at, direction, 1);
        if (pf_meets_obstacle(member, at)) return 0;
        bool in_lane = false;
        for (int32_t ahead = 0; ahead <= 2 * reach && !in_lane; ahead++)
            in_lane = overlap(pf_cells_under(member, at),
                              pf_cells_under(push.by, pf_moved(from, heading, ahead)));
        if (!in_lane) return (uint32_t)steps;
    }
    return 0;
}

/* Keeps the steps that lead out of the pusher's lane, or at least off the cells that it wants. */
static void consider_lanes(const pf_member *member, pf_push push, pf_choices *choices) {
    unsigned kept = 0;
    for (unsigned i = 0; i < choices->count; i++) {
        pf_choice choice = choices->rest[i];
        uint32_t steps = steps_out_of_lane(member, push, pf_direction_of(choice));
        if (steps) set_merit(&choice, PF_OUT_OF_THE_LANE, steps);
        if (steps || !overlap(pf_cells_under(member, choice.at), pf_cells_under(push.by, push.to)))
            choices->rest[kept++] = choice;
    }
    choices->count = kept;
}

/* ---- Keeping a throng in step */

/* A sharp corner holds up the pusher, and a diagonal push puts a chain out of step. Either way the
 * members are soon all in mid-stride, where nobody can be pushed. So such steps come last. */
static void consider_corners(const pf_member *member, pf_push push, pf_choices *choices) {
    const pf_cost last = (pf_cost)1 << 54;
    pf_lattice lattice = pf_terrain_of(member)->shape.lattice;
    for (pf_choice *choice = choices->rest; choice < choices->rest + choices->count; choice++) {
        pf_cost cost = pf_min_cost(choice->key << 4 >> 8, last - 1);
        bool diagonal = lattice == PF_SQUARE && pf_direction_of(*choice) & 1;
        if (!pf_rival(member, choice->at, PF_OWNER)) continue;
        if (diagonal)
            set_merit(choice, push.by ? PF_BACKWARD : pf_merit_of(*choice), 2 * last + cost);
        else if (push.by && pf_is_sharp(lattice, pf_place(push.by), pf_place(member), choice->at))
            set_merit(choice, PF_BACKWARD, last + cost);
    }
}

/* ---- Listing */

/* A step that its bearings know nothing of might be one that it cannot take back. */
static bool is_safe(const pf_member *member, pf_step step) {
    const pf_terrain *terrain = pf_terrain_of(member);
    bool by_link = step.direction == PF_BY_LINK;
    return (!by_link && !(terrain->flags[step.cell] & PF_NEAR_CUT)) ||
           pf_cost_between(pf_graph_of(terrain), step.at, pf_place(member), by_link) != PF_NO_COST;
}

static void add(pf_choices *choices, pf_choice choice) {
    if (choices->count < PF_MOST_CHOICES - 1) {
        choices->rest[choices->count++] = choice;
        return;
    }
    pf_choice *worst = choices->rest;
    for (unsigned i = 1; i < choices->count; i++)
        if (choices->rest[i].key > worst->key) worst = &choices->rest[i];
    if (choice.key < worst->key) *worst = choice;
}

/* `here` and `onward` are the costs of its way from the step's two ends. */
PF_INLINE pf_choice rate(pf_step step, pf_cost here, pf_cost onward) {
    /* Only the excess over `here` fits the key. An unknown cost stays the greatest. */
    pf_cost base = here == PF_NO_COST ? 0 : here, total = pf_max_cost(onward + step.cost, onward);
    pf_merit merit = PF_BACKWARD - (PF_BACKWARD - PF_FORWARD) * (onward < here);
    return make_choice(step.at, merit, pf_max_cost(total, base) - base, step.direction);
}

static void add_steps(const pf_member *member, pf_graph graph, bool guided, pf_choices *choices) {
    pf_cost here = guided ? pf_cost_from(member, pf_place(member)) : 0;
    pf_step step;
    for (pf_steps steps = pf_steps_from(graph, pf_place(member)); pf_next_step(&steps, &step);) {
        pf_cost onward = guided ? pf_cost_from(member, step.at) : PF_NO_COST;
        if (onward != PF_NO_COST || is_safe(member, step)) add(choices, rate(step, here, onward));
    }
}

/* The same for nearly all members, which stand on their charts and far from any cut or link. */
static bool add_charted_steps(const pf_member *member, pf_graph graph, pf_choices *choices) {
    const pf_chart *chart = &member->bearings.chart;
    pf_point at = pf_place(member);
    pf_steps steps = pf_steps_from(graph, at);
    if (!pf_chart_has(chart, at) || graph.terrain->flags[steps.cell] & (PF_NEAR_CUT | PF_LINKED))
        return false;
    const pf_cost *costs = &chart->costs.items[pf_chart_index(chart, at)];
    pf_cost here = pf_chart_read(*costs);
    int32_t pitch = chart->pitch;
    unsigned count = 0;
    steps.linked = false;
    for (pf_step step; pf_next_step(&steps, &step);) {
        pf_cost onward =
            pf_chart_read(costs[PF_DY[step.direction] * pitch + PF_DX[step.direction]]);
        choices->rest[count++] = rate(step, here, onward);
    }
    choices->count = count;
    return true;
}

void pf_list_choices(pf_member *member, bool guided, pf_push push, pf_choices *choices) {
    pf_agent *agent = member->agent;
    pf_points avoid = agent->target.options.query.exclusions.avoid;
    choices->count = 0;
    pf_context context;
    if (pf_context_open(&context, agent->grid, (pf_exclusions){.avoid = avoid}) == PF_OK) {
        if (!guided || !add_charted_steps(member, context.graph, choices))
            add_steps(member, context.graph, guided, choices);
        pf_context_close(&context);
    }

    if (member->crowd->slowest * MUCH_SLOWER < agent->speed && !member->crowd->by_turns)
        consider_overtaking(member, choices);
    if (push.by && member->size + push.by->size > 2)
        consider_lanes(member, push, choices);
    else if (guided && !pf_is_four_way(pf_terrain_of(member)) &&
             member->patience.stalled + !!push.by > 0 && !pf_is_tangled(member))
        consider_corners(member, push, choices);
    if (member->anchored) choices->count = 0; /* a new plan has just ended where it stands */
    choices->rest[choices->count++] = make_choice(pf_place(member), PF_STAYING, 0, PF_NO_DIRECTION);
    pf_next_choice(member, choices);
}

/* ---- Picking */

typedef struct {
    unsigned count;
    const pf_member *members[PF_DIRECTIONS];
    pf_cost costs[PF_DIRECTIONS]; /* of their ways from where this one stands */
} neighbours;

static void find_neighbours(const pf_member *member, neighbours *found) {
    const pf_terrain *terrain = pf_terrain_of(member);
    pf_cell cell = pf_cell_at(&terrain->shape, pf_place(member));
    found->count = 0;
    for (unsigned moves = terrain->moves[cell]; moves; moves &= moves - 1) {
        pf_cell next = cell + terrain->shape.offsets[pf_lowest_bit(moves)];
        const pf_member *owner = pf_spot_of(&member->crowd->spots, next)->by[PF_OWNER];
        found->members[found->count] = owner;
        found->count += owner && owner != member;
    }
    for (unsigned i = 0; i < found->count; i++)
        found->costs[i] = pf_cost_from(found->members[i], pf_place(member));
}

/* Among equals it takes the cell that is least in its neighbours' way, then a free one, and then
 * goes straight on. */
static uint32_t tie_break(const pf_member *member, const neighbours *around, pf_choice choice) {
    const pf_member *owner = pf_spot_at(member->crowd, choice.at)->by[PF_OWNER];
    uint32_t hindered = 0, taken = owner && owner != member;
    for (unsigned i = 0; i < around->count; i++)
        hindered += (around->members[i] != owner) &
                    (pf_cost_from(around->members[i], choice.at) < around->costs[i]);
    const pf_stride *last = &member->agent->stride;
    unsigned straight = pf_direction(last->to.x - last->from.x, last->to.y - last->from.y);
    bool by_lot = member->patience.stalled >= RESTLESS || pf_merit_of(choice) == PF_BACKWARD;
    return hindered << 9 | taken << 8 |
           (by_lot ? pf_draw_lots(member->crowd) : pf_direction_of(choice) != straight);
}

/* `tied` has a bit for each of the best. */
static unsigned break_tie(const pf_member *member, const pf_choices *choices, unsigned tied) {
    neighbours around;
    around.count = 0;
    /* Down a field, its neighbours mostly go the same way, and either step hinders them alike. */
    if (!pf_follows_field(member) || pf_merit_of(choices->rest[pf_lowest_bit(tied)]) != PF_FORWARD)
        find_neighbours(member, &around);
    uint32_t best = UINT32_MAX;
    for (; tied; tied &= tied - 1) {
        unsigned i = pf_lowest_bit(tied);
        uint32_t score = tie_break(member, &around, choices->rest[i]) << 4 | i;
        best = score < best ? score : best;
    }
    return best & 15;
}

/* Most members take their first choice, so the rest are never put in order. */
bool pf_next_choice(const pf_member *member, pf_choices *choices) {
    if (choices->count == 0) return false;
    uint64_t least = UINT64_MAX;
    unsigned tied = 0;
    for (unsigned i = 0; i < choices->count; i++)
        least = pf_min_cost(least, choices->rest[i].key >> 4);
    for (unsigned i = 0; i < choices->count; i++)
        tied |= (unsigned)(choices->rest[i].key >> 4 == least) << i;
    unsigned best = tied & (tied - 1) ? break_tie(member, choices, tied) : pf_lowest_bit(tied);
    choices->current = choices->rest[best];
    choices->rest[best] = choices->rest[--choices->count];
    return true;
}

void pf_reverse_choices(const pf_member *member, pf_choices *choices) {
    choices->rest[choices->count++] = choices->current;
    for (pf_choice *choice = choices->rest; choice < choices->rest + choices->count; choice++) {
        pf_merit merit = pf_merit_of(*choice);
        if (merit != PF_STAYING)
            set_merit(choice, merit < PF_STAYING ? PF_BACKWARD : PF_FORWARD, 0);
    }
    pf_next_choice(member, choices);
}
