/* Builds small mods from text into a folder of bundles. JSON is written here with ' for ". */
#ifndef RIFT_TESTS_MOD_FOLDER_H
#define RIFT_TESTS_MOD_FOLDER_H

#include "riftmod/runtime.h"
#include "support/unit.h"

typedef struct ModFolder
{
	RiftTask *task;
	const char *path;
	/* Otherwise the projects lie apart, so that a build cannot see what mounting is meant to find. */
	bool has_projects_together;
} ModFolder;

ModFolder mod_folder(RiftTask *task, const char *name);
void add_mod_file(ModFolder *folder, const char *id, const char *name, const char *text);
/* `settings` are more members for riftmod.json. The version is 1.0.0 unless they give one. Returns the bundle's path.
 */
const char *build_mod(ModFolder *folder, const char *id, const char *settings, const char *definitions);
RiftMods *mount_folder(const ModFolder *folder);

RiftStr read_mod(const ModFolder *folder, const char *path);
/* As a careless copy would, and not by a rename. */
void overwrite_in_place(const char *path, RiftStr bytes);

#endif
