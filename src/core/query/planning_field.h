/* The field that a circle follows: one with the same goals, on its pf_planning_grid. */
#ifndef PF_PLANNING_FIELD_H
#define PF_PLANNING_FIELD_H

#include "core/query/field.h"

/* The field itself if it will do, and else a hidden one that it keeps until it is freed. A square
 * larger than a cell reaches a goal by covering it, and threats are walls to it. The result is up
 * to date, but takes new goals only from the next call of this. NULL when memory runs out. */
pf_field *pf_planning_field(pf_field *field, double radius);

#endif
