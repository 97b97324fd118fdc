/* What a crowd knows of itself and of each of its agents. Only this folder and save/ read it. */
#ifndef PF_MEMBER_H
#define PF_MEMBER_H

#include "core/agent/roster.h"
#include "core/agent/walker.h"
#include "core/base/heap.h"
#include "core/crowd/local_field.h"
#include "core/crowd/reservations.h"

typedef struct pf_crowd pf_crowd;
typedef struct pf_swap pf_swap;

/* The lower goes first, and may push the other. A resting member has the last. */
typedef uint64_t pf_rank;
#define PF_LAST_RANK UINT64_MAX

/* Only state.c changes it. */
typedef enum {
    PF_TRAVELLING, /* along its plan's way; it has no slot */
    PF_TO_SLOT,    /* joining a pack, or coming back after a push */
    PF_ESCAPING,   /* out of a wall that was built over it */
    PF_RESTING,  /* on its slot; or without one, if it has nowhere to go and stands on another's */
    PF_STRANDED, /* it has given up, and stays where it is pushed until something changes nearby */
} pf_phase;

enum { PF_POINTS_AHEAD = 4 };

/* See guidance.h. */
typedef struct {
    /* The points of its way from the cursor on, each with what the rest costs from there. */
    pf_path_point ahead[PF_POINTS_AHEAD];
    uint8_t ahead_count;
    pf_local_field local;
    uint32_t end;       /* the point of its way that the local field leads to */
    pf_path_point link; /* the far end of a link that starts there, and the cost from that end */
    bool is_on_way;
    bool is_bent;       /* the local field leads round other members */
    bool overtakes;     /* and some of them are moving */
    pf_cursor slot_way; /* leads to its slot */
} pf_guidance;

/* Of two members that want one slot, the one with the greater right gets it. */
typedef enum { PF_BY_CHANCE, PF_AS_ONE_OF_MANY, PF_AS_THE_ONLY_ONE } pf_right;

/* See arrival_slots.h. */
typedef struct {
    bool taken;
    bool is_reserved; /* for this member: it has arrived there, or its turn has come */
    pf_point at;
    pf_right right;
    uint32_t remoteness; /* from the target; 0 for a cell that is as good as any */
    pf_cost field_cost;  /* when it was taken */
} pf_slot;

/* See deadlock.h. A member sets a *record* when the rest of its way costs less than ever. */
typedef struct {
    double jam_moved;     /* when it, or one that it has run into, last set a record */
    double stalled_since; /* when it last set one itself, or took a slot */
    pf_cost record;       /* the least that the rest of its way has cost */
    pf_cost behind;       /* how much more that cost at its last decision */
    pf_cost furthest;     /* the most that it has been behind since the record */
    pf_cost regained;     /* and the least since then */
    uint32_t stalled;     /* decisions since the record */
    uint32_t tries;       /* all its decisions since then, or since the game last did something */
    uint32_t deadlocked;  /* those of them, in a row, that it made in a deadlock */
    bool new_way;         /* the costs have changed since its last decision */
    bool getting_on;      /* that decision set a record, and the stride has not ended */
    uint8_t backing;      /* steps left to back off */
} pf_patience;

/* What each step needs comes first, and shares a few cache lines. */
struct pf_member {
    pf_agent *agent;
    pf_crowd *crowd;
    const pf_terrain *terrain; /* the agent's */
    pf_member *next;           /* in a round, or in a list of followers */
    pf_rank rank;

    /* Times count from the start of the update under way, or of the next. */
    double due;          /* its next decision; INFINITY while it rests */
    double starts, ends; /* its stride */
    uint32_t awake_slot; /* plus 1; 0 for none */
    uint32_t decisions;  /* in this update */

    uint8_t phase; /* a pf_phase */
    uint8_t size;
    bool anchored; /* nothing can move it, so others go round */
    bool is_retreating;
    bool has_way;    /* its plan leads to its target, or near */
    bool gives_way;  /* it is waiting for others to pass */
    bool has_waited; /* since its last order */
    bool is_watched; /* its plan can change without an edit */

    pf_rank held_for; /* until it is due, only a rank up to this may push it */
    uint64_t attempt; /* the last chain of pushes that it was part of */
    uint64_t round;   /* the last round that it was due in */
    pf_swap *swap;    /* that it takes part in, or NULL */

    pf_field *guiding_field; /* `field`, or else a shared one that it retains; or NULL */
    pf_field *field;         /* that its plan follows cell by cell, or NULL */
    pf_point destination;    /* else where its plan's path ends; (0, 0) for none */

    pf_point field_end; /* where that field last led it, once somebody has asked */

    pf_patience patience;
    pf_slot slot;
    pf_guidance guidance;

    uint64_t serial;
    uint64_t version;          /* of the journal, as far as it has taken in edits */
    uint64_t obstacle_version; /* the crowd's, when its plan last got the obstacles */
    uint64_t epoch;            /* the crowd's, when it last counted its tries */
    uint32_t trades;           /* of its cell in a formation, in that epoch */
    uint32_t passings;         /* that it has tried to begin, in that epoch */
    uint32_t shifts;           /* of its pack that it has begun, in that epoch */
    uint32_t replans;          /* for a better way past obstacles, in that epoch */
    uint32_t revision;         /* of its plan, as far as it has followed that */
    uint32_t queue_index;      /* in the crowd's `queue` */
    uint32_t fellows;       /* on their way, when they were last counted; 0 if they have not been */
    pf_member *next_fellow; /* in that count */
    uint32_t slots_lost;    /* that it gave up on its way to them */
    uint64_t arrived_in;    /* the update in which it last arrived at its target, or 0 */
    uint64_t ticket;        /* its place in the queue for its target; 0 for none */
    uint64_t pushed_by;     /* the serial of the member whose lane it keeps out of, or 0 */
    uint64_t group;         /* see formation.h */
    double waiting_since;   /* for a corridor; negative if it is not */
    double saw_traffic;     /* when it last saw someone in that corridor */
    pf_point waiting_at;    /* the corridor's first cell */
    pf_walker *walker;      /* its driver when it leaves */
};

typedef struct {
    pf_rank rank;
    pf_member *member;
} pf_ranked;

struct pf_crowd {
    pf_grid *grid;
    pf_planner *planner;
    pf_roster roster;
    size_t count, covered; /* members; the cells under them */
    uint64_t tickets;
    pf_reservations reservations;
    pf_reservations set_aside; /* for swaps */
    size_t cells_set_aside;

    double slowest; /* no member has ever been slower */
    size_t anchors;
    bool has_teams, has_large;
    bool uses_niches;          /* some member may rest on a cell that has only one neighbour */
    uint64_t obstacle_version; /* grows as obstacles come and go */
    uint64_t last_freed;       /* that version, when one last went */
    uint64_t epoch;            /* grows with each order and edit, and as targets move */
    pf_rect vacated;           /* cells that the game has freed since the last update */
    double impatient_until;    /* someone may have waited too long for a corridor */

    double now, horizon; /* decisions from the horizon on belong to the next update */
    double length;       /* of this update, or of the last */
    double elapsed;      /* before this update; a turn counts as 1 */
    bool by_turns;
    bool out_of_memory;
    uint64_t update, round, attempt, random, stamp;
    uint64_t counted_in; /* the last update in which fellows were counted */
    size_t work;         /* the cells that this update has looked at for slots and swaps */

    /* Upkeep has nothing to do while the grid, and the one field that members may follow, are at
     * these versions. If `watchful`, some member needs it in every update. */
    pf_field *field;
    uint64_t version, field_version;
    bool watchful;

    /* The first four lists have room for every member. */
    PF_ARRAY(pf_ranked) awake;
    pf_heap schedule;
    PF_ARRAY(pf_roster_entry) queue; /* those with tickets, in no order */
    PF_ARRAY(struct pf_chain_link) chain;
    pf_point_list points;
    PF_ARRAY(struct pf_spread_cell) reached;
    uint8_t *seen; /* a bit for each cell, all clear between uses */
};

static inline pf_memory *pf_crowd_memory(const pf_crowd *crowd) {
    return pf_grid_memory(crowd->grid);
}
static inline pf_plan *pf_plan_of(const pf_member *member) { return &member->agent->plan; }
static inline const pf_terrain *pf_terrain_of(const pf_member *member) { return member->terrain; }
static inline double pf_clock(const pf_crowd *crowd) { return crowd->elapsed + crowd->now; }

/* Notes PF_NO_MEMORY for the end of the update, and returns whether the status is PF_OK. */
static inline bool pf_succeeds(pf_crowd *crowd, pf_status status) {
    crowd->out_of_memory |= status == PF_NO_MEMORY;
    return status == PF_OK;
}

/* Does this update give it a whole step? That is a turn, which no budget may cut short. */
static inline bool pf_has_turn(const pf_member *member) {
    return member->crowd->length * member->agent->speed >= 1;
}

/* Has the update work left for slots and swaps? The allowance grows with the update's length, so a
 * pack forms as fast at any frame rate. */
static inline bool pf_can_spend(const pf_member *member) {
    const double least = 25000, per_step = 200000;
    const pf_crowd *crowd = member->crowd;
    return pf_has_turn(member) ||
           (double)crowd->work < least + per_step * crowd->length * member->agent->speed;
}

/* From 0 to 255, the same in every run. */
static inline uint32_t pf_random_byte(pf_crowd *crowd) {
    crowd->random = crowd->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(crowd->random >> 56);
}

/* The cell that it stands on or is entering. */
static inline pf_point pf_place(const pf_member *member) { return member->agent->stride.to; }
static inline bool pf_is_striding(const pf_member *member) {
    return pf_under_way(&member->agent->stride);
}
static inline pf_rect pf_cells_under(const pf_member *member, pf_point at) {
    return pf_footprint(at, member->size);
}
/* Those and their neighbours, as far as they are on the map. */
static inline pf_rect pf_cells_around(const pf_member *member, pf_point at) {
    return pf_rect_overlap(pf_rect_grown(pf_cells_under(member, at), 1),
                           pf_bounds(&pf_terrain_of(member)->shape));
}
static inline bool pf_is_at_rest(const pf_member *member) { return member->phase >= PF_RESTING; }
static inline bool pf_is_settled(const pf_member *member) {
    return member->slot.taken && pf_same_point(member->slot.at, pf_place(member));
}

static inline pf_claims *pf_claims_at(const pf_crowd *crowd, pf_point at) {
    return pf_claims_on(&crowd->reservations, pf_cell_at(&crowd->grid->terrain.shape, at));
}

/* Some other member with that claim on a cell that this one would cover at `at`, or NULL. */
static inline pf_member *pf_rival(const pf_member *member, pf_point at, pf_claim claim) {
    pf_rect cells = pf_cells_under(member, at);
    pf_member *other = pf_claims_at(member->crowd, at)->by[claim];
    if (member->size == 1) return other == member ? NULL : other;
    PF_EACH_POINT(cell, cells) {
        other = pf_claims_at(member->crowd, cell)->by[claim];
        if (other && other != member) return other;
    }
    return NULL;
}

/* `size` is the member's. Where it is a constant 1, the loop over its cells is compiled away. */
PF_INLINE void pf_claim_square(pf_member *member, int32_t size, pf_point at, pf_claim claim) {
    pf_rect cells = pf_footprint(at, size);
    const pf_shape *shape = &pf_terrain_of(member)->shape;
    PF_EACH_POINT(cell, cells) {
        pf_set_claim(&member->crowd->reservations, pf_cell_at(shape, cell), claim, member);
    }
}

static inline void pf_claim_cells(pf_member *member, pf_point at, pf_claim claim) {
    pf_claim_square(member, member->size, at, claim);
}

/* Withdraws the claim from those of the cells where it still holds it. */
PF_INLINE void pf_withdraw_square(pf_member *member, int32_t size, pf_point at, pf_claim claim) {
    pf_rect cells = pf_footprint(at, size);
    PF_EACH_POINT(cell, cells) {
        pf_claims *claims = pf_claims_at(member->crowd, cell);
        if (claims->by[claim] == member) pf_drop_claim(&member->crowd->reservations, claims, claim);
    }
}

static inline void pf_withdraw(pf_member *member, pf_point at, pf_claim claim) {
    pf_withdraw_square(member, member->size, at, claim);
}

#endif
