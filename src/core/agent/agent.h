/* A unit on a grid. It is moved by walk.h while it is alone, and by crowd.h while in a crowd. */
#ifndef PF_AGENT_AGENT_H
#define PF_AGENT_AGENT_H

#include "core/agent/order.h"
#include "core/agent/route.h"
#include "core/agent/stride.h"
#include "core/geom/line.h"

typedef enum {
    PF_STATE_IDLE,
    PF_STATE_MOVING,
    PF_STATE_WAITING,
    PF_STATE_ARRIVED,
    PF_STATE_BLOCKED,
} pf_state;

/* How far a lone agent is along one segment of a smoothed path. */
typedef struct {
    bool active;
    pf_line line;
    pf_crossing next;
} pf_segment;

typedef struct {
    pf_grid *grid;
    struct pf_member *member; /* NULL unless it is in a crowd */
    pf_stride stride;
    pf_point cell; /* the nearer end of the stride */
    double speed;
    pf_state state;
    bool terrain_speed, pinned, partial;
    bool retreating; /* its stride was closed, and it is on the way back */
    size_t plans;
    uint64_t version; /* of the grid's journal, when the stride was last checked */
    pf_order target;
    pf_order defaults; /* the options that its targets start from */
    pf_route route;
    pf_quarry *as_quarry; /* NULL until it is first chased */

    /* Only while it is alone. */
    bool needs_plan;
    bool coasting; /* it finishes its stride although it has no way on */
    pf_segment segment;
} pf_agent;

/* Idle, at speed 1, on a cell of the map. It retains the grid. NULL when memory runs out. */
pf_agent *pf_agent_new(pf_grid *grid, pf_point at, const pf_order *defaults);

/* It must not be in a crowd. */
void pf_agent_free(pf_agent *agent);

static inline pf_memory *pf_agent_memory(const pf_agent *agent) {
    return &agent->grid->world->memory;
}
static inline int32_t pf_agent_size(const pf_agent *agent) {
    return pf_unit_size(&agent->grid->terrain);
}

/* What to put in a target to chase this agent. NULL when memory runs out. */
pf_quarry *pf_agent_as_quarry(pf_agent *agent);

/* Those who chase it now will find it gone. */
void pf_agent_shake_off_chasers(pf_agent *agent);

/* Drops its target and its route. */
void pf_agent_forget_target(pf_agent *agent);

/* Puts it on a cell, at rest. */
void pf_agent_place(pf_agent *agent, pf_point at);

/* PF_OUTSIDE or PF_BLOCKED where a unit of the grid cannot be put. */
pf_status pf_check_footing(const pf_grid *grid, pf_point at);

/* Brings its grid, and any field it follows, up to date. */
static inline pf_status pf_agent_use(pf_agent *agent) {
    if (agent->target.field) return pf_field_update(agent->target.field);
    return agent->grid->built && !agent->grid->repair_debt ? PF_OK : pf_grid_update(agent->grid);
}

/* Why a field has no way from `at`, or PF_OK if it has one. */
pf_status pf_field_outcome(const pf_field *field, pf_point at);

/* The two below need pf_agent_use. */

/* The point that comes after `at`, which is where its route has got to; false if there is none. */
bool pf_agent_look_ahead(pf_agent *agent, pf_point at, pf_path_point *next);

/* Where it is heading, scaled so that the larger part is 1; zero while it stands still. */
pf_vector pf_agent_direction(pf_agent *agent);

#endif
