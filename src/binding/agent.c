/* pathfind.agent. */
#include "binding/agent.h"

#include "binding/archive.h"
#include "binding/check.h"
#include "binding/collector.h"
#include "binding/exports.h"
#include "binding/members.h"
#include "binding/path.h"
#include "binding/positions.h"
#include "core/crowd/crowd.h"
#include "core/path/notes.h"
#include "core/path/smooth.h"

static pf_agent *check_agent(lua_State *L) { return pfl_check(L, 1, PFL_AGENT); }

/* ---- Its life */

static void free_agent(void *agent) { pf_agent_free(agent); }

static void read_smooth(lua_State *L, pfl_options options, double *clearance) {
    if (!pfl_push_option(L, options, "smooth")) return;
    if (lua_isboolean(L, -1))
        *clearance = lua_toboolean(L, -1) ? PF_DEFAULT_CLEARANCE : PF_NOT_SMOOTH;
    else
        *clearance =
            pfl_check_number(L, -1, "smooth", 0, 0.5, "true, false or a clearance from 0 to 0.5");
    lua_pop(L, 1);
}

pf_agent *pfl_push_agent(lua_State *L, int grid, pf_point at, pfl_options options) {
    const pfl_grid *maker = pfl_check_grid_object(L, grid);
    double speed = 1;
    bool terrain_speed = false;
    int32_t team = 0;
    pf_target defaults = PF_NO_TARGET;
    pfl_query reading;
    pfl_query_begin(&reading);
    pfl_amount_option(L, options, "speed", &speed);
    pfl_flag_option(L, options, "terrainSpeed", &terrain_speed);
    read_smooth(L, options, &defaults.clearance);
    if (pfl_push_option(L, options, "team")) team = pfl_check_team(L, -1);
    pfl_query_read(L, options, &reading);
    pfl_read_bends(L, options, &reading);
    if (reading.has_facing) pfl_resolve_facing(L, &reading, maker->layout.lattice, at);
    pfl_agent *self = pfl_new_object(L, PFL_AGENT, sizeof *self, free_agent, grid);
    self->layout = maker->layout;
    pfl_begin_unit(L, &reading);

    pf_grid *native = pfl_grid_now(L, grid, maker);
    pfl_query_finish(L, &reading, native);
    if (!pf_inside(&native->terrain.shape, at)) return NULL;
    defaults.options.query = reading.query;
    defaults.options.query.bends.facing = (pf_point){0, 0};
    pf_agent *agent = self->object.native =
        pf_agent_new(native, pfl_planner_of(L, grid), at, &defaults);
    if (!agent) pfl_raise_no_memory(L);
    pf_walker_attach(&self->walker, agent);
    agent->plan.facing = reading.query.bends.facing;
    agent->team = team;
    agent->speed = speed;
    agent->terrain_speed = terrain_speed;
    return agent;
}

static int new_agent(lua_State *L) {
    static const char *const keys[] = {PFL_AGENT_KEYS, NULL};
    pfl_check_grid_object(L, 1);
    int next = 2;
    pf_point at = pfl_check_cell(L, &next, "the cell");
    lua_settop(L, next);
    pf_agent *agent = pfl_push_agent(L, 1, at, pfl_check_options(L, next, keys));
    if (!agent) return pfl_push_failure(L, PF_OUTSIDE);
    pfl_account(L);
    return 1;
}

void pfl_leave_crowd(lua_State *L, int index, void *native) {
    pf_agent *agent = native;
    if (!pf_crowd_of(agent)) return;
    pf_crowd_remove(agent);
    pfl_forget_group(L, index, agent);
}

/* ---- Orders */

static void read_quarry(lua_State *L, const pf_agent *agent, pf_target *target) {
    pf_agent *quarry = pfl_check(L, 2, PFL_AGENT);
    pfl_check_quarry(L, &agent->plan, &quarry->plan, "agent");
    target->quarry = pf_agent_as_quarry(quarry);
    if (!target->quarry) pfl_raise_no_memory(L);
}

static void read_path(lua_State *L, const pf_agent *agent, pf_target *target) {
    const pf_path *path = target->path = pfl_check_path(L, 2);
    if (!pf_is_alone(agent))
        pfl_raise(L, "a path is for lone agents: those of a crowd have to give way");
    pfl_push_grid_of(L, 2);
    if (pfl_planner_of(L, -1) != agent->plan.planner)
        pfl_raise(L, "the path must be on the agent's map, got one on another");
    target->cell = pf_path_end(path).at;
    target->clearance = PF_NOT_SMOOTH;
    pf_point start = pf_waypoint_point(path->waypoints[0]).at;
    if (!pf_plan_is_repeat(&agent->plan, target) && !pf_may_start_path(agent, start))
        pfl_raise(L, "the path must start at the agent's cell, %d, %d, got one from %d, %d",
                  (int)agent->cell.x, (int)agent->cell.y, (int)start.x, (int)start.y);
}

void pfl_refuse_lone_options(lua_State *L, const pf_target *target) {
    if (pf_is_smooth(target))
        pfl_raise(L, "smooth is for lone agents: those of a crowd move from cell to cell");
    if (pf_minds_bends(target))
        pfl_raise(L, "bendCost is for lone agents: those of a crowd have to give way");
}

pf_target pfl_read_agent_target(lua_State *L, int agent, int index, pfl_query *reading) {
    static const char *const keys[] = {PFL_QUERY_KEYS, PFL_BEND_KEYS, "smooth", NULL};
    /* Its lists last as long as the agent, which is checked again before they are used. */
    pf_target target = ((const pf_agent *)pfl_check(L, agent, PFL_AGENT))->defaults;
    pfl_query_begin(reading);
    reading->query = target.options.query;
    pfl_options options = pfl_check_options(L, index, keys);
    read_smooth(L, options, &target.clearance);
    pfl_query_read(L, options, reading);
    pfl_read_bends(L, options, reading);
    const pf_agent *native = pfl_check(L, agent, PFL_AGENT);
    pfl_query_finish(L, reading, native->plan.grid);
    target.options.query = reading->query;
    if (!pf_is_alone(native)) pfl_refuse_lone_options(L, &target);
    return target;
}

pf_status pfl_set_agent_target(lua_State *L, int agent, const pf_target *target,
                               const pfl_query *reading, int kept) {
    pf_agent *native = ((pfl_object *)lua_touserdata(L, agent))->native;
    return pfl_finish_order(L, agent, native->driver->order(native, target), reading, kept);
}

static pf_target_kind kind_of_target(lua_State *L) {
    if (lua_type(L, 2) != LUA_TUSERDATA) return PF_TO_CELL;
    return pfl_test(L, 2, PFL_FIELD)   ? PF_TO_FIELD
           : pfl_test(L, 2, PFL_AGENT) ? PF_TO_QUARRY
           : pfl_test(L, 2, PFL_PATH)  ? PF_ALONG_PATH
                                       : PF_TO_CELL;
}

static int set_target(lua_State *L) {
    static const char *const field_keys[] = {"smooth", NULL};
    check_agent(L);
    pf_target_kind kind = kind_of_target(L);
    int options = kind == PF_TO_CELL ? 2 : 3;
    pf_point cell =
        kind == PF_TO_CELL ? pfl_check_cell(L, &options, "the target") : (pf_point){0, 0};
    lua_settop(L, options);
    if (kind == PF_ALONG_PATH) pfl_check_no_options(L, options);
    if (kind == PF_TO_FIELD && !lua_isnil(L, options) && !pfl_has_only_keys(L, options, field_keys))
        pfl_raise(L, "a field takes no options here but smooth: give the others to pathfind.field");

    pfl_query reading;
    pf_target target = pfl_read_agent_target(L, 1, options, &reading);
    const pf_agent *agent = ((pfl_object *)lua_touserdata(L, 1))->native;
    target.kind = kind;
    target.cell = cell;
    if (kind == PF_TO_FIELD || kind == PF_ALONG_PATH) target.options.query = PF_DEFAULT_QUERY;
    if (kind == PF_TO_FIELD) target.field = pfl_check_own_field(L, agent->plan.grid, "agent");
    if (kind == PF_TO_QUARRY) read_quarry(L, agent, &target);
    if (kind == PF_ALONG_PATH) read_path(L, agent, &target);
    /* A repeated order may still name the cell that the agent faced when it was first given. */
    if (reading.has_facing && !pf_plan_is_repeat(&agent->plan, &target)) {
        pfl_resolve_facing(L, &reading, pf_agent_terrain(agent)->shape.lattice, agent->cell);
        target.options.query.bends = reading.query.bends;
    }
    return pfl_push_outcome(
        L, pfl_set_agent_target(L, 1, &target, &reading, kind == PF_TO_CELL ? 0 : 2));
}

static int stop(lua_State *L) {
    pf_agent *agent = check_agent(L);
    pfl_check_no_options(L, 2);
    agent->driver->stop(agent);
    pfl_set_unit_slot(L, 1, PFL_TARGET_SLOT, 0);
    return 0;
}

static int teleport(lua_State *L) {
    check_agent(L);
    pf_point to = pfl_check_last_cell(L, 2, "the cell");
    pf_agent *agent = check_agent(L);
    pf_status status = pf_check_footing(agent->plan.grid, to);
    return pfl_push_outcome(L, status == PF_OK ? agent->driver->teleport(agent, to) : status);
}

static pf_agent *check_lone_agent(lua_State *L, const char *method) {
    pf_agent *agent = check_agent(L);
    if (pf_crowd_of(agent)) pfl_raise(L, "this agent is in a crowd: call crowd:%s", method);
    return agent;
}

static int report_state(lua_State *L, pf_agent *agent, pf_state before, pf_status status) {
    pfl_check_status(L, status);
    return pfl_push_state(L, before, agent->state);
}

static int update(lua_State *L) {
    pfl_check_no_options(L, 3);
    pf_agent *agent = check_lone_agent(L, "update");
    pf_state before = agent->state;
    return report_state(L, agent, before, pf_walk_for(agent, pfl_check_dt(L, 2)));
}

static int step(lua_State *L) {
    pfl_check_no_options(L, 2);
    pf_agent *agent = check_lone_agent(L, "step");
    pf_state before = agent->state;
    return report_state(L, agent, before, pf_walk_step(agent));
}

/* ---- Questions */

static int get_cell(lua_State *L) {
    pfl_check_no_options(L, 2);
    return pfl_push_cell(L, check_agent(L)->cell);
}
static int get_direction(lua_State *L) {
    pfl_check_no_options(L, 2);
    pf_agent *agent = check_agent(L);
    pf_vector heading = agent->driver->heading(agent);
    double larger = fmax(fabs(heading.x), fabs(heading.y));
    return pfl_push_vector(L, larger > 0 ? (pf_vector){heading.x / larger, heading.y / larger}
                                         : heading);
}

static int get_link(lua_State *L) {
    pfl_check_no_options(L, 2);
    return pfl_push_link(L, &check_agent(L)->stride);
}

pf_vector pfl_world_position(const pf_layout *layout, const pf_agent *agent) {
    pf_vector at = pf_agent_position(agent);
    double to_middle = (pf_agent_size(agent) - 1) / 2.0;
    return pf_to_world(layout, (pf_vector){at.x + to_middle, at.y + to_middle});
}

static int get_world_position(lua_State *L) {
    pfl_check_no_options(L, 2);
    const pfl_agent *self = pfl_check_object(L, 1, PFL_AGENT);
    return pfl_push_vector(L, pfl_world_position(&self->layout, self->object.native));
}

static int get_target(lua_State *L) {
    pfl_check_no_options(L, 2);
    const pf_target *target = &check_agent(L)->plan.target;
    return target->kind == PF_TO_CELL ? pfl_push_cell(L, target->cell)
                                      : pfl_push_kept_target(L, target);
}

static int get_path(lua_State *L) {
    pfl_check_no_options(L, 2);
    pf_agent *agent = check_agent(L);
    pfl_path_out out;
    pf_path_buffer *buffer = pfl_path_begin(L, &out);
    pf_status status = agent->driver->write_path(agent, buffer);
    if (status == PF_OK && !pf_path_note_links(buffer, pf_agent_terrain(agent)->map))
        status = PF_NO_MEMORY;
    int results = pfl_path_return(L, &out, status, 1);
    lua_pop(L, results - 1); /* the state says why there is none */
    return 1;
}

static int describe(lua_State *L) {
    const pf_agent *agent = check_agent(L);
    lua_pushfstring(L, "%s at %d, %d", pfl_state_name(agent->state), (int)agent->cell.x,
                    (int)agent->cell.y);
    return 1;
}

/* ---- Members */

static pfl_unit_members members_of(const pf_agent *agent) {
    return (pfl_unit_members){agent->speed,   agent->team,  agent->pinned,
                              agent->partial, agent->state, agent->plan.searches};
}

static int get_member(lua_State *L) {
    const pf_agent *agent = check_agent(L);
    if (pfl_is_name(L, 2, "x"))
        pfl_push_number(L, pf_agent_position(agent).x);
    else if (pfl_is_name(L, 2, "y"))
        pfl_push_number(L, pf_agent_position(agent).y);
    else
        pfl_push_unit_member(L, members_of(agent));
    return 1;
}

static int set_member(lua_State *L) {
    pf_agent *agent = check_agent(L);
    pfl_unit_members members = members_of(agent);
    if (!pfl_set_unit_member(L, &members, "agent", "teleport")) return 0;
    agent->speed = members.speed;
    agent->team = members.team;
    agent->pinned = members.pinned;
    agent->driver->notice(agent);
    return 0;
}

void pfl_sync_agent(lua_State *L, pfl_archive *archive) {
    pfl_agent *self = pfl_synced_object(L, archive, PFL_AGENT, sizeof *self, free_agent);
    self->layout = archive->layout;
    self->object.native = pf_sync_agent(&archive->core, self->object.native, &self->walker);
}

void pfl_open_agent(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"setTarget", set_target},
        {"update", update},
        {"step", step},
        {"stop", stop},
        {"teleport", teleport},
        {"getCell", get_cell},
        {"getWorldPosition", get_world_position},
        {"getDirection", get_direction},
        {"getTarget", get_target},
        {"getPath", get_path},
        {"getLink", get_link},
        {NULL, NULL},
    };
    static const luaL_Reg metamethods[] = {{"__newindex", set_member}, {NULL, NULL}};
    pfl_define(L, PFL_AGENT,
               &(pfl_class){methods, metamethods, get_member, describe, pfl_leave_crowd});
    pfl_push_function(L, new_agent);
    lua_setfield(L, -2, "agent");
}
