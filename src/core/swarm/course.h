/* A mover's route, kept in step with its plan: the plan finds a path of cells, and this pulls it
 * tight from where the mover is. */
#ifndef PF_COURSE_H
#define PF_COURSE_H

#include "core/swarm/mover.h"

/* The first half of a new order, which changes nothing unless it returns PF_OK. */
pf_status pf_plan_course(pf_mover *mover, const pf_target *order);

/* The second half, once the order is the mover's. It sets `failure`. */
void pf_begin_course(pf_mover *mover);

/* What a repeated order answers. */
pf_status pf_confirm_course(pf_mover *mover);

/* Takes in edits and the quarry's moves, and searches if need be: within the budget, or else
 * `at_once`. PF_OK or PF_NO_MEMORY. */
pf_status pf_update_course(pf_mover *mover, bool at_once);

/* Drops the route, and asks for a new one. */
void pf_lose_route(pf_mover *mover);

/* After a jump: goes on from the nearest part of the route, or loses it. */
void pf_rejoin_route(pf_mover *mover);

/* The way ahead. PF_UNREACHABLE if there is none. */
pf_status pf_write_course(const pf_mover *mover, pf_route_buffer *out);

/* The cell of its planning grid that a position belongs to. That grid is built. */
pf_point pf_planning_node(const pf_mover *mover, pf_vector at);

/* Where its next path starts. A mover can reach into a cell that an obstacle covers, and then this
 * is the nearest node on its own side of that, if there is one. */
pf_point pf_start_node(const pf_mover *mover);

/* The centre of the mover's square of cells, when that is on a node. */
static inline pf_vector pf_node_anchor(const pf_mover *mover, pf_point node) {
    return (pf_vector){node.x + mover->lines.offset, node.y + mover->lines.offset};
}

/* Can it go straight from where it is to there? */
bool pf_can_go_straight(const pf_mover *mover, pf_vector to);

/* The same, but it may graze corners. */
bool pf_can_slide_to(const pf_mover *mover, pf_vector to);

#endif
