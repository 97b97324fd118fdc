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

/* A longer way is no setback, and a shorter one no progress. */
static void allow_for_new_way(pf_patience *patience, pf_cost cost) {
    if (patience->new_way && patience->record != PF_NO_COST)
        patience->record = cost - pf_min_cost(patience->behind, cost);
    patience->new_way = false;
}

/* Backing out of a corridor further than ever, and the way back in from there, may take long, but
 * cannot go on without end. So they are no reason to give up, nor for an exchange. */
static bool is_on_new_ground(pf_patience *patience) {
    if (patience->behind > patience->furthest)
        patience->furthest = patience->behind;
    else if (patience->behind >= patience->regained)
        return false;
    patience->regained = patience->behind;
    return true;
}

static bool is_in_corridor(const pf_member *member) {
    const pf_terrain *terrain = pf_terrain_of(member);
    return pf_count_bits(terrain->moves[pf_cell_at(&terrain->shape, pf_place(member))]) <= 2;
}

void pf_note_progress(pf_member *member) {
    pf_patience *patience = &member->patience;
    pf_cost cost = pf_cost_from(member, pf_place(member)), was_behind = patience->behind;
    patience->stalled++;
    if (cost != PF_NO_COST) {
        allow_for_new_way(patience, cost);
        if (cost < patience->record) {
            patience->record = cost;
            patience->hope = clock_of(member);
            patience->getting_on = true;
            patience->stalled = patience->tangled = 0;
            patience->furthest = patience->regained = 0;
        }
        patience->behind = cost - patience->record;
        if (is_on_new_ground(patience)) {
            patience->tangled = 0;
            if (is_in_corridor(member)) patience->hope = clock_of(member);
        }
    }
    if (patience->stalled <= STALLED) return;
    double steps = STALLED + for_crowd(member, STEPS_PER_MEMBER, MOST_STEPS);
    double step = pf_duration(member, fmax(member->agent->stride.effort, 1));
    if (clock_of(member) - patience->hope <= steps * step)
        patience->tangled = 0;
    else if (patience->behind >= was_behind || patience->tangled == 0)
        patience->tangled++;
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
