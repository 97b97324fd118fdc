/* Movers that keep out of each other's way. A swarm borrows them, and holds their bodies. */
#ifndef PF_SWARM_H
#define PF_SWARM_H

#include "core/agent/roster.h"
#include "core/base/heap.h"
#include "core/swarm/mover.h"
#include "core/swarm/spatial_hash.h"

/* The moves `m` with dot(m, normal) <= most. */
typedef struct {
    pf_vector normal;
    double most;
} pf_half_plane;

/* One that a mover could touch in its next leg. */
typedef struct {
    pf_body *body;
    pf_vector normal;   /* towards it */
    double gap;         /* between the rims */
    pf_half_plane safe; /* clear of all the rest of its leg; `most` is infinite if any move is */
} pf_contact;

enum { PF_WALL_PLANES = 3, PF_PACK_COUNTS = 1024 };

typedef struct {
    int64_t settled_area;
    int64_t dealt_area; /* what that was after the last deal of slots */
    uint32_t members;
    bool is_vacated;
} pf_pack_count;

/* A grid whose edits concern some of the movers. */
typedef struct {
    pf_grid *grid;
    uint64_t version;
    size_t users;
} pf_watched_grid;

struct pf_swarm {
    pf_grid *grid;
    pf_planner *planner;
    size_t count;

    /* The roster and the bodies are equally long, with a gap for each mover that has left. The
     * other arrays have room for as many. */
    pf_roster roster;
    PF_ARRAY(pf_body) bodies;
    PF_ARRAY(uint32_t) listed; /* for each entry of the roster, the index of its body */
    PF_ARRAY(uint32_t) awake;
    PF_ARRAY(pf_half_plane) planes;
    PF_ARRAY(pf_contact) contacts;
    pf_heap nearest;
    pf_spatial_hash hash; /* of the middle of each leg, and how far from that the body can reach */

    PF_ARRAY(pf_watched_grid) grids;
    uint64_t groups; /* how many have been sent */
    uint64_t visits; /* a walk that marks the movers that it has seen takes the next number */
    uint64_t progress_events; /* see stalemate.h */
    uint64_t update_stamp;
    double last_time;
    double pace;     /* the most legs that any mover has wanted in a unit of time, of late */
    double disorder; /* of the bodies; at 1 they are sorted by position again */
    bool has_vacancy;
    pf_pack_count packs[PF_PACK_COUNTS];
};

/* It retains the grid. NULL when memory runs out. */
pf_swarm *pf_swarm_new(pf_grid *grid, pf_planner *planner);

/* Its movers live on, idle and alone. */
void pf_swarm_free(pf_swarm *swarm);

/* Makes room for that many bodies, and leaves the hash empty. False, with no change, when memory
 * runs out. */
bool pf_swarm_resize(pf_swarm *swarm, size_t capacity);

/* Takes an idle lone mover of the same map. False, with no change, when memory runs out. */
bool pf_swarm_add(pf_swarm *swarm, pf_mover *mover);
void pf_swarm_remove(pf_mover *mover);

/* If memory runs out, the movers that could not plan stand, and the others move. */
pf_status pf_swarm_update(pf_swarm *swarm, double time);

/* Counts the movers whose centres are within a distance, of one team unless that is NULL. Then
 * pf_swarm_next_near gives them, nearest first. */
size_t pf_swarm_find_near(pf_swarm *swarm, pf_vector at, double distance, const int32_t *team);
pf_mover *pf_swarm_next_near(pf_swarm *swarm);

static inline uint32_t pf_body_index(const pf_mover *mover) {
    return (uint32_t)(mover->body - mover->swarm->bodies.items);
}

/* The body of the first member from the roster's entry `*entry` on, which is then moved past it.
 * There must be one. */
static inline const pf_body *pf_next_listed_body(const pf_swarm *swarm, size_t *entry) {
    const uint32_t *listed = swarm->listed.items;
    while (!swarm->roster.entries.items[*entry].member) ++*entry;
    PF_PREFETCH(&swarm->bodies.items[listed[pf_min_size(*entry + 16, swarm->bodies.count - 1)]]);
    return &swarm->bodies.items[listed[(*entry)++]];
}

/* Has updates look at a mover again. */
static inline void pf_mover_wake(pf_mover *mover) {
    pf_body *body = mover->body;
    body->is_resting = false;
    if (body->is_awake || !mover->swarm) return;
    body->is_awake = true;
    mover->swarm->awake.items[mover->swarm->awake.count++] = pf_body_index(mover);
}

#endif
