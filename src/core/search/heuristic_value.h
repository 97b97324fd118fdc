/* The heuristic's value at a cell, with the landmarks, which are read in vector registers. */
#ifndef PF_HEURISTIC_VALUE_H
#define PF_HEURISTIC_VALUE_H

#include "core/base/simd.h"
#include "core/search/heuristic.h"

/* For an open cell. `avx2` says that the caller is a PF_AVX2 function. */
PF_INLINE pf_cost pf_alt_bound(const pf_alt *alt, pf_cell cell, bool avx2) {
    return alt->quantum * (avx2 ? pf_most_outside_avx2 : pf_most_outside)(&alt->table[cell],
                                                                          &alt->low, &alt->high);
}

/* The whole bound, for an open cell. `avx2` says that the caller is a PF_AVX2 function. */
PF_INLINE pf_cost pf_heuristic_at(const pf_heuristic *heuristic, pf_point at, pf_cell cell,
                                  bool avx2) {
    pf_cost bound = pf_open_bound(heuristic, at);
    return heuristic->alt.table ? pf_max_cost(bound, pf_alt_bound(&heuristic->alt, cell, avx2))
                                : bound;
}

#endif
