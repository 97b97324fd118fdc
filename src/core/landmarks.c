#include "core/landmarks.h"

#include "core/steps.h"

#include <string.h>

static uint16_t lane_sum(uint16_t a, uint16_t b) {
    uint16_t room = (uint16_t)(PF_LANE_MAX - a);
    return (uint16_t)(a + (b < room ? b : room));
}

static uint16_t lane_max(uint16_t a, uint16_t b) { return a > b ? a : b; }

static uint16_t in_quanta(const pf_landmarks *landmarks, pf_cost cost) {
    return (uint16_t)pf_min_cost(cost / landmarks->quantum, PF_LANE_MAX);
}

void pf_landmarks_set_aside(pf_landmarks *landmarks) {
    memset(&landmarks->slack, 0xFF, sizeof landmarks->slack);
    landmarks->usable = false;
}

/* Gives a cell that has just opened the costs that its neighbours imply. */
static void lower_to_neighbours(pf_landmarks *landmarks, const pf_terrain *terrain, pf_point at,
                                unsigned first, unsigned end) {
    pf_steps steps = pf_steps_from(terrain, at);
    uint16_t *restrict here = landmarks->table[steps.cell].lane;
    for (pf_step step; pf_next_step(&steps, &step);) {
        const uint16_t *restrict there = landmarks->table[step.cell].lane;
        uint16_t quanta = in_quanta(landmarks, step.cost);
        for (unsigned i = first; i < end; i++) {
            uint16_t through = lane_sum(there[i], quanta);
            here[i] = here[i] == PF_LANE_MAX ? through : here[i];
        }
    }
}

/* A path enters a cell once, so only the worst of the steps into it counts. */
static void charge_steps_into(pf_landmarks *landmarks, const pf_terrain *terrain, pf_point at,
                              unsigned first, unsigned end) {
    pf_steps steps = pf_steps_into(terrain, at);
    const uint16_t *here = landmarks->table[steps.cell].lane;
    pf_lanes worst = {{0}};
    for (pf_step step; pf_next_step(&steps, &step);) {
        const uint16_t *there = landmarks->table[step.cell].lane;
        uint16_t quanta = in_quanta(landmarks, step.cost);
        for (unsigned i = first; i < end; i++) {
            uint16_t undercut = pf_lane_excess(there[i], lane_sum(here[i], quanta));
            bool tight = there[i] >= lane_sum(here[i], quanta);
            undercut = lane_sum(undercut, tight ? landmarks->rounding.lane[i] : 0);
            worst.lane[i] = lane_max(undercut, worst.lane[i]);
        }
    }
    for (unsigned i = first; i < end; i++)
        landmarks->slack.lane[i] = lane_sum(landmarks->slack.lane[i], worst.lane[i]);
}

/* A cell that opens also opens its links, whose far ends lie outside the change. */
static void charge_steps_at(pf_landmarks *landmarks, const pf_terrain *terrain, pf_point at,
                            unsigned first, unsigned end) {
    charge_steps_into(landmarks, terrain, at, first, end);
    pf_steps steps = pf_steps_from(terrain, at);
    for (pf_step step; steps.linked && pf_next_link(&steps, &step);)
        charge_steps_into(landmarks, terrain, step.at, first, end);
}

void pf_landmarks_allow_for(pf_landmarks *landmarks, const pf_terrain *terrain,
                            const pf_journal *journal, uint64_t version, unsigned first,
                            unsigned end) {
    if (!pf_journal_reaches(journal, version)) {
        pf_landmarks_set_aside(landmarks);
        return;
    }
    for (unsigned pass = 0; pass < 2; pass++)
        for (uint64_t next = version; next < journal->version; next++) {
            pf_change change = pf_journal_at(journal, next);
            for (int32_t y = change.area.top; change.better && y <= change.area.bottom; y++)
                for (int32_t x = change.area.left; x <= change.area.right; x++) {
                    pf_point at = {x, y};
                    if (terrain->prices[pf_cell_at(&terrain->shape, at)] == PF_WALL) continue;
                    (pass ? charge_steps_at : lower_to_neighbours)(landmarks, terrain, at, first,
                                                                   end);
                }
        }
}

void pf_guide_begin(pf_guide *guide, const pf_landmarks *landmarks) {
    guide->table = landmarks->usable ? landmarks->table : NULL;
    if (!guide->table) return;
    guide->quantum = landmarks->quantum;
    memset(&guide->low, 0xFF, sizeof guide->low);
    memset(&guide->high, 0, sizeof guide->high);
}

void pf_guide_add(pf_guide *guide, pf_cell goal) {
    if (!guide->table) return;
    const pf_lanes there = guide->table[goal];
    for (unsigned i = 0; i < PF_LANES; i++) {
        uint16_t low = guide->low.lane[i], high = guide->high.lane[i];
        guide->low.lane[i] = there.lane[i] < low ? there.lane[i] : low;
        guide->high.lane[i] = lane_max(there.lane[i], high);
    }
}

/* A lane that rises along the way tells something only if every way costs the same back. */
static uint16_t rise_mask(const pf_terrain *terrain) {
    return terrain->census.unusual == 0 && pf_is_two_way(terrain) ? PF_LANE_MAX : 0;
}

void pf_guide_finish(pf_guide *guide, const pf_landmarks *landmarks, const pf_terrain *terrain,
                     bool backward) {
    if (!guide->table) return;
    uint16_t use_high = backward ? rise_mask(terrain) : PF_LANE_MAX;
    uint16_t use_low = backward ? PF_LANE_MAX : rise_mask(terrain);
    const pf_lanes slack = landmarks->slack, rounding = landmarks->rounding;
    for (unsigned i = 0; i < PF_LANES; i++) {
        uint16_t margin = lane_sum(slack.lane[i], rounding.lane[i]);
        guide->high.lane[i] = lane_sum(guide->high.lane[i], margin) | (uint16_t)~use_high;
        guide->low.lane[i] = pf_lane_excess(guide->low.lane[i], margin) & use_low;
    }
}

bool pf_sharper_backward(const pf_landmarks *landmarks, const pf_terrain *terrain, pf_cell start,
                         pf_cell goal) {
    const uint16_t *from = landmarks->table[start].lane, *to = landmarks->table[goal].lane;
    uint16_t beyond = 0, behind = 0, rises = rise_mask(terrain);
    for (uint16_t i = 0; i < PF_LANES; i++) {
        uint16_t slack = landmarks->slack.lane[i];
        uint16_t fall = pf_lane_excess(pf_lane_excess(from[i], to[i]), slack);
        uint16_t rise = pf_lane_excess(pf_lane_excess(to[i], from[i]), slack) & rises;
        uint16_t swap = (fall ^ rise) & (uint16_t)-pf_is_outward(i);
        beyond = lane_max(beyond, fall ^ swap);
        behind = lane_max(behind, rise ^ swap);
    }
    return behind > beyond;
}
