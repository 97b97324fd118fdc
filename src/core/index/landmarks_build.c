#include "core/index/landmarks_builder.h"

#include "core/base/heap.h"
#include "core/graph/distance.h"
#include "core/graph/wavefront.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    CACHE_LINE = 64,
    TOP = PF_LANE_MAX - 1,

    /* In the caller's cells of work. */
    WORK_PER_VISIT = 2,
    WORK_PER_BLOCK_NOTED = 1,
    WORK_PER_BLOCK_STORED = 6,
    DELAY_PER_CELL = 8, /* before a new round: a few times the work of one */
};

/* The cells of each block that may become landmarks. */
static const uint8_t SAMPLES[PF_BLOCK_SAMPLES] = {0, 21, 26, 52};

static void free_builder(pf_landmarks *landmarks, pf_memory *memory) {
    pf_landmarks_builder *builder = landmarks->builder;
    if (!builder) return;
    pf_free(memory, builder->candidates.items);
    pf_free(memory, builder->notes);
    pf_wavefront_free(&builder->front);
    pf_free(memory, builder);
    landmarks->builder = NULL;
}

void pf_landmarks_free(pf_landmarks *landmarks, pf_memory *memory) {
    free_builder(landmarks, memory);
    pf_free(memory, landmarks->block);
}

bool pf_provide_landmark_table(pf_landmarks *landmarks, pf_index_source source) {
    size_t cells = source.terrain->shape.cells;
    if (landmarks->block) return true;
    if (cells > (SIZE_MAX - CACHE_LINE) / sizeof(pf_lanes)) return false;
    char *block = pf_allocate(source.memory, cells * sizeof(pf_lanes) + CACHE_LINE);
    if (!block) return false;
    landmarks->block = block;
    landmarks->table = (pf_lanes *)(block + CACHE_LINE - (uintptr_t)block % CACHE_LINE);
    pf_landmarks_disable(landmarks);
    return true;
}

bool pf_begin_landmark_round(pf_landmarks *landmarks, pf_index_source source, pf_regions *regions) {
    pf_landmarks_builder *builder = landmarks->builder =
        pf_allocate(source.memory, sizeof *builder);
    if (!builder) return false;
    *builder = (pf_landmarks_builder){.cursor = {1, 1},
                                      .round_version = source.journal->version,
                                      .regions = regions,
                                      .front.memory = source.memory};
    if (!pf_wavefront_begin(&builder->front, source.terrain, true)) return false;
    builder->unit = builder->front.unit;
    builder->notes =
        pf_allocate(source.memory, builder->front.directory.cells * sizeof(pf_block_notes));
    return builder->notes != NULL;
}

/* Inward and outward lanes are filled in turn. */
static unsigned lane_of(unsigned turn) { return turn / 2 + turn % 2 * PF_FIRST_OUTWARD; }

/* ---- Candidates */

static pf_point place_of(const pf_candidate *candidate) {
    return candidate->merit ? candidate->at : candidate->landmark;
}

static int by_place(const void *one, const void *other) {
    pf_point a = place_of(one), b = place_of(other);
    return a.y != b.y ? a.y - b.y : a.x - b.x;
}

bool pf_list_candidates(const pf_landmarks_builder *builder, pf_memory *memory,
                        pf_candidates *list) {
    for (size_t i = 0; i < builder->candidates.count; i++) {
        pf_candidate each = builder->candidates.items[i];
        if (place_of(&each).x && !PF_PUSH(memory, *list, each))
            return PF_CLEAR(memory, *list), false;
    }
    if (list->count) qsort(list->items, list->count, sizeof *list->items, by_place);
    return true;
}

/* Files each candidate under the region that it is in now. */
static bool index_candidates(pf_landmarks_builder *builder, pf_index_source source) {
    if (builder->indexed_at == source.journal->version + 1) return true;
    size_t regions = builder->regions->components.capacity + 1;
    pf_candidates listed = {0}, *indexed = &builder->candidates;
    if (!PF_RESERVE(source.memory, *indexed, regions) ||
        !pf_list_candidates(builder, source.memory, &listed))
        return false;
    memset(indexed->items, 0, (indexed->count = regions) * sizeof *indexed->items);
    for (size_t i = 0; i < listed.count; i++) {
        pf_cell cell = pf_cell_at(&source.terrain->shape, place_of(&listed.items[i]));
        pf_candidate *best = &indexed->items[pf_region_of(builder->regions, source.terrain, cell)];
        if (best > indexed->items && listed.items[i].merit >= best->merit) *best = listed.items[i];
    }
    pf_free(source.memory, listed.items);
    builder->indexed_at = source.journal->version + 1;
    return true;
}

/* ---- Searching */

static bool begin_search(pf_landmarks_builder *builder, pf_index_source source) {
    if (builder->lanes_begun % PF_LANE_BATCH == 0) builder->batch_version = source.journal->version;
    bool outward = pf_is_outward(lane_of(builder->lanes_begun++));
    pf_candidates listed = {0};
    if (!pf_wavefront_begin(&builder->front, source.terrain, !outward) ||
        !pf_list_candidates(builder, source.memory, &listed))
        return false;
    pf_free(source.memory, builder->candidates.items);
    builder->candidates = listed;
    builder->indexed_at = 0;
    for (size_t i = 0; i < builder->candidates.count; i++) {
        pf_candidate chosen = builder->candidates.items[i];
        builder->candidates.items[i] = (pf_candidate){.landmark = chosen.at};
        if (chosen.merit && !pf_wavefront_lower(&builder->front, chosen.at, 0, NULL)) return false;
    }
    builder->stage = PF_SEARCHING_LANE;
    return true;
}

/* The first lane of a round shows about the largest cost on the map, which must fit a lane. A
 * quantum of one unit keeps the lanes exact, so that equal paths still tie. The last round's
 * quantum is kept if it serves, since its lanes can then stay in use until they are replaced. */
static void fit_quantum(pf_landmarks_builder *builder, pf_cost last) {
    pf_cost unit = builder->unit.size, reach = builder->farthest / unit / TOP;
    pf_cost roomy = (builder->farthest / unit + builder->farthest / unit / 2) / TOP;
    unsigned best = builder->shift = roomy ? pf_highest_bit(roomy) + 1 : 0;
    for (unsigned shift = best - (best > 0); best && shift <= best + 1; shift++)
        if (unit << shift == last && reach >> shift == 0) builder->shift = shift;
}

static bool search(pf_landmarks *landmarks, const pf_terrain *terrain) {
    pf_landmarks_builder *builder = landmarks->builder;
    pf_wavefront *front = &builder->front;
    if (!front->queue.count) {
        if (builder->lanes_begun == 1) fit_quantum(builder, landmarks->quantum);
        builder->stage = PF_NOTING_LANE;
        return true;
    }
    const pf_block *block = pf_wavefront_visit(front, pf_graph_of(terrain), NULL);
    for (unsigned lane = 0; block && builder->lanes_begun == 1 && lane < PF_BLOCK_CELLS; lane++)
        builder->farthest =
            pf_max_cost(builder->farthest, pf_block_cost(block, front->unit.size, lane) + 1);
    return block != NULL;
}

/* ---- Noting */

static void note_costs(pf_landmarks_builder *builder, pf_block_notes *notes, bool symmetric) {
    unsigned turn = builder->lanes_begun - 1;
    bool outward = pf_is_outward(lane_of(turn));
    uint16_t *quanta = notes->quanta[turn % PF_LANE_BATCH];
    const pf_block *block = pf_wavefront_block(&builder->front, builder->cursor);
    if (block)
        pf_block_quantize(block, builder->front.unit.size, builder->shift, outward, TOP, quanta);
    for (unsigned lane = 0; !block && lane < PF_BLOCK_CELLS; lane++) quanta[lane] = TOP;
    for (unsigned i = 0; i < PF_BLOCK_SAMPLES; i++) {
        uint16_t *nearest = &notes->nearest[outward && !symmetric][i];
        *nearest = (uint16_t)pf_min(*nearest, quanta[SAMPLES[i]]);
        notes->total[i] += quanta[SAMPLES[i]];
    }
}

static void note_detour(pf_landmarks_builder *builder, const pf_terrain *terrain, pf_point landmark,
                        pf_point at, uint16_t quanta) {
    if (!landmark.x || quanta == TOP) return;
    pf_open_ground ground = pf_open_ground_at(terrain, terrain->cost_stats.cheapest);
    double distance = (double)pf_open_cost(ground, landmark, at);
    builder->distances += distance;
    builder->detours += fabs((double)(builder->unit.size << builder->shift) * quanta - distance);
}

/* Landmarks tell a search only of detours. Where ways are nearly straight, a search is short
 * without them and more of them add little. Without diagonals even small detours matter, as they
 * end the ties that let a search run straight on. No round fills fewer lanes than the last, which
 * would leave the others out of date. */
static unsigned choose_lane_count(const pf_landmarks *landmarks, const pf_terrain *terrain) {
    double detours = landmarks->builder->detours, distances = landmarks->builder->distances;
    unsigned lanes = detours * 5000 < distances                            ? 0
                     : pf_is_four_way(terrain) || detours * 8 >= distances ? PF_LANES
                     : detours * 128 >= distances                          ? 2 * PF_LANE_BATCH
                                                                           : PF_LANE_BATCH;
    return lanes > landmarks->lanes ? lanes : landmarks->lanes;
}

/* A landmark should be far from the nearest other one. By that alone many would fall in the middle
 * of the map, where few ways lead toward them. The total distance favours the outskirts. */
static uint64_t merit_of(uint16_t nearest, uint32_t total) {
    double cube = (total + 1.0) * (total + 1.0) * (total + 1.0);
    return pf_sortable_bits(nearest * cube * cube) + 1;
}

/* The next landmark of each region is its sample with the most merit. */
static void note_block(pf_landmarks_builder *builder, const pf_terrain *terrain,
                       pf_block_notes *notes) {
    bool symmetric = !terrain->cost_stats.unusual;
    if (builder->lanes_begun) {
        note_costs(builder, notes, symmetric);
    } else {
        memset(notes, 0xFF, sizeof *notes);
        memset(notes->total, 0, sizeof notes->total);
    }
    const uint16_t *nearest = notes->nearest[builder->lanes_begun % 2 && !symmetric];
    for (unsigned i = 0; i < PF_BLOCK_SAMPLES; i++) {
        pf_point at = {builder->cursor.x + SAMPLES[i] % PF_BLOCK_SIDE,
                       builder->cursor.y + SAMPLES[i] / PF_BLOCK_SIDE};
        if (!pf_inside(&terrain->shape, at)) continue;
        pf_cell cell = pf_cell_at(&terrain->shape, at);
        uint32_t label = builder->regions->labels[cell];
        if (!label) continue;
        if (label != builder->last_label)
            builder->last_region = pf_region_of(builder->regions, terrain, cell);
        builder->last_label = label;
        pf_candidate *best = &builder->candidates.items[builder->last_region];
        uint64_t merit = merit_of(nearest[i], notes->total[i]);
        if (merit >= best->merit) *best = (pf_candidate){at, merit, best->landmark};
        unsigned turn = builder->lanes_begun - 1;
        if (turn < PF_LANE_BATCH)
            note_detour(builder, terrain, best->landmark, at, notes->quanta[turn][SAMPLES[i]]);
    }
}

/* ---- Storing */

static void begin_store(pf_landmarks *landmarks) {
    pf_landmarks_builder *builder = landmarks->builder;
    pf_cost quantum = builder->unit.size << builder->shift;
    if (landmarks->quantum != quantum) pf_landmarks_disable(landmarks);
    landmarks->quantum = quantum;
    for (unsigned turn = builder->lanes_begun - PF_LANE_BATCH; turn < builder->lanes_begun; turn++)
        landmarks->slack.lane[lane_of(turn)] = PF_LANE_MAX;
    builder->stage = PF_STORING_LANES;
}

static bool is_solid(const pf_terrain *terrain, pf_rect area) {
    PF_EACH_POINT(at, area) {
        if (!pf_is_wall(terrain, pf_cell_at(&terrain->shape, at))) return false;
    }
    return true;
}

static void store_block(pf_landmarks *landmarks, const pf_terrain *terrain,
                        const pf_block_notes *notes) {
    const pf_landmarks_builder *builder = landmarks->builder;
    pf_point origin = builder->cursor;
    pf_rect area =
        pf_rect_overlap(pf_footprint(origin, PF_BLOCK_STRIDE), pf_bounds(&terrain->shape));
    bool blank = !landmarks->usable;
    if (!blank && is_solid(terrain, area)) return;
    unsigned first = lane_of(builder->lanes_begun - PF_LANE_BATCH);
    uint16_t inward[PF_BLOCK_CELLS][PF_LANE_BATCH / 2], outward[PF_BLOCK_CELLS][PF_LANE_BATCH / 2];
    for (unsigned place = 0; place < PF_BLOCK_CELLS; place++)
        for (unsigned i = 0; i < PF_LANE_BATCH / 2; i++) {
            inward[place][i] = notes->quanta[2 * i][place];
            outward[place][i] = (uint16_t)(TOP - notes->quanta[2 * i + 1][place]);
        }
    for (int32_t y = area.top; y <= area.bottom; y++) {
        pf_cell cell = pf_cell_at(&terrain->shape, (pf_point){area.left, y});
        pf_lanes *lanes = &landmarks->table[cell];
        const pf_price *prices = &terrain->prices[cell];
        for (int32_t x = 0, row = (y - origin.y) * PF_BLOCK_SIDE; x <= area.right - area.left;
             x++) {
            static const uint16_t unknown[PF_LANE_BATCH / 2] = {PF_LANE_MAX, PF_LANE_MAX,
                                                                PF_LANE_MAX, PF_LANE_MAX};
            bool wall = prices[x] == PF_WALL;
            if (blank) memset(&lanes[x], 0xFF, sizeof *lanes);
            memcpy(&lanes[x].lane[first], wall ? unknown : inward[row + x], sizeof unknown);
            memcpy(&lanes[x].lane[PF_FIRST_OUTWARD + first], wall ? unknown : outward[row + x],
                   sizeof unknown);
        }
    }
}

static void finish_store(pf_landmarks *landmarks, pf_index_source source) {
    const pf_landmarks_builder *builder = landmarks->builder;
    if (!pf_journal_reaches(source.journal, builder->batch_version)) return;
    pf_lanes stored = {{0}};
    for (unsigned turn = builder->lanes_begun - PF_LANE_BATCH; turn < builder->lanes_begun;
         turn++) {
        stored.lane[lane_of(turn)] = PF_LANE_MAX;
        landmarks->slack.lane[lane_of(turn)] = 0;
        landmarks->rounding.lane[lane_of(turn)] = builder->shift > 0;
    }
    landmarks->usable = true;
    pf_landmarks_add_slack(landmarks, source, builder->batch_version, &stored);
}

/* ---- Rounds */

/* One block of a pass over the map. PF_OK when that ends the round. */
static pf_status continue_pass(pf_landmarks *landmarks, pf_index_source source) {
    pf_landmarks_builder *builder = landmarks->builder;
    const pf_shape *shape = &source.terrain->shape;
    pf_point *cursor = &builder->cursor;
    pf_block_notes *notes = &builder->notes[pf_block_number(&builder->front, *cursor)];
    if (builder->stage == PF_STORING_LANES)
        store_block(landmarks, source.terrain, notes);
    else if (index_candidates(builder, source))
        note_block(builder, source.terrain, notes);
    else
        return PF_NO_MEMORY;
    *cursor = pf_next_block(shape, *cursor);
    if (cursor->y <= shape->height) return PF_UNFINISHED;

    cursor->y = 1;
    if (builder->stage == PF_NOTING_LANE && builder->lanes_begun &&
        builder->lanes_begun % PF_LANE_BATCH == 0) {
        if (builder->lanes_begun == PF_LANE_BATCH)
            landmarks->lanes = choose_lane_count(landmarks, source.terrain);
        if (!landmarks->lanes) return PF_OK;
        if (!pf_provide_landmark_table(landmarks, source)) return PF_NO_MEMORY;
        begin_store(landmarks);
        return PF_UNFINISHED;
    }
    if (builder->stage == PF_STORING_LANES) finish_store(landmarks, source);
    if (builder->lanes_begun >= PF_LANE_BATCH && builder->lanes_begun == landmarks->lanes)
        return PF_OK;
    return begin_search(builder, source) ? PF_UNFINISHED : PF_NO_MEMORY;
}

static pf_status continue_round(pf_landmarks *landmarks, pf_index_source source, size_t work) {
    static const size_t works[] = {[PF_NOTING_LANE] = WORK_PER_BLOCK_NOTED,
                                   [PF_SEARCHING_LANE] = WORK_PER_VISIT,
                                   [PF_STORING_LANES] = WORK_PER_BLOCK_STORED};
    landmarks->builder->last_label = 0;
    pf_status status = PF_UNFINISHED;
    while (status == PF_UNFINISHED && work) {
        work -= pf_min_size(work, works[landmarks->builder->stage]);
        if (landmarks->builder->stage != PF_SEARCHING_LANE)
            status = continue_pass(landmarks, source);
        else if (!search(landmarks, source.terrain))
            status = PF_NO_MEMORY;
    }
    return status;
}

/* Bounds stay true under edits, and a small edit blunts them little. It may also be a door that is
 * about to swing back. So a round waits until several times its work has been offered for it. */
static bool is_round_due(pf_landmarks *landmarks, const pf_terrain *terrain, size_t work) {
    if (!landmarks->built || (landmarks->lanes && !landmarks->usable)) return true;
    if (pf_landmarks_are_fresh(landmarks, terrain)) {
        landmarks->offered = 0;
        return false;
    }
    landmarks->offered += pf_min_size(work, SIZE_MAX - landmarks->offered);
    return landmarks->offered / DELAY_PER_CELL >= terrain->shape.cells;
}

pf_status pf_landmarks_build(pf_landmarks *landmarks, pf_index_source source, pf_regions *regions,
                             size_t work) {
    pf_landmarks_update(landmarks, source);
    if (landmarks->builder && landmarks->builder->unit.grain != source.terrain->cost_stats.grain)
        free_builder(landmarks, source.memory);
    if (!landmarks->builder) {
        if (!is_round_due(landmarks, source.terrain, work)) return PF_OK;
        landmarks->built = landmarks->pristine = false;
        landmarks->offered = 0;
    }
    pf_status status = landmarks->builder || pf_begin_landmark_round(landmarks, source, regions)
                           ? continue_round(landmarks, source, work)
                           : PF_NO_MEMORY;
    if (status == PF_UNFINISHED) return status;
    landmarks->built = status == PF_OK;
    landmarks->pristine =
        landmarks->built && landmarks->builder->round_version == source.journal->version;
    landmarks->checksum = source.terrain->checksum;
    free_builder(landmarks, source.memory);
    PF_ASSERT(pf_landmarks_is_valid(landmarks, source));
    return status;
}
