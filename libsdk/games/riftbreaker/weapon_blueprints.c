/* For each rarity, the thing in the hand and the one in the inventory. Every component that is written is whole. */
#include "games/riftbreaker/weapon.h"

static RiftEdit *start_blueprint(const RiftWeapon *weapon, const RiftWeaponTier *tier, RiftStr name, RiftStr base)
{
	RiftEdit *blueprint = rift_edit_new(weapon->arena, RIFT_STR("EntityBlueprint"), (RiftStr){0}, NULL);
	rift_edit_put(weapon->arena, blueprint, "name", name, weapon->place);
	rift_edit_put(weapon->arena, blueprint, "base_blueprint", base,
	              rift_weapon_cause(weapon, rift_merged_child(tier->item, "based_on")));
	return blueprint;
}

/* The blueprint's own component with the key of `inherited`, or else that one. */
static RiftEdit *own_component(const RiftWeapon *weapon, RiftEdit *blueprint, RiftEdit *inherited)
{
	RiftEdit *own = rift_edit_child(blueprint, rift_str_copy(weapon->arena, inherited->key).data);
	return own ? own : rift_edit_insert(blueprint, inherited, NULL);
}

static void override_field(const RiftWeapon *weapon, const RiftWeaponTier *tier, RiftEdit *held,
                           const RiftMerged *value)
{
	const char *field = rift_str_copy(weapon->arena, value->key).data;
	RiftEdit *component = rift_stock_component(weapon->stock, tier->base_held, field);
	if (component)
		rift_weapon_copy(weapon, own_component(weapon, held, component), tier->item, field);
	else if (weapon->making->packs)
		rift_report(weapon->making->task, RIFT_DIAG_TARGET_GONE, rift_merged_key_place(value),
		            "`%.*s` has no `%s` to replace", RIFT_STR_ARG(tier->base_held), field);
	else
		rift_report_needs_packs(weapon->making, rift_merged_key_place(value), RIFT_STR("changing this"));
}

static RiftEdit *held_blueprint(const RiftWeapon *weapon, const RiftWeaponTier *tier)
{
	static const char *const fields[] = {"mesh", "material", "ammo_blueprint"};
	RiftEdit *held = start_blueprint(weapon, tier, tier->held, tier->base_held);
	for (size_t i = 0; i < RIFT_COUNT(fields); i++)
		if (rift_merged_child(tier->item, fields[i]))
			override_field(weapon, tier, held, rift_merged_child(tier->item, fields[i]));
	return held;
}

/* Rarities that agree on a field share what is made of it, under the name of the lowest. */
static RiftStr shared_stem(const RiftWeapon *weapon, const RiftMerged *value, const char *field)
{
	const RiftWeaponTier *first = weapon->tiers;
	while (!rift_merged_child(first->item, field) ||
	       !rift_str_equal(rift_merged_value(first->item, field), value->value))
		first++;
	return first->stem;
}

static void put_text(RiftWeapon *weapon, const RiftWeaponTier *tier, RiftEdit *inventory, const char *field)
{
	const RiftMerged *text = rift_merged_child(tier->item, field);
	if (!text)
		return;
	RiftStr key =
	    rift_format(weapon->arena, "gui/menu/inventory/weapon_%s/%s", field, shared_stem(weapon, text, field).data);
	rift_weapon_text(weapon, key, text, "");
	rift_edit_put(weapon->arena, inventory, field, key, NULL);
}

static void put_icon(RiftWeapon *weapon, const RiftWeaponTier *tier, RiftEdit *inventory, const char *field,
                     const char *screen)
{
	const RiftMerged *icon = rift_merged_child(tier->item, "icon");
	if (!icon || !icon->value.size)
		return;
	RiftStr stem = shared_stem(weapon, icon, "icon");
	RiftStr material = rift_format(weapon->arena, "gui/%s/items_icons/weapons/%s", screen, stem.data);
	rift_weapon_icon(weapon, material, stem, icon);
	rift_edit_put(weapon->arena, inventory, field, material, NULL);
}

/* The game's items have no base, so that no table fills one in twice. Only without the game does this one have. */
static RiftEdit *carried_blueprint(RiftWeapon *weapon, RiftWeaponTier *tier)
{
	RiftArena *arena = weapon->arena;
	RiftEdit *carried = rift_stock_blueprint(weapon->stock, tier->base_carried);
	RiftEdit *inherited = rift_stock_component(weapon->stock, tier->base_carried, "item_bp");
	carried = carried ? carried : start_blueprint(weapon, tier, tier->carried, tier->base_carried);
	RiftEdit *inventory =
	    inherited ? own_component(weapon, carried, inherited) : rift_edit_add(arena, carried, "InventoryItemDesc");
	rift_edit_put(arena, carried, "name", tier->carried, weapon->place);
	rift_weapon_copy(weapon, inventory, tier->item, "type");
	rift_weapon_copy(weapon, inventory, tier->item, "subtype");
	put_text(weapon, tier, inventory, "name");
	rift_weapon_copy(weapon, inventory, tier->item, "holding_pose");
	rift_edit_put(arena, inventory, "item_bp", tier->held, NULL);
	put_icon(weapon, tier, inventory, "icon", "hud");
	put_icon(weapon, tier, inventory, "bigger_icon", "menu");
	put_text(weapon, tier, inventory, "description");
	rift_edit_ensure(arena, carried, "WeaponItemDesc")->has_block = true;
	rift_edit_ensure(arena, carried, "CostDesc");
	tier->menu_icon = rift_edit_value(inventory, "bigger_icon");
	return carried;
}

void rift_write_weapon_blueprints(RiftWeapon *weapon)
{
	RiftEdit root = {0};
	for (size_t i = 0; i < weapon->tier_count; i++)
	{
		rift_edit_insert(&root, held_blueprint(weapon, &weapon->tiers[i]), NULL);
		rift_edit_insert(&root, carried_blueprint(weapon, &weapon->tiers[i]), NULL);
	}
	rift_weapon_file(weapon, "entities/items/weapons/", ".ent", &root);
}
