#include "doc/edit.h"

#include "base/buffer.h"
#include "base/file.h"

RiftStr rift_quoted(RiftArena *arena, RiftStr prefix, RiftStr text)
{
	RiftBuffer out = {.arena = arena};
	rift_append_str(&out, prefix);
	rift_append_char(&out, '"');
	char *copy = rift_append_room(&out, text.size);
	for (size_t i = 0; i < text.size; i++)
	{
		char c = text.data[i];
		copy[i] = (char)(c == '"' ? '\'' : c == '\n' || c == '\r' || c == '\0' ? ' ' : c);
	}
	rift_append_char(&out, '"');
	return rift_buffer_text(&out);
}

static RiftEdit *convert(RiftArena *arena, const RiftDoc *doc, const RiftNode *node, bool is_original)
{
	RiftEdit *edit = RIFT_NEW_RAW(arena, RiftEdit, 1);
	*edit = (RiftEdit){.key = node->key,
	                   .value = node->value,
	                   .written_key = rift_span_text(doc->source.text, node->key_span),
	                   .written_value =
	                       node->value_count ? rift_span_text(doc->source.text, node->value_span) : RIFT_STR(""),
	                   .original = is_original ? node : NULL,
	                   .has_block = node->has_block};
	if (node->is_damaged)
	{
		edit->written_key = rift_quoted(arena, RIFT_STR(""), node->key);
		edit->written_value = node->value_count ? rift_quoted(arena, RIFT_STR(""), node->value) : RIFT_STR("");
	}
	RIFT_EACH_CHILD (child, node)
		rift_edit_insert(edit, convert(arena, doc, child, is_original), NULL);
	return edit;
}

RiftEdit *rift_edit_open(RiftArena *arena, const RiftDoc *doc)
{
	return convert(arena, doc, &doc->root, true);
}

RiftEdit *rift_edit_from(RiftArena *arena, const RiftDoc *doc, const RiftNode *node)
{
	return convert(arena, doc, node, false);
}

RiftEdit *rift_edit_clone(RiftArena *arena, const RiftEdit *node)
{
	RiftEdit *clone = rift_alloc_copy(arena, node, 1, sizeof *node);
	clone->parent = clone->child = clone->last_child = clone->previous = clone->next = NULL;
	clone->original = NULL;
	RIFT_EACH_EDIT (child, node)
		rift_edit_insert(clone, rift_edit_clone(arena, child), NULL);
	return clone;
}

RiftEdit *rift_edit_new(RiftArena *arena, RiftStr key, RiftStr value, const RiftPlace *cause)
{
	RiftEdit *node = RIFT_NEW(arena, RiftEdit, 1);
	node->key = node->written_key = key;
	node->cause = cause;
	if (value.data)
		rift_edit_set(arena, node, value, cause);
	return node;
}

RiftEdit *rift_edit_insert(RiftEdit *block, RiftEdit *node, RiftEdit *next)
{
	RiftEdit **backward = next ? &next->previous : &block->last_child;
	node->parent = block;
	node->previous = *backward;
	node->next = next;
	*(node->previous ? &node->previous->next : &block->child) = node;
	*backward = node;
	block->has_block = true;
	return node;
}

void rift_edit_remove(RiftEdit *node)
{
	*(node->previous ? &node->previous->next : &node->parent->child) = node->next;
	*(node->next ? &node->next->previous : &node->parent->last_child) = node->previous;
}

void rift_edit_set(RiftArena *arena, RiftEdit *node, RiftStr value, const RiftPlace *cause)
{
	size_t quote = rift_str_find(node->written_value, RIFT_STR("\""));
	RiftStr type = rift_str_slice(node->written_value, 0, quote == SIZE_MAX ? 0 : quote);
	bool is_typed = rift_str_ends_with(rift_str_trim(type), RIFT_STR(":"));
	node->value = value;
	node->written_value = rift_quoted(arena, is_typed ? type : RIFT_STR(""), value);
	node->cause = cause;
	node->is_set = true;
}

RiftEdit *rift_edit_child(const RiftEdit *block, const char *key)
{
	RiftEdit *child = block ? block->child : NULL;
	while (child && !rift_str_is(child->key, key))
		child = child->next;
	return child;
}

RiftStr rift_edit_value(const RiftEdit *block, const char *key)
{
	const RiftEdit *child = rift_edit_child(block, key);
	return child ? child->value : (RiftStr){0};
}

RiftEdit *rift_edit_add(RiftArena *arena, RiftEdit *block, const char *key)
{
	return rift_edit_insert(block, rift_edit_new(arena, rift_str(key), (RiftStr){0}, NULL), NULL);
}

RiftEdit *rift_edit_ensure(RiftArena *arena, RiftEdit *block, const char *key)
{
	RiftEdit *child = rift_edit_child(block, key);
	return child ? child : rift_edit_add(arena, block, key);
}

void rift_edit_put(RiftArena *arena, RiftEdit *block, const char *key, RiftStr value, const RiftPlace *cause)
{
	rift_edit_set(arena, rift_edit_ensure(arena, block, key), value, cause);
}

bool rift_edit_equals(const RiftEdit *edit, const RiftNode *node)
{
	if (!rift_str_equal(edit->key, node->key) || !rift_str_equal(edit->value, node->value))
		return false;
	for (edit = edit->child, node = node->child; edit && node; edit = edit->next, node = node->next)
		if (!rift_edit_equals(edit, node))
			return false;
	return !edit && !node;
}

RiftDoc *rift_edit_read_back(RiftArena *arena, RiftStr text)
{
	return rift_doc_read_quietly(arena, RIFT_SYNTAX_ENT, RIFT_STR(""), rift_padded_copy(arena, text));
}
