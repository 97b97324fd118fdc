/* PF_ASSERT states what the library's own code guarantees; it never checks a user's input. With
 * -DPF_CHECKED a false one aborts. Without, the condition is compiled but never evaluated. */
#ifndef PF_ASSERTION_H
#define PF_ASSERTION_H

#ifdef PF_CHECKED
#include <stdio.h>
#include <stdlib.h>
#define PF_ASSERT(condition)                                                                       \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : ((void)fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))
#else
#define PF_ASSERT(condition) ((void)(0 && (condition)))
#endif

#endif
