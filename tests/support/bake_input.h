/* For fuzzers and tests: reads, bakes and writes a file, and says only whether that worked. */
#ifndef RIFT_TESTS_BAKE_INPUT_H
#define RIFT_TESTS_BAKE_INPUT_H

#include "bake/glb/glb.h"
#include "base/output.h"

#include <stdlib.h>

/* Past this, the work is in the bytes written and no longer in the reading. */
#define MAX_BAKED_OBJECTS 200

static inline bool bake_file(const char *path, RiftTask *task)
{
	RiftScene scene;
	RiftBake bake = {0};
	RiftBuffer packed = {.arena = &task->arena};
	RiftGlbResult result;
	RiftBakeOptions options = {.lod = RIFT_LOD_AUTHORED, .colliders = RIFT_COLLIDERS_BOX};
	const char *output = rift_format(&task->arena, "%s.baked.glb", path).data;
	bool is_baked =
	    rift_scene_read(&scene, path, &(RiftSceneOptions){0}, task) && rift_bake(&bake, &scene, &options, task) &&
	    (bake.objects.count > MAX_BAKED_OBJECTS || rift_glb_write(&bake, output, RIFT_GLB_LIMIT, &result, task)) &&
	    rift_glb_pack_scene(&scene, &packed, task);
	rift_bake_free(&bake);
	rift_scene_free(&scene);
	return is_baked;
}

/* A failure must come with its error, and an error with a failure. */
static inline void bake_bytes(const char *path, const void *bytes, size_t size)
{
	RiftTask task = {.jobs = 1};
	if (!rift_file_write(path, (RiftStr){bytes, size}, &task) || bake_file(path, &task) == rift_task_failed(&task))
		abort();
	rift_task_free(&task);
}

#endif
