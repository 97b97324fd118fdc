#include "binding/unit.h"

#include "binding/check.h"
#include "binding/collector.h"
#include "binding/tiles.h"

static const char *const STATE_NAMES[] = {
    [PF_STATE_IDLE] = "idle",       [PF_STATE_MOVING] = "moving",   [PF_STATE_WAITING] = "waiting",
    [PF_STATE_ARRIVED] = "arrived", [PF_STATE_BLOCKED] = "blocked",
};

/* An empty slot holds false, so that filling it again needs no memory. */
void pfl_set_unit_slot(lua_State *L, int unit, int slot, int index) {
    if (index)
        lua_pushvalue(L, index);
    else
        lua_pushboolean(L, false);
    pfl_set_slot(L, unit, slot);
}

void pfl_begin_unit(lua_State *L, const pfl_query *defaults) {
    int unit = lua_gettop(L);
    for (int slot = PFL_TARGET_SLOT; slot < PFL_DATA_SLOT; slot++)
        pfl_set_unit_slot(L, unit, slot, slot == PFL_DEFAULT_SIGHT_SLOT ? defaults->sight : 0);
}

pf_planner *pfl_planner_of(lua_State *L, int grid) {
    pfl_push_slot(L, grid, PFL_PLANNER);
    pf_planner *planner = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return planner;
}

int32_t pfl_check_team(lua_State *L, int index) {
    return pfl_check_whole(L, index, "team", -INT32_MAX, INT32_MAX);
}

double pfl_check_dt(lua_State *L, int index) {
    return lua_isnoneornil(L, index) ? 1 : pfl_check_amount(L, index, "dt");
}

/* ---- Orders */

static const char *article_for(const char *noun) { return noun[0] == 'a' ? "an" : "a"; }

pf_field *pfl_check_own_field(lua_State *L, const pf_grid *grid, const char *noun) {
    pf_field *field = pfl_check(L, 2, PFL_FIELD);
    if (pf_field_grid(field) != grid)
        pfl_raise(L, "the field must be made from the %s's own grid or profile, got another's",
                  noun);
    return field;
}

void pfl_check_quarry(lua_State *L, const pf_plan *chaser, const pf_plan *quarry,
                      const char *noun) {
    if (quarry == chaser)
        pfl_raise(L, "the target must be another %s, got the %s itself", noun, noun);
    if (quarry->grid->world != chaser->grid->world)
        pfl_raise(L, "the target must be %s %s on the same map, got one on another",
                  article_for(noun), noun);
}

pf_status pfl_finish_order(lua_State *L, int unit, pf_status status, const pfl_query *reading,
                           int kept) {
    pfl_check_status(L, status);
    pfl_set_unit_slot(L, unit, PFL_TARGET_SLOT, kept);
    pfl_set_unit_slot(L, unit, PFL_SIGHT_SLOT, reading->sight);
    return status;
}

int pfl_push_outcome(lua_State *L, pf_status status) {
    pfl_account(L);
    if (status != PF_OK) return pfl_push_failure(L, status);
    lua_pushboolean(L, true);
    return 1;
}

/* ---- Questions */

const char *pfl_state_name(pf_state state) { return STATE_NAMES[state]; }

int pfl_push_state(lua_State *L, pf_state before, pf_state state) {
    pfl_account(L);
    lua_pushstring(L, STATE_NAMES[state]);
    lua_pushboolean(L, state != before);
    return 2;
}

int pfl_push_link(lua_State *L, const pf_stride *stride) {
    if (!stride->by_link || !pf_under_way(stride)) return pfl_push_nil(L);
    pfl_push_cell(L, stride->from);
    pfl_push_cell(L, stride->to);
    pfl_push_number(L, stride->done);
    pfl_push_grid_of(L, 1);
    pfl_push_tile(L, -1, stride->tile);
    lua_replace(L, -2);
    return 6;
}

int pfl_push_kept_target(lua_State *L, const pf_target *target) {
    if (target->kind == PF_TO_NOWHERE) return pfl_push_nil(L);
    pfl_push_slot(L, 1, PFL_TARGET_SLOT);
    return 1;
}

int pfl_push_unit_member(lua_State *L, pfl_unit_members members) {
    if (pfl_is_name(L, 2, "state"))
        lua_pushstring(L, STATE_NAMES[members.state]);
    else if (pfl_is_name(L, 2, "data"))
        pfl_push_slot(L, 1, PFL_DATA_SLOT);
    else if (pfl_is_name(L, 2, "speed"))
        pfl_push_number(L, members.speed);
    else if (pfl_is_name(L, 2, "partial"))
        lua_pushboolean(L, members.partial);
    else if (pfl_is_name(L, 2, "pinned"))
        lua_pushboolean(L, members.pinned);
    else if (pfl_is_name(L, 2, "plans"))
        pfl_push_number(L, (double)members.plans);
    else if (pfl_is_name(L, 2, "team"))
        lua_pushinteger(L, members.team);
    else
        lua_pushnil(L);
    return 1;
}

bool pfl_set_unit_member(lua_State *L, pfl_unit_members *members, const char *noun,
                         const char *move) {
    const pfl_unit_members was = *members;
    lua_settop(L, 3);
    if (pfl_is_name(L, 2, "data"))
        pfl_set_slot(L, 1, PFL_DATA_SLOT);
    else if (pfl_is_name(L, 2, "speed"))
        members->speed = pfl_check_amount(L, 3, "speed");
    else if (pfl_is_name(L, 2, "pinned"))
        members->pinned = pfl_check_flag(L, 3, "pinned");
    else if (pfl_is_name(L, 2, "team"))
        members->team = pfl_check_team(L, 3);
    else
        pfl_raise(L,
                  "%s %s's %s cannot be set, only speed, team, pinned and data (move it with "
                  "%s, and keep the game's own values in data)",
                  article_for(noun), noun, pfl_show(L, 2), move);
    return members->speed != was.speed || members->pinned != was.pinned ||
           members->team != was.team;
}
