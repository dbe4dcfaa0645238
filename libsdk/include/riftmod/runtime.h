/*
 * The riftmod runtime: what a game links to load its mods. It is C11, usable from C++, and has no global state.
 *
 * Errors are values. A call that can fail takes a RiftError, which may be NULL, and fills it only on failure.
 * Zeroed options, or NULL for them, are the defaults. Text is UTF-8 and ends in a NUL, paths included.
 *
 * Threads: a RiftBundle, a RiftMods and a RiftSwaps never change once made, so any number of threads may use one at
 * once, and all that it gives out, until it is closed. An allocator must allow the same.
 *
 * Bundles come from strangers. Whatever one holds, no call crashes, hangs or reads outside it.
 */
#ifndef RIFTMOD_RUNTIME_H
#define RIFTMOD_RUNTIME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__cplusplus)
#define RIFT_API extern "C"
#elif !defined(RIFT_BUILD_SHARED)
#define RIFT_API
#elif defined(_WIN32)
#define RIFT_API __declspec(dllexport)
#else
#define RIFT_API __attribute__((visibility("default")))
#endif

/* ---- Errors and memory */

typedef enum RiftErrorKind
{
	RIFT_OK,
	RIFT_ERROR_OUT_OF_MEMORY,
	RIFT_ERROR_BAD_ARGUMENT,
	RIFT_ERROR_NOT_FOUND,
	RIFT_ERROR_CANNOT_READ,
	RIFT_ERROR_NOT_A_BUNDLE,
	/* The bundle needs a newer runtime. */
	RIFT_ERROR_TOO_NEW,
	RIFT_ERROR_DAMAGED,
	RIFT_ERROR_OVER_LIMIT,
	RIFT_ERROR_WRONG_GAME,
	RIFT_ERROR_DUPLICATE_MOD,
	RIFT_ERROR_MISSING_DEPENDENCY,
	RIFT_ERROR_WRONG_VERSION,
	RIFT_ERROR_DEPENDENCY_CYCLE,
	RIFT_ERROR_NO_GRID
} RiftErrorKind;

typedef struct RiftError
{
	RiftErrorKind kind;
	/* One line that can be shown to a player. It names the mod or file at fault. */
	char message[508];
} RiftError;

/* Zeroed is malloc and free. `allocate` aligns to 16 bytes, and may give NULL. `release` is never handed NULL. */
typedef struct RiftAllocator
{
	void *(*allocate)(void *context, size_t size);
	void (*release)(void *context, void *memory);
	void *context;
} RiftAllocator;

/* ---- Bundles */

/* One .rift file. Opening it costs the same whatever it holds: each 4 KiB is verified when it is first used. */
typedef struct RiftBundle RiftBundle;

typedef struct RiftOpenOptions
{
	RiftAllocator allocator;
	/* Refuses the bundles of any other game. With NULL, mounted bundles need only agree with each other. */
	const char *game;
	/*
	 * Reads files into memory and lets go of them, so that they can be rebuilt while the game runs. Otherwise they
	 * are mapped, and then they must not be written to, and on Windows cannot be replaced.
	 */
	bool is_live;
} RiftOpenOptions;

#define RIFT_MOD_VERSION(major, minor, patch) ((uint64_t)(major) << 32 | (uint64_t)(minor) << 16 | (uint64_t)(patch))

typedef struct RiftDependency
{
	const char *id;
	/* As the author wrote it, such as `^1.2`. It allows versions from `lowest` up to, but not including, `below`.
	 */
	const char *range;
	uint64_t lowest, below;
} RiftDependency;

typedef struct RiftBundleInfo
{
	/* Empty for a bundle that was opened from memory. */
	const char *path;
	const char *id, *name, *description, *author, *game;
	/* The language of the texts that are written in the definitions themselves. */
	const char *language;
	const char *version_text;
	/* A RIFT_MOD_VERSION. */
	uint64_t version;
	/* Of all that bears on play. Zero for a bundle that is only cosmetic. */
	uint64_t content_hash;
	uint64_t size;
	const RiftDependency *dependencies;
	uint32_t dependency_count;
	/* From 0. A mod that was not built in shards is shard 0 of 1. */
	uint32_t shard, shard_count;
} RiftBundleInfo;

/* Bytes that are aligned to 16 are read in place, and must then outlast the bundle unchanged. Others are copied. */
RIFT_API RiftBundle *rift_bundle_open(const void *bytes, size_t size, const RiftOpenOptions *options, RiftError *error);
RIFT_API RiftBundle *rift_bundle_open_file(const char *path, const RiftOpenOptions *options, RiftError *error);
/* A set that has mounted the bundle keeps it open. Every close or destroy call takes NULL. */
RIFT_API void rift_bundle_close(RiftBundle *bundle);
RIFT_API const RiftBundleInfo *rift_bundle_info(const RiftBundle *bundle);
/* Checks every byte now, and the structure of every definition, asset and map, as after a download. */
RIFT_API bool rift_bundle_verify(const RiftBundle *bundle, RiftError *error);

/* ---- Mounted mods */

/* Bundles in load order: each after those that it depends on, and otherwise by id. Later ones override and patch.
 */
typedef struct RiftMods RiftMods;

/* Mounts one bundle, or every .rift file in a folder and in the folders directly inside it. */
RIFT_API RiftMods *rift_mods_open(const char *path, const RiftOpenOptions *options, RiftError *error);
/* Mounts bundles that the game has opened itself, given in any order. */
RIFT_API RiftMods *rift_mods_mount(RiftBundle *const *bundles, size_t count, const RiftOpenOptions *options,
                                   RiftError *error);
RIFT_API void rift_mods_close(RiftMods *mods);

RIFT_API size_t rift_mods_count(const RiftMods *mods);
/* In load order. NULL past the last. */
RIFT_API const RiftBundle *rift_mods_bundle(const RiftMods *mods, size_t number);
/* Equal where the content plays the same. Cosmetic fields, texts, pictures, sounds and seasons are left out. */
RIFT_API uint64_t rift_mods_hash(const RiftMods *mods);

/*
 * Looks at the files' dates, and reads none that is as it was. If one has changed, come or gone, it gives a new set
 * in which the changed bundles are fully verified. `mods` stays as it is: move over to the new set, then close the
 * old. It gives NULL with RIFT_OK if there is no news, and NULL with an error, once, if the new files are bad.
 */
RIFT_API RiftMods *rift_mods_reload(RiftMods *mods, RiftError *error);

/* ---- Definitions and their data */

typedef enum RiftDataType
{
	RIFT_DATA_NONE,
	RIFT_DATA_BOOLEAN,
	RIFT_DATA_INTEGER,
	/* Durations too, in seconds. */
	RIFT_DATA_NUMBER,
	/* Also an enumeration's word, a definition's id, an asset's name, and a date as `10-26` or `2024-01-20`. */
	RIFT_DATA_TEXT,
	/* Two to four numbers. A colour is red, green, blue and alpha. */
	RIFT_DATA_VECTOR,
	/* A list, a repeated block, or the words of a field of flags. */
	RIFT_DATA_LIST,
	/* A definition, a component, a nested block or a map. */
	RIFT_DATA_BLOCK
} RiftDataType;

/*
 * A definition, or any value in one, passed by value. It lasts as long as the set that it came from. Zeroed is
 * none, and every call takes none, so look-ups chain.
 */
typedef struct RiftData
{
	const void *source;
	uint32_t at, end;
} RiftData;

/* An item, recipe or other definition by its full id, such as `arsenal:rifle`, with every patch applied. */
RIFT_API RiftData rift_definition_find(const RiftMods *mods, const char *id, RiftError *error);
RIFT_API size_t rift_definition_count(const RiftMods *mods);
/*
 * Each definition once: `for (RiftData item = {0}; rift_definition_next(mods, &item, &error);)`. After the last it
 * gives false with RIFT_OK. They come in the order of the bundles that won: in each, seasons and then the rest, by
 * id.
 */
RIFT_API bool rift_definition_next(const RiftMods *mods, RiftData *definition, RiftError *error);
/* Empty for anything but a definition. Its kind, such as `Item`, is its rift_data_name. */
RIFT_API const char *rift_definition_id(RiftData definition);

typedef enum RiftAuthorRole
{
	RIFT_AUTHOR_OVERRIDDEN,
	RIFT_AUTHOR_DEFINED,
	RIFT_AUTHOR_PATCHED
} RiftAuthorRole;

typedef struct RiftAuthor
{
	const RiftBundle *bundle;
	RiftAuthorRole role;
} RiftAuthor;

/* Who won: the bundles that define or patch an id, in load order. Returns how many there are. */
RIFT_API size_t rift_definition_authors(const RiftMods *mods, const char *id, RiftAuthor *authors, size_t capacity);

/* A block's component, field or map entry. A field that is not set gives the default that it was built with. */
RIFT_API RiftData rift_data_get(RiftData block, const char *name);
/* The entries of a list, or the fields that a block sets. */
RIFT_API size_t rift_data_count(RiftData data);
RIFT_API RiftData rift_data_at(RiftData data, size_t index);

RIFT_API RiftDataType rift_data_type(RiftData data);
/* The name of its field, or its key in a map. Empty for none. */
RIFT_API const char *rift_data_name(RiftData data);
/* The bundle that gave this value. For a block or list, the last that changed something in it. */
RIFT_API const RiftBundle *rift_data_bundle(RiftData data);

/* Each gives `otherwise` for none or another type. Booleans, integers and numbers stand in for each other. */
RIFT_API bool rift_data_boolean(RiftData data, bool otherwise);
RIFT_API int64_t rift_data_integer(RiftData data, int64_t otherwise);
/* Always finite. */
RIFT_API double rift_data_number(RiftData data, double otherwise);
RIFT_API const char *rift_data_text(RiftData data, const char *otherwise);
/* Returns how many parts it has, and leaves the rest of `parts` alone. */
RIFT_API size_t rift_data_vector(RiftData data, double parts[4]);
/* Whether a list holds this text, as a field of flags holds a word. */
RIFT_API bool rift_data_has(RiftData list, const char *text);

/* ---- Texts and assets */

/*
 * The text for a key, such as an item's `name`, in a language such as `pt-br`. It falls back on `pt`, then on the
 * language that each mod was written in, and then on the key itself.
 */
RIFT_API const char *rift_text_find(const RiftMods *mods, const char *key, const char *language);

typedef enum RiftAssetKind
{
	RIFT_ASSET_FILE,
	RIFT_ASSET_ICON,
	RIFT_ASSET_TEXTURE,
	RIFT_ASSET_MODEL,
	RIFT_ASSET_SOUND
} RiftAssetKind;

typedef enum RiftAssetFormat
{
	/* The source file's bytes, as for GLB, WAV and Ogg. */
	RIFT_ASSET_SOURCE,
	/* Pictures: the levels follow each other with no padding, the largest first and each from its top row. */
	RIFT_ASSET_DXT1,
	RIFT_ASSET_DXT5
} RiftAssetFormat;

typedef struct RiftAsset
{
	const char *name;
	const RiftBundle *bundle;
	/* A picture's size always agrees with its format, width, height and levels. */
	const void *bytes;
	size_t size;
	RiftAssetKind kind;
	RiftAssetFormat format;
	uint32_t width, height, level_count;
} RiftAsset;

/* By the name that a field holds, such as `arsenal:icons/rifle.png`. */
RIFT_API bool rift_asset_find(const RiftMods *mods, const char *name, RiftAsset *asset, RiftError *error);

/* ---- Seasons */

typedef struct RiftConditions
{
	/* Today, by the player's calendar. With a month of 0, no season that has dates is on. */
	int year, month, day;
	/* Where the player is. With NULL, no season that lists biomes is on. */
	const char *biome;
	/* The ids of the seasons that the player has switched off. */
	const char *const *switched_off;
	size_t switched_off_count;
} RiftConditions;

/* The swaps of the seasons that are on. Make a new one whenever a condition changes; destroy it before its set. */
typedef struct RiftSwaps RiftSwaps;

/* Each Season, on or not, for a menu. It works as rift_definition_next does. */
RIFT_API bool rift_season_next(const RiftMods *mods, RiftData *season, RiftError *error);
RIFT_API bool rift_season_is_on(RiftData season, const RiftConditions *conditions);

RIFT_API RiftSwaps *rift_swaps_create(const RiftMods *mods, const RiftConditions *conditions, RiftError *error);
RIFT_API void rift_swaps_destroy(RiftSwaps *swaps);
/* The asset to show in place of this one, or `name` itself. */
RIFT_API const char *rift_swaps_apply(const RiftSwaps *swaps, const char *name);

#include "riftmod/map.h"
#include "riftmod/world.h"

#include "riftmod/content.h"

#endif
