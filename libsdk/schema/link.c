/* What a block takes from others, once all are declared: the fields of those that it is like, and the components. */
#include "schema/draft.h"

#include <math.h>

enum
{
	DEEPEST_LIKE = 64,
	MOST_FIELDS = 1000000
};

typedef struct Linking
{
	RiftSchemaDraft *draft;
	size_t field_count;
} Linking;

static void add_field(Linking *linking, RiftBlock *block, RiftField field)
{
	RiftArena *arena = linking->draft->arena;
	field.index = (uint32_t)block->fields.count;
	if (++linking->field_count <= MOST_FIELDS &&
	    rift_table_add(arena, &block->field_indices, field.name, field.index) == field.index)
		RIFT_PUSH(arena, &block->fields, field);
}

static void take_from(Linking *linking, RiftBlock *block, const RiftBlock *other)
{
	for (size_t i = 0; i < other->fields.count && linking->field_count <= MOST_FIELDS; i++)
		add_field(linking, block, other->fields.items[i]);
	block->takes_components |= other->takes_components;
	block->keys = block->keys ? block->keys : other->keys;
	block->entries = block->entries ? block->entries : other->entries;
	block->label = block->label ? block->label : other->label;
}

static void link_likes(Linking *linking, RiftBlockDraft *declared, size_t depth)
{
	RiftSchemaDraft *draft = linking->draft;
	if (declared->is_linked)
		return;
	declared->is_being_linked = true;
	for (size_t i = 0; i < declared->likes.count; i++)
	{
		RiftToken name = declared->likes.items[i].name;
		size_t index = rift_table_get(&draft->schema->block_indices, name.text);
		draft->doc = declared->likes.items[i].doc;
		if (index == RIFT_NONE)
			rift_draft_fault(draft, name.span, "there is no block `%.*s`", RIFT_STR_ARG(name.text));
		else if (draft->blocks.items[index]->is_being_linked || depth == DEEPEST_LIKE)
			rift_draft_fault(draft, name.span, "`like` leads in a ring, or through more than %d blocks", DEEPEST_LIKE);
		else
		{
			link_likes(linking, draft->blocks.items[index], depth + 1);
			take_from(linking, &declared->block, &draft->blocks.items[index]->block);
		}
	}
	declared->is_being_linked = false;
	declared->is_linked = true;
}

static void add_components(Linking *linking, RiftBlock *block)
{
	RiftSchemaDraft *draft = linking->draft;
	const RiftBlockList *components = &draft->schema->components;
	if (linking->field_count <= MOST_FIELDS)
		RIFT_RESERVE(draft->arena, &block->fields, components->count);
	for (size_t i = 0; i < components->count && linking->field_count <= MOST_FIELDS; i++)
	{
		const RiftBlock *component = components->items[i];
		add_field(linking, block,
		          (RiftField){.name = component->name,
		                      .doc = component->doc,
		                      .type = RIFT_TYPE_BLOCK,
		                      .is_list = component->is_repeated || draft->blocks.items[component->index]->key.doc,
		                      .is_component = true,
		                      .is_cosmetic = component->is_cosmetic,
		                      .is_lenient = !draft->schema->is_complete,
		                      .min = -INFINITY,
		                      .max = INFINITY,
		                      .block = component});
	}
}

static const RiftField *mentioned_field(RiftSchemaDraft *draft, const RiftBlock *block, RiftMention mention)
{
	if (!mention.doc)
		return NULL;
	const RiftField *field = rift_block_field(block, mention.name.text);
	draft->doc = mention.doc;
	if (field && field->type != RIFT_TYPE_BLOCK && !field->is_list)
		return field;
	rift_draft_fault(draft, mention.name.span, "%.*s has no field `%.*s` that holds one value",
	                 RIFT_STR_ARG(block->name), RIFT_STR_ARG(mention.name.text));
	return NULL;
}

/* The fields no longer move, so they can be pointed at. */
static void point_at_fields(RiftSchemaDraft *draft, RiftBlockDraft *declared)
{
	RiftBlock *block = &declared->block;
	rift_index_fields(draft->arena, block);
	block->key = mentioned_field(draft, block, declared->key);
	block->abstract = mentioned_field(draft, block, declared->abstract);
	block->is_repeated |= block->is_component && block->key;
	for (size_t i = 0; i < block->fields.count; i++)
	{
		const RiftField *field = &block->fields.items[i];
		if (field->type == RIFT_TYPE_ID && !block->id)
			block->id = field;
		if (field->is_required)
			RIFT_PUSH(draft->arena, &block->required, field);
	}
	if (block->file_endings.count)
		RIFT_PUSH(draft->arena, &draft->schema->tops, block);
}

static void note_owner(RiftSchemaDraft *draft, const RiftBlock *block)
{
	RiftTable *owners = &draft->schema->field_owners;
	for (size_t i = 0; i < block->fields.count; i++)
		if (rift_table_add(draft->arena, owners, block->fields.items[i].name, block->index) != block->index)
			rift_table_set(draft->arena, owners, block->fields.items[i].name, RIFT_MANY_OWNERS);
}

void rift_draft_link(RiftSchemaDraft *draft)
{
	Linking linking = {.draft = draft};
	for (size_t i = 0; i < draft->blocks.count; i++)
		note_owner(draft, &draft->blocks.items[i]->block);
	for (size_t i = 0; i < draft->blocks.count; i++)
		link_likes(&linking, draft->blocks.items[i], 0);
	for (size_t i = 0; i < draft->blocks.count; i++)
	{
		if (draft->blocks.items[i]->block.takes_components)
			add_components(&linking, &draft->blocks.items[i]->block);
		point_at_fields(draft, draft->blocks.items[i]);
	}
	if (linking.field_count > MOST_FIELDS)
	{
		rift_report(draft->task, RIFT_DIAG_OVER_LIMIT, (RiftPlace){.file = draft->doc->source.name},
		            "the game's blocks take more than %d fields and components from each other", MOST_FIELDS);
		draft->has_failed = true;
	}
}
