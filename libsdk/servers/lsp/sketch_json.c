#include "servers/lsp/sketch.h"
#include "servers/lsp/text.h"

#define PUNCTUATION "{}[]:,"

static void read_value(RiftSketcher *sketcher, RiftBlockBuilder *block, RiftToken key, size_t depth);

static bool starts_scalar(char c)
{
	return c && !strchr(PUNCTUATION, c);
}

static RiftToken take_scalar(RiftSketcher *sketcher)
{
	return rift_sketch_peek(sketcher) == '"' ? rift_sketch_quoted(sketcher, true, PUNCTUATION)
	                                         : rift_sketch_word(sketcher, PUNCTUATION "\"");
}

/* Then the member before it has no value yet, or an array has not been closed. */
static bool is_at_key(RiftSketcher sketcher)
{
	if (rift_sketch_peek(&sketcher) != '"')
		return false;
	take_scalar(&sketcher);
	return rift_sketch_peek(&sketcher) == ':';
}

static void read_member(RiftSketcher *sketcher, RiftNode *parent, RiftBlockBuilder *block, size_t depth)
{
	RiftToken key = take_scalar(sketcher);
	bool has_colon = rift_sketch_peek(sketcher) == ':';
	sketcher->at += has_colon;
	char next = rift_sketch_peek(sketcher);
	bool has_scalar = has_colon && starts_scalar(next) && !is_at_key(*sketcher);
	if (has_scalar && parent && rift_str_is(key.text, "$value"))
		rift_sketch_value(parent, take_scalar(sketcher));
	else if (has_scalar || next == '{' || next == '[')
		read_value(sketcher, block, key, depth);
	else
		rift_block_add(block, rift_sketch_node(sketcher, key));
}

/* `parent` is NULL at the top of the file. */
static void read_members(RiftSketcher *sketcher, RiftNode *parent, RiftBlockBuilder *block, size_t depth)
{
	for (char next; (next = rift_sketch_peek(sketcher)) != '\0';)
	{
		if (starts_scalar(next))
			read_member(sketcher, parent, block, depth);
		else if (next == '{' && parent)
			read_value(sketcher, block, (RiftToken){RIFT_STR(""), {(uint32_t)sketcher->at, 1}}, depth);
		else if (next == ']' && parent)
			return;
		else
			sketcher->at++;
		if (next == '}' && parent)
			return;
	}
}

static void read_entries(RiftSketcher *sketcher, RiftBlockBuilder *block, RiftToken key, size_t depth)
{
	bool is_first = true;
	for (char next; (next = rift_sketch_peek(sketcher)) != '\0' && next != '}' && !is_at_key(*sketcher);)
	{
		if (next == '{' && !is_first)
			key.span = (RiftSpan){(uint32_t)sketcher->at, 1};
		if (next == ']' || next == ',' || next == ':')
			sketcher->at++;
		else
			read_value(sketcher, block, key, depth);
		if (next == ']')
			return;
		is_first = false;
	}
}

static void read_value(RiftSketcher *sketcher, RiftBlockBuilder *block, RiftToken key, size_t depth)
{
	char first = rift_sketch_peek(sketcher);
	if (depth + 1 == RIFT_MAX_DEPTH)
	{
		sketcher->at = sketcher->text.size;
		return;
	}
	if (first == '[')
	{
		sketcher->at++;
		read_entries(sketcher, block, key, depth + 1);
		return;
	}
	RiftNode *node = rift_block_add(block, rift_sketch_node(sketcher, key));
	if (first != '{')
	{
		rift_sketch_value(node, take_scalar(sketcher));
		return;
	}
	sketcher->at++;
	RiftBlockBuilder members = rift_block_builder(node);
	read_members(sketcher, node, &members, depth + 1);
	node->end = (uint32_t)sketcher->at;
}

void rift_sketch_json(RiftDoc *doc)
{
	doc->root.child = NULL;
	RiftBlockBuilder top = rift_block_builder(&doc->root);
	read_members(&(RiftSketcher){.text = doc->source.text, .arena = doc->source.arena}, NULL, &top, 0);
}
