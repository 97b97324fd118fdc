#include "core/agent/agent.h"

#include "core/agent/openings.h"

pf_agent *pf_agent_new(pf_grid *grid, pf_point at, const pf_order *defaults) {
    pf_agent *agent = pf_allocate_zeroed(&grid->world->memory, sizeof *agent);
    if (!agent) return NULL;
    if (!pf_order_keep(&agent->defaults, &grid->world->memory, defaults) ||
        !pf_openings_retain(grid)) {
        pf_order_drop(&agent->defaults, &grid->world->memory);
        pf_free(&grid->world->memory, agent);
        return NULL;
    }
    agent->grid = pf_grid_retain(grid);
    agent->speed = 1;
    agent->version = grid->journal.version;
    pf_agent_place(agent, at);
    return agent;
}

void pf_agent_free(pf_agent *agent) {
    pf_grid *grid = agent->grid;
    pf_agent_shake_off_chasers(agent);
    pf_agent_forget_target(agent);
    pf_order_drop(&agent->defaults, pf_agent_memory(agent));
    pf_free(pf_agent_memory(agent), agent);
    pf_openings_release(grid);
    pf_grid_release(grid);
}

pf_quarry *pf_agent_as_quarry(pf_agent *agent) {
    if (!agent->as_quarry)
        agent->as_quarry =
            pf_quarry_new(pf_agent_memory(agent), &agent->cell, pf_agent_size(agent));
    return agent->as_quarry;
}

void pf_agent_shake_off_chasers(pf_agent *agent) {
    if (!agent->as_quarry) return;
    agent->as_quarry->cell = NULL;
    pf_quarry_release(agent->as_quarry, pf_agent_memory(agent));
    agent->as_quarry = NULL;
}

void pf_agent_forget_target(pf_agent *agent) {
    pf_order_drop(&agent->target, pf_agent_memory(agent));
    pf_route_clear(&agent->route, pf_agent_memory(agent));
    agent->state = PF_STATE_IDLE;
    agent->partial = agent->needs_plan = agent->segment.active = false;
}

void pf_agent_place(pf_agent *agent, pf_point at) {
    agent->stride = pf_standing(at);
    agent->cell = at;
    agent->retreating = agent->coasting = agent->segment.active = false;
}

pf_status pf_check_footing(const pf_grid *grid, pf_point at) {
    if (!pf_inside(&grid->terrain.shape, at)) return PF_OUTSIDE;
    return pf_unit_price(&grid->terrain, at) == PF_WALL ? PF_BLOCKED : PF_OK;
}

pf_status pf_field_outcome(const pf_field *field, pf_point at) {
    return pf_field_cost(field, at) == PF_NO_COST ? PF_UNREACHABLE : PF_OK;
}

bool pf_agent_look_ahead(pf_agent *agent, pf_point at, pf_path_point *next) {
    if (agent->target.field) {
        pf_step step;
        if (!pf_field_next(agent->target.field, at, &step)) return false;
        *next = (pf_path_point){step.at, step.cost, step.direction == PF_BY_LINK};
        return true;
    }
    if (!pf_route_has_more(&agent->route)) return false;
    *next = pf_route_point(&agent->route, agent->route.passed + 1);
    return true;
}

pf_vector pf_agent_direction(pf_agent *agent) {
    pf_stride stride = agent->stride;
    bool finishing = pf_under_way(&stride) && (agent->coasting || agent->member);
    if (!finishing && agent->state != PF_STATE_MOVING) return (pf_vector){0, 0};
    /* In a crowd the next step is not decided yet, so there the last one stands for it. */
    pf_path_point next;
    if (!pf_under_way(&stride) && !agent->member && !agent->segment.active &&
        pf_agent_look_ahead(agent, stride.to, &next))
        stride =
            (pf_stride){.start = stride.end, .end = pf_centre(next.at), .by_link = next.by_link};
    pf_vector way = {stride.end.x - stride.start.x, stride.end.y - stride.start.y};
    double larger = fmax(fabs(way.x), fabs(way.y));
    if (stride.by_link || larger == 0) return (pf_vector){0, 0};
    return (pf_vector){way.x / larger, way.y / larger};
}
