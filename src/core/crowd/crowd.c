#include "core/crowd/crowd.h"

#include "core/crowd/agenda.h"
#include "core/crowd/bearings.h"
#include "core/crowd/exchange.h"
#include "core/crowd/purpose.h"
#include "core/crowd/push.h"
#include "core/crowd/seats.h"
#include "core/crowd/traffic.h"
#include "core/query/find.h"

pf_crowd *pf_crowd_new(pf_grid *grid) {
    pf_crowd *crowd = pf_allocate_zeroed(&grid->world->memory, sizeof *crowd);
    if (!crowd) return NULL;
    crowd->grid = pf_grid_retain(grid);
    crowd->slowest = INFINITY;
    crowd->anchored_area = crowd->freed_area = crowd->stirred_area = PF_EMPTY_RECT;
    return crowd;
}

pf_grid *pf_crowd_grid(const pf_crowd *crowd) { return crowd->grid; }
size_t pf_crowd_count(const pf_crowd *crowd) { return crowd->count; }
pf_crowd *pf_crowd_of(const pf_agent *agent) { return agent->member ? agent->member->crowd : NULL; }

/* ---- Joining and leaving */

static size_t area_of(const pf_agent *agent) {
    return pf_rect_area(pf_footprint(agent->cell, pf_agent_size(agent)));
}

static pf_status check_room(const pf_member *member, pf_point at) {
    pf_status status = pf_check_footing(member->agent->grid, at);
    if (status != PF_OK || !member->crowd->count) return status;
    return pf_rival(member, at, PF_OWNER) || pf_rival(member, at, PF_LEAVER) ? PF_OCCUPIED : PF_OK;
}

static bool make_room(pf_crowd *crowd, const pf_agent *agent) {
    pf_memory *memory = pf_crowd_memory(crowd);
    return PF_RESERVE(memory, crowd->roster, crowd->roster.count + 1) &&
           PF_RESERVE(memory, crowd->awake, crowd->count + 1) &&
           PF_RESERVE(memory, crowd->agenda, crowd->count + 1) &&
           PF_RESERVE(memory, crowd->movers, crowd->count + 1) &&
           pf_spots_reserve(&crowd->spots, memory, PF_CLAIMS * (crowd->covered + area_of(agent)),
                            crowd->grid->terrain.shape.cells);
}

pf_status pf_crowd_add(pf_crowd *crowd, pf_agent *agent) {
    pf_member fresh = {.agent = agent,
                       .crowd = crowd,
                       .serial = crowd->serials + 1,
                       .size = (uint8_t)pf_agent_size(agent)};
    pf_status status = check_room(&fresh, agent->cell);
    if (status != PF_OK) return status;
    pf_member *member =
        make_room(crowd, agent) ? pf_allocate(pf_crowd_memory(crowd), sizeof *member) : NULL;
    if (!member) return PF_NO_MEMORY;
    *member = fresh;
    agent->member = member;
    crowd->roster.items[crowd->roster.count++] = (pf_roster_entry){++crowd->serials, member};
    crowd->count++;
    crowd->watchful = true;
    crowd->slowest = fmin(crowd->slowest, agent->speed);
    crowd->covered += area_of(agent);
    pf_stake(member, agent->cell, PF_OWNER);
    pf_set_off(member);
    return PF_OK;
}

/* The place of the first entry whose serial is `serial` or more. */
static size_t find_entry(const pf_crowd *crowd, uint64_t serial) {
    size_t low = 0, high = crowd->roster.count;
    /* Until someone leaves, it is where its number says. */
    if (serial - 1 < high && crowd->roster.items[serial - 1].serial == serial) return serial - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (crowd->roster.items[middle].serial < serial)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void close_gaps(pf_crowd *crowd) {
    size_t kept = 0;
    for (size_t i = 0; i < crowd->roster.count; i++)
        if (crowd->roster.items[i].member) crowd->roster.items[kept++] = crowd->roster.items[i];
    crowd->roster.count = kept;
}

static void free_member(pf_member *member) {
    pf_agent *agent = member->agent;
    pf_memory *memory = pf_agent_memory(agent);
    pf_end_exchange(member);
    pf_route_clear(&member->bearings.errand, memory);
    pf_chart_free(&member->bearings.chart, memory);
    pf_free(memory, member);
    agent->member = NULL;
    agent->coasting = agent->retreating;
    pf_agent_shake_off_chasers(agent);
    pf_agent_forget_target(agent);
}

/* Takes it off its cells, and tells those who went round it. */
static void lift(pf_member *member) {
    pf_end_exchange(member);
    pf_leave_seat(member);
    pf_set_anchor(member, false);
    pf_vacate(member);
    pf_stir(member);
}

void pf_crowd_remove(pf_agent *agent) {
    pf_member *member = agent->member;
    pf_crowd *crowd = member->crowd;
    lift(member);
    pf_strike_off(member);
    crowd->roster.items[find_entry(crowd, member->serial)].member = NULL;
    crowd->covered -= area_of(agent);
    if (--crowd->count < crowd->roster.count / 2) close_gaps(crowd);
    free_member(member);
}

void pf_crowd_free(pf_crowd *crowd) {
    pf_grid *grid = crowd->grid;
    pf_memory *memory = pf_crowd_memory(crowd);
    for (size_t i = 0; i < crowd->roster.count; i++)
        if (crowd->roster.items[i].member) free_member(crowd->roster.items[i].member);
    pf_free(memory, crowd->roster.items);
    pf_free(memory, crowd->spots.items);
    pf_free(memory, crowd->set_aside.items);
    pf_free(memory, crowd->awake.items);
    pf_free(memory, crowd->agenda.items);
    pf_free(memory, crowd->movers.items);
    pf_free(memory, crowd->points.items);
    pf_free(memory, crowd->seen);
    pf_free(memory, crowd);
    pf_grid_release(grid);
}

pf_agent *pf_crowd_next(const pf_crowd *crowd, uint64_t *serial) {
    for (size_t i = find_entry(crowd, *serial + 1); i < crowd->roster.count; i++) {
        if (!crowd->roster.items[i].member) continue;
        *serial = crowd->roster.items[i].serial;
        return crowd->roster.items[i].member->agent;
    }
    return NULL;
}

pf_agent *pf_crowd_at(const pf_crowd *crowd, pf_point at) {
    const pf_shape *shape = &crowd->grid->terrain.shape;
    if (!crowd->count || !pf_inside(shape, at)) return NULL;
    /* One that backs out of a cell may have no claim left on it, but has one on a neighbour. */
    pf_rect around = pf_rect_overlap(pf_rect_grown(pf_rect_at(at), 1), pf_bounds(shape));
    PF_EACH_POINT(cell, around) {
        const pf_spot *spot = pf_spot_at(crowd, cell);
        for (pf_claim claim = PF_OWNER; claim <= PF_LEAVER; claim++) {
            const pf_member *member = spot->by[claim];
            if (member && pf_rect_has(pf_cells_under(member, member->agent->cell), at))
                return member->agent;
        }
    }
    return NULL;
}

/* ---- Orders */

/* It cannot have the cell of a quarry in the same crowd, so it has caught up when beside it. */
static void keep_distance(const pf_member *member, pf_order *target) {
    pf_query *query = &target->options.query;
    const pf_agent *quarry = target->quarry ? pf_crowd_at(member->crowd, target->cell) : NULL;
    if (!quarry || quarry->as_quarry != target->quarry || query->within >= 1) return;
    query->within = 1;
    query->metric = pf_terrain_of(member)->rules.diagonal ? PF_CHEBYSHEV : PF_MANHATTAN;
}

/* Games repeat an order every frame, which must not cost the member its rank or its seat. */
static bool is_obeying(const pf_member *member, const pf_order *target) {
    const pf_agent *agent = member->agent;
    if (!pf_is_repeat(&agent->target, target) || !pf_has_way(member)) return false;
    if (member->field) return pf_field_outcome(member->field, pf_place(member)) == PF_OK;
    return !member->lost && member->verdict != PF_BROKEN &&
           pf_route_is_reviewed(&agent->route, agent->grid, target->options.query.sight);
}

pf_status pf_crowd_send(pf_agent *agent, const pf_order *target) {
    pf_member *member = agent->member;
    pf_memory *memory = pf_agent_memory(agent);
    pf_order kept;
    if (pf_agent_use(agent) != PF_OK || !pf_order_keep(&kept, memory, target)) return PF_NO_MEMORY;
    keep_distance(member, &kept);
    bool obeying = is_obeying(member, &kept);
    pf_status status = obeying ? PF_OK : pf_plan_way(member, &kept, pf_place(member));
    if (obeying || status == PF_NO_MEMORY) {
        pf_order_drop(&kept, memory);
        return status;
    }
    pf_leave_seat(member);
    pf_order_drop(&agent->target, memory);
    agent->target = kept;
    member->crowd->watchful = true;
    pf_set_off(member);
    /* The first chart is drawn now, so that a thousand orders do not all fall on one update. */
    if (agent->route.path && !member->seat.taken) pf_update_bearings(member);
    return status;
}

void pf_crowd_stop(pf_agent *agent) { pf_stand_down(agent->member); }

pf_status pf_crowd_teleport(pf_agent *agent, pf_point to) {
    pf_member *member = agent->member;
    pf_status status = check_room(member, to);
    if (status != PF_OK) return status;
    if (agent->target.kind != PF_TO_NOWHERE &&
        pf_plan_way(member, &agent->target, to) == PF_NO_MEMORY)
        return PF_NO_MEMORY;
    lift(member);
    pf_agent_place(agent, to);
    pf_stake(member, to, PF_OWNER);
    pf_set_off(member);
    return PF_OK;
}

/* Others push it about, so the way ahead is searched afresh. */
pf_status pf_crowd_path(pf_agent *agent, pf_path_buffer *out) {
    pf_member *member = agent->member;
    if (pf_agent_use(agent) != PF_OK) return PF_NO_MEMORY;
    if (!pf_has_way(member)) return PF_UNREACHABLE;
    if (pf_follows_field(member)) return pf_field_path(agent->target.field, pf_place(member), out);
    pf_point end = member->seat.taken ? member->seat.at : pf_path_end(agent->route.path).at;
    pf_query query = PF_DEFAULT_QUERY;
    query.start = pf_place(member);
    query.goals = (pf_points){&end, 1};
    if (agent->route.path) query.exclusions.avoid = pf_path_exclusions(agent->route.path).avoid;
    pf_status status = pf_find_path(agent->grid, &query, out, NULL);
    if (status == PF_OK) out->path->partial = agent->partial;
    return status;
}

void pf_crowd_notice(pf_agent *agent) {
    pf_member *member = agent->member;
    member->crowd->slowest = fmin(member->crowd->slowest, agent->speed);
    pf_retime(member);
    if (member->anchored) pf_stir(member);
    pf_update_anchor(member, agent->state != PF_STATE_MOVING && agent->state != PF_STATE_WAITING);
    if (agent->state == PF_STATE_MOVING || agent->state == PF_STATE_WAITING) pf_wake(member);
}
