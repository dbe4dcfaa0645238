#include "items/rules/rules.h"

#include "items/name_set.h"
#include "items/rules/loot.h"
#include "items/rules/recipes.h"

#include <math.h>

#define STEP_TOLERANCE 1e-9

static bool check_order(const RiftMerged *block, RiftTask *task)
{
	double min = rift_merged_number(block, "min", -INFINITY), max = rift_merged_number(block, "max", INFINITY);
	if (min > max)
		rift_report(task, RIFT_DIAG_BAD_BOUNDS, rift_merged_key_place(block), "`min` is %g, which is above `max`, %g",
		            min, max);
	return min <= max;
}

static void check_rule_value(const RiftMerged *rule, const RiftMerged *node, double value, RiftTask *task)
{
	double min = rift_merged_number(rule, "min", -INFINITY), max = rift_merged_number(rule, "max", INFINITY);
	double step = rift_merged_number(rule, "step", 0), start = isfinite(min) ? min : 0;
	RiftStr name = rift_merged_value(rule, "name");
	if (value < min || value > max)
		rift_report(task, RIFT_DIAG_BAD_BOUNDS, rift_merged_value_place(node), "`%.*s` is at %s %g, so it cannot be %g",
		            RIFT_STR_ARG(name), value < min ? "least" : "most", value < min ? min : max, value);
	else if (step > 0 && fabs((value - start) / step - round((value - start) / step)) > STEP_TOLERANCE)
		rift_report(task, RIFT_DIAG_BAD_BOUNDS, rift_merged_value_place(node),
		            "`%.*s` goes in steps of %g from %g, so it cannot be %g", RIFT_STR_ARG(name), step, start, value);
}

/* A match's Rules or Presets. */
typedef struct Named
{
	const char *kind;
	RiftNameSet names;
	RIFT_ARRAY(const RiftMerged *) blocks;
} Named;

static Named index_named(const RiftMerged *match, const char *kind, RiftArena *arena)
{
	Named named = {.kind = kind};
	RIFT_EACH_MERGED_NAMED (block, match, kind)
		if (rift_name_set_add(arena, &named.names, rift_merged_value(block, "name")))
			RIFT_PUSH(arena, &named.blocks, block);
	return named;
}

static const RiftMerged *find_named(const Named *named, RiftStr name)
{
	size_t index = rift_table_get(&named->names.indices, name);
	return index < named->blocks.count ? named->blocks.items[index] : NULL;
}

/* NULL after reporting. */
static const RiftMerged *require_named(Named *named, RiftStr name, const RiftMerged *use, RiftTask *task)
{
	const RiftMerged *found = find_named(named, name);
	if (found)
		return found;
	RiftDiagnostic *diagnostic = rift_report(task, RIFT_DIAG_DANGLING_REFERENCE, rift_merged_value_place(use),
	                                         "the match has no %s `%.*s`", named->kind, RIFT_STR_ARG(name));
	rift_suggest(task, diagnostic, rift_name_set_nearest(&named->names, name));
	return NULL;
}

static double map_entry_number(const RiftMerged *entry)
{
	RiftMerged value = *entry, holder = {0};
	value.key = entry->field->name;
	rift_merged_set_children(&holder, &value, 1);
	return rift_field_number(&holder, entry->field, 0);
}

static void check_overridden(const RiftMerged *rule, const RiftMerged *preset, const RiftMerged *setting,
                             RiftTask *task)
{
	if (rule && rift_merged_number(rule, "value", map_entry_number(setting)) != map_entry_number(setting))
		rift_report(task, RIFT_DIAG_PRESET_OVERRIDES, rift_merged_value_place(rift_merged_child(rule, "value")),
		            "the preset `%.*s` sets `%.*s` to %.*s, so this has no effect",
		            RIFT_STR_ARG(rift_merged_value(preset, "name")), RIFT_STR_ARG(setting->key),
		            RIFT_STR_ARG(setting->value));
}

static void check_match(const RiftEntry *entry, const RiftMerged *match, RiftTask *task)
{
	RiftArena scratch = {0};
	const RiftMerged *choice = rift_merged_child(match, "preset"),
	                 *written = rift_merged_child(entry->written, "Match");
	Named presets = index_named(match, "Preset", &scratch), rules = index_named(match, "Rule", &scratch);
	/* A value that came with the preset's own definition is only the default for other presets. */
	Named own_rules = index_named(rift_merged_child(written, "Preset") ? NULL : written, "Rule", &scratch);
	const RiftMerged *chosen =
	    choice && choice->value.size ? require_named(&presets, choice->value, choice, task) : NULL;
	RIFT_EACH_MERGED_NAMED (rule, match, "Rule")
		if (check_order(rule, task) && rift_merged_child(rule, "value"))
			check_rule_value(rule, rift_merged_child(rule, "value"), rift_merged_number(rule, "value", 0), task);
	RIFT_EACH_MERGED_NAMED (preset, match, "Preset")
		RIFT_EACH_MERGED (setting, rift_merged_child(preset, "sets"))
		{
			const RiftMerged *rule = require_named(&rules, setting->key, setting, task);
			if (rule)
				check_rule_value(rule, setting, map_entry_number(setting), task);
			if (preset == chosen)
				check_overridden(find_named(&own_rules, setting->key), preset, setting, task);
		}
	rift_arena_free(&scratch);
}

static void check_piece(const RiftMerged *piece, RiftNameSet *types, bool knows_all, RiftTask *task)
{
	if (!rift_merged_child(piece, "fits") && rift_merged_number(piece, "grounded", 0) == 0)
		rift_report(task, RIFT_DIAG_NO_SOCKET, rift_merged_key_place(piece),
		            "this piece has neither `fits` nor `grounded`, so it can never be built");
	RIFT_EACH_MERGED_NAMED (fits, knows_all ? piece : NULL, "fits")
	{
		if (rift_table_has(&types->indices, fits->value))
			continue;
		RiftDiagnostic *diagnostic = rift_report(task, RIFT_DIAG_NO_SOCKET, rift_merged_value_place(fits),
		                                         "no piece has a socket of the type `%.*s`", RIFT_STR_ARG(fits->value));
		rift_suggest(task, diagnostic, rift_name_set_nearest(types, fits->value));
	}
}

void rift_check_content(const RiftCatalogue *catalogue, const RiftInheritance *input, RiftTask *task)
{
	RiftNameSet types = {0};
	for (size_t i = 0; i < catalogue->entries.count; i++)
	{
		const RiftMerged *piece = rift_entry_component(catalogue->entries.items[i], "Piece");
		RIFT_EACH_MERGED_NAMED (socket, piece, "Socket")
			rift_name_set_add(&task->arena, &types, rift_merged_value(socket, "type"));
	}
	for (size_t i = 0; i < catalogue->entries.count; i++)
	{
		const RiftEntry *entry = catalogue->entries.items[i];
		if (entry->is_abstract || entry->is_incomplete)
			continue;
		RIFT_EACH_MERGED (component, &entry->tree)
		{
			if (!component->has_block || !rift_is_own(catalogue, component))
				continue;
			if (rift_str_is(component->key, "Roll"))
				check_order(component, task);
			else if (rift_str_is(component->key, "Match"))
				check_match(entry, component, task);
			else if (rift_str_is(component->key, "Piece"))
				check_piece(component, &types, rift_knows_all(input), task);
		}
	}
	RiftLoot loot = rift_loot_read(catalogue, task);
	RiftArena scratch = {0};
	RiftRecipes recipes = rift_recipes_read(catalogue, &scratch);
	if (!input->is_part)
		rift_check_supply(&recipes, &loot, task);
	rift_check_matter(&recipes, task);
	rift_arena_free(&scratch);
	rift_check_seasons(catalogue, task);
	rift_check_slots(catalogue, rift_knows_all(input), task);
}
