/* Paths to one target merge, so a throng that keeps to its paths files along in a few lanes. Once
 * many fellows hold each other up, they follow one field instead, on which any cheapest step will
 * do. Their plans rest meanwhile, and take over again for the last few steps. */
#ifndef PF_SHARED_FIELD_H
#define PF_SHARED_FIELD_H

#include "core/crowd/member.h"

static inline bool pf_shares_field(const pf_member *member) {
    return member->guiding_field && !member->field;
}

/* For a member that is held up. If enough fellows are on their way, they all get a shared field. */
void pf_consider_sharing(pf_member *member);

/* One for the member's target, with one reference. NULL when memory runs out. */
pf_field *pf_shared_field_new(const pf_member *member, double max_cost);

/* Brings any shared field of the member's up to date with the map and the quarry. */
pf_status pf_update_shared_field(const pf_member *member);

/* Is the member near the end of its shared field, or out of its reach? */
bool pf_is_done_sharing(const pf_member *member);

/* Lets go of any shared field. */
void pf_stop_sharing(pf_member *member);

#endif
