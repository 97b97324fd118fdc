/* What a mover does about others before it touches them. It steps aside from one on a collision
 * course. Held up by oncoming traffic it bears right, and those behind it follow suit, which turns
 * a jam into lanes or a roundabout. */
#ifndef PF_ANTICIPATION_H
#define PF_ANTICIPATION_H

#include "core/swarm/encounter.h"

/* Bends the move, for the first `count` bodies that the swarm's hash has found. */
void pf_anticipate(pf_mover *mover, pf_encounter *encounter, size_t count);

#endif
