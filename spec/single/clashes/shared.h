#ifndef SHARED_H
#define SHARED_H

#define INLINE static inline
#define HOT INLINE

/* Its members are named as the private names of the .c files are. */
typedef struct {
    int value, table;
} record;
#define VALUE_OF(item) ((item).value)

struct opaque;
int peek(const struct opaque *box);

#endif
