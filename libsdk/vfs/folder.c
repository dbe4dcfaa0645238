#include "vfs/folder.h"

#include "base/path.h"

#include <errno.h>

enum
{
	MAX_DEPTH = 100
};

typedef struct Walk
{
	RiftStr root;
	const char *real_root;
	RiftVfsFileList *files;
	size_t entry_count;
	bool is_over_limit;
	RiftArena *arena;
	RiftTask *task;
} Walk;

typedef struct Level
{
	RiftStr path;
	size_t depth;
	bool is_linked;
} Level;

bool rift_folder_is_passed_over(RiftStr path)
{
	RiftStr name = rift_path_name(path);
	return rift_str_starts_with(name, RIFT_STR(".")) || rift_str_is(name, "__MACOSX") ||
	       rift_str_equal_nocase(path, RIFT_STR("build"));
}

/* Gives what a link leads to, unless that is nothing, outside the tree, or a folder that holds the link. */
static bool follow_link(const Walk *walk, RiftStr path, RiftFileInfo *info, RiftArena *scratch)
{
	RiftStr link = rift_path_join(scratch, walk->root, path);
	const char *target = rift_real_path(scratch, link.data);
	if (!target || rift_os_info(target, info) != 0)
		return false;
	if (info->kind == RIFT_FILE_FOLDER && rift_folder_is_passed_over(path))
		return false;
	if (!rift_real_path_within(walk->real_root, target))
	{
		rift_report(walk->task, RIFT_DIAG_OUTSIDE_FOLDER, (RiftPlace){.file = path},
		            "this is a link that leads out of the folder, so it is not read");
		return false;
	}
	const char *holder = rift_real_path(scratch, rift_str_copy(scratch, rift_path_folder(link)).data);
	return holder && !rift_real_path_within(target, holder);
}

static int walk_level(Walk *walk, Level level);

static void visit(Walk *walk, Level level, RiftFolderEntry entry, RiftArena *scratch)
{
	RiftStr path = rift_path_join(walk->arena, level.path, entry.name);
	bool is_link = entry.info.kind == RIFT_FILE_LINK;
	if (is_link && !follow_link(walk, path, &entry.info, scratch))
		return;
	if (entry.info.kind == RIFT_FILE_REGULAR)
		RIFT_PUSH(walk->arena, walk->files,
		          (RiftVfsFile){.path = path, .size = entry.info.size, .stamp = entry.info.modified_ns});
	/* Links to folders below links to folders would multiply without end. */
	else if (entry.info.kind == RIFT_FILE_FOLDER && !rift_folder_is_passed_over(path) && !(is_link && level.is_linked))
	{
		int error = walk_level(walk, (Level){path, level.depth + 1, level.is_linked || is_link});
		if (error)
			rift_report_unreadable(walk->task, path, error);
	}
}

static bool is_output(RiftFolderEntries entries)
{
	for (size_t i = 0; i < entries.count; i++)
		if (rift_str_is(entries.items[i].name, RIFT_OUTPUT_MARK))
			return true;
	return false;
}

static int walk_level(Walk *walk, Level level)
{
	RiftArena scratch = {0};
	RiftFolderEntries entries;
	int error = rift_folder_list(&scratch, rift_path_join(&scratch, walk->root, level.path).data, &entries);
	if (level.depth && is_output(entries))
		entries.count = 0;
	walk->entry_count += entries.count;
	walk->is_over_limit |= walk->entry_count > RIFT_MAX_TREE_FILES || level.depth > MAX_DEPTH;
	for (size_t i = 0; i < entries.count && !walk->is_over_limit; i++)
		visit(walk, level, entries.items[i], &scratch);
	rift_arena_free(&scratch);
	return error;
}

bool rift_folder_walk(const char *root, RiftVfsFileList *files, RiftArena *arena, RiftTask *task)
{
	Walk walk = {rift_str(root), rift_real_path(arena, root), files, .arena = arena, .task = task};
	int error = walk.real_root ? walk_level(&walk, (Level){0}) : ENOENT;
	if (error)
		rift_report_unreadable(task, walk.root, error);
	else if (walk.is_over_limit)
		rift_report(task, RIFT_DIAG_OVER_LIMIT, (RiftPlace){.file = walk.root},
		            "the folder holds more than %d files, or folders more than %d deep", RIFT_MAX_TREE_FILES,
		            MAX_DEPTH);
	return !error && !walk.is_over_limit;
}
