/* Tells Lua's collector about native memory, which it cannot see. */
#ifndef PFL_COLLECTOR_H
#define PFL_COLLECTOR_H

#include "binding/object.h"

/* Pushes the value of the upvalue PFL_COLLECTOR. */
void pfl_push_collector(lua_State *L);

/* How much the grid's world has grown since this last answered; 0 while that is little. */
static inline size_t pfl_growth(pf_grid *grid) {
    enum { WORTH_TELLING = 16 << 10 };
    pf_memory *memory = &grid->world->memory;
    size_t growth = memory->bytes > memory->announced ? memory->bytes - memory->announced : 0;
    if (growth > 0 && growth < WORTH_TELLING) return 0;
    memory->announced = memory->bytes;
    return growth;
}

/* Has the collector work as if Lua had allocated `bytes`. It runs finalizers. */
void pfl_announce(lua_State *L, size_t bytes);

/* Call it last in whatever may have made the core allocate. It runs finalizers. */
static inline void pfl_account(lua_State *L, pf_grid *grid) {
    size_t growth = pfl_growth(grid);
    if (PF_RARELY(growth)) pfl_announce(L, growth);
}

#endif
