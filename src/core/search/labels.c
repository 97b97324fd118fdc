#include "core/search/labels.h"

/* Of two that are as early, the cheaper counts as earlier. */
PF_INLINE bool is_no_later(const pf_label *a, const pf_label *b) {
    if (a->moment.turn != b->moment.turn) return a->moment.turn < b->moment.turn;
    return a->moment.left != b->moment.left ? a->moment.left > b->moment.left : a->cost <= b->cost;
}

PF_INLINE bool dominates(const pf_labels *labels, const pf_terrain *terrain, const pf_label *a,
                         const pf_label *b) {
    /* What `a` may have to pay for a next step beyond what `b` does. */
    unsigned worst = b->heading == PF_NO_DIRECTION ? pf_opposite(a->heading) : b->heading;
    pf_cost bend = pf_bend_cost(terrain, labels->bend_price, a->heading, worst);
    if (!labels->counts_turns) return a->cost + bend <= b->cost;
    /* A unit that may wait can have a whole turn's points, later on. */
    return !bend && is_no_later(a, b) && (a->may_wait || a->moment.left >= b->moment.left);
}

bool pf_labels_add(pf_labels *labels, const pf_terrain *terrain, const pf_label *label) {
    PF_ASSERT(labels->all.count < labels->all.capacity);
    pf_label *all = labels->all.items;
    pf_cell cell = pf_cell_at(&terrain->shape, pf_xy_point(label->xy));
    uint32_t first = (uint32_t)(pf_nodes_cost(labels->firsts, cell, false) + 1);
    for (uint32_t other = first; other; other = all[other - 1].next)
        if (dominates(labels, terrain, &all[other - 1], label)) return false;

    pf_label *added = &all[labels->all.count];
    *added = *label;
    added->next = first;
    for (uint32_t *link = &added->next; *link;) {
        pf_label *other = &all[*link - 1];
        other->is_dominated = dominates(labels, terrain, added, other);
        if (other->is_dominated)
            *link = other->next;
        else
            link = &other->next;
    }
    pf_nodes_reach(labels->firsts, cell, labels->all.count++, 0, false);
    return true;
}

const pf_label *pf_best_label(const pf_labels *labels, pf_cell cell) {
    const pf_label *best = NULL;
    for (uint32_t each = (uint32_t)(pf_nodes_cost(labels->firsts, cell, false) + 1); each;
         each = labels->all.items[each - 1].next) {
        const pf_label *label = &labels->all.items[each - 1];
        if (!best || !is_no_later(best, label)) best = label;
    }
    return best;
}
