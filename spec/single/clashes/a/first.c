#include <stddef.h>

#ifdef NEVER_DEFINED
#include "shared.h"
#endif
#include "pathfind.h"
#include "private.h"
#include "shared.h"

#define SCALE(n) (10 * (n))
enum { LOW = 1, HIGH };
typedef int number;
typedef number (*getter)(void);
struct node {
    number value, table[HIGH];
    number (*twice)(number);
    getter getter;
};
struct opaque {
    int secret;
};

static const number table[] = {LOW, HIGH}, spare = 3;
static number value(void) { return table[1] + spare; }
HOT number twice(number n) { return 2 * n; }
static number (*const chosen[])(void) = {value};

int peek(const struct opaque *box) { return box->secret; }

int first(void) {
    struct node node = {.value = value(), .twice = twice, .getter = chosen[0]};
    record item = {.value = node.twice(node.value), .table = (int)offsetof(struct node, value)};
    return SCALE(VALUE_OF(item) + item.table) + step() + peek(&(struct opaque){node.getter()});
}
