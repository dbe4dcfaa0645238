#include "runtime/mods.h"

#include <stdlib.h>
#include <string.h>

/* A day as the number YYYYMMDD, with a year of 0 for one that comes round every year. */
typedef int64_t Day;
#define ONE_YEAR 10000
#define NO_DAY 0

/* A longer one is no asset's name. */
#define MAX_SWAPPED_NAME 1024

typedef struct Swap
{
	const char *from, *to;
	size_t order;
} Swap;

struct RiftSwaps
{
	RiftAllocator allocator;
	/* Sorted by `from`, each once. */
	Swap *items;
	size_t count, capacity;
};

static Day day_of(RiftData season, const char *field)
{
	const char *text = rift_data_text(rift_data_get(season, field), "");
	Day day = NO_DAY;
	for (size_t i = 0; i < sizeof "2024-01-20" - 1 && text[i]; i++)
		if (text[i] >= '0' && text[i] <= '9')
			day = day * 10 + (text[i] - '0');
	return day;
}

static Day in_year_of(Day day, Day dated)
{
	return dated - dated % ONE_YEAR + day;
}

/* An end with no year takes the year that makes the window shortest. An end that is left out is open. */
static bool is_within(Day first, Day last, Day today)
{
	if (first < ONE_YEAR && last < ONE_YEAR)
	{
		Day day = today % ONE_YEAR;
		last = last == NO_DAY ? ONE_YEAR : last;
		return first <= last ? first <= day && day <= last : first <= day || day <= last;
	}
	if (first != NO_DAY && first < ONE_YEAR)
		first = in_year_of(first, last) - (in_year_of(first, last) > last ? ONE_YEAR : 0);
	if (last != NO_DAY && last < ONE_YEAR)
		last = in_year_of(last, first) + (in_year_of(last, first) < first ? ONE_YEAR : 0);
	return first <= today && (last == NO_DAY || today <= last);
}

static bool is_in_season(RiftData season, const RiftConditions *conditions)
{
	Day first = day_of(season, "starts"), last = day_of(season, "ends");
	if (first == NO_DAY && last == NO_DAY)
		return true;
	Day today = (Day)conditions->year * ONE_YEAR + (Day)conditions->month * 100 + conditions->day;
	return conditions->month != 0 && is_within(first, last, today);
}

bool rift_season_is_on(RiftData season, const RiftConditions *conditions)
{
	static const RiftConditions unknown;
	conditions = conditions ? conditions : &unknown;
	for (size_t i = 0; i < conditions->switched_off_count; i++)
		if (strcmp(conditions->switched_off[i], rift_definition_id(season)) == 0)
			return false;
	RiftData biomes = rift_data_get(season, "biomes");
	return strcmp(rift_data_name(season), RIFT_SEASON_KIND) == 0 && is_in_season(season, conditions) &&
	       (rift_data_count(biomes) == 0 || rift_data_has(biomes, conditions->biome));
}

static bool add_swap(RiftSwaps *swaps, RiftData entry, RiftError *error)
{
	Swap swap = {rift_data_text(rift_data_get(entry, "from"), NULL), rift_data_text(rift_data_get(entry, "to"), NULL),
	             swaps->count};
	if (!swap.from || !swap.to || !memchr(swap.from, 0, MAX_SWAPPED_NAME + 1))
		return true;
	Swap *items =
	    rift_take_more(&swaps->allocator, swaps->items, &swaps->capacity, swaps->count + 1, sizeof swap, error);
	if (!items)
		return false;
	swaps->items = items;
	items[swaps->count++] = swap;
	return true;
}

/* Any list of blocks with `from` and `to` is one of swaps, so that a game can add kinds of its own. */
static bool add_season(RiftSwaps *swaps, RiftData season, RiftError *error)
{
	for (size_t i = 0; i < rift_data_count(season); i++)
	{
		RiftData list = rift_data_at(season, i);
		for (size_t j = 0; j < rift_data_count(list) && rift_data_type(rift_data_at(list, j)) == RIFT_DATA_BLOCK; j++)
			if (!add_swap(swaps, rift_data_at(list, j), error))
				return false;
	}
	return true;
}

static int compare_names(const void *a, const void *b)
{
	return strcmp(((const Swap *)a)->from, ((const Swap *)b)->from);
}

static int compare_latest_first(const void *a, const void *b)
{
	int order = compare_names(a, b);
	size_t x = ((const Swap *)a)->order, y = ((const Swap *)b)->order;
	return order ? order : (x < y) - (x > y);
}

static void keep_latest(RiftSwaps *swaps)
{
	if (swaps->count == 0)
		return;
	qsort(swaps->items, swaps->count, sizeof(Swap), compare_latest_first);
	size_t kept = 1;
	for (size_t i = 1; i < swaps->count; i++)
		if (compare_names(&swaps->items[kept - 1], &swaps->items[i]) != 0)
			swaps->items[kept++] = swaps->items[i];
	swaps->count = kept;
}

RiftSwaps *rift_swaps_create(const RiftMods *mods, const RiftConditions *conditions, RiftError *error)
{
	RiftSwaps *swaps = RIFT_TAKE(&mods->options.allocator, RiftSwaps, 1, error);
	if (!swaps)
		return NULL;
	swaps->allocator = mods->options.allocator;
	RiftError failure = {0};
	for (RiftData season = {0}; rift_season_next(mods, &season, &failure);)
		if (rift_season_is_on(season, conditions) && !add_season(swaps, season, &failure))
			break;
	if (failure.kind == RIFT_OK)
	{
		keep_latest(swaps);
		return swaps;
	}
	rift_set_error(error, failure.kind, "%s", failure.message);
	rift_swaps_destroy(swaps);
	return NULL;
}

void rift_swaps_destroy(RiftSwaps *swaps)
{
	if (!swaps)
		return;
	RiftAllocator allocator = swaps->allocator;
	rift_give_back(&allocator, swaps->items);
	rift_give_back(&allocator, swaps);
}

const char *rift_swaps_apply(const RiftSwaps *swaps, const char *name)
{
	if (!swaps || !name || swaps->count == 0)
		return name;
	const Swap *swap = bsearch(&(Swap){.from = name}, swaps->items, swaps->count, sizeof(Swap), compare_names);
	return swap ? swap->to : name;
}
