/* One unit's target and its way there. Lone agents, the members of a crowd and movers all plan
 * through this: it recognises a repeated order, checks the path against edits, repairs its end when
 * the target moves a little, and searches again within the planner's budget.
 *
 * A call that returns PF_NO_MEMORY leaves a plan that is still safe to follow. */
#ifndef PF_PLAN_H
#define PF_PLAN_H

#include "core/agent/escape.h"
#include "core/agent/planner.h"
#include "core/path/cursor.h"

/* What is known of the path, from best to worst. */
typedef enum { PF_SOUND, PF_BEATABLE, PF_BROKEN } pf_verdict;

/* Where a unit is. In mid-step it is `done` of the way from `back` to `at`, and could turn round.
 * Otherwise the two are the same. */
typedef struct {
    pf_point at, back;
    double done;
} pf_origin;

static inline pf_origin pf_origin_at(pf_point at) { return (pf_origin){at, at, 1}; }

typedef struct {
    pf_grid *grid;
    pf_target target;
    pf_cursor way;     /* no path: there is no way, or the unit follows a field cell by cell */
    uint32_t limit;    /* the last point of it that can be walked to */
    pf_status failure; /* why there is no way */
    pf_verdict verdict;
    uint32_t revision; /* grows with each new way, and each change of a field */
    uint64_t version, sight_version, field_version; /* as far as the way has been checked */
    bool keeping_pace; /* it has caught up, and heads for the cell that its quarry is entering */
    bool may_turn;     /* the field has changed so much that the step under way may be wrong */

    pf_planner *planner;
    pf_request request;
    uint64_t waiting_since; /* the frame in which the verdict got worse than PF_SOUND */
    uint64_t opened_since;  /* the version of the first edit that made it PF_BEATABLE */
    pf_rect bounds;         /* of the path */
    pf_point planned_for;   /* the target's cell when the path was found */
    pf_point ordered_at; /* where the unit was then: it may stay there, even on a pass-only cell */
    pf_cost slack; /* the most by which repairs of its end have made the path dearer than need be */
    pf_cost field_cost; /* where the unit last asked the field */
    size_t searches;
    pf_point facing; /* for bends: the axial offset of its last step, or (0, 0) */

    /* The cells of other units to go round, the target's own avoided cells among them. While there
     * are any, a unit that follows a field has a path too. */
    pf_point_list obstacles;
    bool goal_is_taken; /* by one of them: the path leads as near as it can */

    pf_exit exit;
} pf_plan;

/* The plan borrows both, and has no target. */
void pf_plan_init(pf_plan *plan, pf_grid *grid, pf_planner *planner);
void pf_plan_free(pf_plan *plan);

static inline pf_memory *pf_plan_memory(const pf_plan *plan) { return pf_grid_memory(plan->grid); }
static inline bool pf_plan_has_target(const pf_plan *plan) {
    return plan->target.kind != PF_TO_NOWHERE;
}
static inline bool pf_plan_follows_field(const pf_plan *plan) {
    return plan->target.field && !plan->way.path && plan->failure == PF_OK;
}
static inline bool pf_plan_is_partial(const pf_plan *plan) {
    return plan->way.path && plan->way.path->partial;
}

/* Is `target` the one that it has, with the same options? */
bool pf_plan_is_repeat(const pf_plan *plan, const pf_target *target);

/* Takes a copy of the target and finds a way at once; or changes nothing and returns PF_NO_MEMORY.
 * After any other failure the plan keeps the target, and waits for a way to open. */
pf_status pf_plan_order(pf_plan *plan, const pf_target *given, pf_origin origin);

/* What a repeated order answers. It searches only if edits may have changed that answer. */
pf_status pf_plan_confirm(pf_plan *plan, pf_origin origin);

/* Searches at once for the same target. */
pf_status pf_plan_again(pf_plan *plan, pf_origin origin);

void pf_plan_drop_target(pf_plan *plan);

/* Has it taken in every edit, and found no need to search? */
static inline bool pf_plan_is_sound(const pf_plan *plan) {
    return plan->verdict == PF_SOUND && plan->version == plan->grid->journal.version;
}

/* Has nothing happened that pf_plan_update would have to look at? */
static inline bool pf_plan_is_current(const pf_plan *plan) {
    return pf_plan_is_sound(plan) && plan->grid->built && !plan->exit.version &&
           !plan->target.field && !plan->target.quarry && !plan->target.options.query.sight;
}

/* Takes in the edits, and what the field or the quarry has done. It never searches. */
pf_status pf_plan_check(pf_plan *plan, pf_origin origin);

/* After a check, searches if the verdict calls for it: within the budget, or else `at_once`. */
pf_status pf_plan_improve(pf_plan *plan, pf_origin origin, bool at_once);

static inline pf_status pf_plan_update(pf_plan *plan, pf_origin origin, bool at_once) {
    if (pf_plan_is_current(plan) && !(at_once && plan->slack)) return PF_OK;
    return pf_plan_check(plan, origin) == PF_OK ? pf_plan_improve(plan, origin, at_once)
                                                : PF_NO_MEMORY;
}

/* Would the budget let it search now? */
bool pf_plan_is_next(const pf_plan *plan);

/* Brings its grids and its field up to date. A check does that too. */
pf_status pf_plan_update_sources(const pf_plan *plan);

/* Makes the verdict at least this bad. A given path is never in doubt. */
void pf_plan_doubt(pf_plan *plan, pf_verdict verdict);

/* The rest need a check first. */

/* PF_OK if there is a way from `at`, or one is being looked for; else why not. */
pf_status pf_plan_outcome(pf_plan *plan, pf_point at);

/* Is `at` where the way ends? */
bool pf_plan_ends_at(pf_plan *plan, pf_point at);

/* After a new way: does it lead back along the step that the unit is making? */
bool pf_plan_turns_back(pf_plan *plan, pf_origin origin);

/* Must a unit on `at` leave a wall before it can follow the way? Then this is its next cell. */
bool pf_plan_escape(pf_plan *plan, pf_point at, pf_point *next);

/* The step after `at`, which is where the way has got to. False if there is none, or not yet. */
bool pf_plan_peek(pf_plan *plan, pf_point at, pf_path_point *next);

/* Writes the way ahead, as far as it can be walked. PF_UNREACHABLE if there is none. */
pf_status pf_plan_write(pf_plan *plan, pf_point at, pf_path_buffer *out);

#endif
