#include "core/path/hex_walk.h"

#include "core/graph/distance.h"

pf_hex_line pf_hex_line_between(const pf_terrain *terrain, pf_point from, pf_point to,
                                int32_t side) {
    pf_lattice lattice = terrain->shape.lattice;
    pf_point offset = pf_axial_offset(lattice, from, to), leg = pf_first_leg(terrain, offset);
    int32_t steps = pf_hex_steps(lattice, from, to);
    return (pf_hex_line){from,
                         {pf_sign(offset.x - leg.x), pf_sign(offset.y - leg.y)},
                         {pf_sign(leg.x), pf_sign(leg.y)},
                         steps,
                         pf_abs(leg.x),
                         steps - side};
}

/* A place on a line. No step has to wait for the loads of the one before. */
typedef struct {
    pf_cell cell;
    unsigned odd;             /* the row or column of hexagons that it is in */
    unsigned changes_odd;     /* a bit for the major and one for the minor move */
    uint8_t directions[2][2]; /* the map's, for those two moves and by `odd` */
    int32_t error;
} hex_cursor;

PF_INLINE hex_cursor start_of(const pf_shape *shape, const pf_hex_line *line) {
    bool by_rows = pf_hex_rows(shape->lattice);
    hex_cursor cursor = {.cell = pf_cell_at(shape, line->from),
                         .odd = (by_rows ? line->from.y : line->from.x) & 1,
                         .error = line->error};
    for (unsigned minor = 0; minor < 2; minor++) {
        pf_point move = minor ? line->minor : line->major;
        int32_t across = by_rows ? move.y : move.x;
        cursor.changes_odd |= (unsigned)(across != 0) << minor;
        for (int32_t odd = 0; odd < 2; odd++) {
            int32_t slide =
                pf_hex_slide(shape->lattice, odd + across) - pf_hex_slide(shape->lattice, odd);
            cursor.directions[minor][odd] =
                (uint8_t)(by_rows ? pf_direction(move.x + slide, move.y)
                                  : pf_direction(move.x, move.y + slide));
        }
    }
    return cursor;
}

/* Only the step's direction and cost are set. The cost is PF_NO_COST if it is not legal. */
PF_INLINE pf_step advance(pf_graph graph, const pf_hex_line *line, hex_cursor *cursor) {
    cursor->error += 2 * line->minor_steps;
    bool minor = cursor->error >= 2 * line->steps;
    cursor->error -= 2 * line->steps & -(int32_t)minor;
    unsigned d = cursor->directions[minor][cursor->odd];
    pf_cell from = cursor->cell;
    if (PF_RARELY(!(pf_moves(graph, from) >> d & 1))) return (pf_step){.cost = PF_NO_COST};
    cursor->odd ^= cursor->changes_odd >> minor & 1;
    cursor->cell += graph.terrain->shape.offsets[d];
    return (pf_step){.direction = d, .cost = pf_run_cost(graph, from, d, 1)};
}

pf_cost pf_hex_line_cost(pf_graph graph, pf_hex_line line) {
    hex_cursor cursor = start_of(&graph.terrain->shape, &line);
    pf_cost cost = 0;
    for (int32_t left = line.steps; left; left--) {
        pf_step step = advance(graph, &line, &cursor);
        if (step.cost == PF_NO_COST) return PF_NO_COST;
        cost += step.cost;
    }
    return cost;
}

pf_status pf_add_hex_line(pf_graph graph, pf_hex_line line, pf_path_buffer *out) {
    hex_cursor cursor = start_of(&graph.terrain->shape, &line);
    size_t most = out->path->count + (size_t)line.steps;
    if (!pf_path_reserve(out, sizeof(pf_path) + most * sizeof(pf_waypoint))) return PF_NO_MEMORY;
    pf_path *path = out->path;
    pf_path_point here = pf_path_end(path);
    uint32_t index = pf_path_length(path), count = 0;
    pf_step last = {0};
    for (int32_t left = line.steps; left; left--, index++) {
        pf_step step = advance(graph, &line, &cursor);
        if (step.cost == PF_NO_COST) return PF_BLOCKED;
        here = (pf_path_point){pf_moved(here.at, step.direction, 1), here.cost + step.cost, false};
        if (count) {
            /* Without a branch: a step that is like the last one replaces its waypoint. */
            count += (step.direction != last.direction) | (step.cost != last.cost);
            path->waypoints[count - 1] = pf_waypoint_make(here, index);
        } else {
            pf_path_add_step(out, here);
            count = path->count;
        }
        path->count = count;
        last = step;
    }
    return PF_OK;
}
