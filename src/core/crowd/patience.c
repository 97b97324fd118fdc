#include "core/crowd/patience.h"

#include "core/crowd/bearings.h"
#include "core/crowd/traffic.h"

/* In steps. */
enum {
    TANGLED = 40,
    STALLED = 8,
    LEAST_PATIENCE = 40,
    PATIENCE_PER_MEMBER = 20, /* more members can be in a worse tangle */
    MOST_PATIENCE = 1000,
};

static double clock_of(const pf_member *member) {
    return member->crowd->elapsed + member->crowd->now;
}

void pf_renew_patience(pf_member *member) {
    member->patience = (pf_patience){.record = PF_NO_COST, .hope = clock_of(member)};
}

static double step_time(const pf_member *member) {
    double effort = member->agent->stride.effort;
    return pf_duration(member, effort > 1 ? effort : 1);
}

static bool has_tried_in_vain(const pf_member *member, double steps) {
    return member->patience.stalled > STALLED &&
           clock_of(member) - member->patience.hope > steps * step_time(member);
}

void pf_note_progress(pf_member *member) {
    pf_patience *patience = &member->patience;
    pf_cost cost = pf_cost_from(member, pf_place(member));
    patience->stalled++;
    if (cost < patience->record) {
        patience->record = cost;
        patience->stalled = 0;
        patience->hope = clock_of(member);
    }
}

void pf_note_meeting(pf_member *member, pf_member *other) {
    pf_patience *own = &member->patience, *others = &other->patience;
    /* That one has given up is news to the rest. */
    if (other->gave_up && others->stalled > 0) pf_renew_patience(other);
    /* A slow one may be getting on all through its long stride. */
    if (pf_is_striding(other) && others->stalled == 0 && !other->gave_up)
        others->hope = clock_of(member);
    own->hope = others->hope = own->hope > others->hope ? own->hope : others->hope;
}

bool pf_is_tangled(const pf_member *member) { return has_tried_in_vain(member, TANGLED); }

bool pf_is_hopeless(const pf_member *member) {
    double steps =
        fmin(LEAST_PATIENCE + PATIENCE_PER_MEMBER * (double)member->crowd->count, MOST_PATIENCE);
    /* One that only wants a cell back is the first to give in. */
    bool modest = member->seat.taken && member->seat.right == PF_BY_CHANCE;
    return has_tried_in_vain(member, modest ? steps / 2 : steps);
}
