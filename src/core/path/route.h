/* A route: straight lines between positions, in cell units. Like a path it is one block of plain
 * data, which can be copied byte for byte. */
#ifndef PF_ROUTE_H
#define PF_ROUTE_H

#include "core/geom/vector.h"

typedef struct {
    pf_vector at;
    double distance;     /* from the start. A link adds nothing */
    pf_price link_price; /* of the link that leads here; 0 if a straight line does */
    uint32_t index;      /* for a unit that follows it: the nearest point of its path */
} pf_route_stop;

typedef struct {
    uint32_t count; /* at least 1 */
    bool partial;
    pf_route_stop stops[];
} pf_route;

/* Where routes are written. Start it as {.memory = ...}; it grows as needed and can be reused. */
typedef struct {
    pf_memory *memory;
    pf_route *route;
    size_t capacity; /* in bytes */
} pf_route_buffer;

static inline size_t pf_route_bytes(size_t count) {
    return sizeof(pf_route) + count * sizeof(pf_route_stop);
}
static inline pf_route_stop pf_route_end(const pf_route *route) {
    return route->stops[route->count - 1];
}

/* Makes an empty route with room for `count` stops. */
bool pf_route_begin(pf_route_buffer *out, size_t count);
void pf_route_buffer_free(pf_route_buffer *buffer);

/* A stop where the last one is adds nothing, and is left out. */
void pf_route_add(pf_route *route, pf_vector at, pf_price link_price);

/* A whole route of one line. False when memory runs out. */
bool pf_write_line(pf_route_buffer *out, pf_vector from, pf_vector to);

/* Where it is `distance` from its start, or its nearer end. At a link's distance, past the link. */
pf_vector pf_route_position(const pf_route *route, double distance);

/* Ends the route where it first is from `least` to `most` away from `goal`. False if it never is.
 */
bool pf_route_stop_within(pf_route *route, pf_vector goal, double least, double most);

#endif
