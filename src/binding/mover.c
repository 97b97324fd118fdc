/* pathfind.mover. */
#include "binding/mover.h"

#include "binding/archive.h"
#include "binding/check.h"
#include "binding/collector.h"
#include "binding/exports.h"
#include "binding/members.h"
#include "binding/positions.h"
#include "binding/route.h"
#include "core/swarm/course.h"
#include "core/swarm/stalemate.h"
#include "core/swarm/swarm.h"

static const double DEFAULT_RADIUS = 0.4;

/* With no radius a move could end exactly on a wall, and rounding would put the mover inside. */
static const double LEAST_RADIUS = 0x1p-20;

static pf_mover *check_mover(lua_State *L) { return pfl_check(L, 1, PFL_MOVER); }
static pfl_mover *check_self(lua_State *L) { return pfl_check_object(L, 1, PFL_MOVER); }

/* A speed, an acceleration or a distance in cells, small enough to be squared. */
static double in_cells(const pf_layout *layout, double amount) {
    return pf_lesser(amount / pf_world_scale(layout), 1e100);
}

/* ---- Its life */

static void free_mover(void *mover) { pf_mover_free(mover); }

/* Reads the options over the defaults. They are in `reading` until finish_reading. */
static void begin_reading(lua_State *L, pfl_options options, const pf_layout *layout,
                          const pf_target *defaults, pfl_query *reading) {
    pfl_query_begin(reading);
    reading->query = defaults->options.query;
    reading->scale = pf_world_scale(layout);
    pfl_query_read(L, options, reading);
}

static pf_target finish_reading(lua_State *L, pfl_query *reading, pf_grid *grid) {
    pf_target order = PF_NO_TARGET;
    pfl_query_finish(L, reading, grid);
    order.options.query = reading->query;
    return order;
}

static double check_positive(lua_State *L, const char *name, double most) {
    return pfl_check_number(L, -1, name, DBL_MIN, most,
                            most < INFINITY ? "a finite number above 0" : "a number above 0");
}

static void read_options(lua_State *L, pfl_options options, pfl_mover *given,
                         pf_mover_options *into) {
    const pf_layout *layout = &given->layout;
    if (pfl_push_option(L, options, "radius")) {
        into->radius = fmax(pfl_check_radius(L, -1, layout), LEAST_RADIUS);
        given->radius = lua_tonumber(L, -1);
    }
    if (pfl_amount_option(L, options, "speed", &given->speed))
        into->speed = in_cells(layout, given->speed);
    if (pfl_push_option(L, options, "acceleration") &&
        check_positive(L, "acceleration", INFINITY) < INFINITY)
        into->acceleration = pf_greater(in_cells(layout, lua_tonumber(L, -1)), 1e-100);
    if (pfl_push_option(L, options, "mass"))
        into->mass = pf_clamp(check_positive(L, "mass", DBL_MAX), 1e-100, 1e100);
    if (pfl_push_option(L, options, "team")) into->team = pfl_check_team(L, -1);
    pfl_flag_option(L, options, "terrainSpeed", &into->terrain_speed);
    pfl_flag_option(L, options, "pinned", &into->pinned);
}

pf_status pfl_push_mover(lua_State *L, int grid, pf_vector at, pfl_options options) {
    const pfl_grid *maker = pfl_check_grid_object(L, grid);
    pfl_check_squares(L, &maker->layout, "a mover");
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    double scale = pf_world_scale(&maker->layout);
    pfl_mover given = {.layout = maker->layout, .radius = DEFAULT_RADIUS * scale, .speed = scale};
    pf_mover_options read = {
        .radius = DEFAULT_RADIUS, .speed = 1, .mass = 1, .acceleration = INFINITY};
    pfl_query reading;
    read_options(L, options, &given, &read);
    begin_reading(L, options, &given.layout, &PF_NO_TARGET, &reading);

    pfl_mover *self = pfl_new_object(L, PFL_MOVER, sizeof *self, free_mover, grid);
    given.object = self->object;
    *self = given;
    pfl_begin_unit(L, &reading);

    pf_grid *native = pfl_grid_now(L, grid, maker);
    pf_target defaults = finish_reading(L, &reading, native);
    pf_mover *mover = NULL;
    pf_status status =
        pf_mover_new(native, pfl_planner_of(L, grid), pf_position_in_cells(&self->layout, at),
                     &read, &defaults, &mover);
    self->object.native = mover;
    if (mover) mover->given.target = mover->given.place = at;
    return pfl_check_status(L, status);
}

static int new_mover(lua_State *L) {
    static const char *const keys[] = {PFL_MOVER_KEYS, NULL};
    pfl_check_grid_object(L, 1);
    int next = 2;
    pf_vector at = pfl_check_position(L, &next, "the position");
    lua_settop(L, next);
    pf_status status = pfl_push_mover(L, 1, at, pfl_check_options(L, next, keys));
    if (status != PF_OK) return pfl_push_failure(L, status);
    pfl_account(L);
    return 1;
}

void pfl_leave_swarm(lua_State *L, int index, void *native) {
    pf_mover *mover = native;
    if (!mover->swarm) return;
    pf_swarm_remove(mover);
    pfl_forget_group(L, index, mover);
}

/* ---- Orders */

pf_target pfl_read_mover_target(lua_State *L, int mover, int index, pfl_query *reading) {
    static const char *const keys[] = {PFL_MOVER_TARGET_KEYS, NULL};
    const pfl_mover *self = pfl_check_object(L, mover, PFL_MOVER);
    /* Its default sight lasts as long as the mover, which is checked again before that is used. */
    pf_target defaults = ((const pf_mover *)self->object.native)->defaults;
    begin_reading(L, pfl_check_options(L, index, keys), &self->layout, &defaults, reading);
    return finish_reading(L, reading, ((const pf_mover *)pfl_check(L, mover, PFL_MOVER))->grid);
}

pf_status pfl_set_mover_target(lua_State *L, int mover, const pf_target *order,
                               const pfl_query *reading, int kept) {
    pf_mover *native = ((pfl_object *)lua_touserdata(L, mover))->native;
    return pfl_finish_order(L, mover, pf_mover_order(native, order), reading, kept);
}

static int follow_field(lua_State *L) {
    if (!lua_isnoneornil(L, 3))
        pfl_raise(L, "a field takes no options here: give them to pathfind.field");
    pfl_query no_options;
    pfl_query_begin(&no_options);
    pf_target order = PF_NO_TARGET;
    order.kind = PF_TO_FIELD;
    order.field = pfl_check_own_field(L, check_mover(L)->grid, "mover");
    return pfl_push_outcome(L, pfl_set_mover_target(L, 1, &order, &no_options, 2));
}

static int chase(lua_State *L) {
    lua_settop(L, 3);
    pfl_query reading;
    pf_target order = pfl_read_mover_target(L, 1, 3, &reading);
    pf_mover *quarry = pfl_check(L, 2, PFL_MOVER);
    pfl_check_quarry(L, &check_mover(L)->plan, &quarry->plan, "mover");
    order.kind = PF_TO_QUARRY;
    order.quarry = pf_mover_as_quarry(quarry);
    if (!order.quarry) pfl_raise_no_memory(L);
    return pfl_push_outcome(L, pfl_set_mover_target(L, 1, &order, &reading, 2));
}

static int set_target(lua_State *L) {
    pfl_mover *self = check_self(L);
    if (pfl_test(L, 2, PFL_FIELD)) return follow_field(L);
    if (pfl_test(L, 2, PFL_MOVER)) return chase(L);
    int options = 2;
    pf_vector to = pfl_check_position(L, &options, "the target");
    lua_settop(L, options);
    pfl_query reading;
    pf_target order = pfl_read_mover_target(L, 1, options, &reading);
    order.kind = PF_TO_CELL;
    order.position = pf_position_in_cells(&self->layout, to);
    pf_status status = pfl_set_mover_target(L, 1, &order, &reading, 0);
    pf_mover *mover = self->object.native;
    mover->given.place = pfl_mover_position(self);
    mover->given.target = to;
    return pfl_push_outcome(L, status);
}

static int stop(lua_State *L) {
    pf_mover *mover = check_mover(L);
    pfl_check_no_options(L, 2);
    pf_mover_stop(mover);
    pfl_set_unit_slot(L, 1, PFL_TARGET_SLOT, 0);
    return 0;
}

static int set_position(lua_State *L) {
    pfl_mover *self = check_self(L);
    int next = 2;
    pf_vector at = pfl_check_position(L, &next, "the position");
    pfl_check_no_options(L, next);
    pf_status status = pf_mover_place(check_mover(L), pf_position_in_cells(&self->layout, at));
    if (status == PF_OK) check_mover(L)->given.place = at;
    return pfl_push_outcome(L, status);
}

static int push(lua_State *L) {
    const pfl_mover *self = check_self(L);
    int next = 2;
    pf_vector move = pfl_check_offset(L, &next, "the push");
    double time = lua_isnoneornil(L, next) ? 0 : pfl_check_amount(L, next, "time");
    pfl_check_no_options(L, next + 1);
    pf_mover_push(check_mover(L), pf_offset_in_cells(&self->layout, move), time);
    return 0;
}

static int update(lua_State *L) {
    pfl_check_no_options(L, 3);
    pf_mover *mover = check_mover(L);
    if (mover->swarm) pfl_raise(L, "this mover is in a swarm: call swarm:update");
    pf_state before = mover->state;
    pfl_check_status(L, pf_mover_update(mover, pfl_check_dt(L, 2)));
    return pfl_push_state(L, before, mover->state);
}

/* ---- Questions */

static int get_cell(lua_State *L) {
    pfl_check_no_options(L, 2);
    return pfl_push_cell(L, pf_cell_holding(check_mover(L)->body->at));
}

static int get_world_position(lua_State *L) {
    pfl_check_no_options(L, 2);
    return pfl_push_vector(L, pfl_mover_position(check_self(L)));
}

static int get_velocity(lua_State *L) {
    pfl_check_no_options(L, 2);
    const pfl_mover *self = check_self(L);
    return pfl_push_vector(
        L, pf_offset_in_world(&self->layout, pf_mover_velocity(self->object.native)));
}

static int get_link(lua_State *L) {
    pfl_check_no_options(L, 2);
    return pfl_push_link(L, &check_mover(L)->link);
}

static int get_target(lua_State *L) {
    pfl_check_no_options(L, 2);
    const pf_mover *mover = check_mover(L);
    return mover->order.kind == PF_TO_CELL ? pfl_push_vector(L, mover->given.target)
                                           : pfl_push_kept_target(L, &mover->order);
}

static int get_route(lua_State *L) {
    pfl_check_no_options(L, 2);
    const pfl_mover *self = check_self(L);
    pfl_route_out out;
    pf_route_buffer *buffer = pfl_route_begin(L, &out);
    int results =
        pfl_route_return(L, &out, pf_write_course(self->object.native, buffer), self->layout);
    lua_pop(L, results - 1); /* the state says why there is none */
    return 1;
}

static int describe(lua_State *L) {
    const pfl_mover *self = check_self(L);
    const char *state = pfl_state_name(check_mover(L)->state);
    pf_vector at = pfl_mover_position(self);
    const char *x = pfl_show_number(L, floor(at.x * 100 + 0.5) / 100);
    lua_pushfstring(L, "%s at %s, %s", state, x, pfl_show_number(L, floor(at.y * 100 + 0.5) / 100));
    return 1;
}

/* ---- Members */

static pfl_unit_members members_of(const pfl_mover *self) {
    const pf_mover *mover = self->object.native;
    return (pfl_unit_members){self->speed,    mover->options.team, mover->options.pinned,
                              mover->partial, mover->state,        mover->plan.searches};
}

static int get_member(lua_State *L) {
    const pfl_mover *self = check_self(L);
    if (pfl_is_name(L, 2, "x"))
        pfl_push_number(L, pfl_mover_position(self).x);
    else if (pfl_is_name(L, 2, "y"))
        pfl_push_number(L, pfl_mover_position(self).y);
    else if (pfl_is_name(L, 2, "radius"))
        pfl_push_number(L, self->radius);
    else
        pfl_push_unit_member(L, members_of(self));
    return 1;
}

static int set_member(lua_State *L) {
    pfl_mover *self = check_self(L);
    pf_mover *mover = self->object.native;
    pfl_unit_members members = members_of(self);
    if (!pfl_set_unit_member(L, &members, "mover", "setPosition")) return 0;
    if (members.team != mover->options.team || members.pinned != mover->options.pinned ||
        (members.speed > 0) != (self->speed > 0))
        pf_announce_change(mover);
    mover->options.team = members.team;
    mover->options.pinned = members.pinned;
    if (members.speed == self->speed) return 0;
    self->speed = members.speed;
    mover->options.speed = in_cells(&self->layout, members.speed);
    pf_mover_interrupt(mover);
    return 0;
}

void pfl_sync_mover(lua_State *L, pfl_archive *archive) {
    pf_stream *s = &archive->core.stream;
    pfl_mover *self = pfl_synced_object(L, archive, PFL_MOVER, sizeof *self, free_mover);
    self->layout = archive->layout;
    pf_sync_amount(s, &self->radius);
    pf_sync_amount(s, &self->speed);
    self->object.native = pf_sync_mover(&archive->core, self->object.native);
}

void pfl_open_mover(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"setTarget", set_target},
        {"update", update},
        {"stop", stop},
        {"setPosition", set_position},
        {"push", push},
        {"getCell", get_cell},
        {"getWorldPosition", get_world_position},
        {"getVelocity", get_velocity},
        {"getTarget", get_target},
        {"getRoute", get_route},
        {"getLink", get_link},
        {NULL, NULL},
    };
    static const luaL_Reg metamethods[] = {{"__newindex", set_member}, {NULL, NULL}};
    pfl_define(L, PFL_MOVER,
               &(pfl_class){methods, metamethods, get_member, describe, pfl_leave_swarm});
    pfl_push_function(L, new_mover);
    lua_setfield(L, -2, "mover");
}
