/* The objects of a save, in PFL_OBJECTS. */
#ifndef PFL_SAVED_OBJECTS_H
#define PFL_SAVED_OBJECTS_H

#include "binding/archive.h"

/* Saving: lists the object on top of the stack, which it pops, with all that it needs. */
void pfl_list_object(lua_State *L, pfl_archive *archive);

/* The objects' facts: see docs/save-format.md. */
void pfl_sync_objects(lua_State *L, pfl_archive *archive);

/* Their progress. Loading runs no Lua code meanwhile. */
void pfl_sync_progress(lua_State *L, pfl_archive *archive);

/* Loading: gives each unit its order again, where the progress cannot be read. */
void pfl_restart_objects(lua_State *L, pfl_archive *archive);

/* Loading: frees them after a fault, which can leave them unfit for anything else. */
void pfl_discard_objects(lua_State *L, const pfl_archive *archive);

#endif
