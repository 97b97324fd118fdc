#include "core/grid/grid.h"

#include "core/graph/borders.h"
#include "core/graph/cost_stats.h"

/* In the time that a build takes over one cell: the fixed cost of a repair, and its cost a cell. */
enum { REPAIR_COST = 32, REPAIR_COST_PER_CELL = 4, DEBT_ALWAYS_ALLOWED = 1 << 15 };

static pf_grid *add_grid(pf_world *world, pf_rules rules) {
    pf_grid *grid = pf_allocate_zeroed(&world->memory, sizeof *grid);
    if (!grid) return NULL;
    grid->world = world;
    grid->serial = ++world->serials;
    grid->references = 1;
    grid->next = world->grids;
    grid->place = &world->grids;
    if (grid->next) grid->next->place = &grid->next;
    pf_terrain_init(&grid->terrain, &world->map, rules);
    return world->grids = grid;
}

static void free_world(pf_world *world) {
    pf_map_free(&world->map, &world->memory);
    pf_scratch_free(&world->scratch, &world->memory);
    pf_memory memory = world->memory;
    pf_free(&memory, world);
}

pf_grid *pf_grid_new(pf_memory allocator, pf_shape shape, pf_rules rules) {
    pf_world *world = pf_allocate_zeroed(&allocator, sizeof *world);
    if (!world) return NULL;
    world->memory = allocator;
    pf_scratch_init(&world->scratch, &world->memory, shape.cells);
    pf_grid *grid = pf_map_init(&world->map, &world->memory, shape) ? add_grid(world, rules) : NULL;
    if (!grid) free_world(world);
    return grid;
}

pf_grid *pf_grid_profile(pf_grid *parent, pf_rules rules) {
    pf_grid *grid = add_grid(parent->world, rules);
    if (grid && (grid->terrain.step_table = parent->terrain.step_table))
        grid->terrain.step_table->references++;
    for (size_t tile = 0; grid && tile < parent->terrain.own_prices.count; tile++) {
        pf_price price = parent->terrain.own_prices.items[tile];
        if (!PF_PUSH(&grid->world->memory, grid->terrain.own_prices, price)) {
            pf_grid_release(grid);
            return NULL;
        }
    }
    return grid;
}

bool pf_grid_replace_step_table(pf_grid *grid, bool wants_one) {
    PF_ASSERT(!grid->terrain.prices);
    pf_step_table *table = wants_one ? pf_step_table_new(pf_grid_memory(grid)) : NULL;
    if (wants_one && !table) return false;
    pf_step_table_release(grid->terrain.step_table, pf_grid_memory(grid));
    grid->terrain.step_table = table;
    return true;
}

pf_grid *pf_grid_retain(pf_grid *grid) {
    grid->references++;
    return grid;
}

/* NOLINTNEXTLINE(misc-no-recursion): a hidden profile has none of its own. */
void pf_grid_release(pf_grid *grid) {
    PF_ASSERT(grid->references > 0);
    if (--grid->references) return;
    for (size_t i = 0; i < PF_MAX_UNIT_SIZE; i++)
        if (grid->planning[i]) pf_grid_release(grid->planning[i]);
    pf_world *world = grid->world;
    *grid->place = grid->next;
    if (grid->next) grid->next->place = grid->place;

    pf_indexes_free(&grid->indexes, &world->memory);
    pf_terrain_free(&grid->terrain, &world->memory);
    pf_free(&world->memory, grid->journal.ring);
    pf_free(&world->memory, grid);
    if (!world->grids) free_world(world);
}

pf_status pf_grid_update(pf_grid *grid) {
    PF_ASSERT(!grid->built || !grid->repair_debt || !pf_is_validation_due(pf_grid_source(grid)) ||
              (pf_terrain_is_valid(&grid->terrain) &&
               pf_indexes_are_valid(&grid->indexes, pf_grid_source(grid))));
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

pf_status pf_grid_prepare(pf_grid *grid, size_t work) {
    grid->terrain.keeps_checksum = true;
    size_t spent = grid->built ? 0 : pf_build_work(&grid->terrain);
    bool built = grid->built;
    if (pf_grid_update(grid) != PF_OK) return PF_NO_MEMORY;
    if (!built && work <= spent) return PF_UNFINISHED;
    return pf_indexes_prepare(&grid->indexes, pf_grid_source(grid), work - spent);
}

static void give_up_repairing(pf_grid *grid) {
    grid->built = false;
    pf_indexes_discard(&grid->indexes);
    pf_journal_forget(&grid->journal);
}

/* Once the repairs since the last query have cost as much as a build, the grid stops repairing and
 * is built again for the next query. So a burst of edits, or an unused profile, costs little. */
static bool worth_repairing(pf_grid *grid, pf_rect edited) {
    size_t cells = pf_rect_area(pf_covering(edited, pf_unit_size(&grid->terrain)));
    grid->repair_debt += REPAIR_COST + REPAIR_COST_PER_CELL * cells;
    return grid->repair_debt <= grid->terrain.shape.cells + DEBT_ALWAYS_ALLOWED;
}

static void repair(pf_grid *grid, pf_rect edited, bool better, bool worse) {
    if (!grid->built) return;
    pf_change change;
    if (!worth_repairing(grid, edited) ||
        !pf_terrain_repair(&grid->terrain, pf_grid_memory(grid), edited, &change)) {
        give_up_repairing(grid);
        return;
    }
    change.better |= better;
    change.worse |= worse;
    /* What a large unit can see may change even where its steps do not. */
    if (change.better || change.worse || pf_unit_size(&grid->terrain) > 1)
        pf_journal_add(&grid->journal, change);
    pf_indexes_repair(&grid->indexes, pf_grid_source(grid), change);
}

void pf_grid_repair(pf_grid *grid, pf_rect edited) { repair(grid, edited, false, false); }

/* Tolls are read from the map. So one part's repair may already have compiled some of the next's,
 * which then would not see that they have changed. */
void pf_grid_repair_part(pf_grid *grid, pf_rect edited) {
    bool may_miss = pf_may_have_tolls(&grid->terrain);
    repair(grid, edited, may_miss, may_miss);
}

void pf_grid_repair_cut(pf_grid *grid, pf_rect edited, bool is_cut) {
    if (pf_has_cuts(&grid->terrain)) repair(grid, edited, !is_cut, is_cut);
}

void pf_grid_repair_link(pf_grid *grid, pf_point from, pf_point to, pf_price was, pf_price is) {
    if (grid->terrain.rules.ignore & PF_IGNORE_LINKS || !grid->built) return;
    const pf_shape *shape = &grid->terrain.shape;
    pf_tally_link(&grid->terrain, pf_cell_at(shape, from), pf_cell_at(shape, to), was, is);
    repair(grid, pf_rect_at(from), pf_is_dearer(was, is), pf_is_dearer(is, was));
    repair(grid, pf_rect_at(to), pf_is_dearer(was, is), pf_is_dearer(is, was));
}
