#include "core/crowd/patience.h"

#include "core/crowd/bearings.h"
#include "core/crowd/traffic.h"

/* In steps. The more members there are, the longer they may need to sort themselves out. */
enum {
    STALLED = 8,
    STEPS_PER_MEMBER = 2,
    MOST_STEPS = 32, /* before it counts as a tangle */
    PATIENCE_PER_MEMBER = 20,
    MOST_PATIENCE = 2000,
};

static uint32_t for_crowd(const pf_member *member, uint32_t per_member, uint32_t most) {
    size_t steps = per_member * member->crowd->count;
    return steps < most ? (uint32_t)steps : most;
}

static double clock_of(const pf_member *member) {
    return member->crowd->elapsed + member->crowd->now;
}

void pf_renew_patience(pf_member *member) {
    member->patience = (pf_patience){.record = PF_NO_COST, .hope = clock_of(member)};
}

void pf_note_progress(pf_member *member) {
    pf_patience *patience = &member->patience;
    pf_cost cost = pf_cost_from(member, pf_place(member));
    /* A longer way is no setback, and a shorter one no progress. */
    if (patience->new_way && cost != PF_NO_COST) {
        if (patience->record != PF_NO_COST)
            patience->record = cost - pf_min_cost(patience->behind, cost);
        patience->new_way = false;
    }
    patience->behind = cost == PF_NO_COST || cost < patience->record ? 0 : cost - patience->record;
    if (cost < patience->record) {
        patience->record = cost;
        patience->stalled = patience->tangled = 0;
        patience->getting_on = true;
        patience->hope = clock_of(member);
    } else if (++patience->stalled > STALLED) {
        double step = pf_duration(member, fmax(member->agent->stride.effort, 1));
        bool in_vain = clock_of(member) - patience->hope >
                       (STALLED + for_crowd(member, STEPS_PER_MEMBER, MOST_STEPS)) * step;
        patience->tangled = in_vain ? patience->tangled + 1 : 0;
    }
}

void pf_note_meeting(pf_member *member, pf_member *other) {
    pf_patience *own = &member->patience, *others = &other->patience;
    /* A slow one may be getting on all through its long stride. */
    if (others->getting_on && pf_is_striding(other)) others->hope = clock_of(member);
    own->hope = others->hope = own->hope > others->hope ? own->hope : others->hope;
}

bool pf_backs_off(pf_member *member, const pf_member *ahead) {
    pf_patience *patience = &member->patience;
    if (patience->backing > 0) return patience->backing--;
    if (!pf_is_tangled(member) || !ahead || member->size + ahead->size == 2) return false;
    uint32_t lots = pf_draw_lots(member->crowd);
    if (lots % 8 > 0) return false;
    patience->backing = (uint8_t)(lots / 8 % (2U * (member->size + ahead->size)));
    member->rank = PF_LAST_RANK;
    return true;
}

bool pf_is_hopeless(const pf_member *member) {
    if (!pf_is_tangled(member)) return false;
    uint32_t steps = for_crowd(member, PATIENCE_PER_MEMBER, MOST_PATIENCE);
    /* One that only wants a cell back is the first to give in. */
    bool modest = member->seat.taken && member->seat.right == PF_BY_CHANCE;
    return member->patience.tangled > (modest ? steps / 4 : steps);
}
