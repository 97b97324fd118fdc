#include "core/grid/grid.h"

/* An edit's repair costs about as much as building this many cells, and as many for each cell. */
enum { REPAIR_COST = 32, REPAIR_COST_PER_CELL = 4, DEBT_ALWAYS_ALLOWED = 1 << 15 };

static pf_grid *add_grid(pf_world *world, pf_rules rules) {
    pf_grid *grid = pf_allocate_zeroed(&world->memory, sizeof *grid);
    if (!grid) return NULL;
    grid->world = world;
    grid->references = 1;
    grid->next = world->grids;
    grid->place = &world->grids;
    if (grid->next) grid->next->place = &grid->next;
    pf_terrain_init(&grid->terrain, &world->map, rules);
    return world->grids = grid;
}

static void free_world(pf_world *world) {
    pf_map_free(&world->map, &world->memory);
    pf_nodes_free(&world->nodes);
    pf_queue_free(&world->queue);
    pf_free(&world->memory, world->corners.items);
    pf_free(&world->memory, world->stand_ins.items);
    pf_memory memory = world->memory;
    pf_free(&memory, world);
}

pf_grid *pf_grid_new(pf_memory allocator, pf_shape shape, pf_rules rules) {
    pf_world *world = pf_allocate_zeroed(&allocator, sizeof *world);
    if (!world) return NULL;
    world->memory = allocator;
    world->nodes = (pf_nodes){.memory = &world->memory, .cells = shape.cells, .traced = true};
    world->queue.memory = &world->memory;
    pf_grid *grid = pf_map_init(&world->map, &world->memory, shape) ? add_grid(world, rules) : NULL;
    if (!grid) free_world(world);
    return grid;
}

pf_grid *pf_grid_profile(pf_grid *parent, pf_rules rules) {
    pf_grid *grid = add_grid(parent->world, rules);
    for (size_t tile = 0; grid && tile < parent->terrain.own_prices.count; tile++) {
        pf_price price = parent->terrain.own_prices.items[tile];
        if (!PF_PUSH(&grid->world->memory, grid->terrain.own_prices, price)) {
            pf_grid_release(grid);
            return NULL;
        }
    }
    return grid;
}

pf_grid *pf_grid_retain(pf_grid *grid) {
    grid->references++;
    return grid;
}

void pf_grid_release(pf_grid *grid) {
    if (--grid->references) return;
    pf_world *world = grid->world;
    *grid->place = grid->next;
    if (grid->next) grid->next->place = grid->place;

    pf_landmarks_free(&grid->landmarks, &world->memory);
    pf_regions_free(&grid->regions, &world->memory);
    pf_jumps_free(&grid->jumps, &world->memory);
    pf_terrain_free(&grid->terrain, &world->memory);
    pf_free(&world->memory, grid->journal.ring);
    pf_free(&world->memory, grid);
    if (!world->grids) free_world(world);
}

pf_status pf_grid_use(pf_grid *grid) {
    grid->repair_debt = 0;
    if (grid->built) return PF_OK;
    pf_memory *memory = &grid->world->memory;
    pf_journal *journal = &grid->journal;
    if (!journal->ring) {
        /* A reader that is further behind than this gains nothing by catching up. */
        journal->capacity = grid->terrain.shape.cells / 64 + 256;
        journal->ring = pf_allocate(memory, journal->capacity * sizeof *journal->ring);
    }
    grid->built = journal->ring && pf_terrain_build(&grid->terrain, memory);
    return grid->built ? PF_OK : PF_NO_MEMORY;
}

pf_status pf_grid_use_regions(pf_grid *grid) {
    bool ready = pf_grid_use(grid) == PF_OK &&
                 pf_regions_update(&grid->regions, &grid->terrain, &grid->world->memory);
    return ready ? PF_OK : PF_NO_MEMORY;
}

pf_status pf_grid_use_jumps(pf_grid *grid) {
    bool ready =
        grid->jumps.built || pf_jumps_build(&grid->jumps, &grid->terrain, &grid->world->memory);
    return ready ? PF_OK : PF_NO_MEMORY;
}

/* Builds the next of the things that a search would. PF_OK when there was none left. */
static pf_status build_next(pf_grid *grid) {
    pf_status status = PF_OK;
    if (!grid->built)
        status = pf_grid_use(grid);
    else if (!grid->regions.built)
        status = pf_grid_use_regions(grid);
    else if (!grid->jumps.built && pf_jumps_suit(&grid->terrain))
        status = pf_grid_use_jumps(grid);
    else
        return pf_grid_use_regions(grid);
    return status == PF_OK ? PF_UNFINISHED : status;
}

pf_status pf_grid_prepare(pf_grid *grid, size_t work) {
    size_t build_work = grid->terrain.shape.cells / 16;
    pf_status status;
    while ((status = build_next(grid)) == PF_UNFINISHED) {
        if (work <= build_work) return status;
        work -= build_work;
    }
    if (status != PF_OK) return status;
    pf_survey_site site = {&grid->terrain, &grid->journal, &grid->regions, &grid->world->memory};
    return pf_survey(&grid->landmarks, site, work);
}

/* Once edits since the last use have cost as much as a build, the grid waits for its next use. So a
 * burst of edits, or a profile that nobody asks, costs little. */
static bool worth_repairing(pf_grid *grid, pf_rect edited) {
    if (!grid->built) return false;
    size_t cells = pf_rect_area(pf_covering(edited, grid->terrain.rules.size));
    grid->repair_debt += REPAIR_COST + REPAIR_COST_PER_CELL * cells;
    if (grid->repair_debt <= grid->terrain.shape.cells + DEBT_ALWAYS_ALLOWED) return true;
    grid->built = grid->jumps.built = grid->regions.built = false;
    pf_journal_forget(&grid->journal);
    return false;
}

static void repair(pf_grid *grid, pf_rect edited, bool better, bool worse) {
    if (!worth_repairing(grid, edited)) return;
    pf_change change = pf_terrain_repair(&grid->terrain, edited);
    change.better |= better;
    change.worse |= worse;
    pf_jumps_repair(&grid->jumps, &grid->terrain, change.area);
    /* What a large unit can see may change even where its steps do not. */
    if (!change.better && !change.worse && grid->terrain.rules.size == 1) return;
    pf_regions_repair(&grid->regions, &grid->terrain, &grid->world->memory, change.area);
    pf_journal_add(&grid->journal, change);
}

void pf_grid_repair(pf_grid *grid, pf_rect edited) { repair(grid, edited, false, false); }

void pf_grid_repair_link(pf_grid *grid, pf_point from, pf_point to, pf_price was, pf_price is) {
    if (grid->terrain.rules.ignore & PF_IGNORE_LINKS) return;
    repair(grid, pf_rect_at(from), pf_is_dearer(was, is), pf_is_dearer(is, was));
    repair(grid, pf_rect_at(to), pf_is_dearer(was, is), pf_is_dearer(is, was));
}
