#include "runtime/support.h"
#include "runtime/survival/stacks.h"
#include "runtime/world/numbers.h"

typedef struct Roll
{
	const RiftMods *mods;
	RiftLootChance *chance;
	RiftStacks *drops;
	const char *id;
	size_t steps;
	RiftError *error;
} Roll;

/* A table's `Drop` entries and then its `Nested` ones. */
typedef struct Entries
{
	RiftData drops, nested;
	size_t drop_count, count;
} Entries;

static RiftData entry_at(const Entries *entries, size_t index)
{
	return index < entries->drop_count ? rift_data_at(entries->drops, index)
	                                   : rift_data_at(entries->nested, index - entries->drop_count);
}

static bool applies(Roll *roll, RiftData entry)
{
	RiftData biomes = rift_data_get(entry, "biome");
	roll->steps += rift_data_count(biomes) / 16;
	return roll->steps <= RIFT_LOOT_MAX_STEPS &&
	       roll->chance->level >= rift_data_integer(rift_data_get(entry, "min_level"), INT64_MIN) &&
	       roll->chance->level <= rift_data_integer(rift_data_get(entry, "max_level"), INT64_MAX) &&
	       (rift_data_count(biomes) == 0 || rift_data_has(biomes, roll->chance->biome));
}

static bool is_certain(RiftData entry)
{
	return rift_data_boolean(rift_data_get(entry, "always"), false);
}

static double weight_of(Roll *roll, RiftData entry)
{
	double weight = rift_data_number(rift_data_get(entry, "weight"), 1);
	return weight > 0 && !is_certain(entry) && applies(roll, entry) ? weight : 0;
}

static bool spend(Roll *roll, size_t steps, size_t depth)
{
	roll->steps += steps;
	return (roll->steps <= RIFT_LOOT_MAX_STEPS && depth <= RIFT_LOOT_MAX_DEPTH) ||
	       RIFT_FAIL(roll->error, RIFT_ERROR_OVER_LIMIT, "the loot of `%s` is nested too deeply, or has too many rolls",
	                 roll->id);
}

static bool roll_table(Roll *roll, RiftData table, size_t depth);

static bool give(Roll *roll, const Entries *entries, size_t index, size_t depth)
{
	RiftData entry = entry_at(entries, index);
	int64_t amount = rift_data_amount(entry, "min", 1), most = rift_data_amount(entry, "max", amount);
	if (most > amount)
		amount += (int64_t)(draw_fraction(&roll->chance->seed) * (double)(most - amount + 1));
	if (index < entries->drop_count)
		return rift_stacks_add(roll->drops, (RiftStack){rift_data_text(rift_data_get(entry, "item"), ""), amount}) ||
		       RIFT_FAIL(roll->error, RIFT_ERROR_BAD_ARGUMENT, "the loot of `%s` needs room for more than %zu stacks",
		                 roll->id, roll->drops->capacity);
	RiftData table = rift_definition_find(roll->mods, rift_data_text(rift_data_get(entry, "table"), ""), roll->error);
	bool is_rolled = rift_data_type(table) != RIFT_DATA_NONE;
	for (; is_rolled && amount > 0; amount--)
		is_rolled = roll_table(roll, table, depth + 1);
	return is_rolled;
}

static bool draw(Roll *roll, const Entries *entries, double total, size_t depth)
{
	double mark = draw_fraction(&roll->chance->seed) * total, passed = 0;
	for (size_t i = 0; i < entries->count; i++)
	{
		passed += weight_of(roll, entry_at(entries, i));
		if (mark < passed)
			return give(roll, entries, i, depth);
	}
	return true;
}

static bool roll_table(Roll *roll, RiftData table, size_t depth)
{
	RiftData loot = rift_data_get(table, "Loot");
	if (rift_data_type(loot) != RIFT_DATA_BLOCK)
		return RIFT_FAIL(roll->error, RIFT_ERROR_NOT_FOUND, "`%s` has no Loot", rift_definition_id(table));
	Entries entries = {.drops = rift_data_get(loot, "Drop"), .nested = rift_data_get(loot, "Nested")};
	entries.drop_count = rift_data_count(entries.drops);
	entries.count = entries.drop_count + rift_data_count(entries.nested);
	double total = 0;
	bool is_rolled = spend(roll, entries.count + 1, depth);
	for (size_t i = 0; is_rolled && i < entries.count; i++)
	{
		total += weight_of(roll, entry_at(&entries, i));
		if (is_certain(entry_at(&entries, i)) && applies(roll, entry_at(&entries, i)))
			is_rolled = give(roll, &entries, i, depth);
	}
	total += rift_data_number(rift_data_get(loot, "nothing"), 0);
	for (int64_t rolls = rift_data_amount(loot, "rolls", 1); is_rolled && rolls > 0; rolls--)
		is_rolled = spend(roll, entries.count + 1, depth) && draw(roll, &entries, total, depth);
	return is_rolled && spend(roll, 0, depth);
}

bool rift_loot_roll(const RiftMods *mods, RiftData table, RiftLootChance *chance, RiftStacks *drops, RiftError *error)
{
	drops->count = 0;
	if (roll_table(&(Roll){mods, chance, drops, rift_definition_id(table), 0, error}, table, 1))
		return true;
	drops->count = 0;
	return false;
}
