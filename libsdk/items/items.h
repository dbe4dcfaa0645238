/* A project's definitions after inheritance, with their texts and assets: all that a bundle holds but its maps. */
#ifndef RIFT_ITEMS_ITEMS_H
#define RIFT_ITEMS_ITEMS_H

#include "behaviour/mission_graph.h"
#include "project/project.h"
#include "resolve/path.h"

/*
 * A top-level block that has an `id`, such as Item or Season. Its tree is the same whichever syntax it was written in:
 *
 * - every node has its schema's `field`; a block's children are in the schema's order, and a list's in the author's
 * - a list is its key repeated, a vector its numbers with single spaces between, a boolean `0` or `1`
 * - values are valid, but defaults are not filled in
 * - an item's id is in full (`arsenal:rifle`), and a file is its asset's name (`arsenal:icons/rifle.png`)
 * - `id`, `extends`, `abstract`, `remove` and `Tier` have done their work and are gone
 */
typedef struct RiftItem
{
	RiftStr id;
	const RiftBlock *block;
	RiftMerged tree;
	/* The `id` as written. */
	const RiftMerged *id_node;
	/* Its compiled state machine, or nothing. */
	RiftStr behaviour;
} RiftItem;

/*
 * A change to another mod's item, which is made when both are mounted, just as `extends` makes it. First what the paths
 * pick is removed. Then `tree`, which has the form of an item's, is laid on: a value replaces, a block merges field by
 * field, a list's block merges with the one that has the same key field, and other entries of a list are appended (a
 * value only if it is not there).
 */
typedef struct RiftItemPatch
{
	RiftStr target;
	const RiftBlock *block;
	const RiftFieldPath *removals;
	size_t removal_count;
	RiftMerged tree;
	/* A state machine that takes the place of the target's, or nothing. */
	RiftStr behaviour;
} RiftItemPatch;

/* The key is what a field such as `name` holds. A client that finds no text for it shows the key itself. */
typedef struct RiftText
{
	RiftStr key, text;
} RiftText;

typedef struct RiftLanguage
{
	/* A tag in lower case, such as `de` or `pt-br`. */
	RiftStr code;
	/* Sorted by key. Empty cells are left out. */
	RIFT_ARRAY(RiftText) texts;
} RiftLanguage;

typedef enum RiftItemAssetKind
{
	RIFT_ITEM_ASSET_FILE,
	RIFT_ITEM_ASSET_ICON,
	RIFT_ITEM_ASSET_TEXTURE,
	RIFT_ITEM_ASSET_MODEL,
	RIFT_ITEM_ASSET_SOUND
} RiftItemAssetKind;

typedef enum RiftItemAssetFormat
{
	/* The source file's bytes, as for GLB, WAV and Ogg. */
	RIFT_ITEM_FORMAT_SOURCE,
	/* Pictures: the levels follow each other with no padding, the largest first and each from its top row. */
	RIFT_ITEM_FORMAT_DXT1,
	RIFT_ITEM_FORMAT_DXT5
} RiftItemAssetFormat;

typedef struct RiftItemAsset
{
	/* `arsenal:icons/rifle.png` */
	RiftStr name;
	RiftItemAssetKind kind;
	RiftItemAssetFormat format;
	uint32_t width, height, level_count;
	RiftStr bytes;
} RiftItemAsset;

/* Each array is sorted by id, target, code or name, and has no abstract definition. All lives in the task's arena. */
typedef struct RiftItems
{
	const RiftProject *project;
	const RiftSchema *schema;
	RIFT_ARRAY(RiftItem) items;
	RIFT_ARRAY(RiftItemPatch) patches;
	RIFT_ARRAY(RiftLanguage) languages;
	RIFT_ARRAY(RiftItemAsset) assets;
	/* Of the items that are missions. */
	RiftMissionGraphs missions;
} RiftItems;

#endif
