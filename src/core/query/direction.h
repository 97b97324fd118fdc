/* Which way a field leads a circle, at any angle. In cell units. */
#ifndef PF_DIRECTION_H
#define PF_DIRECTION_H

#include "core/path/pulley.h"
#include "core/query/field.h"

/* Sets `*lead` to what the circle heads for once it has been moved out, as `*at` is: the next
 * corner, the goal, or the far end of a link. On a goal it is `*at`. PF_UNREACHABLE where there is
 * no way. It updates the field, and uses the map's scratch memory. */
pf_status pf_field_lead(pf_field *field, pf_vector *at, double radius, pf_pulley *lead);

/* Sets `*way` to the heading for that, at no particular length; (0, 0) on a goal. */
static inline pf_status pf_field_direction(pf_field *field, pf_vector at, double radius,
                                           pf_vector *way) {
    pf_pulley lead;
    pf_status status = pf_field_lead(field, &at, radius, &lead);
    if (status == PF_OK) *way = pf_tangent_from(at, lead);
    return status;
}

#endif
