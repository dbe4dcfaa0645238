/* For fuzzers: whatever the input, every span of a tree and of a fix lies within the text. */
#ifndef RIFT_TESTS_SPANS_H
#define RIFT_TESTS_SPANS_H

#include "support/text.h"

#include <stdlib.h>

static inline void require_within(const RiftDoc *doc, RiftSpan span)
{
	if ((uint64_t)span.offset + span.length > doc->source.text.size)
		abort();
}

static inline void require_spans_within(RiftDoc *doc, const RiftNode *parent)
{
	RIFT_EACH_CHILD (node, parent)
	{
		require_within(doc, node->key_span);
		require_within(doc, node->value_span);
		require_within(doc, (RiftSpan){node->end, 0});
		rift_node_tokens(doc->source.arena, doc, node);
		require_spans_within(doc, node);
	}
}

static inline RiftDoc *read_and_check_spans(RiftTask *task, RiftSyntax syntax, RiftStr bytes)
{
	size_t first = task->diagnostics.count;
	RiftDoc *doc =
	    rift_doc_read_as(&task->arena, syntax, RIFT_STR("fuzz"), rift_padded_copy(&task->arena, bytes), task);
	require_spans_within(doc, &doc->root);
	for (size_t i = first; i < task->diagnostics.count; i++)
		require_within(doc, task->diagnostics.items[i]->fix.span);
	if (doc->has_errors && !rift_task_failed(task))
		abort();
	return doc;
}

#endif
