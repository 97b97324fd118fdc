/* The driver of an agent that is in a crowd. */
#ifndef PF_ORDERS_H
#define PF_ORDERS_H

#include "core/crowd/member.h"

extern const pf_driver pf_crowd_driver;

/* PF_OUTSIDE, PF_BLOCKED or PF_OCCUPIED where it cannot be put. */
pf_status pf_check_room(const pf_member *member, pf_point at);

/* Takes it off its cells, and tells those who went round it or waited for them. */
void pf_take_off_map(pf_member *member);

#endif
