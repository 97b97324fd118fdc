#include "core/agent/order.h"

#include <string.h>

#include "core/search/goals.h"

pf_quarry *pf_quarry_new(pf_memory *memory, const pf_point *cell, int32_t size) {
    pf_quarry *quarry =
        pf_allocate(memory, sizeof *quarry + (size_t)(size * size) * sizeof(pf_point));
    if (quarry) *quarry = (pf_quarry){.references = 1, .cell = cell, .size = size};
    return quarry;
}

void pf_quarry_release(pf_quarry *quarry, pf_memory *memory) {
    if (quarry && --quarry->references == 0) pf_free(memory, quarry);
}

bool pf_order_keep(pf_order *kept, pf_memory *memory, const pf_order *given) {
    pf_query options = given->options.query;
    options.goals = (pf_points){0};
    pf_order copy = *given;
    if (!pf_query_copy(&copy.options, memory, &options)) return false;
    if (copy.field) pf_field_retain(copy.field);
    if (copy.quarry) copy.quarry->references++;
    pf_order_track(&copy);
    *kept = copy;
    return true;
}

void pf_order_drop(pf_order *target, pf_memory *memory) {
    pf_query_free(&target->options, memory);
    pf_quarry_release(target->quarry, memory);
    if (target->field) pf_field_release(target->field);
    *target = (pf_order){.kind = PF_TO_NOWHERE};
}

static pf_points quarry_cells(pf_quarry *quarry, pf_point at) {
    size_t count = 0;
    for (int32_t y = 0; y < quarry->size; y++)
        for (int32_t x = 0; x < quarry->size; x++)
            quarry->covered[count++] = (pf_point){at.x + x, at.y + y};
    return (pf_points){quarry->covered, count};
}

pf_query pf_order_query(const pf_order *target, pf_point start) {
    pf_query query = target->field ? *pf_field_query(target->field) : target->options.query;
    query.start = start;
    if (target->kind == PF_TO_CELL) query.goals = (pf_points){&target->cell, 1};
    if (target->quarry) query.goals = quarry_cells(target->quarry, target->cell);
    return query;
}

bool pf_order_accepts(const pf_order *target, const pf_terrain *terrain, pf_point at) {
    if (target->field) return pf_field_cost(target->field, at) == 0;
    pf_query query = pf_order_query(target, at);
    return pf_goal_met(terrain, &query, at) < query.goals.count;
}

bool pf_same_order(const pf_order *a, const pf_order *b) {
    if (a->kind == PF_TO_NOWHERE || a->kind != b->kind) return false;
    if (a->field) return a->field == b->field;
    const pf_query *p = &a->options.query, *q = &b->options.query;
    return pf_same_point(a->cell, b->cell) && a->quarry == b->quarry && p->within == q->within &&
           p->metric == q->metric && p->sight == q->sight;
}

static bool same_points(pf_points a, pf_points b) {
    return a.count == b.count &&
           (!a.count || memcmp(a.items, b.items, a.count * sizeof *a.items) == 0);
}

bool pf_is_repeat(const pf_order *a, const pf_order *b) {
    const pf_query *p = &a->options.query, *q = &b->options.query;
    return pf_same_order(a, b) && a->smooth == b->smooth && p->closest == q->closest &&
           p->max_cost == q->max_cost && same_points(p->exclusions.avoid, q->exclusions.avoid) &&
           same_points(p->exclusions.pass_only, q->exclusions.pass_only);
}
