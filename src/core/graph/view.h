/* All the cells that one cell has a line of sight to, by shadowcasting. */
#ifndef PF_VIEW_H
#define PF_VIEW_H

#include "core/graph/terrain.h"

/* A bit for each cell of an area. Start it as all zeros; it can be used again. */
typedef struct {
    pf_rect area; /* its left edge is a multiple of 64 */
    size_t pitch; /* words in a row */
    PF_ARRAY(uint64_t) words;
    pf_rect bounds; /* of the cells in view, loosely */
} pf_view;

typedef struct {
    pf_point eye; /* on the map */
    double radius;
    pf_metric metric;
    bool with_walls; /* else only open cells, and the eye's own */
} pf_outlook;

/* Finds the cells within the radius for which pf_line_of_sight holds. The area has a margin of one
 * cell round those. The terrain is built. False when memory runs out. */
bool pf_cast_view(pf_view *view, pf_memory *memory, const pf_terrain *terrain, pf_outlook outlook);

/* For a point of the area. */
static inline uint64_t *pf_view_word(const pf_view *view, pf_point at) {
    return &view->words.items[(size_t)(at.y - view->area.top) * view->pitch +
                              (size_t)(at.x - view->area.left) / 64];
}

static inline bool pf_view_has(const pf_view *view, pf_point at) {
    return pf_rect_has(view->area, at) && (*pf_view_word(view, at) >> (uint32_t)at.x % 64 & 1);
}

#endif
