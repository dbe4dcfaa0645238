/* One glTF file of a scene. An OBJ model is turned into one as it is read, so all that follows knows only this form. */
#ifndef RIFT_SCENE_GLTF_H
#define RIFT_SCENE_GLTF_H

#include "scene/json.h"
#include "scene/scene.h"

/* The file's top-level arrays. */
typedef enum RiftGltfKind
{
	RIFT_GLTF_SCENES,
	RIFT_GLTF_NODES,
	RIFT_GLTF_MESHES,
	RIFT_GLTF_MATERIALS,
	RIFT_GLTF_TEXTURES,
	RIFT_GLTF_SAMPLERS,
	RIFT_GLTF_IMAGES,
	RIFT_GLTF_CAMERAS,
	RIFT_GLTF_SKINS,
	RIFT_GLTF_ANIMATIONS,
	RIFT_GLTF_ACCESSORS,
	RIFT_GLTF_VIEWS,
	RIFT_GLTF_BUFFERS,
	/* This one lies within KHR_lights_punctual. */
	RIFT_GLTF_LIGHTS,
	RIFT_GLTF_KINDS
} RiftGltfKind;

const char *rift_gltf_kind_name(RiftGltfKind kind);

/* The numbers that the format fixes. */
enum
{
	RIFT_GLB_MAGIC = 0x46546C67,
	RIFT_GLB_JSON_CHUNK = 0x4E4F534A,
	RIFT_GLB_BINARY_CHUNK = 0x004E4942,
	RIFT_GLTF_TRIANGLES = 4,
	RIFT_GLTF_STRIP = 5,
	RIFT_GLTF_FAN = 6,
	RIFT_GLTF_INT8 = 5120,
	RIFT_GLTF_UINT8 = 5121,
	RIFT_GLTF_INT16 = 5122,
	RIFT_GLTF_UINT16 = 5123,
	RIFT_GLTF_UINT32 = 5125,
	RIFT_GLTF_FLOAT = 5126,
	RIFT_GLTF_CLAMP = 33071,
	RIFT_GLTF_REPEAT = 10497,
	RIFT_GLTF_VERTEX_DATA = 34962,
	RIFT_GLTF_INDEX_DATA = 34963
};

/* Already decompressed. */
typedef struct RiftGltfView
{
	RiftStr bytes;
	uint32_t stride;
} RiftGltfView;

/* Every element, and every sparse index, has been found to lie in range. */
typedef struct RiftAccessor
{
	/* NULL for zeros. */
	const char *data;
	const char *sparse_indices, *sparse_values;
	uint32_t count, sparse_count;
	uint16_t component_type, sparse_index_type;
	uint16_t stride;
	uint8_t element_size, width;
	/* The part of an element's size that follows a matrix's last column. The last element may lack it. */
	uint8_t end_padding;
	bool is_normalized;
} RiftAccessor;

/* Fields are indices of accessors, or RIFT_NO_INDEX. */
typedef struct RiftGltfPrimitive
{
	uint32_t attributes[RIFT_ATTRIBUTE_COUNT];
	uint32_t indices;
	/* The scene's index. */
	uint32_t material;
	uint32_t mode;
} RiftGltfPrimitive;

typedef struct RiftGltfMesh
{
	/* Those that have positions. */
	RIFT_ARRAY(RiftGltfPrimitive) primitives;
} RiftGltfMesh;

typedef struct RiftGltfNode RiftGltfNode;
typedef struct RiftGltfLines RiftGltfLines;

struct RiftGltf
{
	/* For diagnostics, and the real path against which URIs are resolved. */
	RiftStr name, path;
	/* Its place among the scene's models. */
	uint32_t number;
	RiftStr json, binary_chunk;
	/* NULL where the JSON is not a text file that the user could open. */
	RiftGltfLines *lines;
	RIFT_ARRAY(RiftSpan) elements[RIFT_GLTF_KINDS];
	/* The text of these members of the root. */
	RiftStr asset, extensions, extras;
	RiftStrList extensions_used, extensions_required;
	uint32_t default_scene;

	RiftStr *buffers;
	RiftGltfView *views;
	RiftAccessor *accessors;
	RiftGltfMesh *meshes;
	/* The scene's index for each of the file's own. Its meshes are the scene's from `first_mesh` on. */
	uint32_t *materials, *textures, *samplers, *images;
	uint32_t first_mesh;
	/* These two last only while the scene is being read. */
	RiftGltfNode *nodes;
	RIFT_ARRAY(uint32_t) roots;
};

bool rift_gltf_uses(const RiftGltf *gltf, const char *extension);
/* The number of its image. A WebP, AVIF, Basis or DDS one is named by an extension, and may be the only one. */
cJSON *rift_gltf_texture_source(const cJSON *texture);
RiftStr rift_gltf_text(const RiftGltf *gltf, RiftGltfKind kind, size_t index);
/* The element that `/nodes/3/scale` starts with, and the `/scale` after it. RIFT_GLTF_KINDS if it names none. */
RiftGltfKind rift_gltf_follow_pointer(const RiftGltf *gltf, RiftStr pointer, uint32_t *index, RiftStr *rest);
/* Any thread may ask. */
RiftPlace rift_gltf_place(const RiftGltf *gltf, RiftGltfKind kind, size_t index);
RiftPlace rift_gltf_place_at(const RiftGltf *gltf, RiftSpan span);
RiftGltfLines *rift_gltf_lines(RiftArena *arena, RiftStr name, RiftStr text);
void rift_gltf_free_lines(RiftGltfLines *lines);

/* One element of a top-level array, parsed. The first fault in it is reported, and readers then get harmless values. */
typedef struct RiftGltfItem
{
	const RiftGltf *gltf;
	RiftGltfKind kind;
	uint32_t index;
	RiftTask *task;
	/* NULL if it is not a JSON object. */
	cJSON *json;
	bool has_failed;
} RiftGltfItem;

RiftGltfItem rift_item_open(const RiftGltf *gltf, RiftGltfKind kind, size_t index, RiftTask *task);
/* False if it had a fault. */
bool rift_item_close(RiftGltfItem *item);
/* NULL if a fault has been reported before. */
RiftDiagnostic *rift_item_report(RiftGltfItem *item, RiftDiagCode code, const char *format, ...) RIFT_PRINTF(3, 4);
#define rift_item_fault(item, ...) rift_item_report(item, RIFT_DIAG_BAD_SCENE, __VA_ARGS__)

/* Each takes NULL for a value that is left out, and then gives RIFT_NO_INDEX or the fallback, or changes nothing. */
uint32_t rift_item_index(RiftGltfItem *item, const cJSON *value, RiftGltfKind kind);
uint64_t rift_item_size(RiftGltfItem *item, const cJSON *value, uint64_t fallback);
double rift_item_number(RiftGltfItem *item, const cJSON *value, double fallback);
void rift_item_numbers(RiftGltfItem *item, const cJSON *array, double *numbers, size_t count);
/* At most four. */
void rift_item_floats(RiftGltfItem *item, const cJSON *array, float *numbers, size_t count);
/* Reports a member that is not there. */
cJSON *rift_item_require(RiftGltfItem *item, const cJSON *object, const char *key);
/* Makes `extras` print as the file has it, since cJSON would round a 64-bit id. */
void rift_item_keep_extras(RiftGltfItem *item, RiftArena *scratch);

/* As floats, `width` to an element. A missing last component is 1. False if a value is not finite. */
bool rift_accessor_floats(const RiftAccessor *accessor, size_t width, float *out);
void rift_accessor_indices(const RiftAccessor *accessor, uint32_t *out);
/* The elements as they are stored, with sparse ones in their places, `stride` bytes apart. */
void rift_accessor_bytes(const RiftAccessor *accessor, size_t stride, char *out);

#endif
