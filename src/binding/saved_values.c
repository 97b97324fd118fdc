/* Lua values in a save. */
#include <math.h>
#include <stdlib.h>

#include "binding/archive.h"
#include "binding/check.h"

typedef enum { NOTHING, NO, YES, WHOLE, REAL, TEXT, OBJECT, OF_THE_GAME } value_tag;

/* A plain value, which borrows its text. */
typedef struct {
    value_tag tag;
    int64_t whole;
    double real;
    const char *text;
    size_t length;
} plain;

pfl_type pfl_type_of(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TUSERDATA || !lua_getmetatable(L, index)) return 0;
    int type = PFL_CROWD;
    while (type && !lua_rawequal(L, -1, lua_upvalueindex(type))) type--;
    lua_pop(L, 1);
    return type == PFL_LOOP ? 0 : (pfl_type)type;
}

/* Where Lua has no integers, whole numbers are saved as such, for the versions that have. */
static plain number_at(lua_State *L, int index) {
    double real = lua_tonumber(L, index);
#if LUA_VERSION_NUM >= 503
    if (lua_isinteger(L, index)) return (plain){WHOLE, .whole = lua_tointeger(L, index), real};
#else
    if (real == floor(real) && fabs(real) <= 0x1p53 && (real != 0 || !signbit(real)))
        return (plain){WHOLE, .whole = (int64_t)real, real};
#endif
    return (plain){REAL, .real = real};
}

static plain plain_at(lua_State *L, int index) {
    plain value = {.tag = NOTHING};
    switch (lua_type(L, index)) {
    case LUA_TNIL: return value;
    case LUA_TBOOLEAN: return (plain){.tag = lua_toboolean(L, index) ? YES : NO};
    case LUA_TNUMBER: return number_at(L, index);
    case LUA_TSTRING:
        value.tag = TEXT;
        value.text = lua_tolstring(L, index, &value.length);
        return value;
    default: return (plain){.tag = pfl_type_of(L, index) ? OBJECT : OF_THE_GAME};
    }
}

static void push_plain(lua_State *L, plain value) {
    switch (value.tag) {
    case NO:
    case YES: lua_pushboolean(L, value.tag == YES); break;
#if LUA_VERSION_NUM >= 503
    case WHOLE: lua_pushinteger(L, value.whole); break;
#else
    case WHOLE: lua_pushnumber(L, (double)value.whole); break;
#endif
    case REAL: lua_pushnumber(L, value.real); break;
    case TEXT: lua_pushlstring(L, value.text, value.length); break;
    default: lua_pushnil(L);
    }
}

static void sync_content(pf_stream *s, plain *value) {
    if (value->tag == WHOLE) value->whole = pf_sync_signed(s, value->whole, INT64_MIN, INT64_MAX);
    if (value->tag == REAL && pf_sync_truth(s, isnan(value->real)))
        value->real = NAN;
    else if (value->tag == REAL)
        pf_sync_real(s, &value->real, -INFINITY, INFINITY);
    if (value->tag != TEXT) return;
    value->length = pf_sync_count(s, value->length, SIZE_MAX);
    char *bytes = (char *)pf_sync_bytes(s, value->length);
    if (bytes && value->text) memcpy(bytes, value->text, value->length);
    if (s->is_loading)
        *value = (plain){TEXT, .text = bytes ? bytes : "", bytes ? value->length : 0};
}

static value_tag sync_plain_or_tag(lua_State *L, pf_stream *s, value_tag last) {
    plain value = plain_at(L, -1);
    PF_SYNC(s, value.tag, last);
    if (value.tag >= OBJECT) return value.tag;
    sync_content(s, &value);
    lua_pop(L, 1);
    if (s->is_loading) push_plain(L, value);
    return value.tag;
}

void pfl_sync_plain(lua_State *L, pfl_archive *archive) {
    sync_plain_or_tag(L, &archive->core.stream, TEXT);
}

/* Pops the value, and returns its place in its list. One of the game's is added if it is new. */
static int number_of(lua_State *L, pfl_archive *archive) {
    lua_pushvalue(L, -1);
    int number = pfl_rawget(L, PFL_NUMBERS) == LUA_TNIL ? 0 : (int)lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (number) return lua_pop(L, 1), number;
    lua_pushvalue(L, -1);
    lua_rawseti(L, PFL_VALUES, ++archive->value_count);
    lua_pushinteger(L, archive->value_count);
    lua_rawset(L, PFL_NUMBERS);
    return archive->value_count;
}

/* Returns its place among the game's values, or 0. */
static int sync_any_value(lua_State *L, pfl_archive *archive, const char *what) {
    pf_stream *s = &archive->core.stream;
    value_tag tag = sync_plain_or_tag(L, s, OF_THE_GAME);
    if (tag < OBJECT) return 0;
    int number = s->is_loading ? 0 : number_of(L, archive);
    number = (int)pf_sync_number(s, (uint64_t)number,
                                 tag == OBJECT ? (uint64_t)archive->object_count : INT32_MAX);
    if (!pf_require(s, number > 0) || !s->is_loading) return 0;
    lua_pop(L, 1);
    if (pfl_rawgeti(L, tag == OBJECT ? PFL_OBJECTS : PFL_VALUES, number) == LUA_TNIL)
        pfl_raise(L,
                  "values[%d] is missing: it is %s, which pathfind.save returned beside the bytes",
                  number, what);
    return tag == OBJECT ? 0 : number;
}

void pfl_sync_value(lua_State *L, pfl_archive *archive, const char *what) {
    sync_any_value(L, archive, what);
}

void pfl_sync_function(lua_State *L, pfl_archive *archive, const char *what) {
    int number = sync_any_value(L, archive, what);
    if (!archive->core.stream.is_loading || lua_isfunction(L, -1)) return;
    if (number) pfl_raise(L, "values[%d] must be %s, got %s", number, what, pfl_show(L, -1));
    pf_require(&archive->core.stream, lua_isnil(L, -1));
}

/* ---- Tables */

/* Keys are sorted, so that the same game gives the same bytes. */
typedef struct {
    plain key;
    int place; /* in the order of lua_next */
} listed_key;

static int by_key(const void *one, const void *other) {
    const plain *a = one, *b = other;
    if (a->tag != b->tag) return a->tag < b->tag ? -1 : 1;
    if (a->tag == WHOLE) return (a->whole > b->whole) - (a->whole < b->whole);
    if (a->tag != TEXT) return (a->real > b->real) - (a->real < b->real);
    int order = memcmp(a->text, b->text, pf_min_size(a->length, b->length));
    return order ? order : (a->length > b->length) - (a->length < b->length);
}

/* Pushing a key from its text could run the collector. So the keys wait in the table of numbers,
 * under negative ones: in order from -1 on, and beyond those as they came. */
int pfl_sort_keys(lua_State *L, pfl_archive *archive, int table) {
    int count = 0, place = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) count++;
    listed_key *keys = pf_archive_lend(&archive->core, (size_t)count, sizeof *keys);
    if (!keys) return 0;
    for (lua_pushnil(L); lua_next(L, table); place++) {
        keys[place] = (listed_key){plain_at(L, -2), count + place + 1};
        lua_pop(L, 1);
        lua_pushvalue(L, -1);
        lua_rawseti(L, PFL_NUMBERS, -keys[place].place);
    }
    qsort(keys, (size_t)count, sizeof *keys, by_key);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, PFL_NUMBERS, -keys[i].place);
        lua_rawseti(L, PFL_NUMBERS, -i - 1);
    }
    return count;
}

void pfl_sync_table(lua_State *L, pfl_archive *archive, pfl_object_sync *sync_entry) {
    pf_stream *s = &archive->core.stream;
    const int table = lua_gettop(L);
    size_t count = s->is_loading ? 0 : (size_t)pfl_sort_keys(L, archive, table);
    count = pf_sync_count(s, count, INT32_MAX);
    if (s->is_loading) lua_pop(L, 1), lua_newtable(L);
    for (size_t i = 0; !s->fault && i < count; i++, lua_settop(L, table)) {
        if (!s->is_loading) {
            pfl_push_key(L, (int)i + 1);
            lua_pushvalue(L, -1);
            pfl_sync_plain(L, archive);
            lua_rawget(L, table);
            sync_entry(L, archive);
            continue;
        }
        lua_pushnil(L);
        pfl_sync_plain(L, archive);
        lua_pushnil(L);
        sync_entry(L, archive);
        if (pf_require(s, !lua_isnil(L, -2) && lua_rawequal(L, -2, -2))) lua_rawset(L, table);
    }
    if (!s->is_loading) lua_pop(L, 1);
}
