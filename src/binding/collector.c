#include "binding/collector.h"

/* The upvalue counts the bytes announced since a collection last ended in our sight. */
void pfl_push_collector(lua_State *L) { *(size_t *)lua_newuserdata(L, sizeof(size_t)) = 0; }

void pfl_announce(lua_State *L, size_t bytes) {
    if (lua_gc(L, LUA_GCISRUNNING, 0) == 0) return;
    size_t *owed = lua_touserdata(L, lua_upvalueindex(PFL_COLLECTOR));
    *owed += bytes;
    if (lua_gc(L, LUA_GCSTEP, PFL_GC_STEP_SIZE(bytes)) == 1) *owed = 0;

    /* In generational mode no step frees an old object. A full collection takes time in proportion
     * to Lua's heap, so it is due once a few times that much has been allocated. */
    size_t heap = (size_t)pf_max(lua_gc(L, LUA_GCCOUNT, 0), 0) << 10;
    if (*owed / 3 > heap) {
        *owed = 0;
        lua_gc(L, LUA_GCCOLLECT, 0);
    }
}
