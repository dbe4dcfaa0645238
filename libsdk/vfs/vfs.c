#include "vfs/vfs.h"

#include "base/path.h"
#include "base/table.h"
#include "base/utf8.h"
#include "vfs/folder.h"
#include "vfs/packs.h"

struct RiftVfs
{
	RiftArena arena;
	/* The folder of a tree on disk. Any other has no `data` here. */
	RiftStr root;
	RiftArchive *archives;
	/* Zero in a tree that borrows its parent's archives. */
	size_t owned_archive_count;
	RiftVfsFileList files;
	RiftTable index;
};

static RiftVfs *create_tree(RiftStr root)
{
	RiftArena arena = {0};
	RiftVfs *vfs = RIFT_NEW(&arena, RiftVfs, 1);
	vfs->root = root.data ? rift_str_copy(&arena, root) : root;
	vfs->arena = arena;
	return vfs;
}

void rift_vfs_close(RiftVfs *vfs)
{
	if (!vfs)
		return;
	for (size_t i = 0; i < vfs->owned_archive_count; i++)
		rift_archive_close(&vfs->archives[i]);
	RiftArena arena = vfs->arena;
	rift_arena_free(&arena);
}

RiftStr rift_vfs_key(RiftArena *arena, RiftStr path)
{
	RiftStr normal;
	return rift_path_normalize(arena, path, &normal) ? rift_utf8_lower(arena, normal) : RIFT_STR("");
}

static int compare_files(const void *first, const void *second)
{
	const RiftVfsFile *a = first, *b = second;
	int order = rift_str_compare(a->path, b->path);
	return order ? order : RIFT_COMPARE(a->member, b->member);
}

/* Reports names that clash if it is given a task. */
static RiftVfs *index_files(RiftVfs *vfs, RiftTask *task)
{
	RiftVfsFile *files = vfs->files.items;
	rift_sort(files, vfs->files.count, sizeof *files, compare_files);
	rift_table_reserve(&vfs->arena, &vfs->index, vfs->files.count);
	for (size_t i = 0; i < vfs->files.count; i++)
	{
		size_t first = rift_table_add(&vfs->arena, &vfs->index, rift_utf8_lower(&vfs->arena, files[i].path), i);
		if (first != i && task)
			rift_report(task, RIFT_DIAG_NAME_CLASH, (RiftPlace){.file = files[i].path},
			            "on Windows this file and `%s` are one and the same", files[first].path.data);
	}
	return vfs;
}

static bool is_clutter(RiftStr path)
{
	for (size_t end = 0; end < path.size; end++)
		if (path.data[end] == '/' && rift_folder_is_passed_over(rift_str_slice(path, 0, end)))
			return true;
	/* What macOS leaves beside each file on a foreign disk. */
	return rift_str_starts_with(rift_path_name(path), RIFT_STR("._"));
}

static void drop_clutter(RiftVfsFileList *files)
{
	size_t kept = 0;
	for (size_t i = 0; i < files->count; i++)
		if (!is_clutter(files->items[i].path))
			files->items[kept++] = files->items[i];
	files->count = kept;
}

static bool open_archives(RiftVfs *vfs, const RiftFolderEntry *zips, size_t count, RiftTask *task)
{
	vfs->archives = RIFT_NEW(&vfs->arena, RiftArchive, count);
	vfs->owned_archive_count = count;
	bool are_open = true;
	for (size_t i = 0; i < count; i++)
	{
		vfs->archives[i].path = rift_str_copy(&vfs->arena, zips[i].name);
		are_open &= rift_archive_open(&vfs->archives[i], (uint32_t)i, &vfs->files, &vfs->arena, task);
	}
	return are_open;
}

static RiftVfs *open_single_file(RiftStr path, const RiftFileInfo *info)
{
	RiftVfs *vfs = create_tree(rift_path_folder(path));
	RiftVfsFile file = {rift_str_copy(&vfs->arena, rift_path_name(path)), info->size, .stamp = info->modified_ns};
	RIFT_PUSH(&vfs->arena, &vfs->files, file);
	return index_files(vfs, NULL);
}

bool rift_is_lone_file(const char *path)
{
	return !rift_is_folder(path) && !rift_path_has_extension(rift_str(path), ".zip");
}

RiftVfs *rift_vfs_open(const char *path, RiftTask *task)
{
	RiftFileInfo info;
	int error = rift_os_info(path, &info);
	if (error)
	{
		rift_report_unreadable(task, rift_str(path), error);
		return NULL;
	}
	bool is_folder = info.kind == RIFT_FILE_FOLDER;
	if (!is_folder && (info.kind != RIFT_FILE_REGULAR || !rift_path_has_extension(rift_str(path), ".zip")))
		return open_single_file(rift_str(path), &info);

	RiftVfs *vfs = create_tree(rift_str(is_folder ? path : NULL));
	if (is_folder ? rift_folder_walk(path, &vfs->files, &vfs->arena, task)
	              : open_archives(vfs, &(RiftFolderEntry){.name = rift_str(path)}, 1, task))
	{
		drop_clutter(&vfs->files);
		return index_files(vfs, task);
	}
	rift_vfs_close(vfs);
	return NULL;
}

static void drop_overridden(RiftVfsFileList *files)
{
	RiftArena scratch = {0};
	RiftTable places = {0};
	rift_table_reserve(&scratch, &places, files->count);
	for (size_t i = 0; i < files->count; i++)
	{
		RiftStr key = rift_utf8_lower(&scratch, files->items[i].path);
		files->items[rift_table_add(&scratch, &places, key, places.count)] = files->items[i];
	}
	files->count = places.count;
	rift_arena_free(&scratch);
}

RiftVfs *rift_vfs_open_packs(const char *folder, RiftTask *task)
{
	RiftVfs *vfs = create_tree((RiftStr){0});
	RiftFolderEntries packs;
	if (!rift_packs_list(folder, &packs, &vfs->arena, task) || !open_archives(vfs, packs.items, packs.count, task))
	{
		rift_vfs_close(vfs);
		return NULL;
	}
	drop_overridden(&vfs->files);
	return index_files(vfs, NULL);
}

static void add_if_below(RiftVfs *vfs, RiftVfsFile file, RiftStr folder)
{
	if (folder.size && !(rift_str_starts_with(file.path, folder) && file.path.data[folder.size] == '/'))
		return;
	file.path = rift_str_slice(file.path, folder.size ? folder.size + 1 : 0, file.path.size);
	RIFT_PUSH(&vfs->arena, &vfs->files, file);
}

RiftVfs *rift_vfs_open_below(RiftVfs *parent, RiftStr folder)
{
	RiftVfs *vfs = create_tree((RiftStr){0});
	if (parent->root.data)
		vfs->root = rift_path_join(&vfs->arena, parent->root, folder);
	vfs->archives = parent->archives;
	for (size_t i = 0; i < parent->files.count; i++)
		add_if_below(vfs, parent->files.items[i], folder);
	drop_clutter(&vfs->files);
	return index_files(vfs, NULL);
}

RiftVfs *rift_vfs_open_overlay(RiftVfs *parent, RiftVfsFiles files, const RiftVfsMadeFile *made, size_t made_count)
{
	RiftVfs *vfs = create_tree(parent ? parent->root : (RiftStr){0});
	vfs->archives = parent ? parent->archives : NULL;
	RiftTable replaced = {0};
	RIFT_RESERVE(&vfs->arena, &vfs->files, files.count + made_count);
	for (size_t i = 0; i < made_count; i++)
	{
		const RiftVfsFile *saved = parent ? rift_vfs_find(parent, made[i].path) : NULL;
		RiftVfsFile file = {saved ? saved->path : made[i].path, made[i].content.size, .content = &made[i].content};
		if (!is_clutter(file.path) && rift_table_add_new(&vfs->arena, &replaced, file.path))
			RIFT_PUSH(&vfs->arena, &vfs->files, file);
	}
	for (size_t i = 0; i < files.count; i++)
		if (!rift_table_has(&replaced, files.items[i].path))
			RIFT_PUSH(&vfs->arena, &vfs->files, files.items[i]);
	return index_files(vfs, NULL);
}

RiftVfsFiles rift_vfs_files(const RiftVfs *vfs)
{
	return vfs ? (RiftVfsFiles){vfs->files.items, vfs->files.count} : (RiftVfsFiles){0};
}

const RiftVfsFile *rift_vfs_find(const RiftVfs *vfs, RiftStr path)
{
	/* Most paths are written just as they are indexed. */
	size_t index = rift_table_get(&vfs->index, path);
	if (index == RIFT_NONE)
	{
		RiftArena scratch = {0};
		index = rift_table_get(&vfs->index, rift_vfs_key(&scratch, path));
		rift_arena_free(&scratch);
	}
	return index == RIFT_NONE ? NULL : &vfs->files.items[index];
}

const char *rift_vfs_folder(const RiftVfs *vfs)
{
	return vfs->root.data && !vfs->root.size ? "." : vfs->root.data;
}

const char *rift_vfs_disk_path(const RiftVfs *vfs, const RiftVfsFile *file, RiftArena *arena)
{
	return vfs->root.data && !file->content ? rift_path_join(arena, vfs->root, file->path).data : NULL;
}

RiftStr rift_vfs_archive_name(const RiftVfs *vfs, const RiftVfsFile *file)
{
	return vfs->archives && !file->content ? rift_path_name(vfs->archives[file->archive].path) : RIFT_STR("");
}

/* The size is taken anew, since the file may have been saved since the folder was listed. */
static bool read_from_disk(RiftVfs *vfs, const RiftVfsFile *file, size_t most, RiftArena *arena, RiftStr *content,
                           RiftTask *task)
{
	RiftFile opened;
	int error = rift_os_open(rift_vfs_disk_path(vfs, file, arena), &opened);
	if (!error)
	{
		size_t size = (size_t)RIFT_MIN(opened.size, most);
		char *bytes = rift_alloc_padded(arena, size);
		*content = (RiftStr){bytes, size};
		error = rift_os_read_at(&opened, 0, bytes, size);
		rift_os_close(&opened);
	}
	if (error)
		rift_report_unreadable(task, file->path, error);
	return !error;
}

bool rift_vfs_read_start(RiftVfs *vfs, const RiftVfsFile *file, size_t size, RiftArena *arena, RiftStr *content,
                         RiftTask *task)
{
	if (file->content)
	{
		*content = rift_padded_copy(arena, rift_str_slice(*file->content, 0, size));
		return true;
	}
	if (!vfs->archives)
		return read_from_disk(vfs, file, size, arena, content, task);
	size = (size_t)RIFT_MIN(file->size, size);
	char *bytes = rift_alloc_padded(arena, size);
	*content = (RiftStr){bytes, size};
	return rift_archive_read(&vfs->archives[file->archive], file, bytes, size, task);
}

bool rift_vfs_read(RiftVfs *vfs, const RiftVfsFile *file, uint64_t limit, RiftArena *arena, RiftStr *content,
                   RiftTask *task)
{
	if (file->size <= limit)
		return rift_vfs_read_start(vfs, file, (size_t)limit, arena, content, task);
	rift_report_too_large(task, file->path, limit);
	return false;
}
