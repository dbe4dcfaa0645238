/* A glTF file before its bytes exist: all of its JSON, and what is to lie where in its buffers. */
#ifndef RIFT_BAKE_GLB_LAYOUT_H
#define RIFT_BAKE_GLB_LAYOUT_H

#include "bake/bake.h"
#include "scene/gltf.h"

/* Bytes of a buffer: an image, an accessor that passes through, or a run of merged meshes. */
typedef struct RiftBlob
{
	uint32_t buffer;
	uint64_t offset, size;
	RiftStr bytes;
	const RiftAccessor *accessor;
	size_t stride;
	RiftBatchRange batches;
} RiftBlob;

typedef struct RiftLayout
{
	const RiftBake *bake;
	RiftTask *task;
	RiftArena arena;
	uint64_t buffer_limit;
	bool has_failed;

	/* Each top-level array, with its key but not yet its closing bracket. */
	RiftBuffer lists[RIFT_GLTF_KINDS];
	uint32_t counts[RIFT_GLTF_KINDS];
	RIFT_ARRAY(uint32_t) roots;
	/* The names that merged nodes must avoid. */
	RiftStrList taken_names;
	/* Extensions that only what passes through can have need of. */
	bool has_passed_mesh, has_instances, has_lods;

	RIFT_ARRAY(uint64_t) buffer_sizes;
	RIFT_ARRAY(RiftBlob) blobs;
	/* For each batch, where the accessors' list has room for the bounds of its positions. */
	size_t *bounds_offsets;
} RiftLayout;

/* Starts an element of a list, for the caller to append its JSON to. Its index is the list's count before the call. */
RiftBuffer *rift_layout_add(RiftLayout *layout, RiftGltfKind kind);
/* Finds room in the buffers for a blob of which only the size and content are set. */
RiftBlob *rift_layout_add_blob(RiftLayout *layout, RiftBlob blob);
/* Gives the view's index. A stride or target of 0 is left out. */
uint32_t rift_layout_add_view(RiftLayout *layout, uint32_t buffer, uint64_t offset, uint64_t size, size_t stride,
                              unsigned target);

/* The stages, in their order. */
void rift_layout_materials(RiftLayout *layout);
void rift_layout_passed_nodes(RiftLayout *layout);
void rift_layout_merged_nodes(RiftLayout *layout);
/* The JSON, in pieces. Buffers after the first are files named after `path`. */
RiftStrList rift_layout_finish(RiftLayout *layout, const char *path);

/* `OUT.2.bin` for `OUT.glb`. */
RiftStr rift_layout_buffer_path(RiftArena *arena, RiftStr path, size_t buffer);
/* How the GLB names that file, with the quotes. */
RiftStr rift_layout_buffer_uri(RiftArena *arena, RiftStr path, size_t buffer);
/* The first of the scene's models that has this extension on its root, or NULL. Only that one's is written. */
const RiftGltf *rift_root_extension_source(const RiftScene *scene, const char *name);

/* `out` needs RIFT_STREAM_SLACK more. It fills in the bounds in the JSON too. Any thread may call it. */
void rift_fill_batches(const RiftLayout *layout, RiftBatchRange batches, char *out);

/* For the small pieces of JSON of which a large map has millions. */
#define rift_append_literal(out, literal) \
	memcpy(rift_append_room(out, sizeof(literal) - 1), "" literal, sizeof(literal) - 1)
void rift_append_numbers(RiftBuffer *out, const double *numbers, size_t count);

#endif
