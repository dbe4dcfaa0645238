#include "pipeline/destination.h"

#include "base/path.h"
#include "format/container.h"
#include "riftmod/runtime.h"

/*
 * The Riftbreaker's folder, if the project is in its `mods`, from where it would load the build as a second copy. The
 * name is a common one, so it counts only beside `packs`, or right above a mod for that game.
 */
static RiftStr game_around(RiftArena *arena, const RiftProject *project, RiftStr top)
{
	bool is_name_enough = rift_project_is_for_riftbreaker(project);
	for (RiftStr folder = rift_path_folder(top); rift_path_name(folder).size; folder = rift_path_folder(folder))
	{
		RiftStr game = rift_path_folder(folder);
		if (rift_str_equal_nocase(rift_path_name(folder), RIFT_STR("mods")) &&
		    (is_name_enough || rift_is_folder(rift_path_join(arena, game, RIFT_STR("packs")).data)))
			return game;
		is_name_enough = false;
	}
	return (RiftStr){0};
}

static bool leads_outside(RiftArena *arena, const char *top, RiftStr path)
{
	const char *real = rift_real_path(arena, path.data);
	return real && !rift_real_path_within(top, real);
}

static const char *usual_destination(const RiftProject *project, const char *top, RiftStr name, RiftTask *task)
{
	RiftArena *arena = &task->arena;
	RiftStr game = game_around(arena, project, rift_str(top));
	if (game.size)
		return rift_path_join(arena, rift_path_join(arena, game, RIFT_STR("riftmod-build")), name).data;
	RiftStr folder =
	    rift_path_join(arena, rift_str_is(project->folder, ".") ? RIFT_STR("") : project->folder, RIFT_STR("build"));
	RiftStr path = rift_path_join(arena, folder, name);
	if (!leads_outside(arena, top, folder) && !leads_outside(arena, top, path))
		return path.data;
	RiftDiagnostic *diagnostic =
	    rift_report(task, RIFT_DIAG_OUTSIDE_FOLDER, (RiftPlace){.file = RIFT_STR("build")},
	                "the output would be written through a link that leads out of the project");
	rift_help(task, diagnostic, "remove the link, or name the output with -o");
	return NULL;
}

static bool is_bundle(const char *path)
{
	RiftError error = {0};
	rift_bundle_close(rift_bundle_open_file(path, NULL, &error));
	return error.kind == RIFT_OK || rift_path_has_extension(rift_str(path), RIFT_BUNDLE_EXTENSION);
}

const char *rift_destination(const RiftProject *project, const char *chosen, RiftStr name, RiftTask *task)
{
	RiftArena *arena = &task->arena;
	const char *top = rift_real_path(arena, project->folder.data);
	if (!chosen)
		return usual_destination(project, top, name, task);
	if (rift_is_folder(chosen) || rift_path_name(rift_str(chosen)).size == 0)
		return rift_path_join(arena, rift_str(chosen), name).data;
	const char *real = rift_real_path(arena, chosen);
	if (!real || !rift_real_path_within(top, real) || is_bundle(real) ||
	    rift_str_starts_with(rift_real_path_below(top, real), RIFT_STR("build/")))
		return chosen;
	rift_report(task, RIFT_DIAG_CANNOT_WRITE, (RiftPlace){.file = rift_str(chosen)},
	            "the output would replace this source of the project");
	return NULL;
}
