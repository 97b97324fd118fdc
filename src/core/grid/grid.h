/* A grid is a map as one kind of unit sees it, with all that is derived from it. A map's first
 * grid and its profiles share one world. Grids are reference counted. */
#ifndef PF_GRID_H
#define PF_GRID_H

#include "core/grid/scratch.h"
#include "core/index/indexes.h"
#include "core/path/trace.h"

typedef struct pf_grid pf_grid;

typedef struct {
    pf_memory memory; /* counts the world and everything made from its grids */
    pf_map map;
    pf_grid *grids; /* a list through `next` */
    uint64_t serials;
    pf_scratch scratch;
} pf_world;

struct pf_grid {
    pf_world *world;
    pf_grid *next, **place; /* `place` is the pointer to it in the list */
    uint64_t serial;        /* no other grid of the map has ever had it */
    size_t references;
    bool built;         /* the terrain and journal are in step with the map */
    size_t repair_debt; /* work spent on edits since the grid was last used */
    pf_terrain terrain;
    pf_journal journal;
    pf_indexes indexes;
    pf_grid *planning[PF_MAX_UNIT_SIZE]; /* owned, by size: see planning.h */
    bool hidden;                         /* it is one of those, and its owner sets its prices */
};

/* Both return a grid with one reference, or NULL when memory runs out. A new map has no tiles yet:
 * add them and load its rows as map.h says. A profile starts with the own prices and step table of
 * `parent`. */
pf_grid *pf_grid_new(pf_memory allocator, pf_shape shape, pf_rules rules);
pf_grid *pf_grid_profile(pf_grid *parent, pf_rules rules);

/* For a grid that has not been used: gives it an empty step table to fill, or none. */
bool pf_grid_replace_step_table(pf_grid *grid, bool wants_one);

pf_grid *pf_grid_retain(pf_grid *grid);
void pf_grid_release(pf_grid *grid);

/* Builds the terrain if need be. Call it before reading the terrain's arrays or the journal; the
 * functions that take a grid do so themselves. */
pf_status pf_grid_update(pf_grid *grid);

static inline pf_index_source pf_grid_source(pf_grid *grid) {
    return (pf_index_source){&grid->terrain, &grid->journal, &grid->world->memory};
}

static inline pf_memory *pf_grid_memory(const pf_grid *grid) { return &grid->world->memory; }

/* For writing a path on the grid's own graph, with no overlay. */
static inline pf_path_writer pf_grid_writer(pf_grid *grid) {
    return (pf_path_writer){.graph = pf_graph_of(&grid->terrain),
                            .jps = &grid->indexes.jps,
                            .corners = &grid->world->scratch.corners,
                            .memory = pf_grid_memory(grid)};
}

/* Does about `work` cells of precomputation. PF_OK when done, else PF_UNFINISHED. */
pf_status pf_grid_prepare(pf_grid *grid, size_t work);

/* Brings the grid in step with an edit of the map's cells in `edited`. It never fails: what cannot
 * be repaired is built again on next use. */
void pf_grid_repair(pf_grid *grid, pf_rect edited);

/* The same for each part in turn of an edit that has been made whole. */
void pf_grid_repair_part(pf_grid *grid, pf_rect edited);

/* The same for a cut, which can block sight although it changes no step. */
void pf_grid_repair_cut(pf_grid *grid, pf_rect edited, bool is_cut);

/* The same after the link from one cell to another went from one price to another. */
void pf_grid_repair_link(pf_grid *grid, pf_point from, pf_point to, pf_price was, pf_price is);

#endif
