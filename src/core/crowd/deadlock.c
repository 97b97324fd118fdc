#include "core/crowd/deadlock.h"

#include "core/crowd/arrival_slots.h"
#include "core/crowd/corridor.h"
#include "core/crowd/guidance.h"
#include "core/crowd/traffic.h"

/* In steps. The more members there are, the longer they may need to sort themselves out. */
enum {
    STALLED = 8,
    STEPS_PER_MEMBER = 2,
    MOST_STEPS = 32, /* before it counts as a deadlock */
    PATIENCE_PER_MEMBER = 20,
    MOST_PATIENCE = 2000,
    MOST_TRIES = 2000,
    PATIENCE_AT_PACK = 64,
    MOST_SLOTS_LOST = 5,
};

static uint32_t for_crowd(const pf_member *member, uint32_t per_member, uint32_t most) {
    size_t steps = per_member * member->crowd->count;
    return steps < most ? (uint32_t)steps : most;
}

void pf_renew_patience(pf_member *member) {
    member->patience = (pf_patience){.record = PF_NO_COST,
                                     .jam_moved = pf_clock(member->crowd),
                                     .stalled_since = pf_clock(member->crowd),
                                     .tries = member->patience.tries};
}

/* A longer way is no setback, and a shorter one no progress. */
static void allow_for_new_way(pf_patience *patience, pf_cost cost) {
    if (patience->new_way && patience->record != PF_NO_COST)
        patience->record = cost - pf_min_cost(patience->behind, cost);
    patience->new_way = false;
}

/* Backing out of a corridor further than ever, and the way back in from there, may take long, but
 * cannot go on without end. So they are no reason to give up, nor for a swap. */
static bool is_on_new_ground(pf_patience *patience) {
    if (patience->behind > patience->furthest)
        patience->furthest = patience->behind;
    else if (patience->behind >= patience->regained)
        return false;
    patience->regained = patience->behind;
    return true;
}

static inline void set_record(pf_member *member, pf_cost cost) {
    pf_patience *patience = &member->patience;
    patience->record = cost;
    patience->jam_moved = pf_clock(member->crowd);
    patience->stalled_since = patience->jam_moved;
    patience->getting_on = true;
    if (!member->ticket && !member->slot.taken && !member->arrived_in) patience->tries = 0;
    patience->stalled = patience->deadlocked = 0;
    patience->furthest = patience->regained = 0;
}

void pf_note_new_way(pf_member *member) {
    pf_patience *patience = &member->patience;
    bool is_measured = !patience->new_way && !member->slot.taken && member->guidance.ahead_count;
    pf_cost cost = is_measured ? pf_cost_left(member) : PF_NO_COST;
    if (cost < patience->record) {
        set_record(member, cost);
        patience->behind = 0;
    }
    patience->new_way = true;
}

void pf_note_progress(pf_member *member) {
    pf_patience *patience = &member->patience;
    pf_cost cost = pf_cost_left(member), was_behind = patience->behind;
    patience->stalled++;
    if (cost != PF_NO_COST) {
        allow_for_new_way(patience, cost);
        if (cost < patience->record) set_record(member, cost);
        patience->behind = cost - patience->record;
        if (is_on_new_ground(patience)) {
            patience->deadlocked = 0;
            if (pf_is_narrow(member, pf_place(member)))
                patience->jam_moved = pf_clock(member->crowd);
        }
    }
    if (patience->stalled <= STALLED) return;
    double steps = STALLED + for_crowd(member, STEPS_PER_MEMBER, MOST_STEPS);
    double step = pf_duration(member, fmax(member->agent->stride.effort, 1));
    if (pf_clock(member->crowd) - patience->jam_moved <= steps * step)
        patience->deadlocked = 0;
    else if (patience->deadlocked == 0)
        patience->deadlocked = 1;
    else /* A swap that is under way may be what it is waiting for. */
        patience->deadlocked += patience->behind >= was_behind && !member->crowd->cells_set_aside;
}

bool pf_is_stalled_for(const pf_member *member, unsigned steps) {
    return member->patience.stalled >= steps &&
           pf_clock(member->crowd) - member->patience.stalled_since > pf_duration(member, steps);
}

void pf_note_meeting(pf_member *member, pf_member *other) {
    pf_patience *own = &member->patience, *others = &other->patience;
    /* A slow one may be getting on all through its long stride. */
    if (others->getting_on && pf_is_striding(other)) others->jam_moved = pf_clock(member->crowd);
    own->jam_moved = others->jam_moved =
        own->jam_moved > others->jam_moved ? own->jam_moved : others->jam_moved;
}

bool pf_backs_off(pf_member *member, const pf_member *ahead) {
    pf_patience *patience = &member->patience;
    if (patience->backing > 0) return patience->backing--;
    if (!pf_is_deadlocked(member) || !ahead || member->size + ahead->size == 2) return false;
    uint32_t random = pf_random_byte(member->crowd);
    if (random % 8 > 0) return false;
    patience->backing = (uint8_t)(random / 8 % (2U * (member->size + ahead->size)));
    member->rank = PF_LAST_RANK;
    return true;
}

static bool flees(const pf_member *member) {
    const pf_field *field = pf_plan_of(member)->target.field;
    return field && pf_field_query(field)->flee.factor;
}

/* A ticket alone does not show that: the target may have moved on since. */
static bool is_at_pack(const pf_member *member) {
    pf_rect around = pf_cells_around(member, pf_place(member));
    PF_EACH_POINT(cell, around) {
        const pf_claims *claims = pf_claims_at(member->crowd, cell);
        if (claims->by[PF_SLOT_HOLDER] ||
            (claims->by[PF_OWNER] && pf_is_at_rest(claims->by[PF_OWNER])))
            return true;
    }
    return false;
}

bool pf_should_give_up(pf_member *member) {
    /* Members that push each other off their slots all seem to be getting on. */
    pf_enter_epoch(member);
    if (member->patience.tries > MOST_TRIES + 4 * member->crowd->count) return true;
    /* At its pack any place will do in the end, and so it will for one that flees. */
    if (pf_is_deadlocked(member) && flees(member)) pf_join_queue(member);
    uint32_t at_pack = PATIENCE_AT_PACK + for_crowd(member, 1, 2 * MOST_PATIENCE) / 2;
    if (member->ticket && !pf_is_heir(member) &&
        (member->slots_lost > MOST_SLOTS_LOST || pf_is_stalled_for(member, at_pack)) &&
        is_at_pack(member))
        return true;
    if (!pf_is_deadlocked(member)) return false;
    uint32_t steps = for_crowd(member, PATIENCE_PER_MEMBER, MOST_PATIENCE);
    /* One that only wants a cell back is the first to give in. */
    bool modest = member->slot.taken && member->slot.right == PF_BY_CHANCE;
    return member->patience.deadlocked > (modest ? steps / 4 : steps);
}
