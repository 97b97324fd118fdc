/* Plans how two members of any sizes pass in a narrow place. One walks to a *passing place*, off
 * the other's way, and the other walks past. Whoever stands on a route first walks off it, and so
 * on. In a dead end that is the passer itself, which backs out and then goes in again. */
#ifndef PF_PASSING_SOLVER_H
#define PF_PASSING_SOLVER_H

#include "core/crowd/swap.h"

enum { PF_LONGEST_PASSING = 96, PF_MOST_PASSING_STEPS = 512 };

/* The cell that a member is on, and those that it has still to walk. */
typedef struct {
    pf_member *walker;
    unsigned count;
    pf_point cells[PF_LONGEST_PASSING];
} pf_cells_ahead;

/* To be made one after another. */
typedef struct {
    unsigned count;
    pf_planned_step items[PF_MOST_PASSING_STEPS];
} pf_passing;

/* Finds steps that take the way's walker past `other`, and move no bystander that outranks `rank`.
 * False if there are none, or if the search takes too long. */
bool pf_solve_passing(const pf_cells_ahead *way, pf_member *other, pf_rank rank,
                      pf_passing *passing);

#endif
