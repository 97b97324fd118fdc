/* Maps drawn as text: finding their rows and characters. Any bytes at all may be passed in. */
#ifndef PF_MAPTEXT_H
#define PF_MAPTEXT_H

#include "core/base/base.h"

typedef struct {
    const char *bytes;
    size_t size;
} pf_text;

typedef struct {
    pf_text rest;
    size_t count; /* of all the rows, read or not */
    size_t indent;
    char newline;
    bool trim;
} pf_rows;

/* Leaves out a byte-order mark, line ends, and blank lines before and after the map. Unless the
 * space is a tile, it also leaves out the common indentation and blanks at the ends of rows. */
pf_rows pf_rows_of(pf_text text, bool space_is_tile);

/* Empty once all `count` rows have been read. */
pf_text pf_next_row(pf_rows *rows);

/* Are the rows equally wide, with no space left in them? */
bool pf_rows_are_solid(pf_rows rows);

/* One line of a file, without the byte-order mark and line end that it may still have. */
pf_text pf_bare_row(pf_text line);

/* In characters. */
size_t pf_row_width(pf_text row);

/* What stands between the numbers of a row like "0,1,0" or "0 1 0"; 0 for any other row. */
char pf_row_separator(pf_text row);

/* Takes a character off a text that is not empty. Where that is not UTF-8, it takes one byte. */
uint32_t pf_read_character(pf_text *text);
#define PF_NOT_UTF8 UINT32_MAX

/* Is it a character that the author of a map would not see: a control code or an odd space? */
bool pf_is_invisible(uint32_t character);

#endif
