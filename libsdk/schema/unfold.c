/* In a schema, and only there, settings may share a line: `heat { type "number" min 0 max 900 }`. */
#include "base/buffer.h"
#include "schema/draft.h"

static bool takes_one_value(RiftStr setting)
{
	return rift_str_is_among(setting,
	                         "type doc min max default required separator replaces cosmetic open key abstract "
	                         "partial repeated takes_components entries keys label implied namespaced "
	                         "phrases missing duplicate per_file plain_text replaceable name extends complete");
}

static bool takes_list(RiftStr setting)
{
	return rift_str_is_among(setting, "values like classes top_of extensions");
}

/* Where the next setting begins after a value that starts `at`, or 0. A list of bare words takes the whole line. */
static size_t next_setting(RiftStr key, RiftTokens tokens, size_t at)
{
	size_t next = takes_one_value(key) ? at + 1 : at;
	while (takes_list(key) && next < tokens.count && !rift_token_is_bare(tokens.items[next]))
		next++;
	if (next == at || next + 1 >= tokens.count || !rift_token_is_bare(tokens.items[next]))
		return 0;
	return takes_one_value(tokens.items[next].text) || takes_list(tokens.items[next].text) ? next : 0;
}

static void set_value(RiftArena *arena, RiftNode *node, const RiftToken *tokens, size_t count)
{
	RiftBuffer text = {.arena = arena};
	for (size_t i = 0; i < count; i++)
		rift_append_format(&text, "%s%.*s", i ? " " : "", RIFT_STR_ARG(tokens[i].text));
	node->value = rift_buffer_text(&text);
	node->value_span = rift_span_from(tokens->span.offset, rift_span_end(tokens[count - 1].span));
	node->value_count = RIFT_MIN(count, 255) & 255;
}

static void unfold_line(RiftArena *arena, RiftDoc *doc, RiftNode *node)
{
	RiftTokens tokens = rift_node_tokens(arena, doc, node);
	size_t at = 0;
	for (size_t next; (next = next_setting(node->key, tokens, at)) != 0; at = next + 1)
	{
		RiftNode *following = rift_alloc_copy(arena, node, 1, sizeof *node);
		following->key = tokens.items[next].text;
		following->key_span = tokens.items[next].span;
		set_value(arena, node, &tokens.items[at], next - at);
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
		else if (node->value_count > 2 && doc->syntax == RIFT_SYNTAX_ENT)
			unfold_line(arena, doc, node);
}
