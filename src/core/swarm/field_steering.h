/* Following a field. */
#ifndef PF_FIELD_STEERING_H
#define PF_FIELD_STEERING_H

#include "core/swarm/wish.h"

/* In cells of the usual ground; infinite where there is no way. The field is up to date. */
double pf_field_distance(pf_field *field, pf_point node);

/* The wish stays empty on a goal. It may begin a link. PF_UNREACHABLE where there is no way.
 * `is_alike` says that any change of the field since the last call is too small to matter here. */
pf_status pf_follow_field(pf_mover *mover, pf_field *field, bool is_alike, pf_wish *wish);

#endif
