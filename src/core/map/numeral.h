/* Which values in a map's text are numbers. Lua's own rule would take "0x10" and "1e5" too, and
 * differs between versions. */
#ifndef PF_NUMERAL_H
#define PF_NUMERAL_H

#include "core/map/maptext.h"

typedef enum {
    PF_NOT_NUMERAL,
    PF_NUMERAL,           /* -1, 007, 2.5, 2,5 or 1.0e+00 */
    PF_AMBIGUOUS_NUMERAL, /* 1,234: the comma may be a decimal one or stand for thousands */
} pf_numeral;

enum { PF_MAX_NUMERAL_SIZE = 32 };

/* A whole number of more digits than a double holds is text. */
pf_numeral pf_numeral_form(pf_text text);

/* Does it start with a typographer's minus sign and a digit, or with a full-width sign or digit? */
bool pf_is_typeset_numeral(pf_text text);

/* What stands between the numbers of a row like "0,1,0" or "-1 12 -1"; 0 for any other row. */
char pf_numerals_separator(pf_text row);

/* The id in a number to which Tiled's CSV export has added flip flags; any other number as it is.
 */
double pf_without_flip_flags(double number);

#endif
