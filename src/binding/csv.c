#include "binding/csv.h"

#include "binding/characters.h"
#include "binding/check.h"
#include "binding/pricing.h"
#include "binding/step_costs.h"
#include "binding/tiles.h"
#include "core/map/numeral.h"

static bool has_costs_function(lua_State *L, int grid) {
    pfl_push_slot(L, grid, PFL_MAP_PRICING);
    bool has_function = pfl_has_function(L, lua_gettop(L));
    lua_pop(L, 1);
    return has_function;
}

bool pfl_detect_csv(lua_State *L, int grid, pf_text text, pf_csv *csv) {
    const pf_csv_hints hints = {.comma_is_tile = pfl_lists_text(L, grid, (pf_text){",", 1}),
                                .semicolon_is_tile = pfl_lists_text(L, grid, (pf_text){";", 1}),
                                .tab_is_tile = pfl_lists_text(L, grid, (pf_text){"\t", 1}),
                                .empty_is_tile = pfl_lists_text(L, grid, (pf_text){"", 0}),
                                .any_may_be_tile = has_costs_function(L, grid)};
    return pf_csv_detect(text, hints, csv);
}

/* Spares all but the first of each spelling the work of making a Lua value. */
enum { CACHED = 1024 };
typedef struct {
    lua_State *L;
    int grid;
    char separator;
    struct {
        pf_csv_value value;
        pf_tile tile;
    } cache[CACHED];
    pf_tile tiles[]; /* of one row */
} csv_loader;

static void push_string(lua_State *L, pf_csv_value value) {
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    for (size_t i = 0; i < value.text.size; i++) {
        luaL_addchar(&buffer, value.text.bytes[i]);
        if (value.quoted && value.text.bytes[i] == '"') i++;
    }
    luaL_pushresult(&buffer);
}

/* Lua converts the numeral, so that it equals the same one in the game's source. */
static void push_number(lua_State *L, int grid, pf_text numeral) {
    char spelling[PF_MAX_NUMERAL_SIZE];
    for (size_t i = 0; i < numeral.size; i++)
        spelling[i] = (char)(numeral.bytes[i] == ',' ? '.' : numeral.bytes[i]);
    lua_pushlstring(L, spelling, numeral.size);
    /* Lua 5.1 and 5.2 want the locale's decimal mark. */
    if (!lua_isnumber(L, -1)) {
        luaL_gsub(L, lua_tostring(L, -1), ".", ",");
        lua_replace(L, -2);
    }
    const double number = lua_tonumber(L, -1);
    lua_pop(L, 1);
    lua_pushnumber(L, number);
    if (pfl_lists_top(L, grid)) return;
    lua_pop(L, 1);
    lua_pushnumber(L, pf_without_flip_flags(number));
}

/* A costs function would price a stray value like any other, so what cannot be meant as a tile is
 * refused here. The value's string is on top. */
static void check_text(const csv_loader *load, pf_csv_value value, pf_point at) {
    static const char strays[] = {',', ';', '"', '[', ']', '{', '}'};
    lua_State *L = load->L;
    if (value.text.size == 0)
        pfl_raise(L,
                  "the value at (%d, %d) is empty: fill it in, or list \"\" in a costs table; if "
                  "the map is a drawing, list its %s there",
                  at.x, at.y, pfl_separator_name(load->separator));
    if (pf_is_typeset_numeral(value.text))
        pfl_raise(L, "the number %s at (%d, %d) must be written with plain \"-\" and 0 to 9",
                  pfl_show(L, -1), at.x, at.y);
    bool has_stray = false;
    for (pf_text rest = value.text; rest.size > 0;) {
        pf_text bytes = rest;
        uint32_t character = pf_read_character(&rest);
        bytes.size -= rest.size;
        if (bytes.bytes == value.text.bytes || !pf_is_combining(character))
            pfl_check_character(L, load->grid, bytes, character, at);
        has_stray = has_stray || memchr(strays, bytes.bytes[0], sizeof strays);
    }
    if (has_stray && !value.quoted && value.text.size > 1)
        pfl_raise(L,
                  "the value %s at (%d, %d) holds a bracket, a quote or a second kind of "
                  "separator: the map's values are separated by %s",
                  pfl_show(L, -1), at.x, at.y, pfl_separator_name(load->separator));
}

/* A numeral is a number, unless the table `costs` lists it only as a string. */
static void push_tile(const csv_loader *load, pf_csv_value value, pf_point at) {
    lua_State *L = load->L;
    push_string(L, value);
    const bool string_is_listed = pfl_lists_top(L, load->grid);
    const pf_numeral form = pf_numeral_form(value.text);
    if (form == PF_NUMERAL) {
        push_number(L, load->grid, value.text);
        lua_remove(L, string_is_listed && !pfl_lists_top(L, load->grid) ? -1 : -2);
    } else if (!string_is_listed) {
        if (form == PF_AMBIGUOUS_NUMERAL)
            pfl_raise(L,
                      "the comma in %s at (%d, %d) may mark decimals or thousands: write a "
                      "decimal point, or leave it out",
                      pfl_show(L, -1), at.x, at.y);
        check_text(load, value, at);
    }
}

static pf_tile read_value(csv_loader *load, pf_csv_value value, pf_point at) {
    size_t hash = 0;
    for (size_t i = 0; i < value.text.size; i++)
        hash = (hash * 10 + (unsigned char)value.text.bytes[i]) % CACHED;
    const pf_csv_value known = load->cache[hash].value;
    if (known.text.bytes && known.quoted == value.quoted && known.text.size == value.text.size &&
        memcmp(known.text.bytes, value.text.bytes, value.text.size) == 0)
        return load->cache[hash].tile;

    push_tile(load, value, at);
    load->cache[hash].tile = pfl_ground_tile_number(load->L, load->grid, lua_gettop(load->L), at);
    load->cache[hash].value = value;
    lua_pop(load->L, 1);
    return load->cache[hash].tile;
}

static _Noreturn void raise_ragged(const csv_loader *load, int y, size_t count, size_t width) {
    pfl_raise(load->L, "row %d has %s value%s separated by %s, but row 1 has %d%s", y,
              pfl_show_number(load->L, (double)count), count == 1 ? "" : "s",
              pfl_separator_name(load->separator), (int)width,
              width == 1 ? ": remove any title above the map" : "");
}

static void read_row(csv_loader *load, pf_csv_row row, int y, size_t width) {
    const pf_csv_row whole = row;
    pf_csv_value value;
    size_t x = 0;
    if (!memchr(row.rest.bytes, row.separator, row.rest.size) && pf_csv_filled_width(row) == 0)
        pfl_raise(load->L, "row %d is blank: remove it, or give each map a text of its own", y);
    for (; x < width && pf_csv_next_value(&row, &value); x++)
        load->tiles[x] = read_value(load, value, (pf_point){(int32_t)x + 1, y});
    if (x < width) raise_ragged(load, y, x, width);
    if (pf_csv_filled_width(row) > 0) raise_ragged(load, y, pf_csv_filled_width(whole), width);
}

/* A table that lists the first value has said that the row belongs to the map. */
static void refuse_heading(lua_State *L, int grid, pf_csv csv) {
    pf_csv_row row = pf_csv_next_row(&csv);
    pf_csv_value value = {0};
    while (value.text.size == 0 && pf_csv_next_value(&row, &value)) continue;
    push_string(L, value);
    if (!pfl_lists_top(L, grid))
        pfl_raise(L,
                  "row 1 looks like a heading, with text such as %s above rows of numbers: remove "
                  "it, or list its tiles in a costs table",
                  pfl_show(L, -1));
    lua_pop(L, 1);
}

void pfl_load_csv(lua_State *L, int grid, pf_csv csv) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (csv.has_heading) refuse_heading(L, grid, csv);
    csv_loader *load = lua_newuserdata(L, sizeof *load + csv.width * sizeof *load->tiles);
    *load = (csv_loader){.L = L, .grid = grid, .separator = csv.separator};
    for (int y = 1; y <= (int)csv.rows.count; y++) {
        read_row(load, pf_csv_next_row(&csv), y, csv.width);
        pf_map_load_row(&pfl_check_grid(L, grid)->world->map, y, load->tiles);
    }
    lua_pop(L, 1);
}
