#include "games/riftbreaker/weapon.h"

#define FOLDER "items/weapons/"
#define CARRIED "_item"

static const char *const suffixes[RARITY_COUNT] = {"", "_advanced", "_superior", "_extreme"};

const RiftPlace *rift_weapon_cause(const RiftWeapon *weapon, const RiftMerged *value)
{
	RiftPlace place = rift_merged_value_place(value);
	return rift_alloc_copy(weapon->arena, &place, 1, sizeof place);
}

void rift_weapon_copy(const RiftWeapon *weapon, RiftEdit *block, const RiftMerged *from, const char *key)
{
	const RiftMerged *value = rift_merged_child(from, key);
	if (value)
		rift_edit_put(weapon->arena, block, key, value->value, rift_weapon_cause(weapon, value));
}

void rift_weapon_file(const RiftWeapon *weapon, const char *before_id, const char *after_id, const RiftEdit *root)
{
	RiftStr path = rift_format(weapon->arena, "%s%.*s%s", before_id, RIFT_STR_ARG(weapon->id), after_id);
	if (root->child)
		rift_make_brace_file(weapon->making, path, root, weapon->place);
}

static size_t rarity_of(const RiftMerged *item)
{
	size_t rarity = RARITY_COUNT - 1;
	while (rarity && !rift_str_is(rift_merged_value(item, "rarity"), suffixes[rarity] + 1))
		rarity--;
	return rarity;
}

/* `shotgun`, `items/weapons/shotgun` and `items/weapons/shotgun_item` are the same weapon. */
static RiftStr base_name(RiftArena *arena, RiftStr written)
{
	written.size -= rift_str_ends_with(written, RIFT_STR(CARRIED)) ? strlen(CARRIED) : 0;
	return rift_format(arena, "%s%.*s", !rift_str_has(written, "/") ? FOLDER : "", RIFT_STR_ARG(written));
}

/* The game's weapon at the same rarity, or at the nearest below that it has. */
static bool find_base(const RiftWeapon *weapon, RiftWeaponTier *tier)
{
	const RiftMerged *based_on = rift_merged_child(tier->item, "based_on");
	RiftStr base = tier->base_held = base_name(weapon->arena, based_on->value);
	for (size_t rarity = tier->rarity + 1; rarity--;)
	{
		tier->base_carried = rift_format(weapon->arena, "%s%s" CARRIED, base.data, suffixes[rarity]);
		const RiftEdit *inventory = rift_stock_component(weapon->stock, tier->base_carried, "item_bp");
		if (inventory)
		{
			tier->base_held = rift_edit_value(inventory, "item_bp");
			return true;
		}
	}
	if (weapon->making->packs)
		rift_report(weapon->making->task, RIFT_DIAG_TARGET_GONE, rift_merged_value_place(based_on),
		            "the game has no weapon `%s`", tier->base_carried.data);
	return !weapon->making->packs;
}

/* What an item lacks that only the game could supply, or NULL. */
static const char *first_gap(const RiftMerged *item)
{
	static const char *const needed[] = {"icon", "type", "holding_pose", "damage_type", "Stat", "Cost"};
	for (size_t i = 0; i < RIFT_COUNT(needed); i++)
		if (!rift_merged_child(item, needed[i]))
			return needed[i];
	if (rift_str_is(rift_merged_value(item, "type"), "range_weapon") && !rift_merged_child(item, "ammo_storage"))
		return "ammo_storage";
	const RiftMerged *research = rift_merged_child(item, "Research");
	if (!rift_merged_child(research, "position"))
		return "Research.position";
	return rift_merged_child(research, "Cost") ? NULL : "Research.Cost";
}

static bool can_be_made(RiftWeapon *weapon)
{
	RiftMaking *making = weapon->making;
	if (!rift_is_plain_id(weapon->id))
	{
		rift_report(making->task, RIFT_DIAG_BAD_ID, *weapon->place,
		            "this id names files, so it can have only small letters, digits, `_` and `-`");
		return false;
	}
	for (RiftWeaponTier *tier = weapon->tiers; tier < weapon->tiers + weapon->tier_count; tier++)
	{
		const char *gap = making->packs ? NULL : first_gap(tier->item);
		if (gap)
			rift_report_needs_packs(making, *weapon->place, rift_format(weapon->arena, "a weapon with no `%s`", gap));
		if (gap || !find_base(weapon, tier))
			return false;
	}
	if (!making->packs)
		rift_set_severity(making->task,
		                  rift_report(making->task, RIFT_DIAG_NEEDS_PACKS, *weapon->place,
		                              "without the game's packs, this weapon has only the stats that it gives itself"),
		                  RIFT_NOTE);
	return true;
}

static void make_weapon(RiftWeapon *weapon, const RiftMerged *const *by_rarity)
{
	for (size_t rarity = 0; rarity < RARITY_COUNT; rarity++)
		if (by_rarity[rarity])
		{
			RiftStr stem = rift_format(weapon->arena, "%.*s%s", RIFT_STR_ARG(weapon->id), suffixes[rarity]);
			weapon->tiers[weapon->tier_count++] =
			    (RiftWeaponTier){by_rarity[rarity], rarity, stem, rift_format(weapon->arena, FOLDER "%s", stem.data),
			                     .carried = rift_format(weapon->arena, FOLDER "%s" CARRIED, stem.data)};
		}
	if (!can_be_made(weapon))
		return;
	rift_write_weapon_blueprints(weapon);
	rift_write_weapon_tables(weapon);
	rift_write_weapon_research(weapon);
	rift_write_weapon_looks(weapon);
}

size_t rift_make_weapons(RiftMaking *making, const RiftItems *items, const RiftCatalogue *catalogue)
{
	RiftArena *arena = &making->task->arena;
	RiftStock stock = rift_stock_open(making->packs, making->task);
	size_t count = 0;
	for (size_t i = 0; i < catalogue->entries.count; i++)
	{
		const RiftEntry *entry = catalogue->entries.items[i];
		if (entry->is_abstract || entry->is_tier)
			continue;
		const RiftMerged *by_rarity[RARITY_COUNT] = {0};
		for (size_t rarity = 0; rarity < RARITY_COUNT; rarity++)
		{
			const RiftEntry *tier =
			    rift_catalogue_find(catalogue, rift_format(arena, "%.*s%s", RIFT_STR_ARG(entry->id),
			                                               rarity ? suffixes[rarity] : "_standard"));
			by_rarity[rarity] = tier && tier->is_tier ? &tier->tree : NULL;
		}
		by_rarity[rarity_of(&entry->tree)] = &entry->tree;
		RiftWeapon weapon = {
		    making, &stock, items, arena, entry->id, count, .rows.arena = arena, .materials.arena = arena};
		weapon.place = rift_weapon_cause(&weapon, rift_entry_id_node(entry));
		make_weapon(&weapon, by_rarity);
		count++;
	}
	rift_check_weapon_languages(making, items);
	rift_stock_close(&stock);
	return count;
}
