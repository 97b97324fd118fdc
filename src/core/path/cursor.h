/* A place on a path. */
#ifndef PF_CURSOR_H
#define PF_CURSOR_H

#include "core/path/path.h"

typedef struct {
    pf_path *path;   /* owned; NULL for none */
    uint32_t passed; /* the index of the point from which the rest leads on */
    uint32_t run;    /* for pf_path_get */
} pf_cursor;

static inline uint32_t pf_cursor_last(const pf_cursor *cursor) {
    return pf_path_length(cursor->path) - 1;
}

static inline pf_path_point pf_cursor_point(pf_cursor *cursor, uint32_t index) {
    return pf_path_get(cursor->path, index, &cursor->run);
}

/* The last index of the run of equal steps that was last read. */
static inline uint32_t pf_cursor_run_end(const pf_cursor *cursor) {
    return pf_waypoint_index(cursor->path->waypoints[cursor->run]);
}

static inline pf_point pf_cursor_cell(pf_cursor *cursor) {
    return pf_cursor_point(cursor, cursor->passed).at;
}

static inline pf_cost pf_cursor_cost_from(pf_cursor *cursor, uint32_t index) {
    return pf_path_end(cursor->path).cost - pf_cursor_point(cursor, index).cost;
}

/* Takes over `path`, which may be NULL, and frees the last one. */
static inline void pf_cursor_reset(pf_cursor *cursor, pf_memory *memory, pf_path *path) {
    pf_free(memory, cursor->path);
    *cursor = (pf_cursor){.path = path};
}

#endif
