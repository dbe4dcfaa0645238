#include "servers/lsp/inherited.h"

#include "games/riftbreaker/blueprints.h"
#include "servers/lsp/weapons.h"

enum
{
	MOST_VALUES = 24
};

typedef RIFT_ARRAY(RiftUse) Bases;

static void add_bases(Bases *bases, const RiftField *field, RiftDoc *doc, const RiftNode *node, RiftArena *arena)
{
	RiftValues values = {0};
	rift_field_read(field, doc, node, arena, &values, NULL);
	for (size_t i = 0; i < values.count; i++)
		if (values.items[i].text.size)
			RIFT_PUSH(arena, bases, (RiftUse){.kind = field->name_kind, .name = values.items[i].text});
}

/* A placed copy of a blueprint names it before its brace, and starts from it just as an heir does. */
static Bases bases_of(const RiftLspLevel *level, RiftDoc *doc, RiftArena *arena)
{
	Bases bases = {0};
	const RiftField *label = level->block ? level->block->label : NULL;
	if (label && label->type == RIFT_TYPE_REFERENCE)
		add_bases(&bases, label, doc, &(RiftNode){.value = level->node->value, .value_count = 1}, arena);
	RIFT_EACH_CHILD (node, level->node)
	{
		const RiftField *field = level->block ? rift_block_field(level->block, node->key) : NULL;
		if (field && field->is_base)
			add_bases(&bases, field, doc, node, arena);
	}
	return bases;
}

static const RiftMerged *child_named(const RiftMerged *parent, RiftStr key)
{
	RIFT_EACH_MERGED (child, parent)
		if (rift_str_equal(child->key, key))
			return child;
	return NULL;
}

/* Of repeated blocks, only one with the same identity is inherited from. */
static const RiftMerged *counterpart(const RiftMerged *parent, const RiftLspLevel *level)
{
	const RiftMerged *child = child_named(parent, level->node->key);
	if (!child && rift_str_is(level->node->key, "components"))
		return parent;
	if (!level->block || !level->field->is_list || (level->field->is_lenient && level->field->is_component))
		return child;
	RiftStr key = level->block->key ? level->block->key->name : RIFT_STR("group");
	const RiftNode *identity = rift_child_str(level->node, key);
	for (; identity && child; child = rift_merged_twin(parent, child))
		if (child_named(child, key) && rift_str_equal(child_named(child, key)->value, identity->value))
			return child;
	return NULL;
}

static void list_values(RiftLspInherited *inherited, const RiftMerged *node, RiftStr path, RiftArena *arena)
{
	if (node->value.size && inherited->values.count == MOST_VALUES)
		inherited->left_out++;
	else if (node->value.size)
	{
		RiftPlace place = rift_merged_value_place(node);
		RiftLspInheritedValue value = {path, rift_str_copy(arena, node->value),
		                               rift_format(arena, "%.*s:%u", RIFT_STR_ARG(place.file), (unsigned)place.line)};
		RIFT_PUSH(arena, &inherited->values, value);
	}
	RIFT_EACH_MERGED (child, node)
		list_values(
		    inherited, child,
		    rift_format(arena, "%.*s%s%.*s", RIFT_STR_ARG(path), path.size ? "." : "", RIFT_STR_ARG(child->key)),
		    arena);
}

/* `first` is the level below the definition. On the definition's own key, or on a base's name, all that it has is
 * listed. */
static void follow_spot(RiftLspInherited *inherited, const RiftMerged *base, const RiftLspSpot *spot, size_t first,
                        RiftArena *arena)
{
	const RiftLspLevel *last = rift_lsp_innermost(spot);
	size_t count = last->field && last->field->is_base ? first : spot->levels.count;
	const RiftMerged *parent = NULL, *node = base;
	for (size_t i = first; i < count && node; i++)
		node = counterpart(parent = node, &spot->levels.items[i]);
	bool is_list_of_values = parent && node != parent && !last->block;
	for (; node; node = is_list_of_values ? rift_merged_twin(parent, node) : NULL)
		list_values(inherited, node, RIFT_STR(""), arena);
}

/* The snapshot may be behind the texts, so the base and its own bases are read again. */
static void ask_base(RiftLspRequest *request, RiftLspInherited *inherited, RiftUse base, const RiftLspSpot *spot,
                     size_t first)
{
	const RiftSnapshot *snapshot = request->file.mod->snapshot;
	RiftLspTexts texts = rift_lsp_unsaved(request->arena, request->server, request->file.mod);
	if (base.kind->is_namespaced)
		base.name = rift_id_qualify(request->arena, snapshot->check->options.own_namespace, base.name);
	RiftRecheckOptions options = {rift_snapshot_file(snapshot, request->file.name),
	                              &(RiftSummary){.bases = {&base, 1, 1}}, texts.items, texts.count};
	RiftRecheck *recheck = rift_recheck(snapshot, &options);
	const RiftEntry *entry = recheck->job.compiler
	                             ? rift_catalogue_find(rift_item_compiler_catalogue(recheck->job.compiler), base.name)
	                             : NULL;
	RiftBlueprint blueprint = {0};
	if (snapshot->check->options.has_game_content)
		rift_blueprint_resolve_in(&blueprint, recheck->check, rift_snapshot_packs(snapshot), base.name, &request->task);
	follow_spot(inherited, entry ? &entry->heritage : &blueprint.tree, spot, first, request->arena);
	rift_blueprint_release(&blueprint);
	rift_recheck_free(recheck);
}

RiftLspInherited rift_lsp_inherited(RiftLspRequest *request, const RiftLspTree *tree, const RiftLspSpot *spot)
{
	RiftLspInherited inherited = {0};
	const RiftSnapshot *snapshot = request->file.mod->snapshot;
	const RiftField *field = rift_lsp_innermost(spot)->field;
	bool is_content =
	    rift_snapshot_file(snapshot, request->file.name) && tree->schema == snapshot->check->options.schema;
	if (!(is_content || tree->holds_weapons) || (field && field->type == RIFT_TYPE_ID))
		return inherited;
	Bases bases = {0};
	size_t first = spot->levels.count + 1;
	while (!bases.count && --first > 0)
		bases = bases_of(&spot->levels.items[first - 1], tree->doc, request->arena);
	/* The later base wins. */
	for (size_t i = bases.count; i-- > 0 && !inherited.values.count;)
	{
		const RiftEntry *weapon = rift_lsp_weapon(snapshot, tree, bases.items[i].name);
		inherited.base = bases.items[i].name;
		if (weapon)
			follow_spot(&inherited, &weapon->heritage, spot, first, request->arena);
		else if (is_content)
			ask_base(request, &inherited, bases.items[i], spot, first);
	}
	return inherited;
}
