/* grid:render. */
#include "binding/check.h"
#include "binding/exports.h"
#include "binding/path.h"
#include "binding/tiles.h"
#include "core/geom/line.h"
#include "core/map/maptext.h"

/* A UTF-8 character, padded with zeros. */
typedef struct {
    char bytes[4];
} glyph;

/* A tile that is one visible character stands for itself. Other tiles get zeros. */
static glyph own_glyph(lua_State *L, pf_tile tile) {
    glyph own = {{0}};
    pfl_push_tile(L, 1, tile);
    const char *name = pfl_to_name(L, -1);
    if (name && name[0]) {
        pf_text rest = {name, strlen(name)};
        uint32_t character = pf_read_character(&rest);
        if (rest.size == 0 && character != PF_NOT_UTF8 && !pf_is_invisible(character))
            memcpy(own.bytes, name, (size_t)(rest.bytes - name));
    }
    lua_pop(L, 1);
    return own;
}

static void draw_map(lua_State *L, const pf_terrain *terrain, glyph *canvas) {
    enum { CACHED = 64 };
    glyph glyphs[CACHED];
    int tiles[CACHED] = {0}; /* plus 1 */
    for (pf_point at = {1, 1}; at.y <= terrain->shape.height; at.y++) {
        for (at.x = 1; at.x <= terrain->shape.width; at.x++) {
            pf_tile tile = terrain->map->tiles[pf_cell_at(&terrain->shape, at)];
            if (tiles[tile % CACHED] != tile + 1) glyphs[tile % CACHED] = own_glyph(L, tile);
            tiles[tile % CACHED] = tile + 1;

            glyph shown = glyphs[tile % CACHED];
            pf_price price = pf_single_price(terrain, at);
            if (price == PF_WALL && (!shown.bytes[0] || pf_tile_price(terrain, tile) != PF_WALL)) {
                shown = (glyph){"#"};
            } else if (!shown.bytes[0]) {
                shown = price > PF_PRICE_ONE ? (glyph){"~"} : (glyph){"."};
            }
            *canvas++ = shown;
        }
        *canvas++ = (glyph){"\n"};
    }
}

static void mark(const pf_shape *shape, glyph *canvas, pf_point at, char letter) {
    if (pf_inside(shape, at))
        canvas[(at.y - 1) * (shape->width + 1) + at.x - 1] = (glyph){{letter}};
}

static void draw_path(const pf_shape *shape, const pf_path *path, glyph *canvas) {
    pf_point start = pf_waypoint_point(path->waypoints[0]).at, last = start;
    for (uint32_t i = 1, run = 0; i < pf_path_length(path); i++) {
        pf_path_point point = pf_path_get(path, i, &run);
        if (path->smoothed && !point.by_link) {
            pf_line line = pf_line_between(shape->lattice, last, point.at);
            for (pf_crossing crossing; pf_next_crossing(&line, &crossing);)
                mark(shape, canvas, crossing.to, '*');
        }
        mark(shape, canvas, last = point.at, '*');
    }
    mark(shape, canvas, start, 'S');
    mark(shape, canvas, last, 'G');
}

static int render(lua_State *L) {
    pfl_check_no_options(L, 3);
    const pf_shape shape = pfl_check_grid(L, 1)->terrain.shape;
    const pf_path *path = lua_isnoneornil(L, 2) ? NULL : pfl_check_path(L, 2);
    size_t count = (size_t)(shape.width + 1) * (size_t)shape.height;
    glyph *canvas = lua_newuserdata(L, count * sizeof *canvas);
    draw_map(L, &pfl_check_grid(L, 1)->terrain, canvas);
    if (path) draw_path(&shape, path, canvas);

    /* Squeeze out the padding, and the last line end. */
    char *text = (char *)canvas;
    size_t size = 0;
    for (size_t i = 0; i < count * sizeof *canvas; i++)
        if (text[i]) text[size++] = text[i];
    lua_pushlstring(L, text, size - 1);
    return 1;
}

const luaL_Reg pfl_render_methods[] = {{"render", render}, {NULL, NULL}};
