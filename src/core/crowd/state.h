/* A member's phases. Everything that happens to it is told to this file, which alone changes its
 * phase and the state that the game sees.
 *
 *     TRAVELLING --runs into a pack--> TO_SLOT <--pushed-- RESTING
 *         |  \--------------------------- \--arrives-------^
 *         \--deadlocked for long--> STRANDED
 *
 * An order, or a new way that ends elsewhere, leads back to TRAVELLING. A wall on top of it leads
 * to ESCAPING. */
#ifndef PF_STATE_H
#define PF_STATE_H

#include "core/crowd/guidance.h"

/* Moves it on to the phase that its place, slot and plan call for. */
void pf_update_phase(pf_member *member);

/* The same where only a step or a wait has passed, which mostly changes nothing. */
static inline void pf_check_phase(pf_member *member) {
    if (member->phase != PF_TRAVELLING || !member->has_way || member->anchored ||
        pf_is_destination(member, pf_place(member)))
        pf_update_phase(member);
}

/* The member has a new target, or has been put on another cell. */
void pf_set_off(pf_member *member);

/* Where it is, for its plan. In mid-step it can turn round unless it is being followed. */
pf_origin pf_origin_of(const pf_member *member);

/* Brings its plan up to date within the budget, and follows any new way. */
void pf_refresh_plan(pf_member *member);

/* Takes in a change that something else has made to its plan. */
void pf_follow_plan(pf_member *member);

/* It has begun a stride, or has to wait. */
void pf_note_stride(pf_member *member);
void pf_note_wait(pf_member *member);

/* It can no longer tell how to get back onto its way, or round the obstacles on it. */
void pf_lose_way(pf_member *member);

/* Looks for a slot in the pack that the member has run into. False if it gets none yet. */
bool pf_join_pack(pf_member *member);

/* The member gives up. */
void pf_strand(pf_member *member);

/* Something has changed in `area`, so one that is stranded nearby tries again. */
void pf_retry_if_near(pf_member *member, pf_rect area);

/* The game has ordered the member off its cell, or it may have stopped being an obstacle. */
void pf_note_vacancy(pf_member *member);

/* Its speed, team or `pinned` has changed. */
void pf_reconsider(pf_member *member);

/* Ranks it after all who are on their way already. */
void pf_take_rank(pf_member *member, pf_cost cost_left);

#endif
