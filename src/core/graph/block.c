#include "core/graph/block.h"

#include "core/base/simd.h"

enum { CELLS = PF_BLOCK_CELLS };

pf_cost pf_block_base(pf_cost unit, pf_cost cost) {
    pf_cost room_below = PF_NARROW_LIMIT / 4;
    return (pf_max_cost(cost / unit, room_below) - room_below - PF_LEAST_ORDERED) * unit;
}

bool pf_block_set(pf_block *block, pf_cost unit, unsigned lane, pf_cost cost) {
    if (block->high) {
        block->lanes[lane] = (uint32_t)cost;
        block[block->high].lanes[lane] = (uint32_t)(cost >> 32);
        return true;
    }
    pf_cost units = cost == PF_NO_COST ? PF_UNSEEN : (cost - block->base) / unit;
    if (cost != PF_NO_COST && (units < PF_LEAST_ORDERED || units > PF_NARROW_LIMIT ||
                               cost < block->base + unit * PF_LEAST_ORDERED))
        return false;
    block->lanes[lane] = (uint32_t)units;
    return true;
}

void pf_block_widen(pf_block *block, pf_cost unit, pf_block *high) {
    uint64_t seen = pf_block_lanes_below(block, unit, PF_NO_COST);
    const pf_block narrow = *block;
    memset(block->lanes, 0xFF, sizeof block->lanes);
    memset(high->lanes, 0xFF, sizeof high->lanes);
    for (; seen; seen &= seen - 1) {
        unsigned lane = pf_lowest_bit(seen);
        pf_cost cost = pf_narrow_cost(&narrow, unit, lane);
        block->lanes[lane] = (uint32_t)cost;
        high->lanes[lane] = (uint32_t)(cost >> 32);
    }
    high->origin = (pf_point){0, 0};
    block->high = (size_t)(high - block);
}

void pf_block_quantize(const pf_block *block, pf_cost unit, unsigned shift, bool round_up,
                       uint16_t most, uint16_t quanta[PF_BLOCK_CELLS]) {
    pf_cost mask = ((pf_cost)1 << shift) - 1, rounding = round_up ? mask : 0;
    if (block->high || (pf_cost)(PF_UNSEEN - PF_LEAST_ORDERED) >> shift < most) {
        for (unsigned lane = 0; lane < CELLS; lane++) {
            pf_cost cost = pf_block_cost(block, unit, lane);
            pf_cost whole = cost == PF_NO_COST ? most : (cost / unit + rounding) >> shift;
            quanta[lane] = (uint16_t)pf_min_cost(whole, most);
        }
        return;
    }
    pf_cost least = (block->base + unit * PF_LEAST_ORDERED) / unit + rounding;
    int32_t whole = (int32_t)pf_min_cost(least >> shift, most);
    uint32_t part = (uint32_t)(least & mask) - PF_LEAST_ORDERED;
    for (unsigned lane = 0; lane < CELLS; lane++)
        quanta[lane] =
            (uint16_t)pf_min(whole + (int32_t)((block->lanes[lane] + part) >> shift), most);
}

/* The greatest narrow lane that costs less than `bound`; 0 if none can. */
static uint32_t last_lane_below(const pf_block *block, pf_cost unit, pf_cost bound) {
    pf_cost least = block->base + unit * PF_LEAST_ORDERED;
    if (bound <= least) return 0;
    return PF_LEAST_ORDERED +
           (uint32_t)pf_min_cost((bound - 1 - least) / unit, PF_NARROW_LIMIT - PF_LEAST_ORDERED);
}

uint64_t pf_block_lanes_below(const pf_block *block, pf_cost unit, pf_cost bound) {
    uint64_t below = 0;
    if (block->high) {
        for (unsigned lane = 0; lane < CELLS; lane++)
            below |= (uint64_t)(pf_block_cost(block, unit, lane) < bound) << lane;
        return below;
    }
    uint32_t last = last_lane_below(block, unit, bound);
    if (!last) return 0;
    pf_quad limit = pf_quad_load((const uint32_t[]){last, last, last, last});
    for (unsigned lane = 0; lane < CELLS; lane += 4) {
        pf_quad lanes = pf_quad_load(&block->lanes[lane]);
        below |= (uint64_t)pf_quad_equal(pf_quad_min(lanes, limit), lanes) << lane;
    }
    return below;
}

pf_cost_span pf_block_span(const pf_block *block, pf_cost unit, pf_cost bound) {
    pf_cost_span span = {PF_NO_COST, 0};
    if (block->high) {
        for (unsigned lane = 0; lane < CELLS; lane++) {
            pf_cost cost = pf_block_cost(block, unit, lane);
            if (cost < bound)
                span = (pf_cost_span){pf_min_cost(span.least, cost), pf_max_cost(span.most, cost)};
        }
        return span;
    }
    int32_t last = (int32_t)last_lane_below(block, unit, bound), least = PF_UNSEEN, most = 0;
    for (unsigned lane = 0; lane < CELLS; lane++) {
        int32_t units = (int32_t)block->lanes[lane];
        least = pf_min(least, units);
        most = pf_max(most, units & -(units <= last));
    }
    if (!most) return span;
    return (pf_cost_span){block->base + (pf_cost)least * unit, block->base + (pf_cost)most * unit};
}

pf_cost pf_least_joint_cost(const pf_block *a, const pf_block *b, pf_cost unit) {
    if (a->high || b->high) return 0;
    int32_t least = INT32_MAX;
    for (unsigned lane = 0; lane < CELLS; lane++) {
        bool is_unseen = (a->lanes[lane] == PF_UNSEEN) | (b->lanes[lane] == PF_UNSEEN);
        least =
            pf_min(least, (int32_t)(a->lanes[lane] + b->lanes[lane]) | (is_unseen ? INT32_MAX : 0));
    }
    return least == INT32_MAX ? PF_NO_COST : a->base + b->base + (pf_cost)least * unit;
}
