#include "core/crowd/passing_solver.h"

#include "core/crowd/corridor.h"
#include "core/crowd/guidance.h"
#include "core/crowd/obstacles.h"
#include "core/crowd/spread.h"
#include "core/crowd/traffic.h"

enum {
    MOST_UNITS = 32,
    MOST_PLACES = 128,
    MOST_EXITS = 4,    /* that one unit tries, to get off the routes */
    MOST_WORK = 20000, /* cells */
    FEW_PASSINGS = 8,
    PLACES_TO_DRAW = 16,
};

typedef struct {
    pf_member *member;
    pf_point at;  /* after the steps so far */
    bool is_held; /* it is waiting for its route to be cleared, so the others go round */
} unit;

enum { PASSER, YIELDER }; /* the first two units */

typedef struct {
    const pf_cells_ahead *way;
    pf_rank rank;
    pf_crowd *crowd;
    pf_passing *passing;
    size_t work_limit;
    bool is_oncoming; /* the yielder's own way leads over the passer */
    unsigned unit_count, route_length, place_count;
    unit units[MOST_UNITS];
    pf_rect routes[PF_MOST_PASSING_STEPS]; /* a stack of the footprints that are being cleared */
    pf_point places[MOST_PLACES];
} solver;

/* ---- The units, where the plan has put them */

static unit *find_unit(solver *solver, const pf_member *member) {
    for (unsigned i = 0; i < solver->unit_count; i++)
        if (solver->units[i].member == member) return &solver->units[i];
    return NULL;
}

static unit *add_unit(solver *solver, pf_member *member) {
    if (solver->unit_count == MOST_UNITS) return NULL;
    solver->units[solver->unit_count] = (unit){member, pf_place(member), false};
    return &solver->units[solver->unit_count++];
}

static bool covers(const unit *unit, pf_rect cells) {
    return pf_rects_meet(pf_cells_under(unit->member, unit->at), cells);
}

/* Some other member on those cells, or NULL. */
static pf_member *find_blocker(solver *solver, const unit *walker, pf_rect cells) {
    for (const unit *other = solver->units; other < solver->units + solver->unit_count; other++)
        if (other != walker && covers(other, cells)) return other->member;
    PF_EACH_POINT(cell, cells) {
        pf_member *owner = pf_claims_at(solver->crowd, cell)->by[PF_OWNER];
        if (owner && !find_unit(solver, owner)) return owner;
    }
    return NULL;
}

static void take_back(solver *solver, unsigned steps_to_keep) {
    while (solver->passing->count > steps_to_keep) {
        pf_planned_step step = solver->passing->items[--solver->passing->count];
        find_unit(solver, step.member)->at = step.from;
    }
}

/* ---- Routes */

typedef struct {
    solver *solver;
    const unit *walker;
    const pf_point *goal; /* NULL for any cell off the routes */
    unsigned skips;       /* of such cells */
    bool is_found;
    pf_spread_cell end;
} route_search;

/* A bystander of higher rank stays, or pairs would undo each other's passing without end. */
static bool may_move(const solver *solver, const pf_member *member) {
    if (member == solver->units[PASSER].member || member == solver->units[YIELDER].member)
        return true;
    return member->rank >= solver->rank && pf_can_take_part(member) &&
           !pf_is_immovable(member, solver->way->walker);
}

/* Only by a step that can be taken back, and past members that can be moved. */
static bool may_enter(const solver *solver, const unit *walker, pf_spread_cell cell) {
    const pf_member *member = walker->member;
    if (!cell.steps) return true;
    if (cell.steps > PF_LONGEST_PASSING || pf_is_set_aside(member, cell.at)) return false;
    pf_rect cells = pf_cells_under(member, cell.at);
    for (const unit *other = solver->units; other < solver->units + solver->unit_count; other++)
        if (other->is_held && covers(other, cells)) return false;
    PF_EACH_POINT(at, cells) {
        const pf_claims *claims = pf_claims_at(solver->crowd, at);
        const pf_member *owner = claims->by[PF_OWNER], *leaver = claims->by[PF_LEAVER];
        if (leaver && leaver->anchored) return false;
        if (owner && !may_move(solver, owner)) return false;
    }
    return pf_may_step(member, cell.at, solver->crowd->reached.items[cell.parent].at);
}

static bool is_on_routes(const solver *solver, pf_rect cells) {
    for (unsigned i = solver->route_length; i-- > 0;)
        if (pf_rects_meet(solver->routes[i], cells)) return true;
    return false;
}

static pf_visit_result visit_route(void *context, pf_graph graph, pf_spread_cell cell) {
    (void)graph;
    route_search *search = context;
    if (search->is_found) return PF_STOP_HERE;
    if (!may_enter(search->solver, search->walker, cell)) return PF_NOT_THIS_WAY;
    if (search->goal
            ? !pf_same_point(cell.at, *search->goal)
            : is_on_routes(search->solver, pf_cells_under(search->walker->member, cell.at)))
        return PF_GO_ON;
    search->is_found = search->skips-- == 0;
    search->end = cell;
    return PF_STOP_HERE;
}

static bool spread_from(const solver *solver, const unit *walker, pf_visit *visit, void *context) {
    const pf_member *member = walker->member;
    pf_exclusions avoided = {.avoid = pf_target_exclusions(&pf_plan_of(member)->target).avoid};
    if (solver->crowd->work > solver->work_limit) return false;
    bool done = pf_spread(member, avoided, walker->at, PF_E, visit, context);
    solver->crowd->out_of_memory |= !done;
    return done;
}

/* Puts the shortest route on the stack, from the cell where the walker is. */
static bool push_route(solver *solver, const unit *walker, const pf_point *goal, unsigned skips) {
    route_search search = {solver, walker, goal, .skips = skips};
    if (!spread_from(solver, walker, visit_route, &search) || !search.is_found ||
        solver->route_length + search.end.steps >= PF_MOST_PASSING_STEPS)
        return false;
    pf_rect *route = &solver->routes[solver->route_length];
    solver->route_length += search.end.steps + 1;
    for (pf_spread_cell cell = search.end;; cell = solver->crowd->reached.items[cell.parent]) {
        route[cell.steps] = pf_cells_under(walker->member, cell.at);
        if (!cell.steps) return true;
    }
}

/* A unit that waits for its route to be cleared. */
typedef struct {
    unit *walker;
    unsigned first, end; /* of its route on the stack */
    unsigned cleared;    /* up to here */
    unsigned steps_before;
    unsigned skips; /* the exits from the other routes that it has tried in vain */
} walk;

static walk begin_walk(const solver *solver, unit *walker, unsigned first, unsigned skips) {
    walker->is_held = true;
    return (walk){walker, first, solver->route_length, first + 1, solver->passing->count, skips};
}

static void end_walk(solver *solver, const walk *walk) {
    walk->walker->is_held = false;
    solver->route_length = walk->first;
}

static bool begin_exit(solver *solver, walk *walk, unit *walker, unsigned skips) {
    unsigned first = solver->route_length;
    if (skips == MOST_EXITS || !push_route(solver, walker, NULL, skips)) return false;
    *walk = begin_walk(solver, walker, first, skips);
    return true;
}

static pf_member *next_blocker(solver *solver, walk *walk) {
    for (; walk->cleared < walk->end; walk->cleared++) {
        pf_member *other = find_blocker(solver, walk->walker, solver->routes[walk->cleared]);
        if (other) return other;
    }
    return NULL;
}

static bool add_steps(solver *solver, const walk *walk) {
    pf_passing *passing = solver->passing;
    unit *walker = walk->walker;
    if (passing->count + walk->end - walk->first > PF_MOST_PASSING_STEPS) return false;
    for (unsigned i = walk->first + 1; i < walk->end; i++) {
        pf_point to = {solver->routes[i].left, solver->routes[i].top};
        passing->items[passing->count++] = (pf_planned_step){walker->member, walker->at, to};
        walker->at = to;
    }
    return true;
}

/* Clears the only route on the stack, depth first, walks it, and pops it. If that fails, nobody has
 * moved. No route crosses a held unit, so each is in `walks` at most once. */
static bool walk_route(solver *solver, unit *walker) {
    walk walks[MOST_UNITS + 1], *top = walks;
    *top = begin_walk(solver, walker, 0, 0);
    for (;;) {
        pf_member *blocker = next_blocker(solver, top);
        if (!blocker && add_steps(solver, top)) {
            end_walk(solver, top);
            if (top == walks) return true;
            top--;
            continue;
        }
        unit *other = blocker ? find_unit(solver, blocker) : NULL;
        if (blocker && !other) other = add_unit(solver, blocker);
        if (other && begin_exit(solver, top + 1, other, 0)) {
            top++;
            continue;
        }
        for (;; top--) {
            end_walk(solver, top);
            take_back(solver, top->steps_before);
            if (top == walks) return false;
            if (begin_exit(solver, top, top->walker, top->skips + 1)) break;
        }
    }
}

/* ---- Passing */

static bool has_cell(const pf_cells_ahead *way, pf_point at) {
    return pf_any_point_in(pf_points_of(way->cells, way->count), pf_rect_at(at));
}

/* Beyond the cell where the passer will stay, the yielder would only be shut in. */
static bool is_barred(const solver *solver, pf_point at) {
    const pf_cells_ahead *way = solver->way;
    const unit *yielder = &solver->units[YIELDER];
    pf_point last = way->cells[way->count - 1];
    pf_rect end = pf_cells_under(way->walker, last);
    if (way->count == 1 || !pf_rects_meet(pf_cells_under(yielder->member, at), end) ||
        !pf_is_destination(way->walker, last))
        return false;
    /* One that is on that cell already has to leave it: by the passer's way, if it is bound there.
     */
    return !covers(yielder, end) ||
           (solver->is_oncoming && !pf_same_point(at, yielder->at) && !has_cell(way, at));
}

/* Further along a corridor, a place is no better than the last one. */
static bool is_near_junction(const solver *solver, pf_spread_cell cell) {
    const pf_member *yielder = solver->units[YIELDER].member;
    for (int steps = yielder->size + solver->way->walker->size; steps >= 0; steps--) {
        if (!pf_is_narrow(yielder, cell.at)) return true;
        if (cell.steps) cell = solver->crowd->reached.items[cell.parent];
    }
    return false;
}

static pf_visit_result visit_place(void *context, pf_graph graph, pf_spread_cell cell) {
    (void)graph;
    solver *solver = context;
    const pf_cells_ahead *way = solver->way;
    const unit *yielder = &solver->units[YIELDER];
    if (solver->place_count == MOST_PLACES || is_barred(solver, cell.at)) return PF_STOP_HERE;
    if (!may_enter(solver, yielder, cell)) return PF_NOT_THIS_WAY;
    if (!pf_is_on_cells(way, yielder->member, cell.at) &&
        (!solver->place_count || is_near_junction(solver, cell)))
        solver->places[solver->place_count++] = cell.at;
    return PF_GO_ON;
}

/* The cell of the way where the yielder's route, the only one on the stack, last leaves it. From
 * there on the yielder is behind the passer. (0, 0) if the two do not meet. */
static pf_point find_parting(const solver *solver) {
    const pf_cells_ahead *way = solver->way;
    pf_point parting = {0, 0};
    size_t most = 0;
    for (unsigned step = solver->route_length; !most && step-- > 0;)
        for (unsigned i = 0; i < way->count; i++) {
            pf_rect cells = pf_cells_under(way->walker, way->cells[i]);
            if (!pf_rects_meet(cells, solver->routes[step])) continue;
            size_t area = pf_rect_area(pf_rect_overlap(cells, solver->routes[step]));
            if (area >= most) most = area, parting = way->cells[i];
        }
    return parting;
}

static bool pass_at(solver *solver, pf_point place) {
    unit *passer = &solver->units[PASSER], *yielder = &solver->units[YIELDER];
    solver->route_length = 0;
    if (!push_route(solver, yielder, &place, 0)) return false;
    pf_point parting = find_parting(solver);
    if (!parting.x || !walk_route(solver, yielder)) return false;
    yielder->is_held = true;
    bool has_passed = push_route(solver, passer, &parting, 0) && walk_route(solver, passer);
    yielder->is_held = false;
    if (!has_passed) take_back(solver, 0);
    return has_passed;
}

/* Do the steps leave fewer units on the passer's way than there are now? */
static bool clears_way(const solver *solver) {
    const pf_cells_ahead *way = solver->way;
    int change = 0;
    for (unsigned i = YIELDER; i < solver->unit_count; i++) {
        const pf_member *member = solver->units[i].member;
        change += pf_is_on_cells(way, member, solver->units[i].at);
        change -= pf_is_on_cells(way, member, pf_place(member));
    }
    return change < 0;
}

bool pf_solve_passing(const pf_cells_ahead *way, const pf_cells_ahead *others, pf_rank rank,
                      pf_passing *passing) {
    pf_member *other = others->walker;
    solver solver = {way,
                     rank,
                     other->crowd,
                     passing,
                     .work_limit = other->crowd->work + MOST_WORK,
                     .is_oncoming = pf_is_on_cells(others, way->walker, pf_place(way->walker))};
    passing->count = 0;
    add_unit(&solver, way->walker);
    if (!spread_from(&solver, add_unit(&solver, other), visit_place, &solver)) return false;
    /* Three can undo each other's passing in a cycle, which another place breaks. */
    bool may_cycle = way->walker->passings + other->passings > FEW_PASSINGS;
    unsigned first = may_cycle ? pf_random_byte(solver.crowd) % PLACES_TO_DRAW : 0;
    /* A plan that puts another in the yielder's stead could repeat for ever, so it comes last. */
    const pf_point *last_resort = NULL;
    for (unsigned i = 0; i < solver.place_count; i++) {
        const pf_point *place = &solver.places[(first + i) % solver.place_count];
        if (!pass_at(&solver, *place)) continue;
        if (clears_way(&solver)) return true;
        if (!last_resort) last_resort = place;
        take_back(&solver, 0);
    }
    solver.work_limit += MOST_WORK;
    return last_resort && pass_at(&solver, *last_resort) && passing->count > 0;
}
