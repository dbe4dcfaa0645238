#include "pipeline/own_folder.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/output.h"
#include "base/path.h"
#include "base/table.h"

/* Each line is the hash of a file's content, a space and its path. */
#define RECORD_NAME ".riftmod-files"
#define MAX_FILE_SIZE ((uint64_t)1 << 30)

typedef struct Folder
{
	RiftStr path;
	RiftTask *task;
	RiftStr record;
	/* The old record's lines, and its paths. */
	RiftTable lines;
	RiftStrList paths;
} Folder;

static const char *path_in(const Folder *folder, RiftStr path)
{
	return rift_path_join(&folder->task->arena, folder->path, path).data;
}

static RiftStr record_line(RiftArena *arena, RiftFolderFile file)
{
	return rift_format(arena, "%016llx %.*s", (unsigned long long)rift_hash(file.content.data, file.content.size, 0),
	                   RIFT_STR_ARG(file.path));
}

bool rift_is_own_folder(const char *folder)
{
	RiftArena scratch = {0};
	bool is_own = rift_is_file(rift_path_join(&scratch, rift_str(folder), RIFT_STR(RECORD_NAME)).data);
	rift_arena_free(&scratch);
	return is_own;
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
	{
		RiftFolderEntries entries = {0};
		return rift_folder_list(arena, folder->path.data, &entries) != 0 || entries.count == 0 ||
		       refuse(folder, folder->path.data, "holds files that riftmod did not write",
		              "name a new or empty folder");
	}
	if (!rift_file_read(arena, path_in(folder, RIFT_STR(RECORD_NAME)), MAX_FILE_SIZE, &folder->record, folder->task))
		return false;
	for (RiftStr rest = folder->record, line, hash, path; rift_str_split(&rest, '\n', &line);)
	{
		line = rift_str_trim(line);
		rift_table_add(arena, &folder->lines, line, 0);
		if (rift_str_split(&line, ' ', &hash) && line.size && rift_path_normalize(arena, line, &path))
			RIFT_PUSH(arena, &folder->paths, path);
	}
	return true;
}

static bool stays_inside(const Folder *folder, RiftStr path)
{
	RiftArena *arena = &folder->task->arena;
	const char *top = rift_real_path(arena, folder->path.data), *real = NULL;
	for (; top && !real && path.size; path = rift_path_folder(path))
		real = rift_real_path(arena, path_in(folder, path));
	return !real || rift_real_path_within(top, real);
}

static bool may_replace(const Folder *folder, RiftStr path)
{
	const char *full = path_in(folder, path);
	if (!stays_inside(folder, path))
		return refuse(folder, full, "is reached through a link that leads out of the folder", "remove the link");
	RiftArena scratch = {0};
	RiftFolderFile file = {.path = path};
	bool is_ours = !rift_is_file(full) || (rift_file_load(&scratch, full, MAX_FILE_SIZE, &file.content) == 0 &&
	                                       rift_table_get(&folder->lines, record_line(&scratch, file)) != RIFT_NONE);
	rift_arena_free(&scratch);
	return is_ours || refuse(folder, full, "was added or edited by hand, and would be lost",
	                         "move it away, or name another folder");
}

/* While files are being replaced the record has the old lines and the new, so a run that is cut short can be redone. */
bool rift_write_own_folder(const char *path, RiftFolderFiles files, RiftTask *task)
{
	Folder folder = {.path = rift_str(path), .task = task};
	bool can_go_on = read_record(&folder);
	RiftBuffer record = {.arena = &task->arena};
	RiftTable wanted = {0};
	for (size_t i = 0; can_go_on && i < files.count; i++)
	{
		can_go_on = may_replace(&folder, files.items[i].path);
		rift_append_format(&record, "%s\n", record_line(&task->arena, files.items[i]).data);
		rift_table_add(&task->arena, &wanted, files.items[i].path, i);
	}
	for (size_t i = 0; can_go_on && i < folder.paths.count; i++)
		can_go_on = may_replace(&folder, folder.paths.items[i]);

	const char *record_path = path_in(&folder, RIFT_STR(RECORD_NAME));
	RiftStr lines = rift_buffer_text(&record);
	can_go_on = can_go_on &&
	            rift_file_write(record_path,
	                            rift_format(&task->arena, "%s%.*s", lines.data, RIFT_STR_ARG(folder.record)), task);
	for (size_t i = 0; can_go_on && i < folder.paths.count; i++)
		if (rift_table_get(&wanted, folder.paths.items[i]) == RIFT_NONE)
			rift_os_remove(path_in(&folder, folder.paths.items[i]));
	for (size_t i = 0; can_go_on && i < files.count; i++)
		can_go_on = rift_file_write(path_in(&folder, files.items[i].path), files.items[i].content, task);
	return can_go_on && rift_file_write(record_path, lines, task);
}
