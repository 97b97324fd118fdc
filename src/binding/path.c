#include "binding/path.h"

#include <math.h>
#include <string.h>

#include "binding/archive.h"
#include "binding/cells.h"
#include "binding/check.h"
#include "binding/collector.h"
#include "binding/exports.h"
#include "binding/grid_object.h"
#include "binding/tiles.h"
#include "core/path/cursor.h"
#include "core/path/derive.h"
#include "core/path/notes.h"
#include "core/path/smooth.h"
#include "core/query/find.h"

/* A path's userdata is this and then the pf_path, so it needs no finalizer. It shares the user
 * value of its grid. */
typedef struct {
    _Alignas(pf_path) uint32_t run; /* where the last point was read */
} path_head;

static pf_path *path_of(path_head *head) { return (pf_path *)(head + 1); }

static void *resize(void *context, void *block, size_t old_size, size_t size) {
    pfl_path_out *out = context;
    bool in_room = block == out->room;
    if (size <= sizeof out->room && (in_room || (!block && !out->room_taken))) {
        out->room_taken = size > 0;
        return size > 0 ? out->room : NULL;
    }
    void *heap;
    lua_Alloc allocate = lua_getallocf(out->L, &heap);
    if (!in_room) return allocate(heap, block, old_size, size);
    void *moved = allocate(heap, NULL, 0, size);
    if (!moved) return NULL;
    out->room_taken = false;
    return memcpy(moved, block, old_size);
}

pf_path_buffer *pfl_path_begin(lua_State *L, pfl_path_out *out) {
    out->memory = (pf_memory){.resize = resize, .context = out};
    out->buffer = (pf_path_buffer){.memory = &out->memory};
    out->L = L;
    out->room_taken = false;
    return &out->buffer;
}

int pfl_new_block(lua_State *L) {
    lua_newuserdata(L, (size_t)lua_tointeger(L, 1));
    return 1;
}

/* Makes a path of the new userdata on top. */
static void fill_path(lua_State *L, path_head *head, const pf_path *path, size_t bytes, int maker) {
    head->run = 0;
    memcpy(path_of(head), path, bytes);
    lua_getuservalue(L, maker);
    lua_setuservalue(L, -2);
    lua_pushvalue(L, lua_upvalueindex(PFL_PATH));
    lua_setmetatable(L, -2);
}

/* A path on the heap must be freed even if its userdata cannot be had. */
static void push_spilled(lua_State *L, pfl_path_out *out, size_t bytes, int maker) {
    lua_pushvalue(L, lua_upvalueindex(PFL_NEW_BLOCK));
    lua_pushinteger(L, (lua_Integer)sizeof(path_head) + (lua_Integer)bytes);
    bool failed = lua_pcall(L, 1, 1, 0) != 0;
    if (!failed) fill_path(L, lua_touserdata(L, -1), out->buffer.path, bytes, maker);
    pf_path_buffer_free(&out->buffer);
    if (failed) lua_error(L);
}

int pfl_grid_path_return(lua_State *L, pfl_path_out *out, pf_status status, int maker) {
    int results = 1;
    if (status != PF_OK) {
        pf_path_buffer_free(&out->buffer);
        results = pfl_push_failure(L, status);
    } else {
        size_t bytes = pf_path_bytes(out->buffer.path);
        if (PF_RARELY(!out->room_taken)) {
            push_spilled(L, out, bytes, maker);
        } else {
            path_head *head = lua_newuserdata(L, sizeof *head + bytes);
            fill_path(L, head, out->buffer.path, bytes, maker);
        }
    }
    pfl_account(L);
    return results;
}

int pfl_path_return(lua_State *L, pfl_path_out *out, pf_status status, int maker) {
    pfl_push_grid_of(L, maker);
    int grid_index = lua_gettop(L);
    int results = pfl_grid_path_return(L, out, status, grid_index);
    lua_remove(L, grid_index);
    return results;
}

static path_head *check_head(lua_State *L, int index) {
    path_head *head = pfl_test(L, index, PFL_PATH);
    if (PF_RARELY(!head)) pfl_raise_unusable(L, index, PFL_PATH);
    return head;
}

const pf_path *pfl_check_path(lua_State *L, int index) { return path_of(check_head(L, index)); }

static pf_path_point point_at(path_head *head, size_t index) {
    return pf_path_get(path_of(head), (uint32_t)index, &head->run);
}

/* Reads (path, i). False where the path has no such point. */
static bool check_point(lua_State *L, pf_path_point *point) {
    path_head *head = check_head(L, 1);
    size_t index;
    if (!pfl_check_index(L, pf_path_length(path_of(head)), &index)) return false;
    *point = point_at(head, index);
    return true;
}

static int get(lua_State *L) {
    pf_path_point point;
    return check_point(L, &point) ? pfl_push_cell(L, point.at) : pfl_push_nil(L);
}

static int get_cost(lua_State *L) {
    pf_path_point point;
    if (!check_point(L, &point)) return pfl_push_nil(L);
    return pfl_push_cost(L, point.cost, path_of(lua_touserdata(L, 1))->one);
}

static int is_link(lua_State *L) {
    pf_path_point point;
    lua_pushboolean(L, check_point(L, &point) && point.by_link);
    return 1;
}

/* For the point that check_point has just read. */
static pf_path_note last_note(lua_State *L) {
    path_head *head = lua_touserdata(L, 1);
    return pf_path_note_at(path_of(head), head->run);
}

static int get_link(lua_State *L) {
    pf_path_point point;
    pfl_push_tile(L, 1, check_point(L, &point) && point.by_link ? last_note(L).tile : PF_NO_TILE);
    return 1;
}

static int get_turn(lua_State *L) {
    pf_path_point point;
    uint32_t turn = check_point(L, &point) ? last_note(L).turn : 0;
    if (!turn) return pfl_push_nil(L);
    pfl_push_number(L, turn);
    return 1;
}

static int next_point(lua_State *L) {
    path_head *head = check_head(L, 1);
    lua_Integer last = lua_tointeger(L, 2);
    if (last < 0 || last >= (lua_Integer)pf_path_length(path_of(head))) return 0;
    lua_pushinteger(L, last + 1);
    return 1 + pfl_push_cell(L, point_at(head, (size_t)last).at);
}

/* Like ipairs it has one iterator for all loops, since LuaJIT compiles a loop for one function. */
static int points(lua_State *L) {
    pfl_check_no_options(L, 2);
    check_head(L, 1);
    lua_getfield(L, lua_upvalueindex(PFL_PATH), "nextPoint");
    lua_pushvalue(L, 1);
    lua_pushinteger(L, 0);
    return 3;
}

static int to_table(lua_State *L) {
    pfl_check_no_options(L, 2);
    path_head *head = check_head(L, 1);
    int length = (int)pf_path_length(path_of(head));
    lua_createtable(L, length, 0);
    for (int i = 0; i < length; i++) {
        lua_createtable(L, 0, 2);
        pfl_push_cell(L, point_at(head, (size_t)i).at);
        lua_setfield(L, -3, "y");
        lua_setfield(L, -2, "x");
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int to_array(lua_State *L) {
    pfl_check_no_options(L, 3);
    path_head *head = check_head(L, 1);
    int length = (int)pf_path_length(path_of(head));
    pfl_push_array(L, 2, 2 * (size_t)length);
    for (int i = 0; i < length; i++) {
        pf_point at = point_at(head, (size_t)i).at;
        lua_pushinteger(L, at.x);
        lua_rawseti(L, -2, 2 * i + 1);
        lua_pushinteger(L, at.y);
        lua_rawseti(L, -2, 2 * i + 2);
    }
    return 1;
}

/* Returns a path that has been made from the one at index 1. */
static int return_derived(lua_State *L, pfl_path_out *out, pf_status status) {
    if (status == PF_OK && !pf_path_inherit_notes(&out->buffer, path_of(lua_touserdata(L, 1))))
        status = PF_NO_MEMORY;
    return pfl_path_return(L, out, status, 1);
}

static int truncate_path(lua_State *L) {
    pfl_check_no_options(L, 3);
    const pf_path *path = pfl_check_path(L, 1);
    double budget = pfl_check_budget(L, 2, "budget");
    pfl_path_out out;
    return return_derived(L, &out, pf_path_truncate(path, budget, pfl_path_begin(L, &out)));
}

/* The cost of the path up to the end of a turn, which is always at a waypoint. */
static pf_cost cost_of_turns(const pf_path *path, size_t turns) {
    uint32_t last = 0;
    while (last + 1 < path->count && pf_path_note_at(path, last + 1).turn <= turns) last++;
    return pf_waypoint_point(path->waypoints[last]).cost;
}

static int truncate_turns(lua_State *L) {
    pfl_check_no_options(L, 2);
    pfl_check_no_options(L, 3);
    const pf_path *path = pfl_check_path(L, 1);
    size_t turns = lua_isnoneornil(L, 2) ? 1 : pfl_optional_count(L, 2, "turns", 0);
    if (!pf_path_note_at(path, 0).turn)
        pfl_raise(L, "this path has no turns: find it with the option movePoints");
    double budget = pf_cost_value(cost_of_turns(path, turns), path->one);
    pfl_path_out out;
    return return_derived(L, &out, pf_path_truncate(path, budget, pfl_path_begin(L, &out)));
}

static int smooth(lua_State *L) {
    pfl_check_no_options(L, 3);
    const pf_path *path = pfl_check_path(L, 1);
    double clearance = lua_isnoneornil(L, 2)
                           ? PF_DEFAULT_CLEARANCE
                           : pfl_check_number(L, 2, "clearance", 0, 0.5, "a number from 0 to 0.5");
    pfl_push_grid_of(L, 1);
    pf_grid *grid = pfl_check_grid(L, -1);
    pfl_path_out out;
    return return_derived(L, &out, pf_smooth_path(grid, path, clearance, pfl_path_begin(L, &out)));
}

static int corners(lua_State *L) {
    const pf_path *path = pfl_check_path(L, 1);
    pfl_check_no_options(L, 2);
    pfl_path_out out;
    return return_derived(L, &out, pf_path_corners(path, pfl_path_begin(L, &out)));
}

static int length(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)pf_path_length(pfl_check_path(L, 1)));
    return 1;
}

static int member(lua_State *L) {
    const pf_path *path = pfl_check_path(L, 1);
    if (pfl_is_name(L, 2, "cost")) return pfl_push_cost(L, pf_path_end(path).cost, path->one);
    if (pfl_is_name(L, 2, "partial")) {
        lua_pushboolean(L, path->partial);
        return 1;
    }
    if (lua_type(L, 2) == LUA_TNUMBER)
        pfl_raise(L, "a path is not a list: use path:get(i), path:points() or path:toTable()");
    return 0;
}

static int describe(lua_State *L) {
    const pf_path *path = pfl_check_path(L, 1);
    pf_path_point start = pf_waypoint_point(path->waypoints[0]), end = pf_path_end(path);
    int count = (int)pf_path_length(path);
    double cost = floor(pf_cost_value(end.cost, path->one) * 1000 + 0.5) / 1000;
    lua_pushfstring(L, "%d,%d to %d,%d; %d point%s; cost %s%s", start.at.x, start.at.y, end.at.x,
                    end.at.y, count, count == 1 ? "" : "s", pfl_show_number(L, cost),
                    path->partial ? "; partial" : "");
    return 1;
}

void pfl_sync_path(lua_State *L, pfl_archive *archive) {
    pf_archive *core = &archive->core;
    pf_path loaded = {0},
            *path = core->stream.is_loading ? &loaded : path_of(lua_touserdata(L, -1));
    size_t bytes = pf_sync_path_head(core, path);
    if (pf_has_loaded(&core->stream)) {
        int maker = lua_gettop(L);
        path_head *head = memset(lua_newuserdata(L, sizeof *head + bytes), 0, sizeof *head + bytes);
        fill_path(L, head, &loaded, sizeof loaded, maker);
        path = path_of(head);
    }
    if (bytes) pf_sync_path_body(core, path);
}

void pfl_open_path(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"get", get},          {"getCost", get_cost}, {"isLink", is_link},
        {"getLink", get_link}, {"getTurn", get_turn}, {"points", points},
        {"toTable", to_table}, {"toArray", to_array}, {"truncate", truncate_path},
        {"smooth", smooth},    {"corners", corners},  {"truncateTurns", truncate_turns},
        {NULL, NULL},
    };
    static const luaL_Reg metamethods[] = {
        {"__len", length}, {"nextPoint", next_point}, {NULL, NULL}};
    pfl_define(L, PFL_PATH, &(pfl_class){methods, metamethods, member, describe, NULL});
}
