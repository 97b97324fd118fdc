#include "core/index/landmarks_build.h"

#include "core/graph/dijkstra.h"
#include "core/graph/steps.h"

#include <string.h>

/* A pace is how many cells a stage gets through for one cell of the caller's work. */
enum { DIJKSTRA_PACE = 9, CACHE_LINE = 64 };

typedef struct {
    pf_cell cell;
    uint32_t distance;
} candidate;

/* Lives for one round. */
struct pf_landmarks_builder {
    enum { CHOOSING, WIPING, SEARCHING, STORING } stage;
    size_t cursor; /* the next cell of a pass over the map */
    unsigned lanes_left;
    uint64_t round_version, lane_version;
    bool inexact;
    PF_ARRAY(candidate) candidates; /* by region, for the next landmark */
    pf_regions *regions;
    pf_dijkstra dijkstra;
    pf_nodes nodes;
    pf_queue queue;
};

static void free_builder(pf_landmarks *landmarks, pf_memory *memory) {
    pf_landmarks_builder *builder = landmarks->builder;
    if (!builder) return;
    pf_free(memory, builder->candidates.items);
    pf_nodes_free(&builder->nodes);
    pf_queue_free(&builder->queue);
    pf_free(memory, builder);
    landmarks->builder = NULL;
}

void pf_landmarks_free(pf_landmarks *landmarks, pf_memory *memory) {
    free_builder(landmarks, memory);
    pf_free(memory, landmarks->block);
}

static bool begin_round(pf_landmarks *landmarks, pf_index_source source, pf_regions *regions) {
    size_t cells = source.terrain->shape.cells;
    if (!landmarks->block) {
        if (cells > (SIZE_MAX - CACHE_LINE) / sizeof(pf_lanes)) return false;
        char *block = pf_allocate(source.memory, cells * sizeof(pf_lanes) + CACHE_LINE);
        if (!block) return false;
        landmarks->block = block;
        landmarks->table = (pf_lanes *)(block + CACHE_LINE - (uintptr_t)block % CACHE_LINE);
        pf_landmarks_disable(landmarks);
    }
    pf_landmarks_builder *builder = landmarks->builder =
        pf_allocate_zeroed(source.memory, sizeof *builder);
    if (!builder) return false;
    builder->regions = regions;
    builder->lanes_left = PF_LANES;
    builder->round_version = source.journal->version;
    builder->nodes = (pf_nodes){.memory = source.memory, .cells = cells};
    builder->queue.memory = source.memory;
    builder->dijkstra =
        (pf_dijkstra){source.terrain, &builder->nodes, &builder->queue, .max_cost = PF_NO_COST - 1};
    /* Left unwritten for now: wiping it is sliced like everything else. */
    builder->nodes.costs = pf_allocate(source.memory, cells * sizeof(pf_cost));
    builder->nodes.slots = cells;
    return builder->nodes.costs != NULL;
}

/* Pays for the next stretch of a pass over the map out of `work`, and returns the cell where it
 * ends. */
static size_t take_stretch(const pf_landmarks_builder *builder, size_t *work, size_t pace) {
    size_t left = builder->nodes.cells - builder->cursor, needed = left / pace + 1;
    size_t taken = *work < needed ? *work : needed;
    *work -= taken;
    return builder->cursor + (taken == needed ? left : taken * pace);
}

/* Inward and outward lanes are filled in turn. */
static unsigned lane_after(unsigned lane) {
    return pf_is_outward(lane) ? (lane + 1) % PF_FIRST_OUTWARD : lane + PF_FIRST_OUTWARD;
}

static void store(pf_landmarks *landmarks, const pf_terrain *terrain, size_t end) {
    pf_landmarks_builder *builder = landmarks->builder;
    const pf_cost *costs = builder->nodes.costs, quantum = landmarks->quantum;
    const pf_cost top = quantum * (PF_LANE_MAX - 1);
    const double reciprocal = (1 - 1e-9) / (double)quantum;
    unsigned lane = landmarks->next_lane;
    bool inexact = false;
    for (size_t cell = builder->cursor; cell < end; cell++) {
        uint16_t *stored = &landmarks->table[cell].lane[lane];
        if (pf_is_wall(terrain, (pf_cell)cell)) {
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
    builder->inexact |= inexact;
}

/* Looks for the cells farthest from every landmark but the one in lane `replaced`. */
static bool choose(pf_landmarks *landmarks, pf_index_source source, size_t end, unsigned replaced) {
    pf_landmarks_builder *builder = landmarks->builder;
    if (!PF_RESERVE(source.memory, builder->candidates, builder->regions->components.capacity))
        return false;
    while (builder->candidates.count < builder->regions->components.capacity)
        builder->candidates.items[builder->candidates.count++] = (candidate){0};

    pf_lanes ignored, flipped;
    for (unsigned i = 0; i < PF_LANES; i++) {
        bool filling = builder->stage == STORING && i == landmarks->next_lane;
        bool counts = filling || (i != replaced && landmarks->slack.lane[i] < PF_LANE_MAX);
        flipped.lane[i] = pf_is_outward(i) ? PF_LANE_MAX : 0;
        if (source.terrain->cost_stats.unusual && pf_is_outward(i) != pf_is_outward(replaced))
            counts = false;
        ignored.lane[i] = counts ? 0 : PF_LANE_MAX;
    }
    uint32_t label = 0, nearest = 0;
    candidate *best = NULL;
    for (pf_cell cell = (pf_cell)builder->cursor; cell < end; cell++) {
        if (!builder->regions->labels[cell]) continue;
        if (label != builder->regions->labels[cell]) {
            label = builder->regions->labels[cell];
            best = &builder->candidates.items[pf_region_of(builder->regions, source.terrain, cell)];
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

static bool begin_dijkstra(pf_landmarks *landmarks, pf_index_source source) {
    pf_landmarks_builder *builder = landmarks->builder;
    builder->dijkstra.outward = pf_is_outward(landmarks->next_lane);
    builder->lane_version = source.journal->version;
    if (!pf_dijkstra_begin(&builder->dijkstra)) return false;
    for (size_t i = 0; i < builder->candidates.count; i++) {
        pf_cell cell = builder->candidates.items[i].cell;
        if (cell && !pf_dijkstra_relax(&builder->dijkstra, cell, 0)) return false;
    }
    builder->candidates.count = 0;
    return true;
}

/* The first lane of a round shows the largest cost on the map, which must fit a lane. If that takes
 * another quantum, all the other lanes are disabled until they are filled again. */
static void fit_quantum(pf_landmarks *landmarks, const pf_terrain *terrain) {
    pf_cost reach =
        pf_min_cost(landmarks->builder->dijkstra.farthest, INT64_MAX / 4) / PF_LANE_MAX + 1;
    if (landmarks->usable && landmarks->quantum >= reach && landmarks->quantum < 8 * reach) return;
    pf_landmarks_disable(landmarks);
    /* A quantum that divides a step's cost keeps the lanes exact, so that equal paths still tie. */
    pf_cost roomy = reach + reach / 2,
            even = pf_even_cost(terrain, terrain->cost_stats.cheapest, PF_E);
    while (even % 2 == 0 && even / 2 >= roomy) even /= 2;
    landmarks->quantum = even >= roomy && even < 2 * roomy ? even : roomy;
}

static void begin_store(pf_landmarks *landmarks, const pf_terrain *terrain) {
    if (landmarks->builder->lanes_left == PF_LANES) fit_quantum(landmarks, terrain);
    landmarks->slack.lane[landmarks->next_lane] = PF_LANE_MAX;
    landmarks->builder->inexact = false;
}

static void finish_lane(pf_landmarks *landmarks, pf_index_source source) {
    pf_landmarks_builder *builder = landmarks->builder;
    unsigned lane = landmarks->next_lane;
    landmarks->next_lane = lane_after(lane);
    builder->lanes_left--;
    if (!pf_journal_reaches(source.journal, builder->lane_version)) return;
    landmarks->slack.lane[lane] = 0;
    landmarks->rounding.lane[lane] = builder->inexact;
    landmarks->usable = true;
    pf_landmarks_add_slack(landmarks, source.terrain, source.journal, builder->lane_version, lane);
}

/* One stretch of a pass over the map, and the change of stage when the pass ends. */
static bool continue_pass(pf_landmarks *landmarks, pf_index_source source, size_t *work) {
    pf_landmarks_builder *builder = landmarks->builder;
    size_t start = builder->cursor;
    static const size_t paces[] = {[CHOOSING] = 4, [WIPING] = 64, [STORING] = 18};
    size_t end = take_stretch(builder, work, paces[builder->stage]);
    if (builder->stage == WIPING) {
        memset(&builder->nodes.costs[start], 0xFF, (end - start) * sizeof(pf_cost));
    } else {
        bool storing = builder->stage == STORING;
        if (storing) store(landmarks, source.terrain, end);
        if (!storing && !landmarks->usable)
            memset(&landmarks->table[start], 0xFF, (end - start) * sizeof(pf_lanes));
        if (!choose(landmarks, source, end,
                    storing ? lane_after(landmarks->next_lane) : landmarks->next_lane))
            return false;
    }
    builder->cursor = end % builder->nodes.cells;
    if (builder->cursor) return true;

    if (builder->stage == STORING) finish_lane(landmarks, source);
    builder->stage = builder->stage == WIPING ? SEARCHING : WIPING;
    return builder->stage == WIPING || begin_dijkstra(landmarks, source);
}

static bool continue_dijkstra(pf_landmarks *landmarks, pf_index_source source, size_t *work) {
    size_t share = *work < SIZE_MAX / DIJKSTRA_PACE ? *work : SIZE_MAX / DIJKSTRA_PACE;
    size_t cells = share * DIJKSTRA_PACE;
    pf_status status = pf_dijkstra_run(&landmarks->builder->dijkstra, &cells);
    *work -= share - cells / DIJKSTRA_PACE;
    if (status == PF_OK) {
        begin_store(landmarks, source.terrain);
        landmarks->builder->stage = STORING;
    }
    return status != PF_NO_MEMORY;
}

pf_status pf_landmarks_build(pf_landmarks *landmarks, pf_index_source source, pf_regions *regions,
                             size_t work) {
    pf_landmarks_update(landmarks, source);
    if (landmarks->built && landmarks->built_version == source.journal->version) return PF_OK;
    bool has_memory = landmarks->builder || begin_round(landmarks, source, regions);
    while (has_memory && landmarks->builder->lanes_left) {
        if (!work) return PF_UNFINISHED;
        bool searching = landmarks->builder->stage == SEARCHING;
        has_memory = (searching ? continue_dijkstra : continue_pass)(landmarks, source, &work);
    }
    if (has_memory) {
        landmarks->built = true;
        landmarks->built_version = landmarks->builder->round_version;
    }
    free_builder(landmarks, source.memory);
    PF_ASSERT(pf_landmarks_is_valid(landmarks, source));
    return has_memory ? PF_OK : PF_NO_MEMORY;
}
