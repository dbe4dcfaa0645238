/* Helpers for the tests and fuzzers of the text readers. */
#ifndef RIFT_TESTS_TEXT_H
#define RIFT_TESTS_TEXT_H

#include "base/buffer.h"
#include "base/file.h"
#include "doc/doc.h"

static inline RiftDoc *read_text(RiftTask *task, const char *name, const char *text)
{
	return rift_doc_read(&task->arena, rift_str(name), rift_padded_copy(&task->arena, rift_str(text)), task);
}

static inline void append_outline(RiftBuffer *out, const RiftNode *parent)
{
	RIFT_EACH_CHILD (node, parent)
	{
		rift_append_format(out, "%s%.*s%s%.*s", node == parent->child ? "" : ", ", RIFT_STR_ARG(node->key),
		                   node->value.size ? "=" : "", RIFT_STR_ARG(node->value));
		rift_append(out, node->child ? "(" : "");
		append_outline(out, node);
		rift_append(out, node->child ? ")" : "");
	}
}

/* A tree on one line, such as `Item(id=a, Slot(name=b))`. */
static inline RiftStr outline(RiftTask *task, const RiftDoc *doc)
{
	RiftBuffer out = {.arena = &task->arena};
	append_outline(&out, &doc->root);
	return rift_buffer_text(&out);
}

/* The diagnostics so far, such as `2:5 unpaired-quote`, which are then forgotten. */
static inline RiftStr take_findings(RiftTask *task)
{
	RiftDiagnostics found = rift_take_diagnostics(task, 0);
	rift_diagnostics_sort(&found);
	RiftBuffer out = {.arena = &task->arena};
	for (size_t i = 0; i < found.count; i++)
		rift_append_format(&out, "%s%u:%u %.*s", i ? ", " : "", (unsigned)found.items[i]->place.line,
		                   (unsigned)found.items[i]->place.column, RIFT_STR_ARG(rift_diagnostic_code(found.items[i])));
	return rift_buffer_text(&out);
}

static inline RiftStr spliced(RiftArena *arena, RiftStr text, RiftSpan span, RiftStr replacement)
{
	RiftStr rest = rift_str_slice(text, span.offset + span.length, text.size);
	return rift_padded_copy(arena, rift_format(arena, "%.*s%.*s%.*s", (int)span.offset, text.data,
	                                           RIFT_STR_ARG(replacement), RIFT_STR_ARG(rest)));
}

#endif
