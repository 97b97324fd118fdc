/* A circle that goes anywhere, alone or in a swarm. All is in cell units.
 *
 * steering.h says where it wants to go, avoidance.h what the others make of that, free_move.h how
 * much of it is safe, and motion.h puts the three together. patience.h acts when it gets nowhere,
 * stalemate.h has it give up, and arrival.h says when it is there.
 */
#ifndef PF_MOVER_H
#define PF_MOVER_H

#include "core/agent/agent.h"
#include "core/agent/lines.h"
#include "core/path/pulley.h"
#include "core/swarm/body.h"

typedef struct {
    double radius, speed, mass;
    double acceleration; /* infinite for at once */
    bool terrain_speed, pinned;
    int32_t team;
} pf_mover_options;

/* See retreat.h. */
typedef struct {
    PF_ARRAY(pf_vector) stops; /* that are left, from last to first */
    pf_priority priority;
    double allowance; /* the time that it may take from one stop to the next */
    double wait;      /* the time that it is to stand on the last */
    double time_left; /* after this leg: to get to the next stop, or to stand */
    uint64_t partner; /* the serial of a mover that has to get to its own last stop first; or 0 */
    bool is_there;
} pf_retreat;

/* In cells: getting nearer by less does not count. */
#define PF_LEAST_GAIN 0.05

/* See stalemate.h. */
typedef struct {
    double record;         /* the shortest that its way has been, whatever has set it back since */
    double wasted_legs;    /* since it learned of `latest_event` */
    uint64_t latest_event; /* of progress, its own or a neighbour's */
    size_t most_obstacles; /* that a detour has gone round */
    uint64_t own_event;    /* its last record or restart */
    uint64_t target_version; /* that the record is for: its field's, or its quarry's `own_event` */
    pf_vector quarry_at;
} pf_progress;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): grouped by job, to share cache lines */
struct pf_mover {
    /* What each leg needs comes first: see prefetch_mover in swarm.c. */
    pf_body *body; /* in its swarm, or else `own_body` */
    pf_swarm *swarm;
    pf_grid *grid;
    pf_grid *walls; /* its grid as a unit of one cell sees it */
    pf_mover_options options;
    uint64_t serial; /* in its swarm */
    uint64_t group;  /* that it was last sent with; 0 for none */
    pf_state state;
    bool partial;

    /* Steering */
    bool is_interim;   /* the route ends short, where the mover has to plan again */
    bool is_displaced; /* it may be off the route's line */
    bool met_wall;     /* since it last made sure that it can see its next stop */
    bool is_settled;   /* it has arrived, and stays where it is or goes to its slot */
    bool makes_do;     /* with a place beside its target, which it does not share with a pack */
    bool has_slot;     /* in its pack, and is walking there: see formation.h */
    uint32_t revision; /* of the plan that the route was pulled from */
    pf_status failure;
    uint32_t lead_until; /* the `legs` after which it asks its field for a new lead */
    pf_lines lines;      /* its route */
    pf_pulley lead;      /* what its field last had it head for */
    double field_cost;   /* at its lead, or at rest where it stands, at this version of its field */
    uint64_t field_version;
    double berth; /* by how much it means to miss corners, after being held up */
    pf_vector surveyed_corner;
    double corner_room; /* beside that corner */

    /* Avoidance */
    pf_vector wall_normal;  /* of the last wall that it met */
    double least_remaining; /* the shortest that its way has been since it last set off */
    double futile_legs;     /* since then */
    double streak;     /* how far it has got since it last gave way to one of higher priority */
    uint32_t stalls;   /* legs in a row that got it hardly anywhere */
    uint32_t returns;  /* how often it has set off for a target that it had reached */
    uint32_t shuffles; /* legs that it has made only to get clear of others */
    uint32_t legs;     /* since its order */
    uint32_t pack;     /* a hash of its target: see pack.h */
    bool is_at_wall;   /* its last leg was turned aside by one */
    pf_progress progress;

    /* Motion */
    bool is_walled_in; /* it fits nowhere on the map */
    pf_vector drive;   /* its own velocity */
    pf_vector push;    /* the rest of a knockback */
    pf_stride link;    /* that it is taking, if that is under way */
    pf_retreat retreat;

    pf_target order; /* as the game gave it; its plan has the same for its square of cells */
    pf_plan plan;

    /* The rest is seldom read. */
    pf_point cell, came_from; /* as of its last leg, if it has `terrain_speed` */
    double push_time;
    uint64_t walls_version;
    pf_vector slot;        /* or else where it settled */
    uint32_t layer;        /* how many have piled up between it and the round part of its pack */
    pf_target defaults;    /* the options that its orders start from */
    pf_quarry *as_quarry;  /* NULL until it is first chased */
    pf_field *chase_field; /* that leads to it, once many chase it */
    uint64_t visit;        /* marks it for one walk over its swarm: see `visits` there */
    uint64_t update_stamp; /* see pf_budget_tick */
    pf_vector sent_to;     /* with its group */
    double last_time;      /* of a lone mover's last update */
    pf_body own_body;

    /* For the host: two positions in the game's own units, so that they come back unrounded. */
    struct {
        pf_vector target, place;
    } given;
};

/* An idle lone mover, moved out of any wall. It retains the grid. PF_OUTSIDE off the map, and
 * PF_BLOCKED if it fits nowhere. */
pf_status pf_mover_new(pf_grid *grid, pf_planner *planner, pf_vector at,
                       const pf_mover_options *options, const pf_target *defaults, pf_mover **made);

/* The same at exactly that position of the map. NULL when memory runs out. */
pf_mover *pf_mover_make(pf_grid *grid, pf_planner *planner, pf_vector at,
                        const pf_mover_options *options, const pf_target *defaults);

/* It must have left its swarm. */
void pf_mover_free(pf_mover *mover);

/* PF_NO_MEMORY changes nothing. Any other failure leaves it blocked, and waiting for a way. A field
 * is one of the mover's own grid, and a quarry is another mover on the same map. */
pf_status pf_mover_order(pf_mover *mover, const pf_target *order);
void pf_mover_stop(pf_mover *mover);

/* Fails as pf_mover_new does, and then changes nothing. */
pf_status pf_mover_place(pf_mover *mover, pf_vector at);

/* A `time` of 0 stands for the next update. */
void pf_mover_push(pf_mover *mover, pf_vector move, double time);

/* For a lone mover. If memory runs out, it stands for the rest of the time. */
pf_status pf_mover_update(pf_mover *mover, double time);

pf_vector pf_mover_velocity(const pf_mover *mover);

/* Ends its leg, so that it chooses a new one in the next update. */
void pf_mover_interrupt(pf_mover *mover);

/* What to put in an order to chase this mover. NULL when memory runs out. */
pf_quarry *pf_mover_as_quarry(pf_mover *mover);

/* Those who chase it now will find it gone. */
void pf_mover_shake_off_chasers(pf_mover *mover);

static inline pf_memory *pf_mover_memory(const pf_mover *mover) {
    return pf_grid_memory(mover->grid);
}

/* Bits that look random, differ from leg to leg, and are the same in every run. */
static inline uint32_t pf_lot(const pf_mover *mover) {
    uint32_t bits = ((uint32_t)mover->serial + (mover->legs << 16)) * 2654435769U;
    return (bits ^ bits >> 15) * 2246822519U;
}

static inline pf_vector pf_random_heading(const pf_mover *mover) {
    uint32_t bits = pf_lot(mover);
    return pf_unit((pf_vector){(double)(bits >> 16) - 32767.5, (double)(bits & 0xFFFF) - 32767.5});
}

/* Only while it has lines. */
static inline const pf_route *pf_route_of(const pf_mover *mover) {
    return mover->lines.buffer.route;
}

/* Where its route ends. It has one. */
static inline pf_vector pf_destination_of(const pf_mover *mover) {
    return pf_route_end(pf_route_of(mover)).at;
}

/* Its quarry, unless that is gone. */
static inline pf_mover *pf_quarry_of(const pf_mover *mover) {
    return mover->order.quarry ? mover->order.quarry->mover : NULL;
}

/* Of its quarry, or else of the place that it is sent to. */
static inline pf_vector pf_target_position(const pf_mover *mover) {
    const pf_mover *quarry = pf_quarry_of(mover);
    return quarry ? quarry->body->at : mover->order.position;
}

/* How near its centre has to come to the target's; negative for onto it. */
static inline double pf_arrival_distance(const pf_mover *mover, const pf_target *order) {
    double within = order->options.query.within;
    const pf_mover *quarry = order->quarry ? order->quarry->mover : NULL;
    return quarry ? pf_greater(within, 0) + mover->options.radius + quarry->options.radius : within;
}

/* How far its centre has to stay from the target's. */
static inline double pf_kept_distance(const pf_mover *mover, const pf_target *order) {
    double beyond = order->options.query.beyond;
    const pf_mover *quarry = order->quarry && beyond > 0 ? order->quarry->mover : NULL;
    return quarry ? beyond + mover->options.radius + quarry->options.radius : beyond;
}

#endif
