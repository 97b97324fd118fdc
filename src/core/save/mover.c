/* Movers. */
#include <math.h>

#include "core/save/records.h"
#include "core/swarm/motion.h"

/* The binding keeps speeds and lengths small enough to be squared. */
static const double MOST = 1e100, MOST_SQUARED = 1e200;

/* ---- Facts */

static void sync_options(pf_stream *s, pf_mover_options *options) {
    pf_sync_real(s, &options->radius, 0x1p-20, PF_MAX_UNIT_SIZE / 2.0);
    pf_sync_real(s, &options->speed, 0, MOST);
    pf_sync_real(s, &options->mass, 1 / MOST, MOST);
    pf_sync_real(s, &options->acceleration, 1 / MOST, INFINITY);
    pf_require(s, options->acceleration <= MOST || isinf(options->acceleration));
    pf_sync_flag(s, &options->terrain_speed);
    pf_sync_flag(s, &options->pinned);
    pf_sync_int(s, &options->team, -INT32_MAX, INT32_MAX);
}

static void sync_motion(pf_archive *archive, pf_mover *mover) {
    pf_stream *s = &archive->stream;
    pf_sync_vector(archive, &mover->drive, MOST);
    pf_sync_vector(archive, &mover->push, MOST);
    pf_sync_amount(s, &mover->push_time);
    if (pf_sync_truth(s, pf_under_way(&mover->link))) pf_sync_stride(archive, &mover->link);
    pf_sync_vector(archive, &mover->given.target, DBL_MAX);
    pf_sync_vector(archive, &mover->given.place, DBL_MAX);
}

static void sync_quarry(pf_archive *archive, pf_mover *mover) {
    pf_stream *s = &archive->stream;
    pf_sync_own_quarry(archive, &mover->as_quarry);
    pf_quarry *quarry = mover->as_quarry;
    if (quarry && s->is_loading &&
        pf_require(s, !quarry->mover && !quarry->gone && quarry->size == 1))
        quarry->mover = mover;
}

pf_mover *pf_sync_mover(pf_archive *archive, pf_mover *mover) {
    pf_stream *s = &archive->stream;
    pf_grid *grid = pf_sync_grid(archive, mover ? mover->grid : NULL);
    if (!pf_require(s, archive->map->shape.lattice == PF_SQUARE)) return mover;
    pf_mover_options options = mover ? mover->options : (pf_mover_options){0};
    pf_target defaults = mover ? mover->defaults : PF_NO_TARGET;
    pf_vector at = mover ? mover->body->at : (pf_vector){0, 0};
    sync_options(s, &options);
    pf_sync_options(archive, &defaults.options.query);
    pf_sync_position(archive, &at);
    if (pf_has_loaded(s))
        mover = pf_mover_make(grid, archive->map->planner, at, &options, &defaults);
    if (!mover) return pf_require_memory(s, false), NULL;

    sync_motion(archive, mover);
    PF_SYNC(s, mover->state, PF_STATE_BLOCKED);
    pf_sync_flag(s, &mover->partial);
    PF_SYNC_COUNTER(s, mover->plan.searches);
    sync_quarry(archive, mover);
    const pf_target *order = &mover->order;
    pf_sync_target(archive, &mover->order);
    pf_require(s, order->kind != PF_ALONG_PATH &&
                      (!order->field || pf_field_grid(order->field) == grid) &&
                      (!order->quarry || order->quarry != mover->as_quarry));
    return mover;
}

static bool has_sound_quarry(const pf_mover *mover) {
    const pf_quarry *quarry = mover->order.quarry;
    return !quarry || quarry->gone == !quarry->mover;
}

void pf_restart_mover(pf_archive *archive, pf_mover *mover) {
    pf_stream *s = &archive->stream;
    if (!pf_require(s, has_sound_quarry(mover))) return;
    pf_target order = mover->order;
    size_t searches = mover->plan.searches;
    mover->order = PF_NO_TARGET;
    mover->state = PF_STATE_IDLE;
    /* An edit since its last update may have put a wall on it. */
    mover->is_walled_in = true;
    mover->walls_version++;
    pf_require_memory(s, pf_take_in_walls(mover) == PF_OK);
    if (order.kind != PF_TO_NOWHERE && !(order.quarry && order.quarry->gone))
        pf_require_memory(s, pf_mover_order(mover, &order) != PF_NO_MEMORY);
    pf_target_free(&order, pf_mover_memory(mover));
    mover->plan.searches = searches;
}

/* ---- Progress */

/* It is the order, for the mover's square of cells. */
static void sync_planned_target(pf_archive *archive, pf_mover *mover) {
    pf_stream *s = &archive->stream;
    const pf_target *order = &mover->order;
    pf_target target = mover->plan.target;
    if (!pf_sync_truth(s, target.kind != PF_TO_NOWHERE)) return;
    target.kind = order->kind;
    target.quarry = order->quarry;
    if (order->field) {
        pf_field *hidden = pf_field_caches_of(order->field)
                               ->planning[pf_unit_size(&mover->plan.grid->terrain) - 1];
        target.field = pf_sync_truth(s, target.field == order->field) ? order->field : hidden;
        pf_require(s, target.field && pf_field_grid(target.field) == mover->plan.grid);
    }
    pf_sync_point(archive, &target.cell);
    pf_sync_options(archive, &target.options.query);
    if (!pf_require(s, target.kind != PF_TO_NOWHERE) || !s->is_loading) return;
    if (pf_require_memory(s, pf_target_copy(&mover->plan.target, pf_mover_memory(mover), &target)))
        mover->plan.target.cell = target.cell;
}

static void sync_priority(pf_stream *s, pf_priority *priority) {
    pf_sync_real(s, &priority->mass, 0, INFINITY);
    pf_sync_real(s, &priority->rank, -INFINITY, INFINITY);
}

static void sync_body(pf_archive *archive, pf_body *body) {
    pf_stream *s = &archive->stream;
    pf_sync_position(archive, &body->was);
    pf_sync_position(archive, &body->end);
    pf_sync_vector(archive, &body->velocity, MOST_SQUARED);
    pf_sync_real(s, &body->left, 0, INFINITY);
    pf_sync_vector(archive, &body->heading, 2);
    pf_sync_vector(archive, &body->intent, MOST_SQUARED);
    sync_priority(s, &body->priority);
    pf_sync_real(s, &body->remaining, -MOST_SQUARED, INFINITY);
    pf_sync_real(s, &body->speed, 0, MOST_SQUARED);
    pf_sync_real(s, &body->swerve, 0, 1);
    PF_SYNC_COUNTER(s, body->chain);
    pf_sync_flag(s, &body->travels);
    pf_sync_flag(s, &body->is_stuck);
    pf_sync_flag(s, &body->insists);
    pf_sync_flag(s, &body->is_resting);
}

static void sync_steering(pf_archive *archive, pf_mover *mover) {
    pf_stream *s = &archive->stream;
    PF_SYNC_COUNTER(s, mover->revision);
    pf_sync_lines(archive, &mover->lines,
                  mover->revision == mover->plan.revision ? &mover->plan : NULL);
    PF_SYNC(s, mover->failure, PF_UNFINISHED);
    pf_sync_flag(s, &mover->is_interim);
    pf_sync_flag(s, &mover->is_displaced);
    pf_sync_flag(s, &mover->met_wall);
    pf_sync_flag(s, &mover->makes_do);
    PF_SYNC(s, mover->is_settled, mover->order.kind != PF_TO_NOWHERE);
    pf_sync_real(s, &mover->field_cost, -INFINITY, INFINITY);
    PF_SYNC_COUNTER(s, mover->field_version);
    pf_sync_vector(archive, &mover->lead.centre, PF_MAX_COORDINATE);
    pf_sync_vector(archive, &mover->lead.bend, PF_MAX_COORDINATE);
    pf_sync_real(s, &mover->lead.radius, -PF_MAX_SIDE, PF_MAX_SIDE);
    PF_SYNC_COUNTER(s, mover->lead_until);
    pf_sync_real(s, &mover->berth, 0, PF_MAX_SIDE);
    pf_sync_vector(archive, &mover->surveyed_corner, PF_MAX_COORDINATE);
    pf_sync_real(s, &mover->corner_room, -PF_MAX_SIDE, PF_MAX_SIDE);
}

static void sync_retreat(pf_archive *archive, pf_mover *mover) {
    pf_stream *s = &archive->stream;
    pf_retreat *retreat = &mover->retreat;
    size_t count = pf_sync_count(s, retreat->stops.count, PF_MAX_SIDE);
    if (!count || !pf_require_memory(s, PF_RESERVE(pf_mover_memory(mover), retreat->stops, count)))
        return;
    if (s->is_loading) memset(retreat->stops.items, 0, count * sizeof(pf_vector));
    retreat->stops.count = count;
    for (size_t i = 0; i < count; i++)
        pf_sync_vector(archive, &retreat->stops.items[i], PF_MAX_COORDINATE);
    sync_priority(s, &retreat->priority);
    pf_sync_real(s, &retreat->allowance, 0, INFINITY);
    pf_sync_real(s, &retreat->wait, 0, INFINITY);
    pf_sync_real(s, &retreat->time_left, -INFINITY, INFINITY);
    PF_SYNC_COUNTER(s, retreat->partner);
    pf_sync_flag(s, &retreat->is_there);
    pf_require(s, mover->swarm);
}

static void sync_avoidance(pf_archive *archive, pf_mover *mover) {
    pf_stream *s = &archive->stream;
    pf_sync_flag(s, &mover->is_at_wall);
    pf_sync_vector(archive, &mover->wall_normal, 2);
    pf_sync_real(s, &mover->least_remaining, -MOST_SQUARED, INFINITY);
    pf_sync_amount(s, &mover->futile_legs);
    PF_SYNC(s, mover->has_slot, mover->is_settled && mover->swarm);
    if (mover->is_settled) pf_sync_position(archive, &mover->slot);
    PF_SYNC_COUNTER(s, mover->layer);
    pf_sync_finite(s, &mover->streak);
    sync_retreat(archive, mover);
    PF_SYNC_COUNTER(s, mover->stalls);
    PF_SYNC_COUNTER(s, mover->returns);
    PF_SYNC_COUNTER(s, mover->shuffles);
    PF_SYNC_COUNTER(s, mover->legs);
    PF_SYNC_COUNTER(s, mover->pack);
}

static void sync_stalemate(pf_archive *archive, pf_mover *mover) {
    pf_stream *s = &archive->stream;
    pf_progress *progress = &mover->progress;
    pf_sync_real(s, &progress->record, -MOST_SQUARED, INFINITY);
    pf_sync_real(s, &progress->wasted_legs, 0, mover->swarm ? INFINITY : 0);
    PF_SYNC_COUNTER(s, progress->latest_event);
    PF_SYNC_COUNTER(s, progress->most_obstacles);
    PF_SYNC_COUNTER(s, progress->own_event);
    PF_SYNC_COUNTER(s, progress->target_version);
    pf_sync_vector(archive, &progress->quarry_at, PF_MAX_COORDINATE);
}

static void sync_chase_field(pf_archive *archive, pf_mover *mover) {
    pf_field *field = mover->chase_field;
    if (!pf_sync_truth(&archive->stream, field && !pf_is_left_out(archive, pf_field_grid(field))))
        return;
    field = mover->chase_field = pf_sync_own_field(archive, field);
    pf_require(&archive->stream, field && pf_field_query(field)->goals.count == 1);
}

void pf_sync_mover_progress(pf_archive *archive, pf_mover *mover) {
    pf_stream *s = &archive->stream;
    if (!pf_require(s, has_sound_quarry(mover))) return;
    sync_planned_target(archive, mover);
    pf_sync_plan(archive, &mover->plan);
    sync_body(archive, mover->body);
    sync_steering(archive, mover);
    sync_avoidance(archive, mover);
    sync_stalemate(archive, mover);
    pf_sync_any_place(archive, &mover->cell);
    pf_sync_any_place(archive, &mover->came_from);
    pf_sync_version(archive, &mover->walls_version, mover->walls);
    pf_sync_flag(s, &mover->is_walled_in);
    if (!mover->swarm) PF_SYNC_COUNTER(s, mover->serial);
    PF_SYNC_COUNTER(s, mover->group);
    PF_SYNC_COUNTER(s, mover->visit);
    PF_SYNC_COUNTER(s, mover->update_stamp);
    pf_sync_vector(archive, &mover->sent_to, MOST);
    pf_sync_amount(s, &mover->last_time);
    sync_chase_field(archive, mover);
}
