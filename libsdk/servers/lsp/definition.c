/* Go to definition: in the mod, in a project that it depends on, or in the game's packs. */
#include "base/path.h"
#include "servers/lsp/names.h"
#include "servers/lsp/weapons.h"

static void write_definitions_in(RiftLspRequest *request, RiftLspFile *file, const RiftLspName *wanted)
{
	RiftLspNames names = rift_lsp_names_in(request->file.mod, file, &request->task);
	for (size_t i = 0; i < names.count; i++)
		if (names.items[i].is_definition && rift_lsp_is_same_name(&names.items[i], wanted))
			rift_lsp_write_location(&request->out, file, names.items[i].span);
}

static bool defines(const RiftSummary *summary, const RiftLspName *wanted)
{
	for (size_t i = 0; i < summary->definitions.count; i++)
		if (summary->definitions.items[i].kind == wanted->kind &&
		    rift_str_equal(summary->definitions.items[i].name, wanted->name))
			return true;
	return false;
}

/* A file that could not be read is half typed, and may still hold the name. */
static void find_in_mod(RiftLspRequest *request, const RiftLspName *wanted)
{
	const RiftLspMod *mod = request->file.mod;
	const RiftCheck *check = mod->snapshot->check;
	for (size_t i = 0; i < check->file_count; i++)
		if (check->files[i].is_unread || defines(&check->files[i].summary, wanted))
		{
			RiftLspFile file = rift_lsp_file_in(request->arena, request->server, mod, check->files[i].file->path);
			write_definitions_in(request, &file, wanted);
		}
}

/* A dependency's files are known as `../FOLDER/PATH`, wherever that folder is. */
static RiftStr path_of_foreign_file(RiftLspRequest *request, RiftStr owner, RiftStr shown)
{
	const RiftProject *project = request->file.mod->snapshot->mod.project;
	const RiftProjectDependency *dependency = project ? rift_project_dependency(project, owner) : NULL;
	const char *folder = dependency ? rift_dependency_find(project, dependency,
	                                                       &(RiftNeighbours){.arena = request->arena}, &request->task)
	                                : NULL;
	const char *real = folder ? rift_real_path(request->arena, folder) : NULL;
	for (int i = 0; i < 2; i++)
		rift_str_split(&shown, '/', &(RiftStr){0});
	return real ? rift_path_join(request->arena, rift_str(real), shown) : RIFT_STR("");
}

/* A tier leads to the item that it is made from. */
static void write_item(RiftLspRequest *request, const RiftEntry *entry)
{
	const RiftLspMod *mod = request->file.mod;
	if (!entry)
		return;
	const RiftMerged *id = rift_entry_id_node(entry);
	RiftPlace place = rift_merged_value_place(id);
	RiftStr path = entry->is_foreign ? path_of_foreign_file(request, rift_origin_owner(id->origin), place.file)
	                                 : rift_lsp_path_in(request->arena, mod, place.file);
	if (!path.size)
		return;
	RiftLspFile file = rift_lsp_file_at(request->arena, request->server, path);
	rift_lsp_write_location(&request->out, &file, place.span);
}

static void find_in_game(RiftLspRequest *request, RiftPacks *packs, const RiftLspName *wanted)
{
	RiftStr name = rift_packs_find(packs, rift_str_copy(request->arena, wanted->kind->name).data, wanted->name);
	RiftStr path = name.size ? rift_lsp_copy_from_game(packs, name, &request->task) : name;
	if (!path.size)
		return;
	RiftLspFile file = rift_lsp_file_at(request->arena, request->server, path);
	file.name = name;
	file.mod = NULL;
	write_definitions_in(request, &file, wanted);
}

static void find_file(RiftLspRequest *request, RiftStr name)
{
	const RiftLspMod *mod = request->file.mod;
	const RiftVfsFile *own = rift_vfs_find(mod->snapshot->mod.tree, rift_lsp_short_name(mod->snapshot->check, name));
	RiftPacks *packs = rift_snapshot_packs(mod->snapshot);
	RiftStr path = own     ? rift_lsp_path_in(request->arena, mod, own->path)
	               : packs ? rift_lsp_copy_from_game(packs, name, &request->task)
	                       : RIFT_STR("");
	if (!path.size)
		return;
	RiftLspFile file = rift_lsp_unread_file(request->arena, request->server, path);
	rift_lsp_write_location(&request->out, &file, (RiftSpan){0});
}

static void find_map(RiftLspRequest *request, const RiftProject *project, RiftStr id)
{
	for (size_t i = 0; project && i < project->maps.count; i++)
		if (rift_str_equal(rift_id_qualify(request->arena, project->id, project->maps.items[i].name), id))
			find_file(request, project->maps.items[i].scene);
}

static void find_name(RiftLspRequest *request, const RiftLspName *wanted)
{
	const RiftSnapshot *snapshot = request->file.mod->snapshot;
	size_t start = request->out.size;
	find_in_mod(request, wanted);
	if (rift_str_is(wanted->kind->name, "map"))
		find_map(request, snapshot->mod.project, wanted->name);
	else if (request->out.size == start && snapshot->job.compiler)
		write_item(request, rift_catalogue_find(rift_item_compiler_catalogue(snapshot->job.compiler), wanted->name));
	if (request->out.size == start && rift_snapshot_packs(snapshot))
		find_in_game(request, rift_snapshot_packs(snapshot), wanted);
}

static void find_state_or_weapon(RiftLspRequest *request)
{
	RiftLspTree tree = rift_lsp_read_tree(&request->file, request->file.text.text, &request->task);
	if (!tree.doc)
		return;
	RiftLspSpot spot = rift_lsp_spot(request->arena, &tree, request->offset);
	const RiftField *field = rift_lsp_value_field(&spot);
	if (field && field->type == RIFT_TYPE_REFERENCE)
		write_item(request,
		           rift_lsp_weapon(request->file.mod->snapshot, &tree, rift_lsp_innermost(&spot)->node->value));
	RIFT_EACH_NAMED (state, rift_lsp_machine(&spot), "State")
	{
		const RiftNode *name = rift_child(state, "name");
		if (name && rift_str_equal(name->value, rift_lsp_innermost(&spot)->node->value))
			rift_lsp_write_location(&request->out, &request->file, name->value_span);
	}
}

void rift_lsp_definition(RiftLspRequest *request)
{
	RiftLspName name;
	rift_append_char(&request->out, '[');
	if (!rift_lsp_name_at_cursor(request, &name))
		find_state_or_weapon(request);
	else if (name.kind)
		find_name(request, &name);
	else
		find_file(request, name.name);
	rift_append_char(&request->out, ']');
}
