#include "binding/rows.h"

#include "binding/characters.h"
#include "binding/check.h"
#include "binding/csv.h"
#include "binding/pricing.h"
#include "binding/step_costs.h"
#include "binding/tiles.h"
#include "core/map/numeral.h"

static pf_text text_at(lua_State *L, int index) {
    pf_text text;
    text.bytes = lua_tolstring(L, index, &text.size);
    return text;
}

/* A function often has an answer for anything, so it is asked about the space only when the map
 * cannot be read without. */
static pf_rows split_text(lua_State *L, int grid, pf_text text) {
    if (pfl_lists_text(L, grid, (pf_text){" ", 1})) return pf_rows_of(text, true);
    pf_rows rows = pf_rows_of(text, false);
    pfl_push_slot(L, grid, PFL_MAP_PRICING);
    lua_pushliteral(L, " ");
    const int space = lua_gettop(L), pricing = space - 1;
    if (pfl_has_function(L, pricing) && memchr(text.bytes, ' ', text.size) &&
        !pf_rows_are_solid(rows) && pfl_look_up_price(L, pricing, space, PFL_ASK) != PFL_NO_PRICE)
        rows = pf_rows_of(text, true);
    lua_pop(L, 2);
    return rows;
}

/* Pushes one value. That is the row if it returns false; otherwise the row is `*text`. */
static bool push_row(lua_State *L, pfl_rows *rows, int y, pf_text *text) {
    if (!rows->list) {
        lua_pushnil(L);
        *text = pf_next_row(&rows->text);
        return true;
    }
    int type = pfl_rawgeti(L, rows->list, y);
    if (type == LUA_TSTRING) {
        *text = pf_bare_row(text_at(L, -1));
    } else if (type != LUA_TTABLE) {
        pfl_raise(L, "row %d must be a list of tiles or a string, got %s", y, pfl_show(L, -1));
    }
    return type == LUA_TSTRING;
}

static void refuse_separated_numbers(lua_State *L, pfl_rows rows) {
    char separator = 0;
    for (int y = 1; y <= (int)rows.height; y++) {
        pf_text text;
        char found = (char)(push_row(L, &rows, y, &text) ? pf_numerals_separator(text) : 0);
        lua_pop(L, 1);
        if (!found || (separator && found != separator)) return;
        separator = found;
    }
    if (pfl_lists_text(L, rows.grid, (pf_text){&separator, 1})) return;
    pfl_raise(L, "the rows are numbers separated by %s, but %s", pfl_separator_name(separator),
              rows.list ? "each character in a list of strings is a tile: pass the map as one "
                          "string of comma-separated values, or give each row as a list"
                        : "only commas, semicolons and tabs separate the values of a map");
}

static size_t table_width(lua_State *L, int y) {
    size_t width = pfl_check_list(L, -2, lua_pushfstring(L, "row %d", y), "a list of tiles");
    lua_pop(L, 1);
    return width;
}

pfl_rows pfl_measure_rows(lua_State *L, int index, int grid) {
    pfl_rows rows = {.grid = grid};
    if (lua_type(L, index) == LUA_TSTRING) {
        rows.is_csv = pfl_detect_csv(L, grid, text_at(L, index), &rows.csv);
        if (rows.is_csv) {
            rows.width = rows.csv.width;
            rows.height = rows.csv.rows.count;
            return rows;
        }
        rows.text = split_text(L, grid, text_at(L, index));
        rows.height = rows.text.count;
    } else {
        rows.list = index;
        rows.height = pfl_check_list(L, index, "rows", "a list of rows, a string or a width");
    }
    if (rows.height == 0) pfl_raise(L, "the map is empty: it needs at least one row");

    pfl_rows first = rows;
    pf_text text;
    rows.width = push_row(L, &first, 1, &text) ? pf_row_width(text) : table_width(L, 1);
    lua_pop(L, 1);
    if (rows.width == 0) pfl_raise(L, "row 1 is empty: it needs at least one tile");
    if (rows.height <= PF_MAX_SIDE) refuse_separated_numbers(L, rows);
    return rows;
}

/* Spares all but the first of each tile a lookup in a Lua table. Entries are numbers plus 1. */
enum { CACHED = 256 };
typedef struct {
    lua_State *L;
    int grid, numbers;
    int32_t width;
    uint16_t by_integer[CACHED], by_ascii[CACHED];
    struct {
        uint32_t character;
        pf_tile tile;
    } by_character[CACHED];
} loader;

static _Noreturn void raise_ragged(const loader *load, int y, size_t width) {
    pfl_raise(load->L, "row %d has %s tile%s, but row 1 has %d", y,
              pfl_show_number(load->L, (double)width), width == 1 ? "" : "s", load->width);
}

static pf_tile read_character(loader *load, pf_text *row, pf_point at) {
    pf_text bytes = *row;
    uint32_t character = pf_read_character(row);
    if (character >= 0x80 && load->by_character[character % CACHED].character == character)
        return load->by_character[character % CACHED].tile;

    lua_State *L = load->L;
    bytes.size -= row->size;
    pfl_check_character(L, load->grid, bytes, character, at);
    lua_pushlstring(L, bytes.bytes, bytes.size);
    pf_tile tile = pfl_ground_tile_number(L, load->grid, lua_gettop(L), at);
    lua_pop(L, 1);
    if (character < 0x80) {
        load->by_ascii[character] = (uint16_t)(tile + 1);
    } else {
        load->by_character[character % CACHED].character = character;
        load->by_character[character % CACHED].tile = tile;
    }
    return tile;
}

static void read_text_row(loader *load, pf_text row, int y, pf_tile *tiles) {
    const unsigned char *next = (const unsigned char *)row.bytes, *end = next + row.size;
    int32_t x = 0, width = load->width;
    for (; x < width && next < end; x++) {
        uint16_t known = load->by_ascii[*next++];
        tiles[x] = (pf_tile)(known - 1);
        if (PF_RARELY(!known)) {
            pf_text rest = {(const char *)next - 1, (size_t)(end - next) + 1};
            tiles[x] = read_character(load, &rest, (pf_point){x + 1, y});
            next = end - rest.size;
        }
    }
    if (x == width && next == end) return;

    /* A stray character explains more than the width does. */
    for (pf_text rest = {(const char *)next, (size_t)(end - next)}; rest.size && x < PF_MAX_SIDE;) {
        pf_text bytes = rest;
        uint32_t character = pf_read_character(&rest);
        bytes.size -= rest.size;
        pfl_check_character(load->L, load->grid, bytes, character, (pf_point){++x, y});
    }
    raise_ragged(load, y, pf_row_width(row));
}

/* The value is on top. */
static pf_tile read_value(const loader *load, pf_point at) {
    lua_State *L = load->L;
    lua_pushvalue(L, -1);
    int known = pfl_rawget(L, load->numbers) == LUA_TNUMBER ? (int)lua_tointeger(L, -1) : -1;
    lua_pop(L, 1);
    return known >= 0 ? (pf_tile)known : pfl_ground_tile_number(L, load->grid, lua_gettop(L), at);
}

/* The row is on top. Values pile up on the stack and are popped in batches, to save calls. */
static void read_table_row(loader *load, int y, pf_tile *tiles) {
    enum { BATCH = 32 };
    lua_State *L = load->L;
    luaL_checkstack(L, BATCH + LUA_MINSTACK, NULL);
    const int row = lua_gettop(L), width = load->width;
    bool suspect = lua_rawlen(L, row) != (size_t)width || pfl_rawgeti(L, row, 0) != LUA_TNIL;
    lua_settop(L, row);
    if (suspect) raise_ragged(load, y, table_width(L, y));

    for (int x = 1; x <= width; x++) {
        double number = pfl_rawgeti(L, row, x) == LUA_TNUMBER ? lua_tonumber(L, -1) : -1;
        if (number >= 0 && number < CACHED && number == (int)number) {
            uint16_t *known = &load->by_integer[(int)number];
            if (PF_RARELY(!*known)) *known = (uint16_t)(read_value(load, (pf_point){x, y}) + 1);
            tiles[x - 1] = (pf_tile)(*known - 1);
        } else {
            tiles[x - 1] = read_value(load, (pf_point){x, y});
        }
        if (x % BATCH == 0) lua_settop(L, row);
    }
    lua_settop(L, row);
}

void pfl_load_rows(lua_State *L, pfl_rows rows) {
    if (rows.is_csv) {
        pfl_load_csv(L, rows.grid, rows.csv);
        return;
    }
    pf_tile *tiles = lua_newuserdata(L, rows.width * sizeof *tiles);
    pfl_push_slot(L, rows.grid, PFL_TILE_NUMBERS);
    loader load = {
        .L = L, .grid = rows.grid, .numbers = lua_gettop(L), .width = (int32_t)rows.width};
    for (int y = 1; y <= (int)rows.height; y++) {
        pf_text text;
        if (push_row(L, &rows, y, &text)) {
            read_text_row(&load, text, y, tiles);
        } else {
            read_table_row(&load, y, tiles);
        }
        lua_pop(L, 1);
        pf_map_load_row(&pfl_check_grid(L, rows.grid)->world->map, y, tiles);
    }
    lua_pop(L, 2);
}
