#include "servers/editor/change.h"

void rift_change_refuse(RiftItemChange *change, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	if (!change->refusal.size)
		change->refusal = rift_format_list(change->item.arena, format, arguments);
	va_end(arguments);
}

/* The part as it is now. NULL once the change is refused. */
static const RiftPart *current(RiftItemChange *change, const RiftPart *part)
{
	part = part && !change->refusal.size ? rift_part_again(&change->item, part) : NULL;
	if (!part)
		rift_change_refuse(change, "That is no longer there.");
	return part;
}

static void apply(RiftItemChange *change, RiftStr text)
{
	if (!change->refusal.size && !rift_outlined_reread(&change->item, text))
		rift_change_refuse(change, "The way that this part of the file is written does not allow that change. "
		                           "Make it in a text editor.");
}

RiftNewNode *rift_new_node(RiftArena *arena, const RiftField *field, RiftStr key, RiftStr value)
{
	bool is_block = field->type == RIFT_TYPE_BLOCK;
	bool is_plain = field->type == RIFT_TYPE_INTEGER || field->type == RIFT_TYPE_NUMBER ||
	                field->type == RIFT_TYPE_BOOLEAN || field->type == RIFT_TYPE_VECTOR;
	RiftNewNode node = {key, is_block && !value.size ? (RiftStr){0} : value, .is_text = !is_plain,
	                    .is_list = field->is_list, .has_block = is_block};
	return rift_alloc_copy(arena, &node, 1, sizeof node);
}

static RiftNewNode *copy_of(const RiftOutlined *item, const RiftMerged *node)
{
	bool is_block = node->field->type == RIFT_TYPE_BLOCK;
	RiftNewNode *copy =
	    rift_new_node(item->arena, node->field, node->key,
	                  is_block ? node->value : rift_readable_value(item->study, node->field, node->value));
	RiftNewNode **tail = &copy->child;
	copy->has_block |= node->count > 0;
	RIFT_EACH_MERGED (child, node)
		tail = &(*tail = copy_of(item, child))->next;
	return copy;
}

static void require_writable(RiftItemChange *change, const RiftNewNode *node)
{
	for (; node; node = node->next)
	{
		RiftStr text = rift_format(change->item.arena, "%.*s%.*s", RIFT_STR_ARG(node->key), RIFT_STR_ARG(node->value));
		for (size_t i = 0; i < text.size; i++)
			if (text.data[i] == '"' && change->item.doc->syntax == RIFT_SYNTAX_ENT)
				rift_change_refuse(change, "A .ent file cannot hold a double quote. Use ' or ” in its place.");
			else if ((uint8_t)text.data[i] < ' ' && change->item.doc->syntax != RIFT_SYNTAX_JSON)
				rift_change_refuse(change, "This file cannot hold a line break or a tab in a value.");
		require_writable(change, node->child);
	}
}

/* A new value goes beside its like, or else before the first block, where an author would put it. */
static const RiftNode *usual_place(const RiftNode *parent, const RiftNewNode *added)
{
	const RiftNode *next = NULL;
	bool has_twin = false;
	RIFT_EACH_CHILD (child, parent)
		if (rift_str_equal(child->key, added->key))
			next = child->next, has_twin = true;
		else if (!next && !has_twin && child->has_block && !added->has_block)
			next = child;
	return next;
}

static void add_node(RiftItemChange *change, const RiftNode *parent, const RiftNewNode *added, const RiftNode *next)
{
	require_writable(change, added);
	apply(change, rift_splice_add(change->item.arena, change->item.doc, parent, added,
	                              next ? next : usual_place(parent, added)));
}

static void remove_node(RiftItemChange *change, const RiftNode *node)
{
	apply(change, rift_splice_remove(change->item.arena, change->item.doc, node));
}

/* As `remove` takes it: `Behaviour.State[ready]`, or with an empty entry the whole list. */
static RiftStr removal_path(const RiftOutlined *item, const RiftPart *block, RiftStr key, RiftStr entry)
{
	RiftStr above =
	    block->parent ? removal_path(item, block->parent, block->key, rift_part_identity(item, block)) : RIFT_STR("");
	return rift_format(item->arena, "%.*s%s%.*s%s%.*s%s", RIFT_STR_ARG(above), above.size ? "." : "", RIFT_STR_ARG(key),
	                   entry.size ? "[" : "", RIFT_STR_ARG(entry), entry.size ? "]" : "");
}

static void add_removal(RiftItemChange *change, RiftStr path)
{
	const RiftPart *root = change->item.root;
	const RiftField *field = rift_block_field(rift_part_block(root), RIFT_STR("remove"));
	if (field)
		add_node(change, root->own, rift_new_node(change->item.arena, field, field->name, path), NULL);
	else
		rift_change_refuse(change, "This game has no way to remove what is inherited.");
}

bool rift_removal_concerns(const RiftOutlined *item, const RiftPart *removal, const RiftPart *block, RiftStr key)
{
	RiftStr removed = rift_part_value(item, removal), path = removal_path(item, block, key, RIFT_STR(""));
	return rift_str_starts_with(removed, path) && (removed.size == path.size || removed.data[path.size] == '[');
}

/* Gives whether there was one. */
static bool drop_removals(RiftItemChange *change, const RiftPart *block, RiftStr key)
{
	RiftParts removals = rift_parts(&change->item, change->item.root, RIFT_STR("remove"));
	bool has_dropped = false;
	for (size_t i = removals.count; i--;)
	{
		const RiftPart *removal = current(change, &removals.items[i]);
		if (removal && removal->own && rift_removal_concerns(&change->item, removal, block, key))
			remove_node(change, removal->own), has_dropped = true;
	}
	return has_dropped;
}

static bool has_identity(const RiftPart *part)
{
	return rift_list_key(part->field) != NULL;
}

/* Whether the item cannot change this entry alone, since nothing would say which of the base's it meant. */
static bool is_bound_to_list(const RiftPart *part)
{
	return !part->own && part->field->is_list && (part->field->is_replaced || !has_identity(part));
}

/* The block with a node in the item's own text. */
static const RiftPart *own_block(RiftItemChange *change, const RiftPart *block)
{
	block = current(change, block);
	if (!block || block->own)
		return block;
	if (is_bound_to_list(block))
		return rift_list_take_over(change, block);
	const RiftOutlined *item = &change->item;
	RiftNewNode *added = rift_new_node(item->arena, block->field, block->key,
	                                   block->field->classes.count ? rift_part_block(block)->name : RIFT_STR(""));
	const RiftField *key = rift_list_key(block->field);
	added->child = key ? rift_new_node(item->arena, key, key->name, rift_part_identity(item, block)) : NULL;
	added->has_block = true;
	const RiftPart *parent = own_block(change, block->parent);
	block = current(change, block);
	if (block && !block->own)
		add_node(change, parent->own, added, NULL);
	return current(change, block);
}

static const RiftPart *find_by_identity(RiftItemChange *change, const RiftPart *like, RiftStr identity)
{
	const RiftPart *parent = current(change, like->parent);
	const RiftPart *found =
	    parent ? rift_parts_find(&change->item, rift_parts(&change->item, parent, like->key), identity) : NULL;
	return found ? found : current(change, NULL);
}

/* Gives a block that the item changes in part all that it inherits. */
static void complete(RiftItemChange *change, const RiftPart *block)
{
	RIFT_EACH_MERGED (child, block->inherited)
	{
		const RiftPart *lacking = rift_child_str(block->own, child->key) ? NULL : current(change, block);
		if (lacking)
			add_node(change, lacking->own, copy_of(&change->item, child), NULL);
	}
}

static void copy_inherited(RiftItemChange *change, const RiftParts *parts)
{
	for (size_t i = 0; i < parts->count && parts->items[i].inherited; i++)
	{
		const RiftPart *part = &parts->items[i], *parent = current(change, part->parent);
		const RiftNode *next = parent && !has_identity(part) ? rift_child_str(parent->own, part->key) : NULL;
		for (size_t copied = 0; next && copied < i; copied++)
			next = rift_next_named(next);
		if (part->own)
			complete(change, part);
		else if (parent)
			add_node(change, parent->own, copy_of(&change->item, part->inherited), next);
	}
}

const RiftPart *rift_list_take_over(RiftItemChange *change, const RiftPart *part)
{
	const RiftOutlined *item = &change->item;
	const RiftPart *parent = own_block(change, part->parent);
	RiftParts parts = parent ? rift_parts(item, parent, part->key) : (RiftParts){0};
	if (part->index >= parts.count || !parts.items[0].inherited)
		return current(change, part);
	RiftStr first = rift_part_identity(item, parts.items), wanted = rift_part_identity(item, &parts.items[part->index]);
	copy_inherited(change, &parts);
	if (!part->field->is_replaced)
		add_removal(change, removal_path(item, parent, part->key, RIFT_STR("")));
	if (!first.size || !wanted.size)
		return current(change, part);
	const RiftPart *moved = find_by_identity(change, part, first);
	if (moved)
		rift_part_move(change, moved, 0);
	return find_by_identity(change, part, wanted);
}

const RiftPart *rift_part_move(RiftItemChange *change, const RiftPart *part, size_t index)
{
	part = rift_list_take_over(change, part);
	if (!part || part->index == index)
		return part;
	const RiftPart *other = current(change, rift_part_at(&change->item, part->parent, part->key, index));
	if (other && other->own->end == part->own->end)
	{
		rift_part_set(change, part, other->own->value);
		rift_part_set(change, other, part->own->value);
	}
	else if (other)
		apply(change, rift_splice_swap(change->item.arena, change->item.doc, part->own, other->own));
	return current(change, other);
}

static bool holds_comment(const RiftDoc *doc, const RiftNode *node)
{
	RiftSpan extent = rift_node_extent(doc, node);
	RiftStr text = rift_str_slice(doc->source.text, extent.offset, node->end);
	return rift_str_has(text, "//") || rift_str_has(text, "<!--") || rift_str_has(text, "\"$comment\"");
}

/* Removes the blocks that stood in the item only for the sake of something in them that is now gone. */
static void prune(RiftItemChange *change, const RiftPart *block)
{
	block = current(change, block);
	if (!block || !block->parent || !block->own || !block->inherited || holds_comment(change->item.doc, block->own))
		return;
	if (rift_child_count(block->own) > has_identity(block) ||
	    (block->own->value.size && !rift_str_equal(block->own->value, block->inherited->value)))
		return;
	remove_node(change, block->own);
	prune(change, block->parent);
}

void rift_part_reset(RiftItemChange *change, const RiftPart *part)
{
	part = current(change, part);
	if (!part || !part->own)
		return;
	remove_node(change, part->own);
	if (part->parent)
		prune(change, part->parent);
}

void rift_list_reset(RiftItemChange *change, const RiftPart *block, RiftStr key)
{
	drop_removals(change, block, key);
	while ((block = current(change, block)) != NULL && rift_child_str(block->own, key))
		remove_node(change, rift_child_str(block->own, key));
	prune(change, block);
}

void rift_part_set(RiftItemChange *change, const RiftPart *part, RiftStr value)
{
	RiftType type = part->field->type;
	if (part->own && part->own->child && type != RIFT_TYPE_BLOCK && type != RIFT_TYPE_VECTOR &&
	    type != RIFT_TYPE_COLOUR)
		rift_change_refuse(change, "This holds a block that the form cannot show. Change it in a text editor.");
	if (!value.size && !part->field->is_list && type != RIFT_TYPE_BLOCK)
	{
		rift_part_reset(change, part);
		return;
	}
	own_block(change, type == RIFT_TYPE_BLOCK ? part : part->parent);
	part = current(change, part);
	part = part && is_bound_to_list(part) ? rift_list_take_over(change, part) : part;
	if (!part)
		return;
	RiftNewNode *changed = rift_new_node(change->item.arena, part->field, part->key, value);
	require_writable(change, changed);
	if (!part->own)
		add_node(change, part->parent->own, changed, NULL);
	else if (part->own->has_block && !changed->has_block)
	{
		remove_node(change, part->own);
		rift_part_set(change, part, value);
	}
	else
		apply(change, rift_splice_set(change->item.arena, change->item.doc, part->own, 1, changed));
}

void rift_part_remove(RiftItemChange *change, const RiftPart *part)
{
	const RiftOutlined *item = &change->item;
	part = current(change, part);
	if (part && is_bound_to_list(part) && (part->field->is_replaced || part->field->type == RIFT_TYPE_BLOCK))
		part = rift_list_take_over(change, part);
	if (part && part->inherited && part->parent && is_bound_to_list(part->parent))
		part = own_block(change, part->parent) ? current(change, part) : NULL;
	if (!part)
		return;
	if (part->own)
		remove_node(change, part->own);
	const RiftPart *parent = part->parent ? current(change, part->parent) : NULL;
	if (!parent)
		return;
	RiftStr entry =
	    part->field->is_list && !has_identity(part) ? rift_part_value(item, part) : rift_part_identity(item, part);
	if (part->inherited)
		add_removal(change, removal_path(item, parent, part->key, entry));
	else if (part->field->is_replaced && !rift_child_str(parent->own, part->key) &&
	         rift_inherited_parts(item, parent, part->key).count)
		add_removal(change, removal_path(item, parent, part->key, RIFT_STR("")));
	prune(change, parent);
}

/* The first word that is free, or a name such as `slot_2`. Empty where only the author can say, as for an item's id. */
static RiftStr unused_identity(const RiftOutlined *item, const RiftParts *parts, RiftStr key, const RiftField *field)
{
	for (size_t i = 0; field->enumeration && i < field->enumeration->words.count; i++)
		if (!rift_parts_find(item, *parts, field->enumeration->words.items[i]))
			return field->enumeration->words.items[i];
	RiftStr name = RIFT_STR(""), stem = rift_plain_id(item->arena, key);
	for (size_t number = parts->count + 1;
	     rift_str_is(field->name, "name") && (!name.size || rift_parts_find(item, *parts, name));)
		name = rift_format(item->arena, "%.*s_%zu", RIFT_STR_ARG(stem), number++);
	return name;
}

static void name_block(RiftItemChange *change, const RiftParts *others, const RiftField *field, RiftNewNode *added)
{
	const RiftField *key = rift_list_key(field);
	const RiftNewNode *given = added->child;
	while (key && given && !rift_str_equal(given->key, key->name))
		given = given->next;
	RiftStr identity = key && !given ? unused_identity(&change->item, others, added->key, key) : RIFT_STR("");
	if (key && given && rift_parts_find(&change->item, *others, given->value))
		rift_change_refuse(change, "There is already one named “%.*s”.", RIFT_STR_ARG(given->value));
	if (!identity.size)
		return;
	RiftNewNode *name = rift_new_node(change->item.arena, key, key->name, identity);
	name->next = added->child;
	added->child = name;
}

const RiftPart *rift_part_add(RiftItemChange *change, const RiftPart *block, RiftStr key, RiftStr value,
                              RiftNewNode *children)
{
	const RiftOutlined *item = &change->item;
	const RiftField *field = rift_part_field(block, key);
	RiftParts others = rift_parts(item, block, key);
	if (others.count && !field->is_list)
		rift_change_refuse(change, "It already has “%.*s”.", RIFT_STR_ARG(key));
	if (!field->is_list && drop_removals(change, block, key))
		return current(change, rift_part_at(item, block, key, 0));
	if (others.count && field->is_replaced)
		rift_list_take_over(change, others.items);
	RiftNewNode *added = rift_new_node(item->arena, field, key,
	                                   field->classes.count && !value.size ? field->classes.items[0]->name : value);
	added->child = children;
	name_block(change, &others, field, added);
	block = own_block(change, block);
	if (block)
		add_node(change, block->own, added, NULL);
	block = current(change, block);
	return block ? rift_part_at(item, block, key, others.count) : NULL;
}
