/* Gives the core its memory, and tells Lua's collector about it, which cannot see it otherwise. */
#ifndef PFL_COLLECTOR_H
#define PFL_COLLECTOR_H

#include "binding/check.h"
#include "binding/upvalues.h"
#include "core/base/memory.h"

typedef struct {
    lua_Alloc allocate;
    void *heap;
    size_t growth; /* bytes that the collector has not been told of */
    size_t owed;   /* bytes that it has been told of since we last saw a collection end */
    size_t credit; /* bytes that it was told of, and that the game has since released itself */
    bool is_releasing;
} pfl_collector;

/* Pushes the value of the upvalue PFL_COLLECTOR. */
void pfl_push_collector(lua_State *L);

/* An allocator for a new map. */
pf_memory pfl_counted_memory(lua_State *L);

/* Frees `native` at the game's request, not the collector's. Later growth is set against those
 * bytes, so a game that makes and releases a field in each frame causes no collections. */
void pfl_free_with_credit(lua_State *L, void (*free)(void *), void *native);

/* Has the collector work as if Lua had allocated the growth. */
void pfl_announce(lua_State *L, pfl_collector *collector);

/* Call it last in whatever may have made the core allocate. It runs finalizers. */
static inline void pfl_account(lua_State *L) {
    enum { WORTH_TELLING = 16 << 10 };
    pfl_collector *collector = lua_touserdata(L, lua_upvalueindex(PFL_COLLECTOR));
    if (PF_RARELY(collector->growth >= WORTH_TELLING)) pfl_announce(L, collector);
}

/* How a call that returns nothing ends. It raises on PF_NO_MEMORY. */
static inline int pfl_finish_change(lua_State *L, pf_status status) {
    pfl_check_status(L, status);
    pfl_account(L);
    return 0;
}

#endif
