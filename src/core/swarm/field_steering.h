/* Following a field. */
#ifndef PF_FIELD_STEERING_H
#define PF_FIELD_STEERING_H

#include "core/swarm/wish.h"

/* In cells of the usual ground; infinite where there is no way. The field is up to date. */
double pf_field_distance(pf_field *field, pf_point node);

/* The wish stays empty on a goal. It may begin a link. PF_UNREACHABLE where there is no way. */
pf_status pf_follow_field(pf_mover *mover, pf_field *field, pf_wish *wish);

#endif
