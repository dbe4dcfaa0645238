/* The input is a placement file, and after a form feed, the `plan.csv` that it may name. */
#include "scene/scene.h"
#include "support/fuzz_files.h"

#define FOLDER "build/fuzz/tile-map-input/"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static bool has_scenes;
	RiftTask task = {.jobs = 1};
	RiftStr input = {(const char *)data, size};
	size_t end = rift_str_find(input, RIFT_STR("\f"));
	if (!has_scenes)
	{
		write_input(FOLDER "a.obj", RIFT_STR("v 0 0 0\nv 1 1 0\nv 0 0 1\nf 1 2 3\n"), &task);
		write_input(FOLDER "b.ent", RIFT_STR("Point\n{\nname \"goal\"\n}\n"), &task);
	}
	has_scenes = true;
	write_input(FOLDER "map.ent", rift_str_slice(input, 0, end), &task);
	write_input(FOLDER "plan.csv", rift_str_slice(rift_str_slice(input, end, SIZE_MAX), 1, SIZE_MAX), &task);
	RiftScene scene;
	/* A failure must come with its error, and an error with a failure. */
	if (rift_scene_read(&scene, FOLDER "map.ent", &(RiftSceneOptions){0}, &task) == rift_task_failed(&task))
		abort();
	rift_scene_free(&scene);
	rift_task_free(&task);
	return 0;
}
