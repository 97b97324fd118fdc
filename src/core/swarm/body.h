/* What movers know of each other, in cell units.
 *
 * A mover goes in *legs*: straight moves of at most its radius, at one velocity. It chooses a leg
 * that keeps clear of walls, and of the whole rest of every other mover's leg. So nothing is tested
 * between two choices, and no timing can bring two movers together. */
#ifndef PF_BODY_H
#define PF_BODY_H

#include "core/geom/vector.h"

typedef struct pf_mover pf_mover;
typedef struct pf_swarm pf_swarm;

/* Of two movers in each other's way, the heavier goes first, and then the one of lower rank. */
typedef struct {
    double mass, rank;
} pf_priority;
#define PF_LOWEST_PRIORITY ((pf_priority){0, INFINITY})

typedef struct {
    pf_vector at, velocity;
    pf_vector was; /* when the last update began */
    double left;   /* the time until it is at `end` */
    double radius;

    pf_vector end;
    pf_vector heading; /* where its way leads next, of length 1; (0, 0) if it has none */
    pf_vector intent;  /* the velocity that it would have if all who must give way to it did */
    pf_priority priority;
    double remaining; /* the length of its way */
    double speed;
    double swerve;   /* from 0 to 1: how far it bears right, round a jam */
    pf_mover *mover; /* NULL once that has left its swarm */
    uint8_t chain;   /* 0 on its own way; else 1 more than that of the one that it gives way to */
    bool travels;    /* it is under way, and not just going back to a place that it had reached */
    bool is_stuck;   /* it has got no nearer for long */
    bool insists;  /* it gives way, or has been held up of late: even those that walk must give way
                      to it */
    bool is_awake; /* updates look at it */
    bool is_resting; /* it has nothing to do, until something wakes it or its target changes */
} pf_body;

/* The cosine above which two headings count as one way. */
#define PF_SAME_WAY 0.7

static inline bool pf_walks(const pf_body *body) { return pf_square(body->heading) > 0; }

static inline double pf_leg_length(double radius) { return pf_clamp(radius, 0.25, 1); }

/* As a share of the smaller radius. */
#define PF_DEEPEST_OVERLAP 0.28

/* How far it can reach from the middle of its leg. */
static inline double pf_body_extent(const pf_body *body) {
    return body->radius + pf_leg_length(body->radius) / 2;
}

/* How near two centres may come. */
static inline double pf_least_distance(double a, double b) {
    return a + b - PF_DEEPEST_OVERLAP * pf_lesser(a, b);
}

static inline pf_vector pf_middle_of_leg(const pf_body *body) {
    return pf_times(pf_plus(body->at, body->end), 0.5);
}

/* Ends the leg where the body is, which is always safe. */
static inline void pf_cut_leg(pf_body *body) {
    body->end = body->at;
    body->left = 0;
}

#endif
