/* A binary heap whose members know their slots. */
#include "core/crowd/agenda.h"

static bool is_before(const pf_appointment *a, const pf_appointment *b) {
    return a->due != b->due ? a->due < b->due : pf_outranks(a->rank, b->rank);
}

static void put(pf_crowd *crowd, size_t slot, pf_appointment appointment) {
    crowd->agenda.items[slot] = appointment;
    appointment.member->agenda_slot = slot + 1;
}

/* Fills the empty `slot`, moving others up or down as the order needs. */
static void fill(pf_crowd *crowd, size_t slot, pf_appointment appointment) {
    const pf_appointment *items = crowd->agenda.items;
    for (; slot > 0 && is_before(&appointment, &items[(slot - 1) / 2]); slot = (slot - 1) / 2)
        put(crowd, slot, items[(slot - 1) / 2]);
    for (size_t child; (child = 2 * slot + 1) < crowd->agenda.count; slot = child) {
        child += child + 1 < crowd->agenda.count && is_before(&items[child + 1], &items[child]);
        if (!is_before(&items[child], &appointment)) break;
        put(crowd, slot, items[child]);
    }
    put(crowd, slot, appointment);
}

static void take_off(pf_member *member) {
    pf_crowd *crowd = member->crowd;
    size_t slot = member->agenda_slot - 1;
    member->agenda_slot = 0;
    if (slot < --crowd->agenda.count) fill(crowd, slot, crowd->agenda.items[crowd->agenda.count]);
}

void pf_set_due(pf_member *member, double due) {
    pf_crowd *crowd = member->crowd;
    member->due = due;
    if (due < crowd->horizon) {
        size_t slot = member->agenda_slot ? member->agenda_slot - 1 : crowd->agenda.count++;
        fill(crowd, slot, (pf_appointment){due, member->rank, member});
    } else if (member->agenda_slot) {
        take_off(member);
    }
}

pf_member *pf_next_due(pf_crowd *crowd, double time) {
    if (!crowd->agenda.count || crowd->agenda.items[0].due > time) return NULL;
    pf_member *member = crowd->agenda.items[0].member;
    take_off(member);
    return member;
}
