/* A weapon's entries in the tables of stats, charge factors and costs. Each starts as a copy of its base's. */
#include "games/riftbreaker/weapon.h"
#include "resolve/path.h"

#include <math.h>

#define TABLES "scripts/blueprint_tables/"

static RiftEdit *add_entry(const RiftWeapon *weapon, RiftEdit *table, RiftEdit *stock_entry, RiftStr blueprint)
{
	RiftEdit *entry = stock_entry ? stock_entry : RIFT_NEW(weapon->arena, RiftEdit, 1);
	entry->key = entry->written_key = blueprint;
	return rift_edit_insert(table, entry, NULL);
}

static RiftStr number_text(const RiftWeapon *weapon, double number)
{
	return rift_format(weapon->arena, "%.9g", number);
}

static RiftStr upper_case(RiftArena *arena, RiftStr text)
{
	char *upper = rift_alloc(arena, text.size + 1, 1);
	for (size_t i = 0; i < text.size; i++)
		upper[i] = (char)(text.data[i] >= 'a' && text.data[i] <= 'z' ? text.data[i] - 'a' + 'A' : text.data[i]);
	return (RiftStr){upper, text.size};
}

/* NAN where it is not known. */
typedef struct Range
{
	double usual, min, max;
} Range;

static double stock_number(const RiftEdit *definition, const char *key)
{
	double number;
	return rift_parse_number(rift_edit_value(definition, key), &number) ? number : NAN;
}

static double first_known(double number, double otherwise)
{
	return isnan(number) ? otherwise : number;
}

static Range range_of(const RiftMerged *stat, Range base)
{
	double value = rift_merged_number(stat, "value", NAN), by = rift_merged_number(stat, "by", 1);
	double min = rift_merged_number(stat, "min", NAN), max = rift_merged_number(stat, "max", NAN);
	double reference = first_known(base.usual, base.min);
	if (!isnan(value) && (isnan(reference) || reference == 0))
		base.min = base.max = value;
	else if (!isnan(value))
		base = (Range){value, base.min * value / reference, base.max * value / reference};
	Range range = {.min = first_known(min, first_known(base.min, max))};
	range.max = first_known(max, first_known(base.max, range.min));
	range.usual = first_known(value, first_known(min, first_known(base.usual, range.min)));
	return (Range){range.usual * by, range.min * by, range.max * by};
}

/* The game may or may not roll a stat with no `BASE_` feature, but a weapon that is given a value is to have it. */
static RiftStr features_of(const RiftWeapon *weapon, const RiftMerged *stat, RiftStr inherited)
{
	if (rift_merged_child(stat, "features"))
		return upper_case(weapon->arena, rift_merged_value(stat, "features"));
	if (!inherited.size)
		return RIFT_STR("BASE_MINMAX|MODABLE");
	bool is_only_rolled = !rift_str_has(inherited, "BASE_");
	return is_only_rolled && rift_merged_child(stat, "value")
	           ? rift_format(weapon->arena, "BASE_MINMAX|%.*s", RIFT_STR_ARG(inherited))
	           : inherited;
}

static void report_no_number(const RiftWeapon *weapon, const RiftWeaponTier *tier, const RiftMerged *name)
{
	if (weapon->making->packs)
		rift_report(weapon->making->task, RIFT_DIAG_TARGET_GONE, rift_merged_value_place(name),
		            "`%s` has no `%.*s`, so this needs a `value`", tier->base_carried.data, RIFT_STR_ARG(name->value));
	else
		rift_report_needs_packs(weapon->making, rift_merged_value_place(name), RIFT_STR("a Stat with no `value`"));
}

static void put_stat(const RiftWeapon *weapon, const RiftWeaponTier *tier, RiftEdit *list, const RiftMerged *stat)
{
	RiftArena *arena = weapon->arena;
	const RiftMerged *name = rift_merged_child(stat, "name"), *given_features = rift_merged_child(stat, "features");
	RiftEdit *definition = list->child;
	while (definition && !rift_str_equal_nocase(rift_edit_value(definition, "stat_type"), name->value))
		definition = definition->next;
	Range range = range_of(stat, (Range){stock_number(definition, "default_value"),
	                                     stock_number(definition, "min_value"), stock_number(definition, "max_value")});
	if (isnan(range.min))
	{
		report_no_number(weapon, tier, name);
		return;
	}
	RiftStr features = features_of(weapon, stat, rift_edit_value(definition, "stat_features"));
	const RiftPlace *cause = rift_weapon_cause(weapon, name);
	definition = definition ? definition : rift_edit_add(arena, list, "WeaponStatDef");
	if (rift_edit_child(definition, "default_value") || rift_str_has(features, "BASE_DEFAULT"))
		rift_edit_put(arena, definition, "default_value", number_text(weapon, range.usual), cause);
	rift_edit_put(arena, definition, "max_value", number_text(weapon, range.max), cause);
	rift_edit_put(arena, definition, "min_value", number_text(weapon, range.min), cause);
	rift_edit_put(arena, definition, "stat_features", features,
	              given_features ? rift_weapon_cause(weapon, given_features) : NULL);
	rift_edit_put(arena, definition, "stat_type", upper_case(arena, name->value), cause);
}

static void put_stats(const RiftWeapon *weapon, const RiftWeaponTier *tier, RiftEdit *entry)
{
	RiftEdit *stats = rift_edit_ensure(weapon->arena, entry, "WeaponItemDesc");
	rift_weapon_copy(weapon, stats, tier->item, "ammo_storage");
	rift_weapon_copy(weapon, stats, tier->item, "damage_type");
	if (tier->rarity)
		rift_edit_put(weapon->arena, stats, "rarity",
		              upper_case(weapon->arena, rift_merged_value(tier->item, "rarity")), NULL);
	RiftEdit *list = rift_edit_ensure(weapon->arena, stats, "stat_def_vec");
	RIFT_EACH_MERGED_NAMED (stat, tier->item, "Stat")
		put_stat(weapon, tier, list, stat);
	if (!list->child && !rift_merged_child(tier->item, "Stat"))
		rift_report(weapon->making->task, RIFT_DIAG_TARGET_GONE, *weapon->place,
		            "the game has no stats for `%s`, so this weapon needs its own", tier->base_carried.data);
}

void rift_weapon_costs(const RiftWeapon *weapon, RiftEdit *list, const RiftMerged *from)
{
	RIFT_EACH_MERGED_NAMED (cost, from, "Cost")
	{
		RiftEdit *entry = rift_edit_add(weapon->arena, list, "ResearchCost");
		rift_edit_put(weapon->arena, entry, "count", number_text(weapon, rift_merged_number(cost, "count", 0)), NULL);
		rift_weapon_copy(weapon, entry, cost, "resource");
	}
}

static void put_cost(const RiftWeapon *weapon, const RiftWeaponTier *tier, RiftEdit *entry)
{
	RiftEdit *cost = rift_edit_ensure(weapon->arena, entry, "CostDesc");
	if (!rift_merged_child(tier->item, "Cost"))
		return;
	RiftEdit *account = rift_edit_ensure(weapon->arena, cost, "account");
	account->child = account->last_child = NULL;
	rift_weapon_costs(weapon, account, tier->item);
}

void rift_write_weapon_tables(RiftWeapon *weapon)
{
	RiftStock *stock = weapon->stock;
	RiftEdit stats = {0}, charges = {0}, crafting = {0};
	RiftEdit *costs = rift_edit_add(weapon->arena, &crafting, "EntityBlueprints");
	for (const RiftWeaponTier *tier = weapon->tiers; tier < weapon->tiers + weapon->tier_count; tier++)
	{
		put_stats(
		    weapon, tier,
		    add_entry(weapon, &stats, rift_stock_entry(stock, "weapon_stats", tier->base_carried), tier->carried));
		put_cost(
		    weapon, tier,
		    add_entry(weapon, costs, rift_stock_entry(stock, "crafting_table", tier->base_carried), tier->carried));
		RiftEdit *factors = rift_stock_entry(stock, "weapon_charge_factors", tier->base_held);
		if (factors)
			add_entry(weapon, &charges, factors, tier->held);
	}
	rift_weapon_file(weapon, TABLES, "_weapon_stats.dat", &stats);
	rift_weapon_file(weapon, TABLES, "_weapon_charge_factors.dat", &charges);
	rift_weapon_file(weapon, TABLES, "_crafting_table.dat", &crafting);
}
