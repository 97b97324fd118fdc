/* Takes in what has happened between updates: edits, new goals, and members that were pinned. */
#ifndef PF_CROWD_UPKEEP_H
#define PF_CROWD_UPKEEP_H

#include "core/crowd/member.h"

/* PF_NO_MEMORY if a grid or a field could not be brought up to date; nobody has moved then. */
pf_status pf_crowd_catch_up(pf_crowd *crowd);

#endif
