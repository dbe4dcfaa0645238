#include "pipeline/diff.h"

#include "base/path.h"
#include "games/riftbreaker/content.h"
#include "games/riftbreaker/patches.h"
#include "project/project.h"
#include "vfs/packs.h"

typedef struct Comparison
{
	RiftVfs *before, *after;
	bool writes_patches;
	RiftTask *task;
	/* For each of the new side's files: the old one or NULL, and the result. */
	const RiftVfsFile **originals;
	RiftFileDiff *results;
	/* For each worker. */
	RiftArena *lasting;
} Comparison;

/* A folder with zips and none of the game's own folders. */
static bool holds_packs(RiftArena *arena, const char *folder)
{
	RiftFolderEntries entries = {0};
	rift_folder_list(arena, folder, &entries);
	bool has_zip = false;
	for (size_t i = 0; i < entries.count; i++)
	{
		if (rift_is_content_folder(entries.items[i].name))
			return false;
		has_zip |= rift_path_has_extension(entries.items[i].name, ".zip");
	}
	return has_zip;
}

/* From the top of its project, or else from the first folder that the game has too, or else its name. */
static RiftStr path_in_mod(RiftArena *arena, const char *path)
{
	const char *top = rift_project_find(arena, path);
	RiftStr rest = rift_str(rift_real_path(arena, path)), part;
	if (top)
		return rift_real_path_below(top, rest.data);
	for (RiftStr whole = rest; rift_str_split(&rest, '/', &part);)
		if (rift_is_content_folder(part))
			return rift_str_slice(whole, (size_t)(part.data - whole.data), SIZE_MAX);
	return rift_path_name(rift_str(path));
}

static void keep_changes(RiftFileDiff *result, RiftDiff diff, RiftArena *arena)
{
	for (const RiftChange *change = diff.changes.items; change && change < diff.changes.items + diff.changes.count;
	     change++)
		RIFT_PUSH(arena, &result->changes,
		          (RiftChange){change->kind, rift_str_copy(arena, change->path),
		                       rift_str_copy(arena, change->old_value), rift_str_copy(arena, change->new_value)});
}

static void describe_changes(const Comparison *comparison, RiftFileDiff *result, const RiftDoc *before,
                             const RiftDoc *after, RiftArena *lasting)
{
	RiftArena *scratch = before->source.arena;
	RiftDiff diff = rift_diff_game_file(scratch, before, after);
	keep_changes(result, diff, lasting);
	if (!diff.changes.count && (before->has_errors != after->has_errors || !rift_have_same_arms(before, after)))
		result->remark = "differs only in an #ifdef or in faults of its grammar";
	if (comparison->writes_patches && diff.changes.count)
		result->patch = rift_str_copy(lasting, rift_patch_text(scratch, result->path, diff, before, after));
	result->needs_copy = comparison->writes_patches && !result->patch.size && (diff.changes.count || result->remark);
}

/* The game's own files have faults in their grammar, so only those that the new version brings are reported. */
static void compare_trees(const Comparison *comparison, RiftFileDiff *result, const RiftStr *contents,
                          RiftArena *scratch, RiftArena *lasting)
{
	RiftTask old_faults = {.jobs = 1}, new_faults = {.jobs = 1};
	const RiftDoc *before = rift_doc_read_as(scratch, RIFT_SYNTAX_ENT, result->path, contents[0], &old_faults);
	const RiftDoc *after = rift_doc_read_as(scratch, RIFT_SYNTAX_ENT, result->path, contents[1], &new_faults);
	const RiftTask *news = before->is_unread                                                     ? &old_faults
	                       : after->is_unread || new_faults.error_count > old_faults.error_count ? &new_faults
	                                                                                             : NULL;
	if (news)
		rift_report_copies(comparison->task, news);
	else
		describe_changes(comparison, result, before, after, lasting);
	rift_task_free(&old_faults);
	rift_task_free(&new_faults);
}

static void compare_file(void *context, size_t index, size_t worker)
{
	const Comparison *comparison = context;
	const RiftVfsFile *original = comparison->originals[index], *file = &rift_vfs_files(comparison->after).items[index];
	RiftFileDiff *result = &comparison->results[index];
	RiftArena scratch = {0};
	RiftStr contents[2];
	if (!original)
		result->remark = "is only in the new version";
	else if (rift_vfs_read(comparison->before, original, RIFT_MAX_TEXT_SIZE, &scratch, &contents[0],
	                       comparison->task) &&
	         rift_vfs_read(comparison->after, file, RIFT_MAX_TEXT_SIZE, &scratch, &contents[1], comparison->task) &&
	         !rift_str_equal(contents[0], contents[1]))
	{
		if (rift_syntax_of(file->path) == RIFT_SYNTAX_ENT || rift_syntax_of(original->path) == RIFT_SYNTAX_ENT)
			compare_trees(comparison, result, contents, &scratch, &comparison->lasting[worker]);
		else
			result->remark = "differs, and is no brace file";
	}
	rift_arena_free(&scratch);
}

static void pair_files(const Comparison *comparison, const char *before, const char *after)
{
	RiftArena *arena = &comparison->task->arena;
	RiftVfsFiles files = rift_vfs_files(comparison->after);
	bool is_old_lone = rift_is_lone_file(before), is_new_lone = rift_is_lone_file(after);
	for (size_t i = 0; i < files.count; i++)
	{
		RiftStr path = is_new_lone ? path_in_mod(arena, after) : files.items[i].path;
		if (is_old_lone && !rift_path_folder(path).size)
			path = path_in_mod(arena, before);
		comparison->results[i].path = rift_str_copy(arena, path);
		comparison->originals[i] =
		    is_old_lone ? rift_vfs_files(comparison->before).items : rift_vfs_find(comparison->before, path);
	}
}

static RiftFileDiffs compare_all(Comparison *comparison, const char *before, const char *after)
{
	RiftTask *task = comparison->task;
	size_t count = rift_vfs_files(comparison->after).count;
	comparison->originals = RIFT_NEW(&task->arena, const RiftVfsFile *, count);
	comparison->results = RIFT_NEW(&task->arena, RiftFileDiff, count);
	comparison->lasting = RIFT_NEW(&task->arena, RiftArena, task->jobs);
	pair_files(comparison, before, after);
	rift_parallel_for(task->jobs, count, compare_file, comparison);
	for (size_t i = 0; i < task->jobs; i++)
		rift_arena_adopt(&task->arena, &comparison->lasting[i]);
	RiftFileDiffs diffs = {0};
	for (size_t i = 0; i < count; i++)
		if (comparison->results[i].changes.count || comparison->results[i].remark)
			RIFT_PUSH(&task->arena, &diffs, comparison->results[i]);
	return diffs;
}

static void list_removed(const Comparison *comparison, RiftFileDiffs *diffs)
{
	RiftArena *arena = &comparison->task->arena;
	RiftVfsFiles files = rift_vfs_files(comparison->before);
	for (size_t i = 0; i < files.count; i++)
		if (!rift_vfs_find(comparison->after, files.items[i].path))
			RIFT_PUSH(
			    arena, diffs,
			    (RiftFileDiff){rift_str_copy(arena, files.items[i].path), .remark = "is only in the old version"});
}

RiftFileDiffs rift_diff_paths(const char *before, const char *after, bool writes_patches, RiftTask *task)
{
	const char *holder = rift_packs_holder(&task->arena, before);
	const char *packs = holds_packs(&task->arena, holder) ? holder : NULL;
	Comparison comparison = {.before = packs ? rift_vfs_open_packs(packs, task) : rift_vfs_open(before, task),
	                         .after = rift_vfs_open(after, task),
	                         .writes_patches = writes_patches,
	                         .task = task};
	RiftFileDiffs diffs = {0};
	if (comparison.before && comparison.after && rift_is_lone_file(before) && !rift_is_lone_file(after))
		rift_report(task, RIFT_DIAG_CANNOT_READ, (RiftPlace){.file = rift_str(after)},
		            "a file cannot be compared with a whole mod");
	else if (comparison.before && comparison.after)
	{
		diffs = compare_all(&comparison, before, after);
		if (!packs && !rift_is_lone_file(after))
			list_removed(&comparison, &diffs);
	}
	rift_vfs_close(comparison.before);
	rift_vfs_close(comparison.after);
	return diffs;
}
