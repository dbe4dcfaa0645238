/* A map as its author made it: nodes, meshes, materials and images, from glTF, OBJ or a placement file. */
#ifndef RIFT_SCENE_SCENE_H
#define RIFT_SCENE_SCENE_H

#include "base/task.h"
#include "geom/bounds.h"

/* In a field that holds an index: there is none. */
#define RIFT_NO_INDEX UINT32_MAX

typedef enum RiftAttribute
{
	RIFT_POSITION,
	RIFT_NORMAL,
	RIFT_TANGENT,
	/* Set n is RIFT_TEXCOORD + n, and likewise for colours, which are linear RGBA. */
	RIFT_TEXCOORD,
	RIFT_COLOUR = RIFT_TEXCOORD + 8,
	RIFT_ATTRIBUTE_COUNT = RIFT_COLOUR + 2
} RiftAttribute;

/* The floats that one vertex has of it. */
static inline size_t rift_attribute_width(RiftAttribute attribute)
{
	return attribute <= RIFT_NORMAL ? 3 : attribute >= RIFT_TEXCOORD && attribute < RIFT_COLOUR ? 2 : 4;
}

/* As glTF spells it. */
const char *rift_attribute_name(RiftAttribute attribute);

/* A list of triangles with one material. Every value is finite and every index in range. */
typedef struct RiftPrimitive
{
	uint32_t material;
	size_t vertex_count, index_count;
	/* Packed. NULL for what it lacks. Without normals it is shaded flat. */
	float *attributes[RIFT_ATTRIBUTE_COUNT];
	uint32_t *indices;
} RiftPrimitive;

typedef RIFT_ARRAY(RiftPrimitive) RiftPrimitives;

/* The file's bytes, not decoded. */
typedef struct RiftSceneImage
{
	RiftStr name;
	const char *mime_type;
	RiftStr bytes;
	/* The one by which a glTF texture must name it. NULL for PNG and JPEG. */
	const char *extension;
} RiftSceneImage;

typedef struct RiftTextureUse
{
	/* Into the scene's images, or RIFT_NO_INDEX. */
	uint32_t image;
	uint32_t uv_set;
	/* OpenGL's numbers: 10497 repeats, 33071 clamps, 33648 mirrors; a filter of 9728 is the nearest texel. */
	uint32_t wrap_s, wrap_t, mag_filter;
	/* KHR_texture_transform: scaled, turned by this many radians, then moved. */
	float scale[2], rotation, offset[2];
} RiftTextureUse;

typedef enum RiftAlphaMode
{
	RIFT_ALPHA_OPAQUE,
	RIFT_ALPHA_MASK,
	RIFT_ALPHA_BLEND
} RiftAlphaMode;

typedef struct RiftSceneMaterial
{
	RiftStr name;
	float base_colour[4], emissive[3], metallic, roughness, alpha_cutoff;
	RiftTextureUse base_texture;
	RiftAlphaMode alpha_mode;
	/* Blended, or glass by KHR_materials_transmission. */
	bool is_transparent;
	bool is_double_sided;
	bool uses_tangents;
	/* By KHR_materials_volume, which measures it in the space of the mesh. */
	bool has_thickness;
	/* All of it as glTF, with the scene's own indices of textures. */
	RiftStr json;
} RiftSceneMaterial;

typedef enum RiftTag
{
	RIFT_TAG_NONE,
	RIFT_TAG_DETAIL_OBJECT,
	RIFT_TAG_DETAIL_LOD,
	RIFT_TAG_COLLIDER,
	RIFT_TAG_NO_BAKE
} RiftTag;

/* A tag's word in any letter case. RIFT_TAG_NONE for other text. */
RiftTag rift_tag_find(RiftStr word);
const char *rift_tag_name(RiftTag tag);

typedef struct RiftGltf RiftGltf;

/* A mesh is decoded only when it is asked for, by rift_scene_read_mesh. */
typedef struct RiftSceneMesh
{
	RiftStr name;
	const RiftGltf *gltf;
	uint32_t index;
	bool has_triangles, has_lines_or_points, has_morph_targets, has_thickness;
	/* Something that a merged mesh cannot carry, such as a custom attribute. Empty if it has none. */
	RiftStr unmergeable;
} RiftSceneMesh;

typedef struct RiftSceneNode
{
	RiftStr name;
	/* Its `extras.kind`, such as `destructible`, or NULL. */
	const char *prop_kind;
	RiftMatrix world;
	/* With GPU instancing, the world matrix of each copy of the mesh. */
	const RiftMatrix *instances;
	uint32_t instance_count;
	uint32_t parent;
	/* Its descendants are the nodes after it and before this one. */
	uint32_t subtree_end;
	uint32_t mesh;
	/* Which of the scene's placements it came with, and its index in that file. */
	uint32_t placement, source;
	/* The RiftTag that its extras give, or its placement. Names and inheritance are the bake's business. */
	uint8_t tag;
	/* With MSFT_lod: 1 and up for the coarser versions, which are listed as children of the node that they replace. */
	uint8_t lod_level;
	/* Animated, skinned, a skin's joint, or hidden. */
	bool is_animated : 1, is_skinned : 1, is_joint : 1, is_hidden : 1;
	/* Extras other than the tag and the kind. */
	bool has_extras : 1;
	/* A camera, a light or an extension that riftmod only hands on. */
	bool has_attachment : 1;
	/* An earlier bake made it. */
	bool is_baked : 1;
	/* It belongs to the shell of a block of rock, so it can be dug away. */
	bool is_boulder : 1;
} RiftSceneNode;

/* A placement file's Point, which is a node with no model. */
typedef struct RiftPlacedPoint
{
	RiftStr extras;
	RiftPlace place;
} RiftPlacedPoint;

/* One file's nodes, set into the scene. A placement file has one for each model or point that it sets out. */
typedef struct RiftPlacement
{
	/* One of the two is NULL. */
	const RiftGltf *gltf;
	const RiftPlacedPoint *point;
	/* Where a placement file puts the model, which is then the transform of a node above the model's own. */
	RiftVec3 position, scale;
	RiftQuat rotation;
	uint32_t first_node, node_count;
} RiftPlacement;

typedef struct RiftSceneRock RiftSceneRock;
typedef struct RiftTileMap RiftTileMap;

typedef struct RiftScene
{
	RiftArena arena;
	/* The file as it was named, for diagnostics. */
	RiftStr name;
	bool is_placement_file;
	/* Depth first, so a parent comes before its children. */
	RIFT_ARRAY(RiftSceneNode) nodes;
	RIFT_ARRAY(RiftSceneMesh) meshes;
	/* Of equal materials, images, textures or samplers only the first is kept. The last two are glTF's JSON. */
	RIFT_ARRAY(RiftSceneMaterial) materials;
	RIFT_ARRAY(RiftSceneImage) images;
	RiftStrList textures, samplers;
	RIFT_ARRAY(RiftPlacement) placements;
	RIFT_ARRAY(RiftGltf *) models;
	/* In scene/rock.h and tiles/tile_map.h. NULL for a scene that has none. */
	RiftSceneRock *rock;
	const RiftTileMap *tiles;
	/* The real path of every file that was read. Each ends in a NUL. */
	RiftStrList files;
	RiftStrList mappings;
} RiftScene;

typedef struct RiftSceneOptions
{
	/* The folder that no URI may leave. NULL for the scene's own. */
	const char *root;
	/* Whether diagnostics name files from `root`, as a project's do, and not as `path` does. */
	bool names_from_root;
	/* Saves reading what is not used. Not for a program that stays running: an exporter may rewrite a file at any time.
	 */
	bool maps_large_files;
	/* A tree of `root`, from which placement files and layouts are read if it has them, as an editor's are unsaved. */
	struct RiftVfs *texts;
} RiftSceneOptions;

bool rift_is_placement_file(RiftStr name);

/* Reads .gltf, .glb, .obj, or a placement file in .ent, .json or .xml. Free the scene whatever the result. */
bool rift_scene_read(RiftScene *scene, const char *path, const RiftSceneOptions *options, RiftTask *task);
void rift_scene_free(RiftScene *scene);

/* A mesh's triangles, strips and fans, as they are stored. False after reporting. Any thread may call it. */
bool rift_scene_read_mesh(const RiftScene *scene, uint32_t mesh, RiftArena *arena, RiftPrimitives *primitives,
                          RiftTask *task);

/* glTF's default material for RIFT_NO_INDEX. */
const RiftSceneMaterial *rift_scene_material(const RiftScene *scene, uint32_t material);

/* As JSON text. Empty if it has none. */
RiftStr rift_scene_node_extras(const RiftScene *scene, uint32_t node, RiftArena *arena);

typedef enum RiftSceneLightKind
{
	RIFT_SCENE_LIGHT_DIRECTIONAL,
	RIFT_SCENE_LIGHT_POINT,
	RIFT_SCENE_LIGHT_SPOT
} RiftSceneLightKind;

/* KHR_lights_punctual. It shines along its node's -Z. A range of 0 has no end. */
typedef struct RiftSceneLight
{
	RiftSceneLightKind kind;
	float colour[3], intensity, range, inner_cone, outer_cone;
} RiftSceneLight;

bool rift_scene_node_light(const RiftScene *scene, uint32_t node, RiftSceneLight *light);

/* It looks along its node's -Z. What the file leaves out, or its kind has no use for, is 0. */
typedef struct RiftSceneCamera
{
	bool is_orthographic;
	float yfov, aspect, xmag, ymag, znear, zfar;
} RiftSceneCamera;

bool rift_scene_node_camera(const RiftScene *scene, uint32_t node, RiftSceneCamera *camera);

/* Where a node is written, for a diagnostic. */
RiftPlace rift_scene_node_place(const RiftScene *scene, uint32_t node);

#endif
