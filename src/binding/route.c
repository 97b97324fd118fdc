/* pathfind.route, and a route's methods. */
#include "binding/route.h"

#include "binding/archive.h"
#include "binding/check.h"
#include "binding/collector.h"
#include "binding/exports.h"
#include "binding/grid_object.h"
#include "binding/positions.h"
#include "binding/query_options.h"
#include "core/query/trip.h"

/* A route's userdata is this and then the pf_route, so it needs no finalizer. */
typedef struct {
    pf_layout layout;
    pf_vector ends[2]; /* in world units, so that they can be exactly what the game gave */
} route_head;

static pf_route *route_of(route_head *head) { return (pf_route *)(head + 1); }

pf_route_buffer *pfl_route_begin(lua_State *L, pfl_route_out *out) {
    out->buffer = (pf_route_buffer){.memory = pfl_path_begin(L, &out->room)->memory};
    return &out->buffer;
}

/* If memory runs out it returns false with the error on top, so that the buffer can be freed. */
static bool push_block(lua_State *L, const pfl_route_out *out, size_t bytes) {
    if (out->room.room_taken) return lua_newuserdata(L, bytes) != NULL;
    lua_pushvalue(L, lua_upvalueindex(PFL_NEW_BLOCK));
    lua_pushinteger(L, (lua_Integer)bytes);
    return lua_pcall(L, 1, 1, 0) == 0;
}

int pfl_route_return(lua_State *L, pfl_route_out *out, pf_status status, pf_layout layout) {
    const pf_route *route = out->buffer.route;
    size_t bytes = status == PF_OK ? pf_route_bytes(route->count) : 0;
    bool made = bytes && push_block(L, out, sizeof(route_head) + bytes);
    if (made) {
        route_head *head = lua_touserdata(L, -1);
        *head = (route_head){layout,
                             {pf_position_in_world(&layout, route->stops[0].at),
                              pf_position_in_world(&layout, pf_route_end(route).at)}};
        memcpy(route_of(head), route, bytes);
        lua_pushvalue(L, lua_upvalueindex(PFL_ROUTE));
        lua_setmetatable(L, -2);
    }
    pf_route_buffer_free(&out->buffer);
    if (bytes && !made) lua_error(L);
    int results = made ? 1 : pfl_push_failure(L, status);
    pfl_account(L);
    return results;
}

/* An end that has moved by no more than the gap kept from walls is returned as it was given. */
static void keep_end(route_head *head, size_t which, pf_vector reached, pf_vector given) {
    pf_vector moved = pf_minus(reached, pf_position_in_cells(&head->layout, given));
    if (fabs(moved.x) + fabs(moved.y) <= 3 * PF_SKIN) head->ends[which] = given;
}

static int find_route(lua_State *L) {
    static const char *const keys[] = {"radius",  "closest", "within", "beyond",
                                       "maxCost", "avoid",   NULL};
    const pfl_grid *object = pfl_check_grid_object(L, 1);
    const pf_layout *layout = &object->layout;
    pfl_check_squares(L, layout, "route");
    int next = 2;
    pf_vector from = pfl_check_position(L, &next, "the start");
    pf_vector to = pfl_check_position(L, &next, "the goal");
    pf_trip trip = {pf_position_in_cells(layout, from), pf_position_in_cells(layout, to), 0, -1, 0};
    pfl_query reading;
    pfl_query_begin(&reading);
    reading.scale = pf_world_scale(layout);
    pfl_options options = pfl_check_options(L, next, keys);
    pfl_query_read(L, options, &reading);
    if (pfl_push_option(L, options, "radius")) trip.radius = pfl_check_radius(L, -1, layout);
    trip.within = reading.query.within;
    trip.beyond = reading.query.beyond;

    pf_grid *grid = pfl_grid_now(L, 1, object);
    pfl_query_finish(L, &reading, grid);
    pfl_route_out out;
    pf_status status = pf_find_route(grid, &trip, &reading.query, pfl_route_begin(L, &out));
    if (pfl_route_return(L, &out, status, *layout) != 1) return 2;
    route_head *head = lua_touserdata(L, -1);
    keep_end(head, 0, route_of(head)->stops[0].at, from);
    keep_end(head, 1, pf_route_end(route_of(head)).at, to);
    return 1;
}

static route_head *check_head(lua_State *L) {
    route_head *head = pfl_test(L, 1, PFL_ROUTE);
    if (PF_RARELY(!head)) pfl_raise_unusable(L, 1, PFL_ROUTE);
    return head;
}

static double length_of(route_head *head) {
    return pf_route_end(route_of(head)).distance * pf_world_scale(&head->layout);
}

static pf_vector position_of(route_head *head, size_t index) {
    if (index == 0 || index + 1 == route_of(head)->count) return head->ends[index > 0];
    return pf_position_in_world(&head->layout, route_of(head)->stops[index].at);
}

static int get(lua_State *L) {
    route_head *head = check_head(L);
    size_t index;
    if (!pfl_check_index(L, route_of(head)->count, &index)) return pfl_push_nil(L);
    return pfl_push_vector(L, position_of(head, index));
}

static int is_link(lua_State *L) {
    route_head *head = check_head(L);
    size_t index;
    lua_pushboolean(L, pfl_check_index(L, route_of(head)->count, &index) &&
                           route_of(head)->stops[index].link_price);
    return 1;
}

static int get_position(lua_State *L) {
    route_head *head = check_head(L);
    double distance = pfl_check_number(L, 2, "distance", -INFINITY, INFINITY, "a number");
    pfl_check_no_options(L, 3);
    if (distance >= length_of(head)) return pfl_push_vector(L, head->ends[1]);
    if (distance <= 0) return pfl_push_vector(L, head->ends[0]);
    pf_vector at = pf_route_position(route_of(head), distance / pf_world_scale(&head->layout));
    return pfl_push_vector(L, pf_position_in_world(&head->layout, at));
}

static int next_point(lua_State *L) {
    route_head *head = check_head(L);
    lua_Integer last = lua_tointeger(L, 2);
    if (last < 0 || last >= (lua_Integer)route_of(head)->count) return 0;
    lua_pushinteger(L, last + 1);
    return 1 + pfl_push_vector(L, position_of(head, (size_t)last));
}

/* One iterator serves all loops, as for paths. */
static int points(lua_State *L) {
    check_head(L);
    pfl_check_no_options(L, 2);
    lua_getfield(L, lua_upvalueindex(PFL_ROUTE), "nextPoint");
    lua_pushvalue(L, 1);
    lua_pushinteger(L, 0);
    return 3;
}

static int to_array(lua_State *L) {
    route_head *head = check_head(L);
    pfl_check_no_options(L, 3);
    int count = (int)route_of(head)->count;
    pfl_push_array(L, 2, 2 * (size_t)count);
    for (int i = 0; i < count; i++) {
        pf_vector at = position_of(head, (size_t)i);
        pfl_push_number(L, at.x);
        lua_rawseti(L, -2, 2 * i + 1);
        pfl_push_number(L, at.y);
        lua_rawseti(L, -2, 2 * i + 2);
    }
    return 1;
}

static int count_points(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)route_of(check_head(L))->count);
    return 1;
}

static int member(lua_State *L) {
    route_head *head = check_head(L);
    if (lua_type(L, 2) == LUA_TNUMBER)
        pfl_raise(L, "a route is not a list: use route:get(i), route:points() or route:toArray()");
    if (pfl_is_name(L, 2, "length"))
        pfl_push_number(L, length_of(head));
    else if (pfl_is_name(L, 2, "partial"))
        lua_pushboolean(L, route_of(head)->partial);
    else
        lua_pushnil(L);
    return 1;
}

static int describe(lua_State *L) {
    route_head *head = check_head(L);
    const pf_route *route = route_of(head);
    lua_pushfstring(L, "%d point%s; length %s%s", (int)route->count, route->count == 1 ? "" : "s",
                    pfl_show_number(L, floor(length_of(head) * 1000 + 0.5) / 1000),
                    route->partial ? "; partial" : "");
    return 1;
}

void pfl_sync_route(lua_State *L, pfl_archive *archive) {
    pf_archive *core = &archive->core;
    route_head *head = core->stream.is_loading ? NULL : lua_touserdata(L, -1);
    pf_route loaded = {0};
    size_t bytes = pf_sync_route_head(core, head ? route_of(head) : &loaded);
    if (!bytes) return;
    if (!head) {
        head = memset(lua_newuserdata(L, sizeof *head + bytes), 0, sizeof *head + bytes);
        *route_of(head) = loaded;
        lua_pushvalue(L, lua_upvalueindex(PFL_ROUTE));
        lua_setmetatable(L, -2);
    }
    pf_sync_layout(core, &head->layout);
    for (size_t i = 0; i < 2; i++) pf_sync_vector(core, &head->ends[i], INFINITY);
    pf_sync_route_body(core, route_of(head));
}

void pfl_open_route(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"get", get},       {"isLink", is_link},   {"getPosition", get_position},
        {"points", points}, {"toArray", to_array}, {NULL, NULL},
    };
    static const luaL_Reg metamethods[] = {
        {"__len", count_points}, {"nextPoint", next_point}, {NULL, NULL}};
    pfl_define(L, PFL_ROUTE, &(pfl_class){methods, metamethods, member, describe, NULL});
    pfl_push_function(L, find_route);
    lua_setfield(L, -2, "route");
}
