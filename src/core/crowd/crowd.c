#include "core/crowd/crowd.h"

#include "core/crowd/arrival_slots.h"
#include "core/crowd/guidance.h"
#include "core/crowd/orders.h"
#include "core/crowd/pibt.h"
#include "core/crowd/schedule.h"
#include "core/crowd/shared_field.h"
#include "core/crowd/state.h"
#include "core/crowd/swap.h"
#include "core/geom/axial.h"

pf_crowd *pf_crowd_new(pf_grid *grid, pf_planner *planner) {
    pf_crowd *crowd = pf_allocate(pf_grid_memory(grid), sizeof *crowd);
    if (crowd)
        *crowd = (pf_crowd){pf_grid_retain(grid), planner, .slowest = INFINITY,
                            .vacated = PF_EMPTY_RECT, .update = 1};
    return crowd;
}

pf_grid *pf_crowd_grid(const pf_crowd *crowd) { return crowd->grid; }
size_t pf_crowd_count(const pf_crowd *crowd) { return crowd->count; }
pf_crowd *pf_crowd_of(const pf_agent *agent) {
    return agent->driver == &pf_crowd_driver ? ((pf_member *)agent->driven)->crowd : NULL;
}

/* ---- Joining and leaving */

static size_t area_of(const pf_agent *agent) {
    return pf_rect_area(pf_footprint(agent->cell, pf_agent_size(agent)));
}

static bool make_room(pf_crowd *crowd, const pf_agent *agent) {
    pf_memory *memory = pf_crowd_memory(crowd);
    return PF_RESERVE(memory, crowd->roster.entries, crowd->roster.entries.count + 1) &&
           pf_reserve_schedule(crowd, crowd->count + 1) &&
           PF_RESERVE(memory, crowd->chain, crowd->count + 1) &&
           PF_RESERVE(memory, crowd->queue, crowd->count + 1) &&
           pf_reservations_grow(&crowd->reservations, memory,
                                PF_CLAIMS * (crowd->covered + area_of(agent)),
                                crowd->grid->terrain.shape.cells);
}

pf_status pf_crowd_admit(pf_crowd *crowd, pf_agent *agent) {
    pf_member fresh = {.agent = agent,
                       .crowd = crowd,
                       .terrain = pf_agent_terrain(agent),
                       .serial = crowd->roster.last_serial + 1,
                       .size = (uint8_t)pf_agent_size(agent),
                       .due = INFINITY,
                       .rank = PF_LAST_RANK,
                       .phase = PF_RESTING,
                       .walker = agent->driven};
    if (crowd->count && pf_rival(&fresh, agent->stride.to, PF_OWNER)) return PF_OCCUPIED;
    bool is_ready = pf_grid_update(agent->plan.grid) == PF_OK && make_room(crowd, agent);
    pf_member *member = is_ready ? pf_allocate(pf_crowd_memory(crowd), sizeof *member) : NULL;
    if (!member) return PF_NO_MEMORY;
    *member = fresh;
    member->version = agent->plan.grid->journal.version;
    agent->driver = &pf_crowd_driver;
    agent->driven = member;
    pf_roster_add(&crowd->roster, member);
    crowd->count++;
    crowd->has_large |= member->size > 1;
    crowd->covered += area_of(agent);
    pf_claim_cells(member, agent->stride.to, PF_OWNER);
    return PF_OK;
}

pf_status pf_crowd_add(pf_crowd *crowd, pf_agent *agent) {
    pf_member outside = {.agent = agent, .crowd = crowd, .size = (uint8_t)pf_agent_size(agent)};
    pf_status status = pf_check_room(&outside, agent->cell);
    if (status != PF_OK || (status = pf_crowd_admit(crowd, agent)) != PF_OK) return status;
    pf_set_off(agent->driven);
    agent->driver->notice(agent);
    return PF_OK;
}

static void free_member(pf_member *member) {
    pf_agent *agent = member->agent;
    pf_memory *memory = pf_agent_memory(agent);
    pf_end_swap(member);
    pf_stop_sharing(member);
    pf_forget_guidance(member);
    pf_local_free(&member->guidance.local, memory);
    pf_agent_shake_off_chasers(agent);
    pf_plan_drop_target(&agent->plan);
    pf_walker_attach(member->walker, agent);
    pf_free(memory, member);
}

void pf_crowd_remove(pf_agent *agent) {
    pf_member *member = agent->driven;
    pf_crowd *crowd = member->crowd;
    pf_take_off_map(member);
    pf_leave_queue(member);
    pf_unschedule(member);
    pf_roster_remove(&crowd->roster, member->serial);
    crowd->covered -= area_of(agent);
    if (--crowd->count < crowd->roster.entries.count / 2) pf_roster_close_gaps(&crowd->roster);
    free_member(member);
}

void pf_crowd_free(pf_crowd *crowd) {
    pf_grid *grid = crowd->grid;
    pf_memory *memory = pf_crowd_memory(crowd);
    for (size_t i = 0; i < crowd->roster.entries.count; i++)
        if (crowd->roster.entries.items[i].member)
            free_member(crowd->roster.entries.items[i].member);
    pf_free(memory, crowd->roster.entries.items);
    pf_free(memory, crowd->reservations.items);
    pf_free(memory, crowd->set_aside.items);
    pf_free(memory, crowd->awake.items);
    pf_free(memory, crowd->schedule.items);
    pf_free(memory, crowd->chain.items);
    pf_free(memory, crowd->points.items);
    pf_free(memory, crowd->reached.items);
    pf_free(memory, crowd->queue.items);
    pf_free(memory, crowd->seen);
    pf_free(memory, crowd);
    pf_grid_release(grid);
}

pf_agent *pf_crowd_next(const pf_crowd *crowd, uint64_t *serial) {
    const pf_member *member = pf_roster_next(&crowd->roster, serial);
    return member ? member->agent : NULL;
}

pf_agent *pf_crowd_at(const pf_crowd *crowd, pf_point at) {
    const pf_shape *shape = &crowd->grid->terrain.shape;
    if (!crowd->count || !pf_inside(shape, at)) return NULL;
    /* One that backs out of a cell may have no claim left on it, but has one on a neighbour. */
    pf_rect around = pf_rect_overlap(pf_rect_grown(pf_rect_at(at), 1), pf_bounds(shape));
    PF_EACH_POINT(cell, around) {
        const pf_claims *claims = pf_claims_at(crowd, cell);
        for (pf_claim claim = PF_OWNER; claim <= PF_LEAVER; claim++) {
            const pf_member *member = claims->by[claim];
            if (member && pf_rect_has(pf_cells_under(member, member->agent->cell), at))
                return member->agent;
        }
    }
    return NULL;
}

/* ---- Those nearby */

static double squared_distance(const pf_agent *agent, pf_vector to) {
    pf_lattice lattice = pf_agent_terrain(agent)->shape.lattice;
    pf_vector at = pf_agent_position(agent);
    double far = pf_agent_size(agent) - 1;
    at = (pf_vector){fmin(fmax(to.x, at.x), at.x + far), fmin(fmax(to.y, at.y), at.y + far)};
    pf_vector apart = pf_minus(pf_axial_of(lattice, at), pf_axial_of(lattice, to));
    return pf_axial_dot(lattice, apart, apart);
}

typedef struct {
    pf_vector at;
    double distance;
    const int32_t *team;
} vicinity;

/* The schedule is empty between updates. */
static void add_if_near(pf_crowd *crowd, const pf_member *member, vicinity near) {
    if (!member || (near.team && member->agent->team != *near.team)) return;
    double squared = squared_distance(member->agent, near.at);
    if (squared > near.distance * near.distance * (1 + 1e-12)) return;
    pf_heap_push(&crowd->schedule, (pf_heap_entry){pf_sortable_bits(squared), member->serial, 0});
}

size_t pf_crowd_find_near(pf_crowd *crowd, pf_vector at, double distance, const int32_t *team) {
    vicinity near = {at, distance, team};
    pf_point centre = {pf_clamp_coordinate(floor(at.x)), pf_clamp_coordinate(floor(at.y))};
    /* A member has a claim on a cell next to its position. */
    pf_rect cells =
        pf_rect_grown(pf_rect_at(centre), (int32_t)fmin(distance * 1.2 + 3, PF_MAX_SIDE));
    cells = pf_rect_overlap(cells, pf_bounds(&crowd->grid->terrain.shape));
    crowd->schedule.count = 0;
    if (pf_rect_area(cells) >= crowd->count || distance > PF_MAX_SIDE / 2.0) {
        for (size_t i = 0; i < crowd->roster.entries.count; i++)
            add_if_near(crowd, crowd->roster.entries.items[i].member, near);
        return crowd->schedule.count;
    }
    crowd->attempt++;
    PF_EACH_POINT(cell, cells) {
        for (pf_claim claim = PF_OWNER; claim <= PF_LEAVER; claim++) {
            pf_member *member = pf_claims_at(crowd, cell)->by[claim];
            if (!member || member->attempt == crowd->attempt) continue;
            member->attempt = crowd->attempt;
            add_if_near(crowd, member, near);
        }
    }
    return crowd->schedule.count;
}

pf_agent *pf_crowd_next_near(pf_crowd *crowd) {
    const pf_member *member = pf_roster_find(&crowd->roster, pf_heap_pop(&crowd->schedule).tie);
    return member->agent;
}
