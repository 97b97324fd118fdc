#include "binding/collector.h"

void pfl_push_collector(lua_State *L) {
    *(pfl_collector *)lua_newuserdata(L, sizeof(pfl_collector)) = (pfl_collector){0};
}

static void *resize_and_count(void *context, void *block, size_t old_size, size_t size) {
    pfl_collector *collector = context;
    void *resized = collector->allocate(collector->heap, block, old_size, size);
    if (resized) collector->growth += size;
    if (resized || !size) collector->growth -= pf_min_size(collector->growth, old_size);
    return resized;
}

/* Lua frees the collector's userdata only after every finalizer has run, so it outlives the maps.
 */
pf_memory pfl_counted_memory(lua_State *L) {
    pfl_collector *collector = lua_touserdata(L, lua_upvalueindex(PFL_COLLECTOR));
    collector->allocate = lua_getallocf(L, &collector->heap);
    return (pf_memory){.resize = resize_and_count, .context = collector};
}

void pfl_announce(lua_State *L, pfl_collector *collector) {
    size_t bytes = collector->growth;
    collector->growth = 0;
    if (lua_gc(L, LUA_GCISRUNNING, 0) == 0) return;
    collector->owed += bytes;
    if (lua_gc(L, LUA_GCSTEP, PFL_GC_STEP_SIZE(bytes)) == 1) collector->owed = 0;

    /* In generational mode no step frees an old object. A full collection takes time in proportion
     * to Lua's heap, so it is due once a few times that much has been allocated. */
    size_t heap = (size_t)pf_max(lua_gc(L, LUA_GCCOUNT, 0), 0) << 10;
    if (collector->owed / 3 > heap) {
        collector->owed = 0;
        lua_gc(L, LUA_GCCOLLECT, 0);
    }
}
