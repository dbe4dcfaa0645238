#include "items/compiler.h"

#include "base/path.h"
#include "behaviour/behaviour.h"
#include "format/data.h"
#include "format/machine.h"
#include "items/missions.h"
#include "items/tables.h"
#include "schema/validate.h"
#include "script/generate.h"

RiftItemCompiler *rift_item_compiler_new(const RiftItemOptions *options, RiftTask *task)
{
	RiftItemCompiler *compiler = RIFT_NEW(&task->arena, RiftItemCompiler, 1);
	compiler->options = *options;
	compiler->task = task;
	compiler->root = compiler;
	compiler->neighbours.arena = &task->arena;
	compiler->inspection = (RiftInspection){.catalogue = &compiler->catalogue, .task = task};
	compiler->items.project = compiler->inheritance.project = options->project;
	compiler->inheritance.is_part = options->whole != NULL;
	return compiler;
}

const RiftItems *rift_item_compiler_result(const RiftItemCompiler *compiler)
{
	return &compiler->items;
}

const RiftCatalogue *rift_item_compiler_catalogue(const RiftItemCompiler *compiler)
{
	return &compiler->catalogue;
}

bool rift_is_sandbox(const RiftSchema *schema)
{
	return rift_str_is(schema->game, "sandbox") || rift_str_is(schema->base_game, "sandbox");
}

static void release_origins(RiftItemCompiler *compiler)
{
	for (size_t i = 0; i < compiler->file_count; i++)
		if (compiler->files[i].origin)
			rift_origin_release(compiler->files[i].origin);
}

void rift_item_compiler_free(RiftItemCompiler *compiler)
{
	for (size_t i = 0; compiler && i < compiler->dependency_count; i++)
		release_origins(compiler->dependencies[i]);
	if (compiler)
		release_origins(compiler);
}

static void give_role(RiftItemCompiler *compiler, RiftStr path, RiftPlace place, Role role)
{
	const RiftVfsFile *file = rift_vfs_find(compiler->check->vfs, path);
	if (file)
		compiler->roles[file - rift_vfs_files(compiler->check->vfs).items] = role;
	else
		rift_report(compiler->task, RIFT_DIAG_MISSING_FILE, place, "there is no file `%s`", path.data);
}

static void give_roles(RiftItemCompiler *compiler, const RiftProjectPaths *paths, Role role)
{
	for (size_t i = 0; i < paths->count; i++)
		give_role(compiler, paths->items[i].path, paths->items[i].place, role);
}

static bool is_map(const RiftProject *project, RiftStr path)
{
	for (size_t i = 0; i < project->maps.count; i++)
		if (rift_str_equal_nocase(project->maps.items[i].scene, path))
			return true;
	return false;
}

static bool is_among_maps(RiftStr path)
{
	return rift_str_equal_nocase(rift_path_folder(path), RIFT_STR("maps"));
}

static void warn_if_renamed_by_notepad(const RiftSchema *schema, RiftStr name, RiftTask *task)
{
	if (!rift_path_has_extension(name, ".txt") || !rift_schema_top(schema, rift_path_stem(name)))
		return;
	RiftDiagnostic *stray =
	    rift_report(task, RIFT_DIAG_NOTHING_CHECKED, (RiftPlace){.file = name},
	                "this file is passed over, since its name ends in `.txt`, which Windows may hide");
	rift_help(task, stray, "save it as `%.*s` with \"Save as type\" set to \"All files\", and delete this one",
	          RIFT_STR_ARG(rift_path_stem(name)));
}

static void warn_if_not_exported(const RiftProject *project, RiftStr name, RiftTask *task)
{
	if (!rift_path_has_extension_among(name, ".fbx .dae"))
		return;
	for (size_t i = 0; i < project->maps.count; i++)
		if (rift_str_equal_nocase(rift_path_stem(project->maps.items[i].scene), rift_path_stem(name)))
			return;
	RiftDiagnostic *stray = rift_report(task, RIFT_DIAG_NOTHING_CHECKED, (RiftPlace){.file = name},
	                                    "this file is passed over, since a map cannot be in its format");
	rift_help(task, stray, "export it as glTF, to `%.*s.glb`", RIFT_STR_ARG(rift_path_stem(name)));
}

static void report_strays_among_maps(RiftItemCompiler *compiler, const RiftCheck *check)
{
	for (const RiftCheckedFile *file = check->files; file < check->files + check->file_count; file++)
	{
		RiftStr path = file->file->path;
		if (!is_among_maps(path) || is_map(compiler->options.project, path))
			continue;
		warn_if_renamed_by_notepad(check->options.schema, file->name, compiler->task);
		warn_if_not_exported(compiler->options.project, file->name, compiler->task);
		if (!rift_schema_top(check->options.schema, path))
			continue;
		RiftDiagnostic *stray =
		    rift_report(compiler->task, RIFT_DIAG_NOTHING_CHECKED, (RiftPlace){.file = file->name},
		                "this file is passed over, since it is in `maps` but is no map of the project");
		rift_help(compiler->task, stray,
		          "list it under `maps` in " RIFT_PROJECT_FILE ", or move it out if it holds items");
	}
}

static void on_start(void *context, RiftCheck *check)
{
	RiftItemCompiler *compiler = context;
	const RiftProject *project = compiler->options.project;
	RiftArena *arena = &compiler->task->arena;
	compiler->check = check;
	compiler->items.schema = check->options.schema;
	compiler->top = rift_schema_top(check->options.schema, RIFT_STR("items.ent"));
	compiler->inheritance.item = compiler->top ? rift_block_field(compiler->top, RIFT_STR("Item")) : NULL;
	compiler->roles = RIFT_NEW(arena, Role, check->file_count);
	compiler->files = RIFT_NEW(arena, RiftDefinitionFile, check->file_count);
	compiler->file_count = check->file_count;
	compiler->assets = rift_asset_uses(arena, project, check->vfs);
	compiler->assets.memory = compiler->options.compiles_assets ? NULL : compiler->options.sound_assets;
	for (size_t i = 0; i < project->maps.count; i++)
		give_role(compiler, project->maps.items[i].scene, project->maps.items[i].place, ROLE_NONE);
	give_roles(compiler, &project->generators, ROLE_GENERATOR);
	give_roles(compiler, &project->balance_tables, ROLE_BALANCE);
	give_roles(compiler, &project->texts, ROLE_TEXTS);
	report_strays_among_maps(compiler, check);
	rift_load_dependencies(compiler);
}

static bool skips(void *context, RiftStr path)
{
	const RiftItemCompiler *compiler = context;
	return is_map(compiler->options.project, path) || is_among_maps(path) || rift_str_is(path, RIFT_PROJECT_FILE);
}

/* The document that a script or a spreadsheet stands for, held against the schema as a file's would be. */
static RiftDoc *derive_document(RiftItemCompiler *compiler, RiftFileCheck *turn)
{
	const RiftField *item = compiler->inheritance.item;
	RiftStr content, name = turn->file->name;
	if (!item || !item->block ||
	    !rift_vfs_read(turn->check->vfs, turn->file->file, RIFT_MAX_TEXT_SIZE, turn->scratch, &content, turn->task))
		return NULL;
	RiftDoc *doc = compiler->roles[turn->index] == ROLE_GENERATOR
	                   ? rift_script_generate(turn->scratch, name, content, turn->task)
	                   : rift_balance_read(turn->scratch, rift_sheet_read(turn->scratch, name, content, turn->task),
	                                       item->block, turn->task);
	rift_validate(compiler->items.schema, compiler->top, doc, &turn->file->summary, turn->scratch, turn->task);
	return doc;
}

static void on_file(void *context, RiftFileCheck *turn)
{
	RiftItemCompiler *compiler = context;
	Role role = compiler->roles[turn->index];
	bool is_derived = role == ROLE_GENERATOR || role == ROLE_BALANCE;
	RiftDoc *doc = is_derived ? derive_document(compiler, turn) : turn->file->doc;
	RiftReadContext reading = {compiler->options.project->id, &compiler->assets, turn->scratch, turn->lasting};
	if (doc)
		compiler->files[turn->index] =
		    rift_definitions_read(is_derived ? compiler->top : turn->file->top, doc, &reading);
	turn->file->is_checked |= is_derived || role == ROLE_TEXTS;
	if (!doc)
		warn_if_renamed_by_notepad(compiler->items.schema, turn->file->name, turn->task);
}

static void list_definitions(RiftItemCompiler *compiler, bool from_tables)
{
	for (size_t i = 0; i < compiler->file_count; i++)
		for (size_t j = 0; (compiler->roles[i] == ROLE_BALANCE) == from_tables && j < compiler->files[i].count; j++)
			RIFT_PUSH(&compiler->task->arena, &compiler->inheritance.definitions, &compiler->files[i].definitions[j]);
}

/* Tells the checker of the names that no file of this project spells out. */
static void index_unwritten_names(RiftItemCompiler *compiler, RiftCheck *check)
{
	RiftArena *arena = &compiler->task->arena;
	RiftSummary *summary = RIFT_NEW(arena, RiftSummary, 1);
	summary->arena = summary->scratch = arena;
	for (size_t i = 0; i < compiler->catalogue.entries.count; i++)
	{
		const RiftEntry *entry = compiler->catalogue.entries.items[i];
		if (entry->is_tier || entry->is_foreign)
			rift_summary_define(summary, entry->written->field->block->id->name_kind, entry->id, (RiftSpan){0});
	}
	if (rift_is_sandbox(compiler->items.schema))
		rift_define_maps(compiler, summary);
	rift_index_add(arena, &check->index, summary, RIFT_NONE);
}

static void on_indexed(void *context, RiftCheck *check)
{
	RiftItemCompiler *compiler = context;
	list_definitions(compiler, false);
	list_definitions(compiler, true);
	/* Were each dependency to take all from those below it, a chain would cost by the square of its length. */
	if (compiler != compiler->root)
		compiler->inheritance.wanted = rift_used_names(compiler);
	rift_inherit(&compiler->inheritance, &compiler->catalogue, &compiler->items, compiler->task);
	index_unwritten_names(compiler, check);
	for (size_t i = 0; i < check->file_count; i++)
		rift_excuse_complete(&check->files[i].summary, &compiler->inspection);
	check->options.other_namespaces = compiler->inheritance.absent;
	compiler->is_resolved = true;
}

static bool can_be_spawned(const RiftEntry *entry)
{
	return !entry->is_abstract && !rift_str_is(entry->tree.key, RIFT_MISSION_KIND) &&
	       !rift_str_is(entry->tree.key, RIFT_SEASON_KIND);
}

static bool is_defined(void *context, RiftStr id)
{
	const RiftItemCompiler *compiler = context;
	const RiftEntry *entry = rift_catalogue_find(&compiler->catalogue, id);
	if (!entry && compiler->options.whole)
		entry = rift_catalogue_find(&compiler->options.whole->catalogue, id);
	return entry ? can_be_spawned(entry) : rift_is_absent(&compiler->inheritance, id);
}

static RiftStr nearest_id(void *context, RiftStr id)
{
	RiftItemCompiler *compiler = context;
	compiler = compiler->options.whole ? compiler->options.whole : compiler;
	const RiftCatalogue *catalogue = &compiler->catalogue;
	RiftStrList ids = {0};
	for (size_t i = 0; !compiler->near_ids.count && i < catalogue->entries.count; i++)
		if (can_be_spawned(catalogue->entries.items[i]))
			RIFT_PUSH(&compiler->task->arena, &ids, catalogue->entries.items[i]->id);
	if (ids.count)
		compiler->near_ids = rift_near_names(&compiler->task->arena, &ids);
	return rift_near_find(&compiler->near_ids, id);
}

static bool touches_behaviour(const RiftItemPatch *patch)
{
	for (size_t i = 0; i < patch->removal_count; i++)
		if (rift_str_is(patch->removals[i].steps[0].field->name, "Behaviour"))
			return true;
	return rift_merged_child(&patch->tree, "Behaviour") != NULL;
}

/* A machine is compiled whole, so a patch to one brings all of the patched machine along. */
static void compile_patch(RiftItemCompiler *compiler, RiftBehaviours *behaviours, RiftItemPatch *patch)
{
	const RiftEntry *target = rift_catalogue_find(&compiler->catalogue, patch->target);
	if (!touches_behaviour(patch))
		return;
	if (rift_entry_component(target, "Behaviour"))
		patch->behaviour = rift_behaviour_compile(behaviours, &target->tree);
	else if (target || rift_is_absent(&compiler->inheritance, patch->target))
		rift_report(compiler->task, RIFT_DIAG_BAD_PATCH, rift_merged_key_place(&patch->tree), "%s",
		            target ? "a patch can change a Behaviour, but cannot take it away"
		                   : "this changes a Behaviour, which needs the target's project beside this one");
}

static int compare_entries(const void *a, const void *b)
{
	return rift_str_compare((*(const RiftEntry *const *)a)->id, (*(const RiftEntry *const *)b)->id);
}

static void list_items(RiftItemCompiler *compiler, RiftBehaviours *behaviours)
{
	RiftArena *arena = &compiler->task->arena;
	RIFT_ARRAY(const RiftEntry *) built = {0};
	for (size_t i = 0; i < compiler->catalogue.entries.count; i++)
		if (!compiler->catalogue.entries.items[i]->is_abstract && !compiler->catalogue.entries.items[i]->is_foreign)
			RIFT_PUSH(arena, &built, compiler->catalogue.entries.items[i]);
	rift_sort(built.items, built.count, sizeof(const RiftEntry *), compare_entries);
	RIFT_RESERVE(arena, &compiler->items.items, built.count);
	for (size_t i = 0; i < built.count; i++)
	{
		const RiftEntry *entry = built.items[i];
		RiftItem item = {entry->id, entry->tree.field->block, entry->tree, rift_entry_id_node(entry), {0}};
		if (behaviours && item.block->takes_components && !entry->is_incomplete)
			item.behaviour = rift_behaviour_compile(behaviours, &entry->tree);
		RIFT_PUSH(arena, &compiler->items.items, item);
	}
}

static void read_texts(RiftItemCompiler *compiler, RiftCheck *check)
{
	RiftArena *arena = &compiler->task->arena;
	RIFT_ARRAY(RiftCsv *) tables = {0};
	RiftStr content;
	for (size_t i = 0; i < check->file_count; i++)
		if (compiler->roles[i] == ROLE_TEXTS &&
		    rift_vfs_read(check->vfs, check->files[i].file, RIFT_MAX_TEXT_SIZE, arena, &content, compiler->task))
			RIFT_PUSH(arena, &tables, rift_sheet_read(arena, check->files[i].name, content, compiler->task));
	rift_texts_read(tables.items, tables.count, &compiler->items, compiler->task);
}

static void on_finish(void *context, RiftCheck *check)
{
	RiftItemCompiler *compiler = context;
	RiftTask *task = compiler->task;
	const RiftSchema *schema = compiler->items.schema;
	bool is_sandbox = rift_is_sandbox(schema);
	RiftBehaviourOptions options = {
	    .schema = schema, .is_defined = is_defined, .nearest_id = nearest_id, .context = compiler};
	RiftBehaviours *behaviours = is_sandbox ? rift_behaviours_create(&task->arena, &options, task) : NULL;
	rift_check_definitions(&compiler->inspection, &compiler->inheritance);
	if (is_sandbox)
	{
		rift_check_content(&compiler->catalogue, &compiler->inheritance, task);
		rift_check_scenarios(compiler->files, compiler->file_count, &compiler->catalogue, schema,
		                     rift_knows_all(&compiler->inheritance), task);
	}
	list_items(compiler, behaviours);
	if (is_sandbox)
		rift_compile_missions(compiler, &options);
	for (size_t i = 0; behaviours && i < compiler->items.patches.count; i++)
		compile_patch(compiler, behaviours, &compiler->items.patches.items[i]);
	read_texts(compiler, check);
	bool keeps_assets = compiler->options.compiles_assets && !rift_task_failed(task);
	rift_assets_compile(&compiler->assets, compiler->options.pictures, keeps_assets ? &compiler->items : NULL, task);
	if (is_sandbox)
		rift_check_bones(&compiler->items, &compiler->assets, task);
}

RiftCheckHooks rift_item_hooks(RiftItemCompiler *compiler)
{
	return (RiftCheckHooks){.context = compiler,
	                        .on_start = on_start,
	                        .skips = skips,
	                        .on_file = on_file,
	                        .on_indexed = on_indexed,
	                        .on_finish = on_finish};
}
