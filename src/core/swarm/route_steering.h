/* Where a mover heads on its route (agent/lines.h), when others can push it off the lines. */
#ifndef PF_ROUTE_STEERING_H
#define PF_ROUTE_STEERING_H

#include "core/swarm/wish.h"

/* Returns whether the mover is at the route's end. It may begin a link, or lose the route. */
bool pf_follow_route(pf_mover *mover, pf_wish *wish);

#endif
