#include "core/index/landmarks.h"

#include "core/graph/steps.h"

#include <string.h>

static uint16_t lane_sum(uint16_t a, uint16_t b) {
    uint16_t room = (uint16_t)(PF_LANE_MAX - a);
    return (uint16_t)(a + (b < room ? b : room));
}

static uint16_t lane_min(uint16_t a, uint16_t b) { return a < b ? a : b; }
static uint16_t lane_max(uint16_t a, uint16_t b) { return a > b ? a : b; }

static int16_t signed_max(int16_t a, int16_t b) { return (int16_t)(a > b ? a : b); }

static uint16_t in_quanta(const pf_landmarks *landmarks, pf_cost cost) {
    return (uint16_t)pf_min_cost(cost / landmarks->quantum, PF_LANE_MAX);
}

void pf_landmarks_disable(pf_landmarks *landmarks) {
    memset(&landmarks->slack, 0xFF, sizeof landmarks->slack);
    landmarks->usable = landmarks->pristine = false;
}

/* Each of these changes only the lanes that are all ones in `mask`. */
typedef void lane_pass(pf_landmarks *landmarks, const pf_terrain *terrain, pf_point at,
                       const pf_lanes *mask);

/* Gives a cell that has just opened the costs that its neighbours imply. */
static void lower_to_neighbours(pf_landmarks *landmarks, const pf_terrain *terrain, pf_point at,
                                const pf_lanes *mask) {
    pf_steps steps = pf_steps_from(pf_graph_of(terrain), at);
    pf_lanes here = landmarks->table[steps.cell], least = here, kept;
    uint16_t unknown = 0;
    for (unsigned i = 0; i < PF_LANES; i++) {
        kept.lane[i] = here.lane[i] == PF_LANE_MAX ? (uint16_t)~mask->lane[i] : PF_LANE_MAX;
        unknown |= (uint16_t)~kept.lane[i];
    }
    for (pf_step step; unknown && pf_next_step(&steps, &step);) {
        const uint16_t *there = landmarks->table[step.cell].lane;
        uint16_t quanta = in_quanta(landmarks, step.cost);
        for (unsigned i = 0; i < PF_LANES; i++)
            least.lane[i] = lane_min(least.lane[i], lane_sum(there[i], quanta) | kept.lane[i]);
    }
    if (unknown) landmarks->table[steps.cell] = least;
}

/* Adds the slack for the steps into a cell. A path enters once, so only the worst step counts. */
static void charge_steps_into(pf_landmarks *landmarks, const pf_terrain *terrain, pf_point at,
                              const pf_lanes *mask) {
    pf_steps steps = pf_steps_into(pf_graph_of(terrain), at);
    pf_lanes highest = {{0}}; /* the least that the cell's lanes would have to be */
    for (pf_step step; pf_next_step(&steps, &step);) {
        const uint16_t *there = landmarks->table[step.cell].lane;
        uint16_t quanta = in_quanta(landmarks, step.cost);
        for (unsigned i = 0; i < PF_LANES; i++)
            highest.lane[i] =
                lane_max(highest.lane[i],
                         pf_lane_excess(lane_sum(there[i], landmarks->rounding.lane[i]), quanta));
    }
    const pf_lanes here = landmarks->table[pf_cell_at(&terrain->shape, at)], only = *mask;
    for (unsigned i = 0; i < PF_LANES; i++) {
        uint16_t undercut = pf_lane_excess(highest.lane[i], here.lane[i]) & only.lane[i];
        landmarks->slack.lane[i] = lane_sum(landmarks->slack.lane[i], undercut);
    }
}

/* A cell that opens also opens its links, whose far ends lie outside the change. */
static void charge_steps_at(pf_landmarks *landmarks, const pf_terrain *terrain, pf_point at,
                            const pf_lanes *mask) {
    charge_steps_into(landmarks, terrain, at, mask);
    pf_steps steps = pf_steps_from(pf_graph_of(terrain), at);
    for (pf_step step; steps.linked && pf_next_link(&steps, &step);)
        charge_steps_into(landmarks, terrain, step.at, mask);
}

/* Runs a pass over the open cells of every change for the better. */
static void pass_over(pf_landmarks *landmarks, const pf_terrain *terrain, const pf_journal *journal,
                      uint64_t version, const pf_lanes *mask, lane_pass *pass) {
    for (; version < journal->version; version++) {
        pf_change change = pf_journal_at(journal, version);
        for (int32_t y = change.area.top; change.better && y <= change.area.bottom; y++)
            for (int32_t x = change.area.left; x <= change.area.right; x++)
                if (!pf_is_wall(terrain, pf_cell_at(&terrain->shape, (pf_point){x, y})))
                    pass(landmarks, terrain, (pf_point){x, y}, mask);
    }
}

void pf_landmarks_add_slack(pf_landmarks *landmarks, pf_index_source source, uint64_t version,
                            const pf_lanes *mask) {
    if (!pf_journal_reaches(source.journal, version)) {
        pf_landmarks_disable(landmarks);
        return;
    }
    if (!landmarks->usable) return;
    pass_over(landmarks, source.terrain, source.journal, version, mask, lower_to_neighbours);
    pass_over(landmarks, source.terrain, source.journal, version, mask, charge_steps_at);
}

void pf_landmarks_catch_up(pf_landmarks *landmarks, pf_index_source source) {
    if (pf_landmarks_are_fresh(landmarks, source.terrain) &&
        pf_journal_reaches(source.journal, landmarks->version)) {
        memset(&landmarks->slack, 0, sizeof landmarks->slack);
    } else {
        pf_lanes all;
        memset(&all, 0xFF, sizeof all);
        pf_landmarks_add_slack(landmarks, source, landmarks->version, &all);
    }
    landmarks->version = source.journal->version;
    PF_ASSERT(!pf_is_validation_due(source) || pf_landmarks_is_valid(landmarks, source));
}

void pf_alt_add_goals(pf_alt *alt, pf_cell first, uint32_t count) {
    pf_lanes low = alt->low, high = alt->high;
    for (const pf_lanes *there = &alt->table[first]; count--; there++) {
        /* Unrolled, this loop is not vectorised. */
        PF_NO_UNROLL
        for (unsigned i = 0; i < PF_LANES; i++) {
            low.lane[i] = lane_min(there->lane[i], low.lane[i]);
            high.lane[i] = lane_max(there->lane[i], high.lane[i]);
        }
    }
    alt->low = low;
    alt->high = high;
}

/* A lane that rises from start to goal bounds the way back. That helps only if every way costs the
 * same in both directions. */
static uint16_t rise_mask(const pf_terrain *terrain) {
    return terrain->cost_stats.unusual == 0 && pf_is_two_way(terrain) ? PF_LANE_MAX : 0;
}

void pf_alt_finish(pf_alt *alt, const pf_landmarks *landmarks, const pf_terrain *terrain,
                   bool backward) {
    uint16_t use_high = backward ? rise_mask(terrain) : PF_LANE_MAX;
    uint16_t use_low = backward ? PF_LANE_MAX : rise_mask(terrain);
    const pf_lanes slack = landmarks->slack, rounding = landmarks->rounding;
    for (unsigned i = 0; i < PF_LANES; i++) {
        uint16_t margin = lane_sum(slack.lane[i], rounding.lane[i]);
        alt->high.lane[i] = lane_sum(alt->high.lane[i], margin) | (uint16_t)~use_high;
        alt->low.lane[i] = pf_lane_excess(alt->low.lane[i], margin) & use_low;
    }
}

bool pf_alt_prefers_backward(const pf_landmarks *landmarks, const pf_terrain *terrain,
                             pf_cell start, pf_cell goal) {
    const pf_lanes from = landmarks->table[start], to = landmarks->table[goal],
                   slack = landmarks->slack;
    const uint16_t rises = rise_mask(terrain);
    /* Halved, so that the signed maximum of the oldest vector instructions serves. */
    int16_t falling[PF_LANES], rising[PF_LANES], beyond = 0, behind = 0;
    for (unsigned i = 0; i < PF_LANES; i++) {
        falling[i] =
            (int16_t)(pf_lane_excess(from.lane[i], lane_sum(to.lane[i], slack.lane[i])) / 2);
        rising[i] =
            (int16_t)((pf_lane_excess(to.lane[i], lane_sum(from.lane[i], slack.lane[i])) & rises) /
                      2);
    }
    /* Unrolled, this loop is not vectorised. */
    PF_NO_UNROLL
    for (unsigned i = 0; i < PF_FIRST_OUTWARD; i++) {
        beyond = signed_max(beyond, signed_max(falling[i], rising[PF_FIRST_OUTWARD + i]));
        behind = signed_max(behind, signed_max(rising[i], falling[PF_FIRST_OUTWARD + i]));
    }
    return behind > beyond;
}

#ifdef PF_CHECKED
/* No lane may fall along a step by more than the step costs, its rounding and slack aside. */
bool pf_landmarks_is_valid(const pf_landmarks *landmarks, pf_index_source source) {
    if (!landmarks->usable || landmarks->version != source.journal->version) return true;
    pf_rect bounds = pf_bounds(&source.terrain->shape);
    PF_EACH_POINT(at, bounds) {
        pf_steps steps = pf_steps_into(pf_graph_of(source.terrain), at);
        for (pf_step step; pf_next_step(&steps, &step);) {
            const pf_lanes *from = &landmarks->table[step.cell],
                           *to = &landmarks->table[steps.cell];
            int quanta = in_quanta(landmarks, step.cost), faults = 0;
            for (unsigned i = 0; i < PF_LANES; i++)
                faults += from->lane[i] - to->lane[i] >
                          quanta + landmarks->rounding.lane[i] + landmarks->slack.lane[i];
            if (faults) return false;
        }
    }
    return true;
}
#endif
