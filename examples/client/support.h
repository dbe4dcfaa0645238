/* The client ends when the machine fails it. What a mod gets wrong is never such a failure. */
#ifndef CLIENT_SUPPORT_H
#define CLIENT_SUPPORT_H

#include <stddef.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

_Noreturn void give_up(const char *what, const char *reason);
/* Zeroed. */
void *allocate(size_t count, size_t size);
/* Makes room for `needed` items in a growing array, which may move. */
void *reserve(void *items, size_t *capacity, size_t needed, size_t size);

#endif
