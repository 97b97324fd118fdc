#include "core/index/survey.h"

#include "core/terrain/flood.h"

#include <string.h>

/* A pace is how many cells a stage gets through for one cell of the caller's work. */
enum { FLOOD_PACE = 9, CACHE_LINE = 64 };

typedef struct {
    pf_cell cell;
    uint32_t distance;
} candidate;

/* Lives for one round. */
struct pf_surveyor {
    enum { CHOOSING, WIPING, FLOODING, STORING } stage;
    size_t cursor; /* the next cell of a pass over the map */
    unsigned lanes_left;
    uint64_t round_version, lane_version;
    bool inexact;
    PF_ARRAY(candidate) candidates; /* by region, for the next landmark */
    pf_flood flood;
    pf_nodes nodes;
    pf_queue queue;
};

static void dismiss(pf_landmarks *landmarks, pf_memory *memory) {
    pf_surveyor *surveyor = landmarks->surveyor;
    if (!surveyor) return;
    pf_free(memory, surveyor->candidates.items);
    pf_nodes_free(&surveyor->nodes);
    pf_queue_free(&surveyor->queue);
    pf_free(memory, surveyor);
    landmarks->surveyor = NULL;
}

void pf_landmarks_free(pf_landmarks *landmarks, pf_memory *memory) {
    dismiss(landmarks, memory);
    pf_free(memory, landmarks->block);
}

static bool begin_round(pf_landmarks *landmarks, pf_survey_site site) {
    size_t cells = site.terrain->shape.cells;
    if (!landmarks->block) {
        if (cells > (SIZE_MAX - CACHE_LINE) / sizeof(pf_lanes)) return false;
        char *block = pf_allocate(site.memory, cells * sizeof(pf_lanes) + CACHE_LINE);
        if (!block) return false;
        landmarks->block = block;
        landmarks->table = (pf_lanes *)(block + CACHE_LINE - (uintptr_t)block % CACHE_LINE);
        pf_landmarks_set_aside(landmarks);
    }
    pf_surveyor *surveyor = landmarks->surveyor = pf_allocate_zeroed(site.memory, sizeof *surveyor);
    if (!surveyor) return false;
    surveyor->lanes_left = PF_LANES;
    surveyor->round_version = site.journal->version;
    surveyor->nodes = (pf_nodes){.memory = site.memory, .cells = cells};
    surveyor->queue.memory = site.memory;
    surveyor->flood =
        (pf_flood){site.terrain, &surveyor->nodes, &surveyor->queue, .max_cost = PF_NO_COST - 1};
    /* Left unwritten for now: wiping it is sliced like everything else. */
    surveyor->nodes.costs = pf_allocate(site.memory, cells * sizeof(pf_cost));
    surveyor->nodes.slots = cells;
    return surveyor->nodes.costs != NULL;
}

/* Takes the next stretch of a pass out of `work`, and returns where it ends. */
static size_t take_stretch(const pf_surveyor *surveyor, size_t *work, size_t pace) {
    size_t left = surveyor->nodes.cells - surveyor->cursor, needed = left / pace + 1;
    size_t taken = *work < needed ? *work : needed;
    *work -= taken;
    return surveyor->cursor + (taken == needed ? left : taken * pace);
}

/* The two kinds take turns. */
static unsigned lane_after(unsigned lane) {
    return pf_is_outward(lane) ? (lane + 1) % PF_FIRST_OUTWARD : lane + PF_FIRST_OUTWARD;
}

static void store(pf_landmarks *landmarks, const pf_terrain *terrain, size_t end) {
    pf_surveyor *surveyor = landmarks->surveyor;
    const pf_cost *costs = surveyor->nodes.costs, quantum = landmarks->quantum;
    const pf_cost top = quantum * (PF_LANE_MAX - 1);
    const double reciprocal = (1 - 1e-9) / (double)quantum;
    unsigned lane = landmarks->next_lane;
    bool inexact = false;
    for (size_t cell = surveyor->cursor; cell < end; cell++) {
        uint16_t *stored = &landmarks->table[cell].lane[lane];
        if (terrain->prices[cell] == PF_WALL) {
            *stored = PF_LANE_MAX;
            continue;
        }
        pf_cost cost = pf_min_cost(costs[cell], top);
        if (pf_is_outward(lane)) cost = top - cost;
        /* The product is never above the quotient, and at most 1 below; dividing is much slower. */
        pf_cost quanta = (pf_cost)(int64_t)((double)(int64_t)cost * reciprocal),
                rest = cost - quanta * quantum;
        *stored = (uint16_t)(quanta + (rest >= quantum));
        inexact |= (rest != 0) & (rest != quantum);
    }
    surveyor->inexact |= inexact;
}

/* Looks for the cells farthest from every landmark but the one in lane `replaced`. */
static bool choose(pf_landmarks *landmarks, pf_survey_site site, size_t end, unsigned replaced) {
    pf_surveyor *surveyor = landmarks->surveyor;
    if (!PF_RESERVE(site.memory, surveyor->candidates, site.regions->pieces.capacity)) return false;
    while (surveyor->candidates.count < site.regions->pieces.capacity)
        surveyor->candidates.items[surveyor->candidates.count++] = (candidate){0};

    pf_lanes ignored, flipped;
    for (unsigned i = 0; i < PF_LANES; i++) {
        bool filling = surveyor->stage == STORING && i == landmarks->next_lane;
        bool counts = filling || (i != replaced && landmarks->slack.lane[i] < PF_LANE_MAX);
        flipped.lane[i] = pf_is_outward(i) ? PF_LANE_MAX : 0;
        if (site.terrain->census.unusual && pf_is_outward(i) != pf_is_outward(replaced))
            counts = false;
        ignored.lane[i] = counts ? 0 : PF_LANE_MAX;
    }
    uint32_t label = 0, nearest = 0;
    candidate *best = NULL;
    for (pf_cell cell = (pf_cell)surveyor->cursor; cell < end; cell++) {
        if (!site.regions->labels[cell]) continue;
        if (label != site.regions->labels[cell]) {
            label = site.regions->labels[cell];
            best = &surveyor->candidates.items[pf_region_of(site.regions, site.terrain, cell)];
        }
        /* The landmark that was nearest to the last cell nearly always rules this one out. */
        const uint16_t *lanes = landmarks->table[cell].lane;
        if (((lanes[nearest] ^ flipped.lane[nearest]) | ignored.lane[nearest]) < best->distance)
            continue;
        uint32_t least = UINT32_MAX;
        for (unsigned i = 0; i < PF_LANES; i++) {
            uint32_t tagged =
                (uint32_t)((lanes[i] ^ flipped.lane[i]) | ignored.lane[i]) * PF_LANES + i;
            least = tagged < least ? tagged : least;
        }
        nearest = least % PF_LANES;
        if (least / PF_LANES >= best->distance) *best = (candidate){cell, least / PF_LANES + 1};
    }
    return true;
}

static bool begin_flood(pf_landmarks *landmarks, pf_survey_site site) {
    pf_surveyor *surveyor = landmarks->surveyor;
    surveyor->flood.outward = pf_is_outward(landmarks->next_lane);
    surveyor->lane_version = site.journal->version;
    if (!pf_flood_begin(&surveyor->flood)) return false;
    for (size_t i = 0; i < surveyor->candidates.count; i++) {
        pf_cell cell = surveyor->candidates.items[i].cell;
        if (cell && !pf_flood_offer(&surveyor->flood, cell, 0)) return false;
    }
    surveyor->candidates.count = 0;
    return true;
}

/* The first lane of a round shows how far the map reaches. A quantum that no longer fits is
 * replaced, at the price of all the other lanes. */
static void fit_quantum(pf_landmarks *landmarks, const pf_terrain *terrain) {
    pf_cost reach =
        pf_min_cost(landmarks->surveyor->flood.farthest, INT64_MAX / 4) / PF_LANE_MAX + 1;
    if (landmarks->usable && landmarks->quantum >= reach && landmarks->quantum < 8 * reach) return;
    pf_landmarks_set_aside(landmarks);
    /* One that divides the steps keeps costs exact, and with them the ties between equal paths. */
    pf_cost roomy = reach + reach / 2,
            even = (pf_cost)terrain->census.cheapest * terrain->lengths[0];
    while (even % 2 == 0 && even / 2 >= roomy) even /= 2;
    landmarks->quantum = even >= roomy && even < 2 * roomy ? even : roomy;
}

static void begin_store(pf_landmarks *landmarks, const pf_terrain *terrain) {
    if (landmarks->surveyor->lanes_left == PF_LANES) fit_quantum(landmarks, terrain);
    landmarks->slack.lane[landmarks->next_lane] = PF_LANE_MAX;
    landmarks->surveyor->inexact = false;
}

static void finish_lane(pf_landmarks *landmarks, pf_survey_site site) {
    pf_surveyor *surveyor = landmarks->surveyor;
    unsigned lane = landmarks->next_lane;
    landmarks->next_lane = lane_after(lane);
    surveyor->lanes_left--;
    if (!pf_journal_reaches(site.journal, surveyor->lane_version)) return;
    landmarks->slack.lane[lane] = 0;
    landmarks->rounding.lane[lane] = surveyor->inexact;
    landmarks->usable = true;
    pf_landmarks_allow_for(landmarks, site.terrain, site.journal, surveyor->lane_version, lane);
}

/* One stretch of a pass over the map, and the change of stage when the pass ends. */
static bool continue_pass(pf_landmarks *landmarks, pf_survey_site site, size_t *work) {
    pf_surveyor *surveyor = landmarks->surveyor;
    size_t start = surveyor->cursor;
    static const size_t paces[] = {[CHOOSING] = 4, [WIPING] = 64, [STORING] = 18};
    size_t end = take_stretch(surveyor, work, paces[surveyor->stage]);
    if (surveyor->stage == WIPING) {
        memset(&surveyor->nodes.costs[start], 0xFF, (end - start) * sizeof(pf_cost));
    } else {
        bool storing = surveyor->stage == STORING;
        if (storing) store(landmarks, site.terrain, end);
        if (!storing && !landmarks->usable)
            memset(&landmarks->table[start], 0xFF, (end - start) * sizeof(pf_lanes));
        if (!choose(landmarks, site, end,
                    storing ? lane_after(landmarks->next_lane) : landmarks->next_lane))
            return false;
    }
    surveyor->cursor = end % surveyor->nodes.cells;
    if (surveyor->cursor) return true;

    if (surveyor->stage == STORING) finish_lane(landmarks, site);
    surveyor->stage = surveyor->stage == WIPING ? FLOODING : WIPING;
    return surveyor->stage == WIPING || begin_flood(landmarks, site);
}

static bool continue_flood(pf_landmarks *landmarks, pf_survey_site site, size_t *work) {
    size_t share = *work < SIZE_MAX / FLOOD_PACE ? *work : SIZE_MAX / FLOOD_PACE;
    size_t cells = share * FLOOD_PACE;
    pf_status status = pf_flood_run(&landmarks->surveyor->flood, &cells);
    *work -= share - cells / FLOOD_PACE;
    if (status == PF_OK) {
        begin_store(landmarks, site.terrain);
        landmarks->surveyor->stage = STORING;
    }
    return status != PF_NO_MEMORY;
}

pf_status pf_survey(pf_landmarks *landmarks, pf_survey_site site, size_t work) {
    pf_landmarks_catch_up(landmarks, site.terrain, site.journal);
    if (landmarks->surveyed && landmarks->surveyed_version == site.journal->version) return PF_OK;
    bool well = landmarks->surveyor || begin_round(landmarks, site);
    while (well && landmarks->surveyor->lanes_left) {
        if (!work) return PF_UNFINISHED;
        bool flooding = landmarks->surveyor->stage == FLOODING;
        well = (flooding ? continue_flood : continue_pass)(landmarks, site, &work);
    }
    if (well) {
        landmarks->surveyed = true;
        landmarks->surveyed_version = landmarks->surveyor->round_version;
    }
    dismiss(landmarks, site.memory);
    return well ? PF_OK : PF_NO_MEMORY;
}
