#include "core/crowd/guidance.h"

#include "core/crowd/arrival_slots.h"
#include "core/crowd/deadlock.h"
#include "core/crowd/obstacles.h"
#include "core/crowd/state.h"
#include "core/search/context.h"

enum {
    USUAL_CELLS = 224,
    MARGIN = 2,
    OVERTAKING_MARGIN = 4,
    LOOKAHEAD = 3, /* a local field is renewed this many steps before its end */
    MOST_SLOT_SEARCH = 16 * PF_SHORT_SEARCH,
};

/* ---- The way */

static pf_cursor *way_of(pf_member *member) {
    return member->slot.taken ? &member->guidance.slot_way : &pf_plan_of(member)->way;
}

static pf_cursor copy_of_way(const pf_member *member) {
    return member->slot.taken ? member->guidance.slot_way : pf_plan_of(member)->way;
}

static uint32_t limit_of(const pf_member *member) {
    return member->slot.taken ? pf_cursor_last(&member->guidance.slot_way)
                              : pf_plan_of(member)->limit;
}

static bool has_local_field(const pf_member *member) { return member->guidance.local.costs.count; }

void pf_forget_guidance(pf_member *member) {
    pf_cursor_reset(&member->guidance.slot_way, pf_crowd_memory(member->crowd), NULL);
    pf_forget_local_field(member);
    member->guidance.is_on_way = false;
    member->guidance.ahead_count = 0;
}

/* Point `index` of the way, with what the rest costs from there. */
static inline pf_path_point point_of(const pf_guidance *guidance, pf_cursor *way, uint32_t index) {
    if (index - way->passed < guidance->ahead_count) return guidance->ahead[index - way->passed];
    pf_path_point point = pf_cursor_point(way, index);
    point.cost = pf_path_end(way->path).cost - point.cost;
    return point;
}

/* Returns the index of the point that the member has got to. Beside its way, that is the last from
 * which the rest costs as much as from the member's cell. */
static uint32_t find_place_on_way(pf_member *member, pf_cursor *way, uint32_t limit) {
    pf_guidance *guidance = &member->guidance;
    pf_cost cost = pf_local_cost(&guidance->local, pf_place(member));
    uint32_t passed = way->passed;
    for (uint32_t i = way->passed; i <= limit; i++) {
        pf_path_point point = point_of(guidance, way, i);
        if (pf_same_point(point.at, pf_place(member))) return guidance->is_on_way = true, i;
        if (i <= guidance->end && point.cost >= cost)
            passed = i;
        else if (i > way->passed)
            break;
    }
    return passed;
}

/* Off its way, it reads the field again only when it next decides. */
static void track_field(pf_member *member) {
    pf_guidance *guidance = &member->guidance;
    pf_path_point *ahead = guidance->ahead;
    if (guidance->ahead_count > 1 && pf_same_point(ahead[1].at, pf_place(member)))
        memmove(ahead, ahead + 1, --guidance->ahead_count * sizeof *ahead);
    else if (guidance->ahead_count && !pf_same_point(ahead->at, pf_place(member)))
        guidance->ahead_count = 0;
}

static void read_field(pf_member *member) {
    pf_guidance *guidance = &member->guidance;
    pf_path_point *ahead = guidance->ahead;
    /* A field to a quarry changes with each of its steps, and no plan tells of that. */
    if (guidance->ahead_count && pf_plan_of(member)->target.quarry) {
        if (ahead->cost != pf_cost_from(member, ahead->at)) pf_note_new_way(member);
        guidance->ahead_count = 0;
    }
    if (!guidance->ahead_count)
        ahead[guidance->ahead_count++] = (pf_path_point){
            pf_place(member), pf_field_cost(member->guiding_field, pf_place(member)), false};
    pf_step step;
    for (pf_path_point *last = &ahead[guidance->ahead_count - 1];
         guidance->ahead_count < PF_POINTS_AHEAD &&
         pf_field_next(member->guiding_field, last->at, &step);
         last++, guidance->ahead_count++)
        last[1] = (pf_path_point){step.at, last->cost - step.cost, step.direction == PF_BY_LINK};
    guidance->is_on_way = true;
    pf_plan_of(member)->field_cost = ahead[guidance->ahead_count > 1].cost;
}

bool pf_field_step(const pf_member *member, pf_path_point *next) {
    pf_step step;
    if (!pf_field_next(member->guiding_field, pf_place(member), &step)) return false;
    *next = (pf_path_point){step.at, step.cost, step.direction == PF_BY_LINK};
    return true;
}

void pf_track_way(pf_member *member) {
    if (pf_follows_field(member)) {
        track_field(member);
        return;
    }
    pf_cursor *way = way_of(member);
    pf_guidance *guidance = &member->guidance;
    guidance->is_on_way = false;
    if (!way->path) return;
    uint32_t limit = limit_of(member), passed = way->passed + 1;
    pf_path_point *ahead = guidance->ahead;
    guidance->is_on_way = guidance->ahead_count > 1 && passed <= limit &&
                          pf_same_point(ahead[1].at, pf_place(member));
    if (guidance->is_on_way && guidance->ahead_count == PF_POINTS_AHEAD &&
        way->passed + PF_POINTS_AHEAD <= limit) {
        /* As most steps do, it has only moved on by one. */
        memmove(ahead, ahead + 1, (PF_POINTS_AHEAD - 1) * sizeof *ahead);
        ahead[PF_POINTS_AHEAD - 1] = point_of(guidance, way, way->passed + PF_POINTS_AHEAD);
        way->passed = passed;
        return;
    }
    if (!guidance->is_on_way) passed = find_place_on_way(member, way, limit);
    uint32_t count = (uint32_t)pf_min_size(PF_POINTS_AHEAD, limit - passed + 1);
    for (uint32_t i = 0; i < count; i++) ahead[i] = point_of(guidance, way, passed + i);
    way->passed = passed;
    guidance->ahead_count = (uint8_t)count;
}

pf_cost pf_cost_left(const pf_member *member) {
    const pf_guidance *guidance = &member->guidance;
    bool by_way = guidance->ahead_count && (guidance->overtakes || !has_local_field(member));
    return by_way ? guidance->ahead[0].cost : pf_cost_from(member, pf_place(member));
}

/* The neighbour from which the rest costs least, if that is less than from `at`. */
static bool descend(const pf_member *member, pf_point at, pf_point *next) {
    pf_step step;
    if (pf_follows_field(member))
        return pf_field_next(member->guiding_field, at, &step) && (*next = step.at, true);
    pf_cost here = pf_cost_from(member, at), least = PF_NO_COST;
    for (pf_steps steps = pf_steps_from(pf_graph_of(pf_terrain_of(member)), at);
         pf_next_step(&steps, &step);) {
        pf_cost onward = pf_cost_from(member, step.at);
        if (onward < here && onward + step.cost < least)
            least = onward + step.cost, *next = step.at;
    }
    return least != PF_NO_COST;
}

unsigned pf_look_ahead(const pf_member *member, pf_point *cells, unsigned most) {
    unsigned count = 1;
    cells[0] = pf_place(member);
    const pf_guidance *guidance = &member->guidance;
    if (guidance->is_on_way && !guidance->is_bent)
        for (; count < most && count < guidance->ahead_count; count++)
            cells[count] = guidance->ahead[count].at;
    if (guidance->is_on_way && !guidance->is_bent && !pf_follows_field(member)) {
        pf_cursor way = copy_of_way(member);
        for (uint32_t limit = limit_of(member); count < most && way.passed + count <= limit;
             count++)
            cells[count] = pf_cursor_point(&way, way.passed + count).at;
        return count;
    }
    while (count < most && descend(member, cells[count - 1], &cells[count])) count++;
    return count;
}

unsigned pf_list_way(const pf_member *member, pf_point *cells, unsigned most) {
    unsigned count = pf_look_ahead(member, cells, most);
    const pf_guidance *guidance = &member->guidance;
    if (!has_local_field(member) || (guidance->is_on_way && !guidance->is_bent)) return count;
    pf_cursor way = copy_of_way(member);
    for (uint32_t i = guidance->end + 1; count < most && i <= limit_of(member); i++)
        cells[count++] = pf_cursor_point(&way, i).at;
    return count;
}

bool pf_is_in_way_of(const pf_member *member, pf_point at, const pf_member *other,
                     const pf_point *cells, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        if (pf_rects_meet(pf_cells_under(member, at), pf_cells_under(other, cells[i]))) return true;
    return false;
}

/* ---- The local field */

static bool is_much_slower(const pf_member *member, const pf_member *other) {
    return other && other->agent->speed * PF_MUCH_SLOWER < member->agent->speed &&
           pf_is_striding(other);
}

bool pf_is_behind_slower(const pf_member *member, pf_point at) {
    if (!pf_may_overtake(member)) return false;
    return is_much_slower(member, pf_rival(member, at, PF_OWNER)) ||
           is_much_slower(member, pf_rival(member, at, PF_LEAVER));
}

bool pf_is_catching_up(const pf_member *member) {
    pf_point cells[PF_POINTS_AHEAD];
    for (unsigned i = pf_look_ahead(member, cells, pf_follows_field(member) ? 2 : PF_POINTS_AHEAD);
         i-- > 1;)
        if (pf_is_behind_slower(member, cells[i])) return true;
    return false;
}

static pf_rect with_margin(const pf_member *member, pf_rect area, int32_t margin) {
    return pf_rect_overlap(pf_rect_grown(area, margin), pf_bounds(&pf_terrain_of(member)->shape));
}

/* Leads as far along the way as one window can hold, or to a link, and returns the cells to hold.
 */
static pf_rect choose_end(pf_member *member) {
    pf_guidance *guidance = &member->guidance;
    pf_cursor way = copy_of_way(member);
    pf_rect held = pf_rect_union(pf_rect_at(pf_place(member)), pf_rect_at(guidance->ahead[0].at));
    guidance->link.by_link = false;
    pf_point last = guidance->ahead[0].at;
    for (uint32_t limit = limit_of(member), index = guidance->end = way.passed; index < limit;
         guidance->end = index) {
        pf_path_point next = pf_cursor_point(&way, ++index);
        if (next.by_link) {
            guidance->link = (pf_path_point){next.at, pf_cursor_cost_from(&way, index), true};
            break;
        }
        uint32_t further =
            (uint32_t)pf_min_size(pf_min_size(pf_cursor_run_end(&way), limit) - index, 2);
        next.at.x += (next.at.x - last.x) * (int32_t)further;
        next.at.y += (next.at.y - last.y) * (int32_t)further;
        index += further;
        pf_rect more = pf_rect_union(held, pf_rect_at(next.at));
        size_t cells = pf_rect_area(with_margin(member, more, MARGIN));
        if (guidance->end > way.passed + LOOKAHEAD && cells > USUAL_CELLS &&
            (cells > PF_LOCAL_CELLS || !pf_meets_obstacle(member, last)))
            break;
        held = more;
        last = next.at;
    }
    return held;
}

static bool is_bulky(const pf_member *member, const pf_member *other) {
    return other && other != member && other->size > 1 && other->phase == PF_RESTING &&
           !pf_is_in_pack(member, other);
}

/* Obstacles are walls. Slow members are dear, and so are large ones at rest. */
static void enter_members(pf_member *member, bool may_overtake) {
    pf_guidance *guidance = &member->guidance;
    pf_rect cells = guidance->local.window;
    cells.right += member->size - 1;
    cells.bottom += member->size - 1;
    cells = with_margin(member, cells, 0);
    PF_EACH_POINT(cell, cells) {
        const pf_claims *claims = pf_claims_at(member->crowd, cell);
        const pf_member *owner = claims->by[PF_OWNER];
        if (!owner && !claims->by[PF_LEAVER]) continue;
        bool is_wall = pf_is_obstacle(member, owner);
        bool is_slow = may_overtake && (is_much_slower(member, owner) ||
                                        is_much_slower(member, claims->by[PF_LEAVER]));
        if (!is_wall && !is_slow && !is_bulky(member, owner)) continue;
        pf_local_burden(&guidance->local, pf_covering(pf_rect_at(cell), member->size), is_wall);
        guidance->is_bent = true;
        guidance->overtakes |= is_slow;
    }
}

/* `held` are more cells to take in, if there is room. PF_UNREACHABLE if it shows the member no way.
 */
static pf_status draw(pf_member *member, pf_rect held, bool may_overtake) {
    pf_guidance *guidance = &member->guidance;
    pf_plan *plan = pf_plan_of(member);
    pf_forget_local_field(member);
    pf_rect least = with_margin(member, choose_end(member), MARGIN);
    pf_rect window = pf_rect_union(
        held, with_margin(member, least, may_overtake ? OVERTAKING_MARGIN - MARGIN : 0));
    if (pf_rect_area(window) > PF_LOCAL_CELLS) window = least;
    if (pf_rect_area(window) > PF_LOCAL_CELLS) return PF_UNREACHABLE;

    pf_context context;
    if (pf_context_open(&context, plan->grid, pf_target_exclusions(&plan->target)) != PF_OK)
        return PF_NO_MEMORY;
    bool is_open = pf_local_open(&guidance->local, pf_plan_memory(plan), window);
    if (is_open && (may_overtake || member->crowd->has_large || pf_may_meet_obstacles(member)))
        enter_members(member, may_overtake);
    pf_cursor way = copy_of_way(member);
    pf_path_point end = point_of(guidance, &way, guidance->end);
    if (is_open) pf_local_fill(&guidance->local, context.graph, end.at, end.cost);
    pf_context_close(&context);
    if (!is_open) return PF_NO_MEMORY;

    /* A member inside a wall is in no field, but the cells that it can walk out to are. */
    pf_point at = pf_place(member);
    if (pf_cost_from(member, at) != PF_NO_COST || descend(member, at, &at)) return PF_OK;
    pf_forget_local_field(member);
    return PF_UNREACHABLE;
}

/* ---- Keeping both up to date */

static pf_status plan_slot_way(pf_member *member, bool round_obstacles) {
    pf_crowd *crowd = member->crowd;
    pf_query query = PF_DEFAULT_QUERY;
    query.start = pf_place(member);
    query.goals = pf_one_point(&member->slot.at);
    query.exclusions.avoid = pf_target_exclusions(&pf_plan_of(member)->target).avoid;
    if (round_obstacles && !pf_list_obstacles(member, &crowd->points)) return PF_NO_MEMORY;
    if (round_obstacles)
        query.exclusions.avoid = pf_points_of(crowd->points.items, crowd->points.count);
    pf_path_buffer found = {.memory = pf_crowd_memory(crowd)};
    int64_t allowance = crowd->planner->budget.allowance;
    pf_status status = pf_planner_search_now(crowd->planner, pf_plan_of(member)->grid, &query,
                                             MOST_SLOT_SEARCH, &found);
    crowd->work += 2 * (size_t)(allowance - crowd->planner->budget.allowance); /* cells a node */
    if (status == PF_OK && !pf_same_point(pf_path_end(found.path).at, member->slot.at))
        status = PF_UNREACHABLE;
    if (status != PF_OK) pf_path_buffer_free(&found);
    pf_forget_guidance(member);
    member->guidance.slot_way.path = found.path;
    pf_track_way(member);
    member->patience.new_way = true;
    return status;
}

static bool conclude(pf_member *member, pf_status status) {
    if (status != PF_OK && status != PF_NO_MEMORY) pf_lose_way(member);
    return pf_succeeds(member->crowd, status);
}

static bool redraw(pf_member *member, pf_rect held, bool may_overtake) {
    pf_status status = draw(member, held, may_overtake);
    if (status == PF_UNREACHABLE && member->slot.taken) {
        status = plan_slot_way(member, pf_may_meet_obstacles(member));
        if (status == PF_OK) status = draw(member, PF_EMPTY_RECT, may_overtake);
    }
    return conclude(member, status);
}

static bool is_field_barred_here(const pf_member *member) {
    pf_point at = pf_place(member);
    bool barred = false;
    pf_step step;
    for (pf_steps steps = pf_steps_from(pf_field_graph(member->guiding_field), at);
         pf_next_step(&steps, &step);) {
        if (!pf_is_heading(member, at, step.at)) continue;
        if (!pf_meets_obstacle(member, step.at)) return false;
        barred = true;
    }
    return barred;
}

/* Does the window hold the member's cell, and all that the map has round that? */
static bool is_well_inside(const pf_member *member, pf_rect window) {
    pf_rect around = with_margin(member, pf_rect_at(pf_place(member)), 1);
    return (around.left >= window.left) & (around.top >= window.top) &
           (around.right <= window.right) & (around.bottom <= window.bottom);
}

bool pf_find_guidance(pf_member *member) {
    pf_guidance *guidance = &member->guidance;
    if (pf_follows_field(member)) {
        read_field(member);
        return conclude(member, pf_may_meet_obstacles(member) && is_field_barred_here(member)
                                    ? PF_BLOCKED
                                    : PF_OK);
    }
    if (member->slot.taken && !guidance->slot_way.path)
        return conclude(member, plan_slot_way(member, false));
    if (!guidance->ahead_count) pf_track_way(member);
    if (!has_local_field(member))
        return guidance->is_on_way || redraw(member, PF_EMPTY_RECT, false);

    uint32_t passed = way_of(member)->passed;
    bool is_used_up =
        passed > guidance->end || (passed + LOOKAHEAD >= guidance->end &&
                                   guidance->end < limit_of(member) && !guidance->link.by_link);
    pf_rect window = guidance->local.window;
    bool is_inside =
        is_well_inside(member, window) && pf_cost_from(member, pf_place(member)) != PF_NO_COST;
    if (!is_used_up && is_inside && !guidance->overtakes) return true;
    if (guidance->is_on_way && !guidance->is_bent) return pf_forget_local_field(member), true;
    return redraw(member, is_used_up || is_inside ? PF_EMPTY_RECT : window, guidance->overtakes);
}

bool pf_cost_neighbours(pf_member *member) {
    if (pf_follows_field(member)) return true;
    if (!member->guidance.ahead_count) return false; /* one that it pushed has changed its slot */
    pf_point ahead[2];
    bool meets_slower =
        pf_may_overtake(member) && !member->guidance.overtakes && pf_is_catching_up(member);
    bool is_outdated =
        meets_slower || (pf_may_meet_obstacles(member) && pf_look_ahead(member, ahead, 2) == 2 &&
                         pf_meets_obstacle(member, ahead[1]));
    return (has_local_field(member) && !is_outdated) || redraw(member, PF_EMPTY_RECT, meets_slower);
}
