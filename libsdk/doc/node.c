#include "doc/node.h"

const RiftNode *rift_child_str(const RiftNode *parent, RiftStr key)
{
	const RiftNode *child = rift_first_child(parent);
	while (child && !rift_str_equal(child->key, key))
		child = child->next;
	return child;
}

const RiftNode *rift_child(const RiftNode *parent, const char *key)
{
	return rift_child_str(parent, rift_str(key));
}

RiftStr rift_child_value(const RiftNode *parent, const char *key)
{
	const RiftNode *child = rift_child(parent, key);
	return child ? child->value : (RiftStr){0};
}

size_t rift_child_count(const RiftNode *parent)
{
	size_t count = 0;
	RIFT_EACH_CHILD (child, parent)
		count++;
	return count;
}

const RiftNode *rift_next_named(const RiftNode *node)
{
	return rift_child_str(&(RiftNode){.child = node->next}, node->key);
}

size_t rift_after_spaces(RiftStr text, size_t at)
{
	while (at < text.size && rift_is_space(text.data[at]))
		at++;
	return at;
}

static size_t vector_from_text(RiftStr text, double *numbers, size_t capacity)
{
	size_t count = 0;
	for (size_t at = rift_after_spaces(text, 0); at < text.size; count++)
	{
		if (count && text.data[at] == ',')
			at = rift_after_spaces(text, at + 1);
		size_t start = at;
		while (at < text.size && text.data[at] != ',' && !rift_is_space(text.data[at]))
			at++;
		if (count == capacity || !rift_parse_number(rift_str_slice(text, start, at), &numbers[count]))
			return 0;
		at = rift_after_spaces(text, at);
	}
	return count;
}

size_t rift_axis_index(RiftStr key)
{
	static const char axes[8] = {'x', 'y', 'z', 'w', 'r', 'g', 'b', 'a'};
	const char *axis = key.size == 1 ? memchr(axes, key.data[0], sizeof axes) : NULL;
	return axis ? (size_t)(axis - axes) % 4 : SIZE_MAX;
}

size_t rift_node_vector(const RiftNode *node, double *numbers, size_t capacity)
{
	if (node->value.size)
		return node->child ? 0 : vector_from_text(node->value, numbers, capacity);
	RIFT_EACH_CHILD (child, node)
	{
		size_t axis = rift_axis_index(child->key);
		if (axis >= capacity || !rift_parse_number(child->value, &numbers[axis]))
			return 0;
	}
	return capacity;
}

bool rift_node_equal(const RiftNode *a, const RiftNode *b)
{
	if (!rift_str_equal(a->key, b->key) || !rift_str_equal(a->value, b->value) || a->type != b->type)
		return false;
	for (a = a->child, b = b->child; a && b; a = a->next, b = b->next)
		if (!rift_node_equal(a, b))
			return false;
	return !a && !b;
}

RiftNode *rift_node_new(RiftArena *arena, RiftStr key, RiftStr value)
{
	RiftNode *node = RIFT_NEW_RAW(arena, RiftNode, 1);
	*node = (RiftNode){.key = key, .value = value, .value_count = value.data != NULL};
	return node;
}

RiftBlockBuilder rift_block_builder(RiftNode *parent)
{
	RiftNode **tail = &parent->child;
	while (*tail)
		tail = &(*tail)->next;
	parent->has_block = true;
	return (RiftBlockBuilder){tail};
}
