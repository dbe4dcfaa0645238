#include "servers/editor/outline.h"

#include "doc/splice.h"
#include "items/change.h"
#include "items/read.h"

static const RiftField anything = {.type = RIFT_TYPE_ANY};

RiftStr rift_readable_value(const RiftStudy *study, const RiftField *field, RiftStr value)
{
	if (field->type == RIFT_TYPE_BOOLEAN)
		return rift_str_is(value, "1") ? RIFT_STR("true") : RIFT_STR("false");
	return field->name_kind || field->type == RIFT_TYPE_FILE ? rift_study_short_name(study, value) : value;
}

static RiftStr own_value(const RiftOutlined *item, const RiftPart *part)
{
	double numbers[4] = {0, 0, 0, part->field->type == RIFT_TYPE_COLOUR};
	size_t count = part->field->type == RIFT_TYPE_COLOUR ? 4 : part->field->part_count;
	if (!part->own->child || part->field->type == RIFT_TYPE_BLOCK)
		return part->own->value;
	return count && rift_node_vector(part->own, numbers, count) ? rift_numbers_text(item->arena, numbers, count)
	                                                            : RIFT_STR("{ … }");
}

RiftStr rift_part_value(const RiftOutlined *item, const RiftPart *part)
{
	if (part->own && (part->own->value_count || part->field->type != RIFT_TYPE_BLOCK))
		return own_value(item, part);
	return part->inherited ? rift_readable_value(item->study, part->field, part->inherited->value) : RIFT_STR("");
}

const RiftBlock *rift_part_block(const RiftPart *part)
{
	RiftStr label = part->own && part->own->value.size ? part->own->value
	                : part->inherited                  ? part->inherited->value
	                                                   : RIFT_STR("");
	const RiftBlockList *classes = &part->field->classes;
	const RiftBlock *named = rift_blocks_find(classes, label);
	return named ? named : part->field->block || !classes->count ? part->field->block : classes->items[0];
}

const RiftField *rift_part_field(const RiftPart *block, RiftStr key)
{
	const RiftBlock *type = rift_part_block(block);
	const RiftField *field = type ? rift_block_field(type, key) : NULL;
	return field ? field : type && type->entries ? type->entries : &anything;
}

const RiftField *rift_list_key(const RiftField *list)
{
	return list->is_list && list->block ? list->block->key : NULL;
}

bool rift_part_is_identity(const RiftPart *part)
{
	return part->parent && part->field == rift_list_key(part->parent->field);
}

RiftStr rift_part_identity(const RiftOutlined *item, const RiftPart *part)
{
	const RiftField *field = rift_list_key(part->field);
	return field ? rift_part_value(item, rift_part_at(item, part, field->name, 0)) : RIFT_STR("");
}

const RiftPart *rift_parts_find(const RiftOutlined *item, RiftParts parts, RiftStr identity)
{
	for (size_t i = 0; i < parts.count; i++)
		if (rift_str_equal(rift_part_identity(item, &parts.items[i]), identity))
			return &parts.items[i];
	return NULL;
}

RiftStr rift_part_child_value(const RiftOutlined *item, const RiftPart *block, const char *key)
{
	const RiftPart *part = rift_part_at(item, block, rift_str(key), 0);
	return part ? rift_part_value(item, part) : RIFT_STR("");
}

uint32_t rift_part_stamp(const RiftOutlined *item, const RiftPart *part)
{
	RiftSpan own = part->own && part->own->has_block ? rift_node_extent(item->doc, part->own) : (RiftSpan){0};
	RiftStr content =
	    own.length ? rift_str_slice(item->doc->source.text, own.offset, part->own->end) : rift_part_value(item, part);
	uint64_t stamp = rift_hash(content.data, content.size, 0);
	for (; part; part = part->parent)
	{
		RiftStr identity = rift_part_identity(item, part);
		stamp =
		    rift_hash(identity.data, identity.size, stamp + (part->field->is_list && !identity.size ? part->count : 0));
	}
	return (uint32_t)(stamp & INT32_MAX);
}

static RiftParts merged_parts(const RiftOutlined *item, const RiftPart *block, const RiftMerged *tree, RiftStr key)
{
	const RiftField *field = rift_part_field(block, key);
	RiftParts parts = {0};
	RIFT_EACH_MERGED (child, tree)
		if (rift_str_equal(child->key, key) || rift_str_equal(rift_study_short_name(item->study, child->key), key))
		{
			RiftPart part = {block, field, key, parts.count, .inherited = child};
			RIFT_PUSH(item->arena, &parts, part);
		}
	return parts;
}

RiftParts rift_inherited_parts(const RiftOutlined *item, const RiftPart *block, RiftStr key)
{
	return merged_parts(item, block, block->inherited, key);
}

/* The entries of a list by what tells them apart. A field that is no list has one, with no name. */
static RiftTable index_parts(const RiftOutlined *item, const RiftParts *parts)
{
	RiftTable indices = {0};
	for (size_t i = 0; i < parts->count; i++)
		rift_table_add(item->arena, &indices, rift_part_identity(item, &parts->items[i]), i);
	return indices;
}

static RiftPart *find_match(const RiftOutlined *item, const RiftParts *parts, const RiftTable *indices,
                            const RiftPart *part)
{
	if (!indices->count || (part->field->is_list && !rift_list_key(part->field)))
		return NULL;
	size_t index = rift_table_get(indices, rift_study_short_name(item->study, rift_part_identity(item, part)));
	return index == RIFT_NONE ? NULL : &parts->items[index];
}

static void add_own(const RiftOutlined *item, RiftParts *parts, const RiftTable *indices, RiftPart part)
{
	RiftPart *match = find_match(item, parts, indices, &part);
	part.index = parts->count;
	if (match && !match->own)
		match->own = part.own;
	else
		RIFT_PUSH(item->arena, parts, part);
}

/* Each entry of a line such as `tag "a" "b"` is a part, with a node that stands for its token. */
static RiftTokens entries_on_line(const RiftOutlined *item, const RiftField *field, const RiftNode *node)
{
	bool is_words =
	    field->type == RIFT_TYPE_TEXT || field->type == RIFT_TYPE_ENUM || field->name_kind || field->file_type;
	if (!field->is_list || !is_words || node->value_count < 2 || item->doc->syntax != RIFT_SYNTAX_ENT)
		return (RiftTokens){0};
	return field->takes_phrases && node->value.size == node->value_span.length
	           ? (RiftTokens){0}
	           : rift_node_tokens(item->arena, item->doc, node);
}

static void add_own_nodes(const RiftOutlined *item, RiftParts *parts, RiftPart part)
{
	RiftTable indices = index_parts(item, parts);
	for (const RiftNode *node = part.own; node; node = rift_next_named(node))
	{
		RiftTokens tokens = entries_on_line(item, part.field, node);
		part.own = node;
		if (!tokens.count)
			add_own(item, parts, &indices, part);
		for (size_t i = 0; i < tokens.count; i++)
		{
			RiftNode *token = rift_alloc_copy(item->arena, node, 1, sizeof *node);
			token->value = tokens.items[i].text;
			token->value_span = tokens.items[i].span;
			part.own = token;
			add_own(item, parts, &indices, part);
		}
	}
}

RiftParts rift_parts(const RiftOutlined *item, const RiftPart *block, RiftStr key)
{
	RiftPart own = {block, rift_part_field(block, key), key, .own = rift_child_str(block->own, key)};
	RiftParts parts = own.own && own.field->is_replaced ? (RiftParts){0} : rift_inherited_parts(item, block, key);
	add_own_nodes(item, &parts, own);
	RiftParts finals = merged_parts(item, block, block->final, key);
	RiftTable indices = index_parts(item, &finals);
	for (size_t i = 0; i < parts.count; i++)
	{
		const RiftPart *match = find_match(item, &finals, &indices, &parts.items[i]);
		parts.items[i].count = parts.count;
		parts.items[i].final = match ? match->inherited : NULL;
	}
	return parts;
}

const RiftPart *rift_part_at(const RiftOutlined *item, const RiftPart *block, RiftStr key, size_t index)
{
	RiftParts parts = rift_parts(item, block, key);
	if (index < parts.count)
		return &parts.items[index];
	RiftParts finals = merged_parts(item, block, block->final, key);
	RiftPart empty = {block, rift_part_field(block, key), key, .final = finals.count ? finals.items->inherited : NULL};
	return index || empty.field->is_list ? NULL : rift_alloc_copy(item->arena, &empty, 1, sizeof empty);
}

const RiftPart *rift_part_again(const RiftOutlined *item, const RiftPart *part)
{
	if (!part->parent)
		return item->root;
	const RiftPart *parent = rift_part_again(item, part->parent);
	return parent ? rift_part_at(item, parent, part->key, part->index) : NULL;
}

static void apply_removals(const RiftOutlined *item, const RiftNode *own, RiftChanger *changer, RiftMerged *tree)
{
	const RiftMerged *written = item->entry->written;
	RiftTokens removals = rift_child_list(item->arena, item->doc, own, "remove");
	for (size_t i = 0; i < removals.count; i++)
	{
		RiftMerged removal = {.value = removals.items[i].text, .origin = written->origin};
		RiftFieldPath path = rift_change_path(changer, written->field->block, &removal);
		if (path.count)
			rift_merged_rewrite(&changer->merger, tree, path, NULL, NULL);
	}
}

/* What the bases give, without what the item removes. */
static const RiftMerged *inherit(const RiftOutlined *item, const RiftNode *own)
{
	const RiftMerged *written = item->entry->written;
	RiftTask unheard = {.jobs = 1};
	RiftChanger changer = rift_changer_start(&unheard);
	RiftMerged tree = {.key = written->key, .field = written->field};
	RIFT_EACH_MERGED (child, written)
	{
		const RiftEntry *base = rift_study_base(item->study, child);
		if (base && base != item->entry && base->written->field->block == written->field->block)
			tree = rift_merge(&changer.merger, &tree, &base->heritage);
	}
	apply_removals(item, own, &changer, &tree);
	rift_changer_end(&changer);
	rift_arena_adopt(item->arena, &unheard.arena);
	rift_task_free(&unheard);
	return rift_alloc_copy(item->arena, &tree, 1, sizeof tree);
}

/* NULL if it has errors. */
static RiftDoc *read_soundly(const RiftOutlined *item, RiftStr text)
{
	RiftTask unheard = {.jobs = 1};
	RiftDoc *doc = rift_doc_read(item->arena, rift_origin_name(item->entry->written->origin), text, &unheard);
	rift_task_free(&unheard);
	return doc->has_errors || doc->is_unread ? NULL : doc;
}

static void take_document(RiftOutlined *item, RiftDoc *doc)
{
	const RiftMerged *written = item->entry->written;
	const RiftNode *own = doc ? doc->root.child : NULL;
	for (size_t i = 0; own && i < item->position; i++)
		own = own->next;
	item->doc = doc;
	item->root = RIFT_NEW(item->arena, RiftPart, 1);
	*item->root = (RiftPart){.field = written->field, .key = written->key, .own = own, .final = &item->entry->heritage};
	item->root->inherited = own ? inherit(item, own) : &item->entry->heritage;
}

bool rift_outlined_reread(RiftOutlined *item, RiftStr text)
{
	RiftDoc *doc = read_soundly(item, rift_padded_copy(item->arena, text));
	if (doc)
		take_document(item, doc);
	return doc != NULL;
}

RiftOutlined rift_outlined_open(const RiftStudy *study, const RiftEntry *entry, RiftStr text, RiftArena *arena)
{
	RiftOutlined item = {study, entry, arena, NULL, 0, NULL};
	RiftDoc *doc = text.size ? read_soundly(&item, text) : NULL;
	const RiftNode *node = doc ? doc->root.child : NULL;
	for (; node &&
	       (node->key_span.offset != entry->written->key_offset || !rift_str_equal(node->key, entry->written->key));
	     node = node->next)
		item.position++;
	take_document(&item, node ? doc : NULL);
	return item;
}
