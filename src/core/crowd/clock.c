/* Runs a crowd through one update, from each moment at which somebody decides to the next. */
#include <stddef.h>

#include "core/crowd/crowd.h"
#include "core/crowd/pibt.h"
#include "core/crowd/schedule.h"
#include "core/crowd/state.h"
#include "core/crowd/traffic.h"
#include "core/crowd/upkeep.h"

/* What happens within this share of an update from its end, happens at its end. */
static const double ROUNDING = 1e-9;

/* An update counts as ending this long after its last decision, or the clock would lose its digits.
 */
static const double LONG_ENOUGH = 1e6;

/* Beyond a walk over the whole map, so that an update of any length comes to an end. */
enum { SPARE_DECISIONS = 4096 };

enum { WAVE = 1024, MOST_WAVES = 16 }; /* members that decide at one moment; waves to a step */

static void come_due(pf_member *member) {
    member->held_for = PF_LAST_RANK;
    member->patience.getting_on = false;
    if (!pf_is_striding(member)) return;
    pf_finish_stride(member);
    pf_check_phase(member);
    /* Its quarry may have gone on meanwhile. */
    if (member->is_watched) pf_wake(member);
}

/* A large crowd does not fit the processor's caches, and rank order is all over the map. So what a
 * decision will read is asked for a few members ahead, in two stages. */
static void fetch_records(const pf_member *member) {
    for (size_t offset = 64; offset < offsetof(pf_member, guidance.slot_way); offset += 64)
        PF_PREFETCH((const char *)member + offset);
    for (size_t offset = 0; offset < offsetof(pf_agent, plan.planner); offset += 64)
        PF_PREFETCH((const char *)member->agent + offset);
}

static void fetch_surroundings(const pf_member *member) {
    const pf_terrain *terrain = pf_terrain_of(member);
    const pf_reservations *table = &member->crowd->reservations;
    pf_cell cell = pf_cell_at(&terrain->shape, pf_place(member)) - terrain->shape.pitch;
    const pf_local_field *local = &member->guidance.local;
    const pf_cursor *way = &pf_plan_of(member)->way;
    if (way->path) PF_PREFETCH(&way->path->waypoints[way->run]);
    if (pf_local_has(local, pf_place(member)))
        for (int row = -1; row <= 1; row++)
            PF_PREFETCH(
                &local->costs.items[pf_local_index(local, pf_place(member)) + row * local->pitch]);
    for (int row = 0; row < 3; row++, cell += terrain->shape.pitch) {
        PF_PREFETCH(&terrain->moves[cell]);
        PF_PREFETCH(&terrain->prices[cell]);
        PF_PREFETCH(&terrain->flags[cell]);
        PF_PREFETCH(&table->items[table->direct ? cell : pf_claims_home(table, cell)]);
    }
}

static void fetch_ahead(const pf_member *member) {
    if (!(member = member->next)) return;
    fetch_surroundings(member);
    if (!(member = member->next)) return;
    fetch_records(member);
    PF_PREFETCH(member->next);
}

/* Members that set off together end their steps together, so one frame in many would have all their
 * decisions. A large round is therefore cut into waves, each a fraction of a step after the last,
 * and they stay that far apart. It is in order of rank, so on a shared way the front goes first. */
static void stagger(pf_crowd *crowd, pf_member *first, size_t count) {
    size_t size = count / MOST_WAVES < WAVE ? WAVE : count / MOST_WAVES + 1, index = 0;
    for (pf_member *member = first; member; member = member->next) {
        size_t wave = index++ / size;
        if (wave && member->due <= crowd->now && !member->anchored && !pf_has_turn(member))
            pf_set_due(member, crowd->now + pf_duration(member, (double)wave / MOST_WAVES));
    }
}

/* All strides that end now are over before anyone decides, so that those members can be pushed. */
static void run_round(pf_crowd *crowd, pf_member *first) {
    size_t count = 0;
    for (pf_member *member = first; member; member = member->next, count++) come_due(member);
    if (count > WAVE) stagger(crowd, first, count);

    size_t most_decisions = crowd->grid->terrain.shape.cells + SPARE_DECISIONS;
    for (pf_member *member = first; member; member = member->next) {
        fetch_ahead(member);
        if (member->due > crowd->now || pf_is_striding(member)) continue;
        if (++member->decisions > most_decisions)
            pf_set_due(member, crowd->horizon);
        else
            pf_decide(member);
    }
}

static void run_until(pf_crowd *crowd, double horizon) {
    crowd->horizon = horizon;
    run_round(crowd, pf_first_round(crowd));
    for (pf_member *first; (first = pf_next_round(crowd));) run_round(crowd, first);
    crowd->elapsed += crowd->by_turns ? 1 : fmin(horizon, crowd->now + LONG_ENOUGH);
    crowd->now = crowd->horizon = 0;
}

static void show_progress(pf_member *member) {
    pf_agent *agent = member->agent;
    pf_stride *stride = &agent->stride;
    double done = member->starts < 0 ? -member->starts / (member->ends - member->starts) : 0;
    stride->done = done < 1 - 1e-15 ? done : 1 - 1e-15;
    /* Unlike `done`, a sum cannot be rounded so that a follower gets halfway before its leader. */
    agent->cell =
        member->starts + member->ends <= 0 && !stride->by_link ? stride->to : stride->from;
    if (!stride->by_link) pf_agent_publish(agent, stride->to, stride->done);
}

/* Makes `time` the start of the next update. Those that are due then decide in that update. */
static pf_status move_clock(pf_crowd *crowd, double time) {
    for (size_t i = 0; i < crowd->awake.count; i++) {
        pf_member *member = crowd->awake.items[i].member;
        if (i + 16 < crowd->awake.count) {
            PF_PREFETCH(crowd->awake.items[i + 16].member);
            PF_PREFETCH(&crowd->awake.items[i + 8].member->agent->stride.done);
        }
        member->starts -= time;
        member->ends -= time;
        member->due -= time;
        if (member->due <= time * ROUNDING) {
            member->due = 0;
            come_due(member);
        } else if (pf_is_striding(member)) {
            show_progress(member);
        }
    }
    return crowd->out_of_memory ? PF_NO_MEMORY : PF_OK;
}

pf_status pf_crowd_update(pf_crowd *crowd, double time) {
    crowd->length = time;
    if (pf_crowd_catch_up(crowd) != PF_OK) return PF_NO_MEMORY;
    run_until(crowd, time - time * ROUNDING);
    return move_clock(crowd, time);
}

/* A turn is one round in which every stride takes the same time, and then time for all to end. */
pf_status pf_crowd_step(pf_crowd *crowd) {
    crowd->length = PF_AGES;
    if (pf_crowd_catch_up(crowd) != PF_OK) return PF_NO_MEMORY;
    for (size_t i = 0; i < crowd->awake.count; i++) {
        pf_member *member = crowd->awake.items[i].member;
        if (member->due == INFINITY) continue;
        member->starts = 0;
        member->ends = member->due = pf_is_striding(member);
    }
    crowd->by_turns = true;
    run_until(crowd, 0.5);
    crowd->by_turns = false;
    return move_clock(crowd, (double)crowd->count + 1);
}
