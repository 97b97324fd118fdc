/* Chooses landmarks and fills their lanes, in slices. A round fills every lane once, each from the
 * cell of each region that is farthest from the other landmarks. The other lanes stay in use
 * meanwhile, and the grid may be edited between slices. */
#ifndef PF_SURVEY_H
#define PF_SURVEY_H

#include "core/index/landmarks.h"
#include "core/index/regions.h"

/* Each part is up to date. */
typedef struct {
    const pf_terrain *terrain;
    const pf_journal *journal;
    pf_regions *regions;
    pf_memory *memory;
} pf_survey_site;

/* PF_OK when a round ends, and at once if nothing has changed since the last one began. */
pf_status pf_survey(pf_landmarks *landmarks, pf_survey_site site, size_t work);

void pf_landmarks_free(pf_landmarks *landmarks, pf_memory *memory);

#endif
