#include "pipeline/native_draft.h"

#include "base/path.h"
#include "games/riftbreaker/definitions.h"
#include "games/riftbreaker/identity.h"
#include "games/riftbreaker/patches.h"
#include "games/riftbreaker/weapons.h"

#define ITEMS RIFT_STR("items")
#define PATCHES RIFT_STR("patches")

static size_t index_of(const RiftNativeDraft *draft, const RiftVfsFile *file)
{
	return (size_t)(file - rift_vfs_files(draft->making.sources).items);
}

/* The game finds blueprints in any folder, so a mod may have some of its own in one called `items` or `patches`. */
static bool holds_blueprints(const RiftNativeDraft *draft, const RiftVfsFile *file)
{
	RiftArena scratch = {0};
	const RiftDoc *doc = rift_read_quietly(&scratch, draft->making.sources, file, file->path, draft->making.task);
	bool holds = doc && rift_child(&doc->root, "EntityBlueprint") && !rift_child(&doc->root, "Item") &&
	             !rift_child(&doc->root, "Patch");
	rift_arena_free(&scratch);
	return holds;
}

static bool is_definition(const RiftNativeDraft *draft, const RiftVfsFile *file)
{
	bool is_item = rift_path_within(ITEMS, file->path);
	if (rift_path_has_extension(file->path, ".ent"))
		return (is_item || rift_path_within(PATCHES, file->path)) && !holds_blueprints(draft, file);
	return is_item && (rift_path_has_extension(file->path, ".json") || rift_path_has_extension(file->path, ".xml"));
}

static void warn_if_passed_over(const RiftMaking *making, RiftStr path)
{
	bool is_patch = rift_path_within(PATCHES, path);
	bool looks_meant = rift_str_ends_with_nocase(path, RIFT_STR(".ent.txt"))
	                       ? is_patch || rift_path_within(ITEMS, path)
	                       : is_patch && rift_path_has_extension_among(path, ".json .xml .patch");
	if (looks_meant)
		rift_report(making->task, RIFT_DIAG_NOTHING_CHECKED,
		            (RiftPlace){.file = rift_path_join(&making->task->arena, making->shown_folder, path)},
		            "this file is passed over, since its name does not end in `.ent`");
}

/* Whether there is anything for the item compiler. */
static bool find_consumed(RiftNativeDraft *draft)
{
	const RiftProject *project = draft->project;
	const RiftProjectPaths *lists[] = {&project->texts, &project->balance_tables, &project->generators};
	RiftVfsFiles files = rift_vfs_files(draft->making.sources);
	bool has_items = false;
	for (size_t i = 0; i < files.count; i++)
	{
		draft->making.is_consumed[i] = is_definition(draft, &files.items[i]);
		warn_if_passed_over(&draft->making, files.items[i].path);
		has_items |= draft->making.is_consumed[i] && rift_path_within(ITEMS, files.items[i].path);
	}
	for (size_t list = 0; list < RIFT_COUNT(lists); list++)
		for (size_t i = 0; i < lists[list]->count; i++, has_items = true)
		{
			const RiftVfsFile *file = rift_vfs_find(draft->making.sources, lists[list]->items[i].path);
			if (file)
				draft->making.is_consumed[index_of(draft, file)] = true;
		}
	return has_items;
}

static bool is_not_for_items(void *context, RiftStr path)
{
	const RiftNativeDraft *draft = context;
	const RiftVfsFile *file = rift_vfs_find(draft->making.sources, path);
	return !file || !draft->making.is_consumed[index_of(draft, file)] || rift_path_within(PATCHES, path);
}

static void make_weapons(RiftNativeDraft *draft, RiftItemOptions item_options)
{
	RiftMaking *making = &draft->making;
	RiftProject alone = *draft->project;
	alone.dependencies.count = alone.maps.count = 0;
	item_options.project = &alone;
	item_options.compiles_assets = true;
	size_t errors_before = making->task->error_count;
	RiftItemCompiler *compiler = draft->compiler = rift_item_compiler_new(&item_options, making->task);
	RiftCheckHooks hooks[] = {{.context = draft, .skips = is_not_for_items}, rift_item_hooks(compiler)};
	RiftCheckOptions options = {.schema = rift_schema_builtin(RIFT_WEAPON_SCHEMA, making->task),
	                            .hooks = hooks,
	                            .hook_count = RIFT_COUNT(hooks),
	                            .shown_folder = making->shown_folder};
	rift_check(making->sources, &options, making->task);
	const RiftItems *items = rift_item_compiler_result(compiler);
	if (making->task->error_count == errors_before)
		draft->mod.item_count = rift_make_weapons(making, items, rift_item_compiler_catalogue(compiler));
	if (items->assets.count)
		draft->icon =
		    rift_vfs_find(making->sources, rift_str_slice(items->assets.items->name, alone.id.size + 1, SIZE_MAX));
}

static void apply_patches(RiftNativeDraft *draft)
{
	RiftMaking *making = &draft->making;
	RiftArena *arena = &making->task->arena;
	RiftVfsFiles files = rift_vfs_files(making->sources);
	RIFT_ARRAY(RiftDoc *) docs = {0};
	RiftStr content;
	for (const RiftVfsFile *file = files.items; file && file < files.items + files.count; file++)
		if (draft->making.is_consumed[index_of(draft, file)] && rift_path_within(PATCHES, file->path) &&
		    rift_vfs_read(making->sources, file, RIFT_MAX_TEXT_SIZE, arena, &content, making->task))
			RIFT_PUSH(
			    arena, &docs,
			    rift_doc_read(arena, rift_path_join(arena, making->shown_folder, file->path), content, making->task));
	rift_patch_game_files(making, docs.items, docs.count);
	draft->mod.patched_count = making->files.count;
}

static RiftVfs *open_result(const RiftNativeDraft *draft)
{
	const RiftMaking *making = &draft->making;
	RiftVfsMadeFile *made = RIFT_NEW(&making->task->arena, RiftVfsMadeFile, making->files.count);
	for (size_t i = 0; i < making->files.count; i++)
		made[i] = (RiftVfsMadeFile){making->files.items[i].path, making->files.items[i].content};
	RiftVfsFiles sources = rift_vfs_files(making->sources);
	RIFT_ARRAY(RiftVfsFile) kept = {0};
	for (size_t i = 0; i < sources.count; i++)
		if (!making->is_consumed[i])
			RIFT_PUSH(&making->task->arena, &kept, sources.items[i]);
	return rift_vfs_open_overlay(making->sources, (RiftVfsFiles){kept.items, kept.count}, made, making->files.count);
}

RiftNativeDraft *rift_native_draft(RiftModCheck *mod)
{
	RiftTask *task = mod->task;
	RiftNativeDraft *draft = RIFT_NEW(&task->arena, RiftNativeDraft, 1);
	size_t errors_before = task->error_count;
	draft->project = mod->project;
	draft->making =
	    (RiftMaking){mod->tree, rift_job_packs(mod->job, task), mod->shown_folder, mod->job->builds, task, NULL, {0}};
	draft->making.is_consumed = RIFT_NEW(&task->arena, bool, rift_vfs_files(mod->tree).count);
	bool has_items = find_consumed(draft);
	apply_patches(draft);
	if (has_items)
		make_weapons(draft, mod->job->items);
	if (mod->job->builds)
		rift_make_manifest(&draft->making, mod->project, draft->icon);
	draft->mod.files = open_result(draft);
	draft->is_whole = task->error_count == errors_before;
	draft->next_diagnostic = task->diagnostics.count;
	return draft;
}

const RiftCheck *rift_native_trace(RiftNativeDraft *draft, const RiftCheck *check)
{
	RiftArena *arena = &check->task->arena;
	rift_trace_diagnostics(&draft->making, draft->next_diagnostic);
	RiftVfsFiles files = rift_vfs_files(draft->making.sources);
	RiftCheck *sources = rift_alloc_copy(arena, check, 1, sizeof *check);
	sources->vfs = draft->making.sources;
	sources->files = RIFT_NEW(arena, RiftCheckedFile, files.count);
	sources->file_count = files.count;
	sources->checked_count = 0;
	for (size_t i = 0; i < files.count; i++)
	{
		const RiftVfsFile *built = rift_vfs_find(check->vfs, files.items[i].path);
		sources->files[i].file = &files.items[i];
		sources->files[i].name = rift_path_join(arena, draft->making.shown_folder, files.items[i].path);
		sources->files[i].is_checked = !built || check->files[built - rift_vfs_files(check->vfs).items].is_checked;
		sources->checked_count += sources->files[i].is_checked;
	}
	return sources;
}
