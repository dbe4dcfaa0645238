#include "support/mod_folder.h"

#include "base/file.h"
#include "base/output.h"
#include "pipeline/build.h"

#include <stdio.h>

ModFolder mod_folder(RiftTask *task, const char *name)
{
	ModFolder folder = {task, scratch_path(task, name), false};
	assert_int_equal(rift_make_folders(folder.path), 0);
	return folder;
}

static const char *project_path(const ModFolder *folder, const char *id)
{
	return rift_format(&folder->task->arena, "%s-%s/%s", folder->path, folder->has_projects_together ? "all" : id, id)
	    .data;
}

void add_mod_file(ModFolder *folder, const char *id, const char *name, const char *text)
{
	RiftArena *arena = &folder->task->arena;
	RiftStr content = rift_str_copy(arena, rift_str(text));
	for (char *c = (char *)content.data; (c = strchr(c, '\'')) != NULL;)
		*c = '"';
	assert_true(
	    rift_file_write(rift_format(arena, "%s/%s", project_path(folder, id), name).data, content, folder->task));
}

const char *build_mod(ModFolder *folder, const char *id, const char *settings, const char *definitions)
{
	RiftArena *arena = &folder->task->arena;
	RiftStr project =
	    rift_format(arena, "{'id': '%s'%s%s%s}", id, strstr(settings, "'version'") ? "" : ", 'version': '1.0.0'",
	                settings[0] ? ", " : "", settings);
	add_mod_file(folder, id, RIFT_PROJECT_FILE, project.data);
	add_mod_file(folder, id, "items.json", definitions);
	const char *source = project_path(folder, id), *output = rift_format(arena, "%s/%s.rift", folder->path, id).data;
	RiftTask build = {.jobs = 1};
	RiftBuildResult result;
	bool is_built = rift_build(&(RiftBuildOptions){.folder = source, .output = output}, &result, &build);
	for (size_t i = 0; !is_built && i < build.diagnostics.count; i++)
		print_error("%s: %.*s\n", id, RIFT_STR_ARG(build.diagnostics.items[i]->message));
	rift_task_free(&build);
	assert_true(is_built);
	return output;
}

RiftMods *mount_folder(const ModFolder *folder)
{
	RiftError error;
	RiftMods *mods = rift_mods_open(folder->path, NULL, &error);
	if (!mods)
		fail_msg("%s", error.message);
	return mods;
}

RiftStr read_mod(const ModFolder *folder, const char *path)
{
	RiftStr bytes;
	assert_true(rift_file_read(&folder->task->arena, path, UINT32_MAX, &bytes, folder->task));
	return bytes;
}

void overwrite_in_place(const char *path, RiftStr bytes)
{
	/* File dates move in steps of a few milliseconds. */
	rift_os_sleep(0.02);
	FILE *file = fopen(path, "wb");
	assert_non_null(file);
	assert_int_equal(fwrite(bytes.size ? bytes.data : "", 1, bytes.size, file), bytes.size);
	assert_int_equal(fclose(file), 0);
}
