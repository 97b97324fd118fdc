/* The driver of an agent that is in no crowd. */
#ifndef PF_WALKER_H
#define PF_WALKER_H

#include "core/agent/agent.h"
#include "core/agent/leg.h"
#include "core/agent/lines.h"

typedef struct {
    uint64_t update_stamp, path_stamp; /* see pf_budget_tick */
    uint64_t version;  /* of the journal, when the stride and the lines were last checked */
    uint32_t revision; /* of the plan, when they were last fitted to it */
    bool may_move;     /* false once it is stopped, which can be between two cells */
    bool is_retreating;
    bool is_held_up; /* the next step of a given path is closed */
    pf_lines lines;
    pf_leg leg; /* the line that it is on, if it is between centres */

    /* Keeping pace: where its way ends, and the quarry's cell that made it end there. */
    pf_point paced_end, paced_for;
} pf_walker;

/* Makes `walker`, which must outlive that, the driver of an agent that has no target. */
void pf_walker_attach(pf_walker *walker, pf_agent *agent);

bool pf_is_alone(const pf_agent *agent);

/* May it be given a path that starts on that cell? */
bool pf_may_start_path(const pf_agent *agent, pf_point start);

/* If these return PF_NO_MEMORY, the agent has not moved. A step goes on to the next point of its
 * path, whatever its speed. */
pf_status pf_walk_for(pf_agent *agent, double time);
pf_status pf_walk_step(pf_agent *agent);

#endif
