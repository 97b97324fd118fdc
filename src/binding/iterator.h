/* The functions that `for` loops call. */
#ifndef PFL_ITERATOR_H
#define PFL_ITERATOR_H

#include "binding/object.h"

/* Returns the next item of the value at `subject`, or nothing. `*place` is 0 at first, and is kept
 * from call to call. */
typedef int pfl_next_item(lua_State *L, int subject, uint64_t *place);

/* Pushes an iterator over the value at `subject`, and returns 1. */
int pfl_push_iterator(lua_State *L, pfl_next_item *next, int subject);

/* The same over the object on top, with all four values of a `for` loop: from Lua 5.4 on, leaving
 * the loop releases that object. */
int pfl_push_closing_loop(lua_State *L, pfl_next_item *next);

/* The native part of a subject that is known to be of that type. Raises if it is released. */
static inline void *pfl_subject(lua_State *L, int subject, pfl_type type) {
    return pfl_native(L, subject, type, lua_touserdata(L, subject));
}

#endif
