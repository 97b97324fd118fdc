/* The *labels* of a search over states. A label is one way to a cell, with all that bears on what
 * the steps from there will cost. A cell keeps those that no other of its labels *dominates*, which
 * is to be at least as good whatever comes next. */
#ifndef PF_LABELS_H
#define PF_LABELS_H

#include "core/base/nodes.h"
#include "core/geom/xy.h"
#include "core/graph/turns.h"

typedef struct {
    pf_cost cost; /* of its steps and bends */
    pf_moment moment;
    pf_xy xy;
    uint32_t parent; /* an index; the start's is its own, 0 */
    uint32_t next;   /* of the same cell: an index plus 1, or 0 */
    uint8_t heading; /* of the step that led here; PF_NO_DIRECTION after a link */
    bool may_wait;   /* for the next turn, on this cell */
    bool is_dominated, is_expanded;
} pf_label;

typedef struct {
    PF_ARRAY(pf_label) all;
    pf_nodes *firsts; /* borrowed; a cell's "cost" is the index of its first label */
    pf_price bend_price;
    bool counts_turns;
} pf_labels;

/* Makes room to add `extra` labels. */
static inline bool pf_labels_reserve(pf_labels *labels, size_t extra) {
    return labels->all.count + extra < UINT32_MAX &&
           PF_RESERVE(labels->firsts->memory, labels->all, labels->all.count + extra) &&
           pf_nodes_reserve(labels->firsts, extra, false);
}

/* Makes it the last of `all`, unless it is dominated. */
bool pf_labels_add(pf_labels *labels, const pf_terrain *terrain, const pf_label *label);

/* The earliest, or else the cheapest. NULL if the cell has none. */
const pf_label *pf_best_label(const pf_labels *labels, pf_cell cell);

#endif
