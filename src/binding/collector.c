#include "binding/collector.h"

void pfl_push_collector(lua_State *L) {
    *(pfl_collector *)lua_newuserdata(L, sizeof(pfl_collector)) = (pfl_collector){0};
}

/* So much garbage can go unnoticed after a large map has been released. */
enum { MOST_CREDIT = 64 << 20 };

static void *resize_and_count(void *context, void *block, size_t old_size, size_t size) {
    pfl_collector *collector = context;
    void *resized = collector->allocate(collector->heap, block, old_size, size);
    if (resized) collector->growth += size;
    if (!resized && size) return NULL;
    size_t unannounced = pf_min_size(collector->growth, old_size);
    collector->growth -= unannounced;
    if (collector->is_releasing)
        collector->credit = pf_min_size(collector->credit + old_size - unannounced, MOST_CREDIT);
    return resized;
}

/* Lua frees the collector's userdata only after all finalizers, so it outlives the maps. */
pf_memory pfl_counted_memory(lua_State *L) {
    pfl_collector *collector = lua_touserdata(L, lua_upvalueindex(PFL_COLLECTOR));
    collector->allocate = lua_getallocf(L, &collector->heap);
    return (pf_memory){.resize = resize_and_count, .context = collector};
}

void pfl_free_with_credit(lua_State *L, void (*free)(void *), void *native) {
    pfl_collector *collector = lua_touserdata(L, lua_upvalueindex(PFL_COLLECTOR));
    collector->is_releasing = true;
    free(native);
    collector->is_releasing = false;
}

static size_t heap_size(lua_State *L) { return (size_t)pf_max(lua_gc(L, LUA_GCCOUNT, 0), 0) << 10; }

#if LUA_VERSION_NUM == 501
/* Doubling the heap makes a cycle due, and the next allocation begins it. */
static int double_heap(lua_State *L) {
    enum { ROUNDING = 4 << 10 };
    lua_newuserdata(L, heap_size(L) + ROUNDING);
    lua_pop(L, 1);
    lua_newuserdata(L, 0);
    return 0;
}

/* Lua 5.1 cannot say whether its collector is stopped, and a step or a collection would restart it.
 * So this makes garbage, which only a running collector reacts to. With a step multiplier of 0, its
 * first step is a whole cycle. */
static void collect_unless_stopped(lua_State *L) {
    int multiplier = lua_gc(L, LUA_GCSETSTEPMUL, 0);
    int status = lua_cpcall(L, double_heap, NULL);
    lua_gc(L, LUA_GCSETSTEPMUL, multiplier);
    if (status == LUA_ERRMEM) {
        lua_pop(L, 1); /* the caller's own work is done, and must not fail now */
    } else if (status != 0) {
        lua_error(L); /* a finalizer's */
    }
}
#endif

void pfl_announce(lua_State *L, pfl_collector *collector) {
    size_t paid = pf_min_size(collector->growth, collector->credit),
           bytes = collector->growth - paid;
    collector->credit -= paid;
    collector->growth = 0;
    if (!bytes) return;
    int running = lua_gc(L, LUA_GCISRUNNING, 0);
    if (running == 0) return;
    collector->owed += bytes;
    if (running == 1 && lua_gc(L, LUA_GCSTEP, PFL_GC_STEP_SIZE(bytes)) == 1) collector->owed = 0;

    /* In generational mode no step frees an old object, and Lua 5.1 takes no steps. A full
     * collection takes time in proportion to Lua's heap, so it is due once a few times that much
     * has been allocated. */
    if (collector->owed / 3 <= heap_size(L)) return;
    collector->owed = 0;
    if (running == 1) lua_gc(L, LUA_GCCOLLECT, 0);
#if LUA_VERSION_NUM == 501
    if (running != 1) collect_unless_stopped(L);
#endif
}
