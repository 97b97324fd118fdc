#include "core/crowd/upkeep.h"

#include "core/crowd/arrival_slots.h"
#include "core/crowd/guidance.h"
#include "core/crowd/shared_field.h"
#include "core/crowd/state.h"
#include "core/crowd/traffic.h"

static void take_in_area(pf_member *member, pf_rect area) {
    const pf_guidance *guidance = &member->guidance;
    if (guidance->slot_way.path && pf_rects_meet(pf_path_bounds(guidance->slot_way.path), area)) {
        pf_forget_guidance(member);
    } else if (guidance->local.costs.count && pf_rects_meet(guidance->local.window, area)) {
        pf_forget_local_field(member);
        member->patience.new_way |= member->patience.record > 0;
    }
    pf_retry_if_near(member, area);
}

static void back_out(pf_member *member) {
    if (!pf_turn_back(member)) return;
    if (!member->slot.taken && !member->guiding_field) pf_plan_doubt(pf_plan_of(member), PF_BROKEN);
    for (pf_member *turned = member; turned; turned = turned->next) {
        if (!turned->has_way) pf_drop_slot(turned);
        pf_track_way(turned);
    }
}

pf_status pf_take_in_edits(pf_member *member) {
    pf_grid *grid = pf_plan_of(member)->grid;
    const pf_journal *journal = &grid->journal;
    if (member->version == journal->version && grid->built) return PF_OK;
    if (pf_plan_check(pf_plan_of(member), pf_origin_at(pf_place(member))) != PF_OK)
        return PF_NO_MEMORY;
    member->crowd->epoch++;
    member->crowd->uses_niches = true;
    if (pf_stride_is_closed(&grid->terrain, &member->agent->stride)) back_out(member);
    pf_follow_plan(member);
    if (pf_shares_field(member)) {
        pf_forget_guidance(member);
        member->patience.new_way = true;
    }
    pf_track_way(member);
    if (!pf_journal_reaches(journal, member->version)) {
        take_in_area(member, pf_bounds(&grid->terrain.shape));
        member->version = journal->version;
    }
    for (; member->version < journal->version; member->version++)
        take_in_area(member, pf_journal_at(journal, member->version).area);
    if (member->slot.taken && pf_check_footing(grid, member->slot.at) != PF_OK)
        pf_drop_slot(member);
    if (!member->slot.taken) pf_update_phase(member);
    return PF_OK;
}

/* Can its way change other than by an edit to the crowd's own grid or field? */
static bool needs_watching(const pf_member *member) {
    pf_crowd *crowd = member->crowd;
    pf_field *field = pf_plan_of(member)->target.field;
    if (field && !crowd->field) {
        crowd->field = field;
        crowd->field_version = pf_field_version(field);
    }
    return member->is_watched || pf_plan_of(member)->exit.version ||
           (field && field != crowd->field) || pf_plan_of(member)->grid != crowd->grid;
}

/* A member that lets go of the field makes the crowd watchful, so here the field is alive. */
static bool is_quiet(const pf_crowd *crowd) {
    if (crowd->watchful || !crowd->grid->built || crowd->version != crowd->grid->journal.version)
        return false;
    return !crowd->field || (pf_field_update(crowd->field) == PF_OK &&
                             pf_field_version(crowd->field) == crowd->field_version);
}

pf_status pf_update_sources(const pf_member *member) {
    return pf_plan_update_sources(pf_plan_of(member)) == PF_OK ? pf_update_shared_field(member)
                                                               : PF_NO_MEMORY;
}

/* Members look at each other's terrains and fields, so all of those come first. */
static bool update_sources(const pf_crowd *crowd) {
    const pf_field *last = NULL;
    for (size_t i = 0; i < crowd->roster.entries.count; i++) {
        const pf_member *member = crowd->roster.entries.items[i].member;
        if (!member || (last && member->guiding_field == last)) continue;
        if (pf_update_sources(member) != PF_OK) return false;
        last = member->guiding_field;
    }
    return true;
}

pf_status pf_crowd_catch_up(pf_crowd *crowd) {
    crowd->out_of_memory = false;
    crowd->work = 0;
    crowd->update++;
    pf_budget_tick(&crowd->planner->budget, &crowd->stamp);
    if (is_quiet(crowd)) return PF_OK;
    if (pf_grid_update(crowd->grid) != PF_OK || !update_sources(crowd)) return PF_NO_MEMORY;

    pf_rect vacated = crowd->vacated;
    crowd->vacated = PF_EMPTY_RECT;
    crowd->version = crowd->grid->journal.version;
    crowd->watchful = false;
    crowd->field = NULL;
    for (size_t i = 0; i < crowd->roster.entries.count && !crowd->out_of_memory; i++) {
        pf_member *member = crowd->roster.entries.items[i].member;
        if (!member || !pf_succeeds(crowd, pf_take_in_edits(member))) continue;
        pf_refresh_plan(member);
        pf_retry_if_near(member, vacated);
        crowd->watchful |= needs_watching(member);
    }
    if (!crowd->out_of_memory) return PF_OK;
    crowd->vacated = pf_rect_union(crowd->vacated, vacated);
    crowd->watchful = true;
    return PF_NO_MEMORY;
}
