/*
 * Maps. Lengths are metres and Y is up, as in glTF. Cells, models, materials, images and nodes are numbered from 0.
 * A call that returns a bool and takes no RiftError gives false for a number that is out of range.
 */
#ifndef RIFTMOD_MAP_H
#define RIFTMOD_MAP_H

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

#endif
