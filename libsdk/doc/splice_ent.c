/* Changes to a brace file. doc/edit.h knows how its lines are laid out. */
#include "doc/edit.h"
#include "doc/splicer.h"

static size_t start_of(RiftStr text, const RiftNode *node)
{
	(void)text;
	return node->key_span.offset;
}

static bool needs_no_quotes(RiftStr word)
{
	for (size_t i = 0; i < word.size; i++)
		if (!rift_is_letter(word.data[i]) && !rift_is_digit(word.data[i]) && !strchr("_.%+-", word.data[i]))
			return false;
	return word.size > 0;
}

/* What was written without quotes stays so where it can, and a type such as `float:` stays too. */
static void set(RiftSplicer *splicer, const RiftNode *node, const RiftNewNode *changed)
{
	size_t start = node->value_span.offset, end = start + node->value_span.length;
	size_t quote = rift_str_find(rift_str_slice(splicer->text, start, end), RIFT_STR("\""));
	start = !node->value_count ? end : node->type != RIFT_UNTYPED && quote != SIZE_MAX ? start + quote : start;
	rift_splicer_cut(splicer, start, end);
	rift_append(&splicer->out, node->value_count ? "" : " ");
	bool is_bare = node->value_count && quote == SIZE_MAX && needs_no_quotes(changed->value);
	rift_append_str(&splicer->out,
	                is_bare ? changed->value : rift_quoted(splicer->out.arena, RIFT_STR(""), changed->value));
}

static RiftEdit *edit_of(RiftArena *arena, const RiftNewNode *node)
{
	RiftEdit *edit = rift_edit_new(arena, node->key, node->value, NULL);
	edit->written_key = needs_no_quotes(node->key) ? node->key : rift_quoted(arena, RIFT_STR(""), node->key);
	edit->has_block = node->has_block;
	for (const RiftNewNode *child = node->child; child; child = child->next)
		rift_edit_insert(edit, edit_of(arena, child), NULL);
	return edit;
}

static RiftEdit *find(RiftEdit *block, const RiftNode *node)
{
	while (block && block->original != node)
		for (block = block->child; block && block->original->end < node->end;)
			block = block->next;
	return block;
}

static void write_edited(RiftSplicer *splicer, const RiftEdit *root)
{
	rift_splicer_cut(splicer, 0, splicer->text.size);
	rift_append_str(&splicer->out, rift_edit_text_indented(splicer->out.arena, root, splicer->doc, splicer->step));
}

static void add(RiftSplicer *splicer, const RiftNode *parent, const RiftNewNode *added, const RiftNode *next)
{
	RiftEdit *root = rift_edit_open(splicer->out.arena, splicer->doc);
	rift_edit_insert(find(root, parent), edit_of(splicer->out.arena, added), next ? find(root, next) : NULL);
	write_edited(splicer, root);
}

static void remove_node(RiftSplicer *splicer, const RiftNode *node)
{
	RiftEdit *root = rift_edit_open(splicer->out.arena, splicer->doc), *edit = find(root, node);
	RiftSpan token = node->value_span;
	if (!edit)
	{
		rift_splicer_cut(splicer, rift_before_spaces(splicer->text, token.offset), token.offset + token.length);
		return;
	}
	rift_edit_remove(edit);
	write_edited(splicer, root);
}

static void write_file(RiftSplicer *splicer, const RiftNewNode *node)
{
	RiftEdit root = {0};
	rift_edit_insert(&root, edit_of(splicer->out.arena, node), NULL);
	rift_append_str(&splicer->out, rift_edit_text(splicer->out.arena, &root, NULL, NULL));
}

const RiftSpliceSyntax rift_ent_splices = {start_of, set, add, remove_node, write_file};
