/* A path: one block of plain data that can be copied byte for byte and outlives its grid. It keeps
 * only the points where its direction or its step cost changes. */
#ifndef PF_PATH_H
#define PF_PATH_H

#include "core/graph/turns.h"

/* The end of a run of equal steps. A run of one step may be any length: a link, or a smoothed
 * segment. */
typedef struct {
    uint16_t x, y;
    uint32_t place; /* twice its index among all the points, plus 1 if a link leads here */
    pf_cost cost;   /* from the start */
} pf_waypoint;

/* See notes.h. */
typedef struct {
    uint32_t turn; /* from 1; 0 where turns are not counted */
    pf_tile tile;  /* of the link that leads here */
} pf_path_note;

typedef struct {
    pf_cost one; /* the cost that stands for 1 */
    uint32_t count;
    uint32_t avoid_count, pass_only_count; /* pf_points that follow the waypoints */
    uint32_t note_count;                   /* and notes that follow those */
    uint8_t unit_size;
    uint8_t lattice; /* a pf_lattice */
    bool partial;
    bool smoothed; /* straight lines of any length join its points */
    pf_waypoint waypoints[];
} pf_path;

/* Where paths are written. Start it as {.memory = ...}; it grows as needed and can be reused. */
typedef struct {
    pf_memory *memory;
    pf_path *path;
    size_t capacity; /* in bytes */
} pf_path_buffer;

typedef struct {
    pf_point at;
    pf_cost cost;
    bool by_link;
} pf_path_point;

/* A path being worked on: each point is a straight line of cells, or a link, from the last. */
typedef PF_ARRAY(pf_path_point) pf_corners;

static inline pf_waypoint pf_waypoint_make(pf_path_point point, uint32_t index) {
    return (pf_waypoint){(uint16_t)point.at.x, (uint16_t)point.at.y, index * 2 + point.by_link,
                         point.cost};
}
static inline uint32_t pf_waypoint_index(pf_waypoint waypoint) { return waypoint.place / 2; }
static inline pf_path_point pf_waypoint_point(pf_waypoint waypoint) {
    return (pf_path_point){{waypoint.x, waypoint.y}, waypoint.cost, waypoint.place & 1};
}
static inline uint32_t pf_path_length(const pf_path *path) {
    return pf_waypoint_index(path->waypoints[path->count - 1]) + 1;
}
static inline pf_path_point pf_path_end(const pf_path *path) {
    return pf_waypoint_point(path->waypoints[path->count - 1]);
}

pf_rect pf_path_bounds(const pf_path *path);
bool pf_same_path(const pf_path *a, const pf_path *b);
size_t pf_path_bytes(const pf_path *path);

/* Of a large set, a path keeps only the cells in its surroundings: the bounds of all that it
 * covers, and a margin. */
enum { PF_PATH_MARGIN = 2 };
pf_exclusions pf_path_exclusions(const pf_path *path);
pf_rect pf_path_surroundings(const pf_path *path);

/* Point `index`, from 0. `*run` is a guess at its waypoint, any number at first, and is updated:
 * reading in order takes constant time. */
pf_path_point pf_path_get(const pf_path *path, uint32_t index, uint32_t *run);

/* Writing a path: begin, with room for `waypoints` in all; add runs; finish. */
bool pf_path_begin(pf_path_buffer *out, const pf_terrain *terrain, size_t waypoints,
                   pf_point start);
bool pf_path_begin_like(pf_path_buffer *out, const pf_path *model, size_t waypoints,
                        pf_point start);
bool pf_path_finish(pf_path_buffer *out, pf_exclusions exclusions);
bool pf_path_reserve(pf_path_buffer *out, size_t bytes);
void pf_path_buffer_free(pf_path_buffer *buffer);

static inline void pf_path_add_run(pf_path *path, pf_path_point end, uint32_t steps) {
    uint32_t index = pf_path_length(path) - 1 + steps;
    path->waypoints[path->count++] = pf_waypoint_make(end, index);
}

/* Adds equal steps, to the last run where it can, making room as it goes. */
bool pf_path_add_steps(pf_path_buffer *out, pf_path_point end, uint32_t steps);

static inline bool pf_path_add_step(pf_path_buffer *out, pf_path_point end) {
    return pf_path_add_steps(out, end, 1);
}

/* Might walls on `cells` block the path? It errs towards true. */
bool pf_path_touches(const pf_path *path, pf_points cells);

#endif
