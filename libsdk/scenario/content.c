/* Expectations of what has no time in it: loot, crafting, building and matches. */
#include "runtime/survival/stacks.h"
#include "scenario/stage.h"

#define MOST_STACKS 4096

static bool find_definition(Stage *stage, Entry entry, const char *key, RiftData *definition)
{
	RiftError error = {0};
	const char *id = rift_entry_text(stage, entry, key);
	*definition = rift_definition_find(stage->mods, id ? id : "", &error);
	if (rift_data_type(*definition) == RIFT_DATA_NONE)
		rift_stage_fail(stage, RIFT_DIAG_BAD_SCENARIO, entry.node, key, "%s", error.message);
	return rift_data_type(*definition) != RIFT_DATA_NONE;
}

static RiftStacks empty_stacks(Stage *stage)
{
	return (RiftStacks){RIFT_NEW_RAW(stage->arena, RiftStack, MOST_STACKS), 0, MOST_STACKS};
}

static int64_t count_of(const RiftStacks *stacks, const char *item)
{
	const RiftStack *stack = item ? rift_stacks_find(stacks, item) : NULL;
	return stack ? stack->count : 0;
}

static void expect_loot(Stage *stage, Entry entry, uint64_t seed)
{
	RiftLootChance chance = {seed, rift_entry_text(stage, entry, "biome"),
	                         rift_entry_value(stage, entry, "level").integer};
	RiftStacks drops = empty_stacks(stage);
	const char *item = rift_entry_text(stage, entry, "item");
	int64_t times = rift_entry_value(stage, entry, "times").integer, hits = 0;
	RiftData table;
	RiftError error;
	if (!find_definition(stage, entry, "table", &table))
		return;
	for (int64_t i = 0; i < times; i++)
	{
		if (!rift_loot_roll(stage->mods, table, &chance, &drops, &error))
		{
			rift_stage_fail(stage, RIFT_DIAG_BAD_SCENARIO, entry.node, "table", "%s", error.message);
			return;
		}
		hits += count_of(&drops, item) > 0;
	}
	double share = (double)hits / (double)times;
	if (fabs(share - rift_entry_value(stage, entry, "share").number) > rift_entry_value(stage, entry, "within").number)
		rift_stage_fail(stage, RIFT_DIAG_SCENARIO_FAILED, entry.node, "share", "it dropped in %.2f%% of the rolls",
		                share * 100);
}

/* The schema lists the words of `result` in the order of the runtime's enumeration. */
static void expect_result(Stage *stage, Entry entry, size_t result)
{
	const RiftStrList *words = &rift_block_field(entry.block, RIFT_STR("result"))->enumeration->words;
	if ((size_t)rift_entry_value(stage, entry, "result").integer != result)
		rift_stage_fail(stage, RIFT_DIAG_SCENARIO_FAILED, entry.node, "result", "the result is `%.*s`, not `%s`",
		                RIFT_STR_ARG(result < words->count ? words->items[result] : RIFT_STR("no_room")),
		                rift_entry_text(stage, entry, "result"));
}

static void expect_craft(Stage *stage, Entry entry)
{
	RiftStacks inventory = empty_stacks(stage);
	RiftData recipe;
	if (!find_definition(stage, entry, "recipe", &recipe))
		return;
	EACH_ENTRY (have, entry, "Have")
	{
		RiftStack stack = {rift_entry_text(stage, have, "item"), rift_entry_value(stage, have, "count").integer};
		if (stack.item && inventory.count < inventory.capacity)
			inventory.stacks[inventory.count++] = stack;
	}
	expect_result(stage, entry, rift_craft(recipe, &inventory, rift_entry_text(stage, entry, "station")));
	EACH_ENTRY (left, entry, "Left")
	{
		int64_t count = count_of(&inventory, rift_entry_text(stage, left, "item"));
		if (count != rift_entry_value(stage, left, "count").integer)
			rift_stage_fail(stage, RIFT_DIAG_SCENARIO_FAILED, left.node, "count",
			                "the inventory is left with %.0f of it", (double)count);
	}
}

static void expect_fit(Stage *stage, Entry entry)
{
	RiftValues taken = rift_entry_values(stage, entry, "taken");
	const char **names = rift_alloc(stage->arena, taken.count, sizeof(char *));
	for (size_t i = 0; i < taken.count; i++)
		names[i] = rift_str_copy(stage->arena, taken.items[i].text).data;
	RiftBuiltPiece host = {.taken = names, .taken_count = taken.count};
	RiftData piece;
	if (find_definition(stage, entry, "host", &host.definition) && find_definition(stage, entry, "piece", &piece))
		expect_result(stage, entry, rift_piece_fit(&host, rift_entry_text(stage, entry, "socket"), piece, NULL));
}

static void expect_seats(Stage *stage, Entry entry, const RiftMatch *match)
{
	uint32_t bots = 0;
	bool is_seated = rift_match_seat(match, (uint32_t)rift_entry_value(stage, entry, "humans").integer, &bots);
	if (is_seated != (rift_entry_value(stage, entry, "seated").integer != 0))
		rift_stage_fail(stage, RIFT_DIAG_SCENARIO_FAILED, entry.node, "humans", "%s",
		                is_seated ? "they all get a place" : "there are too few places");
	else if (is_seated && rift_child(entry.node, "bots") && bots != rift_entry_value(stage, entry, "bots").integer)
		rift_stage_fail(stage, RIFT_DIAG_SCENARIO_FAILED, entry.node, "bots", "the number of bots is %u", bots);
}

static void expect_match(Stage *stage, Entry entry)
{
	Pairs chosen = rift_entry_pairs(stage, entry, "choose"), wanted = rift_entry_pairs(stage, entry, "is");
	RiftMatchChoice *choices = RIFT_NEW(stage->arena, RiftMatchChoice, chosen.count);
	for (size_t i = 0; i < chosen.count; i++)
		choices[i] = (RiftMatchChoice){chosen.items[i].name, chosen.items[i].number};
	RiftMatch match = {
	    .preset = rift_entry_text(stage, entry, "preset"), .choices = choices, .choice_count = chosen.count};
	if (!find_definition(stage, entry, "match", &match.definition))
		return;
	for (size_t i = 0; i < wanted.count; i++)
	{
		const Pair *pair = &wanted.items[i];
		RiftMatchRule rule;
		if (!rift_match_rule(&match, pair->name, &rule))
			rift_stage_fail(stage, RIFT_DIAG_BAD_SCENARIO, pair->node, NULL,
			                "the match has no such rule, or no such preset");
		else if (fabs(rule.value - pair->number) > 1e-9)
			rift_stage_fail(stage, RIFT_DIAG_SCENARIO_FAILED, pair->node, NULL, "it plays with %.10g, not %.10g",
			                rule.value, pair->number);
	}
	if (rift_child(entry.node, "humans") || rift_child(entry.node, "bots"))
		expect_seats(stage, entry, &match);
}

void rift_expect_content(Stage *stage, Entry scenario)
{
	EACH_ENTRY (entry, scenario, "ExpectLoot")
		expect_loot(stage, entry, (uint64_t)rift_entry_value(stage, scenario, "seed").integer);
	EACH_ENTRY (entry, scenario, "ExpectCraft")
		expect_craft(stage, entry);
	EACH_ENTRY (entry, scenario, "ExpectFit")
		expect_fit(stage, entry);
	EACH_ENTRY (entry, scenario, "ExpectMatch")
		expect_match(stage, entry);
}
