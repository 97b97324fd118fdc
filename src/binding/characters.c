#include "binding/characters.h"

#include <stdio.h>

#include "binding/check.h"
#include "binding/pricing.h"
#include "binding/tiles.h"

bool pfl_lists_top(lua_State *L, int grid) {
    pfl_push_slot(L, grid, PFL_MAP_PRICING);
    bool listed = pfl_is_listed(L, lua_gettop(L), lua_gettop(L) - 1);
    lua_pop(L, 1);
    return listed;
}

bool pfl_lists_text(lua_State *L, int grid, pf_text text) {
    lua_pushlstring(L, text.bytes, text.size);
    bool listed = pfl_lists_top(L, grid);
    lua_pop(L, 1);
    return listed;
}

void pfl_check_character(lua_State *L, int grid, pf_text bytes, uint32_t character, pf_point at) {
    if (character == PF_NOT_UTF8 || (character == 0 && !pfl_lists_text(L, grid, bytes)))
        pfl_raise(L, "row %d is not UTF-8 text at column %d: save the map as UTF-8", at.y, at.x);
    if (!pf_is_invisible(character) || pfl_lists_text(L, grid, bytes)) return;
    char code[sizeof "U+10FFFF"];
    (void)snprintf(code, sizeof code, "U+%04X", (unsigned)(character & 0xFFFF));
    pfl_raise(L, "row %d has %s (%s) at column %d: remove it, or list it in costs", at.y,
              character == '\t' ? "a tab" : "an invisible character", code, at.x);
}

const char *pfl_separator_name(char separator) {
    switch (separator) {
    case ',': return "commas (\",\")";
    case ';': return "semicolons (\";\")";
    case '|': return "bars (\"|\")";
    case ' ': return "spaces (\" \")";
    default: return "tabs";
    }
}
