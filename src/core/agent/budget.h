/* How much planning the units of one map may do in a frame. It counts work and never time, so that
 * runs repeat. The unit of work is a search's node, about 40 ns.
 *
 * Nothing tells the library where a frame begins. It takes one to begin whenever a unit or a crowd
 * is updated for the second time. */
#ifndef PF_BUDGET_H
#define PF_BUDGET_H

#include "core/base/base.h"

/* The lower goes first. */
typedef enum {
    PF_URGENT,      /* the unit stands, or soon will, until it has a new path */
    PF_NEEDED,      /* its path is closed or out of date, but further on */
    PF_IMPROVEMENT, /* there may be a cheaper path */
} pf_urgency;

/* A place in the queue for work: by urgency, and then by the frame in which the wait began. */
typedef uint64_t pf_ticket;
#define PF_NO_TICKET UINT64_MAX

static inline pf_ticket pf_ticket_make(pf_urgency urgency, uint64_t frame) {
    return (uint64_t)urgency << 60 | frame;
}
static inline pf_urgency pf_ticket_urgency(pf_ticket ticket) { return (pf_urgency)(ticket >> 60); }

typedef struct {
    uint64_t frame;
    int64_t allowance; /* what is left for this frame */
    int64_t savings;   /* for improvements: it grows slowly, which keeps their mean cost low */
    pf_ticket first_waiting,
        next_first_waiting; /* left waiting in the last frame, and in this one */
} pf_budget;

pf_budget pf_budget_make(void);

void pf_budget_begin_frame(pf_budget *budget);

/* Call it at each update. `*stamp` belongs to what is updated, and starts as 0. */
static inline void pf_budget_tick(pf_budget *budget, uint64_t *stamp) {
    if (*stamp == budget->frame) pf_budget_begin_frame(budget);
    *stamp = budget->frame;
}

/* How much work the holder of a ticket may do now. */
size_t pf_budget_offer(const pf_budget *budget, pf_ticket ticket);

static inline void pf_budget_spend(pf_budget *budget, pf_urgency urgency, size_t work) {
    budget->allowance -= (int64_t)work;
    if (urgency == PF_IMPROVEMENT) budget->savings -= (int64_t)work;
}

/* Keeps a ticket's place for the next frame. */
static inline void pf_budget_wait(pf_budget *budget, pf_ticket ticket) {
    if (ticket < budget->next_first_waiting) budget->next_first_waiting = ticket;
}

#endif
