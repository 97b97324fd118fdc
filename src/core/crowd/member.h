/* What a crowd knows of itself and of each of its agents. Only this folder reads it. */
#ifndef PF_CROWD_MEMBER_H
#define PF_CROWD_MEMBER_H

#include "core/agent/agent.h"
#include "core/agent/review.h"
#include "core/crowd/chart.h"
#include "core/crowd/spots.h"

typedef struct pf_crowd pf_crowd;
typedef struct pf_exchange pf_exchange;

/* The lower goes first, and may push the other. A resting member has the last. */
typedef uint64_t pf_rank;
#define PF_LAST_RANK UINT64_MAX

/* How a member finds its way: see bearings.h. */
typedef struct {
    pf_chart chart; /* up to the point `passed` of the route that it follows */
    pf_cost renew_below;
    bool outdated;
    pf_path_point leap; /* the far end of a link that follows the chart, and the cost from there */
    pf_route errand;    /* to its seat */
} pf_bearings;

/* Of two members that want one seat, the one with the greater right gets it. */
typedef enum { PF_BY_CHANCE, PF_AS_ONE_OF_MANY, PF_AS_THE_ONLY_ONE, PF_AS_AN_ANCHOR } pf_right;

/* The cell that a member rests on: see seats.h. */
typedef struct {
    bool taken;
    pf_point at;
    pf_right right;
    uint32_t remoteness; /* from the target; 0 for a cell that is as good as any */
    pf_cost field_cost;  /* when it was taken */
} pf_seat;

/* Whether a member is getting anywhere: see patience.h. */
typedef struct {
    double hope;        /* when it, or one that it has met, last set a record */
    pf_cost record;     /* the least that the rest of its way has cost */
    pf_cost behind;     /* how much more that cost at its last decision */
    pf_cost furthest;   /* the most that it has been behind since the record */
    pf_cost regained;   /* and the least since then */
    uint32_t stalled;   /* decisions since the record */
    uint32_t tangled;   /* those of them, in a row, that it made in a tangle */
    bool new_way;       /* the costs have changed since its last decision */
    bool getting_on;    /* that decision set a record, and the stride has not ended */
    uint8_t backing;    /* steps left to back off */
    uint8_t seats_lost; /* that it found no way to */
} pf_patience;

/* What each step needs comes first, and shares a few cache lines. */
struct pf_member {
    pf_agent *agent;
    pf_crowd *crowd;
    pf_member *next; /* in a passing list */
    pf_rank rank;

    /* Times count from the start of the update under way, or of the next. */
    double due;                       /* its next decision; INFINITY while it rests */
    double starts, ends;              /* its stride */
    uint32_t agenda_slot, awake_slot; /* plus 1; 0 for none */
    uint32_t decisions;               /* in this update */

    uint8_t size;
    bool anchored; /* nothing can move it, so others go round */
    bool lost;     /* it cannot go on before it has a new route */
    bool gave_up;
    bool near_enough; /* it gave up at the pack round its target, and counts as arrived */

    pf_rank held_for;      /* it stands still until it is due, for all of higher rank */
    uint64_t attempt;      /* the last in which it took part */
    pf_exchange *exchange; /* that it takes part in, or NULL */

    /* Its way leads either down a field, or to the end of its agent's route, or nowhere. */
    const pf_field *field;
    pf_point route_end; /* (0, 0) for none */

    pf_patience patience;
    pf_seat seat;
    pf_bearings bearings;

    uint64_t serial;
    uint64_t field_version;
    pf_verdict verdict;
    bool detoured; /* its route had to avoid anchored members */
};

typedef struct {
    uint64_t serial;
    pf_member *member; /* NULL once removed */
} pf_roster_entry;

struct pf_crowd {
    pf_grid *grid;
    PF_ARRAY(pf_roster_entry) roster; /* in the order they joined */
    size_t count, covered;            /* members; the cells under them */
    uint64_t serials;
    pf_spots spots;
    pf_spots set_aside; /* for exchanges */
    size_t cells_set_aside;

    double slowest; /* no member has ever been slower */
    size_t anchors;
    /* Since the last update: where members became anchored, ceased to be, or made room. */
    pf_rect anchored_area, freed_area, stirred_area;

    double now, horizon; /* decisions from the horizon on belong to the next update */
    double elapsed;      /* before this update, for patience; a turn counts as 1 */
    bool by_turns;
    bool out_of_memory;
    uint64_t round, attempt, random;

    /* Planning, in units of about one charted cell: see budget.h. */
    int64_t savings, allowance;
    size_t next_served;

    /* Upkeep has nothing to do while its grid, and the one field that members may follow, are at
     * these versions; unless the crowd is watchful. */
    pf_field *field;
    uint64_t version, field_version;
    bool watchful;

    /* All but the last two have room for every member. */
    PF_ARRAY(struct pf_appointment) awake, agenda;
    PF_ARRAY(struct pf_mover) movers;
    PF_ARRAY(pf_point) points;
    uint8_t *seen; /* a bit for each cell, all clear between uses */
};

static inline pf_memory *pf_crowd_memory(const pf_crowd *crowd) {
    return &crowd->grid->world->memory;
}
static inline const pf_terrain *pf_terrain_of(const pf_member *member) {
    return &member->agent->grid->terrain;
}

/* From 0 to 255, the same in every run. */
static inline uint32_t pf_draw_lots(pf_crowd *crowd) {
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
static inline bool pf_is_settled(const pf_member *member) {
    return member->seat.taken && pf_same_point(member->seat.at, pf_place(member));
}

static inline const pf_spot *pf_spot_at(const pf_crowd *crowd, pf_point at) {
    return pf_spot_of(&crowd->spots, pf_cell_at(&crowd->grid->terrain.shape, at));
}

/* Some other member with that claim on a cell that this one would cover at `at`, or NULL. */
static inline pf_member *pf_rival(const pf_member *member, pf_point at, pf_claim claim) {
    if (member->size == 1) {
        pf_member *other = pf_spot_at(member->crowd, at)->by[claim];
        return other == member ? NULL : other;
    }
    pf_rect cells = pf_cells_under(member, at);
    PF_EACH_POINT(cell, cells) {
        pf_member *other = pf_spot_at(member->crowd, cell)->by[claim];
        if (other && other != member) return other;
    }
    return NULL;
}

/* Must it go round the other? A quarry at rest counts, or its chasers would push it about. */
static inline bool pf_is_obstacle(const pf_member *member, const pf_member *other) {
    if (!other || other == member) return false;
    const pf_quarry *quarry = member->agent->target.quarry;
    return other->anchored || (quarry && quarry == other->agent->as_quarry && pf_is_settled(other));
}

static inline bool pf_may_meet_obstacles(const pf_member *member) {
    return member->crowd->anchors || member->agent->target.quarry;
}

/* Would it cover one at `at`? */
static inline bool pf_meets_obstacle(const pf_member *member, pf_point at) {
    if (!pf_may_meet_obstacles(member)) return false;
    pf_rect cells = pf_cells_under(member, at);
    PF_EACH_POINT(cell, cells) {
        if (pf_is_obstacle(member, pf_spot_at(member->crowd, cell)->by[PF_OWNER])) return true;
    }
    return false;
}

static inline void pf_stake(pf_member *member, pf_point at, pf_claim claim) {
    pf_rect cells = pf_cells_under(member, at);
    const pf_shape *shape = &pf_terrain_of(member)->shape;
    PF_EACH_POINT(cell, cells) {
        pf_spots_set(&member->crowd->spots, pf_cell_at(shape, cell), claim, member);
    }
}

/* Withdraws the claim from those of the cells where it still holds it. */
static inline void pf_withdraw(pf_member *member, pf_point at, pf_claim claim) {
    pf_rect cells = pf_cells_under(member, at);
    const pf_shape *shape = &pf_terrain_of(member)->shape;
    PF_EACH_POINT(cell, cells) {
        if (pf_spot_at(member->crowd, cell)->by[claim] == member)
            pf_spots_set(&member->crowd->spots, pf_cell_at(shape, cell), claim, NULL);
    }
}

#endif
