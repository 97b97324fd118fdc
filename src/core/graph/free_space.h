/* Where the centre of a circle can be, as a planning graph knows it (see grid/planning.h), with the
 * circle taken as the square round it.
 *
 * A *node* is a cell of that graph, and its *anchor* is the centre of the unit that stands there.
 * The circle has some *play* round the anchor of an open node. The boxes of play are joined by a
 * strip where a straight move is legal, and four strips are filled in where a diagonal move is. So
 * the work is the same for every radius, and cuts and avoided cells need no cases of their own. */
#ifndef PF_FREE_SPACE_H
#define PF_FREE_SPACE_H

#include "core/graph/circle.h"
#include "core/graph/steps.h"

typedef struct {
    pf_graph graph;
    double radius; /* at least PF_SKIN */
    double offset; /* from a node's coordinates to its anchor's */
    double play;
    bool is_even; /* all open ground counts as having one price */
    /* A square larger than a cell may stand across a one-way cut, and then even a move within its
     * play can go the wrong way. So its lines are cast as well. */
    bool may_straddle;
    pf_price dearest; /* dearer nodes count as walls; PF_WALL if none do */
} pf_free_space;

static inline pf_free_space pf_free_space_of(pf_graph graph, double radius) {
    double half = pf_unit_size(graph.terrain) / 2.0;
    PF_ASSERT(pf_diagonal_mode(graph.terrain) == PF_BOTH_WAYS_ROUND && radius < half + PF_SLOP);
    /* Less play than this would be lost in rounding. */
    radius = radius > half - 0x1p-20 ? half : pf_greater(radius, PF_SKIN);
    const pf_terrain *terrain = graph.terrain;
    return (pf_free_space){.graph = graph,
                           .radius = radius,
                           .offset = half - 0.5,
                           .play = half - radius,
                           .is_even = !terrain->cost_stats.unusual,
                           .may_straddle = half > 0.5 && terrain->one_way_barriers};
}

static inline bool pf_is_point(const pf_free_space *space) { return space->radius == PF_SKIN; }

static inline pf_vector pf_anchor(const pf_free_space *space, pf_point node) {
    return (pf_vector){node.x + space->offset, node.y + space->offset};
}

/* The node with the nearest anchor. */
static inline pf_point pf_node_at(const pf_free_space *space, pf_vector at) {
    return pf_cell_holding((pf_vector){at.x - space->offset, at.y - space->offset});
}

/* The position nearest to `to` in a node's box of play. */
static inline pf_vector pf_nearest_in_play(const pf_free_space *space, pf_point node,
                                           pf_vector to) {
    return pf_box_nearest(pf_box_round(pf_anchor(space, node), space->play), to);
}

/* A corner of a node's box of play, in a diagonal direction that is closed. */
typedef struct {
    pf_point node;
    unsigned direction;
} pf_nook;

static inline pf_vector pf_nook_position(const pf_free_space *space, pf_nook nook) {
    return pf_along(pf_anchor(space, nook.node), pf_heading(nook.direction), space->play);
}

/* For a position where the circle fits. */
bool pf_is_free(const pf_free_space *space, pf_vector at);

/* Is the straight line from a free position free? If not, `*met` is where it first leaves. */
bool pf_is_free_line(const pf_free_space *space, pf_vector from, pf_vector to, pf_nook *met);

/* Bounds a walk along outlines, which on one-way or uneven ground need not come back. */
typedef struct {
    double reach;  /* from where the line starts */
    int32_t steps; /* that are left */
} pf_outline_limit;

/* Follows the outline of what a line has met, on its right if `side` is 1 or its left if -1, to the
 * corner that hides the most as seen from `from`. */
bool pf_find_silhouette(const pf_free_space *space, pf_vector from, pf_vector to, pf_nook met,
                        int side, pf_outline_limit *limit, pf_nook *corner);

/* The ground under a straight line, by the nodes nearest to it. */
typedef struct {
    double cost; /* length times price */
    pf_price cheapest, dearest;
} pf_ground;

pf_ground pf_ground_under(const pf_free_space *space, pf_vector from, pf_vector to);

#endif
