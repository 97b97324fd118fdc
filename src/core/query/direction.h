/* Which way a field leads a circle, at any angle. In cell units. */
#ifndef PF_DIRECTION_H
#define PF_DIRECTION_H

#include "core/geom/vector.h"
#include "core/query/field.h"

/* Sets `*way`, at no particular length, to pass the next corner from where the circle is once it
 * has been moved out. It is (0, 0) on a goal, and where a link is next it points at the far end.
 * PF_UNREACHABLE where there is no way. It updates the field, and uses the map's scratch memory. */
pf_status pf_field_direction(pf_field *field, pf_vector at, double radius, pf_vector *way);

#endif
