#include <stdio.h>

#include "pathfind.h"

int main(void) { return printf("%d %d\n", first(), second()) < 0; }
