#include "core/swarm/corridor.h"

#include <limits.h>

#include "core/swarm/course.h"
#include "core/swarm/retreat.h"
#include "core/swarm/right_of_way.h"
#include "core/swarm/way_ahead.h"

enum { MOST_NODES = 1024 };

/* A retreat ranks just behind the mover that it is for, which can therefore change it. */
static const double RANK_STEP = 1e-10;

typedef struct {
    pf_point at;
    uint16_t parent, depth;
} search_node;

/* A breadth-first search from a mover, by straight steps. */
typedef struct {
    const pf_mover *larger; /* of the two: the search is on its planning grid */
    const pf_mover *asker;  /* that wants to pass */
    pf_priority priority;   /* the asker's */
    const pf_mover *first;  /* that it starts from */
    const pf_mover *behind; /* the other of the two, which it may not lead over */
    bool is_outranked;      /* it has met a mover of higher priority than the asker's */
    search_node nodes[MOST_NODES];
    size_t count;
} search;

static const pf_mover *larger_of(const pf_mover *a, const pf_mover *b) {
    return a->options.radius >= b->options.radius ? a : b;
}

static double size_of(const pf_mover *mover) { return 2 * mover->lines.offset + 1; }

static double chebyshev(pf_vector a, pf_vector b) {
    return pf_greater(fabs(a.x - b.x), fabs(a.y - b.y));
}

static unsigned moves_at(const pf_mover *mover, pf_point node) {
    const pf_terrain *terrain = &mover->plan.grid->terrain;
    return terrain->moves[pf_cell_at(&terrain->shape, node)];
}

bool pf_is_narrow_at(const pf_mover *mover, pf_vector at) {
    pf_point node = pf_cell_holding(pf_minus(at, pf_node_anchor(mover, (pf_point){0, 0})));
    unsigned moves = moves_at(mover, pf_rect_nearest(pf_bounds(&mover->grid->terrain.shape), node));
    return moves && !(moves & PF_DIAGONALS);
}

int pf_count_in_corridor(const pf_mover *a, const pf_mover *b) {
    const pf_mover *larger = larger_of(a, b);
    if (2 * (a->options.radius + b->options.radius) <= size_of(larger) ||
        pf_grid_update(larger->plan.grid) != PF_OK)
        return 0;
    return pf_is_narrow_at(larger, a->body->at) + pf_is_narrow_at(larger, b->body->at);
}

/* ---- Searching */

static pf_vector anchor_of(const search *s, size_t index) {
    return pf_node_anchor(s->larger, s->nodes[index].at);
}

/* Leaves the indexes of the bodies on a node in the hash's `found`, and returns their number. */
static size_t find_occupants(const search *s, pf_vector anchor) {
    pf_swarm *swarm = s->asker->swarm;
    double half = size_of(s->larger) / 2;
    size_t count = 0, found = pf_hash_find(&swarm->hash, anchor, 1.5 * half);
    for (size_t i = 0; i < found; i++)
        if (chebyshev(swarm->bodies.items[swarm->hash.found[i]].at, anchor) <= half)
            swarm->hash.found[count++] = swarm->hash.found[i];
    return count;
}

static pf_mover *occupant(const search *s, size_t index) {
    const pf_swarm *swarm = s->asker->swarm;
    return swarm->bodies.items[swarm->hash.found[index]].mover;
}

static bool is_vacant(const search *s, size_t index) {
    size_t count = find_occupants(s, anchor_of(s, index));
    return count == 0 || (count == 1 && occupant(s, 0) == s->first);
}

static bool is_barred(search *s, pf_point node) {
    for (size_t i = find_occupants(s, pf_node_anchor(s->larger, node)); i-- > 0;) {
        const pf_mover *other = occupant(s, i);
        if (other == s->first) continue;
        if (other == s->behind || other == pf_quarry_of(s->asker) ||
            pf_stands_firm(other, s->asker))
            return true;
        if (!pf_outranks(s->priority, pf_own_priority(other))) return s->is_outranked = true;
    }
    return false;
}

/* A step leads back by one level at most. */
static bool is_seen(const search *s, pf_point node, unsigned depth) {
    for (size_t i = s->count; i-- > 0 && s->nodes[i].depth + 1U >= depth;)
        if (pf_same_point(s->nodes[i].at, node)) return true;
    return false;
}

static void begin_search(search *s, const pf_mover *first, const pf_mover *behind) {
    s->first = first;
    s->behind = behind;
    s->nodes[0] = (search_node){pf_planning_node(s->larger, first->body->at), 0, 0};
    s->count = 1;
}

/* The two can be on one node, which then does not bar the way. So this asks whether the first would
 * have to go through the other. Unless it can walk straight away, it has to get into the lane that
 * leads out, and then along the far side of that. */
static bool is_first_step_barred(const search *s, unsigned direction) {
    const pf_body *first = s->first->body, *behind = s->behind->body;
    pf_vector way = pf_heading(direction), side = pf_right_of(way), anchor = anchor_of(s, 0);
    pf_vector next = pf_plus(anchor, way);
    if (pf_dot(pf_minus(next, first->at), pf_minus(behind->at, first->at)) <= 0 &&
        pf_can_go_straight(s->first, next))
        return false;
    double play = size_of(s->larger) / 2 - first->radius;
    double least = pf_least_distance(first->radius, behind->radius);
    double offside = pf_dot(side, pf_minus(first->at, anchor));
    pf_vector entry = pf_along(first->at, side, pf_clamp(offside, -play, play) - offside);
    if (pf_distance(entry, behind->at) < pf_lesser(least, pf_distance(first->at, behind->at)))
        return true;
    return pf_dot(way, pf_minus(behind->at, first->at)) > 0 &&
           fabs(pf_dot(side, pf_minus(behind->at, anchor))) + play < least;
}

static void expand(search *s, size_t index) {
    const search_node from = s->nodes[index];
    unsigned moves = moves_at(s->larger, from.at) & PF_STRAIGHTS;
    for (; moves && s->count < MOST_NODES; moves &= moves - 1) {
        unsigned direction = pf_lowest_bit(moves);
        pf_point to = pf_moved(from.at, direction, 1);
        bool turns_back = index == 0 && is_first_step_barred(s, direction);
        if (!turns_back && !is_seen(s, to, from.depth) && !is_barred(s, to))
            s->nodes[s->count++] = (search_node){to, (uint16_t)index, (uint16_t)(from.depth + 1)};
    }
}

/* Sends a mover along the last `stops` nodes of the way to the node `end`. */
static bool send(const search *s, pf_mover *mover, size_t end, size_t stops, double wait) {
    pf_priority priority = {s->priority.mass, s->priority.rank + RANK_STEP};
    pf_vector *out = pf_begin_retreat(mover, stops, priority, wait);
    for (size_t i = 0; out && i < stops; i++, end = s->nodes[end].parent)
        out[i] = anchor_of(s, end);
    return out;
}

/* ---- Pushing */

static bool is_on_way(const search *s, const pf_way_ahead *way, pf_vector at) {
    for (size_t i = 0; i < way->count; i++)
        if (chebyshev(way->points[i], at) < size_of(s->larger) - 0.5) return true;
    return false;
}

/* A blocker that has a target is not pushed over the asker's, or it would push the asker off that
 * again on its way back. */
static bool find_siding(search *s, const pf_way_ahead *way, size_t *siding) {
    bool stops_at_end = way->is_whole && s->first->order.kind != PF_TO_NOWHERE;
    pf_point end = pf_planning_node(s->larger, way->points[way->count - 1]);
    for (size_t i = 0; i < s->count; i++) {
        if (!is_on_way(s, way, anchor_of(s, i)) && is_vacant(s, i)) return *siding = i, true;
        if (i == 0 || !stops_at_end || !pf_same_point(s->nodes[i].at, end)) expand(s, i);
    }
    return false;
}

static bool push(const search *s, pf_mover *blocker, size_t siding) {
    double wait = pf_time_to_go(s->asker, size_of(s->larger));
    size_t stops = 1;
    for (size_t at = s->nodes[siding].parent; at; at = s->nodes[at].parent, stops++)
        for (size_t i = find_occupants(s, anchor_of(s, at)); i-- > 0;)
            if (!send(s, occupant(s, i), siding, stops, wait)) return false;
    return send(s, blocker, siding, stops, wait);
}

/* ---- Swapping */

typedef struct {
    size_t ends[2];
    unsigned depth; /* UINT_MAX if there is no fork */
} fork_found;

/* The nearest two vacant nodes that are equally far, and on different branches. */
static fork_found find_fork(search *s, const pf_mover *front, const pf_mover *rear) {
    begin_search(s, front, rear);
    for (size_t i = 0; i < s->count; i++) {
        for (size_t j = i; j-- > 0 && s->nodes[j].depth == s->nodes[i].depth;)
            if (chebyshev(anchor_of(s, i), anchor_of(s, j)) >= size_of(s->larger) &&
                is_vacant(s, i) && is_vacant(s, j))
                return (fork_found){{i, j}, s->nodes[i].depth};
        expand(s, i);
    }
    return (fork_found){.depth = UINT_MAX};
}

/* The front one waits until the rear one has left the fork, and then goes back first. */
static bool swap(search *s, pf_mover *a, pf_mover *b) {
    unsigned depth = find_fork(s, a, b).depth;
    bool is_b_in_front = find_fork(s, b, a).depth < depth;
    pf_mover *front = is_b_in_front ? b : a, *rear = is_b_in_front ? a : b;
    fork_found fork = find_fork(s, front, rear);
    if (fork.depth == UINT_MAX) return true;
    if (!send(s, front, fork.ends[0], fork.depth, 0) ||
        !send(s, rear, fork.ends[1], fork.depth + 1, pf_time_to_go(front, 2 * size_of(s->larger))))
        return false;
    pf_pair_retreats(front, rear);
    return true;
}

pf_status pf_clear_corridor(pf_mover *mover, pf_mover *blocker) {
    search s;
    s.larger = larger_of(mover, blocker);
    s.asker = mover;
    s.priority = pf_own_priority(mover);
    s.is_outranked = false;
    pf_way_ahead way;
    if (pf_grid_update(s.larger->plan.grid) != PF_OK || pf_list_way_ahead(mover, &way) != PF_OK)
        return PF_NO_MEMORY;
    begin_search(&s, blocker, mover);
    size_t siding;
    bool has_memory = true;
    if (find_siding(&s, &way, &siding))
        has_memory = push(&s, blocker, siding);
    else if (!pf_retreats(mover) && !s.is_outranked)
        has_memory = swap(&s, mover, blocker);
    return has_memory ? PF_OK : PF_NO_MEMORY;
}
