/* What the vectors of simd.h hold. */
#ifndef PF_LANES_H
#define PF_LANES_H

#include <stdint.h>

/* As floats, 32-bit lanes in this range are normal numbers in the same order, which gives SSE2 the
 * minimum that it lacks for integers. */
enum { PF_LEAST_ORDERED = 0x00800000, PF_MOST_ORDERED = 0x7F000000 };

enum { PF_LANES = 32, PF_LANE_MAX = UINT16_MAX };

/* One cache line. */
typedef struct {
    uint16_t lane[PF_LANES];
} pf_lanes;

/* a - b, or 0 if that would be negative. */
static inline uint16_t pf_lane_excess(uint16_t a, uint16_t b) {
    return (uint16_t)((a > b ? a : b) - b);
}

#endif
