#include "core/query/planning_field.h"

#include "core/grid/planning.h"

static pf_field *hidden_field(pf_field *field, pf_grid *planning) {
    int32_t size = pf_unit_size(&planning->terrain);
    pf_field_caches *caches = pf_field_caches_of(field);
    pf_field **kept = &caches->planning[size - 1];
    const pf_query *asked = pf_field_query(field);
    if (!*kept) {
        pf_query query = *asked;
        if (size > 1 && query.within < 0) query.within = 0;
        query.flee.as_walls = true;
        *kept = pf_field_new(planning, &query);
    } else if (!(caches->has_goals >> (size - 1) & 1) &&
               pf_field_set_goals(*kept, asked->goals, asked->offsets) != PF_OK) {
        return NULL;
    }
    caches->has_goals |= 1U << (size - 1);
    return *kept;
}

pf_field *pf_planning_field(pf_field *field, double radius) {
    pf_grid *grid = pf_field_grid(field), *planning = pf_planning_grid(grid, radius);
    if (!planning) return NULL;
    pf_flee_rule flee = pf_field_query(field)->flee;
    if (planning != grid || pf_unit_size(&grid->terrain) > 1 || (flee.factor && !flee.as_walls))
        field = hidden_field(field, planning);
    return field && pf_field_update(field) == PF_OK ? field : NULL;
}
