#include "core/swarm/retreat.h"

#include "core/swarm/swarm.h"

/* In cells: how far it could walk in the time that it may take from one stop to the next. */
static const double ALLOWANCE = 4;

pf_vector *pf_begin_retreat(pf_mover *mover, size_t stops, pf_priority priority, double wait) {
    pf_retreat *retreat = &mover->retreat;
    if (!PF_RESERVE(pf_mover_memory(mover), retreat->stops, stops)) return NULL;
    pf_mover_interrupt(mover);
    retreat->stops.count = stops;
    retreat->priority = priority;
    retreat->wait = wait;
    retreat->time_left = retreat->allowance = pf_time_to_go(mover, ALLOWANCE);
    retreat->partner = 0;
    retreat->is_there = false;
    mover->stalls = 0;
    mover->streak = mover->futile_legs = 0;
    /* Making way for a traveller does not count towards the limit on returns. */
    if (priority.mass > 0 && mover->returns) mover->returns = 1;
    return retreat->stops.items;
}

void pf_pair_retreats(pf_mover *a, pf_mover *b) {
    a->retreat.partner = b->serial;
    b->retreat.partner = a->serial;
    a->retreat.time_left = b->retreat.time_left = a->retreat.allowance + b->retreat.allowance;
    a->retreat.allowance = b->retreat.allowance = a->retreat.time_left;
}

static bool waits_for_partner(const pf_mover *mover) {
    const pf_mover *partner = pf_roster_find(&mover->swarm->roster, mover->retreat.partner);
    return partner && pf_retreats(partner) && partner->retreat.partner == mover->serial &&
           !partner->retreat.is_there && !partner->is_walled_in;
}

/* From a stop to the next bend, which a mover with acceleration has to brake for. It turns as soon
 * as it is near that, and so has to be slow by then. */
static double straight_on(const pf_vector *stops, size_t next, pf_vector way) {
    size_t bend = next;
    while (bend > 0 && pf_dot(pf_minus(stops[bend - 1], stops[bend]), way) > PF_SAME_WAY) bend--;
    return (double)(next - bend) - (bend > 0 ? 0.9 * PF_NEAR_STOP : 0);
}

void pf_follow_retreat(pf_mover *mover, pf_wish *wish) {
    pf_retreat *retreat = &mover->retreat;
    bool waits = retreat->is_there && waits_for_partner(mover);
    if (waits) retreat->time_left = retreat->wait;
    if ((retreat->time_left <= 0 && !waits) || pf_under_way(&mover->link) ||
        mover->options.speed == 0) {
        retreat->stops.count = 0;
        mover->least_remaining = INFINITY;
        return;
    }
    const pf_vector *stops = retreat->stops.items, at = mover->body->at;
    size_t next = retreat->stops.count - 1;
    for (; next > 0 && pf_distance(at, stops[next]) < PF_NEAR_STOP; next--)
        retreat->time_left = retreat->allowance;
    retreat->stops.count = next + 1;
    if (!retreat->is_there && next == 0 && pf_distance(at, stops[0]) < PF_NEAR_STOP / 2) {
        retreat->is_there = true;
        retreat->time_left = retreat->wait;
    }
    *wish = (pf_wish){0};
    pf_vector offset = pf_minus(stops[next], at);
    if (!retreat->is_there) pf_head_for(wish, offset, 0, straight_on(stops, next, pf_unit(offset)));
}
