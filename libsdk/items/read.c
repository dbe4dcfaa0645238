#include "items/read.h"

#include "base/buffer.h"
#include "items/catalogue.h"

typedef struct Pending
{
	RiftMerged node;
	size_t order;
} Pending;

typedef struct Reader
{
	RiftReadContext context;
	RiftDoc *doc;
	RiftOrigin *origin;
	/* The lasting copy of the document's text. */
	RiftStr text;
	/* The block of an item, whose fields a tier or a patch also takes, so that their trees merge with an item's. */
	const RiftBlock *item;
	/* The children of the blocks that are open. */
	RIFT_ARRAY(Pending) stack;
	RiftValues values;
} Reader;

static RiftStr keep(Reader *reader, RiftStr text)
{
	uintptr_t offset = (uintptr_t)text.data - (uintptr_t)reader->doc->source.text.data;
	if (offset < reader->text.size || text.size == 0)
		return (RiftStr){reader->text.data + (text.size ? offset : 0), text.size};
	return rift_str_copy(reader->context.lasting, text);
}

static void push(Reader *reader, RiftMerged node)
{
	Pending pending = {node, reader->stack.count};
	RIFT_PUSH(reader->context.scratch, &reader->stack, pending);
}

static int compare_pending(const void *a, const void *b)
{
	const Pending *first = a, *second = b;
	int order = rift_merged_compare(&first->node, &second->node);
	return order ? order : RIFT_COMPARE(first->order, second->order);
}

static void sort_pending(Pending *pending, size_t count)
{
	for (size_t i = 1; i < count; i++)
		if (rift_merged_compare(&pending[i - 1].node, &pending[i].node) > 0)
		{
			rift_sort(pending, count, sizeof *pending, compare_pending);
			return;
		}
}

/* Of a field that is given twice and is no list, the last counts. */
static void pop_children(Reader *reader, size_t first, RiftMerged *parent)
{
	size_t pending_count = reader->stack.count - first, count = 0;
	RiftMerged *children = RIFT_NEW_RAW(reader->context.lasting, RiftMerged, pending_count);
	if (pending_count)
		sort_pending(reader->stack.items + first, pending_count);
	for (size_t i = first; i < reader->stack.count; i++)
	{
		RiftMerged node = reader->stack.items[i].node;
		bool is_repeat = count && !node.field->is_list && node.field->type != RIFT_TYPE_ANY &&
		                 rift_merged_compare(&children[count - 1], &node) == 0;
		count -= is_repeat;
		if (is_repeat && node.field->type == RIFT_TYPE_FLAGS)
			node.value = rift_format(reader->context.lasting, "%.*s|%.*s", RIFT_STR_ARG(children[count].value),
			                         RIFT_STR_ARG(node.value));
		children[count++] = node;
	}
	rift_merged_set_children(parent, children, count);
	reader->stack.count = first;
}

RiftStr rift_numbers_text(RiftArena *arena, const double *numbers, size_t count)
{
	RiftBuffer out = {.arena = arena};
	for (size_t i = 0; i < count; i++)
	{
		rift_append(&out, i ? " " : "");
		rift_append_double(&out, numbers[i]);
	}
	return rift_buffer_text(&out);
}

static RiftStr vector_text(Reader *reader, const RiftValue *value, size_t part_count)
{
	return rift_str_copy(reader->context.lasting, rift_numbers_text(reader->context.scratch, value->parts, part_count));
}

static RiftStr flags_text(Reader *reader, const RiftEnum *enumeration, uint64_t flags)
{
	RiftBuffer out = {.arena = reader->context.scratch};
	for (size_t i = 0; i < enumeration->words.count && i < 64; i++)
		if (flags >> i & 1)
			rift_append_format(&out, "%s%.*s", out.size ? "|" : "", RIFT_STR_ARG(enumeration->words.items[i]));
	return rift_str_copy(reader->context.lasting, rift_buffer_text(&out));
}

static RiftStr canonical_text(Reader *reader, const RiftField *field, const RiftValue *value)
{
	switch (field->type)
	{
	case RIFT_TYPE_BOOLEAN:
		return value->integer ? RIFT_STR("1") : RIFT_STR("0");
	case RIFT_TYPE_VECTOR:
		return vector_text(reader, value, field->part_count);
	case RIFT_TYPE_COLOUR:
		return vector_text(reader, value, 4);
	case RIFT_TYPE_FLAGS:
		return flags_text(reader, field->enumeration, value->flags);
	case RIFT_TYPE_ENUM:
		return value->integer < 0 ? keep(reader, value->text) : field->enumeration->words.items[value->integer];
	case RIFT_TYPE_ID:
	case RIFT_TYPE_REFERENCE:
		return rift_id_qualify(reader->context.lasting,
		                       field->name_kind->is_namespaced ? reader->context.owner : (RiftStr){0},
		                       keep(reader, value->text));
	case RIFT_TYPE_FILE:
		return rift_asset_use(reader->context.assets, field->file_type, keep(reader, value->text),
		                      reader->context.lasting);
	default:
		return keep(reader, value->text);
	}
}

static RiftMerged start_node(Reader *reader, const RiftField *field, RiftStr key, const RiftNode *node)
{
	return (RiftMerged){.key = key,
	                    .field = field,
	                    .origin = reader->origin,
	                    .value_span = node->value_span,
	                    .key_offset = node->key_span.offset};
}

/* What stands beside the id on its line has been reported, and is no reason to say that there is no id. */
static void read_quoted_id(Reader *reader, const RiftNode *node)
{
	RiftTokens tokens = rift_node_tokens(reader->context.scratch, reader->doc, node);
	for (size_t i = 0; i < tokens.count && reader->values.count == 0; i++)
		if (!rift_token_is_bare(tokens.items[i]))
			RIFT_PUSH(reader->context.scratch, &reader->values, (RiftValue){.text = tokens.items[i].text});
}

static void read_values(Reader *reader, RiftMerged merged, const RiftNode *node)
{
	reader->values.count = 0;
	rift_field_read(merged.field, reader->doc, node, reader->context.scratch, &reader->values, NULL);
	if (merged.field->type == RIFT_TYPE_ID && reader->values.count == 0)
		read_quoted_id(reader, node);
	for (size_t i = 0; i < reader->values.count; i++)
	{
		merged.value = canonical_text(reader, merged.field, &reader->values.items[i]);
		merged.value_span = merged.field->is_list ? reader->values.items[i].span : node->value_span;
		push(reader, merged);
	}
}

static void read_anything(Reader *reader, RiftMerged merged, const RiftNode *node)
{
	size_t first = reader->stack.count;
	merged.value = keep(reader, node->value);
	RIFT_EACH_CHILD (child, node)
		read_anything(reader, start_node(reader, merged.field, keep(reader, child->key), child), child);
	if (node->child)
		pop_children(reader, first, &merged);
	push(reader, merged);
}

static bool is_like_item(const Reader *reader, const RiftBlock *block)
{
	return reader->item && (rift_str_is(block->name, "Tier") || rift_str_is(block->name, "Patch"));
}

static void read_field(Reader *reader, const RiftField *field, RiftStr key, const RiftNode *node);

static void read_child(Reader *reader, const RiftBlock *block, const RiftNode *child)
{
	const RiftField *field = is_like_item(reader, block) ? rift_block_field(reader->item, child->key) : NULL;
	if (field || (field = rift_block_field(block, child->key)) != NULL)
		read_field(reader, field, field->name, child);
	else if (block->entries)
		read_field(reader, block->entries,
		           block->keys ? canonical_text(reader, block->keys, &(RiftValue){.text = child->key, .integer = -1})
		                       : keep(reader, child->key),
		           child);
}

static RiftMerged read_block(Reader *reader, RiftMerged merged, const RiftNode *node)
{
	const RiftBlock *named = rift_blocks_find(&merged.field->classes, node->value);
	const RiftBlock *block = named ? named : merged.field->block;
	size_t first = reader->stack.count;
	merged.value = keep(reader, node->value);
	RIFT_EACH_CHILD (child, node)
		if (block)
			read_child(reader, block, child);
	pop_children(reader, first, &merged);
	return merged;
}

static void read_field(Reader *reader, const RiftField *field, RiftStr key, const RiftNode *node)
{
	RiftMerged merged = start_node(reader, field, key, node);
	if (field->type == RIFT_TYPE_BLOCK)
		push(reader, read_block(reader, merged, node));
	else if (field->type == RIFT_TYPE_ANY)
		read_anything(reader, merged, node);
	else
		read_values(reader, merged, node);
}

static const RiftField *definition_field(const RiftBlock *top, const RiftNode *node)
{
	const RiftField *field = rift_block_field(top, node->key);
	return field && field->block && (field->block->id || rift_str_is(field->name, "Patch")) ? field : NULL;
}

bool rift_is_patch(const RiftMerged *definition)
{
	return rift_str_is(definition->key, "Patch");
}

RiftDefinitionFile rift_definitions_read(const RiftBlock *top, RiftDoc *doc, const RiftReadContext *context)
{
	const RiftField *scenario = rift_block_field(top, RIFT_STR("Scenario"));
	size_t count = 0, scenario_count = 0;
	RIFT_EACH_CHILD (node, &doc->root)
	{
		count += definition_field(top, node) != NULL;
		scenario_count += scenario && rift_str_equal(node->key, scenario->name);
	}
	if (count + scenario_count == 0)
		return (RiftDefinitionFile){0};
	const RiftField *item = rift_block_field(top, RIFT_STR("Item"));
	Reader reader = {.context = *context, .doc = doc, .item = item ? item->block : NULL};
	reader.text = rift_str_copy(context->lasting, doc->source.text);
	reader.origin = rift_origin_new(context->lasting, rift_str_copy(context->lasting, doc->source.name), reader.text);
	rift_origin_set_owner(reader.origin, context->owner);
	RiftMerged *definitions = RIFT_NEW_RAW(context->lasting, RiftMerged, count + scenario_count);
	RiftMerged *next = definitions;
	RIFT_EACH_CHILD (node, &doc->root)
	{
		const RiftField *field = definition_field(top, node);
		if (field)
			*next++ = read_block(&reader, start_node(&reader, field, field->name, node), node);
	}
	RIFT_EACH_NAMED (node, &doc->root, "Scenario")
		if (scenario)
			*next++ = read_block(&reader, start_node(&reader, scenario, scenario->name, node), node);
	return (RiftDefinitionFile){reader.origin, definitions, count, definitions + count, scenario_count};
}
