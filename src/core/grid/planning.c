#include "core/grid/planning.h"

pf_grid *pf_planning_grid(pf_grid *grid, double radius) {
    PF_ASSERT(grid->terrain.shape.lattice == PF_SQUARE);
    pf_rules own = grid->terrain.rules, rules = own;
    rules.diagonal = PF_BOTH_WAYS_ROUND;
    rules.diagonal_cost = PF_DEFAULT_RULES.diagonal_cost;
    rules.size = pf_planning_size(radius);
    if (rules.diagonal == own.diagonal && rules.diagonal_cost == own.diagonal_cost &&
        rules.size == own.size)
        return grid;

    PF_ASSERT(!grid->hidden);
    pf_grid **kept = &grid->planning[rules.size - 1];
    if (!*kept) *kept = pf_grid_profile(grid, rules);
    if (*kept) (*kept)->hidden = true;
    return *kept;
}
