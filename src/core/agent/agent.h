/* A unit that walks from cell to cell. It plans through plan.h, and a *driver* moves it: walker.h
 * while it is alone, and its crowd while it is in one. */
#ifndef PF_AGENT_H
#define PF_AGENT_H

#include "core/agent/plan.h"
#include "core/agent/stride.h"

typedef enum {
    PF_STATE_IDLE,
    PF_STATE_MOVING,
    PF_STATE_WAITING,
    PF_STATE_ARRIVED,
    PF_STATE_BLOCKED,
} pf_state;

typedef struct pf_agent pf_agent;

/* A call that returns PF_NO_MEMORY has changed nothing. */
typedef struct {
    /* Any other failure leaves the agent blocked, and waiting for a way to open. A field is one of
     * the agent's own grid; a quarry or a path is on the same map. */
    pf_status (*order)(pf_agent *agent, const pf_target *target);
    void (*stop)(pf_agent *agent);
    pf_status (*teleport)(pf_agent *agent, pf_point to); /* to an open cell; it keeps its target */
    pf_status (*write_path)(pf_agent *agent, pf_path_buffer *out); /* PF_UNREACHABLE for none */
    pf_vector (*heading)(pf_agent *agent); /* in cells, of any length; zero while it stands */
    void (*notice)(pf_agent *agent);       /* its speed, team or `pinned` has been set */
    void (*detach)(pf_agent *agent);       /* frees what the driver holds for it */
} pf_driver;

struct pf_agent {
    const pf_driver *driver;
    void *driven; /* the driver's own record of it */
    pf_stride stride;
    pf_vector off_stride; /* its position in cells, if `is_off_stride` */
    pf_point cell;
    double speed;
    pf_state state;
    bool is_off_stride; /* it is walking at any angle, or has stopped while it was */
    bool terrain_speed, pinned, partial;
    int32_t team;
    pf_quarry *as_quarry; /* NULL until it is first chased */
    pf_plan plan;
    pf_target defaults; /* the options that its targets start from */
};

/* Idle, at speed 1, on a cell of the map, and for the caller to give a driver. It retains the grid.
 * NULL when memory runs out. */
pf_agent *pf_agent_new(pf_grid *grid, pf_planner *planner, pf_point at, const pf_target *defaults);
void pf_agent_free(pf_agent *agent);

static inline const pf_terrain *pf_agent_terrain(const pf_agent *agent) {
    return &agent->plan.grid->terrain;
}
static inline pf_memory *pf_agent_memory(const pf_agent *agent) {
    return pf_plan_memory(&agent->plan);
}
static inline int32_t pf_agent_size(const pf_agent *agent) {
    return pf_unit_size(pf_agent_terrain(agent));
}

static inline pf_vector pf_agent_position(const pf_agent *agent) {
    return agent->is_off_stride ? agent->off_stride : pf_stride_position(&agent->stride);
}

/* Is it blocked just if its order has failed? If so, a field's changes can wait for the update. */
static inline bool pf_state_agrees(const pf_agent *agent, pf_status answer) {
    return (agent->state == PF_STATE_BLOCKED) == (answer != PF_OK);
}

/* What to put in a target to chase this agent. NULL when memory runs out. */
pf_quarry *pf_agent_as_quarry(pf_agent *agent);

/* Tells its chasers where it is, and how far it is into the cell `next`. */
static inline void pf_agent_publish(pf_agent *agent, pf_point next, double progress) {
    if (!agent->as_quarry) return;
    agent->as_quarry->cell = agent->cell;
    agent->as_quarry->next = next;
    agent->as_quarry->progress = progress;
    agent->as_quarry->pace = agent->speed > 0 ? fmax(agent->stride.effort, 1) / agent->speed : 0;
}

/* Those who chase it now will find it gone. */
void pf_agent_shake_off_chasers(pf_agent *agent);

/* Puts it on a cell, at rest. */
void pf_agent_place(pf_agent *agent, pf_point at);

/* PF_OUTSIDE or PF_BLOCKED where a unit of the grid cannot be put. */
pf_status pf_check_footing(const pf_grid *grid, pf_point at);

#endif
