/* "Did you mean": the nearest of some names to a misspelt one. */
#ifndef RIFT_BASE_SUGGEST_H
#define RIFT_BASE_SUGGEST_H

#include "base/str.h"

/* Edits (a letter added, lost, changed, or two swapped) between two names, whatever their letter case; at most `limit`
 * + 1. */
size_t rift_edit_distance(RiftStr a, RiftStr b, size_t limit);

/* Start with `{.wanted = name}` and offer each candidate. `best` stays empty unless one is close. */
typedef struct RiftSuggestion
{
	RiftStr wanted;
	RiftStr best;
	size_t distance;
	/* A bit for each letter of `wanted`, from the first offer on. */
	uint64_t letters;
} RiftSuggestion;

/* Ties go to the first by bytes, so the order of the offers does not matter. */
void rift_suggestion_offer(RiftSuggestion *suggestion, RiftStr candidate);

#endif
