/* Which mods there are: those that `riftmod check` finds in the editor's folders, and those around its documents. */
#include "base/path.h"
#include "servers/lsp/uri.h"
#include "servers/lsp/workspace.h"
#include "vfs/folder.h"

RiftStr rift_lsp_path_in(RiftArena *arena, const RiftLspMod *mod, RiftStr name)
{
	return mod->lone ? mod->lone->path : rift_path_join(arena, mod->top.folder, name);
}

static bool holds_project(RiftArena *scratch, RiftStr folder)
{
	return rift_is_file(rift_path_join(scratch, folder, RIFT_STR(RIFT_PROJECT_FILE)).data);
}

static bool is_output(RiftArena *scratch, RiftStr folder)
{
	return rift_is_file(rift_path_join(scratch, folder, RIFT_STR(RIFT_OUTPUT_MARK)).data);
}

/* For a file that lies in none of the editor's folders. Names such as `scripts` are too common to be a sign. */
static bool looks_like_a_mod(RiftArena *scratch, RiftStr folder)
{
	RiftFolderEntries entries = {0};
	rift_folder_list(scratch, rift_path_join(scratch, folder, RIFT_STR(".")).data, &entries);
	for (size_t i = 0; i < entries.count; i++)
		if (rift_str_ends_with_nocase(entries.items[i].name, RIFT_STR("}.manifest")))
			return true;
	return rift_str_equal_nocase(rift_path_name(rift_path_folder(folder)), RIFT_STR("mods"));
}

/* By the path as the editor spells it, since it would take one with its links resolved for another file. */
static RiftStr nearest_top(RiftStr folder, bool (*is_top)(RiftArena *scratch, RiftStr folder))
{
	RiftArena scratch = {0};
	while (folder.size && !is_top(&scratch, folder))
		folder.size = rift_path_climb(&folder) ? folder.size : 0;
	rift_arena_free(&scratch);
	return folder;
}

void rift_lsp_locate(RiftLspDocument *document)
{
	RiftStr folder = document->path;
	folder.size = !document->is_game_copy && rift_path_climb(&folder) ? folder.size : 0;
	document->project_top = nearest_top(folder, holds_project);
	document->output_top = nearest_top(folder, is_output);
	document->likely_top = document->project_top.size ? RIFT_STR("") : nearest_top(folder, looks_like_a_mod);
}

static RiftStrList find_inner_mods(const RiftLspServer *server, RiftLspFolder *folder)
{
	RiftCheckJob job = {.game = server->options.game};
	RiftTask unheard = {.jobs = 1};
	bool is_whole = rift_is_folder(folder->path.data) && !rift_is_fragment(&job, folder->path.data, &unheard.arena);
	RiftVfs *tree = is_whole ? rift_vfs_open(folder->path.data, &unheard) : NULL;
	RiftStrList inner = tree ? rift_find_other_mods(&job, tree, &folder->survey, &(bool){false}) : (RiftStrList){0};
	for (size_t i = 0; i < inner.count; i++)
		inner.items[i] = rift_str_copy(&folder->survey, inner.items[i]);
	rift_vfs_close(tree);
	rift_task_free(&unheard);
	return inner;
}

static void survey_folder(const RiftLspServer *server, RiftLspFolder *folder)
{
	RiftArena *arena = &folder->survey;
	rift_arena_free(arena);
	folder->tops.count = folder->tops.capacity = 0;
	RiftStr project = nearest_top(folder->path, holds_project);
	RiftStrList inner = project.size ? (RiftStrList){0} : find_inner_mods(server, folder);
	RIFT_PUSH(arena, &folder->tops, (RiftLspTop){project.size ? project : folder->path, inner});
	for (size_t i = 0; i < inner.count; i++)
		RIFT_PUSH(arena, &folder->tops, (RiftLspTop){.folder = rift_path_join(arena, folder->path, inner.items[i])});
}

void rift_lsp_survey(RiftLspServer *server)
{
	server->needs_survey = false;
	for (size_t i = 0; i < server->folders.count; i++)
		survey_folder(server, server->folders.items[i]);
	for (size_t i = 0; i < server->documents.count; i++)
		rift_lsp_locate(server->documents.items[i]);
	rift_lsp_assign_mods(server);
}

void rift_lsp_add_folder(RiftLspServer *server, RiftStr uri)
{
	RiftArena own = {0};
	RiftLspFolder *folder = RIFT_NEW(&own, RiftLspFolder, 1);
	folder->path = rift_uri_path(&own, uri);
	folder->arena = own;
	server->client.escapes_drives |= rift_uri_escapes_drive(uri);
	if (folder->path.size)
		RIFT_PUSH(&server->arena, &server->folders, folder);
	else
		rift_lsp_free_folder(folder);
}

void rift_lsp_free_folder(RiftLspFolder *folder)
{
	rift_arena_free(&folder->survey);
	RiftArena own = folder->arena;
	rift_arena_free(&own);
}

void rift_lsp_remove_folder(RiftLspServer *server, RiftStr uri)
{
	RiftArena scratch = {0};
	RiftStr path = rift_uri_path(&scratch, uri);
	for (size_t i = server->folders.count; i-- > 0;)
		if (rift_is_same_path(server->folders.items[i]->path, path))
		{
			rift_lsp_free_folder(server->folders.items[i]);
			server->folders.items[i] = server->folders.items[--server->folders.count];
		}
	rift_arena_free(&scratch);
}

RiftLspMod *rift_lsp_mod_of(const RiftLspServer *server, RiftStr path, RiftStr *name)
{
	RiftLspMod *innermost = NULL;
	RiftStr rest;
	for (size_t i = 0; i < server->mods.count; i++)
	{
		RiftLspMod *mod = server->mods.items[i];
		if (mod->is_wanted && rift_path_below(mod->top.folder, path, &rest) && rest.size &&
		    (!innermost || rest.size < name->size))
		{
			innermost = mod;
			*name = rest;
		}
	}
	return innermost;
}

static bool is_same_mod(const RiftLspMod *mod, const RiftLspTop *top, const RiftLspDocument *lone)
{
	if (lone || mod->lone)
		return mod->lone == lone;
	const RiftStrList *foreign = &mod->top.foreign_folders;
	bool is_same = rift_is_same_path(mod->top.folder, top->folder);
	/* Whoever asks for it first says what lies in it. */
	if (!is_same || mod->is_wanted)
		return is_same;
	is_same = foreign->count == top->foreign_folders.count;
	for (size_t i = 0; is_same && i < foreign->count; i++)
		is_same = rift_str_equal(foreign->items[i], top->foreign_folders.items[i]);
	return is_same;
}

static RiftLspMod *want_mod(RiftLspServer *server, const RiftLspTop *top, const RiftLspDocument *lone)
{
	for (size_t i = 0; i < server->mods.count; i++)
		if (is_same_mod(server->mods.items[i], top, lone))
		{
			server->mods.items[i]->is_wanted = true;
			return server->mods.items[i];
		}
	RiftArena own = {0};
	RiftLspMod *mod = RIFT_NEW(&own, RiftLspMod, 1);
	*mod = (RiftLspMod){.arena = own, .lone = lone, .is_wanted = true};
	mod->top.folder = rift_str_copy(&mod->arena, top->folder);
	for (size_t i = 0; i < top->foreign_folders.count; i++)
		RIFT_PUSH(&mod->arena, &mod->top.foreign_folders, rift_str_copy(&mod->arena, top->foreign_folders.items[i]));
	RIFT_PUSH(&server->arena, &server->mods, mod);
	return mod;
}

static void want_mod_around(RiftLspServer *server, const RiftLspDocument *document)
{
	if (document->project_top.size)
		want_mod(server, &(RiftLspTop){.folder = document->project_top}, NULL);
	else if (document->likely_top.size && !rift_lsp_mod_of(server, document->path, &(RiftStr){0}))
		want_mod(server, &(RiftLspTop){.folder = document->likely_top}, NULL);
}

static void assign_document(RiftLspServer *server, RiftLspDocument *document)
{
	RiftLspMod *mod = document->is_game_copy ? NULL : rift_lsp_mod_of(server, document->path, &document->name);
	if (!mod || document->output_top.size > mod->top.folder.size)
	{
		mod = want_mod(server, &(RiftLspTop){0}, document);
		document->name = document->path.size ? rift_path_name(document->path) : RIFT_STR("untitled.ent");
	}
	if (document->mod == mod)
		return;
	rift_revision_clear(&document->revision);
	document->checked_edit = 0;
	if (document->mod)
		document->mod->is_stale = mod->is_stale = true;
	document->mod = mod;
}

static void drop_unwanted_mods(RiftLspServer *server)
{
	size_t kept = 0;
	for (size_t i = 0; i < server->mods.count; i++)
	{
		RiftLspMod *mod = server->mods.items[kept] = server->mods.items[i];
		kept += mod->is_wanted;
		if (mod->is_wanted)
			continue;
		rift_lsp_withdraw_closed(server, mod, RIFT_STR(""));
		rift_lsp_forget_check(server, mod);
		rift_arena_free(&mod->shown_arena);
		RiftArena own = mod->arena;
		rift_arena_free(&own);
	}
	server->mods.count = kept;
}

void rift_lsp_assign_mods(RiftLspServer *server)
{
	for (size_t i = 0; i < server->mods.count; i++)
		server->mods.items[i]->is_wanted = false;
	for (size_t i = 0; i < server->folders.count; i++)
		for (size_t j = 0; j < server->folders.items[i]->tops.count; j++)
			want_mod(server, &server->folders.items[i]->tops.items[j], NULL);
	for (size_t i = 0; i < server->documents.count; i++)
		want_mod_around(server, server->documents.items[i]);
	for (size_t i = 0; i < server->documents.count; i++)
		assign_document(server, server->documents.items[i]);
	drop_unwanted_mods(server);
}
