#include "base/own_folder.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/output.h"
#include "base/path.h"
#include "base/process.h"
#include "base/table.h"

/* New files wait here under their numbers until all of them are whole, and old ones until all are replaced. */
#define STAGE ".riftmod-new"
#define MAX_RECORD_SIZE ((uint64_t)1 << 30)
#define ANY_CONTENT "*"

enum
{
	PIECE_SIZE = 1 << 20
};

typedef struct Staged
{
	RiftStr path;
	const char *waiting;
	/* A copy of the file that it replaces, or NULL. */
	const char *kept;
	uint64_t size;
} Staged;

typedef struct Change
{
	RiftStr path;
	/* What was at the path before, or NULL for nothing. */
	const char *kept;
} Change;

typedef struct Folder
{
	RiftStr path;
	RiftTask *task;
	/* Each line is the hash of a file's content, a space and its path. */
	RiftStr old_record;
	RiftTable old_lines;
	RiftStrList old_paths;
	/* The old lines that were found to be true. */
	RiftTable intact_lines;
	RiftFolderFiles files;
	RiftBuffer record;
	RIFT_ARRAY(Staged) staged;
	RIFT_ARRAY(Change) changes;
	char *piece;
} Folder;

static const char *path_in(const Folder *folder, RiftStr path)
{
	return rift_path_join(&folder->task->arena, folder->path, path).data;
}

/* Hashes a file, and appends it to `copy` if there is one. Gives 0 or an errno value. */
static int read_through(const Folder *folder, const char *path, RiftOutput *copy, uint64_t *hash)
{
	RiftFile file;
	int error = rift_os_open(path, &file);
	if (error)
		return error;
	*hash = 0;
	for (uint64_t offset = 0; offset < file.size && !error; offset += PIECE_SIZE)
	{
		size_t size = (size_t)RIFT_MIN(file.size - offset, (uint64_t)PIECE_SIZE);
		error = rift_os_read_at(&file, offset, folder->piece, size);
		*hash = rift_hash(folder->piece, size, *hash);
		if (copy)
			rift_output_append(copy, folder->piece, size);
	}
	rift_os_close(&file);
	return error;
}

static RiftStr line_for(const Folder *folder, const uint64_t *hash, RiftStr path)
{
	RiftArena *arena = &folder->task->arena;
	return hash ? rift_format(arena, "%016llx %.*s", (unsigned long long)*hash, RIFT_STR_ARG(path))
	            : rift_format(arena, ANY_CONTENT " %.*s", RIFT_STR_ARG(path));
}

bool rift_is_own_folder(const char *folder)
{
	RiftArena scratch = {0};
	bool is_own = rift_is_file(rift_path_join(&scratch, rift_str(folder), RIFT_STR(RIFT_OWN_FOLDER_RECORD)).data);
	rift_arena_free(&scratch);
	return is_own;
}

/* A kill just before a rename leaves one behind. */
static bool is_draft(RiftStr name)
{
	return rift_str_starts_with(name, RIFT_STR(".riftmod-")) && rift_path_has_extension(name, ".tmp");
}

bool rift_may_own_folder(const char *folder)
{
	if (rift_is_own_folder(folder))
		return true;
	RiftArena scratch = {0};
	RiftFolderEntries entries = {0};
	rift_folder_list(&scratch, folder, &entries);
	while (entries.count && is_draft(entries.items[entries.count - 1].name))
		entries.count--;
	rift_arena_free(&scratch);
	return entries.count == 0;
}

static bool refuse(const Folder *folder, const char *path, const char *reason, const char *help)
{
	rift_help(
	    folder->task,
	    rift_report(folder->task, RIFT_DIAG_CANNOT_WRITE, (RiftPlace){.file = rift_str(path)}, "`%s` %s", path, reason),
	    "%s", help);
	return false;
}

static bool read_record(Folder *folder)
{
	RiftArena *arena = &folder->task->arena;
	if (!rift_is_own_folder(folder->path.data))
		return rift_may_own_folder(folder->path.data) ||
		       refuse(folder, folder->path.data, "holds files that riftmod did not write",
		              "name a new or empty folder");
	if (!rift_file_read(arena, path_in(folder, RIFT_STR(RIFT_OWN_FOLDER_RECORD)), MAX_RECORD_SIZE, &folder->old_record,
	                    folder->task))
		return false;
	for (RiftStr rest = folder->old_record, line, hash, path; rift_str_split(&rest, '\n', &line);)
	{
		line = rift_str_trim(line);
		rift_table_add(arena, &folder->old_lines, line, 0);
		if (rift_str_split(&line, ' ', &hash) && line.size && rift_path_normalize(arena, line, &path))
			RIFT_PUSH(arena, &folder->old_paths, path);
	}
	return true;
}

static bool stays_inside(const Folder *folder, RiftStr path)
{
	RiftArena *arena = &folder->task->arena;
	const char *top = rift_real_path(arena, folder->path.data), *real = NULL;
	for (; top && !real && path.size; path = rift_path_folder(path))
		real = rift_real_path(arena, path_in(folder, path));
	return !real || rift_real_path_within(top, real) ||
	       refuse(folder, real, "lies outside the output folder, which has a link to it", "remove the link");
}

static bool is_as_recorded(Folder *folder, RiftStr path)
{
	if (rift_table_has(&folder->old_lines, line_for(folder, NULL, path)))
		return true;
	uint64_t hash;
	if (read_through(folder, path_in(folder, path), NULL, &hash) != 0)
		return false;
	RiftStr line = line_for(folder, &hash, path);
	rift_table_add(&folder->task->arena, &folder->intact_lines, line, 0);
	return rift_table_has(&folder->old_lines, line);
}

static bool may_replace(Folder *folder, RiftStr path)
{
	const char *full = path_in(folder, path);
	if (!stays_inside(folder, path))
		return false;
	return !rift_is_file(full) || is_as_recorded(folder, path) ||
	       refuse(folder, full, "was added or edited by hand, and would be lost",
	              "move it away, or name another folder");
}

/* The old files come first, so that a name which changes only its letter case is known to be ours on Windows too. */
static bool may_replace_all(Folder *folder)
{
	const RiftFolderFiles files = folder->files;
	RiftArena *arena = &folder->task->arena;
	RiftTable seen = {0};
	for (size_t i = 0, old_count = folder->old_paths.count; i < old_count + files.count; i++)
	{
		RiftStr path = i < old_count ? folder->old_paths.items[i] : files.items[i - old_count].path;
		const char *real = rift_real_path(arena, path_in(folder, path));
		if ((!real || rift_table_add(arena, &seen, rift_str(real), i) == i) && !may_replace(folder, path))
			return false;
	}
	return stays_inside(folder, RIFT_STR(STAGE));
}

static bool was_read(const Folder *folder, const char *path, int error)
{
	if (error)
		rift_report_unreadable(folder->task, rift_str(path), error);
	return !error;
}

static bool copy_file(const Folder *folder, const char *from, const char *to, uint64_t *hash)
{
	RiftOutput copy;
	if (!rift_output_open(&copy, to, folder->task))
		return false;
	if (was_read(folder, from, read_through(folder, from, &copy, hash)))
		return rift_output_commit(&copy, folder->task);
	rift_output_discard(&copy);
	return false;
}

static const char *stage_path(const Folder *folder, size_t number, const char *ending)
{
	return path_in(folder, rift_format(&folder->task->arena, STAGE "/%zu%s", number, ending));
}

static bool stage(Folder *folder, size_t number)
{
	const RiftFolderFile *file = &folder->files.items[number];
	const char *path = stage_path(folder, number, "");
	uint64_t hash = 0;
	bool is_made;
	if (file->copy_of && !file->write)
		is_made = copy_file(folder, file->copy_of, path, &hash);
	else
		is_made = (file->write ? file->write(file->context, path, folder->task)
		                       : rift_file_write(path, file->content, folder->task)) &&
		          was_read(folder, path, read_through(folder, path, NULL, &hash));
	RiftStr line = line_for(folder, file->is_volatile ? NULL : &hash, file->path);
	rift_append_format(&folder->record, "%s\n", line.data);
	RiftFileInfo info = {0};
	rift_os_info(path, &info);
	if (!rift_table_has(&folder->intact_lines, line))
		RIFT_PUSH(&folder->task->arena, &folder->staged, (Staged){file->path, path, NULL, info.size});
	return is_made;
}

/*
 * An old file is copied and not moved aside, so that its name never stands empty. Nothing can fail after the last file,
 * so the largest goes last and needs no copy.
 */
static bool keep_old_files(Folder *folder)
{
	Staged *files = folder->staged.items;
	for (size_t i = 0, last = folder->staged.count - 1; i + 1 < folder->staged.count; i++)
	{
		if (files[i].size > files[last].size)
		{
			Staged larger = files[i];
			files[i] = files[last];
			files[last] = larger;
		}
		const char *full = path_in(folder, files[i].path);
		files[i].kept = rift_is_file(full) ? stage_path(folder, i, ".old") : NULL;
		uint64_t hash;
		if (files[i].kept && !copy_file(folder, full, files[i].kept, &hash))
			return false;
	}
	return true;
}

static void clear_stage(const Folder *folder)
{
	RiftArena *arena = &folder->task->arena;
	RiftStr path = rift_str(path_in(folder, RIFT_STR(STAGE)));
	RiftFolderEntries left = {0};
	rift_folder_list(arena, path.data, &left);
	int64_t number;
	for (size_t i = 0; i < left.count; i++)
		if (is_draft(left.items[i].name) || rift_parse_integer(rift_path_stem(left.items[i].name), &number))
			rift_os_remove(rift_path_join(arena, path, left.items[i].name).data);
	rift_os_remove(path.data);
}

static bool was_written(const Folder *folder, const char *path, int error)
{
	if (error)
		rift_report_unwritable(folder->task, path, error);
	return !error;
}

static bool set_unwanted_aside(Folder *folder)
{
	RiftArena *arena = &folder->task->arena;
	RiftTable wanted = {0};
	for (size_t i = 0; i < folder->files.count; i++)
		rift_table_add(arena, &wanted, folder->files.items[i].path, i);
	for (size_t i = 0; i < folder->old_paths.count; i++)
	{
		Change change = {folder->old_paths.items[i], stage_path(folder, i, ".gone")};
		const char *full = path_in(folder, change.path);
		if (rift_table_has(&wanted, change.path) || !rift_is_file(full))
			continue;
		if (!was_written(folder, full, rift_os_rename(full, change.kept)))
			return false;
		RIFT_PUSH(arena, &folder->changes, change);
	}
	return true;
}

static void remove_emptied_folders(const Folder *folder)
{
	for (size_t i = 0; i < folder->changes.count; i++)
	{
		RiftStr path = rift_path_folder(folder->changes.items[i].path);
		while (path.size && rift_is_folder(path_in(folder, path)) && rift_os_remove(path_in(folder, path)) == 0)
			path = rift_path_folder(path);
	}
}

static int move_into_place(const Folder *folder, const char *from, RiftStr path)
{
	const char *full = path_in(folder, path);
	if (rift_is_folder(full))
		remove_emptied_folders(folder);
	int error = rift_make_folders(path_in(folder, rift_path_folder(path)));
	return error ? error : rift_os_rename(from, full);
}

static bool move_staged_in(Folder *folder)
{
	for (size_t i = 0; i < folder->staged.count; i++)
	{
		const Staged *file = &folder->staged.items[i];
		if (!was_written(folder, path_in(folder, file->path), move_into_place(folder, file->waiting, file->path)))
			return false;
		RIFT_PUSH(&folder->task->arena, &folder->changes, (Change){file->path, file->kept});
	}
	return true;
}

static void undo_changes(const Folder *folder)
{
	for (size_t i = folder->changes.count; i--;)
	{
		const Change *change = &folder->changes.items[i];
		if (change->kept)
			move_into_place(folder, change->kept, change->path);
		else
			rift_os_remove(path_in(folder, change->path));
	}
}

static bool write_record(const Folder *folder, RiftStr lines, RiftTask *task)
{
	return rift_file_write(path_in(folder, RIFT_STR(RIFT_OWN_FOLDER_RECORD)), lines, task);
}

/* Only here is the folder part old and part new, so nothing is done here but renaming. */
static bool swap_files(Folder *folder)
{
	rift_hold_interrupts(true);
	bool is_swapped = set_unwanted_aside(folder) && move_staged_in(folder);
	if (!is_swapped)
		undo_changes(folder);
	remove_emptied_folders(folder);
	rift_hold_interrupts(false);
	return is_swapped;
}

/* While files are being replaced the record has the old lines and the new, so a run that is cut short can be redone. */
static bool replace_files(Folder *folder)
{
	RiftStr lines = rift_buffer_text(&folder->record);
	RiftStr both = rift_format(&folder->task->arena, "%s%.*s", lines.data, RIFT_STR_ARG(folder->old_record));
	if (!keep_old_files(folder) || !write_record(folder, both, folder->task) || !swap_files(folder))
		return false;
	/* The record with both is true as well, so this one may fail. */
	RiftTask quiet = {.jobs = 1};
	write_record(folder, lines, &quiet);
	rift_task_free(&quiet);
	return true;
}

bool rift_write_own_folder(const char *path, RiftFolderFiles files, RiftTask *task)
{
	Folder folder = {.path = rift_str(path),
	                 .task = task,
	                 .files = files,
	                 .record.arena = &task->arena,
	                 .piece = rift_alloc_raw(&task->arena, PIECE_SIZE, 1)};
	if (!read_record(&folder) || !may_replace_all(&folder) || !write_record(&folder, folder.old_record, task))
		return false;
	bool can_go_on = was_written(&folder, path, rift_make_folders(path_in(&folder, RIFT_STR(STAGE))));
	for (size_t i = 0; can_go_on && i < files.count; i++)
		can_go_on = stage(&folder, i);
	can_go_on = can_go_on && replace_files(&folder);
	clear_stage(&folder);
	return can_go_on;
}
