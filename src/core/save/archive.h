/* A save that is being written or read, and what all its records have in common.
 *
 * A save has two parts. The *facts* are what the game made and ordered: docs/save-format.md fixes
 * their layout, and every later release reads them. The *progress* is what the library has worked
 * out since, and makes a loaded game carry on bit for bit. It is laid out as this folder happens to
 * sync it. A release with another layout skips it, and *restarts* each unit from the facts.
 *
 * Saves are shared, so nothing that is read is trusted: whatever the rest of the library takes for
 * granted in order to stay within its memory and to end its loops is required here. */
#ifndef PF_ARCHIVE_H
#define PF_ARCHIVE_H

#include "core/agent/planner.h"
#include "core/save/stream.h"

/* Raise it with any change to what the progress holds, or to what that means. 0 stands for none. */
enum { PF_PROGRESS_LAYOUT = 2 };

typedef struct {
    pf_shape shape;
    pf_planner *planner;
    pf_world *world; /* NULL until a grid of it has been synced */
    pf_grid *anchor; /* keeps a loaded world alive until the archive is freed */
} pf_saved_map;

/* What several records can refer to. */
typedef enum {
    PF_SHARED_GRID,
    PF_SHARED_STEP_TABLE,
    PF_SHARED_SET,
    PF_SHARED_FIELD,
    PF_SHARED_QUARRY,
} pf_shared_kind;

typedef struct {
    void *thing; /* a loading archive holds a reference to it */
    pf_shared_kind kind;
    size_t map; /* an index */
} pf_shared;

/* Start it as all zeros but for its first three fields. */
typedef struct {
    pf_stream stream;
    bool use_avx2;
    const pf_map *cloned; /* the map that is written only to be read back at once, or NULL */
    PF_ARRAY(pf_saved_map) maps;
    pf_saved_map *map; /* of the record at hand */
    PF_ARRAY(pf_shared) shared;
    PF_ARRAY(uint32_t) numbers; /* saving: a hash table of indexes in `shared`, plus 1 */
    PF_ARRAY(void *) loans;
    bool is_at_progress;
} pf_archive;

/* What it has loaded lives on, if something else holds a reference. */
void pf_archive_free(pf_archive *archive);

static inline pf_memory *pf_map_memory(const pf_archive *archive) {
    return &archive->map->world->memory;
}

/* Zeroed memory that lasts as long as the archive. NULL after a fault. */
void *pf_archive_lend(pf_archive *archive, size_t count, size_t size);

/* Syncs which thing of the map is meant, or that it is NULL. Where a thing is first mentioned,
 * `define` syncs its facts; when loading it returns a new one, or NULL. The result is borrowed. */
void *pf_sync_shared(pf_archive *archive, pf_shared_kind kind, void *thing,
                     void *(*define)(pf_archive *archive, void *thing));

/* Saving: only the facts can bring in a shared thing. Would the progress be refused this one? */
bool pf_is_left_out(const pf_archive *archive, const void *thing);

/* ---- Places */

/* Within PF_MAX_COORDINATE. */
void pf_sync_point(pf_archive *archive, pf_point *at);

/* On the map. The second also takes (0, 0), for none. */
void pf_sync_place(pf_archive *archive, pf_point *at);
void pf_sync_any_place(pf_archive *archive, pf_point *at);

/* A place, as a cell. */
pf_cell pf_sync_cell(pf_archive *archive, pf_cell cell);

/* The length of a list of places, and then each. */
void pf_sync_places(pf_archive *archive, pf_point_list *list);

/* It reaches at most `margin` cells past the map, unless it is PF_EMPTY_RECT. */
void pf_sync_rect(pf_archive *archive, pf_rect *rect, int32_t margin);

/* Neither part is further from 0 than `most`. */
void pf_sync_vector(pf_archive *archive, pf_vector *vector, double most);

/* In cell units, and within the map's outer edges. */
void pf_sync_position(pf_archive *archive, pf_vector *at);

/* An offset of at most one cell each way. */
void pf_sync_offset(pf_archive *archive, pf_point *offset);

/* A tile that the map has, or PF_NO_TILE. */
void pf_sync_any_tile(pf_archive *archive, pf_tile *tile);

#endif
