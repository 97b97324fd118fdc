#include "core/crowd/upkeep.h"

#include "core/crowd/agenda.h"
#include "core/crowd/bearings.h"
#include "core/crowd/budget.h"
#include "core/crowd/patience.h"
#include "core/crowd/purpose.h"
#include "core/crowd/seats.h"
#include "core/crowd/traffic.h"

/* How near a change has to be for one that gave up to try again. */
enum { EARSHOT = 32 };

static void raise_verdict(pf_member *member, pf_verdict verdict) {
    if (verdict > member->verdict) member->verdict = verdict;
}

static void hear_of(pf_member *member, pf_rect area) {
    if (!member->gave_up || !pf_rect_has(pf_rect_grown(area, EARSHOT), pf_place(member))) return;
    pf_renew_patience(member);
    pf_drop_seat(member);
    member->gave_up = false;
    member->lost = member->agent->target.kind != PF_TO_NOWHERE;
    pf_wake(member);
}

static void outdate_chart(pf_member *member, pf_rect area) {
    if (pf_rect_empty(pf_rect_overlap(member->bearings.chart.window, area))) return;
    member->bearings.outdated = true;
    member->patience.new_way |= member->patience.record > 0;
}

static void take_in_area(pf_member *member, pf_rect area) {
    hear_of(member, area);
    outdate_chart(member, area);
}

/* A seated member has nothing left to pay; the others know it from their charts. */
static pf_review review_of(pf_member *member) {
    pf_agent *agent = member->agent;
    pf_route *route = &agent->route;
    pf_review review = {route, agent->grid, pf_order_query(&agent->target, pf_place(member)), 0};
    if (!route->path) return review;
    if (member->seat.taken) {
        route->passed = pf_path_length(route->path) - 1;
        return review;
    }
    review.remaining = pf_cost_from(member, pf_place(member));
    if (review.remaining == PF_NO_COST) review.remaining = pf_path_end(route->path).cost;
    return review;
}

static void take_in_edits(pf_member *member) {
    pf_agent *agent = member->agent;
    const pf_journal *journal = &agent->grid->journal;
    if (agent->version == journal->version) return;
    if (!pf_journal_reaches(journal, agent->version)) {
        take_in_area(member, pf_bounds(&agent->grid->terrain.shape));
        agent->version = journal->version;
    }
    for (; agent->version < journal->version; agent->version++)
        take_in_area(member, pf_journal_at(journal, agent->version).area);
    if (!agent->retreating && pf_stride_is_closed(&agent->grid->terrain, &agent->stride)) {
        pf_turn_back(member);
        for (pf_member *turned = member; turned; turned = turned->next)
            if (!pf_has_way(turned)) pf_leave_seat(turned);
    }
}

static void review_route(pf_member *member) {
    pf_agent *agent = member->agent;
    if (!pf_route_is_planned(&agent->route) || member->verdict == PF_BROKEN ||
        pf_route_is_reviewed(&agent->route, agent->grid, agent->target.options.query.sight))
        return;
    pf_review review = review_of(member);
    raise_verdict(member, pf_review_edits(&review));
}

static void take_in_field(pf_member *member) {
    pf_agent *agent = member->agent;
    pf_field *field = agent->target.field;
    if (!member->crowd->field) {
        member->crowd->field = field;
        member->crowd->field_version = pf_field_version(field);
    }
    if (member->field_version == pf_field_version(field)) return;
    member->field_version = pf_field_version(field);
    if (pf_route_is_planned(&agent->route)) {
        raise_verdict(member, PF_BEATABLE);
    } else if (member->seat.taken ? pf_field_cost(field, member->seat.at) != member->seat.field_cost
                                  : member->due == INFINITY && !member->gave_up) {
        pf_drop_seat(member);
        pf_set_off(member);
    } else if (!member->seat.taken) {
        member->patience.new_way = true;
    }
}

static void take_in_anchors(pf_member *member, pf_rect anchored, pf_rect freed) {
    pf_agent *agent = member->agent;
    if (!pf_rect_empty(anchored)) {
        anchored = pf_covering(anchored, pf_agent_size(agent));
        outdate_chart(member, anchored);
        if (!member->seat.taken && !member->gave_up && member->verdict != PF_BROKEN &&
            pf_route_touches(&agent->route, anchored) &&
            pf_route_meets_obstacle(member, &agent->route))
            member->verdict = PF_BROKEN;
    }
    if (!pf_rect_empty(freed)) {
        freed = pf_rect_grown(pf_covering(freed, pf_agent_size(agent)), 1);
        outdate_chart(member, freed);
        if (!member->detoured || member->gave_up) return;
        pf_review review = review_of(member);
        raise_verdict(member, pf_review_opening(&review, freed));
    }
}

/* Goes round the members from where it last stopped, so that each gets its turn. */
static void replan_while_savings_last(pf_crowd *crowd, pf_verdict verdict, int64_t least) {
    for (size_t left = crowd->roster.count; left > 0 && crowd->savings > least; left--) {
        crowd->next_served =
            crowd->next_served + 1 < crowd->roster.count ? crowd->next_served + 1 : 0;
        pf_member *member = crowd->roster.items[crowd->next_served].member;
        if (!member || member->verdict != verdict) continue;
        int64_t allowance = crowd->allowance;
        pf_replan(member);
        crowd->savings -= allowance - crowd->allowance;
    }
}

/* Can its way change other than by an edit to the crowd's own grid or field? */
static bool needs_watching(const pf_member *member) {
    const pf_order *target = &member->agent->target;
    return (target->field && target->field != member->crowd->field) || target->quarry ||
           target->options.query.sight || member->agent->grid != member->crowd->grid ||
           member->verdict != PF_SOUND;
}

static bool use_grids_and_fields(const pf_crowd *crowd) {
    const pf_field *last = NULL;
    for (size_t i = 0; i < crowd->roster.count; i++) {
        const pf_member *member = crowd->roster.items[i].member;
        if (!member || (last && member->field == last)) continue;
        if (pf_agent_use(member->agent) != PF_OK) return false;
        last = member->field;
    }
    return true;
}

/* A member that lets go of the field makes the crowd watchful, so here the field is alive. */
static bool is_quiet(const pf_crowd *crowd) {
    if (crowd->watchful || crowd->version != crowd->grid->journal.version) return false;
    return !crowd->field || (pf_field_update(crowd->field) == PF_OK &&
                             pf_field_version(crowd->field) == crowd->field_version);
}

pf_status pf_crowd_catch_up(pf_crowd *crowd) {
    crowd->out_of_memory = false;
    bool quiet = is_quiet(crowd);
    if (!quiet && !use_grids_and_fields(crowd)) return PF_NO_MEMORY;
    pf_budget_renew(crowd);
    if (quiet) return PF_OK;

    crowd->version = crowd->grid->journal.version;
    crowd->watchful = false;
    crowd->field = NULL;
    pf_rect anchored = crowd->anchored_area, freed = crowd->freed_area,
            stirred = crowd->stirred_area;
    crowd->anchored_area = crowd->freed_area = crowd->stirred_area = PF_EMPTY_RECT;
    bool waiting[PF_BROKEN + 1] = {false};
    for (size_t i = 0; i < crowd->roster.count; i++) {
        pf_member *member = crowd->roster.items[i].member;
        if (!member) continue;
        pf_order *target = &member->agent->target;
        if (pf_quarry_is_gone(target)) pf_stand_down(member);
        hear_of(member, stirred);
        take_in_edits(member);
        if (target->field) take_in_field(member);
        review_route(member);
        take_in_anchors(member, anchored, freed);
        /* One that stands still cannot do with its old route meanwhile. */
        if (pf_order_track(target) || (member->verdict == PF_BROKEN && member->due == INFINITY)) {
            member->lost = true;
            pf_wake(member);
        }
        waiting[member->verdict] = true;
        crowd->watchful |= needs_watching(member);
    }
    if (waiting[PF_BROKEN]) replan_while_savings_last(crowd, PF_BROKEN, -PF_MOST_SAVINGS);
    if (waiting[PF_BEATABLE]) replan_while_savings_last(crowd, PF_BEATABLE, 0);
    return PF_OK;
}
