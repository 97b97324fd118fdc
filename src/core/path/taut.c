/* Each bend in turn is let go, and the string between its neighbours catches on whatever lies
 * across the straight line. What lies wholly aside of that line is jumped over, so the result is
 * often shorter than the funnel algorithm's, which keeps to the path's side of every obstacle. */
#include "core/path/taut.h"

typedef struct {
    pf_free_space space;
    pf_memory *memory;
    pf_bends *slack;
    bool out_of_memory;
} puller;

/* Is the bend held by its corner? It is if the corner lies inside the turn. */
static bool is_held(pf_vector before, pf_bend bend, pf_vector after, int turn) {
    if (bend.corner == PF_NO_DIRECTION) return false;
    pf_vector corner = pf_heading(bend.corner);
    return pf_cross(pf_minus(bend.at, before), corner) * turn > 0 &&
           pf_cross(pf_minus(after, bend.at), corner) * turn > 0;
}

/* Finds the first bend on the way to `to` that passes every obstacle on one side, or `to` itself.
 */
static bool find_bend(const pf_free_space *space, pf_vector from, pf_vector to, int side,
                      int32_t *steps, pf_bend *bend) {
    *bend = pf_bend_at(to);
    for (pf_nook met, corner; !pf_is_free_line(space, from, bend->at, &met);) {
        if (!pf_find_silhouette(space, from, bend->at, met, side, steps, &corner)) return false;
        *bend = (pf_bend){pf_nook_position(space, corner), 0, (uint8_t)corner.direction};
    }
    return true;
}

static void reverse(pf_bend *first, pf_bend *last) {
    for (; first < last; first++, last--) {
        pf_bend kept = *first;
        *first = *last;
        *last = kept;
    }
}

/* Gift wrapping. If the way round on that side costs less than `budget`, its bends come next. */
static bool wrap(puller *p, pf_vector from, pf_vector to, int side, double budget) {
    size_t base = p->slack->count;
    double length = budget / p->space.graph.terrain->cost_stats.cheapest;
    int32_t steps = (int32_t)pf_lesser(64 + length * (16 + length), 1 << 24);
    for (pf_bend bend; find_bend(&p->space, from, to, side, &steps, &bend); from = bend.at) {
        budget -= pf_ground_under(&p->space, from, bend.at).cost;
        if (budget <= 0) break;
        if (pf_same_vector(bend.at, to)) {
            reverse(p->slack->items + base, p->slack->items + p->slack->count - 1);
            return true;
        }
        p->out_of_memory |= !PF_PUSH(p->memory, *p->slack, bend);
        if (p->out_of_memory) break;
    }
    p->slack->count = base;
    return false;
}

/* Looks for a cheaper way than by `bend`. Any new bends must save something, or this might not end.
 */
static bool let_go(puller *p, pf_vector before, pf_bend bend, pf_vector after) {
    int turn = pf_turn_at(before, bend.at, after);
    if (is_held(before, bend, after, turn)) return false;
    pf_ground in = pf_ground_under(&p->space, before, bend.at);
    pf_ground out = pf_ground_under(&p->space, bend.at, after);
    double cost = in.cost + out.cost, rounding = cost * 0x1p-40 + PF_SLOP;

    pf_nook met;
    p->space.dearest = PF_WALL;
    if (pf_is_free_line(&p->space, before, after, &met) &&
        pf_ground_under(&p->space, before, after).cost <= cost + rounding)
        return true;
    if (!pf_is_even(&p->space))
        p->space.dearest = in.dearest > out.dearest ? in.dearest : out.dearest;
    return turn && wrap(p, before, after, -turn, cost - rounding);
}

bool pf_pull_taut(const pf_free_space *space, pf_memory *memory, pf_bends *slack, pf_bends *taut) {
    puller p = {*space, memory, slack, false};
    taut->count = 0;
    while (slack->count && !p.out_of_memory) {
        pf_bend next = slack->items[slack->count - 1];
        const pf_bend *last = taut->count < 2 ? NULL : &taut->items[taut->count - 1];
        if (last && !last->link_price && !next.link_price &&
            let_go(&p, last[-1].at, *last, next.at)) {
            taut->count--;
        } else if (!p.out_of_memory) {
            p.out_of_memory = !PF_PUSH(memory, *taut, next);
            slack->count--;
        }
    }
    return !p.out_of_memory;
}
