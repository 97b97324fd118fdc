/* The field that leads away from threats. Every cell is a source, at minus a factor times its cost
 * to the threats. So a far cell is worth a step towards them, which leads out of dead ends. */
#ifndef PF_FLEE_H
#define PF_FLEE_H

#include "core/query/field_state.h"

/* Fills the whole field from its `threats`, which are up to date. False when memory runs out. */
bool pf_fill_fleeing(pf_field *field);

/* As pf_source_cost. A threat's own cell has one too. */
pf_cost pf_fleeing_source_cost(const pf_field *field, pf_point at);

#endif
