#include "core/agent/leg.h"

#include "core/agent/stride.h"

pf_leg pf_leg_make(pf_lattice lattice, pf_segment segment) {
    pf_leg leg = {segment, pf_segment_length(lattice, segment), .cell = segment.from,
                  .came_from = segment.from,
                  .line = pf_line_from(lattice, segment.from, segment.offset, segment.to)};
    leg.crosses = pf_next_crossing(&leg.line, &leg.next);
    return leg;
}

pf_vector pf_leg_position(const pf_leg *leg) {
    pf_lattice lattice = leg->line.lattice;
    pf_vector end = pf_axial_centre(lattice, leg->segment.to);
    return leg->done < 1 ? pf_lerp(pf_segment_start(lattice, leg->segment), end, leg->done) : end;
}

pf_segment pf_leg_rest(const pf_leg *leg) {
    pf_vector centre = pf_axial_centre(leg->line.lattice, leg->cell);
    return (pf_segment){leg->cell, pf_minus(pf_leg_position(leg), centre), leg->segment.to};
}

/* Along an edge between two hexagons, a unit counts as on one of them. */
static bool is_on_edge(const pf_leg *leg) {
    return leg->crosses && !pf_same_point(leg->cell, leg->next.from);
}

static double leaves_at(const pf_leg *leg) {
    return !leg->crosses ? 1 : is_on_edge(leg) ? leg->next.enters : leg->next.leaves;
}

double pf_leg_progress_in_cell(const pf_leg *leg) {
    double span = leaves_at(leg) - leg->entered;
    return span > 0 ? (leg->done - leg->entered) / span : 1;
}

static void cross(pf_leg *leg, const pf_shape *shape) {
    const pf_crossing *next = &leg->next;
    leg->entered = leg->done;
    leg->came_from = leg->cell;
    if (next->enters > next->leaves && !is_on_edge(leg)) {
        leg->cell = next->sides[!pf_inside(shape, next->sides[0])];
        return;
    }
    leg->cell = next->to;
    leg->crosses = pf_next_crossing(&leg->line, &leg->next);
}

bool pf_leg_skip_to(pf_leg *leg, const pf_shape *shape, pf_point cell) {
    while (leg->crosses && !pf_same_point(leg->cell, cell)) cross(leg, shape);
    return pf_same_point(leg->cell, cell);
}

bool pf_leg_walk(pf_leg *leg, const pf_terrain *terrain, bool terrain_speed, double until,
                 double *effort) {
    for (;;) {
        if (leg->crosses && !pf_may_cross(pf_graph_of(terrain), &leg->next)) return false;
        double border = leaves_at(leg);
        double whole = terrain_speed
                           ? leg->length * pf_step_slowness(terrain, leg->came_from, leg->cell)
                           : leg->length;
        pf_spend_effort(&leg->done, whole, fmin(border, until), effort);
        if (!leg->crosses || leg->done < border) return true;
        cross(leg, &terrain->shape);
    }
}
