/* Copying a model's elements into a layout, each once and only when something that is kept refers to it. */
#ifndef RIFT_BAKE_GLB_COPY_H
#define RIFT_BAKE_GLB_COPY_H

#include "bake/glb/layout.h"

/* One for each of the scene's models. */
typedef struct RiftCopier
{
	RiftLayout *layout;
	const RiftGltf *gltf;
	/* For each element, one more than its index in the layout, or 0 if it is not there. Made when first needed. */
	uint32_t *copies[RIFT_GLTF_KINDS];
	/* The same for meshes of which only the lines and points were copied. */
	uint32_t *line_copies;
} RiftCopier;

RiftGltfItem rift_copy_open(RiftCopier *copier, RiftGltfKind kind, size_t index);
/* Adds the item to the layout as it now is, closes it, and gives its index there. */
uint32_t rift_copy_finish(RiftCopier *copier, RiftGltfItem *item);

/* Each copies what a member of the item refers to, and makes the member refer to the copy. NULL is passed over. */
void rift_copy_accessor(RiftCopier *copier, RiftGltfItem *item, cJSON *reference, unsigned target);
void rift_copy_mesh(RiftCopier *copier, RiftGltfItem *item, cJSON *reference, bool without_triangles);
/* A camera or a light. */
void rift_copy_plain(RiftCopier *copier, RiftGltfItem *item, cJSON *reference, RiftGltfKind kind);

/*
 * Skins and animations belong to one placement of a model. `nodes` has, for each of the model's nodes, one more than
 * its index in the layout, or 0.
 */
uint32_t rift_copy_skin(RiftCopier *copier, uint32_t skin, const uint32_t *nodes);
void rift_copy_animation(RiftCopier *copier, uint32_t animation, const uint32_t *nodes);

#endif
