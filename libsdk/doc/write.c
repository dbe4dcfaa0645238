#include "doc/write.h"

static bool is_bare_key(RiftStr key)
{
	for (size_t i = 0; i < key.size; i++)
	{
		char c = rift_ascii_lower(key.data[i]);
		if (!(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9') && c != '_')
			return false;
	}
	return key.size;
}

void rift_append_quoted(RiftBuffer *out, RiftStr text)
{
	rift_append_char(out, '"');
	char *copy = rift_append_room(out, text.size);
	for (size_t i = 0; i < text.size; i++)
	{
		char c = text.data[i];
		copy[i] = (char)(c == '"' ? '\'' : c == '\n' || c == '\r' || c == '\0' ? ' ' : c);
	}
	rift_append_char(out, '"');
}

void rift_append_node_line(RiftBuffer *out, const RiftNode *node)
{
	static const char *const prefixes[] = {[RIFT_UNTYPED] = " ",
	                                       [RIFT_TYPED_STRING] = " string:",
	                                       [RIFT_TYPED_INT] = " int:",
	                                       [RIFT_TYPED_FLOAT] = " float:"};
	if (is_bare_key(node->key))
		rift_append_str(out, node->key);
	else
		rift_append_quoted(out, node->key);
	if (node->value_count)
	{
		rift_append(out, prefixes[node->type]);
		rift_append_quoted(out, node->value);
	}
}

static void append_indent(RiftBuffer *out, size_t depth)
{
	if (depth)
		memset(rift_append_room(out, depth), '\t', depth);
}

void rift_append_node(RiftBuffer *out, const RiftNode *node, size_t depth)
{
	append_indent(out, depth);
	rift_append_node_line(out, node);
	rift_append_char(out, '\n');
	if (!node->has_block && !node->child)
		return;
	append_indent(out, depth);
	rift_append(out, "{\n");
	RIFT_EACH_CHILD (child, node)
		rift_append_node(out, child, depth + 1);
	append_indent(out, depth);
	rift_append(out, "}\n");
}
