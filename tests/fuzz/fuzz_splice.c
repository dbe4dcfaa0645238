/*
 * The first byte picks a syntax, and the second a node of the document that follows. Each splice is made at that node,
 * and read back. A merge of a result with the original, or with itself, must give that result.
 */
#include "base/file.h"
#include "doc/reconcile.h"
#include "doc/splice.h"

#include <stdlib.h>

typedef RIFT_ARRAY(const RiftNode *) Nodes;

static void list_nodes(RiftArena *arena, const RiftNode *parent, Nodes *nodes)
{
	RIFT_EACH_CHILD (node, parent)
	{
		RIFT_PUSH(arena, nodes, node);
		list_nodes(arena, node, nodes);
	}
}

static RiftDoc *read_text(RiftSyntax syntax, RiftStr text, RiftTask *task)
{
	char *padded = rift_alloc_padded(&task->arena, text.size);
	memcpy(padded, text.data, text.size);
	return rift_doc_read_as(&task->arena, syntax, RIFT_STR("a"), (RiftStr){padded, text.size}, task);
}

static void splice(const RiftDoc *doc, const RiftNode *node, RiftTask *task)
{
	RiftArena *arena = &task->arena;
	RiftNewNode value = {RIFT_STR("tag"), RIFT_STR("a <é>"), .is_list = true};
	RiftNewNode block = {RIFT_STR("Slot"), .child = &value, .has_block = true};
	RiftStr changed = rift_splice_set(arena, doc, node, 1, &value), removed = rift_splice_remove(arena, doc, node);
	RiftStr added = rift_splice_add(arena, doc, node->has_block ? node : doc->root.child, &block, NULL);
	read_text(doc->syntax, changed, task);
	read_text(doc->syntax, removed, task);
	if (node->has_block)
		read_text(doc->syntax, rift_splice_add(arena, doc, node, &value, node->child), task);
	if (rift_next_named(node))
		read_text(doc->syntax, rift_splice_swap(arena, doc, node, rift_next_named(node)), task);
	RiftClashes clashes = {0};
	RiftStr text = doc->source.text;
	if (!rift_str_equal(rift_reconcile(arena, text, added, text, &clashes), added) ||
	    !rift_str_equal(rift_reconcile(arena, text, text, removed, &clashes), removed) ||
	    !rift_str_equal(rift_reconcile(arena, text, changed, changed, &clashes), changed) || clashes.count)
		abort();
	rift_reconcile(arena, text, added, removed, &clashes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const RiftSyntax syntaxes[] = {RIFT_SYNTAX_ENT, RIFT_SYNTAX_JSON, RIFT_SYNTAX_XML};
	if (size < 2)
		return 0;
	RiftTask task = {.jobs = 1};
	const RiftDoc *doc =
	    read_text(syntaxes[data[0] % RIFT_COUNT(syntaxes)], (RiftStr){(const char *)data + 2, size - 2}, &task);
	Nodes nodes = {0};
	list_nodes(&task.arena, &doc->root, &nodes);
	if (!doc->has_errors && nodes.count && doc->root.child->has_block)
		splice(doc, nodes.items[data[1] % nodes.count], &task);
	rift_task_free(&task);
	return 0;
}
