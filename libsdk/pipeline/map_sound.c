#include "pipeline/map_sound.h"

#include "bake/report/reverb_panel.h"
#include "bundle/acoustics.h"

#include <inttypes.h>

static void summarize(RiftMapBuild *build, const RiftBakedSound *sound)
{
	double size = sound->field.grid.voxel_size;
	rift_append_format(&build->text, "  sound: %s voxels of %g m and %s passages, from %s collider%s%s\n",
	                   rift_count_text(sound->voxel_count).text, size, rift_count_text(sound->passage_count).text,
	                   rift_count_text(sound->colliders.count).text, rift_plural(sound->colliders.count),
	                   build->bake->options.colliders == RIFT_COLLIDERS_MESH ? " (`colliders` is `mesh`)" : "");
	rift_append_format(&build->json,
	                   ",\"acoustics\":{\"voxel_size\":%g,\"colliders\":%zu,\"probed\":%" PRIu64 ",\"voxels\":%" PRIu64
	                   ",\"passages\":%" PRIu64 "}",
	                   size, sound->colliders.count, sound->probe_count, sound->voxel_count, sound->passage_count);
}

static void warn_of_no_colliders(const RiftProjectMap *map, RiftTask *task)
{
	rift_help(task,
	          rift_report(task, RIFT_DIAG_NO_ACOUSTICS, map->place,
	                      "the map `%s` has no colliders, so it sounds like open air everywhere", map->name.data),
	          "tag its walls and ground `Collider`");
}

void rift_build_sound(RiftMapBuild *build)
{
	RiftTask *task = build->task;
	RiftBakedSound *sound = RIFT_NEW(&task->arena, RiftBakedSound, 1);
	if (!build->map->has_acoustics || !rift_bake_acoustics(sound, build->bake, build->map->voxel_size, task))
		return;
	if (build->writer)
		rift_write_acoustics(build->writer, build->name, &sound->field, &task->arena);
	summarize(build, sound);
	if (sound->colliders.count == 0)
		warn_of_no_colliders(build->map, task);
	else
		RIFT_PUSH(&task->arena, &build->panels, rift_reverb_panel(sound));
}
