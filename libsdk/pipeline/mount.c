#include "pipeline/mount.h"

typedef RIFT_ARRAY(RiftBundle *) Bundles;

static bool has_bundle(const Bundles *bundles, RiftStr id)
{
	for (size_t i = 0; i < bundles->count; i++)
		if (rift_str_is(id, rift_bundle_info(bundles->items[i])->id))
			return true;
	return false;
}

static bool add_bundles(RiftBuildOptions options, Bundles *bundles, RiftNeighbours *neighbours, RiftArena *home,
                        RiftTask *task)
{
	RiftBuildResult built;
	RiftError error;
	RiftBuffer bytes = {.arena = home};
	options.into = &bytes;
	options.skips_maps = true;
	if (!rift_build(&options, &built, task))
		return false;
	RiftBundle *bundle = rift_bundle_open(bytes.data, bytes.size, NULL, &error);
	if (!bundle)
	{
		rift_report(task, RIFT_DIAG_CANNOT_READ, (RiftPlace){.file = rift_str(options.folder)}, "%s", error.message);
		return false;
	}
	RIFT_PUSH(&task->arena, bundles, bundle);
	for (size_t i = 0; i < built.project.dependencies.count; i++)
	{
		const RiftProjectDependency *dependency = &built.project.dependencies.items[i];
		const char *found = has_bundle(bundles, dependency->id)
		                        ? NULL
		                        : rift_dependency_find(&built.project, dependency, neighbours, task);
		if (found && !add_bundles((RiftBuildOptions){.folder = found}, bundles, neighbours, home, task))
			return false;
	}
	return true;
}

RiftMods *rift_project_mount(const char *folder, RiftTask *task)
{
	return rift_project_mount_edited((RiftBuildOptions){.folder = folder}, &task->arena, task);
}

RiftMods *rift_project_mount_edited(RiftBuildOptions options, RiftArena *home, RiftTask *task)
{
	Bundles bundles = {0};
	RiftError error;
	bool is_built = add_bundles(options, &bundles, &(RiftNeighbours){.arena = &task->arena}, home, task);
	RiftMods *mods = is_built ? rift_mods_mount(bundles.items, bundles.count, NULL, &error) : NULL;
	if (is_built && !mods)
		rift_help(task,
		          rift_report(task, RIFT_DIAG_BAD_DEPENDENCY, (RiftPlace){.file = RIFT_STR(RIFT_PROJECT_FILE)}, "%s",
		                      error.message),
		          "put its project beside this one, or in the folder that RIFTMOD_MODS names");
	for (size_t i = 0; i < bundles.count; i++)
		rift_bundle_close(bundles.items[i]);
	return mods;
}
