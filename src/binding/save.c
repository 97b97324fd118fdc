/* pathfind.save, pathfind.load and grid:clone. */
#include "binding/check.h"
#include "binding/collector.h"
#include "binding/exports.h"
#include "binding/saved_objects.h"
#include "core/save/envelope.h"

static int free_archive(lua_State *L) {
    pf_archive_free(&((pfl_archive *)lua_touserdata(L, 1))->core);
    return 0;
}

/* Lays out the stack as archive.h says, above two arguments. */
static pfl_archive *push_archive(lua_State *L) {
    lua_settop(L, PFL_ARCHIVE - 1);
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    pfl_archive *archive = lua_newuserdata(L, sizeof *archive);
    *archive = (pfl_archive){.core.stream.memory = pfl_counted_memory(L),
                             .core.use_avx2 = lua_toboolean(L, lua_upvalueindex(PFL_HAS_AVX2))};
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, free_archive);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, PFL_ARCHIVE);
    for (int index = PFL_OBJECTS; index <= PFL_MAPS; index++) lua_newtable(L);
    return archive;
}

static _Noreturn void raise_condition(lua_State *L, pf_condition condition) {
    static const char *const messages[] = {
        [PF_NOT_A_SAVE] = "this is not a save: pass the bytes that pathfind.save returned",
        [PF_CUT_OFF] = "this save is cut off",
        [PF_DAMAGED] = "this save is damaged (files must be written and read in binary mode)",
        [PF_NEWER] = "this save is from a newer release of pathfind",
    };
    pfl_raise(L, "%s", messages[condition]);
}

/* Frees what the archive holds, and raises if there has been a fault. */
static void finish(lua_State *L, pfl_archive *archive) {
    const pf_stream *s = &archive->core.stream;
    if (s->fault && s->is_loading) pfl_discard_objects(L, archive);
    pf_archive_free(&archive->core);
    if (s->fault == PF_OUT_OF_MEMORY) pfl_raise_no_memory(L);
    if (s->fault && s->is_loading)
        pfl_raise(L, "this save is damaged: it holds a value that cannot be");
    if (s->fault) pfl_raise(L, "these objects hold a value that is past the limits of a save");
    pfl_account(L);
}

static void sync_entry(lua_State *L, pfl_archive *archive) {
    pfl_sync_value(L, archive, "an object");
    pf_require(&archive->core.stream, !archive->core.stream.is_loading || pfl_type_of(L, -1));
}

/* ---- Saving */

static void list_entries(lua_State *L, pfl_archive *archive, int objects) {
    for (int i = 1, count = pfl_sort_keys(L, archive, objects); i <= count; i++) {
        pfl_push_key(L, i);
        lua_rawget(L, objects);
        pfl_type type = pfl_type_of(L, -1);
        if (!pfl_is_plain(type)) pfl_check(L, lua_gettop(L), type);
        pfl_list_object(L, archive);
    }
}

static void check_entries(lua_State *L, int objects) {
    if (!lua_istable(L, objects))
        pfl_raise_bad(L, objects, "objects", "a table such as {map = grid, hero = agent}");
    for (lua_pushnil(L); lua_next(L, objects); lua_pop(L, 1)) {
        const int key = lua_gettop(L) - 1;
        if (lua_type(L, key) != LUA_TSTRING && lua_type(L, key) != LUA_TNUMBER)
            pfl_raise_bad(L, key, "a key of objects", "a string or a number");
        if (pfl_type_of(L, key + 1)) continue;
        const char *got = pfl_show(L, key + 1);
        pfl_raise(L, "objects[%s] must be a grid, or something made from one, got %s%s",
                  pfl_show(L, key), got,
                  lua_istable(L, key + 1)
                      ? " (list units in the table itself, as in {map = grid, first, second})"
                      : "");
    }
}

/* Progress that could not be loaded again is left out, since the facts alone are a whole save. */
static void write_progress(lua_State *L, pfl_archive *archive) {
    pf_stream *s = &archive->core.stream;
    size_t facts = s->written.count;
    if (s->fault) return;
    pf_sync_number(s, PF_PROGRESS_LAYOUT, UINT64_MAX);
    pfl_sync_progress(L, archive);
    if (s->fault != PF_BAD_VALUE) return;
    s->fault = PF_NO_FAULT;
    s->written.count = facts;
    pf_sync_number(s, 0, UINT64_MAX);
}

static int save(lua_State *L) {
    enum { OBJECTS = 1 };
    pfl_check_no_options(L, 2);
    pfl_archive *archive = push_archive(L);
    pf_stream *s = &archive->core.stream;
    check_entries(L, OBJECTS);
    list_entries(L, archive, OBJECTS);

    pf_begin_envelope(s);
    pfl_sync_objects(L, archive);
    lua_pushvalue(L, OBJECTS);
    pfl_sync_table(L, archive, sync_entry);
    size_t facts_end = s->written.count;
    write_progress(L, archive);
    if (!s->fault) {
        pf_seal_envelope(s, facts_end);
        lua_pushlstring(L, (const char *)s->written.items, s->written.count);
    }
    finish(L, archive);
    lua_pushvalue(L, PFL_VALUES);
    return 2;
}

/* ---- Loading */

static void begin_reading(pf_stream *s, const void *bytes, size_t length) {
    s->is_loading = true;
    s->next = bytes;
    s->end = s->next + length;
}

static int load(lua_State *L) {
    enum { BYTES = 1, VALUES };
    pfl_drop_file_size(L);
    pfl_check_no_options(L, 3);
    if (lua_type(L, BYTES) != LUA_TSTRING)
        pfl_raise_bad(L, BYTES, "bytes", "a string from pathfind.save");
    if (!lua_isnoneornil(L, VALUES) && !lua_istable(L, VALUES))
        pfl_raise_bad(L, VALUES, "values", "the list that pathfind.save returned");
    pfl_archive *archive = push_archive(L);
    pf_stream *s = &archive->core.stream;
    if (lua_istable(L, VALUES)) lua_pushvalue(L, VALUES), lua_replace(L, PFL_VALUES);
    begin_reading(s, lua_tostring(L, BYTES), lua_rawlen(L, BYTES));
    const uint8_t *end = s->end;
    pf_condition condition = pf_open_envelope(s);
    if (condition != PF_WHOLE) raise_condition(L, condition);

    pfl_sync_objects(L, archive);
    lua_pushnil(L);
    pfl_sync_table(L, archive, sync_entry);
    pf_require(s, s->next == s->end);
    s->end = end;
    if (pf_sync_number(s, 0, UINT64_MAX) == PF_PROGRESS_LAYOUT) {
        pfl_sync_progress(L, archive);
        pf_require(s, s->next == s->end);
    } else {
        pfl_restart_objects(L, archive);
    }
    finish(L, archive);
    return 1;
}

/* Writes the grid's facts, and reads them back. */
static int clone(lua_State *L) {
    pfl_check_no_options(L, 2);
    pfl_archive *archive = push_archive(L);
    pf_stream *s = &archive->core.stream;
    archive->core.cloned = &pfl_check_grid(L, 1)->world->map;
    lua_pushvalue(L, 1);
    pfl_list_object(L, archive);
    pfl_sync_objects(L, archive);
    if (s->fault) finish(L, archive);

    archive->core.maps.count = archive->core.shared.count = 0;
    lua_pushnil(L);
    lua_rawseti(L, PFL_OBJECTS, 1);
    begin_reading(s, s->written.items, s->written.count);
    pfl_sync_objects(L, archive);
    lua_rawgeti(L, PFL_OBJECTS, 1);
    finish(L, archive);
    return 1;
}

void pfl_open_save(lua_State *L) {
    static const luaL_Reg functions[] = {{"save", save}, {"load", load}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"clone", clone}, {NULL, NULL}};
    pfl_set_functions(L, functions);
    lua_getfield(L, lua_upvalueindex(PFL_GRID), "methods");
    pfl_set_functions(L, methods);
    lua_pop(L, 1);
}
