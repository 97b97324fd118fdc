#include "core/crowd/exchange.h"

#include "core/crowd/agenda.h"
#include "core/crowd/budget.h"
#include "core/crowd/puzzle.h"
#include "core/crowd/traffic.h"
#include "core/graph/steps.h"

enum { DISCOURAGEMENT = 8 }; /* the steps of patience that an exchange uses up */

struct pf_exchange {
    pf_crowd *crowd;
    pf_puzzle board;
    pf_point cells[PF_SQUARES];
    bool used[PF_SQUARES];
    pf_member *members[PF_SQUARES]; /* by the square that each starts on */
    pf_move_list moves;
    uint8_t movers[PF_MOST_MOVES]; /* an index into `members`; PF_NO_SQUARE once begun */
};

static pf_cell cell_at(const pf_crowd *crowd, pf_point at) {
    return pf_cell_at(&crowd->grid->terrain.shape, at);
}

bool pf_is_set_aside(const pf_member *member, pf_point at) {
    const pf_crowd *crowd = member->crowd;
    if (!crowd->cells_set_aside) return false;
    pf_rect cells = pf_cells_under(member, at);
    PF_EACH_POINT(cell, cells) {
        if (pf_spot_of(&crowd->set_aside, cell_at(crowd, cell))->cell) return true;
    }
    return false;
}

/* ---- Planning */

static bool can_take_part(const pf_member *member) {
    return member->size == 1 && !member->anchored && !member->exchange &&
           !member->agent->retreating;
}

static bool is_free_to_use(const pf_member *member, pf_point at) {
    const pf_spot *spot = pf_spot_at(member->crowd, at);
    return !pf_is_set_aside(member, at) &&
           (!spot->by[PF_OWNER] || can_take_part(spot->by[PF_OWNER])) &&
           (!spot->by[PF_LEAVER] || !spot->by[PF_LEAVER]->anchored);
}

/* The square for a cell, which is added if there is room. */
static unsigned square_for(pf_exchange *exchange, pf_point at) {
    unsigned square = exchange->board.count;
    while (square-- > 0)
        if (pf_same_point(exchange->cells[square], at)) return square;
    if (exchange->board.count == PF_SQUARES) return PF_NO_SQUARE;
    square = exchange->board.count++;
    exchange->cells[square] = at;
    exchange->members[square] = pf_spot_at(exchange->crowd, at)->by[PF_OWNER];
    exchange->board.taken[square] = exchange->members[square];
    return square;
}

/* The cells nearest the first two, in that order. */
static void lay_out_board(pf_exchange *exchange, const pf_member *member) {
    pf_puzzle *board = &exchange->board;
    for (unsigned square = 0; square < board->count; square++) {
        pf_point at = exchange->cells[square];
        pf_step step;
        for (pf_steps steps = pf_steps_from(pf_graph_of(pf_terrain_of(member)), at);
             board->degrees[square] < PF_DIRECTIONS && pf_next_step(&steps, &step);) {
            if (!pf_may_step(member, step.at, at) || !is_free_to_use(member, step.at)) continue;
            unsigned next = square_for(exchange, step.at);
            if (next != PF_NO_SQUARE)
                board->neighbours[square][board->degrees[square]++] = (uint8_t)next;
        }
    }
}

/* Finds who makes each move. False if one of them may not, as others can have other profiles. */
static bool cast_moves(pf_exchange *exchange) {
    uint8_t standing[PF_SQUARES];
    for (unsigned square = 0; square < PF_SQUARES; square++) standing[square] = (uint8_t)square;
    for (unsigned i = 0; i < exchange->moves.count; i++) {
        pf_move move = exchange->moves.items[i];
        exchange->movers[i] = standing[move.to] = standing[move.from];
        exchange->used[move.from] = exchange->used[move.to] = true;
        if (!pf_may_step(exchange->members[exchange->movers[i]], exchange->cells[move.from],
                         exchange->cells[move.to]))
            return false;
    }
    /* Bystanders may leave the crowd meanwhile. */
    for (unsigned square = 0; square < exchange->board.count; square++)
        if (!exchange->used[square]) exchange->members[square] = NULL;
    return true;
}

static bool plan(pf_exchange *exchange, pf_member *member, const pf_member *other) {
    square_for(exchange, pf_place(member));
    square_for(exchange, pf_place(other));
    lay_out_board(exchange, member);
    size_t work = 30 * (size_t)exchange->board.count;
    bool solved = pf_solve_exchange(&exchange->board, &exchange->moves, &work);
    pf_spend(exchange->crowd, work);
    /* With all the ground on the board, there is next to no hope left. */
    if (!solved && exchange->board.count < PF_SQUARES && !exchange->crowd->cells_set_aside)
        member->patience.tangled += DISCOURAGEMENT;
    return solved && cast_moves(exchange);
}

/* ---- Carrying it out */

/* `holder` is any of its members to begin it, and NULL to end it. */
static void set_aside(pf_exchange *exchange, pf_member *holder) {
    pf_crowd *crowd = exchange->crowd;
    for (unsigned square = 0; square < exchange->board.count; square++) {
        if (!exchange->used[square]) continue;
        pf_spots_set(&crowd->set_aside, cell_at(crowd, exchange->cells[square]), PF_OWNER, holder);
        crowd->cells_set_aside = holder ? crowd->cells_set_aside + 1 : crowd->cells_set_aside - 1;
        pf_member *member = exchange->members[square];
        if (!member) continue;
        member->exchange = holder ? exchange : NULL;
        pf_wake(member);
    }
}

bool pf_begin_exchange(pf_member *member, pf_member *other) {
    pf_crowd *crowd = member->crowd;
    pf_memory *memory = pf_crowd_memory(crowd);
    if (!can_take_part(member) || !can_take_part(other) || !pf_can_spend(crowd)) return false;
    pf_exchange *exchange = pf_allocate_zeroed(memory, sizeof *exchange);
    bool ready = exchange && pf_spots_reserve(&crowd->set_aside, memory,
                                              crowd->cells_set_aside + PF_SQUARES, SIZE_MAX);
    crowd->out_of_memory |= !ready;
    if (ready) exchange->crowd = crowd;
    if (!ready || !plan(exchange, member, other)) {
        pf_free(memory, exchange);
        return false;
    }
    member->patience.tangled += DISCOURAGEMENT;
    set_aside(exchange, member);
    pf_continue_exchange(exchange);
    return true;
}

static void end(pf_exchange *exchange) {
    set_aside(exchange, NULL);
    pf_free(pf_crowd_memory(exchange->crowd), exchange);
}

void pf_end_exchange(pf_member *member) {
    if (member->exchange) end(member->exchange);
}

/* A move waits only for earlier ones of its member, or through its cell, so a line moves as one.
 * Returns PF_OK when none is left, and PF_BLOCKED if one can no longer be made. */
static pf_status begin_ready_moves(pf_exchange *exchange, double *retry) {
    bool busy[PF_SQUARES] = {false}, wanted[PF_SQUARES] = {false};
    pf_status status = PF_OK;
    for (unsigned i = 0; i < exchange->moves.count; i++) {
        uint8_t mover = exchange->movers[i];
        if (mover == PF_NO_SQUARE) continue;
        pf_member *member = exchange->members[mover];
        pf_move move = exchange->moves.items[i];
        pf_point from = exchange->cells[move.from], to = exchange->cells[move.to];
        if (member->anchored) return PF_BLOCKED;
        if (!busy[mover] && !wanted[move.to] && !pf_is_striding(member)) {
            pf_stride stride;
            if (!pf_same_point(from, pf_place(member)) || pf_rival(member, to, PF_OWNER) ||
                !pf_find_stride(member, to, &stride))
                return PF_BLOCKED;
            if (pf_try_stride(member, stride, retry)) {
                exchange->movers[i] = PF_NO_SQUARE;
                continue;
            }
        }
        busy[mover] = wanted[move.from] = wanted[move.to] = true;
        status = PF_UNFINISHED;
    }
    return status;
}

void pf_continue_exchange(pf_exchange *exchange) {
    pf_crowd *crowd = exchange->crowd;
    double retry = INFINITY;
    if (begin_ready_moves(exchange, &retry) != PF_UNFINISHED) {
        end(exchange);
        return;
    }
    for (unsigned square = 0; square < exchange->board.count; square++) {
        pf_member *member = exchange->members[square];
        if (!member || pf_is_striding(member)) continue;
        member->agent->state = PF_STATE_WAITING;
        pf_set_due(member, fmin(retry, crowd->now + pf_duration(member, 1)));
    }
}
