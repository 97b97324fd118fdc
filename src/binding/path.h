/* Paths as Lua sees them.
 *
 *     pfl_path_out out;
 *     pf_status status = pf_find_path(grid, &query, pfl_path_begin(L, &out), NULL);
 *     return pfl_path_return(L, &out, status, 1);
 *
 * Nothing may raise between the two. */
#ifndef PFL_PATH_H
#define PFL_PATH_H

#include "binding/object.h"

/* A path buffer on the C stack, where no finalizer can reach it. Long paths spill to the heap. */
typedef struct {
    pf_path_buffer buffer;
    pf_memory memory;
    lua_State *L;
    bool room_taken;
    _Alignas(max_align_t) char room[16 << 10];
} pfl_path_out;

pf_path_buffer *pfl_path_begin(lua_State *L, pfl_path_out *out);

/* Pushes the path and returns 1, or does as pfl_push_failure. `maker` is the stack index of the
 * grid or of anything made from it. It ends in pfl_account. */
int pfl_path_return(lua_State *L, pfl_path_out *out, pf_status status, int maker);

/* The same, a little faster, where `maker` is the grid's own index, and positive. */
int pfl_grid_path_return(lua_State *L, pfl_path_out *out, pf_status status, int maker);

const pf_path *pfl_check_path(lua_State *L, int index);

/* The upvalue PFL_NEW_BLOCK: takes a size, and returns a userdata. */
int pfl_new_block(lua_State *L);

#endif
