#include "core/crowd/choices.h"

#include "core/crowd/arrival_slots.h"
#include "core/crowd/deadlock.h"
#include "core/crowd/guidance.h"
#include "core/crowd/obstacles.h"
#include "core/crowd/traffic.h"
#include "core/search/context.h"

enum {
    RESTLESS = 4, /* decisions without progress, after which ties are broken by chance */
    LANE = 12,    /* the most steps for which a pusher's way is kept clear */
};

static pf_choice make_choice(pf_point at, pf_merit merit, pf_cost cost, unsigned direction) {
    cost = pf_min_cost(cost, ((pf_cost)1 << 56) - 1);
    return (pf_choice){at, (uint64_t)merit << 60 | cost << 4 | direction};
}

static pf_cost excess_of(pf_choice choice) { return choice.key << 4 >> 8; }

static void set_merit(pf_choice *choice, pf_merit merit, pf_cost cost) {
    *choice = make_choice(choice->at, merit, cost, pf_direction_of(*choice));
}

/* ---- Overtaking by a step to the side */

/* A local field leads round slow members by itself. A queue at a pack spreads out, so that more can
 * join at once. */
static bool is_held_up(const pf_member *member, pf_point at) {
    return (pf_follows_field(member) && pf_is_behind_slower(member, at)) ||
           (member->ticket && pf_is_queueing(pf_rival(member, at, PF_OWNER), member));
}

/* Is there a free way forward from `side`, other than back where it stands? */
static bool opens_a_way(const pf_member *member, pf_point side) {
    if (pf_rival(member, side, PF_OWNER) || pf_rival(member, side, PF_SLOT_HOLDER)) return false;
    pf_cost cost = pf_cost_from(member, side);
    pf_step step;
    for (pf_steps steps = pf_steps_from(pf_graph_of(pf_terrain_of(member)), side);
         pf_next_step(&steps, &step);)
        if (pf_cost_from(member, step.at) < cost && !pf_same_point(step.at, pf_place(member)) &&
            !pf_rival(member, step.at, PF_OWNER) && !pf_is_behind_slower(member, step.at))
            return true;
    return false;
}

static void consider_overtaking(const pf_member *member, pf_choices *choices) {
    bool crawling = false;
    pf_choice *end = choices->rest + choices->count;
    for (pf_choice *choice = choices->rest; choice < end; choice++) {
        if (pf_merit_of(*choice) != PF_FORWARD || !is_held_up(member, choice->at)) continue;
        set_merit(choice, PF_CRAWLING, pf_cost_from(member, choice->at));
        crawling = true;
    }
    for (pf_choice *choice = choices->rest; crawling && choice < end; choice++)
        if (pf_merit_of(*choice) == PF_BACKWARD && opens_a_way(member, choice->at))
            set_merit(choice, PF_OVERTAKING, pf_cost_from(member, choice->at));
}

/* ---- Keeping a stream wide */

/* With diagonal moves, the cheapest ways down a field all merge into one line. So a member that has
 * been held up prefers a step forward with room round it. */
static bool seeks_room(const pf_member *member) {
    const pf_terrain *terrain = pf_terrain_of(member);
    return member->has_waited && pf_follows_field(member) && !pf_is_four_way(terrain) &&
           terrain->shape.lattice == PF_SQUARE;
}

static unsigned others_around(const pf_member *member, pf_point at) {
    unsigned count = 0;
    pf_rect around = pf_cells_around(member, at);
    PF_EACH_POINT(cell, around) {
        const pf_member *owner = pf_claims_at(member->crowd, cell)->by[PF_OWNER];
        count += owner && owner != member;
    }
    return count;
}

static void consider_room(const pf_member *member, pf_choices *choices) {
    pf_cost half_step = pf_short_step(pf_terrain_of(member)) / 2;
    for (pf_choice *choice = choices->rest; choice < choices->rest + choices->count; choice++)
        if (pf_merit_of(*choice) == PF_FORWARD)
            set_merit(choice, PF_FORWARD,
                      excess_of(*choice) + others_around(member, choice->at) * half_step);
}

/* ---- Making way where either is large */

typedef struct {
    const pf_member *pusher;
    unsigned count;
    pf_point cells[LANE + 1];
} lane;

static void find_lane(lane *lane, const pf_member *member, const pf_member *pusher) {
    lane->pusher = pusher;
    lane->count =
        pf_look_ahead(pusher, lane->cells, (unsigned)pf_min(2 + member->size + pusher->size, LANE));
}

static bool is_in(const lane *lane, const pf_member *member, pf_point at) {
    return pf_is_in_way_of(member, at, lane->pusher, lane->cells, lane->count);
}

bool pf_is_in_lane(const pf_member *member, pf_point at, const pf_member *pusher) {
    lane lane;
    find_lane(&lane, member, pusher);
    return is_in(&lane, member, at);
}

/* How many steps in one direction take it out of the lane, none of them into the pusher; 0 if none
 * do. */
static uint32_t steps_out_of(const lane *lane, const pf_member *member, unsigned direction) {
    const pf_terrain *terrain = pf_terrain_of(member);
    pf_point at = pf_place(member);
    for (int32_t steps = 1; steps < member->size + lane->pusher->size && direction < PF_DIRECTIONS;
         steps++) {
        if (!(terrain->moves[pf_cell_at(&terrain->shape, at)] >> direction & 1)) return 0;
        at = pf_moved(at, direction, 1);
        if (pf_meets_obstacle(member, at) ||
            pf_rects_meet(pf_cells_under(member, at), pf_cells_under(lane->pusher, lane->cells[0])))
            return 0;
        if (!is_in(lane, member, at)) return (uint32_t)steps;
    }
    return 0;
}

/* One that only wants its slot back is not, and can wait. */
static bool is_going_somewhere(const pf_member *member) { return member->phase == PF_TRAVELLING; }

/* Keeps the steps that lead out of the pusher's lane, or at least off the cells that it wants. */
static void consider_lane(const pf_member *member, pf_choices *choices) {
    pf_push push = choices->lane;
    lane lane;
    find_lane(&lane, member, push.by);
    lane.cells[lane.count++] = push.to;
    pf_rect taken = pf_cells_under(push.by, push.to);
    bool is_in_way = pf_rects_meet(pf_cells_under(member, pf_place(member)), taken);
    unsigned kept = 0;
    for (unsigned i = 0; i < choices->count; i++) {
        pf_choice choice = choices->rest[i];
        bool clears = !pf_rects_meet(pf_cells_under(member, choice.at), taken);
        bool walks_on = pf_merit_of(choice) == PF_FORWARD && is_going_somewhere(member);
        uint32_t steps =
            clears || is_in_way ? steps_out_of(&lane, member, pf_direction_of(choice)) : 0;
        if (walks_on && clears)
            set_merit(&choice, PF_OUT_OF_THE_LANE, excess_of(choice));
        else if (steps)
            set_merit(&choice, clears ? PF_FORWARD : PF_OVERTAKING, steps);
        else if (clears)
            set_merit(&choice, PF_BACKWARD, 0);
        else if (walks_on && is_in_way) /* or it would never get to a decision of its own */
            set_merit(&choice, PF_CRAWLING, excess_of(choice));
        else
            continue;
        choices->rest[kept++] = choice;
    }
    choices->count = kept;
}

/* A sharp corner holds up the pusher, and soon the members of a throng are all in mid-stride, where
 * nobody can be pushed. So such a step into a taken cell comes last. */
static void consider_corners(const pf_member *member, pf_choices *choices) {
    const pf_cost last = (pf_cost)1 << 54;
    pf_lattice lattice = pf_terrain_of(member)->shape.lattice;
    for (pf_choice *choice = choices->rest; choice < choices->rest + choices->count; choice++)
        if (pf_rival(member, choice->at, PF_OWNER) &&
            pf_is_sharp(lattice, pf_place(choices->push.by), pf_place(member), choice->at))
            set_merit(choice, PF_BACKWARD, last + pf_min_cost(excess_of(*choice), last - 1));
}

/* ---- Listing */

/* For a step whose onward cost is unknown: can the member take it back? */
static bool is_safe(const pf_member *member, pf_step step) {
    const pf_terrain *terrain = pf_terrain_of(member);
    bool by_link = step.direction == PF_BY_LINK;
    return (!by_link && !(terrain->flags[step.cell] & PF_NEAR_BARRIER)) ||
           pf_cost_between(pf_graph_of(terrain), step.at, pf_place(member), by_link) != PF_NO_COST;
}

static void add(pf_choices *choices, pf_choice choice) {
    if (choices->count < PF_MOST_CHOICES - 2) {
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

/* For the commonest case: the member has a local field, and only plain moves from where it is. */
static void add_plain_moves(const pf_member *member, pf_graph graph, pf_choices *choices) {
    const pf_local_field *local = &member->guidance.local;
    pf_point at = pf_place(member);
    const pf_cost *stored = &local->costs.items[pf_local_index(local, at)];
    pf_cost here = pf_local_read(*stored);
    pf_choice *choice = choices->rest;
    for (unsigned moves = graph.terrain->moves[pf_cell_at(&graph.terrain->shape, at)]; moves;
         moves &= moves - 1) {
        unsigned d = pf_lowest_bit(moves);
        *choice++ = rate(pf_step_in(graph, at, d, false), here,
                         pf_local_read(stored[PF_DY[d] * local->pitch + PF_DX[d]]));
    }
    choices->count = (unsigned)(choice - choices->rest);
}

static void add_steps(const pf_member *member, pf_graph graph, bool guided, pf_choices *choices) {
    pf_cost here = guided ? pf_cost_from(member, pf_place(member)) : 0;
    pf_step step;
    for (pf_steps steps = pf_steps_from(graph, pf_place(member)); pf_next_step(&steps, &step);) {
        pf_cost onward = guided ? pf_cost_from(member, step.at) : PF_NO_COST;
        if (onward != PF_NO_COST || is_safe(member, step)) add(choices, rate(step, here, onward));
    }
}

static void add_steps_avoiding(const pf_member *member, pf_choices *choices) {
    const pf_plan *plan = pf_plan_of(member);
    pf_exclusions avoided = {.avoid = pf_target_exclusions(&plan->target).avoid};
    pf_context context;
    if (!pf_succeeds(member->crowd, pf_context_open(&context, plan->grid, avoided))) return;
    add_steps(member, context.graph, choices->is_guided, choices);
    pf_context_close(&context);
}

static void add_way_out(const pf_member *member, pf_choices *choices) {
    pf_point at = pf_place(member), next;
    for (unsigned i = 0; i < choices->count; i++) set_merit(&choices->rest[i], PF_FORWARD, 1);
    if (pf_plan_escape(pf_plan_of(member), at, &next))
        add(choices, make_choice(next, PF_FORWARD, 0, pf_direction(next.x - at.x, next.y - at.y)));
}

static pf_choice staying(const pf_member *member) {
    return make_choice(pf_place(member), PF_STAYING, 0, PF_NO_DIRECTION);
}

static void list(pf_member *member, pf_choices *choices) {
    pf_plan *plan = pf_plan_of(member);
    const pf_terrain *terrain = &plan->grid->terrain;
    bool avoids = pf_target_exclusions(&plan->target).avoid.count;
    choices->is_guided = choices->is_guided && pf_cost_neighbours(member);
    choices->is_listed = true;
    choices->count = 0;
    if (pf_follows_field(member)) {
        add_steps(member, pf_field_graph(member->guiding_field), choices->is_guided, choices);
    } else if (!avoids && choices->is_guided && !terrain->barriers && !pf_has_links(terrain) &&
               !member->guidance.link.by_link &&
               pf_local_has(&member->guidance.local, pf_place(member))) {
        add_plain_moves(member, pf_graph_of(terrain), choices);
    } else if (!avoids) {
        add_steps(member, pf_graph_of(terrain), choices->is_guided, choices);
    } else {
        add_steps_avoiding(member, choices);
    }
    if (choices->is_guided && seeks_room(member)) consider_room(member, choices);
    if (member->phase == PF_ESCAPING) add_way_out(member, choices);
    if (choices->is_guided &&
        ((pf_follows_field(member) && pf_may_overtake(member)) || member->ticket))
        consider_overtaking(member, choices);
    if (choices->lane.by)
        consider_lane(member, choices);
    else if (choices->push.by && choices->is_guided && !pf_is_four_way(pf_terrain_of(member)) &&
             !pf_is_deadlocked(member))
        consider_corners(member, choices);
    if (member->anchored) choices->count = 0; /* it has just come to rest where it stands */
    choices->rest[choices->count++] = staying(member);
}

/* ---- Picking */

typedef struct {
    unsigned straight_on; /* the direction of its own way, or else of its last step */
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
        const pf_member *owner = pf_claims_on(&member->crowd->reservations, next)->by[PF_OWNER];
        found->members[found->count] = owner;
        found->count += owner && owner != member;
    }
    for (unsigned i = 0; i < found->count; i++)
        found->costs[i] = pf_cost_from(found->members[i], pf_place(member));
}

/* Among equals it takes the cell that is least in its neighbours' way, then a free one, and then
 * goes straight on. */
static uint32_t tie_break(const pf_member *member, const neighbours *around, pf_choice choice) {
    const pf_member *owner = pf_claims_at(member->crowd, choice.at)->by[PF_OWNER];
    uint32_t hindered = 0, taken = owner && owner != member;
    for (unsigned i = 0; i < around->count; i++)
        hindered += (around->members[i] != owner) &
                    (pf_cost_from(around->members[i], choice.at) < around->costs[i]);
    bool at_random = member->patience.stalled >= RESTLESS || pf_merit_of(choice) == PF_BACKWARD;
    return hindered << 9 | taken << 8 |
           (at_random ? pf_random_byte(member->crowd)
                      : pf_direction_of(choice) != around->straight_on);
}

/* `tied` has a bit for each of the best. */
static unsigned break_tie(const pf_member *member, const pf_choices *choices, unsigned tied) {
    neighbours around;
    around.count = 0;
    pf_path_point next;
    pf_point from = member->agent->stride.from, to = pf_place(member);
    if (choices->is_guided && pf_own_step(member, &next)) from = to, to = next.at;
    around.straight_on = pf_direction(to.x - from.x, to.y - from.y);
    /* For a traveller that is getting on, a look at its neighbours saves less than it costs, unless
     * they may be large. */
    bool gets_on =
        pf_follows_field(member) || (member->phase == PF_TRAVELLING && !member->crowd->has_large &&
                                     member->patience.stalled < RESTLESS);
    if (!gets_on || pf_merit_of(choices->rest[pf_lowest_bit(tied)]) != PF_FORWARD)
        find_neighbours(member, &around);
    uint32_t best = UINT32_MAX;
    for (; tied; tied &= tied - 1) {
        unsigned i = pf_lowest_bit(tied);
        uint32_t score = tie_break(member, &around, choices->rest[i]) << 4 | i;
        best = score < best ? score : best;
    }
    return best & 15;
}

/* Few members get past their second choice, so the rest are never put in order. */
static bool pick(const pf_member *member, pf_choices *choices) {
    if (choices->count == 0) return false;
    uint64_t least = UINT64_MAX;
    unsigned tied = 0;
    for (unsigned i = 0; i < choices->count; i++) {
        uint64_t key = choices->rest[i].key >> 4;
        tied = (tied & -(unsigned)(key >= least)) | (unsigned)(key <= least) << i;
        least = pf_min_cost(least, key);
    }
    unsigned best = tied & (tied - 1) ? break_tie(member, choices, tied) : pf_lowest_bit(tied);
    choices->current = choices->rest[best];
    choices->rest[best] = choices->rest[--choices->count];
    return true;
}

bool pf_is_plain_step(const pf_member *member, pf_point at) {
    const pf_member *owner = pf_rival(member, at, PF_OWNER);
    pf_path_point next;
    if (pf_may_overtake(member) && pf_is_catching_up(member)) return false;
    if (!owner) return !seeks_room(member) || others_around(member, at) < 2;
    if (member->slot.taken) return owner->slot.remoteness && !pf_is_settled(owner);
    return owner->phase == PF_TRAVELLING && owner->due == member->crowd->now && !owner->anchored &&
           owner->agent->state == PF_STATE_MOVING && pf_own_step(owner, &next) &&
           !pf_rects_meet(pf_cells_under(owner, next.at), pf_cells_under(member, pf_place(member)));
}

void pf_first_choice(pf_member *member, pf_choices *choices) {
    pf_path_point next;
    pf_point at = pf_place(member);
    choices->is_listed = false;
    bool is_free_to_choose = !choices->lane.by || is_going_somewhere(member);
    if (choices->is_guided && is_free_to_choose && pf_own_step(member, &next) &&
        pf_is_plain_step(member, next.at) &&
        !(choices->lane.by && pf_rects_meet(pf_cells_under(member, next.at),
                                            pf_cells_under(choices->lane.by, choices->lane.to)))) {
        unsigned direction =
            next.by_link ? PF_BY_LINK : pf_direction(next.at.x - at.x, next.at.y - at.y);
        choices->current = make_choice(next.at, PF_FORWARD, 0, direction);
        return;
    }
    list(member, choices);
    pick(member, choices);
}

static void list_the_rest(pf_member *member, pf_choices *choices) {
    if (choices->is_listed) return;
    list(member, choices);
    for (unsigned i = 0; i < choices->count; i++)
        if (pf_same_point(choices->rest[i].at, choices->current.at))
            choices->rest[i] = choices->rest[--choices->count];
}

bool pf_next_choice(pf_member *member, pf_choices *choices) {
    list_the_rest(member, choices);
    return pick(member, choices);
}

void pf_choose_to_stay(const pf_member *member, pf_choices *choices) {
    choices->current = staying(member);
    choices->is_listed = true;
    choices->count = 0;
}

void pf_reverse_choices(pf_member *member, pf_choices *choices) {
    list_the_rest(member, choices);
    choices->rest[choices->count++] = choices->current;
    for (pf_choice *choice = choices->rest; choice < choices->rest + choices->count; choice++) {
        pf_merit merit = pf_merit_of(*choice);
        if (merit != PF_STAYING)
            set_merit(choice, merit < PF_STAYING ? PF_BACKWARD : PF_FORWARD, 0);
    }
    pick(member, choices);
}
