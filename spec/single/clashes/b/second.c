#include "b/private.h"
#include "pathfind.h"
#include "shared.h"

#define SCALE(n) (100 * (n))
typedef double number;
typedef struct node {
    enum { HIGH = 7, LOW } level;
    number weight;
} getter;

/* Another file includes the <stdio.h> that declares this name. */
static number remove(number n) { return n - 1; }
HOT number twice(number n) { return n + n + 1; }
static const char spare[] = "value \" table", chosen = '"';
static number table(getter node);
static const number value = 0.5;

static number table(getter node) { return remove(twice(value)) + node.level + node.weight; }

int second(void) {
    return SCALE((int)table((struct node){LOW, HIGH})) + step() + (int)sizeof spare + chosen;
}
