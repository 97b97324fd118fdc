/* grid:raycast and grid:slide. */
#include "binding/check.h"
#include "binding/collector.h"
#include "binding/exports.h"
#include "binding/grid_object.h"
#include "binding/positions.h"
#include "core/graph/circle.h"

typedef struct {
    const pf_layout *layout;
    const pf_terrain *terrain;
    pf_vector first, second; /* in world units */
    double radius;           /* in cells */
} arguments;

PF_INLINE arguments check_arguments(lua_State *L, bool is_slide) {
    const pfl_grid *object = pfl_check_grid_object(L, 1);
    arguments given = {.layout = &object->layout};
    pfl_check_squares(L, given.layout, is_slide ? "slide" : "raycast");
    int next = 2;
    given.first = pfl_check_position(L, &next, "the start");
    given.second =
        is_slide ? pfl_check_offset(L, &next, "the move") : pfl_check_position(L, &next, "the end");
    given.radius = (is_slide ? pfl_check_radius : pfl_optional_radius)(L, next, given.layout);
    pfl_check_no_options(L, next + 1);
    pf_grid *grid = pfl_grid_now(L, 1, object);
    while (PF_RARELY(!grid->built || grid->repair_debt)) {
        pfl_check_status(L, pf_grid_update(grid));
        pfl_account(L);
        grid = pfl_grid_now(L, 1, object);
    }
    given.terrain = &grid->terrain;
    return given;
}

static int raycast(lua_State *L) {
    arguments given = check_arguments(L, false);
    pf_vector from = pf_position_in_cells(given.layout, given.first);
    pf_vector to = pf_position_in_cells(given.layout, given.second);
    pf_hit hit;
    if (!pf_move_out(given.terrain, &from, given.radius)) {
        /* It fits nowhere, so it is stopped where it is. */
        pf_vector back = pf_same_vector(from, to) ? pf_heading(PF_N) : pf_minus(from, to);
        hit = (pf_hit){from, pf_unit(back), pf_to_cell(given.layout, given.first), 0};
    } else if (!pf_cast(given.terrain, from, to, given.radius, &hit)) {
        return pfl_push_nil(L);
    }
    pfl_push_vector(L, pf_position_in_world(given.layout, hit.at));
    pfl_push_vector(L, pf_normal_in_world(given.layout, hit.normal));
    return 4 + pfl_push_cell(L, hit.cell);
}

static int slide(lua_State *L) {
    arguments given = check_arguments(L, true);
    pf_vector from = pf_position_in_cells(given.layout, given.first);
    pf_vector move = pf_offset_in_cells(given.layout, given.second);
    pf_vector end = pf_slide(given.terrain, from, move, given.radius);

    /* A free move is the game's own sum, with no rounding from the trip through cell units. */
    bool is_free = pf_same_vector(end, pf_plus(from, move));
    return pfl_push_vector(L, is_free ? pf_plus(given.first, given.second)
                                      : pf_position_in_world(given.layout, end));
}

const luaL_Reg pfl_circle_methods[] = {{"raycast", raycast}, {"slide", slide}, {NULL, NULL}};
