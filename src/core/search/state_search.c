#include "core/search/state_search.h"

#include "core/path/notes.h"
#include "core/search/heuristic_value.h"

enum { CELLS_PER_LABEL = 16 }; /* that a wavefront fills in the time that one is expanded */

typedef pf_state_problem problem;

static pf_memory *memory_of(const pf_state_search *search) { return search->labels.firsts->memory; }

/* ---- The heuristic */

/* A way to a goal that is not straight ahead must bend at least until it heads for the goal. */
static pf_cost least_bends(const problem *p, pf_point at, unsigned heading) {
    const pf_terrain *terrain = p->graph.terrain;
    pf_price price = p->query->bends.price;
    if (!price || !p->setup->goal.x || pf_has_links(terrain)) return 0;
    pf_point offset = pf_axial_offset(terrain->shape.lattice, at, p->setup->goal);
    pf_point leg = pf_first_leg(terrain, offset);
    unsigned one = pf_heading_of(leg),
             other = pf_heading_of((pf_point){offset.x - leg.x, offset.y - leg.y});
    if (heading == PF_NO_DIRECTION) return pf_bend_cost(terrain, price, one, other);
    return pf_max_cost(pf_bend_cost(terrain, price, heading, one),
                       pf_bend_cost(terrain, price, heading, other));
}

/* What the rest of the way takes out of the unit's points, at the least. With `overspend` a dear
 * step may take next to nothing, so only the distance counts. */
static pf_cost least_rest(const pf_state_search *search, const problem *p, const pf_label *label) {
    const pf_terrain *terrain = p->graph.terrain;
    if (!p->setup) return 0;
    const pf_heuristic *heuristic = &p->setup->heuristic;
    pf_point at = pf_xy_point(label->xy);
    pf_cell cell = pf_cell_at(&terrain->shape, at);
    if (p->query->turns.overspend) return pf_has_links(terrain) ? 0 : pf_open_bound(heuristic, at);
    if (!pf_is_open(p->graph, cell)) return 0;
    pf_cost rest = pf_heuristic_at(heuristic, at, cell, false);
    if (search->stage == PF_GUIDED) {
        pf_cost known =
            pf_min_cost(pf_wavefront_cost(search->front, at), pf_wavefront_key(search->front));
        if (known == PF_NO_COST) return known;
        rest = pf_max_cost(rest, known);
    }
    return rest + least_bends(p, at, label->heading);
}

/* When the unit would arrive if it could spend its points to the last on `rest`. With `overspend`
 * each turn goes further by one step, which is no longer than a diagonal. */
static pf_moment earliest_arrival(const pf_state_search *search, const problem *p, pf_moment now,
                                  pf_cost rest) {
    const pf_terrain *terrain = p->graph.terrain;
    pf_cost beyond =
        p->query->turns.overspend ? pf_even_cost(terrain, terrain->cost_stats.cheapest, PF_SE) : 0;
    pf_cost reach = now.left ? now.left + beyond : 0;
    if (rest > reach) {
        rest -= reach;
        reach = search->move_points + beyond;
        pf_cost turns = (rest - 1) / reach;
        rest -= turns * reach;
        now = (pf_moment){(uint32_t)pf_min_cost(now.turn + turns + 1, UINT32_MAX),
                          search->move_points};
    }
    now.left -= pf_min_cost(rest, now.left);
    return now;
}

/* Of equally good labels, the nearer to the goal goes first, and then one that has not bent. */
static pf_heap_entry entry_for(const pf_state_search *search, const problem *p, uint32_t index,
                               pf_cost rest) {
    const pf_label *label = &search->labels.all.items[index];
    bool bent = label->heading != search->labels.all.items[label->parent].heading;
    pf_heap_entry entry = {label->cost + rest, rest * 2 + bent, index};
    if (!search->labels.counts_turns || search->is_one_turn) return entry;
    pf_moment arrival = earliest_arrival(search, p, label->moment, rest);
    pf_cost most = pf_max_cost(search->move_points, search->first_points);
    entry.key = arrival.turn * (most + 1) + most - arrival.left;
    return entry;
}

/* ---- Expanding */

/* Room has been reserved. */
static void offer(pf_state_search *search, const problem *p, const pf_label *label) {
    if (!pf_labels_add(&search->labels, p->graph.terrain, label)) return;
    pf_cost rest = least_rest(search, p, label);
    if (rest == PF_NO_COST) return;
    if (label->cost + rest >= search->bound || label->cost > search->most)
        search->limited = true;
    else
        pf_heap_push(&search->open,
                     entry_for(search, p, (uint32_t)search->labels.all.count - 1, rest));
}

static void offer_if_paid(pf_state_search *search, const problem *p, pf_label *label, pf_cost cost,
                          bool *paid) {
    if (!(*paid = pf_spend(&label->moment, cost, p->query->turns.overspend))) return;
    pf_rect covered = pf_footprint(pf_xy_point(label->xy), pf_unit_size(p->graph.terrain));
    if (search->stop_on && pf_any_point_in(pf_set_points(search->stop_on), covered))
        label->moment.left = 0;
    offer(search, p, label);
}

static bool take_step(pf_state_search *search, const problem *p, uint32_t index, pf_step step) {
    if (!pf_labels_reserve(&search->labels, 2) ||
        !PF_RESERVE(memory_of(search), search->open, search->open.count + 2))
        return false;
    const pf_terrain *terrain = p->graph.terrain;
    const pf_label *from = &search->labels.all.items[index];
    unsigned heading = pf_heading_between(terrain->shape.lattice, pf_xy_point(from->xy), step.at,
                                          step.direction == PF_BY_LINK);
    pf_cost cost =
        step.cost + pf_bend_cost(terrain, search->labels.bend_price, from->heading, heading);
    pf_label label = {from->cost + cost,           from->moment,
                      pf_xy_of(step.at),           index,
                      .heading = (uint8_t)heading, .may_wait = pf_may_stop_on(p->graph, step.cell)};
    if (!search->labels.counts_turns) {
        offer(search, p, &label);
        return true;
    }
    bool paid;
    offer_if_paid(search, p, &label, cost, &paid);
    /* Cells that it cannot wait on may take a whole turn's points to cross. */
    if ((paid && label.may_wait) || !from->may_wait || search->is_one_turn) return true;
    label.moment = (pf_moment){from->moment.turn + 1, search->move_points};
    offer_if_paid(search, p, &label, cost, &paid);
    return true;
}

static bool begin_pass(pf_state_search *search, const problem *p) {
    pf_labels *labels = &search->labels;
    if (labels->firsts->seen.count) pf_nodes_clear(labels->firsts);
    labels->all.count = search->open.count = search->reached = 0;
    search->limited = false;
    if (!pf_labels_reserve(labels, 1) || !PF_RESERVE(memory_of(search), search->open, 1))
        return false;
    pf_label start = {.moment = {0, search->first_points},
                      .xy = pf_xy_of(p->query->start),
                      .heading = (uint8_t)pf_heading_of(p->query->bends.facing),
                      .may_wait = true};
    offer(search, p, &start);
    return true;
}

/* ---- The *guide* is a wavefront of plain costs to the goal, which serves as a heuristic. It is
 * filled once the search has taken as long as filling will, and the search then begins again. */

static bool is_guide_due(const pf_state_search *search, const problem *p) {
    if (search->stage != PF_UNGUIDED || !search->front || !p->setup || !p->setup->goal.x ||
        p->query->turns.overspend)
        return false;
    const pf_terrain *terrain = p->graph.terrain;
    pf_cost steps =
        search->labels.all.items[search->open.items[0].item].cost / pf_short_step(terrain) + 32;
    pf_cost cells = steps < PF_MAX_SIDE ? pf_min_cost(3 * steps * steps, terrain->cost_stats.open)
                                        : terrain->cost_stats.open;
    return search->labels.all.count * CELLS_PER_LABEL > cells + 4096;
}

static bool begin_guide(pf_state_search *search, const problem *p) {
    search->stage = PF_FILLING_GUIDE;
    return pf_wavefront_begin(search->front, p->graph.terrain, true) &&
           pf_wavefront_lower(search->front, p->setup->goal, 0, NULL);
}

/* A way with bends may stray, so the guide is filled to an eighth beyond the start's cost. */
static bool fill_guide(pf_state_search *search, const problem *p) {
    if (!pf_unit_holds(&search->front->unit, p->graph.terrain)) return begin_guide(search, p);
    pf_cost key = pf_wavefront_key(search->front);
    if (key < search->bound && key - key / 8 <= pf_wavefront_cost(search->front, p->query->start))
        return pf_wavefront_visit(search->front, p->graph, NULL);
    search->stage = PF_GUIDED;
    return begin_pass(search, p);
}

/* ---- Running */

static bool list_stops(pf_state_search *search, const problem *p) {
    pf_points cells = p->query->turns.stop_on;
    if (search->stop_on || !cells.count) return true;
    search->stop_on = cells.set ? pf_set_retain(cells.set) : pf_set_new(memory_of(search));
    for (size_t i = 0; search->stop_on && !cells.set && i < cells.count; i++)
        if (pf_inside(&p->graph.terrain->shape, cells.items[i]) &&
            !pf_set_add(&search->stop_on, pf_one_point(&cells.items[i])))
            return false;
    return search->stop_on != NULL;
}

bool pf_state_search_start(pf_state_search *search, const problem *p) {
    const pf_query *query = p->query;
    pf_cost one = p->graph.terrain->one;
    search->labels.bend_price = query->bends.price;
    search->labels.counts_turns = query->turns.counts;
    search->move_points = pf_cost_within(query->turns.move_points, one);
    search->first_points = pf_cost_within(query->turns.first_points, one);
    search->most = pf_cost_within(query->max_cost, one);
    search->bound = pf_saturated_sum(search->most + 1, p->setup ? p->setup->most_offset : 0);
    search->stage = PF_UNGUIDED;
    return list_stops(search, p) && begin_pass(search, p);
}

void pf_state_search_free(pf_state_search *search) {
    pf_free(memory_of(search), search->labels.all.items);
    pf_free(memory_of(search), search->open.items);
    pf_set_release(search->stop_on);
}

/* With an offset to pay there, a goal further on may be better. */
static bool arrive(pf_state_search *search, const problem *p, uint32_t index) {
    const pf_label *label = &search->labels.all.items[index];
    pf_cost offset =
        pf_offset_at(p->setup, pf_cell_at(&p->graph.terrain->shape, pf_xy_point(label->xy)));
    if (label->cost + offset < search->bound) {
        search->reached = index + 1;
        search->bound = label->cost + offset;
    }
    if (!offset) search->open.count = 0;
    return !offset;
}

static bool expand_next(pf_state_search *search, const problem *p) {
    pf_heap_entry entry = pf_heap_pop(&search->open);
    if (search->reached && entry.key >= search->bound) {
        search->open.count = 0;
        return true;
    }
    uint32_t index = entry.item;
    pf_label *label = &search->labels.all.items[index];
    if (label->is_dominated) return true;
    label->is_expanded = true;
    pf_point at = pf_xy_point(label->xy);
    if (p->setup && pf_is_goal(p->setup, p->graph, at) && arrive(search, p, index)) return true;
    pf_step step;
    for (pf_steps steps = pf_steps_from(p->graph, at); pf_next_step(&steps, &step);)
        if (!take_step(search, p, index, step)) return false;
    return true;
}

pf_status pf_state_search_run(pf_state_search *search, const problem *p, size_t budget) {
    for (; search->open.count || search->stage == PF_FILLING_GUIDE; search->work++) {
        if (!budget--) return PF_UNFINISHED;
        bool done = search->stage == PF_FILLING_GUIDE ? fill_guide(search, p)
                    : is_guide_due(search, p)         ? begin_guide(search, p)
                                                      : expand_next(search, p);
        if (!done) return PF_NO_MEMORY;
    }
    return search->reached ? PF_OK : search->limited ? PF_LIMIT : PF_UNREACHABLE;
}

pf_status pf_state_search_write(const pf_state_search *search, const pf_path_writer *writer,
                                pf_path_buffer *out) {
    const pf_label *all = search->labels.all.items;
    pf_corners *points = writer->corners;
    points->count = 0;
    for (uint32_t index = search->reached - 1;; index = all[index].parent) {
        pf_path_point point = {pf_xy_point(all[index].xy), all[index].cost,
                               index && all[index].heading == PF_NO_DIRECTION};
        if (!PF_PUSH(writer->memory, *points, point)) return PF_NO_MEMORY;
        if (!index) break;
    }
    pf_orient_corners(points, false);
    if (pf_write_corners(writer, out) != PF_OK) return PF_NO_MEMORY;
    if (!search->labels.counts_turns) return PF_OK;
    pf_path_note *notes = pf_path_provide_notes(out);
    for (uint32_t index = search->reached - 1, i = out->path->count; notes && i--;
         index = all[index].parent)
        notes[i].turn = all[index].moment.turn + 1;
    return notes ? PF_OK : PF_NO_MEMORY;
}
