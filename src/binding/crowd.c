/* pathfind.crowd. */
#include "core/crowd/crowd.h"
#include "binding/agent.h"
#include "binding/archive.h"
#include "binding/check.h"
#include "binding/collector.h"
#include "binding/exports.h"
#include "binding/iterator.h"
#include "binding/members.h"

typedef struct {
    pfl_object object; /* a pf_crowd */
    pf_layout layout;
} pfl_crowd;

static pf_crowd *check_crowd(lua_State *L) { return pfl_check(L, 1, PFL_CROWD); }

static void free_crowd(void *crowd) { pf_crowd_free(crowd); }

static int new_crowd(lua_State *L) {
    const pfl_grid *maker = pfl_check_grid_object(L, 1);
    if (!lua_isnoneornil(L, 2))
        pfl_raise(L, "a crowd takes no options: give them to crowd:agent, got %s", pfl_show(L, 2));
    pfl_crowd *self = pfl_new_group(L, PFL_CROWD, sizeof *self, free_crowd);
    self->layout = maker->layout;
    pf_grid *grid = pfl_grid_now(L, 1, maker);
    pfl_adopt(L, &self->object, pf_crowd_new(grid, pfl_planner_of(L, 1)));
    return 1;
}

static int add_agent(lua_State *L) {
    static const char *const keys[] = {PFL_AGENT_KEYS, "profile", "pinned", NULL};
    check_crowd(L);
    int next = 2;
    pf_point at = pfl_check_cell(L, &next, "the cell");
    lua_settop(L, next);
    pfl_options options = pfl_check_options(L, next, keys);
    bool pinned = false;
    pfl_flag_option(L, options, "pinned", &pinned);
    pfl_push_member_grid(L, options, "crowd");

    pf_agent *agent = pfl_push_agent(L, lua_gettop(L), at, options);
    if (!agent) return pfl_push_failure(L, PF_OUTSIDE);
    pfl_refuse_lone_options(L, &agent->defaults);
    agent->pinned = pinned;
    pf_crowd *crowd = check_crowd(L);
    pfl_add_member(L, 1, agent);
    return pfl_finish_adding_member(L, agent, pf_crowd_add(crowd, agent));
}

static int remove_agent(lua_State *L) {
    pfl_check_no_options(L, 3);
    const pf_crowd *crowd = check_crowd(L);
    pf_agent *agent = pfl_check(L, 2, PFL_AGENT);
    if (pf_crowd_of(agent) != crowd) pfl_raise(L, "this agent is not in this crowd");
    pfl_leave_crowd(L, 2, agent);
    return 0;
}

static int update(lua_State *L) {
    pfl_check_no_options(L, 3);
    pf_crowd *crowd = check_crowd(L);
    return pfl_finish_change(L, pf_crowd_update(crowd, pfl_check_dt(L, 2)));
}

static int step(lua_State *L) {
    pfl_check_no_options(L, 2);
    pf_crowd *crowd = check_crowd(L);
    return pfl_finish_change(L, pf_crowd_step(crowd));
}

static int agent_at(lua_State *L) {
    check_crowd(L);
    pf_point at = pfl_check_last_cell(L, 2, "the cell");
    return pfl_push_member(L, 1, pf_crowd_at(check_crowd(L), at));
}

/* It goes by serial numbers, so agents can come and go meanwhile. */
static int next_agent(lua_State *L, int subject, uint64_t *serial) {
    return pfl_push_member(L, subject, pf_crowd_next(pfl_subject(L, subject, PFL_CROWD), serial));
}

static int agents(lua_State *L) {
    pfl_check_no_options(L, 2);
    check_crowd(L);
    return pfl_push_iterator(L, next_agent, 1);
}

static int get_world_positions(lua_State *L) {
    pfl_check_no_options(L, 3);
    const pfl_crowd *self = pfl_check_object(L, 1, PFL_CROWD);
    /* A finalizer can change the crowd while the table is made. */
    size_t count;
    do {
        lua_settop(L, 2);
        count = pf_crowd_count(check_crowd(L));
        pfl_push_array(L, 2, 2 * count);
    } while (count != pf_crowd_count(check_crowd(L)));

    uint64_t serial = 0;
    for (int i = 1; i < 2 * (int)count; i += 2) {
        pf_vector at =
            pfl_world_position(&self->layout, pf_crowd_next(self->object.native, &serial));
        pfl_push_number(L, at.x);
        lua_rawseti(L, -2, i);
        pfl_push_number(L, at.y);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

/* In cells. An agent stands for where it is now, between two cells too. */
static pf_vector check_centre(lua_State *L, int *index) {
    if (!pfl_test(L, *index, PFL_AGENT)) return pfl_check_vector(L, index, "the position");
    return pf_agent_position(pfl_check(L, (*index)++, PFL_AGENT));
}

static int find_near(lua_State *L) {
    check_crowd(L);
    int next = 2;
    pf_vector at = check_centre(L, &next);
    double distance = pfl_check_budget(L, next, "distance");
    int32_t given;
    const int32_t *team = pfl_begin_near(L, next + 1, &given);
    pf_crowd *crowd = check_crowd(L);
    size_t count = pf_crowd_find_near(crowd, at, distance, team);
    for (int i = 1; i <= (int)count; i++) {
        pfl_push_member(L, 1, pf_crowd_next_near(crowd));
        lua_rawseti(L, -2, i);
    }
    return 1;
}

/* The agent on top of the stack. */
static pf_agent *check_member(lua_State *L, int entry) {
    const pfl_object *agent = pfl_test(L, -1, PFL_AGENT);
    if (!agent || !agent->native || pf_crowd_of(agent->native) != check_crowd(L))
        pfl_raise(L, "agents[%d] must be an agent of this crowd, got %s", entry,
                  agent ? "another" : pfl_show(L, -1));
    return agent->native;
}

/* Reads the options of `send` for the agent on top of the stack. */
static pf_target read_target(lua_State *L, int options, pf_point cell, pfl_query *reading) {
    pf_target target = pfl_read_agent_target(L, lua_gettop(L), options, reading);
    target.kind = PF_TO_CELL;
    target.cell = cell;
    return target;
}

static int send_group(lua_State *L) {
    check_crowd(L);
    size_t count = pfl_check_list(L, 2, "agents", "a list of agents");
    int options = 3;
    pf_point goal = pfl_check_cell(L, &options, "the target");
    lua_settop(L, options);
    if (count == 0) return pfl_push_outcome(L, PF_OK);
    pf_post *posts = lua_newuserdata(L, count * sizeof *posts);
    pfl_query reading;
    lua_rawgeti(L, 2, 1);
    check_member(L, 1);
    pf_query query = read_target(L, options, goal, &reading).options.query;
    query.goals = pf_one_point(&goal);
    for (int i = 1; i <= (int)count; i++) {
        lua_rawgeti(L, 2, i);
        posts[i - 1].agent = check_member(L, i);
        lua_pop(L, 1);
    }
    uint64_t group;
    if (pfl_check_status(L, pf_deal_formation(posts, count, &query, &group)) != PF_OK)
        pfl_raise(L, "agents must list each agent once, got one twice");

    /* Reading the options can run Lua code, which may take agents out of the crowd. */
    pf_status outcome = PF_UNREACHABLE;
    for (const pf_post *post = posts; post < posts + count; post++) {
        lua_settop(L, options + 1);
        pfl_push_member(L, 1, post->agent);
        int agent = lua_gettop(L);
        if (lua_isnil(L, agent)) continue;
        pf_target target = read_target(L, options, post->cell, &reading);
        pf_status status = pfl_set_agent_target(L, agent, &target, &reading, 0);
        if (pf_crowd_of(post->agent)) pf_join_group(post->agent, group);
        if (outcome != PF_OK) outcome = status;
    }
    return pfl_push_outcome(L, outcome);
}

static int length(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)pf_crowd_count(check_crowd(L)));
    return 1;
}

static int describe(lua_State *L) {
    return pfl_push_count(L, pf_crowd_count(check_crowd(L)), "agent");
}

void pfl_sync_crowd(lua_State *L, pfl_archive *archive) {
    pfl_crowd *self = pfl_synced_object(L, archive, PFL_CROWD, sizeof *self, free_crowd);
    self->layout = archive->layout;
    self->object.native = pf_sync_crowd(&archive->core, self->object.native);
}

void pfl_open_crowd(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"agent", add_agent}, {"remove", remove_agent}, {"update", update},
        {"step", step},       {"at", agent_at},         {"agents", agents},
        {"near", find_near},  {"send", send_group},     {"getWorldPositions", get_world_positions},
        {NULL, NULL},
    };
    static const luaL_Reg metamethods[] = {{"__len", length}, {NULL, NULL}};
    pfl_define(L, PFL_CROWD, &(pfl_class){methods, metamethods, NULL, describe, NULL});
    pfl_push_function(L, new_crowd);
    lua_setfield(L, -2, "crowd");
}
