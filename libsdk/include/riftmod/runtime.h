/*
 * The riftmod runtime: what a game links to load its mods. It is C11, usable from C++, and has no global state.
 *
 *   Mods       bundles, mounting and reloading, definitions, texts, assets, seasons
 *   Maps       cells and meshes, the grid manager, ray casts, camera culling, materials and nodes
 *   The world  live items, played in ticks
 *   Survival   loot, crafting, building, vehicles and matches
 *
 * Errors are values. A call that can fail takes a RiftError, which may be NULL, and fills it only on failure.
 * Zeroed options, or NULL for them, are the defaults. Text is UTF-8 and ends in a NUL, paths included.
 *
 * Threads: a RiftBundle, a RiftMods and a RiftSwaps never change once made, so any number of threads may use one at
 * once, and all that it gives out, until it is closed. An allocator must allow the same.
 *
 * Lengths are metres and Y is up, as in glTF.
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

/* ==== Mods */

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

/* Bundles in load order: each after those that it depends on, and otherwise by id. Later ones override and patch. */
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
	uint32_t cell, record;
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

/*
 * ==== Maps
 *
 * Cells, models, materials, images and nodes are numbered from 0. A call that returns a bool and takes no RiftError
 * gives false for a number that is out of range.
 */

/* No material, image, parent or object. */
#define RIFT_MAP_NONE UINT32_MAX

/* An open map never changes, so any number of threads may use it at once. Close it before its set. */
typedef struct RiftMap RiftMap;

typedef struct RiftMapInfo
{
	const char *name;
	/* Of all its bytes. After a reload it tells whether the map has changed. */
	uint64_t digest;
	/* False for a map with nothing to merge, which has nodes but no cells. */
	bool has_grid;
	double cell_size;
	/* The X and Z of the grid's lowest corner. Columns run along X and rows along Z. */
	double origin[2];
	uint32_t columns, rows;
	/* Only cells that hold something are counted and numbered. */
	uint32_t cell_count;
	uint32_t material_count, texture_count, image_count, node_count, model_count;
} RiftMapInfo;

/* The names of the mounted maps, such as `town:centre`, each once. Past the last it gives NULL with RIFT_OK. */
RIFT_API const char *rift_map_name(const RiftMods *mods, uint32_t number, RiftError *error);
/* The last bundle that has the map wins. A map baked in shards needs all of them mounted. */
RIFT_API RiftMap *rift_map_open(const RiftMods *mods, const char *name, RiftError *error);
RIFT_API void rift_map_close(RiftMap *map);
RIFT_API const RiftMapInfo *rift_map_info(const RiftMap *map);

/* ---- Cells */

typedef enum RiftMapLayer
{
	RIFT_MAP_HIGH,
	RIFT_MAP_LOW,
	RIFT_MAP_COLLIDER,
	RIFT_MAP_LAYER_COUNT
} RiftMapLayer;

typedef struct RiftMapCell
{
	uint32_t column, row;
	/* The cell's vertices, instances and bounds are relative to this point. */
	double origin[3];
	/* Around all that it holds, which may reach past its lines. */
	float min[3], max[3];
	uint32_t object_count;
	uint32_t mesh_count[RIFT_MAP_LAYER_COUNT];
	/* Zero unless the map was built with `--instanced`. */
	uint32_t instance_count[RIFT_MAP_LAYER_COUNT];
} RiftMapCell;

RIFT_API bool rift_map_cell(const RiftMap *map, uint32_t cell, RiftMapCell *result);
/* The cell under a point, or RIFT_MAP_NONE. */
RIFT_API uint32_t rift_map_cell_at(const RiftMap *map, const double position[3]);

typedef enum RiftPropKind
{
	RIFT_PROP_WORLD,
	RIFT_PROP_DESTRUCTIBLE,
	RIFT_PROP_SOFT_ROCK,
	RIFT_PROP_KIND_COUNT
} RiftPropKind;

/* One placed mesh of the source scene. Its low version and its collider count as parts of it. */
typedef struct RiftMapObject
{
	const char *name;
	RiftPropKind kind;
	float min[3], max[3];
} RiftMapObject;

RIFT_API bool rift_map_object(const RiftMap *map, uint32_t cell, uint32_t object, RiftMapObject *result,
                              RiftError *error);

/* ---- Meshes */

typedef enum RiftMapAttribute
{
	/* Three floats each, and four for a tangent. */
	RIFT_MAP_POSITION,
	RIFT_MAP_NORMAL,
	RIFT_MAP_TANGENT,
	/* Two floats. Set n is RIFT_MAP_UV + n. */
	RIFT_MAP_UV,
	/* Four floats, linear. A second set is RIFT_MAP_COLOUR + 1. */
	RIFT_MAP_COLOUR = RIFT_MAP_UV + 8,
	RIFT_MAP_ATTRIBUTE_COUNT = RIFT_MAP_COLOUR + 2
} RiftMapAttribute;

/* The indices that belong to one object. */
typedef struct RiftMapRange
{
	uint32_t object;
	uint32_t first_index, index_count;
} RiftMapRange;

/* A triangle list, ready to upload. Every index is below `vertex_count`, and every float is finite. */
typedef struct RiftMapMesh
{
	uint32_t material;
	/* Interleaved. */
	const float *vertices;
	uint32_t vertex_count;
	/* In bytes. An attribute that the mesh lacks has the offset RIFT_MAP_NONE. */
	uint32_t stride, offsets[RIFT_MAP_ATTRIBUTE_COUNT];
	const uint16_t *indices;
	uint32_t index_count;
	/* In order of their indices. A model has none. */
	const RiftMapRange *ranges;
	uint32_t range_count;
} RiftMapMesh;

/* One merged mesh of a cell's layer. Added to the cell's origin, its positions are multiples of 1/1024 m. */
RIFT_API RiftMapMesh *rift_map_load_mesh(const RiftMap *map, uint32_t cell, RiftMapLayer layer, uint32_t mesh,
                                         RiftError *error);
/* A mesh in its own space, for the nodes and instances that name it. */
RIFT_API RiftMapMesh *rift_map_load_model(const RiftMap *map, uint32_t model, RiftError *error);
RIFT_API void rift_map_free_mesh(const RiftMap *map, RiftMapMesh *mesh);

typedef struct RiftMapInstance
{
	uint32_t model, object;
	/* Column-major, from the model's space to the cell's. One that mirrors reverses the winding. */
	float matrix[16];
} RiftMapInstance;

/* A layer's instances of one model are next to each other. */
RIFT_API bool rift_map_instance(const RiftMap *map, uint32_t cell, RiftMapLayer layer, uint32_t instance,
                                RiftMapInstance *result, RiftError *error);

/* ---- The grid manager */

/* Decides which cells show their high layer. Every cell starts low. One thread uses it at a time. */
typedef struct RiftGridManager RiftGridManager;

#define RIFT_GRID_MAX_RADIUS 4096

typedef enum RiftGridShape
{
	RIFT_GRID_SQUARE,
	/* Cells whose offset, in cells, is no longer than the radius. */
	RIFT_GRID_ROUND
} RiftGridShape;

/* Zeroed shows only the cell under each viewer. */
typedef struct RiftGridSettings
{
	/* In cells. */
	uint32_t radius;
	RiftGridShape shape;
	/* How many metres past its cell's line a viewer must go to leave the cell. At most half a cell counts. */
	double hysteresis;
} RiftGridSettings;

/* Show this layer of the cell and hide the other, in the same frame. */
typedef struct RiftGridSwap
{
	uint32_t cell;
	RiftMapLayer show;
} RiftGridSwap;

/* For a map with no grid this gives NULL and RIFT_ERROR_NO_GRID. Destroy it before closing the map. */
RIFT_API RiftGridManager *rift_grid_create(const RiftMap *map, const RiftGridSettings *settings, RiftError *error);
RIFT_API void rift_grid_destroy(RiftGridManager *grid);
/* At any time. */
RIFT_API bool rift_grid_configure(RiftGridManager *grid, const RiftGridSettings *settings, RiftError *error);
/* Adds or moves a viewer, by any distance. `viewer` is any number that the caller chooses. */
RIFT_API bool rift_grid_set_viewer(RiftGridManager *grid, uint32_t viewer, const double position[3], RiftError *error);
RIFT_API void rift_grid_remove_viewer(RiftGridManager *grid, uint32_t viewer);
/* Gives at most `budget` swaps and keeps the rest for later. The cells nearest to a viewer rise first. */
RIFT_API size_t rift_grid_take_swaps(RiftGridManager *grid, RiftGridSwap *swaps, size_t budget);
RIFT_API size_t rift_grid_pending_swaps(const RiftGridManager *grid);
/* The layer that the swaps taken so far leave the cell showing. */
RIFT_API RiftMapLayer rift_grid_shown_layer(const RiftGridManager *grid, uint32_t cell);

/* ---- Ray casts */

/* Keeps what it has learned of the colliders that its rays came near. One thread uses it at a time. */
typedef struct RiftMapCaster RiftMapCaster;

typedef struct RiftMapRay
{
	double origin[3];
	/* Of any length but zero. */
	double direction[3];
	/* In metres. Zero is no limit. */
	double max_distance;
} RiftMapRay;

typedef struct RiftMapHit
{
	bool exists;
	double distance, position[3];
	/* Of unit length, on the side that the ray came from. */
	float normal[3];
	uint32_t cell, object;
} RiftMapHit;

/* Destroy it before closing the map. */
RIFT_API RiftMapCaster *rift_map_caster_create(const RiftMap *map, RiftError *error);
RIFT_API void rift_map_caster_destroy(RiftMapCaster *caster);
/* The nearest collider along the ray, from either side. A miss is no error. */
RIFT_API bool rift_map_cast_ray(RiftMapCaster *caster, const RiftMapRay *ray, RiftMapHit *hit, RiftError *error);

/* ---- Camera culling */

#define RIFT_CULL_DEFAULT_RADIUS 4.0
#define RIFT_CULL_DEFAULT_HEIGHT 10.0

/* Zeroed is the default. */
typedef struct RiftCullRule
{
	bool is_off;
	/* Of the cylinder. */
	double radius;
	/* Above the target. What lies lower is left alone, so a negative height takes everything. */
	double height;
} RiftCullRule;

typedef struct RiftCullQuery
{
	double camera[3];
	/* Where the player stands. */
	double player[3];
	/* A second target, as in a build mode. */
	bool has_cursor;
	double cursor[3];
	RiftCullRule rules[RIFT_PROP_KIND_COUNT];
	/* The layer whose meshes the answer names: high or low. */
	RiftMapLayer layer;
} RiftCullQuery;

/* A part of a prop that is in the way: indices of one of the cell's meshes, or else one of its instances. */
typedef struct RiftCulledPart
{
	uint32_t cell, object;
	RiftPropKind kind;
	uint32_t mesh, first_index, index_count;
	/* One of `mesh` and `instance` is RIFT_MAP_NONE. */
	uint32_t instance;
} RiftCulledPart;

/* Writes at most `capacity` parts, and sets `count` to how many there are in all. */
RIFT_API bool rift_map_cull(const RiftMap *map, const RiftCullQuery *query, RiftCulledPart *parts, size_t capacity,
                            size_t *count, RiftError *error);

/* ---- Materials, and the nodes that the bake passed through. Texts and bytes last as long as the bundle. */

typedef enum RiftMapTextureSlot
{
	RIFT_MAP_BASE_COLOUR_TEXTURE,
	RIFT_MAP_METALLIC_ROUGHNESS_TEXTURE,
	RIFT_MAP_NORMAL_TEXTURE,
	RIFT_MAP_OCCLUSION_TEXTURE,
	RIFT_MAP_EMISSIVE_TEXTURE,
	RIFT_MAP_TEXTURE_SLOT_COUNT
} RiftMapTextureSlot;

typedef struct RiftMapTexture
{
	/* RIFT_MAP_NONE if it has none. */
	uint32_t image;
	/* OpenGL's constants, as in glTF. A filter of 0 is the client's choice. */
	uint32_t wrap_s, wrap_t, min_filter, mag_filter;
} RiftMapTexture;

typedef struct RiftMapTextureUse
{
	/* RIFT_MAP_NONE for an empty slot. */
	uint32_t texture;
	uint32_t uv_set;
	/* KHR_texture_transform: scale, then rotate (radians), then offset. */
	float offset[2], scale[2], rotation;
	/* The scale of a normal texture or the strength of an occlusion texture. */
	float strength;
} RiftMapTextureUse;

typedef enum RiftMapAlphaMode
{
	RIFT_MAP_OPAQUE,
	RIFT_MAP_MASKED,
	RIFT_MAP_BLENDED
} RiftMapAlphaMode;

/* glTF's metallic-roughness material. Colours are linear. */
typedef struct RiftMapMaterial
{
	const char *name;
	float base_colour[4], emissive[3];
	float metallic, roughness;
	RiftMapAlphaMode alpha_mode;
	float alpha_cutoff;
	bool is_double_sided, is_unlit;
	RiftMapTextureUse textures[RIFT_MAP_TEXTURE_SLOT_COUNT];
	/* The whole material as glTF's JSON, for its extensions and extras. Its texture numbers are the map's. */
	const char *json;
} RiftMapMaterial;

/* The file as the scene had it, most often a PNG or JPEG. */
typedef struct RiftMapImage
{
	const char *name, *mime_type;
	const void *bytes;
	size_t size;
} RiftMapImage;

typedef enum RiftMapLightKind
{
	RIFT_MAP_NO_LIGHT,
	RIFT_MAP_DIRECTIONAL_LIGHT,
	RIFT_MAP_POINT_LIGHT,
	RIFT_MAP_SPOT_LIGHT
} RiftMapLightKind;

/* As in KHR_lights_punctual. It shines along its node's -Z. */
typedef struct RiftMapLight
{
	RiftMapLightKind kind;
	float colour[3], intensity;
	/* Zero is no limit. */
	float range;
	float inner_cone_angle, outer_cone_angle;
} RiftMapLight;

typedef enum RiftMapCameraKind
{
	RIFT_MAP_NO_CAMERA,
	RIFT_MAP_PERSPECTIVE_CAMERA,
	RIFT_MAP_ORTHOGRAPHIC_CAMERA
} RiftMapCameraKind;

/* As in glTF. What the scene left out is zero. */
typedef struct RiftMapCamera
{
	RiftMapCameraKind kind;
	float y_fov, aspect_ratio;
	float x_magnification, y_magnification;
	float z_near, z_far;
} RiftMapCamera;

/* Terrain, a spawn, a light, a door: anything that was not merged. */
typedef struct RiftMapNode
{
	const char *name;
	/* JSON, or empty. */
	const char *extras;
	/* An earlier node, or RIFT_MAP_NONE. */
	uint32_t parent;
	/* Column-major, from the node's space to the map's. */
	double matrix[16];
	/* Its mesh, as a model for each material. */
	uint32_t first_model, model_count;
	RiftMapLight light;
	RiftMapCamera camera;
} RiftMapNode;

RIFT_API bool rift_map_material(const RiftMap *map, uint32_t material, RiftMapMaterial *result, RiftError *error);
RIFT_API bool rift_map_texture(const RiftMap *map, uint32_t texture, RiftMapTexture *result, RiftError *error);
RIFT_API bool rift_map_image(const RiftMap *map, uint32_t image, RiftMapImage *result, RiftError *error);
RIFT_API bool rift_map_node(const RiftMap *map, uint32_t node, RiftMapNode *result, RiftError *error);
/*
 * Where nodes have animations, skins, morph targets, lines or points: all that passed through as a GLB file, for the
 * game's own glTF loader. Any other map gives true and a size of 0.
 */
RIFT_API bool rift_map_node_file(const RiftMap *map, const void **bytes, size_t *size, RiftError *error);

/*
 * ==== The world
 *
 * Live items, played in whole ticks. An item faces along +Z. The same content, seed and calls give the same results
 * on every machine. One thread uses a world at a time. rift_world_tick never allocates.
 */

typedef struct RiftWorld RiftWorld;

/* A live item. Zeroed is none. Every call refuses the id of an item that is gone. */
typedef struct RiftItemId
{
	uint32_t index, generation;
} RiftItemId;

/* A name that the world has looked up once, for calls made very often. Zero is none. */
typedef uint32_t RiftName;

typedef struct RiftXyz
{
	double x, y, z;
} RiftXyz;

/* A piece of a straight line, along which something flies or looks. `direction` has length 1. */
typedef struct RiftSweep
{
	RiftXyz origin, direction;
	double length;
} RiftSweep;

/* Where a sweep enters something. `item` is none for scenery, which stops everything. */
typedef struct RiftContact
{
	double distance;
	RiftXyz normal;
	RiftItemId item;
} RiftContact;

typedef struct RiftContacts RiftContacts;

/*
 * The game's world. Call rift_contacts_add, and nothing else of the runtime's world, for each thing that the sweep
 * enters, in any order. Of the scenery, the nearest is enough.
 */
typedef void RiftCast(void *context, const RiftSweep *sweep, RiftContacts *contacts);
RIFT_API void rift_contacts_add(RiftContacts *contacts, const RiftContact *contact);

/* Zero gives each field its default. */
typedef struct RiftWorldDef
{
	uint64_t seed;
	/* 33, and at most 1,000. */
	uint32_t tick_ms;
	/* 4,096 in flight at once. Past that, a shot's further pellets are not launched. */
	uint32_t max_projectiles;
	/* 4,096 that may wait for rift_world_events. */
	uint32_t max_waiting_events;
	/* 1. Multiplies how fast heat drains. */
	double cooldown_speed;
	/* Without one, nothing is ever hit and everything is in sight. */
	RiftCast *cast;
	void *cast_context;
	/* That of the mods. */
	RiftAllocator allocator;
} RiftWorldDef;

typedef enum RiftEventKind
{
	/* `item` fired `value` projectiles of the damage type `name`, from `position` along `direction`. */
	RIFT_EVENT_FIRE,
	/* `item` dealt `value` damage of the type `name` to `other` at `position`. */
	RIFT_EVENT_DAMAGE,
	/* A projectile of `item` met scenery, or an `other` without health, at `position` with the normal `direction`. */
	RIFT_EVENT_IMPACT,
	/* The damage that `item` took in this tick reached its threshold, at `value`. */
	RIFT_EVENT_STAGGER,
	/* The health of `item`, whose id is `name`, ran out by the hand of `other`. It stays until it is removed. */
	RIFT_EVENT_DESTROYED,
	/* `item` exploded at `position`, with a radius of `value`. */
	RIFT_EVENT_EXPLOSION,
	/* Play the sound `name` at `point`, or the animation `name` so that it lasts `value` seconds. "" stops that. */
	RIFT_EVENT_SOUND,
	RIFT_EVENT_ANIMATION,
	/* The animation of `item` reached the cue called `name`, which belongs at the point called `point`. */
	RIFT_EVENT_CUE,
	/*
	 * Make `value` of the item or loot table whose id is `name`, at `position`. From a mission, `point` names the
	 * place, `direction` is the way it faces and `more[0]` its radius.
	 */
	RIFT_EVENT_SPAWN,
	/* `item` can be heard from `value` metres. */
	RIFT_EVENT_NOISE,
	/* `item` did the game's own action `name`. Its numbers are `value` and then `more`, and its word is `point`. */
	RIFT_EVENT_ACTION,
	/* `item` removed itself, and its id is stale. */
	RIFT_EVENT_REMOVED,
	/* `item` took hundreds of steps or events within one tick, and was stopped in the state `name` until the next tick.
	 */
	RIFT_EVENT_RUNAWAY,
	/* `value` events did not fit in `max_waiting_events`. */
	RIFT_EVENT_OVERFLOW,
	/* The block `name` of the mission `item` has begun; has finished, with the RiftBlockStatus `value`. */
	RIFT_EVENT_BLOCK_START,
	RIFT_EVENT_BLOCK_FINISH,
	/* The mission `item` was ended by its block `name`, with the RiftMissionResult `value`. */
	RIFT_EVENT_MISSION_END
} RiftEventKind;

/* Names are never NULL, and last as long as the world. */
typedef struct RiftEvent
{
	RiftEventKind kind;
	RiftItemId item, other;
	const char *name, *point;
	double value, more[3];
	RiftXyz position, direction;
} RiftEvent;

/* The mods must outlast the world, or last until rift_world_reload. */
RIFT_API RiftWorld *rift_world_create(const RiftMods *mods, const RiftWorldDef *def, RiftError *error);
RIFT_API void rift_world_destroy(RiftWorld *world);
/* Why the last call that failed to make or change something did so. */
RIFT_API const RiftError *rift_world_error(const RiftWorld *world);

/* Plays one tick, the first being tick 0, and gives its first `capacity` events. */
RIFT_API size_t rift_world_tick(RiftWorld *world, RiftEvent *events, size_t capacity);
/* Events that did not fit. Those not taken come first in the next tick. */
RIFT_API size_t rift_world_events(RiftWorld *world, RiftEvent *events, size_t capacity);
/* The number of ticks played. */
RIFT_API uint64_t rift_world_ticks(const RiftWorld *world);
RIFT_API RiftName rift_world_name(RiftWorld *world, const char *name);
/* The projectiles in flight, for drawing: each from where it was at the last tick to where it is. Returns how many. */
RIFT_API size_t rift_world_projectiles(const RiftWorld *world, RiftSweep *flights, size_t capacity);

/* ---- Live items */

/* With the attachments that its slots start with. */
RIFT_API RiftItemId rift_item_spawn(RiftWorld *world, const char *id);

/* A player, creature or target that the game defines itself. */
typedef struct RiftBodyDef
{
	double health;
	/* The damage within one tick that staggers it. Zero is never. */
	double stagger;
	/* What `other.is(...)` tests for. May be NULL. */
	const char *kind;
} RiftBodyDef;

RIFT_API RiftItemId rift_body_spawn(RiftWorld *world, const RiftBodyDef *def);
/* With its attachments. What it held is let go, and what was stuck to it drops. */
RIFT_API void rift_item_remove(RiftWorld *world, RiftItemId item);
/* The id that it was spawned from: "" for a body, NULL for an item that is gone. */
RIFT_API const char *rift_item_id(const RiftWorld *world, RiftItemId item);

/* The item's behaviour, and its attachments', get the event in the next tick. */
RIFT_API bool rift_item_send(RiftWorld *world, RiftItemId item, const char *event);
/* The same by a name already looked up, with the number that the behaviour reads as `value`. */
RIFT_API bool rift_item_signal(RiftWorld *world, RiftItemId item, RiftName event, double value);
/* In the next tick `item` takes damage as from a projectile. `type` may be NULL. */
RIFT_API bool rift_item_hurt(RiftWorld *world, RiftItemId item, double damage, const char *type);

/* An item that is held, attached or stuck takes its place from what bears it. */
RIFT_API bool rift_item_place(RiftWorld *world, RiftItemId item, RiftXyz position, RiftXyz aim);
RIFT_API bool rift_item_pose(const RiftWorld *world, RiftItemId item, RiftXyz *position, RiftXyz *aim);
/* A held item shares its holder's place, team, heat and recoil. With none for `holder`, it is let go. */
RIFT_API bool rift_item_hold(RiftWorld *world, RiftItemId item, RiftItemId holder);

/* The state's name: "" without a behaviour, NULL for an item that is gone. */
RIFT_API const char *rift_item_state(const RiftWorld *world, RiftItemId item);
/*
 * A variable, a built-in value such as `ammo`, `heat`, `recoil`, `health` or `team`, or a stat after its modifiers,
 * such as `Projectile.damage`. True and false are 1 and 0. Stats cannot be set.
 */
RIFT_API bool rift_item_get(RiftWorld *world, RiftItemId item, const char *name, double *value);
RIFT_API bool rift_item_set(RiftWorld *world, RiftItemId item, const char *name, double value);

/* ---- Attachments */

/* With NULL for `slot`, into the first free slot that accepts it, on `host` or one of its attachments. */
RIFT_API bool rift_item_attach(RiftWorld *world, RiftItemId host, const char *slot, RiftItemId part);
RIFT_API bool rift_item_detach(RiftWorld *world, RiftItemId part);
RIFT_API RiftItemId rift_item_in_slot(const RiftWorld *world, RiftItemId host, const char *slot);

/* Transforms are column-major 4 x 4 matrices into the space of the item asked about. */
typedef struct RiftItemModel
{
	RiftItemId item;
	const char *model;
	float transform[16];
} RiftItemModel;

/* The item's model and then its attachments', in the order of the slots. Returns how many there are. */
RIFT_API size_t rift_item_models(const RiftWorld *world, RiftItemId item, RiftItemModel *models, size_t capacity);
/* A named point. An attachment's takes the place of its host's, as a silencer moves the muzzle. */
RIFT_API bool rift_item_point(const RiftWorld *world, RiftItemId item, const char *point, float transform[16]);

/* ---- Saving and reloading */

/*
 * Saving returns the size needed, and writes only if that fits in `capacity`. What is saved goes by name, so it can be
 * restored after the mod is updated: new variables take their start, and a state that is gone gives the first state.
 */
/* One item with its attachments, as for an inventory. Zero for an item that is gone. */
RIFT_API size_t rift_item_save(const RiftWorld *world, RiftItemId item, void *bytes, size_t capacity);
RIFT_API RiftItemId rift_item_restore(RiftWorld *world, const void *bytes, size_t size);
/* Everything, with the ids kept. Items whose definition is gone are left out. A failure changes nothing. */
RIFT_API size_t rift_world_save(const RiftWorld *world, void *bytes, size_t capacity);
RIFT_API bool rift_world_restore(RiftWorld *world, const void *bytes, size_t size);
/* Goes on with other content, between ticks, as if saved and restored. After a failure the old content plays on. */
RIFT_API bool rift_world_reload(RiftWorld *world, const RiftMods *mods);

/*
 * ==== Survival
 *
 * Nothing here allocates or keeps state: inventories, buildings and lobbies are the game's. A RiftData argument is a
 * definition from rift_definition_find, and texts that come back last as long as it does.
 */

typedef struct RiftStack
{
	const char *item;
	int64_t count;
} RiftStack;

/* The caller's array, with one stack for each item. A call that fails leaves it as it was. */
typedef struct RiftStacks
{
	RiftStack *stacks;
	size_t count, capacity;
} RiftStacks;

/* ---- Loot */

/* The most tables inside each other, and the most entries that one roll may look at. */
#define RIFT_LOOT_MAX_DEPTH 32
#define RIFT_LOOT_MAX_STEPS 10000000

typedef struct RiftLootChance
{
	/* Any number to start with. Each roll moves it on, the same way on every machine. */
	uint64_t seed;
	/* With NULL, no entry that lists biomes drops. */
	const char *biome;
	int64_t level;
} RiftLootChance;

/* Rolls a definition's Loot into `drops`, which it empties first. After a failure they are empty. */
RIFT_API bool rift_loot_roll(const RiftMods *mods, RiftData table, RiftLootChance *chance, RiftStacks *drops,
                             RiftError *error);

/* ---- Crafting */

typedef enum RiftCraftResult
{
	RIFT_CRAFT_DONE,
	RIFT_CRAFT_NO_RECIPE,
	RIFT_CRAFT_WRONG_STATION,
	RIFT_CRAFT_LACKS_TOOL,
	RIFT_CRAFT_LACKS_INGREDIENT,
	RIFT_CRAFT_NO_ROOM
} RiftCraftResult;

/* What rift_craft would answer. `station` is an id or NULL. `lacking`, if not NULL, gets what is missing first. */
RIFT_API RiftCraftResult rift_craft_check(RiftData definition, const RiftStacks *inventory, const char *station,
                                          RiftStack *lacking);
/* Takes a definition's Recipe's ingredients out of the inventory, drops the stacks that empties, and adds the outputs.
 */
RIFT_API RiftCraftResult rift_craft(RiftData definition, RiftStacks *inventory, const char *station);

/* ---- Building */

typedef enum RiftFitResult
{
	RIFT_FIT_FITS,
	RIFT_FIT_NO_SOCKET,
	RIFT_FIT_TAKEN,
	RIFT_FIT_WRONG_TYPE
} RiftFitResult;

/* A piece that has been built, and the names of its sockets that hold something. */
typedef struct RiftBuiltPiece
{
	RiftData definition;
	const char *const *taken;
	size_t taken_count;
} RiftBuiltPiece;

typedef struct RiftSocket
{
	const char *name;
	/* In the host's space: metres, and degrees about X, then Y, then Z. */
	double position[3], rotation[3];
} RiftSocket;

/* With NULL for `socket`, the first free one that the piece fits. `found`, if not NULL, gets it. */
RIFT_API RiftFitResult rift_piece_fit(const RiftBuiltPiece *host, const char *socket, RiftData piece,
                                      RiftSocket *found);

/* ---- Vehicles */

typedef struct RiftVehicleStats
{
	/* Kilograms and kilowatts, with the parts. */
	double mass, power;
	/* Metres a second, where drag and rolling resistance take all the power. */
	double top_speed;
	/* Metres a second squared at 10 m/s, as power and the driven wheels' grip allow. */
	double acceleration;
	/* Metres to stop from top speed, and to drive at it on a full tank. */
	double braking_distance, range;
} RiftVehicleStats;

/* Of a live item as it is now fitted. False if it is gone or no Vehicle. */
RIFT_API bool rift_vehicle_stats(const RiftMods *mods, RiftWorld *world, RiftItemId vehicle, RiftVehicleStats *stats);

/* ---- Matches */

typedef struct RiftMatchChoice
{
	const char *rule;
	double value;
} RiftMatchChoice;

/* A definition that has a Match, and what its host has chosen. */
typedef struct RiftMatch
{
	RiftData definition;
	/* NULL for the definition's own. */
	const char *preset;
	const RiftMatchChoice *choices;
	size_t choice_count;
} RiftMatch;

typedef struct RiftMatchRule
{
	/* What the match plays with: the preset's, or else the host's or the rule's own, brought within its bounds. */
	double value;
	/* Infinite where the rule has no bound, and 0 where it has no step. */
	double min, max, step;
	/* The preset sets it, so a menu should not offer it. */
	bool is_preset;
} RiftMatchRule;

/* False if the match has no such rule, or no such preset. */
RIFT_API bool rift_match_rule(const RiftMatch *match, const char *name, RiftMatchRule *rule);
/* By the rules `players` and `bots`: whether so many humans have places, and how many bots then play. */
RIFT_API bool rift_match_seat(const RiftMatch *match, uint32_t humans, uint32_t *bots);
/* By the rules `kill_limit` and `minutes`, for each of which 0 is no limit. */
RIFT_API bool rift_match_is_over(const RiftMatch *match, double most_kills, double seconds);
/* The map of a round, counted from 0 and starting over after the last. NULL if it lists none. */
RIFT_API const char *rift_match_map(const RiftMatch *match, uint64_t round);

#endif
