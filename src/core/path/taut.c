/* Each bend in turn is let go, and the string between its neighbours catches on whatever lies
 * across the straight line. What lies wholly aside of that line is jumped over, so the result is
 * often shorter than the funnel algorithm's, which keeps to the path's side of every obstacle. */
#include "core/path/taut.h"

typedef struct {
    pf_free_space space;
    pf_memory *memory;
    pf_bends *slack; /* the bends still to come, last to first */
    bool out_of_memory;
} puller;

enum { LEFT = -1, NEARER_SIDE, RIGHT };

/* Finds the first bend on the way to `to` that passes obstacles on `side`, or `to` itself. */
static bool find_bend(const pf_free_space *space, pf_vector from, pf_vector to, int side,
                      pf_outline_limit *limit, pf_bend *bend) {
    *bend = pf_bend_at(to);
    for (pf_nook met, corner; !pf_is_free_line(space, from, bend->at, &met);) {
        pf_vector aim = bend->at;
        double least = INFINITY;
        for (int hand = LEFT; hand <= RIGHT; hand += RIGHT - LEFT) {
            if (hand == -side || !pf_find_silhouette(space, from, aim, met, hand, limit, &corner))
                continue;
            pf_vector at = pf_nook_position(space, corner);
            double detour = side ? 0 : pf_distance(from, at) + pf_distance(at, aim);
            if (detour < least) least = detour, *bend = (pf_bend){at, 0, (uint8_t)corner.direction};
        }
        if (least == INFINITY) return false;
    }
    return true;
}

static void reverse_from(pf_bends *bends, size_t first) {
    for (size_t end = bends->count; first + 1 < end; first++, end--) {
        pf_bend kept = bends->items[first];
        bends->items[first] = bends->items[end - 1];
        bends->items[end - 1] = kept;
    }
}

/* Gift wrapping. If the way round on that side costs less than `budget`, its bends come next. A
 * straight line may cost as much, but new bends must save something, or pulling might not end. */
static bool wrap(puller *p, pf_vector from, pf_vector to, int side, double budget) {
    size_t base = p->slack->count;
    double length = budget / p->space.graph.terrain->cost_stats.cheapest;
    double rounding = budget * 0x1p-40 + PF_SLOP;
    pf_outline_limit limit = {length + 1, (int32_t)pf_lesser(64 + length * (16 + length), 1 << 24)};
    for (pf_bend bend; find_bend(&p->space, from, to, side, &limit, &bend); from = bend.at) {
        budget -= pf_ground_under(&p->space, from, bend.at).cost;
        bool arrives = pf_same_vector(bend.at, to);
        if (budget < (arrives && p->slack->count == base ? -rounding : rounding)) break;
        if (arrives) {
            reverse_from(p->slack, base);
            return true;
        }
        p->out_of_memory |= !PF_PUSH(p->memory, *p->slack, bend);
        if (p->out_of_memory) break;
    }
    p->slack->count = base;
    return false;
}

/* With no play, a node's anchor is all four of its nooks, and the turn says which one is meant. */
static void name_corner(const pf_free_space *space, pf_vector before, pf_bend *bend,
                        pf_vector after) {
    pf_point node = pf_node_at(space, bend->at);
    if (!pf_same_vector(pf_anchor(space, node), bend->at)) return;
    unsigned moves = pf_moves(space->graph, pf_cell_at(&space->graph.terrain->shape, node));
    for (unsigned closed = ~moves & PF_DIAGONALS; closed; closed &= closed - 1) {
        pf_bend named = {bend->at, 0, (uint8_t)pf_lowest_bit(closed)};
        if (pf_is_held(before, named, after)) *bend = named;
    }
}

/* Looks for a cheaper way than by `bend`. If dear ground makes that too dear, the string catches on
 * all ground that is dearer than it lies on now. */
static bool let_go(puller *p, pf_vector before, pf_bend *bend, pf_vector after) {
    if (p->space.play == 0) name_corner(&p->space, before, bend, after);
    if (pf_is_held(before, *bend, after)) return false;
    int side = pf_turn_at(before, bend->at, after) > 0 ? LEFT : RIGHT;
    pf_ground in = pf_ground_under(&p->space, before, bend->at);
    pf_ground out = pf_ground_under(&p->space, bend->at, after);
    p->space.dearest = PF_WALL;
    if (wrap(p, before, after, side, in.cost + out.cost)) return true;
    if (p->space.is_even) return false;
    p->space.dearest = pf_dearer(in.dearest, out.dearest);
    return wrap(p, before, after, side, in.cost + out.cost);
}

bool pf_pull_taut(const pf_free_space *space, pf_memory *memory, pf_bends *bends, pf_bends *slack) {
    if (!PF_RESERVE(memory, *slack, bends->count)) return false;
    for (slack->count = 0; bends->count;)
        slack->items[slack->count++] = bends->items[--bends->count];
    puller p = {*space, memory, slack, false};
    while (slack->count && !p.out_of_memory) {
        pf_bend next = slack->items[slack->count - 1];
        pf_bend *last = bends->count < 2 ? NULL : &bends->items[bends->count - 1];
        if (last && !last->link_price && !next.link_price &&
            let_go(&p, last[-1].at, last, next.at)) {
            bends->count--;
        } else if (!p.out_of_memory) {
            p.out_of_memory = !PF_PUSH(memory, *bends, next);
            slack->count--;
        }
    }
    return !p.out_of_memory;
}

bool pf_try_nearer_sides(const pf_free_space *space, pf_memory *memory, pf_bends *bends,
                         pf_bends *slack) {
    if (bends->count <= 2) return true;
    double cost = 0;
    for (const pf_bend *bend = bends->items + 1; bend < bends->items + bends->count; bend++) {
        if (bend->link_price) return true;
        cost += pf_ground_under(space, bend[-1].at, bend->at).cost;
    }
    pf_bend last = bends->items[bends->count - 1];
    puller p = {*space, memory, slack, false};
    slack->count = 0;
    if (!wrap(&p, bends->items[0].at, last.at, NEARER_SIDE, cost)) return !p.out_of_memory;
    if (!PF_RESERVE(memory, *bends, slack->count + 2)) return false;
    for (bends->count = 1; slack->count;) pf_add_bend(bends, slack->items[--slack->count]);
    pf_add_bend(bends, last);
    return pf_pull_taut(space, memory, bends, slack);
}
