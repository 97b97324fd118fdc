/* pathfind.mover. */
#include "binding/mover.h"

#include "binding/check.h"
#include "binding/collector.h"
#include "binding/exports.h"
#include "binding/members.h"
#include "binding/positions.h"
#include "binding/route.h"
#include "core/swarm/course.h"
#include "core/swarm/swarm.h"

static const double DEFAULT_RADIUS = 0.4;

/* A mere point may end a move on a wall's very face, and rounding would then put it inside. */
static const double LEAST_RADIUS = 0x1p-20;

static pf_mover *check_mover(lua_State *L) { return pfl_check(L, 1, PFL_MOVER); }
static pfl_mover *check_self(lua_State *L) { return pfl_check_object(L, 1, PFL_MOVER); }

/* A speed, an acceleration or a distance in cells, small enough to be squared. */
static double in_cells(const pf_layout *layout, double amount) {
    return pf_lesser(amount / pf_world_scale(layout), 1e100);
}

pf_vector pfl_body_position(const pf_layout *layout, const pf_body *body) {
    if (body->left == 0) {
        const pf_vector given[] = {body->mover->given.target, body->mover->given.place};
        for (size_t i = 0; i < 2; i++)
            if (pf_same_vector(body->at, pf_position_in_cells(layout, given[i]))) return given[i];
    }
    return pf_position_in_world(layout, body->at);
}

static pf_vector position_of(const pfl_mover *self) {
    return pfl_body_position(&self->layout, ((const pf_mover *)self->object.native)->body);
}

pf_vector pfl_check_place(lua_State *L, int *index, const char *name) {
    if (!pfl_test(L, *index, PFL_MOVER)) return pfl_check_position(L, index, name);
    return position_of(pfl_check_object(L, (*index)++, PFL_MOVER));
}

/* ---- Its life */

static void free_mover(void *mover) { pf_mover_free(mover); }

/* Lays the options over an order's. They are in `reading` until finish_order. */
static void begin_order(lua_State *L, int options, const pf_layout *layout,
                        const pf_order *defaults, pfl_query *reading) {
    pfl_query_begin(reading);
    reading->query.closest = defaults->closest;
    reading->query.sight = defaults->sight;
    if (options) pfl_query_read(L, options, reading);
    double given = reading->query.within;
    reading->query.within = given >= 0 ? in_cells(layout, given) : defaults->within;
}

static pf_order finish_order(lua_State *L, pfl_query *reading, pf_grid *grid) {
    pfl_query_finish(L, reading, grid);
    const pf_query *query = &reading->query;
    return (pf_order){.within = query->within, .closest = query->closest, .sight = query->sight};
}

static double check_positive(lua_State *L, const char *name, double most) {
    return pfl_check_number(L, -1, name, DBL_MIN, most,
                            most < INFINITY ? "a finite number above 0" : "a number above 0");
}

static void read_options(lua_State *L, int options, pfl_mover *given, pf_mover_options *into) {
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

pf_status pfl_push_mover(lua_State *L, int grid, pf_vector at, int options) {
    const pfl_grid *maker = pfl_check_grid_object(L, grid);
    pfl_check_squares(L, &maker->layout, "a mover");
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    double scale = pf_world_scale(&maker->layout);
    pfl_mover given = {.layout = maker->layout, .radius = DEFAULT_RADIUS * scale, .speed = scale};
    pf_mover_options read = {
        .radius = DEFAULT_RADIUS, .speed = 1, .mass = 1, .acceleration = INFINITY};
    pfl_query reading;
    if (options) read_options(L, options, &given, &read);
    begin_order(L, options, &given.layout, &(pf_order){.within = -1}, &reading);

    pfl_mover *self = pfl_new_object(L, PFL_MOVER, sizeof *self, free_mover, grid);
    given.object = self->object;
    *self = given;
    int top = lua_gettop(L);
    for (int slot = PFL_TARGET_SLOT; slot < PFL_DATA_SLOT; slot++)
        pfl_keep(L, top, slot, slot == PFL_DEFAULT_SIGHT_SLOT ? reading.sight : 0);

    pf_grid *native = pfl_grid_now(L, grid, maker);
    read.defaults = finish_order(L, &reading, native);
    pf_mover *mover = NULL;
    pf_status status = pf_mover_new(native, pfl_planner_of(L, grid),
                                    pf_position_in_cells(&self->layout, at), &read, &mover);
    self->object.native = mover;
    if (mover) mover->given.target = mover->given.place = at;
    return pfl_check_status(L, status);
}

static int new_mover(lua_State *L) {
    static const char *const keys[] = {PFL_MOVER_KEYS, NULL};
    pfl_check_grid_object(L, 1);
    int next = 2;
    pf_vector at = pfl_check_place(L, &next, "the position");
    lua_settop(L, next);
    pf_status status = pfl_push_mover(L, 1, at, pfl_check_options(L, next, keys) ? next : 0);
    if (status != PF_OK) return pfl_push_failure(L, status);
    pfl_account(L);
    return 1;
}

void pfl_leave_swarm(lua_State *L, int index, pf_mover *mover) {
    if (!mover->swarm) return;
    pf_swarm_remove(mover);
    pfl_forget_group(L, index, mover);
}

static int release(lua_State *L) {
    pfl_object *self = pfl_test(L, 1, PFL_MOVER);
    if (!self) pfl_raise_unusable(L, 1, PFL_MOVER);
    if (self->native) pfl_leave_swarm(L, 1, self->native);
    pfl_release(self);
    return 0;
}

/* ---- Orders */

pf_order pfl_read_order(lua_State *L, int mover, int options, int *sight) {
    static const char *const keys[] = {PFL_ORDER_KEYS, NULL};
    const pfl_mover *self = pfl_check_object(L, mover, PFL_MOVER);
    /* Its default sight lasts as long as the mover, which is checked again before that is used. */
    pf_order defaults = ((const pf_mover *)self->object.native)->options.defaults;
    pfl_query reading;
    begin_order(L, pfl_check_options(L, options, keys) ? options : 0, &self->layout, &defaults,
                &reading);
    *sight = reading.sight;
    return finish_order(L, &reading, ((const pf_mover *)pfl_check(L, mover, PFL_MOVER))->grid);
}

pf_status pfl_give_order(lua_State *L, int mover, const pf_order *order, int sight, int kept) {
    pf_mover *native = ((pfl_object *)lua_touserdata(L, mover))->native;
    pf_status status = pfl_check_status(L, pf_mover_order(native, order));
    pfl_keep(L, mover, PFL_TARGET_SLOT, kept);
    pfl_keep(L, mover, PFL_SIGHT_SLOT, sight);
    return status;
}

static int follow_field(lua_State *L) {
    if (!lua_isnoneornil(L, 3))
        pfl_raise(L, "a field takes no options here: give them to pathfind.field");
    pf_order order = {PF_TO_FIELD, .field = pfl_check(L, 2, PFL_FIELD), .within = -1};
    if (pf_field_grid(order.field) != check_mover(L)->grid)
        pfl_raise(L, "the field must be made from the mover's own grid or profile, got another's");
    return pfl_report(L, pfl_give_order(L, 1, &order, 0, 2));
}

static int chase(lua_State *L) {
    lua_settop(L, 3);
    int sight;
    pf_order order = pfl_read_order(L, 1, 3, &sight);
    const pf_mover *mover = check_mover(L);
    order.kind = PF_TO_QUARRY;
    order.quarry = pfl_check(L, 2, PFL_MOVER);
    if (order.quarry == mover)
        pfl_raise(L, "the target must be another mover, got the mover itself");
    if (order.quarry->grid->world != mover->grid->world)
        pfl_raise(L, "the target must be a mover on the same map, got one on another");
    return pfl_report(L, pfl_give_order(L, 1, &order, sight, 2));
}

static int set_target(lua_State *L) {
    pfl_mover *self = check_self(L);
    if (pfl_test(L, 2, PFL_FIELD)) return follow_field(L);
    if (pfl_test(L, 2, PFL_MOVER)) return chase(L);
    int options = 2, sight;
    pf_vector to = pfl_check_position(L, &options, "the target");
    lua_settop(L, options);
    pf_order order = pfl_read_order(L, 1, options, &sight);
    order.kind = PF_TO_CELL;
    order.to = pf_position_in_cells(&self->layout, to);
    pf_status status = pfl_give_order(L, 1, &order, sight, 0);
    pf_mover *mover = self->object.native;
    mover->given.place = position_of(self);
    mover->given.target = to;
    return pfl_report(L, status);
}

static int stop(lua_State *L) {
    pf_mover *mover = check_mover(L);
    pfl_check_no_options(L, 2);
    pf_mover_stop(mover);
    pfl_keep(L, 1, PFL_TARGET_SLOT, 0);
    return 0;
}

static int set_position(lua_State *L) {
    pfl_mover *self = check_self(L);
    int next = 2;
    pf_vector at = pfl_check_place(L, &next, "the position");
    pfl_check_no_options(L, next);
    pf_status status = pf_mover_place(check_mover(L), pf_position_in_cells(&self->layout, at));
    if (status == PF_OK) check_mover(L)->given.place = at;
    return pfl_report(L, status);
}

static int push(lua_State *L) {
    const pfl_mover *self = check_self(L);
    int next = 2;
    pf_vector move = pfl_check_position(L, &next, "the push");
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
    return pfl_report_state(L, before, mover->state);
}

/* ---- Questions */

static int get_cell(lua_State *L) {
    pfl_check_no_options(L, 2);
    return pfl_push_cell(L, pf_cell_holding(check_mover(L)->body->at));
}

static int get_world_position(lua_State *L) {
    pfl_check_no_options(L, 2);
    return pfl_push_vector(L, position_of(check_self(L)));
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
    if (mover->order.kind == PF_TO_NOWHERE) return pfl_push_nil(L);
    if (mover->order.kind == PF_TO_CELL) return pfl_push_vector(L, mover->given.target);
    pfl_push_slot(L, 1, PFL_TARGET_SLOT);
    return 1;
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
    pf_vector at = position_of(self);
    const char *x = pfl_show_number(L, floor(at.x * 100 + 0.5) / 100);
    lua_pushfstring(L, "%s at %s, %s", state, x, pfl_show_number(L, floor(at.y * 100 + 0.5) / 100));
    return 1;
}

/* ---- Members */

static int get_member(lua_State *L) {
    const pfl_mover *self = check_self(L);
    const pf_mover *mover = self->object.native;
    if (pfl_is_name(L, 2, "x"))
        pfl_push_number(L, position_of(self).x);
    else if (pfl_is_name(L, 2, "y"))
        pfl_push_number(L, position_of(self).y);
    else if (pfl_is_name(L, 2, "state"))
        lua_pushstring(L, pfl_state_name(mover->state));
    else if (pfl_is_name(L, 2, "data"))
        pfl_push_slot(L, 1, PFL_DATA_SLOT);
    else if (pfl_is_name(L, 2, "radius"))
        pfl_push_number(L, self->radius);
    else if (pfl_is_name(L, 2, "speed"))
        pfl_push_number(L, self->speed);
    else if (pfl_is_name(L, 2, "partial"))
        lua_pushboolean(L, mover->partial);
    else if (pfl_is_name(L, 2, "pinned"))
        lua_pushboolean(L, mover->options.pinned);
    else if (pfl_is_name(L, 2, "plans"))
        pfl_push_number(L, (double)mover->plan.searches);
    else if (pfl_is_name(L, 2, "team"))
        lua_pushinteger(L, mover->options.team);
    else
        lua_pushnil(L);
    return 1;
}

static int set_member(lua_State *L) {
    pfl_mover *self = check_self(L);
    pf_mover *mover = self->object.native;
    pf_mover_options *options = &mover->options;
    const double speed = options->speed;
    lua_settop(L, 3);
    if (pfl_is_name(L, 2, "data"))
        pfl_set_slot(L, 1, PFL_DATA_SLOT);
    else if (pfl_is_name(L, 2, "speed"))
        options->speed = in_cells(&self->layout, self->speed = pfl_check_amount(L, 3, "speed"));
    else if (pfl_is_name(L, 2, "pinned"))
        options->pinned = pfl_check_flag(L, 3, "pinned");
    else if (pfl_is_name(L, 2, "team"))
        options->team = pfl_check_team(L, 3);
    else
        pfl_raise(L,
                  "a mover's %s cannot be set, only speed, team, pinned and data (move it with "
                  "setPosition, and keep the game's own values in data)",
                  pfl_show(L, 2));
    if (options->speed != speed) pf_mover_interrupt(mover);
    return 0;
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
        {"release", release},
        {NULL, NULL},
    };
    static const luaL_Reg metamethods[] = {
        {"__newindex", set_member}, {"__gc", release}, {"__close", release}, {NULL, NULL}};
    pfl_define(L, PFL_MOVER, &(pfl_class){methods, metamethods, get_member, describe});
    pfl_push_function(L, new_mover);
    lua_setfield(L, -2, "mover");
}
