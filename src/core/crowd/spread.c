#include "core/crowd/spread.h"

#include "core/search/context.h"

static bool search(pf_crowd *crowd, pf_graph graph, pf_point start, unsigned first, pf_visit *visit,
                   void *context) {
    const pf_shape *shape = &graph.terrain->shape;
    pf_spread_cell parent = {start, 0, 0, true};
    pf_cell cell = pf_cell_at(shape, start);
    if (!PF_RESERVE(pf_crowd_memory(crowd), crowd->reached, 1)) return false;
    parent.leads_on = visit(context, graph, parent) == PF_GO_ON;
    crowd->reached.items[crowd->reached.count++] = parent;
    crowd->seen[cell / 8] |= (uint8_t)(1U << cell % 8);
    for (uint32_t i = 0; i < crowd->reached.count; i++) {
        if (!(parent = crowd->reached.items[i]).leads_on) continue;
        if (!PF_RESERVE(pf_crowd_memory(crowd), crowd->reached,
                        crowd->reached.count + PF_DIRECTIONS))
            return false;
        cell = pf_cell_at(shape, parent.at);
        for (unsigned moves = pf_turn_all(pf_moves(graph, cell), PF_DIRECTIONS - first); moves;
             moves &= moves - 1) {
            unsigned direction = (pf_lowest_bit(moves) + first) % PF_DIRECTIONS;
            pf_cell next = cell + shape->offsets[direction];
            if (crowd->seen[next / 8] >> next % 8 & 1) continue;
            pf_spread_cell child = {pf_moved(parent.at, direction, 1), i, parent.steps + 1, false};
            pf_visit_result verdict = visit(context, graph, child);
            if (verdict == PF_NOT_THIS_WAY) continue;
            child.leads_on = verdict == PF_GO_ON;
            crowd->reached.items[crowd->reached.count++] = child;
            crowd->seen[next / 8] |= (uint8_t)(1U << next % 8);
        }
    }
    return true;
}

bool pf_spread(const pf_member *member, pf_exclusions exclusions, pf_point start, unsigned first,
               pf_visit *visit, void *context) {
    pf_crowd *crowd = member->crowd;
    const pf_shape *shape = &pf_terrain_of(member)->shape;
    if (!crowd->seen)
        crowd->seen = pf_allocate_zeroed(pf_crowd_memory(crowd), shape->cells / 8 + 1);
    pf_context opened;
    if (!crowd->seen || pf_context_open(&opened, pf_plan_of(member)->grid, exclusions) != PF_OK)
        return false;
    crowd->reached.count = 0;
    bool done = search(crowd, opened.graph, start, first, visit, context);
    pf_context_close(&opened);
    for (size_t i = 0; i < crowd->reached.count; i++)
        crowd->seen[pf_cell_at(shape, crowd->reached.items[i].at) / 8] = 0;
    crowd->work += crowd->reached.count;
    return done;
}
