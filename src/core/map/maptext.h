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

static inline bool pf_is_blank(char c) { return c == ' ' || c == '\t'; }
static inline bool pf_is_digit(char c) { return c >= '0' && c <= '9'; }

/* Every line of a text, uncounted: read them until `rest` is empty. */
pf_rows pf_lines_of(pf_text text);

/* Leaves out a byte-order mark, line ends, and blank lines before and after the map. Unless the
 * space is a tile, it also leaves out the common indentation and blanks at the ends of rows. */
pf_rows pf_rows_of(pf_text text, bool space_is_tile);

/* Empty once all `count` rows have been read. */
pf_text pf_next_row(pf_rows *rows);

/* Are the rows equally wide? */
bool pf_rows_are_even(pf_rows rows);

/* Are the rows equally wide, with no space left in them? */
bool pf_rows_are_solid(pf_rows rows);

/* One line of a file, without the byte-order mark and line end that it may still have. */
pf_text pf_bare_row(pf_text line);

/* In characters. */
size_t pf_row_width(pf_text row);

/* Takes a character off a text that is not empty. Where that is not UTF-8, it takes one byte. */
uint32_t pf_read_character(pf_text *text);
#define PF_NOT_UTF8 UINT32_MAX

/* Is it a character that the author of a map would not see: a control code or an odd space? */
bool pf_is_invisible(uint32_t character);

/* Is it an accent, or a joiner or selector in an emoji: part of the character before? */
bool pf_is_combining(uint32_t character);

/* Is it one that maps are drawn with, as against a letter or a digit? */
bool pf_is_symbol(uint32_t character);

#endif
