/* Lower bounds from landmarks (ALT). If a cell is 90 from a landmark and the goal is 20 from it,
 * the cell is at least 70 from the goal. Each cell keeps its costs to all landmarks in one cache
 * line, a *lane* for each, in whole quanta.
 *
 * New walls and higher prices leave such bounds true. A step that opens or gets cheaper can make a
 * lane overstate, by at most what that step undercuts it; that is added to the lane's *slack*,
 * which every bound gives up. So edits weaken the bounds, and never make them wrong. */
#ifndef PF_LANDMARKS_H
#define PF_LANDMARKS_H

#include "core/base/lanes.h"
#include "core/index/index.h"

typedef struct pf_landmarks_builder pf_landmarks_builder;

typedef struct {
    void *block;
    pf_lanes *table; /* per cell, aligned within `block` */
    bool usable;     /* some lane has been filled */
    pf_cost quantum;
    pf_lanes slack;    /* PF_LANE_MAX disables a lane */
    pf_lanes rounding; /* 1 where a lane's costs were rounded down, 0 where they are exact */
    uint64_t version;  /* of the journal, as far as the slack accounts for */

    /* See landmarks_build.h. */
    pf_landmarks_builder *builder;
    bool built;
    unsigned lanes; /* how many a round fills: 0 on a map where they would tell nothing */
    bool pristine;  /* the lanes need no slack while the terrain has this checksum */
    uint64_t checksum;
    size_t offered; /* work that `prepare` was given and left unused since the lanes were fresh */
} pf_landmarks;

/* The ALT heuristic for a set of goals, whose lanes lie between `low` and `high`. A cell is at
 * least as far from the goals as any of its lanes is outside that range. */
typedef struct {
    const pf_lanes *table; /* NULL where there are no landmarks */
    pf_cost quantum;
    pf_lanes low, high;
} pf_alt;

void pf_landmarks_disable(pf_landmarks *landmarks);
bool pf_landmarks_is_valid(const pf_landmarks *landmarks, pf_index_source source);

/* Adds the slack for the changes since `version` to the lanes that are all ones in `mask`. */
void pf_landmarks_add_slack(pf_landmarks *landmarks, pf_index_source source, uint64_t version,
                            const pf_lanes *mask);

/* Is the terrain just what the lanes were made for? */
static inline bool pf_landmarks_are_fresh(const pf_landmarks *landmarks,
                                          const pf_terrain *terrain) {
    return landmarks->pristine && landmarks->checksum == terrain->checksum;
}

void pf_landmarks_catch_up(pf_landmarks *landmarks, pf_index_source source);

/* Adds the slack for the latest edits. It never builds: that is for the game to ask for. */
static inline void pf_landmarks_update(pf_landmarks *landmarks, pf_index_source source) {
    if ((landmarks->usable || landmarks->pristine) && landmarks->version != source.journal->version)
        pf_landmarks_catch_up(landmarks, source);
    landmarks->version = source.journal->version;
}

/* After an update: begin the heuristic, and if it has a table, add each goal cell and finish. */
static inline void pf_alt_begin(pf_alt *alt, const pf_landmarks *landmarks) {
    alt->table = landmarks->usable ? landmarks->table : NULL;
    if (!alt->table) return;
    alt->quantum = landmarks->quantum;
    memset(&alt->low, 0xFF, sizeof alt->low);
    memset(&alt->high, 0, sizeof alt->high);
}
void pf_alt_add_goals(pf_alt *alt, pf_cell first, uint32_t count); /* in a row */
void pf_alt_finish(pf_alt *alt, const pf_landmarks *landmarks, const pf_terrain *terrain,
                   bool backward);

/* A landmark beyond the goal steers a search well, and one behind the start steers it badly. So if
 * the best bound comes from behind the start, the search is better run from the goal. */
bool pf_alt_prefers_backward(const pf_landmarks *landmarks, const pf_terrain *terrain,
                             pf_cell start, pf_cell goal);

/* The first half of the lanes hold costs to their landmark; the second, costs from it, counting
 * down. Either kind falls along a step by no more than the step costs. */
enum { PF_FIRST_OUTWARD = PF_LANES / 2 };
static inline bool pf_is_outward(unsigned lane) { return lane >= PF_FIRST_OUTWARD; }

#endif
