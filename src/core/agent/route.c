#include "core/agent/route.h"

#include "core/graph/segment.h"
#include "core/query/find.h"

static pf_status smooth_in_place(pf_grid *grid, pf_path_buffer *buffer) {
    pf_path_buffer smoothed = {.memory = buffer->memory};
    pf_status status = pf_smooth_path(grid, buffer->path, &smoothed);
    pf_path_buffer_free(buffer);
    *buffer = smoothed;
    return status;
}

pf_status pf_route_plan(pf_route *route, pf_grid *grid, const pf_query *query, bool smooth,
                        size_t *expanded) {
    pf_memory *memory = &grid->world->memory;
    if (pf_grid_update(grid) != PF_OK || (query->sight && pf_grid_update(query->sight) != PF_OK))
        return PF_NO_MEMORY;

    pf_path_buffer buffer = {.memory = memory};
    pf_found found = {0};
    pf_status status = pf_find_path(grid, query, &buffer, &found);
    *expanded += found.work;
    if (status == PF_OK && smooth) status = smooth_in_place(grid, &buffer);
    if (status != PF_OK) pf_path_buffer_free(&buffer);
    if (status == PF_NO_MEMORY) return status;

    pf_route_clear(route, memory);
    route->path = status == PF_OK ? buffer.path : NULL;
    route->failure = status;
    route->version = grid->journal.version;
    route->sight_version = query->sight ? query->sight->journal.version : 0;
    return status;
}

void pf_route_clear(pf_route *route, pf_memory *memory) {
    pf_free(memory, route->path);
    *route = (pf_route){0};
}

pf_status pf_route_rest(pf_route *route, pf_path_buffer *out) {
    const pf_path *path = route->path;
    pf_path_point first = pf_route_point(route, route->passed);
    if (!pf_path_begin(out, path->count + 1, first.at, path->one, path->unit_size))
        return PF_NO_MEMORY;
    uint32_t reached = route->passed;
    for (uint32_t i = 0; i < path->count; i++) {
        uint32_t index = pf_waypoint_index(path->waypoints[i]);
        if (index <= reached) continue;
        pf_path_point end = pf_waypoint_point(path->waypoints[i]);
        end.cost -= first.cost;
        pf_path_add_run(out->path, end, index - reached);
        reached = index;
    }
    out->path->partial = path->partial;
    out->path->smoothed = path->smoothed;
    return pf_path_finish(out, pf_path_exclusions(path)) ? PF_OK : PF_NO_MEMORY;
}
