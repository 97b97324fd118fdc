/* Stepped searches. Without its progress, one begins again. */
#include "core/query/sliced_state.h"
#include "core/save/records.h"
#include "core/save/solver.h"

static void sync_method(pf_archive *archive, pf_method *method) {
    pf_stream *s = &archive->stream;
    PF_SYNC(s, method->algorithm, PF_DFS);
    PF_SYNC(s, method->heuristic, PF_BY_CHEBYSHEV);
    pf_sync_real(s, &method->weight, 1, DBL_MAX);
    pf_require(s, archive->map->shape.lattice == PF_SQUARE || method->heuristic == PF_TIGHTEST ||
                      method->heuristic == PF_BY_EUCLIDEAN);
}

pf_sliced *pf_sync_search(pf_archive *archive, pf_sliced *search) {
    pf_stream *s = &archive->stream;
    pf_grid *grid = pf_sync_grid(archive, search ? search->grid : NULL);
    if (!grid) return search;
    pf_query query = search ? search->asked.query : PF_DEFAULT_QUERY;
    pf_method method = search ? search->textbook.method : (pf_method){.weight = 1};
    pf_sync_query(archive, &query);
    sync_method(archive, &method);
    bool is_fastest = !method.algorithm && !method.heuristic && method.weight == 1;
    pf_require(s, query.goals.count == 1 && !query.offsets && (!query.bends.price || is_fastest));
    if (!pf_has_loaded(s)) return search;
    search = pf_sliced_new(grid, &query, method);
    pf_require_memory(s, search != NULL);
    return search;
}

void pf_sync_search_progress(pf_archive *archive, pf_sliced *search) {
    pf_stream *s = &archive->stream;
    if (search->status == PF_OUTSIDE && !search->passes &&
        !pf_inside(&archive->map->shape, search->asked.query.start))
        return;
    PF_SYNC(s, search->status, PF_UNFINISHED);
    PF_SYNC(s, search->passes, INT32_MAX / 2);
    pf_sync_version(archive, &search->version, search->grid);
    pf_sync_flag(s, &search->must_restart);
    if (pf_require(s, search->status != PF_NO_MEMORY) && search->status == PF_OK) {
        pf_sync_any_path(archive, &search->path.path);
        const pf_path *path = search->path.path;
        if (pf_require(s, path && !path->smoothed) && s->is_loading)
            search->path.capacity = pf_path_bytes(path);
    }
    bool goes_on = search->passes && search->status == PF_UNFINISHED && !search->must_restart;
    pf_sync_solver(archive, &search->solver, &search->grid->terrain, goes_on);
}
