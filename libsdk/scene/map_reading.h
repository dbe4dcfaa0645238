/* A project's map. Its missions, its check and its bake each want the scene, so the last one that was read is kept. */
#ifndef RIFT_SCENE_MAP_READING_H
#define RIFT_SCENE_MAP_READING_H

#include "project/project.h"
#include "scene/scene.h"

/* Zeroed is none. */
typedef struct RiftMapReading
{
	const RiftProjectMap *map;
	RiftScene scene;
	bool is_read;
	/* Holds what reading reported, for the caller to pass on. Files are named from the top of the project. */
	RiftTask task;
} RiftMapReading;

/* Replaces the reading, unless it is of this map. `files` is the project's tree, and may be NULL. */
void rift_map_read(RiftMapReading *reading, const RiftProject *project, const RiftProjectMap *map, RiftVfs *files,
                   const RiftTask *task);
void rift_map_reading_free(RiftMapReading *reading);

#endif
