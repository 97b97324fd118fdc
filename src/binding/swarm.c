/* pathfind.swarm. */
#include "core/swarm/swarm.h"
#include "binding/archive.h"
#include "binding/check.h"
#include "binding/collector.h"
#include "binding/exports.h"
#include "binding/iterator.h"
#include "binding/members.h"
#include "binding/mover.h"
#include "binding/positions.h"
#include "core/swarm/slots.h"

typedef struct {
    pfl_object object; /* a pf_swarm */
    pf_layout layout;
} pfl_swarm;

static pf_swarm *check_swarm(lua_State *L) { return pfl_check(L, 1, PFL_SWARM); }

static const pf_layout *check_layout(lua_State *L) {
    return &((const pfl_swarm *)pfl_check_object(L, 1, PFL_SWARM))->layout;
}

static void free_swarm(void *swarm) { pf_swarm_free(swarm); }

static int new_swarm(lua_State *L) {
    const pfl_grid *maker = pfl_check_grid_object(L, 1);
    pfl_check_squares(L, &maker->layout, "a swarm");
    if (!lua_isnoneornil(L, 2))
        pfl_raise(L, "a swarm takes no options: give them to swarm:mover, got %s", pfl_show(L, 2));
    pfl_swarm *self = pfl_new_group(L, PFL_SWARM, sizeof *self, free_swarm);
    self->layout = maker->layout;
    pfl_adopt(L, &self->object, pf_swarm_new(pfl_grid_now(L, 1, maker), pfl_planner_of(L, 1)));
    return 1;
}

static int add_mover(lua_State *L) {
    static const char *const keys[] = {PFL_MOVER_KEYS, "profile", NULL};
    check_swarm(L);
    int next = 2;
    pf_vector at = pfl_check_position(L, &next, "the position");
    lua_settop(L, next);
    pfl_options options = pfl_check_options(L, next, keys);
    pfl_push_member_grid(L, options, "swarm");
    pf_status status = pfl_push_mover(L, lua_gettop(L), at, options);
    if (status != PF_OK) return pfl_push_failure(L, status);

    pf_swarm *swarm = check_swarm(L);
    pf_mover *mover = pfl_check(L, -1, PFL_MOVER);
    pfl_add_member(L, 1, mover);
    return pfl_finish_adding_member(L, mover, pf_swarm_add(swarm, mover) ? PF_OK : PF_NO_MEMORY);
}

static int remove_mover(lua_State *L) {
    pfl_check_no_options(L, 3);
    const pf_swarm *swarm = check_swarm(L);
    pf_mover *mover = pfl_check(L, 2, PFL_MOVER);
    if (mover->swarm != swarm) pfl_raise(L, "this mover is not in this swarm");
    pfl_leave_swarm(L, 2, mover);
    return 0;
}

static int update(lua_State *L) {
    pfl_check_no_options(L, 3);
    pf_swarm *swarm = check_swarm(L);
    return pfl_finish_change(L, pf_swarm_update(swarm, pfl_check_dt(L, 2)));
}

/* It goes by serial numbers, so movers can come and go meanwhile. */
static int next_mover(lua_State *L, int subject, uint64_t *serial) {
    const pf_swarm *swarm = pfl_subject(L, subject, PFL_SWARM);
    return pfl_push_member(L, subject, pf_roster_next(&swarm->roster, serial));
}

static int movers(lua_State *L) {
    pfl_check_no_options(L, 2);
    check_swarm(L);
    return pfl_push_iterator(L, next_mover, 1);
}

static int get_world_positions(lua_State *L) {
    pfl_check_no_options(L, 3);
    const pf_layout *layout = check_layout(L);
    /* A finalizer can change the swarm while the table is made. */
    size_t count;
    do {
        lua_settop(L, 2);
        count = check_swarm(L)->count;
        pfl_push_array(L, 2, 2 * count);
    } while (count != check_swarm(L)->count);

    const pf_swarm *swarm = check_swarm(L);
    size_t entry = 0;
    for (int i = 1; i < 2 * (int)count; i += 2) {
        pfl_push_vector(L, pfl_body_position(layout, pf_next_listed_body(swarm, &entry)));
        lua_rawseti(L, -3, i + 1);
        lua_rawseti(L, -2, i);
    }
    return 1;
}

static int find_near(lua_State *L) {
    const pf_layout *layout = check_layout(L);
    int next = 2;
    pf_vector at = pf_position_in_cells(layout, pfl_check_position(L, &next, "the position"));
    double distance = pfl_check_budget(L, next, "distance") / pf_world_scale(layout);
    int32_t given;
    const int32_t *team = pfl_begin_near(L, next + 1, &given);
    pf_swarm *swarm = check_swarm(L);
    size_t count = pf_swarm_find_near(swarm, at, distance, team);
    for (int i = 1; i <= (int)count; i++) {
        pfl_push_member(L, 1, pf_swarm_next_near(swarm));
        lua_rawseti(L, -2, i);
    }
    return 1;
}

static void list_movers(lua_State *L, pf_group_slot *slots, size_t count) {
    for (int i = 1; i <= (int)count; i++) {
        lua_rawgeti(L, 2, i);
        const pfl_object *object = pfl_test(L, -1, PFL_MOVER);
        pf_mover *mover = object ? object->native : NULL;
        if (!mover || mover->swarm != check_swarm(L))
            pfl_raise(L, "movers[%d] must be a mover of this swarm, got %s", i,
                      object ? "another" : pfl_show(L, -1));
        slots[i - 1] = (pf_group_slot){mover, {0, 0}};
        lua_pop(L, 1);
    }
}

static int send_group(lua_State *L) {
    const pf_layout *layout = check_layout(L);
    size_t count = pfl_check_list(L, 2, "movers", "a list of movers");
    int options = 3;
    pf_vector given = pfl_check_position(L, &options, "the target");
    pf_vector target = pf_position_in_cells(layout, given);
    lua_settop(L, options);
    if (count == 0) return pfl_push_outcome(L, PF_OK);
    pf_group_slot *slots = lua_newuserdata(L, count * sizeof *slots);
    list_movers(L, slots, count);
    uint64_t group;
    if (pfl_check_status(L, pf_deal_slots(slots, count, target, &group)) != PF_OK)
        pfl_raise(L, "movers must list each mover once, got one twice");

    /* Reading the options can run Lua code, which may take movers out of the swarm. */
    pf_status outcome = PF_UNREACHABLE;
    for (const pf_group_slot *slot = slots; slot < slots + count; slot++) {
        lua_settop(L, options + 1);
        pfl_push_member(L, 1, slot->mover);
        const int mover = options + 2;
        if (lua_isnil(L, mover)) continue;
        pfl_query reading;
        pf_target order = pfl_read_mover_target(L, mover, options, &reading);
        bool has_slot = order.options.query.within < 0;
        order.kind = PF_TO_CELL;
        order.position = has_slot ? slot->at : target;
        pf_status status = pfl_set_mover_target(L, mover, &order, &reading, 0);
        slot->mover->given.target = pf_same_vector(order.position, target)
                                        ? given
                                        : pf_position_in_world(layout, order.position);
        pf_note_group(slot->mover, has_slot ? group : 0, target);
        if (outcome != PF_OK) outcome = status;
    }
    return pfl_push_outcome(L, outcome);
}

static int length(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)check_swarm(L)->count);
    return 1;
}

static int describe(lua_State *L) { return pfl_push_count(L, check_swarm(L)->count, "mover"); }

void pfl_sync_swarm(lua_State *L, pfl_archive *archive) {
    pfl_swarm *self = pfl_synced_object(L, archive, PFL_SWARM, sizeof *self, free_swarm);
    self->layout = archive->layout;
    self->object.native = pf_sync_swarm(&archive->core, self->object.native);
}

void pfl_open_swarm(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"mover", add_mover},
        {"remove", remove_mover},
        {"update", update},
        {"movers", movers},
        {"near", find_near},
        {"send", send_group},
        {"getWorldPositions", get_world_positions},
        {NULL, NULL},
    };
    static const luaL_Reg metamethods[] = {{"__len", length}, {NULL, NULL}};
    pfl_define(L, PFL_SWARM, &(pfl_class){methods, metamethods, NULL, describe, NULL});
    pfl_push_function(L, new_swarm);
    lua_setfield(L, -2, "swarm");
}
