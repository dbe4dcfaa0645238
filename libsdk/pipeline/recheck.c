#include "pipeline/recheck.h"

enum
{
	MOST_FILES = 100
};

/* The files that are read together, as indices into the whole check's. */
typedef struct Circle
{
	const RiftCheck *whole;
	/* Rules for items look into what an item refers to. Those for blueprints only ask whether it exists. */
	bool takes_references;
	size_t files[MOST_FILES];
	size_t count;
	bool is_cut_short;
} Circle;

static bool holds(const Circle *circle, size_t file)
{
	for (size_t i = 0; i < circle->count; i++)
		if (circle->files[i] == file)
			return true;
	return false;
}

static void add_file(Circle *circle, size_t file)
{
	if (file == RIFT_NONE || holds(circle, file))
		return;
	if (circle->count < MOST_FILES)
		circle->files[circle->count++] = file;
	else
		circle->is_cut_short = true;
}

static size_t index_of_path(const Circle *circle, RiftStr path)
{
	const RiftVfsFile *file = rift_vfs_find(circle->whole->vfs, path);
	return file ? (size_t)(file - rift_vfs_files(circle->whole->vfs).items) : RIFT_NONE;
}

static void add_definer(Circle *circle, const RiftNameKind *kind, RiftStr name)
{
	const RiftIndexEntry *entry = kind ? rift_index_find(&circle->whole->index, kind, name) : NULL;
	if (entry)
		add_file(circle, entry->file);
}

static void add_definers(Circle *circle, const RiftUse *uses, size_t count)
{
	for (size_t i = 0; i < count && !circle->is_cut_short; i++)
		add_definer(circle, uses[i].kind, uses[i].name);
}

/* With their own bases, however far. */
static void add_ancestry(Circle *circle, const RiftUse *uses, size_t count)
{
	size_t next = circle->count;
	for (add_definers(circle, uses, count); next < circle->count; next++)
	{
		const RiftSummary *summary = &circle->whole->files[circle->files[next]].summary;
		add_definers(circle, summary->bases.items, summary->bases.count);
	}
}

/* False if it held them all already. */
static bool widen(Circle *circle, const RiftSummary *summary)
{
	size_t count = circle->count;
	add_ancestry(circle, summary->bases.items, summary->bases.count);
	if (circle->takes_references)
		add_ancestry(circle, summary->uses.items, summary->uses.count);
	for (size_t i = 0; i < summary->definitions.count; i++)
		add_definer(circle, summary->definitions.items[i].kind, summary->definitions.items[i].name);
	return circle->count > count;
}

static RiftVfs *open_circle(const Circle *circle, const RiftRecheckOptions *options, RiftArena *arena)
{
	RiftVfsFile *files = RIFT_NEW(arena, RiftVfsFile, circle->count);
	for (size_t i = 0; i < circle->count; i++)
		files[i] = *circle->whole->files[circle->files[i]].file;
	RIFT_ARRAY(RiftVfsMadeFile) unsaved = {0};
	for (size_t i = 0; i < options->unsaved_count; i++)
		if (holds(circle, index_of_path(circle, options->unsaved[i].path)))
			RIFT_PUSH(arena, &unsaved, options->unsaved[i]);
	return rift_vfs_open_overlay(circle->whole->vfs, (RiftVfsFiles){files, circle->count}, unsaved.items,
	                             unsaved.count);
}

static RiftRecheck *check_circle(const RiftSnapshot *snapshot, const Circle *circle, const RiftRecheckOptions *options)
{
	RiftArena own = {0};
	RiftRecheck *recheck = RIFT_NEW(&own, RiftRecheck, 1);
	RiftTask *task = &recheck->task;
	task->arena = own;
	task->jobs = 1;
	recheck->job = (RiftCheckJob){.items.whole = snapshot->job.compiler, .games = snapshot->job.games};
	recheck->mod = snapshot->mod;
	recheck->mod.job = &recheck->job;
	recheck->mod.task = task;
	recheck->mod.tree = open_circle(circle, options, &task->arena);
	recheck->mod.whole = snapshot->check;

	const RiftCheck *check = recheck->check = rift_check_mod_part(&recheck->mod);
	recheck->file = check->files;
	while (!rift_str_equal(recheck->file->name, options->file->name))
		recheck->file++;
	rift_diagnostics_sort(&task->diagnostics);
	recheck->diagnostics = rift_diagnostics_of_file(task->diagnostics, recheck->file->name);
	return recheck;
}

RiftRecheck *rift_recheck(const RiftSnapshot *snapshot, const RiftRecheckOptions *options)
{
	Circle circle = {.whole = snapshot->check, .takes_references = snapshot->job.compiler != NULL};
	add_file(&circle, (size_t)(options->file - snapshot->check->files));
	add_file(&circle, index_of_path(&circle, RIFT_STR(RIFT_BASELINE_FILE)));
	widen(&circle, options->guess);
	RiftRecheck *recheck = check_circle(snapshot, &circle, options);
	if (widen(&circle, &recheck->file->summary))
	{
		rift_recheck_free(recheck);
		recheck = check_circle(snapshot, &circle, options);
	}
	recheck->is_cut_short = circle.is_cut_short;
	return recheck;
}

void rift_recheck_free(RiftRecheck *recheck)
{
	if (!recheck)
		return;
	/* They are the snapshot's. */
	recheck->job.games = NULL;
	rift_check_job_end(&recheck->job);
	rift_vfs_close(recheck->mod.tree);
	rift_task_free(&recheck->task);
}
