/* Chooses landmarks and fills their lanes, in slices. A round fills the lanes that the map needs,
 * each from a cell of each region that is far from the landmarks before it. The other lanes stay in
 * use meanwhile, and the grid may be edited between slices. */
#ifndef PF_LANDMARKS_BUILD_H
#define PF_LANDMARKS_BUILD_H

#include "core/index/landmarks.h"
#include "core/index/regions.h"

/* The regions are up to date. PF_OK when a round ends, and at once if none is due. */
pf_status pf_landmarks_build(pf_landmarks *landmarks, pf_index_source source, pf_regions *regions,
                             size_t work);

void pf_landmarks_free(pf_landmarks *landmarks, pf_memory *memory);

#endif
