/* What a round of landmarks_build.h keeps between its slices. */
#ifndef PF_LANDMARKS_BUILDER_H
#define PF_LANDMARKS_BUILDER_H

#include "core/graph/wavefront.h"
#include "core/index/landmarks_build.h"

enum {
    PF_LANE_BATCH = 8, /* lanes that are written to the table in one pass, half of them outward */
    PF_BLOCK_SAMPLES = 4,
};

typedef struct {
    pf_point at;
    uint64_t merit;    /* 0 where there is no candidate */
    pf_point landmark; /* the latest of its region, or (0, 0) */
} pf_candidate;

typedef PF_ARRAY(pf_candidate) pf_candidates;

typedef struct {
    uint16_t quanta[PF_LANE_BATCH][PF_BLOCK_CELLS];

    /* For each sample, in quanta, over the landmarks of this round: */
    uint16_t nearest[2][PF_BLOCK_SAMPLES]; /* to an inward and from an outward one */
    uint32_t total[PF_BLOCK_SAMPLES];
} pf_block_notes;

/* Lives for one round. Each lane is searched, and then noted block by block, which also chooses the
 * next landmarks. A round begins by noting no lane. */
struct pf_landmarks_builder {
    enum { PF_NOTING_LANE, PF_SEARCHING_LANE, PF_STORING_LANES } stage;
    unsigned lanes_begun;
    double distances, detours; /* sums over the first lanes' samples: see choose_lane_count */
    pf_point cursor;           /* the first cell of the next block in a pass over the map */
    uint64_t round_version, batch_version;
    pf_cost farthest;
    pf_cost_unit unit;
    unsigned shift;           /* a quantum is 2^shift units */
    pf_candidates candidates; /* by region while `indexed_at` holds, and else in any order */
    uint64_t indexed_at;      /* the version of the journal, plus 1 */
    pf_regions *regions;
    uint32_t last_label, last_region; /* of the last sample in this slice */
    pf_wavefront front;
    pf_block_notes *notes; /* by block number */
};

/* These three return false when memory runs out. */
bool pf_begin_landmark_round(pf_landmarks *landmarks, pf_index_source source, pf_regions *regions);
bool pf_provide_landmark_table(pf_landmarks *landmarks, pf_index_source source);

/* Lists the candidates in reading order. Regions are numbered by the edits so far, and those
 * numbers must not bear on the landmarks. */
bool pf_list_candidates(const pf_landmarks_builder *builder, pf_memory *memory,
                        pf_candidates *list);

/* The first cell of the next block in a pass. After the last, that is below the map. */
static inline pf_point pf_next_block(const pf_shape *shape, pf_point at) {
    at.x += PF_BLOCK_STRIDE;
    return at.x <= shape->width ? at : (pf_point){1, at.y + PF_BLOCK_STRIDE};
}

#endif
