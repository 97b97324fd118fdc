/* A program whose files repeat each kind of private name, for `make single` to keep apart. */
#ifndef CLASHES_H
#define CLASHES_H

int first(void);
int second(void);

#endif
