#include "games/riftbreaker/identity.h"

#include "base/path.h"
#include "games/riftbreaker/checks.h"
#include "games/riftbreaker/workspace.h"
#include "items/preview.h"

#include <time.h>

#define MAX_PICTURE_SIZE ((uint64_t)256 << 20)

RiftStr rift_folder_guid(RiftArena *arena, const char *folder)
{
	RiftFolderEntries entries = {0};
	rift_folder_list(arena, folder, &entries);
	for (size_t i = 0; i < entries.count; i++)
		if (rift_path_has_extension(entries.items[i].name, ".manifest"))
			return rift_path_stem(entries.items[i].name);
	return RIFT_STR("");
}

/* Laid out as a version 4 UUID. */
static RiftStr guid_from(RiftArena *arena, RiftStr seed)
{
	unsigned long long high = rift_hash(seed.data, seed.size, 1), low = rift_hash(seed.data, seed.size, 2);
	return rift_format(arena, "{%08llX-%04llX-4%03llX-%04llX-%012llX}", high >> 32, high >> 16 & 0xFFFF, high & 0xFFF,
	                   0x8000 | low >> 50, low & 0xFFFFFFFFFFFF);
}

RiftStr rift_fresh_guid(RiftArena *arena, const char *folder)
{
	return guid_from(arena, rift_format(arena, "%s %lld %.9f", folder, (long long)time(NULL), rift_os_seconds()));
}

static RiftStr preview_of(RiftMaking *making, const RiftProject *project, const RiftVfsFile *picture)
{
	RiftTask *task = making->task;
	const RiftProjectPath *named = &project->workshop.preview;
	RiftStr content;
	picture = named->path.size ? rift_vfs_find(making->sources, named->path) : picture;
	if (named->path.size && !picture)
		rift_report(task, RIFT_DIAG_MISSING_FILE, named->place, "there is no file `%s`", named->path.data);
	return picture && rift_vfs_read(making->sources, picture, MAX_PICTURE_SIZE, &task->arena, &content, task)
	           ? rift_preview_fit(picture->path, content, RIFT_GAME_PREVIEW, task)
	           : rift_preview_blank(RIFT_GAME_PREVIEW, &task->arena);
}

static RiftStr manifest_of(RiftArena *arena, const RiftProject *project)
{
	RiftWorkspace workspace = {.title = project->name,
	                           .description = project->description,
	                           .version = project->version_text,
	                           .author = project->author,
	                           .steam_id = project->workshop.steam_id,
	                           .modio_id = project->workshop.modio_id,
	                           .tags = project->workshop.tags};
	return rift_workspace_text(&workspace, arena);
}

void rift_make_manifest(RiftMaking *making, const RiftProject *project, const RiftVfsFile *icon)
{
	RiftArena *arena = &making->task->arena;
	if (rift_workspace_find(making->sources) || !project->id.size)
		return;
	RiftStr guid = project->guid.size
	                   ? project->guid
	                   : guid_from(arena, rift_format(arena, "%s\n%s", project->id.data, project->author.data));
	if (!rift_is_guid(guid, "0123456789ABCDEF"))
	{
		rift_report(making->task, RIFT_DIAG_BAD_ID, (RiftPlace){.file = RIFT_STR(RIFT_PROJECT_FILE)},
		            "`guid` must be in upper case and in braces, like {03A1B2C4-5D6E-4F70-8192-A3B4C5D6E7F8}");
		return;
	}
	RiftMadeFile manifest = {rift_format(arena, "%s.manifest", guid.data), .content = manifest_of(arena, project)};
	RiftStr preview = rift_format(arena, "%s.png", guid.data);
	RIFT_PUSH(arena, &making->files, manifest);
	if (!rift_vfs_find(making->sources, preview))
		RIFT_PUSH(arena, &making->files, (RiftMadeFile){preview, .content = preview_of(making, project, icon)});
}
