#include "items/name_set.h"

#include "base/suggest.h"

#define MOST_COMPARISONS 2000000

bool rift_name_set_add(RiftArena *arena, RiftNameSet *set, RiftStr name)
{
	bool is_new = rift_table_add_new(arena, &set->indices, name);
	if (is_new)
		RIFT_PUSH(arena, &set->names, name);
	return is_new;
}

RiftStr rift_name_set_nearest(RiftNameSet *set, RiftStr wanted)
{
	RiftSuggestion suggestion = {.wanted = wanted};
	size_t count = set->comparisons < MOST_COMPARISONS ? set->names.count : 0;
	for (size_t i = 0; i < count; i++)
		rift_suggestion_offer(&suggestion, set->names.items[i]);
	set->comparisons += count;
	return suggestion.best;
}
