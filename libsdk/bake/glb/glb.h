/* A bake as a glTF 2.0 file. */
#ifndef RIFT_BAKE_GLB_GLB_H
#define RIFT_BAKE_GLB_GLB_H

#include "bake/bake.h"
#include "base/buffer.h"

/* What the 32 bits of a GLB's header can count. */
#define RIFT_GLB_LIMIT UINT32_MAX

typedef struct RiftGlbResult
{
	uint64_t bytes;
	/* How many files such as `OUT.1.bin` lie beside it. */
	uint32_t extra_files;
} RiftGlbResult;

/*
 * Writes whole or not at all, and never over a file that the scene was read from. A GLB that would be larger than
 * `limit` keeps a quarter of that, and names files of at most that size for the rest. Such files of the GLB that it
 * replaces are removed.
 */
bool rift_glb_write(const RiftBake *bake, const char *path, uint64_t limit, RiftGlbResult *result, RiftTask *task);

/* Only what passes through, with the materials and images. */
bool rift_glb_passed_through(const RiftBake *bake, RiftBuffer *out, RiftTask *task);

/* A whole scene as it is, in one file that needs no other. */
bool rift_glb_pack_scene(const RiftScene *scene, RiftBuffer *out, RiftTask *task);

/* Reports it, if `path` is one of the scene's own files. */
bool rift_would_overwrite_source(const RiftScene *scene, const char *path, RiftTask *task);

#endif
