/* Plans how two members of any sizes pass in a narrow place. One walks to a *passing place*, off
 * the other's way, and the other walks past. Whoever stands on a route first walks off it, and so
 * on. In a dead end that is the passer itself, which backs out and then goes in again. */
#ifndef PF_PASSING_SOLVER_H
#define PF_PASSING_SOLVER_H

#include "core/crowd/guidance.h"
#include "core/crowd/swap.h"

enum { PF_LONGEST_PASSING = 96, PF_MOST_PASSING_STEPS = 512 };

/* The cell that a member is on, and those that it has still to walk. */
typedef struct {
    pf_member *walker;
    unsigned count;
    pf_point cells[PF_LONGEST_PASSING];
} pf_cells_ahead;

/* Would a member be in the walker's way at `at`? */
static inline bool pf_is_on_cells(const pf_cells_ahead *way, const pf_member *member, pf_point at) {
    return pf_is_in_way_of(member, at, way->walker, way->cells, way->count);
}

/* To be made one after another. */
typedef struct {
    unsigned count;
    pf_planned_step items[PF_MOST_PASSING_STEPS];
} pf_passing;

/* Finds steps that take the first walker past the other, and move no bystander that outranks
 * `rank`. False if there are none, or if the search takes too long. */
bool pf_solve_passing(const pf_cells_ahead *way, const pf_cells_ahead *others, pf_rank rank,
                      pf_passing *passing);

#endif
