#include "core/geom/layout.h"

#include <math.h>

/* Hexagons are worked out in rows; columns are the same with x and y swapped. */
static pf_vector as_rows(pf_lattice lattice, pf_vector v) {
    return pf_hex_rows(lattice) ? v : (pf_vector){v.y, v.x};
}

/* How many cells a row sits to the right: 0 or a half, and in between for a fractional row. */
static double row_shift(pf_lattice lattice, double row) {
    double phase = lattice == PF_ODD_R || lattice == PF_ODD_Q ? row : row + 1;
    return fabs(phase - 2 * floor(phase / 2) - 1) / 2;
}

static pf_vector hexagon_centre(const pf_layout *layout, pf_vector cell) {
    pf_vector box = as_rows(layout->lattice, layout->cell_size);
    cell = as_rows(layout->lattice, cell);
    double x = (cell.x - 0.5 + row_shift(layout->lattice, cell.y)) * box.x;
    double y = (cell.y - 1) * (box.y + layout->hex_side) / 2 + box.y / 2;
    return as_rows(layout->lattice, (pf_vector){x, y});
}

static pf_vector hexagon_at(const pf_layout *layout, pf_vector position) {
    pf_vector box = as_rows(layout->lattice, layout->cell_size);
    position = as_rows(layout->lattice, position);
    double row_height = (box.y + layout->hex_side) / 2, roof_height = box.y - row_height;
    double row = floor(position.y / row_height) + 1;
    double across = position.x / box.x - row_shift(layout->lattice, row);

    /* The corners of the box above a hexagon's pointed roof belong to the row before. */
    double from_tip = fabs(2 * (across - floor(across)) - 1);
    if (position.y - (row - 1) * row_height < from_tip * roof_height)
        across = position.x / box.x - row_shift(layout->lattice, --row);
    return as_rows(layout->lattice, (pf_vector){floor(across) + 1, row});
}

/* Tiled's origin is the corner of the whole map, and ours is that of the first cell's box. The two
 * differ where the first row is a shifted one. */
static pf_vector map_corner(const pf_layout *layout) {
    if (layout->lattice == PF_SQUARE) return layout->origin;
    pf_vector corner = as_rows(layout->lattice, layout->origin);
    corner.x -= row_shift(layout->lattice, 1) * as_rows(layout->lattice, layout->cell_size).x;
    return as_rows(layout->lattice, corner);
}

pf_vector pf_to_world(const pf_layout *layout, pf_vector cell) {
    pf_vector box = layout->cell_size, corner = map_corner(layout), centre;
    if (layout->lattice != PF_SQUARE) {
        centre = hexagon_centre(layout, cell);
    } else if (layout->isometric) {
        centre = (pf_vector){(cell.x - cell.y) * box.x / 2, (cell.x + cell.y - 1) * box.y / 2};
    } else {
        centre = (pf_vector){(cell.x - 0.5) * box.x, (cell.y - 0.5) * box.y};
    }
    return (pf_vector){corner.x + centre.x, corner.y + centre.y};
}

pf_point pf_to_cell(const pf_layout *layout, pf_vector position) {
    pf_vector corner = map_corner(layout), cell;
    position = (pf_vector){position.x - corner.x, position.y - corner.y};
    double across = position.x / layout->cell_size.x, down = position.y / layout->cell_size.y;
    if (layout->lattice != PF_SQUARE) {
        cell = hexagon_at(layout, position);
    } else if (layout->isometric) {
        cell = (pf_vector){floor(down + across) + 1, floor(down - across) + 1};
    } else {
        cell = (pf_vector){floor(across) + 1, floor(down) + 1};
    }
    return (pf_point){pf_clamp_coordinate(cell.x), pf_clamp_coordinate(cell.y)};
}
