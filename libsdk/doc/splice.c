#include "doc/splicer.h"

size_t rift_before_spaces(RiftStr text, size_t at)
{
	while (at && rift_is_space(text.data[at - 1]))
		at--;
	return at;
}

const RiftNode *rift_last_named(const RiftNode *parent, RiftStr key)
{
	const RiftNode *last = NULL;
	for (const RiftNode *node = rift_child_str(parent, key); node; node = rift_next_named(node))
		last = node;
	return last;
}

void rift_splicer_cut(RiftSplicer *splicer, size_t start, size_t end)
{
	rift_append_str(&splicer->out, rift_str_slice(splicer->text, splicer->done, start));
	splicer->done = end;
}

void rift_splicer_break(RiftSplicer *splicer, RiftSpliceLayout layout, const char *otherwise)
{
	rift_append(&splicer->out, layout.has_lines ? splicer->line_end : otherwise);
	if (layout.has_lines)
		rift_append_str(&splicer->out, layout.indent);
}

RiftSpliceLayout rift_splicer_layout(const RiftSplicer *splicer, size_t at)
{
	size_t start = at;
	while (start && splicer->text.data[start - 1] != '\n')
		start--;
	size_t end = start + strspn(splicer->text.data + start, " \t");
	return (RiftSpliceLayout){end == at, rift_str_slice(splicer->text, start, end)};
}

RiftSpliceLayout rift_splicer_deeper(const RiftSplicer *splicer, RiftSpliceLayout layout)
{
	layout.indent =
	    rift_format(splicer->out.arena, "%.*s%.*s", RIFT_STR_ARG(layout.indent), RIFT_STR_ARG(splicer->step));
	return layout;
}

static RiftStr first_indent(RiftStr text)
{
	for (RiftStr line; rift_str_split(&text, '\n', &line);)
	{
		size_t size = rift_after_spaces(line, 0);
		if (size && size < line.size)
			return rift_str_slice(line, 0, size);
	}
	return RIFT_STR("\t");
}

static const RiftSpliceSyntax *splices_of(RiftSyntax syntax)
{
	return syntax == RIFT_SYNTAX_JSON  ? &rift_json_splices
	       : syntax == RIFT_SYNTAX_XML ? &rift_xml_splices
	                                   : &rift_ent_splices;
}

static RiftSplicer start(RiftArena *arena, const RiftDoc *doc)
{
	RiftStr text = doc->source.text;
	return (RiftSplicer){doc, text, {.arena = arena}, 0, rift_line_end_of(text), first_indent(text)};
}

static RiftStr finish(RiftSplicer *splicer)
{
	rift_splicer_cut(splicer, splicer->text.size, splicer->text.size);
	return rift_buffer_text(&splicer->out);
}

RiftStr rift_splice_set(RiftArena *arena, const RiftDoc *doc, const RiftNode *nodes, size_t count,
                        const RiftNewNode *changed)
{
	RiftSplicer splicer = start(arena, doc);
	for (size_t i = 0; i < count; i++)
		splices_of(doc->syntax)->set(&splicer, &nodes[i], changed);
	return finish(&splicer);
}

RiftStr rift_splice_add(RiftArena *arena, const RiftDoc *doc, const RiftNode *parent, const RiftNewNode *added,
                        const RiftNode *next)
{
	RiftSplicer splicer = start(arena, doc);
	bool is_heeded = next && (doc->syntax == RIFT_SYNTAX_ENT || rift_str_equal(next->key, added->key));
	splices_of(doc->syntax)->add(&splicer, parent, added, is_heeded ? next : NULL);
	return finish(&splicer);
}

RiftStr rift_splice_put(RiftArena *arena, const RiftDoc *doc, const RiftNode *parent, const RiftNewNode *node)
{
	const RiftNode *old = rift_child_str(parent, node->key);
	return old ? rift_splice_set(arena, doc, old, 1, node) : rift_splice_add(arena, doc, parent, node, NULL);
}

RiftStr rift_splice_remove(RiftArena *arena, const RiftDoc *doc, const RiftNode *node)
{
	RiftSplicer splicer = start(arena, doc);
	splices_of(doc->syntax)->remove(&splicer, node);
	return finish(&splicer);
}

RiftStr rift_splice_file(RiftArena *arena, RiftSyntax syntax, const RiftNewNode *node)
{
	RiftDoc empty = {.source.text = RIFT_STR("")};
	RiftSplicer splicer = start(arena, &empty);
	splices_of(syntax)->write_file(&splicer, node);
	return finish(&splicer);
}

RiftSpan rift_node_extent(const RiftDoc *doc, const RiftNode *node)
{
	uint32_t offset = (uint32_t)splices_of(doc->syntax)->start(doc->source.text, node);
	return (RiftSpan){offset, node->end - offset};
}

static size_t start_with_comments(const RiftSplicer *splicer, const RiftNode *node)
{
	size_t at = rift_node_extent(splicer->doc, node).offset;
	for (size_t i = splicer->doc->comments.count; i--;)
	{
		RiftSpan comment = splicer->doc->comments.items[i];
		if (rift_after_spaces(splicer->text, comment.offset + comment.length) == at &&
		    rift_splicer_layout(splicer, comment.offset).has_lines)
			at = comment.offset;
	}
	return at;
}

RiftStr rift_splice_swap(RiftArena *arena, const RiftDoc *doc, const RiftNode *first, const RiftNode *second)
{
	RiftSplicer splicer = start(arena, doc);
	const RiftNode *nodes[] = {first->end < second->end ? first : second, first->end < second->end ? second : first};
	size_t starts[] = {start_with_comments(&splicer, nodes[0]), start_with_comments(&splicer, nodes[1])};
	for (size_t i = 0; i < 2; i++)
	{
		rift_splicer_cut(&splicer, starts[i], nodes[i]->end);
		rift_append_str(&splicer.out, rift_str_slice(splicer.text, starts[1 - i], nodes[1 - i]->end));
	}
	return finish(&splicer);
}
