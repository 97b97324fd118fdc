#include "core/crowd/swap.h"

#include "core/crowd/guidance.h"
#include "core/crowd/schedule.h"
#include "core/crowd/state.h"
#include "core/crowd/swap_solver.h"
#include "core/crowd/traffic.h"
#include "core/graph/steps.h"

enum { SWAP_PENALTY = 8 }; /* the steps of patience that a swap uses up */

static pf_cell cell_at(const pf_crowd *crowd, pf_point at) {
    return pf_cell_at(&crowd->grid->terrain.shape, at);
}

bool pf_is_set_aside(const pf_member *member, pf_point at) {
    const pf_crowd *crowd = member->crowd;
    if (!crowd->cells_set_aside) return false;
    pf_rect cells = pf_cells_under(member, at);
    PF_EACH_POINT(cell, cells) {
        if (pf_claims_on(&crowd->set_aside, cell_at(crowd, cell))->cell) return true;
    }
    return false;
}

/* ---- Planning */

static bool can_swap(const pf_member *member) {
    return member->size == 1 && pf_can_take_part(member);
}

static bool is_free_to_use(const pf_member *member, pf_point at) {
    const pf_claims *claims = pf_claims_at(member->crowd, at);
    return !pf_is_set_aside(member, at) &&
           (!claims->by[PF_OWNER] || can_swap(claims->by[PF_OWNER])) &&
           (!claims->by[PF_LEAVER] || !claims->by[PF_LEAVER]->anchored);
}

/* The square for a cell, which is added if there is room. */
static unsigned square_for(pf_swap *swap, pf_point at) {
    unsigned square = swap->board.count;
    while (square-- > 0)
        if (pf_same_point(swap->cells[square], at)) return square;
    if (swap->board.count == PF_SQUARES) return PF_NO_SQUARE;
    square = swap->board.count++;
    swap->cells[square] = at;
    pf_member *owner = pf_claims_at(swap->crowd, at)->by[PF_OWNER];
    swap->members[square] = owner && pf_same_point(pf_place(owner), at) ? owner : NULL;
    swap->board.taken[square] = owner;
    return square;
}

/* The cells nearest the first two, in that order. */
static void lay_out_board(pf_swap *swap, const pf_member *member) {
    pf_swap_board *board = &swap->board;
    for (unsigned square = 0; square < board->count; square++) {
        pf_point at = swap->cells[square];
        pf_step step;
        for (pf_steps steps = pf_steps_from(pf_graph_of(pf_terrain_of(member)), at);
             board->degrees[square] < PF_DIRECTIONS && pf_next_step(&steps, &step);) {
            if (!pf_may_step(member, step.at, at) || !is_free_to_use(member, step.at)) continue;
            unsigned next = square_for(swap, step.at);
            if (next != PF_NO_SQUARE)
                board->neighbours[square][board->degrees[square]++] = (uint8_t)next;
        }
    }
}

/* `sizes` has the size of the largest member that moves over each square. */
static void mark_squares(uint8_t *sizes, pf_move move, const pf_member *mover) {
    if (sizes[move.from] < mover->size) sizes[move.from] = mover->size;
    if (sizes[move.to] < mover->size) sizes[move.to] = mover->size;
}

/* Finds who makes each move. False if one of them may not, as others can have other profiles. */
static bool assign_moves(pf_swap *swap) {
    uint8_t standing[PF_SQUARES];
    for (unsigned square = 0; square < PF_SQUARES; square++) standing[square] = (uint8_t)square;
    for (unsigned i = 0; i < swap->moves.count; i++) {
        pf_move move = swap->moves.items[i];
        swap->movers[i] = standing[move.to] = standing[move.from];
        mark_squares(swap->used, move, swap->members[swap->movers[i]]);
        if (!pf_may_step(swap->members[swap->movers[i]], swap->cells[move.from],
                         swap->cells[move.to]))
            return false;
    }
    /* Bystanders may leave the crowd meanwhile. */
    for (unsigned square = 0; square < swap->board.count; square++)
        if (!swap->used[square]) swap->members[square] = NULL;
    return true;
}

static bool plan(pf_swap *swap, pf_member *member, const pf_member *other) {
    square_for(swap, pf_place(member));
    square_for(swap, pf_place(other));
    lay_out_board(swap, member);
    size_t work = 30 * (size_t)swap->board.count;
    bool solved = pf_solve_swap(&swap->board, &swap->moves, &work);
    swap->crowd->work += work / 3;
    /* If the board held all the cells within reach, no later swap is likely to work either. */
    if (!solved && swap->board.count < PF_SQUARES && !swap->crowd->cells_set_aside)
        member->patience.deadlocked += SWAP_PENALTY;
    return solved && assign_moves(swap);
}

static bool add_step(pf_swap *swap, pf_planned_step step) {
    unsigned from = square_for(swap, step.from), to = square_for(swap, step.to);
    if (from == PF_NO_SQUARE || to == PF_NO_SQUARE) return false;
    swap->movers[swap->moves.count] = (uint8_t)square_for(swap, pf_place(step.member));
    pf_move move = swap->moves.items[swap->moves.count++] = (pf_move){(uint8_t)from, (uint8_t)to};
    mark_squares(swap->used, move, step.member);
    return true;
}

/* ---- Carrying it out */

/* With NULL, frees its cells and members. */
static void set_holder(pf_swap *swap, pf_member *holder) {
    pf_crowd *crowd = swap->crowd;
    for (unsigned square = 0; square < swap->board.count; square++) {
        if (!swap->used[square]) continue;
        pf_rect cells = pf_footprint(swap->cells[square], swap->used[square]);
        PF_EACH_POINT(cell, cells) {
            if (pf_claims_on(&crowd->set_aside, cell_at(crowd, cell))->by[PF_OWNER] == holder)
                continue;
            pf_set_claim(&crowd->set_aside, cell_at(crowd, cell), PF_OWNER, holder);
            crowd->cells_set_aside += holder ? 1 : (size_t)-1;
        }
        pf_member *member = swap->members[square];
        if (!member) continue;
        member->swap = holder ? swap : NULL;
        pf_wake(member);
    }
}

bool pf_set_aside(pf_swap *swap, pf_member *holder) {
    pf_crowd *crowd = swap->crowd;
    size_t cells = crowd->cells_set_aside;
    for (unsigned square = 0; square < swap->board.count; square++)
        cells += (size_t)swap->used[square] * swap->used[square];
    cells = pf_min_size(cells, crowd->grid->terrain.shape.cells);
    if (!pf_reservations_grow(&crowd->set_aside, pf_crowd_memory(crowd), cells, SIZE_MAX))
        return false;
    set_holder(swap, holder);
    return true;
}

pf_swap *pf_swap_new(pf_crowd *crowd) {
    pf_swap *swap = pf_allocate_zeroed(pf_crowd_memory(crowd), sizeof *swap);
    if (swap) swap->crowd = crowd;
    return swap;
}

/* Takes over `swap`, which is NULL if memory has run out. */
static bool begin(pf_swap *swap, pf_member *holder, bool is_planned) {
    bool has_begun = is_planned && pf_set_aside(swap, holder);
    holder->crowd->out_of_memory |= !swap || has_begun != is_planned;
    if (has_begun)
        pf_continue_swap(swap);
    else
        pf_free(pf_crowd_memory(holder->crowd), swap);
    return has_begun;
}

bool pf_begin_swap(pf_member *member, pf_member *other) {
    if (!can_swap(member) || !can_swap(other) || !pf_can_spend(member)) return false;
    pf_swap *swap = pf_swap_new(member->crowd);
    if (!begin(swap, member, swap && plan(swap, member, other))) return false;
    member->patience.deadlocked += SWAP_PENALTY;
    return true;
}

bool pf_begin_steps(const pf_planned_step *steps, unsigned count) {
    pf_swap *swap = pf_swap_new(steps->member->crowd);
    bool fits = swap;
    for (unsigned i = 0; fits && i < count; i++) fits = add_step(swap, steps[i]);
    return begin(swap, steps->member, fits);
}

static void end(pf_swap *swap) {
    set_holder(swap, NULL);
    pf_free(pf_crowd_memory(swap->crowd), swap);
}

void pf_end_swap(pf_member *member) {
    if (member->swap) end(member->swap);
}

static bool is_wanted(const pf_swap *swap, const uint8_t *wanted, pf_rect cells) {
    for (unsigned square = 0; square < swap->board.count; square++)
        if (wanted[square] &&
            pf_rects_meet(pf_footprint(swap->cells[square], wanted[square]), cells))
            return true;
    return false;
}

/* A move waits only for earlier ones of its member, or through its cell, so a line moves as one.
 * Returns PF_OK when none is left, and PF_BLOCKED if one can no longer be made. */
static pf_status begin_ready_moves(pf_swap *swap, double *retry) {
    bool busy[PF_SQUARES] = {false};
    uint8_t wanted[PF_SQUARES] = {0};
    pf_status status = PF_OK;
    for (unsigned i = 0; i < swap->moves.count; i++) {
        uint8_t mover = swap->movers[i];
        if (mover == PF_NO_SQUARE) continue;
        pf_member *member = swap->members[mover];
        pf_move move = swap->moves.items[i];
        pf_point from = swap->cells[move.from], to = swap->cells[move.to];
        if (member->anchored) return PF_BLOCKED;
        if (!busy[mover] && !pf_is_striding(member) &&
            !is_wanted(swap, wanted, pf_cells_under(member, to))) {
            pf_stride stride;
            if (!pf_same_point(from, pf_place(member)) || pf_rival(member, to, PF_OWNER) ||
                !pf_find_stride(member, to, &stride))
                return PF_BLOCKED;
            if (pf_try_stride(member, &stride, retry)) {
                swap->movers[i] = PF_NO_SQUARE;
                continue;
            }
        }
        busy[mover] = true;
        mark_squares(wanted, move, member);
        status = PF_UNFINISHED;
    }
    return status;
}

/* A member that has ended far from where it began would otherwise walk back to its old way. */
static void renew_ways(const pf_swap *swap) {
    for (unsigned square = 0; square < swap->board.count; square++) {
        pf_member *member = swap->members[square];
        pf_point start = swap->cells[square];
        if (!member || pf_rect_has(pf_cells_around(member, start), pf_place(member))) continue;
        if (member->slot.taken)
            pf_forget_guidance(member);
        else if (member->phase == PF_TRAVELLING && !pf_follows_field(member))
            pf_lose_way(member);
    }
}

void pf_continue_swap(pf_swap *swap) {
    pf_crowd *crowd = swap->crowd;
    double retry = INFINITY;
    if (begin_ready_moves(swap, &retry) != PF_UNFINISHED) {
        renew_ways(swap);
        end(swap);
        return;
    }
    for (unsigned square = 0; square < swap->board.count; square++) {
        pf_member *member = swap->members[square];
        if (!member || pf_is_striding(member)) continue;
        pf_note_wait(member);
        pf_set_due(member, fmin(retry, crowd->now + pf_duration(member, 1)));
    }
}
