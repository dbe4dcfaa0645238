#include "servers/lsp/names.h"

#include "games/riftbreaker/rules.h"
#include "schema/validate.h"
#include "servers/lsp/weapons.h"

RiftStr rift_lsp_bare_name(const RiftLspName *name)
{
	size_t owner = name->kind && name->kind->is_namespaced ? rift_id_owner(name->name).size : 0;
	return rift_str_slice(name->name, owner ? owner + 1 : 0, SIZE_MAX);
}

RiftStr rift_lsp_short_name(const RiftCheck *check, RiftStr name)
{
	RiftStr own = check->options.own_namespace;
	return own.size && rift_str_equal(rift_id_owner(name), own) ? rift_str_slice(name, own.size + 1, SIZE_MAX) : name;
}

bool rift_lsp_find_name(const RiftCheck *check, RiftStr text, RiftSpan within, RiftStr name, RiftSpan *found)
{
	return rift_find_word(text, within, name, found) ||
	       rift_find_word(text, within, rift_lsp_short_name(check, name), found);
}

bool rift_lsp_contains_nocase(RiftStr text, RiftStr part)
{
	for (size_t at = 0; at + part.size <= text.size; at++)
		if (rift_str_equal_nocase(rift_str_slice(text, at, at + part.size), part))
			return true;
	return false;
}

bool rift_lsp_is_same_name(const RiftLspName *a, const RiftLspName *b)
{
	return a->kind == b->kind && (a->kind ? rift_str_equal(a->name, b->name) : rift_str_equal_nocase(a->name, b->name));
}

/* The checker passes over a value whose quote is left open, but here the guess is better than nothing. */
static void trust_guesses(RiftNode *parent)
{
	for (RiftNode *node = parent->child; node; node = node->next)
	{
		node->is_damaged = node->is_damaged && node->value_count != 1;
		trust_guesses(node);
	}
}

static void add_uses_of_weapons(RiftSummary *summary, const RiftCheck *check, const RiftLspTree *tree,
                                const RiftNode *parent)
{
	RIFT_EACH_CHILD (node, parent)
	{
		const RiftNameKind *kind = rift_lsp_weapon_kind(check, tree, node->key);
		if (kind && node->value.size)
			RIFT_PUSH(summary->arena, &summary->uses,
			          (RiftUse){.kind = kind, .name = node->value, .span = node->value_span});
		add_uses_of_weapons(summary, check, tree, node);
	}
}

static const RiftSummary *summary_of_tree(const RiftCheck *check, const RiftLspTree *tree, RiftTask *task)
{
	RiftSummary *summary = RIFT_NEW(&task->arena, RiftSummary, 1);
	*summary = (RiftSummary){.arena = &task->arena,
	                         .scratch = &task->arena,
	                         .own_namespace = check->options.own_namespace,
	                         .keeps_every_use = true};
	trust_guesses(&tree->doc->root);
	rift_validate(tree->schema, tree->top, tree->doc, summary, &task->arena, task);
	if (tree->holds_weapons)
		add_uses_of_weapons(summary, check, tree, &tree->doc->root);
	return summary;
}

/* The game's own rules know of names in scripts, materials and tables too. */
static const RiftSummary *summary_by_riftbreaker_rules(const RiftCheck *check, const RiftLspFile *file, RiftTask *task)
{
	RiftVfsMadeFile text = {rift_str_copy(&task->arena, file->name), file->text.text};
	RiftVfs *alone = rift_vfs_open_overlay(NULL, (RiftVfsFiles){0}, &text, 1);
	RiftCheckHooks hooks = rift_riftbreaker_hooks();
	RiftCheckOptions options = {
	    .schema = check->options.schema, .hooks = &hooks, .hook_count = 1, .keeps_every_use = true};
	const RiftCheck *read = rift_check_files(alone, &options, task);
	rift_vfs_close(alone);
	return read->file_count ? &read->files->summary : NULL;
}

/* NULL if the file has no names. One that is not the mod's is the game's. */
static const RiftSummary *summary_of(const RiftLspMod *mod, const RiftLspFile *file, RiftTask *task)
{
	const RiftCheck *check = mod->snapshot->check;
	RiftLspTree tree = file->mod == mod ? rift_lsp_read_tree(file, file->text.text, task) : (RiftLspTree){0};
	bool is_for_rules = !tree.top || (tree.schema == check->options.schema && !tree.doc->has_errors);
	if (check->options.has_game_content && is_for_rules)
		return summary_by_riftbreaker_rules(check, file, task);
	if (tree.top)
		return summary_of_tree(check, &tree, task);
	const RiftCheckedFile *checked = rift_snapshot_file(mod->snapshot, file->name);
	/* Such as a balance table, which takes the whole project to read. */
	return checked ? &checked->summary : NULL;
}

static void add_name(RiftLspNames *names, const RiftCheck *check, RiftStr text, RiftLspName name, RiftArena *arena)
{
	if (name.kind && (name.kind = rift_schema_name_kind(check->options.schema, name.kind->name)) == NULL)
		return;
	rift_lsp_find_name(check, text, name.span, name.name, &name.span);
	RIFT_PUSH(arena, names, name);
}

RiftLspNames rift_lsp_names_in(const RiftLspMod *mod, const RiftLspFile *file, RiftTask *task)
{
	RiftLspNames names = {0};
	const RiftCheck *check = mod->snapshot->check;
	const RiftSummary *summary = check ? summary_of(mod, file, task) : NULL;
	for (size_t i = 0; summary && i < summary->definitions.count; i++)
	{
		const RiftDefinition *found = &summary->definitions.items[i];
		add_name(&names, check, file->text.text, (RiftLspName){found->kind, found->name, found->span, true},
		         &task->arena);
	}
	for (size_t i = 0; summary && i < summary->uses.count; i++)
	{
		const RiftUse *found = &summary->uses.items[i];
		add_name(&names, check, file->text.text, (RiftLspName){found->kind, found->name, found->span, false},
		         &task->arena);
	}
	return names;
}

/* A cursor on one of its quotes counts, unless another name is right under it. */
bool rift_lsp_name_at_cursor(RiftLspRequest *request, RiftLspName *name)
{
	RiftLspNames names = rift_lsp_names_in(request->file.mod, &request->file, &request->task);
	for (uint32_t reach = 0; reach < 2; reach++)
		for (size_t i = 0; i < names.count; i++)
		{
			*name = names.items[i];
			RiftSpan span = rift_span_from(name->span.offset - RIFT_MIN(reach, name->span.offset),
			                               rift_span_end(name->span) + reach);
			if (name->span.length && rift_span_touches(span, request->offset))
				return true;
		}
	return false;
}
