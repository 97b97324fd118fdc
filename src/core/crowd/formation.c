#include "core/crowd/formation.h"

#include <stdlib.h>

#include "core/crowd/corridor.h"
#include "core/crowd/crowd.h"
#include "core/crowd/deadlock.h"
#include "core/crowd/guidance.h"
#include "core/crowd/obstacles.h"
#include "core/crowd/spread.h"
#include "core/graph/segment.h"
#include "core/query/find.h"

enum { UNCROSSING_PASSES = 3, MOST_WAITS = 6, MOST_TRADES = 200 };

/* The work for one post of a large group: cells to look at, and other posts to compare with. */
enum { MOST_VISITS = 1024, MOST_PARTNERS = 512 };

static pf_member *member_of(const pf_post *post) { return post->agent->driven; }
static pf_lattice lattice_of(const pf_post *post) {
    return pf_agent_terrain(post->agent)->shape.lattice;
}

/* ---- The arrangement, closed up */

static int order_of(int64_t a, int64_t b, const pf_post *p, const pf_post *q) {
    if (a == b) return member_of(p)->serial < member_of(q)->serial ? -1 : 1;
    return a < b ? -1 : 1;
}

static int by_x(const void *a, const void *b) {
    const pf_post *p = a, *q = b;
    return order_of(p->offset.x, q->offset.x, p, q);
}

static int64_t squared_offset(const pf_post *post) {
    return (int64_t)pf_axial_dot(lattice_of(post), pf_vector_of(post->offset),
                                 pf_vector_of(post->offset));
}

static int from_the_middle(const void *a, const void *b) {
    return order_of(squared_offset(a), squared_offset(b), a, b);
}

/* Drops the empty columns, counts the others from their mean, and exchanges x and y. */
static void close_up_columns(pf_post *posts, size_t count) {
    qsort(posts, count, sizeof *posts, by_x);
    int32_t next = posts->offset.x, dropped = 0;
    int64_t sum = 0;
    for (pf_post *post = posts; post < posts + count; post++) {
        dropped += pf_max(post->offset.x - next, 0);
        next = pf_max(next, post->offset.x + member_of(post)->size);
        sum += post->offset.x -= dropped;
    }
    int32_t mean = (int32_t)floor((double)sum / (double)count + 0.5);
    for (pf_post *post = posts; post < posts + count; post++)
        post->offset = (pf_point){post->offset.y, post->offset.x - mean};
}

static void arrange(pf_post *posts, size_t count) {
    for (pf_post *post = posts; post < posts + count; post++)
        post->offset = pf_to_axial(lattice_of(post), pf_place(member_of(post)));
    close_up_columns(posts, count);
    close_up_columns(posts, count);
    qsort(posts, count, sizeof *posts, from_the_middle);
}

/* ---- Fitting it to the ground */

typedef struct {
    pf_reservations dealt;
    pf_exclusions exclusions;
    pf_point middle;
    uint64_t stamp; /* in the `attempt` of the group's members */
    pf_post *post;  /* that is being placed */
    pf_point wish;
    double least;

    /* Cells that were free for a unit of this grid, nearest to the middle first. */
    const pf_grid *spares_grid;
    pf_point_list spares;
    size_t next_spare;
} dealing;

static bool is_taken(const dealing *deal, pf_point at) {
    const pf_member *member = member_of(deal->post);
    pf_rect cells = pf_cells_under(member, at);
    PF_EACH_POINT(cell, cells) {
        const pf_member *holder = pf_claims_at(member->crowd, cell)->by[PF_SLOT_HOLDER];
        if ((holder && holder->attempt != deal->stamp) ||
            pf_claims_on(&deal->dealt, pf_cell_at(&pf_terrain_of(member)->shape, cell))
                ->by[PF_OWNER])
            return true;
    }
    return pf_any_point_in(deal->exclusions.avoid, cells) ||
           pf_any_point_in(deal->exclusions.pass_only, cells);
}

/* Each takes the first free cell on the line from the middle through its offset. Those further in
 * come first, so a packed group keeps its shape exactly. False if the line meets a wall: `wish` is
 * then the last cell before that. */
static bool place_on_line(dealing *deal) {
    pf_post *post = deal->post;
    const pf_grid *grid = post->agent->plan.grid;
    pf_point middle = pf_to_axial(lattice_of(post), deal->middle), offset = post->offset;
    double length = pf_max(pf_abs(offset.x), pf_abs(offset.y));
    deal->wish = deal->middle;
    for (int32_t steps = 0; steps == 0 || length > 0; steps++) {
        double share = steps ? steps / length : 0;
        pf_point at = {middle.x + (int32_t)round(offset.x * share),
                       middle.y + (int32_t)round(offset.y * share)};
        post->cell = pf_from_axial(lattice_of(post), at);
        if (pf_check_footing(grid, post->cell) != PF_OK) return false;
        if (steps && isinf(pf_segment_cost(pf_graph_of(&grid->terrain), deal->wish, post->cell)))
            return false;
        deal->wish = post->cell;
        if (!is_taken(deal, post->cell)) return true;
    }
    return false;
}

static pf_visit_result visit(void *context, pf_graph graph, pf_spread_cell cell) {
    dealing *deal = context;
    if (cell.steps >= deal->least || member_of(deal->post)->crowd->reached.count > MOST_VISITS)
        return PF_STOP_HERE;
    if (!pf_is_open(graph, pf_cell_at(&graph.terrain->shape, cell.at)) || is_taken(deal, cell.at))
        return PF_GO_ON;
    double score = cell.steps +
                   sqrt((double)pf_squared_distance(lattice_of(deal->post), cell.at, deal->middle));
    if (score < deal->least) deal->least = score, deal->post->cell = cell.at;
    return PF_STOP_HERE;
}

static pf_visit_result list_spare(void *context, pf_graph graph, pf_spread_cell cell) {
    dealing *deal = context;
    if (deal->spares.count == deal->spares.capacity) return PF_STOP_HERE;
    if (pf_is_open(graph, pf_cell_at(&graph.terrain->shape, cell.at)) && !is_taken(deal, cell.at))
        deal->spares.items[deal->spares.count++] = cell.at;
    return PF_GO_ON;
}

static bool take_spare(dealing *deal) {
    while (deal->next_spare < deal->spares.count) {
        pf_point cell = deal->spares.items[deal->next_spare++];
        if (is_taken(deal, cell)) continue;
        deal->post->cell = cell;
        return true;
    }
    return false;
}

/* For a wish deep in a large group. One list of free cells serves many such posts. */
static bool place_at_rim(dealing *deal) {
    const pf_member *member = member_of(deal->post);
    const pf_grid *grid = pf_plan_of(member)->grid;
    bool is_complete = deal->spares.count < deal->spares.capacity;
    if (deal->spares_grid == grid && (take_spare(deal) || is_complete)) return true;
    deal->spares_grid = grid;
    deal->spares.count = deal->next_spare = 0;
    if (!PF_RESERVE(pf_crowd_memory(member->crowd), deal->spares, MOST_VISITS) ||
        !pf_spread(member, deal->exclusions, deal->middle, PF_E, list_spare, deal))
        return false;
    take_spare(deal);
    return true;
}

/* Where there is no room for all, the rest are sent to the middle, and get as near as they can. */
static bool place_nearby(dealing *deal) {
    const pf_member *member = member_of(deal->post);
    deal->least = INFINITY;
    deal->post->cell = deal->middle;
    if (!pf_spread(member, deal->exclusions, deal->wish, PF_E, visit, deal)) return false;
    return deal->least < INFINITY || member->crowd->reached.count <= MOST_VISITS ||
           place_at_rim(deal);
}

/* Two change cells if that makes the squares of their ways less, and then those do not cross. */
static bool uncross(pf_post *post, pf_post *posts, size_t count, size_t pass) {
    bool changed = false;
    pf_lattice lattice = lattice_of(post);
    size_t stride = count / MOST_PARTNERS + 1;
    for (size_t i = ((size_t)(post - posts) + pass) % stride; i < count; i += stride) {
        pf_post *other = &posts[i];
        pf_vector now = pf_vector_of(
            pf_axial_offset(lattice, pf_place(member_of(post)), pf_place(member_of(other))));
        pf_vector then = pf_vector_of(pf_axial_offset(lattice, post->cell, other->cell));
        if (post->agent->plan.grid != other->agent->plan.grid ||
            pf_axial_dot(lattice, now, then) >= 0)
            continue;
        pf_point cell = post->cell;
        post->cell = other->cell;
        other->cell = cell;
        changed = true;
    }
    return changed;
}

static bool place_all(dealing *deal, pf_post *posts, size_t count) {
    for (pf_post *post = posts; post < posts + count; post++) {
        pf_member *member = member_of(deal->post = post);
        post->is_off_line = !place_on_line(deal);
        if (post->is_off_line && !place_nearby(deal)) return false;
        pf_rect cells = pf_rect_overlap(pf_cells_under(member, post->cell),
                                        pf_bounds(&pf_terrain_of(member)->shape));
        PF_EACH_POINT(cell, cells) {
            pf_set_claim(&deal->dealt, pf_cell_at(&pf_terrain_of(member)->shape, cell), PF_OWNER,
                         member);
        }
    }
    bool changed = true;
    for (size_t pass = 0; pass < UNCROSSING_PASSES && changed; pass++) {
        changed = false;
        for (pf_post *post = posts; post < posts + count; post++)
            changed |= post->is_off_line && uncross(post, posts, count, pass);
    }
    return true;
}

/* Where the way of the first that has one ends. A few are enough to try. */
static pf_status find_middle(const pf_post *posts, size_t count, pf_query query, pf_point *middle) {
    pf_status status = PF_UNREACHABLE;
    pf_path_buffer way = {.memory = pf_agent_memory(posts->agent)};
    for (size_t i = 0; i < count && status != PF_OK && status != PF_NO_MEMORY; i = 2 * i + 1) {
        query.start = pf_place(member_of(&posts[i]));
        status = pf_find_path(posts[i].agent->plan.grid, &query, &way, NULL);
    }
    if (status == PF_OK) *middle = pf_path_end(way.path).at;
    pf_path_buffer_free(&way);
    return status;
}

/* ---- Groups */

static uint64_t mixed(uint64_t bits) {
    bits = (bits ^ bits >> 31) * 0x9E3779B97F4A7C15U;
    return (bits ^ bits >> 29) * 0xBF58476D1CE4E5B9U;
}

/* The same for the same members and goal, in whatever order they are listed. */
static uint64_t name_of(const pf_post *posts, size_t count, pf_point goal) {
    uint64_t name = mixed((uint64_t)(uint32_t)goal.x << 32 | (uint32_t)goal.y);
    for (size_t i = 0; i < count; i++) name += mixed(~member_of(&posts[i])->serial);
    return name | 1;
}

pf_status pf_deal_formation(pf_post *posts, size_t count, const pf_query *query, uint64_t *group) {
    pf_crowd *crowd = member_of(posts)->crowd;
    dealing deal = {.exclusions = query->exclusions, .stamp = ++crowd->attempt};
    bool is_repeat = true;
    size_t cells = 0;
    *group = name_of(posts, count, query->goals.items[0]);
    for (pf_post *post = posts; post < posts + count; post++) {
        pf_member *member = member_of(post);
        if (member->attempt == deal.stamp) return PF_OCCUPIED;
        if (pf_grid_update(pf_plan_of(member)->grid) != PF_OK) return PF_NO_MEMORY;
        member->attempt = deal.stamp;
        post->cell = pf_plan_of(member)->target.cell;
        is_repeat &= member->group == *group &&
                     pf_check_footing(pf_plan_of(member)->grid, post->cell) == PF_OK;
        cells += pf_rect_area(pf_cells_under(member, post->cell));
    }
    if (is_repeat) return PF_OK;
    arrange(posts, count);
    pf_status status =
        query->within < 1 ? find_middle(posts, count, *query, &deal.middle) : PF_UNREACHABLE;
    if (status != PF_OK) {
        for (pf_post *post = posts; post < posts + count; post++)
            post->cell = query->goals.items[0];
        *group = 0;
        return status == PF_NO_MEMORY ? status : PF_OK;
    }
    bool is_dealt = pf_reservations_grow(&deal.dealt, pf_crowd_memory(crowd), cells, SIZE_MAX) &&
                    place_all(&deal, posts, count);
    pf_free(pf_crowd_memory(crowd), deal.dealt.items);
    pf_free(pf_crowd_memory(crowd), deal.spares.items);
    return is_dealt ? PF_OK : PF_NO_MEMORY;
}

void pf_join_group(pf_agent *agent, uint64_t group) { ((pf_member *)agent->driven)->group = group; }

static void redirect(pf_member *member, pf_point cell) {
    uint64_t group = member->group;
    pf_target target = pf_plan_of(member)->target;
    target.cell = cell;
    pf_succeeds(member->crowd, member->agent->driver->order(member->agent, &target));
    member->group = group;
    member->trades++;
}

static bool stands_beside_group(const pf_member *member) {
    pf_rect around = pf_cells_around(member, pf_place(member));
    PF_EACH_POINT(cell, around) {
        const pf_member *holder = pf_claims_at(member->crowd, cell)->by[PF_SLOT_HOLDER];
        if (holder && holder->group == member->group && holder->phase == PF_RESTING) return true;
    }
    return false;
}

static bool meets_head_on(const pf_member *member, const pf_member *ahead) {
    return ahead->phase == PF_TRAVELLING && !pf_is_striding(ahead) &&
           ahead->attempt != member->crowd->attempt && pf_is_narrow(member, pf_place(ahead)) &&
           pf_is_heading(ahead, pf_place(ahead), pf_place(member));
}

bool pf_trade_cells(pf_member *member, pf_member *ahead) {
    const pf_plan *own = pf_plan_of(member);
    pf_point at = pf_place(member);
    bool is_barred = pf_has_arrived_with(ahead, member);
    pf_enter_epoch(member);
    if (member->trades > MOST_TRADES) return false;
    if ((is_barred || meets_head_on(member, ahead)) && !ahead->swap &&
        !pf_is_immovable(ahead, member) && pf_may_trade(member, ahead) &&
        !pf_rects_meet(pf_cells_under(member, own->target.cell),
                       pf_cells_under(ahead, pf_place(ahead)))) {
        pf_point cell = pf_plan_of(ahead)->target.cell;
        ahead->rank = member->rank;
        redirect(ahead, own->target.cell);
        redirect(member, cell);
        return true;
    }
    if ((!is_barred && member->patience.stalled < MOST_WAITS) ||
        pf_rival(member, at, PF_SLOT_HOLDER) ||
        pf_any_point_in(pf_target_exclusions(&own->target).pass_only, pf_cells_under(member, at)) ||
        !stands_beside_group(member))
        return false;
    redirect(member, at);
    return true;
}
