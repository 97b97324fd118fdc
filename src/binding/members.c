#include "binding/members.h"

#include "binding/check.h"
#include "binding/collector.h"
#include "binding/unit.h"

void *pfl_new_group(lua_State *L, pfl_type type, size_t size, void (*free)(void *)) {
    void *group = pfl_new_object(L, type, size, free, 1);
    lua_newtable(L);
    pfl_set_slot(L, lua_gettop(L) - 1, PFL_MEMBERS_SLOT);
    return group;
}

/* Pops a value into the entry for `member`. */
static void set_entry(lua_State *L, int group, void *member) {
    pfl_push_slot(L, group, PFL_MEMBERS_SLOT);
    lua_pushlightuserdata(L, member);
    lua_pushvalue(L, -3);
    lua_rawset(L, -3);
    lua_pop(L, 2);
}

void pfl_add_member(lua_State *L, int group, void *member) {
    lua_pushvalue(L, -1);
    set_entry(L, group, member);
}

int pfl_finish_adding_member(lua_State *L, void *member, pf_status status) {
    int self = lua_gettop(L);
    if (status != PF_OK) {
        lua_pushnil(L);
        set_entry(L, 1, member);
        pfl_release(lua_touserdata(L, self));
        return pfl_push_failure(L, status);
    }
    pfl_set_unit_slot(L, self, PFL_GROUP_SLOT, 1);
    pfl_account(L);
    return 1;
}

void pfl_forget_group(lua_State *L, int index, void *member) {
    pfl_push_slot(L, index, PFL_GROUP_SLOT);
    lua_pushnil(L);
    set_entry(L, lua_gettop(L) - 1, member);
    lua_pop(L, 1);
    pfl_set_unit_slot(L, index, PFL_GROUP_SLOT, 0);
    pfl_set_unit_slot(L, index, PFL_TARGET_SLOT, 0);
}

int pfl_push_member(lua_State *L, int group, void *member) {
    pfl_push_slot(L, group, PFL_MEMBERS_SLOT);
    lua_pushlightuserdata(L, member);
    lua_rawget(L, -2);
    lua_replace(L, -2);
    return 1;
}

void pfl_push_member_grid(lua_State *L, pfl_options options, const char *group) {
    if (!pfl_push_option(L, options, "profile")) pfl_push_grid_of(L, 1);
    int profile = lua_gettop(L);
    if (!pfl_test(L, profile, PFL_GRID))
        pfl_raise_bad(L, profile, "profile",
                      lua_pushfstring(L, "a profile of the %s's grid", group));
    pfl_push_grid_of(L, 1);
    if (pfl_planner_of(L, profile) != pfl_planner_of(L, -1))
        pfl_raise(L, "profile must be a profile of the %s's grid, got one of another map", group);
    lua_pop(L, 1);
}

const int32_t *pfl_begin_near(lua_State *L, int index, int32_t *team) {
    static const char *const keys[] = {"team", "into", NULL};
    lua_settop(L, index);
    pfl_options options = pfl_check_options(L, index, keys);
    bool has_team = pfl_push_option(L, options, "team");
    if (has_team) *team = pfl_check_team(L, -1);
    pfl_push_option_or_nil(L, options, "into");
    pfl_push_array(L, lua_gettop(L), 0);
    return has_team ? team : NULL;
}
