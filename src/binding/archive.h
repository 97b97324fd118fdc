/* A save as the binding sees it: the core's archive, and the Lua objects and values that go with
 * it.
 *
 * Saving makes no Lua object once it has begun, so no finalizer can change what it is reading.
 * Loading does, but nothing else can reach what it makes. */
#ifndef PFL_ARCHIVE_H
#define PFL_ARCHIVE_H

#include "binding/grid_object.h"
#include "core/save/records.h"

/* The bottom of the stack during a save or a load. */
enum {
    PFL_ARCHIVE = 3,
    PFL_OBJECTS, /* the list of the library's objects, each after its grid */
    PFL_NUMBERS, /* saving: from each object, map or value to its index in its list */
    PFL_VALUES,  /* the list of the game's own values */
    PFL_MAPS,    /* for each map, its first grid in the list of objects */
};

typedef struct {
    pf_archive core;
    int object_count, value_count;
    pf_layout layout; /* of the map of the object being synced */
} pfl_archive;

/* A type's function syncs the facts of a live object. The object is on top of the stack, or when
 * loading is pushed there. Its grid is right below. */
typedef void pfl_object_sync(lua_State *L, pfl_archive *archive);
pfl_object_sync pfl_sync_path, pfl_sync_route, pfl_sync_search, pfl_sync_field, pfl_sync_range,
    pfl_sync_set, pfl_sync_agent, pfl_sync_crowd, pfl_sync_mover, pfl_sync_swarm;

/* The userdata of the object being synced. When loading, this makes it. */
static inline void *pfl_synced_object(lua_State *L, const pfl_archive *archive, pfl_type type,
                                      size_t size, void (*free)(void *)) {
    return archive->core.stream.is_loading ? pfl_new_object(L, type, size, free, -1)
                                           : lua_touserdata(L, -1);
}

/* ---- Values: saved_values.c. Each syncs the value on top of the stack. Saving pops it. Loading
 * replaces it, so push nil first. */

/* The type of the library's object at `index`, released or not; 0 for any other value. */
pfl_type pfl_type_of(lua_State *L, int index);

/* Nil, a boolean, a number or a string. */
void pfl_sync_plain(lua_State *L, pfl_archive *archive);

/* One of those, an object in the list, or a value of the game's. An error calls it `what`. */
void pfl_sync_value(lua_State *L, pfl_archive *archive, const char *what);

/* The same for a function, or nil. */
void pfl_sync_function(lua_State *L, pfl_archive *archive, const char *what);

/* Saving: returns how many plain keys the table has, which pfl_push_key then gives in order. */
int pfl_sort_keys(lua_State *L, pfl_archive *archive, int table);
static inline void pfl_push_key(lua_State *L, int place) { lua_rawgeti(L, PFL_NUMBERS, -place); }

/* A table with plain keys, in their order. `sync_entry` is as the functions above. */
void pfl_sync_table(lua_State *L, pfl_archive *archive, pfl_object_sync *sync_entry);

/* ---- saved_tiles.c */

/* The tiles of every map, and what `costs` and `stepCosts` were given. It follows all objects. */
void pfl_sync_tiles(lua_State *L, pfl_archive *archive);

#endif
