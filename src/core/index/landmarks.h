/* Lower bounds from landmarks. If a cell is 90 from a landmark and the goal is 20 from it, the cell
 * is at least 70 from the goal. Each cell keeps its costs to all landmarks in one cache line, a
 * *lane* for each, in whole quanta.
 *
 * New walls and higher prices leave such bounds true. A step that opens or gets cheaper can make a
 * lane overstate, by at most what that step undercuts it; that is added to the lane's *slack*,
 * which every bound gives up. So edits blunt the bounds, and never make them wrong. */
#ifndef PF_LANDMARKS_H
#define PF_LANDMARKS_H

#include "core/base/wide.h"
#include "core/terrain/journal.h"

enum { PF_LANES = 32, PF_LANE_MAX = UINT16_MAX };

typedef struct {
    uint16_t lane[PF_LANES];
} pf_lanes;

typedef struct pf_surveyor pf_surveyor;

typedef struct {
    void *block;
    pf_lanes *table; /* per cell, aligned within `block` */
    bool usable;     /* some lane has been filled */
    pf_cost quantum;
    pf_lanes slack;    /* PF_LANE_MAX sets a lane aside */
    pf_lanes rounding; /* 1 where a lane's costs were rounded down, 0 where they are exact */
    uint64_t version;  /* of the journal, as far as the slack accounts for */

    /* See survey.h. */
    pf_surveyor *surveyor;
    unsigned next_lane;
    bool surveyed;
    uint64_t surveyed_version;
} pf_landmarks;

/* The goals as the landmarks see them: a cell's lane counts as far as it is outside low..high. */
typedef struct {
    const pf_lanes *table; /* NULL where there are no landmarks */
    pf_cost quantum;
    pf_lanes low, high;
} pf_guide;

void pf_landmarks_set_aside(pf_landmarks *landmarks);

/* Adds the slack for the changes since `version`, to one lane, or with PF_LANES to all. */
void pf_landmarks_allow_for(pf_landmarks *landmarks, const pf_terrain *terrain,
                            const pf_journal *journal, uint64_t version, unsigned lane);

/* Does that for all lanes. Call it before laying an overlay, and before making a guide. */
static inline void pf_landmarks_catch_up(pf_landmarks *landmarks, const pf_terrain *terrain,
                                         const pf_journal *journal) {
    if (landmarks->usable && landmarks->version != journal->version)
        pf_landmarks_allow_for(landmarks, terrain, journal, landmarks->version, PF_LANES);
    landmarks->version = journal->version;
}

/* Making a guide: begin, add each goal cell, finish. */
void pf_guide_begin(pf_guide *guide, const pf_landmarks *landmarks);
void pf_guide_add(pf_guide *guide, pf_cell goal);
void pf_guide_finish(pf_guide *guide, const pf_landmarks *landmarks, const pf_terrain *terrain,
                     bool backward);

/* A landmark beyond the goal leads a search there; one behind the start only tells it how far it
 * has to go. So a search does better backward when the best bound comes from behind the start. */
bool pf_sharper_backward(const pf_landmarks *landmarks, const pf_terrain *terrain, pf_cell start,
                         pf_cell goal);

/* The first half of the lanes hold costs to their landmark; the second, costs from it, counting
 * down. Either kind falls along a step by no more than the step costs. */
enum { PF_FIRST_OUTWARD = PF_LANES / 2 };
static inline bool pf_is_outward(unsigned lane) { return lane >= PF_FIRST_OUTWARD; }

static inline uint16_t pf_lane_excess(uint16_t a, uint16_t b) {
    return (uint16_t)((a > b ? a : b) - b);
}

/* For an open cell. The compiler makes a few vector instructions of this. */
PF_INLINE pf_cost pf_guide_bound(const pf_guide *guide, pf_cell cell) {
    const uint16_t *here = guide->table[cell].lane;
    uint16_t most = 0;
    for (unsigned i = 0; i < PF_LANES; i++) {
        uint16_t outside = pf_lane_excess(here[i], guide->high.lane[i]) |
                           pf_lane_excess(guide->low.lane[i], here[i]);
        most = outside > most ? outside : most;
    }
    return most * guide->quantum;
}

/* The same with the saturating and across-the-vector instructions that compilers do not find. */
PF_WIDE static inline pf_cost pf_guide_bound_wide(const pf_guide *guide, pf_cell cell) {
#ifdef PF_HAS_WIDE
    __m256i most = _mm256_setzero_si256();
    for (unsigned i = 0; i < PF_LANES; i += 16) {
        __m256i here = _mm256_load_si256((const __m256i *)&guide->table[cell].lane[i]);
        __m256i high = _mm256_loadu_si256((const __m256i *)&guide->high.lane[i]);
        __m256i low = _mm256_loadu_si256((const __m256i *)&guide->low.lane[i]);
        __m256i outside = _mm256_subs_epu16(here, high) | _mm256_subs_epu16(low, here);
        most = i ? _mm256_max_epu16(most, outside) : outside;
    }
    __m128i half = _mm_max_epu16(_mm256_castsi256_si128(most), _mm256_extracti128_si256(most, 1));
    return (uint16_t)~_mm_cvtsi128_si32(_mm_minpos_epu16(~half)) * guide->quantum;
#else
    return pf_guide_bound(guide, cell);
#endif
}

#endif
