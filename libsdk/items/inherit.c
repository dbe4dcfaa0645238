#include "items/inherit.h"

#include "items/change.h"
#include "items/read.h"

typedef enum Progress
{
	UNTOUCHED,
	WAITING,
	RESOLVED
} Progress;

typedef struct Resolver
{
	const RiftInheritance *input;
	RiftCatalogue *catalogue;
	RiftChanger changer;
	RiftArena *arena;
	RiftTask *task;
	/* For each target, in the order of the first. */
	RIFT_ARRAY(RiftMergedList) patches;
	RiftTable patch_indices;
	/* A Progress for each of the entries that the project wrote, which come first. */
	uint8_t *progress;
	size_t written_count;
} Resolver;

bool rift_is_absent(const RiftInheritance *input, RiftStr id)
{
	for (size_t i = 0; i < input->absent.count; i++)
		if (rift_str_equal(input->absent.items[i], rift_id_owner(id)))
			return true;
	return false;
}

static bool is_sound_id(RiftStr id)
{
	size_t colons = 0;
	for (size_t i = 0; i < id.size; i++)
	{
		unsigned char c = (unsigned char)id.data[i];
		colons += c == ':';
		if (c <= ' ' || c == '[' || c == ']' || c == '"' || c == ',')
			return false;
	}
	return colons == 0 || (colons == 1 && id.data[0] != ':' && id.data[id.size - 1] != ':');
}

static void check_id(Resolver *resolver, const RiftMerged *id)
{
	const RiftProject *project = resolver->input->project;
	RiftStr owner = rift_id_owner(id->value);
	if (!id->field->name_kind->is_namespaced)
		return;
	if (!is_sound_id(id->value))
		rift_report(resolver->task, RIFT_DIAG_BAD_ID, rift_merged_value_place(id),
		            "`%.*s` cannot be an id, which has one colon at most and no spaces, commas, quotes or brackets",
		            RIFT_STR_ARG(id->value));
	else if (project->id.size && !rift_str_equal(owner, project->id) && !rift_project_dependency(project, owner))
		rift_report(resolver->task, RIFT_DIAG_FOREIGN_ID, rift_merged_value_place(id),
		            "`%.*s` is neither this project, which is `%s`, nor one of its dependencies", RIFT_STR_ARG(owner),
		            project->id.data);
}

static void add_definition(Resolver *resolver, const RiftMerged *written)
{
	const RiftBlock *block = written->field->block;
	RIFT_EACH_MERGED (id, written)
		if (id->field == block->id && id->value.size)
		{
			RiftEntry entry = {.id = id->value, .written = written};
			entry.is_abstract = block->abstract && rift_field_number(written, block->abstract, 0) != 0;
			check_id(resolver, id);
			rift_catalogue_add(resolver->arena, resolver->catalogue, &entry);
			return;
		}
	if (!block->id->is_required)
		rift_report(resolver->task, RIFT_DIAG_BAD_ID, rift_merged_key_place(written), "this %.*s has no `id`",
		            RIFT_STR_ARG(written->key));
}

/* The schema lets a tier and a patch hold all that an item can, but they have no name or base of their own. */
static void refuse_identity(Resolver *resolver, const RiftMerged *change, bool can_have_tiers)
{
	RIFT_EACH_MERGED (child, change)
		if (rift_is_identity_field(child->field) || (!can_have_tiers && rift_str_is(child->key, "Tier")))
			rift_report(resolver->task, RIFT_DIAG_BAD_PATCH, rift_merged_key_place(child),
			            "this %.*s cannot have `%.*s`", RIFT_STR_ARG(change->key), RIFT_STR_ARG(child->key));
}

static void add_patch(Resolver *resolver, const RiftMerged *patch)
{
	RiftStr target = rift_merged_value(patch, "target");
	if (target.size == 0 || !resolver->input->item)
	{
		rift_report(resolver->task, RIFT_DIAG_BAD_PATCH, rift_merged_key_place(patch), "this Patch has no `target`");
		return;
	}
	size_t index = rift_table_add(resolver->arena, &resolver->patch_indices, target, resolver->patches.count);
	if (index == resolver->patches.count)
		RIFT_PUSH(resolver->arena, &resolver->patches, (RiftMergedList){0});
	RIFT_PUSH(resolver->arena, &resolver->patches.items[index], patch);
}

static bool is_tier(const RiftMerged *child)
{
	return rift_str_is(child->key, "Tier");
}

static void apply_patches(Resolver *resolver, RiftEntry *entry)
{
	size_t index = rift_table_get(&resolver->patch_indices, entry->id);
	for (size_t i = 0; index < resolver->patches.count && i < resolver->patches.items[index].count; i++)
	{
		const RiftMerged *patch = resolver->patches.items[index].items[i];
		refuse_identity(resolver, patch, !entry->is_foreign && !entry->is_tier);
		if (entry->heritage.field->block != resolver->input->item->block || (entry->is_foreign && entry->is_abstract))
		{
			rift_report(resolver->task, RIFT_DIAG_BAD_PATCH,
			            rift_merged_value_place(rift_merged_child(patch, "target")),
			            "`%.*s` is not an item in the game, so it cannot be patched", RIFT_STR_ARG(entry->id));
			continue;
		}
		entry->heritage = rift_change_apply(&resolver->changer, &entry->heritage, patch, !entry->is_incomplete);
		if (entry->is_foreign)
			entry->tree = rift_change_apply(&resolver->changer, &entry->tree, patch, false);
	}
}

static void import(Resolver *resolver, const RiftEntry *foreign)
{
	RiftEntry *entry = rift_catalogue_add(resolver->arena, resolver->catalogue, foreign);
	if (!entry)
		return;
	entry->is_foreign = true;
	apply_patches(resolver, entry);
}

static void import_all(Resolver *resolver)
{
	const RiftInheritance *input = resolver->input;
	for (size_t i = 0; i < input->dependencies.count; i++)
		for (size_t j = 0; j < input->dependencies.items[i]->entries.count; j++)
			import(resolver, input->dependencies.items[i]->entries.items[j]);
}

static void import_wanted(Resolver *resolver)
{
	const RiftInheritance *input = resolver->input;
	for (size_t j = 0; j < input->wanted->count; j++)
	{
		RiftStr id = input->wanted->items[j];
		const RiftEntry *found = rift_catalogue_find(resolver->catalogue, id);
		for (size_t i = 0; !found && i < input->dependencies.count; i++)
			if ((found = rift_catalogue_find(input->dependencies.items[i], id)) != NULL)
				import(resolver, found);
	}
}

static void add_tier(Resolver *resolver, const RiftEntry *item, const RiftMerged *plain, const RiftMerged *tier)
{
	RiftEntry entry = *item;
	entry.id = rift_format(resolver->arena, "%.*s_%.*s", RIFT_STR_ARG(item->id),
	                       RIFT_STR_ARG(rift_merged_value(tier, "rarity")));
	entry.is_tier = true;
	entry.heritage = rift_change_apply(&resolver->changer, plain, tier, !item->is_incomplete);
	apply_patches(resolver, &entry);
	entry.tree = entry.heritage;
	if (!rift_catalogue_add(resolver->arena, resolver->catalogue, &entry))
		rift_report(resolver->task, RIFT_DIAG_BAD_ID, rift_merged_key_place(tier),
		            "this tier of `%.*s` would be `%s`, but that id is taken", RIFT_STR_ARG(item->id), entry.id.data);
}

/* The tier with the item's own rarity changes the item itself, and none of the others. */
static void make_tiers(Resolver *resolver, RiftEntry *entry)
{
	RiftMerged plain = entry->tree = rift_merged_without(resolver->arena, &entry->heritage, is_tier);
	RIFT_EACH_MERGED_NAMED (tier, entry->written, "Tier")
		refuse_identity(resolver, tier, false);
	if (entry->is_abstract || plain.count == entry->heritage.count)
		return;
	RiftStr own = rift_merged_value(&plain, "rarity");
	RIFT_EACH_MERGED_NAMED (tier, &entry->heritage, "Tier")
	{
		RiftStr rarity = rift_merged_value(tier, "rarity");
		if (rarity.size == 0 || rift_str_equal(rarity, own.size ? own : RIFT_STR("standard")))
			entry->tree = rift_change_apply(&resolver->changer, &entry->tree, tier, !entry->is_incomplete);
		else
			add_tier(resolver, entry, &plain, tier);
	}
}

static bool is_resolved(const Resolver *resolver, const RiftEntry *entry)
{
	return entry->index >= resolver->written_count || resolver->progress[entry->index] == RESOLVED;
}

/* NULL if the base cannot be had. */
static const RiftEntry *find_base(Resolver *resolver, const RiftEntry *entry, const RiftMerged *extends)
{
	const RiftEntry *base = rift_catalogue_find(resolver->catalogue, extends->value);
	if (!base && rift_is_absent(resolver->input, extends->value))
	{
		RiftDiagnostic *diagnostic =
		    rift_report(resolver->task, RIFT_DIAG_BAD_DEPENDENCY, rift_merged_value_place(extends),
		                "`%.*s` cannot be extended, since its project was not found", RIFT_STR_ARG(extends->value));
		rift_help(resolver->task, diagnostic, "put that project's folder beside this one");
	}
	if (base && base->written->field->block != entry->written->field->block)
	{
		rift_report(resolver->task, RIFT_DIAG_WRONG_KIND, rift_merged_value_place(extends), "`%.*s` is no %.*s",
		            RIFT_STR_ARG(base->id), RIFT_STR_ARG(entry->written->key));
		return NULL;
	}
	return base && is_resolved(resolver, base) ? base : NULL;
}

static bool is_extends(const RiftMerged *child)
{
	return child->field->is_base && child->value.size;
}

static void resolve(Resolver *resolver, RiftEntry *entry)
{
	RiftMerged inherited = {.key = entry->written->key, .field = entry->written->field};
	RIFT_EACH_MERGED (child, entry->written)
	{
		if (!is_extends(child))
			continue;
		const RiftEntry *base = resolver->changer.is_over_limit ? NULL : find_base(resolver, entry, child);
		entry->is_incomplete |= !base || base->is_incomplete;
		if (base)
			inherited = rift_merge(&resolver->changer.merger, &inherited, &base->heritage);
	}
	entry->heritage = rift_change_apply(&resolver->changer, &inherited, entry->written, !entry->is_incomplete);
	apply_patches(resolver, entry);
	make_tiers(resolver, entry);
	resolver->progress[entry->index] = RESOLVED;
	entry->is_incomplete |= resolver->changer.is_over_limit;
}

/* A base, or the item that a base may be a tier of, which has yet to be resolved. */
static RiftEntry *awaited_base(const Resolver *resolver, const RiftEntry *entry)
{
	RIFT_EACH_MERGED (child, entry->written)
	{
		if (!is_extends(child))
			continue;
		RiftStr id = child->value;
		RiftEntry *base = rift_catalogue_find(resolver->catalogue, id);
		while (!base && id.size > 1 && id.data[--id.size] != '_')
			continue;
		base = base ? base : rift_catalogue_find(resolver->catalogue, id);
		if (base && !is_resolved(resolver, base) && resolver->progress[base->index] == UNTOUCHED)
			return base;
	}
	return NULL;
}

/* With a stack of its own, since a chain of bases can be longer than the call stack is deep. */
static void resolve_all(Resolver *resolver)
{
	RIFT_ARRAY(RiftEntry *) stack = {0};
	for (size_t i = 0; i < resolver->written_count; i++)
	{
		if (resolver->progress[i] == UNTOUCHED)
			RIFT_PUSH(resolver->arena, &stack, resolver->catalogue->entries.items[i]);
		while (stack.count)
		{
			RiftEntry *entry = stack.items[stack.count - 1];
			resolver->progress[entry->index] = WAITING;
			RiftEntry *base = awaited_base(resolver, entry);
			if (base)
				RIFT_PUSH(resolver->arena, &stack, base);
			else
				resolve(resolver, stack.items[--stack.count]);
		}
	}
}

/* All that the project says of one foreign item, as one patch. */
static RiftItemPatch combine_patches(Resolver *resolver, RiftStr target, const RiftMergedList *changes)
{
	const RiftField *item = resolver->input->item;
	RiftItemPatch patch = {.target = target, .block = item->block, .tree = {.key = item->name, .field = item}};
	RIFT_ARRAY(RiftFieldPath) removals = {0};
	for (size_t i = 0; i < changes->count; i++)
	{
		const RiftMerged *change = changes->items[i];
		refuse_identity(resolver, change, false);
		RIFT_EACH_MERGED_NAMED (scale, change, "Scale")
			rift_report(resolver->task, RIFT_DIAG_BAD_PATCH, rift_merged_key_place(scale),
			            "a patch to another mod's item gives values, and cannot scale them");
		RIFT_EACH_MERGED_NAMED (removal, change, "remove")
		{
			RiftFieldPath path = rift_change_path(&resolver->changer, item->block, removal);
			if (path.count)
				RIFT_PUSH(resolver->arena, &removals, path);
		}
		patch.tree = rift_change_apply(&resolver->changer, &patch.tree, change, false);
	}
	patch.removals = removals.items;
	patch.removal_count = removals.count;
	return patch;
}

static int compare_patches(const void *a, const void *b)
{
	return rift_str_compare(((const RiftItemPatch *)a)->target, ((const RiftItemPatch *)b)->target);
}

static void list_foreign_patches(Resolver *resolver, RiftItems *items)
{
	for (size_t i = 0; i < resolver->patches.count; i++)
	{
		RiftStr target = rift_merged_value(resolver->patches.items[i].items[0], "target");
		const RiftEntry *entry = rift_catalogue_find(resolver->catalogue, target);
		if (entry && !entry->is_foreign)
			continue;
		RiftItemPatch patch = combine_patches(resolver, target, &resolver->patches.items[i]);
		RIFT_PUSH(resolver->arena, &items->patches, patch);
	}
	rift_sort(items->patches.items, items->patches.count, sizeof(RiftItemPatch), compare_patches);
}

void rift_inherit(const RiftInheritance *input, RiftCatalogue *catalogue, RiftItems *items, RiftTask *task)
{
	Resolver resolver = {.input = input,
	                     .catalogue = catalogue,
	                     .changer = rift_changer_start(task),
	                     .arena = &task->arena,
	                     .task = task};
	catalogue->owner = input->project->id;
	rift_table_reserve(resolver.arena, &catalogue->indices, input->definitions.count);
	for (size_t i = 0; i < input->definitions.count; i++)
		(rift_is_patch(input->definitions.items[i]) ? add_patch : add_definition)(&resolver,
		                                                                          input->definitions.items[i]);
	resolver.written_count = catalogue->entries.count;
	resolver.progress = RIFT_NEW(resolver.arena, uint8_t, resolver.written_count);
	(input->wanted ? import_wanted : import_all)(&resolver);
	resolve_all(&resolver);
	list_foreign_patches(&resolver, items);
	rift_changer_end(&resolver.changer);
}
