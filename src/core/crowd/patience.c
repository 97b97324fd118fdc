#include "core/crowd/patience.h"

#include "core/crowd/bearings.h"

void pf_note_progress(pf_member *member) {
    pf_cost cost = pf_cost_from(member, pf_place(member));
    member->stalled = cost < member->record ? 0 : member->stalled + 1;
    member->record = pf_min_cost(member->record, cost);
}

void pf_test_patience(pf_member *member) { (void)member; }
