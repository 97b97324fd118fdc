#include "core/index/indexes.h"

/* Landmarks are repaired in their update, since they take all the edits since the last one
 * together. */
void pf_indexes_repair(pf_indexes *indexes, pf_index_source source, pf_change change) {
    pf_jps_repair(&indexes->jps, pf_graph_of(source.terrain), change.area);
    pf_jump_table_void(&indexes->jump_table);
    pf_cheap_areas_repair(&indexes->cheap_areas, source.terrain, change.area);
    if (change.better || change.worse) pf_regions_repair(&indexes->regions, source, change.area);
}

/* Landmarks learn of it from the journal. */
void pf_indexes_discard(pf_indexes *indexes) {
    indexes->regions.built = indexes->jps.built = indexes->cheap_areas.built = false;
    indexes->builds_paid = 0;
    pf_jump_table_void(&indexes->jump_table);
}

void pf_indexes_free(pf_indexes *indexes, pf_memory *memory) {
    pf_regions_free(&indexes->regions, memory);
    pf_jps_free(&indexes->jps, memory);
    pf_jump_table_free(&indexes->jump_table, memory);
    pf_landmarks_free(&indexes->landmarks, memory);
    pf_cheap_areas_free(&indexes->cheap_areas, memory);
}

#ifdef PF_CHECKED
bool pf_indexes_are_valid(pf_indexes *indexes, pf_index_source source) {
    return pf_regions_is_valid(&indexes->regions, source) &&
           pf_jps_is_valid(&indexes->jps, source) &&
           pf_cheap_areas_is_valid(&indexes->cheap_areas, source.terrain) &&
           pf_landmarks_is_valid(&indexes->landmarks, source);
}
#endif

pf_status pf_indexes_prepare(pf_indexes *indexes, pf_index_source source, size_t work) {
    size_t build_work = pf_build_work(source.terrain);
    for (;; work -= build_work) {
        if (!pf_regions_update(&indexes->regions, source) ||
            (indexes->builds_paid && pf_jps_suits(source.terrain) &&
             !pf_jps_update(&indexes->jps, source)))
            return PF_NO_MEMORY;
        if (indexes->builds_paid == PF_INDEX_BUILDS) break;
        indexes->builds_paid++;
        if (work <= build_work) return PF_UNFINISHED;
    }

    /* The jump table is filled beside a round of landmarks, so that neither waits for the other. */
    pf_landmarks *landmarks = &indexes->landmarks;
    bool was_fresh = pf_landmarks_are_fresh(landmarks, source.terrain);
    pf_status status = pf_landmarks_build(landmarks, source, &indexes->regions, work);
    if (indexes->jps.built &&
        (landmarks->builder || was_fresh != pf_landmarks_are_fresh(landmarks, source.terrain)))
        pf_jump_table_build(&indexes->jump_table, &indexes->jps, source, work / 2, false);
    return status;
}
