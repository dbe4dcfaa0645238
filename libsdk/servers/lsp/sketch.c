#include "servers/lsp/sketch.h"

#include "servers/lsp/text.h"

static bool is_blank(char c)
{
	return (unsigned char)c <= ' ';
}

char rift_sketch_peek(RiftSketcher *sketcher)
{
	while (sketcher->at < sketcher->text.size && is_blank(sketcher->text.data[sketcher->at]))
		sketcher->at++;
	return (char)(sketcher->at < sketcher->text.size ? sketcher->text.data[sketcher->at] : 0);
}

RiftToken rift_sketch_word(RiftSketcher *sketcher, const char *stops)
{
	RiftStr text = sketcher->text;
	size_t start = sketcher->at;
	while (sketcher->at < text.size && !is_blank(text.data[sketcher->at]) && !strchr(stops, text.data[sketcher->at]))
		sketcher->at++;
	return (RiftToken){rift_str_slice(text, start, sketcher->at), rift_span_from(start, sketcher->at)};
}

RiftToken rift_sketch_quoted(RiftSketcher *sketcher, bool has_escapes, const char *closers)
{
	RiftStr text = sketcher->text;
	size_t start = sketcher->at, end = start + 1;
	for (; end < text.size && text.data[end] != text.data[start] && text.data[end] != '\n'; end++)
		end += has_escapes && text.data[end] == '\\' && end + 1 < text.size && text.data[end + 1] != '\n';
	bool is_closed = end < text.size && text.data[end] != '\n';
	while (!is_closed && end > start + 1 && (is_blank(text.data[end - 1]) || strchr(closers, text.data[end - 1])))
		end--;
	sketcher->at = end + is_closed;
	return (RiftToken){rift_str_slice(text, start + 1, end), rift_span_from(start, sketcher->at)};
}

RiftNode *rift_sketch_node(RiftSketcher *sketcher, RiftToken key)
{
	RiftNode *node = rift_node_new(sketcher->arena, key.text, (RiftStr){0});
	node->key_span = node->value_span = key.span;
	node->end = (uint32_t)rift_span_end(key.span);
	return node;
}

void rift_sketch_value(RiftNode *node, RiftToken value)
{
	node->value = value.text;
	node->value_span = value.span;
	node->value_count = 1;
	node->end = (uint32_t)RIFT_MAX(node->end, rift_span_end(value.span));
}
