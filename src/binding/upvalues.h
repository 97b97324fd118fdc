/* Every function of the module has the same upvalues: each type's metatable, and then three more.
 */
#ifndef PFL_UPVALUES_H
#define PFL_UPVALUES_H

#include "binding/compat.h"

typedef enum {
    PFL_GRID = 1,
    PFL_PATH,
    PFL_ROUTE,
    PFL_SEARCH,
    PFL_FIELD,
    PFL_RANGE,
    PFL_CELLS,
    PFL_LOOP, /* of pathfind.nearby */
    PFL_AGENT,
    PFL_MOVER,
    PFL_SWARM,
    PFL_CROWD,
} pfl_type;

enum {
    PFL_COLLECTOR = PFL_CROWD + 1, /* see collector.h */
    PFL_NEW_BLOCK,                 /* see path.h */
    PFL_HAS_AVX2,                  /* a boolean */
    PFL_UPVALUES = PFL_HAS_AVX2,
};

#endif
