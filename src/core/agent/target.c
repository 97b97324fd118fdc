#include "core/agent/target.h"

#include "core/search/goals.h"

pf_quarry *pf_quarry_new(pf_memory *memory, int32_t size) {
    pf_quarry *quarry =
        pf_allocate(memory, sizeof *quarry + (size_t)(size * size) * sizeof(pf_point));
    if (quarry) *quarry = (pf_quarry){.references = 1, .size = size};
    return quarry;
}

void pf_quarry_release(pf_quarry *quarry, pf_memory *memory) {
    if (quarry && --quarry->references == 0) pf_free(memory, quarry);
}

void pf_quarry_withdraw(pf_quarry **own, pf_memory *memory) {
    if (!*own) return;
    (*own)->gone = true;
    (*own)->mover = NULL;
    pf_quarry_release(*own, memory);
    *own = NULL;
}

bool pf_target_copy(pf_target *owned, pf_memory *memory, const pf_target *given) {
    pf_query options = given->options.query;
    options.goals = (pf_points){0};
    pf_target copy = *given;
    if (!pf_query_copy(&copy.options, memory, &options)) return false;
    if (copy.field) pf_field_retain(copy.field);
    if (copy.quarry) copy.quarry->references++;
    if (copy.quarry) copy.cell = copy.quarry->cell;
    copy.path = NULL;
    *owned = copy;
    return true;
}

void pf_target_free(pf_target *target, pf_memory *memory) {
    pf_query_free(&target->options, memory);
    pf_quarry_release(target->quarry, memory);
    if (target->field) pf_field_release(target->field);
    *target = PF_NO_TARGET;
}

static pf_points quarry_cells(pf_quarry *quarry, pf_point corner) {
    size_t count = 0;
    pf_rect cells = pf_footprint(corner, quarry->size);
    PF_EACH_POINT(at, cells) { quarry->covered[count++] = at; }
    return pf_points_of(quarry->covered, count);
}

/* Where offsets or threats decide, a search makes for the cell that the field leads to. */
static pf_query query_of_field(pf_field *field, pf_point start) {
    pf_query query = *pf_field_query(field);
    if (pf_field_zero(field)) {
        pf_point *end = &pf_field_caches_of(field)->end;
        bool has_way = pf_field_cost(field, start) != PF_NO_COST;
        if (has_way) *end = pf_field_end(field, start);
        query = PF_DEFAULT_QUERY;
        query.goals = pf_points_of(end, has_way);
    }
    query.exclusions = pf_field_exclusions(field);
    return query;
}

pf_query pf_target_query(const pf_target *target, pf_point start) {
    pf_query query = target->field ? query_of_field(target->field, start) : target->options.query;
    query.start = start;
    query.is_one_body = target->quarry != NULL;
    if (!target->field)
        query.goals = target->quarry ? quarry_cells(target->quarry, target->cell)
                                     : pf_one_point(&target->cell);
    return query;
}

bool pf_target_accepts(const pf_target *target, const pf_terrain *terrain, pf_point at) {
    if (target->kind == PF_TO_NOWHERE) return false;
    if (target->field) return pf_field_ends_at(target->field, at);
    pf_query query = pf_target_query(target, at);
    return pf_goal_met(terrain, &query, at) < query.goals.count;
}

bool pf_same_options(const pf_target *a, const pf_target *b) {
    const pf_query *p = &a->options.query, *q = &b->options.query;
    return a->clearance == b->clearance && p->within == q->within && p->beyond == q->beyond &&
           p->metric == q->metric && p->sight == q->sight && p->closest == q->closest &&
           p->max_cost == q->max_cost && p->bends.price == q->bends.price &&
           pf_same_points(p->exclusions.avoid, q->exclusions.avoid) &&
           pf_same_points(p->exclusions.pass_only, q->exclusions.pass_only);
}
