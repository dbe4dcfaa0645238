/* In a schema, and only there, settings may share a line: `heat { type "number" min 0 max 900 }`. */
#include "base/buffer.h"
#include "schema/draft.h"

static bool is_one_of(RiftStr word, RiftStr words)
{
	for (RiftStr listed; rift_str_split(&words, ' ', &listed);)
		if (rift_str_equal(word, listed))
			return true;
	return false;
}

static bool takes_one_value(RiftStr setting)
{
	return is_one_of(setting,
	                 RIFT_STR("type doc min max default required separator replaces cosmetic open key abstract "
	                          "partial repeated takes_components entries keys label implied namespaced "
	                          "phrases missing duplicate per_file plain_text replaceable name extends complete"));
}

/* A setting that takes a list runs to the end of the line. */
static bool starts_setting(RiftToken token)
{
	bool is_bare = token.text.size == token.span.length;
	return is_bare &&
	       (takes_one_value(token.text) || is_one_of(token.text, RIFT_STR("values like classes top_of extensions")));
}

static void set_value(RiftArena *arena, RiftNode *node, const RiftToken *tokens, size_t count)
{
	RiftBuffer text = {.arena = arena};
	for (size_t i = 0; i < count; i++)
		rift_append_format(&text, "%s%.*s", i ? " " : "", RIFT_STR_ARG(tokens[i].text));
	RiftSpan last = tokens[count - 1].span;
	node->value = rift_buffer_text(&text);
	node->value_span = (RiftSpan){tokens->span.offset, last.offset + last.length - tokens->span.offset};
	node->value_count = RIFT_MIN(count, 255) & 255;
}

static void unfold_line(RiftArena *arena, RiftDoc *doc, RiftNode *node)
{
	RiftTokens tokens = rift_node_tokens(arena, doc, node);
	size_t at = 0;
	for (; at + 2 < tokens.count && takes_one_value(node->key) && starts_setting(tokens.items[at + 1]); at += 2)
	{
		RiftNode *following = rift_alloc_copy(arena, node, 1, sizeof *node);
		following->key = tokens.items[at + 1].text;
		following->key_span = tokens.items[at + 1].span;
		set_value(arena, node, &tokens.items[at], 1);
		node = node->next = following;
	}
	if (at)
		set_value(arena, node, &tokens.items[at], tokens.count - at);
}

void rift_unfold_settings(RiftArena *arena, RiftDoc *doc, RiftNode *parent)
{
	for (RiftNode *node = parent->child; node; node = node->next)
		if (node->child)
			rift_unfold_settings(arena, doc, node);
		else if (node->value_count > 2 && doc->syntax == RIFT_SYNTAX_ENT && takes_one_value(node->key))
			unfold_line(arena, doc, node);
}
