#include "games/riftbreaker/patches.h"

#include "base/path.h"
#include "doc/patch.h"
#include "games/riftbreaker/definitions.h"

#define BLUEPRINT_KEY "EntityBlueprint"

typedef enum TargetKind
{
	BLUEPRINT,
	ANY_FILE,
	OWN_FILE
} TargetKind;

/* In that order. */
#define TARGET_KEYS "blueprint file own_file"

typedef struct Patch
{
	TargetKind kind;
	RiftStr target;
	RiftPlace place;
	RiftOperations operations;
	atomic_bool has_found_target;
	/* What it did or did not find is no news. */
	atomic_bool has_failed;
} Patch;

typedef struct PatchedFile
{
	RiftVfs *tree;
	const RiftVfsFile *file;
	RIFT_ARRAY(Patch *) patches;
	/* It has no path if nothing changed. */
	RiftMadeFile made;
} PatchedFile;

typedef struct Patcher
{
	RiftMaking *making;
	RiftArena *arena;
	RIFT_ARRAY(Patch *) patches;
	RIFT_ARRAY(PatchedFile) files;
	RiftTable file_indices;
	/* Of the game's blueprints: an entry for each name, and for each entry another of its name or RIFT_NONE. */
	RiftTable blueprint_entries;
	size_t *namesakes;
	/* For each worker. */
	RiftArena *lasting;
} Patcher;

static void read_patch(Patcher *patcher, RiftDoc *doc, const RiftNode *block)
{
	RiftTask *task = patcher->making->task;
	Patch *patch = RIFT_NEW(patcher->arena, Patch, 1);
	size_t target_count = 0, errors_before = task->error_count;
	TargetKind kind = BLUEPRINT;
	for (RiftStr keys = RIFT_STR(TARGET_KEYS), key; rift_str_split(&keys, ' ', &key); kind++)
		for (const RiftNode *node = rift_child_str(block, key); node; node = rift_next_named(node))
		{
			patch->kind = kind;
			patch->target = node->value;
			patch->place = rift_value_place(doc, node);
			target_count += node->value_count;
		}
	if (target_count != 1)
		rift_report(task, RIFT_DIAG_BAD_PATCH, rift_key_place(doc, block),
		            "a Patch names one `blueprint`, `file` or `own_file`");
	patch->operations = rift_operations_read(patcher->arena, doc, block, TARGET_KEYS, task);
	if (task->error_count == errors_before)
		RIFT_PUSH(patcher->arena, &patcher->patches, patch);
}

static void read_patches(Patcher *patcher, RiftDoc *doc)
{
	RiftTask *task = patcher->making->task;
	if (doc->arms.count)
		rift_report(task, RIFT_DIAG_BAD_PATCH,
		            rift_source_place(&doc->source, doc->arms.items[doc->arms.count - 1].span),
		            "a patch cannot hold an `#ifdef`");
	RIFT_EACH_CHILD (node, doc->has_errors ? NULL : &doc->root)
		if (rift_str_is(node->key, "Patch"))
			read_patch(patcher, doc, node);
		else
			rift_report(task, RIFT_DIAG_BAD_PATCH, rift_key_place(doc, node),
			            "a file of patches holds only `Patch` blocks");
}

/* The mod's file stands in for the game's, as it does when the game loads them. */
static void aim_at(Patcher *patcher, Patch *patch, RiftStr path)
{
	RiftMaking *making = patcher->making;
	RiftVfs *tree = rift_vfs_find(making->sources, path) || !making->packs || patch->kind == OWN_FILE
	                    ? making->sources
	                    : rift_packs_files(making->packs, making->task);
	const RiftVfsFile *file = tree ? rift_vfs_find(tree, path) : NULL;
	if (!file || rift_syntax_of(file->path) != RIFT_SYNTAX_ENT ||
	    (tree == making->sources && making->is_consumed[file - rift_vfs_files(tree).items]))
		return;
	size_t index = rift_table_add(patcher->arena, &patcher->file_indices, file->path, patcher->files.count);
	if (index == patcher->files.count)
		RIFT_PUSH(patcher->arena, &patcher->files, (PatchedFile){.tree = tree, .file = file});
	PatchedFile *patched = &patcher->files.items[index];
	if (!patched->patches.count || patched->patches.items[patched->patches.count - 1] != patch)
		RIFT_PUSH(patcher->arena, &patched->patches, patch);
}

static void aim_at_matching_files(Patcher *patcher, Patch *patch, RiftVfs *tree)
{
	RiftArena scratch = {0};
	RiftStr pattern = rift_vfs_key(patcher->arena, patch->target);
	RiftVfsFiles files = rift_vfs_files(tree);
	for (size_t i = 0; i < files.count; i++, rift_arena_reset(&scratch))
		if (rift_pattern_matches(pattern, rift_vfs_key(&scratch, files.items[i].path)))
			aim_at(patcher, patch, files.items[i].path);
	rift_arena_free(&scratch);
}

static void index_blueprints(Patcher *patcher, const RiftGameNames *names, const RiftNameKind *kind)
{
	patcher->namesakes = RIFT_NEW_RAW(patcher->arena, size_t, names->count);
	for (size_t i = names->count; i--;)
		if (rift_game_entry_is(names, i, kind))
		{
			patcher->namesakes[i] = rift_table_get(&patcher->blueprint_entries, rift_game_entry_name(names, i));
			rift_table_set(patcher->arena, &patcher->blueprint_entries, rift_game_entry_name(names, i), i);
		}
}

static void aim_at_matching_blueprints(Patcher *patcher, Patch *patch, const RiftPacks *packs)
{
	const RiftGameNames *names = &packs->names;
	const RiftNameKind *kind = rift_schema_name_kind(packs->schema, RIFT_STR("blueprint"));
	RiftStr name = rift_pattern_literal(patcher->arena, patch->target);
	if (!patcher->namesakes)
		index_blueprints(patcher, names, kind);
	for (size_t i = name.size ? rift_table_get(&patcher->blueprint_entries, name) : 0; i < names->count;
	     i = name.size ? patcher->namesakes[i] : i + 1)
		if (rift_game_entry_is(names, i, kind) && rift_pattern_matches(patch->target, rift_game_entry_name(names, i)))
			aim_at(patcher, patch, rift_game_entry_name(names, rift_game_entry_file(names, i)));
}

static void find_files(Patcher *patcher, Patch *patch)
{
	RiftMaking *making = patcher->making;
	bool is_own = patch->kind == OWN_FILE || (patch->kind == ANY_FILE && rift_vfs_find(making->sources, patch->target));
	if (!is_own && !making->packs)
	{
		rift_report_needs_packs(making, patch->place, RIFT_STR("this patch"));
		patch->has_failed = true;
	}
	else if (patch->kind == BLUEPRINT)
		aim_at_matching_blueprints(patcher, patch, making->packs);
	else if (!rift_str_has(patch->target, "*"))
		aim_at(patcher, patch, patch->target);
	else
	{
		aim_at_matching_files(patcher, patch, making->sources);
		aim_at_matching_files(patcher, patch, is_own ? NULL : rift_packs_files(making->packs, making->task));
	}
}

/* The blocks that hold blueprints. */
static void find_homes(RiftArena *arena, RiftEdit *block, RiftEdits *homes)
{
	if (rift_edit_child(block, BLUEPRINT_KEY))
		RIFT_PUSH(arena, homes, block);
	RIFT_EACH_EDIT (node, block)
		find_homes(arena, node, homes);
}

static RiftEdits find_blueprints(RiftSelecting *selecting, RiftEdits homes, RiftStr pattern)
{
	RiftArena *arena = selecting->finder.arena;
	RiftCondition named = {RIFT_HAS_FIELD, RIFT_STR("name"), pattern, 0};
	RiftSelectorStep step = {.key = RIFT_STR(BLUEPRINT_KEY),
	                         .conditions = {&named, 1, 1},
	                         .literal_key = RIFT_STR(BLUEPRINT_KEY),
	                         .literal_text = rift_pattern_literal(arena, pattern)};
	return rift_select(selecting, arena, homes, (RiftSelector){&(RiftSelectorStep *){&step}, 1, 1});
}

static void recount_entities(RiftArena *arena, RiftEdit *root)
{
	RiftEdit *stated = rift_edit_child(root, RIFT_ENTITY_COUNT);
	size_t count = 0;
	RIFT_EACH_EDIT (node, root)
		count += rift_str_is(node->key, "EntityTemplate");
	RiftStr text = rift_format(arena, "%zu", count);
	if (stated && !rift_str_equal(stated->value, text))
		rift_edit_set(arena, stated, text, NULL);
}

/* Whether the file has changed. */
static bool apply_all(const PatchedFile *patched, RiftEdit *root, RiftArena *arena, RiftTask *task)
{
	RiftPatching patching = rift_patching_start(rift_naming_fields, arena, task);
	RiftEdits homes = {0};
	for (size_t i = 0; i < patched->patches.count; i++)
	{
		Patch *patch = patched->patches.items[i];
		if (patch->kind != BLUEPRINT)
			homes.count = 0;
		else if (!homes.count)
			find_homes(arena, root, &homes);
		RiftEdits tops = patch->kind == BLUEPRINT ? find_blueprints(&patching.selecting, homes, patch->target)
		                                          : (RiftEdits){&root, 1, 1};
		rift_operations_apply(&patching, patch->operations, tops);
		if (tops.count)
			patch->has_found_target = true;
		if (patching.is_over_limit)
			patch->has_failed = true;
	}
	recount_entities(arena, root);
	return patching.has_changed && !patching.is_over_limit;
}

/* The places of a file with faults in its braces are guesses, so the result of changing one is read back. */
static void keep_result(const Patcher *patcher, PatchedFile *patched, const RiftEdit *root, RiftDoc *doc, size_t worker)
{
	RiftArena *scratch = doc->source.arena, *lasting = &patcher->lasting[worker];
	RiftTraces traces = {0};
	RiftStr text = rift_edit_text(scratch, root, doc, &traces);
	if (doc->has_errors && (doc->is_unread || !rift_edit_equals(root, &rift_edit_read_back(scratch, text)->root)))
	{
		rift_report(patcher->making->task, RIFT_DIAG_BAD_PATCH, patched->patches.items[0]->place,
		            "`%s` has faults in its braces or quotes that leave this patch no safe place",
		            patched->file->path.data);
		return;
	}
	traces.items = rift_alloc_copy(lasting, traces.items, traces.count, sizeof(RiftTrace));
	patched->made = (RiftMadeFile){rift_str_copy(lasting, patched->file->path),
	                               rift_str_copy(lasting, rift_text_encode(scratch, text, doc->encoding)), traces,
	                               patched->tree == patcher->making->sources ? patched->file : NULL};
}

static void patch_file(void *context, size_t index, size_t worker)
{
	const Patcher *patcher = context;
	PatchedFile *patched = &patcher->files.items[index];
	RiftTask *task = patcher->making->task;
	RiftArena scratch = {0};
	RiftDoc *doc = rift_read_quietly(&scratch, patched->tree, patched->file, patched->file->path, task);
	RiftEdit *root = doc ? rift_edit_open(&scratch, doc) : NULL;
	if (root && apply_all(patched, root, &scratch, task))
		keep_result(patcher, patched, root, doc, worker);
	rift_arena_free(&scratch);
}

static void report_what_is_gone(const Patch *patch, RiftTask *task)
{
	static const char *const messages[] = {[BLUEPRINT] = "the game has no blueprint",
	                                       [ANY_FILE] = "neither the game nor the mod has a brace file",
	                                       [OWN_FILE] = "the mod has no brace file"};
	if (patch->has_found_target)
		rift_operations_report_unused(patch->operations, patch->target, task);
	else
		rift_report(task, RIFT_DIAG_TARGET_GONE, patch->place, "%s `%.*s`", messages[patch->kind],
		            RIFT_STR_ARG(patch->target));
}

void rift_patch_game_files(RiftMaking *making, RiftDoc *const *docs, size_t count)
{
	RiftTask *task = making->task;
	Patcher patcher = {
	    .making = making, .arena = &task->arena, .lasting = RIFT_NEW(&task->arena, RiftArena, task->jobs)};
	for (size_t i = 0; i < count; i++)
		read_patches(&patcher, docs[i]);
	for (size_t i = 0; i < patcher.patches.count; i++)
		find_files(&patcher, patcher.patches.items[i]);
	rift_parallel_for(task->jobs, patcher.files.count, patch_file, &patcher);
	for (size_t i = 0; i < task->jobs; i++)
		rift_arena_adopt(&task->arena, &patcher.lasting[i]);
	for (size_t i = 0; i < patcher.files.count; i++)
		if (patcher.files.items[i].made.path.size)
			RIFT_PUSH(&task->arena, &making->files, patcher.files.items[i].made);
	for (size_t i = 0; i < patcher.patches.count; i++)
		if (!patcher.patches.items[i]->has_failed)
			report_what_is_gone(patcher.patches.items[i], task);
}
