#include "games/riftbreaker/blueprints.h"

#include "base/path.h"
#include "base/suggest.h"
#include "games/riftbreaker/definitions.h"

#define KIND "blueprint"
#define MAX_CHAIN 200

typedef struct Written
{
	RiftDoc *doc;
	const RiftNode *node;
} Written;

typedef struct Resolver
{
	RiftBlueprint *result;
	RiftTask *task;
	RiftPacks *packs;
	const RiftCheck *mod;
	const RiftNameKind *kind;
	RiftDocCache cache;
	/* By name. A tree is NULL while its bases are being resolved. */
	RiftTable indices;
	RIFT_ARRAY(const RiftMerged *) trees;
} Resolver;

static const RiftNode *find_named(const RiftNode *parent, RiftStr name)
{
	RIFT_EACH_CHILD (node, parent)
	{
		bool is_it = rift_str_is(node->key, "EntityBlueprint") && rift_str_equal(rift_child_value(node, "name"), name);
		const RiftNode *found = is_it ? node : find_named(node, name);
		if (found)
			return found;
	}
	return NULL;
}

static Written find_in_game(Resolver *resolver, RiftStr name)
{
	RiftStr path = resolver->packs ? rift_packs_find(resolver->packs, KIND, name) : (RiftStr){0};
	bool is_loaded = path.size && !rift_vfs_find(rift_check_whole(resolver->mod)->vfs, path);
	RiftVfs *game = is_loaded ? rift_packs_files(resolver->packs, resolver->task) : NULL;
	const RiftVfsFile *file = game ? rift_vfs_find(game, path) : NULL;
	RiftDoc *doc =
	    file ? rift_read_cached(&resolver->cache, game, file, rift_vfs_archive_name(game, file), resolver->task) : NULL;
	return (Written){doc, doc ? find_named(&doc->root, name) : NULL};
}

static Written find_blueprint(Resolver *resolver, RiftStr name)
{
	const RiftIndexEntry *entry = rift_index_find(&resolver->mod->index, resolver->kind, name);
	if (!entry)
		return find_in_game(resolver, name);
	const RiftVfsFile *file = resolver->mod->files[entry->file].file;
	RiftDoc *doc = rift_read_cached(&resolver->cache, resolver->mod->vfs, file, RIFT_STR(""), resolver->task);
	return (Written){doc, doc ? rift_block_around(doc, entry->definition->span) : NULL};
}

static bool is_class_name(RiftStr key)
{
	return key.size && key.data[0] >= 'A' && key.data[0] <= 'Z';
}

/* Fields are merged one by one and a list is replaced, but an effect group meets the base's of the same name. */
static RiftMergeRule merge_rule(const RiftMerged *parent, const RiftMerged *child)
{
	if (rift_str_is(child->key, "EffectGroup"))
		return (RiftMergeRule){RIFT_MERGE_BY_IDENTITY, RIFT_STR("group")};
	if (rift_str_is(parent->key, "EntityBlueprint") && is_class_name(child->key))
		return (RiftMergeRule){.kind = RIFT_MERGE_FIELDS};
	bool is_list =
	    child->count && is_class_name(child->children[0].key) && is_class_name(child->children[child->count - 1].key);
	return (RiftMergeRule){.kind = is_list || is_class_name(child->key) ? RIFT_MERGE_REPLACE : RIFT_MERGE_FIELDS};
}

static bool is_about_bases(RiftStr key)
{
	return rift_str_is_among(key, "base_blueprint base_blueprints removed_components");
}

/* Components that the editor wrote under `components` stand beside the others. */
static RiftMerged own_tree(Resolver *resolver, Written written)
{
	RiftArena *arena = &resolver->task->arena;
	RiftOrigin *origin = rift_origin_new(arena, written.doc->source.name, written.doc->source.text);
	RIFT_PUSH(arena, &resolver->result->origins, origin);
	RiftMerged tree = rift_merged_from(arena, origin, written.node);
	RIFT_ARRAY(RiftMerged) children = {0};
	RIFT_EACH_MERGED (child, &tree)
	{
		bool is_wrapper = rift_str_is(child->key, "components");
		for (size_t i = 0; i < (is_wrapper ? child->count : !is_about_bases(child->key)); i++)
			RIFT_PUSH(arena, &children, is_wrapper ? child->children[i] : *child);
	}
	tree.value = (RiftStr){0};
	rift_merged_set_children(&tree, children.items, children.count);
	return tree;
}

static void remove_components(RiftArena *arena, RiftMerged *tree, RiftTokens removed)
{
	RIFT_ARRAY(RiftMerged) kept = {0};
	RIFT_EACH_MERGED (child, tree)
	{
		bool is_removed = false;
		for (size_t i = 0; i < removed.count; i++)
			is_removed |= rift_str_equal(child->key, removed.items[i].text);
		if (!is_removed)
			RIFT_PUSH(arena, &kept, *child);
	}
	rift_merged_set_children(tree, kept.items, kept.count);
}

static RiftTokens bases_of(RiftArena *arena, Written written)
{
	RiftTokens bases = rift_node_tokens(arena, written.doc, written.node);
	static const char *const keys[] = {"base_blueprint", "base_blueprints"};
	for (size_t key = 0; key < RIFT_COUNT(keys); key++)
	{
		RiftTokens more = rift_child_list(arena, written.doc, written.node, keys[key]);
		for (size_t i = 0; i < more.count; i++)
			RIFT_PUSH(arena, &bases, more.items[i]);
	}
	return bases;
}

static const RiftMerged *resolve(Resolver *resolver, RiftStr name, Written written, size_t depth);

static const RiftMerged *resolve_base(Resolver *resolver, RiftDoc *doc, RiftToken base, size_t depth)
{
	RiftTask *task = resolver->task;
	RiftPlace place = rift_source_place(&doc->source, base.span);
	size_t known = rift_table_get(&resolver->indices, base.text);
	if (known != RIFT_NONE && !resolver->trees.items[known])
		rift_report(task, RIFT_DIAG_INHERITANCE_CYCLE, place, "`%.*s` derives from itself", RIFT_STR_ARG(base.text));
	if (known != RIFT_NONE)
		return resolver->trees.items[known];
	Written written = find_blueprint(resolver, base.text);
	if (!written.node)
		rift_help(task,
		          rift_report(task, RIFT_DIAG_UNKNOWN_BASE, place,
		                      "the base `%.*s` is not found, so its values are left out", RIFT_STR_ARG(base.text)),
		          "%s", resolver->packs ? "check its spelling" : "if it is the game's, give `--packs`");
	else if (depth == MAX_CHAIN)
		rift_report(task, RIFT_DIAG_OVER_LIMIT, place, "a chain of bases is longer than %d", MAX_CHAIN);
	else
	{
		const RiftMerged *tree = resolve(resolver, base.text, written, depth + 1);
		RIFT_PUSH(&task->arena, &resolver->result->bases, base.text);
		return tree;
	}
	return NULL;
}

static const RiftMerged *resolve(Resolver *resolver, RiftStr name, Written written, size_t depth)
{
	RiftArena *arena = &resolver->task->arena;
	size_t index = rift_table_add(arena, &resolver->indices, name, resolver->trees.count);
	RIFT_PUSH(arena, &resolver->trees, NULL);
	RiftMerger merger = {.arena = arena, .policy = merge_rule};
	RiftMerged tree = {0}, own = own_tree(resolver, written);
	RiftTokens bases = bases_of(arena, written);
	for (size_t i = 0; i < bases.count; i++)
	{
		const RiftMerged *base =
		    bases.items[i].text.size ? resolve_base(resolver, written.doc, bases.items[i], depth) : NULL;
		if (base)
			tree = rift_merge(&merger, &tree, base);
	}
	remove_components(arena, &tree, rift_child_list(arena, written.doc, written.node, "removed_components"));
	tree = rift_merge(&merger, &tree, &own);
	return resolver->trees.items[index] = rift_alloc_copy(arena, &tree, 1, sizeof tree);
}

static void report_unknown(const Resolver *resolver, RiftStr name)
{
	RiftSuggestion suggestion = {.wanted = name};
	for (size_t i = 0; i < resolver->mod->index.entries.count; i++)
	{
		const RiftDefinition *other = resolver->mod->index.entries.items[i].definition;
		if (other->kind != resolver->kind)
			continue;
		rift_suggestion_offer(&suggestion, other->name);
		if (!suggestion.best.size && rift_str_equal_nocase(rift_path_name(other->name), name))
			suggestion.best = other->name;
	}
	RiftDiagnostic *fault = rift_report(resolver->task, RIFT_DIAG_DANGLING_REFERENCE, (RiftPlace){0},
	                                    "there is no blueprint `%.*s`", RIFT_STR_ARG(name));
	if (!rift_suggest(resolver->task, fault, suggestion.best) && !resolver->packs)
		rift_help(resolver->task, fault, "if it is the game's, give `--packs`");
}

bool rift_blueprint_resolve_in(RiftBlueprint *blueprint, const RiftCheck *mod, RiftPacks *packs, RiftStr name,
                               RiftTask *task)
{
	*blueprint = (RiftBlueprint){0};
	Resolver resolver = {.result = blueprint,
	                     .task = task,
	                     .packs = packs,
	                     .mod = mod,
	                     .kind = rift_schema_name_kind(mod->options.schema, RIFT_STR(KIND))};
	Written written = find_blueprint(&resolver, name);
	if (written.node)
		blueprint->tree = *resolve(&resolver, name, written, 0);
	else
		report_unknown(&resolver, name);
	/* The documents name the cache's arena as theirs, but are asked for no more places. */
	rift_arena_adopt(&task->arena, &resolver.cache.arena);
	return written.node && !rift_task_failed(task);
}

bool rift_blueprint_resolve(RiftBlueprint *blueprint, RiftVfs *mod, RiftPacks *packs, RiftStr name, RiftTask *task)
{
	*blueprint = (RiftBlueprint){0};
	const RiftSchema *schema = packs ? packs->schema : rift_schema_load(RIFT_RIFTBREAKER, task);
	if (!schema)
		return false;
	RiftCheck summarized = *rift_summarize_mod(mod, schema, task);
	for (size_t i = 0; i < summarized.file_count; i++)
		rift_index_add(&task->arena, &summarized.index, &summarized.files[i].summary, i);
	return rift_blueprint_resolve_in(blueprint, &summarized, packs, name, task);
}

void rift_blueprint_release(RiftBlueprint *blueprint)
{
	for (size_t i = 0; i < blueprint->origins.count; i++)
		rift_origin_release(blueprint->origins.items[i]);
}
