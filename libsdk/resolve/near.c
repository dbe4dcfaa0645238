/* A slip leaves the start or the end of a name intact, so the right one is a close neighbour in one of two orders. */
#include "resolve/near.h"

#include "base/path.h"
#include "base/suggest.h"
#include "base/table.h"

enum
{
	CLOSE_REACH = 6,
	REACH = 96
};

static int compare_starts(const void *first, const void *second)
{
	RiftStr a = *(const RiftStr *)first, b = *(const RiftStr *)second;
	for (size_t i = 0; i < RIFT_MIN(a.size, b.size); i++)
		if (a.data[i] != b.data[i] && rift_ascii_lower(a.data[i]) != rift_ascii_lower(b.data[i]))
			return RIFT_COMPARE((unsigned char)rift_ascii_lower(a.data[i]), (unsigned char)rift_ascii_lower(b.data[i]));
	return a.size != b.size ? RIFT_COMPARE(a.size, b.size) : rift_str_compare(a, b);
}

static int compare_ends(const void *first, const void *second)
{
	RiftStr a = *(const RiftStr *)first, b = *(const RiftStr *)second;
	for (size_t i = 1; i <= RIFT_MIN(a.size, b.size); i++)
	{
		unsigned char from_a = (unsigned char)rift_ascii_lower(a.data[a.size - i]);
		unsigned char from_b = (unsigned char)rift_ascii_lower(b.data[b.size - i]);
		if (from_a != from_b)
			return RIFT_COMPARE(from_a, from_b);
	}
	return a.size != b.size ? RIFT_COMPARE(a.size, b.size) : rift_str_compare(a, b);
}

/* A search reads a run of neighbours, which is several times quicker where their letters lie together. */
static void gather_letters(RiftArena *arena, RiftStr *names, size_t count)
{
	for (size_t i = 0; i < count; i++)
		names[i] = rift_str_copy(arena, names[i]);
}

RiftNearNames rift_near_names(RiftArena *arena, RiftStrList *names)
{
	RiftNearNames sorted = {names->items, rift_alloc_copy(arena, names->items, names->count, sizeof(RiftStr)),
	                        names->count};
	rift_sort(sorted.by_start, sorted.count, sizeof(RiftStr), compare_starts);
	rift_sort(sorted.by_end, sorted.count, sizeof(RiftStr), compare_ends);
	gather_letters(arena, sorted.by_start, sorted.count);
	gather_letters(arena, sorted.by_end, sorted.count);
	return sorted;
}

/* The same for any order of the words. */
static uint64_t hash_of_words(RiftStr name)
{
	uint64_t sum = 0;
	for (RiftStr rest = rift_path_name(name), word; rift_str_split(&rest, '_', &word);)
		sum += rift_hash(word.data, word.size, 0);
	return sum;
}

typedef struct Search
{
	RiftSuggestion slip;
	size_t last_part_size;
	uint64_t words;
	RiftStr rearranged;
	/* How many names on each side are looked at. */
	size_t reach;
} Search;

static void offer_neighbours(Search *search, const RiftStr *names, size_t count,
                             int (*compare)(const void *, const void *))
{
	size_t low = 0;
	for (size_t high = count; low < high;)
	{
		size_t middle = low + (high - low) / 2;
		if (compare(&names[middle], &search->slip.wanted) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	for (size_t i = low - RIFT_MIN(low, search->reach); i < RIFT_MIN(count, low + search->reach); i++)
	{
		rift_suggestion_offer(&search->slip, names[i]);
		if (!search->rearranged.size && rift_path_name(names[i]).size == search->last_part_size &&
		    hash_of_words(names[i]) == search->words)
			search->rearranged = names[i];
	}
}

/* Whether it has found a name that only one slip sets apart, which no other betters. */
static bool look_around(Search *search, const RiftNearNames *names, size_t reach)
{
	search->reach = reach;
	offer_neighbours(search, names->by_start, names->count, compare_starts);
	offer_neighbours(search, names->by_end, names->count, compare_ends);
	return search->slip.best.size && search->slip.distance < 2;
}

RiftStr rift_near_find(const RiftNearNames *names, RiftStr wanted)
{
	Search search = {
	    .slip.wanted = wanted, .last_part_size = rift_path_name(wanted).size, .words = hash_of_words(wanted)};
	bool is_one_slip = look_around(&search, names, CLOSE_REACH) || look_around(&search, names, REACH);
	return is_one_slip || !search.rearranged.size ? search.slip.best : search.rearranged;
}
