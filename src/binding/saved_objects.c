#include "binding/saved_objects.h"

#include "binding/members.h"
#include "binding/tiles.h"
#include "binding/unit.h"

/* The numbers of the types in a save. */
static const pfl_type TYPES[] = {PFL_GRID,  PFL_PATH,  PFL_ROUTE, PFL_SEARCH, PFL_FIELD, PFL_RANGE,
                                 PFL_CELLS, PFL_AGENT, PFL_CROWD, PFL_MOVER,  PFL_SWARM};

static pfl_object_sync *const SYNCS[] = {
    [PFL_PATH] = pfl_sync_path,   [PFL_ROUTE] = pfl_sync_route, [PFL_SEARCH] = pfl_sync_search,
    [PFL_FIELD] = pfl_sync_field, [PFL_RANGE] = pfl_sync_range, [PFL_CELLS] = pfl_sync_set,
    [PFL_AGENT] = pfl_sync_agent, [PFL_CROWD] = pfl_sync_crowd, [PFL_MOVER] = pfl_sync_mover,
    [PFL_SWARM] = pfl_sync_swarm,
};

static bool is_unit(pfl_type type) { return type == PFL_AGENT || type == PFL_MOVER; }
static bool is_group(pfl_type type) { return type == PFL_CROWD || type == PFL_SWARM; }

/* NULL for a path, a route and a released object. */
static void *native_of(lua_State *L, int index, pfl_type type) {
    return pfl_is_plain(type) ? NULL : ((const pfl_object *)lua_touserdata(L, index))->native;
}

/* The native part of the member after `*serial`, or NULL. */
static void *next_member(pfl_type type, void *group, uint64_t *serial) {
    return type == PFL_CROWD ? pf_crowd_next(group, serial)
                             : pf_roster_next(&((pf_swarm *)group)->roster, serial);
}

/* The number that the value on top has, or 0. It pops that. */
static int number_of(lua_State *L) {
    lua_rawget(L, PFL_NUMBERS);
    int number = (int)lua_tointeger(L, -1);
    lua_pop(L, 1);
    return number;
}

/* ---- Listing */

/* Pops a value, and lists it if it is a new object. Returns whether it was. */
static bool list_alone(lua_State *L, pfl_archive *archive) {
    lua_pushvalue(L, -1);
    if (number_of(L) || !pfl_type_of(L, -1)) return lua_pop(L, 1), false;
    lua_pushvalue(L, -1);
    lua_rawseti(L, PFL_OBJECTS, ++archive->object_count);
    lua_pushinteger(L, archive->object_count);
    lua_rawset(L, PFL_NUMBERS);
    return true;
}

static void list_after_grid(lua_State *L, pfl_archive *archive) {
    pfl_type type = pfl_type_of(L, -1);
    if (type && type != PFL_ROUTE) {
        pfl_push_grid_of(L, -1);
        list_alone(L, archive);
    }
    list_alone(L, archive);
}

static void list_needs(lua_State *L, pfl_archive *archive, int object) {
    static const int unit_slots[] = {PFL_GROUP_SLOT, PFL_TARGET_SLOT, PFL_DATA_SLOT};
    pfl_type type = pfl_type_of(L, object);
    void *native = native_of(L, object, type);
    for (size_t i = 0; native && is_unit(type) && i < 3; i++) {
        pfl_push_slot(L, object, unit_slots[i]);
        list_after_grid(L, archive);
    }
    uint64_t serial = 0;
    for (void *member; native && is_group(type) && (member = next_member(type, native, &serial));) {
        pfl_push_member(L, object, member);
        list_after_grid(L, archive);
    }
}

void pfl_list_object(lua_State *L, pfl_archive *archive) {
    int next = archive->object_count + 1;
    for (list_after_grid(L, archive); next <= archive->object_count; next++, lua_pop(L, 1)) {
        lua_rawgeti(L, PFL_OBJECTS, next);
        list_needs(L, archive, lua_gettop(L));
    }
}

/* ---- Facts */

/* Makes the map of the grid at `grid` the one at hand. */
static void enter_map(lua_State *L, pfl_archive *archive, int grid) {
    pfl_push_slot(L, grid, PFL_PLANNER);
    archive->core.map = &archive->core.maps.items[number_of(L) - 1];
    archive->layout = ((const pfl_grid *)lua_touserdata(L, grid))->layout;
}

/* For the first grid of a map, at `grid`. A map is known by its planner. */
static void begin_map(lua_State *L, pfl_archive *archive, int grid) {
    pf_archive *core = &archive->core;
    pfl_grid *object = lua_touserdata(L, grid);
    if (!pf_begin_map(core, &object->layout, &object->size)) return;
    if (core->stream.is_loading) {
        lua_pushnil(L);
        pfl_start_tiles(L, grid, grid + 1);
        lua_pop(L, 1);
    }
    lua_pushvalue(L, grid);
    lua_rawseti(L, PFL_MAPS, (int)core->maps.count);
    pfl_push_slot(L, grid, PFL_PLANNER);
    core->map->planner = lua_touserdata(L, -1);
    lua_pushinteger(L, (lua_Integer)core->maps.count);
    lua_rawset(L, PFL_NUMBERS);
}

static void join_map(lua_State *L, int grid, int map) {
    pfl_grid *object = lua_touserdata(L, grid);
    lua_rawgeti(L, PFL_MAPS, map);
    const pfl_grid *first = lua_touserdata(L, -1);
    object->layout = first->layout;
    object->size = first->size;
    lua_pushnil(L);
    pfl_inherit_tiles(L, grid, grid + 1, grid + 2);
    lua_newtable(L);
    pfl_set_slot(L, grid, PFL_OWN_PRICING);
    lua_settop(L, grid);
}

static void sync_grid(lua_State *L, pfl_archive *archive, bool is_live) {
    pf_archive *core = &archive->core;
    pf_stream *s = &core->stream;
    pfl_grid *object = pfl_synced_object(L, archive, PFL_GRID, sizeof *object, pfl_free_grid);
    const int grid = lua_gettop(L);
    pfl_push_slot(L, grid, PFL_PLANNER);
    int map = (int)pf_sync_number(s, (uint64_t)number_of(L), core->maps.count);
    if (!map) begin_map(L, archive, grid);
    if (map && s->is_loading) join_map(L, grid, map);
    if (s->fault) return;
    enter_map(L, archive, grid);
    pf_sync_flag(s, &object->is_profile);
    pf_grid *native = is_live ? pf_sync_grid(core, object->object.native) : NULL;
    if (native && s->is_loading) object->object.native = pf_grid_retain(native);
}

/* Pushes the grid of the object at `object`, which is nil when loading. */
static void sync_maker(lua_State *L, pfl_archive *archive, int object) {
    pf_stream *s = &archive->core.stream;
    int number = s->is_loading ? 0 : (pfl_push_grid_of(L, object), number_of(L));
    number = (int)pf_sync_number(s, (uint64_t)number, (uint64_t)archive->object_count);
    lua_rawgeti(L, PFL_OBJECTS, number);
    if (pf_require(s, pfl_test(L, -1, PFL_GRID) != NULL)) enter_map(L, archive, lua_gettop(L));
}

static void sync_object(lua_State *L, pfl_archive *archive, int number) {
    pf_stream *s = &archive->core.stream;
    lua_rawgeti(L, PFL_OBJECTS, number);
    const int object = lua_gettop(L);
    pfl_type type = pfl_type_of(L, object);
    size_t code = 0;
    while (type && TYPES[code] != type) code++;
    PF_SYNC(s, code, sizeof TYPES / sizeof *TYPES - 1);
    type = TYPES[code];
    bool is_live =
        pfl_is_plain(type) || pf_sync_truth(s, !s->is_loading && native_of(L, object, type));
    if (type != PFL_GRID && type != PFL_ROUTE) sync_maker(L, archive, object);
    if (s->fault) return;
    if (!s->is_loading) lua_pushvalue(L, object);

    if (type == PFL_GRID)
        sync_grid(L, archive, is_live);
    else if (is_live)
        SYNCS[type](L, archive);
    else
        pfl_synced_object(L, archive, type, sizeof(pfl_object), NULL);
    if (s->is_loading && pfl_type_of(L, -1) == type) lua_rawseti(L, PFL_OBJECTS, number);
}

static void sync_slot(lua_State *L, pfl_archive *archive, int unit, int slot, const char *what) {
    pfl_push_slot(L, unit, slot);
    pfl_sync_value(L, archive, what);
    if (archive->core.stream.is_loading) pfl_set_slot(L, unit, slot);
}

static void sync_unit(lua_State *L, pfl_archive *archive, int unit, pfl_type type) {
    for (int slot = PFL_TARGET_SLOT; archive->core.stream.is_loading && slot < PFL_DATA_SLOT;
         slot++)
        pfl_set_unit_slot(L, unit, slot, 0);
    sync_slot(L, archive, unit, PFL_TARGET_SLOT, "a target");
    sync_slot(L, archive, unit, PFL_DATA_SLOT,
              type == PFL_AGENT ? "an agent's data" : "a mover's data");
}

/* Pushes the next member of the group at `group`, and returns its native part; or NULL. */
static void *sync_next_member(lua_State *L, pfl_archive *archive, int group, pfl_type type,
                              uint64_t *serial) {
    pf_stream *s = &archive->core.stream;
    void *member = s->is_loading ? NULL : next_member(type, native_of(L, group, type), serial);
    int number = member ? (pfl_push_member(L, group, member), number_of(L)) : 0;
    if (!(number = (int)pf_sync_number(s, (uint64_t)number, (uint64_t)archive->object_count)))
        return NULL;
    lua_rawgeti(L, PFL_OBJECTS, number);
    const pfl_object *unit = pfl_test(L, -1, type == PFL_CROWD ? PFL_AGENT : PFL_MOVER);
    if (!pf_require(s, unit && unit->native)) return NULL;
    pfl_push_grid_of(L, -1);
    pf_require(s, pfl_planner_of(L, -1) == archive->core.map->planner);
    lua_pop(L, 1);
    return s->fault ? NULL : unit->native;
}

static void sync_members(lua_State *L, pfl_archive *archive, int group, pfl_type type) {
    pf_archive *core = &archive->core;
    void *native = native_of(L, group, type);
    if (core->stream.is_loading) lua_newtable(L), pfl_set_slot(L, group, PFL_MEMBERS_SLOT);
    uint64_t serial = 0;
    for (void *member; (member = sync_next_member(L, archive, group, type, &serial));
         lua_settop(L, group)) {
        if (core->stream.is_loading) {
            pfl_add_member(L, group, member);
            pfl_set_unit_slot(L, group + 1, PFL_GROUP_SLOT, group);
        }
        if (type == PFL_CROWD)
            pf_sync_membership(core, native, member);
        else
            pf_sync_swarm_membership(core, native, member);
    }
}

/* Calls `visit` for each live object of a type that `is_wanted`, on its map. */
typedef void object_visit(lua_State *L, pfl_archive *archive, int object, pfl_type type);

static void for_each(lua_State *L, pfl_archive *archive, bool (*is_wanted)(pfl_type),
                     object_visit *visit) {
    const int object = lua_gettop(L) + 1;
    for (int i = 1; !archive->core.stream.fault && i <= archive->object_count;
         i++, lua_settop(L, object - 1)) {
        lua_rawgeti(L, PFL_OBJECTS, i);
        pfl_type type = pfl_type_of(L, object);
        if (!is_wanted(type) || !native_of(L, object, type)) continue;
        pfl_push_grid_of(L, object);
        enter_map(L, archive, object + 1);
        lua_settop(L, object);
        visit(L, archive, object, type);
    }
}

void pfl_sync_objects(lua_State *L, pfl_archive *archive) {
    pf_stream *s = &archive->core.stream;
    const int top = lua_gettop(L);
    archive->object_count = (int)pf_sync_count(s, (size_t)archive->object_count, INT32_MAX - 1);
    for (int i = 1; !s->fault && i <= archive->object_count; i++, lua_settop(L, top))
        sync_object(L, archive, i);
    pfl_sync_tiles(L, archive);
    for_each(L, archive, is_unit, sync_unit);
    for_each(L, archive, is_group, sync_members);
}

/* ---- Progress */

static bool is_search_or_unit(pfl_type type) { return type == PFL_SEARCH || is_unit(type); }

static void sync_own_progress(lua_State *L, pfl_archive *archive, int object, pfl_type type) {
    pf_archive *core = &archive->core;
    void *native = native_of(L, object, type);
    if (type == PFL_SEARCH) pf_sync_search_progress(core, native);
    if (type == PFL_AGENT) pf_sync_agent_progress(core, native);
    if (type == PFL_MOVER) pf_sync_mover_progress(core, native);
    if (type == PFL_CROWD) pf_sync_crowd_progress(core, native);
    if (type == PFL_SWARM) pf_sync_swarm_progress(core, native);
}

void pfl_sync_progress(lua_State *L, pfl_archive *archive) {
    pf_begin_progress(&archive->core);
    for_each(L, archive, is_search_or_unit, sync_own_progress);
    for_each(L, archive, is_group, sync_own_progress);
    pf_end_progress(&archive->core);
}

static void restart(lua_State *L, pfl_archive *archive, int unit, pfl_type type) {
    void *native = native_of(L, unit, type);
    if (type == PFL_AGENT) pf_restart_agent(&archive->core, native);
    if (type == PFL_MOVER) pf_restart_mover(&archive->core, native);
}

void pfl_restart_objects(lua_State *L, pfl_archive *archive) {
    for_each(L, archive, is_unit, restart);
}

void pfl_discard_objects(lua_State *L, const pfl_archive *archive) {
    /* A group that is freed lets go of its members without making them move up. */
    for (int groups = 1; groups >= 0; groups--)
        for (int i = 1; i <= archive->object_count; i++, lua_pop(L, 1)) {
            lua_rawgeti(L, PFL_OBJECTS, i);
            pfl_type type = pfl_type_of(L, -1);
            if (type && !pfl_is_plain(type) && is_group(type) == groups)
                pfl_release(lua_touserdata(L, -1));
        }
}
