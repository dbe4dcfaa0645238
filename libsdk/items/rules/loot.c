#include "items/rules/loot.h"

#include "items/rules/rules.h"
#include "riftmod/runtime.h"

#include <math.h>

typedef struct Reader
{
	RiftLoot loot;
	RiftTask *task;
	bool has_passed_limit;
} Reader;

bool rift_drops_in(const RiftLootEntry *entry, RiftStr biome)
{
	RIFT_EACH_MERGED_NAMED (listed, entry->node, "biome")
		if (rift_str_equal(listed->value, biome))
			return true;
	return !rift_merged_child(entry->node, "biome");
}

static bool can_hold_together(const RiftLootEntry *outer, const RiftLootEntry *inner)
{
	if (outer->min_level > inner->max_level || inner->min_level > outer->max_level)
		return false;
	RIFT_EACH_MERGED_NAMED (biome, outer->node, "biome")
		if (rift_drops_in(inner, biome->value))
			return true;
	return !rift_merged_child(outer->node, "biome");
}

/* NULL if it can drop. */
static const char *why_never(const RiftLootTable *table, const RiftLootEntry *entry)
{
	if (!entry->is_always && (entry->weight == 0 || table->rolls == 0))
		return entry->weight == 0 ? "its weight is 0" : "the table has 0 rolls";
	if (entry->max == 0)
		return "its amount is 0";
	if (entry->min_level > entry->max_level)
		return "`min_level` is above `max_level`";
	for (size_t i = 0; entry->table && i < entry->table->entries.count; i++)
		if (entry->table->entries.items[i].can_drop && can_hold_together(entry, &entry->table->entries.items[i]))
			return NULL;
	return entry->table ? "nothing in that table drops where this entry does" : NULL;
}

static void pass_limit(Reader *reader, const RiftMerged *node)
{
	if (!reader->has_passed_limit)
		rift_report(reader->task, RIFT_DIAG_OVER_LIMIT, rift_merged_key_place(node),
		            "loot tables may be %d deep, and one roll may look at %d entries", RIFT_LOOT_MAX_DEPTH,
		            RIFT_LOOT_MAX_STEPS);
	reader->has_passed_limit = true;
}

static const RiftLootTable *read_table(Reader *reader, const RiftEntry *owner, size_t depth);

static const RiftLootTable *read_nested(Reader *reader, const RiftMerged *name, size_t depth)
{
	const RiftEntry *owner = name ? rift_catalogue_find(reader->loot.catalogue, name->value) : NULL;
	if (!owner || owner->is_abstract || owner->is_incomplete)
		return NULL;
	if (depth == RIFT_LOOT_MAX_DEPTH)
	{
		pass_limit(reader, name);
		return NULL;
	}
	const RiftLootTable *table = read_table(reader, owner, depth + 1);
	if (!table)
		rift_report(reader->task, RIFT_DIAG_WRONG_KIND, rift_merged_value_place(name),
		            "`%.*s` has no Loot; to give the item itself, use `Drop`", RIFT_STR_ARG(owner->id));
	else if (!table->is_whole)
		rift_report(reader->task, RIFT_DIAG_LOOT_CYCLE, rift_merged_value_place(name),
		            "rolling `%.*s` leads to this entry, which rolls it again", RIFT_STR_ARG(owner->id));
	return table && table->is_whole ? table : NULL;
}

static RiftLootEntry read_entry(Reader *reader, const RiftLootTable *table, const RiftMerged *node, size_t depth)
{
	RiftLootEntry entry = {.node = node,
	                       .is_nested = rift_str_is(node->key, "Nested"),
	                       .is_always = rift_merged_number(node, "always", 0) != 0,
	                       .weight = rift_merged_number(node, "weight", 1),
	                       .min = rift_merged_number(node, "min", 1),
	                       .min_level = rift_merged_number(node, "min_level", -INFINITY),
	                       .max_level = rift_merged_number(node, "max_level", INFINITY)};
	entry.max = rift_merged_number(node, "max", entry.min);
	entry.id = rift_merged_value(node, entry.is_nested ? "table" : "item");
	entry.table = read_nested(reader, rift_merged_child(node, "table"), depth);
	const char *reason = why_never(table, &entry);
	entry.can_drop = !reason;
	if (!rift_is_own(reader->loot.catalogue, node))
		return entry;
	if (entry.min > entry.max && rift_merged_child(node, "min"))
		rift_report(reader->task, RIFT_DIAG_BAD_BOUNDS, rift_merged_value_place(rift_merged_child(node, "min")),
		            "`min` is %.0f, which is above `max`, %.0f", entry.min, entry.max);
	else if (reason)
		rift_report(reader->task, RIFT_DIAG_NEVER_DROPS, rift_merged_key_place(node), "`%.*s` can never drop, since %s",
		            RIFT_STR_ARG(entry.id), reason);
	return entry;
}

static void measure(RiftLootTable *table)
{
	double certain = 0, dearest = 0;
	for (const RiftLootEntry *entry = table->entries.items;
	     entry && entry < table->entries.items + table->entries.count; entry++)
	{
		double steps = entry->table ? entry->max * entry->table->steps : 0;
		certain += entry->is_always ? steps : 0;
		dearest = RIFT_MAX(dearest, entry->is_always ? 0 : steps);
		table->depth = RIFT_MAX(table->depth, entry->table ? entry->table->depth : 0);
	}
	table->depth++;
	table->steps = (table->rolls + 1) * (double)(table->entries.count + 1) + table->rolls * dearest + certain;
}

static const RiftLootTable *read_table(Reader *reader, const RiftEntry *owner, size_t depth)
{
	const RiftMerged *loot = rift_entry_component(owner, "Loot");
	RiftLootTable *table = reader->loot.tables[owner->index];
	if (table || !loot)
		return table;
	table = reader->loot.tables[owner->index] = RIFT_NEW(&reader->task->arena, RiftLootTable, 1);
	table->rolls = rift_merged_number(loot, "rolls", 1);
	table->nothing = rift_merged_number(loot, "nothing", 0);
	RIFT_EACH_MERGED (node, loot)
		if (rift_str_is(node->key, "Drop") || rift_str_is(node->key, "Nested"))
		{
			RiftLootEntry entry = read_entry(reader, table, node, depth);
			RIFT_PUSH(&reader->task->arena, &table->entries, entry);
		}
	measure(table);
	if (table->depth > RIFT_LOOT_MAX_DEPTH || table->steps > RIFT_LOOT_MAX_STEPS)
		pass_limit(reader, loot);
	table->is_whole = true;
	return table;
}

RiftLoot rift_loot_read(const RiftCatalogue *catalogue, RiftTask *task)
{
	Reader reader = {{catalogue, RIFT_NEW(&task->arena, RiftLootTable *, catalogue->entries.count)}, task, false};
	for (size_t i = 0; i < catalogue->entries.count; i++)
		read_table(&reader, catalogue->entries.items[i], 1);
	return reader.loot;
}
