/* What `prepare` has done, which is all progress. Wrong landmarks can make a path dearer than it
 * should be, and do no other harm. */
#include "core/index/landmarks_builder.h"
#include "core/save/frontier.h"
#include "core/save/records.h"

static void sync_lanes(pf_stream *s, pf_lanes *lanes, size_t count) {
    pf_sync_packed(s, lanes->lane, count * PF_LANES, 16);
}

/* Of the blocks that a pass over the map comes to before the one at `end`. */
static void sync_table(pf_archive *archive, pf_lanes *table, pf_point end) {
    const pf_shape *shape = &archive->map->shape;
    for (int32_t y = 1; y <= pf_min(shape->height, end.y + PF_BLOCK_STRIDE - 1); y++)
        sync_lanes(&archive->stream, &table[pf_cell_at(shape, (pf_point){1, y})],
                   (size_t)(y < end.y ? shape->width : end.x - 1));
}

static void sync_notes(pf_archive *archive, pf_landmarks_builder *builder) {
    const pf_shape *shape = &archive->map->shape;
    for (pf_point at = {1, 1}; at.y <= shape->height; at = pf_next_block(shape, at)) {
        if (!builder->lanes_begun && pf_same_point(at, builder->cursor)) return;
        pf_block_notes *notes = &builder->notes[pf_block_number(&builder->front, at)];
        for (size_t i = 0; i < PF_LANE_BATCH; i++)
            pf_sync_packed(&archive->stream, notes->quanta[i], PF_BLOCK_CELLS, 16);
        for (size_t i = 0; i < 2; i++)
            pf_sync_packed(&archive->stream, notes->nearest[i], PF_BLOCK_SAMPLES, 16);
        for (size_t i = 0; i < PF_BLOCK_SAMPLES; i++)
            PF_SYNC(&archive->stream, notes->total[i], PF_LANES * PF_LANE_MAX);
    }
}

static void sync_candidates(pf_archive *archive, pf_landmarks_builder *builder) {
    pf_stream *s = &archive->stream;
    pf_candidates listed = {0};
    if (!s->is_loading && !pf_require_memory(s, pf_list_candidates(builder, &s->memory, &listed)))
        return;
    pf_candidates *candidates = s->is_loading ? &builder->candidates : &listed;
    PF_SYNC_ARRAY(s, pf_map_memory(archive), *candidates, PF_MAX_CELLS);
    for (size_t i = 0; i < candidates->count; i++) {
        pf_candidate *each = &candidates->items[i];
        PF_SYNC(s, each->merit, UINT64_MAX);
        if (each->merit) pf_sync_place(archive, &each->at);
        pf_sync_any_place(archive, &each->landmark);
    }
    pf_free(&s->memory, listed.items);
}

static bool is_on_course(const pf_landmarks *landmarks, const pf_landmarks_builder *builder) {
    unsigned begun = builder->lanes_begun;
    if ((builder->cursor.x - 1) % PF_BLOCK_STRIDE || (builder->cursor.y - 1) % PF_BLOCK_STRIDE)
        return false;
    if (builder->stage == PF_STORING_LANES)
        return landmarks->block && begun && begun % PF_LANE_BATCH == 0 && begun <= landmarks->lanes;
    return (begun || builder->stage == PF_NOTING_LANE) &&
           (begun <= PF_LANE_BATCH || begun <= landmarks->lanes);
}

static void sync_builder(pf_archive *archive, pf_grid *grid) {
    pf_stream *s = &archive->stream;
    pf_landmarks *landmarks = &grid->indexes.landmarks;
    if (s->is_loading) {
        pf_require_memory(s, pf_grid_update(grid) == PF_OK &&
                                 pf_begin_landmark_round(landmarks, pf_grid_source(grid),
                                                         &grid->indexes.regions));
    }
    if (s->fault) return;
    pf_landmarks_builder *builder = landmarks->builder;
    PF_SYNC(s, builder->stage, PF_STORING_LANES);
    PF_SYNC(s, builder->lanes_begun, PF_LANES);
    pf_sync_place(archive, &builder->cursor);
    if (!pf_require(s, is_on_course(landmarks, builder))) return;
    pf_sync_amount(s, &builder->distances);
    pf_sync_amount(s, &builder->detours);
    pf_sync_version(archive, &builder->round_version, grid);
    pf_sync_version(archive, &builder->batch_version, grid);
    PF_SYNC_COUNTER(s, builder->farthest);
    PF_SYNC(s, builder->shift, 48);
    sync_candidates(archive, builder);
    pf_sync_wavefront(archive, &builder->front, &grid->terrain);
    builder->unit = builder->front.unit;
    if (pf_require(s, builder->unit.size <= PF_MOST_COUNTED >> builder->shift))
        sync_notes(archive, builder);
}

void pf_sync_preparation(pf_archive *archive, pf_grid *grid) {
    pf_stream *s = &archive->stream;
    pf_landmarks *landmarks = &grid->indexes.landmarks;
    PF_SYNC(s, grid->indexes.builds_paid, PF_INDEX_BUILDS);
    if (pf_sync_truth(s, landmarks->block)) {
        if (!pf_require_memory(s, pf_provide_landmark_table(landmarks, pf_grid_source(grid))))
            return;
        pf_sync_flag(s, &landmarks->usable);
        PF_SYNC_COUNTER(s, landmarks->quantum);
        sync_lanes(s, &landmarks->slack, 1);
        sync_lanes(s, &landmarks->rounding, 1);
    }
    pf_sync_version(archive, &landmarks->version, grid);
    pf_sync_flag(s, &landmarks->built);
    PF_SYNC(s, landmarks->lanes, PF_LANES);
    pf_sync_flag(s, &landmarks->pristine);
    PF_SYNC(s, landmarks->checksum, UINT64_MAX);
    PF_SYNC_COUNTER(s, landmarks->offered);
    pf_require(s,
               landmarks->lanes % PF_LANE_BATCH == 0 && (!landmarks->block || landmarks->quantum));
    if (pf_sync_truth(s, landmarks->builder)) sync_builder(archive, grid);
    if (s->fault) return;

    if (landmarks->usable)
        sync_table(archive, landmarks->table, (pf_point){1, archive->map->shape.height + 1});
    else if (landmarks->builder && landmarks->builder->stage == PF_STORING_LANES)
        sync_table(archive, landmarks->table, landmarks->builder->cursor);
}
