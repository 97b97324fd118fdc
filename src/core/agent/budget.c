#include "core/agent/budget.h"

enum { ALLOWANCE = 24000, INCOME = 5000, MOST_SAVINGS = 10000 };

pf_budget pf_budget_make(void) {
    return (pf_budget){1, ALLOWANCE, MOST_SAVINGS, PF_NO_TICKET, PF_NO_TICKET};
}

void pf_budget_begin_frame(pf_budget *budget) {
    int64_t savings = (budget->savings > 0 ? budget->savings : 0) + INCOME;
    *budget =
        (pf_budget){budget->frame + 1, ALLOWANCE, savings < MOST_SAVINGS ? savings : MOST_SAVINGS,
                    budget->next_first_waiting, PF_NO_TICKET};
}

/* Units ask in the order that the game updates them. So part of the work is kept back for those at
 * the front of the queue, and part for urgent needs that nobody has heard of yet. */
size_t pf_budget_offer(const pf_budget *budget, pf_ticket ticket) {
    bool is_first = ticket <= budget->first_waiting;
    int64_t offer = budget->allowance - (is_first ? 0 : ALLOWANCE / 2);
    if (pf_ticket_urgency(ticket) != PF_URGENT) offer -= ALLOWANCE / 8;
    if (pf_ticket_urgency(ticket) == PF_IMPROVEMENT) {
        int64_t savings = budget->savings - (is_first ? 0 : INCOME / 2);
        offer = savings < offer ? savings : offer;
    }
    return offer > 0 ? (size_t)offer : 0;
}
