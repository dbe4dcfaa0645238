/* Whether some mix of processes gains without end, by the simplex method. */
#ifndef RIFT_ITEMS_RULES_SIMPLEX_H
#define RIFT_ITEMS_RULES_SIMPLEX_H

#include "base/memory.h"

/*
 * `table` has `rows + 1` rows of `columns` numbers, and is overwritten. A column is a process: what one run takes of
 * each row's good (negative where it gives), and last what it takes of all goods together. True if there is a mix that
 * takes none of any good and gives some; `runs` then has how often it runs each process.
 */
bool rift_find_endless_gain(RiftArena *arena, double *table, size_t rows, size_t columns, double *runs);

#endif
