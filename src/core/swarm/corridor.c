#include "core/swarm/corridor.h"

#include "core/swarm/course.h"

typedef struct {
    pf_vector anchor;
    unsigned branches; /* directions; none where a diagonal step has room */
} corridor_cell;

static corridor_cell cell_of(const pf_mover *mover) {
    if (!mover->plan.grid->built) return (corridor_cell){.branches = 0};
    const pf_terrain *terrain = &mover->plan.grid->terrain;
    pf_point node = pf_planning_node(mover, mover->body->at);
    unsigned moves = terrain->moves[pf_cell_at(&terrain->shape, node)];
    return (corridor_cell){pf_node_anchor(mover, node), moves & PF_DIAGONALS ? 0 : moves};
}

bool pf_is_in_corridor(const pf_mover *mover) { return cell_of(mover).branches; }

/* Of the branches that do not lead against `onward`, the one that points most along `liked`. */
static pf_vector take_branch(const pf_mover *mover, corridor_cell cell, pf_vector onward,
                             pf_vector liked) {
    pf_vector way = {0, 0};
    double best = -INFINITY;
    for (; cell.branches; cell.branches &= cell.branches - 1) {
        pf_vector branch = pf_heading(pf_lowest_bit(cell.branches));
        double ahead = pf_dot(branch, onward),
               score = 4 * pf_lesser(ahead, 0) + pf_dot(branch, liked);
        if (ahead < -0.7 || score <= best) continue;
        best = score;
        way = pf_unit(pf_minus(pf_plus(cell.anchor, branch), mover->body->at));
    }
    return way;
}

pf_vector pf_corridor_exit(const pf_mover *mover, const pf_body *presser) {
    corridor_cell cell = cell_of(mover);
    pf_vector heading = presser->chain ? pf_unit(presser->intent) : presser->heading;
    return take_branch(mover, cell, pf_unit(pf_minus(cell.anchor, presser->at)),
                       pf_times(heading, -1));
}

pf_vector pf_corridor_onward(const pf_mover *mover, pf_vector way, pf_contacts contacts) {
    pf_vector liked = way;
    for (size_t i = 0; i < contacts.count; i++)
        liked = pf_along(liked, contacts.items[i].normal, -0.8);
    return take_branch(mover, cell_of(mover), way, liked);
}
