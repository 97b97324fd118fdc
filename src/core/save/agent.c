/* Agents, and the walker that drives a lone one. */
#include <math.h>

#include "core/geom/axial.h"
#include "core/save/records.h"

/* ---- Facts */

void pf_sync_stride(pf_archive *archive, pf_stride *stride) {
    pf_stream *s = &archive->stream;
    pf_sync_place(archive, &stride->from);
    pf_sync_place(archive, &stride->to);
    pf_sync_real(s, &stride->done, 0, 1);
    pf_sync_real(s, &stride->effort, 0, 1e5);
    pf_sync_flag(s, &stride->by_link);
    if (stride->by_link) pf_sync_any_tile(archive, &stride->tile);
    bool is_step = pf_are_neighbours(archive->map->shape.lattice, stride->from, stride->to);
    pf_require(s,
               !pf_under_way(stride) || (stride->effort >= 1e-4 && (stride->by_link || is_step)));
}

/* Of an agent that is off its stride, in axial coordinates. */
static pf_vector offset_in_cell(const pf_agent *agent) {
    pf_lattice lattice = pf_agent_terrain(agent)->shape.lattice;
    return pf_minus(pf_axial_of(lattice, agent->off_stride), pf_axial_centre(lattice, agent->cell));
}

static bool is_in_cell(pf_lattice lattice, pf_vector offset) {
    const double most = 0.5 + 1e-6;
    if (lattice == PF_SQUARE) return fabs(offset.x) <= most && fabs(offset.y) <= most;
    return fabs(offset.x + offset.y / 2) <= most && fabs(offset.x / 2 + offset.y) <= most &&
           fabs(offset.x - offset.y) / 2 <= most;
}

static void sync_whereabouts(pf_archive *archive, pf_agent *agent) {
    pf_stream *s = &archive->stream;
    const pf_stride *stride = &agent->stride;
    pf_sync_stride(archive, &agent->stride);
    pf_sync_place(archive, &agent->cell);
    pf_require(s, pf_same_point(agent->cell, stride->to) ||
                      (pf_under_way(stride) && pf_same_point(agent->cell, stride->from)));
    pf_sync_flag(s, &agent->is_off_stride);
    if (agent->is_off_stride) {
        pf_sync_vector(archive, &agent->off_stride, PF_MAX_SIDE + 1);
        pf_require(s, !pf_under_way(stride) &&
                          is_in_cell(archive->map->shape.lattice, offset_in_cell(agent)));
    }
    pf_sync_point(archive, &agent->plan.facing);
}

pf_agent *pf_sync_agent(pf_archive *archive, pf_agent *agent, pf_walker *walker) {
    pf_stream *s = &archive->stream;
    pf_grid *grid = pf_sync_used_grid(archive, agent ? agent->plan.grid : NULL);
    if (!grid) return agent;
    pf_target defaults = agent ? agent->defaults : PF_NO_TARGET;
    pf_sync_target_options(archive, &defaults);
    if (pf_has_loaded(s))
        agent = pf_agent_new(grid, archive->map->planner, (pf_point){1, 1}, &defaults);
    if (!agent) return pf_require_memory(s, false), NULL;

    sync_whereabouts(archive, agent);
    if (s->is_loading) pf_walker_attach(walker, agent);
    pf_sync_amount(s, &agent->speed);
    pf_sync_flag(s, &agent->terrain_speed);
    pf_sync_flag(s, &agent->pinned);
    pf_sync_int(s, &agent->team, -INT32_MAX, INT32_MAX);
    PF_SYNC(s, agent->state, PF_STATE_BLOCKED);
    pf_sync_flag(s, &agent->partial);
    PF_SYNC_COUNTER(s, agent->plan.searches);
    pf_sync_own_quarry(archive, &agent->as_quarry);

    pf_target *target = &agent->plan.target;
    pf_sync_target(archive, target);
    pf_require(s, (!target->field || pf_field_grid(target->field) == grid) &&
                      (!target->quarry || target->quarry != agent->as_quarry));
    if (target->kind != PF_ALONG_PATH) return agent;
    pf_sync_cursor(archive, &agent->plan.way);
    pf_require(s, agent->plan.way.path != NULL);
    return agent;
}

/* ---- Restarting */

/* Heads for the next point of a given path, or else for the centre of its cell. */
static void restart_leg(pf_stream *s, pf_agent *agent) {
    pf_walker *walker = agent->driven;
    pf_plan *plan = &agent->plan;
    pf_segment segment = {agent->cell, offset_in_cell(agent), agent->cell};
    if (plan->way.path && plan->way.path->smoothed &&
        pf_require_memory(s, pf_draw_lines(&walker->lines, plan, (pf_vector){0, 0}))) {
        const pf_route_stop *stop = pf_next_stop(&walker->lines);
        if (stop && !stop->link_price) segment.to = pf_cell_holding(stop->at);
        walker->revision = plan->revision;
    }
    walker->leg = pf_leg_make(pf_agent_terrain(agent)->shape.lattice, segment);
}

void pf_restart_agent(pf_archive *archive, pf_agent *agent) {
    pf_stream *s = &archive->stream;
    pf_plan *plan = &agent->plan;
    if (plan->way.path) {
        plan->limit = pf_cursor_last(&plan->way);
        plan->revision++;
    }
    if (agent->is_off_stride) restart_leg(s, agent);
    if (plan->way.path) return;

    pf_target target = plan->target;
    size_t searches = plan->searches;
    plan->target = PF_NO_TARGET;
    if (!pf_is_alone(agent)) pf_restart_member(agent);
    if (target.kind != PF_TO_NOWHERE && !(target.quarry && target.quarry->gone))
        pf_require_memory(s, agent->driver->order(agent, &target) != PF_NO_MEMORY);
    pf_target_free(&target, pf_agent_memory(agent));
    plan->searches = searches;
}

/* ---- Progress */

static void sync_leg(pf_archive *archive, pf_agent *agent, pf_leg *leg) {
    pf_stream *s = &archive->stream;
    const pf_shape *shape = &archive->map->shape;
    pf_sync_place(archive, &leg->segment.from);
    pf_sync_vector(archive, &leg->segment.offset, 1);
    pf_sync_place(archive, &leg->segment.to);
    if (s->is_loading && pf_require(s, is_in_cell(shape->lattice, leg->segment.offset))) {
        *leg = pf_leg_make(shape->lattice, leg->segment);
        pf_require(s, pf_leg_skip_to(leg, shape, agent->cell));
    }
    pf_sync_real(s, &leg->done, 0, 1);
    pf_sync_real(s, &leg->entered, 0, leg->done);
    pf_require(s, s->fault || is_in_cell(shape->lattice, pf_leg_rest(leg).offset));
}

static void sync_walker(pf_archive *archive, pf_agent *agent, pf_walker *walker) {
    pf_stream *s = &archive->stream;
    PF_SYNC_COUNTER(s, walker->update_stamp);
    PF_SYNC_COUNTER(s, walker->path_stamp);
    pf_sync_version(archive, &walker->version, agent->plan.grid);
    PF_SYNC_COUNTER(s, walker->revision);
    pf_sync_flag(s, &walker->may_move);
    pf_sync_flag(s, &walker->is_retreating);
    pf_sync_flag(s, &walker->is_held_up);
    pf_sync_any_place(archive, &walker->paced_end);
    pf_sync_point(archive, &walker->paced_for);
    pf_sync_lines(archive, &walker->lines,
                  walker->revision == agent->plan.revision ? &agent->plan : NULL);
    if (agent->is_off_stride) sync_leg(archive, agent, &walker->leg);
}

void pf_sync_agent_progress(pf_archive *archive, pf_agent *agent) {
    pf_sync_plan(archive, &agent->plan);
    if (pf_is_alone(agent) && !archive->stream.fault) sync_walker(archive, agent, agent->driven);
}
