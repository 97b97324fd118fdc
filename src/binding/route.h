/* Routes as Lua sees them. They are written as paths are: see path.h.
 *
 *     pfl_route_out out;
 *     pf_status status = pf_find_route(grid, &trip, &query, pfl_route_begin(L, &out));
 *     return pfl_route_return(L, &out, status, layout);
 *
 * Nothing may raise between the two. */
#ifndef PFL_ROUTE_H
#define PFL_ROUTE_H

#include "binding/path.h"
#include "core/geom/layout.h"
#include "core/path/route.h"

typedef struct {
    pfl_path_out room; /* for its memory */
    pf_route_buffer buffer;
} pfl_route_out;

pf_route_buffer *pfl_route_begin(lua_State *L, pfl_route_out *out);

/* Pushes the route and returns 1, or does as pfl_push_failure. It ends in pfl_account. */
int pfl_route_return(lua_State *L, pfl_route_out *out, pf_status status, pf_layout layout);

#endif
