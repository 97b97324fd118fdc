/* What a crowd does before anyone moves: it takes in edits, and brings the plans up to date. */
#ifndef PF_UPKEEP_H
#define PF_UPKEEP_H

#include "core/crowd/member.h"

/* After PF_NO_MEMORY nobody may move. */
pf_status pf_crowd_catch_up(pf_crowd *crowd);

/* Brings one member's grids and fields up to date. */
pf_status pf_update_sources(const pf_member *member);

/* For one member. It updates the member's grid. */
pf_status pf_take_in_edits(pf_member *member);

#endif
