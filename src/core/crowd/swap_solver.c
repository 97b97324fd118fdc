#include "core/crowd/swap_solver.h"

#include <string.h>

enum { MOST_JUNCTIONS = 24, PASSING_MOVES = 6 };

/* One try at one junction. */
typedef struct {
    const pf_swap_board *board;
    pf_move_list *moves;
    size_t *work;
    bool taken[PF_SQUARES];
    bool kept[PF_SQUARES]; /* not to be pushed from, into or through */
    uint8_t front, rear;   /* where the two are */
} attempt;

static bool move(attempt *a, uint8_t from, uint8_t to) {
    if (a->moves->count == (PF_MOST_MOVES - PASSING_MOVES) / 2) return false;
    a->moves->items[a->moves->count++] = (pf_move){from, to};
    a->taken[from] = false;
    a->taken[to] = true;
    return true;
}

/* Searches breadth first for a square that is not `unwanted`, and returns it or PF_NO_SQUARE.
 * `back` leads from there to the start. */
static uint8_t find(const attempt *a, uint8_t start, const bool *unwanted, uint8_t *back) {
    uint8_t queue[PF_SQUARES] = {start};
    memset(back, PF_NO_SQUARE, PF_SQUARES);
    back[start] = start;
    for (unsigned head = 0, tail = 1; head < tail; head++, ++*a->work) {
        uint8_t square = queue[head];
        if (!unwanted[square]) return square;
        for (unsigned i = 0; i < a->board->degrees[square]; i++) {
            uint8_t next = a->board->neighbours[square][i];
            if (back[next] != PF_NO_SQUARE || a->kept[next]) continue;
            back[next] = square;
            queue[tail++] = next;
        }
    }
    return PF_NO_SQUARE;
}

/* Frees a square by shifting the units between it and the nearest free one. */
static bool clear(attempt *a, uint8_t square) {
    uint8_t back[PF_SQUARES];
    uint8_t hole = find(a, square, a->taken, back);
    while (hole != PF_NO_SQUARE && hole != square && move(a, back[hole], hole)) hole = back[hole];
    return hole == square;
}

static bool walk_pair_to(attempt *a, uint8_t junction) {
    bool elsewhere[PF_SQUARES];
    memset(elsewhere, true, sizeof elsewhere);
    elsewhere[0] = elsewhere[1] = false;
    uint8_t onward[PF_SQUARES];
    a->front = find(a, junction, elsewhere, onward);
    a->rear = 1 - a->front;
    a->kept[0] = a->kept[1] = true;
    while (a->front != junction) {
        uint8_t next = onward[a->front];
        if (!clear(a, next) || !move(a, a->front, next) || !move(a, a->rear, a->front))
            return false;
        a->kept[a->rear] = false;
        a->kept[next] = true;
        a->rear = a->front;
        a->front = next;
    }
    return true;
}

/* Frees two more neighbours of the junction, using those that are free already if it can. */
static bool clear_bays(attempt *a, uint8_t bays[2]) {
    unsigned found = 0;
    for (int pushing = 0; pushing < 2; pushing++)
        for (unsigned i = 0; i < a->board->degrees[a->front] && found < 2; i++) {
            uint8_t bay = a->board->neighbours[a->front][i];
            if (a->kept[bay] || (a->taken[bay] && !(pushing && clear(a, bay)))) continue;
            a->kept[bay] = true;
            bays[found++] = bay;
        }
    return found == 2;
}

static void pass_and_retrace(const attempt *a, const uint8_t bays[2]) {
    pf_move_list *moves = a->moves;
    const pf_move passing[PASSING_MOVES] = {
        {a->front, bays[0]}, {a->rear, a->front}, {a->front, bays[1]},
        {bays[0], a->front}, {a->front, a->rear}, {bays[1], a->front},
    };
    unsigned there = moves->count;
    memcpy(&moves->items[there], passing, sizeof passing);
    moves->count += PASSING_MOVES;
    while (there-- > 0)
        moves->items[moves->count++] = (pf_move){moves->items[there].to, moves->items[there].from};
}

bool pf_solve_swap(const pf_swap_board *board, pf_move_list *moves, size_t *work) {
    for (unsigned square = 0, tries = 0; square < board->count && tries < MOST_JUNCTIONS;
         square++) {
        if (board->degrees[square] < 3) continue;
        tries++;
        attempt a = {.board = board, .moves = moves, .work = work};
        memcpy(a.taken, board->taken, sizeof a.taken);
        moves->count = 0;
        uint8_t bays[2];
        if (walk_pair_to(&a, (uint8_t)square) && clear_bays(&a, bays)) {
            pass_and_retrace(&a, bays);
            return true;
        }
    }
    return false;
}
