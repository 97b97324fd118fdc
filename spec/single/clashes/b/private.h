#ifndef PRIVATE_H
#define PRIVATE_H

#define STEP 2
static inline int step(void) { return STEP; }

#endif
