/* Crowds. An agent's own records come first. */
#include <math.h>

#include "core/crowd/arrival_slots.h"
#include "core/crowd/guidance.h"
#include "core/crowd/schedule.h"
#include "core/crowd/shared_field.h"
#include "core/crowd/state.h"
#include "core/crowd/swap.h"
#include "core/crowd/traffic.h"
#include "core/save/records.h"

/* Times count from the next update. */
static const double LATEST = 1e6 * PF_AGES;

static bool fits_on_map(const pf_archive *archive, pf_point at, int32_t size) {
    pf_rect cells = pf_footprint(at, size);
    return pf_inside(&archive->map->shape, (pf_point){cells.right, cells.bottom});
}

/* ---- Facts */

pf_crowd *pf_sync_crowd(pf_archive *archive, pf_crowd *crowd) {
    pf_grid *grid = pf_sync_used_grid(archive, crowd ? crowd->grid : NULL);
    if (!pf_has_loaded(&archive->stream)) return crowd;
    crowd = pf_crowd_new(grid, archive->map->planner);
    pf_require_memory(&archive->stream, crowd != NULL);
    return crowd;
}

static void claim_cells_left(pf_member *member) {
    const pf_stride *stride = &member->agent->stride;
    pf_rect left = pf_cells_under(member, stride->from);
    PF_EACH_POINT(at, left) {
        if (!pf_rect_has(pf_cells_under(member, stride->to), at))
            pf_set_claim(&member->crowd->reservations,
                         pf_cell_at(&pf_terrain_of(member)->shape, at), PF_LEAVER, member);
    }
}

void pf_sync_membership(pf_archive *archive, pf_crowd *crowd, pf_agent *agent) {
    pf_stream *s = &archive->stream;
    const pf_stride *stride = &agent->stride;
    const pf_target *target = &agent->plan.target;
    if (!pf_require(s, fits_on_map(archive, stride->to, pf_agent_size(agent)) &&
                           fits_on_map(archive, stride->from, pf_agent_size(agent)) &&
                           !agent->is_off_stride && target->kind != PF_ALONG_PATH &&
                           !pf_is_smooth(target) && !pf_minds_bends(target)))
        return;
    if (s->is_loading) {
        if (!pf_require(s, pf_is_alone(agent))) return;
        pf_status status = pf_crowd_admit(crowd, agent);
        if (!pf_require_memory(s, status != PF_NO_MEMORY) || !pf_require(s, status == PF_OK))
            return;
        if (pf_under_way(stride)) claim_cells_left(agent->driven);
    }
    pf_member *member = agent->driven;
    if (!pf_under_way(stride)) return;
    pf_sync_real(s, &member->starts, -INFINITY, LATEST);
    pf_sync_real(s, &member->ends, fmax(member->starts, 0), LATEST);
    pf_require(s, isfinite(member->starts));
}

void pf_restart_member(pf_agent *agent) {
    pf_member *member = agent->driven;
    if (pf_is_striding(member)) pf_set_due(member, member->ends);
    pf_set_off(member);
    agent->driver->notice(agent);
}

/* ---- The progress of a member */

static void sync_path_point(pf_archive *archive, pf_path_point *point) {
    pf_sync_place(archive, &point->at);
    pf_sync_cost(&archive->stream, &point->cost);
    pf_sync_flag(&archive->stream, &point->by_link);
}

static void sync_local_field(pf_archive *archive, pf_local_field *local) {
    pf_stream *s = &archive->stream;
    pf_sync_rect(archive, &local->window, 0);
    size_t area = pf_rect_area(local->window);
    if (!pf_require(s, area > 0 && area <= PF_LOCAL_CELLS)) return;
    if (s->is_loading &&
        !pf_require_memory(s, pf_local_open(local, pf_map_memory(archive), local->window)))
        return;
    PF_EACH_POINT(at, local->window) {
        pf_sync_cost(s, &local->costs.items[pf_local_index(local, at)]);
    }
}

static void sync_guidance(pf_archive *archive, pf_member *member) {
    pf_stream *s = &archive->stream;
    pf_guidance *guidance = &member->guidance;
    pf_sync_cursor(archive, &guidance->slot_way);
    if (guidance->slot_way.path && !s->fault) {
        pf_require(s, !guidance->slot_way.path->smoothed);
        PF_SYNC(s, guidance->slot_way.run, guidance->slot_way.path->count - 1);
    }
    PF_SYNC(s, guidance->ahead_count, PF_POINTS_AHEAD);
    for (unsigned i = 0; i < guidance->ahead_count; i++)
        sync_path_point(archive, &guidance->ahead[i]);
    PF_SYNC_COUNTER(s, guidance->end);
    if (pf_sync_truth(s, guidance->link.by_link)) sync_path_point(archive, &guidance->link);
    pf_sync_flag(s, &guidance->is_on_way);
    pf_sync_flag(s, &guidance->is_bent);
    pf_sync_flag(s, &guidance->overtakes);
    if (pf_sync_truth(s, guidance->local.costs.count)) sync_local_field(archive, &guidance->local);
}

static bool is_on_path(const pf_guidance *guidance, pf_cursor way, uint32_t limit) {
    if (way.passed + guidance->ahead_count > limit + 1 ||
        (guidance->local.costs.count && guidance->end > pf_cursor_last(&way)))
        return false;
    for (uint32_t i = 0; i < guidance->ahead_count; i++)
        if (!pf_same_point(guidance->ahead[i].at, pf_cursor_point(&way, way.passed + i).at))
            return false;
    return true;
}

/* Is its guidance about a way that it has? */
static bool is_guided(const pf_member *member) {
    const pf_guidance *guidance = &member->guidance;
    const pf_plan *plan = pf_plan_of(member);
    if (member->has_way && !member->field && !plan->way.path) return false;
    if (plan->way.path && plan->way.passed > plan->limit) return false;
    if (pf_follows_field(member)) return true;
    pf_cursor way = member->slot.taken ? guidance->slot_way : plan->way;
    if (!way.path)
        return !guidance->is_on_way && !guidance->ahead_count && !guidance->local.costs.count;
    return is_on_path(guidance, way, pf_cursor_last(&way));
}

static void sync_slot(pf_archive *archive, pf_member *member) {
    pf_stream *s = &archive->stream;
    pf_slot *slot = &member->slot;
    pf_sync_flag(s, &slot->taken);
    pf_sync_flag(s, &slot->is_reserved);
    pf_sync_any_place(archive, &slot->at);
    PF_SYNC(s, slot->right, PF_AS_THE_ONLY_ONE);
    PF_SYNC(s, slot->remoteness, slot->taken ? INT32_MAX : 0);
    pf_sync_cost(s, &slot->field_cost);
    pf_require(s, !slot->taken ||
                      (slot->at.x && fits_on_map(archive, slot->at, pf_agent_size(member->agent))));
}

static void sync_patience(pf_stream *s, pf_patience *patience) {
    pf_sync_finite(s, &patience->jam_moved);
    pf_sync_finite(s, &patience->stalled_since);
    pf_sync_cost(s, &patience->record);
    pf_sync_cost(s, &patience->behind);
    pf_sync_cost(s, &patience->furthest);
    pf_sync_cost(s, &patience->regained);
    PF_SYNC_COUNTER(s, patience->stalled);
    PF_SYNC_COUNTER(s, patience->tries);
    PF_SYNC_COUNTER(s, patience->deadlocked);
    pf_sync_flag(s, &patience->new_way);
    pf_sync_flag(s, &patience->getting_on);
    PF_SYNC_COUNTER(s, patience->backing);
}

/* Which of the cells that it would cover at `at` it has that claim on. */
static void sync_claims(pf_archive *archive, pf_member *member, pf_point at, pf_claim claim) {
    pf_rect cells = pf_cells_under(member, at);
    PF_EACH_POINT(cell, cells) {
        if (pf_sync_truth(&archive->stream,
                          pf_claims_at(member->crowd, cell)->by[claim] == member) &&
            pf_has_loaded(&archive->stream))
            pf_set_claim(&member->crowd->reservations, pf_cell_at(&archive->map->shape, cell),
                         claim, member);
    }
}

static void sync_timing(pf_archive *archive, pf_member *member) {
    pf_stream *s = &archive->stream;
    pf_sync_cost(s, &member->rank);
    pf_sync_cost(s, &member->held_for);
    pf_sync_real(s, &member->due, 0, INFINITY);
    PF_SYNC_COUNTER(s, member->decisions);
    PF_SYNC(s, member->attempt, member->crowd->attempt);
    PF_SYNC(s, member->round, member->crowd->round);
    pf_sync_flag(s, &member->is_retreating);
    pf_require(s, !member->is_retreating || pf_is_striding(member));
    if (!pf_is_striding(member) || s->fault) return;
    if (s->is_loading) pf_withdraw(member, member->agent->stride.from, PF_LEAVER);
    sync_claims(archive, member, member->agent->stride.from,
                member->is_retreating ? PF_OWNER : PF_LEAVER);
}

static void sync_reading_of_plan(pf_archive *archive, pf_member *member) {
    pf_stream *s = &archive->stream;
    const pf_plan *plan = pf_plan_of(member);
    PF_SYNC_COUNTER(s, member->revision);
    pf_sync_version(archive, &member->version, plan->grid);
    pf_sync_flag(s, &member->has_way);
    pf_sync_flag(s, &member->is_watched);
    if (pf_sync_truth(s, member->field)) member->guiding_field = member->field = plan->target.field;
    pf_sync_any_place(archive, &member->destination);
    pf_sync_any_place(archive, &member->field_end);
}

/* By its serial number, or 0 for NULL. */
static pf_member *sync_any_member(pf_stream *s, pf_crowd *crowd, const pf_member *member) {
    uint64_t serial = pf_sync_number(s, member ? member->serial : 0, crowd->roster.last_serial);
    pf_member *found = serial ? pf_roster_find(&crowd->roster, serial) : NULL;
    pf_require(s, found || !serial);
    return found;
}

/* The last before it in the roster that has the same shared field, or NULL. */
static pf_member *earlier_sharer(const pf_member *member) {
    const pf_roster *roster = &member->crowd->roster;
    for (size_t i = pf_roster_index(roster, member->serial); i-- > 0;) {
        pf_member *other = roster->entries.items[i].member;
        if (other && other->guiding_field == member->guiding_field) return other;
    }
    return NULL;
}

/* The first to share a field makes it anew from its target. */
static void sync_shared_field(pf_stream *s, pf_member *member) {
    const pf_plan *plan = pf_plan_of(member);
    const pf_member *earlier =
        sync_any_member(s, member->crowd, s->is_loading ? NULL : earlier_sharer(member));
    double max_cost = s->is_loading ? 0 : pf_field_query(member->guiding_field)->max_cost;
    if (!earlier) pf_sync_real(s, &max_cost, 0, INFINITY);
    bool may_share = plan->way.path && !plan->target.field && !member->slot.taken &&
                     !plan->target.options.query.sight &&
                     !pf_target_exclusions(&plan->target).pass_only.count &&
                     (!earlier || (pf_shares_field(earlier) && pf_are_sent_alike(member, earlier)));
    if (!pf_require(s, may_share) || !s->is_loading) return;
    member->guiding_field =
        earlier ? pf_field_retain(earlier->guiding_field) : pf_shared_field_new(member, max_cost);
    pf_require_memory(s, member->guiding_field != NULL);
}

static void sync_member(pf_archive *archive, pf_member *member) {
    pf_stream *s = &archive->stream;
    PF_SYNC(s, member->phase, PF_STRANDED);
    pf_sync_flag(s, &member->anchored);
    if (s->is_loading) member->crowd->anchors += member->anchored;
    sync_timing(archive, member);
    sync_reading_of_plan(archive, member);
    sync_slot(archive, member);
    if (pf_sync_truth(s, pf_shares_field(member))) sync_shared_field(s, member);
    if (member->slot.taken && !s->fault)
        sync_claims(archive, member, member->slot.at, PF_SLOT_HOLDER);
    sync_guidance(archive, member);
    pf_require(s, s->fault || is_guided(member));
    sync_patience(s, &member->patience);
    pf_sync_flag(s, &member->gives_way);
    pf_sync_flag(s, &member->has_waited);
    PF_SYNC_COUNTER(s, member->obstacle_version);
    PF_SYNC_COUNTER(s, member->epoch);
    PF_SYNC_COUNTER(s, member->trades);
    PF_SYNC_COUNTER(s, member->passings);
    PF_SYNC_COUNTER(s, member->shifts);
    PF_SYNC_COUNTER(s, member->replans);
    PF_SYNC_COUNTER(s, member->slots_lost);
    PF_SYNC_COUNTER(s, member->fellows);
    PF_SYNC_COUNTER(s, member->arrived_in);
    PF_SYNC_COUNTER(s, member->pushed_by);
    PF_SYNC(s, member->group, UINT64_MAX);
    pf_sync_finite(s, &member->waiting_since);
    pf_sync_finite(s, &member->saw_traffic);
    pf_sync_any_place(archive, &member->waiting_at);
}

/* ---- The progress of the crowd */

static void sync_swap(pf_archive *archive, pf_swap *swap) {
    pf_stream *s = &archive->stream;
    PF_SYNC(s, swap->board.count, PF_SQUARES);
    for (unsigned square = 0; square < swap->board.count; square++) {
        PF_SYNC(s, swap->used[square], UINT8_MAX);
        if (!swap->used[square]) continue;
        pf_sync_place(archive, &swap->cells[square]);
        pf_require(s, fits_on_map(archive, swap->cells[square], swap->used[square]));
        pf_member *member = swap->members[square] =
            sync_any_member(s, swap->crowd, swap->members[square]);
        pf_require(s, !member || member->swap == (s->is_loading ? NULL : swap));
    }
    swap->moves.count = (unsigned)pf_sync_count(s, swap->moves.count, PF_MOST_MOVES);
    for (unsigned i = 0; i < swap->moves.count; i++) {
        pf_move *move = &swap->moves.items[i];
        PF_SYNC(s, move->from, PF_SQUARES - 1);
        PF_SYNC(s, move->to, PF_SQUARES - 1);
        PF_SYNC(s, swap->movers[i], PF_NO_SQUARE);
        pf_require(s, swap->used[move->from] && swap->used[move->to] &&
                          (swap->movers[i] == PF_NO_SQUARE || swap->members[swap->movers[i]]));
    }
}

static pf_member *first_member_of(const pf_swap *swap) {
    for (unsigned square = 0; square < swap->board.count; square++)
        if (swap->members[square]) return swap->members[square];
    return NULL;
}

/* Each swap is synced with its first member. */
static void sync_swap_of(pf_archive *archive, pf_member *member) {
    pf_stream *s = &archive->stream;
    if (!pf_sync_truth(s, member->swap && first_member_of(member->swap) == member)) return;
    pf_swap *swap = s->is_loading ? pf_swap_new(member->crowd) : member->swap;
    if (!swap) {
        pf_require_memory(s, false);
        return;
    }
    sync_swap(archive, swap);
    if (!s->is_loading) return;
    if (pf_require(s, first_member_of(swap) == member))
        pf_require_memory(s, pf_set_aside(swap, member));
    if (member->swap != swap) pf_free(pf_crowd_memory(member->crowd), swap);
}

static void sync_awake(pf_stream *s, pf_crowd *crowd) {
    size_t count = pf_sync_count(s, crowd->awake.count, crowd->count);
    for (size_t i = 0; s->is_loading && i < crowd->awake.count; i++)
        crowd->awake.items[i].member->awake_slot = 0;
    if (s->is_loading) crowd->awake.count = 0;
    for (size_t i = 0; i < count; i++) {
        pf_member *member =
            sync_any_member(s, crowd, s->is_loading ? NULL : crowd->awake.items[i].member);
        if (!pf_require(s, member != NULL)) return;
        if (s->is_loading) pf_schedule(member);
    }
}

static void sync_queue(pf_stream *s, pf_crowd *crowd) {
    size_t count = pf_sync_count(s, crowd->queue.count, crowd->count);
    for (size_t i = 0; i < count; i++) {
        pf_member *member =
            sync_any_member(s, crowd, s->is_loading ? NULL : crowd->queue.items[i].member);
        if (!pf_require(s, member && (!s->is_loading || !member->ticket))) return;
        pf_join_queue(member);
        member->ticket = 1 + pf_sync_number(s, member->ticket - 1, UINT64_MAX - 1);
    }
    PF_SYNC_COUNTER(s, crowd->tickets);
}

/* The one field that a quiet crowd looks at, by a member that follows it. */
static void sync_watched_field(pf_stream *s, pf_crowd *crowd) {
    uint64_t serial = 0;
    pf_member *follower = NULL;
    while (crowd->field && !crowd->watchful &&
           (follower = pf_roster_next(&crowd->roster, &serial)) &&
           pf_plan_of(follower)->target.field != crowd->field) {
    }
    follower = sync_any_member(s, crowd, follower);
    if (s->is_loading) crowd->field = follower ? pf_plan_of(follower)->target.field : NULL;
    if (follower) PF_SYNC_COUNTER(s, crowd->field_version);
}

static void sync_tallies(pf_archive *archive, pf_crowd *crowd) {
    pf_stream *s = &archive->stream;
    PF_SYNC_COUNTER(s, crowd->obstacle_version);
    PF_SYNC_COUNTER(s, crowd->last_freed);
    PF_SYNC_COUNTER(s, crowd->epoch);
    PF_SYNC_COUNTER(s, crowd->update);
    PF_SYNC(s, crowd->round, UINT64_C(1) << 36);
    PF_SYNC_COUNTER(s, crowd->attempt);
    PF_SYNC_COUNTER(s, crowd->stamp);
    PF_SYNC_COUNTER(s, crowd->work);
    PF_SYNC(s, crowd->random, UINT64_MAX);
    pf_sync_version(archive, &crowd->version, crowd->grid);
    pf_sync_real(s, &crowd->slowest, 0, INFINITY);
    pf_sync_finite(s, &crowd->impatient_until);
    pf_sync_amount(s, &crowd->length);
    pf_sync_amount(s, &crowd->elapsed);
    pf_sync_flag(s, &crowd->has_teams);
    pf_sync_flag(s, &crowd->has_large);
    pf_sync_flag(s, &crowd->uses_niches);
    pf_sync_flag(s, &crowd->watchful);
    pf_sync_rect(archive, &crowd->vacated, 0);
}

void pf_sync_serials(pf_stream *s, pf_roster *roster, bool with_gaps) {
    uint64_t last = 0;
    PF_SYNC_COUNTER(s, roster->last_serial);
    for (size_t i = 0; i < roster->entries.count; i++) {
        pf_roster_entry *entry = &roster->entries.items[i];
        if (!entry->member && !with_gaps) continue;
        /* Even after a fault they rise, so that each member can still be found and removed. */
        entry->serial = last += 1 + pf_sync_number(s, entry->serial - last - 1, UINT32_MAX);
    }
    pf_require(s, last <= roster->last_serial);
}

void pf_sync_crowd_progress(pf_archive *archive, pf_crowd *crowd) {
    pf_stream *s = &archive->stream;
    pf_roster_entry *entries = crowd->roster.entries.items;
    size_t count = crowd->roster.entries.count;
    pf_sync_serials(s, &crowd->roster, false);
    for (size_t i = 0; s->is_loading && i < count; i++)
        ((pf_member *)entries[i].member)->serial = entries[i].serial;
    sync_tallies(archive, crowd);
    /* Setting cells aside wakes members, so the swaps come before what says when each is due. */
    for (size_t i = 0; !s->fault && i < count; i++)
        if (entries[i].member) sync_swap_of(archive, entries[i].member);
    for (size_t i = 0; !s->fault && i < count; i++)
        if (entries[i].member) sync_member(archive, entries[i].member);
    if (!s->fault) sync_queue(s, crowd);
    if (s->fault || !crowd->count) return;
    sync_awake(s, crowd);
    sync_watched_field(s, crowd);
}
