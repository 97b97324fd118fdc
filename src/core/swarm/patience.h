/* What a mover does when it gets nowhere: it joins the pack that it has run into, clears a
 * corridor, draws lots for who goes first, looks for a detour, or makes do with where it is. */
#ifndef PF_PATIENCE_H
#define PF_PATIENCE_H

#include "core/swarm/encounter.h"

/* After each leg in which it wanted to move. PF_OK or PF_NO_MEMORY. */
pf_status pf_note_headway(pf_mover *mover, const pf_encounter *leg, bool has_stalled);

#endif
