/* The movers of a swarm that have one target. They are counted under a hash of it, and only sizes
 * are estimated from the counts, so a collision does no harm. */
#ifndef PF_SWARM_PACK_H
#define PF_SWARM_PACK_H

#include "core/swarm/swarm.h"

/* Call these before and after any change of a mover's order. The first also unsettles it. */
void pf_quit_pack(pf_mover *mover);
void pf_enter_pack(pf_mover *mover);

/* For a member of a swarm. */
pf_pack_count *pf_pack_count_of(const pf_mover *mover);

/* `change` is 1 or -1. */
void pf_count_settled(const pf_mover *mover, int change);

/* By more than that share: since pf_note_deal, or since most of it set off again. Members that only
 * come back to their places do not count, so that deals of slots come to an end. */
bool pf_has_pack_grown(const pf_mover *mover, double share);
void pf_note_deal(const pf_mover *mover);

uint32_t pf_pack_size(const pf_mover *mover);

/* Of the disc that those who have arrived need. */
double pf_pack_radius(const pf_mover *mover);

/* Is there no room for both on their targets? */
bool pf_is_same_pack(const pf_mover *a, const pf_mover *b);

/* The rest of its pack are to set off together in the next update. One by one, each would only come
 * to rest again behind those that still stand. */
void pf_vacate_pack(const pf_mover *mover);

/* Sets the packs moving that have been vacated. */
void pf_close_up_packs(pf_swarm *swarm);

/* A *spot* is a target that has room for one only. */
static inline bool pf_is_target_spot(const pf_mover *mover) {
    return mover->order.kind == PF_TO_CELL && mover->order.options.query.within < 0;
}

/* It is on its spot, and the rest of its pack leave it there. */
static inline bool pf_holds_spot(const pf_mover *mover) {
    return mover->is_settled && !mover->partial && pf_is_target_spot(mover);
}

/* It is walking the last bit, so near its spot that no other can be. Its pack treat the spot as
 * held, or they would catch up with one that brakes and jostle it about for ever. */
static inline bool pf_claims_spot(const pf_body *body) {
    double near = 0.8 * body->radius;
    return body->remaining < near && body->travels && pf_is_target_spot(body->mover) &&
           pf_distance(body->at, body->mover->order.position) < near;
}

#endif
