#include "pipeline/format.h"

#include "base/output.h"
#include "base/path.h"
#include "doc/format.h"
#include "vfs/vfs.h"

typedef struct Work
{
	RiftVfs *vfs;
	RiftStr path;
	bool is_one_file, writes;
	RiftTask *task;
	/* By worker, and by file. */
	RiftArena *arenas;
	bool *is_changed;
} Work;

static bool is_formatted(RiftStr path)
{
	RiftSyntax syntax = rift_syntax_of(path);
	return syntax == RIFT_SYNTAX_ENT || syntax == RIFT_SYNTAX_OGRE;
}

static RiftStr shown_name(const Work *work, const RiftVfsFile *file, RiftArena *arena)
{
	return work->is_one_file
	           ? work->path
	           : rift_path_join(arena, rift_str_is(work->path, ".") ? RIFT_STR("") : work->path, file->path);
}

/* A link stays a link: the file that it leads to is the one that is written. */
static bool write_back(const Work *work, const RiftVfsFile *file, RiftStr content, RiftArena *arena)
{
	const char *path = rift_vfs_disk_path(work->vfs, file, arena), *real = path ? rift_real_path(arena, path) : NULL;
	if (real)
		return rift_file_write(real, content, work->task);
	RiftDiagnostic *fault = rift_report(work->task, RIFT_DIAG_CANNOT_WRITE, (RiftPlace){.file = work->path},
	                                    "files in a zip cannot be rewritten");
	rift_help(work->task, fault, "unpack it first, or use `--check`");
	return false;
}

static void format_file(void *context, size_t index, size_t worker)
{
	Work *work = context;
	const RiftVfsFile *file = &rift_vfs_files(work->vfs).items[index];
	RiftArena *arena = &work->arenas[worker];
	rift_arena_reset(arena);
	RiftStr content;
	if (!is_formatted(file->path) || !rift_vfs_read(work->vfs, file, RIFT_MAX_TEXT_SIZE, arena, &content, work->task))
		return;
	RiftDoc *doc = rift_doc_read(arena, shown_name(work, file, arena), content, work->task);
	RiftStr text = rift_doc_format(doc);
	if (!rift_str_equal(text, doc->source.text))
		work->is_changed[index] =
		    !work->writes || write_back(work, file, rift_text_encode(arena, text, doc->encoding), arena);
}

void rift_format_files(const char *path, bool writes, RiftFormatResult *result, RiftTask *task)
{
	Work work = {.vfs = rift_vfs_open(path, task), .path = rift_str(path), .writes = writes, .task = task};
	if (!work.vfs)
		return;
	RiftVfsFiles files = rift_vfs_files(work.vfs);
	work.is_one_file = rift_is_lone_file(path);
	work.arenas = RIFT_NEW(&task->arena, RiftArena, task->jobs);
	work.is_changed = RIFT_NEW(&task->arena, bool, files.count);
	if (work.is_one_file && !is_formatted(work.path))
		rift_report(task, RIFT_DIAG_NOT_FORMATTED, (RiftPlace){.file = work.path},
		            "`fmt` lays out only brace files and Ogre scripts");
	rift_parallel_for(task->jobs, files.count, format_file, &work);
	for (size_t i = 0; i < files.count; i++)
	{
		result->file_count += is_formatted(files.items[i].path);
		if (work.is_changed[i])
			RIFT_PUSH(&task->arena, &result->changed, shown_name(&work, &files.items[i], &task->arena));
	}
	for (size_t i = 0; i < task->jobs; i++)
		rift_arena_free(&work.arenas[i]);
	rift_vfs_close(work.vfs);
}
