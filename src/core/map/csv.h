/* Maps as separated values (CSV): telling them from drawings, and finding their values. Any bytes
 * at all may be passed in. */
#ifndef PF_CSV_H
#define PF_CSV_H

#include "core/map/maptext.h"

/* What the map's costs say about reading its text. */
typedef struct {
    bool comma_is_tile, semicolon_is_tile, tab_is_tile, empty_is_tile;
    bool any_may_be_tile; /* the costs are a function */
} pf_csv_hints;

typedef struct {
    pf_rows rows;
    size_t width;
    char separator;
    bool has_heading; /* the first row is all text, and the others hold none */
} pf_csv;

/* False if the text is a drawing, with a tile for each character. */
bool pf_csv_detect(pf_text text, pf_csv_hints hints, pf_csv *csv);

typedef struct {
    pf_text rest;
    char separator;
    bool ended;
} pf_csv_row;

typedef struct {
    pf_text text; /* without the blanks and quotes round it; a quote inside is still doubled */
    bool quoted;
} pf_csv_value;

pf_csv_row pf_csv_next_row(pf_csv *csv);

/* False at the end of the row. */
bool pf_csv_next_value(pf_csv_row *row, pf_csv_value *value);

/* The number of values in a row, up to its last that is not empty. */
size_t pf_csv_filled_width(pf_csv_row row);

#endif
