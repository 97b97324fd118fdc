#include "core/query/direction.h"

#include "core/graph/solids.h"
#include "core/path/rounding.h"
#include "core/path/taut.h"
#include "core/path/tie.h"
#include "core/query/lookahead.h"
#include "core/query/planning_field.h"
#include "core/query/trip.h"

/* A lookahead is tested for being uniform once it has been used this often. */
enum { USES_BEFORE_TEST = 2 };
enum { DEEPEST_FACE = 6 };

static pf_price price_at(const pf_free_space *space, pf_point node) {
    return space->graph.terrain->prices[pf_cell_at(&space->graph.terrain->shape, node)];
}

static double pulley_radius(const pf_free_space *space) {
    return pf_is_point(space) ? 0 : space->radius;
}

/* The positions nearest to a node, less those beside a wall, and the columns beside a corner. */
PF_INLINE pf_box box_round_node(const pf_free_space *space, pf_point node, unsigned moves) {
    unsigned corners = pf_turn_all(moves, 1) & pf_turn_all(moves, 7) & ~moves & PF_DIAGONALS;
    moves &= ~((pf_turn_all(corners, 1) | pf_turn_all(corners, 7)) & (1U << PF_E | 1U << PF_W));
    const double reach[2] = {space->play, 0.5 - 0x1p-20};
    pf_vector anchor = pf_anchor(space, node);
    return (pf_box){{anchor.x - reach[moves >> PF_W & 1], anchor.y - reach[moves >> PF_N & 1]},
                    {anchor.x + reach[moves >> PF_E & 1], anchor.y + reach[moves >> PF_S & 1]}};
}

static pf_vector corner_of(pf_box box, unsigned index) {
    return (pf_vector){index & 1 ? box.high.x : box.low.x, index & 2 ? box.high.y : box.low.y};
}

/* The first pulley that the string touches. A body that aimed at its bend, and not along the
 * tangent, would overshoot it, and in a door of its own width never line up. */
static pf_pulley first_pulley(const pf_free_space *space, const pf_bend *bends, size_t count) {
    pf_vector at = bends[0].at;
    double radius = pulley_radius(space);
    pf_pulley pulley = pf_pulley_at(bends, count, 1, radius);
    for (size_t i = 2; i < count; i++) {
        pf_pulley next = pf_pulley_at(bends, count, i, radius);
        double square = pf_square(pf_minus(pulley.centre, at));
        /* A circle can overlap the pulley at the end of a one-way cut. */
        if (pulley.radius == 0
                ? square >= PF_SKIN * PF_SKIN
                : square < radius * (radius - PF_SKIN) || pf_touches(at, pulley, next))
            break;
        pulley = next;
    }
    return pulley;
}

PF_INLINE pf_pulley uniform_lead(const pf_free_space *space, const pf_lookahead *lookahead,
                                 pf_vector at) {
    pf_bend first = pf_unpack_bend(space, lookahead->bends[0]);
    bool on_right = first.corner != PF_NO_DIRECTION &&
                    pf_cross(pf_minus(first.at, at), pf_heading(first.corner)) > 0;
    return pf_pulley_on(first, pulley_radius(space), on_right);
}

static bool is_same_pulley(pf_pulley a, pf_pulley b) {
    return pf_same_vector(a.centre, b.centre) && pf_same_vector(a.bend, b.bend) &&
           a.radius == b.radius;
}

/* Do the lines from the whole box to the goal cross a face inside one unbroken run of walls? */
static bool is_behind_face(const pf_terrain *terrain, pf_box box, pf_vector goal, pf_vector face,
                           pf_vector normal) {
    pf_rect behind = PF_EMPTY_RECT;
    for (unsigned i = 0; i < 4; i++) {
        pf_vector from = corner_of(box, i), way = pf_minus(goal, from);
        double height = pf_dot(pf_minus(from, face), normal), descent = -pf_dot(way, normal);
        if (height <= 0 || height >= descent) return false;
        pf_vector inside = pf_along(pf_along(from, way, height / descent), normal, -0.5);
        behind = pf_rect_union(behind, pf_cells_in_box(pf_box_round(inside, 0x1p-10)));
    }
    PF_EACH_POINT(cell, behind) {
        if (pf_single_price(terrain, cell) != PF_WALL) return false;
    }
    return true;
}

/* The shadow of one wall is convex, so it holds a box if it holds the corners. */
static bool is_behind_wall(pf_box box, pf_vector goal, pf_point wall, double radius) {
    pf_hit hit;
    for (unsigned i = 0; i < 4; i++)
        if (!pf_cast_at_cells(pf_one_point(&wall), corner_of(box, i), goal, radius * 0.99, &hit))
            return false;
    return true;
}

/* Can no circle in the box go straight to the goal? A wall's own face may be ragged, so some rows
 * deeper in are tried too. */
static bool is_hidden(const pf_free_space *space, pf_box box, pf_vector goal) {
    const pf_terrain *terrain = space->graph.terrain;
    pf_hit hit;
    if (!pf_cast(terrain, pf_times(pf_plus(box.low, box.high), 0.5), goal, 0, &hit)) return false;
    if (!pf_is_point(space) && is_behind_wall(box, goal, hit.cell, space->radius)) return true;
    for (int depth = 0; depth < DEEPEST_FACE; depth++) {
        pf_vector face = pf_along(pf_vector_of(hit.cell), hit.normal, 0.5 - depth);
        if (is_behind_face(terrain, box, goal, face, hit.normal)) return true;
    }
    return false;
}

/* Does every position round a node head for the lookahead's first bend? The four corners of its
 * box speak for all, since no wall fits between their lines. A cut might, so barriers rule it out.
 */
static bool is_uniform(const pf_free_space *space, const pf_lookahead *lookahead, pf_point node,
                       pf_box box) {
    pf_bend bends[PF_LOOKAHEAD_BENDS + 1];
    size_t count = 1;
    for (; count <= lookahead->count; count++)
        bends[count] = pf_unpack_bend(space, lookahead->bends[count - 1]);
    if (lookahead->goal.x && !lookahead->is_goal_hidden &&
        !pf_same_vector(pf_unpack_bend(space, lookahead->goal).at, bends[1].at))
        return false;
    for (unsigned i = 0; i < 4; i++) {
        pf_vector from = corner_of(box, i);
        bends[0] = pf_bend_at(from);
        pf_nook met;
        if ((count > 2 && !pf_is_held(from, bends[1], bends[2].at)) || !pf_is_free(space, from) ||
            !pf_is_free_line(space, from, bends[1].at, &met) ||
            !is_same_pulley(first_pulley(space, bends, count),
                            uniform_lead(space, lookahead, from)))
            return false;
        pf_ground ground = pf_ground_under(space, from, bends[1].at);
        if (ground.dearest != price_at(space, node) || ground.cheapest != ground.dearest)
            return false;
    }
    return true;
}

/* Notes what holds for all positions round a node. That saves time, and changes no answer. */
static void generalise(const pf_free_space *space, pf_lookahead *lookahead, pf_point node) {
    if (!lookahead->count || space->graph.terrain->barriers) return;
    pf_box box = box_round_node(space, node, pf_moves(space->graph, lookahead->cell));
    lookahead->is_goal_hidden =
        lookahead->goal.x && is_hidden(space, box, pf_unpack_bend(space, lookahead->goal).at);
    lookahead->is_uniform = is_uniform(space, lookahead, node, box);
}

/* Is the straight way to the goal clear, and as cheap as the field's? */
static bool is_in_plain_view(pf_field *field, const pf_free_space *space, pf_point node,
                             pf_vector at, pf_vector goal) {
    const pf_terrain *terrain = space->graph.terrain;
    if (!pf_is_clear_way(space, pf_field_exclusions(field).avoid, at, goal)) return false;
    if (space->is_even && !pf_has_links(terrain)) return true;
    double beyond_field = pf_greater(pf_field_query(field)->within, 0) + space->offset * 1.5 +
                          pf_distance(at, pf_anchor(space, node));
    double by_field = pf_cost_value(pf_field_way_cost(field, node), terrain->one) * PF_PRICE_ONE;
    pf_ground ground = pf_ground_under(space, at, goal);
    return ground.dearest <= price_at(space, node) &&
           ground.cost <= by_field + beyond_field * ground.dearest + PF_SKIN;
}

/* A square larger than a cell covers a goal before the circle's centre is on it. */
static pf_vector last_stretch(pf_field *field, const pf_free_space *space, pf_packed_bend packed,
                              pf_vector at) {
    const pf_query *query = pf_field_query(field);
    pf_vector goal = pf_unpack_bend(space, packed).at;
    pf_point cell = pf_cell_holding(goal);
    bool goes_on =
        packed.x && space->offset > 0 &&
        !pf_is_within(PF_SQUARE, query->metric, pf_cell_holding(at), cell, query->within) &&
        pf_move_out(space->graph.terrain, &goal, space->radius) && pf_distance(at, goal) > 0.25 &&
        pf_is_clear_way(space, pf_field_exclusions(field).avoid, at, goal);
    return goes_on ? goal : at;
}

static bool is_anchor(const pf_free_space *space, pf_point node, pf_bend bend) {
    return bend.corner == PF_NO_DIRECTION && pf_same_vector(bend.at, pf_anchor(space, node));
}

/* Pulls the lookahead taut again, from the position itself. On uneven ground the way by the node's
 * own anchor can be a little cheaper, but a body that made for the centre of each cell that it
 * entered would zigzag. So then it heads on for the next bend, whatever that costs. */
static bool pull_lookahead(pf_world *world, pf_free_space space, const pf_lookahead *lookahead,
                           pf_point node, pf_bend tied) {
    pf_bends *bends = &world->scratch.bends[0], *slack = &world->scratch.bends[1];
    if (!PF_RESERVE(&world->memory, *bends, (size_t)PF_LOOKAHEAD_BENDS + 2)) return false;
    bends->count = 0;
    pf_add_bend(bends, tied);
    pf_add_bend(bends, pf_bend_at(pf_anchor(&space, node)));
    for (unsigned i = 0; i < lookahead->count; i++)
        pf_add_bend(bends, pf_unpack_bend(&space, lookahead->bends[i]));
    if (!pf_pull_taut(&space, &world->memory, bends, slack)) return false;
    if (space.is_even || !is_anchor(&space, node, bends->items[1]) || bends->count < 3) return true;

    pf_bend beyond = bends->items[bends->count > 3 ? 3 : 2];
    space.is_even = true;
    bends->count = 3;
    if (!pf_pull_taut(&space, &world->memory, bends, slack) ||
        !PF_RESERVE(&world->memory, *bends, bends->count + 1))
        return false;
    pf_add_bend(bends, beyond);
    return true;
}

static pf_status follow_lookahead(pf_world *world, const pf_free_space *space,
                                  const pf_lookahead *lookahead, pf_point node, pf_vector at,
                                  pf_pulley *lead) {
    pf_bend tied = pf_nearest_tie(space, at, node, true);
    if (!pull_lookahead(world, *space, lookahead, node, tied)) return PF_NO_MEMORY;
    const pf_bends *bends = &world->scratch.bends[0];
    pf_bend ahead[PF_LOOKAHEAD_BENDS + 1] = {pf_bend_at(at)};
    size_t count = 1;
    bool needs_tie = !pf_same_vector(tied.at, at) &&
                     !pf_is_clear_way(space, (pf_points){0}, at, bends->items[1].at);
    /* Only a one-way cut can still hold it to the anchor, and sliding takes care of that. */
    for (size_t i = !needs_tie; i < bends->count && count <= PF_LOOKAHEAD_BENDS; i++)
        if (i + 1 == bends->count || !is_anchor(space, node, bends->items[i]))
            ahead[count++] = bends->items[i];
    *lead = first_pulley(space, ahead, count);
    return PF_OK;
}

/* A circle can lie across a one-way cut, and then passes the cut's ends on neither side. So near
 * one it does not cut corners. For a wide circle, near is within a move of the square round it. */
static bool is_near_ledge(const pf_free_space *space, pf_vector at) {
    const pf_terrain *terrain = space->graph.terrain;
    if (!terrain->one_way_barriers) return false;
    double near = space->offset > 0 ? space->offset + 1.5 : space->radius + 0.5;
    pf_rect cells =
        pf_rect_overlap(pf_cells_in_box(pf_box_round(at, near)), pf_bounds(&terrain->shape));
    PF_EACH_POINT(cell, cells) {
        for (unsigned sides = pf_solids_at(terrain, cell) & PF_STRAIGHTS; sides;
             sides &= sides - 1) {
            unsigned side = pf_lowest_bit(sides);
            if (pf_is_one_way(terrain, cell, side) &&
                pf_distance(at, pf_box_nearest(pf_solid_box(cell, side), at)) < near)
                return true;
        }
    }
    return false;
}

/* Half a move ahead of a position, on the line of the field's next move. */
static pf_vector along_move(const pf_free_space *space, pf_point node, pf_point next,
                            pf_vector at) {
    pf_vector from = pf_anchor(space, node), to = pf_anchor(space, next);
    return pf_lerp(from, to, pf_share_nearest(from, to, at) + 0.5);
}

PF_NOINLINE pf_status find_lead(pf_field *field, const pf_free_space *space, pf_vector at,
                                pf_pulley *lead) {
    const pf_terrain *terrain = space->graph.terrain;
    pf_point node = pf_node_at(space, at);
    bool has_node = !pf_is_wall(terrain, pf_cell_at(&terrain->shape, node)) ||
                    pf_planning_cell(terrain, at, space->radius, &node);
    if (!has_node || pf_field_cost(field, node) == PF_NO_COST) return PF_UNREACHABLE;
    pf_step step;
    if (!pf_is_open(space->graph, pf_cell_at(&terrain->shape, node))) {
        bool leaves = pf_field_next(field, node, &step); /* an avoided cell, or a threat's */
        *lead = pf_peg(leaves ? pf_anchor(space, step.at) : at);
        return PF_OK;
    }
    pf_lookahead *lookahead = pf_lookahead_of(field, space, node);
    if (!lookahead) return PF_NO_MEMORY;
    if (lookahead->uses <= USES_BEFORE_TEST && ++lookahead->uses > USES_BEFORE_TEST)
        generalise(space, lookahead, node);

    pf_vector goal = pf_unpack_bend(space, lookahead->goal).at;
    bool is_hidden_here =
        lookahead->is_goal_hidden &&
        pf_box_has(box_round_node(space, node, pf_moves(space->graph, lookahead->cell)), at);
    /* Past a one-way cut, a wide circle can see a way that the square it plans as cannot take. */
    bool may_go_straight =
        lookahead->goal.x && !is_hidden_here && !(space->offset > 0 && terrain->one_way_barriers);
    if (!lookahead->count)
        *lead = pf_peg(pf_field_next(field, node, &step)
                           ? pf_anchor(space, step.at)
                           : last_stretch(field, space, lookahead->goal, at));
    else if (may_go_straight && is_in_plain_view(field, space, node, at, goal))
        *lead = pf_peg(goal);
    else if (is_near_ledge(space, at) && pf_field_next(field, node, &step))
        *lead = pf_peg(along_move(space, node, step.at, at));
    else
        return follow_lookahead(pf_field_grid(field)->world, space, lookahead, node, at, lead);
    return PF_OK;
}

pf_status pf_field_lead(pf_field *field, pf_vector *at, double radius, pf_pulley *lead) {
    field = pf_planning_field(field, radius);
    if (!field) return PF_NO_MEMORY;
    const pf_terrain *terrain = &pf_field_grid(field)->terrain;
    if (!pf_is_position_inside(&terrain->shape, *at)) return PF_UNREACHABLE;
    pf_free_space space = pf_free_space_of(pf_field_graph(field), radius);
    space.may_straddle = false; /* a body that slides just loses that part of its move */
    pf_point node = pf_rect_nearest(pf_bounds(&terrain->shape), pf_node_at(&space, *at));
    pf_cell cell = pf_cell_at(&terrain->shape, node);
    const pf_lookahead *known = pf_known_lookahead(field, &space, cell);
    if (!known || !known->is_uniform ||
        !pf_box_has(box_round_node(&space, node, pf_moves(space.graph, cell)), *at))
        return pf_move_out(terrain, at, space.radius) ? find_lead(field, &space, *at, lead)
                                                      : PF_UNREACHABLE;
    *lead = uniform_lead(&space, known, *at);
    return PF_OK;
}
