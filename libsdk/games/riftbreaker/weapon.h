/* What the files that write one weapon share. Others use games/riftbreaker/weapons.h. */
#ifndef RIFT_GAMES_RIFTBREAKER_WEAPON_H
#define RIFT_GAMES_RIFTBREAKER_WEAPON_H

#include "base/buffer.h"
#include "games/riftbreaker/stock.h"
#include "games/riftbreaker/weapons.h"

#define RARITY_COUNT 4

typedef struct RiftWeaponTier
{
	const RiftMerged *item;
	/* From 0 for standard. */
	size_t rarity;
	/* Such as `nail_gun_advanced`. */
	RiftStr stem;
	/* The blueprints of the thing in the hand and of the one in the inventory, and those that they are based on. */
	RiftStr held, carried, base_held, base_carried;
	/* The material that shows it in menus. */
	RiftStr menu_icon;
} RiftWeaponTier;

typedef struct RiftWeapon
{
	RiftMaking *making;
	RiftStock *stock;
	const RiftItems *items;
	RiftArena *arena;
	RiftStr id;
	/* Among the project's weapons, from 0. */
	size_t number;
	const RiftPlace *place;
	/* By rising rarity. */
	RiftWeaponTier tiers[RARITY_COUNT];
	size_t tier_count;
	/* The rows of its localization table, and its material script. */
	RiftBuffer rows, materials;
	RiftTable written_names;
} RiftWeapon;

const RiftPlace *rift_weapon_cause(const RiftWeapon *weapon, const RiftMerged *value);
/* Gives `block` the value that `from` has for a key, if it has one. */
void rift_weapon_copy(const RiftWeapon *weapon, RiftEdit *block, const RiftMerged *from, const char *key);
/* Makes a brace file whose path has the id in it. */
void rift_weapon_file(const RiftWeapon *weapon, const char *before_id, const char *after_id, const RiftEdit *root);
/* Adds a ResearchCost for each Cost in `from`. */
void rift_weapon_costs(const RiftWeapon *weapon, RiftEdit *list, const RiftMerged *from);

void rift_write_weapon_blueprints(RiftWeapon *weapon);
void rift_write_weapon_tables(RiftWeapon *weapon);
void rift_write_weapon_research(RiftWeapon *weapon);

/* Adds a row, unless the key has one, with `suffix` after the text in every language. */
void rift_weapon_text(RiftWeapon *weapon, RiftStr key, const RiftMerged *text, const char *suffix);
/* Adds a material and its texture, unless the weapon has them. */
void rift_weapon_icon(RiftWeapon *weapon, RiftStr material, RiftStr stem, const RiftMerged *icon);
/* Warns of translations that the game has no column for. */
void rift_check_weapon_languages(RiftMaking *making, const RiftItems *items);
/* Once all texts and icons have been added. */
void rift_write_weapon_looks(RiftWeapon *weapon);

#endif
