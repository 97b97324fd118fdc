#include "core/agent/agent.h"

pf_agent *pf_agent_new(pf_grid *grid, pf_planner *planner, pf_point at, const pf_target *defaults) {
    pf_memory *memory = pf_grid_memory(grid);
    pf_agent *agent = pf_allocate_zeroed(memory, sizeof *agent);
    if (!agent || !pf_target_copy(&agent->defaults, memory, defaults)) {
        pf_free(memory, agent);
        return NULL;
    }
    pf_plan_init(&agent->plan, pf_grid_retain(grid), planner);
    agent->speed = 1;
    pf_agent_place(agent, at);
    return agent;
}

void pf_agent_free(pf_agent *agent) {
    pf_grid *grid = agent->plan.grid;
    agent->driver->detach(agent);
    pf_agent_shake_off_chasers(agent);
    pf_plan_free(&agent->plan);
    pf_target_free(&agent->defaults, pf_grid_memory(grid));
    pf_free(pf_grid_memory(grid), agent);
    pf_grid_release(grid);
}

pf_quarry *pf_agent_as_quarry(pf_agent *agent) {
    if (agent->as_quarry) return agent->as_quarry;
    agent->as_quarry = pf_quarry_new(pf_agent_memory(agent), pf_agent_size(agent));
    pf_agent_publish(agent, agent->stride.to, agent->stride.done);
    return agent->as_quarry;
}

void pf_agent_shake_off_chasers(pf_agent *agent) {
    pf_quarry_withdraw(&agent->as_quarry, pf_agent_memory(agent));
}

void pf_agent_place(pf_agent *agent, pf_point at) {
    agent->stride = pf_standing(at);
    agent->cell = at;
    agent->is_off_stride = false;
    pf_agent_publish(agent, at, 1);
}

pf_status pf_check_footing(const pf_grid *grid, pf_point at) {
    if (!pf_inside(&grid->terrain.shape, at)) return PF_OUTSIDE;
    return pf_unit_price(&grid->terrain, at) == PF_WALL ? PF_BLOCKED : PF_OK;
}
