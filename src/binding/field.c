/* pathfind.field. */
#include "core/query/field.h"

#include "binding/archive.h"
#include "binding/check.h"
#include "binding/collector.h"
#include "binding/exports.h"
#include "binding/grid_object.h"
#include "binding/path.h"
#include "binding/positions.h"
#include "binding/query_options.h"
#include "core/query/direction.h"

typedef struct {
    pfl_object object; /* a pf_field */
    pf_layout layout;
} field_object;

static void release_field(void *field) { pf_field_release(field); }

static pf_price read_flee(lua_State *L, pfl_options options) {
    if (!pfl_push_option(L, options, "flee")) return 0;
    if (lua_isboolean(L, -1)) return lua_toboolean(L, -1) ? pf_price_of(1.2) : 0;
    return pf_price_of(pfl_check_number(L, -1, "flee", 1.001, 10000,
                                        "true, false or a factor from 1.001 to 10000"));
}

static int new_field(lua_State *L) {
    static const char *const keys[] = {PFL_REACH_KEYS, "maxCost", "avoid", "offsets", "flee", NULL};
    const pfl_grid *maker = pfl_check_grid_object(L, 1);
    lua_settop(L, 3);
    pfl_query reading;
    pfl_query_begin(&reading);
    pfl_read_cells(L, 2, "goals", &reading.lists, &reading.query.goals);
    pfl_options options = pfl_check_options(L, 3, keys);
    pfl_query_read(L, options, &reading);
    reading.query.flee.factor = read_flee(L, options);
    if (pfl_push_option(L, options, "offsets")) pfl_read_offsets(L, -1, &reading);
    field_object *field = pfl_new_object(L, PFL_FIELD, sizeof *field, release_field, 1);
    field->layout = maker->layout;
    pfl_keep_sight(L, &reading);
    pf_grid *grid = pfl_grid_now(L, 1, maker);
    pfl_query_finish(L, &reading, grid);
    pfl_adopt(L, &field->object, pf_field_new(grid, &reading.query));
    return 1;
}

/* Reads (field, cell), and brings the field up to date. */
static pf_field *check_question(lua_State *L, pf_point *at) {
    const pfl_object *object = pfl_check_object(L, 1, PFL_FIELD);
    *at = pfl_check_last_cell(L, 2, "the cell");
    pf_field *field = pfl_native(L, 1, PFL_FIELD, object);
    pfl_check_status(L, pf_field_update(field));
    return field;
}

static int get_cost(lua_State *L) {
    pf_point at;
    const pf_field *field = check_question(L, &at);
    pf_cost cost = pf_field_cost(field, at), zero = pf_field_zero(field);
    pf_cost one = pf_field_grid(field)->terrain.one;
    if (cost < zero)
        pfl_push_number(L, -pf_cost_value(zero - cost, one));
    else
        pfl_push_cost(L, cost == PF_NO_COST ? cost : cost - zero, one);
    pfl_account(L);
    return 1;
}

static int get_goal(lua_State *L) {
    pf_point at;
    pf_field *field = check_question(L, &at);
    size_t index;
    if (pf_field_goal(field, at, &index))
        lua_pushinteger(L, (lua_Integer)index + 1);
    else
        lua_pushnil(L);
    pfl_account(L);
    return 1;
}

static int next_cell(lua_State *L) {
    pf_point at;
    const pf_field *field = check_question(L, &at);
    pf_step step;
    bool found = pf_field_next(field, at, &step);
    pfl_account(L);
    return found ? pfl_push_cell(L, step.at) : pfl_push_nil(L);
}

static int get_path(lua_State *L) {
    pf_point at;
    const pf_field *field = check_question(L, &at);
    pfl_path_out out;
    pf_status status = pf_field_path(field, at, pfl_path_begin(L, &out));
    return pfl_path_return(L, &out, status, 1);
}

static int get_direction(lua_State *L) {
    const field_object *self = pfl_check_object(L, 1, PFL_FIELD);
    pfl_check_squares(L, &self->layout, "getDirection");
    int next = 2;
    pf_vector at =
        pf_position_in_cells(&self->layout, pfl_check_position(L, &next, "the position"));
    double radius = pfl_optional_radius(L, next, &self->layout);
    pfl_check_no_options(L, next + 1);
    pf_field *field = pfl_native(L, 1, PFL_FIELD, &self->object);
    pf_vector way = {0, 0};
    pf_status status = pfl_check_status(L, pf_field_direction(field, at, radius, &way));
    pfl_account(L);
    if (status != PF_OK) return pfl_push_nil(L);
    return pfl_push_vector(L, pf_direction_in_world(&self->layout, way));
}

static int set_goals(lua_State *L) {
    pfl_check_no_options(L, 4);
    const pfl_object *object = pfl_check_object(L, 1, PFL_FIELD);
    lua_settop(L, 3);
    pfl_query reading;
    pfl_query_begin(&reading);
    pfl_read_cells(L, 2, "goals", &reading.lists, &reading.query.goals);
    if (!lua_isnil(L, 3)) pfl_read_offsets(L, 3, &reading);
    pf_field *field = pfl_native(L, 1, PFL_FIELD, object);
    pfl_query_finish(L, &reading, pf_field_grid(field));
    return pfl_finish_change(L,
                             pf_field_set_goals(field, reading.query.goals, reading.query.offsets));
}

static int describe(lua_State *L) {
    return pfl_push_count(L, pf_field_query(pfl_check(L, 1, PFL_FIELD))->goals.count, "goal");
}

void pfl_sync_field(lua_State *L, pfl_archive *archive) {
    field_object *self = pfl_synced_object(L, archive, PFL_FIELD, sizeof *self, release_field);
    pf_field *field = pf_sync_field(&archive->core, self->object.native);
    if (!pf_has_loaded(&archive->core.stream)) return;
    self->layout = archive->layout;
    self->object.native = pf_field_retain(field);
}

void pfl_open_field(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"getCost", get_cost},
        {"next", next_cell},
        {"getPath", get_path},
        {"setGoals", set_goals},
        {"getDirection", get_direction},
        {"getGoal", get_goal},
        {NULL, NULL},
    };
    pfl_define(L, PFL_FIELD, &(pfl_class){.methods = methods, .describe = describe});
    pfl_push_function(L, new_field);
    lua_setfield(L, -2, "field");
}
